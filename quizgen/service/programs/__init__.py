"""Students' programs: the editor, and the jobs that run them in the sandbox."""

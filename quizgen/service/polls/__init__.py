"""Live polls and their votes."""

"""Markdown with `$…$` math, written as HTML, plain text, Typst or LaTeX."""

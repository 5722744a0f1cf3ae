"""The paper formats as targets. People mark all three, and so need the files for the day."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.paper import exam_day, html, latex, pdf

PDF = Target("pdf", "PDF", (pdf.write, exam_day.write), pdf.freeze_layout)
LATEX = Target("latex", "LaTeX", (latex.write, exam_day.write))
HTML = Target("html", "HTML", (html.write, exam_day.write))

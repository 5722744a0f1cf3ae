"""Canvas as a target."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.canvas import gradebook, package, results

CANVAS = Target(
    "canvas",
    "Canvas",
    (package.write,),
    package.settle,
    (results.NEW_QUIZZES, results.CLASSIC),
    {"canvas.csv": gradebook.gradebook_rows},
)

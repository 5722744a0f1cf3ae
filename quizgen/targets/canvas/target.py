"""Canvas as a target."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.canvas import gradebook, package, plan, results

CANVAS = Target(
    "canvas",
    "Canvas",
    (package.write,),
    plan.freeze_layout,
    (results.NEW_QUIZZES, results.CLASSIC),
    {"canvas.csv": gradebook.gradebook_rows},
)
CANVAS_NEW = Target("canvas-new", "Canvas New Quizzes", (package.write_for_new_quizzes,), plan.freeze_layout)

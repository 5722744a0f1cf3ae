"""Gradescope as a target."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.gradescope import files, results

GRADESCOPE = Target(
    "gradescope", "Gradescope", (files.write,), readers=(results.BUBBLES, results.ONLINE, results.SCORES)
)

"""Every target of a build."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.canvas.target import CANVAS, CANVAS_NEW
from quizgen.targets.gradescope.target import GRADESCOPE
from quizgen.targets.moodle.target import MOODLE
from quizgen.targets.paper.target import HTML, LATEX, PDF
from quizgen.targets.scan.target import SCAN

TARGETS: dict[str, Target] = {
    target.name: target for target in (CANVAS, CANVAS_NEW, GRADESCOPE, MOODLE, PDF, SCAN, LATEX, HTML)
}

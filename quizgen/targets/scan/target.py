"""Paper that grades itself, as a target."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.paper import exam_day
from quizgen.targets.scan import papers

SCAN = Target("scan", "Paper to scan", (papers.write, exam_day.write), papers.settle)

"""Moodle as a target."""

from __future__ import annotations

from quizgen.targets.base import Target
from quizgen.targets.moodle import bank, results

MOODLE = Target("moodle", "Moodle", (bank.write,), readers=(results.RESPONSES,))

"""Free text, which a person marks."""

from __future__ import annotations

from dataclasses import dataclass

from quizgen.marking.marks import Mark, ReadAs
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Essay


@dataclass(frozen=True)
class TextRule(Rule):
    kind = "text"

    @property
    def widget(self) -> Essay:
        return Essay()

    def read(self, typed: str) -> str:
        return " ".join(typed.split())

    def judge(self, typed: str) -> Mark:
        return Mark("pending", reason="A person marks this part.")

    def show(self, typed: str) -> ReadAs:
        return ReadAs()

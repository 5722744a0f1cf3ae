"""Pictures or a PDF, which a person marks. The answer's text is the names of its files."""

from __future__ import annotations

from dataclasses import dataclass

from quizgen.marking.marks import Mark
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Upload


@dataclass(frozen=True)
class UploadRule(Rule):
    kind = "upload"

    @property
    def widget(self) -> Upload:
        return Upload()

    def read(self, typed: str) -> str:
        return typed.strip()

    def judge(self, typed: str) -> Mark:
        return Mark("pending", reason="A person marks this part.")

"""Marking a row of signs, one for each point."""

from __future__ import annotations

import re
from dataclasses import dataclass

from quizgen.marking.marks import Unreadable
from quizgen.marking.normalize import respelled
from quizgen.marking.rules import Rule
from quizgen.marking.widgets import Line


@dataclass(frozen=True)
class LabellingRule(Rule):
    """`accepted` lists every right labelling."""

    kind = "labelling"

    @property
    def widget(self) -> Line:
        return Line()

    def read(self, typed: str) -> str:
        labels = re.sub(r"[\s,;.()\[\]{}'\"]", "", respelled(typed.replace("—", "--")))
        if re.fullmatch(r"([+-]?1)+", labels) or re.fullmatch(r"[01]+", labels):
            labels = "".join("-" if label in ("-1", "0") else "+" for label in re.findall(r"[+-]?[01]", labels))
        if not re.fullmatch(r"[+-]+", labels):
            raise Unreadable('It is not a row of "+" and "-".')
        # The question states the length, so this tells nothing of the key.
        if len(labels) != len(self.key):
            raise Unreadable(f"It has {len(labels)} labels, for {len(self.key)} points.")
        return labels

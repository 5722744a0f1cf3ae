"""Finding a release's questions, parts, variants and papers by the names that people type."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.releases.model import Release
from quizgen.tables.reading import heading


class Names:
    """A set of names in which letter case and punctuation do not matter, unless they alone tell two apart."""

    def __init__(self, names: Iterable[str], missing: str) -> None:
        self._exact, self._missing = dict.fromkeys(names), missing
        self._loose: dict[str, list[str]] = defaultdict(list)
        for name in self._exact:
            self._loose[heading(name)].append(name)

    def get(self, written: str) -> str | None:
        if written in self._exact:
            return written
        near = self._loose.get(heading(written), [])
        return near[0] if len(near) == 1 else None

    def find(self, written: str, place: Place | None = None) -> str:
        if (name := self.get(written)) is None:
            few = f" It has {', '.join(self._exact)}." if 0 < len(self._exact) <= 8 else ""
            raise QuizgenError(f'{self._missing} "{written[:80]}".{suggestion(written, self._exact) or few}', place)
        return name


class ReleaseNames:
    def __init__(self, release: Release) -> None:
        variants = defaultdict(list)
        for variant in release.variants.values():
            variants[variant.slot].append(variant)
        self.questions = Names((slot.id for slot in release.slots), "the exam has no question")
        self.papers = Names(release.papers, "the release has no paper")
        self.part_ids = {
            slot: list(dict.fromkeys(part.id for variant in drawn for part in variant.parts))
            for slot, drawn in variants.items()
        }
        self.parts = {slot: Names(ids, f'"{slot}" has no part') for slot, ids in self.part_ids.items()}
        self.variants = {
            slot: Names((variant.id for variant in drawn), f'in this release, "{slot}" has no variant')
            for slot, drawn in variants.items()
        }
        self.one_part = {slot for slot, drawn in variants.items() if all(len(variant.parts) == 1 for variant in drawn)}

    def part(self, question: str, written: str, place: Place | None = None) -> str:
        """Return a part's id. It may be left out where the question has one part."""
        if not written and question not in self.one_part:
            message = f'"{question}" has the parts {", ".join(self.part_ids[question])}. Name one.'
            raise QuizgenError(message, place)
        return written and self.parts[question].find(written, place)

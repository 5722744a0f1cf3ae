"""For those who mark paper: a page to look up any variant's key, and a sheet to copy answers into."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from quizgen.expressions.display import significant
from quizgen.marking.marks import WrongAnswer
from quizgen.marking.widgets import Numeric
from quizgen.prose.html import to_html
from quizgen.releases.labels import part_name
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_file
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.losses import losses
from quizgen.targets.output import Output, save, save_pieces
from quizgen.targets.paper.booklets import printed
from quizgen.targets.ranges import value_of
from quizgen.templating import render_pieces
from quizgen.variants.model import Part


@lru_cache(maxsize=4096)
def _short(answer: str) -> str:
    value = value_of(answer)
    return answer if value is None or value.denominator == 1 else significant(value, 6)


def _wrong(part: Part, wrong: WrongAnswer) -> str:
    return _short(wrong.answer) if isinstance(part.widget, Numeric) else part.rule.brief(wrong.answer)


def _graders_page(release: Release) -> Iterator[str]:
    holders = defaultdict(list)
    for student in release.students:
        holders[student.paper].append(f"{student.name} {student.id}".strip())
    papers = [
        {"words": " ".join([label, *holders[label]]), "label": label, "variants": paper.variants}
        for label, paper in release.papers.items()
    ]
    order = {slot.id: position for position, slot in enumerate(release.slots)}
    variants = sorted(release.variants.values(), key=lambda variant: (order[variant.slot], variant.id))
    questions = (printed(variant, order[variant.slot] + 1) for variant in variants)
    values = {"prose": to_html, "wrong_text": _wrong, "short": _short}
    return render_pieces("html/graders.html", title=release.title, questions=questions, papers=papers, **values)


def write(release: Release, folder: Output) -> list[str]:
    folder = folder / INSTRUCTOR / "exam-day"
    save_pieces(folder / "graders.html", _graders_page(release))
    by_slot: dict[str, dict[str, None]] = {slot.id: {} for slot in release.slots}
    for _, variant in sorted(release.variants.items(), key=lambda entry: entry[1].question):
        by_slot[variant.slot] |= dict.fromkeys(part_name(variant, part) for part in variant.parts)
    columns = [column for names in by_slot.values() for column in names]
    takers = sorted(release.takers, key=lambda student: (student.name.casefold(), student.id))
    rows = ([student.id, student.name, student.paper, *[""] * len(columns)] for student in takers)
    save(folder / "answer-sheet.csv", csv_file([["student", "name", "paper", *columns], *rows]))
    on_paper = (
        part_name(variant, part)
        for variant in release.variants.values()
        for part in variant.parts
        if part.is_handed_in_as_file
    )
    return losses(
        "Paper", {'a program or an upload gets a box, which a person marks. "quizgen grade" also takes files': on_paper}
    )

"""Which part a numbered column stands for on one student's paper."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from quizgen.errors import QuizgenError
from quizgen.grading.records import Answer, Submission
from quizgen.marking.widgets import LETTERS, Pick
from quizgen.releases.labels import bubble_rows
from quizgen.releases.model import Release
from quizgen.targets.gradescope.answers import read_cell


def place_bubbles(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    rows = bubble_rows(release, paper)
    for answer in submission.answers:
        if (row := rows.get(int(answer.number))) is None:
            yield answer
            continue
        text = ";".join(re.findall("[A-Z]+", answer.text.upper())) or answer.text
        if isinstance(widget := row.part.widget, Pick):
            text = dict(zip(LETTERS, widget.words, strict=False)).get(text, text)
        yield Answer(row.variant.slot, row.part.id, text)


def place_online(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    for answer in submission.answers:
        cells = read_cell(release, paper, answer.number, answer.text)
        if not cells:
            yield answer
        for cell in cells:
            # Gradescope's own score counts only where a person gave it.
            parts = release.variants[cell.variant].parts
            is_text = len(cells) == 1 and any(part.id == cell.part and not part.has_written_key for part in parts)
            yield replace(cell, credit=answer.credit if is_text else None)


def place_scores(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    variants = dict(enumerate(release.variants_on(paper), 1))
    for answer in submission.answers:
        number, *inner = map(int, answer.number.split("."))
        parts = variants[number].parts if number in variants and len(inner) < 2 else ()
        if inner:
            parts = parts[inner[0] - 1 : inner[0]] if inner[0] else ()
        if not parts:
            raise QuizgenError(f"there is a score for question {answer.number}, which the paper does not have.")
        yield from (Answer(variants[number].slot, part.id, credit=answer.credit) for part in parts)

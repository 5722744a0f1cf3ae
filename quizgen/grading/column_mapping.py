"""Which part a numbered column stands for on one student's paper."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from quizgen.errors import Place, QuizgenError
from quizgen.grading.readers.canvas import as_answer
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.releases.model import Release
from quizgen.targets.gradescope.answers import read_cell
from quizgen.targets.labels import bubble_rows


def placed(
    release: Release, paper: str, responses: Responses, submission: Submission, notes: list[str]
) -> list[Answer]:
    """Return a submission's answers, each under its question. What fits no part is added to `notes`."""
    if responses.source not in _PLACERS:
        return list(submission.answers)
    if not paper and submission.answers:
        message = f'nothing says which paper "{submission.respondent}" took. Give the version with --paper.'
        raise QuizgenError(message, Place(responses.name, submission.line))
    try:
        found = list(_PLACERS[responses.source](release, paper, submission)) if submission.answers else []
    except QuizgenError as error:
        raise QuizgenError(error.message, Place(responses.name, submission.line)) from None
    for answer in found:
        if not answer.question and (answer.text or answer.credit is not None):
            notes.append(f"{responses.name}: question {answer.number} is not on the paper, and was left out.")
    return [answer for answer in found if answer.question]


def _bubbles(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    rows = bubble_rows(release, paper)
    for answer in submission.answers:
        if (row := rows.get(int(answer.number))) is None:
            yield answer
            continue
        text = ";".join(re.findall("[A-Z]+", answer.text.upper())) or answer.text
        if row.part.kind == "true_false":
            text = {"A": "true", "B": "false"}.get(text, text)
        yield Answer(row.variant.slot, row.part.id, text)


def _online(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    for answer in submission.answers:
        cells = read_cell(release, paper, answer.number, answer.text)
        if not cells:
            yield answer
        for cell in cells:
            # Gradescope's own score counts only where a person gave it.
            parts = release.variants[cell.variant].parts
            is_text = len(cells) == 1 and any(part.id == cell.part and part.kind == "text" for part in parts)
            yield replace(as_answer(cell), credit=answer.credit if is_text else None)


def _scores(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    variants = dict(enumerate(release.variants_on(paper), 1))
    for answer in submission.answers:
        number, *inner = map(int, answer.number.split("."))
        parts = variants[number].parts if number in variants and len(inner) < 2 else ()
        if inner:
            parts = parts[inner[0] - 1 : inner[0]] if inner[0] else ()
        if not parts:
            raise QuizgenError(f"there is a score for question {answer.number}, which the paper does not have.")
        yield from (Answer(variants[number].slot, part.id, credit=answer.credit) for part in parts)


_PLACERS = {"bubbles": _bubbles, "online": _online, "scores": _scores}

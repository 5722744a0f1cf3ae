"""Telling a file that was corrected and imported again from another file that only has its name."""

from __future__ import annotations

from dataclasses import replace
from pathlib import PurePath

from quizgen.grading.corrections.history import ForgetFile
from quizgen.grading.records import Records, Responses, upload_name
from quizgen.releases.labels import listed

_Cell = tuple[str, int | None, tuple[str, str, str]]


def _filled(responses: Responses) -> set[_Cell]:
    return {
        (submission.respondent, submission.attempt, (answer.question, answer.part, answer.number))
        for submission in responses.submissions
        for answer in submission.answers
        if answer.text or answer.credit is not None
    }


def _revises(new: set[_Cell], old: set[_Cell]) -> bool:
    """A revision still answers every part, and still fills most of the cells. Half will do if it has not shrunk."""
    kept = 2 * len(old & new)
    covers = {place for *_, place in old} <= {place for *_, place in new}
    return covers and (kept > len(old) or 0 < kept == len(old) <= len(new))


def with_file(records: Records, responses: Responses) -> tuple[Records, list[ForgetFile]]:
    """Return the records with a file added, and the withdrawal of each earlier version of it, still to be recorded."""
    name = PurePath(responses.name).name
    namesakes = {number: one for number, one in records.uploads.items() if PurePath(one.name).name == name}
    if not namesakes or responses in namesakes.values():
        return records.with_responses(responses), []
    cells, withdrawals, notes = _filled(responses), [], []
    for number, earlier in namesakes.items():
        if earlier.source == responses.source and _revises(cells, old := _filled(earlier)):
            gone = sorted({respondent for respondent, *_ in old - cells})
            lost = f", and with it answers of {listed(gone)} that the new one lacks" if gone else ""
            summary = f"Replace {upload_name(earlier, number)} by its revision{lost}"
            withdrawals.append(ForgetFile(summary=summary, uploads=(number,)))
            notes.append(f"{responses.name} is a revision of an earlier file. That one is withdrawn{lost}.")
        elif earlier.name == responses.name:
            notes.append(
                f"{responses.name} has other rows than the earlier {upload_name(earlier, number)}. Both count."
            )
    return records.with_responses(replace(responses, notes=(*responses.notes, *notes))), withdrawals

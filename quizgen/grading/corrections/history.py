"""Corrections that take back a file or another correction, and those that record a change to the release."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath
from typing import Self

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector
from quizgen.grading.corrections.offers import CorrectionInput, Offer, OfferedCorrection
from quizgen.grading.records import upload_name
from quizgen.releases.labels import listed


@dataclass(frozen=True, kw_only=True)
class ForgetFile(OfferedCorrection):
    """Of several imported files with one name, `NAME#N` picks one."""

    kind = "forget"
    offer = Offer("Withdraw an imported file", ("assignment",), value="file")
    uploads: tuple[int, ...]

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        uploads, wanted = corrector.records.uploads, PurePath(typed.text).name
        names = {number: upload_name(responses, number) for number, responses in uploads.items()}
        found = (
            [number for number, name in names.items() if PurePath(name).name == wanted]
            or [number for number, responses in uploads.items() if responses.name == typed.text]
            or [number for number, responses in uploads.items() if PurePath(responses.name).name == wanted]
        )
        if len(found) != 1:
            known = "; ".join(
                f"{names[number]} ({listed(row.respondent for row in uploads[number].submissions)})"
                for number in found or uploads
            )
            problem = "names several imported files. Name one of" if found else "is not one of the imported files"
            raise QuizgenError(f'"{typed.text}" {problem}: {known or "there are none"}.')
        return cls(summary=f"Withdraw {names[found[0]]}", uploads=tuple(found))

    @property
    def withdrawn_uploads(self) -> tuple[int, ...]:
        return self.uploads


@dataclass(frozen=True, kw_only=True)
class Undo(OfferedCorrection):
    kind = "undo"
    offer = Offer("Undo a correction or a review decision", ("correction",), value="number", value_type=int)
    instead_of_undo = "Make it anew"
    number: int

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        number, corrections = int(typed.number), corrector.records.corrections
        if not 1 <= number <= len(corrections):
            raise QuizgenError(f"there is no correction {number}.", command_hint="grades/corrections.csv lists them.")
        target = corrections[number - 1]
        if target.instead_of_undo:
            raise QuizgenError(f"correction {number} cannot be undone. {target.instead_of_undo}.")
        return cls(summary=f"Undo correction {number}: {target.summary}", number=number)

    @property
    def undone_number(self) -> int:
        return self.number


@dataclass(frozen=True, kw_only=True)
class Rekey(Correction):
    kind = "rekey"
    instead_of_undo = "Put the question file back and rekey again"
    places: tuple[str, ...] = ()
    """Each `question:part` that got a new key."""
    old_release: str = ""
    """A digest of the release before the change."""


@dataclass(frozen=True, kw_only=True)
class ChangePoints(Correction):
    kind = "points"
    instead_of_undo = "Put the points back and amend again"

"""Making corrections, each checked against the release, and finding whose score they change."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import PurePath

from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.grading.names import Names, ReleaseNames
from quizgen.grading.records import Correction, Records, Responses
from quizgen.grading.results import Grades, StudentResult, amount
from quizgen.grading.revisions import upload_name
from quizgen.grading.scoring import Grader
from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_picked, is_single_choice, listed
from quizgen.releases.rosters import StudentIndex
from quizgen.variants.model import Part

PREFERENCES = {"own": ", whose own answers count first", "row": ", and that row's answers count first"}
_INSTEAD_OF_UNDO = {
    "undo": "Make it anew",
    "rekey": "Put the question file back and rekey again",
    "points": "Put the points back and amend again",
}


@dataclass(frozen=True, slots=True)
class Change:
    before: StudentResult | None
    after: StudentResult | None
    """One is None where a respondent joins or leaves a release that has no roster."""


def changes(before: Grades, after: Grades) -> tuple[Change, ...]:
    """Return those whose points, maximum or status differ."""

    def total(result: StudentResult | None) -> object:
        return result and (result.status, result.earned, result.max_score if result.parts else None)

    old, new = ({result.student.id: result for result in grades.students} for grades in (before, after))
    return tuple(Change(old.get(id_), new.get(id_)) for id_ in old | new if total(old.get(id_)) != total(new.get(id_)))


class Corrector:
    """Turns what an instructor typed into a correction, or says what is wrong with it."""

    def __init__(self, grader: Grader, records: Records, grades: Grades) -> None:
        self._grader, self.release, self.records, self.grades = grader, grader.release, records, grades
        self._names = ReleaseNames(grader.release)
        self._results = {result.student.id: result for result in grades.students}
        self._index = StudentIndex(result.student for result in grades.students)

    def student(self, written: str, place: Place | None = None) -> str:
        if (student := self._index.find(written)) is None:
            raise QuizgenError(f'there is no student "{written}".{suggestion(written, self._results)}', place)
        return student.id

    def result(self, student: str) -> StudentResult:
        return self._results[self.student(student)]

    def _where(self, question: str, part: str, variant: str = "") -> tuple[str, str, str, str]:
        """Return the question, part and variant as the release names them, and a phrase for them all."""
        if not part and self._names.questions.get(question) is None and ":" in question:
            question, _, part = question.rpartition(":")
        slot = self._names.questions.find(question)
        part = part and self._names.parts[slot].find(part)
        variant = "" if variant.lower() in ("", "all") else self._names.variants[slot].find(variant)
        return slot, part, variant, slot + (part and f":{part}") + (variant and f" (variant {variant})")

    def _parts(self, slot: str, part: str, variant: str) -> list[Part]:
        drawn = (one for one in self.release.variants_of(slot) if variant in ("", one.id))
        return [each for one in drawn for each in one.parts if part in ("", each.id)]

    def score(self, student: str, question: str, part: str, points: float) -> Correction:
        """One student's points for a part, or for a whole question, shared among its parts."""
        student, (slot, part, _, where) = self.student(student), self._where(question, part)
        result = self._results[student]
        worth = [one.points for one in result.parts if one.question == slot and part in ("", one.part)]
        if not result.parts and result.status == "absent" and result.student.paper:
            own = next(one for one in self.release.variants_on(result.student.paper) if one.slot == slot)
            worth = [one.points for one in self._parts(slot, part, own.id)]
        if not sum(worth):
            raise QuizgenError(f"{where} does not count for {student}.")
        summary = f"Give {student} {amount(points)} for {where}"
        return Correction("score", summary, (student,), slot, part, credit=share_of(points, sum(worth)))

    def accept(
        self, question: str, part: str, answer: str, *, variant: str = "", student: str = "", credit: float = 1
    ) -> Correction:
        """A further answer that earns credit. `student` stands for their variant, and the variant "all" for each."""
        everywhere = variant.lower() == "all"
        slot, part, variant, _ = self._where(question, part, variant)
        part = self._names.part(slot, part)
        if student and not variant:
            mine = self._results[self.student(student)].parts
            variant = next((one.variant for one in mine if one.question == slot and part in ("", one.part)), "")
        parts = self._parts(slot, part, variant)
        if not parts or not answer.strip():
            raise QuizgenError("there is nothing to accept: name a part of this variant, and an answer.")
        by_value = is_single_choice(parts[0]) and not variant and not (len(answer) == 1 and answer.upper() in LETTERS)
        if by_value and not any(answer in (one.value, one.text.strip()) for each in parts for one in each.options):
            raise QuizgenError(f'no option of {slot} has the value or the text "{answer}".')
        meanings = {each.answer if by_value else (each.rule.key, each.options) for each in parts}
        if len(meanings) > 1 and not everywhere:
            raise QuizgenError(
                f'the variants of {slot} have different keys or options. Say where "{answer}" is right.',
                command_hint="Give --variant ID or --student ID, or --variant all.",
            )
        if not by_value and is_picked(parts[0]):
            try:
                answer = parts[0].rule.read(answer)
            except Unreadable as error:
                raise QuizgenError(f'"{answer}" cannot be accepted. {error.message}') from None
        summary = f'Accept "{answer}" for {self._where(slot, part, variant)[3]}{_at(credit)}'
        return Correction("accept", summary, (), slot, part, variant, answer, share_of(credit, 1))

    def mistake(self, question: str, part: str, name: str, credit: float) -> Correction:
        slot, part, _, where = self._where(question, part)
        known = {name for each in self._parts(slot, part, "") for wrong in each.rule.wrong for name in wrong.mistakes}
        name = Names(sorted(known), f"{where} has no mistake").find(name)
        summary = f"Give {credit:.0%} credit for {name} in {where}"
        return Correction("mistake", summary, (), slot, part, value=name, credit=share_of(credit, 1))

    def drop(self, question: str, part: str = "", variant: str = "") -> Correction:
        slot, part, variant, where = self._where(question, part, variant)
        return Correction("drop", f"Drop {where}", (), slot, part, variant)

    def full_credit(self, question: str, part: str = "", variant: str = "") -> Correction:
        slot, part, variant, where = self._where(question, part, variant)
        return Correction("full", f"Give everyone full credit for {where}", (), slot, part, variant)

    def excuse(self, student: str, question: str = "", part: str = "") -> Correction:
        slot, part, _, where = self._where(question, part) if question else ("", "", "", "the exam")
        student = self.student(student)
        return Correction("excuse", f"Excuse {student} from {where}", (student,), slot, part)

    def paper(self, student: str, label: str, place: Place | None = None) -> Correction:
        label = self._names.papers.find(label, place)
        if self.release.students or student not in self._respondents():
            student = self.student(student, place)
        return Correction("paper", f"{student} took the paper {label}", (student,), value=label)

    def _respondents(self) -> set[str]:
        return {one.respondent for responses in self.records.responses for one in responses.submissions}

    def identify(self, respondent: str, student: str, place: Place | None = None, prefer: str = "") -> Correction:
        """Whose rows those under an unknown id are. With no student, they are left out."""
        respondent = Names(sorted(self._respondents()), "no file has the respondent").find(respondent, place)
        if not student:
            return Correction("identify", f'Leave out the respondent "{respondent}"', value=respondent)
        student, prefer = self.student(student, place), prefer and Names(PREFERENCES, "there is no choice").find(prefer)
        summary = f'The respondent "{respondent}" is {student}'
        made = Correction(
            "identify", summary + PREFERENCES.get(prefer, ""), (student,), value=respondent, prefer=prefer
        )
        if not prefer and any(part.answer for part in self._results[student].parts):
            self._refuse_clash(made, place)
        return made

    def _refuse_clash(self, made: Correction, place: Place | None) -> None:
        """Where the row and the student answer a part differently, a person must say which counts."""
        (student,), results = made.students, {}
        for prefer in PREFERENCES:
            grades = self._grader.grades(self.records.with_corrections([replace(made, prefer=prefer)]))
            results[prefer] = next(one for one in grades.students if one.student.id == student)
        if len({tuple(part.answer for part in one.parts) for one in results.values()}) > 1:
            own, row = (f"{amount(one.earned)}/{amount(one.max_score)}" for one in results.values())
            raise QuizgenError(
                f"{student} already has other answers. With their own they have {own}, and with those of "
                f'"{made.value}" {row}. Give the row to them as a correction, and prefer "own" or "row".',
                place,
                command_hint="That is: "
                + shlex.join(["--respondent", made.value, "--student", student, "--prefer", "own"]),
            )

    def restore_zeros(self) -> Correction:
        return Correction("zeros", "Match ids that lost their leading zeros with the roster's")

    def withdraw(self, student: str) -> Correction:
        student = self.student(student)
        if [one for one in self.release.students if one.id != student] in ([], list(self.release.students)):
            raise QuizgenError(f"{student} cannot be withdrawn: only a student on the roster can, and one must stay.")
        return Correction("withdraw", f"Withdraw the student {student}", (student,))

    def forget(self, file: str) -> Correction:
        """Withdraw one imported file. Of several with one name, `NAME#N` picks one."""
        uploads = {upload_name(one, number): (number, one) for number, one in self.records.uploads.items()}
        spellings: list[Callable[[str, Responses], bool]] = [
            lambda name, one: PurePath(file).name == PurePath(name).name,
            lambda _, one: file == one.name,
            lambda _, one: PurePath(file).name == PurePath(one.name).name,
        ]
        matches = ([name for name, (_, one) in uploads.items() if fits(name, one)] for fits in spellings)
        found = next(filter(None, matches), [])
        if len(found) != 1:
            rows = {name: uploads[name][1].submissions for name in found or uploads}
            known = "; ".join(f"{name} ({listed(one.respondent for one in own)})" for name, own in rows.items())
            problem = "names several imported files. Name one of" if found else "is not one of the imported files"
            raise QuizgenError(f'"{file}" {problem}: {known or "there are none"}.')
        return Correction("forget", f"Withdraw {found[0]}", upload=uploads[found[0]][0])

    def undo(self, number: int) -> Correction:
        if not 1 <= number <= len(self.records.corrections):
            raise QuizgenError(f"there is no correction {number}.", command_hint="grades/corrections.csv lists them.")
        target = self.records.corrections[number - 1]
        if again := _INSTEAD_OF_UNDO.get(target.kind):
            raise QuizgenError(f"correction {number} cannot be undone. {again}.")
        return Correction("undo", f"Undo correction {number}: {target.summary}", count=number)


def share_of(points: float, most: float, place: Place | None = None) -> float:
    # Points are shown to six decimals, so the most that is shown must pass.
    if not 0 <= points <= most + 1e-6:
        raise QuizgenError(f"{points:g} is not between 0 and {amount(most)}.", place)
    return 1.0 if points >= most - 1e-6 else points / most


def _at(credit: float) -> str:
    return "" if credit == 1 else f" at {credit:.0%} credit"

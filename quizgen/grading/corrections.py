"""Making corrections, each checked against the release, and finding whose score they change."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePath

from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.grading.names import Names, ReleaseNames
from quizgen.grading.records import Correction, Records
from quizgen.grading.results import Grades, StudentResult, amount
from quizgen.marking.marks import Unreadable
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_picked, is_single_choice, listed
from quizgen.releases.model import Release
from quizgen.releases.rosters import StudentIndex
from quizgen.variants.model import Part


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

    def __init__(self, release: Release, records: Records, grades: Grades) -> None:
        self.release, self.records, self.grades = release, records, grades
        self._names = ReleaseNames(release)
        self._results = {result.student.id: result for result in grades.students}
        self._index = StudentIndex(result.student for result in grades.students)

    def student(self, written: str, place: Place | None = None) -> str:
        if (student := self._index.find(written)) is None:
            raise QuizgenError(f'there is no student "{written}".{suggestion(written, self._results)}', place)
        return student.id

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

    def identify(self, respondent: str, student: str, place: Place | None = None) -> Correction:
        """Whose rows those under an unknown id are. With no student, they are left out."""
        respondent = Names(sorted(self._respondents()), "no file has the respondent").find(respondent, place)
        if not student:
            return Correction("identify", f'Leave out the respondent "{respondent}"', value=respondent)
        student = self.student(student, place)
        return Correction("identify", f'The respondent "{respondent}" is {student}', (student,), value=respondent)

    def forget(self, file: str) -> Correction:
        """Withdraw everything that was imported under a file's name."""
        names = list(dict.fromkeys(responses.name for responses in self.records.responses))
        found = [file] if file in names else [name for name in names if PurePath(name).name == PurePath(file).name]
        if len(found) != 1:
            raise QuizgenError(f'"{file}" is not one of the imported files: {listed(names) or "there are none"}.')
        return Correction("forget", f"Withdraw {found[0]}", value=found[0], count=len(self.records.imports))

    def undo(self, number: int) -> Correction:
        if not 1 <= number <= len(self.records.corrections):
            raise QuizgenError(f"there is no correction {number}.", command_hint="grades/corrections.csv lists them.")
        target = self.records.corrections[number - 1]
        if target.kind in ("undo", "rekey"):
            again = "Put the question file back and rekey again" if target.kind == "rekey" else "Make it anew"
            raise QuizgenError(f"correction {number} cannot be undone. {again}.")
        return Correction("undo", f"Undo correction {number}: {target.summary}", count=number)


def share_of(points: float, most: float, place: Place | None = None) -> float:
    # Points are shown to six decimals, so the most that is shown must pass.
    if not 0 <= points <= most + 1e-6:
        raise QuizgenError(f"{points:g} is not between 0 and {amount(most)}.", place)
    return 1.0 if points >= most - 1e-6 else points / most


def _at(credit: float) -> str:
    return "" if credit == 1 else f" at {credit:.0%} credit"

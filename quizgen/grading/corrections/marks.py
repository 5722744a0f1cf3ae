"""Corrections to the marks of parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.corrections.corrector import Corrector, Scope
from quizgen.grading.corrections.offers import CorrectionInput, Offer, OfferedCorrection
from quizgen.grading.names import Names
from quizgen.grading.results import PartResult, amount, share_of
from quizgen.marking.marks import Unreadable
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS
from quizgen.releases.labels import is_picked, is_single_choice
from quizgen.releases.model import Release
from quizgen.variants.model import Part

MARKED_BY_A_PERSON = "Marked by a person."


@dataclass(frozen=True, kw_only=True)
class MarkCorrection(Correction, ABC):
    """Changes the result of each part that it covers. Empty students, an empty part or an empty variant mean all."""

    judges_answers: ClassVar[bool] = False
    """Whether it depends on the answer, so that it applies to each of several hand-ins, and not only to the best."""

    question: str = ""
    part: str = ""
    variant: str = ""
    students: tuple[str, ...] = ()

    def covers(self, result: PartResult) -> bool:
        return self.part in ("", result.part) and self.variant in ("", result.variant) and bool(result.points)

    @abstractmethod
    def apply(self, result: PartResult, release: Release) -> PartResult: ...


@dataclass(frozen=True, kw_only=True)
class PersonalScore(MarkCorrection):
    """Gives named students a share of the points, whatever they answered."""

    credit: float

    def apply(self, result: PartResult, release: Release) -> PartResult:
        return result.with_credit(self.credit, self.with_reason(MARKED_BY_A_PERSON))


@dataclass(frozen=True, kw_only=True)
class SetScore(PersonalScore, OfferedCorrection):
    """One student's points for a part, or for a whole question, shared among its parts."""

    kind = "score"
    offer = Offer("Set one student's points", ("answer",), ("student", "question"), ("part",), "points", float)

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        result, scope = corrector.find_result(typed.student), corrector.find_scope(typed.question, typed.part)
        student = result.student
        worth = sum(
            part.points for part in result.parts if part.question == scope.question and scope.part in ("", part.part)
        )
        if result.status == "absent" and student.paper:
            on_paper = {variant.slot: variant.id for variant in corrector.release.variants_on(student.paper)}
            worth = sum(part.points for part in corrector.parts_in(scope._replace(variant=on_paper[scope.question])))
        if not worth:
            raise QuizgenError(f"{scope} does not count for {student.id}.")
        summary = f"Give {student.id} {amount(typed.number)} for {scope}"
        return cls(summary=summary, students=(student.id,), credit=share_of(typed.number, worth), **scope._asdict())

    def apply(self, result: PartResult, release: Release) -> PartResult:
        return replace(super().apply(result, release), is_set_by_hand=True)


@dataclass(frozen=True, kw_only=True)
class Regrade(PersonalScore):
    """The answer to a regrade request, with everyone to whom it was extended."""

    kind = "regrade"
    requested_by: str


@dataclass(frozen=True, kw_only=True)
class AcceptAnswer(MarkCorrection, OfferedCorrection):
    """A further answer that earns credit. A student stands for their variant, and the variant "all" for each."""

    kind = "accept"
    judges_answers = True
    offer = Offer(
        "Accept a further answer",
        ("question", "answer"),
        ("question",),
        ("part", "variant", "student", "credit"),
        "answer",
    )
    answer: str
    credit: float = 1

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        scope, answer = corrector.find_scope(typed.question, typed.part, typed.variant), typed.text
        scope = scope._replace(part=corrector.names.part(scope.question, scope.part))
        if typed.student and not scope.variant:
            own = {part.question: part.variant for part in corrector.find_result(typed.student).parts}
            scope = scope._replace(variant=own.get(scope.question, ""))
        parts = corrector.parts_in(scope)
        if not parts or not answer.strip():
            raise QuizgenError("there is nothing to accept: name a part of this variant, and an answer.")
        if parts[0].is_handed_in_as_file:
            raise QuizgenError("a program or an upload has no answer to accept. Set a score, or a mistake's credit.")
        is_letter = len(answer.strip()) == 1 and answer.strip().upper() in LETTERS
        names_option = is_single_choice(parts[0]) and not scope.variant and not is_letter
        if names_option and not any(_letter_of(part, answer) for part in parts):
            raise QuizgenError(f'no option of {scope.question} has the value or the text "{answer}".')
        if not names_option:
            _refuse_shuffled_letters(scope, [(part.as_choice or part) if is_letter else part for part in parts], answer)
        keys = {part.answer if names_option else part.rule.key for part in parts}
        if len(keys) > 1 and typed.variant.lower() != "all":
            raise QuizgenError(
                f'the variants of {scope.question} have different keys. Say where "{answer}" is right: for one '
                'student\'s variant, for one variant, or for the variant "all".',
                command_hint="Give --student ID, --variant ID or --variant all.",
            )
        if not names_option and is_picked(parts[0]):
            try:
                answer = parts[0].rule.read(answer)
            except Unreadable as error:
                raise QuizgenError(f'"{answer}" cannot be accepted. {error.message}') from None
        summary = f'Accept "{answer}" for {scope}' + ("" if typed.credit == 1 else f" at {typed.credit:.0%} credit")
        return cls(summary=summary, answer=answer, credit=share_of(typed.credit, 1), **scope._asdict())

    def apply(self, result: PartResult, release: Release) -> PartResult:
        is_higher = result.score is None or result.score < self.credit * result.points
        if is_higher and self._accepts(result.asked(release), result.answer):
            return result.with_credit(self.credit, self.with_reason("This answer was accepted."))
        return result

    def _accepts(self, part: Part, typed: str) -> bool:
        """Compare an answer with the accepted one, by the same rules that compare it with a key."""
        key = self.answer
        if is_single_choice(part) and not self.variant:
            key = _letter_of(part, key) or key
        if typed.strip() and typed.casefold().split() == key.casefold().split() and not part.rule.is_case_sensitive:
            return True
        try:
            return typed.split() == key.split() or mark_part(part.rule.accepting(key), typed).verdict == "correct"
        except Unreadable:
            return False


def _letter_of(part: Part, written: str) -> str:
    """Return the letter of the option with this value or text, or nothing."""
    options = zip(LETTERS, part.options, strict=False)
    return next((letter for letter, option in options if written in (option.value, option.text.strip())), "")


def _refuse_shuffled_letters(scope: Scope, parts: list[Part], answer: str) -> None:
    if len({(tuple(option.text for option in part.options), part.rows) for part in parts if part.options}) > 1:
        by_text = ", or give the option's text" if parts[0].as_choice is None and is_single_choice(parts[0]) else ""
        raise QuizgenError(
            f'the variants of {scope.question} have different options, so "{answer}" means something else on each '
            f"paper. Name a student or a variant on whose paper it is right{by_text}.",
            command_hint="Give --student ID or --variant ID.",
        )


@dataclass(frozen=True, kw_only=True)
class CreditMistake(MarkCorrection, OfferedCorrection):
    kind = "mistake"
    judges_answers = True
    offer = Offer("Change the credit for a mistake", ("question",), ("question", "credit"), ("part",), "name")
    mistake: str
    credit: float

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        scope = corrector.find_scope(typed.question, typed.part)
        known = {name for part in corrector.parts_in(scope) for wrong in part.rule.wrong for name in wrong.mistakes}
        name = Names(sorted(known), f"{scope} has no mistake").find(typed.text)
        summary = f"Give {typed.credit:.0%} credit for {name} in {scope}"
        return cls(summary=summary, mistake=name, credit=share_of(typed.credit, 1), **scope._asdict())

    def apply(self, result: PartResult, release: Release) -> PartResult:
        if self.mistake not in result.mark.mistakes:
            return result
        result = replace(result, mark=replace(result.mark, credit=self.credit))
        return result.with_score(self.credit, self.with_reason("The credit for this mistake was changed."))


@dataclass(frozen=True, kw_only=True)
class DropQuestion(MarkCorrection, OfferedCorrection):
    kind = "drop"
    offer = Offer("Drop a question", ("question",), ("question",), ("part", "variant"))

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        scope = corrector.find_scope(typed.question, typed.part, typed.variant)
        return cls(summary=f"Drop {scope}", **scope._asdict())

    @property
    def removes_points(self) -> bool:
        return True

    def apply(self, result: PartResult, release: Release) -> PartResult:
        return result.without_points(self)


@dataclass(frozen=True, kw_only=True)
class GiveFullCredit(MarkCorrection, OfferedCorrection):
    kind = "full_credit"
    offer = Offer("Give everyone full credit", ("question",), ("question",), ("part", "variant"))

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        scope = corrector.find_scope(typed.question, typed.part, typed.variant)
        return cls(summary=f"Give everyone full credit for {scope}", **scope._asdict())

    def apply(self, result: PartResult, release: Release) -> PartResult:
        # The points do not come from the student's answer, so its lateness does not touch them.
        on_time = replace(result, handed_in=None, earlier=())
        return on_time.with_score(1, self.with_reason("This part earns full points for everyone."))


@dataclass(frozen=True, kw_only=True)
class Excuse(MarkCorrection, OfferedCorrection):
    """Without a question, the student is excused from the whole assignment."""

    kind = "excuse"
    offer = Offer("Excuse a student", ("student", "answer"), ("student",), ("question", "part"))

    @classmethod
    def create(cls, corrector: Corrector, typed: CorrectionInput) -> Self:
        scope = corrector.find_scope(typed.question, typed.part) if typed.question else Scope("")
        student = corrector.find_student(typed.student)
        return cls(summary=f"Excuse {student} from {str(scope) or 'the exam'}", students=(student,), **scope._asdict())

    @property
    def removes_points(self) -> bool:
        return bool(self.question)

    def apply(self, result: PartResult, release: Release) -> PartResult:
        return result.without_points(self)


@dataclass(frozen=True, kw_only=True)
class ReviewDecision(Correction):
    """How the answers of a review item are to be read, or what they earn. No students means all who gave them."""

    kind = "decide"
    question: str
    part: str
    students: tuple[str, ...] = ()
    read_as: str = ""
    credit: float | None = None
    points: float = 0.0
    """What the item was worth."""

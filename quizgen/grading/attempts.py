"""A student's submissions, from however many files, gathered into one answer per part for each attempt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, groupby

from quizgen.errors import Place, QuizgenError
from quizgen.grading.corrections.history import Rekey
from quizgen.grading.hand_ins import time_of
from quizgen.grading.readers import DISPUTED, HANDED_IN_APART, Reader
from quizgen.grading.records import Answer, AttemptRule, Records, Responses, Submission
from quizgen.grading.respondents import Taker
from quizgen.grading.results import Concern
from quizgen.releases.model import Release
from quizgen.variants.model import Part, Variant

_Key = tuple[str, str]
_Given = tuple[Responses, int | None, list[Answer]]
_TWO_SCORES = "One file gives this student different scores. Give the one that counts."
_MISFIT = "The answer names a variant that has no such part."


@dataclass(frozen=True, slots=True)
class AnsweredPart:
    """What one attempt holds for one part."""

    variant: Variant
    part: Part
    answer: Answer
    concern: Concern | None = None


@dataclass(frozen=True, slots=True)
class HandIn:
    time: float | None
    entries: list[AnsweredPart]
    """Only for the parts that it holds."""
    is_penalized: bool = False


@dataclass(frozen=True, slots=True)
class HandIns:
    """A student's work where each part earns its best hand-in."""

    in_order: list[HandIn]
    unanswered: list[AnsweredPart]
    """An entry for every part that was asked, which stands if no hand-in holds that part."""
    credits: dict[_Key, Answer]
    """Scores that people gave. Each is for the hand-in that counts."""
    rule: AttemptRule | None = None
    """Set if the instructor chose that only the first or the last hand-in counts."""


class CountedAttempts:
    def __init__(self, release: Release, records: Records, readers: Mapping[str, Reader]) -> None:
        self._release, self._rule, self._readers = release, records.attempts, readers
        used = {responses.source: readers[responses.source].not_asked for responses in records.responses}
        self._not_asked = {source: find(release) if find else () for source, find in used.items()}
        self._rekeyed = {place for rekey in records.standing_of(Rekey) for place in rekey.places}
        self._examples = {variant.slot: variant for variant in release.variants.values()}
        self._listed = {
            id(responses.submissions): {
                (answer.question, answer.part) for submission in responses.submissions for answer in submission.answers
            }
            for responses in records.responses
            if responses.source == "long"
        }
        self.notes: list[str] = []
        self.unlisted: set[tuple[str, str, str]] = set()
        """Student, question and part where a long file lists the part for others, and not for this student."""
        self.replaced: set[tuple[str, str, str]] = set()
        """Likewise where a later file changed an answer."""

    def _placed(self, paper: str, responses: Responses, submission: Submission) -> list[Answer]:
        """Return a submission's answers, each under its question. What fits no part is noted."""
        place, where = self._readers[responses.source].place, Place(responses.name, submission.line)
        if place is None or not submission.answers:
            return list(submission.answers)
        if not paper:
            message = f'nothing says which paper "{submission.respondent}" took.'
            raise QuizgenError(message, where, command_hint="Give the version with --paper.")
        try:
            found = list(place(self._release, paper, submission))
        except QuizgenError as error:
            raise QuizgenError(error.message, where) from None
        self.notes += [
            f"{responses.name}: question {answer.number} is not on the paper, and was left out."
            for answer in found
            if not answer.question and (answer.text or answer.credit is not None)
        ]
        return [answer for answer in found if answer.question]

    def attempts(self, taker: Taker) -> list[list[AnsweredPart]]:
        """Return the attempts in order, each with an entry for every part that the student was asked."""
        given: list[_Given] = [
            (responses, one.attempt, self._placed(taker.student.paper, responses, one))
            for responses, one in taker.submissions
            if one.presence == "present"
        ]
        numbers: list[int | None] = [*sorted({number for _, number, _ in given if number is not None})]
        found = []
        for number in numbers or [None]:
            # Answers from a file without attempt numbers, such as a sheet of fixes, apply to every attempt.
            mine = [entry for entry in given if entry[1] in (None, number)]
            variants = self._variants(taker, mine)
            answers, credits = self._merged(taker.student.id, mine, variants)
            for repeat in range(max(map(len, answers.values()), default=1) if self._rule else 1):
                chosen = {
                    key: rows[min(repeat, len(rows) - 1) :][:1] if self._rule else rows for key, rows in answers.items()
                }
                found.append(list(self._entries(taker.student.id, mine, variants, chosen, credits)))
        return found

    def takes_best(self, taker: Taker) -> bool:
        """Say whether each part earns its best hand-in, in place of one attempt counting whole."""
        has_checks = any(submission.check for _, submission in taker.submissions)
        return has_checks or self._release.due is not None

    def hand_ins(self, taker: Taker) -> HandIns:
        """A row with no time or attempt number, as in a sheet of fixes, joins its questions' last hand-in."""
        groups: dict[tuple[float | None, object], list[_Given]] = defaultdict(list)
        latest: dict[str, tuple[float | None, object]] = {}
        sheets: list[_Given] = []
        checks: dict[tuple[float | None, object], str] = {}
        has_answers = any(answer.text for _, submission in taker.submissions for answer in submission.answers)
        for position, (responses, submission) in enumerate(taker.submissions):
            if submission.presence != "present":
                continue
            answers = self._placed(taker.student.paper, responses, submission)
            time = time_of(self._release, responses, submission)
            is_sheet = not any(answer.text for answer in answers) and any(
                answer.credit is not None for answer in answers
            )
            if is_sheet and (has_answers or time is None):
                sheets.append((responses, None, answers))
            elif time is None and submission.attempt is None:
                for question, own in groupby(answers, key=lambda answer: answer.question):
                    groups[latest.get(question, (None, None))].append((responses, None, list(own)))
            else:
                key: tuple[float | None, object] = time, (position if submission.check else submission.attempt)
                groups[key].append((responses, None, answers))
                latest |= dict.fromkeys((answer.question for answer in answers), key)
                checks[key] = submission.check
        student, everything = taker.student.id, [*chain(*groups.values()), *sheets]
        variants, hand_ins = self._variants(taker, everything), []
        for key in sorted(groups, key=lambda key: key[0] or 0):
            asked = {answer.question for _, _, answers in groups[key] for answer in answers}
            own_variants = {
                slot: variant for slot, variant in self._variants(taker, groups[key]).items() if slot in asked
            }
            entries = self._entries(student, [], own_variants, *self._merged(student, groups[key], own_variants))
            held = [entry for entry in entries if entry.concern != "missing"]
            hand_ins.append(HandIn(key[0], held, checks.get(key) == "penalized"))
        seen = {(entry.variant.slot, entry.part.id) for hand_in in hand_ins for entry in hand_in.entries}
        # A homework question that was never checked is blank. In a file, a part with no cell may still come in.
        blanks = {
            (slot, part.id): [Answer()]
            for slot, variant in variants.items()
            for part in variant.parts
            if (slot, part.id) in seen or any(checks.values())
        }
        unanswered = list(self._entries(student, everything, variants, blanks, {}))
        rule = None if any(checks.values()) else self._rule
        return HandIns(hand_ins, unanswered, self._merged(student, sheets, variants)[1], rule)

    def _variants(self, taker: Taker, given: list[_Given]) -> dict[str, Variant]:
        paper = taker.student.paper
        on_paper = self._release.variants_on(paper) if paper else [self._examples[at.id] for at in self._release.slots]
        named = {answer.question: answer.variant for _, _, answers in given for answer in answers if answer.variant}
        return {own.slot: self._release.variants[named.get(own.slot, own.id)] for own in on_paper}

    def _merged(
        self, student: str, given: list[_Given], variants: dict[str, Variant]
    ) -> tuple[dict[_Key, list[Answer]], dict[_Key, Answer]]:
        """Return each part's distinct answers in the last file that has any, and the credits given by hand."""
        merged: dict[_Key, list[Answer]] = {}
        credits = {}
        for (_, source), rows in groupby(given, key=lambda entry: (id(entry[0]), entry[0].source)):
            in_file: dict[_Key, list[Answer]] = defaultdict(list)
            scored: dict[_Key, float] = {}
            for answer in (answer for _, _, answers in rows for answer in answers):
                key = answer.question, answer.part or variants[answer.question].parts[0].id
                if answer.credit is not None:
                    is_clash = scored.setdefault(key, answer.credit) != answer.credit and not self._rule
                    credits[key] = Answer(doubt=_TWO_SCORES) if is_clash else answer
                in_file[key].append(answer)
            for key, answers in in_file.items():
                filled = list(
                    {(answer.text, answer.variant): answer for answer in reversed(answers) if answer.text}.values()
                )[::-1]
                earlier = merged.get(key)
                is_blank_final = self._readers[source].is_whole_attempt and answers[0].doubt != HANDED_IN_APART
                if earlier is None or filled or is_blank_final:
                    merged[key] = filled or answers[:1]
                    if earlier and earlier[-1].text not in ("", merged[key][-1].text):
                        self.replaced.add((student, *key))
        return merged, credits

    def _entries(
        self,
        student: str,
        given: list[_Given],
        variants: dict[str, Variant],
        answers: dict[_Key, list[Answer]],
        credits: dict[_Key, Answer],
    ) -> Iterator[AnsweredPart]:
        not_asked = {key for responses, _, _ in given for key in self._not_asked[responses.source]}
        listed = [self._listed.get(id(responses.submissions), set()) for responses, _, _ in given]
        strays = {
            slot: part
            for (slot, part), rows in answers.items()
            if rows[0].text and all(own.id != part for own in variants[slot].parts)
        }
        for slot, variant in variants.items():
            for part in variant.parts:
                key = slot, part.id
                if key in answers:
                    entry = self._entry(variant, part, answers[key])
                elif key in not_asked:
                    continue
                elif part.has_written_key and any(key in parts or (slot, "") in parts for parts in listed):
                    self.unlisted.add((student, *key))
                    entry = AnsweredPart(variant, part, Answer())
                else:
                    entry = AnsweredPart(
                        variant, part, Answer(doubt="No file holds an answer to this part."), "missing"
                    )
                if slot in strays and not entry.answer.text:
                    doubt = f'An answer names the part "{strays[slot]}", which was not on this student\'s paper.'
                    entry = AnsweredPart(variant, part, Answer(doubt=doubt), "doubled")
                if (scored := credits.get(key)) and scored.credit is None:
                    entry = replace(
                        entry, answer=replace(entry.answer, credit=None, doubt=scored.doubt), concern="doubled"
                    )
                elif scored:
                    entry = replace(entry, answer=replace(entry.answer, credit=scored.credit, comment=scored.comment))
                yield entry

    def _entry(self, variant: Variant, part: Part, rows: list[Answer]) -> AnsweredPart:
        answer = rows[-1]
        if answer.doubt == DISPUTED and f"{variant.slot}:{part.id}" in self._rekeyed:
            answer = replace(answer, doubt="")
        if len(rows) > 1:
            doubt = "One file gives this student several answers. Read it as the one that counts."
            answer = replace(answer, text=" | ".join(row.text for row in rows), doubt=doubt)
        # Where a platform splits a question, each part may come from a variant of its own.
        own = self._release.variants.get(answer.variant, variant)
        twin = next((other for other in own.parts if other.id == part.id), None)
        concern: Concern | None = "doubled" if len(rows) > 1 else None
        return (
            AnsweredPart(own, twin, answer, concern)
            if twin
            else AnsweredPart(variant, part, Answer(doubt=_MISFIT), "doubled")
        )

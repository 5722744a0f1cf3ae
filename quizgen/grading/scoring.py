"""A release and its records give the grades. The same inputs always give the same result."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from typing import TypeVar

from quizgen.grading.apply_corrections import CorrectionsInForce, with_best_drops
from quizgen.grading.attempts import AnsweredPart, CountedAttempts, HandIns
from quizgen.grading.corrections.marks import MARKED_BY_A_PERSON, ReviewDecision
from quizgen.grading.hand_ins import best_of, with_retry_penalty
from quizgen.grading.readers import Reader
from quizgen.grading.records import AttemptRule, Records
from quizgen.grading.respondents import Respondents, Taker, item_id
from quizgen.grading.results import NOT_THE_KEY, Concern, Grades, PartResult, ReviewItem, StudentResult, counted
from quizgen.marking.marks import Mark
from quizgen.marking.parts import FAILED, mark_part, mark_parts
from quizgen.marking.programs import ProgramRule, Runs, stored_run
from quizgen.marking.rules import Rule
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.variants.model import Part
from quizgen.workers import in_parallel

BLANK_READING = "blank"
"""What a reviewer writes for a picture that shows no answer."""
_ANSWERS_IN_A_JOB = 100
_Attempt = TypeVar("_Attempt")
_Answered = list[list[AnsweredPart]] | HandIns


class Grader:
    """Grades one release. It remembers its marks, so grading again after a correction costs little."""

    def __init__(self, release: Release, readers: Iterable[Reader]) -> None:
        self.release, self._readers = release, {reader.source: reader for reader in readers}
        self._bonus = release.bonus_slots
        self._part_marks: dict[tuple[int, str], Mark] = {}
        self._run_marks: dict[tuple[int, str], Mark] = {}
        self._variant_marks: dict[tuple[object, ...], dict[str, Mark]] = {}

    def grades(self, records: Records) -> Grades:
        respondents = Respondents(self.release, records)
        takers, unknown = respondents.takers_and_unknown()
        sittings, corrections = (
            CountedAttempts(self.release, records, self._readers),
            CorrectionsInForce(self.release, records),
        )
        answered = [
            sittings.hand_ins(taker)
            if sittings.takes_best(taker)
            else _counted(sittings.attempts(taker), records.attempts)
            for taker in takers
        ]
        self._mark_ahead(answered)
        students = tuple(self._student(*pair, corrections) for pair in zip(takers, answered, strict=True))
        notes = [note for responses in records.responses for note in responses.notes]
        notes += respondents.notes + sittings.notes
        for cases, what in (
            (sittings.unlisted, "had no row in a file that lists the part for others, and counted as blank"),
            (sittings.replaced, "changed in a later file, which is the one that counts"),
        ):
            if cases:
                notes.append(f"{counted(len(cases), 'answer')} {what}: {listed(sorted(case[0] for case in cases))}.")
        return Grades(students, (*unknown, *_queue(self.release, students)), tuple(dict.fromkeys(notes)))

    def _mark_ahead(self, answered: Iterable[_Answered]) -> None:
        """Mark the answers that are new on every core, and remember the marks."""
        new = {
            key: rule
            for attempts in answered
            for entry in chain(
                *((hand_in.entries for hand_in in attempts.in_order) if isinstance(attempts, HandIns) else attempts)
            )
            if (key := (id(rule := _asked(entry).rule), entry.answer.text)) not in self._part_marks
        }
        keys = list(new)

        def marks(start: int) -> list[Mark]:
            return [mark_part(new[key], key[1]) for key in keys[start : start + _ANSWERS_IN_A_JOB]]

        jobs = range(0, len(keys), _ANSWERS_IN_A_JOB)
        self._part_marks.update(zip(keys, chain.from_iterable(in_parallel(marks, jobs, "Marking")), strict=True))

    def _student(self, taker: Taker, answered: _Answered, corrections: CorrectionsInForce) -> StudentResult:
        student = taker.student
        presence = [submission.presence for _, submission in taker.submissions if submission.presence != "absent"]
        is_excused = presence[-1:] == ["excused"] or student.id in corrections.excused
        hand_ins: list[PartResult] = []
        if isinstance(answered, HandIns):
            parts, hand_ins = self._best_hand_ins(student.id, answered, corrections)
        else:
            attempts = [
                tuple(corrections.apply(student.id, part) for part in self._marked(student.id, entries, corrections))
                for entries in answered
            ]
            # An attempt that waits on review counts at its best, so that it is reviewed whenever it might win.
            parts = max(reversed(attempts), key=lambda parts: sum(part.at_best for part in parts))
        parts = with_best_drops(parts)
        most = round(math.fsum(part.toward_maximum for part in parts), 9)
        if is_excused or not (presence or student.id in corrections.scored):
            return StudentResult(student, "excused" if is_excused else "absent", most)
        pages = sorted((one.page for _, one in taker.submissions if one.page), key=lambda page: page.number)
        shifts = corrections.shifts(student.id, most)
        is_by_checks = any(submission.check for _, submission in taker.submissions)
        is_waiting = any(part.score is None for part in parts)
        return StudentResult(
            student,
            "review" if is_waiting else "final",
            most,
            parts,
            tuple(pages),
            shifts,
            is_by_checks,
            tuple(hand_ins),
        )

    def _best_hand_ins(
        self, student: str, work: HandIns, corrections: CorrectionsInForce
    ) -> tuple[tuple[PartResult, ...], list[PartResult]]:
        """Return each part's best result, and the results of all hand-ins."""
        corrected: dict[tuple[str, str], list[PartResult]] = defaultdict(list)
        everything = []
        for hand_in in work.in_order:
            for entry, result in zip(hand_in.entries, self._marked(student, hand_in.entries, corrections), strict=True):
                key, result = (result.question, result.part), replace(result, handed_in=hand_in.time)
                result = corrections.apply_to_answer(result)
                if hand_in.is_penalized:
                    result = with_retry_penalty(entry.part, result, corrected[key])
                corrected[key].append(result)
                everything.append(result)
        parts = []
        for blank in self._marked(student, work.unanswered, corrections):
            key = blank.question, blank.part
            result = best_of(_counted(corrected[key], work.rule or "highest")) if corrected[key] else blank
            if (sheet := work.credits.get(key)) and sheet.credit is not None:
                result = replace(result, comment=sheet.comment).with_credit(sheet.credit, MARKED_BY_A_PERSON)
            elif sheet:
                doubted = AnsweredPart(
                    self.release.variants[result.variant],
                    result.issued(self.release),
                    replace(sheet, text=result.answer),
                    "doubled",
                )
                result = replace(
                    next(self._marked(student, [doubted], corrections)),
                    handed_in=result.handed_in,
                    earlier=result.earlier,
                )
            parts.append(corrections.apply(student, result, answer_is_done=bool(corrected[key])))
        return tuple(parts), everything

    def _marked(
        self, student: str, entries: list[AnsweredPart], corrections: CorrectionsInForce
    ) -> Iterator[PartResult]:
        for _, of_question in groupby(entries, key=lambda entry: entry.variant.slot):
            group = [self._doubted(entry) for entry in of_question]
            results = [_result(student, *pair) for pair in zip(group, self._marks(group), strict=True)]
            decisions = [corrections.decision(student, result.item) for result in results]
            if any(decision and decision.read_as for decision in decisions):
                # A reviewer has said how to read an answer, and later parts may follow from that.
                group = [_as_read(entry, decision) for entry, decision in zip(group, decisions, strict=True)]
                marks = zip(results, self._marks(group), strict=True)
                results = [replace(result, mark=mark, score=_score(mark, result.points)) for result, mark in marks]
            for entry, result, decision in zip(group, results, decisions, strict=True):
                result = self._with_run(entry, result, corrections.runs)
                if result.pictures and decision:
                    result = replace(result, answer=entry.answer.text if decision.read_as else "", is_confirmed=True)
                if result.question in self._bonus:
                    result = replace(result, is_bonus=True)
                if entry.answer.credit is not None:
                    commented = replace(result, comment=entry.answer.comment)
                    yield commented.with_credit(entry.answer.credit, MARKED_BY_A_PERSON)
                elif ticked := corrections.by_rubric(student, result):
                    yield ticked
                elif decision and decision.credit is not None:
                    yield result.with_credit(decision.credit, decision.with_reason(MARKED_BY_A_PERSON))
                elif decision:
                    yield replace(result, note=decision.with_reason(f"Read as {decision.read_as}."))
                else:
                    yield result

    def _with_run(self, entry: AnsweredPart, result: PartResult, runs: Runs) -> PartResult:
        """Mark a program by its stored run. Without one it keeps waiting."""
        rule, program = entry.part.rule, entry.answer.text
        if not isinstance(rule, ProgramRule) or entry.answer.doubt or not (run := stored_run(rule, program, runs)):
            return result
        if (id(rule), program) not in self._run_marks:
            self._run_marks[id(rule), program] = rule.judge_run(run)
        mark = self._run_marks[id(rule), program]
        return replace(result, mark=mark, score=_score(mark, result.points), run=run)

    def _doubted(self, entry: AnsweredPart) -> AnsweredPart:
        """Handwriting that is not read as the key waits for a person. That is decided here, since keys can change."""
        answer = entry.answer
        if not answer.is_handwritten or answer.doubt or self._mark(entry.part.rule, answer.text).verdict == "correct":
            return entry
        return replace(entry, answer=replace(answer, doubt=NOT_THE_KEY))

    def _marks(self, entries: list[AnsweredPart]) -> list[Mark]:
        """Mark one question. Only parts of the same variant can follow from each other."""
        marks = []
        for entry in entries:
            if entry.answer.doubt:
                is_typed_essay = not entry.part.has_written_key and entry.answer.text and not entry.concern
                is_pending = entry.concern == "missing" or is_typed_essay
                marks.append(Mark("pending" if is_pending else "unreadable", reason=entry.answer.doubt))
                continue
            same = [other for other in entries if other.variant is entry.variant and not other.answer.doubt]
            key = (
                entry.variant.id,
                *((sibling.part.id, sibling.answer.as_choice, sibling.answer.text) for sibling in same),
            )
            if key not in self._variant_marks:
                rules = {part.id: part.rule for part in entry.variant.parts} | {
                    sibling.part.id: _asked(sibling).rule for sibling in same
                }
                typed = {sibling.part.id: sibling.answer.text for sibling in same}
                self._variant_marks[key] = mark_parts(rules, typed, self._mark)
            marks.append(self._variant_marks[key][entry.part.id])
        return marks

    def _mark(self, rule: Rule, typed: str) -> Mark:
        if (id(rule), typed) not in self._part_marks:
            self._part_marks[id(rule), typed] = mark_part(rule, typed)
        return self._part_marks[id(rule), typed]


def _counted(attempts: list[_Attempt], rule: AttemptRule | None) -> list[_Attempt]:
    return attempts if rule == "highest" else attempts[:1] if rule == "first" else attempts[-1:]


def _asked(entry: AnsweredPart) -> Part:
    return entry.part.as_choice if entry.answer.as_choice and entry.part.as_choice else entry.part


def _as_read(entry: AnsweredPart, decision: ReviewDecision | None) -> AnsweredPart:
    if not (decision and decision.read_as):
        return entry
    is_blank = entry.answer.pictures and decision.read_as.casefold() == BLANK_READING
    return replace(entry, answer=replace(entry.answer, text="" if is_blank else decision.read_as, doubt=""))


def _score(mark: Mark, points: float) -> float | None:
    return None if mark.needs_review else mark.credit * points


def _result(student: str, entry: AnsweredPart, mark: Mark) -> PartResult:
    variant, part, text = entry.variant, entry.part, entry.answer.text
    result = PartResult(
        variant.slot, part.id, variant.id, text, mark, part.points, _score(mark, part.points), entry.answer.as_choice
    )
    if pictures := entry.answer.pictures:
        # It has an item even when it needs no review, so that a person's reading outlives a change of key.
        item = item_id("scan", variant.slot, part.id, *(picture.page for picture in pictures))
        return replace(result, concern="text" if not part.has_written_key else "scan", item=item, pictures=pictures)
    if not mark.needs_review:
        return result
    concern: Concern = entry.concern or ("text" if not part.has_written_key else "unreadable")
    asked = _asked(entry)
    rule = asked.rule
    if part.is_handed_in_as_file and text:
        # Equal programs meet different cases, and equal file names hold different pictures.
        return replace(result, concern=concern, item=item_id(concern, variant.slot, part.id, student, text))
    # Identical answers are grouped, so that a reviewer decides once. Options are shuffled, so letters are grouped per
    # variant, as are the answers to a broken rule. One that rests on an earlier answer is the student's own.
    is_prose = all(len(word) > 1 for word in re.findall(r"[^\W\d_]+", text)) and not text.isupper()
    is_fault = not rule.key or mark.reason.startswith(FAILED)
    by_variant = concern == "unreadable" and (is_fault or (bool(asked.options) and not is_prose))
    scope = student if concern == "doubled" or mark.followed else variant.id if by_variant else variant.question
    same_text = " ".join((text if rule.is_case_sensitive else text.casefold()).split())
    return replace(
        result, concern=concern, item=item_id(concern, variant.slot, part.id, part.first_points, scope, same_text)
    )


def _queue(release: Release, students: Iterable[StudentResult]) -> list[ReviewItem]:
    groups: dict[str, list[tuple[str, PartResult]]] = defaultdict(list)
    for result in students:
        for part in result.parts:
            if part.score is None:
                groups[part.item].append((result.student.id, part))
    items = []
    for item, members in groups.items():
        part, ids = members[0][1], tuple(student for student, _ in members)
        keys = tuple(dict.fromkeys(filter(None, (one.asked(release).response for _, one in members))))
        concern = part.concern or "unreadable"
        where = part.question, part.part
        items.append(
            ReviewItem(item, concern, ids, part.mark.reason, *where, part.answer, keys, part.points, part.pictures)
        )
    order = {slot.id: position for position, slot in enumerate(release.slots)}
    return sorted(items, key=lambda item: (order[item.question], item.part, -len(item.students)))

"""Who each submission belongs to. One that fits nobody, or several people, goes to review."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace

from quizgen.grading.records import Records, Responses, Submission
from quizgen.grading.results import ReviewItem
from quizgen.releases.model import Release, Student
from quizgen.releases.rosters import StudentIndex


@dataclass(frozen=True, slots=True)
class Taker:
    student: Student
    """With the paper that they took. That is empty if only their rows say which variants they had."""
    submissions: list[tuple[Responses, Submission]] = field(default_factory=list)


def item_id(*facts: object) -> str:
    """Return a review item's id. It depends only on what is to be decided, so a decision survives regrading."""
    return "r" + hashlib.blake2b("\0".join(map(str, facts)).encode(errors="replace"), digest_size=5).hexdigest()


def takers_of(release: Release, records: Records) -> tuple[list[Taker], list[ReviewItem]]:
    index = StudentIndex(release.takers)
    identified = {one.value.casefold(): one.students for one in records.standing if one.kind == "identify"}
    assigned = {one.students[0]: one.value for one in records.standing if one.kind == "paper"}
    takers = {student.id: Taker(student) for student in release.takers}
    guests: dict[str, str] = {}
    unknown: dict[str, ReviewItem] = {}
    for responses in records.responses:
        for submission in responses.submissions:
            label = submission.respondent
            if label in release.papers and release.papers[label].kind == "spare":
                submission = replace(submission, paper=submission.paper or label)
            found = tuple(student.id for student in index.matches(submission.ids))
            if len(found) != 1 and label.casefold() in identified:
                found = identified[label.casefold()]
            elif not found and not release.students:
                found = (guests.setdefault(label.casefold(), label),)
            if len(found) == 1:
                guest = Student(found[0], submission.name, submission.ids.get("email", ""))
                takers.setdefault(found[0], Taker(guest)).submissions.append((responses, submission))
            elif submission.presence == "present" and label.casefold() not in identified:
                unknown.setdefault(label.casefold(), _item(responses, submission, _puzzle(submission, found, index)))
    settled = []
    for taker in takers.values():
        student = _as_taken(taker, assigned.get(taker.student.id, ""))
        unplaced = [
            (responses, submission)
            for responses, submission in taker.submissions
            if not student.paper and submission.answers and not any(answer.variant for answer in submission.answers)
        ]
        if unplaced and not any(answer.variant for _, one in taker.submissions for answer in one.answers):
            reason = "Nothing says which version this is. Say which it belongs to, or give the whole file's version."
            unknown[student.id.casefold()] = _item(*unplaced[0], reason)
        # A version stands in for a student only until there are real respondents.
        elif taker.submissions or release.students or not guests:
            settled.append(Taker(student, taker.submissions))
    return settled, list(unknown.values())


def _as_taken(taker: Taker, assigned: str) -> Student:
    """Return the student with the paper that they took, and with any ids that only their responses give."""
    papers = [taker.student.paper, *(submission.paper for _, submission in taker.submissions), assigned]
    ids = {
        kind: value
        for _, submission in taker.submissions
        for kind, value in submission.ids.items()
        if kind == "canvas" or (kind == "sis" and "canvas" in submission.ids)
    }
    return replace(taker.student, paper=next(filter(None, reversed(papers)), ""), ids=ids | taker.student.ids)


def _puzzle(submission: Submission, found: tuple[str, ...], index: StudentIndex) -> str:
    if found:
        return f"Its ids fit several students: {', '.join(found)}."
    near = [student.id for value in submission.ids.values() for student in index.without_zeros(value)]
    return "Nobody on the roster has this id." + (f" Is it {near[0]}, without its zeros?" if near else "")


def _item(responses: Responses, submission: Submission, reason: str) -> ReviewItem:
    label = submission.respondent
    where = f"{responses.name}, line {submission.line}" if submission.line else responses.name
    who = ", ".join(dict.fromkeys(filter(None, (submission.name, *submission.ids.values()))))
    return ReviewItem(item_id("student", label.casefold()), "student", (label,), f"{where} ({who}): {reason}")

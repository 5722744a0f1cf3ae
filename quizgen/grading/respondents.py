"""Who each submission belongs to. One that fits nobody, or several people, goes to review."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field, replace

from quizgen.grading.corrections.identities import AssignPaper, IdentifyRespondent, IgnoreRespondent, RestoreZeros
from quizgen.grading.records import Records, Responses, Submission
from quizgen.grading.results import ReviewItem
from quizgen.grading.scanned_papers import merge_rescans, name_pictures, unused_papers
from quizgen.releases.labels import listed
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


class Respondents:
    """Gives each submission to its student."""

    def __init__(self, release: Release, records: Records) -> None:
        self._release = release
        self._index = StudentIndex((*release.takers, *release.withdrawn))
        self._identified = {
            correction.respondent.casefold(): correction
            for correction in records.standing
            if isinstance(correction, (IdentifyRespondent, IgnoreRespondent))
        }
        self._assigned = {correction.student: correction.paper for correction in records.standing_of(AssignPaper)}
        self._restores_zeros = bool(records.standing_of(RestoreZeros))
        self._withdrawn = records.withdrawn
        self._takers = {student.id: Taker(student) for student in release.takers}
        self._guests: dict[str, str] = {}
        self._unknown: dict[str, ReviewItem] = {}
        self._without_zeros: dict[str, str] = {}
        self._overruled: list[str] = []
        self._ranks: dict[int, int] = {}
        self._unused, self._names = unused_papers(records), name_pictures(records)
        for responses in merge_rescans(records):
            for submission in responses.submissions:
                if not (submission.page and submission.respondent in self._unused):
                    self._add(responses, submission)

    @property
    def notes(self) -> list[str]:
        gone = [
            student
            for student in sorted(self._withdrawn)
            if student in self._takers and self._takers[student].submissions
        ]
        cases = {
            "A later file says absent, so earlier answers are set aside": self._overruled,
            "Withdrawn, and left out": gone,
            "Scanned without one answer, and so taken as not used": sorted(self._unused),
        }
        return [f"{what}: {listed(students)}." for what, students in cases.items() if students]

    def _near(self, submission: Submission) -> tuple[str, ...]:
        return tuple({student.id for value in submission.ids.values() for student in self._index.without_zeros(value)})

    def _add(self, responses: Responses, submission: Submission) -> None:
        label, papers = submission.respondent, self._release.papers
        if label in papers and papers[label].kind == "spare":
            submission = replace(submission, paper=submission.paper or label)
        found = tuple(student.id for student in self._index.matches(submission.ids))
        ruling = self._identified.get(label.casefold()) if len(found) != 1 else None
        if isinstance(ruling, IgnoreRespondent):
            return
        if ruling:
            found = (ruling.student,)
        elif not found and not self._release.students:
            found = (self._guests.setdefault(label.casefold(), label),)
        elif not found and self._restores_zeros:
            found = self._near(submission)
        if len(found) == 1:
            self._give(found[0], responses, submission, ruling.prefer if ruling else "")
        elif submission.page:
            name = (self._names[label],) if label in self._names else ()
            reason = f"A person must say who took the paper {label}." + " Its first page is missing." * (not name)
            self._unknown[label.casefold()] = replace(_item(responses, submission, ""), reason=reason, pictures=name)
        elif submission.presence == "present":
            near = () if found else self._near(submission)
            self._without_zeros |= {label: near[0]} if len(near) == 1 else {}
            self._unknown.setdefault(label.casefold(), _item(responses, submission, _puzzle(found, near)))

    def _give(self, student: str, responses: Responses, submission: Submission, prefer: str) -> None:
        guest = Student(student, submission.name, submission.ids.get("email", ""))
        own = self._takers.setdefault(student, Taker(guest)).submissions
        if submission.overrules and (
            earlier := [entry for entry in own if entry[0] is not responses and entry[1].answers]
        ):
            own[:] = [entry for entry in own if entry not in earlier]
            self._overruled.append(student)
        if prefer:
            # As a file of its own without an attempt number, it is merged with each attempt. The later answer counts.
            responses, submission = replace(responses), replace(submission, attempt=None)
            self._ranks[id(responses)] = 1 if prefer == "row" else -1
        own.append((responses, submission))
        own.sort(key=lambda one: self._ranks.get(id(one[0]), 0))

    def takers_and_unknown(self) -> tuple[list[Taker], list[ReviewItem]]:
        """Return those who are graded, and the rows about which a person must decide."""
        unknown = dict(self._unknown)
        graded = []
        for taker in self._takers.values():
            if taker.student.id in self._withdrawn:
                continue
            student = _as_taken(taker, self._assigned.get(taker.student.id, ""))
            unplaced = [
                (responses, submission)
                for responses, submission in taker.submissions
                if not student.paper and submission.answers and not any(answer.variant for answer in submission.answers)
            ]
            if unplaced and not any(answer.variant for _, one in taker.submissions for answer in one.answers):
                reason = (
                    "Nothing says which version this is. Say which it belongs to, or give the whole file's version."
                )
                unknown[student.id.casefold()] = _item(*unplaced[0], reason)
            # Without a roster, each version is listed as a student, but only until a file names real ones.
            elif taker.submissions or self._release.students or not self._guests:
                graded.append(Taker(student, taker.submissions))
        if len(self._without_zeros) < 2:
            return graded, list(unknown.values())
        reason = (
            f"{len(self._without_zeros):,} ids differ from the roster's only in leading zeros, which spreadsheets drop "
            f"({' for '.join(next(iter(self._without_zeros.items())))}). Are they the roster's students?"
        )
        others = [item for item in unknown.values() if item.students[0] not in self._without_zeros]
        return graded, [ReviewItem(item_id("zeros"), "zeros", tuple(self._without_zeros), reason), *others]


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


def _puzzle(found: tuple[str, ...], near: tuple[str, ...]) -> str:
    if found:
        return f"Its ids fit several students: {', '.join(found)}."
    return "Nobody on the roster has this id." + (f" Is it {min(near)}, without its zeros?" if near else "")


def _item(responses: Responses, submission: Submission, reason: str) -> ReviewItem:
    label = submission.respondent
    where = f"{responses.name}, line {submission.line}" if submission.line else responses.name
    who = ", ".join(dict.fromkeys(filter(None, (submission.name, *submission.ids.values()))))
    return ReviewItem(item_id("student", label.casefold()), "student", (label,), f"{where} ({who}): {reason}")

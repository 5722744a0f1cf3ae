"""The questions that practice may use, and what is known of a course's questions."""

from __future__ import annotations

import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from weakref import WeakValueDictionary

from quizgen.authoring.questions import Question
from quizgen.banks import all_questions
from quizgen.course.study.choosing import PracticeQuestion, describe_for_practice
from quizgen.course.study.observations import MistakeKind, mistake_kinds, topic_of
from quizgen.errors import QuizgenError
from quizgen.releases.sources import frozen_exam
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.releases import outline_of
from quizgen.service.attempts.model import Attempt
from quizgen.service.attempts.reads import last_deadline
from quizgen.service.db.engine import Database
from quizgen.service.grading.reads import summaries_in
from quizgen.variants.context import Kind
from quizgen.variants.generator import VariantGenerator

_SAMPLING_SECONDS = 1
"""Questions are sampled when practice first needs them. One request spends about this long, and later ones go on."""


@dataclass(eq=False)
class StudyQuestion:
    question: Question
    topic: str
    kinds: dict[str, MistakeKind]
    is_sampled: bool = False
    practice: PracticeQuestion | None = None

    @property
    def wording(self) -> tuple[str, ...]:
        """Equal in a copy of the question under another id."""
        fields = self.question.fields
        return fields.prompt.strip(), *(part.ask.strip() for part in fields.parts.values())

    @property
    def takes_file(self) -> bool:
        return any(isinstance(part, Kind) and part.takes_file for part in self.question.fields.parts.values())

    def sample(self) -> None:
        if not self.is_sampled:
            self.practice = describe_for_practice(VariantGenerator(self.question, "study"), with_programs=True)
            self.is_sampled = True


_KNOWN: WeakValueDictionary[tuple[str, str], StudyQuestion] = WeakValueDictionary()


def _by_id(questions: Iterable[Question]) -> dict[str, StudyQuestion]:
    """A question that several assignments share is held, and sampled, once."""
    found = {}
    for question in questions:
        key = question.id, repr((question.document.text, question.document.preambles, question.images))
        known = _KNOWN.get(key) or StudyQuestion(question, topic_of(question), mistake_kinds(question))
        found[question.id] = _KNOWN[key] = known
    return found


@cache
def _shipped() -> dict[str, StudyQuestion]:
    return _by_id(all_questions())


@lru_cache(maxsize=512)
def questions_of(database: Database, release: str) -> dict[str, StudyQuestion]:
    """Return nothing for a release that cannot be read now, as when its plug-in is not loaded."""
    try:
        return _by_id(frozen_exam(outline_of(database, release)).questions.values())
    except QuizgenError:
        return {}


@dataclass(frozen=True)
class Syllabus:
    """A course's assignments, by how far the class has come with them."""

    assignments: dict[str, Assignment]
    """By id, those that have questions."""
    seen: frozenset[str]
    """Those whose questions the class has met and may think about: they are finished, or are open homework."""
    finished: frozenset[str]
    """Those whose keys are out."""

    def for_student(self, attempts: Mapping[str, Attempt], now: float) -> Syllabus:
        """Take back what the class has finished and this student can still write, as with extra time."""
        exams = {key: self.assignments[key].schedule for key in self.finished if self.assignments[key].kind == "exam"}
        unfinished = {key for key, schedule in exams.items() if not attempts[key].sees_feedback(schedule, now)}
        unseen = {key for key in unfinished if not exams[key].tries}
        return Syllabus(self.assignments, self.seen - unseen, self.finished - unfinished)


def syllabus_of(database: Database, course: str, now: float) -> Syllabus:
    assignments = {assignment.id: assignment for assignment in assignments_of(database, course) if assignment.release}
    summaries, seen, finished = summaries_in(database, course), set(), set()
    for key, assignment in assignments.items():
        schedule = assignment.schedule
        if assignment.kind == "poll":
            is_finished = key in summaries and summaries[key].polls > 0
        else:
            # An instructor may release feedback while one student has still to sit the exam.
            is_finished = schedule.feedback and (last_deadline(database, assignment) or 0) < now
        if is_finished:
            finished.add(key)
        if is_finished or (schedule.tries and schedule.online and (schedule.opens or 0) <= now):
            seen.add(key)
    return Syllabus(assignments, frozenset(seen), frozenset(finished))


def usable_questions(database: Database, syllabus: Syllabus) -> dict[str, StudyQuestion]:
    """Return the questions on topics covered so far that are on no coming or open exam or homework.

    The course's own count only once an assignment has made them known, since others may be drafts for an exam. So
    do those that ask for a program, which takes too long to be set unasked.
    """
    own: dict[str, StudyQuestion] = {}
    secret_ids: set[str] = set()
    secret_wordings: set[tuple[str, ...]] = set()
    topics: set[str] = set()
    for key, assignment in syllabus.assignments.items():
        questions = questions_of(database, assignment.release)
        if key in syllabus.seen or assignment.is_open_to_study:
            topics.update(known.topic for known in questions.values())
        if key in syllabus.finished or assignment.is_open_to_study:
            own |= questions
        elif assignment.kind == "exam":
            secret_ids.update(questions or outline_of(database, assignment.release).sources.questions)
            secret_wordings.update(known.wording for known in questions.values())
    return {
        name: known
        for name, known in (_shipped() | own).items()
        if known.topic in topics and name not in secret_ids and known.wording not in secret_wordings
        if name in own or not known.takes_file
    }


def practice_pool(questions: Mapping[str, StudyQuestion], wanted: Collection[str]) -> Sequence[PracticeQuestion]:
    """Return the questions that have been sampled. Those that may show a `wanted` mistake are sampled first."""
    waiting = [known for known in questions.values() if not known.is_sampled]
    waiting.sort(key=lambda known: not any(kind.key in wanted for kind in known.kinds.values()))
    end = time.monotonic() + _SAMPLING_SECONDS
    for known in waiting:
        known.sample()
        if known.practice and time.monotonic() > end:
            break
    return [known.practice for known in questions.values() if known.practice]

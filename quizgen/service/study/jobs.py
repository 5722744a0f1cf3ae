"""The class's mistakes, and a review sheet or a poll on the commonest. Each reads every student's history."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.authoring.documents import read_document
from quizgen.authoring.exams import read_exam
from quizgen.course.study.choosing import draw_for, exposed_keys
from quizgen.course.study.mistakes import ClassMistake, ClassMistakes, class_mistakes, mistake_records
from quizgen.course.study.observations import MistakeKind
from quizgen.course.study.review_files import review_file, review_questions
from quizgen.errors import QuizgenError
from quizgen.polls.freezing import frozen_poll
from quizgen.prose.html import to_html
from quizgen.releases.labels import part_letter, with_rows
from quizgen.releases.model import Release
from quizgen.service.assignments.actions import NewAssignment, add_assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.releases import stage_release
from quizgen.service.builds.download_jobs import offer_file
from quizgen.service.context import Service
from quizgen.service.courses.policy import zone_of
from quizgen.service.courses.reads import all_courses, get_course, roster_of
from quizgen.service.jobs.model import BUILDS, Job, Outcome, Run, chore
from quizgen.service.polls.live import add_poll
from quizgen.service.study.history import history_of
from quizgen.service.study.questions import StudyQuestion, Syllabus, questions_of, syllabus_of, usable_questions
from quizgen.templating import render
from quizgen.variants.generator import VariantGenerator

_MOST_SHOWN = 25
_POLL_DRAWS = 6


@dataclass(frozen=True)
class _ClassView:
    syllabus: Syllabus
    mistakes: ClassMistakes
    kinds: dict[str, MistakeKind]


def _class_view(run: Run, *, is_for_students: bool) -> _ClassView:
    """What is made for students must not rest on an exam whose feedback they lack."""
    database = run.service.database
    course, syllabus = get_course(database, run.course), syllabus_of(database, run.course, run.service.clock())
    history = history_of(database, course.id, syllabus, syllabus.seen if is_for_students else syllabus.assignments)
    students = roster_of(database, course).students
    records = (mistake_records(history.observations[student], zone_of(course)) for student in students)
    return _ClassView(syllabus, class_mistakes(records), history.kinds)


class SummariseMistakes(Job):
    lane = BUILDS
    title = "Counting the class's mistakes"

    def run(self, run: Run) -> Outcome:
        view = _class_view(run, is_for_students=False)
        values = {"mistakes": view.mistakes, "kinds": view.kinds, "most": _MOST_SHOWN, "prose": to_html}
        return Outcome(data=render("grading/class_mistakes.html", **values))


def _review(run: Run) -> list[tuple[StudyQuestion, str]]:
    """Return a few questions, each with the key of the common mistake that it can show."""
    view = _class_view(run, is_for_students=True)
    questions, shown = usable_questions(run.service.database, view.syllabus), dict[str, str]()

    def usable(mistake: ClassMistake) -> Iterator[str]:
        for name, known in questions.items():
            if not known.takes_file and any(kind.key == mistake.key for kind in known.kinds.values()):
                known.sample()
                if known.practice and mistake.key in known.practice.mistakes:
                    shown.setdefault(name, mistake.key)
                    yield name

    if not (chosen := review_questions(view.mistakes.mistakes, usable)):
        raise QuizgenError("No open mistake has a question that is free to use yet.")
    return [(questions[name], shown[name]) for name in chosen]


class MakeReviewSheet(Job):
    lane = BUILDS
    title = "Making the review sheet"

    def run(self, run: Run) -> Outcome:
        entries = []
        for known, key in _review(run):
            if variant := draw_for(VariantGenerator(known.question, secrets.token_hex(16)), "sheet", key):
                entries.append((variant, next(kind for kind in known.kinds.values() if kind.key == key)))
        values = {"entries": entries, "prose": to_html, "part_letter": part_letter, "with_rows": with_rows}
        title = get_course(run.service.database, run.course).title
        return offer_file(run, "review-sheet.html", render("grading/review_sheet.html", title=title, **values).encode())


class MakeReviewPoll(Job):
    lane = BUILDS
    title = "Drawing the poll's questions"
    code: str

    def run(self, run: Run) -> Outcome:
        service, review = run.service, {known.question.id: (known, key) for known, key in _review(run)}
        document = read_document(review_file(list(review), as_poll=True), "review-poll.yaml")
        exam = read_exam(document, lambda name: review[name][0].question)

        def mistakes_shown(release: Release) -> int:
            pairs = ((variant, *review[variant.question]) for variant in release.variants.values())
            return sum(key in exposed_keys(known.question, variant) for variant, known, key in pairs)

        draws = (frozen_poll(exam, secrets.token_hex(16), "review-poll") for _ in range(_POLL_DRAWS))
        release = max(draws, key=mistakes_shown)
        staged = stage_release(service, get_course(service.database, run.course), release)
        new = NewAssignment(run.assignment, "review-poll", "poll", release.title, release.points, is_counted=False)
        with run.finishing(Outcome()) as connection:
            add_assignment(connection, run.course, new, staged, run.created)
            add_poll(connection, self.code, run.assignment, service.clock(), hides_bars=True, takes_typed_ids=False)
        return Outcome()


@chore(every=600)
def load_study_questions(service: Service) -> None:
    """Reading a term's questions takes half a second, which no student should have to wait for after a restart."""
    for course in (course for course in all_courses(service.database) if not course.is_archived):
        for assignment in assignments_of(service.database, course.id):
            if assignment.release and assignment.schedule.feedback:
                questions_of(service.database, assignment.release)

"""Finding a release's quizzes in a course. Nothing is remembered between commands, so nothing can go stale."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.releases.model import Release
from quizgen.targets.canvas.answers import item_marker
from quizgen.targets.canvas.api.client import Course, Refusal
from quizgen.targets.canvas.api.replies import Assignment, NewQuiz, Question, Quiz
from quizgen.targets.canvas.groups import Marker, quiz_ident, quiz_title

_ITEMS_TO_RECOGNISE = 100
_NOT_OFFERED = (401, 403, 404)


class Placed(NamedTuple):
    """A release's quiz in a course."""

    quiz: Quiz
    version: str = ""
    """Empty for the quiz in which Canvas draws the variants."""
    is_new_quiz: bool = False

    def page(self, course: Course) -> str:
        return course.page_for(f"{'assignments' if self.is_new_quiz else 'quizzes'}/{self.quiz.id}")


def markers(course: Course, quiz: Quiz) -> Iterator[Marker | None]:
    """Yield each item's variant and part, or None for one that quizgen did not write."""
    questions = course.each(Question, f"quizzes/{quiz.id}/questions")
    return (item_marker(question.question_text or "") for question in questions)


def new_quiz_mark(release: Release, version: str) -> str:
    """A New Quiz has no identifier of its maker's choosing, so its instructions end with this."""
    return f"(quiz {quiz_ident(release, version)[1:13]})"


def _holds(course: Course, quiz: Quiz, release: Release) -> bool:
    variants = {marker[0] for marker in islice(markers(course, quiz), _ITEMS_TO_RECOGNISE) if marker}
    return bool(variants) and variants <= release.variants.keys()


def classic_quizzes(course: Course, release: Release, number: int | None) -> list[Placed]:
    """Return the quiz with that number, or else every import of the release."""
    idents = {quiz_ident(release, version): version for version in ("", *release.papers)}
    titles = {quiz_title(release, version): version for version in ("", *release.papers)}
    found = []
    for quiz in course.each(Quiz, "quizzes") if number is None else [course.get(Quiz, f"quizzes/{number}")]:
        # Canvas puts a prefix on the identifier of a second import, and older versions do not tell it at all.
        version = idents.get((quiz.migration_id or "")[-len(quiz_ident(release)) :])
        # A make-up often has the main sitting's title, so a title alone proves nothing.
        if version is None and (number or quiz.title in titles) and _holds(course, quiz, release):
            version = titles.get(quiz.title, "")
        if version is not None:
            found.append(Placed(quiz, version))
        elif number:
            raise QuizgenError(f'quiz {number}, "{course.site.quoted(quiz.title)}", was not made from this release.')
    return _once_each(found)


def placed_new_quiz(course: Course, quiz: NewQuiz, version: str) -> Placed:
    settings, published = quiz.quiz_settings, course.get(Assignment, f"assignments/{quiz.id}").published
    seconds = settings.session_time_limit_in_seconds if settings and settings.has_time_limit else None
    minutes = round(seconds / 60) if seconds else None
    known = Quiz(id=quiz.id, title=quiz.title, published=published, time_limit=minutes, assignment_id=quiz.id)
    return Placed(known, version, is_new_quiz=True)


def new_quizzes(course: Course, release: Release, number: int | None) -> list[Placed]:
    """Return the New Quiz with that number, which may be an import of the zip, or else those that a push made."""
    marks, path = {new_quiz_mark(release, version): version for version in release.papers}, course.new_quizzes
    found = []
    for quiz in course.each(NewQuiz, path) if number is None else [course.get(NewQuiz, f"{path}/{number}")]:
        version = next((version for mark, version in marks.items() if mark in (quiz.instructions or "")), "")
        if version or number:
            found.append(placed_new_quiz(course, quiz, version))
    return _once_each(found)


def _once_each(found: list[Placed]) -> list[Placed]:
    copies = Counter(one.version for one in found)
    if len(found) > 1 and ("" in copies or max(copies.values()) > 1):
        numbers = ", ".join(str(one.quiz.id) for one in found)
        raise QuizgenError(f"the course has several copies of this release: quizzes {numbers}. Name one with --quiz.")
    return sorted(found, key=lambda one: one.version)


def the_quizzes(
    course: Course, release: Release, number: int | None, *, only_new: bool = False, advice: str = "Push it first"
) -> list[Placed]:
    """Return the quiz that students take, or the quiz of each version."""
    found = new_quizzes(course, release, number) if only_new else classic_quizzes(course, release, number)
    if not (only_new or number or any(one.quiz.published for one in found)):
        try:
            found = new_quizzes(course, release, None) or found
        except Refusal as refusal:
            if refusal.status not in _NOT_OFFERED:
                raise
    if not found:
        raise QuizgenError(
            f"course {course.number} has no quiz of this release. {advice}, or give --quiz if it was renamed. "
            "A zip that was imported into New Quizzes needs both --quiz and --new-quizzes."
        )
    return found

"""Finding a release's quiz in a course. Nothing is remembered between commands, so nothing can go stale."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from quizgen.errors import QuizgenError
from quizgen.prose.tree import printable
from quizgen.releases.model import Release
from quizgen.targets.canvas.answers import item_marker
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.replies import Question, Quiz
from quizgen.targets.canvas.groups import quiz_ident

_ITEMS_TO_RECOGNISE = 100


def markers(course: Course, quiz: Quiz) -> Iterator[tuple[str, str] | None]:
    """Yield each item's variant and part, or None for one that quizgen did not write."""
    questions = course.each(Question, f"quizzes/{quiz.id}/questions")
    return (item_marker(question.question_text or "") for question in questions)


def _holds(course: Course, quiz: Quiz, release: Release) -> bool:
    variants = {marker[0] for marker in islice(markers(course, quiz), _ITEMS_TO_RECOGNISE) if marker}
    return bool(variants) and variants <= release.variants.keys()


def existing_quiz(course: Course, release: Release, number: int | None) -> Quiz | None:
    """Return the quiz with that number, or else the course's one import of the release, if it has any."""
    ident = quiz_ident(release)

    def is_import(quiz: Quiz) -> bool:
        # Canvas puts a prefix on the identifier of a second import, and older versions do not tell it at all.
        return (quiz.migration_id or "").endswith(ident)

    if number is not None:
        quiz = course.get(Quiz, f"quizzes/{number}")
        if not (is_import(quiz) or _holds(course, quiz, release)):
            raise QuizgenError(f'quiz {number}, "{course.site.quoted(quiz.title)}", was not made from this release.')
        return quiz
    found = [
        quiz
        for quiz in course.each(Quiz, "quizzes")
        # A make-up often has the main sitting's title, so a title alone proves nothing.
        if is_import(quiz) or (quiz.title == printable(release.title) and _holds(course, quiz, release))
    ]
    if len(found) > 1:
        numbers = ", ".join(str(quiz.id) for quiz in found)
        raise QuizgenError(f"the course has several copies of this release: quizzes {numbers}. Name one with --quiz.")
    return found[0] if found else None


def the_quiz(course: Course, release: Release, number: int | None, advice: str = "Push it first") -> Quiz:
    if (quiz := existing_quiz(course, release, number)) is None:
        raise QuizgenError(
            f"course {course.number} has no Classic Quiz of this release. {advice}, or give --quiz if it was renamed."
        )
    return quiz

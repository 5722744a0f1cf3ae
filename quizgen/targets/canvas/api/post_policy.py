"""Hiding a quiz's grades from students while they are Canvas's own provisional marks."""

from __future__ import annotations

from collections.abc import Iterable

from quizgen.errors import QuizgenError
from quizgen.targets.canvas.api.client import Course
from quizgen.targets.canvas.api.quizzes import Placed
from quizgen.targets.canvas.api.replies import Assignment, Done
from quizgen.targets.canvas.groups import Group

# The REST API shows an assignment's policy, but only GraphQL sets it.
_POST_MANUALLY = (
    "mutation ($id: ID!) { setAssignmentPostPolicy(input: {assignmentId: $id, postManually: true}) "
    "{ postPolicy { postManually } } }"
)


def hide_provisional_grades(course: Course, placed: Placed, groups: Iterable[Group]) -> None:
    number = placed.quiz.assignment_id
    if number is None or not any(group.is_provisional for group in groups):
        return
    if not course.get(Assignment, f"assignments/{number}").post_manually:
        course.send(Done, "/api/graphql", {"query": _POST_MANUALLY, "variables": {"id": str(number)}})
        if not course.get(Assignment, f"assignments/{number}").post_manually:
            raise QuizgenError(
                f"Canvas would show students its provisional marks of {placed.page(course)}. In the gradebook, set "
                'that column\'s "Grade Posting Policy" to "Manually", and push again.'
            )

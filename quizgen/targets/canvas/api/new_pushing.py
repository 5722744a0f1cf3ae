"""Making a New Quiz for each version. The API takes one item a request, and cannot make banks to draw from."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import TypeVar

from quizgen.errors import QuizgenError
from quizgen.prose.figures import Figure
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.canvas.answers import item_marker
from quizgen.targets.canvas.api.client import Course, Refusal, Unanswered
from quizgen.targets.canvas.api.new_items import Json, item_body
from quizgen.targets.canvas.api.post_policy import hide_provisional_grades
from quizgen.targets.canvas.api.pushing import Pushed, refuse_unbuilt, refuse_unfit
from quizgen.targets.canvas.api.quizzes import Placed, new_quiz_mark, new_quizzes, placed_new_quiz
from quizgen.targets.canvas.api.replies import CourseFile, Done, NewItem, NewQuiz, Upload
from quizgen.targets.canvas.api.versions import versions_of
from quizgen.targets.canvas.groups import Group, Marker, groups_of, quiz_title, total_points
from quizgen.targets.canvas.items import QtiItem
from quizgen.targets.canvas.markup import canvas_html
from quizgen.targets.canvas.package import utc_text
from quizgen.templating import render

_TRIES = 3
_Made = TypeVar("_Made")


def push_new_quizzes(course: Course, release: Release) -> Iterator[Pushed]:
    refuse_unbuilt(release)
    # Every item is written first, so that one which Canvas cannot hold leaves nothing half made.
    content = {
        version: [(group, next(group.items(new_quizzes=True))) for group in groups_of(release, version)]
        for version in versions_of(release)
    }
    if free := [group.title for items in content.values() for group, _ in items if group.points <= 0]:
        raise QuizgenError(f"New Quizzes takes no item that is worth no points: {listed(free)}.")
    before = {one.version: one for one in new_quizzes(course, release, None)}
    refuse_unfit(course, release, before.values())
    figures = {path: one for items in content.values() for _, item in items for path, one in item.images.items()}
    addresses = {path: _uploaded(course, figure) for path, figure in figures.items()}
    for version, items in content.items():
        groups = [group for group, _ in items]
        placed = _quiz(course, release, version, total_points(groups), before.get(version))
        hide_provisional_grades(course, placed, groups)
        _fill(course, placed, items, addresses)
        yield Pushed(placed, version not in before, [])


def _made_once(make: Callable[[], _Made], find: Callable[[], _Made | None]) -> _Made:
    """A POST whose reply was lost may have arrived, and nothing would stop a second copy. So look before repeating."""
    for _ in range(_TRIES - 1):
        try:
            return make()
        except (Unanswered, Refusal) as error:
            if isinstance(error, Refusal) and error.status < 500:
                raise
        if (found := find()) is not None:
            return found
    return make()


def _settings(release: Release, version: str, points: float) -> Json:
    hidden = dict.fromkeys(("display_items", "display_item_feedback", "display_item_correct_answer"), False)
    mark, closes = new_quiz_mark(release, version), utc_text(release.closes) or None
    return {
        "title": quiz_title(release, version),
        "instructions": render("canvas/instructions.html", instructions=canvas_html(release.instructions), mark=mark),
        "points_possible": points,
        "grading_type": "points",
        "unlock_at": utc_text(release.opens) or None,
        "due_at": utc_text(release.due) or closes,
        "lock_at": closes,
        "quiz_settings": {
            "has_time_limit": bool(release.minutes),
            "session_time_limit_in_seconds": release.minutes * 60 if release.minutes else None,
            # The options are already shuffled, and carry their letters.
            "shuffle_answers": False,
            "shuffle_questions": False,
            "multiple_attempts": {"multiple_attempts_enabled": False},
            # Otherwise the first student to finish would be shown the worked solutions.
            "result_view_settings": {"result_view_restricted": True, "display_points_awarded": False, **hidden},
        },
    }


def _quiz(course: Course, release: Release, version: str, points: float, before: Placed | None) -> Placed:
    path, body = course.new_quizzes, {"quiz": _settings(release, version, points)}

    def find() -> NewQuiz | None:
        mark = new_quiz_mark(release, version)
        return next((one for one in course.each(NewQuiz, path) if mark in (one.instructions or "")), None)

    if before:
        quiz = course.send(NewQuiz, f"{path}/{before.quiz.id}", body, "PATCH")
    else:
        quiz = _made_once(partial(course.send, NewQuiz, path, body), find)
    placed, settings = placed_new_quiz(course, quiz, version), quiz.quiz_settings
    if placed.quiz.published:
        raise QuizgenError(f"Canvas has published {placed.page(course)}. Unpublish it now.")
    if not (settings and settings.result_view_settings and settings.result_view_settings.result_view_restricted):
        raise QuizgenError(
            f"Canvas did not hide the results of {placed.page(course)}, so students would see the solutions. "
            'Turn on "Restrict student result view" in its settings, and push again.'
        )
    return placed


def _marker(item: NewItem) -> Marker | None:
    return item_marker(item.entry.item_body or "") if item.entry else None


def _fill(course: Course, placed: Placed, items: list[tuple[Group, QtiItem]], addresses: Mapping[str, str]) -> None:
    """Leave the quiz with each item once. One that the instructor added by hand stays."""
    path = f"{course.new_quizzes}/{placed.quiz.id}/items"
    wanted = {next(group.markers()): (group, item) for group, item in items}
    held: dict[Marker, NewItem] = {}
    for one in list(course.each(NewItem, path)):
        if (marker := _marker(one)) and marker in wanted and marker not in held:
            held[marker] = one
        elif marker:
            course.send(Done, f"{path}/{one.id}", {}, "DELETE")

    def find(marker: Marker) -> NewItem | None:
        return next((one for one in course.each(NewItem, path) if _marker(one) == marker), None)

    for position, (marker, (group, item)) in enumerate(wanted.items(), 1):
        body = item_body(group, item, position, addresses)
        try:
            if marker in held:
                course.send(NewItem, f"{path}/{held[marker].id}", body, "PATCH")
            else:
                _made_once(partial(course.send, NewItem, path, body), partial(find, marker))
        except QuizgenError as error:
            raise QuizgenError(
                f"{group.title} of version {placed.version} did not arrive. {error.message} "
                f"Do not publish {placed.page(course)} until a push has ended well."
            ) from None
    if Counter(filter(None, map(_marker, course.each(NewItem, path)))) != Counter(wanted.keys()):
        raise QuizgenError(f"{placed.page(course)} does not hold each item once. Do not publish it. Push again.")


def _uploaded(course: Course, figure: Figure) -> str:
    """Return the address of a figure among the course's files, where only a link leads to it."""
    name, media = f"{figure.digest}.{figure.format}", figure.data_uri[5:].partition(";")[0]

    def find() -> CourseFile | None:
        files = course.each(CourseFile, "files", {"search_term": figure.digest})
        return next((one for one in files if one.display_name == name), None)

    if (file := find()) is None:
        order = {"name": name, "size": len(figure.content), "content_type": media, "parent_folder_path": "quizgen"}
        course.upload(course.send(Upload, "files", order), name, figure.content, media)
        if (file := find()) is None:
            raise QuizgenError(f"Canvas took the figure {name}, but does not list it. Push again.")
    if not file.hidden:
        course.send(Done, f"/api/v1/files/{file.id}", {"hidden": True}, "PUT")
    return course.page_for(f"files/{file.id}/preview")

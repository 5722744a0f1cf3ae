"""One exam's overview: its schedule, its grades and its feedback."""

from __future__ import annotations

import json
from collections import Counter
from typing import Annotated

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.authoring.times import read_zone
from quizgen.course.fields import MAX_TRIES
from quizgen.sandbox.running import sandbox_problem
from quizgen.service.assignments.actions import change_settings, delete_assignment, write_settings
from quizgen.service.assignments.releases import get_release, outline_of
from quizgen.service.attempts.actions import reconsider_drafts
from quizgen.service.attempts.model import Stage
from quizgen.service.attempts.reads import attempts_at
from quizgen.service.builds.archives import NO_FILES
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.errors import Refusal
from quizgen.service.grading.jobs import ImportResponses
from quizgen.service.grading.reads import summary_of, wait_for_marks
from quizgen.service.grading.regrades import requests_at
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_MINUTES, Form, read_moment, uploads, whole_number
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to, hand_to_job, store_uploads

routes = Blueprint("exam", __name__, url_prefix="/exams/<assignment>")


def _stages(visit: AssignmentVisit) -> Counter[Stage]:
    attempts = attempts_at(service.database, visit.assignment, roster_of(service.database, visit.course)).values()
    now = service.clock()
    return Counter(attempt.stage(visit.assignment.schedule, now) for attempt in attempts)


@routes.get("")
@for_assignment(Role.INSTRUCTOR, "exam")
def show(visit: AssignmentVisit) -> str:
    assignment, database = visit.assignment, service.database
    is_behind = wait_for_marks(service, assignment.id)
    return render_template(
        "service/assignments/exam.html",
        is_behind=is_behind,
        release=outline_of(database, assignment.release),
        notes=get_release(database, assignment.release).notes.splitlines(),
        summary=(summary := summary_of(database, assignment.id)),
        sandbox_problem=summary.has_programs and sandbox_problem(),
        stages=_stages(visit),
        attempt_rule=json.loads(assignment.records_options).get("attempts") or "last",
        open_regrades=sum(not request.is_answered for request in requests_at(database, assignment.id)),
    )


class ScheduleForm(Form):
    online: bool = False
    practice: bool = False
    opens: str = ""
    due: str = ""
    tries: Annotated[int, whole_number("The number of tries", MAX_TRIES)] = 0
    free_retries: bool = False
    study: bool = False
    closes: str = ""
    timezone: str = ""
    minutes: Annotated[int, whole_number("The time limit", MAX_MINUTES)] = 0


@routes.post("/schedule")
@for_assignment(Role.INSTRUCTOR, "exam")
def schedule(visit: AssignmentVisit) -> ResponseReturnValue:
    form = ScheduleForm.read()
    zone = read_zone(form.timezone or visit.assignment.zone or "UTC").key
    opens, due, closes = (read_moment(written, zone) for written in (form.opens, form.due, form.closes))
    if any(opens and end and end <= opens for end in (due, closes)) or (due and closes and closes < due):
        raise Refusal("It must open before it is due, and close after that. The schedule was not changed.")
    if form.tries and form.minutes:
        raise Refusal("Homework with tries has no time limit. Clear one of the two. The schedule was not changed.")
    times = {"opens": opens, "due": due, "closes": closes, "minutes": form.minutes or None}
    switches = {"online": form.online, "practice": form.practice, "is_open_to_study": form.study}
    homework, old = {"tries": form.tries or None, "free_retries": form.free_retries}, visit.assignment.schedule
    own_zone = "" if zone == visit.course.timezone else zone
    with service.database.writing() as connection:
        write_settings(connection, visit.assignment.id, timezone=own_zone, **times, **switches, **homework)
        if old.tries and form.tries and (due, closes, form.tries) != (old.due, old.closes, old.tries):
            reconsider_drafts(connection, visit.assignment.id)
    has_files = outline_of(service.database, visit.assignment.release).targets != NO_FILES
    has_moved = any(time != getattr(old, name) for name, time in times.items())
    advice = " Files that you downloaded before have the old times." if has_files and has_moved else ""
    return go_to(url_for(".show"), f"The schedule is saved.{advice}")


class FeedbackForm(Form):
    released: bool = False


@routes.post("/feedback")
@for_assignment(Role.INSTRUCTOR, "exam")
def release_feedback(visit: AssignmentVisit) -> ResponseReturnValue:
    released = FeedbackForm.read().released
    if visit.assignment.schedule.has_automatic_feedback:
        raise Refusal("Homework's feedback comes out by itself, once nobody can hand in.")
    change_settings(service.database, visit.assignment.id, feedback=released)
    message = "Students who have finished now see their feedback." if released else "Feedback is hidden again."
    return go_to(url_for(".show"), message)


class ResponsesForm(Form):
    paper: str = ""
    attempts: str = ""


@routes.post("/responses")
@for_assignment(Role.INSTRUCTOR, "exam")
def add_responses(visit: AssignmentVisit) -> ResponseReturnValue:
    form = ResponsesForm.read()
    if not (files := uploads("responses")):
        raise Refusal("Choose a file of responses.")
    job = ImportResponses(files=store_uploads(visit, files), paper=form.paper, attempts=form.attempts)
    return hand_to_job(visit, job, url_for(".show"))


class DeletionForm(Form):
    sure: bool = False
    interrupt: bool = False


@routes.post("/delete")
@for_assignment(Role.INSTRUCTOR)
def delete(visit: AssignmentVisit) -> ResponseReturnValue:
    if not (form := DeletionForm.read()).sure:
        raise Refusal("Tick the box to confirm. Nothing was deleted.")
    # Counted again here, since they may have started after the page was loaded.
    if (writing := _stages(visit)["writing"]) and not form.interrupt:
        return render_template("service/assignments/delete.html", writing=writing), 409
    delete_assignment(service.database, visit.assignment, service.clock())
    return go_to(url_for("home.show"), f'"{visit.assignment.title}" is deleted.')

"""A course's settings: its rules, its files, next year's copy, and archiving it."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, datetime
from typing import Annotated

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.authoring.times import read_zone
from quizgen.course import model
from quizgen.course.course_file import course_to_yaml
from quizgen.service.assignments.actions import write_settings
from quizgen.service.assignments.changes import note_change_of_all
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.rules import rules_of
from quizgen.service.bank.course_files import served_folder
from quizgen.service.courses.actions import change_course, write_rules
from quizgen.service.courses.model import Role
from quizgen.service.db.tokens import new_id
from quizgen.service.errors import Refusal
from quizgen.service.terms.exporting import written_course
from quizgen.service.terms.jobs import ApplyCourse, CopyCourse, MakeCourseZip
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, uploads, whole_number
from quizgen.service.web.guards import CourseVisit, for_course, require_user
from quizgen.service.web.policy_form import policy_fields, policy_version, read_policy
from quizgen.service.web.replies import fetch_from_job, go_to, hand_to_job, send_stored_file, store_uploads

routes = Blueprint("settings", __name__, url_prefix="/courses/<course>/settings")
_MOST_DAYS_SHIFTED = 3660


def _first_date(rules: model.Course) -> datetime | None:
    dates = (date for entry in rules.assignments.values() for date in (entry.opens, entry.due, entry.closes) if date)
    return min(dates, default=None)


@routes.get("")
@for_course(Role.INSTRUCTOR)
def show(visit: CourseVisit) -> str:
    rules, _ = written_course(service, visit.course)
    return render_template(
        "service/terms/settings.html",
        fields=policy_fields(rules),
        text=course_to_yaml(rules),
        first_date=_first_date(rules),
        is_served=served_folder(service, visit.course) is not None,
    )


class RulesForm(Form):
    title: str = Field("", title="the title", max_length=200)
    timezone: str | None = None
    version: str = ""


@routes.post("")
@for_course(Role.INSTRUCTOR)
def save(visit: CourseVisit) -> ResponseReturnValue:
    form, course, assignments = RulesForm.read(), visit.course, assignments_of(service.database, visit.course.id)
    old = rules_of(course, assignments)
    if form.version != policy_version(old):
        raise Refusal("Somebody has changed the rules since you opened them. Check what you typed, and send it again.")
    zone = read_zone(form.timezone).key if form.timezone else course.timezone
    rules = replace(read_policy(request.form, old), title=form.title or course.title, timezone=zone)
    with service.database.writing() as connection:
        write_rules(connection, course, rules)
        for assignment in assignments:
            if (category := rules.assignments[assignment.name].category) != assignment.category:
                write_settings(connection, assignment.id, category=category)
        if zone != course.timezone:
            note_change_of_all(connection, course.id)
    return go_to(url_for(".show"), "The rules are saved, and every grade follows them.")


class FeedbackForm(Form):
    hours: Annotated[int | None, whole_number("The number of hours", 10_000)] = None


@routes.post("/feedback")
@for_course(Role.INSTRUCTOR)
def set_feedback_delay(visit: CourseVisit) -> ResponseReturnValue:
    change_course(service.database, visit.course.id, feedback_after_hours=FeedbackForm.read().hours)
    return go_to(url_for(".show"), "The setting is saved.")


class FileForm(Form):
    text: str = ""
    base: str = ""


@routes.post("/apply")
@for_course(Role.INSTRUCTOR)
def apply(visit: CourseVisit) -> ResponseReturnValue:
    form, archive = FileForm.read(), next(iter(store_uploads(visit, uploads("folder")[:1])), None)
    return hand_to_job(visit, ApplyCourse(archive=archive, text=form.text, base=form.base), url_for("home.show"))


@routes.get("/course.zip")
@for_course(Role.INSTRUCTOR)
def download(visit: CourseVisit) -> Response:
    return send_stored_file(fetch_from_job(visit, MakeCourseZip()).file or abort(404))


class CopyForm(Form):
    title: str = Field(title="the copy's title", max_length=200)
    first: date | None = Field(None, title="the first date")


@routes.post("/copy")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def copy(visit: CourseVisit) -> ResponseReturnValue:
    form, first = CopyForm.read(), _first_date(written_course(service, visit.course)[0])
    if first and not (form.first and abs((form.first - first.date()).days) <= _MOST_DAYS_SHIFTED):
        raise Refusal("Give the new day for the term's first date, within ten years.")
    days, copy_id = (form.first - first.date()).days if first and form.first else 0, new_id()
    job = CopyCourse(
        copy_id=copy_id, copy_title=form.title, days=days, user=require_user().id, email=visit.person.email
    )
    return hand_to_job(visit, job, url_for("home.show", course=copy_id))


class ArchiveForm(Form):
    archived: bool = False


@routes.post("/archive")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def archive(visit: CourseVisit) -> ResponseReturnValue:
    is_archived = ArchiveForm.read().archived
    change_course(service.database, visit.course.id, is_archived=is_archived)
    return go_to(url_for(".show"), "The course is archived." if is_archived else "The course is open again.")

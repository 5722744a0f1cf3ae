"""A course's staff: their roles and their links."""

from __future__ import annotations

from typing import Literal

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.service.courses import actions
from quizgen.service.courses.model import Enrollment, Role
from quizgen.service.courses.reads import find_enrollment, personal_links, staff_of
from quizgen.service.errors import Refusal
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to

routes = Blueprint("team", __name__, url_prefix="/courses/<course>/staff")


@routes.get("")
@for_course(Role.INSTRUCTOR)
def show(visit: CourseVisit) -> str:
    staff, links = staff_of(service.database, visit.course.id), personal_links(service.database, visit.course.id)
    return render_template("service/courses/team.html", staff=staff, links=links, roles=list(Role)[1:])


class StaffForm(Form):
    name: str = Field(title="the name")
    email: str = Field("", title="the email address", pattern=r"^[^@\s]+@[^@\s]+$", max_length=200)
    role: Literal["assistant", "head assistant", "instructor"] = "assistant"


@routes.post("")
@for_course(Role.INSTRUCTOR)
def invite(visit: CourseVisit) -> ResponseReturnValue:
    form = StaffForm.read()
    actions.invite_staff(service.database, visit.course, Role(form.role), form.name, form.email)
    return go_to(url_for(".show"), "The link is ready. Send it to them privately.")


def _colleague(visit: CourseVisit, person: str) -> Enrollment:
    found = find_enrollment(service.database, visit.course.id, person)
    return found if found and not (found.student or found.is_dropped) else abort(404, "They are not on the staff.")


@routes.post("/<person>")
@for_course(Role.INSTRUCTOR)
def change(visit: CourseVisit, person: str) -> ResponseReturnValue:
    form = StaffForm.read()
    actions.change_staff(service.database, _colleague(visit, person), Role(form.role), form.name, form.email)
    is_demoted = person == visit.person.id and form.role != "instructor"
    return go_to(url_for("home.show" if is_demoted else ".show"), "The change is saved.")


@routes.post("/<person>/link")
@for_course(Role.INSTRUCTOR)
def renew_link(visit: CourseVisit, person: str) -> ResponseReturnValue:
    if person == visit.person.id:
        raise Refusal("Replace your own link under Courses.")
    actions.renew_link(service.database, _colleague(visit, person))
    return go_to(url_for(".show"), "The new link is ready, and the old one no longer opens this course.")


@routes.post("/<person>/revoke")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def revoke(visit: CourseVisit, person: str) -> ResponseReturnValue:
    actions.remove_staff(service.database, _colleague(visit, person))
    return go_to(url_for("courses.listing" if person == visit.person.id else ".show"), "They have left the staff.")

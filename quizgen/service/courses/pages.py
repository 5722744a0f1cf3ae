"""A user's courses, and starting another."""

from __future__ import annotations

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.authoring.times import read_zone
from quizgen.service.accounts.users import User
from quizgen.service.courses.actions import create_course
from quizgen.service.courses.reads import enrollments_of_user, get_course
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import for_owner, for_user
from quizgen.service.web.replies import go_to

routes = Blueprint("courses", __name__, url_prefix="/courses")


@routes.get("")
@for_user
def listing(user: User) -> str:
    people = enrollments_of_user(service.database, user).values()
    courses = [(get_course(service.database, person.course), person) for person in people]
    courses.sort(key=lambda pair: (pair[0].is_archived, -pair[0].created))
    return render_template("service/courses/courses.html", courses=courses)


class CourseForm(Form):
    title: str = Field(title="the title", max_length=200)
    timezone: str = ""


@routes.post("")
@for_owner
def create(user: User) -> ResponseReturnValue:
    form = CourseForm.read()
    zone = form.timezone and read_zone(form.timezone).key
    course = create_course(service.database, form.title, zone, user, service.clock())
    return go_to(url_for("home.show", course=course), "The course is made.")

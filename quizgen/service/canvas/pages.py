"""Linking a course to Canvas, and seeing what has been posted."""

from __future__ import annotations

import re

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.grading.results import counted
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.canvas.jobs import PostToCanvas, check_link
from quizgen.service.canvas.links import Link, columns_in, links_to, set_link
from quizgen.service.courses.model import Role
from quizgen.service.errors import Refusal
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to, hand_to_job

routes = Blueprint("canvas", __name__, url_prefix="/courses/<course>/canvas")


@routes.get("")
@for_course(Role.INSTRUCTOR)
def show(visit: CourseVisit) -> str:
    link = links_to(service.database, service.settings.connections.canvas_url).get(visit.course.id)
    columns = columns_in(service.database, visit.course.id)
    posted = [(own, columns[own.id]) for own in assignments_of(service.database, visit.course.id) if own.id in columns]
    number, failures = (link.number, link.failure.splitlines()) if link else (None, [])
    return render_template("service/canvas/canvas.html", number=number, failures=failures, posted=posted)


class LinkForm(Form):
    number: str = Field(title="the course's address on Canvas")
    secret: str = Field(title="the access token", pattern=r"^[!-~]+$", max_length=500)


@routes.post("")
@for_course(Role.INSTRUCTOR)
def connect(visit: CourseVisit) -> ResponseReturnValue:
    form, site = LinkForm.read(), service.settings.connections.canvas_url
    if not site:
        raise Refusal("Whoever runs this server has to set CANVAS_URL first.")
    if not (number := re.fullmatch(r"(?:.*/courses/)?([0-9]{1,18})(?:[/?#].*)?", form.number)):
        raise Refusal("Paste the address of the course's page on Canvas, which has its number after /courses/.")
    students = check_link(link := Link(visit.course.id, site, int(number[1]), form.secret))
    set_link(service.database, visit.course.id, link)
    return go_to(url_for(".show"), f"Linked to a course of {counted(students, 'student')}. Posting begins in a minute.")


class PostingForm(Form):
    overwrite: bool = False


@routes.post("/post")
@for_course(Role.INSTRUCTOR)
def post(visit: CourseVisit) -> ResponseReturnValue:
    return hand_to_job(visit, PostToCanvas(is_asked_for=True, overwrite=PostingForm.read().overwrite), url_for(".show"))


@routes.post("/disconnect")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def disconnect(visit: CourseVisit) -> ResponseReturnValue:
    set_link(service.database, visit.course.id, None)
    return go_to(url_for(".show"), "The token is deleted. Canvas keeps the grades that it has.")

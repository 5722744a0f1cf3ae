"""The instructor registers learning platforms, connects courses, takes rosters, and sees which scores are owed."""

from __future__ import annotations

from dataclasses import fields

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.results import counted
from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex, parse_roster
from quizgen.service import forms
from quizgen.service.builds import built_again
from quizgen.service.context import public_url, service
from quizgen.service.lti import scores, targets
from quizgen.service.lti.claims import Person, role_in
from quizgen.service.lti.platforms import INSTALL, Course, Passing, Platform, Platforms, is_installed
from quizgen.service.pages import lti
from quizgen.tables.writing import csv_file
from quizgen.workflows.build import BuildRequest
from quizgen.workflows.correct import Ruling

routes = Blueprint("platforms", __name__, url_prefix="/platforms")
INVITATION_DAYS = 7


def _page(invitation: str = "") -> str:
    platforms = Platforms(service.database)
    return render_template(
        "service/lti/platforms.html",
        missing="" if is_installed() else INSTALL,
        platforms=platforms.all(),
        courses=platforms.courses(),
        addresses=lti.addresses(),
        invitation=invitation,
        days=INVITATION_DAYS,
        exams=service.exams.all(),
        titles=targets.titles(service),
        scores=scores.standing(service.database),
    )


def _back() -> ResponseReturnValue:
    return redirect(url_for(".show"), 303)


@routes.get("")
def show() -> str:
    return _page()


@routes.post("")
def register() -> ResponseReturnValue:
    with forms.reporting("The platform is registered. Now open quizgen from your course, as its teacher."):
        given = {field.name: forms.text(field.name) for field in fields(Platform)}
        Platforms(service.database).register(
            Platform(**given | {"deployments": given["deployments"].replace(",", " ")})
        )
    return _page() if g.get("refused") else _back()


@routes.post("/invite")
def invite() -> str:
    token = Passing(service.database, service.clock()).keep(lti.INVITATION, "open", INVITATION_DAYS * 24 * 3600)
    return _page(public_url("lti.register", invitation=token))


@routes.post("/remove")
def remove() -> ResponseReturnValue:
    with forms.reporting("The platform is removed. Its gradebook keeps what it was sent."):
        if "sure" not in request.form:
            raise QuizgenError("Tick the box to remove the platform.")
        Platforms(service.database).remove(forms.text("platform"))
    return _back()


def _course() -> Course:
    return Platforms(service.database).course(request.values.get("course", "")) or abort(
        404, "There is no such course."
    )


@routes.post("/connect")
def connect() -> ResponseReturnValue:
    is_wanted = forms.text("connected") == "yes"
    Platforms(service.database).connect(_course(), connected=is_wanted)
    flash("The course is connected." if is_wanted else "The course is disconnected, and gets no more scores.", "right")
    return _back()


def _members(course: Course) -> list[Person]:
    if not (is_installed() and course.connected and course.members_url):
        raise QuizgenError("The platform has not offered its roster. Open one of the course's quizgen links first.")
    from quizgen.service.lti.protocol import Services

    members = Services(service.database, Platforms(service.database).of(course)).members(course.members_url)
    return [one for one in members if one.status == "Active" and role_in(one.roles) == "student"]


def _roster_file(members: list[Person]) -> bytes:
    students = (one.student() for one in members)
    rows = ((one.id, one.name, one.email, one.ids.get("sis", ""), "") for one in students)
    return csv_file([("id", "name", "email", "sis_id", "time_factor"), *rows])


def _checked(members: list[Person], course: Course) -> tuple[Student, ...]:
    return parse_roster(_roster_file(members), f"the roster of {course.title}")


@routes.get("/roster.csv")
def roster() -> ResponseReturnValue:
    with forms.reporting():
        return forms.download("roster.csv", _roster_file(_members(_course())))
    return _back()


@routes.post("/roster")
def use_roster() -> ResponseReturnValue:
    course = _course()
    with forms.reporting():
        if name := forms.text("exam"):
            flash(f"Added {counted(_add_students(course, name), 'student')}.", "right")
        else:
            service.seats.set_roster(_checked(_members(course), course), course.title, is_uploaded=True)
            flash("The roster is saved. It holds for every poll.", "right")
    return _back()


def _add_students(course: Course, name: str) -> int:
    """Those who are on the exam already keep their ids and their extra time."""
    exam = forms.stored_exam(name)
    release = service.exams.loaded(exam).release
    index = StudentIndex((*release.students, *release.withdrawn))
    if new := [one for one in _members(course) if one.among(index) is None]:
        wanted = BuildRequest(_checked(new, course))
        bundle = built_again(service.bank, release, wanted, from_files=False)
        service.gradebooks.rebuild(exam, bundle, Ruling(g.member.name, "", service.clock()))
    return len(new)


@routes.post("/send")
def send() -> ResponseReturnValue:
    scores.hurry(service.database)
    flash(f"What is owed will be sent within {scores.PAUSE_SECONDS} seconds.", "right")
    return _back()

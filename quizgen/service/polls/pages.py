"""The lecturer's side of a live poll."""

from __future__ import annotations

import re
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, render_template, url_for
from flask.typing import ResponseReturnValue

from quizgen.releases import storage
from quizgen.service.assignments.actions import delete_assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.bank.course_files import bank_of
from quizgen.service.courses.model import Role
from quizgen.service.courses.policy import policy_of
from quizgen.service.courses.reads import roster_of
from quizgen.service.db.tokens import new_id
from quizgen.service.errors import Refusal
from quizgen.service.polls import ballots, live
from quizgen.service.polls.charts import chart_of
from quizgen.service.polls.jobs import CreatePoll
from quizgen.service.polls.scores import release_for_scoring
from quizgen.service.polls.seats import Seats
from quizgen.service.web.context import public_url, service
from quizgen.service.web.forms import Form
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.poll_guards import LecturerVisit, field_of, for_lecturer
from quizgen.service.web.replies import go_to, hand_to_job, send_download
from quizgen.tables.writing import csv_file

routes = Blueprint("presenting", __name__)


@routes.get("/courses/<course>/polls")
@for_course(Role.HEAD_ASSISTANT)
def home(visit: CourseVisit) -> str:
    bank = bank_of(service, visit.course)
    return render_template(
        "service/polls/polls.html",
        polls=live.polls_in(service.database, visit.course.id),
        files=bank.listings("poll"),
        questions=bank.listings("question"),
        has_roster=bool(roster_of(service.database, visit.course).students),
    )


class StartForm(Form):
    file: str = ""
    question: str = ""
    twins: bool = False
    hide: bool = False
    typed_ids: bool = False
    uncounted: bool = False


@routes.post("/courses/<course>/polls")
@for_course(Role.HEAD_ASSISTANT)
def start(visit: CourseVisit) -> ResponseReturnValue:
    form, code = StartForm.read(), live.new_code()
    if not (form.file or form.question):
        raise Refusal("Choose a poll file or a question.")
    earlier = [poll.category for poll in assignments_of(service.database, visit.course.id) if poll.kind == "poll"]
    categories = policy_of(visit.course).categories
    like_polls = [name for name in categories if re.search("poll|participation|clicker", name, re.IGNORECASE)]
    job = CreatePoll(
        code=code,
        file=form.file,
        question=form.question,
        category=next((name for name in (*reversed(earlier), *like_polls) if name in categories), ""),
        is_counted=not form.uncounted,
        twins=form.twins,
        hides_bars=form.hide,
        takes_typed_ids=form.typed_ids,
    )
    return hand_to_job(visit, job, url_for(".present", code=code), new_id())


def _shown(visit: LecturerVisit) -> dict[str, object]:
    database, poll, seats = service.database, visit.poll, Seats(service.database, visit.course)
    cast, steps = ballots.ballots_in(database, seats, poll), live.steps_of(database, poll)
    counted = ballots.counted_ballots(cast)
    students = {ballot.voter for ballot in counted}
    return {
        "poll": poll,
        "state": poll.state,
        "steps": len(steps),
        "field": field_of(poll),
        "chart": chart_of(poll.state, steps, counted),
        "students": len(students),
        "clashes": len(ballots.find_clashes(cast)),
        "unknown": sum(map(seats.roster_lacks, students)),
        "closed": poll.closes if poll.has_passed_closing(service.clock()) else None,
    }


@routes.get("/polls/<code>")
@for_lecturer
def present(visit: LecturerVisit) -> str:
    link = public_url("voting.ballot", code=visit.poll.code)
    return render_template(
        "service/polls/present.html",
        **_shown(visit),
        moves=list(live.possible_moves(service.database, visit.poll)),
        link=link,
        qr=segno.make(link, micro=False).svg_data_uri(scale=10, light="white"),
        is_local=urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
    )


@routes.get("/polls/<code>/chart")
@for_lecturer
def chart(visit: LecturerVisit) -> ResponseReturnValue:
    shown = _shown(visit)
    pieces = {name: render_template(f"service/polls/{name}.html", **shown) for name in ("chart", "alerts")}
    return {"stamp": visit.poll.state.stamp, **pieces}


class MoveForm(Form):
    stamp: str = ""
    move: str = ""


@routes.post("/polls/<code>/advance")
@for_lecturer
def advance(visit: LecturerVisit) -> ResponseReturnValue:
    # A move that is sent twice, or from a page that is behind, must not reveal the answer.
    if (form := MoveForm.read()).stamp == visit.poll.state.stamp:
        live.make_move(service.database, visit.poll, form.move, service.clock())
    return go_to(url_for(".present", code=visit.poll.code))


@routes.get("/polls/<code>/results.csv")
@for_lecturer
def results(visit: LecturerVisit) -> Response:
    cast = ballots.ballots_in(service.database, Seats(service.database, visit.course), visit.poll)
    rows = ballots.result_rows(cast, live.steps_of(service.database, visit.poll))
    return send_download(f"{visit.poll.code}-results.csv", csv_file(rows))


@routes.get("/polls/<code>/release.json")
@for_lecturer
def release(visit: LecturerVisit) -> Response:
    content = storage.to_json(release_for_scoring(service.database, visit.poll))
    return send_download(f"{visit.poll.code}-release.json", content)


class DeletionForm(Form):
    sure: bool = False


@routes.post("/polls/<code>/delete")
@for_lecturer
def delete(visit: LecturerVisit) -> ResponseReturnValue:
    if not DeletionForm.read().sure:
        raise Refusal("Tick the box to confirm. Nothing was deleted.")
    delete_assignment(service.database, visit.assignment, service.clock())
    return go_to(url_for(".home"), "The poll is deleted.")

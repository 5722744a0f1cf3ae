"""The lecturer's side of a live poll."""

from __future__ import annotations

import secrets
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.polls.freezing import frozen_poll, repeated_twins
from quizgen.releases import storage
from quizgen.releases.labels import listed
from quizgen.service import ballots, forms
from quizgen.service.charts import chart_of
from quizgen.service.context import public_url, service
from quizgen.service.live import LivePoll, without_repeats
from quizgen.tables.writing import csv_file

routes = Blueprint("presenting", __name__, url_prefix="/polls")


@routes.get("")
def home() -> str:
    files, questions = service.bank.listings("poll"), service.bank.listings("question")
    polls, roster = service.polls.all(), service.seats.roster()
    return render_template("service/polls.html", polls=polls, files=files, questions=questions, roster=roster)


def _borrow_roster() -> None:
    """Without a roster of their own, polls use that of the newest exam that has one."""
    if not service.seats.roster().is_uploaded:
        for exam in service.exams.all():
            if students := service.exams.loaded(exam).release.students:
                service.seats.set_roster(students, exam.title, is_uploaded=False)
                return


@routes.post("")
def start() -> ResponseReturnValue:
    with forms.reporting():
        name = forms.text("file") or forms.text("question")
        exam = service.bank.exam(service.bank.text(name), name) if forms.text("file") else service.bank.poll_of(name)
        release = frozen_poll(exam, secrets.token_hex(16), PurePosixPath(name).name, twins="twins" in request.form)
        if repeats := repeated_twins(release):
            flash(f'These have no other numbers, and so no twin: {listed(repeats)}. Use "Ask again".', "warning")
        _borrow_roster()
        code = service.polls.add(without_repeats(release), service.clock(), hides_bars="hide" in request.form)
        return redirect(url_for(".present", code=code), 303)
    return redirect(url_for(".home"), 303)


def _shown(poll: LivePoll) -> dict[str, object]:
    cast, steps = ballots.in_poll(service.database, poll), service.polls.steps(poll)
    counted, roster = ballots.counted(cast), service.seats.roster()
    students = {one.voter for one in counted}
    return {
        "poll": poll,
        "steps": len(steps),
        "field": service.polls.field(poll),
        "chart": chart_of(poll, steps, counted),
        "students": len(students),
        "clashes": len(ballots.clashes(cast)),
        "unknown": sum(map(roster.lacks, students)),
        "closed": service.polls.passed_closing(poll, service.clock()),
        "zone": service.polls.release(poll).timezone,
    }


@routes.get("/<code>")
def present(code: str) -> str:
    poll = forms.live_poll(code)
    link = public_url("voting.ballot", code=poll.code)
    return render_template(
        "service/present.html",
        **_shown(poll),
        moves=list(service.polls.moves(poll)),
        link=link,
        qr=segno.make(link, micro=False).svg_data_uri(scale=10, light="white"),
        is_local=urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
    )


@routes.get("/<code>/chart")
def chart(code: str) -> ResponseReturnValue:
    shown = _shown(poll := forms.live_poll(code))
    pieces = {name: render_template(f"service/{name}.html", **shown) for name in ("chart", "alerts")}
    return {"stamp": poll.stamp, **pieces}


@routes.post("/<code>/advance")
def advance(code: str) -> ResponseReturnValue:
    poll = forms.live_poll(code)
    # A move that is sent twice, or from a page that is behind, must not reveal the answer.
    if forms.text("stamp") == poll.stamp:
        service.polls.move(poll, forms.text("move"), service.clock())
    return redirect(url_for(".present", code=code), 303)


@routes.get("/<code>/results.csv")
def results(code: str) -> Response:
    poll = forms.live_poll(code)
    rows = ballots.result_rows(ballots.in_poll(service.database, poll), service.polls.steps(poll))
    return forms.download(f"{poll.code}-results.csv", csv_file(rows))


@routes.get("/<code>/release.json")
def release(code: str) -> Response:
    poll = forms.live_poll(code)
    return forms.download(f"{poll.code}-release.json", storage.to_json(service.polls.release(poll)))


@routes.post("/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    if "sure" not in request.form:
        abort(400, "Tick the box to confirm. Nothing was deleted.")
    service.polls.delete(forms.live_poll(code))
    return redirect(url_for(".home"), 303)

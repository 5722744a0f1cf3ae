"""The lecturer's side of a live poll."""

from __future__ import annotations

import secrets
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.polls.freezing import frozen_poll
from quizgen.polls.tallies import tally
from quizgen.releases import storage
from quizgen.releases.tables import csv_text
from quizgen.service import forms
from quizgen.service.context import public_url, service
from quizgen.service.live import LivePoll

routes = Blueprint("presenting", __name__, url_prefix="/polls")


def _poll(code: str) -> LivePoll:
    return service.polls.find(code) or abort(404, "There is no such poll. It may have been deleted.")


@routes.get("")
def home() -> str:
    files, questions = service.bank.listings("poll"), service.bank.listings("question")
    return render_template("service/polls.html", polls=service.polls.all(), files=files, questions=questions)


@routes.post("")
def start() -> ResponseReturnValue:
    with forms.reporting():
        name = forms.text("file") or forms.text("question")
        exam = service.bank.exam(service.bank.text(name), name) if forms.text("file") else service.bank.poll_of(name)
        release = frozen_poll(exam, secrets.token_hex(16), PurePosixPath(name).name, twins="twins" in request.form)
        return redirect(url_for(".present", code=service.polls.add(release, service.clock())), 303)
    return redirect(url_for(".home"), 303)


def _shown(poll: LivePoll) -> dict[str, object]:
    field, answers, steps = service.polls.field(poll), service.polls.answers(poll), len(service.polls.steps(poll))
    return {"poll": poll, "steps": steps, "field": field, "answers": answers, "bars": tally(field.part, answers)}


@routes.get("/<code>")
def present(code: str) -> str:
    poll = _poll(code)
    link = public_url("voting.ballot", code=poll.code)
    return render_template(
        "service/present.html",
        **_shown(poll),
        link=link,
        qr=segno.make(link, micro=False).svg_data_uri(scale=10, light="white"),
        is_local=urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1"),
        voters=service.polls.voters(poll),
    )


@routes.get("/<code>/chart")
def chart(code: str) -> ResponseReturnValue:
    poll = _poll(code)
    return {"stamp": poll.stamp, "chart": render_template("service/chart.html", **_shown(poll))}


@routes.post("/<code>/advance")
def advance(code: str) -> ResponseReturnValue:
    poll = _poll(code)
    # A double click must not reveal the answer.
    if forms.text("stamp") == poll.stamp:
        service.polls.advance(poll)
    return redirect(url_for(".present", code=code), 303)


@routes.get("/<code>/results.csv")
def results(code: str) -> Response:
    poll = _poll(code)
    return forms.download(f"{poll.code}-results.csv", csv_text(service.polls.result_rows(poll)).encode())


@routes.get("/<code>/release.json")
def release(code: str) -> Response:
    poll = _poll(code)
    return forms.download(f"{poll.code}-release.json", storage.to_json(service.polls.release(poll.code)))


@routes.post("/<code>/delete")
def delete(code: str) -> ResponseReturnValue:
    if "sure" not in request.form:
        abort(400, "Tick the box to confirm. Nothing was deleted.")
    service.polls.delete(_poll(code))
    return redirect(url_for(".home"), 303)

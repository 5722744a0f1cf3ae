"""The room's side of a live poll."""

from __future__ import annotations

from flask import Blueprint, flash, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.marking.parts import mark_part
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.service.live import OPEN, REVEALED

routes = Blueprint("voting", __name__, url_prefix="/p/<code>")
MAX_ID_LENGTH = 200


def _back() -> ResponseReturnValue:
    return redirect(url_for(".ballot", code=g.poll.code), 303)


@routes.get("")
def ballot(code: str) -> str:
    if "student" not in session or "rename" in request.args:
        return render_template("service/join.html", poll=g.poll, longest=MAX_ID_LENGTH)
    field = service.polls.field(g.poll) if g.poll.phase in (OPEN, REVEALED) else None
    answer = "".join(service.polls.answers(g.poll, session["voter"]))
    mark = mark_part(field.part.rule, answer) if field and g.poll.phase == REVEALED else None
    return render_template("service/ballot.html", poll=g.poll, field=field, answer=answer, mark=mark)


@routes.post("/join")
def join(code: str) -> ResponseReturnValue:
    if 0 < len(student := forms.text("student")) <= MAX_ID_LENGTH:
        session["student"] = student
    else:
        flash(f"Give your student id or email, in at most {MAX_ID_LENGTH} characters.", "wrong")
    return _back()


@routes.post("/vote")
def vote(code: str) -> ResponseReturnValue:
    if "student" not in session:
        return _back()
    if g.poll.phase != OPEN or forms.text("stamp") != g.poll.stamp:
        flash("That question had closed, so your answer was not counted.", "wrong")
    elif answer := service.polls.field(g.poll).answer(request.form):
        service.polls.vote(g.poll, session["voter"], session["student"], answer, service.clock())
    else:
        flash("Give an answer first.", "wrong")
    return _back()


@routes.get("/stamp")
def stamp(code: str) -> ResponseReturnValue:
    return {"stamp": g.poll.stamp}

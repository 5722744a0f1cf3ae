"""Browsing the bank, and previewing a question."""

from __future__ import annotations

import secrets
from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.service.bank.course_files import bank_of
from quizgen.service.courses.model import Role
from quizgen.service.web.context import service
from quizgen.service.web.fields import fields_of
from quizgen.service.web.forms import query
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.program_trials import is_from_editor, reply_to_editor

routes = Blueprint("bank", __name__, url_prefix="/courses/<course>/bank")
WAYS_TO_ASK = {"": "As written", "choice": "As a choice", "number": "Typed"}


@routes.get("")
@for_course(Role.INSTRUCTOR)
def browse(visit: CourseVisit) -> str:
    bank, words, tag = bank_of(service, visit.course), query("q"), query("tag")
    tags = Counter(tag for listing in bank.listings("question") for tag in listing.tags)
    found = bank.search(words, tag)
    return render_template("service/bank/bank.html", found=found, words=words, tag=tag, tags=sorted(tags.items()))


@routes.route("/<path:question>", methods=["GET", "POST"])
@for_course(Role.INSTRUCTOR)
def preview(visit: CourseVisit, question: str) -> ResponseReturnValue:
    bank, as_kind = bank_of(service, visit.course), query("kind")
    if question not in bank:
        abort(404, "The bank has no such question.")
    if as_kind not in WAYS_TO_ASK:
        abort(400, "A question can be asked as a choice, or as a number.")
    if "seed" not in request.args:
        # With the seed in the address, a reload after an edit shows the same numbers.
        return redirect(url_for(".preview", question=question, seed=secrets.token_hex(4), kind=as_kind or None))
    variant, error = None, None
    try:
        variant = bank.generator(question, query("seed"), {}, as_kind or None).draw("0")
    except QuizgenError as fault:
        error = fault
    fields = fields_of(variant) if variant else []
    if is_from_editor():
        return reply_to_editor(fields, with_hidden_cases=True)
    return render_template(
        "service/bank/preview.html",
        question=question,
        variant=variant,
        fields=fields,
        error=error,
        is_own=bank.locate(question)[0] == bank.folders[0],
        lines=bank.lines(question),
        kinds=WAYS_TO_ASK,
        as_kind=as_kind,
    )

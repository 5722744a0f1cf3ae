"""Browsing the bank, and previewing a question."""

from __future__ import annotations

import secrets
from collections import Counter

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.service.context import service
from quizgen.service.fields import fields_of

routes = Blueprint("bank", __name__, url_prefix="/bank")
KINDS = {"": "As written", "choice": "As a choice", "number": "Typed"}


@routes.get("")
def browse() -> str:
    words, tag = request.args.get("q", ""), request.args.get("tag", "")
    tags = Counter(tag for listing in service.bank.listings("question") for tag in listing.tags)
    found = service.bank.search(words, tag)
    return render_template("service/bank.html", found=found, words=words, tag=tag, tags=sorted(tags.items()))


@routes.get("/<path:question>")
def preview(question: str) -> ResponseReturnValue:
    if question not in service.bank:
        abort(404, "The bank has no such question.")
    as_kind = request.args.get("kind", "")
    if as_kind not in KINDS:
        abort(400, "A question can be asked as a choice, or as a number.")
    if "seed" not in request.args:
        # With the seed in the address, a reload after an edit shows the same numbers.
        return redirect(url_for(".preview", question=question, seed=secrets.token_hex(4), kind=as_kind or None))
    path, variant, error = service.bank.path(question), None, None
    try:
        variant = service.bank.generator(question, request.args["seed"], {}, as_kind or None).draw("0")
    except QuizgenError as fault:
        error = fault
    return render_template(
        "service/preview.html",
        question=question,
        variant=variant,
        fields=fields_of(variant) if variant else [],
        error=error,
        path=path,
        lines=service.bank.lines(question),
        kinds=KINDS,
        as_kind=as_kind,
    )

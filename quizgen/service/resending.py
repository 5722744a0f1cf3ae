"""A staff form that arrives twice, by a double click or a retry, is acted on once. The repeat gets the same reply."""

from __future__ import annotations

import hashlib
import time

from flask import Response, abort, flash, g, redirect, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from quizgen.service.context import service
from quizgen.service.tables import SENT_FORMS

_KEPT_SECONDS = 24 * 3600
_WAIT_SECONDS = 30
_PAUSE_SECONDS = 0.1


def _digest() -> str:
    """The field `once` differs with each showing of a page, so only a true repeat has the same digest."""
    digest = hashlib.sha256(repr((request.path, list(request.form.lists()))).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


def _claim(digest: str) -> bool:
    now = service.clock()
    try:
        with service.database.writing() as connection:
            connection.execute(SENT_FORMS.delete().where(SENT_FORMS.c.sent < now - _KEPT_SECONDS))
            connection.execute(SENT_FORMS.insert().values(digest=digest, sent=now))
    except IntegrityError:
        return False
    return True


def answer_repeat() -> ResponseReturnValue | None:
    """Return the reply for a repeat, once the first request has ended. Return None for a form that is new."""
    if not (request.method == "POST" and g.get("member") and request.form.get("once")):
        return None
    digest = _digest()
    for _ in range(int(_WAIT_SECONDS / _PAUSE_SECONDS)):
        first = service.database.row(select(SENT_FORMS).where(SENT_FORMS.c.digest == digest))
        if first is None and _claim(digest):
            g.sent_form = digest
            return None
        if first and first.location:
            flash("That is done. It was sent twice, and counts once.", "right")
            return redirect(first.location, 303)
        time.sleep(_PAUSE_SECONDS)
    return abort(
        409, "This form was sent already, and is still being worked on. Look at the list of exams in a minute."
    )


def note_outcome(response: Response) -> Response:
    """A form that changed something ends in a redirect. Others may be sent again."""
    if digest := g.pop("sent_form", None):
        own, is_done = SENT_FORMS.c.digest == digest, response.status_code == 303 and not g.get("refused")
        change = SENT_FORMS.update().values(location=response.location) if is_done else SENT_FORMS.delete()
        service.database.write(change.where(own))
    return response

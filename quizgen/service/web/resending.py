"""A form that arrives twice, by a double click or a retry, is acted on once. The repeat gets the same reply.

The form is noted in the transaction that has its effect. So after a crash it is either done or not begun, and a repeat
never has to wait.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from functools import partial

from flask import flash, make_response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.service.db import sent_forms
from quizgen.service.db.engine import FIRST_STEP
from quizgen.service.web.context import current_page, service
from quizgen.service.web.forms import form_page


def _form_digest() -> str:
    """The field `once` differs with each showing of a page, so only a true repeat has the same digest."""
    digest = hashlib.sha256(repr((request.full_path, list(request.form.lists()))).encode())
    for _, file in request.files.items(multi=True):
        digest.update(file.read())
        file.seek(0)
    return digest.hexdigest()


def _reply_to_repeat(first: sent_forms.SentForm | None) -> ResponseReturnValue:
    flash("That form was sent twice, and counts once.", "right")
    return redirect((first and first.location) or form_page() or url_for("accounts.front"), 303)


def act_once(view: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    if not (request.method == "POST" and request.form.get("once")):
        return view()
    database = service.database
    digest = current_page().form_digest = _form_digest()
    if first := sent_forms.find_sent(database, digest):
        return _reply_to_repeat(first)
    pending = FIRST_STEP.set(partial(sent_forms.note_sent, digest=digest, now=service.clock()))
    try:
        response = make_response(view())
        has_written = FIRST_STEP.get() is None
    except (sent_forms.AlreadySent, QuizgenError) as error:
        if FIRST_STEP.get() is None:
            sent_forms.forget_sent(database, digest)
        # The first of two simultaneous requests may be the very reason for this one's refusal.
        elif (first := sent_forms.find_sent(database, digest)) or isinstance(error, sent_forms.AlreadySent):
            return _reply_to_repeat(first)
        raise
    finally:
        FIRST_STEP.reset(pending)
    if has_written and response.status_code == 303:
        with database.writing() as connection:
            sent_forms.note_location(connection, digest, response.location)
    elif has_written:
        sent_forms.forget_sent(database, digest)
    return response

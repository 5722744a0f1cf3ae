"""Reading what a staff member filled in, and answering with a file or a message."""

from __future__ import annotations

import base64
import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath

from flask import Response, abort, flash, g, render_template, request, send_file

from quizgen.errors import QuizgenError
from quizgen.service.builds import Upload
from quizgen.service.context import service
from quizgen.service.exams import StoredExam
from quizgen.service.live import LivePoll

_MOST_KEPT_BYTES = 1_000_000


def text(name: str) -> str:
    return request.form.get(name, "").replace("\0", "").strip()


def number(name: str, label: str, most: float) -> float | None:
    if not (written := text(name)):
        return None
    try:
        value = float(written.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise QuizgenError(f'{label} is "{written[:40]}". Write a number from 0 to {most:,g}.')
    return value


def whole_number(name: str, label: str, most: int) -> int:
    value = number(name, label, most) or 0
    if value != int(value):
        raise QuizgenError(f"{label} must be a whole number.")
    return int(value)


def uploads(name: str) -> list[Upload]:
    """Return the files of one field. Their names only ever label messages."""
    files = request.files.getlist(name)
    return [Upload(PurePosixPath(file.filename).name[:200], file.read()) for file in files if file.filename]


def kept_upload(name: str) -> Upload | None:
    """Return the file of a field, or else the one that an earlier try sent. A browser never fills in a file again."""
    if (chosen := uploads(name)) or not text(f"{name}-content"):
        return next(iter(chosen), None)
    try:
        return Upload(text(f"{name}-name")[:200], base64.b64decode(text(f"{name}-content")))
    except ValueError:
        raise QuizgenError("The file was damaged on its way. Choose it again.") from None


def to_keep(upload: Upload) -> str:
    """Return a file as the text that `kept_upload` reads, or nothing if it is too large for a form."""
    return base64.b64encode(upload.data).decode() if len(upload.data) <= _MOST_KEPT_BYTES else ""


def stored_exam(exam: str) -> StoredExam:
    return service.exams.find(exam) or abort(404, "There is no such exam. It may have been deleted.")


def live_poll(code: str) -> LivePoll:
    return service.polls.find(code) or abort(404, "There is no such poll. It may have been deleted.")


@contextmanager
def reporting(success: str = "") -> Iterator[None]:
    """Put the outcome of the block at the top of the next page."""
    try:
        yield
    except QuizgenError as error:
        # The message travels in a cookie, which holds 4 kB.
        flash(str(error)[:700], "wrong")
        g.refused = True
    else:
        if success:
            flash(success, "right")


def served(page: str, back: str, name: str) -> str:
    """Give a self-contained page the service's math font and fitting of formulas, and a link to the address `back`."""
    page = page.replace("</head>", f"{render_template('service/math.html')}</head>", 1)
    return page.replace("<main>", f"{render_template('service/back.html', back=back, name=name)}<main>", 1)


def download(name: str, content: bytes) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=name)

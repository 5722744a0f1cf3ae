"""The service and the visitor of the current request."""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import cast
from urllib.parse import quote

from flask import current_app, request, session, url_for
from werkzeug.local import LocalProxy

from quizgen.service.accounts import users
from quizgen.service.accounts.users import User
from quizgen.service.assignments.model import Assignment
from quizgen.service.context import Service
from quizgen.service.courses.model import Course, Enrollment

ARRIVED = "quizgen.arrived"
service = cast(Service, LocalProxy(lambda: current_app.extensions["quizgen"]))


@dataclass
class Page:
    """What the guard has found out, for the parts that all pages share. Templates know it as `page`."""

    csrf: str = ""
    user: User | None = None
    course: Course | None = None
    person: Enrollment | None = None
    assignment: Assignment | None = None
    key: str = ""
    """What stands for the paper in a student's address."""
    may_see_keys: bool = False
    may_be_framed: bool = False
    form_digest: str = ""

    @property
    def address(self) -> str:
        """The page that is shown, for its forms to come back to. A reply to a form stands for that form's page."""
        if request.method == "POST":
            return request.form.get("page", "")
        path = quote(request.script_root + request.path)
        return f"{path}?{request.query_string.decode('latin-1')}" if request.query_string else path

    def may(self, role: str) -> bool:
        return self.person is not None and self.person.is_at_least(role)


def current_page() -> Page:
    page: Page = request.environ.setdefault("quizgen.page", Page())
    return page


def current_user() -> User | None:
    return users.user_of_session(service.database, session["user"], service.clock()) if "user" in session else None


def sign_in(user: User, *, stays: bool) -> None:
    """With `stays`, the browser remembers them after it is closed."""
    sign_out()
    session["user"] = users.create_session(service.database, user, service.clock())
    session.permanent = stays


def sign_out() -> None:
    if "user" in session:
        users.delete_session(service.database, session["user"])
    session.clear()
    # A platform's form brings no cookie of ours, and the browser's must be replaced all the same.
    session.modified = True


def public_url(endpoint: str, **values: str) -> str:
    """Return a link to hand to somebody else."""
    path = url_for(endpoint, _anchor=None, _method=None, _scheme=None, _external=False, **values)
    return (service.settings.url or request.url_root.rstrip("/")) + path.removeprefix(request.script_root)


def arrival_time() -> float:
    """Return when the whole request had arrived, which may be a while before a thread was free for it."""
    arrived = request.environ.get(ARRIVED)
    return service.clock() - (time.monotonic() - arrived if arrived else 0)


def wants_json() -> bool:
    return request.accept_mimetypes.best == "application/json"

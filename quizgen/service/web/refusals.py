"""Giving a refused form back. The page that showed it is drawn again, with the reason and all that was typed."""

from __future__ import annotations

import base64
from collections.abc import Mapping, Sequence
from contextvars import Context
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from flask import current_app, render_template, request
from werkzeug.datastructures import MultiDict
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from quizgen.service.db.files import Upload
from quizgen.service.jobs.model import Origin
from quizgen.service.web.context import current_page
from quizgen.service.web.forms import form_page, uploads

_MOST_KEPT_BYTES = 1_000_000
_OF_EVERY_FORM = ("csrf", "once", "page")
_PASSED_HEADERS = ("Cookie", "User-Agent")
Typed = MultiDict[str, str]


def origin_of_request(next_page: str = "") -> Origin:
    fields = [
        (name, value.replace("\0", ""))
        for name, value in request.form.items(multi=True)
        if name not in _OF_EVERY_FORM and not name.startswith("secret")
    ]
    action, digest = request.script_root + request.path, current_page().form_digest
    return Origin(next_page=next_page, form_page=form_page(), action=action, fields=fields, digest=digest)


def files_of_request(*, small: bool = False) -> dict[str, list[Upload]]:
    """Return the files that were chosen, by field. With `small`, only if a form could carry them back."""
    if small and (request.content_length or 0) > _MOST_KEPT_BYTES:
        return {}
    return {name: uploads(name) for name in request.files if request.files[name].filename}


def _draw_again(address: str) -> BeautifulSoup | None:
    """Return a page as this visitor would get it now. It passes its own guard, like any request."""
    headers = [(name, request.headers[name]) for name in _PASSED_HEADERS if name in request.headers]
    target = urlsplit(address.removeprefix(request.script_root))
    builder = EnvironBuilder(unquote(target.path), request.url_root, target.query, headers=headers)
    environ = builder.get_environ() | {"REMOTE_ADDR": request.remote_addr or ""}
    response = Context().run(Response.from_app, current_app.wsgi_app, environ, True)
    is_page = response.status_code == 200 and response.mimetype == "text/html"
    return BeautifulSoup(response.get_data(as_text=True), "html.parser") if is_page else None


def _controls(form: Tag) -> list[Tag]:
    return list(form.select("input[name], textarea[name], select[name]"))


def _sends_to(form: Tag, page: str, action: str) -> bool:
    targets = [form.get("action") or page, *(button["formaction"] for button in form.select("[formaction]"))]
    return any(unquote(urlsplit(str(target)).path) == action for target in targets)


def _likeness(form: Tag, typed: Typed) -> int:
    """Say how well a form fits what was sent, or -1 if a hidden field shows that it is about something else.

    A hidden field with `data-state` holds a version, and comes back fresh. One with `data-keep` comes back as sent.
    """
    controls = _controls(form)
    hidden = [box for box in controls if box.get("type") == "hidden" and box["name"] not in _OF_EVERY_FORM]
    subjects = [box for box in hidden if not {"data-state", "data-keep"} & box.attrs.keys() and box["name"] in typed]
    if any(str(box.get("value", "")) not in typed.getlist(str(box["name"])) for box in subjects):
        return -1
    return sum(control["name"] in typed for control in controls)


def _fill(form: Tag, typed: Typed) -> set[str]:
    """Put the typed values into a form's controls. Return the names that found one."""
    remaining = {name: iter(values) for name, values in typed.lists()}
    for control in _controls(form):
        name, kind = str(control["name"]), control.get("type", "text")
        if kind in ("checkbox", "radio"):
            _switch(control, "checked", control.get("value", "on") in typed.getlist(name))
        elif (kind not in ("hidden", "file", "password") or control.has_attr("data-keep")) and name in remaining:
            value = next(remaining[name], "")
            if control.name == "textarea":
                # A browser drops a line break that directly follows the tag.
                control.string = f"\n{value}" if value.startswith(("\n", "\r")) else value
            elif control.name == "select":
                for option in control.select("option"):
                    _switch(option, "selected", option.get("value", option.text) == value)
            else:
                control["value"] = value
    return {str(control["name"]) for control in form.select("[name]")}


def _switch(tag: Tag, attribute: str, is_on: bool) -> None:
    if is_on:
        tag[attribute] = ""
    elif tag.has_attr(attribute):
        del tag[attribute]


def _fragment(template: str, **values: object) -> BeautifulSoup:
    return BeautifulSoup(render_template(f"service/web/{template}.html", **values), "html.parser")


def _keep_files(form: Tag, typed: Typed, files: Mapping[str, Sequence[Upload]]) -> None:
    """A browser never fills in a file again, so small ones travel back inside the form."""
    for box in form.select("input[type=file][name]"):
        name, chosen = str(box["name"]), files.get(str(box["name"]), ())
        fits = sum(len(file.data) for file in chosen) <= _MOST_KEPT_BYTES
        kept = [f"{base64.b64encode(file.data).decode()} {file.name}" for file in chosen if fits]
        kept = kept if chosen else typed.getlist(f"{name}-kept")
        too_large = [] if fits else [file.name for file in chosen]
        (box.find_parent(class_="fields") or box).insert_after(
            _fragment("kept_files", name=name, kept=kept, too_large=too_large)
        )
        if kept:
            _switch(box, "required", False)


def give_form_back(origin: Origin, message: str, files: Mapping[str, Sequence[Upload]] | None = None) -> str:
    """Return the form's page, filled in. What no longer has a place on it is shown beside the reason."""
    typed: Typed = MultiDict(origin.fields)
    soup = _draw_again(origin.form_page) if origin.form_page else None
    soup = soup or BeautifulSoup(render_template("service/web/refused.html", back=origin.form_page), "html.parser")
    forms = [form for form in soup.select("form[method=post]") if _sends_to(form, origin.form_page, origin.action)]
    form = max((form for form in forms if _likeness(form, typed) >= 0), key=lambda f: _likeness(f, typed), default=None)
    placed = _fill(form, typed) if form else set()
    hidden_names = {str(box["name"]) for box in soup.select("input[type=hidden][name]")}
    homeless = [
        value
        for name, value in typed.items(multi=True)
        if name not in placed | hidden_names and not name.endswith("-kept") and value.strip() not in ("", "on")
    ]
    notice = _fragment("refusal", message=message, homeless=homeless)
    if form:
        _keep_files(form, typed, files or {})
        for folded in form.find_parents("details"):
            folded["open"] = ""
        form.insert_before(notice)
    else:
        (soup.main or soup).insert(0, notice)
    return str(soup)

"""The addresses that a learning platform calls. A signed launch, or a ticket that one earned, is their only guard."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.service.accounts.pages import enter_as
from quizgen.service.accounts.users import find_user
from quizgen.service.courses.reads import enrollments_of_user
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.db.tokens import digest
from quizgen.service.lti import accounts
from quizgen.service.lti.claims import Launch, Role, role_in
from quizgen.service.lti.contexts import Context, find_context, note_context
from quizgen.service.lti.platforms import INSTALL, Platforms, checked_address, is_installed
from quizgen.service.lti.scores import add_column
from quizgen.service.lti.targets import targets_in
from quizgen.service.web.context import current_page, public_url, service
from quizgen.service.web.forms import Form, query
from quizgen.service.web.guards import Guard, count_stranger

routes = Blueprint("lti", __name__, url_prefix="/lti")
INVITATION, CONNECTION = "invitation", "connection"
CONNECTION_HOURS = 24
_TICKET_SECONDS = 900
_LOGIN_FIELDS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "lti_deployment_id", "client_id")
_AGAIN = "Go back to your course and open the link again."


def addresses() -> dict[str, str]:
    return {name: public_url(f"lti.{name}") for name in ("login", "launch", "keys")}


def _admit_platform() -> ExpiringValues:
    count_stranger()
    current_page().may_be_framed = True
    tickets = ExpiringValues(service.database, service.clock())
    is_invited = request.endpoint == "lti.register" and tickets.get(INVITATION, query("invitation"))
    if not (is_invited or Platforms(service.database).all()):
        abort(404, "No learning platform is registered with this service.")
    if not is_installed():
        abort(503, INSTALL)
    return tickets


for_platform = Guard("platform").around(_admit_platform)


@contextmanager
def _refusing(advice: str) -> Iterator[None]:
    try:
        yield
    except QuizgenError as error:
        abort(403, f"{error.message} {advice}")


@routes.get("/keys")
@for_platform
def keys(_tickets: ExpiringValues) -> ResponseReturnValue:
    from quizgen.service.lti import protocol

    return protocol.key_set(service.database)


@routes.route("/login", methods=["GET", "POST"])
@for_platform
def login(tickets: ExpiringValues) -> Response:
    from quizgen.service.lti import protocol

    fields = urlencode({name: request.values[name][:4_000] for name in _LOGIN_FIELDS if name in request.values})
    with _refusing(_AGAIN):
        return protocol.login(service.database, tickets, addresses()["launch"], fields)


def _new_window(title: str, address: str) -> str:
    return render_template("service/lti/window.html", title=title, address=address)


@routes.post("/launch")
@for_platform
def launch(tickets: ExpiringValues) -> ResponseReturnValue:
    from quizgen.service.lti import protocol

    with _refusing(_AGAIN):
        try:
            platform, message = protocol.launch(service.database, tickets)
        except protocol.NoCookie as blocked:
            return _new_window("quizgen", f"{url_for('.login')}?{blocked.message}")
    role = role_in(message.roles) or abort(403, "Only the students, assistants and teachers of a course can open this.")
    context = _connected_context(tickets, platform.id, message, role)
    targets = targets_in(service.database, context.course)
    if message.message_type == protocol.DEEP_LINKING:
        if role != "teacher":
            abort(403, "Only a teacher can add a quiz or a poll.")
        choice = json.dumps([context.id, message.deployment, message.deep_linking])
        ticket = tickets.keep("choice", choice, _TICKET_SECONDS)
        return render_template("service/lti/choose.html", targets=targets, ticket=ticket)
    if message.message_type != "LtiResourceLinkRequest":
        abort(403, "quizgen does not handle this kind of launch.")
    if target := targets.get(message.target):
        add_column(service.database, context, target.id, message.line_item, can_be_read=message.can_read_results)
    elif message.target and role == "student":
        abort(404, "This link names no quiz or poll of this course. Tell your instructor.")
    subject, address = _entry(context, message, role, message.target if target else "")
    # The quiz may not be framed, and a frame's cookies are not the window's.
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame"):
        ticket = tickets.keep("entry", json.dumps([subject, address]), _TICKET_SECONDS)
        return _new_window(target.title if target else "quizgen", url_for(".enter", ticket=ticket))
    return _enter(subject, address)


def _connected_context(tickets: ExpiringValues, platform: str, message: Launch, role: Role) -> Context:
    title, members_url = message.context.title or message.context.id, message.roster.context_memberships_url
    seen = Context(digest(platform, message.context.id), platform, title, members_url)
    known = find_context(service.database, seen.id)
    if role == "teacher" or (known and members_url not in ("", known.members_url)):
        note_context(service.database, seen)
    if not (known and known.course):
        advice = "Tell your instructor."
        if role == "teacher":
            code = tickets.keep(CONNECTION, seen.id, CONNECTION_HOURS * 3600)
            advice = f'In your course in quizgen, open "Platforms" and enter the code {code}. Then open this again.'
        abort(403, f"This course is not connected to quizgen yet. {advice}")
    return known


def _entry(context: Context, message: Launch, role: Role, target: str) -> tuple[str, str]:
    """Return the subject of the user to sign in, and the address that they go to."""
    note_launch = accounts.note_student_launch if role == "student" else accounts.note_staff_launch
    user = note_launch(service.database, context, message.person)
    person, (kind, _, name) = enrollments_of_user(service.database, user).get(context.course), target.partition(":")
    if person is None and role != "student":
        abort(403, "You are no longer on this course's staff in quizgen. Ask its instructor.")
    if person and (role == "student") != bool(person.student):
        abort(403, "Your role here differs from your role in quizgen. Ask the instructor to look under Platforms.")
    address = url_for("home.show", course=context.course)
    if role == "student" and target:
        address = url_for("quiz.show", key=name) if kind == "exam" else url_for("voting.ballot", code=name)
    return user.subject, address if person else url_for("matching.show", context=context.id, then=address)


def _enter(subject: str, address: str) -> ResponseReturnValue:
    """Whoever used this browser before is signed out."""
    return enter_as(find_user(service.database, "lti", subject) or abort(403, _AGAIN), address)


@routes.get("/enter")
@for_platform
def enter(tickets: ExpiringValues) -> ResponseReturnValue:
    entry = tickets.take("entry", query("ticket")) or abort(403, f"This button has been used, or is too old. {_AGAIN}")
    return _enter(*json.loads(entry))


class ChoiceForm(Form):
    ticket: str = ""
    target: str = ""


@routes.post("/choose")
@for_platform
def choose(tickets: ExpiringValues) -> str:
    from quizgen.service.lti import protocol

    form = ChoiceForm.read()
    choice = tickets.get("choice", form.ticket) or abort(403, f"This list is too old. {_AGAIN}")
    context_id, deployment, settings = json.loads(choice)
    context = find_context(service.database, context_id)
    if not (context and (target := targets_in(service.database, context.course).get(form.target))):
        abort(404, f"That is no longer there. {_AGAIN}")
    with _refusing(_AGAIN):
        address = checked_address(str(settings.get("deep_link_return_url")), "The platform's return address")
    platform = Platforms(service.database).get(context.platform)
    chosen = addresses()["launch"], form.target, target.title, target.points
    token = protocol.deep_link(service.database, platform, deployment, settings, *chosen)
    return render_template("service/lti/chosen.html", title=target.title, address=address, token=token)


@routes.get("/register")
@for_platform
def register(tickets: ExpiringValues) -> str:
    from quizgen.service.lti import protocol

    if tickets.get(INVITATION, query("invitation")) is None:
        abort(403, "This registration address has been used, or is too old. Ask the instructor for a new one.")
    if not (configuration := query("openid_configuration")):
        abort(400, "Paste this address into the platform's form for dynamic registration.")
    with _refusing("Nothing was registered."):
        Platforms(service.database).register(protocol.register(configuration, query("registration_token"), addresses()))
    tickets.take(INVITATION, query("invitation"))
    return render_template("service/lti/registered.html")

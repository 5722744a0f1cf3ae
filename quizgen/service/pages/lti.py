"""The addresses that a learning platform calls. A signed launch, or a ticket that one earned, is their only guard."""

from __future__ import annotations

import hmac
import json
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.releases.rosters import MAX_ID_LENGTH, StudentIndex
from quizgen.service import access, forms
from quizgen.service.context import public_url, service
from quizgen.service.database import put
from quizgen.service.lti import scores, targets
from quizgen.service.lti.claims import Launch, Role, role_in
from quizgen.service.lti.platforms import INSTALL, Course, Passing, Platforms, checked_address, digest, is_installed
from quizgen.service.staff import INSTRUCTOR, MAX_NAME_LENGTH, assistants, member_with, new_token, secret
from quizgen.service.tables import ASSISTANTS

routes = Blueprint("lti", __name__, url_prefix="/lti")
INVITATION = "invitation"
_TICKET_SECONDS = 900
_LOGIN_FIELDS = ("iss", "login_hint", "target_link_uri", "lti_message_hint", "lti_deployment_id", "client_id")
_AGAIN = "Go back to your course and open the link again."


def addresses() -> dict[str, str]:
    return {name: public_url(f"lti.{name}") for name in ("login", "launch", "keys")}


def _passing() -> Passing:
    return Passing(service.database, service.clock())


def guard() -> None:
    access.anyone()
    g.may_be_framed = True
    is_invited = request.endpoint == "lti.register" and _passing().get(INVITATION, request.args.get("invitation", ""))
    if not (is_invited or Platforms(service.database).all()):
        abort(404, "No learning platform is registered with this service.")
    if not is_installed():
        abort(503, INSTALL)


@contextmanager
def _refusing(advice: str) -> Iterator[None]:
    try:
        yield
    except QuizgenError as error:
        abort(403, f"{error.message} {advice}")


@routes.get("/keys")
def keys() -> ResponseReturnValue:
    from quizgen.service.lti import protocol

    return protocol.key_set(service.database)


@routes.route("/login", methods=["GET", "POST"])
def login() -> Response:
    from quizgen.service.lti import protocol

    query = urlencode({name: request.values[name][:4_000] for name in _LOGIN_FIELDS if name in request.values})
    with _refusing(_AGAIN):
        return protocol.login(service.database, _passing(), addresses()["launch"], query)


def _new_window(title: str, address: str) -> str:
    return render_template("service/lti/window.html", title=title, address=address)


@routes.post("/launch")
def launch() -> ResponseReturnValue:
    from quizgen.service.lti import protocol

    with _refusing(_AGAIN):
        try:
            platform, message = protocol.launch(service.database, _passing())
        except protocol.NoCookie as blocked:
            return _new_window("quizgen", f"{url_for('.login')}?{blocked.message}")
    role = role_in(message.roles) or abort(403, "Only the students, assistants and teachers of a course can open this.")
    course = _course(platform.id, message, role)
    if message.message_type == protocol.DEEP_LINKING:
        if role != "teacher":
            abort(403, "Only a teacher can add a quiz or a poll.")
        ticket = _passing().keep(
            "choice", json.dumps([course.id, message.deployment, message.deep_linking]), _TICKET_SECONDS
        )
        return render_template("service/lti/choose.html", titles=targets.titles(service), ticket=ticket)
    if message.message_type != "LtiResourceLinkRequest":
        abort(403, "quizgen does not handle this kind of launch.")
    entry = _student_entry(course, message) if role == "student" else _staff_entry(course, message, role)
    if request.headers.get("Sec-Fetch-Dest") not in ("iframe", "frame"):
        return _entered(entry)
    # The quiz may not be framed, and a frame's cookies are not the window's.
    ticket = _passing().keep("entry", json.dumps(entry), _TICKET_SECONDS)
    return _new_window(targets.titles(service).get(message.target, "quizgen"), url_for(".enter", ticket=ticket))


def _course(platform: str, message: Launch, role: Role) -> Course:
    platforms, context = Platforms(service.database), message.context
    teacher = " ".join(filter(None, (message.name, message.email))) or message.sub
    seen = Course(
        digest(platform, context.id),
        platform,
        context.title or context.id,
        teacher,
        message.roster.context_memberships_url,
    )
    known = platforms.course(seen.id)
    if role == "teacher" or (known and seen.members_url not in ("", known.members_url)):
        platforms.note(seen)
    if known is None or not known.connected:
        todo = 'Sign in to quizgen with the instructor\'s link, connect it under "Platforms", and open this again.'
        abort(
            403,
            f"This course is not connected to quizgen yet. {todo if role == 'teacher' else 'Tell your instructor.'}",
        )
    return known


def _student_entry(course: Course, message: Launch) -> dict[str, str]:
    (kind, _, name), person = message.target.partition(":"), message.person
    if kind == "exam" and (exam := service.exams.find(name)):
        found = person.among(StudentIndex(service.exams.loaded(exam).release.students))
        if found is None:
            abort(
                403, f"You are not on this quiz's roster. Tell your instructor that you came as {person.student().id}."
            )
        student, entry = found.id, {"path": url_for("quiz.show", token=service.exams.links(exam)[found.id].token)}
    elif kind == "poll" and (poll := service.polls.find(name)):
        # The polls' roster can change during a lecture, and a voter must keep the id that their votes are under.
        earlier = scores.came_as(service.database, course, message.target, message.sub)
        student = earlier or (person.among(service.seats.roster().index) or person.student()).id[:MAX_ID_LENGTH]
        # The platform's form carries no cookie of ours, so each launch would otherwise count as another device.
        voter = hmac.new(str(current_app.secret_key).encode(), digest(course.id, message.sub).encode(), "sha256")
        entry = {"path": url_for("voting.ballot", code=poll.code), "voter": voter.hexdigest()[:32], "student": student}
    else:
        abort(404, "This link names no quiz or poll that quizgen has. Tell your instructor.")
    if not scores.enrol(service.database, course, message.target, message.line_item, message.sub, student):
        abort(403, "This was already opened under your id from another account. Tell your instructor.")
    return entry


def _staff_entry(course: Course, message: Launch, role: Role) -> dict[str, str]:
    database, (kind, _, name) = service.database, message.target.partition(":")
    if role == "assistant":
        own, label = digest(course.platform, message.sub), message.name or message.email or message.sub
        # Decisions are recorded under the name, so it must point to one person.
        row = {"id": own, "name": f"{label[: MAX_NAME_LENGTH - 7]} ({own[:4]})", "token": new_token()}
        with database.writing() as connection:
            put(connection, ASSISTANTS, [row])
        return {"path": url_for("marking.home"), "member": own}
    if message.target not in targets.titles(service):
        return {"path": url_for("marking.home"), "member": INSTRUCTOR}
    path = url_for("exam.show", exam=name) if kind == "exam" else url_for("presenting.present", code=name)
    return {"path": path, "member": INSTRUCTOR}


def _entered(entry: dict[str, str]) -> ResponseReturnValue:
    """Whoever used this browser before is signed out, even if their cookie did not come with the platform's form."""
    access.end_session()
    session.modified = True
    tokens = {one.id: one.token for one in assistants(service.database)} if "member" in entry else {}
    token = (
        secret(service.database, INSTRUCTOR)
        if entry.get("member") == INSTRUCTOR
        else tokens.get(entry.get("member", ""))
    )
    if token and (member := member_with(service.database, token)):
        access.begin_session(member)
    session.update({name: entry[name] for name in ("voter", "student") if name in entry})
    return redirect(entry["path"], 303)


@routes.get("/enter")
def enter() -> ResponseReturnValue:
    entry = _passing().take("entry", request.args.get("ticket", ""))
    return _entered(json.loads(entry)) if entry else abort(403, f"This button has been used, or is too old. {_AGAIN}")


@routes.post("/choose")
def choose() -> str:
    from quizgen.service.lti import protocol

    platforms, target, titles = Platforms(service.database), forms.text("target"), targets.titles(service)
    kept = _passing().get("choice", forms.text("ticket")) or abort(403, f"This list is too old. {_AGAIN}")
    course_id, deployment, settings = json.loads(kept)
    course = platforms.course(course_id)
    if course is None or not course.connected or target not in titles:
        abort(404, f"That is no longer there. {_AGAIN}")
    with _refusing(_AGAIN):
        address = checked_address(str(settings.get("deep_link_return_url")), "The platform's return address")
    chosen = addresses()["launch"], target, titles[target], targets.points_of(service, target)
    token = protocol.deep_link(service.database, platforms.of(course), deployment, settings, *chosen)
    return render_template("service/lti/chosen.html", title=titles[target], address=address, token=token)


@routes.get("/register")
def register() -> str:
    from quizgen.service.lti import protocol

    invitation, configuration = request.args.get("invitation", ""), request.args.get("openid_configuration", "")
    if _passing().get(INVITATION, invitation) is None:
        abort(403, "This registration address has been used, or is too old. Ask the instructor for a new one.")
    if not configuration:
        abort(400, "Paste this address into the platform's form for dynamic registration.")
    with _refusing("Nothing was registered."):
        platform = protocol.registered(configuration, request.args.get("registration_token", ""), addresses())
        Platforms(service.database).register(platform)
    _passing().take(INVITATION, invitation)
    return render_template("service/lti/registered.html")

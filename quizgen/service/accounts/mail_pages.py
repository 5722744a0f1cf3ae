"""Signing in by a link that is sent to one's address on the roster."""

from __future__ import annotations

import re

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from quizgen.service.accounts.mail import MAILS_AN_HOUR, MailedLink, find_link, request_mail
from quizgen.service.accounts.pages import enter_by_email
from quizgen.service.courses.mail_jobs import LINK_MINUTES, MailInvitations
from quizgen.service.courses.model import Role
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, form_page
from quizgen.service.web.guards import CourseVisit, count_request, for_anyone, for_course
from quizgen.service.web.replies import hand_to_job

routes = Blueprint("mail", __name__)
REQUESTS_A_MINUTE = 600
"""From one network address, which a whole lecture hall may share."""
_USED_UP = "This link has been used, or is too old. Ask for a new one."


def _require_mail() -> None:
    if not service.settings.connections.smtp_url:
        abort(404, "This service sends no mail. Ask your instructor for your personal link.")
    if request.method == "POST" and request.headers.get("Sec-Fetch-Site") == "cross-site":
        abort(403, "This form was sent from another site.")


class AddressForm(Form):
    email: str = ""


@routes.post("/signin/mail")
@for_anyone
def ask() -> ResponseReturnValue:
    _require_mail()
    count_request(f"mail {request.remote_addr}", REQUESTS_A_MINUTE)
    typed, error, status = AddressForm.read().email, "", 200
    link = MailedLink(typed.casefold(), session.get("after_sign_in", ""))
    if not re.fullmatch(r"[^@\s]{1,100}@[^@\s]{1,100}", typed):
        error, status = "Write your whole email address, as your course's roster has it.", 400
    elif not request_mail(service.database, link, service.clock()):
        error, status = f"The limit is {MAILS_AN_HOUR} links an hour. Use the last one, or look in your spam.", 429
    return render_template("service/accounts/mailed.html", typed=typed, error=error, minutes=LINK_MINUTES), status


@routes.route("/signin/mail/<token>", methods=["GET", "POST"])
@for_anyone
def follow(token: str) -> ResponseReturnValue:
    """Mail scanners open links, so only the button on this page uses one up."""
    _require_mail()
    link = find_link(service, token, use_up=request.method == "POST") or abort(401, _USED_UP)
    if request.method == "POST":
        return enter_by_email(link.address, link.next_page)
    return render_template("service/accounts/mail_link.html", address=link.address)


class InvitationForm(Form):
    student: str = ""


@routes.post("/courses/<course>/invitations")
@for_course(Role.HEAD_ASSISTANT)
def invite(visit: CourseVisit) -> ResponseReturnValue:
    _require_mail()
    job = MailInvitations(student=InvitationForm.read().student)
    return hand_to_job(visit, job, form_page() or url_for("roster.show"))

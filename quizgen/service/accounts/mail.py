"""Sending mail, and the links in it, which sign somebody in once."""

from __future__ import annotations

import json
import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from sqlalchemy import func, select

from quizgen.errors import QuizgenError
from quizgen.service.accounts.tables import MAIL_REQUESTS
from quizgen.service.context import Service, Settings
from quizgen.service.db.engine import Database, lock
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.db.tokens import new_token

MAILS_AN_HOUR = 3
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_TIMEOUT_SECONDS = 30
_KIND = "mail link"
_ROWS = MAIL_REQUESTS.c


class MailedLink(NamedTuple):
    address: str
    next_page: str


def check_mail_settings(settings: Settings) -> None:
    if not settings.connections.smtp_url:
        return
    try:
        url = urlsplit(settings.connections.smtp_url)
        is_fit = url.scheme in ("smtp", "smtps") and url.hostname and url.port != 0
    except ValueError:
        is_fit = False
    if not is_fit:
        raise QuizgenError("write QUIZGEN_SMTP_URL as smtp://USER:PASSWORD@HOST:587, or with smtps:// for port 465.")
    if "@" not in parseaddr(settings.connections.mail_from)[1]:
        raise QuizgenError("set QUIZGEN_MAIL_FROM to the address that mail comes from.")
    # A request's own idea of the service's address is the sender's to choose, and must not decide where a link leads.
    if not settings.url:
        raise QuizgenError("signing in by mail needs --url, the address at which students reach the service.")


@contextmanager
def mail_server(settings: Settings) -> Iterator[Callable[[str, str, str], bool]]:
    """Yield a function that sends a subject and a text to an address. It returns False if that address is refused."""
    url, sender = urlsplit(settings.connections.smtp_url), settings.connections.mail_from
    host = url.hostname or ""

    def send(address: str, subject: str, text: str) -> bool:
        message = EmailMessage()
        try:
            message["From"], message["To"], message["Subject"] = sender, address, " ".join(subject.split())
            message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=urlsplit(settings.url).hostname)
            message["Auto-Submitted"] = "auto-generated"
            message.set_content(text)
            server.send_message(message, to_addrs=[address])
        except (smtplib.SMTPRecipientsRefused, smtplib.SMTPNotSupportedError, ValueError):
            return False
        return True

    try:
        with (
            smtplib.SMTP_SSL(host, url.port or 465, timeout=_TIMEOUT_SECONDS, context=ssl.create_default_context())
            if url.scheme == "smtps"
            else smtplib.SMTP(host, url.port or 587, timeout=_TIMEOUT_SECONDS)
        ) as server:
            if url.scheme == "smtp" and host not in LOOPBACK:
                server.starttls(context=ssl.create_default_context())
            if url.username:
                server.login(unquote(url.username), unquote(url.password or ""))
            yield send
    except OSError as error:
        raise QuizgenError(f"The mail server failed, so some mail was not sent: {error}") from None


def new_link(service: Service, link: MailedLink, seconds: float) -> str:
    token = ExpiringValues(service.database, service.clock()).keep(_KIND, json.dumps(link), seconds)
    return f"{service.settings.url}/signin/mail/{token}"


def find_link(service: Service, token: str, *, use_up: bool) -> MailedLink | None:
    values = ExpiringValues(service.database, service.clock())
    stored = (values.take if use_up else values.get)(_KIND, token)
    return MailedLink(*json.loads(stored)) if stored else None


def request_mail(database: Database, link: MailedLink, now: float) -> bool:
    """Note that somebody asks for a link. False if that address has had its share."""
    with database.writing() as connection:
        lock(connection, f"mail {link.address}")
        connection.execute(MAIL_REQUESTS.delete().where(_ROWS.asked < now - 3600))
        if (connection.scalar(select(func.count()).where(_ROWS.address == link.address)) or 0) >= MAILS_AN_HOUR:
            return False
        connection.execute(MAIL_REQUESTS.insert().values(id=new_token(), asked=now, is_handled=False, **link._asdict()))
    return True

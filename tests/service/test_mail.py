"""Signing in by mail, through a real SMTP server."""

import email
import email.policy
import re
import socket

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from quizgen.service.context import Connections
from tests.service.crashing import crash_every_job
from tests.service.visiting import Site, Visitor

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data")


class Inbox(list):
    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address.startswith("cleo"):
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        self.append((*envelope.rcpt_tos, re.search(r"http://localhost(/\S+)", message.get_content())[1]))
        return "250 OK"


@pytest.fixture
def mailing(course, sqlite_data):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def check_password(*given):
        return AuthResult(success=given[-1] == (b"quiz", b"p@ss"), handled=False)

    server = Controller(Inbox(), "127.0.0.1", port, authenticator=check_password, auth_require_tls=False)
    server.start()
    connections = Connections(f"smtp://quiz:p%40ss@127.0.0.1:{port}", "quizgen <quiz@example.edu>")
    site = Site(sqlite_data, course, url="http://localhost", connections=connections)
    site.enrol()
    site.inbox = server.handler
    yield site
    server.stop()
    site.database.engine.dispose()


def ask(site, address, status=200):
    return Visitor(site.app).post("/signin/mail", {"email": address}, status).words.replace(address, "")


def test_a_link_works_once_even_after_a_scanner_opened_it_and_the_reply_tells_nobody_who_is_enrolled(mailing):
    assert ask(mailing, "ADA@example.edu") == ask(mailing, "stranger@example.edu")
    ((address, link),) = mailing.inbox
    scanner, ada = Visitor(mailing.app), Visitor(mailing.app)
    scanner.get(link), scanner.get(mailing.home, 401)
    assert address == "ada@example.edu" and "Your grade so far" in ada.post(link).words
    scanner.post(link, status=401)

    ask(mailing, "ada@example.edu")
    mailing.now += 31 * 60
    scanner.post(mailing.inbox[-1][1], status=401)


@pytest.mark.parametrize(("address", "mails"), [("ben@example.edu", 4), ("stranger@example.edu", 0)])
def test_an_address_gets_three_links_an_hour_whether_or_not_it_is_enrolled(mailing, address, mails):
    for status in (200, 200, 200, 429):
        ask(mailing, address, status)
    mailing.now += 3601
    ask(mailing, address)
    assert len(mailing.inbox) == mails
    assert "whole email address" in ask(mailing, "ben@example.edu\nBcc: x@example.edu", 400)


@pytest.mark.slow
def test_invitations_reach_the_class_through_a_crash_and_a_refused_address_is_named(mailing, monkeypatch):
    kinds = crash_every_job(mailing, monkeypatch)
    said = mailing.instructor.submit(mailing.instructor.get(f"{mailing.home}/people"), "Mail everyone an invitation")
    assert "took 2 invitations" in said.words and "refused: 003" in said.words
    ask(mailing, "ada@example.edu")
    mailing.now += 6 * 86_400
    assert "Ben" in Visitor(mailing.app).post(dict(mailing.inbox)["ben@example.edu"]).text
    assert kinds == {"MailInvitations", "MailSignInLink"}


def test_without_settings_there_is_no_mail_and_half_of_them_stop_the_start(site, run, tmp_path, monkeypatch):
    assert "Mail me" not in Visitor(site.app).get().words and ask(site, "ada@example.edu", 404)
    monkeypatch.setenv("QUIZGEN_SMTP_URL", "smtp://quiz:hunter2@mail.example.edu")
    assert "QUIZGEN_MAIL_FROM" in run("serve", "--data", tmp_path, status=1).stderr
    monkeypatch.setenv("QUIZGEN_MAIL_FROM", "quiz@example.edu")
    assert "needs --url" in run("serve", "--data", tmp_path, status=1).stderr

"""Signing in through a real OpenID Connect provider."""

import os
import subprocess
from pathlib import Path

import httpx
import pytest
from lxml import html

from quizgen.service.accounts.oidc import verified_email
from quizgen.service.context import Connections
from tests.service.visiting import Site, Visitor


@pytest.fixture
def university(course, sqlite_data, missing, monkeypatch):
    folder = os.environ.get("QUIZGEN_OIDC_PROVIDER") or missing(
        "oidc-provider (name its folder in QUIZGEN_OIDC_PROVIDER)"
    )
    command = ["node", Path(__file__).with_name("oidc_provider.mjs"), folder, "http://localhost/signin/oidc/done"]
    monkeypatch.setenv("no_proxy", "*")
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            issuer = next(line.split()[1] for line in process.stdout if line.startswith("issuer"))
            connections = Connections(oidc_issuer=issuer, oidc_client_id="quizgen", oidc_secret="not a secret")
            yield Site(sqlite_data, course, url="http://localhost", connections=connections)
        finally:
            process.kill()


def log_in(visitor, login):
    """Go through the provider's forms, and return the address that it sends the browser back to."""
    provider = httpx.Client(trust_env=False, verify=False)
    reply = provider.get(visitor.client.get("/signin/oidc").location)
    while not reply.headers.get("Location", "").startswith("http://localhost/"):
        if reply.next_request:
            reply = provider.send(reply.next_request)
        else:
            form = html.fromstring(reply.text).forms[0]
            reply = provider.post(form.action, data=dict(form.fields) | {"login": login, "password": "any"})
    return reply.headers["Location"]


@pytest.mark.slow
def test_only_a_confirmed_address_on_the_roster_signs_in_and_only_in_the_browser_that_began(university):
    university.enrol()
    ada, other = Visitor(university.app), Visitor(university.app)
    back = log_in(ada, "ada")
    other.get(back, 401)
    assert "Ada Example" in ada.get(back).text
    ada.get(back, 401)
    assert "did not confirm" in other.get(log_in(other, "ben?"), 403).words
    assert "No course here has" in other.get(log_in(other, "zoe"), 403).words
    other.get(university.home, 401)


def test_a_provider_that_says_nothing_of_confirming_is_trusted_only_if_the_server_is_told_to():
    claims, trusting = {"email": "ada@example.edu"}, Connections(oidc_trust_email="yes")
    assert (verified_email(Connections(), claims), verified_email(trusting, claims)) == ("", "ada@example.edu")
    assert verified_email(trusting, claims | {"email_verified": False}) == ""

"""The settings for signing in through a university's OpenID Connect provider, and which of its claims count."""

from __future__ import annotations

from collections.abc import Mapping
from importlib.util import find_spec
from urllib.parse import urlsplit

from quizgen.errors import QuizgenError
from quizgen.service.accounts.mail import LOOPBACK
from quizgen.service.context import Connections, Settings


def check_oidc_settings(settings: Settings) -> None:
    connections = settings.connections
    if not connections.oidc_issuer:
        return
    issuer = urlsplit(connections.oidc_issuer)
    if not (issuer.scheme == "https" or (issuer.scheme == "http" and issuer.hostname in LOOPBACK)):
        raise QuizgenError("QUIZGEN_OIDC_ISSUER must be a whole address that begins with https://.")
    if not (connections.oidc_client_id and connections.oidc_secret and settings.url):
        raise QuizgenError("OIDC also needs QUIZGEN_OIDC_CLIENT_ID, QUIZGEN_OIDC_SECRET and --url.")
    if not (find_spec("authlib") and find_spec("requests")):
        raise QuizgenError("OIDC needs its extra. Run: pip install 'quizgen-ml[oidc]'")


def verified_email(connections: Connections, claims: Mapping[str, object]) -> str:
    """Return the address that the provider vouches for. Some let their users type any, and that must open nothing."""
    is_trusted = "email_verified" not in claims and connections.oidc_trust_email.lower() == "yes"
    email = claims.get("email")
    return email if isinstance(email, str) and (is_trusted or claims.get("email_verified") in (True, "true")) else ""

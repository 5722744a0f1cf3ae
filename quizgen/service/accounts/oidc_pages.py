"""Signing in through OpenID Connect. Authlib checks the state, the nonce and the token."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from flask import Blueprint, Response, abort, current_app
from flask.typing import ResponseReturnValue

from quizgen.service.accounts.oidc import verified_email
from quizgen.service.accounts.pages import enter_by_email
from quizgen.service.web.context import public_url, service
from quizgen.service.web.guards import for_anyone

if TYPE_CHECKING:
    from authlib.integrations.flask_client import FlaskOAuth2App

routes = Blueprint("oidc", __name__, url_prefix="/signin/oidc")
_TIMEOUT_SECONDS = 10


@contextmanager
def _provider() -> Iterator[FlaskOAuth2App]:
    if not (connections := service.settings.connections).oidc_issuer:
        abort(404, "This service has no sign-in through a university.")
    from authlib.common.errors import AuthlibBaseError
    from authlib.integrations.flask_client import OAuth
    from joserfc.errors import JoseError

    if "quizgen oidc" not in current_app.extensions:
        current_app.extensions["quizgen oidc"] = OAuth(current_app).register(
            "university",
            client_id=connections.oidc_client_id,
            client_secret=connections.oidc_secret,
            server_metadata_url=f"{connections.oidc_issuer.rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={
                "scope": "openid email",
                "code_challenge_method": "S256",
                "default_timeout": _TIMEOUT_SECONDS,
            },
        )
    try:
        yield current_app.extensions["quizgen oidc"]
    except (AuthlibBaseError, JoseError, OSError, KeyError) as error:
        current_app.logger.warning("Signing in through OIDC failed: %r", error)
        abort(401, "Signing in through your university did not work. Try again, or sign in another way.")


@routes.get("")
@for_anyone
def start() -> Response:
    with _provider() as provider:
        return cast(Response, provider.authorize_redirect(public_url(".finish")))


@routes.get("/done")
@for_anyone
def finish() -> ResponseReturnValue:
    with _provider() as provider:
        token = provider.authorize_access_token()
        claims = token["userinfo"]
        # Many providers give the address only at their userinfo endpoint.
        if "email" not in claims and (more := provider.userinfo(token=token)).get("sub") == claims["sub"]:
            claims = more
    if not (email := verified_email(service.settings.connections, claims)):
        abort(403, "Your university did not confirm an email address for you. Sign in another way.")
    return enter_by_email(email)

"""LTI's messages and services, through pylti1p3. This adds single-use nonces, timeouts and storage in the database."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, cast
from urllib.parse import urlencode, urlsplit

import jwt
import requests
from flask import Response, request
from jwcrypto.jwk import JWK
from pydantic import BaseModel, ConfigDict, Field, JsonValue, TypeAdapter, ValidationError
from pylti1p3.assignments_grades import AssignmentsGradesService, TAssignmentsGradersData
from pylti1p3.contrib.flask.cookie import FlaskCookieService
from pylti1p3.contrib.flask.message_launch import FlaskMessageLaunch
from pylti1p3.contrib.flask.oidc_login import FlaskOIDCLogin
from pylti1p3.contrib.flask.request import FlaskRequest
from pylti1p3.contrib.flask.session import FlaskSessionService
from pylti1p3.deep_link import DeepLink, TDeepLinkData
from pylti1p3.deployment import Deployment
from pylti1p3.dynamic_registration import DynamicRegistration
from pylti1p3.exception import LtiException, LtiServiceException, OIDCException
from pylti1p3.grade import Grade
from pylti1p3.message_launch import MessageLaunch
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration, TKeySet
from pylti1p3.service_connector import ServiceConnector
from pylti1p3.tool_config.abstract import ToolConfAbstract

from quizgen.errors import QuizgenError
from quizgen.service.db.engine import Database
from quizgen.service.db.expiring import ExpiringValues
from quizgen.service.db.tokens import shared_secret
from quizgen.service.lti.claims import RESULT_SCOPE, ROSTER_SCOPE, SCORE_SCOPE, TARGET, Launch, Person
from quizgen.service.lti.platforms import Platform, Platforms, checked_address, is_local

TIMEOUT_SECONDS = 10.0
MAX_ROSTER_PAGES = 1_000
DEEP_LINKING = "LtiDeepLinkingRequest"
_NONCE_SECONDS = _KEYS_SECONDS = 300
_TOOL_KEY = "lti key"
_SPECIFICATION = "https://purl.imsglobal.org/spec/lti"


class Unreachable(QuizgenError):
    """The platform did not answer at all."""


class NoCookie(QuizgenError):
    """The browser did not return the login's cookie, as when it blocks cookies in frames."""


class _Http(requests.Session):
    def request(self, method: str | bytes, url: str | bytes, *args: Any, **options: Any) -> requests.Response:
        self.trust_env = not is_local(checked_address(str(url), "An address that the platform gave"))
        options.update(timeout=TIMEOUT_SECONDS, allow_redirects=False)
        return super().request(method, url, *args, **options)


@contextmanager
def _talking() -> Iterator[_Http]:
    """The library reports a faulty message in many ways, some of them accidents of its own."""
    try:
        with _Http() as http:
            yield http
    except (requests.ConnectionError, requests.Timeout):
        raise Unreachable("The platform did not answer.") from None
    except LtiServiceException as error:
        reply = error.response
        raise QuizgenError(f"The platform answered {reply.status_code}: {' '.join(reply.text.split())[:150]}") from None
    except (LtiException, OIDCException, jwt.PyJWTError) as error:
        raise QuizgenError(f"{str(error)[:200].rstrip('.')}.") from None
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][:1]).rpartition("/")[2].strip("(',)")
        raise QuizgenError(f"The platform's message has no usable {field or 'content'}.") from None
    except (requests.RequestException, ValueError, TypeError, LookupError, AttributeError, AssertionError):
        raise QuizgenError("The platform's message is not what LTI 1.3 prescribes.") from None


def _private_key(database: Database) -> str:
    def generate() -> str:
        return str(JWK.generate(kty="RSA", size=2048).export_to_pem(private_key=True, password=None).decode())

    return shared_secret(database, _TOOL_KEY, generate)


@cache
def _public_key(private: str) -> str:
    return str(JWK.from_pem(private.encode()).export_to_pem().decode())


def key_set(database: Database) -> dict[str, object]:
    return {"keys": [Registration.get_jwk(_public_key(_private_key(database)))]}


def _registration(database: Database, platform: Platform) -> Registration:
    private = _private_key(database)
    known = Registration().set_issuer(platform.issuer).set_client_id(platform.client_id)
    known.set_auth_login_url(platform.login_url).set_auth_token_url(platform.token_url)
    return (
        known.set_key_set_url(platform.keys_url).set_tool_private_key(private).set_tool_public_key(_public_key(private))
    )


class _Registrations(ToolConfAbstract[FlaskRequest]):
    def __init__(self, database: Database) -> None:
        self._database, self.platforms = database, Platforms(database)

    def check_iss_has_one_client(self, iss: str) -> bool:
        return False

    def find_registration_by_issuer(self, iss: str, *_: object, **__: object) -> Registration:
        return self.find_registration_by_params(iss, "")

    def find_deployment(self, iss: str, deployment_id: str) -> Deployment | None:
        return self.find_deployment_by_params(iss, deployment_id, "")

    def find_registration_by_params(self, iss: str, client_id: str, *_: object, **__: object) -> Registration:
        if (platform := self.platforms.find(iss, client_id)) is None:
            raise QuizgenError("This platform, or its client id, is not registered with quizgen.")
        return _registration(self._database, platform)

    def find_deployment_by_params(
        self, iss: str, deployment_id: str, client_id: str, *_: object, **__: object
    ) -> Deployment | None:
        platform = self.platforms.find(iss, client_id)
        is_known = platform and deployment_id in (platform.deployments.split() or [deployment_id])
        return Deployment().set_deployment_id(deployment_id) if is_known else None


class _Nonces(FlaskSessionService):
    """The library would keep every launch in the cookie, and accept a nonce any number of times."""

    def __init__(self, tickets: ExpiringValues, login: str = "") -> None:
        self.tickets, self._login = tickets, login

    def save_nonce(self, nonce: str) -> None:
        self.tickets.keep("nonce", self._login, _NONCE_SECONDS, nonce)

    def check_nonce(self, nonce: str) -> bool:
        if self.tickets.take("nonce", str(nonce)) is None:
            raise QuizgenError("This launch has been used already, or is too old.")
        return True

    def _set_value(self, key: str, value: object) -> None:
        pass

    def _get_value(self, key: str) -> None:
        return None


def login(database: Database, tickets: ExpiringValues, launch_url: str, query: str) -> Response:
    """Send the browser back to the platform for its token. `query` would repeat this login in another window."""
    with _talking():
        began = FlaskOIDCLogin(FlaskRequest(), _Registrations(database), session_service=_Nonces(tickets, query))
        return cast(Response, began.redirect(launch_url))


class _Launch(FlaskMessageLaunch):
    _session_service: _Nonces

    def validate_state(self) -> MessageLaunch[FlaskRequest, _Registrations, _Nonces, FlaskCookieService]:
        claims = dict(self.validate_jwt_format()._jwt["body"])
        # A deep link is always chosen in a frame, where cookies may be blocked, and it signs nobody in.
        if claims.get(f"{_SPECIFICATION}/claim/message_type") == DEEP_LINKING:
            return self
        state, query = (
            request.form.get("state"),
            self._session_service.tickets.get("nonce", str(claims.get("nonce"))),
        )
        if query and state and not self._cookie_service.get_cookie(state):
            raise NoCookie(query)
        return super().validate_state()

    def fetch_public_key(self, key_set_url: str) -> TKeySet:
        """A class launches at once, so the keys are kept for a while. A key that is new is fetched at once."""
        tickets = self._session_service.tickets
        kept: TKeySet = json.loads(tickets.get("keys", key_set_url) or '{"keys": []}')
        if not any(key.get("kid") == self._jwt["header"].get("kid") for key in kept["keys"]):
            kept = {"keys": list(self._requests_session.get(key_set_url).json()["keys"])}
            tickets.keep("keys", json.dumps(kept), _KEYS_SECONDS, key_set_url)
        return kept


def launch(database: Database, tickets: ExpiringValues) -> tuple[Platform, Launch]:
    """Check the launch in this request: its state, nonce, signature, expiry, audience and deployment."""
    registrations = _Registrations(database)
    with _talking() as http:
        message = _Launch(FlaskRequest(), registrations, session_service=_Nonces(tickets), requests_session=http)
        # A platform whose clock is a second ahead would fail the check of `iat`. The nonce bounds a token's age.
        message.set_jwt_verify_options({"verify_aud": False, "verify_iat": False, "require": ["exp", "aud"]}).validate()
        platform = registrations.platforms.find(message.get_iss(), message.get_client_id())
        assert platform is not None
        claims = Launch.model_validate(message.get_launch_data())
    if not platform.deployments:
        registrations.platforms.pin_deployment(platform, claims.deployment)
    return platform, claims


def deep_link(
    database: Database,
    platform: Platform,
    deployment: str,
    settings: TDeepLinkData,
    url: str,
    target: str,
    title: str,
    points: float,
) -> str:
    """Return the signed message that gives the platform a link to an exam or a poll, and a column for it."""
    link = DeepLink(_registration(database, platform), deployment, settings)
    item = {"type": "ltiResourceLink", "title": title, "url": url, "custom": {TARGET: target}}
    item |= {"window": {"targetName": "_blank"}}
    column = {"lineItem": {"scoreMaximum": points, "label": title, "resourceId": target}} if points > 0 else {}
    message = link.get_message_jwt([]) | {f"{_SPECIFICATION}-dl/claim/content_items": [{**item, **column}]}
    return str(link.encode_jwt({name: value for name, value in message.items() if value is not None}))


class _Connector(ServiceConnector):
    def __init__(self, registration: Registration) -> None:
        super().__init__(registration)
        self._tokens: dict[str, str] = {}

    def through(self, http: requests.Session) -> _Connector:
        self._requests_session = http
        return self

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        return self._tokens.get(scope_key)

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token


class _Result(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)
    user: str = Field(alias="userId")
    score: float | None = Field(None, alias="resultScore")
    maximum: float | None = Field(None, alias="resultMaximum")


class Services:
    """A platform's roster and gradebook. One is used for one task, so its access token need not be renewed."""

    def __init__(self, database: Database, platform: Platform) -> None:
        self._connector = _Connector(_registration(database, platform))

    def members(self, url: str) -> list[Person]:
        found: list[Person] = []
        with _talking() as http:
            roster = NamesRolesProvisioningService(self._connector.through(http), {"context_memberships_url": url})
            following: str | None = url
            for _ in range(MAX_ROSTER_PAGES):
                page, following = roster.get_members_page(following)
                found += TypeAdapter(list[Person]).validate_python(page)
                if not following:
                    return list({person.user_id: person for person in found}.values())
        raise QuizgenError(f"The platform's roster has more than {MAX_ROSTER_PAGES:,} pages.")

    def send_score(self, line_item: str, subject: str, timestamp: str, fields: Mapping[str, JsonValue]) -> None:
        grade = Grade().set_user_id(subject).set_timestamp(timestamp).set_extra_claims(dict(fields))
        where = cast(TAssignmentsGradersData, {"scope": [SCORE_SCOPE], "lineitem": line_item})
        with _talking() as http:
            AssignmentsGradesService(self._connector.through(http), where).put_grade(grade)

    def read_share(self, line_item: str, subject: str) -> float | None:
        """Return the share of the maximum that the platform has stored for a user, if it says."""
        parts = urlsplit(line_item)
        fields = "&".join(filter(None, (parts.query, urlencode({"user_id": subject}))))
        address = parts._replace(path=f"{parts.path.rstrip('/')}/results", query=fields).geturl()
        with _talking() as http:
            kind = "application/vnd.ims.lis.v2.resultcontainer+json"
            reply = self._connector.through(http).make_service_request([RESULT_SCOPE], address, accept=kind)
            for result in TypeAdapter(list[_Result]).validate_python(reply["body"]):
                if result.user == subject and result.score is not None and result.maximum:
                    return result.score / result.maximum
        return None


class _Registering(DynamicRegistration):
    def __init__(self, configuration: str, token: str, addresses: Mapping[str, str]) -> None:
        self._configuration, self._token, self._addresses = configuration, token, addresses

    def get_request_session(self) -> requests.Session:
        return _Http()

    def get_openid_configuration_endpoint(self) -> str:
        return self._configuration

    def get_registration_token(self) -> str:
        return self._token

    def lti_registration_data(self) -> dict[str, object]:
        launch_url = self._addresses["launch"]
        placements = [f"https://canvas.instructure.com/lti/{name}_selection" for name in ("assignment", "link")]
        return {
            "application_type": "web",
            "client_name": "quizgen",
            "response_types": self.response_types,
            "grant_types": self.grant_types,
            "initiate_login_uri": self._addresses["login"],
            "redirect_uris": [launch_url],
            "jwks_uri": self._addresses["keys"],
            "token_endpoint_auth_method": "private_key_jwt",
            "scope": f"{SCORE_SCOPE} {RESULT_SCOPE} {ROSTER_SCOPE}",
            f"{_SPECIFICATION}-tool-configuration": {
                "domain": urlsplit(launch_url).netloc,
                "target_link_uri": launch_url,
                "claims": ["iss", "sub", "name", "email"],
                "https://canvas.instructure.com/lti/privacy_level": "public",
                "messages": [{"type": DEEP_LINKING, "target_link_uri": launch_url, "placements": placements}],
            },
        }

    def complete_registration(
        self, openid_configuration: dict[str, Any], openid_registration: dict[str, Any]
    ) -> Platform:
        site, tool = openid_configuration, openid_registration
        # Canvas puts the deployment at the top level, and Moodle inside the tool's configuration.
        deployment = (
            tool.get("deployment_id") or tool[f"{_SPECIFICATION}-tool-configuration"].get("deployment_id") or ""
        )
        addresses = (str(site[name]) for name in ("authorization_endpoint", "token_endpoint", "jwks_uri"))
        name = urlsplit(self._configuration).netloc
        return Platform("", name, str(site["issuer"]), str(tool["client_id"]), str(deployment), *addresses)


def register(configuration: str, token: str, addresses: Mapping[str, str]) -> Platform:
    """Register quizgen with the platform whose configuration is at that address, and return what it answers."""
    with _talking():
        return cast(Platform, _Registering(configuration, token, addresses).register())

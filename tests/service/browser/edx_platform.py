"""A learning platform whose LTI is Open edX's: its code makes every launch, and checks every token and deep link.

Run by a Python that has lti-consumer-xblock, with the tool's address. It prints its own. Open edX keeps scores and
rosters in Django models, so here they are lists, behind its check of the access token.
"""

import copy
import functools
import json
import sys
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings

settings.configure(PLATFORM_NAME="Example University", SECRET_KEY="not a secret", OPENEDX_TELEMETRY=[])

import jwt  # noqa: E402
from cryptography.hazmat.primitives.asymmetric import rsa  # noqa: E402
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat  # noqa: E402
from lti_consumer.data import Lti1p3LaunchData  # noqa: E402
from lti_consumer.lti_1p3.consumer import LtiAdvantageConsumer  # noqa: E402

TOOL = sys.argv[1]
OTHER_KEY, _OWN = (rsa.generate_private_key(65537, 2048) for _ in range(2))
KEY = _OWN.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()
SPECIFICATION = "https://purl.imsglobal.org/spec/lti"
STATE = {"scores": [], "items": [], "members": [], "faults": [], "registration": None}


@functools.cache
def _configured():
    launch = f"{TOOL}/lti/launch"
    made = LtiAdvantageConsumer(
        HERE, f"{TOOL}/lti/login", launch, "client-1", "deployment-1", KEY, "key-1", [launch], None, f"{TOOL}/lti/keys"
    )
    made.enable_deep_linking(launch, f"{HERE}/chosen")
    return made


def consumer():
    """Return a copy for one request. Loading the key again would take longer than all else."""
    made = copy.copy(_configured())
    made.extra_claims = {}
    return made


def course(query):
    message = "LtiDeepLinkingRequest" if "choose" in query else "LtiResourceLinkRequest"
    data = Lti1p3LaunchData(json.dumps(query), query["role"], "config", str(time.time()), message_type=message)
    login = escape(consumer().prepare_preflight_url(data))
    return (
        f'<iframe src="{login}" width="900" height="600"></iframe>'
        if "frame" in query
        else f'<a href="{login}">Quiz</a>'
    )


def authenticate(query):
    platform, user = consumer(), json.loads(query["login_hint"])
    platform.set_user_data(user["user"], user["role"], user["user"].title(), f"{user['user']}@example.edu")
    platform.set_context_claim(user.get("course", "ml"), context_title="Machine Learning")
    platform.set_resource_link_claim("link")
    platform.set_custom_parameters({"quizgen": user.get("target", "")})
    platform.enable_ags(f"{HERE}/columns", f"{HERE}/columns/{user.get('target')}")
    platform.enable_nrps(f"{HERE}/members")
    fields = platform.generate_launch_request(query)
    if "change" in user:
        claims = jwt.decode(fields["id_token"], options={"verify_signature": False}) | json.loads(user["change"])
        key = OTHER_KEY if "other_key" in claims else _OWN
        fields["id_token"] = jwt.encode(claims, key, "RS256", {"kid": "key-1"})
    inputs = "".join(f'<input type="hidden" name="{name}" value="{escape(value)}">' for name, value in fields.items())
    form = f'<form method="post" action="{query["redirect_uri"]}">{inputs}</form>'
    return form + "<script>document.forms[0].submit()</script>"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        address, self.status, self.more = urlsplit(self.path), 200, {}
        reply = self.answer(address.path, dict(parse_qsl(address.query)), body)
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(self.status)
        kind = "text/html" if isinstance(reply, str) else "application/json"
        for name, value in {"Content-Type": kind, "Content-Length": len(content), **self.more}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def check(self, scope):
        assert consumer().check_token(self.headers["Authorization"].removeprefix("Bearer "), [SPECIFICATION + scope])

    def score(self, column, score):
        self.check("-ags/scope/score")
        if STATE["faults"] and (fault := STATE["faults"].pop(0)):
            time.sleep(fault == "silence")
            self.status = 503
            return "Down for maintenance"
        earlier = [
            one["timestamp"] for one in STATE["scores"] if (one["column"], one["userId"]) == (column, score["userId"])
        ]
        if earlier and earlier[-1][:19] >= score["timestamp"][:19]:
            self.status = 409
        else:
            STATE["scores"].append({"column": column, **score})
        return {}

    def answer(self, path, query, body):
        match path.split("/")[1:]:
            case ["course"]:
                return course(query)
            case ["authenticate"]:
                return authenticate(query)
            case ["keys"]:
                return consumer().get_public_keyset()
            case ["token"]:
                return consumer().access_token(dict(parse_qsl(body)))
            case ["chosen"]:
                STATE["items"] = consumer().check_and_decode_deep_linking_token(dict(parse_qsl(body))["JWT"])
                return "The link is added."
            case ["columns", column, "scores"]:
                return self.score(column, json.loads(body))
            case ["columns", column, "results"]:
                self.check("-ags/scope/result.readonly")
                sent = [one for one in STATE["scores"] if (one["column"], one["userId"]) == (column, query["user_id"])]
                # Like Moodle, it keeps no more than the maximum.
                most = sent[-1]["scoreMaximum"]
                kept = {"resultScore": min(sent[-1]["scoreGiven"], most), "resultMaximum": most}
                return [{"userId": query["user_id"], **kept}]
            case ["members"]:
                self.check("-nrps/scope/contextmembership.readonly")
                start = int(query.get("start", 0))
                if start + 2 < len(STATE["members"]):
                    self.more = {"Link": f'<{HERE}/members?start={start + 2}>; rel="next"'}
                return {"members": STATE["members"][start : start + 2]}
            case ["configuration"]:
                paths = {"authorization_endpoint": "authenticate", "token_endpoint": "token", "jwks_uri": "keys"}
                addresses = {
                    name: f"{HERE}/{end}" for name, end in (paths | {"registration_endpoint": "tools"}).items()
                }
                return {"issuer": HERE, f"{SPECIFICATION}-platform-configuration": {}, **addresses}
            case ["tools"]:
                assert self.headers["Authorization"] == "Bearer permit"
                STATE["registration"] = json.loads(body)
                # Canvas names the deployment at the top level.
                return {"client_id": "client-1", "deployment_id": "deployment-1", **STATE["registration"]}
        STATE.update(json.loads(body or "{}"))
        return STATE

    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
# To a browser, this name is another site than the tool's 127.0.0.1.
HERE = f"http://localhost:{server.server_port}"
print(HERE, flush=True)
server.serve_forever()

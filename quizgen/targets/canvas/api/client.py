"""Requests to one Canvas course, with its pages, its throttling, its background jobs and its file hosts."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from time import monotonic, sleep
from typing import Any, NamedTuple, TypeVar

import httpx
from pydantic import BaseModel, TypeAdapter, ValidationError

from quizgen.errors import QuizgenError
from quizgen.tables.reading import MAX_TABLE_BYTES
from quizgen.targets.canvas.api.replies import Progress, Upload
from quizgen.targets.canvas.api.site import Site, resolved

TIMEOUT_SECONDS = 60.0
TRIES = 6
MAX_PAGES = 2_000
MAX_REDIRECTS = 5
_LONGEST_PAUSE_SECONDS = 60
_PASSING_FAULTS = (500, 502, 503, 504)
_ADVICE = {
    401: "Check CANVAS_TOKEN: it may have expired, or its owner may lack this right in the course.",
    403: "The token's owner may lack this right in the course.",
    404: "Check CANVAS_URL and the ids that you gave.",
}
_Model = TypeVar("_Model", bound=BaseModel)
_Result = TypeVar("_Result")


class Refusal(QuizgenError):
    """A reply with an error status."""

    status: int


class Unanswered(QuizgenError):
    """No reply came, so the request may or may not have had its effect."""


class _Reply(NamedTuple):
    response: httpx.Response
    body: bytes

    @property
    def is_throttled(self) -> bool:
        status = self.response.status_code
        return status == 429 or (status == 403 and b"Rate Limit Exceeded" in self.body)


class Course:
    """Paths are relative to the course's own, unless they begin with a slash."""

    def __init__(self, site: Site, number: int, http: httpx.Client, wait_seconds: float) -> None:
        self.site, self.number, self._http, self._wait_seconds = site, number, http, wait_seconds
        self._root = site.url.join(f"/api/v1/courses/{number}/")
        self.new_quizzes = f"/api/quiz/v1/courses/{number}/quizzes"

    def page_for(self, path: str) -> str:
        """Return the address at which a person sees something in the course."""
        return str(self.site.url.join(f"/courses/{self.number}/{path}"))

    def get(self, model: type[_Model], path: str, query: Mapping[str, Any] | None = None) -> _Model:
        return self._parsed(TypeAdapter(model), self._call("GET", self._address(self._root, path, query)))

    def send(self, model: type[_Model], path: str, body: object, method: str = "POST") -> _Model:
        return self._parsed(TypeAdapter(model), self._call(method, self._address(self._root, path), json=body))

    def each(self, model: type[_Model], path: str, query: Mapping[str, Any] | None = None) -> Iterator[_Model]:
        """Yield a list's entries, and fetch each page only when it is needed."""
        adapter = TypeAdapter(list[model])  # type: ignore[valid-type]
        url = self._address(self._root, path, {**(query or {}), "per_page": 100})
        seen: set[httpx.URL] = set()
        while url not in seen and len(seen) < MAX_PAGES:
            seen.add(url)
            reply = self._call("GET", url)
            yield from self._parsed(adapter, reply)
            if "next" not in reply.response.links:
                return
            url = self._address(url, reply.response.links["next"]["url"])
        raise QuizgenError(f"Canvas's list of {path} repeats itself, or has more than {MAX_PAGES:,} pages.")

    def wait_for(self, job: str, result: Callable[[], _Result | None]) -> _Result:
        """Ask for a background job's result until there is one."""
        end, pause = monotonic() + self._wait_seconds, 0.5
        while (found := result()) is None:
            if monotonic() >= end:
                raise QuizgenError(
                    f"Canvas has not finished {job} after {self._wait_seconds:g} s, and may still do so. "
                    "Run the command again later, or with a longer --wait."
                )
            sleep(pause)
            pause = min(2 * pause, 5)
        return found

    def finished(self, job: str, progress_path: str) -> Progress:
        def ended() -> Progress | None:
            progress = self.get(Progress, progress_path)
            return None if progress.workflow_state in ("queued", "running") else progress

        return self.wait_for(job, ended)

    def upload(self, upload: Upload, name: str, content: bytes, media: str) -> None:
        """Send a file where Canvas said to. The fields are signed, and stand in for the token."""
        if not upload.upload_url:
            reason = self.site.quoted(upload.message or "no reason given")
            raise QuizgenError(f"Canvas will not take the file: {reason}.")
        address, files = self._address(self._root, upload.upload_url), {"file": (name, content, media)}
        self._followed(self._sent("POST", address, data=upload.upload_params, files=files))

    def download(self, address: str) -> bytes:
        url = self._address(self._root, address)
        return self._followed(self._sent("GET", url, with_token=self.site.owns(url))).body

    def _address(self, base: httpx.URL, link: str, query: Mapping[str, Any] | None = None) -> httpx.URL:
        if (url := resolved(base, link)) is None:
            raise QuizgenError("Canvas gave a link that is not an address.")
        return url.copy_merge_params(query) if query else url

    def _call(self, method: str, url: httpx.URL, **content: Any) -> _Reply:
        for _ in range(MAX_REDIRECTS + 1):
            if not self.site.owns(url):
                raise QuizgenError(
                    f"Canvas pointed to {self._host(url)}, and the token goes only to CANVAS_URL. "
                    "If that is your Canvas site's real address, set CANVAS_URL to it."
                )
            reply = self._sent(method, url, with_token=True, **content)
            if not reply.response.has_redirect_location:
                return self._checked(reply)
            url = self._address(url, reply.response.headers["Location"])
        raise QuizgenError(f"Canvas redirected a request more than {MAX_REDIRECTS} times.")

    def _followed(self, reply: _Reply) -> _Reply:
        """Follow a file between Canvas and its storage. Only the steps that are on Canvas carry the token."""
        for _ in range(MAX_REDIRECTS + 1):
            if not reply.response.has_redirect_location:
                return self._checked(reply)
            url = self._address(reply.response.url, reply.response.headers["Location"])
            reply = self._sent("GET", url, with_token=self.site.owns(url))
        raise QuizgenError(f"Canvas redirected a file more than {MAX_REDIRECTS} times.")

    def _sent(self, method: str, url: httpx.URL, *, with_token: bool = False, **content: Any) -> _Reply:
        """Return the reply. Try again after a passing fault, unless Canvas might then do something twice."""
        if not self.site.can_carry_files(url):
            raise QuizgenError(f"Canvas pointed to {self._host(url)}, which is not encrypted. Nothing went there.")
        headers = {"Authorization": f"Bearer {self.site.token}"} if with_token else {}
        for tried in range(1, TRIES + 1):
            pause = 2 ** (tried - 1)
            try:
                reply = self._once(method, url, headers=headers, **content)
            except httpx.HTTPError as error:
                is_unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
                if tried == TRIES or (method == "POST" and not is_unsent):
                    raise self._unanswered(url, error) from None
            else:
                is_passing = reply.response.status_code in _PASSING_FAULTS and method != "POST"
                if tried == TRIES or not (reply.is_throttled or is_passing):
                    break
                asked = reply.response.headers.get("Retry-After", "")
                pause = int(asked) if asked.isdecimal() and len(asked) < 9 else pause
            sleep(min(pause, _LONGEST_PAUSE_SECONDS))
        return reply

    def _once(self, method: str, url: httpx.URL, **content: Any) -> _Reply:
        # A session cookie is as good as the token, and cookies also go to other ports and to subdomains.
        self._http.cookies.clear()
        body = bytearray()
        with closing(self._http.send(self._http.build_request(method, url, **content), stream=True)) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > MAX_TABLE_BYTES:
                    raise QuizgenError(f"Canvas's reply is larger than the limit of {MAX_TABLE_BYTES / 10**6:g} MB.")
        return _Reply(response, bytes(body))

    def _host(self, url: httpx.URL) -> str:
        return self.site.quoted(f"{url.scheme}://{url.netloc.decode()}")

    def _unanswered(self, url: httpx.URL, error: httpx.HTTPError) -> QuizgenError:
        is_slow = isinstance(error, httpx.TimeoutException)
        reason = f"nothing for {TIMEOUT_SECONDS:g} s" if is_slow else self.site.quoted(str(error)).rstrip(".")
        return Unanswered(f"no answer from {self._host(url)} ({reason}). It is safe to run the command again.")

    def _checked(self, reply: _Reply) -> _Reply:
        response = reply.response
        if response.is_success:
            return reply
        if reply.is_throttled:
            raise QuizgenError(f"Canvas still limits this token's requests after {TRIES} tries. Try again later.")
        is_canvas = self.site.owns(response.url)
        who = "Canvas" if is_canvas else f"Canvas's file storage at {self._host(response.url)}"
        said = self.site.quoted(_complaint(reply.body)).rstrip(".") or response.reason_phrase
        advice = _ADVICE.get(response.status_code, "") if is_canvas else ""
        asked = self.site.quoted(f"{response.request.method} {response.url.path}")
        refusal = Refusal(
            f"{who} answered {asked} with {response.status_code}: {self.site.quoted(said)}. {advice}".strip()
        )
        refusal.status = response.status_code
        raise refusal

    def _parsed(self, adapter: TypeAdapter[_Result], reply: _Reply) -> _Result:
        try:
            return adapter.validate_json(reply.body if reply.response.status_code != 204 else b"{}")
        except ValidationError:
            path = self.site.quoted(reply.response.url.path)
            raise QuizgenError(f"the reply to {path} is not what Canvas's API gives. Check CANVAS_URL.") from None


def _complaint(body: bytes) -> str:
    """Return the messages in an error's JSON, which Canvas nests in several ways."""

    def messages(value: object) -> Iterator[str]:
        if isinstance(value, dict):
            value = [value["message"]] if "message" in value else list(value.values())
        if isinstance(value, list):
            yield from (message for inner in value for message in messages(inner))
        elif isinstance(value, str):
            yield value

    try:
        return "; ".join(messages(json.loads(body)))
    except (ValueError, RecursionError):
        return ""


@contextmanager
def connected(site: Site, number: int, wait_seconds: float) -> Iterator[Course]:
    try:
        # A proxy named in the environment would be handed a local site's unencrypted requests, token and all.
        http = httpx.Client(timeout=TIMEOUT_SECONDS, trust_env=not site.is_local, headers={"User-Agent": "quizgen"})
    except (httpx.InvalidURL, ValueError, ImportError, OSError):
        message = "the network settings cannot be used. Check HTTPS_PROXY and ALL_PROXY (HTTP only), and SSL_CERT_FILE."
        raise QuizgenError(message) from None
    with http:
        yield Course(site, number, http, wait_seconds)

"""Which Canvas to talk to, and which addresses may be trusted with what."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import httpx

from quizgen.errors import QuizgenError

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_LONGEST_QUOTE = 400


@dataclass(frozen=True, slots=True)
class Site:
    url: httpx.URL
    token: str = field(repr=False)

    @property
    def is_local(self) -> bool:
        return self.url.host in _LOOPBACK

    def owns(self, url: httpx.URL) -> bool:
        return (url.scheme, url.host, url.port) == (self.url.scheme, self.url.host, self.url.port)

    def can_carry_files(self, url: httpx.URL) -> bool:
        """Say whether keys and students' answers may travel to or from an address."""
        return url.scheme == "https" or (url.scheme == "http" and self.is_local and url.host in _LOOPBACK)

    def quoted(self, text: str) -> str:
        """Return a server's words fit for a terminal: one short line, without the token if it was echoed."""
        words = "".join(sign if sign.isprintable() else " " for sign in text.replace(self.token, "[token]"))
        return " ".join(words.split())[:_LONGEST_QUOTE]


def resolved(base: httpx.URL, link: str) -> httpx.URL | None:
    """Return where a link leads, or None if no socket could be opened for it."""
    try:
        url = base.join(link)
        # httpx lets these faults through until the request, where they are not its own kind of error.
        url.raw_host.decode().encode("idna")
        return url if url.host and 0 <= (url.port or 0) <= 65_535 else None
    except (httpx.InvalidURL, ValueError):
        return None


def site_from(environment: Mapping[str, str]) -> Site:
    """Read CANVAS_URL and CANVAS_TOKEN. No error repeats either, since one is easily pasted for the other."""
    address, token = (environment.get(name, "").strip() for name in ("CANVAS_URL", "CANVAS_TOKEN"))
    url = resolved(httpx.URL(), address)
    if url is None or url.userinfo or url.scheme not in ("http", "https"):
        raise QuizgenError("set CANVAS_URL to your Canvas site's address, such as https://canvas.example.edu.")
    if not re.fullmatch(r"[!-~]+", token):
        raise QuizgenError(
            'set CANVAS_TOKEN to an access token, with no spaces. Canvas makes one under "Account", "Settings".'
        )
    # An address copied from the browser goes on to name a course or a page.
    site = Site(httpx.URL(scheme=url.scheme, host=url.host, port=url.port), token)
    if not site.can_carry_files(site.url):
        raise QuizgenError("CANVAS_URL must begin with https://, or the token would travel unencrypted.")
    return site

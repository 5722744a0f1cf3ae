"""Listening for requests."""

from __future__ import annotations

import gc
import logging
import socket
import sys
import time
from collections.abc import Callable
from typing import cast
from urllib.parse import urlsplit

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from quizgen.errors import QuizgenError
from quizgen.service.accounts.users import find_owner
from quizgen.service.app import create_app
from quizgen.service.context import Service
from quizgen.service.jobs.dispatching import Dispatcher
from quizgen.service.web.context import ARRIVED
from quizgen.service.web.guards import MAX_UPLOAD_BYTES

MAX_CONNECTIONS = 2_000
_IDLE_SECONDS = 20
_THREADS = 24
"""Most of them only ever wait, for the database or for a job."""


class _StampingParser(HTTPRequestParser):
    arrived = 0.0

    def received(self, data: bytes) -> int:
        self.arrived = time.monotonic()
        return super().received(data)


class _StampingTask(WSGITask):
    def get_environment(self) -> dict[str, object]:
        return super().get_environment() | {ARRIVED: cast(_StampingParser, self.request).arrived}


class StampingChannel(HTTPChannel):
    """Tells the application when a request's last byte came. At a deadline, time in the queue must not make it late."""

    parser_class = _StampingParser
    task_class = _StampingTask


def _allow_connections() -> None:
    """Raise the limit on open files, which is often below the size of a class."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MAX_CONNECTIONS if hard == resource.RLIM_INFINITY else min(hard, 2 * MAX_CONNECTIONS)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def serve(service: Service, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until interrupted. `announce` gets the instructor's link once the port is open."""
    public = urlsplit(service.settings.url)
    if service.settings.url and (public.scheme not in ("http", "https") or not public.netloc):
        raise QuizgenError("write --url in full, as in https://quiz.example.edu.")
    try:
        listening = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = (error.strerror or str(error)).split(" (")[0]
        raise QuizgenError(f"cannot listen on {host}, port {port}: {cause}. Try another --port or --host.") from None
    _allow_connections()
    # A full collection stops all requests for tenths of a second. This makes it rare.
    gc.set_threshold(10_000, 10, 100)
    # A save gives up the interpreter's lock at each query. Beside a long page, it would wait 5 ms for it every time.
    sys.setswitchinterval(0.0003)
    # A class that arrives at once queues for a moment, and that is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        create_app(service),
        sockets=[listening],
        threads=_THREADS,
        connection_limit=MAX_CONNECTIONS,
        asyncore_use_poll=True,
        channel_timeout=_IDLE_SECONDS,
        cleanup_interval=5,
        # Up to this size, the application gives the refusal, in words.
        max_request_body_size=2 * MAX_UPLOAD_BYTES,
        url_scheme=public.scheme or "http",
        url_prefix=public.path,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = StampingChannel
    name = socket.gethostname() if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    address = service.settings.url or f"http://{name}:{listening.getsockname()[1]}"
    announce(f"{address}/signin/{find_owner(service.database).subject}")
    Dispatcher(service).start()
    server.run()

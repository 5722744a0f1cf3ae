"""HTTP servers on the loopback address that record what they are sent and can be told to misbehave."""

import json
import re
import sys
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

SILENCE, HANG_UP = "silence", "hang up"
LOST = "do it, and lose the reply"


@dataclass
class Request:
    method: str
    target: str
    headers: object
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return parse_qs(urlsplit(self.target).query)

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)

    @property
    def whole(self):
        return f"{self.target}\n{self.headers}".encode() + self.body


@dataclass
class Reply:
    status: int
    body: object = b""
    headers: dict = field(default_factory=dict)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        reply = self.server.reply_to(Request(self.command, self.path, self.headers, body))
        if reply == SILENCE:
            self.server.closing.wait()
        elif reply != HANG_UP:
            content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(content), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.faults, self.crashes, self.closing = [], [], [], threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,)).start()

    def fail(self, pattern, *replies):
        """Give these replies to the next requests whose "METHOD /path" ends with the pattern. None lets one by."""
        self.faults += [(pattern, reply) for reply in replies]

    def seen(self, pattern):
        return [one for one in self.requests if re.search(f"{pattern}$", f"{one.method} {one.path}")]

    def reply_to(self, request):
        self.requests.append(request)
        for fault in self.faults:
            if re.search(f"{fault[0]}$", f"{request.method} {request.path}"):
                self.faults.remove(fault)
                if fault[1] == LOST:
                    return self.answer(request) and HANG_UP
                return fault[1] or self.answer(request)
        return self.answer(request)

    def handle_error(self, request, client_address):
        if not isinstance(error := sys.exception(), ConnectionError):
            self.crashes.append(error)

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert not self.crashes, self.crashes

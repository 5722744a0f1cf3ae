"""Visitors to the service, who know only what its pages and downloads tell them."""

import csv
import io
import re
from contextlib import contextmanager
from datetime import UTC, datetime
from unittest import mock

from flask import Flask
from jinja2 import BytecodeCache
from lxml import html
from sqlalchemy import event
from werkzeug.routing import Rule

from quizgen.service.app import create_app
from quizgen.service.context import Service
from quizgen.service.staff import INSTRUCTOR, secret

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC).timestamp()
JSON = {"Accept": "application/json"}


class Visitor:
    def __init__(self, app, home="/"):
        self.client, self.home, self.csrf = app.test_client(), home, ""

    def _seen(self, response, status):
        assert response.status_code == status, (
            re.findall(r'role="alert">([^<]+)', response.text) or response.text[-500:]
        )
        if response.mimetype == "text/html":
            response.page = html.fromstring(response.text)
            response.words = " ".join(response.page.find(".//main").text_content().split())
            self.csrf = next(iter(response.page.xpath("//input[@name='csrf']/@value")), self.csrf)
        return response

    def get(self, path=None, status=200):
        return self._seen(self.client.get(path or self.home, follow_redirects=True), status)

    def post(self, path, data=(), status=200, headers=None):
        data = {"csrf": self.csrf, **dict(data)}
        return self._seen(self.client.post(path, data=data, follow_redirects=True, headers=headers), status)

    def rows(self, path):
        return list(csv.DictReader(io.StringIO(self.get(path).text.removeprefix("\ufeff"))))


class Student(Visitor):
    def start(self):
        self.get()
        page = self.post(f"{self.home}/start")
        self.a = int(found[1]) if (found := re.search(r"a=(7\d{4})", page.words)) else None
        return page

    def save(self, status=200, **answers):
        data = answers | {f"was-{name}": "unknown" for name in answers}
        return self.post(f"{self.home}/answers", data, status, JSON)

    def hand_in(self, **answers):
        self.save(**answers)
        return self.post(f"{self.home}/answers", {"submit": "yes"})

    def held(self, name):
        """Return the answer that the service holds, while the quiz is open."""
        return self.get().page.xpath("//input[@name=$name]/@value", name=f"was-{name}")[0]


class Voter(Visitor):
    def vote(self, answer):
        stamp = self.get(f"{self.home}/stamp").json["stamp"]
        return self.post(f"{self.home}/vote", {"q1a": answer, "stamp": stamp})


@contextmanager
def full_disk(database):
    """Let an SQLite database grow no further. SQLite then gives the error that it gives on a full disk."""

    def limit(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")

    with database.engine.connect() as connection:
        connection.exec_driver_sql("VACUUM")
    event.listen(database.engine, "connect", limit)
    database.engine.dispose()
    yield
    event.remove(database.engine, "connect", limit)
    database.engine.dispose()


def upload(text, name="file.csv"):
    return io.BytesIO(text.encode()), name


class CompiledTemplates(BytecodeCache):
    """Each test has an application of its own, and compiling its templates takes longer than most tests."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.checksum + bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.checksum + bucket.key] = bucket.code


class CompiledRule(Rule):
    """Werkzeug compiles two functions for each route of each application, and they too can be shared."""

    def _compile_builder(self, append_unknown=True):
        key = self.rule, repr(self.defaults), append_unknown
        if key not in BUILDERS:
            BUILDERS[key] = super()._compile_builder(append_unknown)
        return BUILDERS[key]


COMPILED, BUILDERS = CompiledTemplates(), {}


class Site:
    def __init__(self, database, course):
        self.database, self.course, self.now = database, course, NOON
        with mock.patch.object(Flask, "url_rule_class", CompiledRule):
            self.app = create_app(Service(database, [course], clock=lambda: self.now))
        self.app.jinja_env.bytecode_cache = COMPILED
        self.token = secret(database, INSTRUCTOR)
        self.instructor = self.signed_in(f"/signin/{self.token}")

    def signed_in(self, link):
        visitor = Visitor(self.app, "/exams")
        visitor.get(link)
        return visitor

    def assistant(self, name):
        page = self.instructor.post("/assistants", {"name": name}).page
        return self.signed_in(page.xpath("//li[.//strong=$name]//code/text()", name=name)[0])

    def build(self, text="", **schedule):
        """Build an exam, by default the course's, and return the address of its page."""
        roster = upload((self.course / "roster.csv").read_text())
        data = {"text": text or (self.course / "exam.yaml").read_text(), "roster": roster, "to": "canvas"}
        with mock.patch("quizgen.workflows.build.secrets", token_hex=lambda _: "the-secret-seed"):
            self.exam = self.instructor.post("/exams/new", data).request.path
        self.schedule(**schedule)
        return self.exam

    def schedule(self, **fields):
        fields = {"online": "on", "minutes": "30"} | fields
        return self.instructor.post(f"{self.exam}/schedule", {name: value for name, value in fields.items() if value})

    def students(self):
        links = self.instructor.rows(f"{self.exam}/files/links.csv")
        return [Student(self.app, row["link"].removeprefix("http://localhost")) for row in links]

    def scores(self):
        return [row["score"] or row["status"] for row in self.instructor.rows(f"{self.exam}/files/scores.csv")]

    def answers(self, student):
        return [
            row["answer"] for row in self.instructor.rows(f"{self.exam}/files/marks.csv") if row["student"] == student
        ]

    def release_feedback(self):
        self.instructor.post(f"{self.exam}/feedback", {"released": "yes"})

    def poll(self, **what):
        """Start a live poll, and return the lecturer's address and the room's."""
        path = self.instructor.post("/polls", what).request.path
        return path, path.replace("/polls/", "/p/")

    def advance(self, path, move=""):
        stamp = self.instructor.get(f"{path}/chart").json["stamp"]
        return self.instructor.post(f"{path}/advance", {"stamp": stamp, "move": move})

    def reveals(self, **what):
        """Start a poll, and return its address and the page of each part, revealed after two rounds."""
        polls, pages = self.app.extensions["quizgen"].polls, []
        with mock.patch("quizgen.service.pages.presenting.secrets", token_hex=lambda _: "the-secret-seed"):
            path, _ = self.poll(**what)
        code = path.split("/")[-1]
        while polls.find(code).phase == "waiting" or "next" in polls.moves(polls.find(code)):
            for move in ("", "close", "again", "close_and_reveal"):
                polls.move(polls.find(code), move, self.now)
            pages.append(self.instructor.client.get(path).text)
        return path, pages

    def voter(self, path, student):
        visitor = Voter(self.app, path)
        visitor.get()
        self.now += 0.001
        visitor.post(f"{path}/join", {"student": student, "insist": student})
        return visitor

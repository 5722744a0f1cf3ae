"""Visitors to the service, who know only what its pages and downloads tell them."""

import csv
import io
import re
import threading
from contextlib import contextmanager
from contextvars import Context
from datetime import UTC, datetime
from functools import partial
from unittest import mock

from flask import Flask, request
from jinja2 import BytecodeCache
from lxml import html
from sqlalchemy import event
from werkzeug.datastructures import MultiDict
from werkzeug.routing import Rule

from quizgen.service.accounts.users import find_owner
from quizgen.service.app import create_app
from quizgen.service.assignments.reads import get_assignment
from quizgen.service.assignments.releases import load_release
from quizgen.service.context import Settings
from quizgen.service.courses.reads import all_courses
from quizgen.service.jobs.running import run_pending_jobs
from quizgen.service.polls import live
from quizgen.service.startup import open_service
from quizgen.service.web.context import current_page, wants_json

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC).timestamp()
JSON = {"Accept": "application/json"}


class Visitor:
    def __init__(self, app, home="/"):
        self.client, self.home, self.csrf, self.last_page = app.test_client(), home, "", ""

    def _seen(self, response, status):
        assert response.status_code == status, (
            re.findall(r'role="alert"[^>]*>(?:<p>)?([^<]+)', response.text) or response.text[-500:]
        )
        if response.mimetype == "text/html":
            response.page = html.fromstring(response.text)
            response.words = " ".join(response.page.find(".//main").text_content().split())
            self.csrf = next(iter(response.page.xpath("//input[@name='csrf']/@value")), self.csrf)
            self.last_page = next(iter(response.page.xpath("//input[@name='page']/@value")), self.last_page)
        return response

    def get(self, path=None, status=200):
        return self._seen(self.client.get(path or self.home, follow_redirects=True), status)

    def post(self, path, data=(), status=200, headers=None):
        data = {"csrf": self.csrf, "page": self.last_page, **dict(data)}
        return self._seen(self.client.post(path, data=data, follow_redirects=True, headers=headers), status)

    def confirm(self, preview, why="A reason", status=200):
        assert preview.page.xpath("//form[@id='confirmation']"), preview.words
        return self.post(preview.request.path, {"why": why}, status)

    def submit(self, page, button, status=200, **typed):
        """Send the form that has this button, as a browser would."""
        (form,) = page.page.xpath("//form[.//button[normalize-space()=$button]]", button=button)
        (pressed,) = form.xpath(".//button[normalize-space()=$button]", button=button)
        data = MultiDict((name, value.removeprefix("\n")) for name, value in form.form_values())
        for name, value in ({pressed.get("name"): pressed.get("value", "")} if pressed.get("name") else {}).items():
            data[name] = value
        for name, value in typed.items():
            data.setlist(name, value if isinstance(value, list) else [value])
        address = pressed.get("formaction") or form.get("action") or data.get("page") or page.request.path
        return self.post(address, data.to_dict(flat=False), status)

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
    """The service in this process. Jobs run in the thread of a request, after a form and when the clock has moved."""

    def __init__(self, data, course=None, database_url="", now=NOON, **settings):
        self.course, self.now, self._working, self._worked_at = course, now, threading.Lock(), None
        self.service = open_service(Settings(data, database_url, course_folder=course, **settings), lambda: self.now)
        self.service.wake_workers, self.database = self.work, self.service.database
        with mock.patch.object(Flask, "url_rule_class", CompiledRule):
            self.app = create_app(self.service)
        self.app.testing = True
        self.app.jinja_env.bytecode_cache = COMPILED
        self.app.before_request(self._catch_up)
        self.app.after_request(self._follow_form)
        self.token = find_owner(self.database).subject
        self.home = f"/courses/{all_courses(self.database)[0].id}"
        self.instructor = self.signed_in(f"/signin/{self.token}")

    def _catch_up(self):
        if self._worked_at != self.now:
            self.work()

    def _follow_form(self, response):
        if request.method == "POST" and not (wants_json() or current_page().may_see_keys):
            self.work()
        return response

    def work(self):
        with self._working:
            self._worked_at = self.now
            Context().run(run_pending_jobs, self.service)

    def signed_in(self, link, kind=Visitor):
        visitor = kind(self.app, self.home)
        visitor.get(link)
        return visitor

    def assistant(self, name, role="assistant"):
        page = self.instructor.post(f"{self.home}/staff", {"name": name, "role": role}).page
        return self.signed_in(page.xpath("//li[.//strong=$name]//code/text()", name=name)[0])

    def enrol(self, roster="", **fields):
        file = upload(roster or (self.course / "roster.csv").read_text())
        return self.instructor.confirm(self.instructor.post(f"{self.home}/people", {"roster": file, **fields}))

    def student(self, student):
        """Return a student who has signed in to the course."""
        links = {row["student"]: row["link"] for row in self.instructor.rows(f"{self.home}/people/links.csv")}
        return self.signed_in(links[student], Student)

    def build(self, text="", **schedule):
        """Build an exam, by default the course's, and return the address of its page."""
        roster = upload((self.course / "roster.csv").read_text())
        data = {"text": text or (self.course / "exam.yaml").read_text(), "roster": roster, "to": "canvas"}
        with mock.patch("quizgen.workflows.build.secrets", token_hex=lambda _: "the-secret-seed"):
            self.exam = self.instructor.post(f"{self.home}/new", data).request.path
        self.schedule(**schedule)
        return self.exam

    @property
    def assignment(self):
        return get_assignment(self.database, self.exam.split("/")[-1])

    @property
    def release(self):
        return load_release(self.database, self.assignment.release)

    def correct(self, action, why="A reason", **fields):
        preview = self.instructor.post(f"{self.exam}/corrections", {"action": action, **fields})
        return self.instructor.confirm(preview, why)

    def schedule(self, status=200, **fields):
        fields = {"online": "on", "minutes": "30"} | fields
        fields = {name: value for name, value in fields.items() if value}
        return self.instructor.post(f"{self.exam}/schedule", fields, status)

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
        path = self.instructor.post(f"{self.home}/polls", {"typed_ids": "on"} | what).request.path
        return path, path.replace("/polls/", "/p/")

    def advance(self, path, move=""):
        stamp = self.instructor.get(f"{path}/chart").json["stamp"]
        return self.instructor.post(f"{path}/advance", {"stamp": stamp, "move": move})

    def reveals(self, **what):
        """Start a poll, and return its address and the page of each part, revealed after two rounds."""
        with mock.patch("quizgen.service.polls.jobs.secrets", token_hex=lambda _: "the-secret-seed"):
            path, _ = self.poll(**what)
        find, pages = partial(live.find_poll, self.database, path.split("/")[-1]), []
        while find().state.phase == "waiting" or "next" in live.possible_moves(self.database, find()):
            for move in ("", "close", "again", "close_and_reveal"):
                live.make_move(self.database, find(), move, self.now)
            pages.append(self.instructor.client.get(path).text)
        return path, pages

    def voter(self, path, student):
        visitor = Voter(self.app, path)
        visitor.get()
        self.now += 0.001
        visitor.post(f"{path}/join", {"student": student, "insist": student})
        return visitor

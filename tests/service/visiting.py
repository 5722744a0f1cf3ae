"""Visitors to the service, who know only what its pages and downloads tell them."""

import csv
import io
import re
from datetime import UTC, datetime
from unittest import mock

from lxml import html

from quizgen.service.app import create_app
from quizgen.service.context import Service
from quizgen.service.staff import INSTRUCTOR, secret

NOON = datetime(2030, 3, 1, 12, tzinfo=UTC).timestamp()
JSON = {"Accept": "application/json"}


class Visitor:
    def __init__(self, app, home="/"):
        self.client, self.home, self.csrf = app.test_client(), home, ""

    def _seen(self, response, status):
        assert response.status_code == status, response.text[-1500:]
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
        return list(csv.DictReader(io.StringIO(self.get(path).text)))


class Student(Visitor):
    def start(self):
        self.get()
        page = self.post(f"{self.home}/start")
        self.a = int(re.search(r"a=(7\d{4})", page.words)[1])
        return page

    def save(self, status=200, **answers):
        data = answers | {f"was-{name}": "unknown" for name in answers}
        return self.post(f"{self.home}/answers", data, status, JSON)

    def hand_in(self, **answers):
        self.save(**answers)
        return self.post(f"{self.home}/answers", {"submit": "yes"})


def upload(text, name="file.csv"):
    return io.BytesIO(text.encode()), name


class Site:
    def __init__(self, database, course):
        self.database, self.course, self.now = database, course, NOON
        self.app = create_app(Service(database, [course], clock=lambda: self.now))
        self.token = secret(database, INSTRUCTOR)
        self.instructor = self.signed_in(f"/signin/{self.token}")

    def signed_in(self, link):
        visitor = Visitor(self.app, "/exams")
        visitor.get(link)
        return visitor

    def assistant(self, name):
        page = self.instructor.post("/assistants", {"name": name}).page
        return self.signed_in(page.xpath("//li[.//strong=$name]//code/text()", name=name)[0])

    def build(self, **schedule):
        """Build the course's exam, and return the address of its page."""
        roster = upload((self.course / "roster.csv").read_text())
        data = {"text": (self.course / "exam.yaml").read_text(), "roster": roster, "to": "canvas"}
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

    def release_feedback(self):
        self.instructor.post(f"{self.exam}/feedback", {"released": "yes"})

    def poll(self, **what):
        """Start a live poll, and return the lecturer's address and the room's."""
        path = self.instructor.post("/polls", what).request.path
        return path, path.replace("/polls/", "/p/")

    def advance(self, path):
        stamp = self.instructor.get(f"{path}/chart").json["stamp"]
        return self.instructor.post(f"{path}/advance", {"stamp": stamp})

    def voter(self, path, student):
        visitor = Visitor(self.app, path)
        visitor.get()
        visitor.post(f"{path}/join", {"student": student})
        return visitor

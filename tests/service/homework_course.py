"""A small course with homework, and students who do it."""

import re
from datetime import UTC, datetime

from lxml import html

from quizgen.service.assignments.reads import assignments_of
from tests.service.visiting import JSON, NOON, Student
from tests.writing import write

DAY = 86_400
DUE = NOON + DAY
SUM = """\
title: {title}
tags: [arithmetic]
params: {{a: "integer(70000, 79999)"}}
steps:
  size: conjunctions({features})
  total: a + size
  twice: 2 * total
prompt: {title}. Let $a = << a >>$.
parts:
  total: {{kind: number, ask: Add the number of conjunctions., answer: total}}
  twice: {{kind: number, ask: And twice that?, answer: twice}}
mistakes:
  subtracted: {{set: {{total: a - size}}, say: "You subtracted, and should have << total >>."}}
solution: SOLUTION-MARKER Add them.
"""
CHOICE = """\
title: Pick
tags: [arithmetic]
parts:
  pick:
    kind: choice
    ask: Which is even?
    shuffle: false
    options: [{text: one, say: One is odd.}, {text: two, correct: true}, {text: three}, {text: five}]
"""


def when(seconds):
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M")


def write_course(folder):
    """Homework is due a day after noon. It adds 3^4 = 81, and the mistake `two_to_the_m` adds 16."""
    for name, features in (("homework-sum", 4), ("old-sum", 5), ("exam-sum", 6), ("draft-sum", 7)):
        write(folder / f"questions/{name}.yaml", SUM.format(title=name, features=features))
    write(folder / "questions/pick.yaml", CHOICE)
    sheets = {
        "sheet": "questions/homework-sum, questions/pick",
        "old": "questions/old-sum",
        "final": "questions/exam-sum",
    }
    for name, questions in sheets.items():
        write(folder / f"{name}.yaml", f"title: The {name}\nquestions: [{questions}]\n")
    text = f"""\
title: Arithmetic
timezone: UTC
late: {{days: 1, credit: [0.5]}}
assignments:
  old: {{use: old, due: {when(NOON - 5 * DAY)}, tries: 2}}
  hw: {{use: sheet, due: {when(DUE)}, tries: 3}}
  final: {{use: final, opens: {when(NOON + 20 * DAY)}, closes: {when(NOON + 21 * DAY)}}}
"""
    write(folder / "course.yaml", text)


def key_of(site, name):
    return next(own.id for own in assignments_of(site.database, site.home.split("/")[-1]) if own.name == name)


def number_in(page):
    return int(re.search(r"a=(7\d{4})", page.words)[1])


class HomeworkStudent(Student):
    """Does what the page's script does."""

    def open(self, site, name="hw"):
        self.page = self.get(f"/s/{key_of(site, name)}")
        self.address, self.a = self.page.request.path, number_in(self.page)
        return self.page

    def button(self, question):
        return next(iter(self.page.page.xpath(f"//*[@id='result-{question}']//button/@value")), None)

    def send(self, check=None, status=200, **answers):
        data = answers | {f"was-{name}": "unknown" for name in answers} | ({"check": check} if check else {})
        reply = self.post(self.address, data, status, JSON).json
        return " ".join(html.fromstring(reply["panels"]).text_content().split()) if "panels" in reply else reply

    def check(self, question=1, **answers):
        self.page = self.get(self.address)
        return self.send(self.button(question), **answers)


def homework_student(site, student):
    links = {row["student"]: row["link"] for row in site.instructor.rows(f"{site.home}/people/links.csv")}
    visitor = site.signed_in(links[student], HomeworkStudent)
    visitor.open(site)
    return visitor

"""Moodle as its source describes it: importing the XML, marking an attempt, and writing the Responses report."""

import html
import re
from dataclasses import dataclass

from lxml import etree
from lxml.html import fromstring

ALTERNATIVE = re.compile(r"(?s)~?(=|%(-?[0-9]+)%)?(.+?(?<!\\|&)(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?")
FIELD = re.compile(r"(?s)\{([0-9]*):(NUMERICAL|SHORTANSWER|MULTICHOICE_V|MULTICHOICE|MULTIRESPONSE):(.*?)(?<!\\)\}")
ALLOWED = {100, 90, 83.33333, 80, 75, 70, 66.66667, 60, 50, 40, 33.33333, 30, 25, 20, 16.66667, 14.28571, 12.5}
ALLOWED |= {11.11111, 10, 5, 0}


def plain(markup):
    return " ".join(fromstring(f"<div>{markup}</div>").text_content().split())


@dataclass
class Field:
    type: str
    weight: float
    answers: list
    """Each is its text, its share and its feedback."""

    def mark(self, entry):
        """Return the share, the feedback and the report's summary. Options are given as their letters."""
        if self.type == "NUMERICAL":
            ranges = ((*map(float, text.split(":")), share, said) for text, share, said in self.answers)
            hits = [(share, said) for key, margin, share, said in ranges if entry and abs(float(entry) - key) <= margin]
            return (*(hits[0] if hits else (0, "")), entry)
        if self.type == "SHORTANSWER":
            return max(share * (text.lower() == entry.lower()) for text, share, _ in self.answers), "", entry
        picked = [self.answers[ord(letter) - 65] for letter in entry.split(";") if letter]
        summary = "; ".join(plain(text) for text, _, _ in picked)
        return max(0, sum(share for _, share, _ in picked)), " ".join(said for *_, said in picked), summary


def _decoded(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")


def _cloze_field(weight, kind, body):
    answers = [
        (_decoded(text), 1 if credit == "=" else int(percent or 0) / 100, _decoded(said))
        for credit, percent, text, said in ALTERNATIVE.findall(body)
    ]
    if kind == "MULTIRESPONSE":
        right = sum(share for _, share, _ in answers)
        answers = [(text, (share or -1) / right, said) for text, share, said in answers]
    return Field(kind, int(weight), answers)


class Question:
    def __init__(self, element, category):
        self.element, self.category, self.type = element, category, element.get("type")
        self.stem = element.findtext("questiontext/text")
        self.variant = re.search(r"\(ref (\w+)\)", self.stem)[1]
        self.fields = [_cloze_field(*found) for found in FIELD.findall(self.stem)]
        answers = [
            (
                ":".join(filter(None, (one.findtext("text"), one.findtext("tolerance")))),
                float(one.get("fraction")) / 100,
                one.findtext("feedback/text", ""),
            )
            for one in element.findall("answer")
        ]
        self.order = [text for text, *_ in answers]
        if self.type in ("numerical", "shortanswer", "multichoice", "truefalse"):
            assert {round(abs(100 * share), 5) for _, share, _ in answers} <= ALLOWED
            self.fields = [Field(self.type.upper(), 1, answers)]

    def attempt(self, entries):
        """Return the share of the points, the feedback and the report's cell, given what is in each field."""
        if self.type == "essay":
            return 0, "", entries[0] or "-"
        if self.type == "ordering":
            placed = [next(text for text in self.order if text[0] == letter) for letter in entries]
            return sum(map(str.__eq__, placed, self.order)) / len(placed), "", "; ".join(map(plain, placed))
        if self.type == "matching":
            pairs = [(one.findtext("text"), one.findtext("answer/text")) for one in self.element.findall("subquestion")]
            sides = {right[0]: right for _, right in pairs}
            rows = [(left, right, sides[at]) for (left, right), at in zip(pairs, entries, strict=False)]
            summary = "; ".join(f"{plain(left)} -> {plain(given)}" for left, _, given in rows)
            return sum(right == given for _, right, given in rows) / len(rows), "", summary
        marks = [field.mark(entry) for field, entry in zip(self.fields, entries, strict=True)]
        earned = sum(field.weight * share for field, (share, *_) in zip(self.fields, marks, strict=True))
        labelled = [f"part {n}: {summary}" for n, (*_, summary) in enumerate(marks, 1)]
        cell = "; ".join(labelled) if self.type == "cloze" else marks[0][2] or "-"
        return earned / sum(field.weight for field in self.fields), " ".join(said for _, said, _ in marks), cell


def imported(built):
    (path,) = (built.instructor / "moodle").iterdir()
    questions, category = {}, None
    for element in etree.parse(path).getroot():
        if element.get("type") == "category":
            category = element.findtext("category/text")
        else:
            question = Question(element, category)
            questions[question.variant] = question
    return questions


def report(attempts):
    """Return the report's rows. An attempt is an id, when it began, and its questions, each with its cell."""
    count = max(len(cells) for *_, cells in attempts)
    columns = [f"{word} {number + 1}" for number in range(count) for word in ("Question", "Response")]
    rows = [["Last name", "First name", "ID number", "Email address", "Status", "Started", "Grade/10.00", *columns]]
    for student, started, cells in attempts:
        texts = [text for question, cell in cells for text in (plain(FIELD.sub("_____", question.stem)), cell)]
        rows.append(["Mock", "Student", student, "", "Finished", started, "0.00", *texts])
    return [*rows, ["Overall average", *[""] * (len(rows[0]) - 1)]]


def entries(part, response):
    """Return what a student puts in a part's fields to give this response."""
    if part["kind"] == "matrix":
        return re.findall(r"[^][,; ]+", response)
    if part["kind"] in ("matching", "ordering"):
        return response.split(";")
    return [{"true": "A", "false": "B"}[response] if part["kind"] == "true_false" else response]

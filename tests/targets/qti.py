"""A QTI zip read, scored and reported on as Canvas does it, with none of quizgen's code."""

import html
import io
import re
import zipfile
from decimal import Decimal

from lxml import etree

from tests.targets.built import csv_of


def _parsed(data):
    root = etree.fromstring(data)
    for element in root.iter():
        element.tag = etree.QName(element).localname
    return root


def without_tags(html):
    """Student Analysis drops tags, and deletes named entities instead of decoding them."""
    return re.sub(r"&\w+;", "", re.sub(r"</?[^>]*>", "", html)).strip()


def as_reported(cell):
    """Student Analysis parses each finished cell as HTML, and keeps its text."""
    return " ".join(html.unescape(re.sub(r"<[A-Za-z/!?][^>]*(?:>|$)", "", cell)).split())


BLANKS, MATCHING, ORDERING = "fill_in_multiple_blanks_question", "matching_question", "ordering_question"


class Item:
    def __init__(self, element, points):
        self.element, self.points, self.ident = element, points, element.get("ident")
        self.type = element.xpath("string(.//qtimetadatafield[fieldlabel='question_type']/fieldentry)")
        self.stem = element.findtext("presentation/material/mattext")
        self.ref = re.search(r"\(ref (\w+)\)", self.stem)[1]
        letters = re.findall(r"\(part ([a-z])\)", self.stem) or re.findall(r"\[answer_([a-z])\d*\]", self.stem)
        self.positions = [ord(letter) - ord("a") for letter in dict.fromkeys(letters or "a")]
        power = re.search(r"Multiply your answer by \\\(10\^\{(-?\d+)\}", self.stem)
        self.power = int(power[1]) if power else 0
        self.choices = {
            field.get("ident"): {
                label.get("ident"): label.findtext(".//mattext") for label in field.iter("response_label")
            }
            for field in element.iter("response_lid")
        }

    def _holds(self, test, given):
        value = given.get(test.get("respident"), ())
        match test.tag:
            case "conditionvar" | "and":
                return all(self._holds(inner, given) for inner in test)
            case "or":
                return any(self._holds(inner, given) for inner in test)
            case "not":
                return not self._holds(test[0], given)
            case "varequal":
                return float(test.text) == float(value) if self.type == "numerical_question" else test.text in value
            case "vargte":
                return float(value) >= float(test.text)
            case "varlte":
                return float(value) <= float(test.text)
        assert test.tag == "other"
        return True

    def _met(self, given):
        for condition in self.element.iter("respcondition"):
            if self._holds(condition.find("conditionvar"), given):
                yield condition
                if condition.get("continue") == "No":
                    break

    def score(self, given):
        """`given` holds, under each field's ident, the chosen labels' idents or the entry."""
        if self.type == "multiple_answers_question":
            right, ticked = set(self.element.xpath(".//and/varequal/text()")), set(given["response1"])
            return self.points * max(0, len(ticked & right) - len(ticked - right)) / len(right)
        if self.type == BLANKS:
            hits = [
                given[name].strip().lower() in map(str.lower, texts.values()) for name, texts in self.choices.items()
            ]
            return self.points * sum(hits) / len(hits)
        keys = self.element.xpath(".//varequal/text()")
        if self.type == "short_answer_question":
            return self.points * (given["response1"].lower() in map(str.lower, keys))
        if self.type == ORDERING:
            return self.points * (given["response1"] == keys)
        total = sum(float(condition.findtext("setvar") or 0) for condition in self._met(given))
        boxes = len(self.choices) or 1
        return self.points * (round(total * boxes / 100) / boxes)

    def feedback(self, given):
        shown = [link.get("linkrefid") for condition in self._met(given) for link in condition.iter("displayfeedback")]
        return [self.element.findtext(f"itemfeedback[@ident='{ident}']//mattext") for ident in shown]

    def given(self, responses):
        """Return what the browser sends when each part gets its response: letters, a truth value, or a number."""
        if self.type == "numerical_question":
            entry = float(Decimal(responses[0]).scaleb(self.power))
            return {"response1": f"{Decimal(repr(round(entry, 4))):f}"}
        if not self.choices:
            return {"response1": responses[0]}
        if self.type == ORDERING:
            return {"response1": [self._picked("response1", letter)[0] for letter in responses[0].split(";")]}
        entries = []
        for position, response in zip(self.positions, responses, strict=True):
            boxes = len(self.choices) if self.type == MATCHING else self.stem.count(f"[answer_{chr(97 + position)}")
            has_several = self.type == MATCHING or f"[answer_{chr(97 + position)}1]" in self.stem
            pieces = [piece.strip(" []") for piece in re.split("[;,]", response)] if response else [""] * boxes
            entries += pieces if has_several else [response]
        pairs = zip(self.choices, entries, strict=True)
        return dict(pairs) if self.type == BLANKS else {name: self._picked(name, entry) for name, entry in pairs}

    def _picked(self, name, response):
        return [
            ident
            for ident, text in self.choices[name].items()
            if re.match(r"(?:\(\w+\) )?([A-Z](?=\.)|True|False)", text)[1] in response.title().split(";")
        ]

    def texts(self, given):
        """Return what the report lists for an item, before it is joined."""
        if self.type == BLANKS:
            return list(given.values()) if any(given.values()) else []
        if self.type == MATCHING:
            lefts = self.element.xpath(".//response_lid/material/mattext/text()")
            rights = ("".join(self.choices[name][ident] for ident in given[name]) for name in self.choices)
            return [f"{left}=>{right}" for left, right in zip(lefts, rights, strict=True)]
        texts = [self.choices[name][ident] for name in self.choices for ident in given[name]]
        if not self.choices:
            return [given["response1"]]
        return texts if self.type == "multiple_dropdowns_question" else list(map(without_tags, texts))

    def cell(self, given):
        is_list = self.type in ("multiple_answers_question", "multiple_dropdowns_question", BLANKS, MATCHING)
        return as_reported(",".join(text.replace(",", "\\,") if is_list else text for text in self.texts(given)))


class Quiz:
    def __init__(self, data):
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        self.manifest = _parsed(self.zip.read("imsmanifest.xml"))
        resource = self.manifest.find(".//resource[@type='imsqti_xmlv1p2']")
        self.ident, self.path = resource.get("identifier"), resource.find("file").get("href")
        meta = _parsed(self.zip.read(f"{self.ident}/assessment_meta.xml"))
        self.settings = {field.tag: field.text for field in meta}
        self.posts_manually = meta.findtext("assignment/post_policy/post_manually") == "true"
        self.root = _parsed(self.zip.read(self.path))
        self.groups = [
            [Item(item, float(group.findtext(".//points_per_item"))) for item in group.iter("item")]
            for group in self.root.xpath("assessment/section/section[selection_ordering/selection/selection_number=1]")
        ]
        self.items = [item for group in self.groups for item in group]


def student_analysis(attempts):
    """Return the report. Each student's attempt gives, for each item that they drew, what the browser sent."""
    items = list(dict.fromkeys(item for attempt in attempts.values() for item in attempt))
    stems = (cell for n, item in enumerate(items, 5001) for cell in (f"{n}: {without_tags(item.stem)}", item.points))
    rows = [["name", "id", "sis_id", "section", "submitted", "attempt", *stems, "n correct", "n incorrect", "score"]]
    for number, (student, attempt) in enumerate(attempts.items(), 9001):
        cells = {item: (item.cell(given), item.score(given)) for item, given in attempt.items()}
        answers = (cell for item in items for cell in cells.get(item, ("", "")))
        total = sum(score for _, score in cells.values())
        rows.append([student, number, student, "ML", "2026-11-10 23:50:00 UTC", 1, *answers, 0, 0, total])
    return csv_of(rows)

"""A QTI zip read, scored and reported on as Canvas does it, with none of quizgen's code."""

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


class Item:
    def __init__(self, element, points):
        self.element, self.points, self.ident = element, points, element.get("ident")
        self.type = element.xpath("string(.//qtimetadatafield[fieldlabel='question_type']/fieldentry)")
        self.stem = element.findtext("presentation/material/mattext")
        self.ref = re.search(r"\(ref (\w+)\)", self.stem)[1]
        letters = re.findall(r"\(part ([a-z])\)", self.stem) or re.findall(r"\[answer_([a-z])\]", self.stem)
        self.positions = [ord(letter) - ord("a") for letter in letters or "a"]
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
            case "not":
                return not self._holds(test[0], given)
            case "varequal":
                return test.text in value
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
        total = sum(float(condition.findtext("setvar") or 0) for condition in self._met(given))
        return self.points * (round(total * len(self.positions) / 100) / len(self.positions))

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
        return {
            name: [
                ident
                for ident, text in labels.items()
                if re.match(r"(?:\([a-z]\) )?([A-Z](?=\. )|True|False)", text)[1] in response.title().split(";")
            ]
            for (name, labels), response in zip(self.choices.items(), responses, strict=True)
        }

    def cell(self, given):
        texts = [without_tags(self.choices[name][ident]) for name in self.choices for ident in given[name]]
        if self.type in ("multiple_answers_question", "multiple_dropdowns_question"):
            texts = [text.replace(",", "\\,") for text in texts]
        return ",".join(texts) if self.choices else given["response1"]


class Quiz:
    def __init__(self, data):
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        self.manifest = _parsed(self.zip.read("imsmanifest.xml"))
        resource = self.manifest.find(".//resource[@type='imsqti_xmlv1p2']")
        self.ident, self.path = resource.get("identifier"), resource.find("file").get("href")
        self.settings = {field.tag: field.text for field in _parsed(self.zip.read(f"{self.ident}/assessment_meta.xml"))}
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

"""An item as the New Quizzes API takes it."""

from __future__ import annotations

import re
import uuid
from collections.abc import Mapping

from quizgen.targets.canvas import forms
from quizgen.targets.canvas.groups import Group
from quizgen.targets.canvas.items import Box, QtiItem
from quizgen.targets.canvas.markup import FILE_BASE
from quizgen.templating import render

Json = dict[str, object]
_IN_ORDER = {"shuffle_rules": {"choices": {"shuffled": False}}}


class _Entry:
    def __init__(self, group: Group, item: QtiItem, addresses: Mapping[str, str]) -> None:
        self.group, self.item, self.addresses = group, item, addresses

    def id_of(self, name: object) -> str:
        """Return the same id at every push, so that an update keeps an item's answers. It tells nothing of the key."""
        return str(uuid.uuid5(uuid.NAMESPACE_OID, f"{self.group.ident}/{name}"))

    def html(self, text: str) -> str:
        return re.sub(rf'(?<=src="){re.escape(FILE_BASE)}/([^"]+)', lambda path: self.addresses[path[1]], text)

    def fields(self) -> Json:
        item = self.item
        writers = {
            forms.ONE_CHOICE: self.choice,
            forms.SEVERAL_CHOICES: self.choice,
            forms.TRUE_FALSE: self.true_false,
            forms.NUMBER: self.number,
            forms.MATCHING: self.matching,
            forms.ORDERING: self.ordering,
            forms.SHORT_ANSWER: self.blanks,
            forms.BLANKS: self.blanks,
            forms.ESSAY: self.essay,
        }
        common = {"title": self.group.title, "item_body": self.html(item.stem), "feedback": {"neutral": item.solution}}
        return {**common, "calculator_type": "none", "properties": {}} | writers[item.type]()

    def _scored(self, slug: str, data: Json, value: object, algorithm: str, **scoring: object) -> Json:
        return {
            "interaction_type_slug": slug,
            "interaction_data": data,
            "scoring_data": {"value": value, **scoring},
            "scoring_algorithm": algorithm,
        }

    def _options(self) -> list[Json]:
        return [
            {"id": self.id_of(one.ident), "position": at, "item_body": self.html(one.text)}
            for at, one in enumerate(self.item.boxes[0].choices, 1)
        ]

    def choice(self) -> Json:
        choices, data = self.item.boxes[0].choices, Json(choices=self._options())
        right = [self.id_of(one.ident) for one in choices if one.right]
        if self.item.type == forms.SEVERAL_CHOICES:
            return self._scored("multi-answer", data, right, "PartialScore") | {"properties": _IN_ORDER}
        feedback = {self.id_of(one.ident): one.feedback for one in choices if one.feedback}
        # After a rekey no option may be right. Such answers go to review, whatever Canvas gives.
        key = next(iter(right), self.id_of(choices[0].ident))
        return self._scored("choice", data, key, "Equivalence") | {"properties": _IN_ORDER, "answer_feedback": feedback}

    def true_false(self) -> Json:
        true, false = self.item.boxes[0].choices
        labels = Json(true_choice=true.text, false_choice=false.text)
        return self._scored("true-false", labels, true.right, "Equivalence")

    def number(self) -> Json:
        low, high = self.item.bounds or ("", "")
        key = (
            {"type": "exactResponse", "value": low}
            if low == high
            else {"type": "withinARange", "start": low, "end": high}
        )
        return self._scored("numeric", {}, [{"id": self.id_of("key"), **key}], "Numeric")

    def essay(self) -> Json:
        tools = Json(
            rce=False, essay=None, word_count=False, spell_check=True, file_upload=False, word_limit_enabled=False
        )
        return self._scored("essay", tools, "", "None")

    def matching(self) -> Json:
        rows, texts = self.item.boxes, [one.text for one in self.item.boxes[0].choices]
        keys = {self.id_of(row.ident): next(one.text for one in row.choices if one.right) for row in rows}
        questions = [{"id": self.id_of(row.ident), "item_body": row.label} for row in rows]
        matches = [
            {"question_id": row["id"], "question_body": row["item_body"], "answer_body": keys[row["id"]]}
            for row in questions
        ]
        edit = {"matches": matches, "distractors": [text for text in texts if text not in keys.values()]}
        scored = self._scored(
            "matching", {"answers": texts, "questions": questions}, keys, "PartialDeep", edit_data=edit
        )
        return scored | {"properties": {"shuffle_rules": {"questions": {"shuffled": False}}}}

    def ordering(self) -> Json:
        choices = {str(one["id"]): {"id": one["id"], "item_body": one["item_body"]} for one in self._options()}
        scored = self._scored("ordering", {"choices": choices}, list(map(self.id_of, self.item.order)), "DeepEquals")
        return scored | {"properties": {"include_labels": False, "display_answers_paragraph": False}}

    def blanks(self) -> Json:
        boxes, stem = self.item.boxes, self.html(self.item.stem)
        if self.item.type == forms.SHORT_ANSWER:
            boxes, stem = [Box("word", "word", boxes[0].choices)], f"{stem} [word]"
        shown = working = stem
        values = []
        for box in boxes:
            texts, blank = [one.text for one in box.choices], self.id_of(box.ident)
            shown = _with_last_replaced(
                shown, f"[{box.label}]", render("canvas/blank.html", blank=blank, key="").strip()
            )
            working = _with_last_replaced(working, f"[{box.label}]", render("canvas/blank.html", key=texts[0]).strip())
            data = {"value": texts, "blank_text": texts[0], "ignore_case": True}
            values.append({"id": blank, "scoring_algorithm": "TextInChoices", "scoring_data": data})
        blanks = Json(blanks=[{"id": value["id"], "answer_type": "openEntry"} for value in values])
        scored = self._scored("rich-fill-blank", blanks, values, "MultipleMethods", working_item_body=working)
        return scored | {"item_body": shown}


def _with_last_replaced(text: str, old: str, new: str) -> str:
    return new.join(text.rsplit(old, 1))


def item_body(group: Group, item: QtiItem, position: int, addresses: Mapping[str, str]) -> Json:
    """`addresses` gives each of the item's images its place among the course's files."""
    entry = _Entry(group, item, addresses).fields()
    return {"item": {"entry_type": "Item", "position": position, "points_possible": group.points, "entry": entry}}

"""Moodle's calculated questions: wildcards become params, and formulas become steps."""

from __future__ import annotations

import html
import re
from decimal import Decimal
from xml.etree.ElementTree import Element

from quizgen.importers import formulas, parts
from quizgen.importers.model import Fields, Item, NotTaken
from quizgen.importers.parts import Answer, number, plain
from quizgen.importers.rich_text import as_prose

_WILDCARD = re.compile(r"\{([A-Za-z][\w -]{0,60})\}")
_SHOWN = re.compile(r"\{=((?:[^{}]|\{[^{}]*\}){1,2000})\}|" + _WILDCARD.pattern)
_NOMINAL, _GEOMETRIC, _SIGNIFICANT = "2", "3", "2"


class Calculated:
    def __init__(self, element: Element, item: Item) -> None:
        self.item, self.answers = item, element.findall("answer")
        self.names: dict[str, str] = {}
        for definition in element.findall("dataset_definitions/dataset_definition"):
            self._define(definition)
        for answer in self.answers if element.get("type") != "calculatedmulti" else ():
            for wildcard in _WILDCARD.findall(answer.findtext("text", "")):
                if wildcard not in self.names:
                    self.names[wildcard] = name = formulas.name_for(item, wildcard)
                    item.params[name] = formulas.draw(Decimal(1), Decimal(10), Decimal(1))
                    item.note(
                        f'the file has no values for "{wildcard}". It now runs from 1 to 10, as is usual in Moodle'
                    )

    def _define(self, definition: Element) -> None:
        item, wildcard = self.item, definition.findtext("name/text", "").strip()
        self.names[wildcard] = name = formulas.name_for(item, wildcard)
        low, high, decimals = (
            number(definition.findtext(f"{tag}/text"), f"wildcard's {tag}")
            for tag in ("minimum", "maximum", "decimals")
        )
        values = [
            number(one.text, "wildcard's value") for one in definition.findall("dataset_items/dataset_item/value")
        ]
        if values and not (low <= min(values) and max(values) <= high):
            low, high = min(values), max(values)
            item.note(f'the values of "{wildcard}" lay outside its stated range, so it now runs over theirs')
        if definition.findtext("distribution/text", "").strip() == "loguniform":
            item.note(f'"{wildcard}" was drawn on a logarithmic scale, and is now drawn evenly')
        if definition.findtext("status/text", "").strip() == "shared":
            item.note(f'"{wildcard}" was shared with other questions, and is now drawn for this one alone')
        item.params[name] = formulas.draw(low, high, decimals)
        if values:
            item.original_values[name] = plain(values[0])

    def _expression(self, formula: str) -> str:
        source = _WILDCARD.sub(lambda match: f"({self.names.get(match[1], match[1])})", html.unescape(formula))
        return formulas.translate(self.item, source, {name: name for name in self.names.values()}, formulas.MOODLE)

    def with_marks(self, source: str) -> str:
        def mark(match: re.Match[str]) -> str:
            if match[1]:
                return self.item.shown(self._expression(match[1]))
            return self.item.shown(self.names[match[2]]) if match[2] in self.names else match[0]

        return _SHOWN.sub(mark, source)

    def number(self, answers: list[Answer]) -> Fields:
        item, credits = self.item, [answer.credit * (answer.text != "*") for answer in answers]
        index = credits.index(parts.best_credit(item, credits))
        key, element = item.free_name("key"), self.answers[index]
        item.steps[key] = self._expression(answers[index].text)
        item.explain(answers[index].say)
        for other in answers[:index] + answers[index + 1 :]:
            if other.text == "*":
                parts.any_other_answer(item, other)
            elif (expression := self._expression(other.text)) == item.steps[key]:
                item.note(f"a wider band around the key earned {plain(other.credit * 100)}%, which cannot be kept")
            elif other.credit > 0 or other.say:
                parts.add_mistake(item, key, expression, other)
        tolerance = abs(number(element.findtext("tolerance") or "0", "tolerance"))
        kind = element.findtext("tolerancetype", "1").strip()
        if kind == _GEOMETRIC:
            item.note("its geometric tolerance became a relative one, which is a little wider below the key")
        return {"kind": "number", "answer": key, "abs_tol" if kind == _NOMINAL else "rel_tol": plain(tolerance)}

    def options(self, answers: list[Answer]) -> list[Answer]:
        """Return the options with their values shown as Moodle rounds them, and keep draws in which they all differ."""
        item, made = self.item, []
        alone: list[str] = []
        seen = []
        for answer, element in sorted(zip(answers, self.answers, strict=True), key=lambda pair: -pair[0].credit):
            digits = int(number(element.findtext("correctanswerlength") or "2", "number of digits"))
            printer = "sigfigs" if element.findtext("correctanswerformat", "").strip() == _SIGNIFICANT else "fixed"
            steps: list[str] = []

            def mark(match: re.Match[str], shown: str = f"{printer}({{}}, {digits})", steps: list[str] = steps) -> str:
                if not match[1]:
                    return self.with_marks(match[0])
                steps.append(self._expression(match[1]))
                return item.shown(shown.format(steps[-1]))

            text = as_prose(_SHOWN.sub(mark, answer.text), "", item)
            if len(steps) == 1 and _SHOWN.fullmatch(answer.text):
                values = [formulas.value_at(item, steps[0], params) for params in self._trials()]
                if answer.credit <= 0 and values in seen and any(value is not None for value in values):
                    item.note(f'the wrong option "{answer.text}" always equals another, and was left out')
                    continue
                seen.append(values)
                alone.append(steps[0] if printer == "sigfigs" else f"round({steps[0]}, {digits})")
            made.append((self.answers.index(element), answer._replace(text=text)))
        if len(made) < 2:
            raise NotTaken("it has fewer than two different options")
        if len(alone) > 1:
            item.where.append(f"len(distinct([{', '.join(alone)}])) == {len(alone)}")
        return [answer for _, answer in sorted(made)]

    def _trials(self) -> list[dict[str, str]]:
        """Unrelated values for the params, at which only equal formulas agree."""
        names = list(self.item.params)
        return [{name: f"{start} + {index + 1}/{start + 6}" for index, name in enumerate(names)} for start in (2, 5)]

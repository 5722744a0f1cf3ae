"""Moodle XML. Each category is a section, and a random question is a group of its category's questions."""

from __future__ import annotations

import base64
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from quizgen.importers import parts
from quizgen.importers.cloze import without_fields
from quizgen.importers.model import Fields, Format, Group, Item, NotTaken, Quiz, Source, check_answer_count, filling
from quizgen.importers.moodle_calculated import Calculated
from quizgen.importers.packages import Package, line_of
from quizgen.importers.parts import Answer, Range, number
from quizgen.importers.rich_text import as_plain, as_prose, visible_text
from quizgen.targets.base import NEVER_TYPED

_FORMATS = {"plain_text": "plain"}
_STOCK_FEEDBACK = re.compile(r"(Your answer is|Votre réponse est)( \w+){1,2}\.")
_VERDICT_FEEDBACK = {
    "correctfeedback": "If you were right:",
    "partiallycorrectfeedback": "If you were partly right:",
    "incorrectfeedback": "If you were wrong:",
}


def category_title(path: str) -> str:
    names = [name.strip().replace("\0", "/") for name in path.replace("//", "\0").split("/")]
    return " / ".join(name for name in names if name and name != "top" and not re.fullmatch(r"\$\w+\$", name))


def _find(package: Package) -> Iterator[Source]:
    for name, root in package.xml_documents.items():
        if root.tag == "quiz":
            count = sum(element.get("type") != "category" for element in root.findall("question"))
            yield Source(count, partial(_read, package, name, root))


MOODLE = Format("Moodle XML", _find)


def _read(package: Package, name: str, root: Element) -> list[Quiz]:
    quizzes, draws = [Quiz("")], [0]
    for element in root.findall("question"):
        if element.get("type") == "category":
            quizzes.append(Quiz(category_title(element.findtext("category/text", ""))))
            draws.append(0)
        elif element.get("type") == "random":
            draws[-1] += 1
        else:
            item = Item(as_plain(element.findtext("name/text", "")), package.place(name, line_of(element)))
            with filling(item):
                _Reader(element, item).read()
            quizzes[-1].entries.append(item)
    for quiz, count in zip(quizzes, draws, strict=True):
        items = [entry for entry in quiz.entries if isinstance(entry, Item)]
        # quizgen's own export has a category for each question, which holds its variants.
        if count or (len(items) > 1 and all(re.search(r"\bvariant \w+\)?$|\(ref \w+\)", one.title) for one in items)):
            empty = Item("A random question", package.place(name), refusal="its category has no questions in this file")
            quiz.entries = [Group(quiz.title.rpartition(" / ")[2], items, count or 1) if items else empty]
    return [quiz for quiz in quizzes if quiz.entries]


class _Reader:
    def __init__(self, element: Element, item: Item) -> None:
        self.element, self.item = element, item
        self.shuffle = self._flag("shuffleanswers", True)
        self.rewrite: Callable[[str], str] = str
        """Puts marks in the place of the fields or the variables in a text."""

    def _flag(self, name: str, default: bool) -> bool:
        return (self.element.findtext(name) or str(default)).strip().lower() in ("1", "true")

    def read(self) -> None:
        item, kind = self.item, self.element.get("type", "")
        check_answer_count(len(self.element))
        readers: dict[str, Callable[[], list[Fields]]] = {
            "multichoice": lambda: [self._chosen(self._answers())],
            "truefalse": lambda: [parts.choice(item, self._answers(), False)],
            "shortanswer": self._short_answer,
            "numerical": self._numerical,
            "matching": self._matching,
            "ordering": self._ordering,
            "essay": self._essay,
            "description": list,
            "cloze": list,
            "gapselect": lambda: self._gaps("selectoption"),
            "ddwtos": lambda: self._gaps("dragbox"),
            "calculated": self._calculated,
            "calculatedmulti": self._calculated_choice,
        }
        kind = {"multianswer": "cloze", "calculatedsimple": "calculated", "match": "matching"}.get(kind, kind)
        if kind not in readers:
            raise NotTaken(f'quizgen has no part like its type, "{kind}"')
        item.parts, item.is_passage = readers[kind](), kind == "description"
        item.explain(self._prose(self.element.find("generalfeedback")))
        for hint in self.element.findall("hint"):
            item.explain(self._prose(hint), "Hint:")
        for tag, heading in _VERDICT_FEEDBACK.items():
            if not _STOCK_FEEDBACK.fullmatch(said := self._prose(self.element.find(tag))):
                item.explain(said, heading)
        if kind == "cloze":
            self.rewrite = lambda source: without_fields(source, item, self.shuffle)
        item.prompt = self._prose(self.element.find("questiontext"))
        item.tags = [as_plain(tag.text or "") for tag in self.element.findall("tags/tag/text")]
        if kind != "cloze":
            parts.share_points(item, number(self.element.findtext("defaultgrade") or "1", "points"))
        self._gather_source_texts(kind)

    def _gather_source_texts(self, kind: str) -> None:
        for holder in self.element:
            if holder.tag not in ("name", "tags", "dataset_definitions", "answer" if "calculated" in kind else ""):
                texts = (visible_text(element.text or "").strip() for element in holder.iter("text"))
                # Braces hold a cloze's fields and a calculated question's formulas, which are rewritten.
                self.item.source_texts += [
                    re.sub(r"\{[0-9]*:[A-Z_]+:|\{=[^\n]*\}|\{\w+\}", " ", text.replace(NEVER_TYPED, ""))
                    for text in texts
                    if not _STOCK_FEEDBACK.fullmatch(text)
                ]

    def _prose(self, holder: Element | None) -> str:
        if holder is None:
            return ""
        files = {file.get("path", "/") + file.get("name", ""): file.text or "" for file in holder.findall("file")}

        def image(address: str) -> bytes | None:
            data = files.get(unquote(address.partition("?")[0]).removeprefix("@@PLUGINFILE@@"))
            return None if data is None else base64.b64decode(data)

        text_format = holder.get("format", "")
        return as_prose(
            self.rewrite(holder.findtext("text", "")), _FORMATS.get(text_format, text_format), self.item, image
        )

    def _answers(self, *, typed: bool = False) -> list[Answer]:
        return [
            Answer(
                one.findtext("text", "").strip() if typed else self._prose(one),
                number(one.get("fraction", "0"), "fraction") / 100,
                self._prose(one.find("feedback")),
            )
            for one in self.element.findall("answer")
        ]

    def _chosen(self, answers: list[Answer]) -> Fields:
        return (parts.choice if self._flag("single", True) else parts.select)(self.item, answers, self.shuffle)

    def _short_answer(self) -> list[Fields]:
        return [parts.wildcard_word(self.item, self._answers(typed=True), self._flag("usecase", False))]

    def _units(self) -> Fields:
        units = [name for one in self.element.findall("units/unit") if (name := one.findtext("unit_name", "").strip())]
        if units:
            self.item.note(f"units are no longer marked. The answer is asked for in {units[0]}")
        return {"ask": f"Give the answer in {as_prose(units[0], 'plain', self.item)}."} if units else {}

    def _numerical(self) -> list[Fields]:
        ranges = []
        for answer, element in zip(self._answers(typed=True), self.element.findall("answer"), strict=True):
            if answer.text == "*":
                parts.any_other_answer(self.item, answer)
            else:
                tolerance = abs(number(element.findtext("tolerance") or "0", "tolerance"))
                ranges.append(Range(number(answer.text, "key"), tolerance, answer.credit, answer.say))
        return [parts.numeric(self.item, ranges) | self._units()]

    def _matching(self) -> list[Fields]:
        sides = [
            (self._prose(one), as_prose(one.findtext("answer/text", ""), "html", self.item))
            for one in self.element.findall("subquestion")
        ]
        return [parts.matching(sides)]

    def _ordering(self) -> list[Fields]:
        if self.element.findtext("selecttype", "ALL").strip() not in ("ALL", "0"):
            self.item.note("each student ordered some of the items, and now orders all of them")
        return [parts.ordering([answer.text for answer in sorted(self._answers(), key=lambda answer: answer.credit)])]

    def _essay(self) -> list[Fields]:
        if self._prose(self.element.find("graderinfo")):
            # Students see the solution, and were never meant to see this.
            self.item.note(
                f"its notes for graders are kept here only: {as_plain(self.element.findtext('graderinfo/text', ''))}"
            )
        return [{"kind": "text", "ask": self._prose(self.element.find("responsetemplate"))}]

    def _gaps(self, tag: str) -> list[Fields]:
        offered = [(self._prose(one), one.findtext("group", "1")) for one in self.element.findall(tag)]
        gap = re.compile(r"\[\[([0-9]{1,3})\]\]")
        keys = [int(key) - 1 for key in gap.findall(self.element.findtext("questiontext/text", ""))]
        if not keys or not all(0 <= key < len(offered) for key in keys):
            raise NotTaken("it has no key for each gap")
        marks = iter([self.item.kept(parts.blank(index, len(keys))) for index in range(len(keys))])
        made = []
        for index, key in enumerate(keys):
            texts = dict.fromkeys(text for text, group in offered if group == offered[key][1])
            part = parts.choice(
                self.item, [Answer(text, Decimal(text == offered[key][0])) for text in texts], self.shuffle
            )
            made.append(part | {"ask": f"Blank ({parts.letter(index)})" * (len(keys) > 1)})
        self.rewrite = lambda source: gap.sub(lambda match: next(marks, match[0]), source)
        return made

    def _calculated(self) -> list[Fields]:
        calculated = Calculated(self.element, self.item)
        self.rewrite = calculated.with_marks
        return [calculated.number(self._answers(typed=True)) | self._units()]

    def _calculated_choice(self) -> list[Fields]:
        calculated = Calculated(self.element, self.item)
        self.rewrite = calculated.with_marks
        return [self._chosen(calculated.options(self._answers(typed=True)))]

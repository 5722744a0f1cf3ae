"""One item of a Canvas export, by its question type."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from xml.etree.ElementTree import Element

from quizgen.importers import formulas, parts
from quizgen.importers.model import Fields, Item, NotTaken, check_answer_count
from quizgen.importers.parts import Answer, Range, number, plain
from quizgen.importers.rich_text import Images, as_plain, as_prose, visible_text
from quizgen.targets.base import NEVER_TYPED

_PROFILES = {
    "cc.multiple_choice": "multiple_choice",
    "cc.true_false": "true_false",
    "cc.multiple_response": "multiple_answers",
    "cc.fib": "short_answer",
    "cc.essay": "essay",
}
_GENERAL_FEEDBACK = {"general_fb": "", "correct_fb": "If you were right:", "general_incorrect_fb": "If you were wrong:"}


def metadata(holder: Element | None) -> dict[str, str]:
    fields = () if holder is None else holder.iter("qtimetadatafield")
    return {one.findtext("fieldlabel", "").strip(): one.findtext("fieldentry", "").strip() for one in fields}


def read_item(element: Element, item: Item, images: Images, shuffle: bool) -> None:
    _Reader(element, item, images, shuffle).read()


def _tested(condition: Element) -> Iterator[Element]:
    """Yield the `varequal` tests that must hold, leaving out those under a `not`."""
    for child in condition:
        if child.tag == "varequal":
            yield child
        elif child.tag != "not":
            yield from _tested(child)


def _text(element: Element) -> str:
    return (element.text or "").strip()


class _Reader:
    def __init__(self, element: Element, item: Item, images: Images, shuffle: bool) -> None:
        self.element, self.item, self.images, self.shuffle = element, item, images, shuffle
        self.fields = metadata(element.find("itemmetadata/qtimetadata"))
        self.lists = list(element.iter("response_lid"))
        self.conditions = list(element.iter("respcondition"))
        self.feedback = {one.get("ident", ""): one for one in element.iter("itemfeedback")}
        self.marks: dict[str, str] = {}
        """What to put for each `[name]` in the text."""

    def read(self) -> None:
        item, kind = self.item, self._kind()
        check_answer_count(sum(element.tag == "response_label" for element in self.element.iter()))
        check_answer_count(len(self.conditions) // 2)
        for text in self.element.iter("mattext"):
            item.source_texts.append(visible_text("".join(text.itertext())).replace(NEVER_TYPED, ""))
        readers: dict[str, Callable[[], list[Fields]]] = {
            "multiple_choice": lambda: [parts.choice(item, self._options(self._list()), self.shuffle)],
            "multiple_answers": self._multiple_answers,
            "short_answer": self._short_answer,
            "fill_in_multiple_blanks": lambda: self._blanks("openEntry"),
            "multiple_dropdowns": lambda: self._blanks("dropdown"),
            "matching": self._matching,
            "categorization": self._categorization,
            "ordering": self._ordering,
            "numerical": lambda: [parts.numeric(item, list(filter(None, map(self._range, self.conditions))))],
            "calculated": self._calculated,
            "essay": lambda: [{"kind": "text"}],
            "file_upload": self._upload,
            "text_only": list,
        }
        readers["true_false"] = readers["multiple_choice"]
        if kind not in readers:
            raise NotTaken(f'quizgen has no part like its type, "{kind.replace("_", " ")}"')
        item.parts, item.is_passage = readers[kind](), kind == "text_only"
        stems = (
            one
            for path in ("presentation/material", "presentation/flow/material")
            for one in self.element.findall(path)
        )
        item.prompt = "\n\n".join(map(self._prose, stems))
        for ident, heading in _GENERAL_FEEDBACK.items():
            item.explain(self._prose(self.feedback.get(ident)), heading)
        # A blank's name is no part of the question.
        for name in self.marks:
            item.source_texts = [text.replace(f"[{name}]", " ") for text in item.source_texts if text.strip() != name]
        parts.share_points(item, number(self.fields.get("points_possible") or "1", "points"))

    def _kind(self) -> str:
        if kind := self.fields.get("question_type") or _PROFILES.get(
            self.fields.get("cc_profile", "").rpartition(".")[0]
        ):
            return kind.removesuffix("_question")
        # Plain QTI from another tool names no type.
        if not self.lists and (box := self.element.find(".//render_fib")) is not None:
            is_number = box.get("fibtype") in ("Decimal", "Integer", "Scientific")
            return "numerical" if is_number else "short_answer" if self.element.findall(".//varequal") else "essay"
        if len(self.lists) != 1:
            raise NotTaken("it does not say what type of question it is")
        by_count = {"Multiple": "multiple_answers", "Ordered": "ordering"}
        return by_count.get(self.lists[0].get("rcardinality", ""), "multiple_choice")

    def _list(self) -> Element:
        if not self.lists:
            raise NotTaken("it has no options")
        return self.lists[0]

    def _prose(self, holder: Element | None) -> str:
        pieces = []
        for text in () if holder is None else holder.iter("mattext"):
            source = "".join(text.itertext())
            source = re.sub(r"\[([^\[\]]{1,100})\]", lambda name: self.marks.get(name[1], name[0]), source)
            text_format = "html" if text.get("texttype") == "text/html" else "plain" if text.get("texttype") else ""
            pieces.append(as_prose(source, text_format, self.item, self.images))
        if holder is not None and holder.find(".//matimage") is not None:
            self.item.note("an image that is not part of its HTML was left out")
        return " ".join(pieces).strip()

    def _score(self, condition: Element) -> Decimal:
        setvar = condition.find("setvar")
        if setvar is None:
            return Decimal(0)
        return number(setvar.text, "score") * (-1 if setvar.get("action") == "Subtract" else 1)

    def _say(self, condition: Element) -> str:
        idents = (one.get("linkrefid", "") for one in condition.iter("displayfeedback"))
        return " ".join(self._prose(self.feedback.get(one)) for one in idents if one not in _GENERAL_FEEDBACK).strip()

    def _options(self, response: Element) -> list[Answer]:
        """Return each option with its score, as a share of the best score."""
        scores: dict[str, Decimal] = {}
        said: dict[str, str] = {}
        for condition in self.conditions:
            for test in _tested(condition):
                if len(self.lists) == 1 or test.get("respident") == response.get("ident"):
                    scores[_text(test)] = max(scores.get(_text(test), Decimal(0)), self._score(condition))
                    said[_text(test)] = said.get(_text(test)) or self._say(condition)
        labels = {label.get("ident", ""): label for label in response.iter("response_label")}
        best = max((scores.get(ident, Decimal(0)) for ident in labels), default=Decimal(0)) or 1
        return [
            Answer(self._prose(label), scores.get(ident, Decimal(0)) / best, said.get(ident, ""))
            for ident, label in labels.items()
        ]

    def _multiple_answers(self) -> list[Fields]:
        whole = self.fields.get("scoring_algorithm") == "AllOrNothing"
        return [parts.select(self.item, self._options(self._list()), self.shuffle, all_or_nothing=whole)]

    def _short_answer(self) -> list[Fields]:
        answers = [
            Answer(as_plain(_text(test)), min(self._score(condition), Decimal(1)), self._say(condition))
            for condition in self.conditions
            for test in _tested(condition)
        ]
        return [parts.word(self.item, answers, patterns=self.fields.get("scoring_algorithm") == "TextRegex")]

    def _blanks(self, usual_type: str) -> list[Fields]:
        stem = self.element.findtext("presentation/material/mattext", "")
        names = {response: response.get("ident", "").removeprefix("response_") for response in self.lists}
        made = []
        for index, response in enumerate(sorted(self.lists, key=lambda one: stem.find(f"[{names[one]}]"))):
            labels, answers = list(response.iter("response_label")), self._options(response)
            first = labels[0] if labels else Element("none")
            if first.get("answer_type", usual_type) != "openEntry":
                part = parts.choice(self.item, answers, self.shuffle)
            elif "".join(first.itertext()).strip() == NEVER_TYPED:
                part = {"kind": "text"}
            else:
                # Every listed answer to a typed blank is right, though only the first is scored in the file.
                texts = (as_plain("".join(label.itertext())) for label in labels)
                right = [Answer(text, Decimal(1), answer.say) for text, answer in zip(texts, answers, strict=False)]
                part = parts.word(self.item, right, patterns=first.get("scoring_algorithm") == "TextRegex")
                if first.get("scoring_algorithm") == "TextContainsAnswer":
                    self.item.note("a blank took any answer that held the key, and now needs the key alone")
            self.marks[names[response]] = self.item.kept(parts.blank(index, len(self.lists)))
            made.append(part | {"ask": f"Blank ({parts.letter(index)})" * (len(self.lists) > 1)})
        return made

    def _matching(self) -> list[Fields]:
        pairs, offered = [], []
        for response in self.lists:
            answers, left = self._options(response), self._prose(response.find("material"))
            right = next((answer for answer in answers if answer.credit > 0), None)
            if right is None:
                raise NotTaken(f'it has no key for "{left[:40]}"')
            pairs.append((left, right.text))
            offered += [answer.text for answer in answers]
        for ident in self.feedback:
            self.item.explain(self._prose(self.feedback[ident]) * (ident not in _GENERAL_FEEDBACK))
        return [parts.matching(pairs, offered)]

    def _categorization(self) -> list[Fields]:
        sides = [(self._prose(response.find("material")), self._options(response)) for response in self.lists]
        pairs = [(answer.text, category) for category, answers in sides for answer in answers if answer.credit > 0]
        loose = {answer.text for _, answers in sides for answer in answers} - {left for left, _ in pairs}
        pairs += [(text, "None of these") for text in sorted(loose)] * bool(pairs)
        self.item.note("sorting into categories became matching, which earns points for each right pair")
        return [parts.matching(pairs, [category for category, _ in sides])]

    def _ordering(self) -> list[Fields]:
        labels = {label.get("ident"): self._prose(label) for label in self._list().iter("response_label")}
        order = next(([*map(_text, _tested(one))] for one in self.conditions if self._score(one) > 0), [])
        if sorted(order) != sorted(map(str, labels)):
            raise NotTaken("it has no key that orders all its items")
        ends = [self._prose(end) for end in self._list().findall("render_extension/material")]
        ask = f"Order them from {ends[0]} to {ends[1]}." if len(ends) == 2 and all(ends) else ""
        return [parts.ordering([labels[ident] for ident in order]) | {"ask": ask}]

    def _range(self, condition: Element) -> Range | None:
        def bound(*tags: str) -> Decimal | None:
            return next((number(one.text, "key") for tag in tags for one in condition.iter(tag)), None)

        exact, low, high = bound("varequal"), bound("vargte", "vargt"), bound("varlte", "varlt")
        credit, say = min(self._score(condition), Decimal(1)), self._say(condition)
        test = next(condition.iter("varequal"), Element("none"))
        if exact is not None and test.get("precisiontype") == "decimals":
            return Range(exact, Decimal(10) ** -number(test.get("precision"), "precision") / 2, credit, say)
        if low is not None and high is not None:
            if exact is not None and not min(low, high) <= exact <= max(low, high):
                raise NotTaken(f"its key, {plain(exact)}, lies outside its own range")
            return parts.between(low, high, credit, say)
        if credit and (low is not None or high is not None):
            raise NotTaken("its range of right answers has only one end")
        return None if exact is None else Range(exact, Decimal(0), credit, say)

    def _upload(self) -> list[Fields]:
        self.item.note("students could upload any file, and now upload pictures or a PDF")
        return [{"kind": "upload"}]

    def _calculated(self) -> list[Fields]:
        item, names = self.item, {}
        for variable in self.element.findall(".//vars/var"):
            low, high = (number(variable.findtext(end), "variable's range") for end in ("min", "max"))
            written = variable.get("name", "")
            names[written] = name = formulas.name_for(item, written)
            item.params[name] = formulas.draw(low, high, number(variable.get("scale") or "0", "decimals"))
            self.marks[written] = item.shown(name)
        given, holder = dict(names), self.element.find(".//formulas")
        if holder is None or not any(map(_text, holder)):
            raise NotTaken("it has no formula")
        for index, formula in enumerate(holder, 1):
            target, _, source = _text(formula).rpartition("=")
            expression = formulas.translate(item, source, names, formulas.CANVAS)
            key = formulas.name_for(item, target or ("key" if index == len(holder) else "step"))
            item.steps[key], names[target.strip()] = expression, key
        places = int(number(holder.get("decimal_places") or "0", "decimals"))
        scientific = holder.get("scientific_notation") == "true"
        self._verify(key, given, places, scientific)
        return [{"kind": "number", **self._precision(key, places, scientific)}]

    def _verify(self, key: str, names: dict[str, str], places: int, scientific: bool) -> None:
        """Compare the translated formula with each answer that Canvas computed."""
        for case in self.element.findall(".//var_set")[:20]:
            values = {
                names.get(one.get("name", ""), "_"): plain(number(one.text, "variable")) for one in case.iter("var")
            }
            self.item.original_values = self.item.original_values or values
            theirs = number(re.sub(r"\s*\*\s*10\^", "e", case.findtext("answer", "")), "answer")
            ours = formulas.value_at(self.item, key, values)
            unit = Fraction(10) ** (theirs.adjusted() * scientific - min(places, 9)) + abs(Fraction(theirs)) / 10**9
            if ours is None or abs(ours - Fraction(theirs)) > unit:
                found = "no value" if ours is None else f"{float(ours):g}"
                raise NotTaken(f"its formula gives {found} where the export's own answer is {plain(theirs)}")

    def _precision(self, key: str, places: int, scientific: bool) -> Fields:
        margin = next(self.element.iter("answer_tolerance"), Element("none"))
        tolerance = abs(number(_text(margin).rstrip("%") or "0", "tolerance"))
        if not tolerance:
            return (
                {"answer": key, "sigfigs": str(places + 1)} if scientific else {"answer": key, "decimals": str(places)}
            )
        # Canvas measures the margin from the rounded answer.
        answer = key if scientific else f"round({key}, {places})"
        is_share = _text(margin).endswith("%") or margin.get("margin_type") == "percent"
        return {
            "answer": answer,
            **({"rel_tol": plain(tolerance / 100)} if is_share else {"abs_tol": plain(tolerance)}),
        }

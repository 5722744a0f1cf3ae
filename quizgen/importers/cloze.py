"""The fields in the text of a Moodle cloze question, such as `{2:NUMERICAL:=156:0~%50%116:0#feedback}`."""

from __future__ import annotations

import html
import re
from decimal import Decimal

from quizgen.importers import parts
from quizgen.importers.model import Fields, Item, NotTaken, check_answer_count
from quizgen.importers.parts import Answer
from quizgen.importers.rich_text import as_prose
from quizgen.targets.base import NEVER_TYPED

_FIELD = re.compile(r"\{([0-9]*):([A-Z_]+):((?:\\.|[^\\}]){0,20000}+)\}", re.DOTALL)
_NEXT_ANSWER = re.compile(r"(?<!\\)~")
# An entity such as &#125; holds a # that begins no feedback.
_ANSWER = re.compile(r"\s*(?:(=)|%(-?[0-9.,]+)%)?(.*?)(?:(?<![\\&])#(.*))?", re.DOTALL)


def without_fields(source: str, item: Item, shuffle: bool) -> str:
    """Add a part to the item for each field, and return the text with a blank in its place."""
    count = len(_FIELD.findall(source))
    check_answer_count(count + source.count("~"))
    if not count:
        raise NotTaken("it has no answer fields")

    def blank(field: re.Match[str]) -> str:
        index = len(item.parts)
        part = _part(item, field[2], _answers(item, field[3]), shuffle)
        item.parts.append(part | {"ask": f"Blank ({parts.letter(index)})" * (count > 1), "points": field[1] or "1"})
        return item.kept(parts.blank(index, count))

    return _FIELD.sub(blank, source)


def _unescaped(text: str) -> str:
    """As Moodle does, decode entities once the field is split, and then drop the backslash of an escape."""
    return re.sub(r"\\([}#~])", r"\1", html.unescape(text)).strip()


def _answers(item: Item, written: str) -> list[Answer]:
    matches = filter(None, map(_ANSWER.fullmatch, filter(str.strip, _NEXT_ANSWER.split(written))))
    return [
        Answer(
            _unescaped(match[3]),
            Decimal(1) if match[1] else parts.number(match[2] or "0", "fraction") / 100,
            as_prose(_unescaped(match[4] or ""), "html", item),
        )
        for match in matches
    ]


def _part(item: Item, kind: str, answers: list[Answer], shuffle: bool) -> Fields:
    if kind in ("NUMERICAL", "NM"):
        return parts.written_numbers(item, answers)
    if kind in ("SHORTANSWER", "SA", "MW", "SHORTANSWER_C", "SAC", "MWC"):
        if [answer.text for answer in answers] == [NEVER_TYPED]:
            return {"kind": "text"}
        return parts.wildcard_word(item, answers, kind.endswith("C"))
    options = [answer._replace(text=as_prose(answer.text, "html", item)) for answer in answers]
    if kind.startswith(("MULTICHOICE", "MC")):
        return parts.choice(item, options, shuffle and kind.endswith("S"))
    if kind.startswith(("MULTIRESPONSE", "MR")):
        return parts.select(item, options, shuffle and kind.endswith("S"))
    raise NotTaken(f'it has a field of the unknown type "{kind}"')

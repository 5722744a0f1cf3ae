"""GIFT, Moodle's text format. No maintained Python library reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby

from quizgen.importers import parts
from quizgen.importers.model import Fields, Format, Item, NotTaken, Quiz, Source, check_answer_count, filling
from quizgen.importers.moodle import category_title
from quizgen.importers.packages import Package
from quizgen.importers.parts import Answer
from quizgen.importers.rich_text import as_plain, as_prose, visible_text

# While a question is taken apart, each escaped sign is a private character, which is no syntax.
_SIGNS = ":#={}~\\n"
_PRIVATE = {sign: chr(0xF8E0 + index) for index, sign in enumerate(_SIGNS)}
_RESTORED = str.maketrans({private: "\n" if sign == "n" else sign for sign, private in _PRIVATE.items()})
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_HANDWRITTEN_MATH = re.compile(r"(?<!\\)\\[(\[].{1,5000}?\\[)\]]|\$\$.{1,5000}?\$\$", re.DOTALL)
_TRUTHS = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}
_ANSWERS = re.compile(r"(?<!\\)\{\s*(?:[=~#}]|(?i:T|F|TRUE|FALSE)\s*[#}])")
_CATEGORY = "$CATEGORY:"
_Block = list[tuple[int, str]]
"""The lines of one question or category, comments included, each with its number."""


def _find(package: Package) -> Iterator[Source]:
    for name in package.with_suffix("gift", "txt"):
        if name.lower().endswith(".gift") or _ANSWERS.search((package.content(name) or b"").decode("latin-1")):
            blocks = list(_blocks(package.text(name)))
            count = sum(not block[-1][1].startswith(_CATEGORY) for block in blocks)
            yield Source(count, partial(_read, package, name, blocks))


GIFT = Format("GIFT (.gift or .txt)", _find)


def _blocks(text: str) -> Iterator[_Block]:
    numbered = ((number, line.strip()) for number, line in enumerate(text.split("\n"), 1))
    for _, paragraph in groupby(numbered, key=lambda entry: bool(entry[1])):
        yield from _split_paragraph([entry for entry in paragraph if entry[1]])


def _split_paragraph(lines: _Block) -> Iterator[_Block]:
    """Part the questions that no blank line parts: at a title, at a category, or between two sets of answers."""
    last_answers = max((number for number, line in lines if _ANSWERS.search(line) or line.endswith("{")), default=0)
    block: _Block = []
    comments: _Block = []
    has_answers = is_open = False
    for number, line in lines:
        if line.startswith("//"):
            comments.append((number, line))
            continue
        previous = block[-1][1] if block else ""
        begins = line.startswith(("::", _CATEGORY)) or previous.startswith(_CATEGORY)
        if block and (begins or (has_answers and not is_open and number <= last_answers)):
            yield block
            block, has_answers, is_open = [], False, False
        block += [*comments, (number, line)]
        comments = []
        has_answers |= bool(_ANSWERS.search(line)) or line.endswith("{")
        if braces := re.findall(r"(?<!\\)[{}]", line):
            is_open = braces[-1] == "{"
    if block:
        yield block if block[-1][1].startswith(_CATEGORY) else block + comments


def _read(package: Package, name: str, blocks: list[_Block]) -> list[Quiz]:
    quizzes = [Quiz("")]
    for block in blocks:
        comments = " ".join(line for _, line in block if line.startswith("//"))
        numbers, lines = zip(*(entry for entry in block if not entry[1].startswith("//")), strict=True)
        if lines[0].startswith(_CATEGORY):
            quizzes.append(Quiz(category_title(lines[0].removeprefix(_CATEGORY))))
            continue
        item = Item("", package.place(name, numbers[0]), tags=re.findall(r"\[tag:([^\]]+)\]", comments))
        with filling(item):
            _Reader(item).read("\n".join(lines))
        quizzes[-1].entries.append(item)
    return [quiz for quiz in quizzes if quiz.entries]


def _hidden(source: str) -> str:
    # Moodle reads \nabla in handwritten math as a line break and "abla", which no author means.
    source = _HANDWRITTEN_MATH.sub(lambda math: re.sub(r"(?<!\\)\\(?=n[a-z])", r"\\\\", math[0]), source)
    return re.sub(r"\\([:#={}~\\n])", lambda match: _PRIVATE[match[1]], source)


class _Reader:
    def __init__(self, item: Item) -> None:
        self.item, self.text_format = item, "moodle"

    def read(self, source: str) -> None:
        item, source = self.item, _hidden(source)
        item.source_texts.append(visible_text(_FORMAT.sub(" ", source).translate(_RESTORED)))
        if title := re.match(r"::(.*?)::", source, re.DOTALL):
            item.title, source = as_plain(title[1].translate(_RESTORED)), source[title.end() :]
        if named := _FORMAT.match(source):
            self.text_format, source = named[1], source[named.end() :]
        before, brace, rest = source.partition("{")
        answers, closed, after = rest.partition("}")
        check_answer_count(answers.count("=") + answers.count("~"))
        item.prompt = self._prose(before)
        if not brace and (re.search("(?m)^[=~]", before) or before.rstrip().endswith("}")):
            raise NotTaken("these answers belong to the item above. Remove the blank line between them")
        if brace and (not closed or "{" in answers + after):
            raise NotTaken(r"its braces do not enclose one set of answers. In text and math, write \{ and \}")
        if after.strip(" \n.") or (after.strip() and not before.rstrip().endswith((".", "?", "!", ">"))):
            item.prompt = self._prose(before + item.kept(parts.BLANK) + after)
        answers, _, general = answers.partition("####")
        item.is_passage = not brace
        item.parts = [self._part(answers.strip())] if brace else []
        item.explain(self._prose(general))

    def _prose(self, source: str) -> str:
        named = _FORMAT.match(source)
        source = source[named.end() if named else 0 :].translate(_RESTORED)
        return as_prose(source, named[1] if named else self.text_format, self.item)

    def _answers(self, written: str) -> list[Answer]:
        if written[0] not in "=~":
            raise NotTaken(f'its answers begin with "{written[:20].translate(_RESTORED)}", and not with = or ~')
        answers = []
        for sign, weight, body in re.findall(r"([=~])\s*(?:%(-?[0-9.]+)%)?([^=~]*)", written):
            text, _, say = body.partition("#")
            credit = parts.number(weight, "weight") / 100 if weight else Decimal(sign == "=")
            answers.append(Answer(text.strip(), credit, self._prose(say)))
        return answers

    def _part(self, written: str) -> Fields:
        item, (first, *said) = self.item, written.split("#")
        if not written:
            return {"kind": "text"}
        if written[0] == "#":
            listed = written[1:].strip()
            return parts.written_numbers(item, self._answers(listed if listed[:1] in ("=", "~") else f"={listed}"))
        if key := _TRUTHS.get(first.strip().upper()):
            wrong, right = map(self._prose, [*said, "", ""][:2])
            other = "False" if key == "True" else "True"
            return parts.choice(item, [Answer(key, Decimal(1), right), Answer(other, Decimal(0), wrong)], False)
        answers = self._answers(written if re.search("[=~]", written) else f"={written}")
        if "~" in written:
            options = [answer._replace(text=self._prose(answer.text)) for answer in answers]
            is_single = "=" in written or sum(answer.credit > 0 for answer in answers) < 2
            return (parts.choice if is_single else parts.select)(item, options, True)
        if all("->" in answer.text for answer in answers):
            sides = [[self._prose(side) for side in answer.text.split("->", 1)] for answer in answers]
            return parts.matching([(left, right) for left, right in sides])
        typed = [answer._replace(text=as_plain(answer.text.translate(_RESTORED))) for answer in answers]
        return parts.wildcard_word(item, typed, False)

"""GIFT, Moodle's text format. No maintained Python library reads it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from quizgen.importers import parts
from quizgen.importers.model import Fields, Item, NotTaken, Quiz, filling
from quizgen.importers.moodle import category_title
from quizgen.importers.packages import Package
from quizgen.importers.parts import Answer
from quizgen.importers.rich_text import as_plain, as_prose

# While a question is taken apart, each escaped sign is a private character, which is no syntax.
_SIGNS = ":#={}~\\n"
_PRIVATE = {sign: chr(0xF8E0 + index) for index, sign in enumerate(_SIGNS)}
_RESTORED = str.maketrans({private: "\n" if sign == "n" else sign for sign, private in _PRIVATE.items()})
_FORMAT = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_HANDWRITTEN_MATH = re.compile(r"(?<!\\)\\[(\[].{1,5000}?\\[)\]]|\$\$.{1,5000}?\$\$", re.DOTALL)
_TRUTHS = {"T": "True", "TRUE": "True", "F": "False", "FALSE": "False"}


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the lines of each question, comments included, with the number of the first that is no comment."""
    block: list[tuple[int, str]] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if line.strip():
            block.append((number, line.strip()))
            continue
        if first := next((number for number, line in block if not line.startswith("//")), None):
            yield first, [line for _, line in block]
        block = []


def read_gift(package: Package, name: str) -> list[Quiz]:
    quizzes = [Quiz("")]
    for number, lines in _blocks(package.text(name)):
        comments = " ".join(line for line in lines if line.startswith("//"))
        lines = [line for line in lines if not line.startswith("//")]
        if lines[0].startswith("$CATEGORY:"):
            quizzes.append(Quiz(category_title(lines.pop(0).removeprefix("$CATEGORY:"))))
        if lines:
            item = Item("", package.place(name, number), tags=re.findall(r"\[tag:([^\]]+)\]", comments))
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
        if title := re.match(r"::(.*?)::", source, re.DOTALL):
            item.title, source = as_plain(title[1].translate(_RESTORED)), source[title.end() :]
        if named := _FORMAT.match(source):
            self.text_format, source = named[1], source[named.end() :]
        before, brace, rest = source.partition("{")
        answers, closed, after = rest.partition("}")
        item.prompt = self._prose(before)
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

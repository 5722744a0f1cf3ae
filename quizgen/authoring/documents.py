"""YAML as text, lists and mappings, with the line of every entry."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import yaml

from quizgen.errors import Place, QuizgenError

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 30
Address = tuple[str | int, ...]

_Event: TypeAlias = Any
"""PyYAML's two parsers give events of unrelated classes."""
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_HINTS = {
    "mapping values are not allowed": 'Put text that holds ": " in quotes, or under a "|".',
    "cannot start any token": "Indent with spaces, not tabs, and put text that begins with a sign in quotes.",
    "unknown escape character": "Put LaTeX in 'single quotes', where a backslash is plain.",
    "did not find expected ','": "Inside {…} or […], put a value that holds braces or brackets in 'single quotes'.",
    "did not find expected key": "Check the indentation, and put the whole value in quotes if it holds any.",
}


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    data: dict[str, Any]
    lines: dict[Address, int]
    preambles: Mapping[str, str] = field(default_factory=dict)
    """The text of each file of LaTeX macros that applies to it, by a name that sorts in the order of reading."""

    def place(self, *address: str | int, offset: int | None = 0) -> Place:
        """Return where an entry is, or else the nearest entry that holds it.

        `offset` counts lines of the entry's text. None asks for the line of its name.
        """
        while address not in self.lines:
            address = address[:-1]
        if offset is None:
            return Place(self.name, self.lines[address])
        return Place(self.name, self.lines.get((*address, "|"), self.lines[address]) + offset)

    def error(self, message: str, *address: str | int, offset: int | None = 0) -> QuizgenError:
        return QuizgenError(message, self.place(*address, offset=offset))


def read_document(text: str, name: str) -> Document:
    """Read one YAML mapping. Every scalar stays text, so `no`, `010` and `1:30` are what they look like."""
    reader = _Reader(name, text)
    try:
        data = reader.document()
    except yaml.MarkedYAMLError as error:
        unclosed = (
            "flow" in str(error.context) or "end of stream" in str(error.problem) or "simple key" in str(error.context)
        )
        mark = error.context_mark if unclosed else error.problem_mark
        hint = next((hint for sign, hint in _HINTS.items() if sign in str(error.problem)), "")
        hint = _pasted(text, mark.line if mark else 0) or hint
        raise QuizgenError(
            f"this is not valid YAML: {error.problem}. {hint}".strip(), Place(name, mark.line + 1 if mark else None)
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        raise QuizgenError("the file holds a control character. Remove it.", Place(name, line)) from None
    if not isinstance(data, dict):
        raise QuizgenError('the file must be a list of fields, such as "title: …".', Place(name, 1))
    return Document(name, text, data, reader.lines)


def _pasted(text: str, index: int) -> str:
    """Name what copying from a web page leaves behind, on the line that failed or the one before it."""
    near = "\n".join(text.split("\n")[max(0, index - 1) : index + 1])
    if re.search(r"(?m)^```", near):
        return "Remove the ``` lines around the text."
    if re.search(r"(?m)(?::|^[ -]*)\xa0", near):
        return "This line or the one before has a no-break space. Type a plain space in its place."
    return ""


def _line(event: _Event) -> int:
    return int(event.start_mark.line) + 1


class _Reader:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.events: Iterator[_Event] = yaml.parse(text, _LOADER)
        self._text_lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
        self.lines: dict[Address, int] = {(): 1}

    def _error(self, message: str, event: _Event) -> QuizgenError:
        return QuizgenError(message, Place(self.name, _line(event)))

    def document(self) -> object:
        data = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if data is not None:
                    raise self._error(
                        'a file holds one question or exam. Move what follows "---" to its own file.', event
                    )
                data = value
        return data

    def _value(self, event: _Event, address: Address, inline: bool = False) -> object:
        if len(address) > MAX_NESTING:
            raise self._error(f"entries may be nested at most {MAX_NESTING} deep.", event)
        if isinstance(event, yaml.AliasEvent) or event.anchor:
            raise self._error(
                "YAML anchors (&) and aliases (*) are not allowed. If this is text, put it in quotes.", event
            )
        if event.tag:
            raise self._error("YAML tags (!) are not allowed. If this is text, put it in quotes.", event)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(address, bool(event.flow_style))
        if isinstance(event, yaml.SequenceStartEvent):
            return self._sequence(address, bool(event.flow_style))
        if event.style in ("|", ">"):
            self.lines[(*address, "|")] = _line(event) + 1
        if inline and not event.style and event.value:
            self._refuse_cut_value(event)
        return event.value if event.value or event.style else None

    def _refuse_cut_value(self, event: _Event) -> None:
        """Inside {…} or […], YAML ends a value without quotes at the first comma, brace or square bracket."""
        following = self._text_lines[event.end_mark.line][event.end_mark.column :][:1]
        if following in ("{", "["):
            sign = "brace" if following == "{" else "square bracket"
            message = f'YAML ends "{event.value}{following}…" at the {sign}, since it stands inside {{…}} or […].'
        elif event.value.count("(") > event.value.count(")"):
            message = f'YAML splits "{event.value}, …" at the comma inside {{…}} or […].'
        else:
            return
        raise self._error(f"{message} Put the value in 'single quotes', or give it a line of its own.", event)

    def _sequence(self, address: Address, inline: bool) -> list[object]:
        entries: list[object] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.lines[(*address, len(entries))] = _line(event)
            if (entry := self._value(event, (*address, len(entries)), inline)) is not None:
                entries.append(entry)
        return entries

    def _mapping(self, address: Address, inline: bool) -> dict[str, object]:
        fields: dict[str, object] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("a field's name must be plain text. If this is a value, put it in quotes.", event)
            inner = (*address, event.value)
            if inner in self.lines:
                raise self._error(f'"{event.value}" is given twice, here and on line {self.lines[inner]}.', event)
            self.lines[inner] = _line(event)
            if (value := self._value(next(self.events), inner, inline)) is not None:
                fields[event.value] = value
            elif inline:
                raise self._error(
                    f'"{event.value}" has no value. Inside {{…}}, put text with a comma in quotes.', event
                )
        return fields

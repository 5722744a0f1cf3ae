"""An item as the text of a question file, which is read back and checked before it counts as taken."""

from __future__ import annotations

import base64
import re
from dataclasses import replace
from typing import ClassVar

import yaml

from quizgen.authoring.documents import MAX_FILE_BYTES, read_document
from quizgen.authoring.images import IMAGE, image_problem
from quizgen.authoring.questions import read_question
from quizgen.checking.questions import check_question
from quizgen.errors import QuizgenError
from quizgen.importers.model import Fields, Item, NotTaken, Yaml
from quizgen.importers.parts import letter
from quizgen.kinds import KINDS
from quizgen.prose.tree import printable
from quizgen.variants.context import Settings

_DRAWS = 30
_MARK = re.compile("([\uf8f8\uf8fa])([0-9]{1,6})\uf8f9")
_TEMPLATES = ("prompt", "solution", "ask", "say", "text", "left", "right", "extra", "items", "answer")
# A comment that eats the space before it parts a < from the next sign, in text, math and code alike.
_PLAIN_ANGLE = "< <#- no tag #>"
_PART_ORDER = ("kind", "ask", "points")
_LONGEST_FLOW = 90


class _Dumper(yaml.SafeDumper):
    """quizgen reads every scalar as text, so none needs quotes to keep it from being a number."""

    yaml_implicit_resolvers: ClassVar[dict[str, object]] = {}  # type: ignore[misc]

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def _scalar(dumper: _Dumper, text: str) -> yaml.Node:
    is_block = "\n" in text or len(text) > _LONGEST_FLOW
    return dumper.represent_scalar(dumper.DEFAULT_SCALAR_TAG, text + "\n" * is_block, "|" if is_block else None)


def _mapping(dumper: _Dumper, fields: Fields) -> yaml.Node:
    is_short = all(isinstance(value, str) and "\n" not in value for value in fields.values())
    is_entry = bool({"text", "left", "kind", "use"} & fields.keys()) and len(str(fields)) < _LONGEST_FLOW
    return dumper.represent_mapping(dumper.DEFAULT_MAPPING_TAG, fields.items(), is_short and is_entry)


_Dumper.add_representer(str, _scalar)
_Dumper.add_representer(dict, _mapping)


def as_yaml(fields: Fields, comments: list[str]) -> str:
    """Empty fields are left out."""
    heading = "".join(f"# {' '.join(printable(comment).split())}\n" for comment in comments)
    return re.sub("[\x80-\x9f]", " ", heading) + yaml.dump(
        _tidy(fields), Dumper=_Dumper, allow_unicode=True, width=10**6
    )


def _tidy(value: Yaml) -> Yaml:
    if isinstance(value, str):
        return re.sub(r"(?m) +$", "", printable(value).expandtabs(4)).strip()
    if isinstance(value, list):
        return [_tidy(entry) for entry in value]
    return {name: tidy for name, entry in value.items() if (tidy := _tidy(entry))}


def _finished(item: Item, value: Yaml, is_template: bool = False) -> Yaml:
    """Make the prose inert as a template, and only then put in the tags that the importer itself wrote."""
    if isinstance(value, dict):
        return {
            name: entry if name in ("params", "steps", "set") else _finished(item, entry, name in _TEMPLATES)
            for name, entry in value.items()
        }
    if isinstance(value, list):
        return [_finished(item, entry, is_template) for entry in value]

    def markup(mark: re.Match[str]) -> str:
        index = int(mark[2])
        if mark[1] == "\uf8fa":
            return f"**({letter(index)})**" * (len(item.parts) > 1)
        return "".join(item.markup[index : index + 1])

    if not is_template:
        return value
    return _MARK.sub(markup, re.sub("<(?=[<%#\uf8f8])", _PLAIN_ANGLE, printable(value)))


def _text(item: Item) -> str:
    parts: Fields = {}
    for index, part in enumerate(item.parts):
        fields: Fields = dict.fromkeys(_PART_ORDER, "") | part
        parts[letter(index)] = fields | {"points": "" if fields["points"] == "1" else fields["points"]}
    question: Fields = {"title": item.title[:80], "tags": [*item.tags], "params": item.params, "where": [*item.where]}
    question |= {"steps": item.steps, "prompt": item.prompt, "parts": parts}
    question |= {"mistakes": item.mistakes, "solution": item.solution}
    finished = _finished(item, question)
    assert isinstance(finished, dict)
    origin = f"Imported from {re.split(r'[/]', item.place.file)[-1]}."
    return as_yaml(finished, [origin, *(f"To review: {note}." for note in item.notes)])


def _faults(item: Item, name: str) -> list[str]:
    text = _text(item)
    if len(text.encode()) > MAX_FILE_BYTES:
        return ["it is larger than a question file may be"]
    for image in IMAGE.finditer(text):
        if image["name"] not in item.images:
            return [f'its text holds "{image[0][:60]}", which would be read as an image']
        if problem := image_problem(image["name"], item.images[image["name"]]):
            return [f'the image "{image["name"]}" {problem}']
    images = {file: base64.b64encode(data).decode() for file, data in item.images.items()}
    try:
        question = read_question(name, read_document(text, name), images, KINDS)
    except QuizgenError as error:
        return [error.message.rstrip(".")]
    draws = _DRAWS if item.params or any("options" in part for part in item.parts) else 1
    faults = check_question(question, Settings(), draws, 1).faults.values()
    return [re.sub(rf"^{re.escape(name)}:[0-9]+: ", "", fault).rstrip(".") for fault in faults]


def question_file(item: Item, name: str) -> str:
    """Return the file's text, or raise NotTaken with the fault that `quizgen check` would find in it."""
    faults = _faults(item, name)
    # A key that stands out was so in the original too. It is worth a word, and no reason to lose the question.
    if all("guessable" in fault for fault in faults):
        item.notes += faults
        return _text(item)
    if item.params and item.original_values.keys() == item.params.keys():
        ranges = "; ".join(f"{param}: {draw}" for param, draw in item.params.items())
        note = f"with fresh numbers ({ranges}), {faults[0]}. It keeps the original's first numbers"
        fixed = replace(item, params=dict(item.original_values), where=[], notes=[*item.notes, note])
        if not _faults(fixed, name):
            item.note(note)
            return _text(fixed)
    raise NotTaken(faults[0])

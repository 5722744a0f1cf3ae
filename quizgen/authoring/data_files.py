"""The tables of data that a question's params read with `data_file("name.csv")`."""

from __future__ import annotations

import base64
import os
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from quizgen.authoring.documents import Document
from quizgen.errors import MathError, Place, QuizgenError
from quizgen.expressions import numbers
from quizgen.expressions.functions import checked_list
from quizgen.expressions.values import Value
from quizgen.files import read_bytes
from quizgen.tables.reading import parse_table

DATA_FILE = "data_file"
MAX_DATA_BYTES = 1_000_000
_CALL = re.compile(rf"""\b{DATA_FILE}\(\s*\\?(["'])(?P<name>[^"'\\\n]{{1,300}})\\?\1\s*\)""")
_NUMBER = re.compile(r"[-+−]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?")


def read_data_files(document: Document, folder: Path) -> dict[str, str]:
    """Return each file in base 64, by the name that the params use."""
    files = {}
    for call in _CALL.finditer(document.text):
        name, path = call["name"], folder / call["name"]
        # Path.is_file raises on a name that is too long.
        if not os.path.isfile(path) or not path.resolve().is_relative_to(folder.resolve()):  # noqa: PTH113
            place = Place(document.name, document.text.count("\n", 0, call.start()) + 1)
            raise QuizgenError(f'the data file "{name}" is not in the question\'s folder.', place)
        files[name] = base64.b64encode(read_bytes(path, MAX_DATA_BYTES)).decode()
        _rows(str(path), files[name])
    return files


def data_file(files: Mapping[str, str], name: Value) -> Value:
    if not isinstance(name, str) or name not in files:
        raise MathError(f"{DATA_FILE} needs the name of a file, written out in quotes")
    return _rows(name, files[name])


def _cell(text: str) -> Value:
    if not _NUMBER.fullmatch(text):
        return text
    value = numbers.literal(text.lstrip("-+−").replace(",", "."))
    return -value if text[0] in "-−" else value


@lru_cache(maxsize=16)
def _rows(name: str, content: str) -> Value:
    """Return the rows below the header. A first row that holds a number is data."""
    data = base64.b64decode(content)
    least_width = 2 if re.match(rb"[^\n]*[,;\t]", data) else 1
    table = parse_table(data, name, lambda headings: len(headings) >= least_width, "")
    width = len(table.headings)
    has_header = not any(_NUMBER.fullmatch(table.header[column]) for column in range(width))
    rows = []
    for row in table.rows if has_header else (table.header, *table.rows):
        if not all(row[column] for column in range(width)):
            raise QuizgenError("this row has an empty cell. Fill it in, or delete the row.", table.place(row))
        rows.append(tuple(_cell(row[column]) for column in range(width)))
    try:
        return checked_list(tuple(rows))
    except MathError as error:
        raise QuizgenError(f"the table is too large: {error.message}.", Place(name)) from None

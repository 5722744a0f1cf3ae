"""Tables as people save them, CSV or xlsx, read with line numbers."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes
from quizgen.tables.workbooks import is_workbook, read_sheets
from quizgen.tables.writing import SPREADSHEET_FORMULA

MAX_TABLE_BYTES = 100_000_000
MAX_ROWS = 1_000_000
HEADER_WITHIN = 30
"""How many rows may stand above the header."""

Recogniser = Callable[[Sequence[str]], int]
"""Given a row's cells as `heading` writes them, says how well they fit as the header: 0 or False if not at all."""

_SEPARATORS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\0\u200b\u200e\u200f\u2060\ufeff"))

csv.field_size_limit(MAX_TABLE_BYTES)


def heading(text: str) -> str:
    """Return a column's name in lower case, with one space for each run of punctuation: `SIS_ID` is `sis id`."""
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:500]).casefold()))


@dataclass(frozen=True, slots=True)
class TableRow:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """Return a cell. It is empty if the table has no such column, or if the row stops early."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True)
class Table:
    name: str
    header: TableRow
    rows: tuple[TableRow, ...]
    """Those below the header that hold something."""

    @cached_property
    def headings(self) -> tuple[str, ...]:
        return tuple(map(heading, self.header.cells))

    def column(self, *names: str) -> int | None:
        """Return the position of the first of these headings that the table has."""
        for name in map(heading, names):
            found = [column for column, known in enumerate(self.headings) if known == name]
            if len(found) > 1 and any(len({row[column] for column in found}) > 1 for row in self.rows):
                message = f'columns {found[0] + 1} and {found[1] + 1} are both headed "{self.header[found[0]]}".'
                raise QuizgenError(f"{message} Remove or rename one.", self.place(self.header))
            if found:
                return found[0]
        return None

    def place(self, row: TableRow) -> Place:
        return Place(self.name, row.line)


def read_table(path: Path, recognise: Recogniser, expected: str) -> Table:
    return parse_table(read_bytes(path, MAX_TABLE_BYTES), str(path), recognise, expected)


def parse_rows(data: bytes, name: str, recognise: Recogniser, *, strict: bool = True) -> list[TableRow]:
    """Return the rows that hold something. Without `strict`, a stray quote is no error."""
    if len(data) > MAX_TABLE_BYTES:
        raise QuizgenError(f"the file is larger than the limit of {MAX_TABLE_BYTES / 10**6:g} MB.", Place(name))
    if not data.strip():
        raise QuizgenError("the file is empty.", Place(name))
    return _sheet_rows(data, name, recognise) if is_workbook(data) else _text_rows(data, name, recognise, strict)


def parse_table(data: bytes, name: str, recognise: Recogniser, expected: str) -> Table:
    """Return the table under the row that fits best as its header. `expected` is a sentence for when none fits."""
    rows = parse_rows(data, name, recognise)
    fit, position = _best_header(rows, recognise)
    if not fit:
        raise QuizgenError(f"no row looks like a header. {expected}", Place(name, rows[0].line if rows else 1))
    body = tuple(row for row in rows[position + 1 :] if row.cells != rows[position].cells)
    # No-break spaces and full-width signs mean nothing special in a column's name.
    header = TableRow(rows[position].line, tuple(unicodedata.normalize("NFKC", cell) for cell in rows[position].cells))
    named = max(column for column, cell in enumerate(header.cells) if cell) + 1
    for row in body:
        if len(row.cells) > len(header.cells) and any(row.cells[named:]):
            raise QuizgenError(
                f"this row has {len(row.cells)} cells, but the header has {len(header.cells)}. "
                'Put quotes around a cell that holds the separator, as in "1,060" or "A;C".',
                Place(name, row.line),
            )
    return Table(name, header, body)


def _best_header(rows: Iterable[TableRow], recognise: Recogniser) -> tuple[int, int]:
    fits = [int(recognise([heading(cell) for cell in row.cells])) for row in islice(rows, HEADER_WITHIN + 1)]
    return (max(fits), fits.index(max(fits))) if fits else (0, 0)


def _filled(lines: Iterable[tuple[int, Sequence[str]]], name: str) -> Iterator[TableRow]:
    for count, (line, written) in enumerate(lines):
        if count > MAX_ROWS:
            raise QuizgenError(f"a table may have at most {MAX_ROWS:,} rows.", Place(name, line))
        cells = tuple(map(_cell, written))
        if any(cells) and not (len(cells) == 1 and cells[0].startswith("```")):
            yield TableRow(line, cells)


def _cell(text: str) -> str:
    if not text.isascii() or "\0" in text:
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    text = text.strip()
    return text[1:].strip() if text.startswith("'") and SPREADSHEET_FORMULA.match(text) else text


def _sheet_rows(data: bytes, name: str, recognise: Recogniser) -> list[TableRow]:
    sheets = {title: list(_filled(enumerate(cells, 1), name)) for title, cells in read_sheets(data, name).items()}
    fitting = [title for title, rows in sheets.items() if _best_header(rows, recognise)[0]]
    if len(fitting) > 1:
        message = f'the sheets "{fitting[0]}" and "{fitting[1]}" both hold a table. Save each as a file of its own.'
        raise QuizgenError(message, Place(name))
    return sheets[fitting[0]] if fitting else []


def _text_rows(data: bytes, name: str, recognise: Recogniser, strict: bool) -> list[TableRow]:
    from bs4.dammit import UnicodeDammit

    # A byte order mark decides, as in Excel's Unicode text. Text that is not UTF-8 is Excel's plain CSV.
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""

    # The header decides the separator. Guessing from the cells goes wrong on LaTeX, `A;C` and decimal commas.
    # Under a wrong separator a row of data may pass for a header, so of two that fit, the earlier wins.
    def fit(separator: str) -> tuple[int, int]:
        score, position = _best_header(_filled(_split(text, separator, name, strict=False), name), recognise)
        return score, -position

    return list(_filled(_split(text, max(_SEPARATORS, key=fit), name, strict=strict), name))


def _split(text: str, separator: str, name: str, *, strict: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        message = 'a quoted cell does not end where it should. Close it, and write a quote inside it as "".'
        raise QuizgenError(message, Place(name, line)) from None

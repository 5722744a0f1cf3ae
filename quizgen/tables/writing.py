"""CSV that a spreadsheet shows as text."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from quizgen.files import write_atomically

SPREADSHEET_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as CSV. A cell that a spreadsheet would run gets a leading apostrophe, which reading removes."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return out.getvalue()


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    """Return rows as a CSV file. Excel needs a byte order mark to show `Zoë`, and Canvas's own exports have one."""
    text = csv_text(rows)
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _inert(value: object) -> str:
    if isinstance(value, str) and value[:1].isalnum() and value.isprintable():
        return value  # Most cells are plain, and a gradebook has 100,000 of them.
    text = "" if value is None else str(value).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    return f"'{text}" if SPREADSHEET_FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    write_atomically(path, csv_file(rows))

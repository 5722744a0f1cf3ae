"""The cells of a spreadsheet file, as text."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from datetime import date, datetime

from quizgen.errors import Place, QuizgenError

MAX_UNPACKED_BYTES = 300_000_000
MAX_CELLS = 20_000_000
"""In the rectangle from A1 to a sheet's last row and column, since all of it is held in memory."""
MAX_EMPTY_CELLS = 1_000_000
"""In that rectangle, beyond ten for each cell that holds something."""

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _XLS))


def read_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """Return each visible sheet's rows, from row 1, under the sheet's title."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(_ZIP):
            _check_size(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = {title: book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in titles}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise QuizgenError("this is not a spreadsheet that can be read. Save it as xlsx or CSV.", Place(name)) from None
    return {title: [[_text(cell) for cell in row] for row in rows] for title, rows in sheets.items()}


def _check_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise QuizgenError(f"unpacked, this is over the limit of {MAX_UNPACKED_BYTES / 10**6:g} MB.", Place(name))
        for entry in archive.namelist():
            rows = columns = filled = 0
            lowest = widest = b""
            # Only cells with content count: formatting often reaches to the end of a sheet.
            for cell in re.finditer(rb'c r="(([A-Z]{1,3})([0-9]{1,7}))"[^<>/]*>', archive.read(entry)):
                column = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(cell[2])))
                rows, lowest = max((rows, lowest), (int(cell[3]), cell[1]))
                columns, widest = max((columns, widest), (column, cell[1]))
                filled += 1
            if rows * columns > min(MAX_CELLS, MAX_EMPTY_CELLS + 10 * filled):
                corners = " and ".join(dict.fromkeys((lowest.decode(), widest.decode())))
                message = (
                    f"a sheet spans {rows * columns:,} cells, out to {corners}. Delete what lies far outside the table."
                )
                raise QuizgenError(message, Place(name))


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        # Spreadsheets keep 15 digits. A longer id shows its damage as 1.2e+18, and not as other digits.
        return f"{cell:.15g}"
    if isinstance(cell, date) and not isinstance(cell, datetime):
        return cell.isoformat()
    return str(cell)

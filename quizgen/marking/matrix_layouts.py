"""Dividing a typed vector or matrix into rows of entries, in MATLAB's, numpy's, LaTeX's or plain notation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from quizgen.marking.normalize import plain_name, respelled, without_lead_in

_Cells = tuple[tuple[str, ...], ...]
_ENVIRONMENT = re.compile(r"(?:\\left ?[(\[])?\s*\\begin\{(?:[bpB]?matrix|smallmatrix|array\} ?\{[lcr| ]*)\}")
_END = re.compile(r"\\end\{[a-zA-Z]+\}\s*(?:\\right ?[)\]])?")
_CALL = re.compile(r"(?:(?:np|numpy|torch)\.)?(?:array|matrix|tensor)\(\s*(\[.*\])\s*(?:,\s*\w+=.*)?\)")
_TRANSPOSED = re.compile(r"(?<=[)\]}]) ?(?:\^ ?[({]? ?(?:T|t|\\top|\\intercal|⊤)[)}]?|\.T|ᵀ|⊤|'|T)$")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
# In a row without commas, a space parts two entries unless it stands beside an operator: `1 -2`, but not `1 - 2`.
_SPACE = r"(?<![-+*/^ ]) +(?![*/^%]|[-+] | )"
_BETWEEN_ENTRIES = (", ", ",", _SPACE, rf" ?, |{_SPACE}", "(?!)")
_AND_OR_ARROW = re.compile(r"(?i),?\s+(?:and|then)\s+|\s*(?:-{1,2}>|=>|[→⇒⟶]|\\(?:to|rightarrow)\b)\s*")
_NAME = r"\\?[^\W\d][^=≈,;\s]{0,20}"
_NAMED = re.compile(rf"(?s)(?P<name>{_NAME})\s*[=≈:]\s*(?P<value>.+)")
_BEFORE_A_NAME = rf"(?:[,;\n]\s*|\s+)(?={_NAME}\s*[=≈:])"
_INDEXED = re.compile(r"(?P<stem>\D*)(?P<index>[0-9]{1,3})\D*")
_MOST_BRACKETS = 6
_NEW_LINE = "\x01"


def _split(text: str, separator: str) -> list[str]:
    """Split at a pattern, wherever it stands outside brackets."""
    pieces, depth, start = [], 0, 0
    for match in re.finditer(rf"([(\[{{])|([)\]}}])|{separator}", text):
        depth += bool(match[1]) - bool(match[2])
        if not depth and not match.lastindex:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
    return [*pieces, text[start:].strip()]


def _groups(text: str) -> list[tuple[int, int]]:
    """Return where each outermost pair of brackets begins and ends."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    for at, sign in enumerate(text):
        if sign in _BRACKETS:
            opened.append(at)
        elif opened and sign == _BRACKETS[text[opened[-1]]]:
            start = opened.pop()
            spans += [] if opened else [(start, at + 1)]
    return spans


def layouts(typed: str) -> Iterator[_Cells]:
    """Yield each way in which an answer may divide into rows of entries."""
    text = _END.sub("]", _ENVIRONMENT.sub("[", typed.strip().replace("\n", _NEW_LINE))).replace("\\\\", ";")
    text = re.sub(r"\\langle|⟨|^<(?=.*>$)", "[", re.sub(r"\\rangle|⟩", "]", text))
    text = respelled(re.sub(">$", "]", text)).removeprefix("'").removesuffix(".").strip()
    text = _split(text, "[=≈]")[-1]
    text = call[1] if (call := _CALL.fullmatch(text)) else re.sub(r"^c(?=\()", "", text)
    text, is_transposed = _TRANSPOSED.subn("", text)
    bodies = [(text, "", "")]
    for start, end in _groups(text)[:_MOST_BRACKETS]:
        # A factor may stand before the brackets, and a factor or a divisor after them.
        before, after = text[:start].strip(" *"), text[end:].strip()
        if not re.search("[,;&]", before + after) and after[:1] in "*/":
            bodies.append((text[start + 1 : end - 1], {"-": "-1"}.get(before, before), after))
    for body, before, after in bodies:
        for cells in _divided(body.strip(f" {_NEW_LINE}")):
            scaled = (tuple(_scaled(entry, before, after) for entry in row) for row in cells)
            with suppress(ValueError):
                yield tuple(zip(*scaled, strict=True)) if is_transposed else tuple(scaled)


def _scaled(entry: str, before: str, after: str) -> str:
    if not entry or not (before or after):
        return entry
    return f"{f'({before})*' * bool(before)}({entry}){after and f'{after[0]}({after[1:]})'}"


def _divided(body: str) -> Iterator[_Cells]:
    flat = " ".join(body.replace(_NEW_LINE, " ").split())
    spans = _groups(flat)
    row_lists = [_split(flat, ";"), [row.rstrip(",") for row in _split(body, rf"; ?{_NEW_LINE}?|{_NEW_LINE}")]]
    outside = "".join(
        flat[end:start] for (_, end), (start, _) in zip([(0, 0), *spans], [*spans, (len(flat), 0)], strict=True)
    )
    if spans and not outside.strip(" ,;"):
        row_lists.append([flat[start + 1 : end - 1].strip() for start, end in spans])
    for rows in row_lists:
        for separator in ("&",) if "&" in flat else _BETWEEN_ENTRIES:
            cells = tuple(tuple(_split(row, separator)) for row in rows)
            yield cells
            # A separator may close the last row, and LaTeX's row break the whole.
            if not cells[-1][-1]:
                yield tuple(filter(None, (*cells[:-1], cells[-1][:-1])))


def as_plain_list(typed: str) -> tuple[str, bool]:
    """Rewrite `μ1 = 4, μ2 = 15`, `w = (0, 5), b = 1`, `4 and 15` or `0 -> 1 -> 1` with commas alone.

    Also return whether its values had names that leave their order open.
    """
    text = _AND_OR_ARROW.sub(", ", without_lead_in(typed).strip().removesuffix("."))
    inside = text[1:-1] if _groups(text) == [(0, len(text))] else text
    pieces = _split(inside, _BEFORE_A_NAME)
    named = [match for piece in pieces if (match := _NAMED.fullmatch(piece))]
    if len(pieces) < 2 or len(named) < len(pieces):
        return text, False
    indexed = [_INDEXED.fullmatch(plain_name(match["name"])) for match in named]
    numbers = [int(match["index"]) for match in indexed if match and indexed[0] and match["stem"] == indexed[0]["stem"]]
    is_numbered = len(set(numbers)) == len(named)
    if is_numbered:
        named = [named[numbers.index(number)] for number in sorted(numbers)]
    return ", ".join(match["value"] for match in named), not is_numbered


def end_to_end(typed: str) -> _Cells:
    """Return `(0, 5), 1` as one row of three entries."""
    pieces = _split(respelled(typed), ",")
    lists = [_split(piece[1:-1], ",") if _groups(piece) == [(0, len(piece))] else [piece] for piece in pieces]
    return (tuple(entry for entries in lists for entry in entries),)

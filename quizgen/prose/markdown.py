"""Writing Markdown that a person would want to edit, from text that came in another format."""

from __future__ import annotations

import re
from collections.abc import Sequence

_SPECIAL = re.compile(r"[\\`*$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|(?<=<)[<%#!]|(?<=\])[(:]|<(?=\w+:)")
_BEGINS_A_BLOCK = re.compile(r"^(\s*)(?:([-+>=~]|#{1,6})(?=[\s=~-]|$)|([0-9]+)(?=[.)](?:\s|$)))")
_RULES = {"c": ":-:", "r": "--:"}
# These surround math until `tidied` sees its neighbours.
_OPEN, _CLOSE = "\uf8f2", "\uf8f3"


def as_text(text: str) -> str:
    """Return Markdown that shows text as it is, with no more escapes than it needs."""
    # A backslash before a round bracket would begin math.
    return _SPECIAL.sub(lambda sign: "&#40;" if sign[0] == "(" else f"\\{sign[0]}", text)


def as_line(text: str) -> str:
    """Return `as_text` for text that begins a line, where a dash or a number could begin a list."""
    return _BEGINS_A_BLOCK.sub(lambda m: f"{m[1]}\\{m[2]}" if m[2] else f"{m[1]}{m[3]}\\", as_text(text))


def as_math(tex: str, display: bool) -> str:
    tex = re.sub(r"(?<=<)(?=[<%#])", "{}", re.sub(r"(?<!\\)((?:\\\\)*)\\\s+$", r"\1", tex).strip())
    # Only where a row ends is a line break worth keeping.
    tex = re.sub(r"(\\\\)? ?\s+", lambda space: "\\\\\n" if space[1] and display else f"{space[1] or ''} ", tex)
    # A dollar inside \text would end the formula.
    tex = re.sub(r"(\\.)|\$((?:\\.|[^$\\])*)\$", lambda match: match[1] or f"\\({match[2]}\\)", tex)
    if not tex:
        return ""
    return f"\n\n$${tex}$$\n\n" if display else f"{_OPEN}{tex}{_CLOSE}"


def with_dollars(markdown: str) -> str:
    """Finish the inline math of `as_math`. A dollar beside a digit would be read as a price."""
    markdown = markdown.replace(_CLOSE + _OPEN, " ")
    markdown = re.sub(f"[0-9](?={_OPEN})|(?<={_CLOSE})[0-9]", lambda digit: f"&#{ord(digit[0])};", markdown)
    return markdown.replace(_OPEN, "$").replace(_CLOSE, "$")


def tidied(markdown: str) -> str:
    pieces = re.split(r"(?ms)(^ *`{3,}\n.*?\n *`{3,}$)", with_dollars(markdown))
    pieces[::2] = [re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)[ \t]+$|^ (?=\S)", "", piece)) for piece in pieces[::2]]
    return "".join(pieces).strip()


def emphasized(markdown: str, mark: str) -> str:
    """Spaces stay outside the marks, where Markdown needs them."""
    if not markdown.strip() or "\n\n" in markdown.strip():
        return markdown
    return markdown.replace(markdown.strip(), f"{mark}{markdown.strip()}{mark}", 1)


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def as_code(code: str) -> str:
    fence, space = _fence(code, 1), " " * ("`" in code)
    return f"{fence}{space}{code}{space}{fence}" if code else ""


def as_code_block(code: str) -> str:
    fence, code = _fence(code, 3), re.sub(r"\A\s*\n", "", code).rstrip()
    return f"\n\n{fence}\n{code}\n{fence}\n\n"


def as_table(rows: Sequence[Sequence[str]], columns: Sequence[str] = ()) -> str:
    """The first row is the heading. `columns` holds l, c or r for each."""
    width = max(map(len, rows), default=0)
    rules = [_RULES.get("".join(columns[index : index + 1]), "---") for index in range(width)]
    cells = [[_cell(cell) for cell in (*row, *[""] * (width - len(row)))] for row in rows]
    lines = (f"| {' | '.join(row)} |\n" for row in (*cells[:1], rules, *cells[1:]))
    return f"\n\n{''.join(lines)}\n" if width else ""


def _cell(markdown: str) -> str:
    line = " ".join(with_dollars(markdown).replace("$$", "$").split())
    return re.sub(r"(\\.|\$(?:\\.|[^$\\])+\$)|\|", lambda match: match[1] or r"\|", line)

"""From the `.py` and `.ipynb` files that a student hands in to the one text that is run and shown."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Mapping
from importlib.util import decode_source
from pathlib import PurePosixPath

from quizgen.errors import QuizgenError
from quizgen.marking.programs import MAX_PROGRAM_LENGTH

SUFFIXES = (".py", ".ipynb")
MAX_FILE_BYTES = 20_000_000
"""A notebook holds its plots, which are dropped."""
_MAGIC = re.compile(r"(?m)^([ \t]*)((?:%{1,2}[a-zA-Z]|![a-zA-Z./]).*)$")


def _parses(source: str) -> bool:
    try:
        ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return False
    return True


def _cell_source(number: int, source: str) -> str:
    """A cell that is no Python would stop all the others, so it becomes a comment."""
    if len(source) > MAX_PROGRAM_LENGTH:
        return f"# Cell {number} is too long, and was left out."
    for attempt in (source, _MAGIC.sub(r"\1pass  # \2", source)):
        if _parses(attempt):
            return f"# Cell {number}\n{attempt}"
    return f"# Cell {number} has a syntax error, and was left out:\n" + re.sub("(?m)^", "# ", source)


def program_text(name: str, data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise QuizgenError(f"{name} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        if not name.lower().endswith(".ipynb"):
            text = decode_source(data)
        else:
            cells = ("".join(cell["source"]) for cell in json.loads(data)["cells"] if cell["cell_type"] == "code")
            text = "\n\n".join(_cell_source(number, source) for number, source in enumerate(cells, 1))
    except (SyntaxError, ValueError, LookupError, TypeError, RecursionError):
        raise QuizgenError(f"{name} is not a Python file in UTF-8, or a Jupyter notebook.") from None
    return text.encode(errors="replace").decode().replace("\0", "")


def program_for(function: str, programs: Mapping[str, str]) -> str:
    """Return the file that defines a function, followed by the files that it imports. Nothing if none defines it."""
    definition = re.compile(rf"(?m)^(?:# )?[ \t]*def[ \t]+{function}\b|^{function}[ \t]*=")
    live = re.compile(rf"(?m)^[ \t]*def[ \t]+{function}\b|^{function}[ \t]*=")
    found = {text: name for name, text in programs.items() if live.search(text)}
    found = found or {text: name for name, text in programs.items() if definition.search(text)}
    if len(found) > 1:
        raise QuizgenError(f"Several files define {function}, and differ: {', '.join(found.values())}.")
    modules = {PurePosixPath(name).stem: text for name, text in programs.items() if name.endswith(".py")}
    pieces = list(found)
    for piece in pieces:
        for module in [stem for stem, text in modules.items() if stem.isidentifier() and text not in found]:
            if re.search(rf"(?m)^[ \t]*(?:from[ \t]+|import[ \t][^#\n]*?)\b{module}\b", piece):
                pieces.append(f"# ---- {module}.py ----\n{modules.pop(module)}")
    return "\n".join(pieces)

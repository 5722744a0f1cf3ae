"""Typst, which makes PDF and PNG files with no TeX installed."""

from __future__ import annotations

import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import typst

from quizgen.errors import Place, QuizgenError
from quizgen.prose.figures import Figure
from quizgen.prose.typst import image_typst, quoted
from quizgen.templating import TEMPLATES

_ROOT = TEMPLATES / "pdf"
_EMPTY_COMPILES = 3
"""Few enough that what every paper shares stays in the cache."""


@cache
def _fonts(setting: str) -> typst.Fonts:
    paths = [Path(name) for name in setting.split(os.pathsep) if name]
    for path in paths:
        if not path.exists():
            raise QuizgenError("there is no such font file or folder.", Place(str(path)))
    return typst.Fonts(font_paths=[str(path if path.is_dir() else path.parent) for path in paths])


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        reason = re.sub(r"^.*assertion failed: ", "", str(error)).rstrip(".")
        raise QuizgenError(f"the page cannot be typeset: {reason}.") from None


class Typesetter:
    """Compiles sources that may import the files of `templates/pdf`. Threads may share one."""

    def __init__(self, font: str = "") -> None:
        """`font` names font files or folders, joined by `os.pathsep`, to use beside the system's."""
        self._fonts = _fonts(font)
        self._own = threading.local()

    def _compile(self, source: str, **options: Any) -> bytes:
        if not hasattr(self._own, "compiler"):
            self._own.compiler = typst.Compiler(root=str(_ROOT), font_paths=self._fonts)
        made: bytes = self._own.compiler.compile(source.encode(), root=str(_ROOT), timestamp=0, **options)
        return made

    def _age_cache(self) -> None:
        """Typst caches every layout for the whole process, until ten compiles have not used it. A query is none."""
        for _ in range(_EMPTY_COMPILES):
            self._compile("", format="svg")

    def pdf(self, source: str) -> bytes:
        with _plain_errors():
            return self._compile(source, format="pdf")

    def figure(self, figure: Figure, format: str) -> bytes:
        """Return a picture as a `pdf` or `png` file of its own size."""
        source = f"#set page(width: auto, height: auto, margin: 0pt)\n#{image_typst(figure)}"
        with _plain_errors():
            return self._compile(source, format=format, ppi=144)

    def measured(self, source: str, selector: str = "metadata") -> Any:
        """Return the value of the one `metadata` element that the selector finds."""
        with _plain_errors():
            compiler = typst.Compiler(source.encode(), root=str(_ROOT), font_paths=self._fonts)
            value = json.loads(compiler.query(selector, field="value", one=True))
            self._age_cache()
            return value

    def measured_pdf(self, source: str, selector: str = "metadata") -> tuple[bytes, Any]:
        """Return both `pdf` and `measured`. One compiler remembers its layout, and so does the work once."""
        with _plain_errors():
            compiler = typst.Compiler(source.encode(), root=str(_ROOT), font_paths=self._fonts)
            value = json.loads(compiler.query(selector, field="value", one=True))
            made: Any = compiler.compile(source.encode(), root=str(_ROOT), format="pdf", timestamp=0)
            self._age_cache()
            return made, value

    def can_print(self, text: str) -> bool:
        """Say whether the fonts have every character. PDF/A forbids the empty box that stands for a missing one."""
        try:
            self._compile(f"#{quoted(text)}", format="pdf", pdf_standards="a-2b")
        except typst.TypstError:
            return False
        return True

"""Finds each feature's tables, jobs and pages by their file names, so that no list of them has to be kept."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Literal


@cache
def load_modules(kind: Literal["tables", "jobs", "pages"]) -> list[ModuleType]:
    """Import every `FEATURE/KIND.py` and `FEATURE/*_KIND.py`."""
    paths = sorted(Path(__file__).parent.glob(f"*/*{kind}.py"))
    return [import_module(f"quizgen.service.{path.parent.name}.{path.stem}") for path in paths]

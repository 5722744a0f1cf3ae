"""The same exam, as input for text2qti and R/exams."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import jinja2
import yaml

from benchmarks.measuring import Command
from quizgen.expressions.language import parse
from quizgen.marking.widgets import LETTERS
from quizgen.releases.model import Release
from quizgen.variants.model import Variant

_HERE = Path(__file__).parent


def _block(marker: str, prose: str) -> str:
    # text2qti has no display math.
    inline = re.sub(r"\$\$\s*(.*?)\s*\$\$", lambda match: f"${' '.join(match[1].split())}$", prose, flags=re.DOTALL)
    return f"{marker:<4}" + inline.strip().replace("\n", "\n    ")


def _item(variant: Variant) -> Iterator[str]:
    (part,) = variant.parts
    yield _block("1.", f"{variant.prompt}\n\n{part.ask} {part.instruction}\n\nVariant {variant.id}")
    yield _block("...", variant.solution)
    for letter, option in zip(LETTERS.lower(), part.options, strict=False):
        yield _block(f"{'*' * option.correct}{letter})", option.text)
        if option.feedback:
            yield _block("...", option.feedback)
    if not part.options:
        yield f"=   {float(parse(part.response).evaluate({})):.6f} +- 0.5%"


def text2qti(release: Release, folder: Path) -> Command:
    """Write a release's items, with their math, feedback and solutions, and return the command that converts them."""
    lines = [f"Quiz title: {release.title}"]
    for slot in release.slots:
        lines += ["GROUP", *(line for variant in release.variants_of(slot.id) for line in _item(variant)), "END_GROUP"]
    (path := folder / "text2qti.txt").write_text("\n".join(lines) + "\n")
    # Without a home of its own, it would leave a settings file in the user's.
    return ["env", f"HOME={folder}", Path(sys.executable).with_name("text2qti"), path]


def has_rexams() -> bool:
    probe = ["Rscript", "-e", "library(exams)"]
    return bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True, check=False).returncode


def rexams(function: str, students: int, folder: Path) -> Command:
    """Write the ten exercises, and return the command that, run in `folder`, builds them for a class."""
    template = jinja2.Template((_HERE / "exercise.Rmd").read_text(), trim_blocks=True, keep_trailing_newline=True)
    for name, exercise in yaml.safe_load((_HERE / "rexams.yaml").read_text()).items():
        (folder / f"{name}.Rmd").write_text(template.render(exercise, name=name, choice="wrong" in exercise["code"]))
    call = f'{function}(Sys.glob("*.Rmd"), n = {students}, dir = "rexams")'
    return ["Rscript", "-e", f"library(exams); set.seed(1); {call}"]

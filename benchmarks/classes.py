"""Fictional classes: their exam, their roster and what they type."""

from __future__ import annotations

import random
from collections.abc import Iterator
from pathlib import Path

import yaml

from quizgen.expressions.language import parse
from quizgen.releases.storage import load_release
from quizgen.tables.writing import write_csv
from quizgen.variants.model import Part

EXAM = Path(__file__).with_name("exam.yaml")
_STYLES = ("{:.4g}", "{:,.5g}", "≈ {:.5g}", "${:.6g}$", "{:.4e}")


def roster(folder: Path, size: int) -> Path:
    rows = [(f"s{number:05}", f"Student {number}", f"s{number}@example.edu") for number in range(size)]
    write_csv(path := folder / f"roster-{size}.csv", [("id", "name", "email"), *rows])
    return path


def typed_exam(folder: Path) -> Path:
    """Write an exam that asks each of the ten questions twice, as a typed number."""
    exam = yaml.safe_load(EXAM.read_text())
    exam["questions"] = [{"use": use, "id": f"q{n}", "as": "number"} for n, use in enumerate(exam["questions"] * 2)]
    (path := folder / "typed.yaml").write_text(yaml.safe_dump(exam))
    return path


def typed_answer(part: Part, chance: random.Random) -> str:
    """Answer rightly six times in ten, with a known mistake three times, and with a slip once."""
    luck = chance.random()
    written = chance.choice(part.rule.wrong).answer if luck > 0.7 and part.rule.wrong else part.response
    value = float(parse(written).evaluate({}))
    return chance.choice(_STYLES).format(value * chance.uniform(0.5, 2) if luck < 0.1 else value)


def responses(release_folder: Path) -> Path:
    release, chance = load_release(release_folder), random.Random(0)

    def rows() -> Iterator[tuple[str, ...]]:
        yield "student", "question", "part", "answer"
        for student in release.students:
            for variant in release.variants_on(student.paper):
                yield from ((student.id, variant.slot, part.id, typed_answer(part, chance)) for part in variant.parts)

    write_csv(path := release_folder.with_name("responses.csv"), rows())
    return path

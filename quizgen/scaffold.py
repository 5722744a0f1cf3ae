"""A first look at quizgen: the demo, and a course folder to start from."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from zoneinfo import available_timezones

from quizgen.api import grade
from quizgen.course.course_file import FILE_NAME
from quizgen.errors import Place, QuizgenError
from quizgen.expressions.display import significant
from quizgen.expressions.language import parse
from quizgen.expressions.values import as_number
from quizgen.files import write_atomically
from quizgen.folders.building import BuildOptions, build
from quizgen.folders.scanning import scan_folder
from quizgen.marking.widgets import Numeric
from quizgen.polls import exporting
from quizgen.polls.targets import TARGETS as POLL_TARGETS
from quizgen.releases.model import Release
from quizgen.schemas import SCHEMAS, json_schema
from quizgen.tables.writing import write_csv
from quizgen.targets.registry import TARGETS
from quizgen.templating import TEMPLATES
from quizgen.variants.model import Part
from quizgen.variants.rng import Rng
from quizgen.workflows.scan import Scanned

_COURSE = TEMPLATES / "course"
_ON_PAPER = 4
_STYLES = ("{}", "{}", "≈ {}", "${}$")


def start_course(folder: Path) -> list[Path]:
    """Write a course folder, and return its files. Nothing is written if any of them is there already."""
    files = {path.relative_to(_COURSE): path.read_bytes() for path in sorted(_COURSE.rglob("*")) if path.is_file()}
    files |= {Path("schemas", f"{name}.json"): json.dumps(json_schema(name), indent=1).encode() for name in SCHEMAS}
    files[Path(FILE_NAME)] = _dated_from_today(files[Path(FILE_NAME)].decode()).encode()
    for name in files:
        if (folder / name).exists():
            raise QuizgenError(
                "this file is there already. Choose an empty or a new folder.", Place(str(folder / name))
            )
    for name, content in files.items():
        write_atomically(folder / name, content)
    ignored = folder / ".gitignore"
    own = ignored.read_bytes().rstrip() + b"\n\n" if ignored.exists() else b""
    write_atomically(ignored, own + (TEMPLATES / "gitignore").read_bytes())
    return [*(folder / name for name in files), ignored]


def local_zone() -> str:
    """Return the name of this machine's time zone, or UTC if the system does not say."""
    names = os.environ.get("TZ", ""), Path("/etc/localtime").resolve().as_posix().partition("zoneinfo/")[2]
    return next((name for name in names if name in available_timezones()), "UTC")


def _dated_from_today(course: str) -> str:
    """Move the sample course's dates by whole weeks, so that the first is one or two weeks ahead."""
    pattern = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
    shift = timedelta(weeks=(date.today() - date.fromisoformat(min(pattern.findall(course)))).days // 7 + 2)
    dated = pattern.sub(lambda found: str(date.fromisoformat(found[0]) + shift), course)
    return dated.replace("timezone: UTC", f"timezone: {local_zone()}")


def _sample_answer(part: Part, skill: int, rng: Rng) -> str:
    """Answer as a student might: rightly `skill` times in 100, and otherwise with a mistake."""
    wrong = [one.answer for one in part.rule.wrong if not part.picks_many]
    answer = part.response if rng.below(100) < skill or not wrong else wrong[rng.below(len(wrong))]
    if not isinstance(part.widget, Numeric):
        return answer
    value = as_number(parse(answer).evaluate({}))
    return _STYLES[rng.below(len(_STYLES))].format(f"{value:,}" if isinstance(value, int) else significant(value, 5))


def _sample_responses(release: Release) -> Iterator[tuple[str, ...]]:
    """Yield a class's answers. The last student is absent, and the first gives one answer that needs a person."""
    yield "student", "question", "part", "answer"
    unsure = ["somewhere between 100 and 200"]
    for student in release.students[:-1]:
        rng = Rng(release.seed).about("sample", student.id)
        skill = 35 + rng.below(65)
        for variant in release.variants_on(student.paper):
            for part in variant.parts:
                answer = (
                    unsure.pop() if unsure and isinstance(part.widget, Numeric) else _sample_answer(part, skill, rng)
                )
                yield student.id, variant.slot, part.id, answer


def run_demo(folder: Path) -> Path:
    """Build the lecture's exam and polls in every target, grade a sample class's answers, and return the grades."""
    roster = _COURSE / "roster.csv"
    built = build(BuildOptions("exams/lecture16", roster, to=tuple(TARGETS), seed="demo", out=folder))
    exporting.export(exporting.ExportOptions(["polls/lecture16"], tuple(POLL_TARGETS), folder / "polls", "demo"))
    write_atomically(folder / "sample" / "roster.csv", roster.read_bytes())
    write_csv(folder / "sample" / "responses.csv", _sample_responses(built.release))
    return grade(folder, [folder / "sample" / "responses.csv"])


def run_scan_demo(folder: Path) -> Scanned:
    """Have a few fictional students sit the lecture's exam on paper, and grade their scans. It needs the scan extra."""
    from quizgen.scanning.simulator.piles import simulate

    roster = folder / "roster.csv"
    write_atomically(roster, b"".join((_COURSE / "roster.csv").read_bytes().splitlines(True)[: 1 + _ON_PAPER]))
    built = build(BuildOptions("exams/lecture16", roster, to=("scan",), seed="demo", out=folder))
    simulate(folder, [student.id for student in built.release.students], folder / "scans", photos=1 / _ON_PAPER)
    return scan_folder(folder, [folder / "scans"])

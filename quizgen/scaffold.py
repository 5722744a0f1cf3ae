"""A course folder to start from."""

from __future__ import annotations

import json
import os
import re
from datetime import date, timedelta
from pathlib import Path
from zoneinfo import available_timezones

from quizgen.course.course_file import FILE_NAME
from quizgen.errors import Place, QuizgenError
from quizgen.files import write_atomically
from quizgen.schemas import SCHEMAS, json_schema
from quizgen.templating import TEMPLATES

SAMPLE_COURSE = TEMPLATES / "course"
WHOLE_TERM = TEMPLATES / "term.yaml"


def start_course(folder: Path, *, whole_term: bool = False) -> list[Path]:
    """Write a course folder, and return its files. Nothing is written if any of them is there already."""
    files = {
        path.relative_to(SAMPLE_COURSE): path.read_bytes()
        for path in sorted(SAMPLE_COURSE.rglob("*"))
        if path.is_file()
    }
    files |= {Path("schemas", f"{name}.json"): json.dumps(json_schema(name), indent=1).encode() for name in SCHEMAS}
    course = WHOLE_TERM if whole_term else SAMPLE_COURSE / FILE_NAME
    files[Path(FILE_NAME)] = _dated_from_today(course.read_text(encoding="utf-8")).encode()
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

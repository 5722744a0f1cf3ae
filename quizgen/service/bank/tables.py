"""A course's own files."""

from __future__ import annotations

from sqlalchemy import Double, Integer, LargeBinary, Table, Text

from quizgen.service.db.tables import METADATA, keys, owner, required

# Rows are only ever added. The highest version of a path is the file.
COURSE_FILES = Table(
    "course_files",
    METADATA,
    owner("course", "courses"),
    *keys(path=Text, version=Integer),
    *required(content=LargeBinary, who=Text, saved=Double),
)

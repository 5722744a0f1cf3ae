"""The runs of the programs that were handed in."""

from __future__ import annotations

from sqlalchemy import Double, Index, LargeBinary, Table, Text

from quizgen.service.db.tables import METADATA, keys, optional, owner, required

# `id` is `Task.run_id`. A row waits while it has a `due` time, and then holds its `request`. Afterwards it holds the
# run as its `content`. `problem` says why the sandbox last failed to start for it.
PROGRAM_RUNS = Table(
    "program_runs",
    METADATA,
    owner("assignment", "assignments"),
    *keys(id=Text),
    *required(student=Text, request=LargeBinary, content=LargeBinary, problem=Text),
    *optional(due=Double),
    Index("ix_program_runs_due", "due"),
)

"""The queue's table."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Index, Integer, Table, Text

from quizgen.service.db.tables import METADATA, keys, owner, required

JOBS = Table(
    "jobs",
    METADATA,
    *keys(id=Text),
    owner("course", "courses", is_key=False),
    *required(assignment=Text, kind=Text, lane=Text, input=Text, who=Text, enrollment=Text),
    # Of the jobs with one `exclusive_key`, one runs at a time. An urgent job is one that a person waits for.
    *required(exclusive_key=Text, is_urgent=Boolean, created=Double),
    # Only the holder of the current lease can finish a job. One whose lease runs out is taken up again.
    *required(state=Text, lease=Text, lease_until=Double, tries=Integer),
    *required(step=Text, done=Integer, total=Integer, outcome=Text, error=Text, origin=Text),
    Index("ix_jobs_state", "state", "lane"),
    Index("ix_jobs_assignment", "assignment", "kind"),
)

"""Assignments, their releases, and the exceptions for single students."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Integer, LargeBinary, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, optional, owner, required

# This row alone says when an assignment is open. The dates in its release are copies, for the files.
ASSIGNMENTS = Table(
    "assignments",
    METADATA,
    *keys(id=Text),
    owner("course", "courses", is_key=False),
    *required(name=Text, kind=Text, title=Text, created=Double, category=Text, source=Text, points=Double),
    *required(release=Text, is_for_everyone=Boolean, is_counted=Boolean),
    *required(own_title=Text, score_column=Text, free_retries=Boolean, is_open_to_study=Boolean),
    *optional(scaled_points=Double),
    *required(records_format=Integer, records_version=Integer, records_options=Text, marks_version=Integer),
    # The students whom a correction has withdrawn, as a JSON list, so that their pages need not read the corrections.
    *required(withdrawn=Text),
    *required(online=Boolean, timezone=Text, feedback=Boolean, practice=Boolean),
    *optional(opens=Double, closes=Double, due=Double, minutes=Integer, tries=Integer, regrades_until=Double),
    UniqueConstraint("course", "name"),
)
# A release never changes: its assignment moves on to a new one. `document` is the file `release.json`, and `archive`
# the zip of its targets' files. `outline`, `variants` and `papers` repeat the document in pieces that read quickly.
RELEASES = Table(
    "releases",
    METADATA,
    *keys(id=Text),
    owner("course", "courses", is_key=False),
    *required(document=Text, archive=Text, notes=Text, roster_version=Integer),
    *optional(discard_after=Double, outline=LargeBinary),
)
VARIANTS = Table("variants", METADATA, owner("release", "releases"), *keys(id=Text), *required(content=LargeBinary))
PAPERS = Table("papers", METADATA, owner("release", "releases"), *keys(student=Text), *required(variants=Text))
EXTENSIONS = Table(
    "extensions",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text),
    *required(minutes=Integer, tries=Integer),
    *optional(due=Double, time_factor=Double),
)
# A row for each change of the facts that the stored marks do not yet show. `student` is empty if it concerns everyone.
UNMARKED_CHANGES = Table(
    "unmarked_changes",
    METADATA,
    *keys(id=Text),
    owner("assignment", "assignments", is_key=False),
    *required(student=Text),
)

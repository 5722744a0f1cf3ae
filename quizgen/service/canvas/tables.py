"""A course's link to a course on Canvas, and what each assignment has posted there."""

from __future__ import annotations

from sqlalchemy import BigInteger, Boolean, Table, Text

from quizgen.service.db.tables import METADATA, owner, required

# `site` is where the token belongs. `stamp` stands for the grades and the hour of the last look.
LINKS = Table(
    "canvas_links",
    METADATA,
    owner("course", "courses"),
    *required(site=Text, number=BigInteger, token=Text, stamp=Text, failure=Text),
)
# `number` is Canvas's assignment, and `is_own` says whether quizgen made it. `sent` is JSON, with each student's last
# grade. `stamp` stands for the grades that were wanted then, and `notes` says which of them were held back.
COLUMNS = Table(
    "canvas_columns",
    METADATA,
    owner("assignment", "assignments"),
    *required(number=BigInteger, is_own=Boolean, sent=Text, stamp=Text, notes=Text),
)

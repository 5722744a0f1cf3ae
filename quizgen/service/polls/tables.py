"""Live polls, their votes, and whose the votes are."""

from __future__ import annotations

from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, owner, required

LIVE_POLLS = Table(
    "live_polls",
    METADATA,
    *keys(code=Text),
    owner("assignment", "assignments", is_key=False),
    *required(step=Integer, phase=Text, round=Integer, moved=Double, closed=Double, revealed=Text),
    *required(hides_bars=Boolean, hides_at_first=Boolean, overtime=Boolean, takes_typed_ids=Boolean),
    UniqueConstraint("assignment"),
)
# A vote stays under the browser and the id that it was cast with. Its seat says whose it is.
VOTES = Table(
    "votes",
    METADATA,
    Column("poll", Text, ForeignKey("live_polls.code", ondelete="CASCADE"), primary_key=True),
    *keys(step=Integer, round=Integer, browser=Text, typed=Text),
    *required(answer=Text, saved=Double, sequence=Double),
)
SEATS = Table(
    "poll_seats",
    METADATA,
    owner("course", "courses"),
    *keys(browser=Text, typed=Text),
    *required(student=Text, joined=Double, named_by=Text),
)
ID_CORRECTIONS = Table(
    "poll_id_corrections", METADATA, owner("course", "courses"), *keys(typed=Text), *required(student=Text)
)

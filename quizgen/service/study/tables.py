"""The practice questions that students were given."""

from __future__ import annotations

from sqlalchemy import Double, Integer, LargeBinary, Table, Text

from quizgen.service.db.tables import METADATA, keys, optional, owner, required

# `mistake` is the key of the open mistake that it was drawn for, if any. `kinds` says what the variant's mistakes are,
# as JSON. `answers` and `observation` are JSON too, and empty until it is answered.
PRACTICE = Table(
    "practice",
    METADATA,
    owner("course", "courses"),
    *keys(student=Text, number=Integer),
    *required(question=Text, title=Text, topic=Text, mistake=Text, kinds=Text, variant=LargeBinary, drawn=Double),
    *required(answers=Text, observation=Text),
    *optional(answered=Double),
)

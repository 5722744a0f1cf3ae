"""What staff imported and decided, and the marks that follow.

Rows of the first three tables are facts, and are only ever added. `marks`, `scores` and `grade_summaries` are derived:
`marks.py` alone writes them, and can write them again from the facts.
"""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Index, Integer, LargeBinary, Table, Text, UniqueConstraint
from sqlalchemy.schema import SchemaItem

from quizgen.service.db.tables import METADATA, keys, optional, owner, required


def _table(name: str, *columns: SchemaItem) -> Table:
    return Table(name, METADATA, owner("assignment", "assignments"), *columns)


IMPORTS = _table("imports", *keys(number=Integer), *required(name=Text, content=LargeBinary))
CORRECTIONS = _table("corrections", *keys(number=Integer), *required(content=LargeBinary))
# An answer's highest number counts. `ticks` and `offered` hold ids of the rubric's items, with spaces between.
RUBRIC_MARKS = _table(
    "rubric_marks",
    *keys(student=Text, item=Text, variant=Text, number=Integer),
    *required(ticks=Text, offered=Text, comment=Text, who=Text),
)
# A request waits while `replied_by` is empty. `correction` is the number of the one that came with the reply.
REGRADES = _table(
    "regrades",
    *keys(student=Text, question=Text, part=Text),
    *required(message=Text, asked=Double, reply=Text, replied_by=Text),
    *optional(correction=Integer),
)

MARKS = _table("marks", *keys(student=Text), *required(content=LargeBinary))
SCORES = _table(
    "scores",
    *keys(student=Text),
    *required(name=Text, status=Text, max_score=Double, has_marks=Boolean, work=Text, observations=Text, digest=Text),
    *optional(score=Double, raw=Double, handed_in=Double),
    Index("ix_scores_student", "student"),
)
SUMMARIES = _table("grade_summaries", *required(summary=Text, review=LargeBinary))

# The graders' pile. `saves` is the number of the answer's latest rubric mark, and `grader` who holds or marked it.
# `place` is its order in the pile, and once it is marked, in the marking. `set_score` outranks the ticks.
PILE_ANSWERS = Table(
    "pile_answers",
    METADATA,
    *keys(id=Text),
    owner("assignment", "assignments", is_key=False),
    *required(student=Text, item=Text, variant=Text, question=Text, source=Text, part=Text, text=Text, pictures=Text),
    *required(is_marked=Boolean, saves=Integer, grader=Text, held_until=Double, place=Double),
    *optional(set_score=Double),
    UniqueConstraint("assignment", "student", "item", "variant"),
    Index("ix_pile_answers_pile", "assignment", "question", "source", "part", "is_marked", "place"),
)
PICTURE_HOLDS = _table("picture_holds", *keys(item=Text), *required(grader=Text, held_until=Double))

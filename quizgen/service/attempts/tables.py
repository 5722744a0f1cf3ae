"""Attempts, the answers that are being written, and the submissions that were made of them."""

from __future__ import annotations

from sqlalchemy import Boolean, Double, Index, Integer, Table, Text, UniqueConstraint

from quizgen.service.db.tables import METADATA, keys, optional, owner, required

# A link that opens one student's paper, and nothing else.
PAPER_LINKS = Table(
    "paper_links",
    METADATA,
    *keys(token=Text),
    owner("assignment", "assignments", is_key=False),
    *required(student=Text),
    UniqueConstraint("assignment", "student"),
)
# `has_draft` says that something was saved since the attempt's last submission.
ATTEMPTS = Table(
    "attempts",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text, attempt=Integer),
    *required(has_draft=Boolean),
    *optional(started=Double, submitted=Double, reopened_until=Double, feedback_seen=Double),
    Index("ix_attempts_has_draft", "has_draft", "assignment"),
)
ANSWERS = Table(
    "answers",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text, attempt=Integer, question=Text, part=Text),
    *required(text=Text, saved=Double, version=Integer, writer=Text, sequence=Integer),
)
EARLIER_ANSWERS = Table(
    "earlier_answers",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text, attempt=Integer, question=Text, part=Text, digest=Text),
    *required(text=Text, saved=Double, fate=Text),
)
# Rows are only ever added. `question` is empty where the whole paper was handed in. `answers` is a JSON list of each
# part's question, id and text.
SUBMISSIONS = Table(
    "submissions",
    METADATA,
    owner("assignment", "assignments"),
    *keys(student=Text, number=Integer),
    *required(attempt=Integer, question=Text, sent=Double, answers=Text),
)

"""The database's tables. A change here needs a new file in `migrations/versions`. Times are seconds since 1970."""

from __future__ import annotations

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

METADATA = MetaData()

SETTINGS = Table("settings", METADATA, Column("name", Text, primary_key=True), Column("value", Text, nullable=False))

ASSISTANTS = Table(
    "assistants",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("token", Text, nullable=False, unique=True),
)

# `id` is a hash of what the cookie holds, and `token` is the link that was opened.
SESSIONS = Table("sessions", METADATA, Column("id", Text, primary_key=True), Column("token", Text, nullable=False))

SENT_FORMS = Table(
    "sent_forms",
    METADATA,
    Column("digest", Text, primary_key=True),
    Column("sent", Double, nullable=False),
    # Where the reply led. It is null while the form is being worked on.
    Column("location", Text),
)

EXAMS = Table(
    "exams",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("created", Double, nullable=False),
    # `edition` counts changes to the release, and `revision` those to the release or its records.
    Column("edition", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("online", Boolean, nullable=False),
    Column("opens", Double),
    Column("closes", Double),
    Column("minutes", Integer),
    Column("timezone", Text, nullable=False),
    Column("feedback", Boolean, nullable=False),
    Column("practice", Boolean, nullable=False),
    Column("regrades_until", Double),
)

# These are large, and apart so that a student's request never reads past them.
DOCUMENTS = Table(
    "documents",
    METADATA,
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

LINKS = Table(
    "links",
    METADATA,
    Column("token", Text, primary_key=True),
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), nullable=False),
    Column("student", Text, nullable=False),
    Column("time_factor", Double, nullable=False),
    Column("extra_minutes", Integer, nullable=False),
    Column("started", Double),
    Column("submitted", Double),
    Column("saves", Integer, nullable=False),
    Column("reopened_until", Double),
    Column("feedback_seen", Double),
    UniqueConstraint("exam", "student"),
)

ANSWERS = Table(
    "answers",
    METADATA,
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("student", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("saved", Double, nullable=False),
    Column("version", Integer, nullable=False),
    Column("writer", Text, nullable=False),
    Column("sequence", Integer, nullable=False),
)

EARLIER_ANSWERS = Table(
    "earlier_answers",
    METADATA,
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    Column("student", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("part", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("saved", Double, nullable=False),
    Column("fate", Text, nullable=False),
)

WRITTEN_ANSWERS = Table(
    "written_answers",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), nullable=False),
    *(Column(name, Text, nullable=False) for name in ("student", "item", "variant", "question", "source", "part")),
    *(Column(name, Text, nullable=False) for name in ("text", "pictures", "comment", "marked_by", "grader")),
    # Its order in the pile, and once it is marked, in the marking.
    Column("place", Double, nullable=False),
    Column("held_until", Double, nullable=False),
    Column("counts", Boolean, nullable=False),
    Column("saves", Integer, nullable=False),
    # The ids of the rubric's items, between spaces. It is null until the answer is marked.
    Column("ticks", Text),
    UniqueConstraint("exam", "student", "item", "variant"),
)

REGRADE_REQUESTS = Table(
    "regrade_requests",
    METADATA,
    Column("exam", ForeignKey("exams.id", ondelete="CASCADE"), primary_key=True),
    *(Column(name, Text, primary_key=True) for name in ("student", "question", "part")),
    *(Column(name, Text, nullable=False) for name in ("message", "reply", "replied_by")),
    Column("asked", Double, nullable=False),
)

POLLS = Table(
    "polls",
    METADATA,
    Column("code", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("created", Double, nullable=False),
    Column("step", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    Column("release", LargeBinary, nullable=False),
    Column("round", Integer, nullable=False),
    Column("hides_bars", Boolean, nullable=False),
    Column("overtime", Boolean, nullable=False),
)

# A vote stays under the browser and the id that it was cast with. Its seat says whose it is.
BALLOTS = Table(
    "ballots",
    METADATA,
    Column("poll", ForeignKey("polls.code", ondelete="CASCADE"), primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("browser", Text, primary_key=True),
    Column("typed", Text, primary_key=True),
    Column("answer", Text, nullable=False),
    Column("saved", Double, nullable=False),
    Column("sequence", Double, nullable=False),
)

SEATS = Table(
    "seats",
    METADATA,
    Column("browser", Text, primary_key=True),
    Column("typed", Text, primary_key=True),
    Column("student", Text, nullable=False),
    Column("joined", Double, nullable=False),
    Column("named_by", Text, nullable=False),
)

ID_CORRECTIONS = Table(
    "id_corrections", METADATA, Column("typed", Text, primary_key=True), Column("student", Text, nullable=False)
)

"""Add the tables of users, courses, assignments, jobs and stored marks. The next revision moves the data into them."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, LargeBinary, Text, UniqueConstraint
from sqlalchemy.schema import SchemaItem

revision = "0005"
down_revision = "0004"


def _keys(**types: type) -> list[SchemaItem]:
    return [Column(name, kind, primary_key=True) for name, kind in types.items()]


def _required(**types: type) -> list[SchemaItem]:
    return [Column(name, kind, nullable=False) for name, kind in types.items()]


def _optional(**types: type) -> list[SchemaItem]:
    return [Column(name, kind) for name, kind in types.items()]


def _owner(name: str, column: str, *, is_key: bool = True) -> Column[str]:
    return Column(name, Text, ForeignKey(column, ondelete="CASCADE"), primary_key=is_key, nullable=False)


def upgrade() -> None:
    op.drop_table("sessions")
    for table in ("answers", "earlier_answers"):
        op.rename_table(table, f"old_{table}")
    op.create_table(
        "courses",
        *_keys(id=Text),
        *_required(
            title=Text,
            timezone=Text,
            policy=Text,
            folder=Text,
            created=Double,
            is_archived=Boolean,
            roster_version=Integer,
            files_version=Integer,
        ),
    )
    op.create_table("expiring_values", *_keys(name=Text), *_required(value=Text, expires=Double))
    op.create_table(
        "users",
        *_keys(id=Text),
        *_required(kind=Text, subject=Text, is_owner=Boolean),
        UniqueConstraint("kind", "subject"),
    )
    op.create_table(
        "assignments",
        *_keys(id=Text),
        _owner("course", "courses.id", is_key=False),
        *_required(
            name=Text,
            kind=Text,
            title=Text,
            created=Double,
            category=Text,
            source=Text,
            points=Double,
            release=Text,
            is_for_everyone=Boolean,
            is_counted=Boolean,
            own_title=Text,
            score_column=Text,
            free_retries=Boolean,
            is_open_to_study=Boolean,
        ),
        *_optional(scaled_points=Double),
        *_required(
            records_format=Integer,
            records_version=Integer,
            records_options=Text,
            marks_version=Integer,
            withdrawn=Text,
            online=Boolean,
            timezone=Text,
            feedback=Boolean,
            practice=Boolean,
        ),
        *_optional(opens=Double, closes=Double, due=Double, minutes=Integer, tries=Integer, regrades_until=Double),
        UniqueConstraint("course", "name"),
    )
    op.create_index("ix_assignments_course", "assignments", ["course"])
    op.create_table(
        "course_files",
        _owner("course", "courses.id"),
        *_keys(path=Text, version=Integer),
        *_required(content=LargeBinary, who=Text, saved=Double),
    )
    op.create_table(
        "enrollments",
        *_keys(id=Text),
        _owner("course", "courses.id", is_key=False),
        *_required(role=Text, name=Text, email=Text, email_key=Text, details=Text, is_dropped=Boolean),
        *_optional(student=Text),
        UniqueConstraint("course", "student"),
    )
    op.create_index("ix_enrollments_course", "enrollments", ["course"])
    op.create_index("ix_enrollments_email_key", "enrollments", ["email_key"])
    op.create_table(
        "files", *_keys(id=Text), _owner("course", "courses.id", is_key=False), *_optional(discard_after=Double)
    )
    op.create_index("ix_files_course", "files", ["course"])
    op.create_table(
        "jobs",
        *_keys(id=Text),
        _owner("course", "courses.id", is_key=False),
        *_required(
            assignment=Text,
            kind=Text,
            lane=Text,
            input=Text,
            who=Text,
            enrollment=Text,
            exclusive_key=Text,
            is_urgent=Boolean,
            created=Double,
            state=Text,
            lease=Text,
            lease_until=Double,
            tries=Integer,
            step=Text,
            done=Integer,
            total=Integer,
            outcome=Text,
            error=Text,
            origin=Text,
        ),
    )
    op.create_index("ix_jobs_assignment", "jobs", ["assignment", "kind"])
    op.create_index("ix_jobs_course", "jobs", ["course"])
    op.create_index("ix_jobs_state", "jobs", ["state", "lane"])
    op.create_table(
        "lti_contexts",
        *_keys(id=Text),
        _owner("platform", "lti_platforms.id", is_key=False),
        *_required(title=Text, members_url=Text, course=Text),
    )
    op.create_index("ix_lti_contexts_platform", "lti_contexts", ["platform"])
    op.create_table("poll_id_corrections", _owner("course", "courses.id"), *_keys(typed=Text), *_required(student=Text))
    op.create_table(
        "poll_seats",
        _owner("course", "courses.id"),
        *_keys(browser=Text, typed=Text),
        *_required(student=Text, joined=Double, named_by=Text),
    )
    op.create_table(
        "releases",
        *_keys(id=Text),
        _owner("course", "courses.id", is_key=False),
        *_required(document=Text, archive=Text, notes=Text, roster_version=Integer),
        *_optional(discard_after=Double, outline=LargeBinary),
    )
    op.create_index("ix_releases_course", "releases", ["course"])
    op.create_table("sessions", *_keys(id=Text), _owner("user", "users.id", is_key=False), *_required(began=Double))
    op.create_index("ix_sessions_user", "sessions", ["user"])
    op.create_table(
        "answers",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, attempt=Integer, question=Text, part=Text),
        *_required(text=Text, saved=Double, version=Integer, writer=Text, sequence=Integer),
    )
    op.create_table(
        "attempts",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, attempt=Integer),
        *_required(has_draft=Boolean),
        *_optional(started=Double, submitted=Double, reopened_until=Double, feedback_seen=Double),
    )
    op.create_index("ix_attempts_has_draft", "attempts", ["has_draft", "assignment"])
    op.create_table(
        "corrections", _owner("assignment", "assignments.id"), *_keys(number=Integer), *_required(content=LargeBinary)
    )
    op.create_table(
        "earlier_answers",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, attempt=Integer, question=Text, part=Text, digest=Text),
        *_required(text=Text, saved=Double, fate=Text),
    )
    op.create_table(
        "extensions",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text),
        *_required(minutes=Integer, tries=Integer),
        *_optional(due=Double, time_factor=Double),
    )
    op.create_table("file_chunks", _owner("file", "files.id"), *_keys(number=Integer), *_required(content=LargeBinary))
    op.create_table(
        "grade_summaries", _owner("assignment", "assignments.id"), *_required(summary=Text, review=LargeBinary)
    )
    op.create_table(
        "grants", _owner("user", "users.id"), _owner("enrollment", "enrollments.id"), *_required(source=Text)
    )
    op.create_index("ix_grants_enrollment", "grants", ["enrollment"])
    op.create_table(
        "imports",
        _owner("assignment", "assignments.id"),
        *_keys(number=Integer),
        *_required(name=Text, content=LargeBinary),
    )
    op.create_table(
        "live_polls",
        *_keys(code=Text),
        _owner("assignment", "assignments.id", is_key=False),
        *_required(
            step=Integer,
            phase=Text,
            round=Integer,
            moved=Double,
            closed=Double,
            revealed=Text,
            hides_bars=Boolean,
            hides_at_first=Boolean,
            overtime=Boolean,
            takes_typed_ids=Boolean,
        ),
        UniqueConstraint("assignment"),
    )
    op.create_index("ix_live_polls_assignment", "live_polls", ["assignment"])
    op.create_table(
        "lti_accounts",
        _owner("context", "lti_contexts.id"),
        *_keys(subject=Text),
        _owner("user", "users.id", is_key=False),
        *_required(name=Text, email=Text, sis_id=Text, is_staff=Boolean, has_left=Boolean),
    )
    op.create_index("ix_lti_accounts_user", "lti_accounts", ["user"])
    op.create_table(
        "lti_line_items",
        *_keys(id=Text),
        _owner("context", "lti_contexts.id", is_key=False),
        _owner("assignment", "assignments.id", is_key=False),
        *_required(line_item=Text, stamp=Text, can_be_read=Boolean),
    )
    op.create_index("ix_lti_line_items_assignment", "lti_line_items", ["assignment"])
    op.create_index("ix_lti_line_items_context", "lti_line_items", ["context"])
    op.create_table(
        "marks", _owner("assignment", "assignments.id"), *_keys(student=Text), *_required(content=LargeBinary)
    )
    op.create_table(
        "paper_links",
        *_keys(token=Text),
        _owner("assignment", "assignments.id", is_key=False),
        *_required(student=Text),
        UniqueConstraint("assignment", "student"),
    )
    op.create_index("ix_paper_links_assignment", "paper_links", ["assignment"])
    op.create_table("papers", _owner("release", "releases.id"), *_keys(student=Text), *_required(variants=Text))
    op.create_table(
        "picture_holds",
        _owner("assignment", "assignments.id"),
        *_keys(item=Text),
        *_required(grader=Text, held_until=Double),
    )
    op.create_table(
        "pile_answers",
        *_keys(id=Text),
        _owner("assignment", "assignments.id", is_key=False),
        *_required(
            student=Text,
            item=Text,
            variant=Text,
            question=Text,
            source=Text,
            part=Text,
            text=Text,
            pictures=Text,
            is_marked=Boolean,
            saves=Integer,
            grader=Text,
            held_until=Double,
            place=Double,
        ),
        *_optional(set_score=Double),
        UniqueConstraint("assignment", "student", "item", "variant"),
    )
    op.create_index("ix_pile_answers_assignment", "pile_answers", ["assignment"])
    op.create_index(
        "ix_pile_answers_pile", "pile_answers", ["assignment", "question", "source", "part", "is_marked", "place"]
    )
    op.create_table(
        "regrades",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, question=Text, part=Text),
        *_required(message=Text, asked=Double, reply=Text, replied_by=Text),
        *_optional(correction=Integer),
    )
    op.create_table(
        "rubric_marks",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, item=Text, variant=Text, number=Integer),
        *_required(ticks=Text, offered=Text, comment=Text, who=Text),
    )
    op.create_table(
        "scanned_pages", _owner("assignment", "assignments.id"), *_keys(name=Text), *_required(content=LargeBinary)
    )
    op.create_table(
        "scores",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text),
        *_required(name=Text, status=Text, max_score=Double, has_marks=Boolean, work=Text, digest=Text),
        *_optional(score=Double, raw=Double, handed_in=Double),
    )
    op.create_index("ix_scores_student", "scores", ["student"])
    op.create_table(
        "submissions",
        _owner("assignment", "assignments.id"),
        *_keys(student=Text, number=Integer),
        *_required(attempt=Integer, question=Text, sent=Double, answers=Text),
    )
    op.create_table(
        "unmarked_changes",
        *_keys(id=Text),
        _owner("assignment", "assignments.id", is_key=False),
        *_required(student=Text),
    )
    op.create_index("ix_unmarked_changes_assignment", "unmarked_changes", ["assignment"])
    op.create_table("variants", _owner("release", "releases.id"), *_keys(id=Text), *_required(content=LargeBinary))
    op.create_table(
        "lti_results",
        _owner("column_id", "lti_line_items.id"),
        *_keys(subject=Text),
        *_required(
            student=Text, wanted=Text, sent=Text, failure=Text, caveat=Text, tries=Integer, due=Double, timestamp=Double
        ),
    )
    op.create_table(
        "votes",
        _owner("poll", "live_polls.code"),
        *_keys(step=Integer, round=Integer, browser=Text, typed=Text),
        *_required(answer=Text, saved=Double, sequence=Double),
    )

"""Carrying out a plan: drawing the new assignments, and then writing everything in one transaction."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from sqlalchemy import Connection

from quizgen.authoring.exams import Exam
from quizgen.course import model
from quizgen.course.deadlines import seconds_of
from quizgen.polls.freezing import frozen_poll
from quizgen.releases import model as releases
from quizgen.releases.sources import refrozen
from quizgen.service.assignments.actions import NewAssignment, add_assignment, write_extension, write_settings
from quizgen.service.assignments.changes import note_change, note_change_of_all
from quizgen.service.assignments.model import Schedule
from quizgen.service.assignments.releases import StoredRelease, stage_release
from quizgen.service.attempts.actions import reconsider_drafts
from quizgen.service.builds.archives import NO_FILES
from quizgen.service.context import Service
from quizgen.service.courses.actions import write_rules
from quizgen.service.courses.model import Course
from quizgen.service.db.tokens import new_id
from quizgen.service.polls.live import add_poll, new_code, remove_repeats
from quizgen.service.terms.adopting import Built, Outputs, read_built, write_records, write_votes
from quizgen.service.terms.planning import Plan, is_online
from quizgen.service.terms.roster_jobs import write_roster_change
from quizgen.workflows.build import BuildRequest, create_release

_COLUMNS = {
    "scores": "source",
    "column": "score_column",
    "title": "own_title",
    "points": "scaled_points",
    "practice": "is_open_to_study",
}
"""The fields of a course file that have another name in the database."""


@dataclass(frozen=True)
class Drawn:
    assignment: NewAssignment
    release: StoredRelease | None
    built: Built | None = None
    """Set if its papers and answers were taken over from the course's folder."""


def _draw_release(plan: Plan, entry: model.Assignment, exam: Exam) -> releases.Release:
    name = PurePosixPath(entry.use).stem
    times = releases.Schedule(plan.rules.timezone or exam.timezone, entry.opens, entry.due, entry.closes, entry.minutes)
    sources = refrozen(releases.Sources(entry.use, "", {}), exam)
    if exam.fields.poll is not None:
        return remove_repeats(frozen_poll(exam, secrets.token_hex(16), name, sources)).with_schedule(times)
    request = BuildRequest(plan.students, entry.versions, entry.spares, entry.to or NO_FILES, schedule=times)
    return create_release(exam, name, sources, request)


def draw_assignment(service: Service, course: Course, plan: Plan, name: str, outputs: Outputs) -> Drawn:
    entry, exam = plan.rules.assignments[name], plan.added[name]
    schedule = Schedule(False, seconds_of(entry.opens), seconds_of(entry.closes), seconds_of(entry.due), entry.minutes)
    new = NewAssignment(
        new_id(),
        name,
        "scores",
        entry.label,
        entry.points or 0,
        schedule,
        entry.category,
        entry.use or entry.scores,
        own_title="" if exam and entry.title == exam.fields.title else entry.title,
        scaled_points=entry.points,
        score_column=entry.column,
        free_retries=entry.free_retries,
        is_open_to_study=entry.practice,
    )
    if exam is None:
        return Drawn(new, None)
    built = read_built(outputs(name), entry, plan.rules.timezone, plan.students)
    release = built.release if built else _draw_release(plan, entry, exam)
    is_poll = release.poll is not None
    zone = "" if plan.rules.timezone else exam.timezone
    schedule = replace(schedule, online=is_online(entry) and not is_poll, tries=entry.tries, timezone=zone)
    new = replace(
        new, kind="poll" if is_poll else "exam", title=release.title, points=release.points, schedule=schedule
    )
    # Papers from a folder may be for an earlier roster, so the class is compared with them once they are stored.
    return Drawn(new, stage_release(service, course, release, roster_version=-1 if built else None), built)


def _changed_columns(entry: model.Assignment, changed: list[str]) -> dict[str, object]:
    """What the course file has no field for is a switch that goes on."""
    values = {_COLUMNS.get(name, name): getattr(entry, name, True) for name in changed}
    return {name: value.timestamp() if isinstance(value, datetime) else value for name, value in values.items()}


def write_plan(connection: Connection, course: Course, plan: Plan, drawn: list[Drawn], now: float) -> None:
    write_rules(connection, course, plan.rules)
    if plan.roster:
        write_roster_change(connection, course, plan.roster)
    ids = {name: assignment.id for name, assignment in plan.existing.items()}
    for position, new in enumerate(drawn):
        # Assignments are listed in the order in which they were made.
        add_assignment(connection, course.id, new.assignment, new.release, now + position / 1000)
        ids[new.assignment.name] = new.assignment.id
        if new.assignment.kind == "poll":
            add_poll(connection, code := new_code(), new.assignment.id, now, hides_bars=True, takes_typed_ids=False)
            if new.built:
                write_votes(connection, course.id, code, new.built, now)
        elif new.built:
            write_records(connection, new.assignment.id, new.built, now)
    for name, changed in plan.changed.items():
        write_settings(connection, ids[name], **_changed_columns(plan.rules.assignments[name], changed))
        if plan.rules.assignments[name].tries and {"due", "closes", "tries"} & set(changed):
            reconsider_drafts(connection, ids[name])
    for name in plan.removed:
        write_settings(connection, ids[name], is_counted=False, online=False)
    for (student, name), extension in plan.extensions.items():
        write_extension(connection, ids[name], student, extension)
        if (entry := plan.rules.assignments.get(name)) and entry.tries:
            reconsider_drafts(connection, ids[name], student)
        note_change(connection, ids[name])
    note_change_of_all(connection, course.id, "scores")

"""What a course's files would change. Only what differs from the last version of a file counts, so that applying a
folder again leaves alone what was done in the browser since."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import UTC, datetime

from quizgen.authoring.documents import read_document
from quizgen.authoring.exams import Exam
from quizgen.course import course_file, extensions, model
from quizgen.course.rosters import RosterChange
from quizgen.course.score_tables import parse_score_table
from quizgen.errors import Place, QuizgenError, suggestion
from quizgen.folders.course_files import defaults_of
from quizgen.releases.model import Student
from quizgen.service.assignments.model import Assignment, Extension
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.rules import added_allowance, rules_of
from quizgen.service.bank.course_files import latest_file
from quizgen.service.bank.files import Bank
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import roster_of
from quizgen.service.db.engine import Database
from quizgen.service.db.files import Upload
from quizgen.service.gradebook.jobs import describe_scores
from quizgen.service.terms.folder_files import parse_course_file
from quizgen.service.terms.roster_jobs import read_roster_change
from quizgen.targets.registry import TARGETS

_OF_THE_COURSE = "title", "timezone", "late", "categories", "letters"
_OF_THE_PAPERS = "use", "to", "versions", "spares"


@dataclass
class Plan:
    rules: model.Course
    """The course as it would be, with the assignments that count."""
    existing: dict[str, Assignment]
    students: list[Student]
    added: dict[str, Exam | None] = field(default_factory=dict)
    changed: dict[str, list[str]] = field(default_factory=dict)
    """The fields that differ, by assignment."""
    removed: list[str] = field(default_factory=list)
    roster: RosterChange | None = None
    extensions: dict[tuple[str, str], Extension] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    rows: list[tuple[str, str, str]] = field(default_factory=list)
    """What changes, how it is and how it would be."""


def is_online(entry: model.Assignment) -> bool:
    """Work with no dates stays shut, or a paper exam could be read on the day that the course is made."""
    return bool(entry.use and (entry.tries or not entry.to) and (entry.opens or entry.due or entry.closes))


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return value.strftime("%a %d %b %Y, %H:%M %Z")
    if isinstance(value, (model.LatePolicy, model.Category)):
        return _shown({name.name: getattr(value, name.name) for name in fields(value)})
    if isinstance(value, dict):
        return ", ".join(f"{name}: {_shown(inner)}" for name, inner in value.items() if inner not in (None, False, ()))
    return f"{value:g}" if isinstance(value, float) else "" if value is None else str(value)


def _describe_new(entry: model.Assignment, exam: Exam | None) -> str:
    times = {name: getattr(entry, name) for name in ("category", "opens", "due", "closes", "minutes", "tries")}
    is_poll = exam is not None and exam.fields.poll is not None
    how = (
        "marked elsewhere"
        if exam is None
        else "a live poll"
        if is_poll
        else "online"
        if is_online(entry)
        else "not online"
    )
    return "; ".join(filter(None, (entry.label, how, _shown({name: own for name, own in times.items() if own}))))


class Planner:
    def __init__(self, database: Database, course: Course, bank: Bank, files: Mapping[str, bytes]) -> None:
        self._database, self._course, self._bank, self._files = database, course, bank, files
        self._roster = roster_of(database, course)
        self._existing = {assignment.name: assignment for assignment in assignments_of(database, course.id)}
        self._written = parse_course_file(files[course_file.FILE_NAME])

    def plan(self, base: bytes | None) -> Plan:
        """`base` is the course file that the new one was made from."""
        now = rules_of(self._course, self._existing.values())
        before = parse_course_file(base) if base else replace(now, assignments={})
        plan = Plan(now, self._existing, list(self._roster.students.values()))
        for name in _OF_THE_COURSE:
            old, new = getattr(now, name), getattr(self._written, name)
            if new not in (old, getattr(before, name)):
                plan.rules = replace(plan.rules, **{name: new})
                plan.rows.append((name, _shown(old), _shown(new)))
        plan.rules = replace(plan.rules, assignments=dict(self._entries(plan, before)))
        self._plan_roster(plan)
        self._plan_extensions(plan)
        self._plan_scores(plan)
        return plan

    def _place(self, *address: str) -> Place:
        text = self._files[course_file.FILE_NAME].decode("utf-8-sig").replace("\r\n", "\n")
        return read_document(text, course_file.FILE_NAME).place("assignments", *address)

    def _exam_of(self, entry: model.Assignment) -> Exam:
        try:
            exam = self._bank.exam(self._bank.text(entry.use), entry.use)
            if exam.fields.poll is not None and (entry.tries or entry.due or entry.minutes):
                raise QuizgenError('a poll has no "tries", "due" or "minutes". Its "closes" is the end of class.')
            for target in set(entry.to if exam.fields.poll is None else ()).difference(TARGETS):
                raise QuizgenError(f'there is no target "{target}".{suggestion(target, TARGETS)}')
        except QuizgenError as error:
            raise QuizgenError(error.message, error.place or self._place(entry.name, "use")) from None
        return exam

    def _entries(self, plan: Plan, before: model.Course) -> Iterator[tuple[str, model.Assignment]]:
        for name, entry in plan.rules.assignments.items():
            if name in self._written.assignments:
                yield name, self._merged(plan, entry, before.assignments.get(name))
            elif name in before.assignments and self._existing[name].is_counted:
                plan.removed.append(name)
                plan.rows.append((name, "counts", "left out of the gradebook and offline, with its work kept"))
            elif self._existing[name].is_counted:
                yield name, entry
        taken = {name.casefold(): name for name in self._existing}
        for name, entry in self._written.assignments.items():
            if taken.get(name.casefold(), name) != name:
                raise QuizgenError(f'the course has "{taken[name.casefold()]}". Write it so.', self._place(name))
            # One that the last file had too was deleted in the browser, and stays so.
            if name not in self._existing and entry != before.assignments.get(name):
                exam = plan.added[name] = self._exam_of(entry) if entry.use else None
                entry = entry.with_defaults_from(defaults_of(exam)) if exam else entry
                plan.rows.append((name, "", _describe_new(entry, exam)))
                yield name, entry

    def _merged(self, plan: Plan, current: model.Assignment, before: model.Assignment | None) -> model.Assignment:
        name, written = current.name, self._written.assignments[current.name]
        if bool(written.scores) != (self._existing[name].kind == "scores"):
            raise QuizgenError(f'"{name}" cannot change between "use" and "scores". Rename it.', self._place(name))
        was = before or model.Assignment(name)
        edited = [own.name for own in fields(written) if getattr(written, own.name) != getattr(was, own.name)]
        if before and set(edited) & set(_OF_THE_PAPERS):
            plan.notes.append(
                f'The papers of "{name}" are drawn already. Change its questions and files under its Edit.'
            )
        changed = [
            own for own in edited if own not in _OF_THE_PAPERS and getattr(written, own) != getattr(current, own)
        ]
        plan.rows += [
            (f"{name}: {own}", _shown(getattr(current, own)), _shown(getattr(written, own))) for own in changed
        ]
        merged = replace(current, **{own: getattr(written, own) for own in changed})
        if merged.tries and merged.minutes:
            raise QuizgenError(
                f'"{name}" has a time limit. Clear it on its page before you give tries.', self._place(name)
            )
        if is_back := before is None and not self._existing[name].is_counted:
            plan.rows.append((name, "left out of the gradebook", "counts"))
            changed.append("is_counted")
        # Leaving the file took it offline. If it counted again but stayed shut, its students would get zeros.
        goes_online = is_online(written) and (not is_online(before) if before else is_back)
        if goes_online and self._existing[name].kind == "exam" and not self._existing[name].schedule.online:
            plan.rows.append((name, "not online", "online"))
            changed.append("online")
        if changed:
            plan.changed[name] = changed
        return merged

    def _if_changed(self, path: str) -> bytes | None:
        content = self._files.get(path)
        return None if content == latest_file(self._database, self._course.id, path) else content

    def _plan_roster(self, plan: Plan) -> None:
        if (content := self._if_changed(self._written.roster)) is not None:
            plan.roster, notes = read_roster_change(self._roster, Upload(self._written.roster, content))
            plan.students = list(plan.roster.students)
            plan.notes += [*plan.roster.describe(), *notes]

    def _everyone(self, plan: Plan) -> dict[str, Student]:
        return self._roster.dropped | self._roster.students | {student.id: student for student in plan.students}

    def _plan_extensions(self, plan: Plan) -> None:
        if (content := self._if_changed(extensions.FILE_NAME)) is None:
            return
        everyone = self._everyone(plan)
        new = extensions.parse_extensions(content, extensions.FILE_NAME, plan.rules, everyone.values())
        try:
            last = latest_file(self._database, self._course.id, extensions.FILE_NAME)
            old = extensions.parse_extensions(last, extensions.FILE_NAME, plan.rules, everyone.values()) if last else {}
        except QuizgenError:
            old = {}
        for student, name in sorted(key for key in {*old, *new} if old.get(key) != new.get(key)):
            whole, entry = new.get((student, name)), plan.rules.assignments[name]
            added = added_allowance(whole, entry, everyone[student].time_factor) if whole else Extension()
            plan.extensions[student, name] = added
            due = datetime.fromtimestamp(added.due, plan.rules.zone or UTC) if added.due else None
            shown = _shown({"due": due, "more minutes": added.minutes or None, "more tries": added.tries or None})
            plan.rows.append((f"{name}: extension for {student}", "", shown or "none"))

    def _plan_scores(self, plan: Plan) -> None:
        enrolled = dict.fromkeys(student.id for student in plan.students)
        dropped = [student for name, student in self._everyone(plan).items() if name not in enrolled]
        for name, entry in plan.rules.assignments.items():
            is_touched = name in plan.added or name in plan.changed or self._if_changed(entry.scores) is not None
            content = self._files.get(entry.scores) or latest_file(self._database, self._course.id, entry.scores)
            if entry.scores and is_touched and content is not None:
                table = parse_score_table(content, entry.scores, plan.rules, entry, plan.students, dropped)
                plan.notes += [f"{name}: {note}" for note in describe_scores(table, enrolled)]

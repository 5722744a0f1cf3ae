"""Assembling an exam from the bank, or from an exam file, and building it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated

import yaml
from flask import Blueprint, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.releases.issuing import MAX_PAPERS
from quizgen.releases.rosters import parse_roster
from quizgen.service.bank.course_files import bank_of
from quizgen.service.bank.pages import WAYS_TO_ASK
from quizgen.service.builds.jobs import BuildExam
from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import roster_of
from quizgen.service.db.tokens import new_id
from quizgen.service.errors import Refusal
from quizgen.service.web.context import service
from quizgen.service.web.forms import MAX_MINUTES, MAX_POINTS, Form, query, read_number, uploads, whole_number
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import hand_to_job
from quizgen.targets.registry import TARGETS

routes = Blueprint("assembly", __name__, url_prefix="/courses/<course>/new")


def _without_blanks(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value not in (None, "")}


class AssemblyForm(Form):
    use: list[str] = []
    text: str = ""
    title: str = ""
    instructions: str = ""
    minutes: Annotated[int, whole_number("The time limit", MAX_MINUTES)] = 0
    shuffle: bool = False
    versions: Annotated[int, whole_number("The number of versions", MAX_PAPERS)] = 0
    to: list[str] = []
    category: str = ""

    def exam_text(self) -> str:
        if not self.use:
            return f"{self.text}\n"
        if not self.title:
            raise Refusal("Give the exam a title.")
        entries = []
        for index, name in enumerate(self.use):
            points = read_number(self.numbered(f"points-{index}"), f'The number of points for "{name}"', MAX_POINTS)
            position = read_number(self.numbered(f"position-{index}"), f'The position of "{name}"', 10_000)
            entry = {"use": name, "points": points, "as": self.numbered(f"as-{index}")}
            entry["bonus"] = bool(self.numbered(f"bonus-{index}")) or None
            entries.append((index + 1 if position is None else position, _without_blanks(entry)))
        exam = {
            "title": self.title,
            "instructions": self.instructions,
            "minutes": self.minutes or None,
            "shuffle": self.shuffle or None,
            "questions": [entry for _, entry in sorted(entries, key=lambda pair: pair[0])],
        }
        return yaml.safe_dump(_without_blanks(exam), sort_keys=False, allow_unicode=True)


@routes.get("")
@for_course(Role.INSTRUCTOR)
def form(visit: CourseVisit) -> str:
    """Show the chosen questions, or else the box for an exam file."""
    bank = bank_of(service, visit.course)
    return render_template(
        "service/builds/assembly.html",
        chosen=[bank.question(name) for name in dict.fromkeys(request.args.getlist("use"))],
        files=bank.listings("exam"),
        text=bank.text(query("file")) if query("file") else "",
        students=len(roster_of(service.database, visit.course).students),
        targets=TARGETS,
        kinds=WAYS_TO_ASK,
    )


@routes.post("")
@for_course(Role.INSTRUCTOR)
def build(visit: CourseVisit) -> ResponseReturnValue:
    given, files = AssemblyForm.read(), uploads("roster")
    students = parse_roster(files[0].data, files[0].name) if files else ()
    job = BuildExam(
        text=given.exam_text(),
        students=students,
        versions=given.versions,
        targets=tuple(given.to),
        category=given.category,
    )
    assignment = new_id()
    return hand_to_job(visit, job, url_for("exam.show", assignment=assignment), assignment)

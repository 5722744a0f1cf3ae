"""What a printed exam says, in every paper format."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.marking.widgets import LETTERS
from quizgen.prose.math import math_faults
from quizgen.prose.tree import literally
from quizgen.releases.labels import (
    bubble_rows,
    is_picked,
    option_texts,
    part_letter,
    points_text,
    right_letters,
    with_rows,
)
from quizgen.releases.model import Release, Section, Student
from quizgen.targets.output import file_names
from quizgen.targets.paper.answer_boxes import AnswerBox, answer_box, working_room
from quizgen.targets.paper.cover_templates import Prose, filled
from quizgen.variants.model import Part, Variant

PAPER_SIZES = ("letter", "a4")
MAX_SOLUTION_BOOKLETS = 30


class PrintedOption(NamedTuple):
    letter: str
    text: str
    right: bool


@dataclass(frozen=True, slots=True)
class PrintedPart:
    part: Part
    letter: str
    """Empty when the question has one part."""
    row: int | None
    """Its row on a bubble sheet."""

    @property
    def points(self) -> str:
        return points_text(self.part.points)

    @property
    def options(self) -> list[PrintedOption]:
        right = right_letters(self.part)
        return [PrintedOption(LETTERS[n], text, LETTERS[n] in right) for n, text in enumerate(option_texts(self.part))]

    @property
    def bubbles(self) -> list[str]:
        return [option.letter for option in self.options] if is_picked(self.part) else []

    @property
    def box(self) -> AnswerBox:
        return answer_box(self.part)

    @property
    def working_room(self) -> int:
        return working_room(self.part)

    @property
    def key(self) -> str:
        """The key as prose."""
        if not is_picked(self.part):
            return self.part.marking_key or literally(self.part.answer) or "A person marks this part."
        right = [option for option in self.options if option.right]
        words = (o.letter if self.part.options else f"{o.letter} ({o.text.lower()})" for o in right)
        return ", ".join(words) or "No option is right."


@dataclass(frozen=True, slots=True)
class PrintedQuestion:
    number: int
    variant: Variant
    parts: tuple[PrintedPart, ...]
    section: Section | None = None
    """The section that begins here, if it has a title or instructions."""
    is_bonus: bool = False

    @property
    def points(self) -> str:
        return points_text(self.variant.points, self.is_bonus)


@dataclass(frozen=True, slots=True)
class Booklet:
    file: str
    title: str
    student: Student
    """Nameless, with an empty id, for a version or a spare."""
    edition: str
    """"Version A" or "Paper spare-1". Empty for a student's own paper."""
    facts: tuple[str, ...]
    instructions: str
    cover: str
    header: str
    """The prose of the instructor's templates, where there are any."""
    questions: tuple[PrintedQuestion, ...]

    @property
    def owner(self) -> str:
        """Whose paper this is, for the top of each page."""
        return " · ".join(filter(None, (self.student.name, self.student.id, self.edition)))


def paper_size(release: Release) -> str:
    size = release.export_options.get("paper_size") or PAPER_SIZES[0]
    if size not in PAPER_SIZES:
        raise QuizgenError(f'the paper size must be {" or ".join(PAPER_SIZES)}, not "{size}".')
    return size


def printed(variant: Variant, number: int, first_row: int = 1, section: Section | None = None) -> PrintedQuestion:
    parts, row = [], first_row
    for index, part in enumerate(variant.parts):
        is_chosen = is_picked(part)
        parts.append(
            PrintedPart(
                with_rows(part), part_letter(index) if len(variant.parts) > 1 else "", row if is_chosen else None
            )
        )
        row += is_chosen
    return PrintedQuestion(number, variant, tuple(parts), section)


def _questions(release: Release, paper: str) -> Iterator[PrintedQuestion]:
    sections = {slot.id: slot.section for slot in release.slots}
    first_rows = {entry.number: row for row, entry in reversed(bubble_rows(release, paper).items())}
    current = None
    for number, variant in enumerate(release.variants_on(paper), 1):
        begins, current = sections[variant.slot] != current, sections[variant.slot]
        section = release.sections[current] if begins and release.sections else None
        is_shown = section and (section.title or section.instructions)
        question = printed(variant, number, first_rows.get(number, 1), section if is_shown else None)
        yield replace(question, is_bonus=variant.slot in release.bonus_slots)


def _booklet(release: Release, student: Student, file: str) -> Booklet:
    paper = release.papers[student.paper]
    edition = {"student": "", "version": f"Version {paper.label}", "spare": f"Paper {paper.label}"}[paper.kind]
    minutes = round(release.minutes * student.time_factor) if release.minutes else None
    date = f"{release.opens.day} {release.opens:%B %Y}" if release.opens else ""
    count = len(paper.variants)
    facts = (
        date,
        minutes and f"{minutes} minutes",
        f"{count} question{'s' * (count > 1)}",
        points_text(release.points),
    )
    values = {name: getattr(student, name) for name in ("name", "id", "email", "section", "room", "paper")} | {
        "title": release.title,
        "instructions": Prose(release.instructions),
        "date": date,
        "minutes": minutes or "",
        "points": f"{round(release.points, 2):g}",
        "questions": count,
    }
    cover, header = (filled(what, release.export_options.get(what, ""), values) for what in ("cover", "header"))
    return Booklet(
        file=file,
        title=release.title,
        student=student,
        edition=edition,
        facts=tuple(str(fact) for fact in facts if fact),
        instructions=release.instructions,
        cover=cover,
        header=header,
        questions=tuple(_questions(release, paper.label)),
    )


def booklets(release: Release) -> list[Booklet]:
    """Return one booklet for each student, or for each version if there is no roster, and one for each spare."""
    unnamed = [
        Student("", paper=label)
        for label, paper in release.papers.items()
        if paper.kind == "spare" or (paper.kind == "version" and not release.students)
    ]
    owners = [*sorted(release.students, key=lambda student: (student.name.casefold(), student.id)), *unnamed]
    files = file_names(owner.id or owner.paper for owner in owners)
    return [_booklet(release, owner, files[owner.id or owner.paper]) for owner in owners]


def solution_booklets(release: Release) -> tuple[list[Booklet], list[str]]:
    """Return a booklet for each distinct paper, or none and the reason: in a large class they triple the time."""
    if len(release.papers) > MAX_SOLUTION_BOOKLETS and release.export_options.get("solutions") != "all":
        return [], [
            f"Paper: with more than {MAX_SOLUTION_BOOKLETS} different papers, worked solutions are written only by "
            "the command quizgen build --all-solutions. The graders' page has every key."
        ]
    own = {student.id: student for student in release.students if student.paper == student.id}
    files = file_names(release.papers)
    return [_booklet(release, own.get(label, Student("", paper=label)), files[label]) for label in release.papers], []


def check_math(release: Release) -> None:
    """Refuse math that would print as raw LaTeX, naming its question."""
    texts = [("the exam's instructions", release.instructions)]
    texts += [("a section's instructions", section.instructions) for section in release.sections]
    for variant in release.variants.values():
        parts = (
            text for part in variant.parts for text in (part.ask, part.instruction, *part.rows, *option_texts(part))
        )
        texts += [(variant.question, text) for text in (variant.prompt, *parts) if "$" in text]
    for where, text in texts:
        for fault in math_faults(text):
            raise QuizgenError(f"{where}: {fault}")

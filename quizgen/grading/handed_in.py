"""Files that students hand in. They are stored by name, and the student's paper decides which part each answers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from quizgen.errors import QuizgenError
from quizgen.grading.readers import Reader
from quizgen.grading.records import Answer, Responses, Submission
from quizgen.marking.answers_file import AnswersFile, named_paper
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import Editor, Upload
from quizgen.releases.labels import NumberedPart, numbered_parts
from quizgen.releases.model import Release
from quizgen.sandbox.program_files import SUFFIXES, program_for
from quizgen.tables.reading import Table

ANSWERS_SUFFIX = ".txt"


def _is_named_for(file: Answer, entry: NumberedPart) -> bool:
    """A file's name may hold a part's label, such as `2b`, or its id."""
    name = file.number.partition("/")[2].rpartition(".")[0].lower()
    own = (entry.label, f"q{entry.label}", entry.part.id.lower(), entry.variant.slot.rpartition("/")[2].lower())
    return any(re.search(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", name) for word in own)


def _program(entry: NumberedPart, function: str, files: Sequence[Answer], is_shared: bool) -> Answer:
    answer = Answer(entry.variant.slot, entry.part.id)
    named = {file.number: file.text for file in files if _is_named_for(file, entry)} if is_shared else {}
    try:
        program = program_for(function, named or {file.number: file.text for file in files})
    except QuizgenError as error:
        return replace(answer, doubt=error.message)
    if program and is_shared and not named:
        return replace(
            answer, text=program, doubt=f"Several parts ask for {function}, and the file names none of them."
        )
    return replace(answer, text=program, doubt="" if program else " ".join(file.doubt for file in files).strip())


def _upload(entry: NumberedPart, others: Sequence[NumberedPart], files: Sequence[Answer]) -> Iterator[Answer]:
    """A file that names no part is shown with each, so a grader misses nothing."""
    own = [
        file for file in files if _is_named_for(file, entry) or not any(_is_named_for(file, part) for part in others)
    ]
    if own := own or list(files):
        names = ", ".join(PurePosixPath(file.number).name for file in own)
        pictures = tuple(picture for file in own for picture in file.pictures)
        doubt = " ".join(file.doubt for file in own).strip()
        yield Answer(entry.variant.slot, entry.part.id, names, doubt=doubt, pictures=pictures)


def _typed(parts: Sequence[NumberedPart], paper: str, file: Answer) -> Iterator[Answer]:
    """Read the answers file that the Gradescope autograder reads."""
    sheet, named = AnswersFile(file.text, {entry.label: entry.part.widget for entry in parts}), named_paper(file.text)
    for entry in parts:
        if entry.part.is_handed_in_as_file:
            continue
        given, doubt = sheet.answers[entry.label], ""
        text, unread = "\n".join(given), sheet.may_belong_to(entry.label)
        if named and named.casefold() != paper.casefold():
            doubt = f'The answers file is for paper "{named[:40]}", and not "{paper}".'
        elif len(given) > 1:
            doubt = "It is answered more than once."
        elif unread and mark_part(entry.part.rule, text).verdict != "correct":
            doubt = f"Lines that were not read may hold its answer: {unread}"
        yield Answer(entry.variant.slot, entry.part.id, text, doubt=doubt)


def _place(release: Release, paper: str, submission: Submission) -> Iterator[Answer]:
    parts, files = numbered_parts(release, paper), submission.answers
    programs = [file for file in files if file.number.lower().endswith(SUFFIXES)]
    sheets = [file for file in files if file.number.lower().endswith(ANSWERS_SUFFIX)]
    pictures = [file for file in files if file not in programs and file not in sheets]
    editors = [(entry, widget.function) for entry in parts if isinstance(widget := entry.part.widget, Editor)]
    uploads = [entry for entry in parts if isinstance(entry.part.widget, Upload)]
    for entry, function in editors if programs else ():
        yield _program(entry, function, programs, sum(name == function for _, name in editors) > 1)
    for entry in uploads:
        yield from _upload(entry, uploads, pictures)
    for file in sheets:
        yield from _typed(parts, paper, file)


def _refuse(_table: Table, _release: Release) -> Responses:
    raise AssertionError("no table fits this reader")


FILES = Reader("files", lambda _headings, _release: False, _refuse, _place)
"""Each stored answer is one file, with its name as `number`: the student's folder, a slash, and the name within it."""

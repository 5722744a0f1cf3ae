"""A part as a form field: what to show, and how what comes back becomes an answer."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, assert_never

from flask import abort
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from quizgen.errors import QuizgenError
from quizgen.marking.parts import read_as
from quizgen.marking.programs import MAX_PROGRAM_LENGTH
from quizgen.marking.reading import MAX_ANSWER_LENGTH
from quizgen.marking.widgets import LETTERS, Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Word
from quizgen.prose.math import mathml
from quizgen.prose.speech import spoken
from quizgen.releases.labels import option_texts, part_letter, points_text
from quizgen.scanning.uploads import MAX_UPLOAD_BYTES, MAX_UPLOAD_PAGES, WHAT_IS_TAKEN
from quizgen.service.web.forms import plain
from quizgen.variants.model import Part, Variant

MAX_TEXT_LENGTH = 20_000


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    variant: Variant
    part: Part
    letter: str
    """Empty in a question of one part."""
    number: int
    """The question's, as the student sees it."""
    is_practice: bool = False

    @property
    def label(self) -> str:
        return f"Question {self.number} ({self.letter})" if self.letter else f"Question {self.number}"

    def spoken(self, *prose: str) -> str:
        """Return a control's name for a screen reader. With no `prose`, it is that of the whole part."""
        words = map(spoken, prose or (self.part.ask, self.part.instruction))
        return f"{self.label}: {' '.join(filter(None, words)) or 'your answer'}"

    @property
    def key(self) -> tuple[str, str]:
        return self.variant.slot, self.part.id

    @property
    def points(self) -> str:
        return points_text(self.part.points)

    @property
    def control(self) -> Literal["line", "text", "radio", "checkbox", "lists", "grid", "editor", "upload"]:
        """What a page answers it with."""
        match widget := self.part.widget:
            case Numeric() | Line() | Word():
                return "line"
            case Essay():
                return "text"
            case Editor():
                return "editor"
            case Upload():
                return "upload"
            case Pick():
                return "checkbox" if widget.many else "radio"
            case PickEach():
                return "lists"
            case Grid():
                return "grid"
            case _:
                assert_never(widget)

    @property
    def longest(self) -> int:
        return {"text": MAX_TEXT_LENGTH, "editor": MAX_PROGRAM_LENGTH}.get(self.control, MAX_ANSWER_LENGTH)

    @property
    def starter(self) -> str:
        return widget.starter if isinstance(widget := self.part.widget, Editor) else ""

    @property
    def upload_limits(self) -> tuple[int, int, str]:
        return MAX_UPLOAD_PAGES, MAX_UPLOAD_BYTES, WHAT_IS_TAKEN

    def _tidied(self, sent: str) -> str:
        """A program keeps its first empty lines, since errors are told by line. Its starter alone is no answer."""
        if self.control != "editor":
            return plain(sent)
        return "" if plain(sent) == plain(self.starter) else plain(sent, keep_indent=True)

    @property
    def choices(self) -> list[tuple[str, str, str]]:
        """Each option's value as an answer, its letter, and its prose."""
        if not isinstance(widget := self.part.widget, Pick):
            return []
        texts = zip(LETTERS, option_texts(self.part), strict=False)
        return [(widget.response([letter]), "" if widget.words else letter, text) for letter, text in texts]

    @property
    def is_penalized(self) -> bool:
        """Whether a wrong try at it, in homework, lowers what it can still earn."""
        return bool(self.choices or self.part.options)

    @property
    def options(self) -> list[tuple[str, str]]:
        """The part's own options, each with its letter."""
        return [(letter, option.text) for letter, option in zip(LETTERS, self.part.options, strict=False)]

    def answer(self, form: MultiDict[str, str]) -> str:
        sent, widget = form.getlist(self.name), self.part.widget
        # A client other than our page may send a part with several boxes as one line.
        if isinstance(widget, (Grid, PickEach)) and len(sent) == sum(map(len, widget.labels)):
            answer = widget.response([plain(entry) for entry in sent])
        else:
            answer = self._tidied(";".join(filter(None, sent)))
        if len(answer) > self.longest:
            abort(413, f"An answer may have at most {self.longest:,} characters. Nothing was saved.")
        if self.choices and answer and not set(answer.split(";")) <= {value for value, _, _ in self.choices}:
            abort(400, "That is not one of the options. Nothing was saved.")
        if self.control == "upload" and len(answer.split()) > MAX_UPLOAD_PAGES:
            abort(413, f"A part may have at most {MAX_UPLOAD_PAGES} pages. Nothing was saved.")
        return answer

    def changed(self, form: MultiDict[str, str]) -> str | None:
        """Return the answer if it differs from what the page began with, so that a stale tab overwrites nothing."""
        if (was := form.get(f"was-{self.name}")) is None:
            return None
        return None if (answer := self.answer(form)) == self._tidied(was) else answer

    def reading(self, answer: str) -> tuple[Markup, str]:
        """Return a typed answer as it was read, and any trouble in reading it."""
        read = read_as(self.part.rule, "" if self.choices or self.options else answer)
        try:
            return Markup(read.latex and mathml(read.latex)), read.problem
        except QuizgenError:
            return Markup(), read.problem


def fields_of(variant: Variant, number: int = 1) -> list[Field]:
    several = len(variant.parts) > 1
    return [
        Field(f"q{number}{part_letter(index)}", variant, part, part_letter(index) if several else "", number)
        for index, part in enumerate(variant.parts)
    ]

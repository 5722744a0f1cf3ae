"""An exam in LaTeX's `exam` class: its macros, its title, its questions and the text between them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from pylatexenc.latexwalker import LatexNode

from quizgen.errors import Place, QuizgenError
from quizgen.importers import latex_outline as outline
from quizgen.importers.latex_conditionals import decide_conditionals
from quizgen.importers.latex_outline import QUESTIONS, Nodes, has_content, name_of
from quizgen.importers.latex_questions import LatexReader
from quizgen.importers.latex_source import LatexSource
from quizgen.importers.model import Format, Item, Quiz, Source, filling
from quizgen.importers.packages import Package
from quizgen.prose.from_latex import LatexConverter, LatexSyntaxError, parse_latex, split_at
from quizgen.prose.macros import Macro, expand, read_macros
from quizgen.prose.tex import Stream, Unclosed, joined, tokenize
from quizgen.prose.text import to_line

_EXAM_CLASS = re.compile(rb"\\documentclass\s*(\[[^\]]*\])?\s*\{exam\}")
_LIST_END = re.compile(r"\\(begin|end)\s*\{questions\}")
_QUESTION = re.compile(rf"\\(?:{'|'.join(QUESTIONS)})(?![a-zA-Z])")
_SECTION = re.compile(r"\\section(?![a-zA-Z])")
_TRIVIAL_WORDS = 3


class _QuestionList(NamedTuple):
    start: int
    inside: tuple[int, int]
    end: int


def _question_lists(text: str) -> list[_QuestionList]:
    """Return the outermost lists. One inside another is read as part of it."""
    found, opened = [], []
    for edge in _LIST_END.finditer(text):
        if edge[1] == "begin":
            opened.append(edge)
        elif opened:
            opening = opened.pop()
            if not opened:
                found.append(_QuestionList(opening.start(), (opening.end(), edge.start()), edge.end()))
    return found


def _find(package: Package) -> Iterator[Source]:
    for name in package.with_suffix("tex"):
        if len(package.names) == 1 or _EXAM_CLASS.search(package.content(name) or b""):
            source = LatexSource(package, name)
            if not _question_lists(source.text):
                message = r"there is no \begin{questions} … \end{questions} of the exam class."
                raise QuizgenError(message, package.place(name))
            yield Source(max(1, len(_QUESTION.findall(source.text))), partial(_read, source))


LATEX_EXAM = Format("LaTeX's exam class (.tex, or a zip of its folder)", _find)


def _keeps_its_meaning(command: str, macro: Macro) -> bool:
    """A preamble may restyle the class's commands, a solution or a bubble. Expanded, they could not be told apart."""
    if environment := re.fullmatch(r"\\(?:begin|end)\{(.*)\}", command):
        return environment[1] in (*outline.LEVELS, *outline.OPTIONS) or outline.is_answer_environment(environment[1])
    name = command[1:]
    return name in outline.COMMANDS or (outline.is_marker_command(name) and not macro.ends) or _is_solution(name, macro)


def _is_solution(name: str, macro: Macro) -> bool:
    asks = {r"\fillin", r"\answerline", r"\CorrectChoice", r"\correctchoice", r"\vspace"} & set(macro.body)
    return name in outline.SOLUTION_COMMANDS and len(macro.ends) == 1 and not asks


class _Parser:
    """Parses stretches of one exam, each with the macros that were defined before it."""

    def __init__(self, source: LatexSource) -> None:
        self.source, self.text = source, source.text
        self.macros: dict[str, Macro] = {}
        self.defined_until = 0

    def define_until(self, end: int) -> None:
        padding = "\n" * self.text.count("\n", 0, self.defined_until)
        try:
            self.macros = read_macros(padding + self.text[self.defined_until : end], "", self.macros)
        except QuizgenError as error:
            raise QuizgenError(error.message, self.source.place(error.place and error.place.line)) from None
        self.defined_until = end

    def parse(self, start: int, end: int) -> tuple[Nodes, Callable[[LatexNode], Place]]:
        """Return the nodes, and a function that says where one of them stands."""
        first = self.text.count("\n", 0, start)
        macros = {
            command: macro._replace(place=self.source.place(macro.place and macro.place.line))
            for command, macro in self.macros.items()
            if not _keeps_its_meaning(command, macro)
        }
        solutions = {name[1:]: "{" for name, macro in self.macros.items() if _is_solution(name[1:], macro)}
        # A switch such as \issoln must be seen before it is expanded to its value, and a macro may hold another.
        decide = partial(decide_conditionals, preamble=self.text[:start])
        try:
            body = decide(expand(decide(self.text[start:end]), macros))
            nodes = parse_latex(body, outline.COMMANDS | solutions, outline.environment_arguments(body))
        except QuizgenError as error:
            line = error.line if isinstance(error, LatexSyntaxError) else None
            raise QuizgenError(error.message, self.source.place(first + (line or 1))) from None
        return nodes, lambda node: self.source.place(first + body.count("\n", 0, node.pos) + 1)


def _read(source: LatexSource) -> list[Quiz]:
    parser, text = _Parser(source), source.text
    quiz, lists = Quiz(_title(text, source)), _question_lists(text)
    document = re.search(r"\\begin\s*\{document\}", text[: lists[0].start])
    start = document.end() if document else lists[0].start
    # A title page is left out. The section that the first questions stand in may hold their data.
    body = max((match.start() for match in _SECTION.finditer(text, start, lists[0].start)), default=lists[0].start)
    _leave_out(quiz, parser, start, body, "before the first question")
    for questions in lists:
        parser.define_until(questions.start)
        try:
            nodes, place_of = parser.parse(body, questions.start)
            quiz.entries += _passage(nodes, place_of, source)
        except QuizgenError:
            _leave_out(quiz, parser, body, questions.start, "outside the questions, whose LaTeX cannot be read alone,")
        quiz.entries += _entries(*parser.parse(*questions.inside), source)
        body = questions.end
    _leave_out(quiz, parser, body, body + len(text[body:].partition(r"\end{document}")[0]), "after the last question")
    return [quiz]


def _leave_out(quiz: Quiz, parser: _Parser, start: int, end: int, where: str) -> None:
    words = re.findall(
        r"[^\W\d_]{2,}", re.sub(r"\\(begin|end)\{.*?\}|\\[a-zA-Z]+|\[.*?\]", " ", parser.text[start:end])
    )
    if len(words) > _TRIVIAL_WORDS:
        place = parser.source.place(parser.text.count("\n", 0, start) + 1)
        quiz.left_out.append(f'{place}: {len(words):,} words {where} ("{" ".join(words[:8])} …")')


def _passage(nodes: Nodes, place_of: Callable[[LatexNode], Place], source: LatexSource) -> list[Item]:
    if not has_content(nodes):
        return []
    item = Item("Text between questions", place_of(nodes[0]), is_passage=True, is_counted=False)
    with filling(item):
        LatexReader(item, source).read_passage(nodes)
    return [item]


def _entries(nodes: Nodes, place_of: Callable[[LatexNode], Place], source: LatexSource) -> Iterator[Item]:
    following, *pieces = split_at(outline.unwrap(nodes, *QUESTIONS), *QUESTIONS)
    for piece in pieces:
        # A heading begins a section of the exam. Other text is what the next question needs, and so goes with it.
        if piece is pieces[0] or any(name_of(node) in outline.HEADINGS | outline.ASIDES for node in following):
            yield from _passage(following, place_of, source)
            following = []
        item, lead = Item("", place_of(piece[0])), following
        own = outline.unwrap(piece, *outline.LEVELS)
        own, following = (own, []) if piece is pieces[-1] else outline.split_off_following(own)
        with filling(item):
            LatexReader(item, source).read_question(own, lead)
        yield item


def _title(text: str, source: LatexSource) -> str:
    """Return the title's bold line if it has one, since a title page often holds directions too."""
    try:
        written = joined(
            Stream(tokenize(text.partition(r"\title{")[1][-1:] + text.partition(r"\title{")[2][:2000])).argument()
        )
        lines = LatexConverter(source.held, lambda _: "").markdown(parse_latex(written, {}, {})).split("\n\n")
    except (Unclosed, QuizgenError):
        return ""
    start = next((index for index, line in enumerate(lines) if line.startswith("**")), 0)
    return ": ".join(map(to_line, lines[start : start + 2]))

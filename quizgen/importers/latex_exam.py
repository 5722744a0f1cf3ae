"""An exam in LaTeX's `exam` class. Parts and subparts become one list of parts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from pylatexenc.latexwalker import LatexEnvironmentNode, LatexNode

from quizgen.errors import QuizgenError
from quizgen.importers import parts
from quizgen.importers.latex_source import LatexSource
from quizgen.importers.model import Fields, Item, Quiz, filling
from quizgen.importers.packages import Package, leads_out
from quizgen.importers.parts import Answer
from quizgen.importers.rich_text import image_markdown
from quizgen.prose.from_latex import LatexConverter, LatexSyntaxError, arguments, parse_latex, source_of, split_at
from quizgen.prose.macros import expand, read_macros
from quizgen.prose.markdown import as_text
from quizgen.prose.tex import Stream, Unclosed, joined, tokenize
from quizgen.prose.text import to_line

_QUESTIONS = {"question": "[", "bonusquestion": "[", "titledquestion": "{[", "bonustitledquestion": "{["}
_PARTS = {f"{bonus}{sub}part": "[" for bonus in ("", "bonus") for sub in ("", "sub", "subsub")}
_CHOICES = {"choice": "", "CorrectChoice": "", "correctchoice": ""}
_PASSAGES = {"fullwidth": "{", "uplevel": "{", "section": "*{", "subsection": "*{"}
_COMMANDS = _QUESTIONS | _PARTS | _CHOICES | _PASSAGES | {"fillin": "[[", "answerline": "["}
_SOLUTIONS = {f"solution{space}": "[" for space in ("", "orbox", "orlines", "ordottedlines", "orgrid")}
_LEVELS = ("parts", "subparts", "subsubparts")
_OPTIONS = ("choices", "oneparchoices", "checkboxes", "oneparcheckboxes", "randomizechoices", "randomizecheckboxes")
_ENVIRONMENTS = _SOLUTIONS | {"solutionbox": "{"} | dict.fromkeys((*_LEVELS, *_OPTIONS), "")
_CONDITIONAL = re.compile(r"\\if(printanswers|false)(?![a-zA-Z])(.*?)(?:\\fi(?![a-zA-Z])|\Z)", re.DOTALL)
_QUESTION_LIST = re.compile(r"\\begin\s*\{questions\}(.*?)\\end\s*\{questions\}", re.DOTALL)


def _name(node: LatexNode) -> str:
    return str(getattr(node, "macroname", getattr(node, "environmentname", "")))


def _decided(conditional: re.Match[str]) -> str:
    """What is printed only with the answers is a solution, and must not reach the question's text."""
    hidden, _, shown = conditional[2].partition(r"\else")
    if conditional[1] == "false":
        return "%\n" * hidden.count("\n") + shown
    return f"\\begin{{solution}}{{}}{hidden}\\end{{solution}}{shown}"


def read_latex_exam(package: Package, name: str) -> list[Quiz]:
    source = LatexSource(package, name)
    text = source.text
    lists = list(_QUESTION_LIST.finditer(text))
    if not lists:
        raise QuizgenError(r"there is no \begin{questions} … \end{questions} of the exam class.", package.place(name))
    try:
        macros = read_macros(text[: lists[-1].start()], "")
    except QuizgenError as error:
        raise QuizgenError(error.message, source.place(error.place and error.place.line)) from None
    # A preamble restyles the class's own commands, which must keep their meaning.
    own = {f"\\{one}" for one in _COMMANDS} | {f"\\{end}{{{one}}}" for one in _ENVIRONMENTS for end in ("begin", "end")}
    macros = {
        command: macro._replace(place=source.place(macro.place and macro.place.line))
        for command, macro in macros.items()
        if command not in own
    }
    quiz = Quiz(_title(text, source))
    for match in lists:
        first = text.count("\n", 0, match.start(1))
        try:
            body = _CONDITIONAL.sub(_decided, expand(match[1], macros))
            nodes = parse_latex(body, _COMMANDS, _ENVIRONMENTS)
        except QuizgenError as error:
            line = error.line if isinstance(error, LatexSyntaxError) else None
            raise QuizgenError(error.message, source.place(first + (line or 1))) from None
        for piece in filter(None, split_at(nodes, *_QUESTIONS, *_PASSAGES)):
            item = Item("", source.place(first + body.count("\n", 0, piece[0].pos) + 1))
            with filling(item):
                _Reader(item, source).read(piece)
            quiz.entries += [item] * bool(item.parts or item.prompt or item.refusal)
    return [quiz]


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


class _Reader:
    def __init__(self, item: Item, source: LatexSource) -> None:
        self.item, self.source = item, source
        self.converter = LatexConverter(source.held, self._special)
        self.asked: list[Fields] = []
        """The parts that the text just converted holds: its options and its blanks."""
        self.line_keys: list[str] = []
        """The key of each `\\answerline`, which is a part only where nothing else is asked."""
        self.solutions: list[str] = []

    def read(self, nodes: Sequence[LatexNode]) -> None:
        item, command = self.item, nodes[0]
        if _name(command) not in _QUESTIONS:
            item.is_passage, item.prompt = True, self.converter.markdown(nodes)
            return
        if "titled" in _name(command):
            item.title = to_line(self.converter.markdown(arguments(command)[0]))
        item.prompt = self._level(nodes)

    def _points(self, command: LatexNode) -> Decimal | None:
        written = source_of(arguments(command)[-1]).strip()
        if "bonus" in _name(command):
            self.item.note("its bonus points are now ordinary points")
        if not written:
            return None
        return parts.number(written.replace(r"\half", "") or "0", "points") + Decimal("0.5") * (r"\half" in written)

    def _level(self, nodes: Sequence[LatexNode]) -> str:
        """Add the parts of a question, part or subpart, and return its text that comes before them."""
        item, start, points = self.item, len(self.item.parts), self._points(nodes[0])
        inner = next((index for index, node in enumerate(nodes) if _name(node) in _LEVELS), len(nodes))
        text = self.converter.markdown(nodes[1:inner])
        asked = self._take_asked()
        item.parts += asked or [{"kind": "text"}] * (inner == len(nodes))
        self._keep_solutions()
        carried = ""
        for node in nodes[inner:]:
            if _name(node) not in _LEVELS:
                carried += node.latex_verbatim()
                continue
            lead, *pieces = split_at(node.nodelist, *_PARTS)
            context = self._text(carried + source_of(lead))
            for piece in pieces:
                first = len(item.parts)
                own = self._level(piece)
                for part in item.parts[first : first + 1]:
                    part["ask"] = "\n\n".join(filter(None, (context, own, str(part.get("ask", "")))))
                context = carried = ""
        for part in item.parts[-1:] if (closing := self._text(carried)) else ():
            part["ask"] = f"{part.get('ask', '')}\n\n{closing}".strip()
        self._share(item.parts[start:], points)
        return text

    def _text(self, latex: str) -> str:
        """Convert what stands between lists of parts."""
        text = self.converter.markdown(parse_latex(latex, _COMMANDS, _ENVIRONMENTS)) if latex.strip() else ""
        self.item.parts += self._take_asked()
        self._keep_solutions()
        return text

    def _take_asked(self) -> list[Fields]:
        if self.asked:
            self.solutions += map(as_text, filter(None, self.line_keys))
        asked = self.asked or list(map(self._typed, self.line_keys))
        self.asked, self.line_keys = [], []
        return [part | {"ask": f"Answer {n}."} for n, part in enumerate(asked, 1)] if asked[1:] else asked

    def _share(self, own: list[Fields], points: Decimal | None) -> None:
        unset = [part for part in own if "points" not in part]
        if points is not None and unset:
            parts.share_points(Item("", self.item.place, parts=unset), points)
        elif points:
            self.item.note(f"it had {parts.plain(points)} points besides those of its parts, which alone now count")

    def _keep_solutions(self) -> None:
        index = len(self.item.parts) - 1
        for solution in self.solutions:
            self.item.explain(solution, self.item.label(index) if index >= 0 else "")
        self.solutions = []

    def _special(self, node: LatexNode) -> str:
        name, given = _name(node), arguments(node)
        if name in _SOLUTIONS or name == "solutionbox":
            self.solutions.append(self.converter.markdown(node.nodelist))
        elif name in _OPTIONS:
            return self._options(node)
        elif name == "answerline":
            self.line_keys.append(to_line(self.converter.markdown(given[0])))
        elif name == "fillin":
            self.asked.append(self._typed(to_line(self.converter.markdown(given[0]))))
            return f"{parts.BLANK} "
        elif name in _PASSAGES:
            return f"\n\n{self.converter.markdown(given[-1])}\n\n"
        elif name == "includegraphics":
            return self._image(source_of(given[-1]).strip())
        elif isinstance(node, LatexEnvironmentNode):
            self.item.note(f'its "{name}" environment cannot be converted. Replace it where the text says "missing"')
            return f"\n\n**[missing {as_text(name)}]**\n\n"
        else:
            self.item.note(f"the command \\{name} is not known, and was left out")
            return " ".join(map(self.converter.markdown, given))
        return ""

    def _options(self, node: LatexEnvironmentNode) -> str:
        pieces = split_at(node.nodelist, *_CHOICES)[1:]
        answers = [Answer(self.converter.markdown(one[1:]), Decimal(_name(one[0]) != "choice")) for one in pieces]
        right = sum(answer.credit for answer in answers)
        if not right:
            self.item.note(r"no option is a \CorrectChoice, so it has no key, and a person now marks it")
            self.asked.append({"kind": "text"})
            return "\n\n" + "".join(f"{number}. {answer.text}\n" for number, answer in enumerate(answers, 1))
        self.asked.append((parts.choice if right == 1 else parts.select)(self.item, answers, "random" in _name(node)))
        return "\n\n"

    def _typed(self, key: str) -> Fields:
        key = key.replace("−", "-")
        if not key:
            self.item.note("a blank has no key, so a person marks it")
            return {"kind": "text"}
        if decimal := re.fullmatch(r"-?[0-9]*\.([0-9]+)|-?[0-9]+", key):
            return {"kind": "number", "answer": parts.plain(Decimal(key)), "decimals": str(len(decimal[1] or "") or "")}
        if re.fullmatch(r"-?[0-9]+/[1-9][0-9]*", key):
            return {"kind": "number", "answer": key}
        if key.lower() in ("t", "f", "true", "false"):
            return {"kind": "true_false", "answer": str(key.lower()[0] == "t").lower()}
        if re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}", key):
            return {"kind": "word", "answer": key}
        self.item.note(f'the key "{key}" is neither a number nor a few words, so a person marks it')
        self.solutions.append(as_text(key))
        return {"kind": "text"}

    def _image(self, written: str) -> str:
        paths = re.search(r"\\graphicspath\s*\{((?:\s*\{[^{}]*\})*)", self.source.text)
        folders = ["", *(one for one in re.findall(r"\{([^{}]*)\}", paths[1] if paths else "") if not leads_out(one))]
        suffixes = (".png", ".jpg", ".jpeg", ".svg", "", ".pdf")
        found = next(
            filter(None, (self.source.find(one + written, suffixes, self.item.place) for one in folders)), None
        )
        return image_markdown(self.item, written, "", self.source.package.content(found) if found else None)

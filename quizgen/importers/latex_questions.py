"""One question of a LaTeX exam. Its parts and subparts become one list of parts."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from pylatexenc.latexwalker import LatexCharsNode, LatexEnvironmentNode, LatexNode

from quizgen.importers import latex_outline as outline
from quizgen.importers import parts
from quizgen.importers.latex_outline import LEVELS, PARTS, Nodes, has_content, name_of
from quizgen.importers.latex_source import LatexSource
from quizgen.importers.model import Fields, Item, check_answer_count
from quizgen.importers.packages import leads_out
from quizgen.importers.parts import Answer
from quizgen.importers.rich_text import image_markdown
from quizgen.prose.from_latex import LatexConverter, arguments, parse_latex, source_of, split_at
from quizgen.prose.markdown import as_code, as_code_block, as_text, with_dollars
from quizgen.prose.math import math_faults
from quizgen.prose.text import to_line

_STATED_POINTS = re.compile(rf"\\(?:{'|'.join(PARTS)})\s*\[([^\]]*)\]")
_NUMBER = re.compile(
    r"(?:(?:answer|solution):?|[^=≈]{1,40}(?:=|≈|\\approx))?"
    r"(?:(?P<decimal>[-+]?(?:[0-9]*\.[0-9]+|[0-9]+))|(?P<fraction>-?[0-9]+/[1-9][0-9]*))\.?",
    re.IGNORECASE,
)
_ONE_ONLY = re.compile(r"(?i)\b(select|choose|pick|mark|tick|check|circle)\W+(only |exactly )?(one|the best)\b(?! or)")
_ANY_NUMBER = re.compile(r"(?i)\ball that appl")
_WORKING = re.compile(r"(?i)\b(work|working|scratch)\b")
_PSEUDOCODE = ("algorithm", "algorithmic", "algorithm2e")


def _number_part(markdown: str) -> Fields | None:
    """Return a part for a key that is one number, such as `0.25`, `$\\frac{1}{4}$` or `$H(Y) = 0.97$`."""
    bare = re.sub(r"\\[dt]?frac\s*\{([0-9]+)\}\s*\{([0-9]+)\}", r"\1/\2", markdown.replace("−", "-"))
    # Spaces inside a number are kept, so that "1 2" is no 12.
    bare = re.sub(r"(?<![0-9])\s+|\s+(?![0-9])", "", re.sub(r"\\(boxed|mathbf|text(bf)?)|[${}*]", " ", bare).strip())
    if not (number := _NUMBER.fullmatch(bare)):
        return None
    if number["fraction"]:
        return {"kind": "number", "answer": number["fraction"]}
    places = len(number["decimal"].partition(".")[2])
    return {"kind": "number", "answer": parts.plain(Decimal(number["decimal"])), "decimals": str(places or "")}


def _points(written: str) -> Decimal:
    whole = parts.number(written.replace(r"\half", "").strip() or "0", "points")
    return whole + Decimal("0.5") if r"\half" in written else whole


def _is_asking(node: LatexNode) -> bool:
    return name_of(node) in outline.COMMANDS or outline.is_answer_box(node) or outline.marked_options(node) is not None


def _box_title(node: LatexNode) -> str:
    """Return the LaTeX of a box's `title` option. A comma inside braces or math does not end it."""
    given = [entry for options in arguments(node) for entry in options]
    pieces = (
        entry.chars.replace(",", "\0") if isinstance(entry, LatexCharsNode) else source_of([entry]) for entry in given
    )
    title = re.search(r"(?:^|\0)\s*title\s*=([^\0]*)", "".join(pieces))
    return title[1] if title else ""


def _joined(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


class _Converter(LatexConverter):
    """A question may have twenty parts, and is not given up for one formula."""

    def __init__(self, item: Item, held: list[str], special: Callable[[LatexNode], str]) -> None:
        super().__init__(held, special, _is_asking)
        self.item = item

    def math(self, tex: str, display: bool) -> str:
        markdown = super().math(tex, display)
        faults = ["it refers to a label"] if re.search(r"\\(eq)?ref\b", tex) else math_faults(with_dollars(markdown))
        if not faults:
            return markdown
        self.item.note(f"a formula is shown as LaTeX, since {faults[0].partition('. If it is')[0]}")
        return (as_code_block if display else as_code)(" ".join(tex.replace("%\n", "").split()))


class LatexReader:
    def __init__(self, item: Item, source: LatexSource) -> None:
        self.item, self.source = item, source
        self.converter = _Converter(item, source.held, self._special)
        self.wording = ""
        """The LaTeX of the question or part that is being converted, which may say how many options to tick."""
        self.asked: list[Fields] = []
        """The parts that the text just converted holds: its options and its blanks."""
        self.line_keys: list[str] = []
        """The key of each `\\answerline`, which is a part only where nothing else is asked."""
        self.boxes: list[tuple[str, str]] = []
        """The title and the content of each box to answer in."""
        self.solutions: list[str] = []

    def read_passage(self, nodes: Nodes) -> None:
        self.item.source_texts += outline.printed_texts(nodes)
        self.item.prompt = self.converter.markdown(nodes)

    def read_question(self, nodes: Nodes, lead: Nodes) -> None:
        """`lead` is the text that stood between the question before and this one."""
        item, command = self.item, nodes[0]
        item.source_texts += outline.printed_texts([*lead, *nodes])
        first = next((node for node in nodes[1:] if has_content([node])), command)
        if "titled" in name_of(command):
            item.title = to_line(self.converter.markdown(arguments(command)[0]))
        elif name_of(first) in outline.HEADINGS:
            item.title = to_line(self.converter.markdown(arguments(first)[-1]))
        if introduction := self._text(lead):
            item.note(f'"{to_line(introduction)[:40]}…" stood between two questions, and now begins this one')
        item.prompt = _joined(introduction, self._level(nodes))
        stated = [source_of(arguments(command)[-1]), *_STATED_POINTS.findall(source_of(nodes))]
        if any(map(str.strip, stated)):
            item.source_points = sum(map(_points, stated), Decimal(0))
            for index, part in enumerate(item.parts):
                if "points" not in part and part["kind"] == "text":
                    part["points"] = "0"
                    item.note(f"part ({parts.letter(index)}) has no points in the original, so it is worth 0")

    def _level(self, nodes: Sequence[LatexNode]) -> str:
        """Add the parts of a question, part or subpart, and return its text that comes before them."""
        item, start, (command, *nodes) = self.item, len(self.item.parts), outline.unwrap(nodes, *LEVELS)
        if "bonus" in name_of(command):
            item.note("its bonus points are now ordinary points")
        inner = next((index for index, node in enumerate(nodes) if name_of(node) in LEVELS), len(nodes))
        text = self._text(nodes[:inner], must_ask=inner == len(nodes))
        carried: Nodes = []
        for node in nodes[inner:]:
            if name_of(node) not in LEVELS:
                carried.append(node)
                continue
            lead, *pieces = split_at(outline.unwrap(node.nodelist, *PARTS), *PARTS)
            carried += lead
            for piece in pieces:
                context, first = self._text(carried), len(item.parts)
                own, carried = (piece, []) if piece is pieces[-1] else outline.split_off_following(piece)
                ask = self._level(own)
                for part in item.parts[first : first + 1]:
                    part["ask"] = _joined(context, ask, str(part.get("ask", "")))
        closing = self._text(carried, must_ask=len(item.parts) == start)
        item.parts[-1]["ask"] = _joined(str(item.parts[-1].get("ask", "")), closing)
        self._share(item.parts[start:], source_of(arguments(command)[-1]))
        return text

    def _text(self, nodes: Sequence[LatexNode], *, must_ask: bool = False) -> str:
        """Convert a stretch of text, and add the parts that it asks and their solutions."""
        self.wording = source_of(nodes)
        text = self.converter.markdown(nodes)
        asked = self._take_asked()
        if must_ask and not asked:
            asked = [{"kind": "text"}]
        if asked == [{"kind": "text"}] and len(self.solutions) == 1 and (number := _number_part(self.solutions[0])):
            self.item.note(f"the key {number['answer']} was read from a solution. Confirm it and its precision")
            asked = [number]
        self.item.parts += asked
        index = len(self.item.parts) - 1
        for solution in self.solutions:
            self.item.explain(solution, self.item.label(index) if index >= 0 else "")
        self.solutions = []
        return text

    def _take_asked(self) -> list[Fields]:
        if self.asked:
            self.solutions += map(as_text, filter(None, self.line_keys))
        asked = self.asked or list(map(self._typed, self.line_keys))
        for title, content in self.boxes:
            number = _number_part(content)
            if number is None and content:
                self.solutions.append(content)
            # A box for working belongs to the answer beside it.
            if not _WORKING.search(title):
                asked.append((number or {"kind": "text"}) | ({"ask": title} if title else {}))
        self.asked, self.line_keys, self.boxes = [], [], []
        return [{"ask": f"Answer {n}.", **part} for n, part in enumerate(asked, 1)] if asked[1:] else asked

    def _share(self, own: list[Fields], written: str) -> None:
        unset = [part for part in own if "points" not in part]
        if written.strip() and unset:
            parts.share_points(Item("", self.item.place, parts=unset), _points(written))
        elif _points(written):
            self.item.note(f"it had {written.strip()} points besides those of its parts, which alone now count")

    def _special(self, node: LatexNode) -> str:
        name, given = name_of(node), arguments(node)
        if outline.is_solution(node):
            is_environment = isinstance(node, LatexEnvironmentNode)
            self.solutions += filter(None, [self.converter.markdown(node.nodelist if is_environment else given[0])])
        elif isinstance(node, LatexEnvironmentNode):
            return self._environment(node)
        elif name == "answerline":
            self.line_keys.append(self.converter.markdown(given[0]))
        elif name == "fillin":
            self.asked.append(self._typed(self.converter.markdown(given[0])))
            return f"{parts.BLANK} "
        elif name in outline.ASIDES:
            return f"\n\n{self.converter.markdown(given[-1])}\n\n"
        elif name == "includegraphics":
            return self._image(source_of(given[-1]).strip())
        elif name in PARTS:
            self.item.note(f"a \\{name} stands outside any list of parts, and is now only a paragraph")
            return "\n\n"
        elif name not in outline.STYLING:
            self.item.note(f"the command \\{name} is not known, and was left out")
            return " ".join(map(self.converter.markdown, given))
        return ""

    def _environment(self, node: LatexEnvironmentNode) -> str:
        name = node.environmentname
        if outline.is_answer_box(node):
            title = self.converter.markdown(parse_latex(_box_title(node), {}, {}))
            label = re.sub(r"(?i)^(your )?(final )?(answer|solution)\W*$", "", title)
            self.boxes.append((label, self.converter.markdown(node.nodelist)))
            return "\n\n"
        if name in outline.OPTIONS:
            pieces = split_at(outline.unwrap(node.nodelist, *outline.CHOICES), *outline.CHOICES)[1:]
            options = [(body, name_of(command) != "choice") for command, *body in pieces]
            return self._options(options, "checkboxes" in name, "random" in name)
        if marked := outline.marked_options(node):
            return self._options(*marked, False)
        if name in outline.DRAWINGS:
            self.item.note(f'its "{name}" drawing cannot be converted. Add an image where the text says "missing"')
            return f"\n\n**[missing {as_text(name)}]**\n\n"
        if name in _PSEUDOCODE:
            self.item.note(f'its "{name}" environment is shown as LaTeX. Reword it')
            return as_code_block(source_of(node.nodelist).replace("%\n", "\n"))
        if not outline.is_frame(node):
            self.item.note(f'the "{name}" environment is not known, so only its text was kept')
        return f"\n\n{self.converter.markdown(node.nodelist)}\n\n"

    def _options(self, options: Sequence[tuple[Nodes, bool]], are_boxes: bool, shuffle: bool) -> str:
        """Boxes let a student tick several, so a single right one must not show, unless the question says "one"."""
        check_answer_count(len(options))
        answers = [Answer(self.converter.markdown(body), Decimal(is_right)) for body, is_right in options]
        right = sum(answer.credit for answer in answers)
        as_list = "\n\n" + "".join(f"{number}. {answer.text}\n" for number, answer in enumerate(answers, 1))
        if self.item.is_passage:
            return as_list
        if not right:
            self.item.note("no option is marked as right, so it has no key, and a person now marks it")
            self.asked.append({"kind": "text"})
            return as_list
        is_one = _ONE_ONLY.search(self.wording) or parts.are_truth_values(answers)
        is_many = right > 1 or _ANY_NUMBER.search(self.wording) or (are_boxes and not is_one)
        self.asked.append((parts.select if is_many else parts.choice)(self.item, answers, shuffle))
        return "\n\n"

    def _typed(self, markdown: str) -> Fields:
        key = to_line(markdown)
        if not key:
            self.item.note("a blank has no key, so a person marks it")
            return {"kind": "text"}
        if number := _number_part(markdown):
            return number
        if key.lower() in ("t", "f", "true", "false"):
            return {"kind": "true_false", "answer": str(key.lower()[0] == "t").lower()}
        if re.fullmatch(r"[^\W\d_]+(?:[ '-][^\W\d_]+){0,3}", key):
            return {"kind": "word", "answer": key}
        self.item.note(f'the key "{key}" is neither a number nor a few words, so a person marks it')
        self.solutions.append(markdown)
        return {"kind": "text"}

    def _image(self, written: str) -> str:
        paths = re.search(r"\\graphicspath\s*\{((?:\s*\{[^{}]*\})*)", self.source.text)
        listed = re.findall(r"\{([^{}]*)\}", paths[1] if paths else "")
        folders = ["", *(folder for folder in listed if not leads_out(folder))]
        suffixes = (".png", ".jpg", ".jpeg", ".svg", "", ".pdf")
        names = (self.source.find(folder + written, suffixes, self.item.place) for folder in folders)
        found = next(filter(None, names), None)
        return image_markdown(self.item, written, "", self.source.package.content(found) if found else None)

"""The structure of an exam in LaTeX: what its commands mean, and where a question or a part ends."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from pylatexenc.latexwalker import LatexCharsNode, LatexEnvironmentNode, LatexGroupNode, LatexMacroNode, LatexNode

from quizgen.prose.from_latex import LAYOUT, arguments, source_of, split_at

Nodes = list[LatexNode]
# By the arguments that each takes: `{` is required, `[` optional and `*` a star.
QUESTIONS = {"question": "[", "bonusquestion": "[", "titledquestion": "{[", "bonustitledquestion": "{["}
PARTS = {f"{bonus}{sub}part": "[" for bonus in ("", "bonus") for sub in ("", "sub", "subsub")}
CHOICES = {"choice": "", "CorrectChoice": "", "correctchoice": ""}
HEADINGS = {"section": "*[{", "subsection": "*[{"}
ASIDES = {"fullwidth": "{", "uplevel": "{"}
STYLING = dict.fromkeys(("checkboxchar", "checkedchar", "CorrectChoiceEmphasis", "qformat", "pointname"), "{")
STYLING |= {"setcounter": "{{", "addtocounter": "{{", "needspace": "{", "addpoints": "", "noaddpoints": ""}
STYLING |= dict.fromkeys(("refstepcounter", "stepcounter", "sectionmark", "numberline", "newsavebox"), "{")
STYLING |= {"addcontentsline": "{{{"}
SOLUTION_COMMANDS = dict.fromkeys(("solution", "soln", "sol", "answer", "ans"), "{")
COMMANDS = QUESTIONS | PARTS | CHOICES | HEADINGS | ASIDES | STYLING | {"fillin": "[[", "answerline": "["}
LEVELS = ("parts", "subparts", "subsubparts")
OPTIONS = ("choices", "oneparchoices", "checkboxes", "oneparcheckboxes", "randomizechoices", "randomizecheckboxes")
LISTS = ("list", "itemize", "enumerate")
DRAWINGS = ("tikzpicture", "picture", "pspicture", "forest", "circuitikz", "tikzcd")
_SOLUTION = re.compile(r"(?i)(sol|soln|solutions?|ans|answers?|answerkey)(or[a-z]+)?|solutionbox")
_BOX = re.compile(r"(?i)(your|student|my)_?(solution|answer|work|code)\w*|(answer|response)_?(box|space)\w*")
_FRAMES = ("tcolorbox", "mdframed", "framed")
_SPACES = ("fillwithlines", "fillwithdottedlines", "fillwithgrid", "makeemptybox", "answerline")
_MARKER = re.compile(
    r"(?i)(?P<fill>filled|black|checked|empty|white)?(?P<shape>circle|square|box)|(?P<ring>bigcirc|circ|ocircle)"
    r"|(?P<crossed>boxtimes|xbox)"
)


def name_of(node: LatexNode) -> str:
    return str(getattr(node, "macroname", getattr(node, "environmentname", "")))


def environment_arguments(text: str) -> dict[str, str]:
    """Return the arguments of the exam's environments, among them the solutions and boxes that this text uses."""
    used = re.findall(r"\\begin\s*\{([^{}]*)\}", text)
    optional = {name: "[" for name in used if is_answer_environment(name) or name in _FRAMES}
    return optional | {"solutionbox": "{"} | dict.fromkeys((*LEVELS, *OPTIONS), "")


def is_answer_environment(name: str) -> bool:
    return bool(_SOLUTION.fullmatch(name) or _BOX.fullmatch(name))


def is_solution(node: LatexNode) -> bool:
    if isinstance(node, LatexEnvironmentNode):
        return bool(_SOLUTION.fullmatch(node.environmentname))
    return name_of(node) in SOLUTION_COMMANDS and bool(arguments(node))


def is_frame(node: LatexNode) -> bool:
    return isinstance(node, LatexEnvironmentNode) and node.environmentname in _FRAMES


def box_options(node: LatexNode) -> str:
    return "".join(map(source_of, arguments(node)))


def is_answer_box(node: LatexNode) -> bool:
    """A frame is a place to answer if it is empty, has a fixed height or says so. Otherwise it only sets text off."""
    if is_frame(node):
        return not has_content(node.nodelist) or bool(re.search(r"(?i)height|answer|solution", box_options(node)))
    return isinstance(node, LatexEnvironmentNode) and bool(_BOX.fullmatch(node.environmentname))


def is_marker_command(name: str) -> bool:
    return bool(_MARKER.fullmatch(name))


def _marker(node: LatexNode) -> re.Match[str] | None:
    command = re.fullmatch(r"[\s${(\\]*?\\([a-zA-Z]+)[\s$}{)\\]*", node.latex_verbatim())
    return _MARKER.fullmatch(command[1]) if command else None


def marked_options(node: LatexNode) -> tuple[list[tuple[Nodes, bool]], bool] | None:
    """Read a list whose items each begin with a circle or a square.

    Return each option with whether its mark is filled, and whether the marks are squares. Other lists give None.
    """
    if not isinstance(node, LatexEnvironmentNode) or node.environmentname not in LISTS:
        return None
    options, are_squares = [], False
    for command, *body in split_at(node.nodelist, "item")[1:]:
        nodes = [*arguments(command)[0], *body]
        first = next((index for index, entry in enumerate(nodes) if has_content([entry])), None)
        if first is None or not (marker := _marker(nodes[first])):
            return None
        fill, shape = (marker["fill"] or "").lower(), marker["shape"] or ""
        is_filled = fill in ("filled", "black", "checked") or shape.isupper() or bool(marker["crossed"])
        options.append((nodes[first + 1 :], is_filled))
        are_squares |= shape.lower() in ("square", "box") or bool(marker["crossed"])
    return (options, are_squares) if len(options) > 1 else None


def _children(node: LatexNode) -> Nodes:
    return list(node.nodelist) if isinstance(node, (LatexGroupNode, LatexEnvironmentNode)) else []


def has_content(nodes: Sequence[LatexNode]) -> bool:
    def shows(node: LatexNode) -> bool:
        if isinstance(node, LatexCharsNode):
            return bool(node.chars.strip())
        if isinstance(node, LatexGroupNode):
            return has_content(node.nodelist)
        is_blank = name_of(node) in (*LAYOUT, *STYLING, "\\", "par", "newline") or node.latex_verbatim() == "~"
        return not (is_blank or node.latex_verbatim().startswith("%"))

    return any(map(shows, nodes))


def unwrap(nodes: Sequence[LatexNode], *names: str) -> Nodes:
    """Lift these commands and environments out of any braces, columns or frames around them."""
    lifted: Nodes = []
    for node in nodes:
        inner = [] if name_of(node) in LEVELS or is_solution(node) else unwrap(_children(node), *names)
        lifted += inner if any(name_of(entry) in names for entry in inner) else [node]
    return lifted


def _is_answer_place(node: LatexNode) -> bool:
    is_named = name_of(node) in (*LEVELS, *OPTIONS, *_SPACES)
    if is_named or is_solution(node) or is_answer_box(node) or marked_options(node):
        return True
    return any(map(_is_answer_place, _children(node)))


def split_off_following(nodes: Nodes) -> tuple[Nodes, Nodes]:
    """Part a question, or a part, from the text after it that introduces the next one.

    That text begins at a heading, or at a new paragraph after the last place to answer. `nodes[0]` is the command.
    """
    places = [index for index, node in enumerate(nodes) if _is_answer_place(node)]
    for index in range(places[-1] + 1 if places else 1, len(nodes)):
        node, name = nodes[index], name_of(nodes[index])
        if places:
            is_new_paragraph = isinstance(node, LatexCharsNode) and re.match(r"[ \t]*\n\s*\n", node.chars)
            begins = bool(is_new_paragraph) or name in HEADINGS or name in ASIDES
        else:
            rest = [entry for entry in nodes[index:] if name_of(entry) not in ASIDES]
            begins = has_content(nodes[1:index]) and (name == "section" or (name in ASIDES and not has_content(rest)))
        if begins and has_content(nodes[index:]):
            return nodes[:index], nodes[index:]
    return nodes, []


def printed_texts(nodes: Sequence[LatexNode]) -> Iterator[str]:
    """Yield the words that LaTeX would print. This shares no code with the conversion, which it is there to check."""
    for node in nodes:
        if isinstance(node, LatexCharsNode):
            yield node.chars
        elif isinstance(node, LatexMacroNode):
            if node.macroname not in (*LAYOUT, *STYLING, *_SPACES, "includegraphics", "fillin"):
                yield from printed_texts([entry for last in arguments(node)[-1:] for entry in last])
        elif name_of(node) not in DRAWINGS:
            yield from printed_texts(_children(node))

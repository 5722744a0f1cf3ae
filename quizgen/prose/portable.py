"""Math as people write it, rewritten in the LaTeX that XeLaTeX, MathJax 2.7, KaTeX and math-core read alike."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import count

from math_core import LatexError, LatexToMathML

from quizgen.errors import QuizgenError
from quizgen.prose.macros import Macros, expand, read_macros
from quizgen.prose.physics import PHYSICS, in_plain_latex
from quizgen.prose.tex import ARITIES, Stream, Unclosed, is_word, joined, split, tokenize
from quizgen.prose.tree import CACHED_TEXTS
from quizgen.templating import TEMPLATES

CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_COMMAND = re.compile(r"[_^]\s*\\(?:math|bold)|\\[a-zA-Z]+\*?|\\.|&|(?<=left)\s*<|(?<=right)\s*>")
_BLACKBOARD_DIGIT = re.compile(r"\\mathbb(?=\s*\{?\s*[0-9])")
_SPACES = re.compile(r"\s\s*")
_NUMBERED = ("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray")
DISPLAYS = (*_NUMBERED, *(f"{name}*" for name in _NUMBERED), "displaymath")
"""The environments that are a display by themselves."""
_ALIGNED = ("align", "alignat", "flalign", "eqnarray", "split", "aligned", "alignedat")
_CENTRED = ("equation", "displaymath", "gather", "multline", "gathered", "multlined")
_TEXT_FONTS = (r"\text", r"\textrm", r"\textbf", r"\textit", r"\texttt", r"\textsf")
_FONT_SWITCHES = {r"\rm": r"\text", r"\bf": r"\textbf", r"\it": r"\textit", r"\em": r"\textit", r"\tt": r"\texttt"}
_TEXT_ACCENTS = {"\\'": "\u0301", "\\`": "\u0300", '\\"': "\u0308", "\\^": "\u0302", "\\~": "\u0303"}
_COLOUR = re.compile("red|green|blue|cyan|magenta|yellow|orange|purple|brown|teal|violet|gray|black|white")
_ROW_SPACE = re.compile(r"\*?(?:\[\s*-?[0-9.]+\s*[a-z]{2}\s*\])?")
_REWRITTEN = {
    *_TEXT_FONTS,
    r"\begin",
    r"\operatorname",
    r"\mathop",
    r"\hspace",
    r"\color",
    r"\tag",
    r"\notag",
    r"\nonumber",
}


@cache
def _aliases() -> Macros:
    return read_macros((TEMPLATES / "math/aliases.tex").read_text(encoding="utf-8"), "")


@cache
def _standard() -> frozenset[str]:
    names = (TEMPLATES / "math/standard-commands.txt").read_text(encoding="utf-8").split()
    return frozenset(f"\\{name}" for name in (*names, *"{}|,;:! %$#_&"))


@cache
def _unchanged() -> frozenset[str]:
    return _standard() - _REWRITTEN - _aliases().keys()


def portable(tex: str) -> str:
    """What cannot be rewritten is left as it is, for the converter to accept or to name."""
    return tex if _unchanged().issuperset(_COMMAND.findall(tex)) else _rewritten(tex)


@lru_cache(maxsize=CACHED_TEXTS)
def _rewritten(tex: str) -> str:
    try:
        tokens = tokenize(expand(with_numbers(tex, count(1), {}), _aliases()))
        return _environment("equation", Stream(tokens)).strip()
    except (Unclosed, QuizgenError, RecursionError):
        return tex


def for_browsers(tex: str) -> str:
    """Return portable math for MathJax and KaTeX, whose blackboard font has no digits."""
    return _BLACKBOARD_DIGIT.sub(r"\\mathbf", _SPACES.sub(" ", portable(tex)))


def with_numbers(tex: str, numbers: Iterator[int], labels: dict[str, str]) -> str:
    """Give each numbered row of a display its number as a `\\tag`, and add the rows' labels to `labels`."""
    match = re.fullmatch(r"\s*\\begin\{([a-z]+)(\*?)\}(.*)\\end\{\1\2\}\s*", tex, re.DOTALL)
    if not match or match[1] not in _NUMBERED:
        return tex
    rows = [match[3]] if match[1] in ("equation", "multline") else list(map(joined, split(tokenize(match[3]), r"\\")))
    for index, row in enumerate(rows):
        if not match[2] and row.strip() and not re.search(r"\\(tag|notag|nonumber)(?![a-z])", row):
            rows[index] = row = f"{row} \\tag{{{next(numbers)}}}"
        if tag := re.search(r"\\tag\*?\s*\{([^{}]*)\}", row):
            labels.update(dict.fromkeys(re.findall(r"\\label\{([^{}]*)\}", row), tag[1]))
    return f"\\begin{{{match[1]}*}}" + r"\\".join(rows) + f"\\end{{{match[1]}*}}"


@lru_cache(maxsize=1024)
def _symbol(command: str) -> str:
    """Return a command that only some typesetters know as its Unicode character, or as an operator's name."""
    try:
        shown = re.sub("<[^>]*>|&ApplyFunction;", "", CONVERTER.convert_with_local_state(command, displaystyle=False))
    except LatexError:
        return command
    shown = html.unescape(shown).strip("\ufe00\ufe01")
    if shown.isascii():
        return f"\\operatorname{{{shown}}}" if shown.isalpha() else command
    return shown


def _math(tokens: list[str]) -> str:
    stream, written = Stream(tokens), []
    while stream:
        token = stream.next()
        if token == r"\begin":
            name = "".join(stream.argument()).rstrip("*")
            written.append(_environment(name, Stream(stream.environment())))
        elif token in _TEXT_FONTS:
            pieces = _text(token, stream.argument())
            written.append(pieces[0] if len(pieces) == 1 and pieces[0][:5] == r"\text" else f"{{{''.join(pieces)}}}")
        elif token in (r"\operatorname", r"\mathop"):
            written.append(_operator(token, stream))
        elif token in (r"\left", r"\right") and (stream.take("<") or stream.take(">")):
            written += [token, r"\langle" if token == r"\left" else r"\rangle"]
        elif token == r"\hspace":
            stream.take("*")
            length = "".join(stream.argument()).replace(" ", "")
            written.append(f"\\hspace{{{length}}}" if re.fullmatch(r"-?[0-9.]+(em|ex|pt|mm|cm|in)", length) else r"\;")
        elif token in PHYSICS and (plain := in_plain_latex(token, stream)):
            stream.push(plain)
        elif token == r"\color":
            # A course's own darkblue, or blue!60, is blue. Other colours have no name that every typesetter knows.
            model, colour = stream.optional(), _COLOUR.search("".join(stream.argument()).lower())
            written += [f"\\color{{{colour[0]}}}"] if colour and not model else []
        elif token in ("^", "_") and stream:
            written += [token, _script(stream)]
        elif token in (r"\label", r"\eqref"):
            stream.argument()
            # As LaTeX prints a reference to no equation, which check names.
            written += [r"\text{(??)}"] * (token == r"\eqref")
        elif token == "*":
            # math-core reads a star as part of the command before it.
            written.append(" *")
        elif token not in (r"\notag", r"\nonumber"):
            written.append(_symbol(token) if is_word(token) and token not in _standard() else token)
    return joined(written)


def _script(stream: Stream) -> str:
    """With unicode-math, a command and its argument after `^` or `_` need braces around them."""
    if stream.take("{"):
        return f"{{{_math(stream.until('}'))}}}"
    tokens = stream.argument()
    if tokens[0] not in ARITIES or tokens[0] in (r"\sqrt", r"\operatorname"):
        stream.push(tokens)
        return ""
    for _ in range(ARITIES[tokens[0]]):
        tokens += ["{", *stream.argument(), "}"]
    return f"{{{_math(tokens)}}}"


def _operator(command: str, stream: Stream) -> str:
    starred, name = stream.take("*"), _math(stream.argument())
    limits = (stream.take(r"\limits") or starred or command == r"\mathop") and not stream.take(r"\nolimits")
    words = re.sub(r"\\(?:mathrm|text|textrm|operatorname\*?)\s*\{([^{}]*)\}|\\(arg|max|min)\b", r"\1\2", name)
    if re.fullmatch(r"(?:[A-Za-z0-9 -]|\\[,;: ])+", words) and (command != r"\mathop" or words != name):
        return f"\\operatorname{'*' * limits}{{{words}}}"
    return f"\\mathop{{\\mathrm{{{name}}}}}" if command != r"\mathop" and "\\" not in name else f"\\mathop{{{name}}}"


def _text(font: str, tokens: list[str]) -> list[str]:
    """Return text as pieces of math. MathJax shows a command inside `\\text` raw, so each moves outside."""
    stream, pieces, words, bold = Stream(tokens), [], "", False
    while stream:
        token, outside = stream.next(), []
        if token in ("$", r"\("):
            inner = _math(stream.until("$" if token == "$" else r"\)"))
            outside = [f"\\boldsymbol{{{inner}}}" if bold else f"{{{inner}}}"]
        elif token in _TEXT_FONTS:
            outside = _text(token, stream.argument())
        elif token in _FONT_SWITCHES:
            stream.push(tokenize(joined(stream.rest()).lstrip()))
            outside = _text(_FONT_SWITCHES[token], stream.rest())
        elif token == "{":
            outside = _text(font, stream.until("}"))
        elif token == r"\color":
            stream.argument()
        elif token == r"\boldmath":
            bold = True
        elif token in _TEXT_ACCENTS:
            words += "".join(stream.argument()) + _TEXT_ACCENTS[token]
        elif token in ("~", "\\ ", r"\,", r"\;") or token.isspace():
            words += " " * (not words.endswith(" ") and not (bold and not words))
        elif token[0] == "\\" or token in "<>_&#":
            arguments = []
            while is_word(token) and stream.take("{"):
                arguments += ["{", *stream.until("}"), "}"]
            sign = f"\\{token}" if token in "_&#" else token
            outside = [f"{{{_math([sign, *arguments])}}}"]
        else:
            words += token
        if outside:
            pieces += [f"{font}{{{words}}}"] * bool(words) + outside
            words = ""
    return pieces + [f"{font}{{{words}}}"] * bool(words or not pieces)


def _rows(stream: Stream) -> list[list[list[str]]]:
    rows = split(stream.rest(), r"\\")
    for row in rows[1:]:
        spacing = _ROW_SPACE.match("".join(row[:20]))
        del row[: spacing.end() if spacing else 0]
    # LaTeX begins no row after a closing \\.
    if len(rows) > 1 and joined(rows[-1]).strip() in ("", r"\hline"):
        rows.pop()
    return [split(row, "&") for row in rows]


def _take_tag(row: list[list[str]]) -> str:
    for cell in row:
        before, *after = split(cell, r"\tag")
        if after:
            stream = Stream(after[0])
            tag = stream.argument() if stream.take("*") else ["(", *stream.argument(), ")"]
            cell[:] = before + stream.rest()
            return r"\qquad" + "".join(_text(r"\text", tag))
    return ""


def _environment(name: str, stream: Stream) -> str:
    columns = ""
    if name in ("array", "tabular", "subarray", "alignat", "alignedat"):
        stream.optional()
        columns = _columns("".join(stream.argument()))
    elif name in ("aligned", "gathered") or name.endswith("matrix"):
        # The position of `aligned[t]`, or the alignment of `bmatrix*[r]`. Any other bracket begins a cell.
        stream.push(tokenize(re.sub(r"^\[[tbclr]\]", "", joined(stream.rest()))))
    rows = _rows(stream)
    tags = list(map(_take_tag, rows))
    cells = [list(map(_text_cell if name == "tabular" else _math, row)) for row in rows]
    if name == "eqnarray":
        cells = [[*row[:1], " ".join(row[1:])] for row in cells]
    width = max(map(len, cells))
    if name in _ALIGNED or (name in _CENTRED and width > 1):
        name, width = "aligned", width + width % 2
        cells = [[*row, *[""] * (width - len(row)), tag] if tag else row for row, tag in zip(cells, tags, strict=True)]
    else:
        cells = [[*row[:-1], row[-1] + tag] for row, tag in zip(cells, tags, strict=True)]
        if name in _CENTRED and len(cells) == 1:
            return cells[0][0]
        name = "gathered" if name in _CENTRED else name.replace("small", "").replace("tabular", "array")
    # A bracket at the start of a row or an environment would be read as an optional argument.
    lines = [re.sub(r"^\s*(?=[\[*])", "{}", "&".join(row)).strip(" \n") + " " for row in cells]
    opening = f"\\begin{{{name}}}" + f"{{{columns}}}" * name.endswith("array")
    body = r"\\ ".join(lines)
    if name in ("dcases", "rcases"):
        left, right = (r"\{", ".") if name == "dcases" else (".", r"\}")
        return f"\\left{left}\\begin{{array}}{{ll}}{body}\\end{{array}}\\right{right}"
    return f"{opening} {body}\\end{{{name}}}"


def _text_cell(tokens: list[str]) -> str:
    words = joined(token for token in tokens if token != r"\hline").strip()
    return r"\hline " * (r"\hline" in tokens) + "".join(_text(r"\text", tokenize(words)))


def _columns(written: str) -> str:
    """Return an array's columns as l, c, r and bars alone."""
    written = re.sub(r"[@!<>]\{(?:[^{}]|\{[^{}]*\})*\}|\s", "", written)
    written = re.sub(r"[pmb]\{[^{}]*\}", "l", written)
    return re.sub(r"\*\{([0-9]{1,2})\}\{?([lcr|]+)\}?", lambda match: match[2] * int(match[1]), written)

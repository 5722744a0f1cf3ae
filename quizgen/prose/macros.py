"""An instructor's LaTeX macros: reading their definitions from a preamble, and expanding them in text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from quizgen.errors import Place, QuizgenError
from quizgen.prose.tex import ARITIES, Stream, Unclosed, joined, tokenize

MAX_EXPANDED_TOKENS = 200_000
_PREAMBLE_TOKEN = re.compile(r"\\[a-zA-Z@]+|\\.|#+[1-9]|.", re.DOTALL)
_COMMENT = re.compile(r"(\\.)|%.*")
_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DEFS = (r"\def", r"\gdef", r"\edef", r"\xdef")
_ENVIRONMENTS = (r"\newenvironment", r"\renewenvironment")
_SIZES = (r"\big", r"\Big", r"\bigg", r"\Bigg")
# After \let\old\vec, \old means LaTeX's own \vec even once that is redefined. This mark keeps it from expanding.
_BUILT_IN = "\0"


class Macro(NamedTuple):
    body: tuple[str, ...]
    ends: tuple[str, ...] = ()
    """For each argument, the token that ends it, or nothing for one that is a token or a group."""
    default: tuple[str, ...] | None = None
    """The value of a first argument that is optional."""
    opening: tuple[str, ...] = ()
    """The tokens that must follow the name, such as the bracket of `\\def\\E[#1]`."""
    paired: bool = False
    """Whether a star or a size may follow the name, as for `\\DeclarePairedDelimiter`."""
    place: Place | None = None


Macros = Mapping[str, Macro]
"""By the command's name with its backslash. An environment is two: `\\begin{name}` and `\\end{name}`."""


def read_macros(preamble: str, file: str, earlier: Macros | None = None) -> dict[str, Macro]:
    """Return the earlier macros and those that a preamble defines. All else in it is passed over."""
    macros = dict(earlier or {})
    tokens = tokenize(_COMMENT.sub(r"\1", preamble), _PREAMBLE_TOKEN)
    stream, line, counted = Stream(tokens), 1, 0
    while stream:
        command = stream.next()
        if len(command) > 1:
            line += tokens[counted : (counted := len(tokens) - len(stream))].count("\n")
            try:
                _define(command, stream, macros, Place(file, line))
            except Unclosed:
                raise QuizgenError(f"this {command} is not finished. Check its braces.", Place(file, line)) from None
    return macros


def _body(tokens: list[str]) -> tuple[str, ...]:
    body: list[str] = []
    for token in tokens:
        # Two of these in a row would open a template's tag.
        body += ["{", "}"] * (token == "<" and body[-1:] == ["<"]) + [" " if token.isspace() else token]
    return tuple(body)


def _signature(stream: Stream, place: Place) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    count, default = "".join(stream.optional() or "0").strip(), stream.optional()
    if not re.fullmatch("[0-9]", count):
        raise QuizgenError(f'a macro takes from 0 to 9 arguments, not "{count[:20]}".', place)
    return ("",) * int(count), None if default is None else _body(default)


def _define(command: str, stream: Stream, macros: dict[str, Macro], place: Place) -> None:
    if command in (*_COMMANDS, *_ENVIRONMENTS):
        stream.take("*")
        name = "".join(stream.argument()).strip()
        ends, default = _signature(stream, place)
        macro = Macro(_body(stream.argument()), ends, default, place=place)
        if command in _ENVIRONMENTS:
            macros[f"\\begin{{{name}}}"] = macro
            macros[f"\\end{{{name}}}"] = Macro(_body(stream.argument()), place=place)
        elif command != r"\providecommand" or name not in macros:
            macros[name] = macro
    elif command in _DEFS:
        name, pattern = "".join(stream.argument()), [token for token in stream.until("{") if not token.isspace()]
        marks = [index for index, token in enumerate(pattern) if token[0] == "#"]
        following = ("".join(pattern[index + 1 : index + 2]) for index in marks)
        ends = tuple("" if token.startswith("#") else token for token in following)
        opening = tuple(pattern[: marks[0] if marks else None])
        macros[name] = Macro(_body(stream.until("}")), ends, opening=opening, place=place)
    elif command == r"\let":
        name = "".join(stream.argument())
        stream.take("=")
        while (meaning := stream.next()).isspace():
            pass
        if meaning in (r"\relax", r"\undefined"):
            macros.pop(name, None)
        else:
            macros[name] = macros.get(meaning) or Macro((_BUILT_IN, meaning), place=place)
    elif command == r"\DeclareMathOperator":
        star, name = ("*",) * stream.take("*"), "".join(stream.argument()).strip()
        macros[name] = Macro((r"\operatorname", *star, "{", *_body(stream.argument()), "}"), place=place)
    elif command == r"\DeclarePairedDelimiter":
        name, left, right = ("".join(stream.argument()).strip() for _ in range(3))
        macros[name] = Macro((left, "#1", right), ("",), paired=True, place=place)


def _replacement(macro: Macro, stream: Stream) -> list[str]:
    body = macro.body
    if macro.paired and stream.take("*"):
        body = (r"\left", *body[:2], r"\right", body[2])
    elif macro.paired and (size := "".join(stream.optional() or ())) in _SIZES:
        body = (size, *body[:2], size, body[2])
    if not all(map(stream.take, macro.opening)):
        raise Unclosed
    arguments: dict[str, list[str]] = {}
    for number, end in enumerate(macro.ends, 1):
        if number == 1 and macro.default is not None:
            given = stream.optional()
            arguments["#1"] = list(macro.default) if given is None else given
        else:
            arguments[f"#{number}"] = stream.until(end) if end else stream.argument()
    tokens: list[str] = []
    for token in body:
        tokens += arguments.get(token, (token,))
        if len(tokens) > MAX_EXPANDED_TOKENS:
            break
    return tokens


def _braced_arguments(command: str, stream: Stream, macros: Macros) -> list[str]:
    """Read a built-in command's arguments. In `\\frac\\a\\b` each macro is one, however many tokens it becomes."""
    tokens: list[str] = []
    for _ in range(ARITIES.get(command, 0)):
        if stream.take("{"):
            tokens += ["{", *stream.until("}"), "}"]
            continue
        if not stream:
            break
        [token] = stream.argument()
        is_whole = token in macros and not macros[token].ends and "".join(macros[token].body[-1:]) not in ARITIES
        tokens += ["{", token, "}"] if is_whole else [token]
        if not is_whole and (token in ("[", "*") or token in ARITIES or token in macros):
            break
    return tokens


def expand(text: str, macros: Macros) -> str:
    """Return the text with no macro left in it. Unlike TeX, this keeps the space after a macro's name."""
    if not macros or "\\" not in text:
        return text
    stream, budget = Stream(tokenize(text)), MAX_EXPANDED_TOKENS + 10 * len(text)
    done: list[str] = []
    while stream:
        name = stream.next()
        if name == _BUILT_IN and stream:
            done.append(stream.next())
            continue
        try:
            if name in (r"\begin", r"\end") and stream.take("{"):
                name += f"{{{''.join(stream.until('}'))}}}"
            macro = macros.get(name)
            tokens = _replacement(macro, stream) if macro else _braced_arguments(name, stream, macros)
        except Unclosed:
            raise QuizgenError(f"{name} lacks an argument, or a closing brace.") from None
        done += [name] * (macro is None)
        if (budget := budget - len(tokens) - (macro is not None)) < 0:
            where = f" ({macro.place})" if macro and macro.place else ""
            raise QuizgenError(f"the macro {name}{where} never ends, or grows too large.")
        stream.push(tokens)
    return joined(done)

"""Deciding TeX's conditionals. What is printed only with the answers is a solution, and must not reach a question."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

# \iff is an arrow, and the commands of the ifthen and etoolbox packages take their branches in braces.
_TOKEN = re.compile(
    r"\\\\|\\newif\s*\\if[a-zA-Z]+|\\(?P<name>else|fi|if(?!(?:f|thenelse|toggle|bool|def)(?![a-zA-Z]))[a-zA-Z]*)"
    r"(?![a-zA-Z])(?P<test>(?<=ifnum)\s*[^<=>\n]{1,40}[<=>]\s*[0-9]+|(?<=ifdefined)\s*\\[a-zA-Z]+)?"
)
_ABOUT_ANSWERS = re.compile(r"(?i)sol|ans|key")
_NEGATED = re.compile(r"(?i)^if(hide|no|without)")


@dataclass
class _Open:
    name: str
    branches: list[str] = field(default_factory=lambda: [""])


def _lines_only(text: str) -> str:
    return "%\n" * text.count("\n")


def _as_solution(text: str) -> str:
    return f"\\begin{{solution}}{{}}{text}\\end{{solution}}" if text.strip() else text


def _decide(conditional: _Open, preamble: str) -> str:
    name, (first, second, *_) = conditional.name, [*conditional.branches, ""]
    if _ABOUT_ANSWERS.search(name):
        is_negated = bool(_NEGATED.match(name))
        with_answers, without = (second, first) if is_negated else (first, second)
        if re.search(r"\\[cC]orrect[cC]hoice", with_answers):
            return _lines_only(without) + with_answers
        return _as_solution(with_answers) + without
    settings = re.findall(rf"\\{re.escape(name[2:])}(true|false)(?![a-zA-Z])", preamble) if name[2:] else []
    if name == "iftrue" or settings[-1:] == ["true"]:
        return first + _lines_only(second)
    if name == "iffalse" or re.search(rf"\\newif\s*\\{re.escape(name)}(?![a-zA-Z])", preamble):
        return _lines_only(first) + second
    # The reader names the command as unknown, and a person picks the branch.
    return f"\\{name} {first} {second}"


def decide_conditionals(text: str, preamble: str) -> str:
    """Return the text without its `\\if … \\else … \\fi`. Lines keep their numbers."""
    stack, start = [_Open("")], 0
    for token in _TOKEN.finditer(text):
        name = token["name"]
        if not name or (name in ("else", "fi") and len(stack) == 1):
            continue
        stack[-1].branches[-1] += text[start : token.start()]
        start = token.end()
        if name == "else":
            stack[-1].branches.append("")
        elif name == "fi":
            decided = _decide(stack.pop(), preamble)
            stack[-1].branches[-1] += decided
        else:
            stack.append(_Open(name + (token["test"] or "")))
    stack[-1].branches[-1] += text[start:]
    while len(stack) > 1:
        decided = _decide(stack.pop(), preamble)
        stack[-1].branches[-1] += decided
    return stack[0].branches[0]

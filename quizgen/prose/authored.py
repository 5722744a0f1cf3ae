"""Prose as people write it, with LaTeX's delimiters, text commands and macros, turned into Markdown with `$…$` math.

This runs once, on a file's text, before any value is filled in. So what is frozen needs none of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from quizgen.errors import QuizgenError
from quizgen.prose.macros import Macros, expand
from quizgen.prose.markdown import as_math, emphasized, with_dollars
from quizgen.prose.portable import DISPLAYS, with_numbers
from quizgen.prose.tex import Stream, Unclosed, joined, tokenize
from quizgen.prose.tree import parse

# No search runs past the next opener, so that many unclosed ones take no longer than one.
_KEPT = re.compile(
    r"(?P<comment><!--.*?(?:-->|\Z))|(?P<statement><%(?:(?!<%).)*?%>|<#(?:(?!<#).)*?#>)|<<(?:(?!<<).)*?>>"
    r"|(?P<code>(?<![`\\])(?P<ticks>`++).*?[^`](?P=ticks)(?!`))"
    r"|(?P<image>!\[(?:\\.|[^\[\]\\])*+\]\([^)\n]{0,300}\))",
    re.DOTALL,
)
_HELD = re.compile("[\uf8f4\uf8f5]([0-9]+)\uf8f6")
_MOST_UNCLOSED = 20
_VALUE, _STATEMENT = "\uf8f4", "\uf8f5"
_INSIDE = r"(?:\\(?:text[a-z]*|mbox)\{(?:\\.|[^{}\\])*\}|\\.|[^$\\])"
_DISPLAY = re.compile(r"\$\$((?:\\.|[^$\\]|\$(?!\$))+)\$\$", re.DOTALL)
_INLINE = re.compile(rf"\$({_INSIDE}++)\$", re.DOTALL)
_BRACKETS = {"(": re.compile(r"\\\(((?:\\[^()]|[^\\])*+)\\\)"), "[": re.compile(r"\\\[((?:\\[^\[\]]|[^\\])*+)\\\]")}
_SIGN = re.compile(r"\$|\\[a-zA-Z]+|\\.", re.DOTALL)
_MATH_SIGN = re.compile(rf"\\[a-zA-Z]|[\^_=<>{{{_VALUE}]")
_PRICE = re.compile(r"\s*[0-9.,]+[kKM]?(?:\s*[,;:)/–-]\s*$|\s+[A-Za-z]{2})|[0-9.,]+\s*$")
_MATH_ENVIRONMENT = re.compile(r"(?:[pbBvV]?(?:small)?matrix|[dr]?cases|array|aligned|gathered|split)\*?")
_MARKS = {r"\textbf": "**", r"\emph": "*", r"\textit": "*"}
_CONVERTED = {r"\texttt": 1, r"\url": 1, r"\href": 2, r"\underline": 1, r"\footnote": 1, r"\textsc": 1, r"\text": 1}
_CONVERTED |= {r"\mbox": 1, r"\vspace": 1, r"\hspace": 1, r"\textsf": 1, r"\textrm": 1, r"\textsuperscript": 1}
_WORDS = {r"\ldots": "…", r"\dots": "…", r"\LaTeX": "LaTeX", r"\par": "\n\n", r"\newline": "\\\n", r"\quad": " "}
_WORDS |= dict.fromkeys((r"\noindent", r"\smallskip", r"\medskip", r"\bigskip", r"\xspace", r"\centering"), "")
_RAW = re.compile(r"\\[a-zA-Z]+(?=\{)(?:\{[a-zA-Z*]+\})?|(?<![\w:\\.])\\[a-zA-Z]{2,}")


def as_markdown(prose: str, macros: Macros) -> str:
    """Code and the template's tags are left as they are. HTML comments are dropped, since they may hold a key."""
    if not re.search(r"[\\$]|<!--", prose):
        return prose
    held: list[str] = []

    def hold(match: re.Match[str]) -> str:
        held.append(match[0])
        return "" if match["comment"] else f"{_STATEMENT if match['statement'] else _VALUE}{len(held) - 1}\uf8f6"

    converter = _Converter()
    try:
        written = with_dollars(converter.with_references(converter.run(expand(_KEPT.sub(hold, prose), macros))))
    except RecursionError:
        raise QuizgenError("the LaTeX in this prose is nested too deeply.") from None
    return _HELD.sub(lambda match: held[int(match[1])] if int(match[1]) < len(held) else "", written)


def raw_latex(markdown: str) -> Iterator[str]:
    """Yield each LaTeX command that is outside math and code, which a student would see as it was typed."""
    if "\\" in markdown:
        # An escaped backslash is meant to be seen.
        plain = _KEPT.sub(lambda match: match[0] if match["code"] else "x", markdown).replace("\\\\", " ")
        yield from re.findall(r"\\eqref\{[^{}]*\}", "".join(parse(plain).formulas))
        for node in parse(plain).root.walk():
            yield from _RAW.findall(node.text) if node.kind == "text" else ()


def _is_math(tex: str) -> bool:
    """Say whether what stands between two loose delimiters is a formula, and not words or a price."""
    if re.search(r"\n\s*\n", tex) or _PRICE.match(tex):
        return False
    bare = re.sub(r"\\[a-zA-Z]+(?:\{[^{}]*\})?|[_^]\{[^{}]*\}", "", tex)
    return not re.search(r"[A-Za-z]{2,}[,.;]? +[A-Za-z]{2,}" if _MATH_SIGN.search(tex) else r"[A-Za-z]{3}|^ or $", bare)


def _arguments(command: str, stream: Stream) -> list[str]:
    """Read to the end of a command or an environment, and return its arguments."""
    if command == r"\verb":
        stream.until(stream.next())
        return []
    given = [joined(stream.argument()) for _ in range(_CONVERTED.get(command, 1))]
    if command == r"\begin":
        stream.environment()
    return given


class _Converter:
    def __init__(self) -> None:
        self.numbers = count(1)
        self.labels: dict[str, str] = {}
        self.unclosed = 0

    def run(self, text: str) -> str:
        pieces, position = [], 0
        while sign := _SIGN.search(text, position):
            found = self._dollars(text, sign.start()) if sign[0] == "$" else self._command(text, sign)
            written, end = found or (sign[0], sign.end())
            pieces += [text[position : sign.start()], written]
            position = end
        return "".join(pieces) + text[position:]

    def with_references(self, text: str) -> str:
        def number(match: re.Match[str]) -> str:
            if match[2] not in self.labels:
                return match[0]
            return f"({self.labels[match[2]]})" if match[1] else self.labels[match[2]]

        return re.sub(r"\\(eq)?ref\{([^{}]*)\}", number, text)

    def _display(self, tex: str) -> str:
        tex = with_numbers(tex, self.numbers, self.labels)
        # The lines stay as they are, so that a later error can name its own.
        return "$$" + re.sub(r"(\\.)|\$([^$]*)\$", lambda match: match[1] or f"\\({match[2]}\\)", tex) + "$$"

    def _dollars(self, text: str, start: int) -> tuple[str, int] | None:
        if match := _DISPLAY.match(text, start):
            return self._display(match[1]), match.end()
        if not (match := _INLINE.match(text, start)):
            return None
        tex, beside = match[1], text[start - 1 : start] + text[match.end() : match.end() + 1]
        if tex == tex.strip() and not re.search(r"[0-9]", beside) and "$" not in tex:
            return match[0], match.end()
        is_price = text[start - 1 : start].isdigit() or re.match(r"[0-9]", text[match.end() :][:1])
        if not _is_math(tex) or (is_price and not _MATH_SIGN.search(tex.replace(_VALUE, "")) and not tex.isalpha()):
            return None
        # In "$<< price >> for $x$" the second dollar opens a formula.
        if tex[-1].isspace() and not tex[0].isspace() and text.count("$", match.end()) % 2:
            return None
        if tex[0] == _VALUE and tex[-1].isspace() and not re.search(r"[\\^_=+]", tex):
            return None
        return as_math(tex, False), match.end()

    def _command(self, text: str, sign: re.Match[str]) -> tuple[str, int] | None:
        name, start = sign[0], sign.start()
        if name[1] in _BRACKETS and (match := _BRACKETS[name[1]].match(text, start)):
            tex = match[1]
            if name == r"\(":
                is_words = not _MATH_SIGN.search(tex) and re.search(r"[A-Za-z]{2} +[A-Za-z]{2}", tex)
                return None if is_words else (as_math(tex, False), match.end())
            # Markdown writes a plain bracket in the same way, as in \[5 points\].
            is_alone = (
                not text[:start].rpartition("\n")[2].strip() and not text[match.end() :].partition("\n")[0].strip()
            )
            is_math = _MATH_SIGN.search(tex.replace(_VALUE, "")) or ((is_alone or tex != tex.strip()) and _is_math(tex))
            return (self._display(tex), match.end()) if is_math else None
        if name in _WORDS:
            return _WORDS[name], sign.end() + 2 * text.startswith("{}", sign.end())
        if name not in (*_MARKS, *_CONVERTED, r"\begin", r"\ensuremath", r"\verb"):
            return None
        # Most commands end soon, and then the rest of the text need not be read.
        for stop in (sign.end() + 100, sign.end() + 3000, len(text)) * (self.unclosed < _MOST_UNCLOSED):
            stream = Stream(tokenize(text[sign.end() : stop]))
            try:
                given = _arguments(name, stream)
            except Unclosed:
                continue
            end = min(stop, len(text)) - len("".join(stream.rest()))
            written = self._written(name, given, text[start:end])
            return None if written is None else (written, end)
        self.unclosed += 1
        return None

    def _written(self, name: str, given: list[str], source: str) -> str | None:
        if name in _MARKS:
            return emphasized(self.run(given[0]), _MARKS[name])
        if name == r"\ensuremath":
            return as_math(given[0], False)
        if name == r"\begin" and (given[0] in DISPLAYS or _MATH_ENVIRONMENT.fullmatch(given[0])):
            return self._display(source)
        # A loop over the rows of a table would not survive their conversion.
        if _STATEMENT in source:
            return None
        from quizgen.prose.from_latex import latex_to_markdown

        try:
            written = latex_to_markdown(source, lambda node: str(node.latex_verbatim()))
        except QuizgenError:
            return None
        return f"\n\n{written}\n\n" if name == r"\begin" else written

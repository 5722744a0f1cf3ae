"""TeX source as tokens, and the ways in which TeX reads arguments and rows from them."""

from __future__ import annotations

import re
from collections.abc import Iterable

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_ONE_ARGUMENT = (
    "hat widehat bar overline underline tilde widetilde vec dot ddot check sqrt boxed overbrace underbrace boldsymbol "
    "bm mathbf mathbb mathcal mathrm mathit mathsf mathtt mathfrak mathscr mathop operatorname text textbf textit"
)
_TWO_ARGUMENTS = "frac dfrac tfrac binom overset underset stackrel"
ARITIES = {f"\\{name}": n for n, names in enumerate((_ONE_ARGUMENT, _TWO_ARGUMENTS), 1) for name in names.split()}
"""How many arguments LaTeX's common math commands take."""
_OPENERS, _CLOSERS = ("{", r"\begin"), ("}", r"\end")


def tokenize(tex: str, pattern: re.Pattern[str] = _TOKEN) -> list[str]:
    return pattern.findall(tex)


def is_word(token: str) -> bool:
    """Say whether a token is a command made of letters, which a letter after it would lengthen."""
    return token[:1] == "\\" and token[1:].isalpha()


def joined(tokens: Iterable[str]) -> str:
    pieces: list[str] = []
    for token in filter(None, tokens):
        pieces.append(f" {token}" if pieces and token[0].isalpha() and is_word(pieces[-1]) else token)
    return "".join(pieces)


def split(tokens: list[str], separator: str) -> list[list[str]]:
    """Split at each separator that is outside all groups and environments."""
    pieces: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in _OPENERS) - (token in _CLOSERS)
        if token == separator and not depth:
            pieces.append([])
        else:
            pieces[-1].append(token)
    return pieces


class Unclosed(Exception):
    """The source ends where an argument or a closing token is due."""


class Stream:
    """Tokens that are read from the front, and to whose front more can be returned."""

    def __init__(self, tokens: list[str]) -> None:
        self._stack = tokens[::-1]

    def __len__(self) -> int:
        return len(self._stack)

    def next(self) -> str:
        if not self._stack:
            raise Unclosed
        return self._stack.pop()

    def push(self, tokens: list[str]) -> None:
        self._stack += tokens[::-1]

    def take(self, token: str) -> bool:
        """Read past spaces and this token if it comes next. Otherwise read nothing."""
        position = len(self._stack) - 1
        while position >= 0 and self._stack[position].isspace():
            position -= 1
        if position < 0 or self._stack[position] != token:
            return False
        del self._stack[position:]
        return True

    def until(self, end: str) -> list[str]:
        """Return the tokens before the first `end` that is outside braces, and read past it."""
        tokens: list[str] = []
        depth = 0
        while (token := self.next()) != end or depth:
            depth += (token == "{") - (token == "}")
            tokens.append(token)
        return tokens

    def argument(self) -> list[str]:
        while (token := self.next()).isspace():
            pass
        return self.until("}") if token == "{" else [token]

    def optional(self) -> list[str] | None:
        return self.until("]") if self.take("[") else None

    def environment(self) -> list[str]:
        """Return the body of the environment whose name has just been read, and read past its end."""
        tokens: list[str] = []
        depth = 0
        while (token := self.next()) != r"\end" or depth:
            depth += (token == r"\begin") - (token == r"\end")
            tokens.append(token)
        self.argument()
        return tokens

    def rest(self) -> list[str]:
        tokens, self._stack = self._stack[::-1], []
        return tokens

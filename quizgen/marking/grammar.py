"""The one grammar of typed numbers and formulas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import cast

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from quizgen.marking.marks import Unreadable
from quizgen.marking.tokens import Lexeme, ParseNode

_GRAMMAR = """
?sum: product | sum (PLUS | MINUS) product -> add
?product: signed | product _TIMES signed -> multiply | product _OVER signed -> divide | product BY signed -> multiply_by
?signed: run | (PLUS | MINUS) signed -> sign
?run: power+
?power: flipped | flipped _POWER exponent
?flipped: call | flipped _TRANSPOSE -> transpose
?exponent: power | (PLUS | MINUS) exponent -> sign
?call: atom | atom _BANG -> factorial | FUNCTION call
?atom: NUMBER -> leaf | NAME -> leaf | group | _FRAC atom atom -> fraction
group: OPEN cases (_COMMA cases)* _CLOSE
?cases: logic | logic _IF logic (_ELSE cases)?
?logic: relation | logic JOIN relation
?relation: sum (RELATION sum)*
%declare NUMBER NAME FUNCTION OPEN PLUS MINUS _CLOSE _TIMES _OVER _POWER _BANG _COMMA _FRAC
%declare BY RELATION JOIN _TRANSPOSE _IF _ELSE
"""


def _converted(parsed: Tree[Token] | Token) -> ParseNode:
    if isinstance(parsed, Token):
        return ParseNode(parsed.type, (), parsed.value)
    return ParseNode(str(parsed.data), [_converted(child) for child in parsed.children])


class _Scanned(Lexer):
    """Hands lark the lexemes, since the scanner needs the part's symbols and lark's own cannot take them."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexemes: Sequence[Lexeme]) -> Iterator[Token]:  # type: ignore[override]
        return (Token(lexeme.kind, lexeme) for lexeme in lexemes)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer=_Scanned)


def parsed(lexemes: Sequence[Lexeme]) -> ParseNode:
    try:
        return _converted(_parser().parse(cast(str, lexemes)))
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("Something is missing at the end.") from None
        raise Unreadable(f'Something is missing before "{error.token.value.text or "the fraction"}".') from None

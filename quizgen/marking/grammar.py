"""The one grammar of typed numbers and formulas, and the formulas that a parse can stand for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from quizgen.expressions.formulas import Formula, node
from quizgen.marking.marks import Unreadable
from quizgen.marking.tokens import Lexeme

MAX_DOUBTS = 4
"""How many places in one answer may have two readings. Each doubles the work."""

_GRAMMAR = """
?sum: product | sum (PLUS | MINUS) product -> add
?product: signed | product _TIMES signed -> multiply | product _OVER signed -> divide
?signed: run | (PLUS | MINUS) signed -> sign
?run: power+
?power: call | call _POWER exponent
?exponent: power | (PLUS | MINUS) exponent -> sign
?call: atom | atom _BANG -> factorial | FUNCTION call
?atom: NUMBER -> leaf | NAME -> leaf | group | _FRAC atom atom -> fraction
group: OPEN sum (_COMMA sum)* _CLOSE
%declare NUMBER NAME FUNCTION OPEN PLUS MINUS _CLOSE _TIMES _OVER _POWER _BANG _COMMA _FRAC
"""
_FENCES = {"|": "abs", "⌈": "ceil", "⌊": "floor"}
_ARGUMENTS = {"log": (1, 2), "round": (1, 2), "binomial": (2,), "min": range(1, 1000), "max": range(1, 1000)}


class _Scanned(Lexer):
    """Hands lark the lexemes, since the scanner needs the part's symbols and lark's own cannot take them."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexemes: Any) -> Iterator[Token]:  # type: ignore[override]
        return (Token(lexeme.kind, lexeme) for lexeme in lexemes)


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", lexer=_Scanned)


def readings(lexemes: Sequence[Lexeme]) -> list[Formula]:
    """Return each formula that the lexemes may mean: `1/2x` gives two. The one by strict precedence is first."""
    try:
        tree = _PARSER.parse(lexemes)
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("Something is missing at the end.") from None
        raise Unreadable(f'Something is missing before "{error.token.value.text or "the fraction"}".') from None
    strict = _Reading(0)
    first = strict.formula(tree)
    if strict.doubts > MAX_DOUBTS:
        raise Unreadable("It can be read in many ways. Add brackets.")
    return [first, *(_Reading(choices).formula(tree) for choices in range(1, 2**strict.doubts))]


class _Reading:
    """Builds a formula. Each bit of `choices` picks the reading at one doubtful place."""

    def __init__(self, choices: int) -> None:
        self._choices = choices
        self.doubts = 0

    def formula(self, tree: Tree[Any]) -> Formula:
        built: Formula = getattr(self, f"_{tree.data}")(*tree.children)
        return built

    def _other_way(self) -> bool:
        self.doubts += 1
        return bool(self._choices >> (self.doubts - 1) & 1)

    def _leaf(self, token: Token) -> Formula:
        leaf: Formula = token.value.leaf
        return leaf

    def _add(self, left: Tree[Any], sign: Token, right: Tree[Any]) -> Formula:
        return node(sign.value.text, self.formula(left), self.formula(right))

    def _sign(self, sign: Token, operand: Tree[Any]) -> Formula:
        return -self.formula(operand) if sign.type == "MINUS" else self.formula(operand)

    def _multiply(self, left: Tree[Any], right: Tree[Any]) -> Formula:
        return self.formula(left) * self.formula(right)

    def _run(self, *factors: Tree[Any]) -> Formula:
        return reduce(Formula.__mul__, map(self.formula, factors))

    def _fraction(self, top: Tree[Any], bottom: Tree[Any]) -> Formula:
        return self.formula(top) / self.formula(bottom)

    def _divide(self, left: Tree[Any], right: Any) -> Formula:
        if right.data == "sign" and right.children[1].data == "run":
            sign, run = right.children
            right = Tree("run", [Tree("sign", [sign, run.children[0]]), *run.children[1:]])
        if right.data != "run":
            return self._fraction(left, right)
        top, (first, *rest) = self.formula(left), map(self.formula, right.children)
        if self._other_way():
            return top / reduce(Formula.__mul__, rest, first)
        return reduce(Formula.__mul__, rest, top / first)

    def _power(self, base: Any, exponent: Tree[Any]) -> Formula:
        # People write `ln x^2` for the logarithm of a square, though the function takes only the x.
        if base.data == "call" and not _is_bracketed(base.children[1]) and self._other_way():
            function, argument = base.children
            return _applied(function.value.text, [self.formula(argument) ** self.formula(exponent)])
        return self.formula(base) ** self.formula(exponent)

    def _factorial(self, operand: Tree[Any]) -> Formula:
        return node("factorial", self.formula(operand))

    def _group(self, opening: Token, *inside: Tree[Any]) -> Formula:
        if len(inside) > 1:
            raise Unreadable('"," has no meaning here.')
        fence = _FENCES.get(opening.value.text)
        return node(fence, self.formula(inside[0])) if fence else self.formula(inside[0])

    def _call(self, function: Token, argument: Any) -> Formula:
        arguments = argument.children[1:] if _is_bracketed(argument) else [argument]
        return _applied(function.value.text, [self.formula(each) for each in arguments])


def _is_bracketed(tree: Any) -> bool:
    return bool(tree.data == "group" and tree.children[0].value.text not in _FENCES)


def _applied(name: str, arguments: Sequence[Formula]) -> Formula:
    if len(arguments) not in _ARGUMENTS.get(name, (1,)):
        raise Unreadable(f'"{name}" has the wrong number of arguments.')
    if name == "log":
        return reduce(Formula.__truediv__, [node("ln", argument) for argument in arguments])
    return node(name, *arguments)

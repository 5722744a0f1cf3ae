"""The one grammar of typed numbers and formulas, and the formulas that a parse can stand for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import cast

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
_NO_LEXEME = Lexeme("")
_FENCES = {"|": "abs", "⌈": "ceil", "⌊": "floor"}
_ACTIVATIONS: dict[str, Callable[[Formula], Formula]] = {
    "sigmoid": lambda z: 1 / (1 + node("exp", -z)),
    "tanh": lambda z: (node("exp", z) - node("exp", -z)) / (node("exp", z) + node("exp", -z)),
    "relu": lambda z: node("max", 0, z),
}
_ARGUMENTS = {"log": (1, 2), "round": (1, 2), "binomial": (2,), "min": range(1, 1000), "max": range(1, 1000)}


@dataclass(frozen=True)
class _Tree:
    """A node of the parse. A terminal is a node with no children, and every other node holds an empty lexeme."""

    data: str
    children: Sequence[_Tree] = ()
    lexeme: Lexeme = _NO_LEXEME


def _converted(parsed: Tree[Token] | Token) -> _Tree:
    if isinstance(parsed, Token):
        return _Tree(parsed.type, (), parsed.value)
    return _Tree(str(parsed.data), [_converted(child) for child in parsed.children])


class _Scanned(Lexer):
    """Hands lark the lexemes, since the scanner needs the part's symbols and lark's own cannot take them."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, lexemes: Sequence[Lexeme]) -> Iterator[Token]:  # type: ignore[override]
        return (Token(lexeme.kind, lexeme) for lexeme in lexemes)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", lexer=_Scanned)


def readings(lexemes: Sequence[Lexeme]) -> list[Formula]:
    """Return each formula that the lexemes may mean: `1/2x` gives two. The one by strict precedence is first."""
    # Most answers are a plain number, which needs no parser.
    kinds = [lexeme.kind for lexeme in lexemes[:3]]
    if kinds in (["NUMBER"], ["MINUS", "NUMBER"]) and (number := lexemes[-1].leaf) is not None:
        return [-number if len(kinds) == 2 else number]
    try:
        tree = _converted(_parser().parse(cast(str, lexemes)))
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

    def formula(self, tree: _Tree) -> Formula:
        built: Formula = getattr(self, f"_{tree.data}")(*tree.children)
        return built

    def _other_way(self) -> bool:
        self.doubts += 1
        return bool(self._choices >> (self.doubts - 1) & 1)

    def _leaf(self, token: _Tree) -> Formula:
        assert token.lexeme.leaf is not None
        return token.lexeme.leaf

    def _add(self, left: _Tree, sign: _Tree, right: _Tree) -> Formula:
        return node(sign.lexeme.text, self.formula(left), self.formula(right))

    def _sign(self, sign: _Tree, operand: _Tree) -> Formula:
        return -self.formula(operand) if sign.data == "MINUS" else self.formula(operand)

    def _multiply(self, left: _Tree, right: _Tree) -> Formula:
        return self.formula(left) * self.formula(right)

    def _run(self, *factors: _Tree) -> Formula:
        return reduce(Formula.__mul__, map(self.formula, factors))

    def _fraction(self, top: _Tree, bottom: _Tree) -> Formula:
        return self.formula(top) / self.formula(bottom)

    def _divide(self, left: _Tree, right: _Tree) -> Formula:
        if right.data == "sign" and right.children[1].data == "run":
            sign, run = right.children
            right = _Tree("run", [_Tree("sign", [sign, run.children[0]]), *run.children[1:]])
        if right.data != "run":
            return self._fraction(left, right)
        top, (first, *rest) = self.formula(left), map(self.formula, right.children)
        if self._other_way():
            return top / reduce(Formula.__mul__, rest, first)
        return reduce(Formula.__mul__, rest, top / first)

    def _power(self, base: _Tree, exponent: _Tree) -> Formula:
        # People write `ln x^2` for the logarithm of a square, though the function takes only the x.
        if base.data == "call" and not _is_bracketed(base.children[1]) and self._other_way():
            function, argument = base.children
            return _applied(function.lexeme.text, [self.formula(argument) ** self.formula(exponent)])
        return self.formula(base) ** self.formula(exponent)

    def _factorial(self, operand: _Tree) -> Formula:
        return node("factorial", self.formula(operand))

    def _group(self, opening: _Tree, *inside: _Tree) -> Formula:
        if len(inside) > 1:
            raise Unreadable('"," has no meaning here.')
        fence = _FENCES.get(opening.lexeme.text)
        return node(fence, self.formula(inside[0])) if fence else self.formula(inside[0])

    def _call(self, function: _Tree, argument: _Tree) -> Formula:
        arguments = argument.children[1:] if _is_bracketed(argument) else [argument]
        return _applied(function.lexeme.text, [self.formula(each) for each in arguments])


def _is_bracketed(tree: _Tree) -> bool:
    return tree.data == "group" and tree.children[0].lexeme.text not in _FENCES


def _applied(name: str, arguments: Sequence[Formula]) -> Formula:
    if len(arguments) not in _ARGUMENTS.get(name, (1,)):
        raise Unreadable(f'"{name}" has the wrong number of arguments.')
    if name == "log":
        return reduce(Formula.__truediv__, [node("ln", argument) for argument in arguments])
    return _ACTIVATIONS[name](*arguments) if name in _ACTIVATIONS else node(name, *arguments)

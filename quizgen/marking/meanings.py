"""The formulas that a parse of a typed number or formula can stand for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from quizgen.expressions.formulas import COMPARISONS, Formula, node, walk
from quizgen.marking.formula_spellings import NORM
from quizgen.marking.marks import Unreadable
from quizgen.marking.tokens import Lexeme, ParseNode
from quizgen.marking.work import spend

MAX_DOUBTS = 4
"""How many places in one answer may have two readings. Each doubles the work."""

_WORK_OF_PARSING, _WORK_OF_BUILDING = 15, 15
_FENCES = {"|": "abs", "⌈": "ceil", "⌊": "floor"}
_ACTIVATIONS: dict[str, Callable[[Formula], Formula]] = {
    "sigmoid": lambda z: 1 / (1 + node("exp", -z)),
    "tanh": lambda z: (node("exp", z) - node("exp", -z)) / (node("exp", z) + node("exp", -z)),
    "relu": lambda z: node("max", 0, z),
}
_ARGUMENTS = {"log": (1, 2), "round": (1, 2), "binomial": (2,), "min": range(1, 1000), "max": range(1, 1000)}


def readings(lexemes: Sequence[Lexeme], reader: type[Reader] | None = None) -> list[Formula]:
    """Return each formula that the lexemes may mean: `1/2x` gives two. The one by strict precedence is first."""
    # Most answers are a plain number, which needs no parser.
    kinds = [lexeme.kind for lexeme in lexemes[:3]]
    if kinds in (["NUMBER"], ["MINUS", "NUMBER"]) and (number := lexemes[-1].leaf) is not None:
        return [-number if len(kinds) == 2 else number]
    from quizgen.marking.grammar import parsed  # Loading lark would slow every command that reads no formula.

    spend(_WORK_OF_PARSING * len(lexemes))
    tree, reader = parsed(lexemes), reader or Reader
    strict = reader(0)
    first = strict.formula(tree)
    if strict.doubts > MAX_DOUBTS:
        raise Unreadable("It can be read in many ways. Add brackets.")
    spend(_WORK_OF_BUILDING * len(lexemes) * 2**strict.doubts)
    return [first, *(reader(choices).formula(tree) for choices in range(1, 2**strict.doubts))]


class Reader:
    """Builds a formula. Each bit of `choices` picks the reading at one doubtful place."""

    def __init__(self, choices: int) -> None:
        self._choices = choices
        self.doubts = 0

    def formula(self, tree: ParseNode) -> Formula:
        built: Formula = getattr(self, f"_{tree.data}")(*tree.children)
        return built

    def _other_way(self) -> bool:
        self.doubts += 1
        return bool(self._choices >> (self.doubts - 1) & 1)

    def _leaf(self, token: ParseNode) -> Formula:
        assert token.lexeme.leaf is not None
        return token.lexeme.leaf

    def _add(self, left: ParseNode, sign: ParseNode, right: ParseNode) -> Formula:
        return node(sign.lexeme.text, self.formula(left), self.formula(right))

    def _sign(self, sign: ParseNode, operand: ParseNode) -> Formula:
        return -self.formula(operand) if sign.data == "MINUS" else self.formula(operand)

    def _multiply(self, left: ParseNode, right: ParseNode) -> Formula:
        return self.formula(left) * self.formula(right)

    def _run(self, *factors: ParseNode) -> Formula:
        return self._side_by_side(list(map(self.formula, factors)))

    def _side_by_side(self, factors: Sequence[Formula]) -> Formula:
        return reduce(Formula.__mul__, factors)

    def _relation(self, first: ParseNode, *rest: ParseNode) -> Formula:
        sides = [self.formula(side) for side in (first, *rest[1::2])]
        links = zip(rest[::2], sides, sides[1:], strict=False)
        return reduce(Formula.__mul__, (node(sign.lexeme.text, left, right) for sign, left, right in links))

    def _logic(self, left: ParseNode, word: ParseNode, right: ParseNode) -> Formula:
        return node("*" if word.lexeme.text == "and" else "max", self.formula(left), self.formula(right))

    def _cases(self, value: ParseNode, condition: ParseNode, *otherwise: ParseNode) -> Formula:
        test = self.formula(condition)
        if not any(inner.op in COMPARISONS for inner in walk(test)):
            raise Unreadable('After "if" there should be a comparison, such as x > 0.')
        return node("cases", test, self.formula(value), *map(self.formula, otherwise))

    def _fraction(self, top: ParseNode, bottom: ParseNode) -> Formula:
        return self.formula(top) / self.formula(bottom)

    def _divide(self, left: ParseNode, right: ParseNode) -> Formula:
        if right.data == "sign" and right.children[1].data == "run":
            sign, run = right.children
            right = ParseNode("run", [ParseNode("sign", [sign, run.children[0]]), *run.children[1:]])
        if right.data != "run":
            return self._fraction(left, right)
        top, (first, *rest) = self.formula(left), map(self.formula, right.children)
        return self._over_run(top, first, rest)

    def _over_run(self, top: Formula, first: Formula, rest: Sequence[Formula]) -> Formula:
        if self._other_way():
            return top / self._side_by_side([first, *rest])
        return self._side_by_side([top / first, *rest])

    def _power(self, base: ParseNode, exponent: ParseNode) -> Formula:
        # People write `ln x^2` for the logarithm of a square, though the function takes only the x.
        if base.data == "call" and not _is_bracketed(base.children[1]) and self._other_way():
            function, argument = base.children
            return self._apply(function.lexeme.text, [self._raised(self.formula(argument), self.formula(exponent))])
        return self._raised(self.formula(base), self.formula(exponent))

    def _raised(self, base: Formula, exponent: Formula) -> Formula:
        return base**exponent

    def _factorial(self, operand: ParseNode) -> Formula:
        return node("factorial", self.formula(operand))

    def _group(self, opening: ParseNode, *inside: ParseNode) -> Formula:
        if len(inside) > 1:
            raise Unreadable('"," has no meaning here.')
        fence = _FENCES.get(opening.lexeme.text)
        return node(fence, self.formula(inside[0])) if fence else self.formula(inside[0])

    def _call(self, function: ParseNode, argument: ParseNode) -> Formula:
        arguments = argument.children[1:] if _is_bracketed(argument) else [argument]
        return self._apply(function.lexeme.text, [self.formula(each) for each in arguments])

    def _apply(self, name: str, arguments: Sequence[Formula]) -> Formula:
        if len(arguments) not in _ARGUMENTS.get(name, (1,)):
            raise Unreadable(f'"{name}" has the wrong number of arguments.')
        if name == "log":
            return reduce(Formula.__truediv__, [node("ln", argument) for argument in arguments])
        if name in _ACTIVATIONS:
            return _ACTIVATIONS[name](*arguments)
        return node("sign" if name == "sgn" else name, *arguments)


def _is_bracketed(tree: ParseNode) -> bool:
    return tree.data == "group" and tree.children[0].lexeme.text not in (*_FENCES, NORM)

"""What a parse means where some symbols are vectors and matrices. The shapes decide what a product or a bar is."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce

from quizgen.expressions.formulas import Formula, lift, node, substitute, symbol
from quizgen.expressions.matrix_symbols import ON_SYMBOLS, inner, matrix_power, times, transposed
from quizgen.expressions.shapes import UNKNOWN_SIZE, misfit, shape_of
from quizgen.expressions.values import force
from quizgen.marking.formula_spellings import DOT, ENTRYWISE, NORM
from quizgen.marking.marks import Unreadable
from quizgen.marking.meanings import Reader
from quizgen.marking.tokens import ParseNode

_ONE = lift(1)
_ONES = node("ones", symbol(UNKNOWN_SIZE))
_FUNCTIONS: dict[str, Callable[..., Formula]] = ON_SYMBOLS | {
    "inv": ON_SYMBOLS["inverse"],
    "tr": ON_SYMBOLS["trace"],
    "eye": ON_SYMBOLS["identity"],
    "logdet": lambda matrix: node("ln", node("det", matrix)),
    "sum": lambda value: node("sum", value),
    "multiply": lambda left, right: left * right,
    "power": lambda base, exponent: base**exponent,
}


def with_size(formula: Formula, size: str) -> Formula:
    """Give a typed `I` or `1` the size that its place calls for."""
    return substitute(formula, {UNKNOWN_SIZE: symbol(size)}) if UNKNOWN_SIZE in shape_of(formula).size else formula


def _fitted(left: Formula, right: Formula) -> tuple[Formula, Formula]:
    """Return two formulas that are paired entry by entry, each with the size that the other gives it."""
    sizes = [size for side in (left, right) for size in shape_of(side).size if size not in ("1", UNKNOWN_SIZE)]
    return (with_size(left, sizes[0]), with_size(right, sizes[0])) if sizes else (left, right)


def _matrix_product(left: Formula, right: Formula) -> Formula:
    if right == _ONE and shape_of(left).columns != "1":
        right = _ONES
    if shape_of(left).is_scalar or shape_of(right).is_scalar:
        return left * right
    left = with_size(left, shape_of(right).rows) if shape_of(right).rows != "1" else left
    return times(left, with_size(right, shape_of(left).columns) if shape_of(left).columns != "1" else right)


def _fits(left: Formula, right: Formula) -> bool:
    sizes = shape_of(left).columns, shape_of(right).rows
    return sizes[0] == sizes[1] or (UNKNOWN_SIZE in sizes and "1" not in sizes)


def _are_alike(left: Formula, right: Formula) -> bool:
    return shape_of(left).size == shape_of(right).size and not shape_of(left).is_scalar


class MatrixReader(Reader):
    """Reads as a textbook writes: neighbours are a matrix product, `·` is a dot product and `⊙` pairs entries."""

    def _add(self, left: ParseNode, sign: ParseNode, right: ParseNode) -> Formula:
        return node(sign.lexeme.text, *_fitted(self.formula(left), self.formula(right)))

    def _side_by_side(self, factors: Sequence[Formula]) -> Formula:
        whole = reduce(self._neighbours, factors)
        if not misfit(whole):
            return whole
        # In `x w^T x` any order works, but in `A w^T x` the scalar w^T x must be formed first.
        for start in range(1, len(factors) - 1):
            for end in range(start + 2, len(factors) + 1) if shape_of(factors[start]).rows == "1" else ():
                scalar = reduce(self._neighbours, factors[start:end])
                if shape_of(scalar).is_scalar and not misfit(scalar):
                    return self._side_by_side([*factors[:start], scalar, *factors[end:]])
        return whole

    def _neighbours(self, left: Formula, right: Formula) -> Formula:
        """Two vectors of one shape have no matrix product, so `σ(z)(1 - σ(z))` pairs their entries."""
        return left * right if _are_alike(left, right) and shape_of(left).is_vector else _matrix_product(left, right)

    def _multiply(self, left: ParseNode, right: ParseNode) -> Formula:
        first, second = self.formula(left), self.formula(right)
        if _are_alike(first, second) and (not _fits(first, second) or self._other_way()):
            return first * second
        return _matrix_product(first, second)

    def _multiply_by(self, left: ParseNode, sign: ParseNode, right: ParseNode) -> Formula:
        first, second = self.formula(left), self.formula(right)
        if sign.lexeme.text == ENTRYWISE:
            return node("*", *_fitted(first, second))
        if _are_alike(first, second) and shape_of(first).is_vector:
            return inner(first, second)
        if sign.lexeme.text == DOT and _are_alike(first, second) and not _fits(first, second):
            return first * second
        return _matrix_product(first, second)

    def _fraction(self, top: ParseNode, bottom: ParseNode) -> Formula:
        return _quotient(self.formula(top), self.formula(bottom))

    def _over_run(self, top: Formula, first: Formula, rest: Sequence[Formula]) -> Formula:
        """Nobody divides by the vectors in `1/n X^T y`, nor by the x alone in `A/x^T x`."""
        if not shape_of(first).is_scalar:
            return _quotient(top, self._side_by_side([first, *rest]))
        count = next((at for at, factor in enumerate(rest) if factor.shape is not None), len(rest))
        if count == len(rest) or shape_of(rest[count]).is_scalar:
            return super()._over_run(top, first, rest)
        scale = super()._over_run(top, first, rest[:count]) if count else top / first
        return self._side_by_side([scale, *rest[count:]])

    def _transpose(self, operand: ParseNode) -> Formula:
        value = self.formula(operand)
        return transposed(_ONES if value == _ONE else value)

    def _raised(self, base: Formula, exponent: Formula) -> Formula:
        shape = shape_of(base)
        if exponent.op == "symbol" and exponent.name == "T" and not shape.is_scalar:
            return transposed(base)
        if shape.is_scalar:
            return base**exponent
        if not isinstance(power := force(exponent), int):
            if shape.is_vector and shape_of(exponent).is_scalar:
                return base**exponent
            raise Unreadable("A matrix can only be raised to a whole power. Put the power in brackets.")
        if shape.is_vector:
            return base**exponent
        return matrix_power(base, power) if shape.is_square or power < 0 else base**exponent

    def _group(self, opening: ParseNode, *inside: ParseNode) -> Formula:
        if opening.lexeme.text not in ("|", NORM) or len(inside) > 1:
            return super()._group(opening, *inside)
        value = self.formula(inside[0])
        if shape_of(value).is_scalar:
            return node("abs", value)
        return node("det" if opening.lexeme.text == "|" and shape_of(value).is_square else "norm", value)

    def _apply(self, name: str, arguments: Sequence[Formula]) -> Formula:
        is_plain = name in ("sigmoid", "tanh", "relu") and all(argument.shape is None for argument in arguments)
        if name not in _FUNCTIONS or is_plain:
            return super()._apply(name, arguments)
        try:
            return _FUNCTIONS[name](*arguments)
        except TypeError:
            raise Unreadable(f'"{name}" has the wrong number of arguments.') from None


def _quotient(top: Formula, bottom: Formula) -> Formula:
    if shape_of(bottom).is_square:
        raise Unreadable("It divides by a matrix, which could mean either side. Write the inverse, as in A^-1 b.")
    return top / bottom


class LooseMatrixReader(MatrixReader):
    """Also tries what is sometimes meant: `w x` or `w*x` as a dot product, `a·b` as pairs, `|v|` entry by entry."""

    def _neighbours(self, left: Formula, right: Formula) -> Formula:
        if _are_alike(left, right) and shape_of(left).is_vector and self._other_way():
            return inner(left, right)
        return super()._neighbours(left, right)

    def _multiply(self, left: ParseNode, right: ParseNode) -> Formula:
        return self._neighbours(self.formula(left), self.formula(right))

    def _multiply_by(self, left: ParseNode, sign: ParseNode, right: ParseNode) -> Formula:
        return self._multiply(left, right) if sign.lexeme.text == DOT else super()._multiply_by(left, sign, right)

    def _raised(self, base: Formula, exponent: Formula) -> Formula:
        if shape_of(base).is_vector and exponent == lift(2) and self._other_way():
            return inner(base, base)
        return super()._raised(base, exponent)

    def _group(self, opening: ParseNode, *inside: ParseNode) -> Formula:
        value = super()._group(opening, *inside)
        is_norm = opening.lexeme.text == "|" and value.op == "norm"
        return node("abs", value.args[0]) if is_norm and self._other_way() else value

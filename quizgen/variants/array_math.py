"""A step on vectors and matrices, written as a textbook writes it. The functions here set type and compute nothing."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.errors import MathError
from quizgen.expressions.display import ATOM, PRODUCT
from quizgen.expressions.formulas import Formula, lift, node, rewrite, walk
from quizgen.expressions.functions import ELEMENTARY, Functions
from quizgen.expressions.language import Expression, Values
from quizgen.expressions.latex import binding, latex
from quizgen.expressions.values import Value, force


def array(written: str) -> Formula:
    return Formula("array", name=written, closed=False)


def _scalar(written: str) -> Formula:
    return Formula("latex", name=written, closed=False)


def _holds_array(formula: Formula) -> bool:
    return any(leaf.op == "array" for leaf in walk(formula))


def _entrywise(at: Formula) -> Formula:
    return node("entrywise", *at.args) if at.op == "*" and all(map(_holds_array, at.args)) else at


def _tex(value: Value, needed: int = 0) -> str:
    formula = rewrite(lift(value), _entrywise)
    is_compound = needed == ATOM and formula.op == "array" and formula.value == 1
    return rf"\left({latex(formula)}\right)" if is_compound or binding(formula) < needed else latex(formula)


def _compound(written: str) -> Formula:
    """Return an array that needs brackets under a superscript."""
    return Formula("array", name=written, value=1, closed=False)


def labelled(label: str) -> Formula:
    """Return an array under an author's label, which may itself be a product."""
    return _compound(label) if " " in label or "^" in label else array(label)


def _named(name: str, make: Callable[[str], Formula] | None = None) -> Callable[[Value], Formula]:
    def write(value: Value) -> Formula:
        leaf, inside = lift(value), _tex(value)
        is_bracketed = leaf.op == "array" and not leaf.value and inside.startswith(("(", r"\left("))
        written = name + (inside if is_bracketed else rf"\left({inside}\right)")
        return (make or (array if _holds_array(leaf) else _scalar))(written)

    return write


def _norm(v: Value, p: Value = 2) -> Formula:
    return _scalar(rf"\left\lVert {_tex(v)} \right\rVert" + f"_{{{latex(p)}}}" * (force(p) != 2))


_WRITERS: Functions = {
    **{name: ELEMENTARY[name] for name in ("ln", "log2", "exp", "sqrt", "abs")},
    "@": lambda left, right: _compound(rf"{_tex(left, PRODUCT)}\, {_tex(right, PRODUCT)}"),
    "transpose": lambda matrix: _compound(rf"{{{_tex(matrix, ATOM)}}}^\top"),
    "inverse": lambda matrix: _compound(f"{{{_tex(matrix, ATOM)}}}^{{-1}}"),
    "outer": lambda u, v: _compound(rf"{_tex(u, PRODUCT)}\, {{{_tex(v, ATOM)}}}^\top"),
    "dot": lambda u, v: _scalar(rf"{_tex(u, PRODUCT)} \cdot {_tex(v, ATOM)}"),
    "identity": lambda n: array("I"),
    "norm": _norm,
    "sum": _named(r"\operatorname{sum}", _scalar),
    "mean": _named(r"\operatorname{mean}", _scalar),
    "det": _named(r"\det", _scalar),
    "sigmoid": _named(r"\sigma"),
    "tanh": _named(r"\tanh"),
    "relu": _named(r"\operatorname{ReLU}"),
    "sign": _named(r"\operatorname{sign}"),
    "softmax": _named(r"\operatorname{softmax}"),
}
ARRAY_FUNCTIONS = _WRITERS.keys() - ELEMENTARY.keys()


def written_out(step: Expression, letters: Values) -> str:
    """Return a step as LaTeX with `letters` for its names, or nothing if it does more than algebra."""
    try:
        formula = step.evaluate(letters, _WRITERS, trace=True)
        return _tex(formula).strip() if isinstance(formula, Formula) and (formula.args or step.calls) else ""
    except MathError:
        return ""

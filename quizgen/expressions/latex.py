"""Values as LaTeX math."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from quizgen.expressions import numbers
from quizgen.expressions.display import ATOM, POWER, PRODUCT, SUM, as_decimal, significant, text
from quizgen.expressions.formulas import Formula, lift
from quizgen.expressions.numbers import Number, Power
from quizgen.expressions.shapes import shape_of
from quizgen.expressions.values import Value, is_number

GREEK = frozenset(
    re.findall(
        r"\w+",
        "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi "
        "psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega",
    )
)
_LONG_WHOLE = re.compile("-?[0-9]{6,}")
_DOT_BEFORE = re.compile(r"[0-9]|\\frac|\\mathrm")
_DOT_AFTER = re.compile(r"\\(ln|log_\S+|sin|cos) [^()]*$|\\mathrm\{[^{}]*\}$")
_FENCES = {"abs": ("|", "|"), "ceil": (r"\lceil ", r"\rceil "), "floor": (r"\lfloor ", r"\rfloor ")}
_NAMED = {"ln": r"\ln", "log2": r"\log_2", "log10": r"\log_{10}", "sin": r"\sin", "cos": r"\cos"}
_RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
_OPERATORS = {"sigmoid": r"\sigma", "tanh": r"\tanh", "det": r"\det", "trace": r"\operatorname{tr}"}
_OPERATORS |= {"relu": r"\operatorname{ReLU}"} | {op: rf"\operatorname{{{op}}}" for op in ("softmax", "diag", "sum")}
_TEXT_ESCAPES = str.maketrans({sign: "\\" + sign for sign in "{}$&#%_"} | {"\\": "/", "^": " ", "~": " "})


def latex(value: Value) -> str:
    """Return any value as LaTeX, without dollar signs. A list shows its entries, and a list inside it is a point."""
    if type(value) is Formula:
        return _latex(value)[0]
    if is_number(value):
        return _number(value)[0]
    if isinstance(value, tuple):
        return ", ".join(f"({latex(entry)})" if isinstance(entry, tuple) else latex(entry) for entry in value)
    return rf"\text{{{text(value).translate(_TEXT_ESCAPES)}}}"


def digits_latex(digits: str) -> str:
    """Return a decimal, `1.5e-9` or `inf` as LaTeX. Long whole numbers are grouped in threes."""
    mantissa, _, exponent = digits.partition("e")
    if exponent:
        return rf"{mantissa} \times 10^{{{exponent}}}"
    if len(digits) > 5 and _LONG_WHOLE.fullmatch(digits):
        return f"{int(digits):,}".replace(",", "{,}")
    return digits.replace("inf", r"\infty")


def fraction_latex(value: int | Fraction) -> str:
    if value.denominator == 1:
        return digits_latex(str(value.numerator))
    return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"


def matrix_latex(rows: Sequence[Sequence[str]]) -> str:
    """Return entries that are already LaTeX as a matrix in square brackets."""
    return r"\begin{bmatrix} " + r" \\ ".join(" & ".join(row) for row in rows) + r" \end{bmatrix}"


@lru_cache(maxsize=1024)
def name_latex(name: str) -> str:
    """Return `N1` as N with a subscript, `theta_hat` with a hat, and a Greek name as its letter."""
    if name.endswith("_hat"):
        return rf"\hat{{{name_latex(name[:-4])}}}"
    if name.endswith("_bar"):
        return rf"\bar{{{name_latex(name[:-4])}}}"
    stem, subscript = re.findall(r"(?s)^([^\W\d_]*)_?(.*)$", name)[0]
    stem = "epsilon" if stem == "eps" else stem
    head = f"\\{stem}" if stem in GREEK else stem if len(stem) == 1 else rf"\mathrm{{{stem}}}"
    if not subscript:
        return head
    plain = subscript.isdigit() or len(subscript) == 1
    return f"{head}_{{{subscript}}}" if plain else rf"{head}_{{\text{{{subscript.replace('_', ' ')}}}}}"


def is_shown_exactly(value: Number) -> bool:
    """Say whether a number's LaTeX is the number itself, and not a rounding of it."""
    if isinstance(value, numbers.Real):
        return not numbers.is_finite(value)
    return isinstance(value, Power) or max(abs(value.numerator), value.denominator) < 10**15


def _number(value: Number) -> tuple[str, int]:
    if type(value) is Power:
        return _latex(Formula("^", (lift(value.base), lift(value.exponent))))
    return _rounded(value) if type(value) is numbers.Real else _ratio(*value.as_integer_ratio())


@lru_cache(maxsize=4096)
def _ratio(top: int, bottom: int) -> tuple[str, int]:
    if not is_shown_exactly(value := Fraction(top, bottom)):
        return _rounded(value)
    digits = as_decimal(value, 8)
    return _with_binding(digits_latex(digits) if digits else fraction_latex(value))


def _rounded(value: Number) -> tuple[str, int]:
    return _with_binding(digits_latex(significant(value, 4)))


def _with_binding(written: str) -> tuple[str, int]:
    if written.startswith("-"):
        return written, SUM
    return written, PRODUCT if "\\times" in written else POWER if "\\frac" in written else ATOM


def bracket(written: str) -> str:
    return _fenced("(", written, ")")


def _fenced(left: str, written: str, right: str) -> str:
    tall = "\\frac" in written or "\\binom" in written
    return rf"\left{left}{written}\right{right}" if tall else f"{left}{written}{right}"


def _operand(formula: Formula, needed: int) -> str:
    written, binding = _latex(formula)
    return written if binding >= needed else bracket(written)


def _latex(formula: Formula) -> tuple[str, int]:
    op, args = formula.op, formula.args
    if op in ("number", "drawn"):
        return _number(formula.value)
    if op in ("latex", "array"):
        return formula.name, ATOM
    if not args:
        return name_latex(formula.name), ATOM
    if op == "cases":
        return _cases(formula), POWER
    if op in _RELATIONS:
        return rf"\mathbf{{1}}[{_condition(formula)}]", ATOM
    if formula.shape is not None and (written := _matrix_latex(formula)):
        return written
    if op in ("+", "-"):
        right = latex(args[1]) if op == "+" else _operand(args[1], PRODUCT)
        return f"{latex(args[0])} {op} {bracket(right) if right.startswith('-') else right}", SUM
    if op == "entrywise":
        return rf"{_operand(args[0], POWER)} \odot {_operand(args[1], POWER)}", PRODUCT
    if op == "*":
        return _product(*args), PRODUCT
    if op == "/":
        return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}", POWER
    if op == "neg":
        return f"-{_operand(args[0], PRODUCT)}", SUM
    if op == "^":
        return f"{_operand(args[0], ATOM)}^{{{latex(args[1])}}}", POWER
    return _function(op, args)


def _condition(formula: Formula) -> str:
    if formula.op in ("*", "max"):
        return (r" \text{ and } " if formula.op == "*" else r" \text{ or } ").join(map(_condition, formula.args))
    if formula.op not in _RELATIONS:
        return latex(formula)
    return f"{latex(formula.args[0])} {_RELATIONS[formula.op]} {latex(formula.args[1])}"


def _cases(formula: Formula) -> str:
    lines, rest = [], [formula]
    while rest and rest[0].op == "cases":
        condition, value, *rest = rest[0].args
        lines.append(rf"{latex(value)} & \text{{if }} {_condition(condition)}")
    lines += [rf"{latex(value)} & \text{{otherwise}}" for value in rest]
    return r"\begin{cases} " + r" \\ ".join(lines) + r" \end{cases}"


def _factor(formula: Formula) -> str:
    """Return a factor of a product with vectors. A scalar such as wᵀx is bracketed, or its x would join the next."""
    if formula.op == "*" and shape_of(formula).is_scalar:
        return " ".join(map(_factor, formula.args)) if formula.shape else latex(formula)
    if formula.op == "@" and shape_of(formula).is_scalar:
        return bracket(latex(formula))
    return _operand(formula, PRODUCT)


def _matrix_latex(formula: Formula) -> tuple[str, int] | None:
    op, first, last = formula.op, formula.args[0], formula.args[-1]
    is_array = not shape_of(formula).is_scalar
    if op == "*" and not shape_of(first).is_scalar and not shape_of(last).is_scalar:
        left = latex(first) if first.op == "*" and binding(first) == SUM else _operand(first, POWER)
        return rf"{left} \odot {_operand(last, POWER)}", SUM
    if op == "@" or (op == "*" and (is_array or first.op == "@")):
        right = _factor(last)
        return rf"{_factor(first)} {bracket(right) if right[0].isdigit() else right}", PRODUCT
    if op == "/" and is_array and shape_of(last).is_scalar:
        scale, rest = first.args if first.op == "*" and shape_of(first.args[0]).is_scalar else (lift(1), first)
        return rf"\frac{{{latex(scale)}}}{{{latex(last)}}} {_factor(rest)}", PRODUCT
    if op == "^" and not shape_of(first).is_scalar:
        return rf"{_operand(first, ATOM)}^{{\odot {latex(last)}}}", POWER
    if op in ("transpose", "inverse"):
        return _operand(first, ATOM) + (r"^\top" if op == "transpose" else "^{-1}"), POWER
    if op in ("norm", "norm1"):
        return _fenced(r"\lVert ", latex(first), r"\rVert") + ("_1" if op == "norm1" else ""), ATOM
    if op in ("identity", "ones"):
        return "I" if op == "identity" else r"\mathbf{1}", ATOM
    return (_OPERATORS[op] + bracket(latex(first)), ATOM) if op in _OPERATORS else None


def _product(left: Formula, right: Formula) -> str:
    first = latex(left) if left.op == "number" else _operand(left, PRODUCT)
    second = _operand(right, PRODUCT)
    # A dot is kept wherever neighbours could be misread: 2 3, 2 ½, ln x y, or a name that is a word.
    needs_dot = _DOT_BEFORE.match(second) or _DOT_AFTER.search(first)
    return rf"{first} \cdot {second}" if needs_dot else f"{first} {second}"


def _function(op: str, args: tuple[Formula, ...]) -> tuple[str, int]:
    inner = ", ".join(map(latex, args))
    if op in _FENCES:
        return _fenced(_FENCES[op][0], inner, _FENCES[op][1]).strip(), ATOM
    if op in _NAMED:
        bare = args[0].op == "/" or (not args[0].args and _latex(args[0])[1] >= POWER)
        return f"{_NAMED[op]} {inner}" if bare else f"{_NAMED[op]}{bracket(inner)}", PRODUCT
    if op == "sqrt":
        return rf"\sqrt{{{inner}}}", POWER
    if op == "exp":
        return (rf"\exp{bracket(inner)}" if "\\frac" in inner else f"e^{{{inner}}}"), POWER
    if op == "factorial":
        return f"{_operand(args[0], ATOM)}!", POWER
    if op == "binomial":
        return rf"\binom{{{latex(args[0])}}}{{{latex(args[1])}}}", ATOM
    return (f"\\{op}" if op in ("min", "max") else rf"\mathrm{{{op}}}") + bracket(inner), POWER


def binding(value: Number | Formula) -> int:
    """Return how tightly a value's LaTeX holds together, from SUM up to ATOM."""
    return (_latex(value) if type(value) is Formula else _number(value))[1]

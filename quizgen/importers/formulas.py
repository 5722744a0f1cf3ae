"""The formulas and variables of Canvas's and Moodle's calculated questions, as params and steps."""

from __future__ import annotations

import ast
import keyword
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from quizgen.errors import MathError
from quizgen.expressions.language import WORDS, parse
from quizgen.importers.model import Item, NotTaken
from quizgen.importers.parts import plain
from quizgen.solvers.registry import FUNCTIONS

_SAME = ("abs", "ceil", "floor", "sqrt", "exp", "sin", "cos", "tan", "round", "min", "max", "ln", "log10", "log2")
# By a function's name and its number of arguments, the same in quizgen's language.
_SHARED = {("pi", 0): "pi", ("e", 0): "e", ("pow", 2): "({0}) ** ({1})", ("log", 2): "log({0}, {1})"}
MOODLE = _SHARED | {
    ("log", 1): "ln({0})",
    ("deg2rad", 1): "({0}) * pi / 180",
    ("rad2deg", 1): "({0}) * 180 / pi",
    ("expm1", 1): "exp({0}) - 1",
    ("log1p", 1): "ln(1 + ({0}))",
    ("sinh", 1): "(exp({0}) - exp(-({0}))) / 2",
    ("cosh", 1): "(exp({0}) + exp(-({0}))) / 2",
    ("tanh", 1): "1 - 2 / (exp(2 * ({0})) + 1)",
    ("fmod", 2): "abs({0}) % abs({1}) * (1 if ({0}) >= 0 else -1)",
}
CANVAS = _SHARED | {
    ("log", 1): "log10({0})",
    ("deg_to_rad", 1): "({0}) * pi / 180",
    ("rad_to_deg", 1): "({0}) * 180 / pi",
    ("fact", 1): "factorial({0})",
    ("comb", 2): "binomial({0}, {1})",
    ("perm", 2): "binomial({0}, {1}) * factorial({1})",
    ("sec", 1): "1 / cos({0})",
    ("cosec", 1): "1 / sin({0})",
    ("cotan", 1): "1 / tan({0})",
    ("if_", 3): "({1}) if ({0}) != 0 else ({2})",
}
_OF_A_LIST = ("sum", "mean", "median")
_MAX_LENGTH = 2000


def name_for(item: Item, written: str) -> str:
    name = re.sub(r"\W+", "_", written.strip(), flags=re.ASCII).strip("_")
    is_free = re.match("[A-Za-z]", name) and not keyword.iskeyword(name) and name not in WORDS
    return item.free_name(
        name if is_free and name not in ("true", "false", "inf", "response", "pi", "e") else f"v_{name}"
    )


def draw(low: Decimal, high: Decimal, decimals: Decimal) -> str:
    low, high = sorted((low, high))
    if low == high:
        return plain(low)
    if not 0 <= decimals <= 15:
        raise NotTaken("a variable has too many decimals")
    if not decimals and not low % 1 and not high % 1:
        return f"integer({plain(low)}, {plain(high)})"
    return f"decimal({plain(low)}, {plain(high)}, {plain(Decimal(10) ** -int(decimals))})"


class _Translator(ast.NodeTransformer):
    def __init__(self, names: Mapping[str, str], functions: Mapping[tuple[str, int], str]) -> None:
        self.names, self.functions = names, functions

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self.names and node.id not in ("pi", "e"):
            raise NotTaken(f'its formula uses "{node.id}", which is not one of its variables')
        return ast.Name(self.names.get(node.id, node.id))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name, given = ast.unparse(node.func).lower(), [ast.unparse(self.visit(one)) for one in node.args]
        if (name, len(given)) in self.functions:
            written = self.functions[name, len(given)].format(*given)
        elif name in _SAME or name in _OF_A_LIST:
            written = f"{name}([{', '.join(given)}])" if name in _OF_A_LIST else f"{name}({', '.join(given)})"
        else:
            raise NotTaken(f'its formula calls "{name[:40]}", which quizgen lacks')
        if len(written) > 5 * _MAX_LENGTH:
            raise NotTaken("its formula is too long")
        return ast.parse(written, mode="eval").body


def translate(item: Item, formula: str, names: Mapping[str, str], functions: Mapping[tuple[str, int], str]) -> str:
    """Return a formula in quizgen's language, and add to the item the conditions under which it has a value.

    The formula is parsed, and never run.
    """
    source = re.sub(r"\bif\s*\(", "if_(", " ".join(formula.split()).replace("^", "**"))
    source = re.sub(r"\b(lambda|in|is|as)\b", r"\1_", source)
    known = {f"{name}_" if keyword.iskeyword(name) else name: ours for name, ours in names.items()}
    try:
        if len(source) > _MAX_LENGTH:
            raise SyntaxError
        tree = _Translator(known, functions).visit(ast.parse(source, mode="eval").body)
        parse(_written(tree))
    except (SyntaxError, ValueError, MathError):
        raise NotTaken(f'its formula "{formula[:80]}" cannot be read') from None
    item.where += [condition for condition in dict.fromkeys(_conditions(tree)) if condition not in item.where]
    return _written(tree)


def _written(node: ast.AST) -> str:
    return ast.unparse(node).replace(" ** ", "^")


def _conditions(node: ast.AST) -> list[str]:
    """Inner conditions come first, since an outer one can be tested only where they hold."""
    inner = (
        []
        if isinstance(node, ast.IfExp)
        else [one for child in ast.iter_child_nodes(node) for one in _conditions(child)]
    )
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
        subject, test = node.right, "!= 0"
    elif isinstance(node, ast.Call) and node.args and re.fullmatch("sqrt|ln|log.*", name := ast.unparse(node.func)):
        subject, test = node.args[0], ">= 0" if name == "sqrt" else "> 0"
    else:
        return inner
    varies = parse(_written(subject)).names - {"pi", "e"}
    return inner + [
        f"({_written(subject)}) {test}" if isinstance(subject, ast.IfExp) else f"{_written(subject)} {test}"
    ] * bool(varies)


def value_at(item: Item, expression: str, params: Mapping[str, str]) -> Fraction | None:
    """Return an expression's value, to 12 decimals, for these params, or None if it has none."""
    try:
        known = {name: parse(written).evaluate({}, FUNCTIONS) for name, written in params.items()}
        for name, step in item.steps.items():
            known[name] = parse(str(step)).evaluate(known, FUNCTIONS)
        value = parse(f"round({expression}, 12)").evaluate(known, FUNCTIONS)
    except (MathError, KeyError):
        return None
    return Fraction(value) if isinstance(value, (int, Fraction)) else None

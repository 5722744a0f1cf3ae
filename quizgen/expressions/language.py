"""Parse an expression once into closures. Python's parser finds the tree; only the nodes listed here can run."""

from __future__ import annotations

import ast
import keyword
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import islice
from typing import Protocol

from quizgen.errors import MathError, QuizgenError, suggestion
from quizgen.expressions import numbers
from quizgen.expressions.comparisons import both, compare
from quizgen.expressions.formulas import CONSTANTS, Formula, lift, node
from quizgen.expressions.functions import ELEMENTARY, MAX_LIST, Functions, apply, checked_list, entries_of
from quizgen.expressions.indexing import Position, pick
from quizgen.expressions.linear import LINEAR, product, shape, transpose
from quizgen.expressions.lists import LISTS
from quizgen.expressions.matrix_symbols import ON_SYMBOLS, also_on_symbols, as_symbolic, matrix_power
from quizgen.expressions.reductions import REDUCTIONS
from quizgen.expressions.values import Row, Value, force, is_number, truth

MAX_LENGTH = 10_000
MAX_NESTING = 100
_MOST_LOOPS = 10
_TURNS_BETWEEN_READINGS = 8
MAX_SECONDS = 2
"""The processor time for the comprehensions of one expression."""
_ON_NUMBERS: Functions = {**ELEMENTARY, **LINEAR, **LISTS, **REDUCTIONS}
BUILTINS: Functions = {**_ON_NUMBERS, **{name: also_on_symbols(name, _ON_NUMBERS[name]) for name in ON_SYMBOLS}}
NAMED_VALUES: dict[str, Value] = {"pi": numbers.PI, "e": numbers.E, "inf": numbers.INF}
NAMED_VALUES |= {"true": True, "false": False, "True": True, "False": False}
WORDS = frozenset({"and", "or", "not", "if", "else", "in"})

_TOKEN = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|(?P<word>[^\W\d]\w*)|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"""
    r"|(?P<other>[\^−×·÷≤≥≠#\s])"
)
_SPELLINGS = {"^": "**", "−": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "#": "?"}
_ARITHMETIC: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_COMPARISONS: dict[type, str] = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_COMPARISONS |= {ast.Eq: "==", ast.NotEq: "!=", ast.In: "in", ast.NotIn: "not in"}
_COUNTING = frozenset({"sum", "mean", "prod", "any", "all", "count"})
"""The functions in whose first argument two lists are compared entry by entry."""


class Values(Protocol):
    def __getitem__(self, name: str, /) -> Value: ...


@dataclass(slots=True)
class _Scope:
    values: Values
    functions: Functions
    trace: bool
    local: dict[int, Value] = field(default_factory=dict)
    """The values of the comprehensions' variables, each under the number that the compiler gave it."""
    turns: int = 0
    deadline: float = 0

    def count_turn(self) -> None:
        self.turns += 1
        # Reading the clock is a system call, which costs more than most turns.
        if self.turns % _TURNS_BETWEEN_READINGS == 0:
            self.deadline = self.deadline or time.thread_time() + MAX_SECONDS
            if time.thread_time() > self.deadline:
                raise TooSlow(f"the comprehensions of one expression may take at most {MAX_SECONDS} seconds")


class TooSlow(QuizgenError):
    """An expression ran out of time. It is not a fault of one draw, or the machine's speed would choose variants."""


_Code = Callable[[_Scope], Value]
Given = tuple[list[Value], dict[str, Value]]
"""A call's arguments, in order and by name."""
_WRONG_KIND = "it uses a value of the wrong kind, or the wrong number of arguments"


@dataclass(frozen=True)
class Expression:
    source: str
    names: frozenset[str]
    """Every name that it reads, `pi` and `true` included, since a question may define its own `e`."""
    calls: frozenset[str]
    outer: str
    """If the whole is a call, of a function that is called nowhere else in it, that function's name."""
    operands: frozenset[str]
    """The names that it does arithmetic on."""
    _sides: tuple[_Code, ...] = field(compare=False, repr=False)
    """If the whole is a comparison by `==` or `!=`, what is compared."""
    _code: _Code = field(compare=False, repr=False)
    _given: Callable[[_Scope], Given] = field(compare=False, repr=False)

    def evaluate(self, values: Values, functions: Functions = BUILTINS, *, trace: bool = False) -> Value:
        """Return the value. With `trace`, arithmetic is recorded as a formula and not carried out."""
        try:
            return self._code(_Scope(values, functions, trace))
        except TypeError as error:
            raise MathError(_WRONG_KIND) from error

    def compares_whole_lists(self, values: Values, functions: Functions) -> bool:
        """Say whether it is `==` or `!=` between two lists, which gives one truth value and not one for each entry."""
        scope = _Scope(values, functions, False)
        return bool(self._sides) and all(isinstance(side(scope), tuple) for side in self._sides)

    def arguments(self, values: Values, functions: Functions) -> Given:
        """Return what the `outer` function is given."""
        try:
            return self._given(_Scope(values, functions, False))
        except TypeError as error:
            raise MathError(_WRONG_KIND) from error


@lru_cache(maxsize=4096)
def parse(source: str) -> Expression:
    if len(source) > MAX_LENGTH:
        raise MathError(f"an expression may have at most {MAX_LENGTH:,} characters")
    # "for" may be a question's own name, so it is a keyword only where it cannot be read as a name.
    for keywords in (WORDS, WORDS | {"for"}):
        compiler = _Compiler(keywords)
        try:
            tree = ast.parse(_TOKEN.sub(compiler.respell, source).strip(), mode="eval")
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        code = compiler.compile(tree.body, 0)
        calls = compiler.calls
        outer = calls[-1] if isinstance(tree.body, ast.Call) and calls.count(calls[-1]) == 1 else ""
        names, operands = frozenset(compiler.names), frozenset(compiler.operands & compiler.names)
        sides = compiler.last_sides if isinstance(tree.body, ast.Compare) else ()
        return Expression(source, names, frozenset(calls), outer, operands, sides, code, compiler.last_given)
    raise MathError(f'cannot read "{_excerpt(source)}" as an expression.{_syntax_hint(source)}')


def _excerpt(source: str) -> str:
    return source.strip() if len(source) < 70 else source[:70] + "…"


def _syntax_hint(source: str) -> str:
    if source.count("(") != source.count(")") or source.count("[") != source.count("]"):
        return " Its brackets do not match."
    if re.search(r"\b[0-9]+\s*[A-Za-z]", source):
        return " Write a product with *, as in 2*x."
    return " Compare with ==." if re.search(r"[^=!<>]=[^=]", source) else ""


def _traced(value: Value, scope: _Scope) -> Value:
    return lift(value) if scope.trace and is_number(value) else value


def _power(base: Value, exponent: Value) -> Value:
    if isinstance(base, Formula) and base.shape is not None and base.shape.is_square:
        return matrix_power(base, numbers.whole(force(exponent)))
    is_matrix = isinstance(base, tuple) and len(base) > 1 and isinstance(base[0], tuple)
    if is_matrix and len(set(shape(base))) == 1 and isinstance(force(exponent), int):
        raise MathError(
            "^ on a square matrix has two meanings. Write A @ A or inverse(A) for the matrix's power, "
            "and A * A, 1 / A or power(A, k) for that of each entry"
        )
    return apply("^", base, exponent)


def _is_transposed(tree: ast.expr) -> bool:
    if isinstance(tree, ast.Call):
        return isinstance(tree.func, ast.Name) and tree.func.id == "transpose"
    return isinstance(tree, ast.Attribute) and tree.attr == "T"


@dataclass(frozen=True)
class _Loop:
    entries: _Code
    slots: int | list[int]
    tests: list[_Code]


def _turns(loops: list[_Loop], scope: _Scope) -> Iterator[None]:
    """Set the variables of a comprehension to each combination that passes its tests."""
    loop, *inner = loops
    for entry in entries_of(loop.entries(scope)):
        scope.count_turn()
        if isinstance(loop.slots, int):
            scope.local[loop.slots] = entry
        elif isinstance(entry, tuple) and len(entry) == len(loop.slots):
            scope.local.update(zip(loop.slots, entry, strict=True))
        else:
            raise MathError(f'"for" has {len(loop.slots)} names, so each entry must be a list of {len(loop.slots)}')
        if all(truth(test(scope)) for test in loop.tests):
            yield from _turns(inner, scope) if inner else [None]


class _Compiler:
    def __init__(self, keywords: frozenset[str]) -> None:
        self._keywords = keywords
        self._bound: dict[str, int] = {}
        self._variables = 0
        self.names: set[str] = set()
        self.calls: list[str] = []
        """Each function after those that its arguments call."""
        self.last_given: Callable[[_Scope], Given] = lambda _: ([], {})
        self.last_sides: tuple[_Code, ...] = ()
        self.operands: set[str] = set()
        self._entrywise: set[ast.AST] = set()
        """The nodes whose value is counted or masked with, so that a comparison there needs an entry for each entry."""
        self._literals: dict[str, Value] = {}

    def respell(self, token: re.Match[str]) -> str:
        """Hide from Python what it would read its own way: literals, `^`, and keywords such as `lambda`."""
        text = token.group()
        if token.lastgroup == "word":
            if text.startswith("_"):
                raise MathError(f'a name cannot begin with "_": "{_excerpt(text)}"')
            return f"_k{text}" if keyword.iskeyword(text) and text not in self._keywords else text
        if token.lastgroup == "other":
            return _SPELLINGS.get(text, " ")
        name = f"_{len(self._literals)}"
        self._literals[name] = text[1:-1] if token.lastgroup == "text" else numbers.literal(text)
        return f" {name} "

    def compile(self, tree: ast.AST, depth: int) -> _Code:
        if depth > MAX_NESTING:
            raise MathError(f"an expression may be nested at most {MAX_NESTING} deep")
        method = getattr(self, f"_{type(tree).__name__.lower()}", None)
        if method is None:
            raise MathError("only arithmetic, comparisons, lists and calls are allowed in an expression")
        code: _Code = method(tree, lambda child: self.compile(child, depth + 1))
        return code

    def _name(self, tree: ast.Name, _: Callable[[ast.AST], _Code]) -> _Code:
        if tree.id in self._literals:
            value = self._literals[tree.id]
            return lambda scope: _traced(value, scope) if scope.trace else value
        name = tree.id.removeprefix("_k")
        if (slot := self._bound.get(name)) is not None:
            return lambda scope: _traced(scope.local[slot], scope)
        self.names.add(name)

        def look_up(scope: _Scope) -> Value:
            try:
                return _traced(scope.values[name], scope) if scope.trace else scope.values[name]
            except KeyError:
                if name not in NAMED_VALUES:
                    raise MathError(f'"{name}" is not defined') from None
            return CONSTANTS[name] if scope.trace and name in CONSTANTS else NAMED_VALUES[name]

        return look_up

    def _binop(self, tree: ast.BinOp, child: Callable[[ast.AST], _Code]) -> _Code:
        sides = tree.left, tree.right
        self._entrywise.update(sides)
        self.operands.update(side.id.removeprefix("_k") for side in sides if isinstance(side, ast.Name))
        if isinstance(tree.op, ast.Mult) and isinstance(tree.left, ast.List) and self._is_one_literal(tree.left):
            raise MathError("* scales a list, and does not repeat it. Write [0 for i in range(n)] for n zeros")
        left, right = child(tree.left), child(tree.right)
        if isinstance(tree.op, ast.Pow):
            return lambda scope: _power(left(scope), right(scope))
        if isinstance(tree.op, ast.Mod):
            return lambda scope: numbers.modulo(numbers.number(force(left(scope))), numbers.number(force(right(scope))))
        if isinstance(tree.op, ast.MatMult):
            # A worked solution hands in its own product, which writes the factors side by side.
            self.calls.append("@")
            return self._product(left, right, is_transposed=_is_transposed(tree.right))
        if isinstance(tree.op, ast.FloorDiv):
            return lambda scope: apply("floor", apply("/", left(scope), right(scope)))
        if (op := _ARITHMETIC.get(type(tree.op))) is None:
            raise MathError("the operators are + - * / // % ^ and @")
        return lambda scope: apply(op, left(scope), right(scope))

    def _is_one_literal(self, tree: ast.List) -> bool:
        names = [inner.id for entry in tree.elts for inner in ast.walk(entry) if isinstance(inner, ast.Name)]
        return len(tree.elts) == len(names) == 1 and names[0] in self._literals

    def _product(self, left: _Code, right: _Code, *, is_transposed: bool) -> _Code:
        def multiply(scope: _Scope) -> Value:
            first, second = left(scope), right(scope)
            if is_transposed and len(shape(first)) == len(shape(second)) == 1:
                raise MathError("a vector is its own transpose. Write outer(u, v) for u vᵀ, or dot(u, v) for uᵀv")
            return scope.functions.get("@", product)(first, second)

        return multiply

    def _unaryop(self, tree: ast.UnaryOp, child: Callable[[ast.AST], _Code]) -> _Code:
        if isinstance(tree.op, ast.USub):
            self._entrywise.add(tree.operand)
        operand = child(tree.operand)
        if isinstance(tree.op, ast.Not):
            return lambda scope: not truth(operand(scope))
        if isinstance(tree.op, ast.Invert):
            raise MathError('write "not" in place of "~"')
        return (lambda scope: apply("neg", operand(scope))) if isinstance(tree.op, ast.USub) else operand

    def _boolop(self, tree: ast.BoolOp, child: Callable[[ast.AST], _Code]) -> _Code:
        operands, is_and = [child(value) for value in tree.values], isinstance(tree.op, ast.And)

        def join(scope: _Scope) -> Value:
            conditions = []
            for operand in operands:
                if isinstance(value := force(operand(scope)), Formula):
                    conditions.append(value)
                elif truth(value) != is_and:
                    return not is_and
            if not conditions:
                return is_and
            return reduce(lambda left, right: node("*" if is_and else "max", left, right), conditions)

        return join

    def _compare(self, tree: ast.Compare, child: Callable[[ast.AST], _Code]) -> _Code:
        if any(type(op) not in _COMPARISONS for op in tree.ops):
            raise MathError("the comparisons are == != < <= > >= and in")
        operands, is_entrywise = [child(value) for value in (tree.left, *tree.comparators)], tree in self._entrywise
        ops = [_COMPARISONS[type(op)] for op in tree.ops]
        self.last_sides = tuple(operands) if set(ops) <= {"==", "!="} else ()

        def chain(scope: _Scope) -> Value:
            values = [force(operand(scope)) for operand in operands]
            pairs = zip(ops, values, values[1:], strict=False)
            return reduce(both, [compare(*pair, is_entrywise=is_entrywise) for pair in pairs])

        return chain

    def _ifexp(self, tree: ast.IfExp, child: Callable[[ast.AST], _Code]) -> _Code:
        test, then, otherwise = child(tree.test), child(tree.body), child(tree.orelse)

        def choose(scope: _Scope) -> Value:
            if isinstance(condition := force(test(scope)), Formula):
                return node("cases", condition, as_symbolic(then(scope)), as_symbolic(otherwise(scope)))
            return then(scope) if truth(condition) else otherwise(scope)

        return choose

    def _list(self, tree: ast.List | ast.Tuple, child: Callable[[ast.AST], _Code]) -> _Code:
        entries = [child(entry) for entry in tree.elts]
        return lambda scope: checked_list(tuple(entry(scope) for entry in entries))

    def _listcomp(self, tree: ast.ListComp | ast.GeneratorExp, child: Callable[[ast.AST], _Code]) -> _Code:
        outside, loops = self._bound, []
        self._bound = dict(outside)
        for loop in tree.generators:
            entries, slots = child(loop.iter), self._slots(loop.target)
            loops.append(_Loop(entries, slots, [child(test) for test in loop.ifs]))
        if len(loops) > _MOST_LOOPS:
            raise MathError(f'a comprehension may have at most {_MOST_LOOPS} "for" clauses')
        entry, self._bound = child(tree.elt), outside
        return lambda scope: checked_list(tuple(entry(scope) for _ in islice(_turns(loops, scope), MAX_LIST + 1)))

    _generatorexp = _listcomp

    def _slots(self, target: ast.expr) -> int | list[int]:
        """Number the names that one "for" binds."""
        slots = []
        for name in target.elts if isinstance(target, (ast.Tuple, ast.List)) else [target]:
            if not isinstance(name, ast.Name) or name.id in self._literals:
                raise MathError('"for" needs a name, or names with commas between, as in "for x, y in zip(xs, ys)"')
            self._variables += 1
            self._bound[name.id.removeprefix("_k")] = self._variables
            slots.append(self._variables)
        return slots[0] if isinstance(target, ast.Name) else slots

    def _tuple(self, tree: ast.Tuple, child: Callable[[ast.AST], _Code]) -> _Code:
        if tree.elts and tree.col_offset == tree.elts[0].col_offset:
            raise MathError(
                "a comma stands outside brackets. Write 0.5 for a half, 1000 for a thousand, [1, 2] for a list"
            )
        return self._list(tree, child)

    def _subscript(self, tree: ast.Subscript, child: Callable[[ast.AST], _Code]) -> _Code:
        axes = tree.slice.elts if isinstance(tree.slice, ast.Tuple) and tree.slice.elts else [tree.slice]
        self._entrywise.update(axes)
        entries, positions = child(tree.value), [self._position(axis, child) for axis in axes]
        return lambda scope: _traced(pick(entries(scope), [position(scope) for position in positions]), scope)

    def _position(self, tree: ast.expr, child: Callable[[ast.AST], _Code]) -> Callable[[_Scope], Position]:
        if not isinstance(tree, ast.Slice):
            index = child(tree)
            return lambda scope: force(index(scope))
        if tree.step is not None:
            raise MathError("a slice has a start and an end, and no step")
        ends = [None if end is None else child(end) for end in (tree.lower, tree.upper)]
        return lambda scope: slice(*[None if end is None else numbers.whole(force(end(scope))) for end in ends])

    def _attribute(self, tree: ast.Attribute, child: Callable[[ast.AST], _Code]) -> _Code:
        owner, name = child(tree.value), tree.attr.removeprefix("_k")

        def cell(scope: _Scope) -> Value:
            row = owner(scope)
            if name == "T" and not isinstance(row, Row):
                return scope.functions.get("transpose", transpose)(row)
            if not isinstance(row, Row):
                raise MathError(f'".{name}" needs a row of a table before it')
            return _traced(row[name], scope)

        return cell

    def _call(self, tree: ast.Call, child: Callable[[ast.AST], _Code]) -> _Code:
        if not isinstance(tree.func, ast.Name) or tree.func.id in self._literals:
            raise MathError("only a function's name can be called. Write a product with *, as in 2*(x + 1)")
        if any(word.arg is None for word in tree.keywords):
            raise MathError("name each argument, as in eps=0.1")
        if tree.func.id in _COUNTING:
            self._entrywise.update(tree.args[:1])
        name, args = tree.func.id.removeprefix("_k"), [child(arg) for arg in tree.args]
        named = {str(word.arg).removeprefix("_k"): child(word.value) for word in tree.keywords}
        self.calls.append(name)
        self.last_given = lambda scope: ([arg(scope) for arg in args], {key: arg(scope) for key, arg in named.items()})

        def call(scope: _Scope) -> Value:
            if name not in scope.functions:
                raise MathError(f'there is no function "{name}".{suggestion(name, scope.functions)}')
            function = scope.functions[name]
            given = [arg(scope) for arg in args]
            return function(*given, **{key: arg(scope) for key, arg in named.items()}) if named else function(*given)

        return call

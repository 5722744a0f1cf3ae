"""Growing a whole decision tree by ID3."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.expressions.values import Value
from quizgen.solvers.calls import SolverMistake, mistake
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import Labels, Records, Vec, one_of, same_length
from quizgen.solvers.units.trees import information_gain, split_error
from quizgen.solvers.working import said, table

Ties = Annotated[str, one_of("", "first")]
_Example = tuple[tuple[Value, ...], Value]
_Score = Callable[[Sequence[Value], Sequence[Value]], Number]


@dataclass(frozen=True)
class _Node:
    examples: Sequence[_Example]
    feature: int | None = None
    gains: tuple[Value, ...] = ()
    branches: tuple[tuple[Value, _Node], ...] = ()

    @property
    def label(self) -> Value:
        counts = Counter(label for _, label in self.examples)
        return list(counts)[best_of(list(counts.values()), "most common labels")]

    @property
    def depth(self) -> int:
        return max((1 + child.depth for _, child in self.branches), default=0)


def _gain(labels: Sequence[Value], feature: Sequence[Value]) -> Number:
    return information_gain(tuple(labels), tuple(feature))


def _grow(examples: Sequence[_Example], ties: str, score: _Score, levels: int) -> _Node:
    labels, columns = [label for _, label in examples], list(zip(*(row for row, _ in examples), strict=True))
    usable = [index for index, column in enumerate(columns) if len(set(column)) > 1]
    if len(set(labels)) == 1 or not usable or not levels:
        return _Node(examples)
    gains: Vec = tuple(score(labels, columns[index]) for index in usable)
    feature = usable[gains.index(max(gains)) if ties else best_of(gains, "best splits")]
    branches = tuple(
        (value, _grow([example for example in examples if example[0][feature] == value], ties, score, levels - 1))
        for value in sorted(set(columns[feature]), key=text)
    )
    shown = tuple(gains[usable.index(index)] if index in usable else "–" for index in range(len(columns)))
    return _Node(examples, feature, shown, branches)


def _tree(X: Records, y: Labels, ties: str, score: _Score = _gain, levels: int = -1) -> _Node:
    same_length(X=X, y=y)
    return _grow(list(zip(X, y, strict=True)), ties, score, levels)


def _predict(node: _Node, x: Labels) -> Value:
    """A value that no training example at a node has gets that node's majority."""
    same_length(x=x, a_row_of_X=node.examples[0][0])
    child = None if node.feature is None else dict(node.branches).get(x[node.feature])
    return node.label if child is None else _predict(child, x)


def _written(node: _Node, names: Labels) -> Value:
    if node.feature is None:
        return node.label
    return names[node.feature], *((text(value), _written(child, names)) for value, child in node.branches)


def _rows(node: _Node, path: str) -> Iterator[tuple[Value, ...]]:
    if node.feature is not None:
        yield path or "the root", len(node.examples), *node.gains, f"feature {node.feature + 1}"
        for value, child in node.branches:
            step = f"feature {node.feature + 1} is {said(value)}"
            yield from _rows(child, f"{path}, {step}" if path else step)


def _working(X: Records, y: Labels, *rest: Value) -> str:
    gains = (f"gain of feature {number}" for number in range(1, len(X[0]) + 1))
    return table(("node", "examples", *gains, "split on"), _rows(_tree(X, y, str(rest[-1])), ""))


def _mistakes(read: Callable[..., Value]) -> list[SolverMistake]:
    """`read` takes the tree, and then the solver's arguments between y and ties."""

    def grown_with(score: _Score = _gain, levels: int = -1) -> Callable[..., Value]:
        return lambda X, y, *rest: read(_tree(X, y, "first", score, levels), *rest[:-1])

    return [
        mistake(
            "least_gain",
            "Each node splits on the feature with the greatest information gain.",
            grown_with(lambda labels, feature: -_gain(labels, feature)),
        ),
        mistake(
            "error_for_entropy",
            "ID3 splits by information gain, not by the number of errors.",
            grown_with(lambda labels, feature: -split_error(tuple(labels), tuple(feature))),
        ),
        mistake("in_listed_order", "The features are chosen by their gain, not in order.", grown_with(lambda *_: 0)),
        mistake("stopped_at_root", "Splitting goes on until every leaf is pure.", grown_with(levels=1)),
    ]


@solver(mistakes=_mistakes(_written), working=_working)
def id3(X: Records, y: Labels, names: Labels, ties: Ties = "") -> Value:
    """Return the tree that ID3 grows, as `plot_tree` takes it. Each value of a feature is a branch, and a node is split
    until it is pure or its examples are alike. Two best features are a tie, unless `ties="first"`."""
    if len(names) != len(X[0]):
        raise MathError(f"id3: there are {len(X[0])} features, but {len(names)} names")
    return _written(_tree(X, y, ties), names)


@solver(mistakes=_mistakes(_predict), working=_working)
def id3_predict(X: Records, y: Labels, x: Labels, ties: Ties = "") -> Value:
    """Return the label that the ID3 tree gives to x."""
    return _predict(_tree(X, y, ties), x)


@solver(mistakes=_mistakes(lambda node: node.depth), working=_working)
def id3_depth(X: Records, y: Labels, ties: Ties = "") -> int:
    """Return the most splits on a path from the ID3 tree's root to a leaf."""
    return _tree(X, y, ties).depth

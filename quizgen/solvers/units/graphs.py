"""Bayesian networks: independence, and the size of the tables. A graph is a list of edges `[from, to]`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.values import Value
from quizgen.solvers.calls import Domain, mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import slip, whole_from
from quizgen.solvers.working import table

MAX_EDGES = 40
_MOST_PATHS_SHOWN = 12
_Edges = tuple[tuple[Value, Value], ...]
Edges = Annotated[
    _Edges,
    Domain(
        f"a list of 1 to {MAX_EDGES} edges [from, to]",
        lambda edges: 0 < len(edges) <= MAX_EDGES and all(isinstance(edge, tuple) and len(edge) == 2 for edge in edges),
    ),
]
Nodes = Annotated[Value, Domain("a node, or a list of nodes", lambda _: True)]


@lru_cache(maxsize=64)
def _parents(edges: _Edges) -> dict[Value, set[Value]]:
    parents = {node: {start for start, end in edges if end == node} for edge in edges for node in edge}
    try:
        TopologicalSorter(parents).prepare()
    except CycleError as error:
        raise MathError(f"the graph has a cycle: {' → '.join(map(text, error.args[1]))}") from None
    return dict(sorted(parents.items(), key=lambda item: text(item[0])))


def _nodes(given: Value) -> set[Value]:
    return set(given) if isinstance(given, tuple) else {given}


def _with_ancestors(parents: dict[Value, set[Value]], nodes: set[Value]) -> set[Value]:
    above = nodes.union(*(parents[node] for node in nodes))
    return nodes if above == nodes else _with_ancestors(parents, above)


def _separated(
    edges: _Edges,
    a: Value,
    b: Value,
    given: Value,
    opens_collider: Callable[[bool, bool], bool] = lambda observed, above_observed: above_observed,
) -> bool:
    """Spread from `a` along the edges that stay open, remembering from which node each one was entered."""
    parents, observed = _parents(edges), _nodes(given)
    if unknown := (_nodes(a) | _nodes(b) | observed) - parents.keys():
        raise MathError(f"the graph has no node {min(map(text, unknown))}")
    if _nodes(a) & _nodes(b) or (_nodes(a) | _nodes(b)) & observed:
        raise MathError("the two nodes and those that are given must all differ")
    above = _with_ancestors(parents, observed)
    pending: list[tuple[Value, Value]] = [(node, node) for node in _nodes(a)]
    reached = set(pending)
    while pending:
        before, node = pending.pop()
        passes = node not in observed
        onward = {end for start, end in edges if start == node and passes}
        if opens_collider(node in observed, node in above) if before in parents[node] else passes:
            onward |= parents[node]
        steps = {(node, following) for following in onward - {before}} - reached
        pending += steps
        reached |= steps
    return _nodes(b).isdisjoint(node for _, node in reached)


def _paths(edges: _Edges, path: list[Value], ends: set[Value]) -> Iterator[list[Value]]:
    if path[-1] in ends:
        yield path
    for one, other in () if path[-1] in ends else (*edges, *(edge[::-1] for edge in edges)):
        if one == path[-1] and other not in path:
            yield from _paths(edges, [*path, other], ends)


def _verdict(edges: _Edges, path: list[Value], observed: set[Value]) -> str:
    parents, reasons = _parents(edges), []
    for before, node, following in zip(path, path[1:], path[2:], strict=False):
        is_collider = (before, node) in edges and (following, node) in edges
        openers = sorted(text(one) for one in observed if node in _with_ancestors(parents, {one}))
        if is_collider and not openers:
            return f"blocked: the arrows meet at {text(node)}, and neither it nor a descendant is given"
        if not is_collider and node in observed:
            return f"blocked: {text(node)} is given, and the arrows do not meet there"
        if is_collider:
            opener = "which" if node in observed else f"whose descendant {openers[0]}"
            reasons.append(f"the arrows meet at {text(node)}, {opener} is given")
        else:
            reasons.append(f"{text(node)} is not given, and the arrows do not meet there")
    return f"open: {'; '.join(reasons) or 'an edge joins the two directly'}"


def _separation_working(edges: _Edges, a: Value, b: Value, given: Value) -> Iterator[str]:
    def drawn(path: list[Value]) -> str:
        arrows = [" → " if pair in edges else " ← " for pair in pairwise(path)]
        return "".join(text(node) + arrow for node, arrow in zip(path, [*arrows, ""], strict=True))

    def names(nodes: Value) -> str:
        return ", ".join(sorted(map(text, _nodes(nodes)))) or "nothing"

    # The search for paths can take exponential time, so a dense graph gets none.
    if len(edges) - len(_parents(edges)) < 8:
        paths = (path for start in sorted(_nodes(a), key=text) for path in _paths(edges, [start], _nodes(b)))
        rows = [(drawn(path), _verdict(edges, path, _nodes(given))) for path in islice(paths, _MOST_PATHS_SHOWN)]
        yield table((f"path from {names(a)} to {names(b)}", f"given {names(given)}"), rows or [("none", "")])


@solver(
    mistakes=[
        slip(
            "collider_as_chain",
            "Where two arrows meet, the path is open only if that node or a descendant is given.",
            _separated,
            opens_collider=lambda observed, _: not observed,
        ),
        slip(
            "descendants_ignored",
            "A given descendant also opens the node where two arrows meet.",
            _separated,
            opens_collider=lambda observed, _: observed,
        ),
        slip(
            "collider_never_opens",
            "Giving the node where two arrows meet opens the path.",
            _separated,
            opens_collider=lambda *_: False,
        ),
        changed("evidence_ignored", "The given nodes change which paths are open.", given=lambda _: ()),
    ],
    working=_separation_working,
)
def d_separated(edges: Edges, a: Nodes, b: Nodes, given: Nodes = ()) -> bool:
    """Say whether every path between a and b is blocked by the given nodes. Each is a node or a list of nodes."""
    return _separated(edges, a, b, given)


def _summed(edges: _Edges, size: Callable[[int], int]) -> int:
    """Add up a table's size over the nodes, from the number of parents of each."""
    return sum(size(len(parents)) for parents in _parents(edges).values())


@solver(
    latex=r"\sum_i (v - 1)\, v^{\lvert \text{parents}(i) \rvert}",
    mistakes=[
        mistake(
            "entries_counted",
            "Each row of a table sums to 1, so its last entry is not free.",
            lambda edges, v: _summed(edges, lambda p: v ** (p + 1)),
        ),
        mistake(
            "full_joint",
            "That is the size of the full joint table, with no independence used.",
            lambda edges, v: v ** len(_parents(edges)) - 1,
        ),
        mistake(
            "parents_added",
            "A table has a row for each combination of the parents' values.",
            lambda edges, v: _summed(edges, lambda p: (v - 1) * max(1, v * p)),
        ),
        mistake(
            "roots_dropped",
            "A node with no parents needs a distribution too.",
            lambda edges, v: _summed(edges, lambda p: (v - 1) * v**p * bool(p)),
        ),
        mistake(
            "edges_ignored",
            "A node needs one distribution for each setting of its parents.",
            lambda edges, v: _summed(edges, lambda _: v - 1),
        ),
        mistake(
            "one_per_table",
            "Every row of a table sums to 1, not the whole table.",
            lambda edges, v: _summed(edges, lambda p: v ** (p + 1) - 1),
        ),
        mistake(
            "rows_counted", "Each row holds $v - 1$ free numbers.", lambda edges, v: _summed(edges, lambda p: v**p)
        ),
        changed(
            "children_for_parents",
            "A node's table is conditioned on its parents, not its children.",
            edges=lambda edges: tuple(edge[::-1] for edge in edges),
        ),
    ],
    working=lambda edges, values: table(
        ("node", "parents", "free parameters"),
        [
            (text(node), ", ".join(sorted(map(text, above))) or "none", (values - 1) * values ** len(above))
            for node, above in _parents(edges).items()
        ],
    ),
)
def graph_parameters(edges: Edges, values: Annotated[int, whole_from(2, 1000)] = 2) -> int:
    """Return the number of free parameters in a Bayesian network whose variables each take so many values."""
    return _summed(edges, lambda parents: (values - 1) * int(values**parents))

"""Directed graphs: Bayesian networks in layers, and graphs with cycles on a ring."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, islice, permutations, product

from quizgen.errors import MathError
from quizgen.expressions.functions import entries_of
from quizgen.expressions.values import Value
from quizgen.figures.svg import Sheet, Spot, between, padded, width_of, words_of
from quizgen.prose.figures import Figure

MAX_NODES = 12
_BENDS = (0, 0.22, -0.22, 0.35, -0.35, 0.5, -0.5)
_MOST_LAYOUTS = 24
_Edge = tuple[str, str]


def _crossings(places: dict[str, Spot], edges: Sequence[_Edge]) -> int:
    def side(edge: _Edge, node: str) -> float:
        (ax, ay), (bx, by), (x, y) = places[edge[0]], places[edge[1]], places[node]
        return (bx - ax) * (y - ay) - (by - ay) * (x - ax)

    return sum(
        side(one, other[0]) * side(one, other[1]) < 0 and side(other, one[0]) * side(other, one[1]) < 0
        for one, other in combinations(edges, 2)
    )


def _layered(nodes: Sequence[str], edges: Sequence[_Edge], radius: float) -> dict[str, Spot]:
    """Put each node to the right of its parents, in the order within each layer that crosses fewest edges."""
    parents = {node: [start for start, end in edges if end == node] for node in nodes}
    level: dict[str, int] = {}
    for node in TopologicalSorter(parents).static_order():
        level[node] = max((level[parent] + 1 for parent in parents[node]), default=0)
    for node in (node for node in nodes if not parents[node]):
        level[node] = min(level[end] for start, end in edges if start == node) - 1
    layers = [[node for node in nodes if level[node] == depth] for depth in range(max(level.values()) + 1)]
    orders = product(*(islice(permutations(layer), 6) for layer in layers))
    layouts = (
        {
            node: ((2 * radius + 52) * depth, (2 * radius + 26) * (i - (len(layer) - 1) / 2))
            for depth, layer in enumerate(order)
            for i, node in enumerate(layer)
        }
        for order in islice(orders, _MOST_LAYOUTS)
    )
    return min(layouts, key=lambda places: _crossings(places, edges))


def _ring(nodes: Sequence[str], radius: float) -> dict[str, Spot]:
    reach = (radius + 52) / math.sin(math.pi / len(nodes)) if len(nodes) > 1 else 1
    angles = [2 * math.pi * i / len(nodes) for i in range(len(nodes))]
    return {
        node: (-reach * math.cos(angle), -reach * math.sin(angle)) for node, angle in zip(nodes, angles, strict=True)
    }


def _arc(start: Spot, end: Spot, bend: float) -> list[Spot]:
    x, y = between(start, end, 0.5)
    pull = (x + bend * (end[1] - start[1]), y - bend * (end[0] - start[0]))
    return [between(between(start, pull, i / 16), between(pull, end, i / 16), i / 16) for i in range(17)]


def _loop(centre: Spot, radius: float) -> list[Spot]:
    """Return a loop on the side of a node that faces away from the middle of the ring."""
    away = math.atan2(centre[1], centre[0])
    x, y = centre[0] + (radius + 14) * math.cos(away), centre[1] + (radius + 14) * math.sin(away)
    turns = [away + math.pi * (1 + i / 12) for i in range(25)]
    return [(x + 20 * math.cos(turn), y + 20 * math.sin(turn)) for turn in turns]


def _route(edge: _Edge, edges: Sequence[_Edge], places: dict[str, Spot], radius: float) -> list[Spot]:
    """Return an edge's path, bent as little as keeps it clear of the other nodes and of an edge the other way."""
    if edge[0] == edge[1]:
        return _loop(places[edge[0]], radius)
    others = [spot for node, spot in places.items() if node not in edge]
    arcs = (_arc(places[edge[0]], places[edge[1]], bend) for bend in ((0.26,) if edge[::-1] in edges else _BENDS))
    tried = []
    for arc in arcs:
        room = min((math.dist(spot, other) for spot in arc for other in others), default=math.inf)
        if room > radius + 10:
            return arc
        tried.append((room, arc))
    return max(tried)[1]


@lru_cache(maxsize=256)
def plot_graph(edges: Value, shaded: Value = ()) -> Figure:
    """Draw a directed graph from its edges, each `[from, to]` or `[from, to, label]`. `shaded` lists nodes to fill."""
    given = [[words_of(entry) for entry in entries_of(edge)] for edge in entries_of(edges)]
    if not given or any(len(edge) not in (2, 3) for edge in given):
        raise MathError("plot_graph needs a list of edges, each [from, to] or [from, to, label]")
    labels: dict[_Edge, list[str]] = {}
    for start, end, *label in given:
        labels.setdefault((start, end), []).extend(label)
    links, filled = sorted(labels), [words_of(node) for node in entries_of(shaded)]
    nodes = sorted({node for link in links for node in link})
    if len(nodes) > MAX_NODES or not set(filled) <= set(nodes):
        raise MathError(f"plot_graph draws at most {MAX_NODES} nodes, and can shade only those")
    radius = max(15, *(width_of(node) / 2 + 5 for node in nodes))
    try:
        places = _layered(nodes, links, radius)
    except CycleError:
        places = _ring(nodes, radius)
    routes = {link: _route(link, links, places, radius) for link in links}
    tags = {link: (routes[link][len(routes[link]) // 2], "; ".join(words)) for link, words in labels.items() if words}
    corners = [(x + side * radius, y + side * radius) for x, y in places.values() for side in (-1, 1)]
    corners += [
        (x + side * (width_of(words) / 2 + 4), y + side * 8) for (x, y), words in tags.values() for side in (-1, 1)
    ]
    corners += [spot for route in routes.values() for spot in route]
    (left, right), (top, bottom) = (padded(values, 6) for values in zip(*corners, strict=True))
    sheet = Sheet(right - left, bottom - top)

    def moved(spot: Spot) -> Spot:
        return spot[0] - left, spot[1] - top

    for link, route in routes.items():
        ends = [places[node] for node in link]
        sheet.arrow(list(map(moved, _outside(route, ends, radius))))
    for spot, words in tags.values():
        sheet.tag(moved(spot), words, boxed=True)
    for node, spot in places.items():
        sheet.disc(moved(spot), radius, "grey" if node in filled else "white")
        indexed = re.fullmatch(r"([^\W\d_])_?([0-9]*)", node)
        sheet.write(moved(spot), *((indexed[1], indexed[2] or " ") if indexed else (node, "")))
    listed = "; ".join(
        f"{start} to {end}" + f" ({tags[start, end][1]})" if (start, end) in tags else f"{start} to {end}"
        for start, end in links
    )
    return sheet.figure(
        f"A directed graph with arrows from {listed}." + f" Shaded: {', '.join(filled)}." * bool(filled)
    )


def _outside(route: list[Spot], ends: Sequence[Spot], radius: float) -> list[Spot]:
    """Cut a path where it leaves one node's circle and where it meets the other's."""
    for centre in ends:
        first = next(i for i, spot in enumerate(route) if math.dist(spot, centre) > radius)
        near, far = (math.dist(spot, centre) for spot in route[first - 1 : first + 1])
        route = [between(route[first - 1], route[first], (radius - near) / (far - near)), *route[first:]][::-1]
    return route

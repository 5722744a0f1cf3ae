"""Decision trees, networks and grid worlds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.functions import entries_of
from quizgen.expressions.linear import shape, shape_text
from quizgen.expressions.values import Value, is_number
from quizgen.figures.svg import Sheet, Spot, between, rectangle, width_of, words_of
from quizgen.prose.figures import Figure
from quizgen.solvers.units.networks import Network

MAX_LEAVES = 16
MAX_UNITS = 8
MAX_GRID_SIDE = 10
_MOST_WEIGHTED_UNITS = 4
_ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


@dataclass(frozen=True)
class _Node:
    words: str
    branches: tuple[tuple[str, _Node], ...] = ()

    @property
    def width(self) -> float:
        below = sum(max(child.width, width_of(answer) + 24) for answer, child in self.branches)
        return max(width_of(self.words) + 34, below, 58)

    @property
    def depth(self) -> int:
        return 1 + max((child.depth for _, child in self.branches), default=0)

    @property
    def leaves(self) -> int:
        return sum(child.leaves for _, child in self.branches) or 1

    def __str__(self) -> str:
        cases = "; ".join(f"if {answer}, {child}" for answer, child in self.branches)
        return f"test {self.words} ({cases})" if cases else f"predict {self.words}"


def _tree(given: Value, depth: int = 0) -> _Node:
    if not isinstance(given, tuple):
        return _Node(words_of(given))
    branches = [entries_of(branch) for branch in given[1:] if isinstance(branch, tuple) and len(branch) == 2]
    if not branches or len(branches) != len(given) - 1 or depth > MAX_LEAVES:
        raise MathError('a tree is a leaf\'s label, or ["test", ["answer", tree], ["answer", tree], …]')
    return _Node(words_of(given[0]), tuple((words_of(answer), _tree(child, depth + 1)) for answer, child in branches))


def _draw_tree(sheet: Sheet, node: _Node, left: float, right: float, y: float) -> Spot:
    widths = [max(child.width, width_of(answer) + 24) for answer, child in node.branches]
    start, below = (left + right - sum(widths)) / 2, []
    for width, (_, child) in zip(widths, node.branches, strict=True):
        below.append(_draw_tree(sheet, child, start, start + width, y + 62))
        start += width
    half = width_of(node.words) / 2 + 9
    x = (below[0][0] + below[-1][0]) / 2 if below else (left + right) / 2
    x = min(max(x, left + half), right - half)
    for (answer, _), (child_x, child_y) in zip(node.branches, below, strict=True):
        sheet.line("axis", [(x, y + 12), (child_x, child_y - 12)])
        sheet.tag(between((x, y + 12), (child_x, child_y - 12), 0.55), answer)
    sheet.shape("white" if below else "grey", rectangle((x - half, x + half), (y - 12, y + 12)))
    sheet.write((x, y), node.words)
    return x, y


def plot_tree(tree: Value) -> Figure:
    """Draw a decision tree. A leaf is its label, and any other node is `["test", ["answer", tree], …]`."""
    root = _tree(tree)
    if root.leaves > MAX_LEAVES:
        raise MathError(f"a tree may have at most {MAX_LEAVES} leaves")
    sheet = Sheet(root.width + 8, 62 * root.depth - 28)
    _draw_tree(sheet, root, 4, root.width + 4, 17)
    return sheet.figure(f"A decision tree: {root}.")


def _layer_sizes(net: Value) -> list[int]:
    if isinstance(net, Network):
        sizes, most = [len(net.weights[0][0]), *map(len, net.biases)], _MOST_WEIGHTED_UNITS
    else:
        sizes, most = [size if type(size) is int else 0 for size in entries_of(net)], MAX_UNITS
    if not 2 <= len(sizes) <= 5 or not all(1 <= size <= most for size in sizes):
        raise MathError(f"plot_network draws 2 to 5 layers of at most {most} units")
    return sizes


def _unit(sizes: Sequence[int], layer: int, i: int) -> tuple[str, str]:
    letter = "x" if not layer else "y" if layer == len(sizes) - 1 else "hgk"[layer - 1]
    return letter, str(i + 1) if sizes[layer] > 1 else " "


def plot_network(net: Value) -> Figure:
    """Draw a `network` with its weights, biases and activations, or from a list of layer sizes its shape alone."""
    sizes, known = _layer_sizes(net), net if isinstance(net, Network) else None
    across, down = (min(170, 480 / (len(sizes) - 1)), 84) if known else (100, 36)
    height = down * (max(sizes) - 1) + (92 if known else 36)
    sheet = Sheet(across * (len(sizes) - 1) + 70, height)

    def at(layer: int, i: int) -> Spot:
        return 35 + across * layer, height / 2 + down * (i - (sizes[layer] - 1) / 2)

    alt = [f"A fully connected network with layers of {', '.join(map(str, sizes))} units."]
    for layer, size in enumerate(sizes):
        for i in range(size):
            sheet.disc(at(layer, i), 15, "white")
            sheet.write((at(layer, i)[0], at(layer, i)[1] - 1), *_unit(sizes, layer, i))
        for i, j in product(range(size), range(sizes[layer - 1]) if layer else ()):
            sheet.arrow([at(layer - 1, j), at(layer, i)], clear=15, head=bool(known))
            if known:
                # Lines cross near the middle, so a weight stands at the end where its line is clearest.
                share = 0.5 if 1 in sizes[layer - 1 : layer + 1] else 0.27 if size <= sizes[layer - 1] + 1 else 0.73
                weight = words_of(known.weights[layer - 1][i][j])
                sheet.tag(between(at(layer - 1, j), at(layer, i), share), weight, boxed=True)
        if known and layer:
            activation = known.activations[layer - 1].replace("relu", "ReLU")
            sheet.write((at(layer, 0)[0], 10), activation)
            for i, (row, bias) in enumerate(zip(known.weights[layer - 1], known.biases[layer - 1], strict=True)):
                sheet.tag((at(layer, i)[0], at(layer, i)[1] + 26), f"bias {words_of(bias)}")
                inputs = ", ".join(
                    f"{text(w)} from {''.join(_unit(sizes, layer - 1, j)).strip()}" for j, w in enumerate(row)
                )
                name = "".join(_unit(sizes, layer, i)).strip()
                alt.append(f"{name} ({activation}) has weights {inputs}, and bias {text(bias)}.")
    return sheet.figure(" ".join(alt))


def plot_grid(cells: Value) -> Figure:
    """Draw a grid world, with rows and columns numbered from 1. "#" is a wall, and a number is an exit with that
    reward. "up", "down", "left" and "right" are arrows, "." is empty, and other text is written in its cell."""
    if len(size := shape(cells)) != 2 or not 0 < min(size) <= max(size) <= MAX_GRID_SIDE:
        raise MathError(
            f"plot_grid needs a matrix of at most {MAX_GRID_SIDE} rows and columns, not {shape_text(cells)}"
        )
    side, contents = 44, []
    sheet = Sheet(26 + side * size[1], 26 + side * size[0])
    for i, j in product(range(size[0]), range(size[1])):
        cell, x, y = entries_of(entries_of(cells)[i])[j], 22 + side * (j + 0.5), 22 + side * (i + 0.5)
        outline = rectangle((x - side / 2, x + side / 2), (y - side / 2, y + side / 2))
        sheet.line("region" if cell == "#" else "axis", outline)
        if cell == "#":
            sheet.line("axis", [outline[0], outline[2], outline[1], outline[3]])
        elif is_number(cell):
            sheet.line("axis", rectangle((x - 18, x + 18), (y - 18, y + 18)))
            sheet.write((x, y), "+" * (cell > 0) + words_of(cell))
        elif isinstance(cell, str) and cell in _ARROWS:
            dx, dy = _ARROWS[cell]
            sheet.arrow([(x - 12 * dx, y - 12 * dy), (x + 12 * dx, y + 12 * dy)])
        elif cell != ".":
            sheet.write((x, y), words_of(cell))
        if cell not in (".", ""):
            what = "a wall" if cell == "#" else f"an exit worth {text(cell)}" if is_number(cell) else text(cell)
            contents.append(f"row {i + 1}, column {j + 1}: {what}")
    for i in range(size[0]):
        sheet.write((10, 22 + side * (i + 0.5)), str(i + 1))
    for j in range(size[1]):
        sheet.write((22 + side * (j + 0.5), 10), str(j + 1))
    return sheet.figure(
        f"A grid of {size[0]} rows and {size[1]} columns, empty but for {'; '.join(contents) or 'nothing'}."
    )

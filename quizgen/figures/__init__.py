"""Figures that prose can call, drawn from a variant's own values. A module is imported when it is first called on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module

from quizgen.expressions.values import Value

_MODULES = {
    "points": ["plot_points"],
    "witnesses": ["plot_shattered", "plot_impossible"],
    "curves": ["plot_likelihood", "plot_tradeoff"],
    "scatter": ["plot_scatter"],
    "charts": ["plot_function", "plot_curves", "plot_roc"],
    "diagrams": ["plot_tree", "plot_network", "plot_grid"],
    "graphs": ["plot_graph"],
}


def _draw(module: str, name: str, /, *args: Value, **named: Value) -> Value:
    plot: Callable[..., Value] = getattr(import_module(f"{__name__}.{module}"), name)
    return plot(*args, **named)


FIGURES: dict[str, Callable[..., Value]] = {
    name: partial(_draw, module, name) for module, names in _MODULES.items() for name in names
}

"""Figures that prose can call, drawn from a variant's own values."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.figures.curves import plot_likelihood, plot_tradeoff
from quizgen.figures.points import plot_points
from quizgen.figures.witnesses import plot_impossible, plot_shattered
from quizgen.prose.figures import Figure

FIGURES: dict[str, Callable[..., Figure]] = {
    plot.__name__: plot for plot in (plot_points, plot_shattered, plot_impossible, plot_likelihood, plot_tradeoff)
}

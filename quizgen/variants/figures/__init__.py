"""Figures that prose can call, drawn from a variant's own values."""

from __future__ import annotations

from collections.abc import Callable

from quizgen.prose.figures import Figure
from quizgen.variants.figures.curves import plot_likelihood, plot_tradeoff
from quizgen.variants.figures.points import plot_points
from quizgen.variants.figures.witnesses import plot_impossible, plot_shattered

FIGURES: dict[str, Callable[..., Figure]] = {
    plot.__name__: plot for plot in (plot_points, plot_shattered, plot_impossible, plot_likelihood, plot_tradeoff)
}

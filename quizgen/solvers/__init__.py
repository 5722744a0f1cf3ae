"""The mathematics, each function with its mistakes. Importing a module registers its solvers; `units` load late."""

from quizgen.solvers import bounds, calculus, classes, counting, densities, estimation, likelihoods, priors, vc_bounds

__all__ = ["bounds", "calculus", "classes", "counting", "densities", "estimation", "likelihoods", "priors", "vc_bounds"]

"""The mathematics, each function with its mistakes. Importing a module here registers its solvers."""

from quizgen.solvers import bounds, calculus, classes, counting, densities, estimation, likelihoods, priors, vc_bounds

__all__ = ["bounds", "calculus", "classes", "counting", "densities", "estimation", "likelihoods", "priors", "vc_bounds"]

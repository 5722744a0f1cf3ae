"""Every computed key of the bank, found again without quizgen: by search, optimiser, linear program or textbook.

A route takes a question's params, with a table's row as its number from 1, and returns the answers by name. An answer
is a value, or a set of labellings of which each is right.
"""

from itertools import combinations, combinations_with_replacement, product
from math import comb, exp, log, log2, sqrt

import numpy as np
from scipy import optimize, stats


def least(meets):
    """The least whole number from 1 that meets a condition which, once met, stays met."""
    low, high = 0, 1
    while not meets(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if meets(middle) else (middle, high)
    return high


def peak(height, low=1e-6, high=500):
    return optimize.minimize_scalar(lambda x: -height(x), bounds=(low, high), options={"xatol": 1e-10}).x


def fitted(log_density, low=1e-6, high=500, prior=lambda value: 0):
    return peak(lambda value: log_density(value).sum() + prior(value), low, high)


def coin(data, prior=lambda p: 0):
    return fitted(lambda p: stats.bernoulli.logpmf(data, p), 1e-9, 1 - 1e-9, prior)


def realizable(log_size, eps, delta):
    return least(lambda n: log_size - n * eps <= log(delta))


def agnostic(log_size, eps, delta):
    return least(lambda n: log(2) + log_size - 2 * n * eps**2 <= log(delta))


def crossing(falling):
    return optimize.brentq(falling, 1e-9, 10, xtol=1e-14)


def signs(labels):
    return "".join("+" if label else "-" for label in labels)


def impossible(points, makes):
    return {signs(labels) for labels in product((True, False), repeat=len(points)) if not makes(points, labels)}


def by_line(points, labels):
    rows = [[-entry if label else entry for entry in (*point, 1)] for point, label in zip(points, labels, strict=True)]
    return optimize.linprog([0, 0, 0], rows, [-1] * len(rows), bounds=(None, None)).success


def by_box(points, labels):
    points, labels = np.array(points), np.array(labels)
    if not labels.any():
        return True
    low, high = points[labels].min(axis=0), points[labels].max(axis=0)
    return not ((low <= points[~labels]) & (points[~labels] <= high)).all(axis=1).any()


def by_two_intervals(points, labels):
    row = signs(label for _, label in sorted(zip(points, labels, strict=True)))
    return len(row.replace("-", " ").split()) <= 2


def on_line(shape, n):
    """How many labellings rays, signed rays, intervals or signed intervals (1 to 4) give to n points."""
    rays = {tuple(x >= start for x in range(n)) for start in range(n + 1)}
    spans = {tuple(start <= x < end for x in range(n)) for start, end in product(range(n + 1), repeat=2)}
    made = rays if shape <= 2 else spans
    return len(made | {tuple(not label for label in row) for row in made} if shape % 2 == 0 else made)


def line_dimension(shape):
    return max(n for n in range(1, 7) if on_line(shape, n) == 2**n)


def model_selection(n, step, last, drops, shift):
    errors = [last + sum(drops[: 4 - i]) / 100 + shift * (4 - i) for i in range(5)]
    dimensions = [step * times for times in (1, 2, 4, 7, 11)]
    bound, d = min((error + sqrt((d + 3) / n), d) for error, d in zip(errors, dimensions, strict=True))
    return {"class": d, "bound": bound}


def which_bound(model, labels_are):
    return {"setting": f"{'Realizable' if labels_are <= 2 else 'Agnostic'}, with {'in' * (model > 3)}finite $|H|$"}


def dirichlet(data, alpha, word):
    counts = np.bincount(data, minlength=4) + alpha - 1
    return {"estimate": peak(lambda p: counts[word] * log(p) + (sum(counts) - counts[word]) * log(1 - p), high=0.999)}


def grid(data, values, counts, luck):
    fit = {p: stats.binom.pmf(sum(data), len(data), p) for p in values}
    return {"ml": max(fit, key=fit.get), "map": max(fit, key=lambda p: fit[p] * counts[values.index(p)])}


def compared(data, a, b):
    first, second = (stats.bernoulli.logpmf(data, p).sum() for p in (a, b))
    return {"value": first, "better": bool(first > second)}


def lifetimes(data, t):
    scale = fitted(lambda scale: stats.expon.logpdf(data, scale=scale))
    return {"rate": 1 / scale, "survival": stats.expon.sf(t, scale=scale)}


def drawn_hypotheses(pts, slants, offsets):
    centred = np.array(pts) - np.floor(np.mean(pts, axis=0) + 0.5)
    rows = [signs(centred @ slant + offset > 0) for slant, offset in zip(slants, offsets, strict=True)]
    return {"first": {rows[0]}, "count": len(set(rows))}


def shattered_or_not(xs, ys, heights):
    return {"shattered": not impossible([(x, ys[i]) for x, i in zip(sorted(xs), heights, strict=True)], by_box)}


def table(all, size, pair):
    def seen(columns):
        return len({tuple(row[column] for column in columns) for row in all[:size]})

    shattered = (k for k in range(4) for columns in combinations(range(3), k) if seen(columns) == 2**k)
    return {"count": seen(pair), "dimension": max(shattered)}


def break_point(k):
    first = next(n for n in range(1, 99) if 2 * sum(comb(n - 1, i) for i in range(k + 1)) < 2**n)
    return {"dimension": first - 1, "break": first}


def true_error_bound(size, n, wrong, delta):
    gap = crossing(lambda eps: 2 * size * exp(-2 * n * eps**2) - delta)
    return {"gap": gap, "bound": wrong / n + gap}


def scaled(bound, case, k):
    """The ratio between a finite bound's values at k and at 1."""
    return bound[case - 1](k) / bound[case - 1](1)


SAMPLES = (lambda k: 7 / (0.1 / k), lambda k: 7 / (2 * (0.1 / k) ** 2))
ERRORS = (lambda k: 7 / (50 * k), lambda k: sqrt(7 / (2 * 50 * k)))
BIG_O = (
    r"$O\left(\frac{1}{\epsilon}\left(d\log\frac{1}{\epsilon} + \log\frac{1}{\delta}\right)\right)$",
    r"$O\left(\frac{1}{\epsilon^2}\left(d + \log\frac{1}{\delta}\right)\right)$",
)

ROUTES = {
    "concepts/model-selection": model_selection,
    "concepts/tradeoff-curves": lambda names, wanted, **_: {"curve": f"Curve {names[wanted]}"},
    "concepts/which-bound": which_bound,
    "map/beta": lambda data, a, b: {"estimate": coin(data, lambda p: stats.beta.logpdf(p, a, b))},
    "map/dirichlet": dirichlet,
    "map/gamma": lambda data, alpha, beta: {
        "estimate": fitted(
            lambda rate: stats.poisson.logpmf(data, rate), prior=lambda rate: stats.gamma.logpdf(rate * beta, alpha)
        )
    },
    "map/gaussian": lambda centre, data, noise, spread: {
        "estimate": fitted(
            lambda mu: stats.norm.logpdf(data, mu, sqrt(noise)),
            prior=lambda mu: stats.norm.logpdf(mu, centre, sqrt(spread)),
        )
    },
    "map/grid": grid,
    "mle/bernoulli": lambda data, **_: {"estimate": coin(data)},
    "mle/categorical": lambda rolls, face: {"estimate": coin([roll == face for roll in rolls])},
    "mle/gaussian": lambda data: {"mean": stats.norm.fit(data)[0], "variance": stats.norm.fit(data)[1] ** 2},
    "mle/invariance": lifetimes,
    "mle/laplace": lambda data: dict(zip(("location", "scale"), stats.laplace.fit(data), strict=True)),
    "mle/likelihood-curve": lambda n, tenths: {
        "heads": min(range(1, n), key=lambda heads: abs(heads / n - tenths / 10))
    },
    "mle/log-likelihood-value": compared,
    "mle/rayleigh": lambda data: {"estimate": fitted(lambda theta: stats.rayleigh.logpdf(data, scale=sqrt(theta)))},
    "mle/uniform": lambda data: {"estimate": stats.uniform.fit(data, floc=0)[1]},
    "pac/agnostic-samples": lambda size, eps, delta, **_: {"samples": agnostic(log(size), eps, delta)},
    "pac/all-boolean-functions": lambda M, eps, delta: {"bits": 2**M, "samples": realizable(2**M * log(2), eps, delta)},
    "pac/bad-hypothesis": lambda eps, n, k: {"one": (one := stats.binom.pmf(0, n, eps)), "union": k * one},
    "pac/class-size": lambda M, **_: {"size": sum(comb(M, chosen) for chosen in range(M + 1))},
    "pac/conjunctions": lambda M, eps, delta: {"samples": realizable(M * log(3), eps, delta)},
    "pac/conjunctions-lecture": lambda M, eps, delta: {"samples": realizable(M * log(3), eps, delta)},
    "pac/largest-class": lambda n, eps, delta: {"size": least(lambda size: realizable(log(size), eps, delta) > n) - 1},
    "pac/most-features": lambda n, eps, delta: {
        "features": least(lambda M: realizable(M * log(3), eps, delta) > n) - 1
    },
    "pac/quantized-model": lambda k, b, eps, delta: {
        "bits": log2((2**b) ** k),
        "samples": agnostic(log((2**b) ** k), eps, delta),
    },
    "pac/realizable-delta": lambda size, n, eps: {"failure": crossing(lambda delta: log(size / delta) / eps - n)},
    "pac/realizable-error": lambda M, n, delta: {"error": crossing(lambda eps: M * log(3) - n * eps - log(delta))},
    "pac/scaling-eps": lambda case, k, n: {"needed": n * scaled(SAMPLES, case, k)},
    "pac/scaling-gap": lambda case, k, eps: {"limit": eps * scaled(ERRORS, case, k)},
    "pac/scaling-size": lambda extra, eps: {"rise": (log(3 ** (7 + extra) / 0.01) - log(3**7 / 0.01)) / eps},
    "pac/test-set-size": lambda points, delta, **_: {"cases": agnostic(0, points / 100, delta)},
    "pac/true-error-bound": true_error_bound,
    "pac/validation-risk": lambda size, n, eps: {"risk": sum(2 * exp(-2 * n * eps**2) for _ in range(size))},
    "vc/boxes": lambda d: {"dimension": 2 * d},
    "vc/break-point": break_point,
    "vc/count-plane": lambda pts, **_: {"labellings": 2 ** len(pts) - len(impossible(pts, by_line))},
    "vc/drawn-hypotheses": drawn_hypotheses,
    "vc/error-bound": lambda d, n, delta: {
        "gap": crossing(lambda eps: log(4 * ((2 * n) ** d + 1)) - n * eps**2 / 8 - log(delta))
    },
    "vc/finite-class": lambda size: {"dimension": size.bit_length() - 1},
    "vc/growth-line": lambda shape, n: {"labellings": on_line(shape, n)},
    "vc/halfspaces": lambda d, bias: {"dimension": d + bias},
    "vc/impossible-line": lambda pts: {"labelling": impossible(pts, by_two_intervals)},
    "vc/impossible-plane": lambda pts: {"labelling": impossible(pts, by_line)},
    "vc/impossible-rectangle": lambda xs, ys: {"labelling": impossible(list(zip(xs, ys, strict=True)), by_box)},
    "vc/infinite": lambda d, k: {"separators": d + 1, "unions": 2 * k, "polygons": 2 * k + 1},
    "vc/interval-unions": lambda k: {"dimension": 2 * k},
    "vc/intervals": lambda: {"dimension": line_dimension(3)},
    "vc/plane-separators": lambda: {"dimension": 3},
    "vc/polygons": lambda k: {"dimension": 2 * k + 1},
    "vc/polynomial-features": lambda d, q: {"dimension": len(list(combinations_with_replacement(range(d + 1), q)))},
    "vc/rays": lambda: {"dimension": line_dimension(1)},
    "vc/realizable-samples": lambda m, eps, delta: {
        "dimension": m + 1,
        "samples": least(lambda n: n * eps >= 4 * log2(2 / delta) + 8 * (m + 1) * log2(13 / eps)),
    },
    "vc/sauer": lambda d, n: {"labellings": sum(labels.bit_count() <= d for labels in range(2**n))},
    "vc/scaling": lambda case: {"bound": BIG_O[case - 1]},
    "vc/shapes": lambda shape: {"dimension": (4, 3, 3, 1)[shape - 1]},
    "vc/shattered-or-not": shattered_or_not,
    "vc/signed-line": lambda shape: {"dimension": line_dimension(2 * shape)},
    "vc/stumps": lambda d: {"dimension": least(lambda n: comb(n, n // 2) > 2 * d) - 1},
    "vc/table": table,
}


def derivation(name, log_density, high, **sums):
    """Formulas are given as what they must come to on this sample, at two values of the parameter."""

    def ll(value):
        return log_density(value).sum()

    best = fitted(log_density, high=high)
    return {
        "ll": ([{**sums, name: 0.6}, {**sums, name: 0.3}], ll(0.6) - ll(0.3)),
        "score": ([{**sums, name: 0.37}], (ll(0.37 + 1e-6) - ll(0.37 - 1e-6)) / 2e-6),
        "estimator": ([sums], best),
        "estimate": best,
    }


def totals(data, name="S", of=lambda x: x):
    return {"n": len(data), name: sum(map(of, data))}


ROUTES |= {
    "mle/bernoulli-derivation": lambda ones, zeros: derivation(
        "phi", lambda p: stats.bernoulli.logpmf([1] * ones + [0] * zeros, p), 0.999, N1=ones, N0=zeros
    ),
    "mle/exponential": lambda data: derivation(
        "lambda", lambda rate: stats.expon.logpdf(data, scale=1 / rate), 500, **totals(data)
    ),
    "mle/gaussian-variance-derivation": lambda m, data: derivation(
        "v", lambda v: stats.norm.logpdf(data, m, sqrt(v)), 500, **totals(data, "Q", lambda x: (x - m) ** 2)
    ),
    "mle/geometric": lambda data: derivation("p", lambda p: stats.geom.logpmf(data, p), 0.999, **totals(data)),
    "mle/likelihood-form": lambda ones, zeros: {
        "likelihood": ([{"phi": 0.3}], stats.bernoulli.pmf([1] * ones + [0] * zeros, 0.3).prod())
    },
    "mle/pareto": lambda c, data: derivation(
        "theta", lambda theta: stats.pareto.logpdf(data, theta, scale=c), 50, **totals(data, of=log)
    ),
    "mle/poisson": lambda data: derivation(
        "lambda", lambda rate: stats.poisson.logpmf(data, rate), 500, **totals(data)
    ),
    "mle/power-density": lambda k, data: derivation(
        "theta", lambda theta: stats.powerlaw.logpdf(data, k * theta), 50, **totals(data, of=log)
    ),
}

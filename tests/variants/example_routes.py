"""Which answers to the questions that ask for an example are right, judged from each page and without quizgen.

A route takes the params and a response to the first part, and says whether the response is right.
"""

import numpy as np
from scipy import optimize
from scipy.spatial.distance import cdist

from tests.variants.course_routes import as_array, lloyd

ROUTES = {}


def route(name):
    def register(judge):
        names = judge.__code__.co_varnames[: judge.__code__.co_argcount]
        ROUTES[name] = lambda **given: bool(judge(*(as_array(given[name]) for name in names)))

    return register


def is_count(values):
    return all(value >= 0 and value == int(value) for value in values)


@route("perceptron/draw-separator")
def _(X, y, response):
    return all(np.sign(response @ [*point, 1]) == label for point, label in zip(X, y, strict=True))


@route("perceptron/inseparable")
def _(X, response):
    signed = np.c_[np.vstack([X, response]), np.ones(4)] * [[-1], [-1], [1], [1]]
    return not optimize.linprog(np.zeros(3), -signed, -np.ones(4), bounds=(None, None)).success


@route("networks/xor-weights")
def _(low, gap, response):
    b1, b2, v1, v2, c = response
    outputs = [v1 * max(total + b1, 0) + v2 * max(total + b2, 0) + c for total in (0, 1, 2)]
    return np.allclose(outputs, [low, low + gap, low], atol=0.009)


@route("knn/flip-label")
def _(pts, response):
    old, new = cdist(pts[3:], pts[:3]).min(axis=1), cdist(pts[3:], [response])[:, 0]
    return list(np.sign(old - new)) == [1, 1, -1]


@route("clustering/bad-start")
def _(corner, long, short, is_wide, response):
    X = corner + np.array([[0, 0], [0, 1], [1, 0], [1, 1]]) * ([long, short] if is_wide else [short, long])
    if sum(cdist(X, response).argmin(axis=1)) != 2:
        return False
    return (cdist(X, lloyd(X, lloyd(X, response))).min(axis=1) ** 2).sum() > short**2


@route("kernels/not-a-kernel")
def _(u, sign_of, response):
    off = sign_of * (u[0] * u[1] + 1)
    return response @ [[u[0] ** 2, off], [off, u[1] ** 2]] @ response < 0


@route("regression/oscillating-rate")
def _(a, c, response):
    iterates = [0]
    for _ in range(3):
        iterates.append(iterates[-1] - response * 2 * a * (iterates[-1] - c))
    gaps = np.array(iterates) - c
    return all(gaps[1:] * gaps[:-1] < 0) and all(np.diff(abs(gaps)) < 0)


@route("evaluation/misleading-accuracy")
def _(n, P, percent_right, R, response):
    TP, FN, FP, TN = response
    recall = TP / P
    is_possible = is_count(response) and (P, n - P) == (TP + FN, FP + TN) and TP + FP > 0
    return is_possible and percent_right * n <= 100 * (TP + TN) and recall <= R and 0.25 <= TP / (TP + FP) < 1


@route("fairness/parity-without-opportunity")
def _(P, TP, FP, Q, response):
    is_possible = is_count([*response, Q - response[0], 100 - Q - response[1]])
    return is_possible and sum(response) == TP + FP and TP / P - response[0] / Q > 0.25 - 1e-9


@route("logistic/adversarial")
def _(w, x, b, eps, response):
    return max(abs(response)) <= eps and (w @ x + b) * (w @ (x + response) + b) < -1e-9


@route("pca/uncorrelated")
def _(gaps, middle, response):
    return abs(np.cov(np.vstack([gaps + middle, middle - gaps.sum(axis=0), response]).T)[0, 1]) < 0.02 / 3


@route("rl/choose-discount")
def _(ratio, later, response):
    return 0 < response < 1 and ratio * response > max(1, ratio * later * response**3)


@route("recommenders/rank-one")
def _(u, v, response):
    misses = np.outer(response[:2], response[2:]) - np.outer(u, v)
    return abs(misses[[0, 0, 1, 1], [0, 2, 0, 1]]).max() < 0.02

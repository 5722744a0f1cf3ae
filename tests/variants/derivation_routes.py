"""The keys of the derivations, worked at one point from what each page says and without quizgen.

A route takes the params and the symbols' values, and returns the answers by part. Every gradient is a finite
difference, and every estimator comes from an optimiser. An answer that holds up to a constant is a function.
"""

import numpy as np
from numpy.linalg import inv, norm
from scipy import optimize, stats
from scipy.special import expit, huber, logit, softmax

from tests.variants.course_routes import slope

ROUTES = {}
normal = np.random.default_rng(0).normal


def route(name, **point):
    def register(work):
        names = work.__code__.co_varnames[: work.__code__.co_argcount]
        ROUTES.setdefault(name, []).append((point, lambda **given: work(*(given[name] for name in names))))
        return work

    return register


def array(*shape):
    return normal(size=shape)


def covariance(side):
    root = array(side, side)
    return root @ root.T + np.eye(side)


def curvature(f, at):
    steps = 1e-3 * np.eye(len(at))
    return np.array([(slope(f, at + step) - slope(f, at - step)) / 2e-3 for step in steps])


def lowest(f, start):
    shape = np.shape(start)
    found = optimize.minimize(lambda flat: f(flat.reshape(shape)), np.ravel(start), jac="3-point", tol=1e-10)
    return found.x.reshape(shape)


def linear_form(f, side):
    """The weights and the bias of an affine function."""
    return {"weights": [f(unit) - f(0 * unit) for unit in np.eye(side)], "bias": f(np.zeros(side))}


def gaussian(sample, mean, spread):
    return stats.multivariate_normal(mean, spread).logpdf(sample).sum()


REGRESSION = {"X": array(5, 3), "y": array(5), "w": array(3)}
LAMBDA = 0.7
PENALIZED = REGRESSION | {"lambda": LAMBDA}
SAMPLE = array(6, 3)


@route("regression/least-squares-derivation", **REGRESSION)
def _(X, y, w, halved, averaged):
    def loss(w):
        return (np.mean if averaged else np.sum)((X @ w - y) ** 2) / (2 if halved else 1)

    return {"gradient": slope(loss, w), "hessian": curvature(loss, w), "minimizer": lowest(loss, w)}


def minimized(loss, at):
    return {"gradient": slope(loss, at), "minimizer": lowest(loss, at)}


@route("regression/ridge-derivation", **PENALIZED)
def _(X, y, w, a, b):
    return minimized(lambda w: norm(X @ w - y) ** 2 / a + LAMBDA / b * w @ w, w)


@route("regression/weighted-least-squares", **REGRESSION, R=covariance(5))
def _(X, y, w, R, c):
    return minimized(lambda w: (X @ w - y) @ R @ (X @ w - y) / c, w)


@route("regression/quadratic-form", A=array(3, 3), x=array(3), b=array(3))
def _(A, x, b, a, c):
    def f(x):
        return a * x @ A @ x + c * b @ x

    return {"gradient": slope(f, x), "hessian": curvature(f, x)}


@route("regression/several-targets", X=array(5, 3), Y=array(5, 2), W=array(3, 2), **{"lambda": LAMBDA})
def _(X, Y, W, c):
    return minimized(lambda W: (norm(X @ W - Y) ** 2 + LAMBDA * norm(W) ** 2) / c, W)


@route("regression/soft-threshold", z=2, **{"lambda": LAMBDA})
@route("regression/soft-threshold", z=-2, **{"lambda": LAMBDA})
@route("regression/soft-threshold", z=0.3, **{"lambda": LAMBDA})
def _(z, c):
    found = optimize.minimize_scalar(lambda w: (w - z) ** 2 / c + LAMBDA * abs(w), tol=1e-10).x
    return {"positive": lowest(lambda w: (w - z) ** 2 / c + LAMBDA * w, z), "minimizer": found}


@route("regression/huber", r=0.5)
@route("regression/huber", r=-6)
def _(r, c):
    return {"slope": slope(lambda r: huber(c, r), r)}


@route("logistic/gradient-derivation", w=array(3), x=array(3), y=0, eta=0.3)
@route("logistic/gradient-derivation", w=array(3), x=array(3), y=1, eta=0.3)
def _(w, x, y, eta):
    def loss(w):
        return -stats.bernoulli.logpmf(y, expit(w @ x))

    return {"loss": loss(w), "gradient": slope(loss, w), "updated": w - eta * slope(loss, w)}


@route("logistic/hessian", **PENALIZED | {"y": np.array([1, 0, 0, 1, 1])})
def _(X, y, w, c):
    def loss(w):
        return -stats.bernoulli.logpmf(y, expit(X @ w)).sum() + LAMBDA / c * w @ w

    return {"gradient": slope(loss, w), "hessian": curvature(loss, w)}


@route("logistic/signed-labels", w=array(3), x=array(3), y=-1, **{"lambda": LAMBDA})
def _(w, x, y, c):
    return {"gradient": slope(lambda w: -np.log(expit(y * w @ x)) + LAMBDA / c * w @ w, w)}


# The page's probabilities depend on its temperature, so the weights are chosen to give these.
@route("logistic/softmax-derivation", p=softmax(array(4)), y=np.eye(4)[1], x=np.eye(3)[0], W=array(4, 3))
@route("logistic/softmax-derivation", p=softmax(array(4)), y=np.eye(4)[2], x=array(3), W=array(4, 3))
def _(p, y, x, W, T):
    bias = T * np.log(p) - W @ x

    def loss(z):
        return -y @ np.log(softmax((z + bias) / T))

    weights, inputs = slope(lambda W: loss(W @ x), W), slope(lambda x: loss(W @ x), x)
    return {"logits": slope(loss, W @ x), "weights": weights, "inputs": inputs}


@route("perceptron/hinge-gradient", w=np.array([1, 0.5]), x=np.array([1, -1]), y=1)
@route("perceptron/hinge-gradient", w=np.array([1, 0.5]), x=np.array([-2, 1]), y=-1)
def _(w, x, y, C):
    return {"gradient": slope(lambda w: w @ w / 2 + C * max(0, 1 - y * w @ x), w)}


@route("networks/linear-layer", W=array(4, 3), x=array(3), b=array(4), g=array(4))
def _(W, x, b, g):
    def loss(W=W, x=x, b=b):
        return g @ (W @ x + b)

    return {"weights": slope(loss, W), "bias": slope(lambda b: loss(b=b), b), "inputs": slope(lambda x: loss(x=x), x)}


@route("networks/two-layer-derivation", r=-1.5, v=array(4), h=expit(array(4)), x=array(3))
def _(r, v, h, x, is_tanh):
    activation, z = (np.tanh, np.arctanh(h)) if is_tanh else (expit, logit(h))
    W, target = np.outer(z, x) / (x @ x), v @ h - r

    def loss(z, v=v):
        return (v @ activation(z) - target) ** 2 / 2

    weights = slope(lambda W: loss(W @ x), W)
    return {"output": slope(lambda v: loss(z, v), v), "hidden": slope(loss, z), "weights": weights}


BLOCK = {"A": array(5, 3), "B": array(3, 5), "x": array(3), "g": array(3)}


@route("deep/residual-gradient", **BLOCK, s=1 * (BLOCK["A"] @ BLOCK["x"] > 0))
def _(A, B, x, g):
    def block(x):
        return B @ np.maximum(A @ x, 0)

    return {"plain": slope(lambda x: g @ block(x), x), "residual": slope(lambda x: g @ (x + block(x)), x)}


@route("mle/multivariate-mean", Sigma=covariance(3), mu=array(3), s=SAMPLE.sum(axis=0), n=6)
def _(Sigma, mu):
    def fit(mu):
        return gaussian(SAMPLE, mu, Sigma)

    return {"ll": fit, "gradient": slope(fit, mu), "estimator": lowest(lambda mu: -fit(mu), mu)}


@route("mle/multivariate-covariance", P=covariance(3), S=SAMPLE.T @ SAMPLE, n=6)
def _(P):
    def fit(P):
        return sum(np.log(np.linalg.det(P)) / 2 - x @ P @ x / 2 for x in SAMPLE)

    root = lowest(lambda root: -fit(root @ root.T), np.eye(3))
    return {"ll": lambda P: gaussian(SAMPLE, None, inv(P)), "gradient": slope(fit, P), "estimator": root @ root.T}


@route("mle/regression-noise", **REGRESSION, v=1.5)
def _(X, y, w, v):
    def fit(v):
        return gaussian(y, X @ w, v)

    return {"ll": fit, "slope": slope(fit, v), "estimator": np.exp(lowest(lambda log: -fit(np.exp(log)), 0.0))}


@route("map/multivariate-mean", Sigma=covariance(3), C=covariance(3), mu=array(3), m=array(3), s=SAMPLE.sum(0), n=6)
def _(Sigma, C, mu, m):
    def posterior(mu):
        return gaussian(SAMPLE, mu, Sigma) + gaussian(mu, m, C)

    return {"gradient": slope(posterior, mu), "estimator": lowest(lambda mu: -posterior(mu), mu)}


@route("map/linear-regression", **REGRESSION, sigma=1.5, tau=0.8)
def _(X, y, w, sigma, tau):
    def loss(w):
        return -gaussian(y, X @ w, sigma**2) - gaussian(w, 0 * w, tau**2)

    return {"objective": loss, "gradient": slope(loss, w), "estimator": lowest(loss, w)}


@route("bayes/linear-weights", p=expit(array(3)), q=expit(array(3)), c=0.3)
def _(p, q, c):
    return linear_form(lambda x: logit(c) + sum(stats.bernoulli.logpmf(x, p) - stats.bernoulli.logpmf(x, q)), 3)


@route("bayes/shared-covariance", Sigma=covariance(3), mu0=array(3), mu1=array(3), c=0.3)
def _(Sigma, mu0, mu1, c):
    return linear_form(lambda x: logit(c) + gaussian(x, mu1, Sigma) - gaussian(x, mu0, Sigma), 3)


@route("pca/variance-derivation", X=SAMPLE - SAMPLE.mean(axis=0), u=array(3), **{"lambda": LAMBDA})
def _(X, u):
    return {"variance": np.var(X @ u), "gradient": slope(lambda u: np.var(X @ u) - LAMBDA * (u @ u - 1), u)}


@route("pca/projection-derivation", U=np.linalg.qr(array(4, 2))[0], x=array(4), mu=array(4))
def _(U, x, mu):
    z = lowest(lambda z: norm(x - mu - U @ z) ** 2, np.zeros(2))
    return {"code": z, "reconstruction": mu + U @ z, "error": norm(x - mu - U @ z) ** 2}


@route("kernels/ridge-derivation", K=covariance(4), y=array(4), alpha=array(4), **{"lambda": LAMBDA})
def _(K, y, alpha, c):
    features = np.linalg.cholesky(K)

    def loss(alpha):
        w = features.T @ alpha
        return (norm(features @ w - y) ** 2 + LAMBDA * w @ w) / c

    return {"objective": loss(alpha)} | minimized(loss, alpha)


@route("recommenders/factor-gradients", R=array(4, 3), U=array(4, 2), V=array(3, 2), **{"lambda": LAMBDA})
def _(R, U, V, c):
    def loss(U, V=V):
        return (norm(R - U @ V.T) ** 2 + LAMBDA * (norm(U) ** 2 + norm(V) ** 2)) / c

    return {"users": slope(loss, U), "items": slope(lambda V: loss(U, V), V), "step": lowest(loss, U)}


@route("sequences/through-time", W=array(3, 3), h0=array(3), g=array(3))
def _(W, h0, g, T):
    def loss(W, h, steps):
        return loss(W, W @ h, steps - 1) if steps else g @ h

    return {"state": slope(lambda h: loss(W, h, int(T)), h0), "weights": slope(lambda W: loss(W, h0, 2), W)}


@route("rl/bellman-matrix", P=softmax(array(3, 3), axis=1), r=array(3), v=array(3), gamma=0.8)
def _(P, r, v, gamma):
    backup = [r[i] + gamma * sum(P[i, j] * v[j] for j in range(3)) for i in range(3)]
    return {"backup": backup, "values": sum(np.linalg.matrix_power(gamma * P, t) @ r for t in range(100))}


@route("rl/policy-gradient", p=softmax(array(4)), a=np.eye(4)[2], r=array(4))
def _(p, a, r):
    score = slope(lambda theta: np.log(softmax(theta) @ a), np.log(p))
    return {"score": score, "gradient": slope(lambda theta: softmax(theta) @ r, np.log(p))}

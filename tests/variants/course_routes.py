"""The keys of the units' questions, worked from what each page says and without quizgen.

A route takes the params that the page shows, and returns the answers by part. Slopes are found by finite differences,
minima by an optimiser, and probabilities by listing the outcomes.
"""

from itertools import combinations, permutations, product

import networkx
import numpy as np
from scipy import optimize, signal, stats
from scipy.cluster import hierarchy
from scipy.spatial.distance import cdist
from scipy.special import expit, softmax

ROUTES = {}


def route(name):
    def register(work):
        shown = work.__code__.co_varnames[: work.__code__.co_argcount]
        ROUTES[name] = lambda **params: work(*(as_array(params[one]) for one in shown))

    return register


def as_array(value):
    if not isinstance(value, list):
        return value
    is_ragged = len({len(row) for row in value if isinstance(row, list)}) > 1
    return value if is_ragged else np.array(value)


def slope(f, at):
    at = np.array(at, float)
    steps = 1e-5 * np.eye(at.size).reshape(at.size, *at.shape)
    return np.array([(f(at + step) - f(at - step)) / 2e-5 for step in steps]).reshape(at.shape)


def bits(labels):
    return stats.entropy(np.unique(labels, return_counts=True)[1], base=2)


def impurity(labels):
    return np.mean(labels[:, None] != labels)


def split(measure, labels, feature):
    return sum(np.mean(feature == value) * measure(labels[feature == value]) for value in set(feature))


def vote(gaps, labels, k):
    near = list(labels[np.argsort(gaps)[:k]])
    return max(near, key=near.count)


def widest(X, y):
    signed = y[:, None] * np.c_[X, np.ones(len(y))]
    fits = {"type": "ineq", "fun": lambda v: signed @ v - 1}
    return optimize.minimize(lambda v: v[:2] @ v[:2], np.zeros(3), constraints=fits, tol=1e-12).x


def cross_entropy(X, y, w):
    return -np.mean(stats.bernoulli.logpmf(y, expit(X @ w)))


def paths(start, A, B, seen):
    """The joint probability of each path of states with the symbols."""
    return {
        path: start[path[0]] * np.prod(A[path[:-1], path[1:]]) * np.prod(B[path, seen])
        for path in product((0, 1), repeat=len(seen))
    }


def lloyd(X, centres):
    nearest = cdist(X, centres).argmin(axis=1)
    return np.array([X[nearest == k].mean(axis=0) for k in range(len(centres))])


def area(y, scores):
    rates = [[np.mean(scores[y == side] >= t) for t in (np.inf, *sorted(scores, reverse=True))] for side in (1, 0)]
    return np.trapezoid(*rates)


@route("trees/best-split")
def _(positives, negatives):
    y = np.repeat([1, 0], [8, 16])
    X = np.concatenate([np.arange(8)[:, None] < positives, np.arange(16)[:, None] < negatives]).astype(int)
    errors = [24 * split(lambda labels: min(labels.mean(), 1 - labels.mean()), y, feature) for feature in X.T]
    return {"errors": errors, "root": np.argmin([split(bits, y, feature) for feature in X.T]) + 1}


@route("trees/entropy")
def _(counts):
    return {"entropy": stats.entropy(counts, base=2)}


@route("trees/gini-threshold")
def _(x, y, t):
    return {
        "parent": impurity(y),
        "children": split(impurity, y, x < t),
        "fall": impurity(y) - split(impurity, y, x < t),
    }


@route("trees/information-gain")
def _(x, y):
    return {"before": bits(y), "after": split(bits, y, x), "gain": bits(x) + bits(y) - bits(2 * x + y)}


@route("trees/read-tree")
def _(cuts, leaves, X, y):
    right = (X[:, 0] >= cuts[0]).astype(int)
    predicted = leaves[2 * right + (X[:, 1] >= cuts[1 + right])]
    return {"predicted": predicted, "error": np.mean(predicted != y)}


@route("knn/classify")
def _(X, q, y):
    gaps = abs(X - q).sum(axis=1)
    return {"distances": gaps, "one": vote(gaps, y, 1), "three": vote(gaps, y, 3)}


@route("knn/leave-one-out")
def _(x, y):
    gaps = abs(x[:, None] - x) + 1000 * np.eye(6)
    return {part: np.mean([vote(row, y, k) for row in gaps] != y) for part, k in (("one", 1), ("three", 3))}


@route("knn/regression")
def _(x, y, q):
    return {"prediction": y[np.argsort(abs(x - q))[:3]].mean()}


@route("knn/rescaling")
def _(X, q):
    orders = {"raw": np.argsort(np.hypot(*(X - q).T)), "scaled": np.argsort(np.hypot(*((X - q) / [1, 10]).T))}
    return {part: [f"Parcel {'ABCD'[i]}" for i in order] for part, order in orders.items()}


@route("perceptron/margin")
def _(w, b, X, y, c):
    least = [min(y * (X @ (k * w) + k * b)) for k in (1, c)]
    return {
        "functional": least[0],
        "geometric": least[0] / np.hypot(*w),
        "scaled": [least[1], least[1] / np.hypot(*c * w)],
    }


@route("perceptron/max-margin")
def _(X, y, k):
    v, without = widest(X, y), widest(np.delete(X, k, 0), np.delete(y, k))
    same = np.allclose(v / np.linalg.norm(v), without / np.linalg.norm(without), atol=1e-4)
    return {"weights": v, "margin": min(abs(X @ v[:2] + v[2])) / np.hypot(*v[:2]), "moves": not same}


@route("perceptron/mistake-bound")
def _(R, gamma):
    return {"updates": R * R / gamma / gamma}


@route("perceptron/one-pass")
def _(X, y, q):
    w, b, updates = np.zeros(2), 0, 0
    for x, label in zip(X, y, strict=True):
        if label * (w @ x + b) <= 0:
            w, b, updates = w + label * x, b + label, updates + 1
    return {"updates": updates, "weights": [*w, b], "score": w @ q + b}


@route("perceptron/one-update")
def _(w, x, y):
    return {"before": w @ x, "updated": w + y * x, "after": w @ x + y * (x @ x)}


@route("regression/gradient-step")
def _(X, y, w, eta):
    gradient = slope(lambda w: np.mean((X @ w - y) ** 2), w)
    return {"loss": np.mean((X @ w - y) ** 2), "gradient": gradient, "updated": w - eta * gradient}


@route("regression/normal-equations")
def _(x, y):
    return {"gram": [[4, sum(x)], [sum(x), x @ x]], "moments": [sum(y), x @ y], "weights": np.polyfit(x, y, 1)[::-1]}


@route("regression/residuals")
def _(x, y, q):
    line = np.polyfit(x, y, 1)
    return {"weights": line[::-1], "residuals": y - np.polyval(line, x), "prediction": np.polyval(line, q)}


@route("regression/ridge")
def _(x, y, lam):
    return {"weight": optimize.minimize_scalar(lambda w: sum((w * x - y) ** 2) + lam * w * w).x}


@route("regression/step-size")
def _(a, c, w0, eta):
    def step(w, rate):
        return w - rate * slope(lambda w: a * (w - c) ** 2, w)

    limit = optimize.brentq(lambda rate: abs(step(w0, rate) - c) - abs(w0 - c), 0.01, 9)
    return {"first": step(w0, eta), "second": step(step(w0, eta), eta), "limit": limit}


@route("logistic/batch-gradient")
def _(X, y, eta):
    w = -eta * (gradient := slope(lambda w: cross_entropy(X, y, w), [0, 0]))
    return {"gradient": gradient, "weights": w, "right": sum(stats.bernoulli.pmf(y, expit(X @ w)) > 0.5 + 1e-6)}


@route("logistic/gradient-step")
def _(x, y, w, eta):
    gradient = slope(lambda w: cross_entropy(x, y, w), w)
    return {"probability": expit(w @ x), "gradient": gradient, "updated": w - eta * gradient}


@route("logistic/loss")
def _(X, y, w):
    worst = np.argmin(stats.bernoulli.pmf(y, expit(X @ w))) + 1
    return {"probabilities": expit(X @ w), "loss": cross_entropy(X, y, w), "worst": worst}


@route("logistic/predict")
def _(w, b, x):
    p, later = expit(w @ x + b), expit(w @ (x + np.array([1, 0])) + b)
    return {"score": np.log(p / (1 - p)), "probability": p, "factor": later / (1 - later) / (p / (1 - p))}


@route("logistic/softmax")
def _(z, k):
    gradient = slope(lambda z: -np.log(softmax(z)[k - 1]), z)
    return {"probabilities": softmax(z), "loss": -np.log(softmax(z)[k - 1]), "gradient": gradient}


@route("logistic/threshold")
def _(w, b, p):
    return {"hours": optimize.brentq(lambda x: expit(w * x + b) - p, 0, 100)}


@route("networks/backpropagation")
def _(W1, b1, w2, x, y):
    def loss(W, b):
        return (w2 @ np.maximum(W @ x + b, 0) - y) ** 2 / 2

    return {
        "loss": loss(W1, b1),
        "biases": slope(lambda b: loss(W1, b), b1),
        "weights": slope(lambda W: loss(W, b1), W1),
    }


@route("networks/chain-rule")
def _(u, b, v, x, y):
    inner, outer = slope(lambda at: (at[1] * expit(at[0] * x + b) - y) ** 2 / 2, [u, v])
    return {"output": v * expit(u * x + b), "outer": outer, "inner": inner}


@route("networks/forward")
def _(W1, b1, W2, b2, x):
    hidden = (W1 @ x + b1).clip(0)
    return {"before": W1 @ x + b1, "hidden": hidden, "output": (W2 @ hidden + b2)[0]}


@route("networks/parameter-count")
def _(sizes):
    return {"count": sum((sizes[:-1] + 1) * sizes[1:])}


@route("deep/attention")
def _(q, K, V):
    weights = softmax(K @ q / 2)
    return {"weights": weights, "output": weights @ V, "masked": softmax(K @ q / 2 - [0, 0, np.inf]) @ V}


@route("deep/convolution")
def _(image, kernel, b):
    output = signal.correlate2d(image, kernel, "valid")
    return {"map": output, "activated": (output + b).clip(0), "pooled": (output + b).clip(0).max()}


@route("deep/layer-shapes")
def _(n, channels, filters, k, stride, padding):
    side = sum(left + k <= n + padding for left in range(-padding, n, stride))
    return {"side": side, "outputs": side * side * filters, "parameters": filters * channels * k * k + filters}


@route("deep/parameters")
def _(k, channels, filters):
    return {"count": filters * channels * k * k + filters}


@route("deep/receptive-field")
def _(k, s):
    def last_input(layer, unit):
        return unit if layer == 0 else last_input(layer - 1, unit * s[layer - 1] + k[layer - 1] - 1)

    return {"two": last_input(2, 0) + 1, "three": last_input(3, 0) + 1}


@route("bayes/base-rate")
def _(prior, hit, alarm):
    once, twice = (np.array([prior * hit**n, (1 - prior) * alarm**n]) for n in (1, 2))
    return {"flagged": once.sum(), "once": once[0] / once.sum(), "twice": twice[0] / twice.sum()}


@route("bayes/gaussian")
def _(mu0, mu1, variance, prior, x):
    def ratio(x):
        return stats.norm.logpdf(x, mu1, variance**0.5) - stats.norm.logpdf(x, mu0, variance**0.5)

    def posterior(x):
        return prior * np.exp(ratio(x)) / (prior * np.exp(ratio(x)) + 1 - prior)

    return {
        "ratio": ratio(x),
        "posterior": posterior(x),
        "boundary": optimize.brentq(lambda x: posterior(x) - 0.5, -20, 30),
    }


@route("bayes/parameter-count")
def _(d, v, K):
    return {"naive": K * d * (v - 1) + K - 1, "full": K * v**d - 1}


@route("bayes/posterior")
def _(X, y, x):
    def posterior(added):
        joint = [
            np.mean(y == c) * np.prod(((X[y == c] == x).sum(0) + added) / (sum(y == c) + 2 * added)) for c in (0, 1)
        ]
        return joint[1] / sum(joint)

    return {"prior": y.mean(), "plain": posterior(0), "smoothed": posterior(1)}


@route("bayes/smoothing")
def _(c, n, V, alpha):
    counts = np.array([c, n - c, *[0] * (V - 2)]) + alpha
    return {"estimate": counts[0] / counts.sum()}


@route("graphical/d-separation")
def _(edges, pairs, given):
    graph = networkx.DiGraph(edges.tolist())
    holds = [
        networkx.is_d_separator(graph, a, b, set(seen)) for (a, b), seen in zip(pairs.tolist(), given, strict=True)
    ]
    return dict(zip(("first", "second", "third"), holds, strict=True))


@route("graphical/explaining-away")
def _(r, s, t):
    wet = np.outer([1 - r, r], [1 - s, s]) * t.reshape(2, 2)
    return {"wet": wet.sum(), "rain": wet[1].sum() / wet.sum(), "both": wet[1, 1] / wet[:, 1].sum()}


@route("graphical/forward")
def _(start, A, B, seen):
    rows = [
        [sum(p for path, p in paths(start, A, B, seen[:t]).items() if path[-1] == i) for i in (0, 1)] for t in (1, 2)
    ]
    return {"trellis": rows, "likelihood": sum(rows[1]), "filtered": rows[1][0] / sum(rows[1])}


@route("graphical/parameters")
def _(edges, v):
    return {"count": sum((v - 1) * v ** int(sum(edges[:, 1] == node)) for node in "ABCDE")}


@route("graphical/viterbi")
def _(start, A, B, seen):
    joint = paths(start, A, B, seen)
    return {"path": max(joint, key=joint.get), "probability": max(joint.values())}


@route("rl/exploration")
def _(Q, eps):
    policy = eps / len(Q) + (1 - eps) * (Q.max() == Q)
    return {"greedy": policy.max(), "expected": policy @ Q}


@route("rl/grid-world")
def _(cells, gamma):
    where = {cells[place]: place for place in np.ndindex(cells.shape)}
    goal = next(cell for cell in where if cell.isdigit())
    graph = networkx.grid_2d_graph(*cells.shape).subgraph(
        place for place in np.ndindex(cells.shape) if cells[place] not in ("#", "-10")
    )
    moves = networkx.shortest_path_length(graph, where[goal])
    return {part: int(goal) * gamma ** (moves[where[part.upper()]] - 1) for part in "ab"}


@route("rl/q-learning")
def _(Q, actions, rewards, alpha, gamma):
    Q = Q.astype(float)
    for state in (0, 1):
        Q[state, actions[state]] = (1 - alpha) * Q[state, actions[state]] + alpha * (
            rewards[state] + gamma * Q[1 - state].max()
        )
    return {"first": Q[0, actions[0]], "second": Q[1, actions[1]]}


@route("rl/return")
def _(rewards, gamma):
    return {"return": np.floor(10 * np.polyval(rewards[::-1], gamma) + 0.5 + 1e-9) / 10}


@route("rl/stay-or-move")
def _(stay, move, gamma):
    values = np.zeros(2)
    for _ in range(300):
        values = (backed_up := np.array([stay + gamma * values, move + gamma * values[::-1]])).max(axis=0)
    return {"forever": stay * sum(gamma ** np.arange(300)), "values": values, "policy": backed_up.argmax(axis=0)}


@route("rl/value-iteration")
def _(P, R, gamma):
    return {"first": R.max(axis=1), "second": (R + gamma * (P @ R.max(axis=1)).T).max(axis=1)}


@route("clustering/convergence")
def _(x, start):
    history = [start[:, None]]
    for _ in range(20):
        history.append(lloyd(x[:, None], history[-1]))
    return {"first": history[1].ravel(), "last": history[-1].ravel()}


@route("clustering/cost")
def _(X, centres):
    return {"cost": sum(cdist(X, centres).min(axis=1) ** 2)}


@route("clustering/k-means-step")
def _(X, centres):
    gaps = cdist(X, centres)
    return {"assigned": gaps.argmin(axis=1) + 1, "cost": sum(gaps.min(axis=1) ** 2), "moved": lloyd(X, centres)}


@route("clustering/linkage")
def _(A, B):
    gaps = cdist(A, B, "cityblock")
    return {"single": gaps.min(), "complete": gaps.max(), "average": gaps.mean()}


@route("clustering/mixture")
def _(x, weight, means, sd, f1, f2):
    assert np.allclose([f1, f2], stats.norm.pdf(x, means[:, None], sd), rtol=0, atol=0.005)
    shares = expit(np.log(f1 / f2 * weight / (1 - weight)))
    return {"responsibilities": shares, "weight": shares.mean(), "mean": np.average(x, weights=shares)}


@route("clustering/seeding")
def _(x, a, b, c):
    one, two = (((x[:, None] - centres) ** 2).min(axis=1) for centres in ([a], [a, b]))
    return {"second": one[x == b].sum() / one.sum(), "third": two[x == c].sum() / two.sum()}


@route("pca/covariance")
def _(X, u):
    return {"mean": X.mean(axis=0), "covariance": np.cov(X.T, bias=True), "variance": np.var(X @ u)}


@route("pca/eigenvectors")
def _(S):
    values, vectors = np.linalg.eigh(S)
    return {"eigenvalues": values[::-1], "direction": vectors[:, 1], "lost": np.trace(S) - values[1]}


@route("pca/first-component")
def _(X):
    _, sizes, directions = np.linalg.svd(X - X.mean(axis=0))
    return {"direction": directions[0], "share": sizes[0] ** 2 / sum(sizes**2)}


@route("pca/reconstruction")
def _(u, mu, x):
    nearest = optimize.minimize_scalar(lambda z: sum((mu + z * u - x) ** 2))
    return {"score": nearest.x, "reconstruction": mu + nearest.x * u, "error": nearest.fun}


@route("pca/variance-kept")
def _(values):
    return {"kept": max(map(sum, combinations(values, 2))) / values.sum()}


@route("evaluation/confusion")
def _(y, predicted):
    both = [y[predicted == 1].mean(), predicted[y == 1].mean()]
    return {"precision": both[0], "recall": both[1], "f1": stats.hmean(both)}


@route("evaluation/cross-validation")
def _(errors, size):
    rates = (errors / size).mean(axis=1)
    return {"trained": 4 * size - size, "rates": rates, "best": rates.argmin()}


@route("evaluation/f1")
def _(counts):
    return {"f1": stats.hmean(counts[0] / (counts[0] + counts[1:3]))}


@route("evaluation/read-roc")
def _(y, allowed):
    passed = y[: np.flatnonzero(y == 0)[allowed]]
    return {"area": area(y, -np.arange(10)), "found": passed.sum(), "precision": passed.mean()}


@route("evaluation/roc")
def _(scores, y, t):
    return {"tpr": np.mean(scores[y == 1] >= t), "fpr": np.mean(scores[y == 0] >= t), "area": area(y, scores)}


@route("ensembles/adaboost-round")
def _(weights, correct):
    alpha = np.arctanh(1 - 2 * weights[~correct].sum())
    updated = weights * np.exp(np.where(correct, -alpha, alpha))
    return {"error": weights[~correct].sum(), "vote": alpha, "weights": updated / updated.sum()}


@route("ensembles/bootstrap")
def _(n, trees):
    missed = stats.binom.pmf(0, n, 1 / n)
    return {"missed": missed, "different": n - n * missed, "voters": stats.binom.mean(trees, missed)}


@route("ensembles/gradient-boosting")
def _(y, k, rate):
    leaves = np.array([y[:k].mean(), y[k:].mean()]) - y.mean()
    return {"residuals": y - y.mean(), "leaves": leaves, "model": y.mean() + rate * leaves}


@route("ensembles/majority")
def _(n, error):
    return {"error": stats.binom.sf(n // 2, n, error)}


@route("ensembles/variance")
def _(v, rho, B):
    def of_mean(rho, trees):
        return v * np.where(np.eye(trees), 1, rho).mean()

    # The variance is linear in 1/B, so two sizes fix its limit.
    return {"independent": of_mean(0, B), "average": of_mean(rho, B), "limit": 2 * of_mean(rho, 2) - of_mean(rho, 1)}


@route("ensembles/weighted-vote")
def _(errors, h):
    votes = np.arctanh(1 - 2 * errors)
    return {"votes": votes, "score": votes @ h, "label": votes @ h > 0}


def grown(X, y, x):
    """The depth of the ID3 tree, and its label for x."""
    usable = [j for j in range(X.shape[1]) if len(set(X[:, j])) > 1]
    if len(set(y)) == 1:
        return 0, y[0]
    j = min(usable, key=lambda j: round(split(bits, y, X[:, j]), 9))
    children = [grown(X[X[:, j] == value], y[X[:, j] == value], x) for value in (0, 1)]
    return 1 + max(depth for depth, _ in children), children[int(x[j])][1]


@route("trees/id3")
def _(X, y, x):
    depth, label = grown(X, y, x)
    return {"root": np.argmin([split(bits, y, feature) for feature in X.T]) + 1, "depth": depth, "label": label}


@route("clustering/dendrogram")
def _(x):
    single, complete = (hierarchy.linkage(x[:, None], method) for method in ("single", "complete"))
    return {"single": single[:, 2], "complete": complete[:, 2], "clusters": hierarchy.cut_tree(complete, 2)[:, 0] + 1}


@route("kernels/polynomial")
def _(x, z, c, d):
    value = (x @ z + c) ** 2
    weight = (value - (x**2) @ (z**2) - 2 * np.prod(x * z) - c**2) / (x @ z) if x @ z else 2 * c
    return {"value": value, "weight": weight, "features": 1 + 2 * d + len(list(combinations(range(int(d)), 2)))}


@route("kernels/rbf")
def _(pts, sigma, alpha, b):
    K = np.exp(-cdist(pts, pts, "sqeuclidean") / (2 * sigma**2))
    features = np.linalg.cholesky(K)
    score = alpha[0] * K[0, 2] - alpha[1] * K[1, 2] + b
    return {"values": K[:2, 2], "score": score, "distance": sum((features[0] - features[2]) ** 2)}


@route("kernels/perceptron")
def _(x, y, q):
    # The ordinary perceptron on the kernel's features. The middle one has the weight 2 in a dot product.
    features, weights = np.vander([*x, q], 3), np.array([1, 2, 1])
    w, counts = np.zeros(3), np.zeros(3)
    for i in [0, 1, 2] * 2:
        if y[i] * (w * weights) @ features[i] <= 0:
            w, counts[i] = w + y[i] * features[i], counts[i] + 1
    return {"gram": features[:3] * weights @ features[:3].T, "counts": counts, "score": w * weights @ features[3]}


@route("kernels/ridge")
def _(s, lam, y, k):
    K = np.array([[1, s], [s, 1]])
    alpha = optimize.minimize(lambda a: sum((K @ a - y) ** 2) + lam * a @ K @ a, [0, 0], jac="3-point", tol=1e-10).x
    return {"weights": alpha, "prediction": alpha @ k}


def people(counts):
    """The labels and the predictions of a group with these TP, FN, FP and TN."""
    return np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], np.round(np.ravel(counts)).astype(int), axis=1)


@route("fairness/gaps")
def _(sizes, rates):
    groups = map(people, np.c_[sizes * rates, sizes * (1 - rates)].reshape(2, 4))
    first, second = (np.array([said.mean(), said[y == 1].mean(), y[said == 1].mean()]) for y, said in groups)
    return dict(zip(("parity", "opportunity", "predictive"), first - second, strict=True))


@route("fairness/equalized-odds")
def _(counts):
    first, second = (said[y == 0].mean() for y, said in map(people, counts.reshape(2, 4)))
    return {"gap": first - second}


@route("fairness/base-rates")
def _(p, TPR, FPR):
    def precision(share, false_rate):
        return 1 / (1 + (1 - share) * false_rate / (share * TPR))

    needed = optimize.brentq(lambda rate: precision(p[1], rate) - precision(p[0], FPR), 0, 1)
    return {"precisions": precision(p, FPR), "needed": needed}


@route("sequences/rnn-states")
def _(W, u, x, v):
    states = [np.zeros(2)]
    for value in x:
        states.append(np.maximum(W @ states[-1] + u * value, 0))
    return {"states": states[1:], "output": v @ states[-1]}


@route("sequences/parameters")
def _(cell, d, h):
    return {"count": {1: 4, 2: 3}[cell] * (h * d + h * h + h)}


@route("sequences/bigram")
def _(words, pair):
    following = list(words[1:][words[:-1] == pair[0]])
    padded = following + list(set(words))
    return {"plain": following.count(pair[1]) / len(following), "smoothed": padded.count(pair[1]) / len(padded)}


@route("sequences/perplexity")
def _(bits):
    return {"perplexity": 1 / stats.gmean(0.5**bits)}


@route("sequences/sampling")
def _(z, T):
    return {"all": softmax(z / T), "top": softmax(np.where(z > np.median(z), z / T, -np.inf))}


@route("rl/policy-iteration")
def _(R, p, gamma, policy):
    Q = np.zeros((2, 2))
    for _ in range(200):
        V = Q[[0, 1], policy]
        Q = R + gamma * np.c_[V, p * V[::-1] + (1 - p) * V]
    return {"values": V, "improved": Q.argmax(axis=1)}


@route("rl/dqn-targets")
def _(target, online, r, gamma, q):
    y = r + gamma * target.max()
    return {"plain": y, "slope": slope(lambda q: (y - q) ** 2 / 2, q), "double": r + gamma * target[online.argmax()]}


@route("rl/reinforce")
def _(p, a, rewards, b):
    G = np.polyval(rewards[::-1], 0.5)
    return {"return": G, "gradient": (G - b) * slope(lambda logits: np.log(softmax(logits)[a]), np.log(p))}


@route("recommenders/neighbours")
def _(s, r, means, own):
    return {"prediction": own + np.average(np.sign(s) * (r - means), weights=abs(s))}


@route("recommenders/similar-items")
def _(A, B, C):
    return {"shared": [sum(A & B), sum(A & C)], "cosines": 1 - cdist([A], [B, C], "cosine")[0]}


@route("recommenders/factor-step")
def _(u, v, r, eta, lam):
    gradient = slope(lambda both: ((r - both[0] @ both[1]) ** 2 + lam * (both**2).sum()) / 2, [u, v])
    return {"prediction": u @ v, "moved": np.array([u, v]) - eta * gradient}


@route("recommenders/ndcg")
def _(relevances):
    discounts = 1 / np.log2([2, 3, 4, 5])
    return {"ndcg": relevances @ discounts / max(order @ discounts for order in permutations(relevances))}

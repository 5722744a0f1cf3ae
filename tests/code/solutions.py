"""For each shipped code question, a numpy solution that shares nothing with its steps, and an edit for each mistake."""

SIGMOID = "def sigmoid(z):\n    return 1 / (1 + np.exp(-z))\n"
ENTROPY = """
def H(y):
    p = np.unique(y, return_counts=True)[1] / len(y)
    return -(p * np.log2(p)).sum()
"""
NETWORK = f"""{SIGMOID}
def passes(x, label, W1, b1, W2, b2):
    h = sigmoid(W1.dot(x) + b1)
    p = np.exp(W2.dot(h) + b2)
    p = p / p.sum()
    d2 = p.copy()
    d2[label] -= 1
    return h, p, d2, d2.dot(W2) * h * (1 - h)
"""
# question: (program, {mistake: (text, what replaces it)})
SOLUTIONS = {
    "entropy": (
        "def entropy(y):\n    p = np.unique(y, return_counts=True)[1] / len(y)\n    return -(p * np.log2(p)).sum()",
        {
            "H.natural_log": ("log2", "log"),
            "H.log_base_10": ("log2", "log10"),
            "H.gini_for_entropy": ("-(p * np.log2(p))", "(p * (1 - p))"),
            "H.uniform_assumed": ("-(p * np.log2(p)).sum()", "np.log2(len(p))"),
            "H.logs_unweighted": ("p * np", "np"),
            "H.logs_averaged": ("(p * np.log2(p)).sum()", "np.log2(p).mean()"),
            "H.examples_for_classes": ("-(p * np.log2(p)).sum()", "np.log2(len(y))"),
            "H.one_class_only": (".sum()", "[p.argmax()]"),
            "H.sign_dropped": ("-(", "("),
        },
    ),
    "information-gain": (
        f"""{ENTROPY}
def information_gain(y, x):
    return H(y) - sum((x == v).mean() * H(y[x == v]) for v in set(x))""",
        {
            "unweighted": ("(x == v).mean()", "1 / len(set(x))"),
            "entropy_left": ("H(y) - ", ""),
            "in_nats": ("log2", "log"),
        },
    ),
    "best-threshold": (
        """
def best_threshold(x, y):
    x, y = np.sort(x), y[np.argsort(x)]
    gini = lambda side: len(side) * (1 - ((np.bincount(side) / len(side)) ** 2).sum())
    i = np.argmin([gini(y[:k]) + gini(y[k:]) for k in range(1, len(x))])
    return x[i : i + 2].mean()""",
        {
            "not_halfway": ("x[i : i + 2].mean()", "x[i]"),
            "unweighted": ("len(side) * (1", "(1"),
            "gave_position": ("x[i : i + 2].mean()", "i"),
        },
    ),
    "tree-predict": (
        """
def tree_predict(features, thresholds, leaves, X):
    node = np.zeros(len(X), int)
    for _ in range(2):
        node = 2 * node + 1 + (X[np.arange(len(X)), features[node]] > thresholds[node])
    return leaves[node - 3]""",
        {"equal_goes_right": (" > ", " >= "), "sides_swapped": (" > ", " <= ")},
    ),
    "grow-tree": (
        f"""{ENTROPY}
def walk(X, y, depth, q):
    if depth == 0:
        return int(2 * y.sum() >= len(y))
    j = np.argmin([sum((c == v).mean() * H(y[c == v]) for v in set(c)) for c in X.T])
    return walk(X[X[:, j] == q[j]], y[X[:, j] == q[j]], depth - 1, q)
def grow_and_predict(X, y, depth, queries):
    return [walk(X, y, depth, q) for q in queries]""",
        {"only_a_stump": ("depth - 1", "0"), "level_vote_is_zero": (">=", ">")},
    ),
    "nearest-neighbours": (
        """
def knn_predict(X, y, queries, k):
    distances = ((queries[:, None] - X[None]) ** 2).sum(axis=2)
    return [np.bincount(y[row.argsort()[:k]]).argmax() for row in distances]""",
        {"predicted.nearest_only": ("[:k]", "[:1]"), "predicted.other_metric": ("** 2", ".__abs__()")},
    ),
    "perceptron": (
        """
def train_perceptron(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0
    for x, t in list(zip(X, y)) * epochs:
        if t * (w @ x + b) <= 0:
            w, b = w + t * x, b + t
    return np.append(w, b)""",
        {
            "weights.zero_is_positive": ("t * (w @ x + b) <= 0", "(w @ x + b >= 0) != (t > 0)"),
            "weights.always_updates": ("t * (w @ x + b) <= 0", "True"),
            "weights.bias_not_updated": ("b + t", "b"),
            "weights.label_dropped": ("w + t * x, b + t", "w + x, b + 1"),
            "weights.update_subtracted": ("w + t * x, b + t", "w - t * x, b - t"),
            "weights.extra_epoch": ("* epochs", "* (epochs + 1)"),
        },
    ),
    "separator": (
        """
def separate(X, y):
    w = np.zeros(3)
    while (margins := y * (X @ w)).min() <= 0:
        w += (y[:, None] * X)[margins.argmin()]
    return w / 7""",
        {},
    ),
    "mse-gradient": (
        """
def mse_gradient(X, y, w):
    loss = lambda v: np.mean((X @ v - y) ** 2)
    return [(loss(w + e) - loss(w - e)) / 2 for e in np.eye(2)]""",
        {"no_mean": ("np.mean", "np.sum"), "two_dropped": ("/ 2", "/ 4"), "sign_flipped": ("/ 2", "/ -2")},
    ),
    "ridge": (
        """
def ridge(X, y, lam):
    extra = np.eye(X.shape[1])
    return np.linalg.lstsq(np.vstack([X, lam**0.5 * extra]), np.append(y, 0 * extra[:, 0]), rcond=None)[0]""",
        {
            "no_penalty": ("lam**0.5", "0"),
            "added_everywhere": ("np.eye(X.shape[1])", "np.ones((1, X.shape[1]))"),
            "scaled_by_n": ("lam**0.5", "(len(y) * lam)**0.5"),
        },
    ),
    "logistic-predict": (
        "def predict_proba(X, w, b):\n    z = X.dot(w) + b\n    return (1 + np.tanh(z / 2)) / 2",
        {"bias_dropped": (" + b", ""), "sigmoid_sign": ("(z", "(-z"), "gave_scores": ("(1 + np.tanh(z / 2)) / 2", "z")},
    ),
    "logistic-loss": (
        "def logistic_loss(X, y, w):\n    return np.logaddexp(0, (1 - 2 * y) * (X @ w)).mean()",
        {
            "no_mean": ("mean", "sum"),
            "zeros_dropped": (".mean()", " @ y / len(y)"),
            "sign_dropped": ("return ", "return -"),
        },
    ),
    "sgd-step": (
        f"{SIGMOID}def sgd_step(w, x, y, rate):\n    w += rate * (y - sigmoid(w @ x)) * x\n    return w",
        {"uphill": ("+=", "-="), "sigmoid_dropped": ("sigmoid(w @ x)", "w @ x"), "rate_ignored": ("rate * ", "")},
    ),
    "sgd-train": (
        f"""{SIGMOID}
def train_sgd(X, y, rate, epochs):
    w = np.zeros(X.shape[1])
    for _ in range(epochs):
        for x, t in zip(X, y):
            w += rate * (t - sigmoid(w @ x)) * x
    return w""",
        {"one_epoch": ("(epochs)", "(1)"), "divided_by_n": ("rate * ", "rate / len(y) * "), "uphill": ("+=", "-=")},
    ),
    "softmax": (
        "def softmax_rows(Z):\n    return np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))",
        {"by_column": ("axis=1", "axis=0"), "whole_matrix": ("Z, axis=1", "Z.ravel()")},
    ),
    "network-forward": (
        f"{NETWORK}def forward(x, *weights):\n    return passes(x, 0, *weights)[1]",
        {
            "no_activation": ("h = sigmoid", "h = "),
            "no_softmax": ("return h, p,", "return h, W2.dot(h) + b2,"),
            "hidden_bias_dropped": (" + b1", ""),
        },
    ),
    "backpropagation": (
        f"""{NETWORK}
def gradients(x, *others):
    h, _, d2, d1 = passes(x, *others)
    return d1[:, None] * x, d2[:, None] * h""",
        {
            "slope_dropped": (" * h * (1 - h)", ""),
            "sign_flipped": ("d2[label] -= 1", "d2[label] -= 1; d2 = -d2"),
            "slope_of_slope": ("h * (1 - h)", "sigmoid(h) * sigmoid(-h)"),
        },
    ),
    "network-step": (
        f"""{NETWORK}
def train_step(x, label, W1, b1, W2, b2, rate):
    h, _, d2, d1 = passes(x, label, W1, b1, W2, b2)
    W2 -= rate * np.outer(d2, h); pass
    return W1 - rate * np.outer(d1, x), b1 - rate * d1, W2, b2 - rate * d2""",
        {
            "updated_too_soon": ("; pass", "; d1 = d2.dot(W2) * h * (1 - h)"),
            "biases_fixed": ("b1 - rate * d1, W2, b2 - rate * d2", "b1, W2, b2"),
        },
    ),
    "convolution": (
        """
def convolve(image, kernel, stride):
    windows = np.lib.stride_tricks.sliding_window_view(image, kernel.shape)[::stride, ::stride]
    return np.einsum("ijkl,kl", windows, kernel)""",
        {"kernel_flipped": ("windows, kernel)", "windows, np.flip(kernel))"), "stride_ignored": ("::stride", ":")},
    ),
    "attention": (
        """
def attention(Q, K, V):
    E = np.exp(Q @ K.T / K.shape[1] ** 0.5)
    return E / E.sum(axis=1, keepdims=True) @ V""",
        {"not_scaled": ("** 0.5", "** 0"), "scaled_by_d": ("** 0.5", ""), "wrong_axis": ("axis=1", "axis=0")},
    ),
    "naive-bayes": (
        """
def fit_bernoulli(X, y, alpha):
    Y = np.eye(2)[y]
    return (Y.T @ X + alpha) / (Y.sum(axis=0)[:, None] + 2 * alpha)""",
        {"one_alpha_below": ("2 * alpha", "alpha"), "all_examples": ("Y.sum(axis=0)[:, None]", "len(y)")},
    ),
    "hmm-forward": (
        """
import itertools
def sequence_probability(start, A, B, seen):
    ends = np.zeros(2)
    for path in itertools.product((0, 1), repeat=len(seen)):
        ends[path[-1]] += start[path[0]] * A[path[:-1], path[1:]].prod() * B[path, seen].prod()
    return ends.sum()""",
        {
            "transposed": ("* A[", "* A.T["),
            "move_first": ("start[", "(start @ A)["),
            "best_last_state": ("ends.sum", "ends.max"),
        },
    ),
    "returns": (
        """
def discounted_returns(rewards, gamma):
    for t in range(len(rewards) - 2, -1, -1):
        rewards[t] += gamma * rewards[t + 1]
    return rewards[:]""",
        {"from_the_start": ("[:]", " * gamma ** np.arange(len(rewards))"), "reversed": ("[:]", "[::-1]")},
    ),
    "value-iteration": (
        "def sweep(P, R, V, gamma):\n    return (R + gamma * np.einsum('ast,t', P, V)).max(axis=0)",
        {"mean_for_max": ("max", "mean"), "reward_discounted": ("(R +", "(gamma * R +")},
    ),
    "k-means": (
        """
def k_means(X, centres, rounds):
    for _ in range(rounds):
        own = np.linalg.norm(X[:, None] - centres, 2, axis=2).argmin(axis=1)
        centres = np.array([np.mean(X[own == k], axis=0) for k in range(len(centres))])
    return centres""",
        {
            "moved.manhattan": ("centres, 2,", "centres, 1,"),
            "moved.old_centre_included": ("X[own == k]", "[*X[own == k], centres[k]]"),
            "moved.sum_for_mean": ("np.mean", "np.sum"),
            "moved.median": ("np.mean", "np.median"),
            "moved.moved_halfway": ("centres = np", "centres = centres / 2 + 0.5 * np"),
            "moved.one_step_more": ("(rounds)", "(rounds + 1)"),
        },
    ),
    "principal-component": (
        "def first_component(X):\n    v = np.linalg.svd(X - X.mean(axis=0))[2][0]\n    return v * np.sign(v[0])",
        {"not_centred": (" - X.mean(axis=0)", ""), "direction.least_variance": ("[2][0]", "[2][1]")},
    ),
    "f1-score": (
        """
def precision_recall_f1(y, scores, threshold):
    said = scores >= threshold
    p, r = y[said].mean(), said[y == 1].mean()
    return p, r, 2 / (1 / p + 1 / r)""",
        {
            "swapped": ("return p, r", "return r, p"),
            "arithmetic_mean": ("2 / (1 / p + 1 / r)", "(p + r) / 2"),
            "strictly_above": (">=", ">"),
        },
    ),
    "adaboost": (
        """
def adaboost_round(weights, y, predicted):
    alpha = np.arctanh(weights @ (y * predicted))
    new = weights * np.where(y == predicted, np.exp(-alpha), np.exp(alpha))
    return alpha, new / new.sum()""",
        {
            "half_dropped": ("np.arctanh", "2 * np.arctanh"),
            "not_normalized": (" / new.sum()", ""),
            "error_unweighted": ("weights @ (y * predicted)", "np.mean(y * predicted)"),
        },
    ),
}


def program(name, mistake=None):
    text, edits = SOLUTIONS[name]
    assert mistake is None or edits[mistake][0] in text
    return "import numpy as np\n" + (text.replace(*edits[mistake]) if mistake else text) + "\n"

"""Each unit's solvers against a library or brute force, on small seeded inputs in which ties are common."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise, product

import autograd
import autograd.numpy as anp
import networkx
import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from scipy import optimize, signal, spatial, special, stats
from sklearn import cluster, config_context, linear_model, naive_bayes, neighbors, tree

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.expressions.numbers import literal
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import force
from quizgen.solvers.calculator import as_python
from quizgen.solvers.registry import FUNCTIONS

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]
CASES = 200
TIE = "tie"


@pytest.fixture(autouse=True)
def unchecked():
    with config_context(assume_finite=True, skip_parameter_validation=True):
        yield


def exactly(value):
    if isinstance(value, (list, tuple)):
        return tuple(map(exactly, value))
    return literal(repr(value)) if isinstance(value, float) else value


def solve(template, *values):
    """The values are passed by name, so that each template is parsed once."""
    names = {f"v{i}": exactly(one.tolist() if hasattr(one, "tolist") else one) for i, one in enumerate(values)}
    try:
        return as_python(force(parse(template.format(*names)).evaluate(names, FUNCTIONS)))
    except Tie:
        return TIE


def agrees(found, expected, tolerance=1e-9):
    if found is TIE or expected is TIE:
        return found is expected
    found = np.array(found, float)
    return found.shape == np.shape(expected) and (abs(found - expected) <= tolerance * (1 + abs(found))).all()


def only(outcomes):
    """The one outcome of every way of breaking ties, or TIE."""
    outcomes = set(outcomes)
    return outcomes.pop() if len(outcomes) == 1 else TIE


def best(scores):
    return only(np.flatnonzero(np.array(scores) > max(scores) - 1e-12))


def cases(count=CASES):
    return map(np.random.default_rng, range(count))


def tenths(rng, *shape):
    """Rows of probabilities, some of them zero."""
    return rng.multinomial(5, np.ones(shape[-1]) / shape[-1], shape[:-1]) / 5


def bits(labels):
    return special.entr(np.array(list(Counter(labels).values())) / len(labels)).sum() / np.log(2)


def test_impurities_and_splits():
    ties = 0
    for rng in cases():
        n = rng.integers(1, 9)
        X, y = rng.integers(0, 3, (n, 3)), rng.integers(0, 3, n)
        gains = [bits(y) + bits(x) - bits(list(zip(x, y, strict=True))) for x in X.T]
        fitted = tree.DecisionTreeClassifier().fit(X[:, :1], y)
        leaves, sizes = fitted.tree_.children_left < 0, fitted.tree_.n_node_samples
        weighted = fitted.tree_.impurity[leaves] @ sizes[leaves] / n
        found = solve(
            "[entropy({0}), gini({0}), information_gain({0}, {1}), conditional_entropy({0}, {1}), "
            "split_gini({0}, {1}), split_error({0}, {1})]",
            y,
            X[:, 0],
        )
        error = np.mean(fitted.predict(X[:, :1]) != y)
        assert agrees(found, [bits(y), fitted.tree_.impurity[0], gains[0], bits(y) - gains[0], weighted, error])
        assert agrees(solve("best_split({}, {})", X, y), best(gains))
        ties += best(gains) is TIE
    assert 20 < ties < CASES - 20


def neighbourhoods(gaps, k):
    least = sum(sorted(gaps)[:k])
    return [list(near) for near in combinations(range(len(gaps)), k) if gaps[list(near)].sum() < least + 1e-9]


def vote(gaps, y, k):
    return only(best(np.bincount(y[near], minlength=3)) for near in neighbourhoods(gaps, k))


def test_nearest_neighbours():
    seen = Counter()
    for rng in cases():
        X, x, k = rng.integers(0, 5, (6, 2)), rng.integers(0, 5, 2), rng.integers(1, 5)
        y, metric = rng.integers(0, rng.integers(2, 4), 6), str(rng.choice(["euclidean", "manhattan"]))
        gaps = spatial.distance.cdist([x, *X], X, metric.replace("manhattan", "cityblock"))
        assert agrees(solve("distances({}, {}, {})", X, x, metric), gaps[0])
        label = solve("knn({}, {}, {}, {}, {})", X, y, x, k, metric)
        assert agrees(label, vote(gaps[0], y, k))
        if label is not TIE and len(set(gaps[0])) == 6:
            assert neighbors.KNeighborsClassifier(k, metric=metric).fit(X, y).predict([x]) == [label]
        mean = only(y[near].mean() for near in neighbourhoods(gaps[0], k))
        assert agrees(solve("knn_regression({}, {}, {}, {}, {})", X, y, x, k, metric), mean)
        votes = [vote(np.delete(gaps[i + 1], i), np.delete(y, i), k) for i in range(6)]
        error = TIE if any(one is TIE for one in votes) else np.mean(votes != y)
        assert agrees(solve("knn_loocv({}, {}, {}, {})", X, y, k, metric), error)
        seen.update([("vote", label is TIE), ("error", error is TIE)])
    assert len(seen) == 4 and min(seen.values()) > 20


def test_the_perceptron():
    for rng in cases():
        X, y, epochs = rng.integers(-2, 3, (5, 2)), np.array([1, -1, *rng.choice([1, -1], 3)]), rng.integers(1, 4)
        fitted = linear_model.Perceptron(max_iter=epochs, tol=None, shuffle=False).fit(X, y)
        assert agrees(solve("perceptron({}, {}, {})", X, y, epochs), [*fitted.coef_[0], *fitted.intercept_])
        # In the dual form, the updates are the sum of the examples' counts.
        counts, kernel = np.zeros(5), X @ X.T + 1
        for i in list(range(5)) * epochs:
            counts[i] += y[i] * (counts * y) @ kernel[i] <= 0
        assert solve("perceptron_updates({}, {}, {})", X, y, epochs) == counts.sum()


@pytest.mark.slow
def test_margins():
    separable = 0
    for rng in cases():
        d = rng.integers(1, 4)
        y = np.array([1, -1, *rng.choice([1, -1], 4)])
        X = rng.integers(-2, 3, (6, d)) + y[:, None]
        signed = y[:, None] * np.c_[X, np.ones(6)]
        start = optimize.linprog(np.zeros(d + 1), -signed, -np.ones(6), bounds=(None, None))
        if not start.success:
            with pytest.raises(MathError, match="no line separates"):
                solve("max_margin({}, {})", X, y)
            continue
        separable += 1
        fits = {"type": "ineq", "fun": lambda v, signed=signed: signed @ v - 1}
        v = optimize.minimize(lambda v: v[:-1] @ v[:-1], start.x, constraints=fits, tol=1e-12).x
        assert agrees(solve("max_margin({}, {})", X, y), v, 1e-4)
        assert agrees(solve("margin({0}, {1}, 3 * max_margin({0}, {1}))", X, y), 1 / np.linalg.norm(v[:-1]), 1e-4)
        assert solve("support_vectors({}, {})", X, y) == list(np.flatnonzero(signed @ v < 1.0001))
    assert 50 < separable < CASES - 10


def test_linear_and_logistic_regression():
    singular = 0
    for rng in cases():
        n, d = rng.integers(1, 6), rng.integers(1, 4)
        X, y, w, lam = (
            rng.integers(-2, 3, (n, d)),
            rng.integers(-5, 6, n),
            rng.integers(-4, 5, d) / 2,
            rng.integers(1, 5),
        )
        full = np.linalg.matrix_rank(X) == d
        singular += not full
        assert agrees(solve("least_squares({}, {})", X, y), np.linalg.lstsq(X, y)[0] if full else TIE)
        # Ridge is least squares with a row of zero target for each weight.
        padded = np.linalg.lstsq(np.r_[X, lam**0.5 * np.eye(d)], np.r_[y, np.zeros(d)])[0]
        assert agrees(solve("ridge({}, {}, {})", X, y, lam), padded)
        error, gradient = autograd.value_and_grad(lambda w, X=X, y=y: anp.mean((anp.dot(X, w) - y) ** 2))(w)
        assert agrees(solve("concat(mse({0}, {1}, {2}), mse_gradient({0}, {1}, {2}))", X, y, w), [error, *gradient])
        y = y % 2
        gradient = autograd.grad(lambda w, X=X, y=y: anp.mean(anp.logaddexp(0, anp.dot(X, w)) - y * anp.dot(X, w)))(w)
        loss = -stats.bernoulli.logpmf(y, special.expit(X @ w)).mean()
        found = solve("concat(logistic_loss({0}, {1}, {2}), logistic_gradient({0}, {1}, {2}))", X, y, w)
        assert agrees(found, [loss, *gradient])
    assert singular > 20


def passed(layers, activations, x, slope):
    for (W, b), name in zip(layers, activations, strict=True):
        z = anp.dot(W, x) + b
        x = {
            "identity": lambda z: z,
            "relu": lambda z: z * ((z > 0) + slope * (z == 0)),
            "sigmoid": lambda z: 1 / (1 + anp.exp(-z)),
            "tanh": anp.tanh,
            "softmax": lambda z: anp.exp(z) / anp.sum(anp.exp(z)),
        }[name](z)
    return x


def network_error(layers, activations, x, y, loss, slope):
    a = passed(layers, activations, x, slope)
    if loss == "squared":
        return anp.sum((a - y) ** 2) / 2
    return -anp.sum(y * anp.log(a) + ((1 - y) * anp.log(1 - a) if activations[-1] == "sigmoid" else 0))


def test_networks():
    ties = 0
    for rng in cases():
        sizes = rng.integers(1, 4, rng.integers(2, 5))
        layers = [(rng.integers(-2, 3, (m, n)) / 2, rng.integers(-1, 2, m) / 1) for n, m in pairwise(sizes)]
        # Floats cannot tell whether a ReLU after a smooth activation is at exactly 0, so the two are not mixed.
        hidden = ["relu", "identity"] if rng.integers(2) else ["sigmoid", "tanh", "softmax"]
        names = [*map(str, rng.choice(hidden, len(layers) - 1)), str(rng.choice([hidden[0], "sigmoid", "softmax"]))]
        loss = "cross_entropy" if names[-1] != "relu" and rng.integers(2) else "squared"
        x, y, layer = rng.integers(-2, 3, sizes[0]), rng.integers(0, 2, sizes[-1]), rng.integers(len(layers))
        net = ([W.tolist() for W, _ in layers], [b.tolist() for _, b in layers], names, x, y, loss, layer + 1)
        assert agrees(solve("forward(network({}, {}, {}), {})", *net), passed(layers, names, x, 0))
        found = solve("network_loss(network({}, {}, {}), {}, {}, {})", *net)
        assert agrees(found, network_error(layers, names, x, y, loss, 0))
        slopes = (0, 1) if "relu" in names else (0,)
        flat, steep = ([autograd.grad(network_error)(layers, names, x, y, loss, one)[layer] for one in slopes] * 2)[:2]
        is_tied = not np.allclose(flat[1], steep[1])
        ties += is_tied
        assert agrees(solve("bias_gradient(network({}, {}, {}), {}, {}, {}, {})", *net), TIE if is_tied else flat[1])
        assert agrees(solve("weight_gradient(network({}, {}, {}, relu_slope=1), {}, {}, {}, {})", *net), steep[0])
        assert solve("parameter_count({})", sizes) == sum(W.size + b.size for W, b in layers)
    assert ties > 5


def test_convolution_and_attention():
    for rng in cases():
        n, k, stride, padding = rng.integers(3, 6), rng.integers(1, 4), rng.integers(1, 4), rng.integers(0, 3)
        image, kernel = rng.integers(-3, 4, (n, rng.integers(3, 6))), rng.integers(-1, 2, (k, rng.integers(1, 4)))
        output = signal.correlate2d(np.pad(image, padding), kernel, "valid")[::stride, ::stride]
        assert agrees(solve("convolve({}, {}, {}, {})", image, kernel, stride, padding), output)
        assert solve("conv_output({}, {}, {}, {})", n, k, stride, padding) == len(output)
        assert solve("conv_parameters({}, {}, {})", k, n, stride) == np.ones((stride, n, k, k)).size + stride
        blocks = np.lib.stride_tricks.sliding_window_view(image, (k, k))[::k, ::k]
        assert agrees(solve("max_pool({}, {})", image, k), blocks.max(axis=(2, 3)))
        (Q, K), V, causal = rng.integers(-2, 3, (2, k, stride)), rng.integers(-2, 3, (k, 2)), bool(rng.integers(2))
        weights = special.softmax(np.where(np.tri(k) + (not causal), Q @ K.T / stride**0.5, -np.inf), axis=1)
        assert agrees(solve("attention_weights({}, {}, {})", Q, K, causal), weights)
        assert agrees(solve("attention({}, {}, {}, {})", Q, K, V, causal), weights @ V)


def test_naive_bayes():
    impossible = 0
    for rng in cases():
        data, y, smoothing = rng.integers(0, 3, (7, 2)), rng.integers(0, 3, 6), rng.integers(0, 3)
        codes = np.column_stack([np.unique(column, return_inverse=True)[1] for column in data.T])
        model = naive_bayes.CategoricalNB(alpha=smoothing, min_categories=codes.max(axis=0) + 1).fit(codes[1:], y)
        posterior = model.predict_proba(codes[:1])[0]
        impossible += np.isnan(posterior).any()
        found = solve("naive_bayes({}, {}, {}, {})", data[1:], y, data[0], smoothing)
        assert agrees(found, TIE if np.isnan(posterior).any() else posterior)
        counts = model.category_count_[0][0].astype(int)
        found = solve("smoothed_estimate({}, {}, {}, {})", counts[0], counts.sum(), len(counts), smoothing)
        assert agrees(found, np.exp(model.feature_log_prob_[0][0, 0]))
    assert impossible > 5


def test_hidden_markov_models():
    ties = 0
    for rng in cases():
        n, seen = rng.integers(2, 4), rng.integers(0, 2, rng.integers(1, 5))
        start, moves, emits = tenths(rng, n), tenths(rng, n, n), tenths(rng, n, 2)
        given = (start, moves, emits, seen)
        paths = np.array(list(product(range(n), repeat=len(seen))))
        joint = start[paths[:, 0]] * moves[paths[:, :-1], paths[:, 1:]].prod(axis=1) * emits[paths, seen].prod(axis=1)
        assert agrees(
            solve("[hmm_likelihood(hmm({0}, {1}, {2}), {3}), viterbi_probability(hmm({0}, {1}, {2}), {3})]", *given),
            [joint.sum(), joint.max()],
        )
        assert agrees(solve("hmm_forward(hmm({}, {}, {}), {})[-1]", *given), np.bincount(paths[:, -1], joint))
        if not joint.any():
            with pytest.raises(MathError, match="cannot emit"):
                solve("hmm_posterior(hmm({}, {}, {}), {})", *given)
            continue
        model = CategoricalHMM(n, n_features=2, implementation="scaling")
        model.startprob_, model.transmat_, model.emissionprob_ = start, moves, emits
        assert agrees(solve("hmm_posterior(hmm({}, {}, {}), {})", *given), model.predict_proba(seen[:, None]))
        ties += best(joint) is TIE
        assert agrees(solve("viterbi(hmm({}, {}, {}), {})", *given), TIE if best(joint) is TIE else paths[best(joint)])
    assert ties > 5


def test_bayesian_networks():
    verdicts = Counter()
    for rng in cases(2 * CASES):
        edges = [pair for pair in combinations(range(6), 2) if rng.random() < 0.35] or [(0, 1)]
        graph = networkx.DiGraph(edges)
        a, b, *others = map(int, rng.permutation(graph.nodes))
        given = others[: rng.integers(0, 4)]
        verdicts[expected := networkx.is_d_separator(graph, a, b, set(given))] += 1
        assert solve("d_separated({}, {}, {}, {})", edges, a, b, given) is expected
        assert solve("graph_parameters({}, 3)", edges) == sum(2 * 3**parents for _, parents in graph.in_degree)
    assert min(verdicts[True], verdicts[False]) > 50


def test_decision_processes():
    ties = 0
    for rng in cases():
        n, gamma, steps = rng.integers(1, 4), rng.choice([0, 0.5, 0.9]), rng.integers(0, 4)
        P, R = tenths(rng, 2, n, n), rng.integers(-1, 3, (n, 2))
        m, states = (P, R, gamma), np.arange(n)
        policies = [list(policy) for policy in product((0, 1), repeat=n)]
        worth = np.array([np.linalg.solve(np.eye(n) - gamma * P[one, states], R[states, one]) for one in policies])
        assert agrees(solve("optimal_values(mdp({}, {}, {}))", *m), worth.max(axis=0))
        winner = best(worth.sum(axis=1))
        ties += winner is TIE
        assert agrees(solve("optimal_policy(mdp({}, {}, {}))", *m), TIE if winner is TIE else policies[winner])
        values = np.zeros(n)
        for _ in range(steps):
            values = (R + gamma * np.einsum("ast,t->sa", P, values)).max(axis=1)
        assert agrees(solve("value_iteration(mdp({}, {}, {}), {})", *m, steps), values)
        assert agrees(solve("discounted_return({}, {})", R.ravel(), gamma), np.polyval(R.ravel()[::-1], gamma))
        found = solve("q_update({}, {}, {}, 0.25, {})", steps, n, R[0], gamma)
        assert agrees(found, np.average([steps, n + gamma * R[0].max()], weights=[3, 1]))
    assert ties > 10


@pytest.mark.slow
def test_grid_worlds_against_the_linear_program():
    for rng in cases():
        cells = [[(".", ".", ".", "#", 4, -3)[i] for i in row] for row in rng.integers(0, 6, (2, 3))]
        step, places = rng.integers(-1, 2), list(product(range(2), range(3)))
        rows, ends, is_open = [np.zeros(6)], [0], [cells[i][j] == "." for i, j in places]
        for (i, j), (down, across) in product(places, ((0, 1), (1, 0), (0, -1), (-1, 0))):
            to = (i + down, j + across)
            to = to if to in places and cells[to[0]][to[1]] != "#" else (i, j)
            if cells[i][j] == ".":
                rows.append(0.9 * np.eye(6)[places.index(to)] - np.eye(6)[places.index((i, j))])
                ends.append(-(step if cells[to[0]][to[1]] == "." else cells[to[0]][to[1]]))
        values = optimize.linprog(np.ones(6), rows, ends, bounds=[(None, None) if one else (0, 0) for one in is_open]).x
        assert agrees(solve("grid_values({}, 0.9, {})", cells, step), values.reshape(2, 3), 1e-7)


def test_k_means():
    ties = 0
    for rng in cases():
        X, centres, steps = rng.integers(0, 7, (6, 2)), rng.integers(0, 7, (rng.integers(1, 4), 2)), rng.integers(1, 3)
        gaps = spatial.distance.cdist(X, centres, "sqeuclidean")
        assert agrees(solve("kmeans_cost({}, {})", X, centres), gaps.min(axis=1).sum())
        nearest = [best(-row) for row in gaps]
        assert agrees(solve("nearest_centres({}, {})", X, centres), TIE if TIE in nearest else nearest)
        found, moved = solve("kmeans({}, {}, {})", X, centres, steps), centres
        for _ in range(steps):
            nearest = [best(-row) for row in spatial.distance.cdist(X, moved, "sqeuclidean")]
            if TIE in nearest or len(set(nearest)) < len(centres):
                moved = TIE
                break
            moved = np.array([X[np.equal(nearest, k)].mean(axis=0) for k in range(len(centres))])
        assert agrees(found, moved)
        ties += found is TIE
        if found is not TIE and steps == 2 and len(centres) == 2:
            assert agrees(found, cluster.KMeans(2, init=centres, max_iter=2, tol=0).fit(X).cluster_centers_)
    assert 20 < ties < CASES - 20


def test_principal_components():
    square = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    for X in [square, square @ [[3, 4], [-4, 3]], *(rng.integers(-2, 3, rng.integers((2, 1), 5)) for rng in cases())]:
        S = np.atleast_2d(np.cov(X.T, bias=True))
        assert agrees(solve("covariance({})", X), S)
        if not S.any():
            with pytest.raises(MathError, match="no variance"):
                solve("explained_variance({})", X)
            continue
        values, vectors = np.linalg.eigh(S)
        assert agrees(solve("explained_variance({})", X), values[::-1] / values.sum())
        first = vectors[:, -1] * np.sign(vectors[:, -1][abs(vectors[:, -1]) > 1e-9][0])
        assert agrees(solve("principal_component({})", X), TIE if best(values) is TIE else first)
    assert solve("principal_component([[3, 4], [-3, -4]])") == [Fraction(3, 5), Fraction(4, 5)]


def test_measures_of_a_classifier():
    undefined = 0
    for rng in cases():
        y, predicted, scores = rng.integers(0, 2, (3, rng.integers(1, 7))) * [[1], [1], [rng.integers(1, 3)]]
        scores = scores + rng.integers(0, 3, len(y))
        (_, fp), (fn, tp) = stats.contingency.crosstab(y, predicted, levels=((0, 1), (0, 1))).count
        expected = tp / np.array([tp + fp, tp + fn, tp + (fp + fn) / 2])
        for call, value in zip(("precision({}, {})", "recall({}, {})", "f1({}, {})"), expected, strict=False):
            undefined += np.isnan(value)
            assert agrees(solve(call, 2 * y - 1, predicted), TIE if np.isnan(value) else value)
        assert agrees(solve("accuracy({}, {})", y, predicted), np.mean(y == predicted))
        if len(set(y)) == 2:
            pairs = stats.mannwhitneyu(scores[y == 1], scores[y == 0], method="asymptotic").statistic
            assert agrees(solve("auc({}, {})", y, scores), pairs / y.sum() / (1 - y).sum())
    assert undefined > 20


def test_boosting_and_votes():
    for rng in cases():
        weights, correct, n = rng.integers(1, 6, 5), rng.random(5) < 0.6, rng.integers(1, 12)
        found, error = solve("adaboost_weights({}, {})", weights, correct), np.average(~correct, weights=weights)
        vote = TIE if n % 2 == 0 else stats.binom.sf(n // 2, n, round(error, 2))
        assert agrees(solve("majority_error({}, {})", n, float(round(error, 2))), vote)
        if len(set(correct)) == 1:
            assert found is TIE
            continue
        # The vote is the step that minimizes the exponential loss, and the new weights are that loss's terms.
        margins = np.where(correct, 1, -1)
        alpha = optimize.brentq(lambda a, w=weights, m=margins: (w * m) @ np.exp(-a * m), -9, 9, xtol=1e-13)
        assert agrees(solve("adaboost_alpha({} / {})", weights[~correct].sum(), weights.sum()), alpha)
        terms = weights * np.exp(-alpha * margins)
        assert agrees(found, terms / terms.sum())


def test_linear_algebra_and_activations():
    singular = 0
    for rng in cases():
        n = rng.integers(1, 5)
        A, B, v = rng.integers(-2, 3, (n, n)), rng.integers(-2, 3, (n, 3)), rng.integers(-3, 4, n)
        assert agrees(solve("transpose({} @ {}) @ {}", A, B, v), (A @ B).T @ v)
        assert agrees(solve("{0} @ {1} + column(outer({0}, {0}), 0) @ identity(len({0}))", v, A), v @ A + v * v[0])
        found = solve(
            "[det({0}), dot({1}, {1}), {1} @ {1}, norm({1}), norm({1}, 1), norm({1}, 3), norm({1}, inf)]", A, v
        )
        assert agrees(found, [np.linalg.det(A), v @ v, v @ v, *(np.linalg.norm(v, p) for p in (2, 1, 3, np.inf))])
        found = solve("[sigmoid({0}), tanh({0}), relu({0}), sign({0}), softmax({0})]", B)
        assert agrees(found, [special.expit(B), np.tanh(B), B.clip(0), np.sign(B), special.softmax(B, axis=1)])
        assert agrees(solve("argmax({})", v), best(v))
        assert solve('argmin({}, ties="first")', v) == v.argmin()
        if np.linalg.matrix_rank(A) < n:
            singular += 1
            with pytest.raises(MathError, match="no inverse"):
                solve("inverse({})", A)
        else:
            assert solve("inverse({0}) @ {0}", A) == np.eye(n).tolist()
    assert singular > 10

"""Labellings are found again by trying hypotheses one by one, or by scipy's linear program."""

import random
from itertools import combinations, pairwise, permutations, product
from math import atan2, inf, pi, prod, sin

import numpy as np
import pytest
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from quizgen import QuizgenError
from tests.solvers.asking import mistaken, solve


def signs(flags):
    return tuple(1 if flag else -1 for flag in flags)


def either_sign(made):
    return made | {tuple(-label for label in labels) for labels in made}


def cuts(values):
    ordered = sorted(set(values))
    return [-inf, *((low + high) / 2 for low, high in pairwise(ordered)), inf]


def by_rays(points):
    return {signs(x > cut for x in points) for cut in cuts(points)}


def by_intervals(points, k=1):
    one = {signs(low < x < high for x in points) for low, high in product(cuts(points), repeat=2)}
    return one if k == 1 else {tuple(map(max, a, b)) for a in one for b in by_intervals(points, k - 1)}


def by_boxes(points):
    made = {(1,) * len(points)}
    for column in zip(*points, strict=True):
        made = {tuple(map(min, a, b)) for a in made for b in by_intervals(column)}
    return made


def by_squares(points):
    # Corners and sides in thirds reach every labelling of points with whole coordinates.
    thirds = 3 * np.array(points)
    corners = np.array(list(product(range(2 * thirds.min() - thirds.max() - 2, thirds.max() + 2), repeat=2)))
    offsets = thirds[None] - corners[:, None]
    reach = np.where((offsets >= 0).all(axis=2), offsets.max(axis=2), 10**6)
    return {signs(row) for side in range(np.ptp(thirds) + 4) for row in set(map(tuple, (reach <= side).tolist()))}


def by_stumps(points):
    return either_sign(set().union(*map(by_rays, zip(*points, strict=True))))


def by_centred_discs(points):
    return by_rays([-(x * x + y * y) for x, y in points])


def feasible(rows, limits):
    # With no integer variables, milp is linprog with less to do before it calls the solver.
    return milp(np.zeros(len(rows[0])), constraints=LinearConstraint(rows, ub=limits), bounds=Bounds()).status == 0


def separates(features, labels):
    return feasible(-np.array(labels)[:, None] * np.array(features, float), [-1] * len(labels))


def where(test):
    return lambda points: {labels for labels in product((1, -1), repeat=len(points)) if test(points, labels)}


def in_features(features):
    def search(points):
        # Negating the weights negates every label, so half of the labellings decide the rest.
        rows = [features(*np.atleast_1d(point)) for point in points]
        half = product((1,), *[(1, -1)] * (len(points) - 1))
        return either_sign({labels for labels in half if separates(rows, labels)})

    return search


def monomials(q):
    return lambda *x: [prod(map(pow, x, each)) for each in product(range(q + 1), repeat=len(x)) if sum(each) <= q]


@where
def by_discs(points, labels):
    # |x − c|² < r² is linear in c and in r² − |c|².
    rows = [[-2 * y * a, -2 * y * b, -y] for (a, b), y in zip(points, labels, strict=True)]
    return feasible(rows, [-y * (a * a + b * b) - 1e-4 for (a, b), y in zip(points, labels, strict=True)])


@where
def by_convex_sets(points, labels):
    inside = [(*point, 1) for point, label in zip(points, labels, strict=True) if label > 0]
    outside = [(*point, 1) for point, label in zip(points, labels, strict=True) if label < 0]
    return not inside or all(
        linprog(np.zeros(len(inside)), A_eq=np.transpose(inside), b_eq=point).status != 0 for point in outside
    )


# Each class with the coordinates of a point, and the second route to its labellings.
CLASSES = {
    "rays()": (1, by_rays),
    "signed_rays()": (1, lambda points: either_sign(by_rays(points))),
    "intervals()": (1, by_intervals),
    "intervals(2)": (1, lambda points: by_intervals(points, 2)),
    "signed_intervals()": (1, lambda points: either_sign(by_intervals(points))),
    "halfspaces(1)": (1, in_features(monomials(1))),
    "halfspaces(2)": (2, in_features(monomials(1))),
    "halfspaces(3)": (3, in_features(monomials(1))),
    "homogeneous_halfspaces(1)": (1, in_features(lambda *x: x)),
    "homogeneous_halfspaces(2)": (2, in_features(lambda *x: x)),
    "homogeneous_halfspaces(3)": (3, in_features(lambda *x: x)),
    "polynomial_separators(1, 3)": (1, in_features(monomials(3))),
    "polynomial_separators(2, 2)": (2, in_features(monomials(2))),
    "boxes(1)": (1, by_intervals),
    "boxes(2)": (2, by_boxes),
    "boxes(3)": (3, by_boxes),
    "squares()": (2, by_squares),
    "discs()": (2, by_discs),
    "centred_discs()": (2, by_centred_discs),
    "stumps(1)": (1, lambda points: either_sign(by_rays(points))),
    "stumps(2)": (2, by_stumps),
    "stumps(3)": (3, by_stumps),
    "stumps(5)": (5, by_stumps),
    "convex_sets()": (2, by_convex_sets),
}
FINITE = [name for name in CLASSES if name != "convex_sets()"]


def drawn(chance, n, dimension, values):
    points = [[chance.choice(values) for _ in range(dimension)] for _ in range(n)]
    return [point[0] for point in points] if dimension == 1 else points


def floats(points):
    return np.array(points, float).tolist()


@pytest.mark.parametrize("H", CLASSES)
@pytest.mark.slow
def test_labellings_agree_with_a_search_also_for_repeated_and_collinear_points(H):
    dimension, search = CLASSES[H]
    chance = random.Random(H)
    for n, values in ((3, (1, 2)), (4, (-1, 1, 2)), (5, (-2, -1, 1, 2)), (5, (1, 2, 3, 4, 5))):
        points = drawn(chance, n, dimension, values)
        made = search(points)
        assert solve(f"labellings({H}, {points})") == len(made), points
        assert solve(f"shatters({H}, {points})") is (len(made) == 2**n), points
        for labels in product((1, -1), repeat=n):
            assert solve(f"realizes({H}, {points}, {list(labels)})") is (labels in made), (points, labels)


@pytest.mark.parametrize("H", FINITE)
def test_the_witnesses_are_a_shattered_set_and_a_labelling_of_one_more_point_that_cannot_be_made(H):
    search, d = CLASSES[H][1], solve(f"vc({H})")
    shattered, more = solve(f"shattered_set({H})"), solve(f"unshattered_set({H})")
    assert len(shattered) == d
    assert len(search(shattered)) == 2**d
    assert len({str(point) for point in more}) == d + 1 == solve(f"break_point({H})")
    labels = tuple(solve(f"impossible_labels({H})"))
    assert len(labels) == d + 1
    assert labels not in search(more)


@pytest.mark.parametrize("H", [name for name in FINITE if "3)" not in name and name != "polynomial_separators(2, 2)"])
def test_no_drawn_set_of_one_more_point_than_the_vc_dimension_is_shattered(H):
    (dimension, search), chance, n = CLASSES[H], random.Random(H), solve(f"vc({H})") + 1
    assert max(len(search(drawn(chance, n, dimension, (-4, -3, -1, 1, 2, 4)))) for _ in range(5)) < 2**n


@pytest.mark.parametrize(
    "H", [name for name in FINITE if name not in ("boxes(2)", "boxes(3)", "squares()") and "stumps" not in name]
)
def test_growth_is_the_number_of_labellings_of_points_in_general_position(H):
    (dimension, search), chance = CLASSES[H], np.random.RandomState(1)
    for n in (1, 4, 7 if H == "polynomial_separators(2, 2)" else 6):
        points = chance.uniform(-3, 3, (n, dimension) if dimension > 1 else n).tolist()
        assert solve(f"growth({H}, {n})") == len(search(points))


def test_the_vc_dimension_of_stumps_on_two_features_is_the_most_that_any_order_of_points_allows():
    best = {n: max(len(by_stumps(list(enumerate(order)))) for order in permutations(range(n))) for n in range(1, 6)}
    assert solve("vc(stumps(2))") == max(n for n, made in best.items() if made == 2**n)
    assert solve("growth(stumps(1), 6)") == len(by_stumps([[x] for x in range(6)]))


@pytest.mark.parametrize("d", [4, 9, 10, 17])
def test_stumps_on_many_features_shatter_their_witness(d):
    assert len(by_stumps(solve(f"shattered_set(stumps({d}))"))) == 2 ** solve(f"vc(stumps({d}))")


@pytest.mark.parametrize("k", [3, 4, 9])
def test_a_polygon_cuts_off_one_run_of_negative_points_on_a_ring_with_each_side(k):
    def runs(labels):
        return sum(labels[i - 1] > labels[i] for i in range(len(labels)))

    def in_convex_order(points):
        turns = [np.linalg.det([[*points[i - 2], 1], [*points[i - 1], 1], [*points[i], 1]]) for i in range(len(points))]
        angles = [atan2(x, y) % (2 * pi) for x, y in points]
        return max(turns) < 0 and angles == sorted(angles)

    H = f"convex_polygons({k})"
    shattered, more = floats(solve(f"shattered_set({H})")), floats(solve(f"unshattered_set({H})"))
    assert in_convex_order(shattered)
    assert in_convex_order(more)
    assert len(shattered) == solve(f"vc({H})") == len(more) - 1
    assert len(shattered) // 2 <= k < runs(solve(f"impossible_labels({H})"))


def test_the_unbounded_classes_give_every_labelling_to_some_set():
    for labels in product((1, -1), repeat=6):
        omega = pi * (1 + sum(10 ** (i + 1) for i, label in enumerate(labels) if label < 0))
        assert signs(sin(omega / 10 ** (i + 1)) > 0 for i in range(6)) == labels
    parabola = [[x, x * x] for x in range(5)]
    assert len(by_convex_sets(parabola)) == solve(f"labellings(convex_sets(), {parabola})") == 32
    assert solve("labellings(nearest_neighbour(), [[0, 0, 1], [1, 1, 1], [2, 2, 1], [1, 1, 1]])") == 8
    for H in ("convex_sets()", "sine_waves()", "nearest_neighbour()"):
        assert solve(f"[vc({H}), break_point({H}), growth({H}, 6)]") == [inf, inf, 64]


@pytest.mark.parametrize("rows", [1, 3, 8, 20, 40])
def test_a_listed_class_agrees_with_a_search_of_its_table(rows):
    chance = random.Random(rows)
    table = [[chance.choice((1, -1)) for _ in range(6)] for _ in range(rows)]

    def made(columns):
        return {tuple(row[column] for column in columns) for row in table}

    H, most = f"listed({table})", [max(len(made(one)) for one in combinations(range(6), n)) for n in range(7)]
    d = max(n for n in range(7) if most[n] == 2**n)
    assert solve(f"vc({H})") == d
    assert [solve(f"growth({H}, {n})") for n in range(7)] == most
    assert solve(f"labellings({H}, [4, 0, 4, 2])") == len(made([4, 0, 2]))
    assert solve(f"realizes({H}, [5, 1], [1, -1])") is ((1, -1) in made([5, 1]))
    assert len(made(solve(f"shattered_set({H})"))) == 2**d
    assert tuple(solve(f"impossible_labels({H})")) not in made(solve(f"unshattered_set({H})"))


def test_predictions_are_the_signs_of_a_matrix_product():
    separators, points = [[1, -2, 0.5], [0, 1, -2.5], [-3, 1, 0.25]], [[0, 0], [1, 3], [-2, 2], [4, 1]]
    expected = np.sign(np.array(separators) @ np.c_[points, np.ones(4)].T)
    assert solve(f"predictions({separators}, {points})") == expected.tolist()


TABLE = "listed([[1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1], [1, 1, 1], [1, 1, -1], [1, 1, -1], [1, 1, 1]])"
WRONG_DIMENSIONS = {
    "rays()": (1, {"sign_flipped": 2, "parameters_counted": 1}),
    "signed_intervals()": (3, {"sign_fixed": 2, "one_end_each": 2, "parameters_counted": 2}),
    "intervals(3)": (6, {"sign_flipped": 7, "one_end_each": 3, "parameters_counted": 6}),
    "halfspaces(5)": (6, {"bias_forgotten": 5, "every_set": 2, "two_per_dimension": 10, "plane_assumed": 3}),
    "homogeneous_halfspaces(5)": (5, {"bias_added": 6, "every_set": 1, "two_per_dimension": 10, "plane_assumed": 2}),
    "polynomial_separators(3, 2)": (
        10,
        {"degree_ignored": 4, "bias_forgotten": 9, "cross_terms_forgotten": 7, "top_degree_only": 6}
        | {"orders_counted": 1 + 3 + 9, "degree_per_variable": 27},
    ),
    "boxes(5)": (
        10,
        {"every_set": 2, "one_end_each": 5, "separator_assumed": 6, "plane_assumed": 4, "corners_counted": 32},
    ),
    "squares()": (3, {"sides_free": 4, "every_set": 2}),
    "discs()": (3, {"centre_fixed": 1, "every_set": 2, "sign_flipped": 4}),
    "centred_discs()": (1, {"centre_free": 3, "sign_flipped": 2}),
    "convex_polygons(4)": (9, {"every_set": 2, "parameters_counted": 8, "corners_counted": 4, "sides_added": 12}),
    "stumps(10)": (6, {"separator_assumed": 11, "every_set": 2, "two_per_dimension": 20}),
    TABLE: (2, {"every_set": 1, "hypotheses_counted": 8, "log_size": 3}),
}


@pytest.mark.parametrize("H", WRONG_DIMENSIONS)
def test_each_mistake_about_a_dimension_gives_the_value_that_its_name_says(H):
    d, wrong = WRONG_DIMENSIONS[H]
    assert mistaken(f"vc({H})") == wrong | {"break_point": d + 1, "labellings_counted": 2**d}
    one_more = {name: value + 1 for name, value in wrong.items()}
    assert mistaken(f"break_point({H})") == one_more | {"vc_dimension": d, "labellings_counted": 2**d}


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (
            "growth(intervals(), 6)",
            {
                "all_labellings": 64,
                "sign_flipped": 32,
                "one_end_each": 7,
                "gap_missed": 16,
                "gap_added": 29,
                "doubled": 44,
            }
            | {
                "constants_forgotten": 20,
                "sauer_bound": 22,
                "polynomial_bound": 37,
                "two_to_the_d": 4,
                "last_term_only": 15,
            },
        ),
        (
            "labellings(halfspaces(2), [[1, 1], [2, 2], [3, 3], [4, 4]])",
            {"all_labellings": 16, "bias_forgotten": 2, "best_case_assumed": 14, "constants_forgotten": 6}
            | {"impossible_counted": 8, "halved": 4, "doubled": 16, "points_counted": 4},
        ),
        (
            f"labellings({TABLE}, [0, 2])",
            {"all_labellings": 4, "hypotheses_counted": 8, "best_case_assumed": 4, "constants_forgotten": 2}
            | {"impossible_counted": 1, "doubled": 6, "points_counted": 2},
        ),
        ("shatters(halfspaces(2), [[1, 1], [2, 2], [3, 3]])", {"every_set": True, "bias_forgotten": False}),
        ("realizes(rays(), [1, 2], [1, -1])", {"sign_flipped": True}),
        ("vc(sine_waves())", {"parameters_counted": 1}),
    ],
)
def test_each_mistake_about_labellings_gives_the_value_that_its_name_says(call, expected):
    assert mistaken(call) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("vc(3)", "H must be a hypothesis class"),
        ("labellings(halfspaces(2), [1, 2])", "a list of 2 coordinates"),
        ("labellings(homogeneous_halfspaces(2), [[0, 0]])", "the origin lies on every separator"),
        ("realizes(rays(), [1, 2], [1, 0])", "a list of 1 and -1"),
        ("realizes(rays(), [1, 2], [1])", "2 points but 1 labels"),
        ("labellings(listed([[1, -1]]), [2])", "column number from 0 to 1"),
        ("listed([[1, -1], [1]])", "all of one length"),
        ("growth(boxes(2), 6)", "known only up to its VC dimension"),
        ("shattered_set(convex_sets())", "sets of every size"),
        ("predictions([[1, 1, -2]], [[1, 1]])", "lies on the separator"),
    ],
)
def test_a_question_without_an_answer_is_refused_with_its_reason(call, message):
    with pytest.raises(QuizgenError, match=message):
        solve(call)

import math

import pytest

from quizgen.banks import load_question
from quizgen.marking.parts import mark_parts
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator
from tests.writing import CONJUNCTIONS, write

PARETO = """
    params:
      c: integer(2, 6)
      data: integers(5, c + 1, 4*c)
    symbols:
      theta: [0, inf]
      x: [c, inf]
      n: [2, 50]
      S: [100, 200]
    steps:
      f: density(theta * c^theta / x^(theta + 1), x, theta)
      ll: log_likelihood(f, n=n, S=ln(x))
      score: diff(ll, theta)
      estimator: root(score, theta)
      estimate: at(estimator, n=len(data), S=sum(ln(data)))
    prompt: The density is << f >> for $x > << c >>$, and the data are << data >>.
    parts:
      ll: {kind: formula, answer: ll, up_to_constant_in: theta}
      score: {kind: formula, answer: score}
      estimator: {kind: formula, answer: estimator}
      estimate: {kind: number, answer: estimate}
"""


def credits(path, pins, typed):
    variant = VariantGenerator(load_question(path.name, [path.parent]), "seed", settings=Settings(pins)).draw("student")
    return [mark.credit for mark in mark_parts({part.id: part.rule for part in variant.parts}, typed).values()]


@pytest.mark.parametrize(("follow", "credit"), [("true", 1), ("false", 0)])
def test_a_bound_follows_through_from_a_wrong_class_size(tmp_path, follow, credit):
    parts = f"parts:\n  size: {{kind: number, answer: size}}\n  n: {{kind: number, answer: n, follow: {follow}}}\n"
    path = write(tmp_path / "q.yaml", CONJUNCTIONS.partition("parts:")[0] + parts)
    assert credits(path, {"M": "10", "eps": "0.1", "delta": "0.01"}, {"size": "1024", "n": "116"}) == [0, credit]


def test_a_derivation_is_marked_stage_by_stage_and_follows_through(tmp_path):
    path, pins = write(tmp_path / "q.yaml", PARETO), {"c": "2", "data": "[3, 4, 5, 6, 8]"}
    total = math.log(3 * 4 * 5 * 6 * 8)
    right = {
        "ll": "n ln(theta) + n theta ln 2 - theta S",
        "score": "n/theta + n ln 2 - S",
        "estimator": "n/(S - n ln 2)",
        "estimate": f"{5 / (total - 5 * math.log(2)):.4f}",
    }
    assert credits(path, pins, right) == [1, 1, 1, 1]
    forgot_c = {
        "ll": "n ln(theta) - theta S",
        "score": "n/theta - S",
        "estimator": "n/S",
        "estimate": f"{5 / total:.4f}",
    }
    assert credits(path, pins, forgot_c) == [0, 1, 1, 1]

import json
from collections import Counter
from itertools import combinations

import pytest
from scipy import stats

from quizgen.banks import load_question
from quizgen.variants import time_limits
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.rng import Rng
from tests.writing import previews, write


def test_the_keyed_hash_is_even():
    counts = Counter(Rng("seed").about(index).below(7) for index in range(7000))
    assert stats.chisquare([counts[value] for value in range(7)]).pvalue > 0.01
    orders = Counter(tuple(Rng("seed").about(index).shuffled("abc")) for index in range(3000))
    assert len(orders) == 6 and stats.chisquare(list(orders.values())).pvalue > 0.01


def test_purposes_that_run_together_stay_apart():
    assert Rng("s").about("ab", "c").below(2**64) != Rng("s").about("a", "bc").below(2**64)


def test_each_draw_keeps_to_its_range(run, tmp_path):
    text = """
        params:
          M: integer(story.lo, story.hi)
          story:
            - {thing: spam filter, lo: 20, hi: 21}
            - {thing: medical test, lo: 5, hi: 5}
          d: decimal(0.1, 0.3, 0.1)
          three: distinct_integers(3, 1, 3)
          pts: points(5, 0, 4)
        prompt: << story.thing >> << M >>
        parts: {p: {kind: text}}
    """
    variants = previews(run, write(tmp_path / "q.yaml", text), count=80)
    assert {variant["prompt"] for variant in variants} == {"spam filter 20", "spam filter 21", "medical test 5"}
    assert {variant["params"]["d"] for variant in variants} == {"0.1", "0.2", "0.3"}
    assert len({variant["params"]["three"] for variant in variants}) == 6
    for variant in variants:
        for (ax, ay), (bx, by), (cx, cy) in combinations(json.loads(variant["params"]["pts"]), 3):
            assert ax * (by - cy) + bx * (cy - ay) + cx * (ay - by) != 0


def test_reordering_params_changes_no_draw(run, tmp_path):
    lines = ["  a: integer(1, 999)\n", "  b: integer(1, 999)\n"]
    drawn = [
        [
            one["params"]
            for one in previews(
                run, write(tmp_path / "q.yaml", f"params:\n{order}parts: {{p: {{kind: text}}}}"), count=5
            )
        ]
        for order in ("".join(lines), "".join(reversed(lines)))
    ]
    assert drawn[0] == drawn[1]


def test_a_variant_does_not_depend_on_the_steps_that_earlier_draws_worked_out(tmp_path):
    text = """
        params:
          size: choice(10, 500)
          other: choice(20, 3000, 70000)
          eps: choice(0.1, 0.2)
          unused: integer(1, 999)
        steps: {twice: 2 * size, n: 'finite_realizable(twice, eps, 0.05)'}
        parts: {typed: {kind: number, answer: n}, picked: {kind: choice, answer: n}}
        mistakes: {other_class: {set: {twice: other}, say: That is the class of << other >>.}}
    """
    write(tmp_path / "q.yaml", text)
    question = load_question("q", [tmp_path])
    one_for_all = VariantGenerator(question, "seed")
    for paper in map(str, range(25)):
        assert one_for_all.draw(paper) == VariantGenerator(question, "seed").draw(paper)


UNEVEN = """
    params:
      a: integer(1, 9)
      b: integer(1, 4)
    where: a != 2 * b
    steps: {n: 'finite_realizable(a, 0.1, 1 / (b - 1))'}
    parts: {typed: {kind: number, answer: n}, picked: {kind: choice, answer: n}}
"""


def test_papers_drawn_together_are_those_drawn_alone(tmp_path):
    """Some draws miss the condition, half have a fault, and some are to be avoided."""
    write(tmp_path / "q.yaml", UNEVEN)
    together, alone = (VariantGenerator(load_question("q", [tmp_path]), "seed") for _ in range(2))
    papers = [str(number) for number in range(30)]
    avoid = {alone.solve_for(paper, 0).fingerprint for paper in papers[:8]}
    variants = together.draw_each(papers, avoid)
    assert variants == [alone.draw(paper, avoid) for paper in papers]
    assert len({variant.attempt for variant in variants}) > 3


def test_the_time_of_other_papers_does_not_count_against_a_draw(tmp_path, monkeypatch):
    write(tmp_path / "q.yaml", UNEVEN)
    generator = VariantGenerator(load_question("q", [tmp_path]), "seed")
    papers = [str(number) for number in range(60)]
    expected = generator.draw_each(papers)
    # Each attempt takes one second, and the unluckiest paper has just enough of them.
    attempts, solve_for = [], generator.solve_for
    monkeypatch.setattr(generator, "solve_for", lambda *given: attempts.append(given) or solve_for(*given))
    monkeypatch.setattr(time_limits, "thread_time", lambda: len(attempts))
    monkeypatch.setattr(time_limits, "DRAW_SECONDS", max(variant.attempt for variant in expected))
    assert generator.draw_each(papers) == expected


def test_shuffling_uses_the_stream_as_dealing_does():
    dealing, shuffling = Rng("seed"), Rng("seed")
    for size in [*range(40), 1, 0, 3]:
        assert shuffling.shuffled(range(size)) == list(dealing.dealt(range(size)))


@pytest.mark.parametrize(
    ("terms", "status", "said"), [(5, 0, "292"), (90, 1, "too long for expressions of this depth")]
)
def test_a_long_chain_is_worked_out_or_refused_with_its_line(run, tmp_path, terms, status, said):
    steps = "".join(f"  s{at + 1}: s{at}{' + 1' * terms}\n" for at in range(58))
    text = f"params: {{s0: 2}}\nwhere: s58 > 0\nsteps:\n{steps}parts: {{p: {{kind: number, answer: s58}}}}"
    output = run("preview", path := write(tmp_path / "q.yaml", text), status=status).output
    assert said in output and output.startswith(f"{path}:") == bool(status)

import math
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest

from tests.writing import CONJUNCTIONS, LECTURE, previews, write


def options_of(variant):
    return variant["parts"][0]["options"]


@pytest.mark.slow
def test_over_a_thousand_draws_keys_are_right_and_options_give_nothing_away(run):
    guesses = Counter()
    for variant in previews(run, "pac/conjunctions", count=1000):
        m, eps, delta = (float(variant["params"][name]) for name in ("M", "eps", "delta"))
        options = options_of(variant)
        [key] = [float(option["value"]) for option in options if option["correct"]]
        assert key == math.ceil((m * math.log(3) - math.log(delta)) / eps)
        values = sorted(float(option["value"]) for option in options)
        assert len(set(values)) == len({option["text"] for option in options}) == 5
        guesses["rank", values.index(key)] += 1
        guesses["letter", [option["correct"] for option in options].index(True)] += 1
        guesses["neighbour"] += min(pairwise(values), key=lambda pair: pair[1] - pair[0])[1] == key
    assert max(guesses.values()) < 260


def test_options_that_would_look_the_same_are_never_shown_together(run, tmp_path):
    text = """
        steps: {k: 0.5}
        parts: {p: {kind: choice, answer: k, decimals: 2, options: 3, only: [half, low, high]}}
        mistakes:
          half: {set: {k: 1/2}, say: Half.}
          low: {set: {k: 0.1249}, say: Low.}
          high: {set: {k: 0.1201}, say: High.}
    """
    for variant in previews(run, write(tmp_path / "q.yaml", text), count=20):
        assert len({option["text"] for option in options_of(variant)}) == 3
        assert len([name for option in options_of(variant) for name in option["mistakes"]]) == 1
        assert all(option["mistakes"] != ["half"] for option in options_of(variant))


def test_values_that_round_to_the_same_figures_are_never_shown_together(run, tmp_path):
    text = """
        steps: {k: 0.7}
        parts: {p: {kind: choice, answer: k, options: 3, only: [low, high]}}
        mistakes: {low: {set: {k: 0.12496}, say: Low.}, high: {set: {k: 0.12504}, say: High.}}
    """
    for variant in previews(run, write(tmp_path / "q.yaml", text), count=10):
        assert [option["text"] for option in options_of(variant)].count("0.125") == 1


def test_preview_tells_a_pair_of_mistakes_from_two_ways_to_one_option(run):
    assert "size.two_to_the_m + n.swapped_eps_delta: " in run("preview", "pac/conjunctions-lecture").stdout
    assert "d.break_point or d.sign_flipped: " in run("preview", "vc/intervals").stdout


def test_a_mistake_that_fails_is_left_out_and_the_variant_is_sound(run, tmp_path):
    text = """
        params: {data: "[0, 0, 0]"}
        steps: {phi: 'mle("bernoulli", data)'}
        parts: {p: {kind: number, answer: phi}}
        mistakes: {upside_down: {set: {phi: len(data)/sum(data)}, say: Upside down.}}
    """
    [part] = previews(run, write(tmp_path / "q.yaml", text))[0]["parts"]
    assert part["answer"] == "0"
    assert "1" in [mistake["answer"] for mistake in part["mistakes"]]
    assert ["upside_down"] not in [mistake["names"] for mistake in part["mistakes"]]


def test_a_mistake_replaces_all_its_names_at_once_and_a_pair_earns_the_lower_credit(run, tmp_path):
    text = """
        params: {a: 7, b: 2}
        steps: {gap: a - b, total: 10*gap}
        parts: {p: {kind: choice, answer: total, options: 4, only: [swap, scale]}}
        mistakes:
          scale: {set: {total: 100*gap}, say: Scale., credit: 0.5}
          swap: {set: {a: b, b: a}, say: Swap., credit: 0.25}
    """
    [part] = previews(run, write(tmp_path / "q.yaml", text))[0]["parts"]
    values = {option["letter"]: option["value"] for option in part["options"]}
    found = {values[one["answer"]]: (one["names"], one["credit"]) for one in part["mistakes"]}
    assert found == {"-50": (["swap"], 0.25), "500": (["scale"], 0.5), "-500": (["swap", "scale"], 0.25)}


def test_a_solvers_mistake_can_be_given_credit_or_turned_off(run, tmp_path):
    text = CONJUNCTIONS + "mistakes:\n  n.rounded_down: {credit: 0.5}\n  n.log_base_2: off\n"
    [part] = previews(run, write(tmp_path / "q.yaml", text), *LECTURE, "--as", "number")[0]["parts"]
    found = {one["names"][0]: (one["answer"], one["credit"]) for one in part["mistakes"]}
    assert found["n.rounded_down"] == ("155", 0.5)
    assert "n.log_base_2" not in found


def test_near_values_fill_in_and_stay_in_the_keys_range(run, tmp_path):
    text = "params:\n  k: integer(1, 12)\nprompt: << k >>\nparts: {p: {kind: choice, answer: k/13}}"
    ranks = Counter()
    for variant in previews(run, write(tmp_path / "q.yaml", text), count=300):
        values = sorted(Fraction(option["value"]) for option in options_of(variant))
        assert values[0] > 0 and values[-1] < 1 and len(set(values)) == 5
        ranks[values.index(Fraction(int(variant["params"]["k"]), 13))] += 1
    assert len(ranks) == 5 and max(ranks.values()) < 90


def test_options_can_show_as_unsimplified_formulas(run):
    for variant in previews(run, "pac/conjunctions", *LECTURE, "--show", "formula", count=30):
        [key] = [option["text"] for option in options_of(variant) if option["correct"]]
        assert "3^{10}" in key and "156" not in key
        assert all(r"\frac" in option["text"] for option in options_of(variant))


def test_none_of_the_above_stays_last_and_is_sometimes_the_key(run, tmp_path):
    text = """
        params: {k: "integer(1, 3)"}
        parts:
          p: {kind: choice, answer: k, options: [1, 2, {text: None of the above, last: true}, 4]}
    """
    variants = previews(run, write(tmp_path / "q.yaml", text), count=40)
    assert {options_of(variant)[-1]["text"] for variant in variants} == {"None of the above"}
    assert {(one["params"]["k"], options_of(one)[-1]["correct"]) for one in variants} == {
        ("1", False),
        ("2", False),
        ("3", True),
    }


def test_the_number_of_options_does_not_show_when_none_of_these_is_the_key(run, tmp_path):
    text = """
        parts:
          p:
            kind: choice
            pick: 3
            options:
              - {text: Right, correct: true}
              - {text: Too low, group: g}
              - {text: Too high, group: g}
              - {text: None of these, last: true}
    """
    assert {len(options_of(one)) for one in previews(run, write(tmp_path / "q.yaml", text), count=30)} == {3}


def test_a_pool_gives_a_right_and_a_wrong_option_and_one_of_a_group(run, tmp_path):
    text = """
        parts:
          p:
            kind: select
            pick: 3
            options:
              - {text: R1, correct: true, group: g}
              - {text: W1, group: g}
              - {text: R2, correct: 1 < 2}
              - {text: W2}
              - {text: W3}
    """
    drawn = [
        {option["text"]: option["correct"] for option in options_of(one)}
        for one in previews(run, write(tmp_path / "q.yaml", text), count=60)
    ]
    for options in drawn:
        assert len(options) == 3 and set(options.values()) == {True, False} and not {"R1", "W1"} <= options.keys()
        assert all(correct == text.startswith("R") for text, correct in options.items())
    assert set().union(*drawn) == {"R1", "R2", "W1", "W2", "W3"}


def test_a_labelling_part_accepts_exactly_the_impossible_labellings(run, tmp_path):
    text = """
        params: {pts: "[[0, 0], [1, 0], [1, 1], [0, 1]]"}
        parts:
          p:
            kind: labelling
            length: 4
            accept: not realizes(halfspaces(2), pts, response)
    """
    for variant in previews(run, write(tmp_path / "q.yaml", text), "--as", "choice", count=20):
        assert all(option["correct"] == (option["value"] in ("+-+-", "-+-+")) for option in options_of(variant))
        assert sum(option["correct"] for option in options_of(variant)) == 1


@pytest.mark.parametrize(
    ("fields", "instruction"),
    [
        ("answer: 3", "Give the exact value."),
        ("answer: 2/7", "Give your answer to 3 significant figures."),
        ("answer: 2/7, decimals: 1", "Give your answer to 1 decimal place."),
        ("answer: 2/7, rel_tol: 0.01", "Give your answer to within 1%."),
        ("answer: 2/7, abs_tol: 1e-3", "Give your answer to within 0.001."),
    ],
)
@pytest.mark.slow
def test_students_are_told_the_precision(run, tmp_path, fields, instruction):
    [variant] = previews(run, write(tmp_path / "q.yaml", f"parts: {{p: {{kind: number, {fields}}}}}"))
    assert variant["parts"][0]["instruction"] == instruction

import re
from fractions import Fraction
from itertools import product
from statistics import median

import numpy as np
import pytest
import yaml

from quizgen.banks import SHIPPED, all_questions, load_exam
from quizgen.course.course_file import parse_course
from quizgen.expressions.functions import at
from quizgen.expressions.language import parse
from quizgen.expressions.numbers import Real
from quizgen.expressions.values import Row
from quizgen.solvers.calculator import as_python
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.runs import finished
from tests.expressions.test_gradients import exact
from tests.variants import course_routes, derivation_routes, example_routes
from tests.variants.second_routes import ROUTES
from tests.writing import LECTURE, previews

# tests/code/test_bank.py has the second routes of the code questions.
BANK = {question.id: question for question in all_questions() if not question.id.startswith("code/")}
UNITS = [
    *("trees", "knn", "perceptron", "regression", "logistic", "networks", "deep", "bayes", "graphical", "rl"),
    *("clustering", "pca", "evaluation", "ensembles", "kernels", "fairness", "sequences", "recommenders"),
]
LECTURE_TABLE = {
    "opening question": {"pac/conjunctions-lecture": "conjunction", "pac/conjunctions": "realizable bound"},
    "finite classes": {
        "pac/agnostic-samples": "finite agnostic bound",
        "pac/realizable-error": "finite realizable bound",
        "pac/true-error-bound": "upper bound",
        "pac/scaling-eps": "is divided by",
    },
    "labellings": {
        "vc/drawn-hypotheses": "|H(S)|",
        "vc/shattered-or-not": "shatter",
        "vc/proof-halves": "VC dimension exactly",
    },
    "linear separators": {
        "vc/plane-separators": "in the plane",
        "vc/count-plane": "labellings can linear separators",
        "vc/halfspaces": "perceptron",
    },
    "poll 1": {"vc/rays": "threshold"},
    "poll 2": {"vc/intervals": r"a \le x \le b"},
    "poll 3": {"concepts/open-question": "What question"},
    "VC bounds": {"vc/scaling": "standard bound", "vc/corollaries": "consistent hypothesis has true error"},
    "trade-off": {
        "concepts/tradeoff-curves": "complexity term",
        "concepts/model-selection": "lowest bound",
        "concepts/regularization": r"\lambda",
    },
    "concepts": {
        "concepts/which-bound": "Which setting",
        "concepts/kinds-of-error": "test set",
        "concepts/probably-approximately": "PAC criterion",
    },
    "MLE": {"mle/exponential": r"\lambda e^{-\lambda x}", "mle/bernoulli-derivation": "derivative"},
}


def options_of(variant):
    return variant["parts"][0]["options"]


def computed_parts(question):
    return {
        name
        for name, part in question.fields.parts.items()
        if name in question.answers
        or getattr(part, "accept", None)
        or any(one.correct not in (None, "true", "false") for one in getattr(part, "options", ()))
    }


DERIVATIONS, EXAMPLES = ([name for name in BANK if tag in BANK[name].fields.tags] for tag in ("derivation", "example"))
COMPUTED = [
    name
    for name, question in BANK.items()
    if (computed_parts(question) or name == "knn/rescaling") and name not in {*derivation_routes.ROUTES, *EXAMPLES}
]


def plain(value):
    if isinstance(value, tuple):
        return [plain(entry) for entry in value]
    if isinstance(value, Row):
        return value.number + 1
    return float(value) if isinstance(value, (Fraction, Real)) else value


def second_route(generator, origin, attempt):
    run = generator.solve_for(origin, attempt).run
    return ROUTES[generator.question.id](**{name: plain(run[name]) for name in generator.question.params})


def assert_agrees(written, found):
    if isinstance(found, tuple):
        points, found = found
        first, *others = (
            float(parse(written).evaluate({name: Fraction(value) for name, value in point.items()})) for point in points
        )
        assert first - sum(others) == pytest.approx(found, rel=1e-5)
    elif isinstance(found, set):
        assert written in found
    elif isinstance(found, (str, int)):
        assert written == (str(found).lower() if isinstance(found, bool) else str(found))
    else:
        assert float(Fraction(written)) == pytest.approx(found, rel=1e-5)


@pytest.mark.slow
def test_the_lecture_key_is_156_and_mistakes_give_the_lectures_other_values(run):
    variants = previews(run, "pac/conjunctions", *LECTURE, count=1000)
    assert {variant["parts"][0]["answer"] for variant in variants} == {"156"}
    distractors = [option for variant in variants for option in options_of(variant) if not option["correct"]]
    assert all(option["mistakes"] and option["feedback"] for option in distractors)
    assert {"93", "116", "691", "922", "924", "1329"} <= {option["value"] for option in distractors}
    assert "155" not in {option["value"] for option in distractors}


def test_the_opening_question_has_all_nine_options_in_25_lines(run):
    assert len((SHIPPED / "pac/conjunctions-lecture.yaml").read_text().splitlines()) <= 25
    for variant in previews(run, "pac/conjunctions-lecture", count=10):
        options = options_of(variant)
        assert sorted(int(one["value"]) for one in options) == [1, 93, 116, 116, 156, 691, 922, 924, 1329]
        assert [one["value"] for one in options if one["correct"]] == ["156"]
        assert [one["value"] for one in options if one["toxic"]] == ["1"]
        assert len({one["text"] for one in options}) == 9
        assert all(r"\ln" in one["text"] and one["value"] in one["text"] for one in options if not one["toxic"])


@pytest.mark.parametrize(
    ("question", "values", "key", "toxic"),
    [("vc/rays", "-1 0 1 2 3", "1", "-1"), ("vc/intervals", "0 1 1.5 2 3", "2", "1.5")],
)
def test_the_polls_have_the_lectures_options(run, question, values, key, toxic):
    found = [(one["value"], one["correct"], one["toxic"]) for one in options_of(previews(run, question)[0])]
    assert found == [(value, value == key, value == toxic) for value in values.split()]


def test_an_independence_with_nothing_given_has_no_condition(run):
    pins = """pairs=[["A", "B"], ["A", "C"], ["B", "C"]]""", """given=[[], ["B"], []]"""
    (variant,) = previews(run, "graphical/d-separation", "--set", pins[0], "--set", pins[1])
    assert [part["ask"] for part in variant["parts"]] == [r"$A \perp B$", r"$A \perp C \mid \{B\}$", r"$B \perp C$"]


def test_the_example_of_a_rubric_uses_its_variants_numbers():
    pins = {"n": "1000", "faulty": "20", "found": "3", "alarms": "7"}
    (part,) = VariantGenerator(BANK["evaluation/explain-accuracy"], "test", settings=Settings(pins)).draw("A").parts
    assert part.points == 4 and "980 parts" in part.rubric[1].say and "3/20, or precision, 3/10" in part.rubric[2].say


def test_the_bank_has_45_different_questions_each_with_a_title_tags_and_a_solution():
    fields = [question.fields for question in BANK.values()]
    assert len({one.title for one in fields}) == len({one.prompt for one in fields}) == len(fields) >= 45
    assert all(one.title and one.tags and one.solution for one in fields)


@pytest.mark.parametrize("row", LECTURE_TABLE)
def test_the_bank_covers_each_topic_of_the_lecture(row):
    for name, words in LECTURE_TABLE[row].items():
        fields = BANK[name].fields
        assert words in " ".join([*fields.prompt.split(), *(part.ask for part in fields.parts.values())])


@pytest.mark.parametrize("name", [name for name in COMPUTED if name.partition("/")[0] in UNITS])
@pytest.mark.slow
def test_a_units_drawn_keys_agree_with_the_page_worked_without_quizgen(name):
    generator = VariantGenerator(question := BANK[name], "test")
    for variant in map(generator.draw, "AB"):
        run = generator.solve_for(variant.origin, variant.attempt).run
        found = course_routes.ROUTES[name](**{param: plain(run[param]) for param in question.params})
        assert found.keys() == question.fields.parts.keys()
        for part in variant.parts:
            if part.id not in question.answers:
                assert [part.options[ord(letter) - ord("A")].text for letter in part.answer.split(";")] == found[
                    part.id
                ]
                continue
            key, worked = np.array(plain(run[question.answers[part.id]]), float), np.array(found[part.id], float)
            if freedom := getattr(question.fields.parts[part.id], "up_to", None):
                worked *= np.sign(key @ worked) * (np.linalg.norm(key) if freedom == "scale" else 1)
            assert key == pytest.approx(worked, abs=1e-5), part.id


def value_at(key, point):
    return np.array(as_python(finished(at(key, **{name: exact(value) for name, value in point.items()}))), float)


@pytest.mark.parametrize("name", derivation_routes.ROUTES)
@pytest.mark.slow
def test_a_derivations_keys_agree_with_finite_differences_and_an_optimiser(name):
    generator = VariantGenerator(question := BANK[name], "test")
    for origin, (point, route) in product("ABC" if question.params else "A", derivation_routes.ROUTES[name]):
        run = generator.solve_for(origin, 0).run
        found = route(**point, **{param: plain(run[param]) for param in question.params})
        assert found.keys() == question.answers.keys()
        for part, worked in found.items():
            key = value_at(formula := run[question.answers[part]], point)
            if callable(worked):
                free = question.fields.parts[part].up_to_constant_in
                key = key - value_at(formula, point | {free: 2 * point[free]})
                worked = worked(point[free]) - worked(2 * point[free])
            assert key == pytest.approx(np.array(worked), abs=1e-4), part


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_an_example_is_marked_right_just_if_it_does_what_the_page_asks(name):
    generator, chance, verdicts = VariantGenerator(question := BANK[name], "test"), np.random.default_rng(0), set()
    for variant in map(generator.draw, "AB"):
        run, part = generator.solve_for(variant.origin, variant.attempt).run, variant.parts[0]
        params = {param: plain(run[param]) for param in question.params}
        key = np.array(plain(run[question.answers[part.id]]), float)
        for spread in (0, 0.03, 0.3, 1, 3) * 4:
            response = np.round(key + spread * chance.normal(size=key.shape), 0 if spread == 3 else 3).tolist()
            verdicts.add(is_right := example_routes.ROUTES[name](response=response, **params))
            assert (part.rule.judge(str(response)).credit == 1) is is_right, response
    assert verdicts == {True, False}


def test_the_bank_has_twenty_derivations_and_ten_questions_that_ask_for_an_example():
    assert len(derivation_routes.ROUTES.keys() & DERIVATIONS) >= 20 and len(EXAMPLES) >= 10


@pytest.mark.parametrize(
    "name",
    [
        *("rl/value-iteration", "trees/best-split", "ensembles/weighted-vote"),
        *("knn/classify", "map/grid", "graphical/viterbi"),
    ],
)
def test_a_way_round_the_idea_under_test_is_a_shortcut_so_that_check_holds_it_to_chance(name):
    assert any(mistake.is_shortcut for mistake in VariantGenerator(BANK[name], "test").mistakes)


@pytest.mark.slow
def test_the_example_term_loads_and_asks_every_derivation_in_matrices_and_every_example(run, tmp_path):
    run("init", tmp_path, "--whole-term")
    text = (tmp_path / "course.yaml").read_text()
    assert len(parse_course(text).assignments) == 36
    assignments = yaml.safe_load(text)["assignments"].values()
    asked = {name for entry in assignments for name in load_exam(SHIPPED / f"{entry['use']}.yaml").questions}
    assert asked >= {*derivation_routes.ROUTES, *EXAMPLES}


def test_each_unit_has_four_questions_and_a_poll_and_a_typical_file_is_short():
    for unit in UNITS:
        assert sum(name.startswith(f"{unit}/") and unit in one.fields.tags for name, one in BANK.items()) >= 4
        assert all(name.startswith(f"{unit}/") for name in load_exam(SHIPPED / f"polls/{unit}.yaml").questions)
    assert (
        median(len(one.document.text.splitlines()) for name, one in BANK.items() if name.partition("/")[0] in UNITS)
        <= 25
    )


@pytest.mark.parametrize(("name", "points"), [("midterm1", 100), ("midterm2", 100), ("final", 200)])
def test_the_terms_exams_add_up(name, points):
    assert sum(item.entry.points for item in load_exam(SHIPPED / f"exams/{name}.yaml").items) == points


@pytest.mark.parametrize("name", [name for name in COMPUTED if name.partition("/")[0] not in UNITS])
@pytest.mark.slow
def test_pinned_examples_and_drawn_keys_agree_with_a_second_route(name):
    question, confirmed = BANK[name], set()
    for example in question.fields.examples:
        found = second_route(VariantGenerator(question, "test", settings=Settings(example.pins)), "example", 0)
        for part in example.expect.keys() & found.keys():
            assert_agrees(example.expect[part], found[part])
            confirmed.add(part)
    # The letters of a selection differ from draw to draw, so its examples pin the steps behind the options.
    keyed = {part for part in computed_parts(question) if question.fields.parts[part].kind != "select"}
    assert confirmed and confirmed >= keyed

    generator = VariantGenerator(question, "test")
    for variant in map(generator.draw, "ABC"):
        found = second_route(generator, variant.origin, variant.attempt)
        for part in (part for part in variant.parts if part.id in keyed):
            assert_agrees(part.answer, found[part.id])
            assert part.kind != "labelling" or set(part.rule.accepted) == found[part.id]


@pytest.mark.slow
def test_check_passes_on_the_whole_bank(run):
    # A unit's draw costs more, and the test above has already drawn each twice.
    for is_unit, options in ((False, ["--draws", 8]), (True, ["--draws", 2, "--min-variants", 1])):
        names = [name for name in BANK if (name.partition("/")[0] in UNITS) is is_unit]
        output = run("check", *names, *options).output
        assert f"{len(names)} checked, 0 with faults" in output
        assert float(re.search(r"from named mistakes: ([0-9.]+)%", output)[1]) >= 80

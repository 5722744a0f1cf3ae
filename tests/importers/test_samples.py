"""Other people's files. The right answers here were read from the originals."""

import re

import pytest

pytestmark = pytest.mark.slow
ITEMS = {
    "canvas-qti/all-types": 12,
    "gift/moodle-examples.gift": 10,
    "gift/numerical.gift": 10,
    "moodle-xml/amc2moodle-bank.xml": 13,
    "moodle-xml/calculated.xml": 1,
    "moodle-xml/cloze.xml": 12,
    "latex-exam/data-science-mock.tex": 10,
}
PLACES = {"House": "Building", "Horse": "Animal", "Computer": "Technology", "God": "Spirituality"}
RIGHT = {
    "canvas-qti/all-types": [
        *([["Answer 1"]], ["true"], ["answer 2"], ["red", "blue"], [["Flowers", "Animals"]], [["red"], ["blue"]]),
        *([PLACES], ["20"]),
    ],
    "gift/moodle-examples.gift": [
        *([["no one"]], [["entombed"]], ["false"], ["nobody"], ["1827"]),
        [{"Canada": "Ottawa", "Italy": "Rome", "Japan": "Tokyo"}],
        *([["entombed"]], [["full credit answer"]], ["Nazareth"], ["1822"]),
    ],
    "gift/numerical.gift": [
        [key] for key in ["1822", "-1", "3.141", "-3.143", "3.142", "-3.141", "5", "-5", "1822", "9"]
    ],
}


@pytest.fixture(scope="module")
def sample(shared, take):
    def result(name):
        path = shared / "samples/import" / name
        files = path.rglob("*.xml") if path.is_dir() else [path]
        return take({file.relative_to(path.parent).as_posix(): file.read_bytes() for file in files})

    return result


def test_every_item_of_every_sample_is_taken_and_passes_check(run, shared, tmp_path):
    total = sum(ITEMS.values())
    output = run("import", *(shared / "samples/import" / name for name in ITEMS), "--out", tmp_path).output
    assert f"Took {total} of {total} items" in output
    run("check", tmp_path / "exam.yaml", "--draws", 40)


@pytest.mark.parametrize("name", RIGHT)
def test_the_originals_right_answers_score_full_marks(sample, name):
    result = sample(name)
    assert [set(result.credits(index, *answers)) for index, answers in enumerate(RIGHT[name])] == [{1}] * len(
        RIGHT[name]
    )


def test_canvas_keeps_a_second_right_number_and_its_own_computed_answers(sample):
    result = sample("canvas-qti/all-types")
    assert [result.credits(7, answer)[0] for answer in ("10", "0.1", "5", "21")] == [1, 1, 0, 0]
    assert result.credits(8, "9", x=4) == result.credits(8, "13", x=8) == [1]


def test_each_cloze_field_keeps_its_key(sample, shared):
    keys = re.findall(r"NUMERICAL:=([^:]+):", (shared / "samples/import/moodle-xml/cloze.xml").read_text("utf-8"))
    result = sample("moodle-xml/cloze.xml")
    assert [result.credits(index, *keys[4 * index : 4 * index + 4]) for index in range(12)] == [[1] * 4] * 12


def test_moodles_numbers_choices_and_formulas_keep_their_keys(sample):
    result = sample("moodle-xml/amc2moodle-bank.xml")
    right = {3: ["the good answer"], 4: "150", 5: "3.142", 6: "2", 7: "1.414", 10: ["**perhaps**"], 11: ["yes"]}
    assert {result.credits(index, answer)[0] for index, answer in right.items()} == {1}
    assert result.credits(8, ["58.96"], a=6.7, b=8.8) == result.credits(9, ["5.70"], x=5.7, y=5.5) == [1]
    assert sample("moodle-xml/calculated.xml").credits(0, "5", x=2, y=3) == [1]


def test_the_latex_exam_keeps_its_points(sample):
    result = sample("latex-exam/data-science-mock.tex")
    assert [sum(part.points for part in result.variant(index).parts) for index in range(10)] == [10] * 10

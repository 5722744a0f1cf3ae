"""What a student can read of real questions, on a narrow screen and with a screen reader."""

import re

import pytest

from tests.service.browser.devices import PHONE, sees, until

pytestmark = pytest.mark.slow
WIDE = r"""title: Wide
parts:
  pick:
    kind: choice
    ask: Is $\frac{1}{0.1}\left(\ln 2 + \ln 3 + \ln 4 + \ln 5 + \ln 6 + \ln 7\right) + \frac{13}{0.1}$ large?
    options:
      - {text: '$\frac{1}{0.1}\left(\ln 2 + \ln 3 + \ln 4 + \ln 5 + \ln 6\right) + \frac{13}{0.1}$', correct: true}
      - {text: '$\left(SUM\right)$'}
solution: $$SUM$$
""".replace("SUM", " + ".join(f"x_{{{n}}}" for n in range(30)))
BOXES = """title: Boxes
parts:
  signs: {kind: labelling, ask: Label three points., length: 3, accept: "sum(response) > 0"}
  grid: {kind: matrix, ask: Give the matrix., answer: "[[1, 2], [3, 4]]"}
  pairs: {kind: matching, ask: Match them., pairs: [{left: $x^2$, right: square}, {left: $x^3$, right: cube}]}
"""
TABLES = """title: Tables
prompt: |
  << table([[10000 + n for n in range(5)]], header=range(5), names=["example"]) >>

  << table([[10000 + n for n in range(15)]], header=range(15)) >>
parts:
  pick: {kind: true_false, ask: Is the answer $q$?, answer: true}
"""
# Returns the widths of a line at which the mark after its formula begins the next line.
STRANDED = """(line) => {
  const math = line.querySelector("math"), mark = new Range();
  mark.setStart(math.nextSibling, 1);
  mark.setEnd(math.nextSibling, 2);
  return Array.from({ length: 200 }, (_, at) => 100 + at).filter((width) => {
    line.style.width = `${width}px`;
    return mark.getBoundingClientRect().left < math.getBoundingClientRect().left;
  });
}"""
# Returns, for each formula that is wider than its line, whether it scrolls and whether the page says so.
CUT = """async () => {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  const scrolls = (box) => getComputedStyle(box).overflowX === "auto" && box.scrollWidth > box.clientWidth + 1;
  return [...document.querySelectorAll("math")].flatMap((math) => {
    const card = math.closest(".card").getBoundingClientRect();
    let box = math;
    while (box && !scrolls(box)) box = box.parentElement;
    if (!box && math.getBoundingClientRect().right <= card.right) return [];
    return [Boolean(box?.parentElement.querySelector(".scroll-hint"))];
  });
}"""


@pytest.fixture(scope="module")
def ada(live):
    (live.course / "questions/wide.yaml").write_text(WIDE)
    (live.course / "questions/boxes.yaml").write_text(BOXES)
    (live.course / "questions/tables.yaml").write_text(TABLES)
    asked = "pac/conjunctions-lecture, questions/even, questions/sum, questions/essay, questions/boxes"
    live.build(f"title: T\nquestions: [questions/wide, {asked}, questions/tables]\n")
    student = live.students()[0]
    student.start()
    return student


def test_a_phone_gets_a_math_font_and_no_formula_is_cut_without_a_sign(live, ada, device):
    ben = live.students()[1]
    ben.start()
    page = device(ben.home, viewport=PHONE, fake_clock=False)
    ben.hand_in(q1a="A")
    live.release_feedback()
    for count in (1, 3):
        assert page.evaluate(CUT) == [True] * count
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
        bracket, fraction = (page.locator(one).first.bounding_box()["height"] for one in ("mo:text('⌈')", "mfrac"))
        assert bracket > 0.9 * fraction
        page.goto(f"{live.address}{ben.home}/feedback")


def test_on_a_phone_a_wide_table_shrinks_or_says_that_it_goes_on_and_no_line_begins_with_a_mark(ada, device):
    page = device(ada.home, viewport=PHONE, fake_clock=False)
    assert page.evaluate(CUT) == [True]
    cut = "tables => tables.map(one => [one.scrollWidth > one.clientWidth + 1, one.style.fontSize !== ''])"
    assert page.locator("table").evaluate_all(cut) == [[False, True], [True, False]]
    assert page.get_by_text("The table goes on").count() == 1
    assert page.locator("legend").last.evaluate(STRANDED) == []


def test_every_control_is_named_with_its_question_and_its_math_in_words(ada, device):
    page = device(ada.home)
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    roles = ("radio", "checkbox", "textbox", "combobox")
    names = [node["name"]["value"] for node in nodes if node.get("role", {}).get("value") in roles]
    assert len(set(names)) == len(names) == page.locator(".answer :is(input, textarea, select):visible").count()
    assert [name for name in names if not re.fullmatch(r"Question \d( \([a-z]\))?: .{4,}", name)] == []
    assert "Question 4 (a): What is a plus 11111?" in " ".join(names)
    assert any(re.search(r"^Question 2: [A-H]\. ceiling of 1 over 0\.1 .* power 10 .* 156$", name) for name in names)


def test_a_labelling_of_the_wrong_length_gets_a_warning_and_parts_with_several_controls_sync(live, ada, device):
    page, other = device(ada.home), device(ada.home)
    page.locator("[name=q6a]").fill("++")
    sees(page, "It has 2 labels, for 3 points")
    page.locator("[name=q6b]").last.fill("4")
    page.locator("[name=q6c]").last.select_option("A")
    sees(page, "Saved")
    until(other, lambda: other.locator("[name=q6c]").last.input_value() == "A", 15_000)
    assert [box.input_value() for box in other.locator("[name=q6b]").all()] == ["", "", "", "4"]

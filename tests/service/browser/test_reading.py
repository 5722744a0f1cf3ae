"""What a student can read of real questions, on a narrow screen and with a screen reader."""

import pytest

from tests.service.browser.devices import PHONE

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
    asked = "{use: pac/conjunctions-lecture}, {use: mle/exponential, as: choice}, mle/bernoulli-derivation"
    live.build(f"title: T\nquestions: [questions/wide, {asked}, questions/sum, questions/essay]\n")
    student = live.students()[0]
    student.start()
    return student


def test_a_phone_gets_a_math_font_and_no_formula_is_cut_without_a_sign(live, ada, device):
    ben = live.students()[1]
    ben.start()
    page = device(ben.home, viewport=PHONE, fake_clock=False)
    ben.hand_in(q1a="A")
    live.release_feedback()
    for count in (1, 2):
        assert page.evaluate(CUT) == [True] * count
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert page.evaluate("[...document.fonts].map(font => font.status)") == ["loaded"]
        bracket, fraction = (page.locator(one).first.bounding_box()["height"] for one in ("mo:text('⌈')", "mfrac"))
        assert bracket > 0.9 * fraction
        page.goto(f"{live.address}{ben.home}/feedback")

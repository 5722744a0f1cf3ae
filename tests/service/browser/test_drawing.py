"""Placing a line or points on a question's figure."""

import pytest

from tests.service.browser.devices import PHONE, press, sees, until
from tests.writing import write

pytestmark = pytest.mark.slow
DRAWN = """\
steps: {X: '[[0, 0], [4, 4]]'}
prompt: << plot_scatter(X, [-1, 1], limits=[0, 4]) >>
parts:
  line: {kind: matrix, answer: '[1, 1, -4]', accept: 'all([-1, 1] * (X @ response[:2] + response[2]) > 0)', draw: line}
  pair: {kind: matrix, answer: '[[1, 2], [3, 0.5]]', draw: points}
"""
# Returns where in the picture the mark of a data point is, as shares of its width and height.
MARKS = """(image) => {
  const picture = new DOMParser().parseFromString(atob(image.src.split(",")[1]), "image/svg+xml").documentElement;
  const share = (mark, name, side) => mark.getAttribute(name) / parseFloat(picture.getAttribute(side));
  const marks = [...picture.querySelectorAll("circle")];
  return marks.map((mark) => [share(mark, "cx", "width"), share(mark, "cy", "height")]);
}"""


def spot(figure, x, y):
    """Find a point from where the picture itself shows (0, 0) and (4, 4)."""
    marks, box = figure.locator("img").evaluate(MARKS), figure.bounding_box()
    (left, bottom), (right, top) = min(marks), max(marks)
    across, down = left + (right - left) * x / 4, bottom + (top - bottom) * y / 4
    return {"x": across * box["width"], "y": down * box["height"]}


def numbers(page, name):
    return [box.input_value() for box in page.locator(f"[name={name}]").all()]


def test_clicks_and_taps_fill_the_boxes_and_the_figure_follows_what_is_typed(live, device):
    write(live.course / "drawn.yaml", DRAWN)
    live.build("title: Drawn\nquestions: [drawn]\n")
    student = live.students()[0]
    student.start()
    page, phone = device(student.home), device(student.home, viewport=PHONE, has_touch=True)
    line, points = page.locator(".drawing").first, phone.locator(".drawing").last
    line.click(position=spot(line, 3, 0))
    line.click(position=spot(line, 0, 3))
    assert numbers(page, "q1a") == ["-3", "-3", "9"]
    press(page, "Swap the sides")
    assert numbers(page, "q1a") == ["3", "3", "-9"]
    sees(page, "Saved")

    for x, y in ((1.1, 2), (3, 1), (3, 0.45)):
        points.tap(position=spot(points, x, y))
    assert numbers(phone, "q1b") == ["1", "2", "3", "0.5"]
    sees(phone, "Saved")
    until(page, lambda: page.locator(".drawing").last.locator("circle").count() == 2, 15_000)

    phone.locator("[name=q1b]").first.fill("5/2")
    shown = float(points.locator("circle").first.get_attribute("cx"))
    assert shown == pytest.approx(spot(points, 2.5, 2)["x"], abs=1)
    student.hand_in()
    assert live.instructor.rows(f"{live.exam}/files/marks.csv")[0]["verdict"] == "correct"

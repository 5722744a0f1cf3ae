"""The editor and the upload of pages, by keyboard and on a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.code.homework import NO_MEAN, RIGHT, notebook, photo
from tests.service.browser.devices import PHONE, press
from tests.service.code_exam import build_code_exam, marks

pytestmark = [pytest.mark.usefixtures("sandbox"), pytest.mark.slow]


@pytest.fixture(scope="module")
def students(live):
    return build_code_exam(live)


def begin(device, student, **options):
    student.start()
    page = device(student.home, fake_clock=False, **options)
    expect(page.locator(".ace_editor")).to_be_visible()
    return page


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_a_program_is_written_run_and_left_by_keyboard_and_reaches_another_device(device, students):
    page = begin(device, students[0])
    other = device(students[0].home, fake_clock=False)
    page.locator(".ace_scroller").focus()
    for key in ("Enter", "Control+a"):
        page.keyboard.press(key)
    page.keyboard.type("def gradient(X, y, w):\nreturn 2 * X.T @ (X @ w - y) / len(y)")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".trial .tag.right")).to_have_count(2)
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Run the examples")).to_be_focused()
    expect(page.locator("#status")).to_have_text("Saved")
    assert students[0].held("q1a") == RIGHT.partition("\n\n")[2].rstrip()
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator(".ace_content")).to_contain_text("len(y)")


def test_a_phone_types_loads_a_notebook_and_uploads_photos(device, live, students):
    page = begin(device, students[1], viewport=PHONE, has_touch=True, is_mobile=True)
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator(".ace_scroller").tap()
    page.keyboard.insert_text("# by thumb")
    expect(page.locator("#q1a")).to_have_value(re.compile("# by thumb"))
    page.locator(".editor [type=file]").set_input_files(file("work.ipynb", notebook("!ls", RIGHT).encode()))
    expect(page.locator(".ace_content")).to_contain_text("len(y)")
    page.locator("#q2b").set_input_files(
        [file("a.png", photo(kind="PNG")), file("b.png", b"no"), file("c", photo(kind="PDF"))]
    )
    expect(page.locator(".upload-status")).to_contain_text("Not uploaded: b.png is damaged")
    expect(page.locator(".pages img[src]")).to_have_count(2)
    press(page, "Run the examples")
    expect(page.locator(".trial .tag.right")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert [(found["id"], found["nodes"]) for found in Axe().run(page).response["violations"]] == []
    press(page, "Remove page 1")
    press(page, "Hand in")
    expect(page.locator("#quiz")).to_have_count(0)
    live.work()
    assert (marks(live)["s1"]["score"], marks(live, "plot")["s1"]["answer"]) == ("10", "1 uploaded page")


def test_homework_takes_an_upload_first_and_shows_a_program_s_result_by_itself(device, live):
    student, *_ = build_code_exam(live, minutes="", tries="3")
    page = device(student.home, fake_clock=False)
    page.locator("#q2b").set_input_files(file("a.png", photo(kind="PNG")))
    expect(page.locator(".pages img[src]")).to_have_count(1)
    press(page, "Check question 2")
    expect(page.locator("#verdict-q2b")).to_contain_text("It waits to be marked")
    press(page, "Plain text box")
    page.locator("#q1a").fill(NO_MEAN)
    press(page, "Check question 1")
    expect(page.locator("[data-running]")).to_be_visible()
    live.work()
    expect(page.locator("#verdict-q1a")).to_contain_text("Divide by the number", timeout=10_000)

"""Homework and a study session at phone width, by keyboard alone, and on a bad network."""

import re
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.service.browser.devices import PHONE, Network, is_in_view, sees
from tests.service.homework_course import DUE, write_course
from tests.service.visiting import Site


@pytest.fixture(scope="module")
def live(tmp_path_factory, sqlite_tables):
    folder = tmp_path_factory.mktemp("homework")
    write_course(course := shutil.copytree(Path(__file__).parents[1] / "course", folder / "course"))
    site = Site(shutil.copytree(sqlite_tables, folder / "data"), course)
    server = make_server("127.0.0.1", 0, site.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    site.address = f"http://127.0.0.1:{server.port}"
    yield site
    server.shutdown()
    site.database.engine.dispose()


def tab_to(page, role, name):
    target = page.get_by_role(role, name=name).first
    expect(target).to_be_visible()
    for _ in range(30):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            return
    pytest.fail(f"the Tab key does not reach {name}")


def activate(page, role, name):
    tab_to(page, role, name)
    page.keyboard.press("Enter")


def open_homework(device, live, position):
    link = live.instructor.rows(f"{live.home}/people/links.csv")[position]["link"]
    page = device(link.removeprefix("http://localhost"), viewport=PHONE)
    activate(page, "link", "The sheet")
    sees(page, "Saved")
    return page, number_on(page)


def number_on(page):
    return int(re.search(r"a\s*=\s*(7\d{4})", page.locator("main").text_content())[1])


def test_homework_and_a_study_session_by_keyboard_on_a_phone(device, staff, live, audit):
    page, a = open_homework(device, live, 0)
    tab_to(page, "textbox", "Question 1 (a)")
    page.keyboard.type(str(a + 16))
    page.keyboard.press("Enter")
    sees(page, "Saved")
    expect(page.locator("#result-1")).to_contain_text("Try 1 of 3.")
    activate(page, "button", "Check question 1")
    sees(page, "Each feature has three choices")
    expect(page.locator("#result-1")).to_be_focused()
    assert is_in_view(page.locator("#result-1"))
    audit(page, "homework")
    page.set_viewport_size(PHONE)
    tab_to(page, "textbox", "Question 1 (a)")
    page.keyboard.type(str(a + 81))
    expect(page.get_by_text("three choices")).to_have_count(0)
    tab_to(page, "textbox", "Question 1 (b)")
    page.keyboard.type(str(2 * a + 162))
    activate(page, "button", "Check question 1")
    sees(page, "Your best: 2 of 2 points")
    expect(page.locator("#overview")).to_contain_text("2 of 3 points")
    live.work()

    activate(page, "link", "Practise your mistakes")
    # With 4 features, 2^M and M^2 explain the answer equally.
    sees(page, "2 mistakes to work on")
    audit(page, "study")
    activate(page, "button", "Give me a question")
    tab_to(page, "textbox", "Question 1 (a)")
    page.keyboard.type(str(number_on(page) + 243))
    audit(page, "study question")
    activate(page, "button", "Check")
    sees(page, "Correct.")
    audit(page, "study answer")
    activate(page, "link", "Your mistakes")
    sees(page, "Avoided on 1 of 2 days")
    audit(staff(f"{live.home}/mistakes", viewport=PHONE), "mistakes")


def test_a_check_on_a_bad_network_spends_one_try_and_a_stale_page_spends_no_late_day(device, live):
    page, a = open_homework(device, live, 1)
    network = Network(page, "**/homework")
    network.mode = "lose the reply"
    page.get_by_role("textbox", name="Question 1 (a)").fill("5")
    page.get_by_role("button", name="Check question 1").dblclick()
    sees(page, "Not checked yet")
    network.mode = "pass"
    sees(page, "after 1 try")
    expect(page.locator("#result-1")).to_contain_text("Try 2 of 3.")
    network.mode = "drop"
    live.now = DUE + 60
    page.get_by_role("textbox", name="Question 1 (a)").fill(str(a + 81))
    page.get_by_role("button", name="Check question 1").click()
    network.mode = "pass"
    sees(page, "it is now later than this page said")
    expect(page.locator("#result-1")).to_contain_text("Try 2 of 3. Checking now uses 1 of your 1 late day")
    assert is_in_view(page.locator("#result-1"))

"""A student's quiz and a poll in Firefox and WebKit, which are driven by their own makers' drivers."""

import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.wait import WebDriverWait

from tests.writing import write

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]
QUESTION = """\
symbols: {X: 'matrix(n, d)', w: vector(d)}
prompt: Take $\\frac{1}{2}$ of it. << plot_scatter([[0, 0], [4, 4]], limits=[0, 4]) >>
parts:
  slope: {kind: formula, answer: 'diff(norm(X @ w)^2, w)'}
  point: {kind: matrix, answer: '[2, 2]', accept: all(abs(response - 2) < 1.5), draw: points}
  fact: {kind: true_false, answer: true}
"""


@contextmanager
def firefox(find, monkeypatch):
    options = webdriver.FirefoxOptions()
    options.binary_location = find("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(find("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(find, monkeypatch):
    """WebKit has no headless mode, so it gets a display of its own."""
    service = webdriver.WebKitGTKService(find("WebKitWebDriver"))
    command = [find("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as display:
        try:
            monkeypatch.setenv("DISPLAY", f":{display.stdout.readline().strip()}")
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request, missing, monkeypatch):
    def find(*names):
        return next(filter(None, map(shutil.which, names)), None) or missing(names[0])

    monkeypatch.setenv("SE_OFFLINE", "true")
    with request.param(find, monkeypatch) as started:
        yield started


def test_a_student_answers_hands_in_reads_feedback_and_votes(live, driver):
    def wait(condition):
        return WebDriverWait(driver, 20, poll_frequency=0.1).until(lambda _: condition())

    def find(selector):
        return wait(lambda: driver.find_element("css selector", selector))

    def sees(words):
        wait(lambda: words in (driver.execute_script("return document.body?.innerText") or ""))

    def click(selector):
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element := find(selector))
        element.click()

    write(live.course / "engines.yaml", QUESTION)
    live.build("title: Engines\nquestions: [engines]\n")
    home = live.address + live.students()[0].home
    driver.get(home)
    click("main form button")
    find(".drawing")
    assert find("mfrac > :first-child").rect["y"] < find("mfrac > :last-child").rect["y"]
    find("#q1a").send_keys("2X^T Xw")
    click(".drawing svg")
    click("[name=q1c]")
    sees("Read as")
    click("[name=submit]")
    wait(lambda: alert_is_present()(driver)).accept()
    sees("3 of 3 parts are saved")
    live.release_feedback()
    driver.get(f"{home}/feedback")
    sees("3 / 3")
    assert live.scores()[0] == "3"

    lecture, room = live.poll(question="questions/even")
    live.advance(lecture)
    driver.get(live.address + room)
    find("[name=student]").send_keys("001")
    click("main form button")
    click("[name=q1a]")
    click("main form button")
    sees("Your answer is in: A")
    live.advance(lecture)
    sees("Key:")

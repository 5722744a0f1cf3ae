"""Two graders mark a large class by rubric in Chromium, on a service that is started here."""

from __future__ import annotations

import re
import shutil
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import psutil

from benchmarks import classes
from benchmarks.measuring import Figure
from benchmarks.service import build, course_of, finished, serving
from quizgen.tables.writing import csv_file

STUDENTS = 3_000
MARKED = 100
_WORK = f"the next answer to mark, of {STUDENTS:,} students"
_ANSWER = "The log-likelihood is concave, so I set its derivative to zero and solve for the parameter. " * 6
# From the key press until the frame that draws the next answer.
_TIMER = """void (wait = new Promise((done) => addEventListener("keydown", (press) => addEventListener(
  "filled", () => requestAnimationFrame(() => done(performance.now() - press.timeStamp)), { once: true }
), { once: true })))"""
_QUESTION = """
params: {heads: 'integer(100, 9000)'}
prompt: A coin shows << heads >> heads in 10000 tosses. Derive the maximum likelihood estimate of $\\theta$.
parts:
  proof:
    kind: text
    rubric:
      - {say: 'Writes the likelihood $\\theta^{<< heads >>} (1 - \\theta)^{<< 10000 - heads >>}$', points: 2}
      - {say: Sets its derivative to zero, points: 2}
      - {say: Checks that it is a maximum, points: 1}
solution: The derivative vanishes at $\\hat\\theta = << heads >> / 10000$.
"""


def _answered(instructor: httpx.Client, folder: Path) -> tuple[str, list[str]]:
    """Build an exam and upload its answers. Return the address of its marking page, and two graders' links."""
    home, token = course_of(instructor)
    exam = instructor.base_url.join(
        build(instructor, "title: Coins\nquestions: [coin]", classes.roster(folder, STUDENTS))
    )
    rows = [("student", "coin"), *((f"s{number:05}", f"{number}. {_ANSWER}") for number in range(STUDENTS))]
    finished(instructor, instructor.post(f"{exam}/responses", data=token, files={"responses": csv_file(rows)}))
    while "Mark coin" not in instructor.get(f"{exam}/marking").text:
        time.sleep(1)
    for name in ("First grader", "Second grader"):
        team = instructor.post(f"{home}/staff", data=token | {"name": name}).raise_for_status().text
    return f"{exam}/marking", re.findall(r"http://[^<\s]+/signin/\w+", team)


def marking(folder: Path, _runs: int) -> Iterator[Figure]:
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        yield Figure(_WORK, "not run: it needs Chromium")
        return
    (folder / "bank").mkdir()
    (folder / "bank/coin.yaml").write_text(_QUESTION)
    with serving(folder, "--bank", folder / "bank") as (process, instructor), sync_playwright() as playwright:
        address, links = _answered(instructor, folder)
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-background-networking"])
        pages, waits = [browser.new_page() for _ in links], []
        for page, link in zip(pages, links, strict=True):
            page.goto(link)
            page.goto(address)
            with page.expect_navigation():
                page.get_by_role("link", name="Mark coin").click()
        spent = -sum(psutil.Process(process.pid).cpu_times()[:2])
        for turn in range(MARKED):
            page = pages[turn % 2]
            page.keyboard.type("13")
            page.evaluate(_TIMER)
            page.keyboard.press("Enter")
            waits.append(page.evaluate("wait"))
        spent += sum(psutil.Process(process.pid).cpu_times()[:2])
        if instructor.get(address.replace("marking", "files/scores.csv")).text.count(",3,5,final") != MARKED:
            raise SystemExit("The scores are not those that were given.")
    slow = statistics.quantiles(waits, n=20)[-1]
    measured = f"median {statistics.median(waits):.0f} ms; 95th percentile {slow:.0f} ms"
    yield Figure(_WORK, measured, "under 200 ms", slow < 200)
    yield Figure("the service's processor time for each", f"{1000 * spent / MARKED:.0f} ms")

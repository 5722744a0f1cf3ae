"""A class checks homework answers in the last minute before the due time, on a service that is started here."""

from __future__ import annotations

import csv
import io
import json
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import httpx

from benchmarks.measuring import QUIZGEN, Figure
from benchmarks.service import client, hidden_fields
from quizgen.tables.writing import write_csv

STUDENTS = 500
CHECKS_EACH = 2
WINDOW_SECONDS = 60
_COURSE = """\
title: A deadline
timezone: UTC
late: {days: 2, credit: [0.5]}
assignments:
  hw: {use: homework/pac, due: 2100-01-01 00:00, tries: 3}
"""


def _wait_for_homework(instructor: httpx.Client, link: str) -> str:
    while not (found := re.search(r'href="(/exams/[^/"]+)"', instructor.get(link).text)):
        time.sleep(1)
    return found[1]


def _check(browser: httpx.Client, address: str, form: dict[str, str], question: int, at: float) -> float:
    """Return the time from when the student pressed Check to when they had their verdict."""
    time.sleep(max(0, at - time.time()))
    name = f"q{question + 1}a"
    data = {"csrf": form["csrf"], f"was-{name}": "", name: str(100 + int(at * 1000) % 9000), "check": f"{question}-0-0"}
    reply = browser.post(address, data=data, headers={"Accept": "application/json"}).raise_for_status()
    waited = time.time() - at
    assert "after 1 try" in json.loads(reply.text)["panels"]
    return waited


def deadline(folder: Path, runs: int) -> Iterator[Figure]:
    (folder / "course.yaml").write_text(_COURSE)
    write_csv(folder / "roster.csv", [("id",), *((f"s{number:03}",) for number in range(STUDENTS))])
    command = [QUIZGEN, "serve", "--port", "0", "--database", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().split()[-1]
            with client(base_url=link.split("/signin/")[0]) as instructor, client() as browser:
                exam = _wait_for_homework(instructor, link)
                rows = csv.DictReader(io.StringIO(instructor.get(f"{exam}/files/links.csv").text))
                forms = {f"{row['link']}/homework": hidden_fields(browser.get(row["link"])) for row in rows}
                due = int(time.time()) + WINDOW_SECONDS + 3
                schedule = {"online": "on", "tries": "3", "due": datetime.fromtimestamp(due, UTC).isoformat()}
                instructor.post(
                    f"{exam}/schedule", data=hidden_fields(instructor.get(exam)) | schedule
                ).raise_for_status()
                presses = [
                    (address, form, question) for question in range(CHECKS_EACH) for address, form in forms.items()
                ]
                start, step = due - WINDOW_SECONDS - 0.2, WINDOW_SECONDS / len(presses)
                with ThreadPoolExecutor(100) as pool:
                    waits = list(
                        pool.map(lambda at: _check(browser, *presses[at], start + at * step), range(len(presses)))
                    )
        finally:
            process.terminate()
    slow = statistics.quantiles(waits, n=20)[-1]
    work = f"{STUDENTS} students check {CHECKS_EACH} answers each in the last minute before a due time"
    measured = f"median {1000 * statistics.median(waits):.0f} ms, 95th percentile {1000 * slow:.0f} ms"
    yield Figure(work, measured, "under 300 ms", slow < 0.3)

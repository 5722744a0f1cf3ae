"""A class hands in at once, on a service that is started here, on this machine alone."""

from __future__ import annotations

import csv
import html
import io
import re
import statistics
import subprocess
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks import classes
from benchmarks.measuring import QUIZGEN, Figure

STUDENTS = 500
WINDOW_SECONDS = 10
Form = dict[str, str]


def client(**options: object) -> httpx.Client:
    # No connection is kept, since each student has their own.
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
    return httpx.Client(follow_redirects=True, timeout=60, trust_env=False, limits=limits, **options)


def hidden_fields(page: httpx.Response) -> Form:
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', page.raise_for_status().text)
    return {name: html.unescape(value) for name, value in found}


def csv_rows(response: httpx.Response) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(response.raise_for_status().text)))


@contextmanager
def serving(folder: Path, *options: object) -> Iterator[tuple[subprocess.Popen[str], httpx.Client]]:
    """Yield the service's process, and the instructor's browser."""
    command = [QUIZGEN, "serve", "--port", "0", "--data", folder / "data", "--database", "", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            link = process.stdout.readline().split()[-1]
            with client(base_url=link.split("/signin/")[0]) as instructor:
                instructor.get(link).raise_for_status()
                yield process, instructor
        finally:
            process.kill()


def finished(browser: httpx.Client, reply: httpx.Response) -> httpx.Response:
    """Follow a job's page until the job has ended."""
    while reply.raise_for_status().status_code == 202:
        reply = browser.get(reply.url)
    return reply


def course_of(instructor: httpx.Client) -> tuple[str, Form]:
    """Return the course's address, and the token for its forms."""
    home = instructor.get("/")
    return home.url.path, {"csrf": hidden_fields(home)["csrf"]}


def build(instructor: httpx.Client, text: str, roster: Path | None = None) -> str:
    home, token = course_of(instructor)
    files = {"roster": roster.read_bytes()} if roster else None
    return finished(instructor, instructor.post(f"{home}/new", data=token | {"text": text}, files=files)).url.path


def _sitting(instructor: httpx.Client, folder: Path) -> tuple[str, dict[str, tuple[str, Form]]]:
    """Open a quiz and start every student on it. Return its path, and each student's link and filled-in form."""
    exam = build(instructor, classes.typed_exam(folder).read_text(), classes.roster(folder, STUDENTS))
    _, token = course_of(instructor)
    instructor.post(f"{exam}/schedule", data=token | {"online": "on"}).raise_for_status()
    forms = {}
    with client() as browser:
        for number, row in enumerate(csv_rows(instructor.get(f"{exam}/files/links.csv"))):
            form = hidden_fields(browser.post(f"{row['link']}/start", data=hidden_fields(browser.get(row["link"]))))
            fields = [name.removeprefix("was-") for name in form if name.startswith("was-")]
            answers = {name: str(100 * number + index) for index, name in enumerate(fields)}
            forms[row["student"]] = row["link"], form | answers | {"submit": "yes"}
    return exam, forms


def _hand_in(forms: dict[str, tuple[str, Form]], window: float) -> dict[str, float]:
    """Hand in at an even rate. Return the wait of each student who was told that their answers are in.

    The wait runs from when the student was due to press the button, so a late client cannot hide a slow service.
    """
    start = time.perf_counter() + 0.5

    def one(place: int, student: str) -> tuple[str, float | None]:
        due, (link, form) = start + window * place / len(forms), forms[student]
        time.sleep(max(0, due - time.perf_counter()))
        try:
            browser.post(f"{link}/answers", data=form).raise_for_status()
        except httpx.HTTPError:
            return student, None
        return student, time.perf_counter() - due

    with client() as browser, ThreadPoolExecutor(100) as pool:
        return {student: wait for student, wait in pool.map(one, range(len(forms)), forms) if wait is not None}


def _lost(instructor: httpx.Client, exam: str, forms: dict[str, tuple[str, Form]], students: list[str]) -> int:
    """Count the answers of these students that the gradebook lacks."""
    stored = {(row["student"], row["answer"]) for row in csv_rows(instructor.get(f"{exam}/files/marks.csv"))}
    sent = {(who, form[name]) for who in students for form in [forms[who][1]] for name in form if f"was-{name}" in form}
    if not sent:
        raise SystemExit("No answer was acknowledged.")
    return len(sent - stored)


def load(folder: Path, _runs: int) -> Iterator[Figure]:
    with serving(folder) as (_, instructor):
        exam, forms = _sitting(instructor, folder)
        waits = _hand_in(forms, WINDOW_SECONDS)
        errors = STUDENTS - len(waits) + _lost(instructor, exam, forms, list(waits))
    slow = statistics.quantiles(waits.values(), n=20)[-1]
    yield Figure(
        f"{STUDENTS} students hand in 20 answers each in {WINDOW_SECONDS} s",
        f"{errors} errors; 95th percentile {slow * 1000:.0f} ms",
        "no error; under 300 ms",
        not errors and slow < 0.3,
    )


def crash(folder: Path, _runs: int) -> Iterator[Figure]:
    with serving(folder) as (process, instructor):
        exam, forms = _sitting(instructor, folder)
        # Faster than the service can answer, so that the kill finds writes under way.
        threading.Timer(2, process.kill).start()
        told = list(_hand_in(forms, WINDOW_SECONDS / 4))
    with serving(folder) as (_, instructor):
        lost = _lost(instructor, exam, forms, told)
    measured = f"{lost} answers lost, of {len(told)} acknowledged hand-ins"
    yield Figure("`kill -9` in mid-load", measured, "none lost", not lost and len(told) < STUDENTS)

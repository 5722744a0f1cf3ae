"""The service late in a large term: students read their work, and write a quiz while the staff are busy."""

from __future__ import annotations

import gc
import random
import re
import statistics
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx
import psutil

from benchmarks import classes
from benchmarks.measuring import Figure
from benchmarks.service import Form, build, client, course_of, csv_rows, finished, hidden_fields, serving
from quizgen.course import model
from quizgen.releases.rosters import read_roster
from quizgen.service.assignments.actions import NewAssignment, add_assignment
from quizgen.service.assignments.model import Schedule
from quizgen.service.assignments.releases import stage_release
from quizgen.service.attempts.model import Attempt
from quizgen.service.attempts.submissions import append_submission
from quizgen.service.attempts.tables import ATTEMPTS
from quizgen.service.bank.course_files import append_files, bank_of
from quizgen.service.builds.jobs import draw_release
from quizgen.service.context import Service, Settings
from quizgen.service.courses.actions import write_roster, write_rules
from quizgen.service.courses.reads import all_courses, get_course
from quizgen.service.jobs.running import run_pending_jobs
from quizgen.service.startup import open_service
from quizgen.tables.writing import csv_file
from quizgen.workflows.build import BuildRequest

STUDENTS, EXAMS, TABLES = 1_000, 30, 10
READERS, WRITERS = 200, 300
PAGES_A_SECOND, SAVES_A_SECOND = 20, 30
_DAY = 86_400
_TYPED = re.sub(r"- (\S+)", r"- {use: \1, as: number}", classes.EXAM.read_text())


def _write_term(service: Service, folder: Path) -> None:
    """Store the term directly. Its exams share one drawing of the papers, but each has its own rows and answers."""
    database, chance, now = service.database, random.Random(0), time.time()
    students, course = read_roster(classes.roster(folder, STUDENTS)), all_courses(database)[0]
    categories = {"quizzes": model.Category(70, drop_lowest=2), "projects": model.Category(30)}
    with database.writing() as connection:
        write_roster(connection, course, students)
        write_rules(
            connection, course, model.Course("A term", late=model.LatePolicy(6, 3, (0.5,)), categories=categories)
        )
    course = get_course(database, course.id)
    release = draw_release(bank_of(service, course), _TYPED, BuildRequest(students, targets=("html",)))
    answers = {
        student.id: [
            {
                (variant.slot, part.id): classes.typed_answer(part, chance)
                for variant in release.variants_on(student.paper)
                for part in variant.parts
            }
            for _ in range(3)
        ]
        for student in release.students
    }
    for number in range(EXAMS):
        name, due, staged = f"quiz{number}", now - (number + 5) * _DAY, stage_release(service, course, release)
        schedule = Schedule(online=True, due=due, closes=due + 4 * _DAY, feedback=True)
        with database.writing() as connection:
            add_assignment(
                connection,
                course.id,
                NewAssignment(name, name, "exam", name, release.points, schedule, "quizzes"),
                staged,
                due,
            )
            for student, choices in answers.items():
                sent, whose = due + chance.uniform(-10, 1) * _DAY, {"assignment": name, "student": student}
                connection.execute(
                    ATTEMPTS.insert(), whose | {"attempt": 1, "has_draft": False, "started": sent, "submitted": sent}
                )
                append_submission(connection, Attempt(name, student), chance.choice(choices), sent)
    for name in (f"project{number}" for number in range(TABLES)):
        table = csv_file([("student", "score"), *((student.id, chance.randint(20, 50)) for student in students)])
        new = NewAssignment(name, name, "scores", name, 50, Schedule(), "projects", f"{name}.csv", scaled_points=50)
        with database.writing() as connection:
            append_files(connection, course.id, {new.source: table}, "Instructor", now)
            add_assignment(connection, course.id, new, None, now)
    run_pending_jobs(service)


def _at_a_rate(requests: Iterator[Callable[[], httpx.Response]], rate: float) -> list[float]:
    """Return each request's wait from when it was due, so that a late client cannot hide a slow service."""

    def wait_for(request: Callable[[], httpx.Response], due: float) -> float:
        request().raise_for_status()
        return time.perf_counter() - due

    start, waits = time.perf_counter(), []
    with ThreadPoolExecutor(50) as pool:
        for number, request in enumerate(requests):
            time.sleep(max(0, (due := start + number / rate) - time.perf_counter()))
            waits.append(pool.submit(wait_for, request, due))
    return [wait.result() for wait in waits]


def _waits(work: str, waits: Sequence[float]) -> Figure:
    slow = statistics.quantiles(waits, n=20)[-1]
    measured = f"95th percentile {slow * 1000:.0f} ms; slowest of {len(waits):,}, {max(waits) * 1000:.0f} ms"
    return Figure(work, measured, "under 100 ms, and none over 1 s", slow < 0.1 and max(waits) < 1)


def _megabytes(server: psutil.Process, *, with_workers: bool) -> float:
    total = 0
    for process in (server, *(server.children(recursive=True) if with_workers else ())):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 10**6


def _sign_in(browser: httpx.Client, link: str) -> Form:
    reply = browser.get(link, follow_redirects=False)
    browser.cookies.clear()
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


def _keep_staff_busy(instructor: httpx.Client) -> None:
    """Build an exam for the class, drop a question from two old ones, and decide some answers."""
    _, token = course_of(instructor)
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(build, instructor, _TYPED)
        for exam in ("/exams/quiz3", "/exams/quiz17"):
            dropping = token | {"action": "drop", "question": "map/beta"}
            preview = finished(instructor, instructor.post(f"{exam}/corrections", data=dropping))
            finished(instructor, instructor.post(preview.url, data=token | {"why": "Unclear"}))
            for student in ("s00001", "s00002"):
                marking = token | {"action": "score", "student": student, "question": "map/gamma", "value": "0.5"}
                preview = finished(instructor, instructor.post(f"{exam}/corrections", data=marking))
                finished(instructor, instructor.post(preview.url, data=token | {"why": "Read again"}))
        instructor.get(f"{course_of(instructor)[0]}/gradebook").raise_for_status()
        instructor.get(f"{building.result()}/files/scores.csv").raise_for_status()


def term(folder: Path, runs: int) -> Iterator[Figure]:
    service, chance = open_service(Settings(folder / "data")), random.Random(0)
    _write_term(service, folder)
    service.database.engine.dispose()
    # Or this client would stop now and then, to look through all that the set-up has left in memory.
    gc.freeze()
    with serving(folder) as (process, instructor), client(base_url=instructor.base_url) as browser:
        server, (home, token) = psutil.Process(process.pid), course_of(instructor)
        links = chance.sample(csv_rows(instructor.get(f"{home}/people/links.csv")), max(READERS, WRITERS))
        cookies = [_sign_in(browser, row["link"]) for row in links]

        def visits(path: str) -> Iterator[Callable[[], httpx.Response]]:
            for cookie in cookies[:READERS]:
                yield partial(browser.get, path.format(chance.randrange(EXAMS)), headers=cookie)

        pages = {"home page": home, "study page": f"{home}/study"}
        pages |= {"page for a quiz": "/s/quiz{}", "feedback": "/s/quiz{}/feedback"}
        for name, path in pages.items():
            yield _waits(
                f"a student's {name}, in a term of {STUDENTS:,} × {EXAMS}", _at_a_rate(visits(path), PAGES_A_SECOND)
            )
        times = [instructor.get(f"{home}/gradebook").raise_for_status().elapsed.total_seconds() for _ in range(runs)]
        work, usual = f"the gradebook page, {STUDENTS:,} × {EXAMS + TABLES}", statistics.median(times)
        yield Figure(work, f"{usual:.2f} s", "under 3 s", usual < 3)

        exam = build(instructor, _TYPED)
        instructor.post(f"{exam}/schedule", data=token | {"online": "on"}).raise_for_status()
        paper, forms = exam.replace("/exams/", "/s/"), []
        for cookie in cookies[:WRITERS]:
            forms.append({"csrf": hidden_fields(browser.get(paper, headers=cookie))["csrf"], "was-q1a": "?"})
            browser.post(f"{paper}/start", data=forms[-1], headers=cookie, follow_redirects=False)
        before, peaks = _megabytes(server, with_workers=False), []
        staff = threading.Thread(target=_keep_staff_busy, args=[instructor])

        def saves() -> Iterator[Callable[[], httpx.Response]]:
            while staff.is_alive():
                who = chance.randrange(WRITERS)
                form, headers = (
                    forms[who] | {"q1a": str(chance.random())},
                    cookies[who] | {"Accept": "application/json"},
                )
                yield partial(browser.post, f"{paper}/answers", data=form, headers=headers)

        def watch_memory() -> None:
            while staff.is_alive():
                peaks.append((_megabytes(server, with_workers=False), _megabytes(server, with_workers=True)))
                time.sleep(1)

        staff.start()
        threading.Thread(target=watch_memory, daemon=True).start()
        yield _waits(
            f"{SAVES_A_SECOND} saves a second, while staff build, regrade and mark", _at_a_rate(saves(), SAVES_A_SECOND)
        )
        if instructor.get("/exams/quiz17/files/corrections.csv").text.count("Instructor") != 3:
            raise SystemExit("The staff's work did not finish.")
        alone, together = map(max, zip(*peaks, strict=True))
        after = _megabytes(server, with_workers=False)
        measured = f"{before:.0f} MB before, {alone:.0f} MB at most, {after:.0f} MB after"
        yield Figure("the server's memory meanwhile", measured, "under 500 MB", alone < 500)
        yield Figure("the same with its worker processes", f"{together:.0f} MB at most")

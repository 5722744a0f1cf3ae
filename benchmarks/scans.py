"""Reading scans: how often it is right, and how fast. The pages are simulated, with MNIST digits that were held out."""

from __future__ import annotations

import resource
import shutil
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import classes, mnist
from benchmarks.measuring import QUIZGEN, Figure, megabytes, run
from quizgen.folders.grading import open_gradebook
from quizgen.grading.results import PartResult
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import Grid, Numeric
from quizgen.releases.storage import load_release
from quizgen.scanning.simulator.piles import simulate
from quizgen.scanning.simulator.students import Meant
from quizgen.targets.scan.printings import recorded
from quizgen.variants.model import Part

EXAM = Path(__file__).with_name("scan_exam.yaml")
PAPERS = 300
_PAUSE = 0.25


def sat(folder: Path, count: int, *, held_out: bool = True) -> tuple[Path, Path, list[Meant]]:
    """Return a release, the folder of its scans, and what the students meant."""
    release, scans, digits = folder / "release", folder / "scans", mnist.digits(held_out=held_out)
    roster = classes.roster(folder, count)
    run([QUIZGEN, "build", EXAM, "--roster", roster, "--to", "scan", "--seed", "scans", "--out", release])
    owners = [student.id for student in load_release(release).students]
    meant = simulate(
        release, owners, scans, hand=lambda digit, chance: chance.choice(digits[digit]), seed=int(held_out)
    )
    return release, scans, meant


def _events(meant: Meant, part: Part, result: PartResult) -> Iterator[tuple[str, bool]]:
    """Yield each measure that an answer counts in, and whether it is a hit."""
    assert meant.text is not None
    true, read, is_alone = (
        mark_part(part.rule, meant.text),
        mark_part(part.rule, result.answer),
        result.score is not None,
    )
    yield "lost", is_alone and read.credit < true.credit
    if true.verdict == "incorrect":
        yield "gained", is_alone and read.credit > true.credit
    if not meant.is_clear:
        yield "messy", not is_alone
    elif not isinstance(part.widget, (Numeric, Grid)):
        yield "bubbles", is_alone
    elif true.verdict == "correct":
        yield part.widget.name, is_alone
    elif true.verdict == "incorrect":
        yield "confirm", result.answer == meant.text


def accuracy(release: Path, meant: Sequence[Meant]) -> Iterator[Figure]:
    book = open_gradebook(release)
    results = {(one.student.id, part.question, part.part): part for one in book.grades.students for part in one.parts}
    events = Counter(
        event
        for one in meant
        if one.text is not None
        for event in _events(one, results[one[:3]].asked(book.release), results[one[:3]])
    )
    for name, work, target, meets in (
        ("lost", "answers that lost points unseen", "0", lambda share: share == 0),
        ("gained", "wrong answers that gained points unseen", "under 0.2%", lambda share: share < 0.002),
        ("bubbles", "clear bubble parts that need no person", "99%", lambda share: share >= 0.99),
        ("numeric", "right numbers that need no person", "90%", lambda share: share >= 0.9),
        ("grid", "right vectors that need no person", "", None),
        ("confirm", "wrong numbers whose reading needs only confirming", "", None),
        ("messy", "faint, erased or crossed-out answers sent to a person", "", None),
    ):
        hits, count = events[name, True], events[name, True] + events[name, False]
        yield Figure(work, f"{hits:,} of {count:,} ({hits / count:.2%})", target, meets and meets(hits / count))


def papers(folder: Path, _runs: int) -> Iterator[Figure]:
    """The larger class takes about six minutes."""
    for count in (PAPERS, 10 * PAPERS):
        options = "--roster", classes.roster(folder, count), "--to", "scan", "--out", folder / f"release-{count}"
        peak = megabytes([QUIZGEN, "build", EXAM, *options], _PAUSE)
        yield Figure(f"memory to build {count:,} papers to scan", f"{peak:.0f} MB", "600 MB", peak < 600)


def scan(folder: Path, _runs: int) -> Iterator[Figure]:
    """One run takes minutes, and so needs no repeat."""
    release, scans, meant = sat(folder, PAPERS)
    pages = sum(printing.pages for printing in recorded(load_release(release)).values())
    fresh = shutil.copytree(release, folder / "fresh")
    start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    peak = megabytes([QUIZGEN, "scan", release, scans], _PAUSE)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    busy = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    measured = f"{pages / seconds:.1f} a second ({seconds:.0f} s, {busy:.0f} CPU s)"
    yield Figure(f"scan and grade {pages:,} pages", measured, "4 a second", pages / seconds >= 4)
    yield from accuracy(release, meant)
    photos = sorted(scans.glob("*.jpg"))[: pages // 10]
    yield Figure(f"memory for {len(photos):,} pages", f"{megabytes([QUIZGEN, 'scan', fresh, *photos], _PAUSE):.0f} MB")
    yield Figure(f"memory for {pages:,} pages", f"{peak:.0f} MB", "1,000 MB", peak < 1000)

"""From the pages that were read to records and grades, with a word on every page that is amiss."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from quizgen.errors import QuizgenError
from quizgen.grading.records import Answer, Records, Responses, Submission
from quizgen.grading.respondents import Respondents
from quizgen.grading.results import counted
from quizgen.grading.scanned_papers import scanned, scans_agree, unused_papers
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.scanning import require_extra
from quizgen.scanning.outcomes import PageRead, Skipped
from quizgen.targets.scan.printings import recorded
from quizgen.targets.scan.target import PAGES, SCAN
from quizgen.workflows.grade import Gradebook, graded


@dataclass(frozen=True, slots=True)
class Scanned:
    book: Gradebook
    pages: int
    """How many pages of this release were read, those that had been read before included."""
    notes: tuple[str, ...]
    faults: tuple[str, ...]
    """Files and pages that could not be opened."""


def check_can_scan(release: Release) -> None:
    if SCAN.name not in release.targets:
        raise QuizgenError(
            "this exam has no papers to scan. Only those carry the corner marks that are read.",
            command_hint="Build them with --to scan.",
        )
    require_extra()


class _Pile:
    """The pages that are recorded, and those that are being added."""

    def __init__(self, records: Records) -> None:
        self._answers: dict[tuple[str, str, str], Answer] = {}
        self._images: dict[tuple[str, int], set[str]] = defaultdict(set)
        self.files: dict[str, list[Submission]] = defaultdict(list)
        self.notes: list[str] = []
        self.repeats: list[str] = []
        for submission in scanned(records):
            self._remember(submission)

    def _remember(self, submission: Submission) -> None:
        assert submission.page
        self._images[submission.respondent, submission.page.number].add(submission.page.image)
        self._answers |= {
            (submission.respondent, answer.question, answer.part): answer for answer in submission.answers
        }

    def add(self, read: PageRead) -> None:
        submission, page, owner = read.submission, read.submission.page, read.submission.respondent
        assert page
        seen = self._images[owner, page.number]
        self.files[read.file].append(submission)
        if page.image in seen:
            self.repeats.append(f"page {page.number} of {owner}")
        elif seen:
            pairs = ((self._answers.get((owner, new.question, new.part)), new) for new in submission.answers)
            differing = sum(earlier is not None and not scans_agree(earlier, new) for earlier, new in pairs)
            outcome = f"A person compares {counted(differing, 'answer')}" if differing else "They agree"
            self.notes.append(f"{read.where}: page {page.number} of {owner} was scanned twice. {outcome}.")
        self._remember(submission)


def missing_pages(release: Release, records: Records) -> Iterator[str]:
    """Name the pages with answers that are not in, and the students of whom nothing is."""
    printings, unused = recorded(release), unused_papers(records)
    used = {}
    answered: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for page in scanned(records):
        assert page.page
        used[page.respondent] = printings[page.page.printing]
        answered[page.respondent] |= {(answer.variant, answer.part) for answer in page.answers}
    for owner, printing in sorted(used.items()):
        pages = sorted({field.page for field in printing.fields if (field.variant, field.part) not in answered[owner]})
        if pages:
            outcome = "So far the paper has no answer" if owner in unused else "Those parts wait"
            yield f"Missing from {owner}: page{'s' * (len(pages) > 1)} {', '.join(map(str, pages))}. {outcome}."
    if used:
        takers, _ = Respondents(release, records).takers_and_unknown()
        missing = [taker.student.id for taker in takers if not taker.submissions and taker.student.id not in used]
        if missing:
            yield f"No page is in for {counted(len(missing), 'student')}, who would be absent: {', '.join(missing)}."


def with_pages(book: Gradebook, outcomes: Iterable[PageRead | Skipped]) -> Scanned:
    pile, pages = _Pile(book.records), 0
    skipped: list[Skipped] = []
    for outcome in outcomes:
        if isinstance(outcome, Skipped):
            skipped.append(outcome)
        else:
            pile.add(outcome)
            pages += 1
    uploads = (Responses(name, PAGES.source, tuple(own)) for name, own in pile.files.items())
    added = [new for new in uploads if not any(old.name == new.name and old == new for old in book.records.responses)]
    records = replace(book.records, imports=(*book.records.imports, *added))
    notes = [f"{page.where}: {page.reason}. Left out." for page in skipped if page.kind in ("unreadable", "foreign")]
    if blank := [f"({page.where})" for page in skipped if page.kind == "blank"]:
        notes.append(f"{counted(len(blank), 'blank page')} left out: {listed(blank)}.")
    if pile.repeats:
        notes.append(f"Given twice, and counted once: {listed(pile.repeats)}.")
    notes += pile.notes
    faults = tuple(f"{page.where}: {page.reason}." for page in skipped if page.kind == "damaged")
    return Scanned(graded(book.grader, records), pages, tuple(notes), faults)

"""Giving papers to students: from an exam to a release, and from a release to a larger one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count, groupby, islice, product

from quizgen.authoring.exams import Exam, Item
from quizgen.checking.examples import require_examples
from quizgen.errors import QuizgenError
from quizgen.marking.rules import MARKING_FORMAT
from quizgen.marking.widgets import LETTERS
from quizgen.releases.matching import match_known
from quizgen.releases.model import FORMAT, LateWindow, Paper, PollPolicy, Release, Section, Slot, Sources, Student
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator, variant_id
from quizgen.variants.model import Variant
from quizgen.variants.rng import Rng
from quizgen.workers import in_parallel

MAX_PAPERS = 20_000
MAX_VARIANTS = 200_000
_DRAWS_IN_A_JOB = 24
_DRAWS_WORTH_A_SECOND_CORE = 400
Generators = dict[tuple[str, str], VariantGenerator]
"""By slot and question."""


def outline(exam: Exam, name: str, seed: str, sources: Sources) -> Release:
    """Return a release that has no papers yet."""
    fields, poll = exam.fields, exam.fields.poll
    late = tuple(LateWindow(window.hours, window.credit) for window in poll.late) if poll else ()
    slots = tuple(
        Slot(
            slot,
            item.points,
            tuple(question.id for question in item.questions),
            item.section,
            item.id if item.entry.pool else "",
            item.entry.bonus,
        )
        for item in exam.items
        for slot in item.slots
    )
    return Release(
        FORMAT,
        name,
        fields.title,
        seed,
        sources,
        tuple(Section(section.title, section.instructions.strip(), section.shuffle) for section in exam.sections),
        slots,
        variants={},
        papers={},
        instructions=fields.instructions.strip(),
        minutes=fields.minutes,
        timezone=exam.timezone,
        opens=exam.opens,
        closes=exam.closes,
        poll=None if poll is None else PollPolicy(poll.credit, late, poll.toxic, poll.free),
    )


def generators_for(
    exam: Exam, seed: str, points: Mapping[str, float] | None = None, marking_format: int = MARKING_FORMAT
) -> Generators:
    """Return a generator for each slot and question. `points` overrules what the files give each slot."""
    poll, generators = exam.fields.poll, {}
    for item in exam.items:
        for slot, question in product(item.slots, item.questions):
            settings = replace(
                Settings.in_exam(exam, item, question),
                points=points[slot] if points and points[slot] != item.points else item.entry.points,
                toxic="never" if poll is None else "as_written" if poll.toxic is None else "always",
                marking_format=marking_format,
            )
            try:
                generators[slot, question.id] = VariantGenerator(question, seed, slot, settings)
            except QuizgenError as error:
                raise (error if error.place else exam.document.error(error.message, *item.address, "with")) from None
    return generators


def version_labels(number: int) -> list[str]:
    """Return A to Z, then AA, AB and so on."""
    labels = ("".join(letters) for length in count(1) for letters in product(LETTERS, repeat=length))
    return list(islice(labels, number))


def _picks(item: Item, rng: Rng, label: str) -> list[str]:
    ids = sorted(question.id for question in item.questions)
    return ids if len(ids) == 1 else rng.about(item.id, label, "pick").shuffled(ids)


def _printed_order(release: Release, label: str) -> list[str]:
    rng, order = Rng(release.seed), []
    for section, slots in groupby(release.slots, lambda slot: slot.section):
        ids = [slot.id for slot in slots]
        shuffle = release.sections[section].shuffle
        order += sorted(ids, key=lambda slot: rng.about(slot, label, "order").below(2**64)) if shuffle else ids
    return order


def _with_papers(release: Release, exam: Exam, papers: Sequence[Paper]) -> Release:
    total = len(release.papers) + len(papers)
    if total > MAX_PAPERS or total * len(release.slots) > MAX_VARIANTS:
        raise QuizgenError(
            f"a release holds at most {MAX_PAPERS:,} papers and {MAX_VARIANTS:,} variants. Split the class."
        )
    if not release.papers:
        require_examples(exam.questions.values())
    variants, ids = dict(release.variants), {}
    for label, variant in _drawn(release, exam, [paper.label for paper in papers]):
        ids[label, variant.slot] = _kept(variant, variants)
    issued = {
        paper.label: replace(
            paper, variants=tuple(ids[paper.label, slot] for slot in _printed_order(release, paper.label))
        )
        for paper in papers
    }
    by_paper = (ids[label, slot.id] for label in issued for slot in release.slots)
    return replace(
        release, variants=release.variants | {name: variants[name] for name in by_paper}, papers=release.papers | issued
    )


def _drawn(release: Release, exam: Exam, labels: Sequence[str]) -> Iterator[tuple[str, Variant]]:
    """Yield the variants of these papers. Going question by question is quicker, and only one's draws are held."""
    generators = generators_for(
        exam, release.seed, {slot.id: slot.points for slot in release.slots}, release.marking_format
    )
    avoided = {question: frozenset(prints) for question, prints in release.sources.avoided.items()}
    rng, asked = Rng(release.seed), defaultdict(list)
    for item, label in product(exam.items, labels):
        for pick in zip(item.slots, _picks(item, rng, label), strict=False):
            asked[pick].append(label)
    jobs = [
        (pick, every[start : start + _DRAWS_IN_A_JOB])
        for pick, every in asked.items()
        for start in range(0, len(every), _DRAWS_IN_A_JOB)
    ]

    def draw(job: tuple[tuple[str, str], list[str]]) -> list[tuple[str, Variant]]:
        pick, some = job
        for other in generators.keys() - {pick}:
            generators[other].forget()
        return list(zip(some, generators[pick].draw_each(some, avoided.get(pick[1], ())), strict=True))

    is_long = len(labels) * len(release.slots) > _DRAWS_WORTH_A_SECOND_CORE
    return chain.from_iterable(in_parallel(draw, jobs, "Solving", least=2 if is_long else len(jobs) + 1))


def _kept(variant: Variant, variants: dict[str, Variant]) -> str:
    """Add a variant unless its twin is there, and return its id. An id that another variant has is drawn again."""
    while (known := variants.setdefault(variant.id, variant)) is not variant:
        if (known.slot, known.question, known.params, _options(known)) == (
            variant.slot,
            variant.question,
            variant.params,
            _options(variant),
        ):
            break
        variant = replace(variant, id=variant_id(Rng(variant.id + variant.slot + variant.origin)))
    return variant.id


def _options(variant: Variant) -> list[list[str]]:
    return [[*part.rows, *(option.text for option in part.options)] for part in variant.parts]


def extended(
    release: Release,
    exam: Exam,
    roster: Sequence[Student] = (),
    versions: int = 0,
    spares: int = 0,
    cleared: Collection[str] = (),
) -> Release:
    """Return the release with every student of the roster in it, and with at least so many versions and spares.

    Nobody loses their paper. A new student gets their own, or one of the versions if the release has any.
    """
    if max(versions, spares) > MAX_PAPERS:
        raise QuizgenError(f"a release holds at most {MAX_PAPERS:,} papers.")
    if release.poll is not None:
        versions = 1
    have = [label for label, paper in release.papers.items() if paper.kind == "version"]
    shared = version_labels(max(versions, len(have)))
    wanted = [Paper(label, "version", ()) for label in shared]
    wanted += [Paper(f"spare-{number + 1}", "spare", ()) for number in range(spares)]
    students = {student.id: student for student in (*release.students, *release.withdrawn)}
    for student in match_known(sorted(roster, key=lambda student: student.id), students, cleared):
        if not student.paper:
            label = (
                shared[Rng(release.seed).about("", student.id, "version").below(len(shared))] if shared else student.id
            )
            student = replace(student, paper=label)
            wanted += [] if shared else [Paper(label, "student", ())]
        students[student.id] = student
    kinds = {label: paper.kind for label, paper in release.papers.items()}
    for paper in wanted:
        if kinds.setdefault(paper.label, paper.kind) != paper.kind:
            raise QuizgenError(
                f"\"{paper.label}\" is both a student's id and a paper's label. Change the id in the roster."
            )
    gone = {student.id for student in release.withdrawn}
    release = replace(release, students=tuple(students[key] for key in sorted(students)), withdrawn=()).withdrawing(
        gone
    )
    new = [paper for paper in wanted if paper.label not in release.papers]
    return _with_papers(release, exam, new) if new else release

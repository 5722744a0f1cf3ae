"""The QTI 1.2 zip that Canvas imports, as a Classic Quiz or into New Quizzes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from quizgen.files import safe_name
from quizgen.marking.widgets import Pick
from quizgen.prose.figures import Figure
from quizgen.releases.labels import part_name
from quizgen.releases.model import Release
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.canvas import forms
from quizgen.targets.canvas.groups import Group, groups_of, quiz_ident, quiz_title, total_points
from quizgen.targets.canvas.markup import canvas_html
from quizgen.targets.canvas.plan import SPLIT_IS_NOT_WRITTEN, layout_of
from quizgen.targets.losses import losses, marking_losses
from quizgen.targets.output import Output, save, zipped
from quizgen.templating import render
from quizgen.variants.model import Variant
from quizgen.workers import in_parallel

# With fewer items, starting the workers takes longer than they save. With more, their copies cost too much memory.
_ITEMS_WORTH_A_SECOND_CORE = range(600, 12_000)
_ITEMS_IN_A_JOB = 20


class _Written(NamedTuple):
    """Some items of one group."""

    xml: bytes
    images: dict[str, Figure]
    rescaled: list[str]
    types: list[tuple[str, Variant]]
    """Each type of item, with a variant of each question that has it."""


def _write_items(groups: list[Group], new_quizzes: bool, job: tuple[int, int]) -> _Written:
    position, start = job
    whole, end = groups[position], start + _ITEMS_IN_A_JOB
    group, edges = replace(whole, members=whole.members[start:end]), (start == 0, end >= len(whole.members))
    items = list(group.items(new_quizzes=new_quizzes))
    images = {path: figure for item in items for path, figure in item.images.items()}
    xml = render("canvas/group.xml", group=group, items=items, edges=edges, forms=forms, new_quizzes=new_quizzes)
    types = {(item.type, variant.question): variant for item, (variant, _) in zip(items, group.members, strict=True)}
    rescaled = [part_name(*next(whole.parts()))] if any(item.power for item in items) else []
    return _Written(xml.encode(), images, rescaled, [(kind, variant) for (kind, _), variant in types.items()])


def utc_text(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z" if moment else ""


def _package(release: Release, groups: list[Group], version: str, new_quizzes: bool) -> tuple[bytes, list[_Written]]:
    sizes = [len(group.members) for group in groups]
    jobs = [(position, start) for position, size in enumerate(sizes) for start in range(0, size, _ITEMS_IN_A_JOB)]
    least = 2 if sum(sizes) in _ITEMS_WORTH_A_SECOND_CORE else len(jobs) + 1
    written = list(in_parallel(partial(_write_items, groups, new_quizzes), jobs, "Writing for Canvas", least=least))
    images = dict(sorted({path: figure for group in written for path, figure in group.images.items()}.items()))
    ident, title = quiz_ident(release, version), quiz_title(release, version)
    settings = render(
        "canvas/assessment_meta.xml",
        ident=ident,
        title=title,
        description=str(canvas_html(release.instructions)),
        points=total_points(groups),
        is_provisional=any(group.is_provisional for group in groups),
        minutes=release.minutes,
        opens=utc_text(release.opens),
        due=utc_text(release.due or release.closes),
        closes=utc_text(release.closes),
        new_quizzes=new_quizzes,
    )
    # The groups of a large class come to 100 MB, so they are joined once, as bytes, where no title can have a NUL.
    frame = render("canvas/quiz.xml", ident=ident, title=title, minutes=release.minutes, groups="\0")
    head, tail = frame.encode().split(b"\0")
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": render("canvas/imsmanifest.xml", ident=ident, images=images),
        f"{ident}/{ident}.xml": b"".join([head, *(group.xml for group in written), tail]),
        f"{ident}/assessment_meta.xml": settings,
    }
    return zipped(files | {path: figure.content for path, figure in images.items()}), written


def _losses(release: Release, groups: list[Group], written: list[_Written]) -> Iterator[str]:
    parts = [pair for group in groups for pair in group.parts()]
    types = [pair for group in written for pair in group.types]
    typed = {variant.question for kind, variant in types if kind == forms.BLANKS and len(variant.parts) > 1}
    in_blanks = [(variant, part) for variant, part in parts if variant.question in typed]
    marked = [(variant, part) for variant, part in parts if variant.question not in typed]
    yield from marking_losses("Canvas", forms.WITH_CHOICES, marked)
    offered = {variant.question for variant, _ in parts}
    concerned = {
        'its own mark of some questions is provisional, so grades are hidden until you post those of "quizgen grade"': [
            group.members[0][0].slot for group in groups if group.is_provisional
        ],
        'a bonus question is worth 0 there, so that it stays out of the maximum. "quizgen grade" adds its points': [
            group.members[0][0].slot for group in groups if group.is_bonus
        ],
        "beside a typed part, a choice is typed as its letter": [
            part_name(variant, part) for variant, part in in_blanks if isinstance(part.widget, Pick) and part.options
        ],
        "in a question of several parts, a written answer has one line": [
            part_name(variant, part) for variant, part in in_blanks if not part.has_written_key
        ],
        "a group cannot depend on another's draw, so some questions of a pick are never asked": [
            name for slot in release.slots for name in slot.questions if len(slot.questions) > 1 and name not in offered
        ],
        "entries keep four decimals and about 15 digits, so some answers are rescaled by a power of ten that the "
        "question states": [name for group in written for name in group.rescaled],
        "figures in solutions are described in words, since students can browse imported images": [
            variant.slot for variant, _ in parts if variant.figures and "figure:" in variant.solution
        ],
        "questions keep the exam file's order, though their section is shuffled": [
            section.title or str(number) for number, section in enumerate(release.sections, 1) if section.shuffle
        ],
        'the zip holds no extra time: use "quizgen canvas push", or Moderate This Quiz': [
            student.id for student in release.students if student.time_factor != 1 and release.minutes
        ],
    }
    yield from losses("Canvas", concerned)


def qti_zip(release: Release, version: str = "") -> bytes:
    return _package(release, groups_of(release, version), version, new_quizzes=False)[0]


def write(release: Release, folder: Output) -> list[str]:
    if layout_of(release) == "split":
        return [f"Canvas: {SPLIT_IS_NOT_WRITTEN}."]
    groups = groups_of(release)
    archive, written = _package(release, groups, "", new_quizzes=False)
    save(folder / INSTRUCTOR / "canvas" / f"{safe_name(release.name)}-qti.zip", archive)
    return list(_losses(release, groups, written))


def write_for_new_quizzes(release: Release, folder: Output) -> list[str]:
    if layout_of(release) == "split":
        return [f"Canvas: {SPLIT_IS_NOT_WRITTEN}."]
    groups = groups_of(release)
    archive, written = _package(release, groups, "", new_quizzes=True)
    save(folder / INSTRUCTOR / "canvas-new" / f"{safe_name(release.name)}-new-quizzes.zip", archive)
    concerned = {
        'its report may not say which variant a student drew, and then cannot be graded. "quizgen canvas push '
        '--new-quizzes" avoids that': [group.members[0][0].slot for group in groups if len(group.members) > 1],
        "the options of a dropdown have no feedback": [
            variant.slot for group in written for kind, variant in group.types if kind == forms.DROPDOWNS
        ],
    }
    return [*_losses(release, groups, written), *losses("New Quizzes", concerned)]

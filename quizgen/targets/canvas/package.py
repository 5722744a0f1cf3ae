"""The QTI 1.2 zip that Canvas imports as a Classic Quiz."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from quizgen.errors import QuizgenError
from quizgen.files import safe_name
from quizgen.prose.figures import Figure
from quizgen.prose.tree import printable
from quizgen.releases.labels import is_picked, part_letter, part_name, rounded_points
from quizgen.releases.model import Release
from quizgen.targets.base import INSTRUCTOR
from quizgen.targets.canvas.items import item_for
from quizgen.targets.canvas.markup import canvas_html
from quizgen.targets.canvas.plan import ABILITIES, PLAN_OPTION, asked, left_out, plan_of, variants_by_question
from quizgen.targets.losses import losses, marking_losses
from quizgen.targets.output import Output, save, zipped
from quizgen.templating import render
from quizgen.variants.model import Part, Variant
from quizgen.workers import in_parallel

# With fewer items, starting the workers takes longer than they save. With more, their copies cost too much memory.
_ITEMS_WORTH_A_SECOND_CORE = range(600, 12_000)


@dataclass(frozen=True, slots=True)
class _Group:
    ident: str
    title: str
    points: float
    preface: str
    """The section's instructions, repeated in each stem so that it stands alone."""
    members: list[tuple[Variant, list[str]]]
    """Each item's variant, and the ids of the parts that it asks."""
    kept: list[str]

    def parts(self) -> Iterator[tuple[Variant, Part]]:
        return ((variant, part) for variant, ids in self.members for part in variant.parts if part.id in ids)


class _Written(NamedTuple):
    xml: bytes
    images: dict[str, Figure]
    rescaled: bool


def quiz_ident(release: Release) -> str:
    """Return the identifier by which Canvas knows a second import of this release from a new quiz."""
    return "q" + hashlib.blake2b(f"canvas\0{release.seed}\0{release.name}".encode(), digest_size=16).hexdigest()


def _ident(*names: str) -> str:
    return "g" + hashlib.blake2b("\0".join(names).encode(), digest_size=16).hexdigest()


def _groups(release: Release) -> Iterator[_Group]:
    plan, variants = plan_of(release), variants_by_question(release)
    for number, slot in enumerate(release.slots, 1):
        questions = plan[slot.id]
        first = variants[slot.id][next(iter(questions))][0]
        items = questions[first.question]
        points = dict(zip((part.id for part in first.parts), rounded_points(first, 6), strict=True))
        kept = [name for ids in items for name in ids]
        for position, ids in enumerate(items):
            members = [
                member
                for question, its_items in questions.items()
                for member in _markable(variants[slot.id][question], its_items[position])
            ]
            index = next(n for n, part in enumerate(first.parts) if part.id == ids[0])
            yield _Group(
                ident=_ident(quiz_ident(release), slot.id, str(position)),
                title=f"Question {number}{part_letter(index) if len(ids) < len(first.parts) else ''}",
                points=round(sum(points[name] for name in ids), 6),
                preface=release.sections[slot.section].instructions if release.sections else "",
                members=members,
                kept=kept,
            )


def _markable(variants: list[Variant], ids: list[str]) -> list[tuple[Variant, list[str]]]:
    """Leave out the variants that could not be made a choice, if others could: all students get one kind of item."""
    chosen = [v for v in variants if all(is_picked(asked(part)) for part in v.parts if part.id in ids)]
    return [(variant, ids) for variant in chosen or variants]


def _write_group(groups: list[_Group], position: int) -> _Written:
    group, items = groups[position], []
    for variant, ids in group.members:
        try:
            items.append(item_for(variant, ids, group.kept, group.preface))
        except QuizgenError as error:
            raise QuizgenError(f"Canvas, {variant.slot}:{ids[0]} (variant {variant.id}): {error.message}") from None
    images = {path: figure for item in items for path, figure in item.images.items()}
    xml = render("canvas/group.xml", group=group, items=items).encode()
    return _Written(xml, images, any(item.power for item in items))


def _utc(moment: datetime | None) -> str:
    return f"{moment.astimezone(UTC):%Y-%m-%dT%H:%M:%S}Z" if moment else ""


def _package(release: Release) -> tuple[bytes, list[str]]:
    groups = list(_groups(release))
    least = 2 if sum(len(group.members) for group in groups) in _ITEMS_WORTH_A_SECOND_CORE else len(groups) + 1
    written = list(in_parallel(partial(_write_group, groups), range(len(groups)), "Writing for Canvas", least=least))
    images = dict(sorted({path: figure for group in written for path, figure in group.images.items()}.items()))
    ident, title = quiz_ident(release), printable(release.title)
    settings = render(
        "canvas/assessment_meta.xml",
        ident=ident,
        title=title,
        description=str(canvas_html(release.instructions)),
        points=round(sum(group.points for group in groups), 6),
        minutes=release.minutes,
        opens=_utc(release.opens),
        closes=_utc(release.closes),
    )
    # The groups of a large class come to 100 MB, so they are joined once, as bytes, where no title can have a NUL.
    frame = render("canvas/quiz.xml", ident=ident, title=title, minutes=release.minutes, groups="\0")
    head, tail = frame.encode().split(b"\0")
    quiz = b"".join([head, *(group.xml for group in written), tail])
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": render("canvas/imsmanifest.xml", ident=ident, images=images),
        f"{ident}/{ident}.xml": quiz,
        f"{ident}/assessment_meta.xml": settings,
    }
    rescaled = [group for group, result in zip(groups, written, strict=True) if result.rescaled]
    archive = zipped(files | {path: figure.content for path, figure in images.items()})
    return archive, list(_losses(release, groups, rescaled))


def _losses(release: Release, groups: list[_Group], rescaled: list[_Group]) -> Iterator[str]:
    parts = [pair for group in groups for pair in group.parts()]
    yield from marking_losses("Canvas", ABILITIES, parts)
    offered = {variant.question for variant, _ in parts}
    total = round(sum(group.points for group in groups), 2)
    concerned = {
        "each part is an item of its own, with its own numbers and no follow-through credit": [
            variant.slot for group in groups for variant, ids in group.members if len(ids) < len(variant.parts)
        ],
        "a part that states another's key is left out, so the quiz has "
        f"{total:g} points, not {round(release.points, 2):g}": [f"{s}:{p}" for s, p in sorted(left_out(release))],
        "a group cannot depend on another's draw, so some questions of a pick are never asked": [
            name for slot in release.slots for name in slot.questions if len(slot.questions) > 1 and name not in offered
        ],
        "entries keep four decimals and about 15 digits, so some answers are rescaled by a power of ten that the "
        "question states": [part_name(*next(group.parts())) for group in rescaled],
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


def qti_zip(release: Release) -> bytes:
    return _package(release)[0]


def item_markers(release: Release) -> set[tuple[str, str]]:
    """Return what `answers.item_marker` finds in the stems of a quiz that is whole."""
    return {
        (variant.id, part_letter([part.id for part in variant.parts].index(ids[0])))
        if len(ids) < len(variant.parts)
        else (variant.id, "")
        for group in _groups(release)
        for variant, ids in group.members
    }


def settle(release: Release) -> dict[str, str]:
    return {PLAN_OPTION: json.dumps(plan_of(release), sort_keys=True)}


def write(release: Release, folder: Output) -> list[str]:
    archive, lost = _package(release)
    save(folder / INSTRUCTOR / "canvas" / f"{safe_name(release.name)}-qti.zip", archive)
    return lost

"""Carrying a mended question file into a release: new keys with the old wording, or new wording with the old keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from quizgen.authoring.exams import Exam
from quizgen.errors import QuizgenError
from quizgen.marking.rules import Rule
from quizgen.releases.issuing import drawers_for, outline
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam, refrozen
from quizgen.variants import rekeying
from quizgen.variants.generator import Drawer
from quizgen.variants.model import Part, Variant
from quizgen.workers import in_parallel

Redo = Callable[[Variant, Drawer, Drawer], Variant]
"""Takes an issued variant, and the drawers of its question as it was and as it is."""


def _redone(release: Release, exam: Exam, if_changed: Redo, otherwise: Redo = lambda one, *_: one) -> Release:
    """Redo each variant, by whether its question's file changed."""
    old, sources = frozen_exam(release), refrozen(release.sources, exam)
    if [item.entry for item in exam.items] != [item.entry for item in old.items]:
        message = "the list of questions differs from the one that was issued. Put it back, or build into a new folder."
        raise exam.document.error(message, "questions" if exam.fields.questions else "sections")
    before, after = drawers_for(old, release.seed), drawers_for(exam, release.seed)
    changed = {
        name
        for name, question in exam.questions.items()
        if (question.document.data, question.images) != (old.questions[name].document.data, old.questions[name].images)
    }

    def redo(id_: str) -> Variant:
        one = release.variants[id_]
        drawers = before[one.slot, one.question], after[one.slot, one.question]
        return (if_changed if one.question in changed else otherwise)(one, *drawers)

    redone = in_parallel(redo, list(release.variants), "Solving", least=400)
    return replace(release, sources=sources, variants=dict(zip(release.variants, redone, strict=True)))


def parts_with_new_keys(issued: Variant, fresh: Variant) -> list[str]:
    pairs = zip(issued.parts, fresh.parts, strict=True)
    return [new.id for old, new in pairs if (old.rule.key, old.rule.accepted) != (new.rule.key, new.rule.accepted)]


def _if_a_key_differs(variant: Variant, before: Drawer, after: Drawer) -> Variant:
    """A mended plug-in or an upgrade can change a key while the question's file stays the same."""
    fresh = rekeying.rekeyed(variant, before, after)
    return fresh if parts_with_new_keys(variant, fresh) else variant


def rekeyed(release: Release, exam: Exam) -> Release:
    """Return the release with its keys, mistakes and solutions computed from the question files as they are now."""
    redone = _redone(release, exam, rekeying.rekeyed, _if_a_key_differs)
    return replace(redone, sources=replace(redone.sources, exam_text=release.sources.exam_text))


def _marking(part: Part) -> tuple[object, ...]:
    """Return all that decides a part's marks, without the words."""
    rule: Rule = replace(part.rule, wrong=tuple(wrong._replace(feedback="") for wrong in part.rule.wrong))
    return part.points, rule, [option.listed for option in part.options]


def _reworded(variant: Variant, before: Drawer, after: Drawer) -> Variant:
    fresh = after.variant(rekeying.redrawn(variant, before, after), variant.origin, variant.attempt)
    for old, new in zip(variant.parts, fresh.parts, strict=True):
        if _marking(old) != _marking(new):
            raise QuizgenError(
                f'the change alters the key, options or marking of part "{old.id}", and amending takes only wording. '
                "For a wrong key, compute the keys again.",
                after.question.document.place("parts", old.id),
                command_hint='"quizgen rekey" does that.',
            )
    # A platform may hold the choice that stood in for a typed part, so it keeps its options.
    parts = tuple(
        replace(new, as_choice=old.as_choice and replace(old.as_choice, ask=new.ask))
        for old, new in zip(variant.parts, fresh.parts, strict=True)
    )
    return replace(fresh, id=variant.id, parts=parts)


def amended(release: Release, exam: Exam) -> Release:
    """Return the release with the files' present wording and times. Anything that changes a mark is refused."""
    redone = _redone(release, exam, _reworded)
    fresh = outline(exam, release.name, release.seed, redone.sources)
    shuffles = [[section.shuffle for section in one.sections] for one in (release, fresh)]
    if fresh.slots != release.slots or shuffles[0] != shuffles[1]:
        raise exam.document.error("amending takes changes of wording, not of sections, points or order.")
    kept = ("variants", "papers", "students", "targets", "export_options")
    return replace(fresh, **{name: getattr(redone, name) for name in kept})


def to_reprint(before: Release, after: Release) -> list[str]:
    """Return the labels of the papers on which a student would see a difference."""

    def cover(release: Release) -> tuple[object, ...]:
        return release.title, release.instructions, release.minutes, release.sections, release.opens, release.closes

    def seen(variant: Variant) -> tuple[object, ...]:
        parts = [
            (part.ask, part.instruction, part.rows, [option.text for option in part.options]) for part in variant.parts
        ]
        return variant.title, variant.prompt, parts

    changed = {id_ for id_, variant in before.variants.items() if seen(variant) != seen(after.variants[id_])}
    return [
        label
        for label, paper in before.papers.items()
        if cover(before) != cover(after) or changed.intersection(paper.variants)
    ]

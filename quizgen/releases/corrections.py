"""Carrying a mended question file into a release: new keys with the old wording, or new wording with the old keys."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from quizgen.authoring.exams import Exam
from quizgen.checking.examples import require_examples
from quizgen.errors import QuizgenError
from quizgen.releases.issuing import generators_for, outline
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam, refrozen
from quizgen.variants import rekeying
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Part, Variant
from quizgen.workers import in_parallel

Redo = Callable[[Variant, VariantGenerator, VariantGenerator], Variant]
"""Takes an issued variant, and the generators of its question as it was and as it is."""


def _entries(exam: Exam) -> list[dict[str, object]]:
    return [item.entry.model_dump(exclude={"points", "bonus"}) for item in exam.items]


def _redone(release: Release, exam: Exam, if_changed: Redo, otherwise: Redo) -> Release:
    """Redo each variant, by whether its question's file changed."""
    old, sources = frozen_exam(release), refrozen(release.sources, exam)
    if _entries(exam) != _entries(old):
        message = "the list of questions differs from the one that was issued."
        place = exam.document.place("questions" if exam.fields.questions else "sections")
        raise QuizgenError(message, place, command_hint="Put it back, or build into a new folder.")
    before, after = (generators_for(files, release.seed, None, release.marking_format) for files in (old, exam))
    changed = {
        name
        for name, question in exam.questions.items()
        if (question.document.data, question.images) != (old.questions[name].document.data, old.questions[name].images)
    }

    require_examples(exam.questions[name] for name in sorted(changed))

    def redo(id_: str) -> Variant:
        one = release.variants[id_]
        generators = before[one.slot, one.question], after[one.slot, one.question]
        return (if_changed if one.question in changed else otherwise)(one, *generators)

    redone = in_parallel(redo, list(release.variants), "Solving", least=400)
    return replace(release, sources=sources, variants=dict(zip(release.variants, redone, strict=True)))


def parts_with_new_keys(issued: Variant, fresh: Variant) -> list[str]:
    pairs = zip(issued.parts, fresh.parts, strict=True)
    return [new.id for old, new in pairs if (old.rule.key, old.rule.accepted) != (new.rule.key, new.rule.accepted)]


def _if_a_key_differs(variant: Variant, before: VariantGenerator, after: VariantGenerator) -> Variant:
    """A mended plug-in or an upgrade can change a key while the question's file stays the same."""
    fresh = rekeying.rekeyed(variant, before, after)
    return fresh if parts_with_new_keys(variant, fresh) else variant


def rekeyed(release: Release, exam: Exam) -> Release:
    """Return the release with its keys, mistakes and solutions computed from the question files as they are now."""
    redone = _redone(release, exam, rekeying.rekeyed, _if_a_key_differs)
    return replace(redone, sources=replace(redone.sources, exam_text=release.sources.exam_text))


def needs_amending(release: Release) -> bool:
    """Say whether a paper's wording differs from its frozen question's, as it may after a rekey."""
    generators = generators_for(frozen_exam(release), release.seed)
    for drawn in {variant.slot: variant for variant in release.variants.values()}.values():
        solved = generators[drawn.slot, drawn.question].solve_for(drawn.origin, drawn.attempt)
        if solved.prose("prompt") != drawn.prompt or any(
            solved.prose("parts", p.id, "ask") != p.ask for p in drawn.parts
        ):
            return True
    return False


def _marking(part: Part) -> tuple[object, ...]:
    """Return all that decides the share of its points that an answer earns, without the words."""
    rule = part.rule.without_wording()
    return rule, [option.listed for option in part.options], [round(item.share, 9) for item in part.rubric]


def _words(part: Part) -> list[str]:
    said = (text for option in part.options for text in (option.text, option.feedback))
    return [*part.rows, *said, *(wrong.feedback for wrong in part.rule.wrong), part.shown_answer]


def _reworded_part(issued: Part, was: Part, fresh: Part) -> Part:
    """`was` and `fresh` are the part as the question's old and new files give it today."""
    first_points = None if fresh.points == issued.first_points else issued.first_points
    # A platform may hold the choice that stood in for a typed part, so it keeps its options.
    as_choice = issued.as_choice and replace(issued.as_choice, ask=fresh.ask, points=fresh.points)
    if _marking(issued) == _marking(fresh):
        return replace(fresh, as_choice=as_choice, issued_points=first_points)
    # Since a rekey, a fresh draw has other options than the student saw. So only changes of wording carry over.
    new = dict(zip(_words(was), _words(fresh), strict=True))
    return replace(
        issued,
        points=fresh.points,
        issued_points=first_points,
        ask=fresh.ask,
        space=fresh.space,
        as_choice=as_choice,
        shown_answer=new.get(issued.shown_answer, issued.shown_answer),
        rows=tuple(new.get(row, row) for row in issued.rows),
        options=tuple(
            replace(option, text=new.get(option.text, option.text), feedback=new.get(option.feedback, option.feedback))
            for option in issued.options
        ),
        rule=replace(
            issued.rule,
            wrong=tuple(
                wrong._replace(feedback=new.get(wrong.feedback, wrong.feedback)) for wrong in issued.rule.wrong
            ),
        ),
    )


def _reworded(
    variant: Variant, before: VariantGenerator, after: VariantGenerator, *, is_changed: bool = True
) -> Variant:
    fresh = after.variant(rekeying.redrawn(variant, before, after), variant.origin, variant.attempt)
    solved = before.solve_for(variant.origin, variant.attempt)
    was = before.variant(solved, variant.origin, variant.attempt) if is_changed else fresh
    for issued, old, new in zip(variant.parts, was.parts, fresh.parts, strict=True):
        if _marking(new) not in (_marking(old), _marking(issued)):
            raise QuizgenError(
                f'the change alters the key, options or marking of part "{old.id}", and amending takes only wording '
                "and points. For a wrong key, compute the keys again.",
                after.question.document.place("parts", old.id),
                command_hint='"quizgen rekey" does that.',
            )
    parts = tuple(map(_reworded_part, variant.parts, was.parts, fresh.parts))
    # A worked solution must lead to the issued key, even if an upgrade would now find another.
    keys_differ = any(
        old.rule.key != new.rule.key for old, new in zip(parts, fresh.parts, strict=True) if not old.options
    )
    solution = variant.solution if keys_differ else fresh.solution
    figures = fresh.figures if parts == fresh.parts else variant.figures | fresh.figures
    return replace(fresh, id=variant.id, parts=parts, solution=solution, figures=figures)


def amended(release: Release, exam: Exam) -> Release:
    """Return the release with the files' present wording, points and times. A change to any key is refused."""
    # A rekey takes in the mended files and leaves the wording as issued, so unchanged files are worded again too.
    redone = _redone(release, exam, _reworded, partial(_reworded, is_changed=False))
    fresh = outline(exam, release.name, release.seed, redone.sources)

    def layout(one: Release) -> object:
        return [replace(slot, points=0, bonus=False) for slot in one.slots], [
            section.shuffle for section in one.sections
        ]

    if layout(fresh) != layout(release):
        raise exam.document.error("amending takes changes of wording and points, not of sections or order.")
    kept = ("variants", "papers", "students", "withdrawn", "targets", "export_options", "due")
    return replace(fresh, **{name: getattr(redone, name) for name in kept})


def to_reprint(before: Release, after: Release) -> list[str]:
    """Return the labels of the papers on which a student would see a difference."""

    def cover(release: Release) -> tuple[object, ...]:
        times, bonus = (release.minutes, release.opens, release.closes), release.bonus_slots
        return release.title, release.instructions, release.sections, times, bonus

    def seen(variant: Variant) -> tuple[object, ...]:
        parts = [
            (part.points, part.ask, part.instruction, part.rows, part.space, [option.text for option in part.options])
            for part in variant.parts
        ]
        return variant.title, variant.prompt, parts

    changed = {id_ for id_, variant in before.variants.items() if seen(variant) != seen(after.variants[id_])}
    return [
        label
        for label, paper in before.as_handed_out().papers.items()
        if cover(before) != cover(after) or changed.intersection(paper.variants)
    ]

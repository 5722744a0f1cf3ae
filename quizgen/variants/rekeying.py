"""Solving an issued variant again from a mended question. What the student saw does not change."""

from __future__ import annotations

from dataclasses import replace

from quizgen.variants.context import Kind, PartContext
from quizgen.variants.generator import VariantGenerator
from quizgen.variants.model import Part, Variant
from quizgen.variants.solving import SolvedDraw
from quizgen.variants.worked_solution import worked_steps


def redrawn(variant: Variant, before: VariantGenerator, after: VariantGenerator) -> SolvedDraw:
    """Repeat a variant's draw with the changed question, which must still draw the same values."""
    old, new = (generator.solve_for(variant.origin, variant.attempt) for generator in (before, after))
    if old.fingerprint != new.fingerprint:
        message = "the params no longer draw what students were given. Put them back as they were; steps may change."
        raise after.question.document.error(message, "params")
    if list(after.question.fields.parts) != [part.id for part in variant.parts]:
        raise after.question.document.error("the parts' ids and order must stay as they were issued.", "parts")
    for part in variant.parts:
        _keep_rubric_order(part, after, new)
    return new


def _keep_rubric_order(issued: Part, after: VariantGenerator, solved: SolvedDraw) -> None:
    """Ticks are recorded by an item's number, so an item that moved would take another's ticks."""
    addresses = [at for at in after.question.fields.parts[issued.id].prose() if at[0] == "rubric"]
    said = [solved.prose("parts", issued.id, *at) for at in addresses]
    if len(said) < len(issued.rubric) or any(
        item.say != now and item.say in said for item, now in zip(issued.rubric, said, strict=False)
    ):
        message = "a rubric's items must keep their order. Add new ones at the end, and give an unwanted one 0 points."
        raise after.question.document.error(message, "parts", issued.id)


def rekeyed(variant: Variant, before: VariantGenerator, after: VariantGenerator) -> Variant:
    solved = redrawn(variant, before, after)
    asked = after.asked(solved, variant.origin, variant.attempt)
    parts = tuple(_rekeyed_part(one, part) for one, part in zip(asked, variant.parts, strict=True))
    solution = f"{solved.prose('solution')}\n\n{worked_steps(solved.run)}".strip()
    return replace(variant, parts=parts, solution=solution, figures=variant.figures | solved.figures)


def _rekeyed_part(asked: PartContext[Kind], issued: Part) -> Part:
    fresh = asked.fields.rekeyed(asked, issued)
    if type(fresh.rule) is not type(issued.rule):
        raise asked.fault(f"it was issued as a {issued.kind} part, and must stay one.", "kind")
    as_choice = issued.as_choice and _rekeyed_part(asked, issued.as_choice)
    kept = ("points", "issued_points", "ask", "instruction", "space")
    return replace(fresh, **{name: getattr(issued, name) for name in kept}, as_choice=as_choice)

"""Solving an issued variant again from a mended question. What the student saw does not change."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from quizgen.errors import MathError
from quizgen.expressions.language import parse
from quizgen.marking.rules import WrongAnswer
from quizgen.variants.generator import Drawer
from quizgen.variants.model import Option, Part, Variant
from quizgen.variants.parts import BUILDERS, labelling, listed
from quizgen.variants.parts.context import Asked, exactly
from quizgen.variants.parts.lettering import Offer, lettered
from quizgen.variants.runs import finished
from quizgen.variants.solving import Solved
from quizgen.variants.worked_solution import worked_steps


def redrawn(variant: Variant, before: Drawer, after: Drawer) -> Solved:
    """Repeat a variant's draw with the changed question, which must still draw the same values."""
    old, new = (drawer.solve_for(variant.origin, variant.attempt) for drawer in (before, after))
    if old.fingerprint != new.fingerprint:
        message = "the params no longer draw what students were given. Put them back as they were; steps may change."
        raise after.question.document.error(message, "params")
    if list(after.question.fields.parts) != [part.id for part in variant.parts]:
        raise after.question.document.error("the parts' ids and order must stay as they were issued.", "parts")
    return new


def rekeyed(variant: Variant, before: Drawer, after: Drawer) -> Variant:
    solved = redrawn(variant, before, after)
    asked = after.asked(solved, variant.origin, variant.attempt)
    parts = tuple(_rekeyed_part(one, part) for one, part in zip(asked, variant.parts, strict=True))
    solution = f"{solved.prose('solution')}\n\n{worked_steps(solved.run)}".strip()
    return replace(variant, parts=parts, solution=solution, figures=variant.figures | solved.figures)


def _rekeyed_part(asked: Asked, issued: Part) -> Part:
    if issued.kind not in ("choice", "select") and asked.fields.kind not in (issued.kind, "choice"):
        raise asked.fault(f"it was issued as a {issued.kind} part, and must stay one.", "kind")
    if issued.options:
        offers = [_judged(asked, *pair) for pair in zip(issued.options, issued.rule.option_values, strict=True)]
        fresh = lettered(asked, issued.kind, listed.settled(asked, offers))
    else:
        fresh = BUILDERS[issued.kind](asked)
    as_choice = issued.as_choice and _rekeyed_part(asked, issued.as_choice)
    return replace(fresh, points=issued.points, ask=issued.ask, instruction=issued.instruction, as_choice=as_choice)


def _judged(asked: Asked, option: Option, written: str) -> Offer:
    """Judge an issued option by what it said: by its value if it has one, and otherwise by its text."""
    unjudged = replace(option, correct=False, mistakes=(), feedback=option.feedback * option.toxic)
    if asked.fields.kind == "labelling":
        return Offer(replace(unjudged, correct=labelling.verdicts(asked).get(written, False)), written)
    if option.listed is not None:
        offers = listed.all_offers(asked)
        same = [offer for offer in offers if offer.option.text == option.text]
        if same:
            return replace(same[0], option=replace(same[0].option, toxic=option.toxic))
        if not (written and asked.fields.answer):
            raise asked.fault(f'the issued option "{option.text}" is gone. Put its text back, to be judged.', "options")
    value = _value(asked, written)
    if option.toxic or asked.is_right(value):
        return Offer(replace(unjudged, correct=not option.toxic), value)
    wrong: list[WrongAnswer] = [
        asked.wrong("", one) for one, led_to in asked.single_mistakes() if exactly(led_to) == written
    ]
    pair = tuple(one for one in asked.solved.mistakes_reaching(asked.name) if one.name in option.mistakes)
    if not wrong and len(pair) == 2 and exactly(asked.wrong_value(pair)) == written:
        wrong = [asked.wrong("", pair)]
    return Offer(unjudged, value).explained(wrong)


def _value(asked: Asked, written: str) -> Any:
    if isinstance(asked.key, str):
        return written
    symbols = {name: asked.solved.run[name] for name in asked.solved.question.symbols}
    try:
        return finished(parse(written).evaluate(symbols, trace=bool(symbols)))
    except MathError:
        return written

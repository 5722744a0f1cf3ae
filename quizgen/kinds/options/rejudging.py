"""Judging the options that a student was shown against a mended question."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from quizgen.errors import MathError
from quizgen.expressions.codec import freeze
from quizgen.expressions.language import parse
from quizgen.expressions.values import Value
from quizgen.kinds.options.lettering import DraftOption, lettered
from quizgen.kinds.options.listed import Listed, all_offers, settled
from quizgen.marking.kinds.choice import ChoiceRule
from quizgen.marking.kinds.select import SelectRule
from quizgen.marking.marks import WrongAnswer
from quizgen.variants.context import Kind, PartContext
from quizgen.variants.model import Option, Part
from quizgen.variants.runs import finished


def rejudged(asked: PartContext[Kind], issued: Part) -> Part:
    rule = issued.rule
    if not isinstance(rule, (ChoiceRule, SelectRule)):
        return asked.fields.build(asked)
    listed = cast("PartContext[Listed]", asked) if isinstance(asked.fields, Listed) else None
    own = all_offers(listed) if listed else []
    offers = [_judged(asked, own, *pair) for pair in zip(issued.options, rule.option_values, strict=True)]
    scoring = ((listed and listed.fields.select_scoring) or rule.scoring) if isinstance(rule, SelectRule) else None
    return lettered(asked, settled(listed, offers) if listed else offers, scoring=scoring)


def _judged(asked: PartContext[Kind], listed: list[DraftOption], option: Option, written: str) -> DraftOption:
    """Judge an issued option by what it said: by its value if it has one, and otherwise by its text."""
    unjudged = replace(option, correct=False, mistakes=(), feedback=option.feedback * option.toxic)
    if option.listed is not None:
        same = [offer for offer in listed if offer.option.text == option.text]
        if same:
            return same[0]._replace(option=replace(same[0].option, toxic=option.toxic))
        if not (written and asked.has_key):
            raise asked.fault(f'the issued option "{option.text}" is gone. Put its text back, to be judged.', "options")
    value = _value(asked, written)
    if option.toxic or asked.is_right(value):
        return DraftOption(replace(unjudged, correct=not option.toxic), value)
    wrong: list[WrongAnswer] = [
        asked.wrong("", one) for one, led_to in asked.single_mistakes() if freeze(led_to) == written
    ]
    pair = tuple(one for one in asked.solved.mistakes_reaching(asked.name) if one.name in option.mistakes)
    if not wrong and len(pair) == 2 and (both := asked.wrong_value(pair)) is not None and freeze(both) == written:
        wrong = [asked.wrong("", pair)]
    return DraftOption(unjudged, value).explained(wrong)


def _value(asked: PartContext[Kind], written: str) -> Value:
    if isinstance(asked.key, str):
        return written
    symbols = {name: asked.solved.run[name] for name in asked.solved.question.symbols}
    try:
        return finished(parse(written).evaluate(symbols, trace=bool(symbols)))
    except MathError:
        return written

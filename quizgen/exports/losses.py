"""What is lost on a platform that marks answers by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from quizgen.exports.labels import CHOSEN_KINDS, listed, part_name, right_letters
from quizgen.exports.targets import Target
from quizgen.variants.model import Part, Variant

# Each is a test of a part as written and as asked, and what to say of the parts that meet it.
_LOSSES: tuple[tuple[Callable[[Part, Part], object], str], ...] = (
    (lambda part, asked: part.kind == "formula" and asked is not part, "each formula part became a choice"),
    (lambda part, asked: part.kind == "labelling" and asked is not part, "each labelling part became a choice"),
    (
        lambda part, asked: asked.kind in ("formula", "labelling"),
        'parts with too few wrong answers to become a choice are free text, which only "quizgen grade" marks',
    ),
    (
        lambda part, asked: asked.kind in CHOSEN_KINDS and not right_letters(asked),
        "no option is right, so a person must mark the answers",
    ),
    (
        lambda part, asked: asked.kind == "select" and asked.rule.scoring != "all_or_nothing",
        'select parts are scored by the platform\'s own rule, and option by option only in "quizgen grade"',
    ),
    (
        lambda part, asked: any(wrong.credit for wrong in asked.rule.wrong),
        'credit for a known mistake is given only by "quizgen grade"',
    ),
)


def marking_losses(platform: str, target: Target, parts: Iterable[tuple[Variant, Part]]) -> list[str]:
    found: list[dict[str, None]] = [{} for _ in _LOSSES]
    for variant, part in parts:
        asked = target.asked(part)
        for names, (applies, _) in zip(found, _LOSSES, strict=True):
            if applies(part, asked):
                names[part_name(variant, part)] = None
    return [f"{platform}: {loss} ({listed(names)})." for names, (_, loss) in zip(found, _LOSSES, strict=True) if names]

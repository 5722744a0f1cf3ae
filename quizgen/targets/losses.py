"""The loss report: its sentences, and what is lost on a platform that marks answers by itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping

from quizgen.targets.labels import CHOSEN_KINDS, listed, part_name, right_letters
from quizgen.targets.registry import Target
from quizgen.variants.model import Part, Variant


class Loss(str):
    """A sentence that names the first few parts or students whom it concerns."""

    in_full: str
    """The same with every name, for the report's file."""


def losses(platform: str, concerned: Mapping[str, Iterable[str]]) -> list[str]:
    """Return a sentence for each loss that concerns any name."""
    found: list[str] = []
    for words, names in concerned.items():
        if distinct := list(dict.fromkeys(names)):
            loss = Loss(f"{platform}: {words} ({listed(distinct)}).")
            loss.in_full = f"{platform}: {words} ({', '.join(distinct)})."
            found.append(loss)
    return found


def report_text(sentences: Iterable[str]) -> str:
    lines = [sentence.in_full if isinstance(sentence, Loss) else sentence for sentence in sentences]
    return "\n".join(lines or ["Nothing was lost or changed."]) + "\n"


def marking_losses(platform: str, target: Target, parts: Iterable[tuple[Variant, Part]]) -> list[str]:
    # Each is a test of a part as written and as asked.
    tests: dict[str, Callable[[Part, Part], object]] = {
        "each formula part became a choice": lambda part, asked: part.kind == "formula" and asked is not part,
        "each labelling part became a choice": lambda part, asked: part.kind == "labelling" and asked is not part,
        'parts with too few wrong answers to become a choice are free text, which only "quizgen grade" marks': (
            lambda _, asked: asked.kind in ("formula", "labelling")
        ),
        "no option is right, so a person must mark the answers": (
            lambda _, asked: asked.kind in CHOSEN_KINDS and not right_letters(asked)
        ),
        f'select parts are scored {target.select_scoring.replace("_", " ")}, and as written only by "quizgen grade"': (
            lambda _, asked: asked.kind == "select" and asked.rule.scoring != target.select_scoring
        ),
        'credit for a known mistake is given only by "quizgen grade"': (
            lambda _, asked: any(wrong.credit for wrong in asked.rule.wrong)
        ),
    }
    met = [(part_name(variant, part), part, target.asked(part)) for variant, part in parts]
    return losses(
        platform,
        {words: [name for name, part, asked in met if applies(part, asked)] for words, applies in tests.items()},
    )

"""The loss report: its sentences, and what is lost on a platform that marks answers by itself."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from quizgen.marking.widgets import Pick, PickEach
from quizgen.prose.authored import raw_latex
from quizgen.releases.labels import is_picked, listed, part_name, points_text, right_letters
from quizgen.targets.base import Abilities
from quizgen.variants.model import Part, Variant, prose_of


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


def raw_latex_losses(variants: Iterable[Variant]) -> list[str]:
    """Name the LaTeX that no target typesets. One variant of each question stands for the rest."""
    concerned: dict[str, list[str]] = defaultdict(list)
    for variant in {variant.question: variant for variant in variants}.values():
        for command in (command for prose in prose_of(variant) for command in raw_latex(prose)):
            concerned[f"students see {command} as it is typed"].append(variant.question)
    return losses("Every target", concerned)


def bonus_notice(points: float) -> str:
    """Return what a student is told where the platform shows a bonus as worth nothing."""
    return f"**This question earns up to {points_text(points, is_bonus=True)}, added when the quiz is graded.**"


def report_text(sentences: Iterable[str]) -> str:
    lines = [sentence.in_full if isinstance(sentence, Loss) else sentence for sentence in sentences]
    return "\n".join(lines or ["Nothing was lost or changed."]) + "\n"


def marking_losses(platform: str, target: Abilities, parts: Iterable[tuple[Variant, Part]]) -> list[str]:
    tests: dict[str, Callable[[Part], object]] = {
        'parts that it cannot mark and that cannot become a choice are free text, which only "quizgen grade" marks': (
            lambda asked: not target.marks(asked) and asked.has_written_key
        ),
        "a program or an upload gets a plain box, which earns nothing. Collect them as files in an assignment, and "
        'give its download to "quizgen grade"': lambda asked: asked.is_handed_in_as_file,
        "no option is right, so a person must mark the answers": lambda asked: (
            is_picked(asked) and not right_letters(asked)
        ),
        f'select parts are scored {target.select_scoring.replace("_", " ")}, and as written only by "quizgen grade"': (
            lambda asked: isinstance(asked.widget, Pick) and asked.widget.scoring not in ("", target.select_scoring)
        ),
        'a partly right order is scored by places, and by the items to move only by "quizgen grade"': lambda asked: (
            isinstance(asked.widget, PickEach)
            and asked.widget.is_order
            and target.marks(asked)
            and asked.rule.format >= 3
        ),
        'credit for a known mistake is given only by "quizgen grade"': (
            lambda asked: not target.credits_mistakes and any(wrong.credit for wrong in asked.rule.wrong)
        ),
    }
    met = [(part_name(variant, part), part, target.asked(part)) for variant, part in parts]
    concerned: dict[str, list[str]] = defaultdict(list)
    for name, part, asked in sorted(met, key=lambda entry: entry[1].kind):
        concerned[f"each {part.kind} part became a choice"] += [name] * (asked is part.as_choice)
    concerned |= {words: [name for name, _, asked in met if applies(asked)] for words, applies in tests.items()}
    return losses(platform, concerned)

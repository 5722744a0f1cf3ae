"""A variant for its author: as JSON, and as text for a terminal."""

from __future__ import annotations

from quizgen.marking.programs import ProgramRule
from quizgen.marking.widgets import LETTERS, Numeric
from quizgen.prose.text import to_line, to_text
from quizgen.templating import render
from quizgen.variants.model import Part, Variant


def _part_json(part: Part) -> dict[str, object]:
    rubric = [{"say": item.say, "points": round(item.share * part.points, 9)} for item in part.rubric]
    return {
        "id": part.id,
        "kind": part.kind,
        "points": int(part.points) if float(part.points).is_integer() else part.points,
        "ask": part.ask,
        "instruction": part.instruction,
        "answer": part.answer,
        "response": part.response,
        **({"rows": list(part.rows)} if part.rows else {}),
        **({"rubric": rubric} if rubric else {}),
        "options": [
            {
                "letter": letter,
                "text": option.text,
                "value": option.value,
                "correct": option.correct,
                "toxic": option.toxic,
                "mistakes": list(option.mistakes),
                "feedback": option.feedback,
            }
            for letter, option in zip(LETTERS, part.options, strict=False)
        ],
        "mistakes": [
            {"names": list(wrong.mistakes), "answer": wrong.answer, "feedback": wrong.feedback, "credit": wrong.credit}
            for wrong in part.rule.wrong
        ],
    }


def as_json(variant: Variant) -> dict[str, object]:
    return {
        "id": variant.id,
        "question": variant.question,
        "title": variant.title,
        "params": variant.params,
        "prompt": variant.prompt,
        "parts": [_part_json(part) for part in variant.parts],
        "solution": variant.solution,
        "figures": {
            name: {"alt": one.alt, "format": one.format, "data": one.data} for name, one in variant.figures.items()
        },
    }


def _causes(part: Part, letter: str) -> str:
    """Name what leads to an option: "a + b" for two mistakes together, and "a or b" for either alone."""
    ways = [" + ".join(wrong.mistakes) for wrong in part.rule.wrong if wrong.answer == letter and wrong.mistakes]
    return f"{' or '.join(ways)}: " if ways else ""


def _key(part: Part) -> str:
    if part.options and part.picks_one:
        return f"{to_line(part.shown_answer)} ({part.rule.key})"
    is_rounded = isinstance(part.widget, Numeric) and "approx" in part.shown_answer
    return to_line(part.marking_key) if is_rounded or (part.rule.accepted and not part.options) else part.answer


def _how_marked(part: Part) -> str:
    if isinstance(part.rule, ProgramRule):
        return f"It is run on {len(part.rule.task.inputs) - part.rule.task.examples} hidden cases."
    return "A person marks this part."


def as_text(variant: Variant, mistakes: list[str]) -> str:
    values = {
        "variant": variant,
        "mistakes": mistakes,
        "letters": LETTERS,
        "causes": _causes,
        "key": _key,
        "how_marked": _how_marked,
    }
    return render("preview/variant.txt", **values, text=to_text, line=to_line)

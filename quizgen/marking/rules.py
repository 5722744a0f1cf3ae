"""What a part is frozen with, so that marking it needs no solver. Every value is text that reads back exactly."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["number", "choice", "select", "true_false", "formula", "labelling", "text"]
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True, slots=True)
class Tolerance:
    kind: Literal["abs_tol", "rel_tol", "decimals", "sigfigs"]
    amount: str


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    """Where a mistake leads."""

    answer: str
    """A number, a formula, "true" or "false", or an option's letter. In `select`, the option that is misjudged."""
    mistakes: tuple[str, ...]
    """One name; two when an option comes from a pair; none for a listed option that only has feedback."""
    feedback: str
    credit: float = 0.0
    """The share of the part's points that it earns."""


@dataclass(frozen=True, slots=True)
class FollowThrough:
    """A part's key as an expression in the student's own earlier answers."""

    expression: str
    """In the expression language, with only its built-in functions, the rule's symbols and the names below."""
    answers: dict[str, str]
    """The id of the earlier part that each name in the expression stands for."""
    root_in: str = ""
    """If set, the key is the value of this symbol at which the expression is zero."""


@dataclass(frozen=True, slots=True)
class Rule:
    kind: Kind
    key: str = ""
    """`2/7`, `C`, `A;C`, `true`, `N1/(N0 + N1)` or `+-+-`. Empty for `text`, and where a rekey left no option right."""
    tolerance: Tolerance | None = None
    """None asks for the exact value. A choice between numbers has one too, for follow-through."""
    arithmetic: bool = True
    symbols: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Each symbol's open interval. An end may be `inf` or `-inf`."""
    up_to_constant_in: str = ""
    option_values: tuple[str, ...] = ()
    """One entry per option, in the order of the letters. It is empty for an option that is only prose."""
    scoring: Literal["per_option", "all_or_nothing"] = "per_option"
    accepted: tuple[str, ...] = ()
    """Every right labelling. For a choice, further right letters, which only a rekey can leave."""
    wrong: tuple[WrongAnswer, ...] = ()
    follow: FollowThrough | None = None


def rule_from_json(stored: Mapping[str, Any]) -> Rule:
    """Return a rule from its JSON form, which may leave out defaults. It serves where pydantic is not installed."""
    return Rule(
        **{
            **stored,
            "tolerance": Tolerance(**stored["tolerance"]) if stored.get("tolerance") else None,
            "symbols": {name: tuple(ends) for name, ends in stored.get("symbols", {}).items()},
            "option_values": tuple(stored.get("option_values", ())),
            "accepted": tuple(stored.get("accepted", ())),
            "wrong": tuple(
                WrongAnswer(**{**wrong, "mistakes": tuple(wrong["mistakes"])}) for wrong in stored.get("wrong", ())
            ),
            "follow": FollowThrough(**stored["follow"]) if stored.get("follow") else None,
        }
    )

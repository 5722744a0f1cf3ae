"""A condition that every right answer meets, for a part that asks for any example."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.codec import flattened
from quizgen.expressions.language import parse
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value, is_number, truth
from quizgen.marking.marks import Unreadable

_MOST_DIGITS = 100


@dataclass(frozen=True, slots=True)
class Condition:
    expression: str
    """In the expression language, with only its built-in functions, `response` and the names below."""
    values: tuple[tuple[str, str], ...] = ()
    """Each name with its value in this variant, written as an expression."""

    def is_met(self, response: Value) -> bool:
        """A response that leaves a tie does not meet it. One on which it cannot be worked out is for a person."""
        if any(map(_is_too_long, flattened(response))):
            raise Unreadable(f"Its numbers may have at most {_MOST_DIGITS} digits.")
        values = {name: _value(written) for name, written in self.values}
        try:
            return truth(parse(self.expression).evaluate(values | {"response": response}))
        except Tie:
            return False
        except MathError as error:
            raise Unreadable(f"The condition cannot be worked out for it: {error.message}.") from None


def _is_too_long(entry: Value) -> bool:
    return is_number(entry) and max(map(abs, numbers.exact(entry).as_integer_ratio())) > 10**_MOST_DIGITS


@lru_cache(maxsize=1024)
def _value(written: str) -> Value:
    return parse(written).evaluate({})

"""Hidden Markov models. States and symbols count from 0, and the first state emits the first symbol."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.display import text
from quizgen.expressions.numbers import Number
from quizgen.expressions.ties import best_of
from quizgen.expressions.values import Structure
from quizgen.solvers.calls import Domain, mistake
from quizgen.solvers.mistakes import changed, shortcut
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    MAX_STEPS,
    Mat,
    Matrix,
    Vec,
    Vector,
    applied,
    is_distribution,
    is_vector,
    normalized,
    over,
    same_length,
    times,
    total,
    transposed,
)
from quizgen.solvers.working import equals, product_of, table, tex

MAX_STATES = 20


@dataclass(frozen=True)
class HiddenMarkovModel(Structure):
    start: Vec
    transition: Mat
    emission: Mat

    def __str__(self) -> str:
        return f"hmm({text(self.start)}, {text(self.transition)}, {text(self.emission)})"

    def emitting(self, symbol: int) -> Vec:
        if symbol >= len(self.emission[0]):
            raise MathError(f"the model emits the symbols 0 to {len(self.emission[0]) - 1}, not {symbol}")
        return tuple(row[symbol] for row in self.emission)


Model = Annotated[HiddenMarkovModel, Domain("made by hmm(…)", lambda value: isinstance(value, HiddenMarkovModel))]
Seen = Annotated[
    tuple[int, ...],
    Domain(
        f"a list of 1 to {MAX_STEPS} symbols, numbered from 0",
        lambda seen: is_vector(seen) and len(seen) <= MAX_STEPS and all(type(one) is int and one >= 0 for one in seen),
    ),
]


@solver()
def hmm(start: Vector, transition: Matrix, emission: Matrix) -> HiddenMarkovModel:
    """Return a hidden Markov model. Row i of `transition` and of `emission` is the distribution from state i."""
    same_length(start=start, transition=transition, its_rows=transition[0], emission=emission)
    if len(start) > MAX_STATES or not all(map(is_distribution, (start, *transition, *emission))):
        raise MathError(f"hmm: give at most {MAX_STATES} states, and rows of probabilities that each sum to 1")
    return HiddenMarkovModel(start, transition, emission)


def _trellis(m: Model, seen: Seen, join: Callable[[Vec], Number] = total) -> Mat:
    """Return a row for each time. Sums give the forward probabilities, and maxima the best paths' probabilities."""
    rows, into = [times(m.start, m.emitting(seen[0]))], transposed(m.transition)
    for symbol in seen[1:]:
        rows.append(times([join(times(rows[-1], column)) for column in into], m.emitting(symbol)))
    return tuple(rows)


def _trellis_working(m: Model, seen: Seen, letter: str, join: Callable[[Vec], Number]) -> Iterator[str]:
    trellis, rows = _trellis(m, seen, join), []
    for time, symbol in enumerate(seen):
        for state, column in enumerate(transposed(m.transition)):
            ways = [product_of(*pair) for pair in zip(trellis[time - 1], column, strict=True)]
            joined = f"({' + '.join(ways)})" if join is total else rf"\max({', '.join(ways)})"
            worked = rf"{joined if time else tex(m.start[state])} \cdot {tex(m.emitting(symbol)[state])}"
            rows.append((time + 1, state, f"${worked} {equals(trellis[time][state])}$"))
    yield table(("time", "state", f"${letter}$: arriving in the state, then emitting the symbol"), rows)


def _forward_working(m: Model, seen: Seen) -> Iterator[str]:
    return _trellis_working(m, seen, r"\alpha", total)


_MODEL_MISTAKES = [
    changed(
        "transition_transposed",
        "A row of the transition table is the state that is left.",
        m=lambda m: replace(m, transition=transposed(m.transition)),
    ),
    changed(
        "start_ignored",
        "The first state follows the start distribution, which is not uniform.",
        m=lambda m: replace(m, start=(over(1, len(m.start)),) * len(m.start)),
    ),
    changed(
        "extra_transition",
        "The first symbol comes from the first state, before any move.",
        m=lambda m: replace(m, start=applied(transposed(m.transition), m.start)),
    ),
    changed(
        "transitions_ignored",
        "Each state depends on the one before, through the transition table.",
        m=lambda m: replace(m, transition=(m.start,) * len(m.start)),
    ),
]
_MAX_FOR_SUM = "The forward algorithm adds over the earlier states; it is Viterbi that takes the largest."


@solver(
    mistakes=[
        *_MODEL_MISTAKES,
        mistake("max_for_sum", _MAX_FOR_SUM, lambda m, seen: _trellis(m, seen, max)),
        mistake(
            "normalized",
            "A forward probability is joint with the symbols, so a row does not sum to 1.",
            lambda m, seen: list(map(normalized, _trellis(m, seen))),
        ),
    ],
    working=_forward_working,
)
def hmm_forward(m: Model, seen: Seen) -> Mat:
    """Return the joint probability of each state and the symbols so far, a row for each time."""
    return _trellis(m, seen)


@solver(
    latex=r"\sum_s \alpha_T(s)",
    mistakes=[
        *_MODEL_MISTAKES,
        mistake("max_for_sum", _MAX_FOR_SUM, lambda m, seen: max(_trellis(m, seen, max)[-1])),
        mistake(
            "one_last_state",
            "Add the last forward probabilities of all the states.",
            lambda m, seen: max(_trellis(m, seen)[-1]),
        ),
        changed("last_symbol_dropped", "The last symbol is emitted too.", seen=lambda seen: seen[:-1] or seen),
    ],
    working=_forward_working,
    range=(0, 1),
)
def hmm_likelihood(m: Model, seen: Seen) -> Number:
    """Return the probability of the symbols."""
    return total(_trellis(m, seen)[-1])


def _backward(m: Model, seen: Seen) -> Mat:
    rows: list[Vec] = [(1,) * len(m.start)]
    for symbol in seen[:0:-1]:
        rows.append(applied(m.transition, times(rows[-1], m.emitting(symbol))))
    return tuple(rows[::-1])


def _joint(m: Model, seen: Seen) -> Mat:
    if not hmm_likelihood(m, seen):
        raise MathError("the model cannot emit these symbols")
    return tuple(map(times, _trellis(m, seen), _backward(m, seen)))


def _posterior_working(m: Model, seen: Seen) -> Iterator[str]:
    yield from _forward_working(m, seen)
    yield (
        r"The backward probability $\beta$ is that of the later symbols, given the state. Each $\alpha\beta$ "
        r"is then scaled to sum to 1."
    )
    rows = zip(range(1, len(seen) + 1), _trellis(m, seen), _backward(m, seen), _joint(m, seen), strict=True)
    yield table(("time", r"$\alpha$", r"$\beta$", r"$\alpha\beta$"), rows)


@solver(
    mistakes=[
        *_MODEL_MISTAKES,
        mistake(
            "filtered", "The later symbols are evidence too.", lambda m, seen: list(map(normalized, _trellis(m, seen)))
        ),
        mistake("not_normalized", "Divide by the probability of the symbols.", _joint),
    ],
    working=_posterior_working,
)
def hmm_posterior(m: Model, seen: Seen) -> Mat:
    """Return the probability of each state given all the symbols, a row for each time."""
    return tuple(map(normalized, _joint(m, seen)))


def _viterbi_working(m: Model, seen: Seen) -> Iterator[str]:
    yield from _trellis_working(m, seen, r"\delta", max)
    yield (
        r"The best path ends in the state with the largest last $\delta$. Each earlier state is the one that "
        r"won the maximum."
    )


def _each_best(rows: Mat) -> list[int]:
    return [best_of(row, "states") for row in rows]


@solver(
    mistakes=[
        *_MODEL_MISTAKES,
        mistake(
            "no_backtracking",
            "Trace the path back from the end. The best state at each time need not lie on it.",
            lambda m, seen: _each_best(_trellis(m, seen, max)),
        ),
        shortcut(
            mistake(
                "emissions_only",
                "The transitions count too, not only which state suits each symbol.",
                lambda m, seen: _each_best(tuple(map(m.emitting, seen))),
            )
        ),
        mistake(
            "marginals",
            "The likeliest state at each time is not the likeliest path.",
            lambda m, seen: _each_best(_joint(m, seen)),
        ),
    ],
    working=_viterbi_working,
)
def viterbi(m: Model, seen: Seen) -> tuple[int, ...]:
    """Return the likeliest path of states. Two likeliest paths are a tie."""
    trellis, into = _trellis(m, seen, max), transposed(m.transition)
    if not any(trellis[-1]):
        raise MathError("the model cannot emit these symbols")
    path = [best_of(trellis[-1], "best paths")]
    for row in trellis[-2::-1]:
        path.append(best_of(times(row, into[path[-1]]), "best paths"))
    return tuple(path[::-1])


@solver(
    latex=r"\max_s \delta_T(s)",
    mistakes=[
        *_MODEL_MISTAKES,
        mistake("sum_for_max", "That adds over all the paths. Viterbi keeps only the best.", hmm_likelihood),
        mistake(
            "conditional",
            "That is the path's probability given the symbols, not jointly with them.",
            lambda m, seen: over(max(_trellis(m, seen, max)[-1]), hmm_likelihood(m, seen)),
        ),
    ],
    working=_viterbi_working,
    range=(0, 1),
)
def viterbi_probability(m: Model, seen: Seen) -> Number:
    """Return the joint probability of the likeliest path and the symbols."""
    return max(_trellis(m, seen, max)[-1])

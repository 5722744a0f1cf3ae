"""Recurrent networks and language models."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Value
from quizgen.solvers.calls import mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Labels,
    Mat,
    Matrix,
    NotNegative,
    OpenVector,
    Positive,
    Size,
    Vec,
    Vector,
    after,
    applied,
    logistic,
    mean,
    normalized,
    of,
    one_of,
    over,
    plus,
    same_length,
    scaled,
    slip,
    softmax,
    transposed,
    whole_from,
)
from quizgen.solvers.working import said, table, tex

_ACTIVATIONS: dict[str, Callable[[Number], Number]] = {
    "tanh": lambda z: 2 * logistic(2 * z) - 1,
    "relu": lambda z: max(z, 0),
    "identity": lambda z: z,
}
_BLOCKS = {"rnn": 1, "gru": 3, "lstm": 4}
Activation = Annotated[str, one_of(*_ACTIVATIONS)]
Cell = Annotated[str, one_of(*_BLOCKS)]


def _unrolled(W: Mat, U: Mat, inputs: Mat, activation: str, *, feeds_sum: bool = False) -> list[tuple[Vec, Vec]]:
    """Return each step's weighted sum and state."""
    same_length(W=W, its_rows=W[0], U=U)
    same_length(a_row_of_U=U[0], an_input=inputs[0])
    steps: list[tuple[Vec, Vec]] = []
    for x in inputs:
        previous = steps[-1][0 if feeds_sum else 1] if steps else (0,) * len(W)
        z = plus(applied(W, previous), applied(U, x))
        steps.append((z, tuple(map(_ACTIVATIONS[activation], z))))
    return steps


def _states(W: Mat, U: Mat, inputs: Mat, activation: str, *, feeds_sum: bool = False) -> Mat:
    return tuple(state for _, state in _unrolled(W, U, inputs, activation, feeds_sum=feeds_sum))


@solver(
    mistakes=[
        changed(
            "state_forgotten", "Each step also reads the state before it.", W=lambda W: [scaled(0, row) for row in W]
        ),
        changed("weights_transposed", "Row $i$ of $W$ holds the weights into unit $i$.", W=transposed),
        changed(
            "activation_dropped", "Each state is the activation of the weighted sum.", activation=lambda _: "identity"
        ),
        slip("sum_fed_back", "The next step reads the state after its activation.", _states, feeds_sum=True),
    ],
    working=lambda *given: table(
        ("$t$", "$W h_{t-1} + U x_t$", "$h_t$"), [(t, *step) for t, step in enumerate(_unrolled(*given), 1)]
    ),
)
def rnn_states(W: Matrix, U: Matrix, inputs: Matrix, activation: Activation = "tanh") -> Mat:
    """Return the states of `h = activation(W @ h + U @ x)` from h = 0, a row for each row of `inputs`."""
    return _states(W, U, inputs, activation)


@solver(
    mistakes=[
        mistake("biases_dropped", "Each unit has a bias too.", lambda d, h, cell: _BLOCKS[cell] * h * (h + d)),
        mistake(
            "recurrence_dropped",
            "Each unit also reads the whole previous state.",
            lambda d, h, cell: _BLOCKS[cell] * h * (d + 1),
        ),
        mistake("inputs_dropped", "Each unit also reads the input.", lambda _, h, cell: _BLOCKS[cell] * h * (h + 1)),
        changed("gates_dropped", "Every gate has weights of its own.", cell=lambda _: "rnn"),
        changed(
            "other_cell",
            "An LSTM has four sets of weights, and a GRU three.",
            cell=lambda cell: {"lstm": "gru", "gru": "lstm"}.get(cell, cell),
        ),
    ],
    working=lambda d, h, cell: (
        rf"One set of weights has ${h} \cdot ({h} + {d} + 1) = {h * (h + d + 1)}$ parameters, "
        f"and the cell has {_BLOCKS[cell]}."
    ),
    range=(1, INF),
)
def rnn_parameters(inputs: Size, hidden: Size, cell: Cell = "rnn") -> int:
    """Return the number of weights and biases of a recurrent layer, with one bias for each unit of each gate."""
    return _BLOCKS[cell] * hidden * (hidden + inputs + 1)


def _bigram_counts(words: Sequence[Value], pair: Sequence[Value]) -> tuple[int, int, int]:
    """Return how often the pair occurs, how often its first word is followed by any, and the vocabulary's size."""
    if len(pair) != 2 or not set(pair) <= set(words):
        raise MathError("bigram_probability: pair must be two words of the text")
    return list(pairwise(words)).count((pair[0], pair[1])), words[:-1].count(pair[0]), len(set(words))


def _bigram(words: Labels, pair: Labels, alpha: Number, *, outcomes: int = 0, is_joint: bool = False) -> Number:
    together, first, vocabulary = _bigram_counts(words, pair)
    return over(together + alpha, (len(words) - 1 if is_joint else first) + alpha * (outcomes or vocabulary))


def _bigram_working(words: Labels, pair: Labels, alpha: Number) -> str:
    together, first, vocabulary = _bigram_counts(words, pair)
    added = (f" + {tex(alpha)}", rf" + {tex(alpha)} \cdot {vocabulary}") if alpha else ("", "")
    before, after = map(said, pair)
    counts = table(("bigrams", "count"), [(f'"{before} {after}"', together), (f'"{before}" and any word', first)])
    return f"{counts}\n\n" + rf"The estimate is $\frac{{{together}{added[0]}}}{{{first}{added[1]}}}$."


@solver(
    mistakes=[
        changed("reversed", "That conditions on the second word, and not on the first.", pair=lambda pair: pair[::-1]),
        changed("not_smoothed", "Smoothing adds to the count of every possible next word.", alpha=lambda _: 0),
        slip("added_once", "The total grows by the added count times the vocabulary's size.", _bigram, outcomes=1),
        slip("joint", "Divide by the bigrams that begin with the first word, not by all.", _bigram, is_joint=True),
    ],
    working=_bigram_working,
    range=(0, 1),
)
def bigram_probability(words: Labels, pair: Labels, alpha: NotNegative = 0) -> Number:
    """Return the estimate, from a text, that the pair's second word follows its first. `alpha` is added to the count of
    every word of the text's vocabulary. There are no start or end symbols."""
    return _bigram(words, pair, alpha)


def _mean_loss(probabilities: Vec) -> Number:
    return -mean([of("ln", probability) for probability in probabilities])


@solver(
    latex=r"\left(\prod_t p_t\right)^{-1/T}",
    mistakes=[
        after(
            "not_inverted", "That is the geometric mean. Perplexity is its reciprocal.", lambda value, _: over(1, value)
        ),
        after("root_dropped", "Take the root, to get a value for each token.", lambda value, p: of("^", value, len(p))),
        mistake("cross_entropy", "That is the cross-entropy. Perplexity is its exponential.", _mean_loss),
        mistake("arithmetic_mean", "The mean is geometric, not arithmetic.", lambda p: over(1, mean(p))),
        mistake(
            "mean_reciprocal", "The mean is taken of the logarithms.", lambda p: mean([over(1, each) for each in p])
        ),
        mistake("bases_mixed", "The power must have the base of the logarithm.", lambda p: of("^", 2, _mean_loss(p))),
    ],
    working=lambda p: rf"The mean of $-\ln p_t$ is ${tex(_mean_loss(p))}$, and the perplexity is its exponential.",
    range=(1, INF),
)
def perplexity(probabilities: OpenVector) -> Number:
    """Return a model's perplexity on a text, from the probability that it gave to each token."""
    return of("exp", _mean_loss(probabilities))


def _kept(logits: Vec, top_k: int) -> list[bool]:
    ordered = sorted(logits, reverse=True)
    if 0 < top_k < len(logits) and ordered[top_k - 1] == ordered[top_k]:
        raise Tie("two tokens tie for the last place among the top k")
    return [not top_k or logit in ordered[:top_k] for logit in logits]


def _sampled(logits: Vec, temperature: Number, top_k: int, *, renormalizes: bool = True) -> Vec:
    shares = softmax([over(logit, temperature) for logit in logits])
    left = tuple(share if is_kept else 0 for share, is_kept in zip(shares, _kept(logits, top_k), strict=True))
    return normalized(left) if renormalizes else left


@solver(
    mistakes=[
        changed("temperature_ignored", "Divide the logits by the temperature first.", temperature=lambda _: 1),
        changed(
            "temperature_multiplied",
            "The logits are divided by the temperature.",
            temperature=lambda value: over(1, value),
        ),
        slip("not_renormalized", "The tokens that are kept share all the probability.", _sampled, renormalizes=False),
    ],
    working=lambda logits, temperature, _: (
        f"Divided by the temperature, the logits are ${tex(tuple(over(logit, temperature) for logit in logits))}$."
    ),
)
def next_token_probabilities(
    logits: Vector, temperature: Positive = 1, top_k: Annotated[int, whole_from(0, 200)] = 0
) -> Vec:
    """Return the probability of sampling each token. With `top_k`, only so many of the likeliest can be drawn."""
    return _sampled(logits, temperature, top_k)

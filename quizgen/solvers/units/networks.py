"""Feed-forward networks: the forward pass, the loss and backpropagation. Layers count from 1."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise
from math import prod
from typing import Annotated, cast

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.display import text
from quizgen.expressions.numbers import INF, Number
from quizgen.expressions.ties import Tie
from quizgen.expressions.values import Structure, Value
from quizgen.solvers.arguments import Entries, Plain, is_finite_number
from quizgen.solvers.calls import Domain, Function, SolverMistake, mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Mat,
    Size,
    Vec,
    after,
    applied,
    dot,
    is_matrix,
    is_vector,
    logistic,
    minus,
    one_of,
    over,
    plus,
    same_length,
    scaled,
    slip,
    softmax,
    times,
    total,
    transposed,
)
from quizgen.solvers.working import equals, sum_of_products, table, tex

MAX_LAYERS = 20
_ACTIVATIONS: dict[str, Callable[[Vec], Vec]] = {
    "identity": lambda z: z,
    "relu": lambda z: tuple(max(entry, 0) for entry in z),
    "sigmoid": lambda z: tuple(map(logistic, z)),
    "tanh": lambda z: tuple(2 * logistic(2 * entry) - 1 for entry in z),
    "softmax": softmax,
}


@dataclass(frozen=True)
class Network(Structure):
    weights: tuple[Mat, ...]
    biases: tuple[Vec, ...]
    activations: tuple[str, ...]
    relu_slope: Number | None = None
    """The derivative that ReLU is given at exactly 0, if the question states one."""

    def __str__(self) -> str:
        given = (self.weights, self.biases, self.activations, self.relu_slope)
        return f"network({', '.join(text(one) for one in given if one is not None)})"


Net = Annotated[Network, Domain("made by network(…)", lambda value: isinstance(value, Network))]
Units = Annotated[
    Vec | Number, Domain("a number for each unit", lambda value: is_vector(value) or is_finite_number(value))
]
Loss = Annotated[str, one_of("squared", "cross_entropy")]


@solver()
def network(weights: Entries, biases: Entries, activations: Entries, relu_slope: Plain = None) -> Network:
    """Return the network whose layer `l` computes `W[l] @ a + b[l]`, then its activation: "identity", "relu",
    "sigmoid", "tanh" or "softmax". A gradient that depends on ReLU's slope at exactly 0 is a tie, unless `relu_slope`
    gives it."""
    same_length(weights=weights, biases=biases, activations=activations)
    if len(weights) > MAX_LAYERS or not all(map(is_matrix, weights)) or not all(map(is_vector, biases)):
        raise MathError(f"network: give a matrix of weights and a list of biases for each of 1 to {MAX_LAYERS} layers")
    if unknown := [name for name in activations if name not in _ACTIVATIONS]:
        raise MathError(f"network: the activations are {', '.join(_ACTIVATIONS)}, not {text(unknown[0])[:80]}")
    slope = None if relu_slope is None else numbers.number(relu_slope)
    net = Network(cast(tuple[Mat, ...], weights), cast(Mat, biases), tuple(map(str, activations)), slope)
    width = len(net.weights[0][0])
    for layer, (W, b) in enumerate(zip(net.weights, net.biases, strict=True), 1):
        if (len(W), len(W[0])) != (len(b), width):
            shapes = f"must be {len(b)}×{width}, not {len(W)}×{len(W[0])}"
            raise MathError(f"network: layer {layer} has {width} inputs and {len(b)} biases, so its weights {shapes}")
        width = len(b)
    return net


def _listed(value: Vec | Number) -> Vec:
    return value if isinstance(value, tuple) else (value,)


@lru_cache(maxsize=64)
def _passed(net: Network, x: Vec | Number) -> tuple[list[Vec], list[Vec]]:
    """Return each layer's values before and after its activation. Layer 0 is the input."""
    same_length(x=_listed(x), the_first_layer=net.weights[0][0])
    before, after = [_listed(x)], [_listed(x)]
    for W, b, activation in zip(net.weights, net.biases, net.activations, strict=True):
        before.append(plus(applied(W, after[-1]), b))
        after.append(_ACTIVATIONS[activation](before[-1]))
    return before, after


def _forward_working(net: Network, x: Vec | Number, *_: Value) -> str:
    z, a = _passed(net, x)
    rows = [(layer, z[layer], net.activations[layer - 1], a[layer]) for layer in range(1, len(z))]
    return table(("layer", r"$z = W a + b$", "activation", "$a$"), [(0, "", "input", a[0]), *rows])


_FORWARD_MISTAKES = [
    changed(
        "bias_dropped",
        "Each unit adds its bias.",
        net=lambda net: replace(net, biases=tuple(scaled(0, b) for b in net.biases)),
    ),
    changed(
        "activation_dropped",
        "Each hidden unit applies its activation before the next layer reads it.",
        net=lambda net: replace(net, activations=("identity",) * (len(net.biases) - 1) + net.activations[-1:]),
    ),
    changed(
        "weights_transposed",
        "A row of a weight matrix holds the weights into one unit, not out of one.",
        net=lambda net: replace(net, weights=tuple(transposed(W) if len(W) == len(W[0]) else W for W in net.weights)),
    ),
]


@solver(
    mistakes=[
        *_FORWARD_MISTAKES,
        mistake(
            "last_activation_dropped", "The output layer has an activation too.", lambda net, x: _passed(net, x)[0][-1]
        ),
        changed(
            "output_activated",
            "The output layer does not use the hidden layers' activation.",
            net=lambda net: replace(net, activations=net.activations[:-1] + net.activations[:1]),
        ),
    ],
    working=_forward_working,
)
def forward(net: Net, x: Units) -> Vec:
    """Return the output of a network, as a list."""
    return _passed(net, x)[1][-1]


def _output(net: Network, x: Vec | Number, y: Vec | Number, loss: str) -> tuple[Vec, Vec]:
    same_length(y=_listed(y), the_output=(output := forward(net, x)))
    if loss == "cross_entropy" and net.activations[-1] not in ("softmax", "sigmoid"):
        raise MathError("cross-entropy needs a last layer of softmax or sigmoid")
    return output, _listed(y)


def _of_loss(kind: str, change: Function) -> Function:
    """Return a change of the right answer that applies to one kind of loss."""
    return lambda value, net, x, y, loss, *_: change(value) if loss == kind else None


@solver(
    latex=lambda net, x, y, loss: (
        r"\frac{1}{2}\sum_k (a_k - y_k)^2"
        if loss == "squared"
        else r"-\sum_k y_k \ln a_k"
        if net.activations[-1] == "softmax"
        else r"-\sum_k \left(y_k \ln a_k + (1 - y_k) \ln(1 - a_k)\right)"
    ),
    mistakes=[
        *_FORWARD_MISTAKES,
        after("half_dropped", "The loss is half the sum of squares.", _of_loss("squared", lambda value: 2 * value)),
        after(
            "log_base_2",
            "Cross-entropy takes natural logarithms here.",
            _of_loss("cross_entropy", lambda value: over(value, numbers.ln(2))),
        ),
        after(
            "sign_dropped", "Cross-entropy is the negative logarithm.", _of_loss("cross_entropy", lambda value: -value)
        ),
    ],
    working=_forward_working,
    range=(0, INF),
)
def network_loss(net: Net, x: Units, y: Units, loss: Loss = "squared") -> Number:
    """Return the loss on one example: "squared" is half the sum of squares, and "cross_entropy" is in natural
    logarithms. After a sigmoid, it is the binary cross-entropy summed over the outputs."""
    output, target = _output(net, x, y, loss)
    if loss == "squared":
        return over(dot(errors := minus(output, target), errors), 2)
    pairs = list(zip(target, output, strict=True))
    if net.activations[-1] == "sigmoid":
        pairs += [(1 - wanted, logistic(-z)) for wanted, z in zip(target, _passed(net, x)[0][-1], strict=True)]
    return -total(wanted * numbers.ln(chance) for wanted, chance in pairs if wanted)


def _through(activation: str, z: Vec, a: Vec, upstream: Vec, at_zero: Number) -> Vec:
    """Turn the gradient in a layer's outputs into the gradient in its values before the activation."""
    if activation == "softmax":
        return times(a, minus(upstream, [dot(upstream, a)] * len(a)))
    if activation == "relu":
        return times(upstream, [int(entry > 0) if entry else at_zero for entry in z])
    if activation == "identity":
        return upstream
    return times(upstream, [entry * (1 - entry) if activation == "sigmoid" else 1 - entry * entry for entry in a])


def _backward(
    net: Network,
    x: Vec | Number,
    y: Vec | Number,
    loss: str,
    layer: int,
    at_zero: Number = 0,
    hidden_slopes: bool = True,
    last_slope: bool = True,
    turn: Callable[[Mat], Mat] = transposed,
) -> list[Vec]:
    """Return the gradient in z for each layer, from the last back to this one."""
    if layer > (last := len(net.weights)):
        raise MathError(f"the network has layers 1 to {last}, and no layer {layer}")
    (z, a), (output, target) = _passed(net, x), _output(net, x, y, loss)
    error = minus(output, target)
    if loss == "squared" and last_slope:
        error = _through(net.activations[-1], z[last], output, error, at_zero)
    elif loss == "cross_entropy" and net.activations[-1] == "softmax":
        error = minus(scaled(total(target), output), target)
    deltas = [error]
    for at in range(last - 1, layer - 1, -1):
        upstream = applied(turn(net.weights[at]), deltas[-1])
        deltas.append(_through(net.activations[at - 1], z[at], a[at], upstream, at_zero) if hidden_slopes else upstream)
    return deltas


def _delta(net: Network, x: Vec | Number, y: Vec | Number, loss: str, layer: int) -> Vec:
    delta = _backward(net, x, y, loss, layer, net.relu_slope or 0)[-1]
    if net.relu_slope is None and "relu" in net.activations and delta != _backward(net, x, y, loss, layer, 1)[-1]:
        raise Tie("a ReLU's input is exactly 0, so the gradient rests on a convention. Give the network relu_slope")
    return delta


def _backward_working(net: Network, x: Vec | Number, y: Vec | Number, loss: str, layer: int) -> Iterator[str]:
    yield _forward_working(net, x)
    deltas, last = _backward(net, x, y, loss, layer, net.relu_slope or 0), len(net.weights)
    start = (
        "$a - y$"
        if loss == "cross_entropy" or net.activations[-1] == "identity"
        else "$a - y$, taken back through the activation"
    )
    yield (
        rf"Write $\delta_l$ for the gradient in layer $l$'s $z$. At the output it is {start}: "
        rf"$\delta_{{{last}}} {equals(deltas[0])}$."
    )
    for at, (later, delta) in zip(range(last - 1, 0, -1), pairwise(deltas), strict=False):
        upstream = applied(transposed(net.weights[at]), later)
        yield (
            rf"Back through the weights, $W_{{{at + 1}}}^\top \delta_{{{at + 1}}} {equals(upstream)}$. "
            rf"Times the slope of {net.activations[at - 1]} at $z$, that gives $\delta_{{{at}}} {equals(delta)}$."
        )


def _weight_working(net: Network, x: Vec | Number, y: Vec | Number, loss: str, layer: int) -> Iterator[str]:
    yield from _backward_working(net, x, y, loss, layer)
    inputs = _passed(net, x)[1][layer - 1]
    yield (
        rf"A weight's gradient is its unit's entry of $\delta_{{{layer}}}$ times its input. "
        rf"The layer's input is ${tex(inputs)}$."
    )


def _outer(delta: Vec, net: Network, x: Vec | Number, layer: int, *, activated: bool = True) -> Mat:
    return tuple(scaled(entry, _passed(net, x)[activated][layer - 1]) for entry in delta)


def _gradient_mistakes(finish: Function) -> list[SolverMistake]:
    """`finish` makes the answer from a layer's delta, the network, the input and the layer."""

    def run(net: Network, x: Vec, y: Vec, loss: str, layer: int, *, factor: Number = 1, **changes: bool) -> object:
        backward: Callable[..., list[Vec]] = partial(_backward, net, x, y, loss, layer, net.relu_slope or 0)
        return finish(scaled(factor, backward(**changes)[-1]), net, x, layer)

    return [
        slip("slope_dropped", "The chain rule includes the slope of each hidden activation.", run, hidden_slopes=False),
        slip(
            "output_slope_dropped",
            "The chain rule includes the slope of the output's activation.",
            run,
            last_slope=False,
        ),
        slip("not_transposed", "Gradients pass back through the transpose of the weights.", run, turn=lambda W: W),
        slip("sign_flipped", "The error at the output is $a - y$, in that order.", run, factor=-1),
        mistake(
            "half_dropped",
            "The loss has a factor of one half, which cancels the 2 from the square.",
            lambda *given: run(*given, factor=2) if given[3] == "squared" else None,
        ),
        *_FORWARD_MISTAKES[:1],
    ]


@solver(
    latex=lambda net, x, y, loss, layer: rf"\delta_{{{layer}}}\, a_{{{layer - 1}}}^\top",
    mistakes=[
        *_gradient_mistakes(_outer),
        mistake(
            "input_dropped",
            "A weight's gradient is multiplied by the input that the weight carries.",
            lambda net, *rest: [[entry] * len(net.weights[rest[-1] - 1][0]) for entry in _delta(net, *rest)],
        ),
        mistake(
            "input_not_activated",
            "A weight carries the earlier unit's value after its activation.",
            lambda net, x, *rest: _outer(_delta(net, x, *rest), net, x, rest[-1], activated=False),
        ),
        after(
            "gradient_transposed",
            "The gradient has the layout of the weights: a row for each unit.",
            lambda gradient, *_: transposed(gradient) if len(gradient) == len(gradient[0]) else None,
        ),
    ],
    working=_weight_working,
)
def weight_gradient(net: Net, x: Units, y: Units, loss: Loss, layer: Size) -> Mat:
    """Return the gradient of `network_loss` in one layer's weights, with their shape."""
    return _outer(_delta(net, x, y, loss, layer), net, x, layer)


@solver(
    latex=lambda net, x, y, loss, layer: rf"\delta_{{{layer}}}",
    mistakes=_gradient_mistakes(lambda delta, *_: delta),
    working=_backward_working,
)
def bias_gradient(net: Net, x: Units, y: Units, loss: Loss, layer: Size) -> Vec:
    """Return the gradient of `network_loss` in one layer's biases."""
    return _delta(net, x, y, loss, layer)


Sizes = Annotated[
    tuple[int, ...],
    Domain(
        "two or more whole numbers from 1 up",
        lambda sizes: len(sizes) > 1 and all(type(n) is int and n > 0 for n in sizes),
    ),
]


def _weights_in(sizes: tuple[int, ...]) -> Number:
    return dot(sizes[:-1], sizes[1:])


@solver(
    latex=r"\sum_l (n_{l-1} n_l + n_l)",
    mistakes=[
        ("biases_dropped", "Each unit after the input has a bias.", _weights_in),
        ("input_biases", "The inputs have no biases.", lambda sizes: _weights_in(sizes) + sum(sizes)),
        (
            "bias_per_layer",
            "There is a bias for each unit, not one for each layer.",
            lambda sizes: _weights_in(sizes) + len(sizes) - 1,
        ),
        (
            "output_biases_dropped",
            "The output units have biases too.",
            lambda sizes: _weights_in(sizes) + sum(sizes[1:-1]),
        ),
        (
            "biases_of_senders",
            "A layer has a bias for each of its outputs, not each of its inputs.",
            lambda sizes: _weights_in(sizes) + sum(sizes[:-1]),
        ),
        ("bias_per_weight", "A bias belongs to a unit, not to a connection.", lambda sizes: 2 * _weights_in(sizes)),
        (
            "bias_unit_fed",
            "The constant that carries the bias has no weights into it.",
            lambda sizes: _weights_in(tuple(n + 1 for n in sizes)),
        ),
        ("units_counted", "That counts the units, not their weights.", lambda sizes: sum(sizes)),
        (
            "last_layer_dropped",
            "The output layer has weights too.",
            lambda sizes: _weights_in(sizes[:-1]) + sum(sizes[1:-1]),
        ),
        (
            "sizes_multiplied",
            "Only neighbouring layers are joined, so their counts add.",
            lambda sizes: prod(sizes) + sum(sizes[1:]),
        ),
    ],
    working=lambda sizes: (
        f"The weights number ${sum_of_products(sizes[:-1], sizes[1:])} = {tex(_weights_in(sizes))}$, "
        f"and the biases ${' + '.join(map(tex, sizes[1:]))}$."
    ),
)
def parameter_count(sizes: Sizes) -> Number:
    """Return the number of weights and biases in a fully connected network. The first size is the input's."""
    return _weights_in(sizes) + sum(sizes[1:])

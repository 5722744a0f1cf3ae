"""Convolution, pooling and attention."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.formulas import Formula, Quantity, lift
from quizgen.expressions.functions import MAX_LIST, floor
from quizgen.expressions.latex import bracket
from quizgen.expressions.linear import MAX_PRODUCTS
from quizgen.expressions.numbers import Number
from quizgen.solvers.calls import Domain, Function, SolverMistake, mistake
from quizgen.solvers.mistakes import changed
from quizgen.solvers.registry import solver
from quizgen.solvers.units.arrays import (
    Flag,
    Mat,
    Matrix,
    OpenMatrix,
    Size,
    Vec,
    after,
    applied,
    dot,
    instead,
    mean,
    normalized,
    of,
    over,
    same_length,
    scaled,
    slip,
    softmax,
    total,
    transposed,
    whole_from,
)
from quizgen.solvers.working import equals, sum_of_products, table, tex

Padding = Annotated[int, whole_from(0, 1000)]
MAX_TOKENS = 32
_MOST_WINDOWS_SHOWN = 16


def _windows(image: Mat, height: int, width: int, stride: int, padding: int = 0) -> list[list[Vec]]:
    """Return the entries under each place of a window, row by row. A window that would overhang is left out."""
    tall, wide = len(image) + 2 * padding, len(image[0]) + 2 * padding
    if height > tall or width > wide:
        raise MathError(f"a {height}×{width} window does not fit a {tall}×{wide} image")
    tops, lefts = range(0, tall - height + 1, stride), range(0, wide - width + 1, stride)
    if tall * wide > MAX_LIST or len(tops) * len(lefts) * height * width > MAX_PRODUCTS:
        raise MathError(f"a padded image may have {MAX_LIST:,} entries, and its windows {MAX_PRODUCTS:,} in all")
    edge, blank = (0,) * padding, [(0,) * wide] * padding
    padded = [*blank, *((*edge, *row, *edge) for row in image), *blank]
    return [
        [tuple(entry for row in padded[top : top + height] for entry in row[left : left + width]) for left in lefts]
        for top in tops
    ]


def _flat(rows: Mat) -> Vec:
    return tuple(entry for row in rows for entry in row)


def _window_table(windows: list[list[Vec]], heading: str, worked: Callable[[Vec], str]) -> str:
    rows = [(i, j, f"${worked(one)}$") for i, row in enumerate(windows, 1) for j, one in enumerate(row, 1)]
    return table(("row", "column", heading), rows[:_MOST_WINDOWS_SHOWN])


def _convolution_working(image: Mat, kernel: Mat, stride: int, padding: int) -> str:
    used = [i for i, weight in enumerate(_flat(kernel)) if weight]

    def worked(window: Vec) -> str:
        terms = sum_of_products([_flat(kernel)[i] for i in used], [window[i] for i in used])
        return f"{terms or 0} {equals(dot(window, _flat(kernel)))}"

    windows = _windows(image, len(kernel), len(kernel[0]), stride, padding)
    return _window_table(windows, "each non-zero weight times the entry under it", worked)


@solver(
    mistakes=[
        changed(
            "kernel_flipped",
            "The kernel is laid on the image as it is, with no flip.",
            kernel=lambda K: tuple(row[::-1] for row in K[::-1]),
        ),
        changed("kernel_transposed", "The kernel's rows lie along the image's rows.", kernel=transposed),
        changed("stride_ignored", "The window moves by the stride.", stride=lambda _: 1),
        changed("padding_ignored", "The image has a border of zeros.", padding=lambda _: 0),
        after(
            "averaged",
            "The products are added, not averaged.",
            lambda out, _, K, *rest: [scaled(over(1, len(_flat(K))), row) for row in out],
        ),
        after(
            "output_transposed",
            "The first row of the output comes from the top of the image.",
            lambda out, *_: transposed(out),
        ),
    ],
    working=_convolution_working,
)
def convolve(image: Matrix, kernel: Matrix, stride: Size = 1, padding: Padding = 0) -> Mat:
    """Return the sum of products at each place of the kernel, which is not flipped. Padding is zeros on every side."""
    windows, weights = _windows(image, len(kernel), len(kernel[0]), stride, padding), _flat(kernel)
    return tuple(applied(row, weights) for row in windows)


def _pooled(image: Mat, size: int, pick: Callable[[Vec], Number] = lambda window: of("max", *window)) -> Mat:
    return tuple(tuple(map(pick, row)) for row in _windows(image, size, size, size))


@solver(
    mistakes=[
        slip("average_pooling", "Max pooling keeps the largest entry, not the mean.", _pooled, pick=mean),
        slip("sum_pooling", "Max pooling keeps the largest entry, not the sum.", _pooled, pick=total),
        slip(
            "largest_size",
            "The largest entry is the one farthest above zero; signs count.",
            _pooled,
            pick=lambda window: max(window, key=abs),
        ),
    ],
    working=lambda image, size: _window_table(
        _windows(image, size, size, size),
        "largest entry",
        lambda window: rf"\max{bracket(', '.join(map(tex, window)))} {equals(max(window))}",
    ),
)
def max_pool(image: OpenMatrix, size: Size) -> Mat:
    """Return the largest entry of each square block. Blocks do not overlap, and a partial one is left out."""
    return _pooled(image, size)


Side = Annotated[Number, Domain(whole_from(1, 10**6).description, whole_from(1, 10**6).holds, symbolic=True)]


@solver(
    latex=r"\left\lfloor \frac{n + 2p - k}{s} \right\rfloor + 1",
    mistakes=[
        after("one_dropped", "The first place of the kernel counts too, so add 1.", lambda side, *_: side - 1),
        changed("padding_ignored", "The padding widens the input.", padding=lambda _: 0),
        instead("padding_once", "The padding is on both sides.", lambda n, k, s, p: (n + p, k, s, 0)),
        changed("stride_ignored", "Divide by the stride.", stride=lambda _: 1),
        changed(
            "kernel_ignored", "The kernel must fit inside the padded input, which shortens the output.", k=lambda _: 1
        ),
        instead(
            "rounded_up",
            "A kernel that would overhang is left out, so round down.",
            lambda n, k, s, p: (n + s - 1, k, s, p),
        ),
        mistake("stride_only", "The kernel and the padding change the size too.", lambda n, k, s, p: floor(n / s)),
    ],
)
def conv_output(n: Side, k: Size, stride: Size = 1, padding: Padding = 0) -> Quantity:
    """Return the side of a convolution's output, for an input of side n and a kernel of side k."""
    if not isinstance(n, Formula) and n + 2 * padding < k:
        raise MathError(f"a kernel of side {k} does not fit an input of side {n + 2 * padding}, padding included")
    return floor((n + 2 * lift(padding) - k) / stride) + 1


@solver(
    latex=r"(k^2 c_\text{in} + 1)\, c_\text{out}",
    mistakes=[
        ("biases_dropped", "Each filter has a bias.", lambda k, channels, filters: k * k * channels * filters),
        (
            "channels_dropped",
            "Each filter reaches through all the input channels.",
            lambda k, channels, filters: (k * k + 1) * filters,
        ),
        ("one_filter", "Each filter has weights of its own.", lambda k, channels, filters: k * k * channels + 1),
        ("one_bias", "There is a bias for each filter.", lambda k, channels, filters: k * k * channels * filters + 1),
        (
            "bias_per_channel",
            "A filter has one bias, not one for each input channel.",
            lambda k, channels, filters: (k * k + 1) * channels * filters,
        ),
        (
            "bias_per_weight",
            "A filter has one bias, not one for each weight.",
            lambda k, channels, filters: 2 * k * k * channels * filters,
        ),
        (
            "bias_per_place",
            "A filter has one bias, not one for each place in the kernel.",
            lambda k, channels, filters: k * k * (channels + 1) * filters,
        ),
        (
            "input_biases",
            "The input channels have no biases.",
            lambda k, channels, filters: (k * k * channels + 1) * filters + channels,
        ),
        (
            "side_for_area",
            r"A kernel has $k \times k$ weights in each channel.",
            lambda k, channels, filters: (k * channels + 1) * filters,
        ),
    ],
)
def conv_parameters(k: Size, channels: Size, filters: Size) -> Quantity:
    """Return the number of weights and biases in a layer of square filters of side k."""
    return (lift(k) ** 2 * channels + 1) * filters


def _scores(Q: Mat, K: Mat, causal: bool, divisor: Callable[[Number], Number] = numbers.sqrt) -> list[Vec]:
    """Return each query's scores for the keys that it may see."""
    same_length(a_query=Q[0], a_key=K[0])
    if max(len(Q), len(K)) > MAX_TOKENS:
        raise MathError(f"attention takes at most {MAX_TOKENS} queries and {MAX_TOKENS} keys")
    if causal:
        same_length(Q=Q, K=K)
    scale = over(1, divisor(len(K[0])))
    return [scaled(scale, applied(K[: i + 1] if causal else K, query)) for i, query in enumerate(Q)]


def _weights(
    Q: Mat,
    K: Mat,
    causal: bool,
    divisor: Callable[[Number], Number] = numbers.sqrt,
    share: Callable[[Vec], Vec] = softmax,
) -> Mat:
    return tuple((*share(row), *(0,) * (len(K) - len(row))) for row in _scores(Q, K, causal, divisor))


def _mixed(weights: Mat, V: Mat) -> Mat:
    same_length(K=weights[0], V=V)
    return tuple(applied(transposed(V), row) for row in weights)


def _attention_mistakes(run: Function) -> list[SolverMistake]:
    return [
        slip("not_scaled", r"The dot products are divided by $\sqrt{d}$.", run, divisor=lambda _: 1),
        slip("scaled_by_d", r"The dot products are divided by $\sqrt{d}$, not by $d$.", run, divisor=lambda d: d),
        slip(
            "exponential_dropped",
            "Softmax exponentiates the scores before it divides by their sum.",
            run,
            share=normalized,
        ),
        slip("softmax_dropped", "The scores go through a softmax.", run, share=lambda scores: scores),
        changed("mask_ignored", "A position may not attend to later ones.", causal=lambda _: False),
    ]


def _attention_working(Q: Mat, K: Mat, causal: bool) -> Iterator[str]:
    rows = zip(Q, _scores(Q, K, causal), _weights(Q, K, causal), strict=True)
    yield table(
        ("query", rf"$q \cdot k / \sqrt{{{len(K[0])}}}$ for each key that it sees", "weights, by softmax"), rows
    )


@solver(
    latex=r"\operatorname{softmax}\left(Q K^\top / \sqrt{d}\right)",
    mistakes=_attention_mistakes(_weights),
    working=_attention_working,
)
def attention_weights(Q: Matrix, K: Matrix, causal: Flag = False) -> Mat:
    """Return each query's weight on each key, a row for each query. With `causal`, row i sees keys 0 to i."""
    return _weights(Q, K, causal)


@solver(
    latex=r"\operatorname{softmax}\left(Q K^\top / \sqrt{d}\right) V",
    mistakes=[
        *_attention_mistakes(lambda Q, K, V, causal, **changes: _mixed(_weights(Q, K, causal, **changes), V)),
        instead(
            "keys_mixed",
            "The weights average the values, not the keys.",
            lambda Q, K, V, causal: (Q, K, K, causal),
        ),
    ],
    working=lambda Q, K, V, causal: _attention_working(Q, K, causal),
)
def attention(Q: Matrix, K: Matrix, V: Matrix, causal: Flag = False) -> Mat:
    """Return scaled dot-product attention, a row for each query. d is the length of a key."""
    return _mixed(_weights(Q, K, causal), V)

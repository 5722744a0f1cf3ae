"""A small convolutional network that names one handwritten character. `benchmarks/train_digits.py` makes its weights.

It is trained on digits from MNIST (LeCun, Cortes and Burges) and on drawn strokes.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Ink = NDArray[np.float32]
"""A picture in which paper is 0 and black is 1."""
WEIGHTS = Path(__file__).with_name("digits.npz")
SCRIBBLE = "?"
CLASSES = f"0123456789e{SCRIBBLE}"
"""A fraction bar counts as 1, and its slant tells them apart. The point and the minus sign are known by their size."""
SIDE, _GLYPH_SIDE = 28, 20
POOLED = (True, False, True, True)
"""Whether each convolution is followed by pooling."""


def quantile(values: NDArray[np.floating], share: float) -> float:
    """Return the value that `share` of them are below. For a few hundred, numpy's own is far slower."""
    return float(np.sort(values, axis=None)[int(share * (values.size - 1))])


def normalized(glyph: Ink) -> Ink:
    """Return a character as MNIST frames it: scaled to 20 pixels, around its centre of mass, and at full contrast."""
    rows, columns = np.nonzero(glyph > 0.3 * glyph.max())
    glyph = glyph[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    height, width = (max(1, round(side * _GLYPH_SIDE / max(glyph.shape))) for side in glyph.shape)
    small = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
    small = np.clip(small / quantile(small[small > 0.3 * small.max()], 0.8), 0, 1).astype(np.float32)
    moments = cv2.moments(small)
    across, down = (SIDE / 2 - moments[name] / moments["m00"] for name in ("m10", "m01"))
    return np.asarray(cv2.warpAffine(small, np.array([[1, 0, across], [0, 1, down]]), (SIDE, SIDE)), np.float32)


@cache
def _weights() -> dict[str, Ink]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def probabilities(glyphs: Sequence[Ink]) -> Ink:
    """Return a row for each glyph, with the probability of each of `CLASSES`."""
    weights, layer = _weights(), np.stack([normalized(glyph) for glyph in glyphs])[..., None]
    for index, is_pooled in enumerate(POOLED):
        kernel = weights[f"kernel{index}"]
        reach = kernel.shape[-1] // 2
        padded = np.pad(layer, ((0, 0), (reach, reach), (reach, reach), (0, 0)))
        windows = sliding_window_view(padded, kernel.shape[-2:], axis=(1, 2))
        layer = np.maximum(np.tensordot(windows, kernel, ((3, 4, 5), (1, 2, 3))) + weights[f"bias{index}"], 0)
        if is_pooled:
            half = layer.shape[1] // 2
            layer = layer[:, : 2 * half, : 2 * half].reshape(len(layer), half, 2, half, 2, -1).max(axis=(2, 4))
    scores = layer.transpose(0, 3, 1, 2).reshape(len(layer), -1) @ weights["dense"].T + weights["bias"]
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)

"""Train the classifier of handwritten characters: `pip install torch`, then `python -m benchmarks.train_digits`."""

from __future__ import annotations

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional
from torch.nn.utils.fusion import fuse_conv_bn_eval

from benchmarks import mnist
from quizgen.scanning.classifier import CLASSES, POOLED, SCRIBBLE, SIDE, WEIGHTS, Ink, normalized
from quizgen.scanning.simulator.strokes import drawn, struck_out

EPOCHS, BATCH = 48, 64
CHANNELS, KERNELS = (1, 20, 32, 40, 80), (5, 3, 3, 3)
_COPIES = 8
"""How many scanned looks of each character are made. An epoch uses one."""
_DRAWN = {**dict.fromkeys("0123456789/", 50), "e": 150, SCRIBBLE: 100}


def as_scanned(glyph: Ink, chance: np.random.Generator) -> Ink:
    """Give a character another pen, size and sharpness, and sometimes cut its edge, as a cell's border does."""
    large = cv2.resize(glyph, (84, 84), interpolation=cv2.INTER_CUBIC)
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))
    changed = (cv2.erode(large, pen), large, large, cv2.dilate(large, pen))[chance.integers(4)]
    large = changed if changed.sum() > 0.45 * large.sum() else large
    side = int(chance.integers(28, 52))
    small = cv2.resize(large, (int(side * chance.uniform(0.7, 1.1)), side), interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (0, 0), chance.uniform(0.3, 1.2))
    small = small / small.max() + chance.normal(0, 0.04, small.shape)
    if chance.random() < 0.3:
        small = cv2.GaussianBlur((small > chance.uniform(0.25, 0.55)).astype(np.float32), (0, 0), 0.6)
    if chance.random() < 0.1:
        small[:, np.nonzero(small.max(axis=0) > 0.4)[0][[0, -1][chance.integers(2)]]] = 0
    return normalized(np.where(small > 0.15, small, 0).astype(np.float32))


def examples(chance: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    real = [(glyph, digit) for digit, glyphs in mnist.digits(held_out=False).items() for glyph in glyphs]
    copies = []
    for _ in range(_COPIES):
        made = [(drawn(name, chance), name.replace("/", "1")) for name, count in _DRAWN.items() for _ in range(count)]
        made += [(struck_out(real[at][0], chance), SCRIBBLE) for at in chance.integers(len(real), size=200)]
        copies.append([as_scanned(glyph, chance) for glyph, _ in real + made])
    return torch.tensor(np.array(copies))[:, :, None], torch.tensor([CLASSES.index(name) for _, name in real + made])


def distorted(batch: torch.Tensor) -> torch.Tensor:
    """Turn, shear, stretch and bend each picture a little."""
    spread = torch.tensor([[0.09, 0.16, 0.05], [0.1, 0.07, 0.05]])
    grid = functional.affine_grid(torch.eye(2, 3) + spread * torch.randn(len(batch), 2, 3), batch.shape, False)
    bend = functional.interpolate(0.06 * torch.randn(len(batch), 2, 5, 5), SIDE, mode="bicubic")
    return functional.grid_sample(batch, grid + bend.permute(0, 2, 3, 1), align_corners=False)


def network() -> nn.Sequential:
    blocks = [
        nn.Sequential(
            nn.Conv2d(before, after, size, padding="same"),
            nn.BatchNorm2d(after),
            nn.MaxPool2d(2) if is_pooled else nn.Identity(),
            nn.ReLU(),
        )
        for before, after, size, is_pooled in zip(CHANNELS, CHANNELS[1:], KERNELS, POOLED, strict=False)
    ]
    return nn.Sequential(*blocks, nn.Flatten(), nn.Dropout(0.25), nn.Linear(9 * CHANNELS[-1], len(CLASSES)))


def save(model: nn.Sequential) -> None:
    weights = {"dense": model[-1].weight, "bias": model[-1].bias}
    for index in range(len(POOLED)):
        fused = fuse_conv_bn_eval(*model[index][:2])
        weights |= {f"kernel{index}": fused.weight, f"bias{index}": fused.bias}
    np.savez_compressed(WEIGHTS, **{name: one.detach().contiguous().half().numpy() for name, one in weights.items()})


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    (pictures, labels), model = examples(np.random.default_rng(0)), network().to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 4e-3, EPOCHS * -(-len(labels) // BATCH))
    for epoch in range(EPOCHS):
        losses = []
        for chosen in torch.randperm(len(labels)).split(BATCH):
            loss = functional.cross_entropy(model(distorted(pictures[epoch % _COPIES, chosen])), labels[chosen])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)
    save(model.eval())


if __name__ == "__main__":
    main()

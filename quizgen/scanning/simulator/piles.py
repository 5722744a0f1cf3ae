"""A class's filled-in papers, as the files that an instructor would have after the exam."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from quizgen.files import safe_name
from quizgen.releases.storage import load_release
from quizgen.scanning.simulator.copies import copied, photographed, write_pdf
from quizgen.scanning.simulator.pens import Hand
from quizgen.scanning.simulator.strokes import drawn
from quizgen.scanning.simulator.students import Meant, filled_in
from quizgen.targets.base import STUDENTS
from quizgen.targets.scan.printings import recorded
from quizgen.workers import in_threads


def simulate(
    folder: Path, owners: Sequence[str], out: Path, *, hand: Hand = drawn, photos: float = 0.3, seed: int = 0
) -> list[Meant]:
    """Fill in a release's papers. The share `photos` become JPEGs in `out`, and the rest one shuffled PDF."""
    release = load_release(folder)
    printings = {printing.owner: printing for printing in recorded(release).values()}
    out.mkdir(parents=True, exist_ok=True)

    def sit(seat: int) -> tuple[list[bytes], list[Meant]]:
        chance, name = np.random.default_rng([seed, seat]), safe_name(owners[seat])
        pdf, copies, meant = (folder / STUDENTS / "scan" / f"{name}.pdf").read_bytes(), [], []
        for number, (page, answers) in enumerate(filled_in(release, printings[owners[seat]], pdf, hand, chance), 1):
            meant += answers
            if seat < photos * len(owners):
                (out / f"photo-{seat + 1}-{number}.jpg").write_bytes(photographed(page, chance))
            else:
                copies.append(copied(page, chance))
        return copies, meant

    papers = list(in_threads(sit, range(len(owners)), "Filling in papers"))
    if pages := [page for copies, _ in papers for page in copies]:
        write_pdf(out / "copier.pdf", (pages[at] for at in np.random.default_rng(seed).permutation(len(pages))))
    return [answer for _, meant in papers for answer in meant]

"""A 16:9 PDF with a question slide and an answer slide for each poll."""

from __future__ import annotations

import io

import segno

from quizgen.errors import QuizgenError
from quizgen.polls.freezing import TWIN_SUFFIX, repeated_twins
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.tallies import tally
from quizgen.polls.targets import Export
from quizgen.prose.figures import Figure
from quizgen.prose.text import to_line
from quizgen.prose.typst import image_typst, quoted, to_typst
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.targets.typesetter import Typesetter
from quizgen.templating import render

SMALLEST_TYPE = 20
"""In points, on a page 7.5 inches high."""


def _source(release: Release, polls: list[Poll]) -> str:
    link, code = release.export_options.get("link", ""), ""
    if link:
        svg = io.BytesIO()
        segno.make_qr(link, error="m").save(svg, kind="svg", scale=10, light="white")
        code = image_typst(Figure(f"QR code for {link}", "svg", svg.getvalue().decode()))
    twins = {slot.id + TWIN_SUFFIX for slot in release.slots}
    return render(
        "polls/slides.typ",
        title=to_line(release.title),
        polls=[(poll, tally(poll.part, ()), poll.variant.slot in twins) for poll in polls],
        # Where the second vote asks the same again, the answer waits for it.
        repeated=repeated_twins(release),
        link=link.removeprefix("https://"),
        code=code,
        smallest=SMALLEST_TYPE,
        prose=to_typst,
        string=quoted,
    )


def _check_fonts(typesetter: Typesetter, source: str) -> None:
    signs = sorted({sign for sign in source if sign > "~" and sign.isprintable()})
    if not typesetter.can_print(" ".join(signs)):
        sign = next((sign for sign in signs if not typesetter.can_print(sign)), signs[0])
        raise QuizgenError(f'no font on this computer has "{sign}" (U+{ord(sign):04X}). Name one with --font.')


def write(release: Release) -> Export:
    typesetter, polls = Typesetter(release.export_options.get("font", "")), polls_of(release)
    source = _source(release, polls)
    _check_fonts(typesetter, source)
    pdf, fits = typesetter.measured_pdf(source)
    sizes = list(zip(polls, fits, strict=True))
    reason = f"it does not fit on a slide in {SMALLEST_TYPE}-point type. Shorten it, or show fewer options"
    unfit = [f"{poll.name}: {reason}" for poll, size in sizes if not size["question"]]
    if len(unfit) == len(polls):
        return Export({}, unfit=unfit)
    notes = []
    if brief := [poll.name for poll, size in sizes if size["question"] and not size["solution"]]:
        notes.append(f"Slides: the worked solution is too long to show, so only the key is given for {listed(brief)}.")
    return Export({"instructor/slides.pdf": pdf}, notes, unfit)

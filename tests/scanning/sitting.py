"""Filling in a paper from boxes.csv alone, with none of the simulator's code."""

import io

import pypdfium2
from PIL import ImageDraw, ImageFont

from quizgen.releases.storage import load_release
from tests.targets.built import table

SCALE = 2
QUESTION = """
params: {n: "integer(11, 12)"}
prompt: Take << n >>.
parts:
  odd: {kind: true_false, ask: Seven is odd., answer: true}
  twice: {kind: number, ask: Double it., answer: 2 * n, space: 0}
  eighths: {kind: number, ask: Give three eighths below zero., answer: -3/8, space: 0}
  primes:
    kind: select
    ask: Which are prime?
    shuffle: false
    options: [{text: two, correct: true}, {text: three, correct: true}, {text: four}]
  pair: {kind: matrix, ask: Give four and seven., answer: "[4, 7]", space: 0}
  order: {kind: ordering, ask: Sort them., items: [{text: low, value: 1}, {text: high, value: 2}]}
"""
WRITTEN = """
symbols: {x: [0, 9]}
prompt: Think about squares.
parts:
  slope: {kind: formula, ask: Differentiate it., answer: 2 * x}
  why: {kind: text, ask: Say why., points: 2, space: 8cm}
"""
FILES = {"exam.yaml": "title: Scanned\nquestions: [sums, written]\n", "sums.yaml": QUESTION, "written.yaml": WRITTEN}
ROSTER = "id,name\ns1,Ada Example\ns2,Ben Sample\ns3,Cleo Placeholder\n"


class Paper:
    def __init__(self, release, owner):
        with pypdfium2.PdfDocument(release / f"students/scan/{owner}.pdf") as document:
            self.pages = [page.render(SCALE).to_pil().convert("L") for page in document]
        self.boxes = {
            (r["part"], r["box"]): r for r in table(release / "instructor/scan/boxes.csv") if r["paper"] == owner
        }
        self.parts = {part.id: part for variant in load_release(release).variants_on(owner) for part in variant.parts}

    def place(self, part, box):
        row = self.boxes[part, box]
        x, y, width, height = (SCALE * float(row[name]) for name in ("x", "y", "width", "height"))
        return ImageDraw.Draw(self.pages[int(row["page"]) - 1]), (x, y, x + width, y + height)

    def fill(self, part, box, grey=40):
        pen, corners = self.place(part, box)
        pen.ellipse(corners, grey, 0)

    def cross(self, part, box, beyond=0):
        pen, (left, top, right, bottom) = self.place(part, box)
        pen.line((left - beyond, top - beyond, right + beyond, bottom + beyond), 30, 3)
        pen.line((left - beyond, bottom + beyond, right + beyond, top - beyond), 30, 3)

    def write(self, part, characters, prefix=""):
        for cell, character in enumerate(characters, 1):
            pen, (left, top, right, bottom) = self.place(part, "area" if prefix == "area" else f"{prefix}{cell}")
            pen.text(((left + right) / 2, (top + bottom) / 2), character, 30, ImageFont.load_default(36), "mm")

    def answer(self, **changed):
        """Give the right answer to each part that a machine reads, or what `changed` has for it."""
        given = {"odd": ["true"], "primes": "AB", "twice": self.parts["twice"].answer, "eighths": "-0.375"} | changed
        for box in given["odd"]:
            self.fill("odd", box)
        for box in given["primes"]:
            self.cross("primes", box)
        for row, letter in enumerate(self.parts["order"].widget.right, 1):
            self.fill("order", f"{row}{letter}")
        self.write("twice", given["twice"]), self.write("eighths", given["eighths"])
        self.write("pair", "4", "r1c1."), self.write("pair", "7", "r1c2.")
        return self


def encoded(pages, kind="PDF"):
    buffer = io.BytesIO()
    pages[0].save(buffer, kind, **({"save_all": True, "append_images": pages[1:]} if len(pages) > 1 else {}))
    return buffer.getvalue()

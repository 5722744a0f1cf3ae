"""A small homework, and programs that students might hand in for it, each with what it should earn."""

import io
import json

from PIL import Image

GRADIENT = """
params:
  n: integer(3, 6)
  X: integer_matrix(n, 2, -3, 3)
  y: integers(n, -5, 5)
  w: integers(2, -2, 2)
steps:
  residuals: X @ w - y
  g: 2 / n * transpose(X) @ residuals
where: norm(g) > 0
prompt: Write the gradient of the mean squared error.
parts:
  code: {kind: code, function: gradient, inputs: [X, y, w], answer: g, cases: 10, points: 10, seconds: 2}
mistakes:
  no_mean: {set: {g: 2 * transpose(X) @ residuals}, say: Divide by the number of examples., credit: 0.5}
"""
PLOT = """
parts:
  count: {kind: number, ask: How many axes?, answer: 2}
  plot: {kind: upload, ask: Plot it., rubric: [{say: It has axes., points: 2}]}
"""
FILES = {
    "gradient.yaml": GRADIENT,
    "plot.yaml": PLOT,
    "exam.yaml": "title: Homework\nquestions: [gradient, plot]\n",
    "roster.csv": "id,name,email,canvas id\n" + "".join(f"s{n},Student {n},s{n}@example.edu,70{n}\n" for n in range(9)),
}
RIGHT = "import numpy as np\n\ndef gradient(X, y, w):\n    return 2 * X.T @ (X @ w - y) / len(y)\n"
NO_MEAN = RIGHT.replace(" / len(y)", "")
# name: (program, points, mistakes, what the student is told)
PROGRAMS = {
    "right": (RIGHT + "print(open('data.csv').read())\n", 10, "", "passes 10 of 10"),
    "mistake": (NO_MEAN, 5, "no_mean", "Divide by the number of examples."),
    "shape": (RIGHT.replace("len(y)", "[[len(y)]]"), 0, "", "the shape (1, 2), where (2,) is wanted"),
    "error": (RIGHT.replace("X.T", "Z.T"), 0, "", "raised NameError at line 4"),
    "syntax": (RIGHT.replace("w):", "w)"), 0, "", "raised SyntaxError at line 3"),
    "library": ("import scipy\n" + RIGHT.replace("2 *", "scipy.pi *"), 0, "", "You may import numpy"),
}


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]})


def photo(**options):
    image = Image.new("RGB", (400, 200), "white")
    image.paste("black", (0, 0, 100, 200))
    image.save(buffer := io.BytesIO(), options.pop("kind", "JPEG"), **options)
    return buffer.getvalue()

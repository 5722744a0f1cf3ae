"""Telling which tool a file came from, and handing it to that tool's reader."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from quizgen.errors import Place, QuizgenError
from quizgen.importers.canvas import read_canvas
from quizgen.importers.gift import read_gift
from quizgen.importers.latex_exam import read_latex_exam
from quizgen.importers.model import Quiz
from quizgen.importers.moodle import read_moodle
from quizgen.importers.packages import Package, read_xml

_FORMATS = "Canvas QTI (a zip or a folder), Moodle XML, GIFT (.gift or .txt) and LaTeX's exam class (.tex)"
_GIFT_ANSWERS = re.compile(rb"\{\s*(?:[=~#}]|(?:T|F|TRUE|FALSE)\s*[#}])")


def read_package(package: Package) -> list[Quiz]:
    is_single = len(package.names) == 1
    documents: dict[str, Element] = {}
    quizzes: list[Quiz] = []
    for name in package.names:
        suffix = name.lower().rpartition(".")[2]
        if name.startswith("web_resources/") or suffix not in ("xml", "qti", "tex", "gift", "txt"):
            continue
        data = package.content(name) or b""
        if suffix in ("xml", "qti"):
            documents[name] = root = read_xml(package, name)
            quizzes += read_moodle(package, name, root) if root.tag == "quiz" else []
        elif suffix == "tex" and (is_single or re.search(rb"\\documentclass\s*(\[[^\]]*\])?\s*\{exam\}", data)):
            quizzes += read_latex_exam(package, name)
        elif suffix == "gift" or (suffix == "txt" and _GIFT_ANSWERS.search(data)):
            quizzes += read_gift(package, name)
    quizzes += read_canvas(package, documents)
    if not any(quiz.entries for quiz in quizzes):
        place = package.place(package.names[0]) if is_single else Place(package.prefix.rstrip("/") or "the files")
        if any(root.tag in ("assessmentItem", "qti-assessment-item") for root in documents.values()):
            raise QuizgenError("this is QTI 2 or 3. quizgen reads QTI 1.2, which Canvas exports.", place)
        raise QuizgenError(f"no questions were found. quizgen reads {_FORMATS}.", place)
    return quizzes

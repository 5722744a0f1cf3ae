"""Everything for Gradescope: online-assignment text, the autograder, and bubble-sheet keys."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.marking.widgets import Editor, Word
from quizgen.prose.figures import Figure
from quizgen.releases.labels import BUBBLES, bubble_rows, is_picked, part_name, right_letters, rounded_points
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_file
from quizgen.targets.base import INSTRUCTOR, STUDENTS
from quizgen.targets.gradescope.autograder import answers_file, autograder_zip
from quizgen.targets.gradescope.markup import figure_file
from quizgen.targets.gradescope.online import ABILITIES, outline, variant_texts
from quizgen.targets.losses import losses, marking_losses
from quizgen.targets.output import Output, file_names, save
from quizgen.targets.paper.booklets import booklets
from quizgen.templating import render
from quizgen.workers import in_threads

FEW_PAPERS = 5
BUBBLE_ROWS = 200


def _save_figures(release: Release, figures: dict[str, Figure], folder: Output) -> None:
    from quizgen.targets.typesetter import Typesetter

    typesetter = Typesetter(release.export_options.get("font", ""))

    def convert(name: str) -> None:
        figure = figures[name]
        save(folder / name, typesetter.figure(figure, "png") if figure.format == "svg" else figure.content)

    list(in_threads(convert, list(figures), "Converting figures"))


def _write_online(release: Release, folder: Output) -> Iterator[str]:
    taken = {student.paper for student in release.students}
    labels = [label for label, paper in release.papers.items() if paper.kind == "version" or label in taken]
    variants = {variant.id: variant for label in labels for variant in release.variants_on(label)}
    texts = {name: variant_texts(variant) for name, variant in variants.items()}
    shown = {
        name: {file: f for f in variant.figures.values() if (file := figure_file(f)) in "".join(texts[name])}
        for name, variant in variants.items()
    }
    for label, file in file_names(labels).items():
        boxes = list(outline(release, label, texts))
        files = sorted({figure for name in release.papers[label].variants for figure in shown[name]})
        values = {"title": release.title, "paper": label, "boxes": boxes, "figures": files}
        save(folder / f"{file}.txt", render("gradescope/outline.txt", **values))
        save(folder / f"{file}.html", render("gradescope/copy.html", **values))
    parts = [(variant, part) for variant in variants.values() for part in variant.parts]
    yield from marking_losses("Gradescope online", ABILITIES, parts)
    if figures := {file: figure for found in shown.values() for file, figure in found.items()}:
        _save_figures(release, figures, folder)
    concerned = {
        'follow-through credit is given only by "quizgen grade"': [
            part_name(variant, part) for variant, part in parts if part.rule.follow
        ],
        'a word must match its first accepted form exactly, and only "quizgen grade" forgives more': [
            part_name(variant, part) for variant, part in parts if isinstance(part.widget, Word)
        ],
        "insert the figures by hand, where the text says INSERT": [
            variants[name].slot for name, found in shown.items() if found
        ],
    }
    yield from losses("Gradescope online", concerned)
    if len(labels) > FEW_PAPERS:
        yield (
            f"Gradescope online: each of the {len(labels)} papers must be pasted by hand. Use the autograder "
            "or bubble sheets, or give 2 versions beside the roster so that students share papers."
        )


def _write_bubble_keys(release: Release, path: Output) -> Iterator[str]:
    keys = [
        [label, str(row), entry.label, entry.variant.slot, entry.part.id, ";".join(right_letters(entry.part)), points]
        for label in release.papers
        for row, entry in bubble_rows(release, label).items()
        for points in [f"{rounded_points(entry.variant, 4)[entry.position]:g}"]
    ]
    if not keys:
        return
    save(path, csv_file([["paper", "row", "number", "question", "part", "key", "points"], *keys]))
    parts = [(variant, part) for variant in release.variants.values() for part in variant.parts]
    concerned = {
        "a row has only A to E, so some parts do not fit": [
            part_name(variant, part) for variant, part in parts if is_picked(part) and len(part.options) > BUBBLES
        ],
        "written parts have no row, and are answered on the paper": [
            part_name(variant, part) for variant, part in parts if not is_picked(part)
        ],
        f"a sheet has only {BUBBLE_ROWS} rows, so the last parts do not fit": [
            f"{slot}:{part}" for _, row, _, slot, part, *_ in keys if int(row) > BUBBLE_ROWS
        ],
    }
    yield from losses("Gradescope bubble sheets", concerned)


def write(release: Release, folder: Output) -> list[str]:
    own = folder / INSTRUCTOR / "gradescope"
    lost = [*_write_online(release, own / "online"), *_write_bubble_keys(release, own / "bubble-keys.csv")]
    save(own / "autograder.zip", autograder_zip(release))
    for booklet in booklets(release):
        save(folder / STUDENTS / "gradescope" / f"{booklet.file}.txt", answers_file(booklet))
    if release.students:
        students = sorted(release.students, key=lambda student: (student.paper, student.id))
        rows = ([student.id, student.name, student.email, student.paper] for student in students)
        save(own / "who-takes-which.csv", csv_file([["student", "name", "email", "paper"], *rows]))
    parts = ((variant, part) for variant in release.variants.values() for part in variant.parts)
    concerned = {
        "without an email, a student is found by id alone": [
            student.id for student in release.students if not student.email and "@" not in student.id
        ],
        "text parts, uploads and rubrics wait, without a score, until a person adds points": [
            part_name(variant, part)
            for variant, part in parts
            if part.rubric or not (part.has_written_key or isinstance(part.widget, Editor))
        ],
    }
    return lost + losses("Gradescope autograder", concerned)

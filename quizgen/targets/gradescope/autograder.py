"""The autograder zip, and the answers files that students fill in for it."""

from __future__ import annotations

import json
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib import metadata
from pathlib import Path

import quizgen
from quizgen.errors import QuizgenError
from quizgen.marking.programs import ProgramRule
from quizgen.marking.stored_rules import Causes, rule_to_json
from quizgen.prose.text import to_line, to_text
from quizgen.prose.tree import CACHED_TEXTS
from quizgen.releases.labels import part_letter, rounded_points
from quizgen.releases.model import Release
from quizgen.targets.output import zipped
from quizgen.targets.paper.booklets import Booklet
from quizgen.templating import TEMPLATES, render
from quizgen.variants.model import Variant

FORMAT = 2
FEEDBACK_TIMES = ("after_published", "after_due_date", "visible")
_SCRIPTS = ("setup.sh", "run_autograder")


def _carried_code() -> Iterator[tuple[str, bytes]]:
    import lark

    own, parser = Path(quizgen.__file__).parent, Path(lark.__file__).parent
    yield "runner.py", Path(__file__).with_name("runner.py").read_bytes()
    yield "quizgen/__init__.py", b""
    carried = ("errors.py", "expressions/**/*", "marking/**/*", "sandbox/*", "targets/gradescope/programs.py")
    for root, pattern in (*((own, pattern) for pattern in carried), (parser, "**/*")):
        for path in sorted(root.glob(pattern)):
            if path.suffix in (".py", ".lark"):
                yield f"{root.name}/{path.relative_to(root).as_posix()}", path.read_bytes()
    for file in metadata.files("lark") or ():
        if file.name == "LICENSE":
            yield "lark/LICENSE", file.read_binary()


def _unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    distinct = sorted({(name.casefold(), paper) for name, paper in pairs if name})
    uses = Counter(name for name, _ in distinct)
    return {name: paper for name, paper in distinct if uses[name] == 1}


def _parts(variant: Variant, causes: Causes) -> list[dict[str, object]]:
    return [
        {
            "id": part.id,
            "letter": part_letter(index) if len(variant.parts) > 1 else "",
            "points": points,
            "key": part.response,
            "is_file": part.is_handed_in_as_file,
            "rule": rule_to_json(part.rule, causes),
        }
        for index, (part, points) in enumerate(zip(variant.parts, rounded_points(variant, 6), strict=True))
    ]


def autograder_zip(release: Release) -> bytes:
    visibility = release.export_options.get("autograder_feedback") or FEEDBACK_TIMES[0]
    if visibility not in FEEDBACK_TIMES:
        raise QuizgenError(
            f'the autograder\'s feedback must be one of {", ".join(FEEDBACK_TIMES)}, not "{visibility}".'
        )
    students, variants, causes = release.students, release.variants.values(), Causes()
    said = {wrong.feedback for variant in variants for part in variant.parts for wrong in part.rule.wrong}
    logins = ((student.ids.get("login", ""), student.paper) for student in students)
    rules = (part.rule for variant in variants for part in variant.parts)
    library_sets = sorted({rule.task.libraries for rule in rules if isinstance(rule, ProgramRule)})
    exam = {
        "format": FORMAT,
        "visibility": visibility,
        "has_roster": bool(students),
        "emails": _unambiguous([*((student.email, student.paper) for student in students), *logins])
        | _unambiguous((student.id, student.paper) for student in students if "@" in student.id),
        # Gradescope's `sid` is the institution's id, never Canvas's own, which could equal another student's.
        "ids": _unambiguous(
            (name, student.paper)
            for student in students
            if (name := student.ids.get("sis", student.id)) != student.ids.get("canvas")
        ),
        "papers": {label: paper.variants for label, paper in release.papers.items()},
        "variants": {variant.id: _parts(variant, causes) for variant in variants},
        "causes": causes.to_json(),
        "library_sets": library_sets,
        "feedback": {paragraph: to_text(paragraph) for text in said for paragraph in text.split("\n\n")},
    }
    files: dict[str, str | bytes] = {name: (TEMPLATES / "gradescope" / name).read_text() for name in _SCRIPTS}
    if library_sets:
        files["libraries.txt"] = "".join(f"{' '.join(libraries)}\n" for libraries in library_sets)
    files["exam.json"] = json.dumps(exam, sort_keys=True, separators=(",", ":"))
    return zipped(files | dict(_carried_code()), executable=_SCRIPTS)


@lru_cache(maxsize=CACHED_TEXTS)
def _comment(markdown: str) -> str:
    lines = (piece for line in to_text(markdown).splitlines() for piece in textwrap.wrap(line, 100))
    return "".join(f"# {line}\n" for line in lines)


def answers_file(booklet: Booklet) -> str:
    """Return the file in which one student writes their answers, with the questions as comments."""
    title, owner = (" ".join(text.split()) for text in (booklet.title, booklet.owner))
    values = {"paper": booklet.student.paper, "questions": booklet.questions, "comment": _comment, "line": to_line}
    return render("gradescope/answers.txt", title=title, owner=owner, **values)

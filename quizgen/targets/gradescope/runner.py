"""The autograder's program. A copy runs on Gradescope's Python 3.10, beside `exam.json` and quizgen's marking code."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from quizgen.errors import QuizgenError
from quizgen.marking.answers_file import AnswersFile, has_labels, named_paper
from quizgen.marking.marks import Mark
from quizgen.marking.parts import mark_parts, read_as
from quizgen.marking.programs import ProgramRule
from quizgen.marking.stored_rules import Json, causes_from_json, rule_from_json
from quizgen.marking.widgets import is_handed_in_as_file
from quizgen.targets.gradescope.programs import Programs, choose_sandbox

MAX_ANSWERS_FILE = 200_000

_LAYOUT = 'Each answer goes after its number and a colon, as in "2b: 0.25".'


def _submitted_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and not path.is_symlink()
        and not any(name.startswith((".", "__MACOSX")) for name in path.relative_to(folder).parts)
    )


def _answers_file(files: list[Path]) -> Path:
    texts = [path for path in files if path.suffix.lower() == ".txt"]
    for found in ([path for path in texts if path.name.lower() == "answers.txt"], texts, files):
        if len(found) == 1:
            return found[0]
    names = ", ".join(path.name for path in files[:10]) or "nothing"
    raise QuizgenError(f"Upload one plain-text file named answers.txt. This submission holds {names}.")


def _may_hold_answers(path: Path) -> bool:
    return path.suffix.lower() == ".txt" and path.name.lower() not in ("requirements.txt", "readme.txt")


def _read(path: Path, *, needs_labels: bool) -> str:
    advice = "Save it as plain text in UTF-8, with the name answers.txt, and upload it again."
    if path.stat().st_size > MAX_ANSWERS_FILE:
        raise QuizgenError(f"{path.name} is larger than the limit of {MAX_ANSWERS_FILE // 1000} kB. {advice}")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise QuizgenError(f"{path.name} is not plain text in UTF-8. {advice}") from None
    if (needs_labels and not has_labels(text)) or text.startswith("{\\rtf"):
        raise QuizgenError(f"No answers were found in {path.name}. {_LAYOUT} {advice}")
    return text


def _own_paper(exam: Mapping[str, Json], users: list[Mapping[str, Json]]) -> str:
    if not users:
        raise QuizgenError("Gradescope named no student for this submission, so there is no paper to mark it against.")
    if len(users) > 1:
        raise QuizgenError("This submission has several students, but each has their own paper. Submit on your own.")
    email, sid = (str(users[0].get(field) or "").strip() for field in ("email", "sid"))
    paper: str | None = exam["emails"].get(email.casefold()) or exam["ids"].get(sid.casefold())
    if paper is None:
        raise QuizgenError(
            f'This exam\'s roster has nobody with the email "{email}", and no student id from Gradescope matches. '
            "This is not your fault, and your upload is kept. Please tell your instructor."
        )
    return paper


def _paper(exam: Mapping[str, Json], own: str | None, named: str) -> str:
    if own is not None:
        if named and named.casefold() != own.casefold():
            raise QuizgenError(
                f'Your file is for paper "{named[:40]}", but yours is "{own}". Use your own answers file.'
            )
        return own
    labels: dict[str, str] = {label.casefold(): label for label in exam["papers"]}
    if named.casefold() not in labels:
        raise QuizgenError(f'Name your version on a line of its own, as in "paper: {next(iter(exam["papers"]))}".')
    return labels[named.casefold()]


def _test(
    part: Mapping[str, Json], number: str, typed: str, mark: Mark, feedback: Mapping[str, str], told: list[str] | None
) -> dict[str, Json]:
    """`told` stands in for the answer and the key, where the answer is a file."""
    lines = [f"Your answer: {typed}" if typed else "You gave no answer."] if told is None else list(told)
    points = round(part["points"], 6)
    if mark.needs_review:
        # Without a score, Gradescope shows no 0 beside it.
        lines.append(f"This part waits for a person, who will add up to {points:g} to your score. {mark.reason}")
        outcome: dict[str, Json] = {"name": f"Question {number} (waits: needs review)"}
    else:
        if told is None or mark.verdict == "correct":
            lines.append("Correct." if mark.verdict == "correct" else f"The key is {part['key']}.")
        lines += [feedback.get(paragraph, paragraph) for paragraph in mark.feedback.split("\n\n") if paragraph]
        outcome = {"name": f"Question {number}", "score": round(mark.credit * points, 6), "max_score": points}
    return outcome | {
        "number": number,
        "output": "\n".join(lines),
        "output_format": "text",
        "tags": [mark.verdict],
        "extra_data": {"answer": typed, "verdict": mark.verdict, "mistakes": list(mark.mistakes)},
    }


class _Paper:
    """One student's parts, each under its label."""

    def __init__(self, exam: Mapping[str, Json], label: str) -> None:
        self._exam, causes = exam, causes_from_json(exam["causes"])
        self._questions = [
            (name, {f"{position}{part['letter']}": part for part in exam["variants"][name]})
            for position, name in enumerate(exam["papers"][label], 1)
        ]
        self.rules = {
            number: rule_from_json(part["rule"], causes)
            for _, parts in self._questions
            for number, part in parts.items()
        }

    def _file_test(self, part: Mapping[str, Json], number: str, programs: Programs) -> tuple[dict[str, Json], str]:
        rule, feedback = self.rules[number], self._exam["feedback"]
        if not isinstance(rule, ProgramRule):
            return _test(part, number, "", rule.judge(""), feedback, []), ""
        functions = [other.task.function for other in self.rules.values() if isinstance(other, ProgramRule)]
        mark, report = programs.mark(rule, is_shared=functions.count(rule.task.function) > 1)
        is_sound = not report.problems and all(case.passed for case in report.examples)
        problem = "" if is_sound else " ".join(report.lines(with_summary=False))
        return _test(part, number, "", mark, feedback, report.lines()), problem

    def marked(self, sheet: AnswersFile, programs: Programs) -> Iterator[tuple[dict[str, Json], str]]:
        """Yield each part's test, and what the student may hear at once, which never depends on the key."""
        for name, parts in self._questions:
            single = {part["id"]: sheet.answers[at][0] for at, part in parts.items() if len(sheet.answers[at]) == 1}
            marks = mark_parts({part["id"]: self.rules[number] for number, part in parts.items()}, single)
            for number, part in parts.items():
                answers, mark = sheet.answers[number], marks[part["id"]]
                problem = read_as(self.rules[number], answers[0]).problem if answers else "There is no answer."
                if len(answers) > 1:
                    problem = "It is answered more than once."
                    mark = Mark("unreadable", reason=problem)
                elif mark.verdict != "correct" and (unread := sheet.may_belong_to(number)):
                    mark = Mark("unreadable", reason=f"Lines that were not read may hold its answer: {unread}")
                if is_handed_in_as_file(self.rules[number].widget):
                    test, problem = self._file_test(part, number, programs)
                else:
                    test = _test(part, number, "\n".join(answers), mark, self._exam["feedback"], None)
                test["extra_data"] |= {"variant": name, "part": part["id"]}
                yield test | {"visibility": self._exam["visibility"]}, f"{number}: {problem}" if problem else ""


def results(exam: Mapping[str, Json], metadata: Mapping[str, Json], submission: Path) -> dict[str, Json]:
    """Return the content of `results.json`."""
    common = {"output_format": "text", "stdout_visibility": "hidden"}
    try:
        own = _own_paper(exam, metadata.get("users") or []) if exam["has_roster"] else None
        files = _submitted_files(submission)
        # Programs and pictures may come alone. The typed parts are then blank, and the student is told so.
        has_file_parts = any(part["is_file"] for parts in exam["variants"].values() for part in parts)
        is_alone = has_file_parts and files and not any(map(_may_hold_answers, files))
        text = "" if is_alone else _read(_answers_file(files), needs_labels=not has_file_parts)
        paper = _paper(exam, own, named_paper(text))
    except QuizgenError as error:
        return {"score": 0, "output": f"Nothing was marked. {error.message}", "visibility": "visible", **common}
    parts = _Paper(exam, paper)
    sheet = AnswersFile(text, {number: rule.widget for number, rule in parts.rules.items()})
    programs = Programs(files, choose_sandbox(submission.parent, exam["library_sets"]))
    marked = list(parts.marked(sheet, programs))
    problems = [problem for _, problem in marked if problem]
    problems += [f"{label}: Your paper has no such part." for label in sheet.unknown[:20]]
    problems += [f"Line {number} was not read. {_LAYOUT}" for number in list(sheet.strays)[:20]]
    check = {
        "name": "Your answers file",
        "status": "failed" if problems else "passed",
        "output": "\n".join(problems) or "Every part has an answer that can be read.",
        "output_format": "text",
        "visibility": "visible",
    }
    tests = [check, *(test for test, _ in marked)]
    return {"output": f"Answers received for paper {paper}.", "tests": tests, "visibility": "visible", **common}


def main(root: Path) -> None:
    exam = json.loads((root / "source" / "exam.json").read_text(encoding="utf-8"))
    metadata = json.loads((root / "submission_metadata.json").read_text(encoding="utf-8"))
    finished = root / "results" / "results.tmp"
    finished.write_text(json.dumps(results(exam, metadata, root / "submission"), allow_nan=False), encoding="utf-8")
    finished.replace(finished.with_suffix(".json"))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

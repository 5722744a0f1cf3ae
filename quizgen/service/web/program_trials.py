"""Runs that cost no try: an editor's examples, and practice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.marking.marks import Mark
from quizgen.marking.programs import ProgramRule, ProgramRun, RunReport, Task, needs_run
from quizgen.sandbox.program_files import program_text
from quizgen.service.errors import Refusal
from quizgen.service.jobs.queue import latest_jobs, start_job, wait_for_job
from quizgen.service.programs.jobs import RUNS_JSON, TryPrograms
from quizgen.service.web.context import current_page, service
from quizgen.service.web.fields import Field
from quizgen.service.web.replies import BROWSER_WAITS_SECONDS

_SCRIPT_WAITS_SECONDS = 0.5
"""The editor's script asks again, so a slow program holds none of the server's threads."""
_STILL_RUNNING = "Your program is still running. Check again in a moment."
_NO_SANDBOX = "Programs cannot be run just now, which is not your fault. Tell your instructor."


class Trial(NamedTuple):
    runs: Sequence[ProgramRun] = ()
    problem: str = ""


def _try_programs(programs: Sequence[tuple[str, Task]], seconds: float) -> Trial | None:
    """Return nothing if they have not ended in time. Asking again goes on with the same job."""
    page = current_page()
    assert page.course
    assert page.person
    job = TryPrograms(
        student=page.person.student.id if page.person.student else page.person.id, programs=tuple(programs)
    )
    own = latest_jobs(service.database, job, page.course.id)
    if same := next((queued for queued in own if queued.job == job), None):
        job_id = same.id
    elif any(queued.state == "queued" for queued in own):
        return None
    else:
        job_id = start_job(service, job, page.course.id)
    if (ended := wait_for_job(service, job_id, seconds)) is None or not ended.has_ended:
        return None
    if problem := ended.error or "".join(message.text for message in ended.outcome.messages):
        return Trial(problem=f"Programs cannot be run: {problem}" if page.may_see_keys else _NO_SANDBOX)
    return Trial(RUNS_JSON.validate_python(ended.outcome.data))


def mark_programs(fields: Sequence[Field], typed: Mapping[str, str]) -> tuple[dict[str, Mark], dict[str, RunReport]]:
    """Run a practice question's programs. The answers, the marks and the reports are all by the part's id."""
    rules = {
        field.part.id: rule
        for field in fields
        if isinstance(rule := field.part.rule, ProgramRule) and needs_run(rule, typed[field.part.id])
    }
    if not rules:
        return {}, {}
    trial = _try_programs([(typed[part], rule.task) for part, rule in rules.items()], BROWSER_WAITS_SECONDS)
    if trial is None or trial.problem:
        return dict.fromkeys(rules, Mark("pending", reason=trial.problem if trial else _STILL_RUNNING)), {}
    runs = dict(zip(rules, trial.runs, strict=True))
    marks = {part: rule.judge_run(runs[part]) for part, rule in rules.items()}
    return marks, {part: rule.report(runs[part]) for part, rule in rules.items()}


def is_from_editor() -> bool:
    """An editor's buttons post to the address of the form that holds it, whose view knows the fields."""
    return request.method == "POST" and "editor" in request.form


def reply_to_editor(fields: Sequence[Field], *, with_hidden_cases: bool = False) -> ResponseReturnValue:
    """Turn a notebook into a program, or else run one. Nothing is saved."""
    field = next((field for field in fields if field.name == request.form["editor"]), None)
    if field is None or not isinstance(rule := field.part.rule, ProgramRule):
        abort(404, "This part takes no program now. Reload the page.")
    if "notebook" in request.form:
        try:
            return {"program": program_text("The file.ipynb", request.form["notebook"].encode())}
        except QuizgenError:
            raise Refusal("That file is not a Jupyter notebook.") from None
    if not (program := field.answer(request.form)):
        raise Refusal("Write your program first.")
    task = rule.task if with_hidden_cases else rule.task.examples_only()
    if (trial := _try_programs([(program, task)], _SCRIPT_WAITS_SECONDS)) is None:
        return {"has_ended": False}
    if trial.problem:
        abort(503, trial.problem)
    (run,) = trial.runs
    shown = {
        "report": rule.report(run, examples_only=not with_hidden_cases),
        "mark": rule.judge_run(run) if with_hidden_cases else None,
    }
    return {"has_ended": True, "report": render_template("service/programs/trial.html", field=field, **shown)}

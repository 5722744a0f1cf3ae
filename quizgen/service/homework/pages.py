"""A student's homework page. It saves as a quiz does, and each question has a button that checks it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.course.explanations import explain_assignment, rounded
from quizgen.course.lateness import AssignmentGrade
from quizgen.course.model import LatePolicy
from quizgen.service.attempts.model import PartKey
from quizgen.service.attempts.pages import describe_receipt, questions_on, read_save_request, render_own
from quizgen.service.attempts.saving import Receipt, SavedAnswer, saved_answers
from quizgen.service.attempts.submissions import Check, checks_by_question, submissions_at
from quizgen.service.courses.policy import policy_of
from quizgen.service.db.engine import DatabaseFailure
from quizgen.service.gradebook.reads import grade_inputs
from quizgen.service.grading.reads import digest_of_marks
from quizgen.service.homework.checks import CheckRequest, Homework, check_at_due_time, save_and_check
from quizgen.service.homework.progress import progress_of
from quizgen.service.web.context import service, wants_json
from quizgen.service.web.paper_guard import PaperVisit, for_student
from quizgen.service.web.program_trials import is_from_editor, reply_to_editor
from quizgen.service.web.replies import go_to

routes = Blueprint("homework", __name__, url_prefix="/s/<key>/homework")
_LATE = "The time for handing in is over, so your last change was not saved. Your instructor can see it."
_CONFLICT = "Not saved: another device has changed an answer below. Compare the two, and save again."
_FAILED = "Not saved: the service cannot store anything just now. Try again, and tell your instructor."


@dataclass(frozen=True)
class _Lateness:
    grade: AssignmentGrade
    policy: LatePolicy
    explanation: str = ""


def _homework(visit: PaperVisit) -> Homework:
    return Homework(visit.assignment, visit.attempt, visit.paper, visit.now)


def _is_shown(visit: PaperVisit) -> bool:
    """Once it has opened, its questions stay readable until the feedback takes their place."""
    schedule = visit.schedule
    return bool(schedule.tries) and schedule.online and visit.now >= (schedule.opens or 0)


def _lateness(visit: PaperVisit, homework: Homework) -> _Lateness:
    """Before the due time, nothing depends on the student's other assignments."""
    policy = policy_of(visit.course).late
    if homework.days_late and visit.assignment.is_counted:
        grades = grade_inputs(service, visit.course, visit.student).grade()
        row, name = grades.students[0], visit.assignment.name
        explanation = explain_assignment(grades.course, row, name) if row.assignments[name].days_late else ""
        return _Lateness(row.assignments[name]._replace(deadlines=homework.deadlines), policy, explanation)
    return _Lateness(AssignmentGrade("ungraded", 0, homework.deadlines, policy.days), policy)


def _checks(visit: PaperVisit) -> dict[str, list[Check]]:
    return checks_by_question(submissions_at(service.database, visit.assignment.id, visit.student.id))


def _stamp(visit: PaperVisit, homework: Homework, checks: dict[str, list[Check]]) -> str:
    """Changes whenever the verdicts, the scores or the cost of a check may have."""
    marks = digest_of_marks(service.database, visit.assignment.id, visit.student.id)
    times = homework.deadlines, homework.days_late, homework.is_past_due, visit.stage == "over", visit.schedule.feedback
    return repr((sum(map(len, checks.values())), marks, times))


def _standing(
    visit: PaperVisit, checks: dict[str, list[Check]], saved: dict[PartKey, SavedAnswer], lateness: _Lateness
) -> dict[str, object]:
    homework = _homework(visit)
    return {
        "homework": homework,
        "questions": questions_on(visit),
        "progress": progress_of(service.database, homework, checks, saved, lateness.grade, lateness.policy),
        "lateness": lateness,
        "stamp": _stamp(visit, homework, checks),
        "rounded": rounded,
        "is_over": visit.stage == "over",
        "sees_feedback": visit.attempt.sees_feedback(visit.schedule, visit.now),
    }


def _page(
    visit: PaperVisit, unsaved: dict[PartKey, str], error: str = "", refusals: dict[int, str] | None = None
) -> str:
    saved = saved_answers(service.database, visit.attempt)
    standing = _standing(visit, _checks(visit), saved, _lateness(visit, _homework(visit)))
    values = {
        "answers": saved,
        "nothing": SavedAnswer(),
        "unsaved": unsaved,
        "error": error,
        "refusals": refusals or {},
    }
    return render_own(visit, "homework/homework", **standing, **values)


@routes.get("")
@for_student
def show(visit: PaperVisit) -> ResponseReturnValue:
    if not _is_shown(visit):
        return go_to(url_for("quiz.show"))
    check_at_due_time(service.database, _homework(visit))
    return _page(visit, {})


def _read_check(visit: PaperVisit) -> CheckRequest | None:
    if "check" not in request.form:
        return None
    found = re.fullmatch(r"([0-9]{1,4})-([0-9]{1,4})-([0-9]{1,6})", request.form["check"])
    if found is None or int(found[1]) >= len(visit.paper):
        abort(400, "There is no such question. Nothing was saved.")
    return CheckRequest(*map(int, found.groups()))


@routes.post("")
@for_student
def save(visit: PaperVisit) -> ResponseReturnValue:
    """Save what has changed, and check one question if that is asked. The page's script also asks with neither."""
    if not _is_shown(visit):
        abort(403, "This homework is not open, so this was not saved.")
    homework, fields = _homework(visit), [field for _, own in questions_on(visit) for field in own]
    if is_from_editor():
        return reply_to_editor([] if visit.stage == "over" else fields)
    asked, check, refusal = read_save_request(fields), _read_check(visit), ""
    lateness = _lateness(visit, homework) if check else None
    if asked.texts or check:
        grade = lateness.grade if lateness else AssignmentGrade("ungraded", 0, homework.deadlines, 0)
        try:
            receipt, refusal = save_and_check(
                service.database, homework, asked, check, grade, policy_of(visit.course).late
            )
        except DatabaseFailure:
            if wants_json():
                raise
            return _page(visit, dict(asked.texts), _FAILED), 503
    else:
        check_at_due_time(service.database, homework)
        receipt = Receipt(saved_answers(service.database, visit.attempt), set(), visit.stage != "over", False)
    refusals = {check.position: refusal} if check and refusal else {}
    if wants_json():
        if receipt.refused and not receipt.was_open:
            return {"error": _LATE, "has_ended": True}, 409
        return describe_receipt(visit, fields, asked, receipt) | _panels(visit, receipt, lateness, refusals)
    if receipt.refused:
        unsaved = {key: asked.texts[key] for key in receipt.refused}
        return _page(visit, unsaved, _CONFLICT if receipt.was_open else _LATE, refusals), 409
    if refusals:
        return _page(visit, {}, refusals=refusals)
    return go_to(url_for(".show", _anchor=f"result-{check.position + 1}" if check else None))


def _panels(
    visit: PaperVisit, receipt: Receipt, lateness: _Lateness | None, refusals: dict[int, str]
) -> dict[str, object]:
    """Return the parts of the page that tell the student's standing, unless the page has them as they are."""
    homework, checks = _homework(visit), _checks(visit)
    if "check" not in request.form and request.form.get("stamp") == _stamp(visit, homework, checks):
        return {}
    standing = _standing(visit, checks, receipt.answers, lateness or _lateness(visit, homework))
    panels = render_template("service/homework/panels.html", **standing, refusals=refusals)
    return {"panels": panels, "stamp": standing["stamp"]}

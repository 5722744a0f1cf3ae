"""Marking written answers by rubric: one answer at a time, with the student's name hidden."""

from __future__ import annotations

from collections.abc import Sequence

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.grading.correction import Correction
from quizgen.grading.pictures import picture_uri
from quizgen.grading.readers import decimal_in
from quizgen.grading.records import RubricMark
from quizgen.grading.rubrics import Rubrics, credit_for
from quizgen.marking.programs import ProgramRule
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.releases import variants_by_id
from quizgen.service.courses.model import Role
from quizgen.service.db.tokens import digest
from quizgen.service.errors import Refusal
from quizgen.service.grading import piles
from quizgen.service.grading.piles import Pile, WrittenAnswer
from quizgen.service.grading.reads import wait_for_marks
from quizgen.service.grading.records import load_corrections, record_corrections
from quizgen.service.programs.runs import judge_stored_run
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.service.web.context import service
from quizgen.service.web.forms import Form, query
from quizgen.service.web.guards import AssignmentVisit, for_assignment
from quizgen.service.web.replies import go_to
from quizgen.variants.model import Part, RubricItem, Variant
from quizgen.workflows.correct import Ruling

routes = Blueprint("rubrics", __name__, url_prefix="/exams/<assignment>/marking")
KEYS = "123456789qwertyuiop"
MAX_COMMENT_LENGTH = 2_000
_MOST_LISTED = 200


def _pile(visit: AssignmentVisit) -> Pile:
    return Pile(visit.assignment.id, *map(query, Pile._fields[1:]))


def _answer(visit: AssignmentVisit, written: str) -> WrittenAnswer:
    found = piles.find_answer(service.database, visit.assignment.id, written)
    return found or abort(404, "That answer is no longer in the pile. It was replaced, or scored in another way.")


def _questions(assignment: Assignment, answers: Sequence[WrittenAnswer]) -> list[tuple[Variant, Part]]:
    variants = variants_by_id(service.database, assignment.release, [answer.variant for answer in answers])
    return [
        (variants[answer.variant], part)
        for answer in answers
        for part in variants[answer.variant].parts
        if part.id == answer.pile.part
    ]


def _rubrics(assignment: Assignment) -> Rubrics:
    return Rubrics(load_corrections(service.database, assignment))


def _version(rubric: Sequence[RubricItem]) -> str:
    """A new weight leaves ticks as right as they were. A new or reworded item may not."""
    return digest(*(f"{item.id} {item.say}" for item in rubric))


def _lacks_items(answer: WrittenAnswer, rubric: Sequence[RubricItem]) -> bool:
    """Say whether an answer was marked before one of the items existed."""
    offered = answer.mark.offered if answer.mark else ()
    return bool(offered) and any(item.id not in offered for item in rubric)


@routes.get("")
@for_assignment(Role.ASSISTANT, "exam")
def overview(visit: AssignmentVisit) -> str:
    is_behind = wait_for_marks(service, visit.assignment.id)
    progress = piles.pile_progress(service.database, visit.assignment.id)
    return render_template("service/grading/piles.html", piles=progress, is_behind=is_behind)


@routes.get("/marked")
@for_assignment(Role.ASSISTANT, "exam")
def marked(visit: AssignmentVisit) -> str:
    pile, rubrics, rows = _pile(visit), _rubrics(visit.assignment), []
    wait_for_marks(service, visit.assignment.id)
    every, first = piles.marked_answers(service.database, pile), max(0, request.args.get("skip", 0, int))
    if "earlier" in request.args and every:
        rubric = rubrics.of(*_questions(visit.assignment, every[:1])[0])
        every = [answer for answer in every if _lacks_items(answer, rubric)]
    answers = every[first : first + _MOST_LISTED]
    for answer, (variant, part) in zip(answers, _questions(visit.assignment, answers), strict=True):
        rubric, ticks = rubrics.of(variant, part), answer.mark.ticks if answer.mark else ()
        ticked = {key: item for key, item in zip(KEYS, rubric, strict=False) if item.id in ticks}
        judged = judge_stored_run(service.database, pile.assignment, part.rule, answer.text)
        credit = credit_for(ticked.values(), judged[0].credit if judged else 0)
        rows.append((answer, list(ticked), credit * part.points, _lacks_items(answer, rubric)))
    later = first + _MOST_LISTED
    return render_template("service/grading/marked.html", pile=pile, rows=rows, total=len(every), later=later)


@routes.get("/answer")
@for_assignment(Role.ASSISTANT, "exam")
def show(visit: AssignmentVisit) -> str:
    database = service.database
    if "id" in request.args:
        answer: WrittenAnswer | None = _answer(visit, query("id"))
    else:
        answer = piles.lend_answer(database, _pile(visit), visit.person, service.clock())
    pile = answer.pile if answer else _pile(visit)
    shown = {
        "pile": pile,
        "progress": piles.pile_progress(database, pile.assignment).get(pile, piles.Progress(0, 0)),
        "previous": piles.previous_answer(database, pile, visit.person, answer),
    }
    if answer is None:
        return render_template("service/grading/pile_done.html", **shown)
    ((variant, part),) = _questions(visit.assignment, [answer])
    rubric, mark = _rubrics(visit.assignment).of(variant, part), answer.mark if answer.is_marked else None
    ticks = request.args.getlist("tick") if "comment" in request.args else (mark.ticks or ["none"]) if mark else []
    return render_template(
        "service/grading/rubric.html",
        **shown,
        answer=answer,
        variant=variant,
        part=part,
        is_program=isinstance(part.rule, ProgramRule),
        judged=judge_stored_run(database, pile.assignment, part.rule, answer.text),
        items=list(zip(KEYS, rubric, strict=False)),
        version=_version(rubric),
        marked_earlier=piles.count_marked_without(database, pile, [item.id for item in rubric]),
        ticks=ticks,
        comment=request.args.get("comment", answer.mark.comment if answer.mark else ""),
        pictures=[picture_uri(picture, scanned_pages(database, pile.assignment)) for picture in answer.pictures],
        longest=MAX_COMMENT_LENGTH,
    )


class MarkForm(Form):
    answer: str
    saves: int = 0
    version: str = ""
    tick: list[str] = []
    comment: str = Field("", title="the comment", max_length=MAX_COMMENT_LENGTH)
    skip: bool = False
    say: str = ""
    points: str = ""

    def ticks(self, rubric: Sequence[RubricItem]) -> tuple[str, ...]:
        known, given = [item.id for item in rubric], set(self.tick)
        if not known:
            raise Refusal("This part has no rubric yet. Add its first item.")
        if self.version and self.version != _version(rubric):
            raise Refusal("The rubric has changed since this answer was shown. Check your ticks, and send them again.")
        # A key that is pressed twice must not give the next answer a zero.
        if not given or not (given == {"none"} or given <= set(known)):
            raise Refusal('Tick the items that apply, or else "None of these".')
        return tuple(item for item in known if item in given)

    def has_changed(self, name: str) -> bool:
        """Only what this grader changed counts, so that an old page does not take back another's change."""
        return self.numbered(name) != self.numbered(f"was-{name}")


@routes.post("/answer")
@for_assignment(Role.ASSISTANT, "exam")
def mark(visit: AssignmentVisit) -> ResponseReturnValue:
    form = MarkForm.read()
    answer = _answer(visit, form.answer)
    if form.skip:
        piles.put_back(service.database, answer, visit.person)
    else:
        rubric = _rubrics(visit.assignment).of(*_questions(visit.assignment, [answer])[0])
        offered = tuple(item.id for item in rubric)
        given = RubricMark(*answer.key, form.ticks(rubric), form.comment, visit.person.label, offered)
        piles.mark_answer(service.database, answer, visit.person, given, form.saves)
    return go_to(url_for(".show", **answer.pile._asdict()))


def _item_points(written: str) -> float:
    if (points := decimal_in(written, "An item's weight")) is None:
        raise Refusal("Give each item its points. An item with 0 has no effect.")
    return points


@routes.post("/rubric")
@for_assignment(Role.ASSISTANT, "exam")
def edit(visit: AssignmentVisit) -> ResponseReturnValue:
    form, rubrics, edits = MarkForm.read(), _rubrics(visit.assignment), list[Correction]()
    answer = _answer(visit, form.answer)
    (asked,) = _questions(visit.assignment, [answer])
    if form.say or form.points:
        edits.append(rubrics.add_item(*asked, form.say, _item_points(form.points)))
    for item in rubrics.of(*asked):
        if form.has_changed(f"points-{item.id}"):
            edits.append(rubrics.reweight_item(*asked, item.id, _item_points(form.numbered(f"points-{item.id}"))))
        if form.has_changed(f"say-{item.id}"):
            edits.append(rubrics.reword_item(*asked, item.id, form.numbered(f"say-{item.id}")))
    if not edits:
        raise Refusal("Change an item's wording or points, or fill in a new item.")
    ruling = Ruling(visit.person.label, "", service.clock())
    record_corrections(service.database, visit.assignment, list(map(ruling.sign, edits)))
    again = url_for(".show", id=answer.id, tick=form.tick[: len(KEYS)], comment=form.comment)
    return go_to(again, "The rubric is changed, and every score follows.")

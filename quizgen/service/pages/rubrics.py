"""Marking written answers by rubric: one answer at a time, with the student's name hidden."""

from __future__ import annotations

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.grading.correction import Correction
from quizgen.grading.pictures import picture_uri
from quizgen.grading.readers import decimal_in
from quizgen.grading.records import Records
from quizgen.grading.rubrics import Rubrics, credit_for
from quizgen.service import forms, piles
from quizgen.service.context import service
from quizgen.service.exams import StoredExam
from quizgen.service.piles import Pile, WrittenAnswer
from quizgen.variants.model import Part, Variant
from quizgen.workflows.correct import Ruling

routes = Blueprint("rubrics", __name__, url_prefix="/exams/<exam>/marking")
KEYS = "123456789qwertyuiop"
MAX_COMMENT_LENGTH = 2_000


def _refill(exam: StoredExam) -> None:
    piles.refill(service.database, exam.id, service.gradebooks.of(exam, service.clock()))


def _overruled(exam: StoredExam, pile: Pile) -> dict[str, float]:
    return piles.overruled(service.database, pile, service.gradebooks.of(exam, service.clock()))


def _pile(exam: str) -> Pile:
    return Pile(exam, *(request.args.get(name, "").replace("\0", "") for name in Pile._fields[1:]))


def _answer(exam: str, written: str) -> WrittenAnswer:
    return piles.find(service.database, exam, written.replace("\0", "")) or abort(404, "There is no such answer.")


def _asked(exam: StoredExam, answer: WrittenAnswer) -> tuple[Variant, Part]:
    variant = service.exams.loaded(exam).release.variants[answer.variant]
    return variant, next(part for part in variant.parts if part.id == answer.pile.part)


@routes.get("")
def overview(exam: str) -> str:
    _refill(stored := forms.stored_exam(exam))
    return render_template("service/piles.html", exam=stored, piles=piles.progress(service.database, exam))


@routes.get("/marked")
def marked(exam: str) -> str:
    stored, pile = forms.stored_exam(exam), _pile(exam)
    rubrics, rows = service.gradebooks.rubrics(stored), []
    for answer in piles.marked_in(service.database, pile):
        variant, part = _asked(stored, answer)
        ticked = {
            key: one
            for key, one in zip(KEYS, rubrics.of(variant, part), strict=False)
            if one.id in (answer.ticks or ())
        }
        rows.append((answer, list(ticked), credit_for(ticked.values()) * part.points))
    return render_template("service/marked.html", exam=stored, pile=pile, rows=rows, overruled=_overruled(stored, pile))


def _next(exam: StoredExam, pile: Pile) -> WrittenAnswer | None:
    if answer := piles.take(service.database, pile, g.member, service.clock()):
        return answer
    _refill(exam)
    return piles.take(service.database, pile, g.member, service.clock())


@routes.get("/answer")
def show(exam: str) -> str:
    stored = forms.stored_exam(exam)
    answer = _answer(exam, request.args["id"]) if "id" in request.args else _next(stored, _pile(exam))
    pile = answer.pile if answer else _pile(exam)
    shown: dict[str, object] = {
        "exam": stored,
        "pile": pile,
        "progress": piles.progress(service.database, exam).get(pile, piles.Progress(0, 0)),
        "previous": piles.marked_before(service.database, pile, g.member, answer),
    }
    if answer is None:
        return render_template("service/pile_done.html", **shown)
    variant, part = _asked(stored, answer)
    is_draft = "comment" in request.args
    return render_template(
        "service/rubric.html",
        **shown,
        answer=answer,
        # Only an answer that is opened again is looked up, so that handing out the next one grades nothing.
        set_score=None if answer.ticks is None else _overruled(stored, pile).get(answer.id),
        variant=variant,
        part=part,
        items=list(zip(KEYS, service.gradebooks.rubrics(stored).of(variant, part), strict=False)),
        ticks=request.args.getlist("tick") if is_draft else ["none"] if answer.ticks == () else answer.ticks or (),
        comment=request.args.get("comment", answer.comment),
        pictures=[picture_uri(picture, service.exams.pages(exam)) for picture in answer.pictures],
        longest=MAX_COMMENT_LENGTH,
    )


def _again(answer: WrittenAnswer) -> ResponseReturnValue:
    """Show the same answer, with what was ticked and typed."""
    ticks, comment = request.form.getlist("tick")[: len(KEYS)], forms.text("comment")[:MAX_COMMENT_LENGTH]
    return redirect(url_for(".show", exam=answer.pile.exam, id=answer.id, tick=ticks, comment=comment), 303)


def _onward(pile: Pile) -> ResponseReturnValue:
    return redirect(url_for(".show", exam=pile.exam, question=pile.question, source=pile.source, part=pile.part), 303)


def _ticks(exam: StoredExam, answer: WrittenAnswer) -> list[str]:
    known = [item.id for item in service.gradebooks.rubrics(exam).of(*_asked(exam, answer))]
    given = set(request.form.getlist("tick"))
    if not known:
        raise QuizgenError("This part has no rubric yet. Add its first item.")
    # A key that is pressed twice must not give the next answer a zero.
    if not given or not (given == {"none"} or given <= set(known)):
        raise QuizgenError('Tick the items that apply, or else "None of these".')
    if len(forms.text("comment")) > MAX_COMMENT_LENGTH:
        raise QuizgenError(f"A comment has at most {MAX_COMMENT_LENGTH:,} characters.")
    return [item for item in known if item in given]


@routes.post("/answer")
def mark(exam: str) -> ResponseReturnValue:
    stored, answer = forms.stored_exam(exam), _answer(exam, forms.text("answer"))
    if "skip" in request.form:
        piles.put_back(service.database, answer, g.member)
        return _onward(answer.pile)
    with forms.reporting():
        ticks = _ticks(stored, answer)
    if g.get("refused"):
        return _again(answer)
    with forms.reporting():
        piles.mark(service.database, answer, g.member, ticks, forms.text("comment"), request.form.get("saves", 0, int))
    return _onward(answer.pile)


def _points(name: str) -> float:
    if (points := decimal_in(forms.text(name), "An item's weight")) is None:
        raise QuizgenError("Give each item its points. An item with 0 has no effect.")
    return points


@routes.post("/rubric")
def edit(exam: str) -> ResponseReturnValue:
    stored, answer = forms.stored_exam(exam), _answer(exam, forms.text("answer"))
    asked = _asked(stored, answer)

    def edits(records: Records) -> list[Correction]:
        rubrics = Rubrics(records)
        # Only what this grader changed counts, so that an old page does not take back another's change.
        made: list[Correction] = [
            rubrics.reweight_item(*asked, item.id, _points(f"points-{item.id}"))
            for item in rubrics.of(*asked)
            if forms.text(f"points-{item.id}") != forms.text(f"was-{item.id}")
        ]
        if forms.text("say") or forms.text("points"):
            made.append(rubrics.add_item(*asked, forms.text("say"), _points("points")))
        if not made:
            raise QuizgenError("Change an item's points, or fill in a new item.")
        return made

    with forms.reporting("The rubric is changed, and every score follows."):
        service.gradebooks.edit_rubric(stored, edits, Ruling(g.member.name, "", service.clock()))
    return _again(answer)

"""Writing a course's own questions, exams and polls beside a live preview."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field

from quizgen.authoring.documents import MAX_FILE_BYTES
from quizgen.authoring.questions import Question
from quizgen.errors import QuizgenError
from quizgen.figures.pictures import MAX_IMAGE_BYTES
from quizgen.service.bank.check_jobs import CheckDraft
from quizgen.service.bank.completions import completions
from quizgen.service.bank.course_files import bank_of, save_file, versions_of
from quizgen.service.bank.files import Bank
from quizgen.service.courses.model import Role
from quizgen.service.db.tokens import digest
from quizgen.service.errors import Refusal
from quizgen.service.jobs.queue import start_job, wait_for_job
from quizgen.service.terms.exporting import question_files
from quizgen.service.web.context import service
from quizgen.service.web.fields import fields_of
from quizgen.service.web.forms import Form, query, uploads
from quizgen.service.web.guards import CourseVisit, for_course
from quizgen.service.web.replies import go_to, send_download
from quizgen.targets.output import zipped
from quizgen.templating import TEMPLATES
from quizgen.variants.context import Settings
from quizgen.variants.generator import VariantGenerator

routes = Blueprint("editor", __name__, url_prefix="/courses/<course>/editor")
_CHECK_WAITS_SECONDS = 50
_ID = r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}(/[A-Za-z0-9][A-Za-z0-9_-]{0,59}){0,4}"
_ATTACHMENTS = (".png", ".jpg", ".jpeg", ".svg", ".csv")


def _own_path(bank: Bank, name: str) -> str:
    """Return the path of the course's own file with this id, if it has one."""
    folder, path = bank.locate(name) if name in bank else (None, None)
    return path.relative_to(folder).as_posix() if path and folder == bank.folders[0] else ""


def _unused_id(bank: Bank, stem: str) -> str:
    names = (f"questions/{stem}" + f"-{number}" * (number > 1) for number in range(1, 10_000))
    return next(name for name in names if name not in bank)


def _preview(bank: Bank, name: str, text: str, seed: str) -> tuple[str, QuizgenError | None]:
    try:
        draft = bank.draft(name, text)
        if not isinstance(draft, Question):
            return render_template("service/bank/exam_outline.html", exam=draft), None
        variant = VariantGenerator(draft, seed, settings=Settings(toxic="as_written")).draw("0")
        return render_template("service/bank/variant.html", variant=variant, fields=fields_of(variant)), None
    except QuizgenError as error:
        return "", error


def _starter() -> str:
    lines = (TEMPLATES / "course" / "questions" / "test-set.yaml").read_text(encoding="utf-8").splitlines(keepends=True)
    return "".join(re.sub(r"\s+# verified by.*", "", line) for line in lines if not line.startswith("#"))


@routes.get("")
@for_course(Role.INSTRUCTOR)
def show(visit: CourseVisit) -> str:
    """Open one of the course's files or an earlier version of it, a copy of any other, or a new question."""
    bank, source = bank_of(service, visit.course), query("file")
    if source and source not in bank:
        abort(404, "The bank has no such file.")
    path, text = _own_path(bank, source), "\n".join([*bank.lines(source), ""]) if source else _starter()
    versions = versions_of(service.database, visit.course.id, path) if path else []
    shown = next((old for old in versions if old.version == request.args.get("version", 0, int)), None)
    name = source if path else _unused_id(bank, PurePosixPath(source).name or "new")
    base = digest(text.strip()) if path else ""
    text = shown.content.decode("utf-8-sig", "replace") if shown else text
    preview, error = _preview(bank, name, text, "0")
    about = {"name": name, "opened": source if path else "", "base": base, "versions": versions, "shown": shown}
    return render_template("service/bank/editor.html", text=text, preview=preview, error=error, **about)


class DraftForm(Form):
    name: str = Field("", title="the id")
    text: str = Field("", title="the file", max_length=MAX_FILE_BYTES)
    seed: str = "0"
    opened: str = ""
    base: str = ""

    @property
    def id(self) -> str:
        name = self.name.removesuffix(".yaml")
        is_fit = re.fullmatch(_ID, name) and name.partition("/")[0].lower() not in ("course", "output", "scores")
        if not (is_fit or (name and name == self.opened)):
            raise Refusal('Give an id of letters, digits, "-" and "_", with "/" for folders, as in "questions/ridge".')
        return name

    @property
    def exact_text(self) -> str:
        """The form's own fields lose their first blank lines, which would shift the line of every error."""
        return request.form.get("text", "").replace("\r\n", "\n").replace("\0", "").rstrip() + "\n"


@routes.post("/preview")
@for_course(Role.INSTRUCTOR, even_if_archived=True)
def preview(visit: CourseVisit) -> ResponseReturnValue:
    form = DraftForm.read()
    html, error = _preview(bank_of(service, visit.course), form.id, form.exact_text, form.seed)
    is_here = error and error.place and error.place.file == f"{form.id}.yaml"
    line = error.place.line if error and error.place and is_here else None
    return {"html": html, "problem": (error.message if is_here else str(error)) if error else "", "line": line}


@routes.post("/check")
@for_course(Role.INSTRUCTOR)
def check(visit: CourseVisit) -> ResponseReturnValue:
    form = DraftForm.read()
    job = start_job(service, CheckDraft(name=form.id, text=form.exact_text), visit.course.id)
    ended = wait_for_job(service, job, _CHECK_WAITS_SECONDS)
    if ended is None or ended.state != "done":
        return {"findings": [["The check did not finish. Draws of this question may take too long.", "warning"]]}
    return {"findings": ended.outcome.messages}


@routes.get("/completions")
@for_course(Role.INSTRUCTOR)
def names(_visit: CourseVisit) -> ResponseReturnValue:
    return completions()


@routes.post("")
@for_course(Role.INSTRUCTOR)
def save(visit: CourseVisit) -> ResponseReturnValue:
    """A file with an error is saved too, since it may be an hour's work. Exams that are built have their own copies."""
    form, bank = DraftForm.read(), bank_of(service, visit.course)
    if not form.text:
        raise Refusal("The file is empty, and was not saved.")
    if form.id != form.opened and form.id in bank:
        raise Refusal(f'The bank already has "{form.id}". Give another id.')
    path = _own_path(bank, form.id)
    if path and digest("\n".join(bank.lines(form.id)).strip()) != form.base:
        raise Refusal(
            "Somebody has changed this file since you opened it. Save again to replace their version, which is kept."
        )
    save_file(service, visit.course, path or f"{form.id}.yaml", form.exact_text.encode(), visit.person.label)
    back = url_for(".show", file=form.id)
    if _preview(bank, form.id, form.exact_text, form.seed)[1]:
        return go_to(back, "It is saved, but cannot be used until its error is mended.", "warning")
    return go_to(back, "It is saved. An exam that is built keeps its own copy, until you take the change over there.")


@routes.get("/files")
@for_course(Role.INSTRUCTOR)
def files(visit: CourseVisit) -> str:
    return render_template("service/bank/files.html", paths=list(question_files(service, visit.course)))


@routes.get("/files.zip")
@for_course(Role.INSTRUCTOR)
def export(visit: CourseVisit) -> Response:
    return send_download("questions.zip", zipped(question_files(service, visit.course)))


class AttachmentForm(Form):
    folder: str = Field("questions", title="the folder", pattern=f"^{_ID}$")


@routes.post("/files")
@for_course(Role.INSTRUCTOR)
def attach(visit: CourseVisit) -> ResponseReturnValue:
    folder, file = AttachmentForm.read().folder, next(iter(uploads("file")), None)
    if not (file and file.name.lower().endswith(_ATTACHMENTS) and len(file.data) <= MAX_IMAGE_BYTES):
        raise Refusal(f"Choose a PNG, JPEG, SVG or CSV file of at most {MAX_IMAGE_BYTES / 10**6:g} MB.")
    if folder.partition("/")[0].lower() in ("output", "scores"):
        raise Refusal("That folder is for results. Choose another.")
    save_file(service, visit.course, f"{folder}/{file.name}", file.data, visit.person.label)
    return go_to(url_for(".files"), f'It is saved. A question in that folder can name it as "{file.name}".')

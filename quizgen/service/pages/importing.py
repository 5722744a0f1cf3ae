"""Uploading quizzes from other tools, to add to the bank or to download as question files."""

from __future__ import annotations

import re
from pathlib import Path

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from quizgen.errors import QuizgenError
from quizgen.files import replacing_folder, write_atomically
from quizgen.importers.importing import Imported, import_packages
from quizgen.importers.packages import Package, from_upload
from quizgen.service import forms
from quizgen.service.context import service
from quizgen.targets.output import zipped

routes = Blueprint("importing", __name__, url_prefix="/import")


def _page(error: str = "", imported: Imported | None = None, name: str = "") -> str:
    has_bank = bool(service.bank.folders)
    return render_template("service/import.html", error=error, imported=imported, name=name, has_bank=has_bank)


@routes.get("")
def form() -> str:
    return _page()


def _free_name(bank: Path, file: str) -> str:
    name = forms.text("name") or "-".join(re.findall("[a-z0-9]+", Path(file).stem.lower()))[:60] or "imported"
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", name):
        raise QuizgenError('The name may have up to 60 letters, digits, "-" and "_".')
    if (bank / name).exists() or name in service.bank:
        raise QuizgenError(f'The bank already has "{name}", and an import replaces nothing. Give another name.')
    return name


def _added(packages: list[Package], bank: Path, name: str) -> Imported:
    """The exam file goes beside its questions' folder, since the service finds each id from the top of the bank."""
    imported = import_packages(packages, name, exam := f"{name}.yaml")
    if imported.files:
        try:
            with replacing_folder(bank / name) as folder:
                for file, data in imported.with_report.items():
                    if file != exam:
                        write_atomically(folder / file.removeprefix(f"{name}/"), data)
            if exam in imported.files:
                write_atomically(bank / exam, imported.files[exam])
        except OSError as error:
            raise QuizgenError(f"The bank cannot be written to: {error.strerror}. Download the files.") from None
    return imported


@routes.post("")
def upload() -> ResponseReturnValue:
    name = ""
    try:
        if not (files := dict(forms.uploads("files"))):
            raise QuizgenError("Choose a file to import.")
        if "download" in request.form or not service.bank.folders:
            if (imported := import_packages(from_upload(files))).files:
                return forms.download("imported.zip", zipped(imported.with_report))
        else:
            name = _free_name(service.bank.folders[0], next(iter(files)))
            imported = _added(from_upload(files), service.bank.folders[0], name)
    except QuizgenError as error:
        return _page(str(error)), 400
    if not imported.files:
        return _page("No question could be taken, so nothing was saved.", imported), 400
    return _page(imported=imported, name=name)

import io
import zipfile

import pytest

from quizgen.importers import packages

EXAM = "\\documentclass{exam}\n\\begin{questions}\n\\question %s\n\\end{questions}"
PICTURE = (
    '<questestinterop><item><presentation><material><mattext texttype="text/html">&lt;img src="../secret.tex"&gt;'
    "</mattext></material><response_lid><response_label ident='a'><mattext>A</mattext></response_label>"
    "</response_lid></presentation>"
    "<respcondition><varequal>a</varequal><setvar>1</setvar></respcondition></item></questestinterop>"
)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "secret.tex").write_text("A secret")
    (tmp_path / "in").mkdir()
    return tmp_path / "in"


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.zip", zipped({"a.xml": "0" * 20_000}), "unpacks to more than the limits"),
        ("a.zip", zipped({"../a.gift": "A. {T}"}), "a path that leads out"),
        ("a.zip", zipped({"C:\\a.gift": "A. {T}"}), "a path that leads out"),
        ("a.zip", zipped({"a.gift": "A. {T}"})[:40], "damaged"),
        ("a.xml", '<!DOCTYPE q [\n<!ENTITY a "aa">]><quiz>&a;</quiz>', "a.xml:2: the file declares XML entities"),
        ("a.xml", '<!DOCTYPE q [<!ENTITY a SYSTEM "../secret.tex">]><quiz>&a;</quiz>', "declares XML entities"),
        ("a.xml", "<quiz>\n<question></quiz>", "a.xml:2: this is not valid XML"),
        ("a.xml", "<a>" * 200, "nested deeper"),
        ("a.xml", PICTURE, "leads out of the folder"),
        ("a.tex", EXAM % r"\input{../secret}", 'a.tex:3: "../secret" leads out'),
        ("a.tex", EXAM % r"\input ../secret.tex", "leads out"),
        ("a.tex", EXAM % r"\includegraphics{../secret.tex}", "leads out"),
        ("a.tex", EXAM % r"\input{link}", "a link that leads out"),
        ("a.tex", EXAM % r"\input{a}", "without end"),
        ("a.tex", EXAM % r"\input{none}", "is not in the folder"),
        ("a.tex", r"\def\a{\a}" + EXAM % r"\a", "never ends"),
        ("a.tex", EXAM % r"\begin{parts}", "the LaTeX cannot be read"),
        ("a.gift", "Caf\xe9? {T}".encode("latin-1"), "not UTF-8"),
        ("a.gift", "Which? {~a ~b}", "nothing was written"),
        ("a.docx", "text", "no questions were found"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_is_refused_and_nothing_is_written(run, folder, monkeypatch, name, content, said):
    monkeypatch.setattr(packages, "MAX_UNPACKED_BYTES", 10_000)
    (folder / "link.tex").symlink_to(folder.parent / "secret.tex")
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    assert said in run("import", folder / name, "--out", folder / "out", status=1).output
    assert not (folder / "out").exists()


def test_an_import_replaces_nothing(run, folder):
    (folder / "a.gift").write_text("A. {T}")
    assert "replaces nothing" in run("import", folder / "a.gift", "--out", folder, status=1).output


def test_a_file_saved_on_windows_gives_the_same_questions(take):
    text = "::A:: One {=a ~b}\n\n::B:: Two {#1.5}\n"
    assert (
        take({"a.gift": "\ufeff" + text.replace("\n", "\r\n").replace(".", ",")}).files == take({"a.gift": text}).files
    )

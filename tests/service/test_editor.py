"""A course's own questions, on a server that has no course folder."""

import io
import zipfile

import pytest

from tests.service.visiting import JSON, Site, upload

TEXT = """title: Double
params: {n: 'integer(2, 90)'}
parts:
  twice: {kind: number, ask: Twice << n >>?, answer: 2 * n}
"""


@pytest.fixture
def plain(sqlite_data):
    site = Site(sqlite_data)
    site.editor = f"{site.home}/editor"
    yield site
    site.database.engine.dispose()


def save(site, page, status=200, **typed):
    return site.instructor.submit(page, "Save", status, **typed)


def text_of(page):
    return page.page.findtext(".//textarea").strip()


def test_a_question_is_saved_with_its_versions_and_a_stale_page_overwrites_nothing(plain):
    first = save(plain, plain.instructor.get(plain.editor), name="questions/double", text=TEXT)
    second = save(plain, first, text=TEXT.replace("2 * n", "2 * m"))
    assert "cannot be used until" in second.words and "2 versions" in second.words
    refused = save(plain, first, 400, text=TEXT.replace("Double", "Mine"))
    assert "Somebody has changed" in refused.words and "Mine" in text_of(refused)
    page = save(plain, refused)
    old = plain.instructor.get(page.page.xpath("//a[.='Version 1']/@href")[0])
    assert text_of(old) == TEXT.strip() and "4 versions" in save(plain, old).words
    files = zipfile.ZipFile(io.BytesIO(plain.instructor.get(f"{plain.editor}/files.zip").data))
    assert {name: files.read(name).decode() for name in files.namelist()} == {"questions/double.yaml": TEXT}
    text = "title: T\nquestions: [questions/double]"
    assert "is built" in plain.instructor.post(f"{plain.home}/new", {"text": text, "versions": "1"}).words
    other = plain.instructor.post("/courses", {"title": "Another"}).request.path
    plain.instructor.get(f"{other}/bank/questions/double", 404)


@pytest.mark.parametrize("name", ["../out", "/etc/x", ".hidden", "course", "pac/conjunctions", "a b"])
def test_a_copy_of_a_shipped_question_needs_an_id_of_its_own(plain, name):
    copy = plain.instructor.get(f"{plain.editor}?file=pac/conjunctions")
    assert "Worked solution" in copy.words and text_of(save(plain, copy, 400, name=name)) == text_of(copy)


def test_the_preview_names_an_errors_line_and_check_finds_what_one_draw_does_not(plain):
    def ask(what, text):
        return plain.instructor.post(f"{plain.editor}/{what}", {"name": "draft", "text": text}, headers=JSON).json

    assert ask("preview", "\n" + TEXT.replace("2 * n", "2 * m"))["line"] == 5
    assert "Key:" in ask("preview", TEXT)["html"] and ask("check", TEXT)["findings"][0][1] == "right"
    assert "questions/nope" in ask("preview", "title: An exam\nquestions: [questions/nope]")["problem"]
    (finding, tone), *_ = ask("check", TEXT.replace("2, 90", "2, 9").replace("2 * n", "1 / (n - 7)"))["findings"]
    assert tone == "wrong" and "zero" in finding


def test_an_import_and_an_image_land_in_the_course(plain):
    plain.instructor.post(f"{plain.home}/import", {"files": upload("::Depth:: A stump has depth {#1}.\n", "week.gift")})
    assert "A stump has depth" in text_of(plain.instructor.get(f"{plain.editor}?file=week/depth"))
    image = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>'
    plain.instructor.post(f"{plain.editor}/files", {"file": upload(image, "box.svg")})
    text = TEXT + "prompt: '![A box](box.svg)'\n"
    assert save(plain, plain.instructor.get(plain.editor), text=text).page.xpath("//*[@id='preview']//img")


@pytest.mark.parametrize(
    ("words", "unit"), [("nearest neighbor", "knn/"), ("naïve bayes", "bayes/"), ("kmeans", "clustering/")]
)
def test_search_knows_other_spellings(plain, words, unit):
    found = plain.instructor.get(f"{plain.home}/bank?q={words}").page.xpath("//li//input/@value")
    assert any(name.startswith(unit) for name in found)

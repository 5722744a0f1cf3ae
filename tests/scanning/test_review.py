"""A person's part: confirming pictures, naming spare papers, and what students get back."""

import base64
import io
import shutil
import zipfile

import pytest
from lxml import html
from PIL import Image

from tests.browsing import chromium
from tests.scanning.sitting import FILES, Paper, encoded
from tests.service.crashing import crash_every_job
from tests.service.visiting import Site
from tests.writing import write


def sat(release, owner, **changed):
    paper = Paper(release, owner).answer(**changed)
    paper.write("slope", ["x + x"], "area"), paper.write("why", ["Because."], "area")
    return paper.pages


@pytest.fixture
def decide(run, release, waiting):
    def decided(**by_part):
        rows = "".join(f"{row['item']},{by_part[part]}\n" for (_, part), row in waiting().items() if part in by_part)
        run("override", release, "--review", write(release.parent / "d.csv", "item,score,read_as\n" + rows))

    return decided


def test_readings_and_points_settle_pictures_and_the_student_gets_the_pages_back(release, scan, marks, decide):
    scan(*sat(release, "s1", twice="7", eighths="5", odd=["true", "false"]), *sat(release, "s2"))
    decide(twice=",7", eighths=",blank", odd=",true;false", slope=",x + x", why="1.5,")
    assert marks("s1").items() >= {"twice": "0", "eighths": "0", "odd": "", "slope": "1", "why": "1.5"}.items()
    decide(odd="0,")
    assert not (release / "grades/review.html").exists()
    own, others = (html.fromstring((release / f"grades/feedback/{one}.html").read_text()) for one in ("s1", "s2"))
    pictures = own.xpath("//svg/image/@href")
    assert len(pictures) == 2 and not set(pictures) & set(others.xpath("//svg/image/@href"))
    assert (
        "1.5 / 2" in own.xpath("//svg//a[@href='#part-2b']/text/text()")
        and own.get_element_by_id("part-2b") is not None
    )


def test_a_new_key_sends_handwriting_that_was_right_to_a_person_and_keeps_confirmed_readings(
    run, release, scan, marks, decide
):
    scan(Paper(release, "s1").answer().pages[0], Paper(release, "s2").answer(eighths="0.375").pages[0])
    decide(eighths=",0.875")
    write(release.parent / "sums.yaml", FILES["sums.yaml"].replace("-3/8", "3/8"))
    run("rekey", release)
    assert (marks("s1")["eighths"], marks("s2")["eighths"]) == ("", "0")


def test_a_spare_is_given_to_a_student_whose_own_paper_is_empty(run, release, scan, marks, waiting):
    scan(*Paper(release, "spare-1").answer().pages, Paper(release, "s3").pages[0])
    assert "Whose paper is this?" in (release / "grades/review.html").read_text()
    decision = f"item,score,belongs_to\n{waiting()['spare-1', '']['item']},,s3\n"
    run("override", release, "--review", write(release.parent / "d.csv", decision))
    assert marks("s3")["twice"] == "1" and not waiting()


@pytest.mark.slow
def test_the_offline_page_is_worked_from_the_keyboard(run, release, scan, marks, tmp_path, missing):
    scan(*sat(release, "s1", twice="7", eighths="5"))
    with chromium(missing) as browser:
        page = browser.new_page()
        page.goto((release / "grades/review.html").as_uri())
        page.wait_for_function("document.querySelector('img').naturalWidth === 1224")
        with page.expect_download() as download:
            page.keyboard.type("-3/8\n\n2x\n2\n\n")
        download.value.save_as(tmp_path / "decisions.csv")
    run("override", release, "--review", tmp_path / "decisions.csv")
    assert marks("s1").items() >= {"eighths": "1", "twice": "0", "slope": "1", "why": "2"}.items()


@pytest.fixture
def site(release, tmp_path):
    """The workbench with the same exam, whose files are in `site.files`."""
    site = Site(tmp_path / "data", release.parent)
    shutil.rmtree(release)
    site.build(online="")
    assert (
        "no papers to scan" in site.instructor.post(f"{site.exam}/scans", {"scans": (io.BytesIO(b"x"), "a")}, 400).words
    )
    site.instructor.post(f"{site.exam}/build", {"to": "scan", "spares": "1"})
    site.files = tmp_path / "files"
    zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/release.zip").data)).extractall(site.files)
    yield site
    site.database.engine.dispose()


@pytest.mark.slow
def test_the_workbench_reads_an_upload_and_an_assistant_reviews_it(site, monkeypatch):
    crash_every_job(site, monkeypatch)
    pile = encoded([*sat(site.files, "s1", twice="7"), Paper(site.files, "spare-1").answer().pages[0]])
    page = site.instructor.post(
        f"{site.exam}/scans", {"scans": [(io.BytesIO(pile), "a.pdf"), (io.BytesIO(), "<b>.pdf")]}
    )
    assert all(
        words in page.words for words in ("Read 3 pages", "<b>.pdf: it is damaged", "Missing from spare-1: page 2")
    )

    tess, address = site.assistant("Tess Example"), f"{site.exam}/review/pictures"
    shown = tess.get(address).page
    crop = Image.open(io.BytesIO(base64.b64decode(shown.xpath("//section//img/@src")[1].split(",")[1])))
    assert crop.size == (2 * (12 * 18 + 32), 2 * (25 + 28)) and crop.getextrema()[0] < 80
    spare, twice, slope, why = items = shown.xpath("//input[@name='item']/@value")
    assert shown.xpath(f"//input[@name='read_as-{twice}']/@value") == ["7"]
    typed = {f"belongs_to-{spare}": "s2", f"read_as-{twice}": "7", f"read_as-{slope}": "2x", f"score-{why}": "9"}
    said = tess.post(address, {"item": items, **typed}).words
    assert "3 decisions recorded" in said and "The score is 9" in said and "1 picture to review" in said
    by_rubric = tess.get(tess.get(f"{site.exam}/marking").page.xpath("//a[.='Mark']/@href")[0]).page
    assert by_rubric.xpath("//*[@id='answer']/img/@src") == shown.xpath("//section//img/@src")[3:]
    answer = {"answer": by_rubric.xpath("//input[@name='answer']/@value")[0]}
    tess.post(f"{site.exam}/marking/rubric", answer | {"say": "Half of it", "points": "1"})
    ticks = tess.get(f"{site.exam}/marking/answer?id={answer['answer']}").page.xpath("//input[@data-key='1']/@value")
    tess.post(f"{site.exam}/marking/answer", answer | {"tick": ticks})
    assert site.scores() == ["7", "review", "absent"]

    site.release_feedback()
    ada = site.students()[0]
    assert len(ada.get(f"{ada.home}/feedback").page.xpath("//svg/image")) == 2


@pytest.mark.slow
def test_two_reviewers_get_different_pictures_and_a_decision_that_comes_second_is_refused(site):
    pile = encoded([*sat(site.files, "s1", twice="7"), *Paper(site.files, "spare-1").pages])
    page = site.instructor.post(f"{site.exam}/scans", {"scans": (io.BytesIO(pile), "a.pdf")})
    assert "1 paper in" in page.words and "Review the pictures" in page.words
    tess, theo, address = site.assistant("Tess"), site.assistant("Theo"), f"{site.exam}/review/pictures"
    twice, slope, _ = items = tess.get(address).page.xpath("//input[@name='item']/@value")
    page = theo.get(address)
    assert "Other reviewers have 3" in page.words and not page.page.xpath("//input[@name='item']")

    site.now += 11 * 60
    assert theo.get(address).page.xpath("//input[@name='item']/@value") == items
    tess.post(address, {"item": items, f"read_as-{twice}": "7", f"read_as-{slope}": "2x"})
    refused = theo.post(address, {"item": items, f"read_as-{twice}": "1"}, 400)
    assert 'Your decision ("1") was not recorded' in refused.words and not refused.page.xpath(
        "//*[@class='notice right']"
    )

    # Once its part has a rubric, the last picture is under Marking.
    shown = theo.get(theo.get(f"{site.exam}/marking").page.xpath("//a[.='Mark']/@href")[0])
    theo.submit(shown, "Change the rubric for everyone", say="Says why", points="2")
    words = site.instructor.get(f"{site.exam}/scans").words
    assert "Mark the written answers" in words and "Review the pictures" not in words

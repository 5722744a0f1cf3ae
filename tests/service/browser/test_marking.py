"""Two graders mark a class by keyboard."""

import csv
import io
import zipfile

import pytest
from lxml import html

from tests.service.rubric_exam import answered

pytestmark = pytest.mark.slow
# By the student's number modulo 4. The items are worth 2, 2, 1 and -1, until the second is reweighted to 1.5.
KEYS = {0: "123", 1: "12", 2: "24", 3: "0"}
TOTALS = {0: "4.5", 1: "3.5", 2: "0.5", 3: "0"}


def enter(page):
    page.evaluate("void (shown = new Promise((done) => addEventListener('filled', () => done(), { once: true })))")
    page.keyboard.press("Enter")
    page.evaluate("Promise.race([shown, new Promise((_, fail) => setTimeout(fail, 20000, 'Nothing new was shown'))])")


def test_two_graders_mark_forty_answers_and_a_new_weight_reaches_every_total(live, visit):
    answered(live, 40)
    live.assistant("Tess Example")
    links = (
        f"/signin/{live.token}",
        live.instructor.get(f"{live.home}/staff").page.xpath("//code/text()")[0].split("localhost")[1],
    )
    graders, seen = [visit(live.address + link) for link in links], []
    for page in graders:
        page.goto(f"{live.address}{live.exam}/marking")
        with page.expect_navigation():
            page.get_by_role("link", name="Mark coin").click()

    first = graders[0]
    first.keyboard.press("Enter")
    assert "or 0 for none" in first.get_by_role("alert").inner_text()
    for turn in range(40):
        page = graders[turn % 2]
        words = page.evaluate("document.querySelector('main').innerText")
        assert "Mock" not in words
        seen.append(int(words.split("Attempt ")[1].split()[0]))
        page.keyboard.type(KEYS[seen[-1] % 4])
        if turn == 20:
            page.get_by_text("Add or change items").click()
            page.get_by_label("Points of item 2").fill("1.5")
            enter(page)
            assert page.locator("#score").inner_text() == TOTALS[seen[-1] % 4]
        enter(page)
    assert sorted(seen) == list(range(1, 41))
    assert "40 of 40 marked" in page.locator("main").inner_text()
    with page.expect_navigation():
        page.keyboard.press("ArrowLeft")
    assert page.locator("#answer p").inner_text() == f"Attempt {seen[-1]}"
    page.keyboard.type("cSee 1 and 2")
    enter(page)

    expected, files = [TOTALS[number % 4] for number in range(1, 41)], f"{live.exam}/files"
    bundle = zipfile.ZipFile(io.BytesIO(live.instructor.get(f"{files}/grades.zip").data))
    for name, column in {"scores": "score", "marks": "score", "feedback": "score", "canvas": "Coins"}.items():
        zipped = list(csv.DictReader(io.StringIO(bundle.read(f"{name}.csv").decode("utf-8-sig"))))
        assert zipped == live.instructor.rows(f"{files}/{name}.csv")
        assert [row[column] for row in zipped[-40:]] == expected
    report = html.fromstring(bundle.read("report.html"))
    assert [cell.text.strip() for cell in report.xpath("//table[@class='rubric']//td[3]")] == ["20", "30", "10", "10"]

    live.release_feedback()
    for number, student in enumerate(live.students(), 1):
        online = student.get(f"{student.home}/feedback")
        for shown in (online.page, html.fromstring(bundle.read(f"feedback/{number:03}.html"))):
            assert shown.xpath("//p[@class='total']/text()") == [f"{TOTALS[number % 4]} / 5"]
            weights = [["+2", "+1.5", "+1", "-1"][int(key) - 1] for key in KEYS[number % 4].strip("0")]
            assert shown.xpath("//table[@class='ticked']//td[2]/text()") == weights
        assert ("See 1 and 2" in online.words) == (number == seen[-1])

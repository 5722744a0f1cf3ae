"""A real browser against `quizgen serve`. It audits the pages that test_pages.py cannot reach by links."""

import csv
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.service.browser.devices import follow, press

pytestmark = pytest.mark.slow


class Server:
    def __init__(self, course):
        self.course, self.port = course, "0"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "quizgen", "serve", "--port", self.port]
        self.process = subprocess.Popen(command, cwd=self.course, stdout=subprocess.PIPE, text=True)
        line = self.process.stdout.readline()
        self.link, self.address, self.port = re.search(r"((http://127\.0\.0\.1:(\d+))/signin/\w+)", line).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture
def server(course):
    running = Server(course)
    yield running
    running.kill()


def fetch(page, name):
    with page.expect_download() as download:
        follow(page, name)
    return download.value.path()


def rows(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_from_roster_to_gradebook(server, visit, audit, course, run, tmp_path):
    page = visit(server.link)
    follow(page, "New exam")
    page.get_by_label("Use questions/essay").check()
    page.get_by_label("Search").fill("conjunctions")
    press(page, "Search")
    page.get_by_role("listitem").filter(has=page.get_by_label("Use pac/conjunctions", exact=True)).locator("a").click()
    expect(page.locator("math").first).to_be_visible()
    page.go_back()
    page.get_by_label("Use pac/conjunctions", exact=True).check()
    press(page, "Make an exam")
    page.get_by_label("Title").fill("Quiz 1")
    page.get_by_label("Points").last.fill("3")
    page.get_by_label("Roster").set_input_files(course / "roster.csv")
    press(page, "Build")
    zipfile.ZipFile(fetch(page, "Download the files")).extractall(tmp_path / "release")
    key = run("key", tmp_path / "release").stdout.splitlines()[:3]
    essays = [f"{student},questions/essay,why,,,To do well on new data.," for student in ("001", "002")]
    (tmp_path / "answers.csv").write_text("\n".join(key + essays))
    page.get_by_label("Response files").set_input_files(tmp_path / "answers.csv")
    press(page, "Upload and grade")
    expect(page.get_by_role("link", name="Review 1 item")).to_be_visible()

    follow(page, "People"), follow(page, "Staff")
    page.get_by_label("Name", exact=True).fill("Tess Example")
    page.keyboard.press("Enter")
    assistant = visit(page.locator("code").inner_text())
    follow(assistant, "Quiz 1")
    assistant.get_by_label("Points, of 2").fill("1.5")
    press(assistant, "Record")
    expect(assistant.get_by_text("Nothing waits on review")).to_be_visible()
    follow(assistant, "Class report")

    follow(page, "My course"), follow(page, "Quiz 1"), follow(page, "Students"), follow(page, "Cleo")
    page.get_by_text("Excuse a student").first.click()
    press(page, "Show what would change")
    page.get_by_label("Reason").fill("Ill")
    audit(page, "corrections")
    press(page, "Record it")
    follow(page, "Students")
    follow(page, "Ben")
    follow(page, "Overview")
    assert [row["Quiz 1"] for row in rows(fetch(page, "Gradebook for Canvas"))] == ["5", "4.5", "4.5", "EX"]


def test_a_students_quiz_outlives_a_killed_server(server, visit, audit, course):
    staff = visit(server.link)
    follow(staff, "start from an exam file")
    staff.get_by_role("link", name="exam", exact=True).click()
    staff.get_by_label("Roster").set_input_files(course / "roster.csv")
    press(staff, "Build")
    staff.get_by_label("Students may take it").check()
    staff.get_by_text("Practice and retries").click()
    staff.get_by_label("Allow practice").check()
    expect(staff.get_by_label("Time zone")).to_have_value("Europe/Berlin")
    press(staff, "Save the schedule")

    page = visit(rows(fetch(staff, "Links to this exam alone"))[0]["link"])
    press(page, "Start the quiz")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"(30|29):\d\d left"))
    a = int(page.locator("math mn").first.text_content())
    page.locator("#q1a").focus()
    page.keyboard.type(f"{2 * (a - 11111)}/2\n")
    expect(page.locator("#read-q1a mfrac")).to_be_visible()
    expect(page.locator("#status")).to_have_text("Saved")
    server.kill()
    for key in ("Tab", "Tab", "Space", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#status")).to_contain_text("Not saved yet")
    audit(page, "quiz")
    server.start()
    expect(page.locator("#status")).to_have_text("Saved")
    page.reload()
    expect(page.locator("#q1a")).to_have_value(f"{2 * (a - 11111)}/2")
    expect(page.get_by_label("four")).to_be_checked()
    page.once(
        "dialog", lambda dialog: "2 of 4 parts: question 1 (b), question 3." in dialog.message and dialog.accept()
    )
    press(page, "Hand in")
    expect(page.get_by_text("2 of 4 parts are saved")).to_be_visible()

    press(staff, "Release feedback")
    expect(staff.get_by_role("button", name="Hide feedback")).to_be_visible()
    page.reload()
    follow(page, "See your feedback")
    expect(page.get_by_text("1.5 / 5")).to_be_visible()
    page.go_back()
    follow(page, "Practise")
    page.locator("#q1a").fill(f"{page.locator('math mn').first.text_content()} - 11111")
    expect(page.locator("#read-q1a math")).to_be_visible()
    press(page, "Check")
    expect(page.get_by_text("You subtracted")).to_be_visible()
    audit(page, "practice")
    page.goto(f"{server.address}/s/wrong")
    audit(page, "error")


def test_a_live_poll_from_joining_to_scores(server, visit, audit, course, run, tmp_path):
    stage = visit(server.link)
    follow(stage, "Live polls")
    stage.get_by_label("A poll file").select_option("polls/lecture16")
    stage.get_by_label("Hide the bars").first.uncheck()
    press(stage, "Start the poll")
    link = stage.get_by_role("img").get_attribute("alt").removeprefix("QR code for ")
    audit(stage, "waiting")
    ada, ben = visit(link), visit(server.address)
    audit(ada, "join"), audit(ben, "front")
    ben.get_by_label("The code").fill(stage.locator(".code").inner_text().lower())
    press(ben, "Join")
    for phone, name in ((ada, "001"), (ben, "BEN@example.edu")):
        phone.get_by_label("Your student id").fill(name)
        press(phone, "Join")
        expect(phone.get_by_text("You have joined")).to_be_visible()
    press(stage, "Open the first question")
    # The slide is full, and keeps only the explanation of the wrong option that most chose.
    wrong = stage.locator(".bar").filter(has_text="1329")
    letter = wrong.locator("strong").first.inner_text()[0]
    for phone in (ada, ben):
        phone.locator(f"input[type=radio][value={letter}]").check()
        press(phone, "Send")
    expect(wrong.locator(".number")).to_have_text("2")
    audit(ada, "ballot"), audit(stage, "open")
    press(stage, "Close and reveal")
    expect(stage.locator(f".why[data-letter={letter}]").filter(visible=True)).to_have_count(1)
    expect(ada.get_by_text("Key:")).to_be_visible()
    audit(ada, "verdict"), audit(stage, "revealed")

    files = [
        shutil.copy(fetch(stage, *name[:1]), tmp_path / name[1]) for name in (("Keys", "k.json"), ("Results", "r.csv"))
    ]
    run("poll", "score", *files, "--roster", course / "roster.csv", "--out", tmp_path / "scores")
    assert [row["earned"] for row in rows(tmp_path / "scores" / "scores.csv")] == ["1", "1", "0"]

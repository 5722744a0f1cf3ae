"""Work that a crash cuts off."""

import re
import subprocess
import sys
import time

import httpx
import psutil
import pytest
from lxml import html

from quizgen.service.jobs import queue, running
from quizgen.service.jobs.model import Job
from tests.service.crashing import crash_every_job
from tests.service.term import gradebook, run_term
from tests.service.visiting import JSON, upload

pytestmark = pytest.mark.slow
KILLED_ELSEWHERE = {
    "ReadScans",
    "ReadMembers",
    "SendScores",
    "PostToCanvas",
    "MailInvitations",
    "MailSignInLink",
    "ConvertUpload",
    "TryPrograms",
    "RunNextProgram",
    *("SummariseMistakes", "MakeReviewSheet", "MakeReviewPoll"),
}
"""These need another program, and are killed in the tests that start it."""


def test_every_kind_of_job_survives_being_killed_and_has_its_effect_once(site, monkeypatch):
    kinds, post = crash_every_job(site, monkeypatch), site.instructor.post
    _, ada, _ = run_term(site)
    site.enrol("id\n004\n", only_add="on")
    site.correct("adjust", student="002", value="1")
    sum_file = site.course / "questions/sum.yaml"
    sum_file.write_text(sum_file.read_text().replace("total: a + 11111", "total: a + 11112"))
    site.correct("rekey")
    post(f"{site.exam}/edit", {"title": "Renamed"}), post(f"{site.exam}/build", {"to": "html", "spares": "1"})
    site.release_feedback(), post(f"{site.exam}/regrades/window", {"until": "2031-01-01T00:00"})
    part = {"question": "questions/essay", "part": "why"}
    ada.post(site.exam.replace("/exams/", "/s/") + "/regrade", part | {"message": "Look again"})
    post(f"{site.exam}/regrades", part | {"student": "001", "reply": "Less", "score": "1"})
    assert [row["midterm"] for row in gradebook(site)] == ["2", "1.5", "0", "0"]
    assert len(site.instructor.rows(f"{site.exam}/files/corrections.csv")) == 4
    for path in ("files/release.zip", "files/grades.zip", "report"):
        site.instructor.get(f"{site.exam}/{path}")
    site.instructor.get(f"{site.home}/settings/course.zip")
    post(f"{site.home}/new", {"text": "title: Extra\nquestions: [questions/even]\n"}), site.poll(file="poll")
    post(f"{site.home}/import", {"files": upload("::Depth:: A stump has depth {#1}.\n", "week.gift")})
    post(f"{site.home}/editor/check", {"name": "draft", "text": sum_file.read_text()}, headers=JSON)
    assert len(site.instructor.get().page.xpath("//ul[@class='listing']/li")) == 7
    post(f"{site.home}/settings/copy", {"title": "Next year", "first": "2031-03-01"})
    assert site.instructor.get("/courses").words.count("Next year") == 1
    assert {name for name, kind in Job.kinds.items() if hasattr(kind, "lane")} - kinds == KILLED_ELSEWHERE


def test_a_job_that_is_cut_off_again_and_again_says_so_and_gives_its_form_back(site, monkeypatch):
    monkeypatch.setattr(running, "run_job", lambda service, lease: queue.give_up_lease(service.database, lease))
    site.instructor.get(f"{site.home}/new")
    page = site.instructor.post(f"{site.home}/new", {"text": "title: Kept\nquestions: [questions/even]"}, 400)
    assert "cut off 3 times" in page.words and "title: Kept" in page.page.findtext(".//textarea")


def test_a_server_that_is_killed_during_a_build_finishes_it_and_a_resent_form_builds_no_second(course):
    def start(port):
        command = [sys.executable, "-m", "quizgen", "serve", "--port", str(port)]
        server = psutil.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True)
        return server, httpx.URL(re.search(r"http\S+", server.stdout.readline())[0])

    def kill(server):
        for process in (*server.children(recursive=True), server):
            process.kill()
        server.communicate()

    server, link = start(0)
    try:
        client = httpx.Client(base_url=link.copy_with(path="/"), trust_env=False, timeout=20)
        home = client.get(link, follow_redirects=True).url.path
        form = dict(html.fromstring(client.get(f"{home}/new").text).xpath("//main//form")[0].form_values())
        form |= {"text": (course / "exam.yaml").read_text(), "versions": "2"}
        job = client.post(f"{home}/new", data=form).headers["Location"]
        while not server.children():
            time.sleep(0.01)
        kill(server)
        server, _ = start(link.port)
        assert client.post(f"{home}/new", data=form).headers["Location"] == job
        while (reply := client.get(job, follow_redirects=True)).status_code == 202:
            assert "begun again" in reply.text
        assert "The exam is built" in reply.text and client.get(home).text.count(">Midterm<") == 1
    finally:
        kill(server)

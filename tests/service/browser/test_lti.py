"""Launches from Open edX's LTI platform, which runs in a process and on a site of its own."""

import json
import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from lxml import html
from playwright.sync_api import expect

from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex
from quizgen.service.lti import protocol
from quizgen.service.lti.claims import Person, role_in
from tests.service.browser.devices import follow, press
from tests.service.crashing import crash_every_job

pytestmark = pytest.mark.slow
CLAIM = "https://purl.imsglobal.org/spec/lti/claim"
MEMBER = "http://purl.imsglobal.org/vocab/lis/v2/membership"
SUMS = "title: Sums\nquestions: [questions/sum]\n"


class Platform:
    def __init__(self, address, live):
        self.address, self.live = address, live

    def client(self):
        return httpx.Client(follow_redirects=True, trust_env=False, verify=False)

    def state(self, **changes):
        return self.client().post(f"{self.address}/state", json=changes).json()

    def page(self, user, role="student", **query):
        return str(httpx.URL(f"{self.address}/course", params={"user": user, "role": role, **query}))

    def signed(self, client, user, role="student", **query):
        """Return the form that the platform has a browser send to the tool."""
        [login] = html.fromstring(client.get(self.page(user, role, **query)).text).xpath("//a/@href")
        return dict(html.fromstring(client.get(login).text).forms[0].fields)

    def launch(self, user, role="student", client=None, **query):
        client = client or self.client()
        return client.post(f"{self.live.address}/lti/launch", data=self.signed(client, user, role, **query))

    def scores(self, target):
        self.live.work()
        sent = [one for one in self.state()["scores"] if one["column"] == target]
        return [(one["userId"], one.get("scoreGiven"), one["gradingProgress"]) for one in sent]

    def page_of_course(self):
        return self.live.instructor.get(f"{self.live.home}/platforms")

    def connect(self, course="ml", home=""):
        code = re.search(r"enter the code (\w+)", self.launch("teacher", "staff", course=course).text)[1]
        self.live.instructor.post(f"{home or self.live.home}/platforms/connect", {"code": code})

    def confirm_matches(self):
        return self.live.instructor.submit(self.page_of_course(), "Confirm these")

    def exam(self, text=SUMS):
        return "exam:" + self.live.build(text).split("/")[-1]


@pytest.fixture(scope="module")
def platform(live, missing):
    """The platform, registered dynamically, with one course that the instructor has connected."""
    python = os.environ.get("QUIZGEN_LTI_PYTHON") or missing(
        "lti-consumer-xblock (name its Python in QUIZGEN_LTI_PYTHON)"
    )
    command = [python, Path(__file__).with_name("edx_platform.py"), live.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"no_proxy": "*"}) as process:
        try:
            made = Platform(process.stdout.readline().strip(), live)
            assert {made.client().get(f"{live.address}/lti/{name}").status_code for name in ("login", "keys")} == {404}
            live.instructor.get("/platforms")
            invitation = re.search(r"http\S+=[0-9a-f]{32}", live.instructor.post("/platforms/invite").words)[0]
            query = {"openid_configuration": f"{made.address}/configuration", "registration_token": "permit"}
            address = httpx.URL(invitation.replace("http://localhost", live.address)).copy_merge_params(query)
            first, second = (made.client().get(address) for _ in range(2))
            assert (first.status_code, second.status_code) == (200, 403), html.fromstring(first.text).findtext(
                ".//main/p"
            )
            made.connect()
            live.enrol()
            made.launch("ada"), made.launch("ben")
            made.confirm_matches()
            yield made
        finally:
            process.kill()


@pytest.fixture
def window(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()


def test_a_teacher_adds_a_quiz_and_a_student_sits_it_and_the_grade_arrives(platform, live, window):
    formula = "prompt: Differentiate $x^3$.\nsymbols: {x: [0, 9]}\nparts:\n  slope: {kind: formula, answer: 3*x^2}\n"
    (live.course / "questions/cube.yaml").write_text(formula)
    platform.exam("title: Calculus\nquestions: [questions/cube, questions/even]\n")
    window.goto(platform.page("teacher", "staff", choose=1, frame=1))
    frame = window.frame_locator("iframe")
    press(frame, "Add Calculus")
    expect(frame.get_by_text("The link is added.")).to_be_visible()
    [item] = platform.state()["items"]
    assert (item["title"], item["lineItem"]["scoreMaximum"]) == ("Calculus", 2)

    target = item["custom"]["quizgen"]
    window.goto(platform.page("ada", target=target, frame=1))
    with window.context.expect_page() as opened:
        follow(frame, "Open in a new window")
    page = opened.value
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Start")
    expect(page.get_by_text("Ada Example").first).to_be_attached()
    page.locator("[name=q1a]").fill("x*x*3")
    page.get_by_label("three").check()
    assert platform.scores(target) == []
    press(page, "Hand in")
    expect(page.get_by_text("handed in").first).to_be_visible()
    assert platform.scores(target) == platform.scores(target) == [("ada", 1, "FullyGraded")]
    assert page.goto(live.address + live.exam).status == 403


def test_a_launch_in_its_own_window_signs_out_whoever_used_the_browser(platform, live, window):
    target = platform.exam()
    window.goto(platform.page("teacher", "staff", target=target))
    follow(window, "Quiz")
    window.wait_for_url(live.address + live.home)
    window.goto(platform.page("ben", target=target))
    follow(window, "Quiz")
    window.wait_for_url("**/s/*")
    assert window.goto(f"{live.address}{live.exam}/review").status == 403


def test_a_replayed_launch_is_refused(platform, live):
    client, address = platform.client(), f"{live.address}/lti/launch"
    form = platform.signed(client, "ada", target=platform.exam())
    elsewhere = platform.client().post(address, data=form)
    assert "/s/" not in elsewhere.text + str(elsewhere.url) and "/lti/login?" in elsewhere.text
    assert "/s/" in str(client.post(address, data=form).url)
    again = client.post(address, data=form)
    assert again.status_code == 403 and "used already" in again.text
    form = platform.signed(client, "ada")
    live.now += 301
    assert "too old" in client.post(address, data=form).text


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"exp": 1_000_000_000}, "Signature has expired"),
        ({"exp": None}, "exp"),
        ({"other_key": True}, "Signature verification failed"),
        ({"aud": "another tool"}, "not registered"),
        ({f"{CLAIM}/deployment_id": "another"}, "not recognised"),
        ({f"{CLAIM}/context": None}, "no usable context"),
        ({f"{CLAIM}/resource_link": 7}, "not what LTI 1.3 prescribes"),
        ({f"{CLAIM}/roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]}, "Only the"),
        ({f"{CLAIM}/context": {"id": "another course"}}, "not connected"),
    ],
)
def test_a_faulty_launch_is_refused_and_signs_nobody_in(platform, live, change, said):
    client = platform.client()
    reply = platform.launch("teacher", "staff", client, change=json.dumps(change))
    assert reply.status_code == 403 and said in html.fromstring(reply.text).findtext(".//*[@role='alert']")
    assert client.get(live.address + live.home).status_code == 401


def test_a_launch_alone_gives_no_more_than_an_assistants_rights(platform, live):
    target, clients = platform.exam(), {name: platform.client() for name in ("ada", "teacher")}
    platform.launch("ada", "student", clients["ada"], target=target)
    platform.launch("teacher", "staff", clients["teacher"], target=target)
    paths = (f"{live.exam}/review", live.exam, f"{live.exam}/files/release.zip", f"{live.home}/people/links.csv")
    statuses = {name: [one.get(live.address + path).status_code for path in paths] for name, one in clients.items()}
    assert statuses == {"ada": [403] * 4, "teacher": [200, 403, 403, 403]}
    assert "Only a teacher" in platform.launch("ada", choose=1).text


def test_a_claim_that_a_student_can_edit_opens_no_paper_and_a_wrong_match_can_be_undone(platform, live):
    target, mallory = platform.exam(), platform.client()
    claim = json.dumps({"email": "cleo@example.edu"})
    assert "not yet matched" in platform.launch("mallory", client=mallory, target=target, change=claim).text
    paper = f"{live.address}/s/{target[5:]}"
    assert mallory.get(paper).status_code == 404
    platform.confirm_matches()
    assert mallory.get(paper).status_code == 200

    (form,) = platform.page_of_course().page.xpath("//form[button/@aria-label='Undo the match with 003']")
    live.instructor.post(form.action, dict(form.fields))
    assert mallory.get(paper).status_code == 404
    cleo = platform.client()
    asked = platform.launch("cleo", client=cleo, target=target)
    assert "Another account claims this id too" in platform.page_of_course().words
    link = live.instructor.rows(f"{live.home}/people/links.csv")[2]["link"]
    fields = dict(html.fromstring(asked.text).xpath("//main//form")[0].fields) | {"link": link}
    assert str(cleo.post(asked.url, data=fields).url) == paper


def test_staff_of_another_course_reach_nothing_and_a_disconnected_course_opens_nothing(platform, live):
    target, otto = platform.exam(), platform.client()
    home = live.instructor.post("/courses", {"title": "Another"}).request.path
    platform.connect("other", home)
    assert platform.launch("otto", "staff", otto, course="other", target=target).url.path == home
    assert otto.get(f"{live.address}{live.exam}/report").status_code == 404
    assert "Sums" not in platform.launch("otto", "staff", course="other", choose=1).text
    live.instructor.submit(live.instructor.get(f"{home}/platforms"), "Disconnect")
    assert otto.get(live.address + home).status_code == 404


def test_a_score_is_no_new_submission_is_after_lateness_and_one_that_was_cut_off_is_reported(platform, live):
    target = platform.exam()
    live.instructor.submit(live.instructor.get(f"{live.home}/settings"), "Save the rules", credit="50")
    platform.launch("ada", target=target)
    live.schedule(due=datetime.fromtimestamp(live.now - 3600, UTC).strftime("%Y-%m-%dT%H:%M"), minutes="")
    ada = live.students()[0]
    ada.start(), ada.hand_in(q1a=ada.a + 11111)
    assert platform.scores(target) == [("ada", 0.5, "FullyGraded")]
    sent = platform.state()["scores"][-1]
    assert sent["https://canvas.instructure.com/lti/submission"]["new_submission"] is False
    assert datetime.fromisoformat(sent["submission"]["submittedAt"]).timestamp() == pytest.approx(live.now, abs=0.01)
    live.correct("adjust", student="001", value="2")
    assert platform.scores(target)[-1] == ("ada", 2.5, "FullyGraded")
    assert "cut the score off at 2 points" in platform.page_of_course().words


def test_a_score_that_fails_is_kept_and_sent_again_as_is_a_correction(platform, live, monkeypatch):
    target = platform.exam()
    platform.launch("ada", target=target)
    ada = live.students()[0]
    ada.start()
    monkeypatch.setattr(protocol, "TIMEOUT_SECONDS", 0.9)
    platform.state(faults=["silence", "outage"])
    ada.hand_in(q1a=ada.a + 11111)
    for wait, failure in ((61, "did not answer"), (121, "503: Down for maintenance")):
        assert platform.scores(target) == [] and failure in platform.page_of_course().words
        live.now += wait
        monkeypatch.undo()
    assert platform.scores(target) == [("ada", 1, "FullyGraded")]
    live.instructor.post(f"{live.exam}/student", {"id": "001", "extra": "0", "reopen": "on"})
    ada.get()
    ada.hand_in(q1b=2 * (ada.a + 11111))
    assert platform.scores(target)[1:] == [("ada", 2, "FullyGraded")]
    assert "1 result sent, 0 owed" in platform.page_of_course().words


def test_the_courses_students_join_an_exam(platform, live, monkeypatch):
    people = {
        "ada": "Learner",
        "teacher": "Instructor",
        "dan": f"{MEMBER}#Learner",
        "eve": "Learner",
        "gone": "Learner",
    }
    members = [{"user_id": name, "email": f"{name}@example.edu", "roles": [role]} for name, role in people.items()]
    members[3] |= {"lis_person_sourcedid": "005"}
    members[4] |= {"status": "Inactive"}
    platform.state(members=members)
    target = platform.exam()
    assert "not yet matched" in platform.launch("dan", target=target).text
    crash_every_job(live, monkeypatch)
    page = live.instructor.submit(platform.page_of_course(), "Read its roster")
    assert "Drop Ben" in page.words
    added = live.instructor.submit(page, "Confirm these", drop=[])
    assert "Added 2 students" in added.words and "/s/" in str(platform.launch("dan", target=target).url)
    ids = {row["student"] for row in live.instructor.rows(f"{live.exam}/files/scores.csv")}
    assert ids == {"001", "002", "003", "dan@example.edu", "005"}


def test_a_poll_needs_no_typed_id_and_its_score_arrives(platform, live):
    platform.exam()
    lecture, room = live.poll(question="questions/even")
    target, client = "poll:" + room.split("/")[-1], platform.client()
    live.advance(lecture)
    platform.launch("ben", target=target)
    page = html.fromstring(platform.launch("ada", client=client, target=target).text)
    fields = {name: page.xpath("//input[@name=$name]/@value", name=name)[0] for name in ("csrf", "stamp")}
    client.post(f"{live.address}{room}/vote", data=fields | {"q1a": ["A", "C"]})
    assert platform.scores(target) == []
    assert platform.launch("ada", target=target, change='{"email": "new@example.edu"}').url.path == room
    live.advance(lecture, "end")
    assert sorted(platform.scores(target))[:2] == [("ada", 1, "FullyGraded"), ("ben", 0, "FullyGraded")]


def test_registration_by_hand_takes_only_encrypted_addresses(live):
    live.instructor.get("/platforms")
    fields = {"name": "Canvas", "issuer": "https://lms.example.edu", "client_id": "7"}
    fields |= dict.fromkeys(("login_url", "token_url", "keys_url"), "https://lms.example.edu/lti")
    assert "must be a whole address" in live.instructor.post("/platforms", fields | {"keys_url": "lms/keys"}, 400).words
    assert "client 7" in live.instructor.post("/platforms", fields).words


def test_roles_and_ids_are_read_with_caution():
    assert role_in([f"{MEMBER}#Instructor", "Learner"]) == "student" and role_in([f"{MEMBER}#Mentor"]) is None
    assert role_in([f"{MEMBER}/Learner#Instructor"]) == "student"
    index = StudentIndex([Student("7", email="a@example.edu", ids={"sis": "7"}), Student("8", ids={"canvas": "8"})])
    assert Person(user_id="7").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="9", email="a@example.edu").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="8").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="7", email="b@example.edu").among(index).id == "7"

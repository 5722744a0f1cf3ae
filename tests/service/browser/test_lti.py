"""Launches from Open edX's LTI platform, which runs in a process and on a site of its own."""

import json
import os
import subprocess
from pathlib import Path

import httpx
import pytest
from lxml import html
from playwright.sync_api import expect

from quizgen.releases.model import Student
from quizgen.releases.rosters import StudentIndex
from quizgen.service.lti import protocol
from quizgen.service.lti.claims import Person, role_in
from quizgen.service.lti.scores import send_what_is_owed
from tests.service.browser.devices import follow, press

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
        send_what_is_owed(self.live.app.extensions["quizgen"])
        sent = [one for one in self.state()["scores"] if one["column"] == target]
        return [(one["userId"], one.get("scoreGiven"), one["gradingProgress"]) for one in sent]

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
            [invitation] = live.instructor.post("/platforms/invite").page.xpath("//p[@role='status']/code/text()")
            query = {"openid_configuration": f"{made.address}/configuration", "registration_token": "permit"}
            address = httpx.URL(invitation.replace("http://localhost", live.address)).copy_merge_params(query)
            assert [made.client().get(address).status_code for _ in range(2)] == [200, 403]
            assert "not connected" in made.launch("teacher", "staff").text
            [made.course] = live.instructor.get("/platforms").page.xpath("//input[@name='course']/@value")
            live.instructor.post("/platforms/connect", {"course": made.course, "connected": "yes"})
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
    assert page.goto(f"{live.address}/exams").status == 401


def test_a_launch_in_its_own_window_signs_out_whoever_used_the_browser(platform, live, window):
    target = platform.exam()
    window.goto(platform.page("teacher", "staff", target=target))
    follow(window, "Quiz")
    window.wait_for_url(live.address + live.exam)
    window.goto(platform.page("ben", target=target))
    follow(window, "Quiz")
    window.wait_for_url("**/s/*")
    assert window.goto(live.address + live.exam).status == 401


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
    assert client.get(f"{live.address}/exams").status_code == 401


def test_each_role_reaches_its_own_pages_only(platform, live):
    target, clients = platform.exam(), {name: platform.client() for name in ("ada", "tess", "teacher")}
    assistant = json.dumps({f"{CLAIM}/roles": [f"{MEMBER}#Instructor", f"{MEMBER}/Instructor#TeachingAssistant"]})
    platform.launch("ada", "student", clients["ada"], target=target)
    platform.launch("tess", "staff", clients["tess"], target=target, change=assistant)
    platform.launch("teacher", "staff", clients["teacher"], target=target)
    paths = (f"{live.exam}/review", live.exam, f"{live.exam}/files/release.zip", "/platforms")
    statuses = {name: [one.get(live.address + path).status_code for path in paths] for name, one in clients.items()}
    assert statuses == {"ada": [401] * 4, "tess": [200, 403, 403, 403], "teacher": [200] * 4}
    assert "Only a teacher" in platform.launch("ada", choose=1).text
    assert "another account" in platform.launch("mallory", target=target, change='{"email": "ada@example.edu"}').text


def test_a_score_that_fails_is_kept_and_sent_again_as_is_a_correction(platform, live, monkeypatch):
    target = platform.exam()
    platform.launch("ada", target=target)
    ada = live.students()[0]
    ada.start()
    ada.hand_in(q1a=ada.a + 11111)
    monkeypatch.setattr(protocol, "TIMEOUT_SECONDS", 0.9)
    platform.state(faults=["silence", "outage"])
    for wait, failure in ((61, "did not answer"), (121, "503: Down for maintenance")):
        assert platform.scores(target) == [] and failure in live.instructor.get("/platforms").words
        live.now += wait
        monkeypatch.undo()
    assert platform.scores(target) == [("ada", 1, "FullyGraded")]
    live.instructor.post(f"{live.exam}/student", {"id": "001", "extra": "0", "reopen": "on"})
    assert platform.scores(target)[1:] == [("ada", None, "NotReady")]
    ada.get()
    ada.hand_in(q1b=2 * (ada.a + 11111))
    assert platform.scores(target)[2:] == [("ada", 2, "FullyGraded")]
    assert "1 result sent, 0 owed" in live.instructor.get("/platforms").words


def test_the_courses_students_join_an_exam(platform, live):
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
    assert "not on this quiz" in platform.launch("dan", target=target).text
    platform.launch("teacher", "staff")
    rows = live.instructor.rows(f"/platforms/roster.csv?course={platform.course}")
    assert [row["id"] for row in rows] == ["ada@example.edu", "dan@example.edu", "005"]
    added = live.instructor.post("/platforms/roster", {"course": platform.course, "exam": target[5:]})
    assert "Added 2 students" in added.words and "/s/" in str(platform.launch("dan", target=target).url)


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
    polls = live.app.extensions["quizgen"].polls
    while polls.find(target[5:]).phase != "ended":
        live.advance(lecture)
    assert sorted(platform.scores(target)) == [("ada", 1, "FullyGraded"), ("ben", 0, "FullyGraded")]


def test_registration_by_hand_takes_only_encrypted_addresses(live):
    live.instructor.get("/platforms")
    fields = {"name": "Canvas", "issuer": "https://lms.example.edu", "client_id": "7"}
    fields |= dict.fromkeys(("login_url", "token_url", "keys_url"), "https://lms.example.edu/lti")
    assert "must be a whole address" in live.instructor.post("/platforms", fields | {"keys_url": "lms/keys"}).words
    assert "client 7" in live.instructor.post("/platforms", fields).words


def test_roles_and_ids_are_read_with_caution():
    assert role_in([f"{MEMBER}#Instructor", "Learner"]) == "student" and role_in([f"{MEMBER}#Mentor"]) is None
    index = StudentIndex([Student("7", email="a@example.edu", ids={"sis": "7"}), Student("8", ids={"canvas": "8"})])
    assert Person(user_id="7").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="9", email="a@example.edu").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="8").among(index) is None
    assert Person(user_id="1", lis_person_sourcedid="7", email="b@example.edu").among(index).id == "7"

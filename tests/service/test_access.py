"""Every route, as each kind of visitor."""

import re

import pytest
from flask import url_for

from quizgen.service.courses.model import Role
from quizgen.service.courses.reads import find_student
from quizgen.service.web import rates
from quizgen.service.web.guards import guard_of
from tests.service.visiting import JSON, Visitor, upload

FOR_ASSISTANTS = {"home", "jobs", "review", "pictures", "rubrics", "regrades.queue", "regrades.answer", "builds.report"}
FOR_HEAD_ASSISTANTS = FOR_ASSISTANTS | {
    *("students", "corrections", "scans", "feedback.of_student", "presenting", "voters", "extensions"),
    *(
        "gradebook",
        "mistakes",
        "columns.show",
        "roster.show",
        "roster.links",
        "roster.person",
        "roster.replace_link",
        "mail.invite",
    ),
}
OF_NO_COURSE = ("anyone", "user", "voter", "platform")


def every_request(site, key="0"):
    """Yield each route's name, guard, method and address, with the real ids of the site's first course in it."""
    course = site.home.split("/")[-1]
    values = {"course": course, "assignment": site.assignment.id, "code": site.room.split("/")[-1], "key": key}
    values |= {"question": "questions/sum", "name": "release.zip", "number": 1, "draw": 0, "filename": "quiz.js"}
    values |= {"person": find_student(site.database, course, "002").id, "job": site.job}
    with site.app.test_request_context():
        routes = [
            (rule.endpoint, guard, method, url_for(rule.endpoint, **{at: values.get(at, "1") for at in rule.arguments}))
            for rule in site.app.url_map.iter_rules()
            if (guard := guard_of(site.app.view_functions[rule.endpoint]))
            for method in sorted(rule.methods - {"HEAD", "OPTIONS"})
        ]
    return [route for route in routes if route[0] not in ("accounts.sign_out", "accounts.renew_own_link")]


def send(visitor, method, path, headers=None):
    data = {"csrf": visitor.csrf, "id": "002"} if method == "POST" else None
    return visitor.client.open(f"{path}?id=002&seed=1", method=method, data=data, headers=headers)


def is_among(route, names):
    return route in names or route.split(".")[0] in names


@pytest.fixture
def busy(site):
    """A quiz that Ada is writing and Ben has handed in, and an open poll."""
    site.build()
    site.ada, site.ben, site.cleo = site.students()
    site.ada.start(), site.ben.start()
    site.ben.hand_in(q3a="BENS-ESSAY")
    site.lecture, site.room = site.poll(question="questions/even")
    site.advance(site.lecture)
    site.job = site.instructor.post(f"{site.exam}/corrections", {"action": "excuse", "student": "002"}).request.path[
        -32:
    ]
    return site


@pytest.mark.parametrize("who", ["nobody", "ada", "ben", "cleo signed in"])
@pytest.mark.slow
def test_no_route_leaks_a_key_a_seed_or_another_student(busy, who):
    if who.endswith("signed in"):
        who, visitor, own = "cleo", busy.student("003"), busy.assignment.id
    else:
        visitor = Visitor(busy.app, "/s/" + "0" * 32) if who == "nobody" else getattr(busy, who)
        own = visitor.home.removeprefix("/s/")
    release = busy.release
    secrets = {"MARKER", release.seed, busy.token, "BENS-ESSAY", "subtracted", "ben@example.edu", "ada@example.edu"}
    sums = release.variants_of("questions/sum")
    secrets |= {part.answer for variant in sums for part in variant.parts}
    for name, student in zip(("ada", "ben", "cleo"), release.students, strict=True):
        if name != who:
            theirs = next(variant for variant in sums if variant.origin == student.id)
            secrets |= {getattr(busy, name).home, student.name.split()[0] + " ", theirs.params["a"]}
    if who != "nobody":
        visitor.get()
    reached = set()
    for route, guard, method, path in every_request(busy, own):
        for headers in (None, JSON | {"Authorization": f"Bearer {own}"}):
            response = send(visitor, method, path, headers)
            assert response.status_code < 500
            if route in ("site.math_font", "programs.editor_scripts"):
                continue
            # Five digits may turn up in a random token.
            said = re.sub(r"[0-9a-f]{32,}", "", response.text.replace(own, "")) + str(response.headers.get("Location"))
            assert [secret for secret in secrets if secret in said.replace(own, "")] == [], route
            if response.status_code < 400:
                assert guard.who in OF_NO_COURSE or guard.role in (None, Role.STUDENT), route
                reached.add(guard.who)
    assert ("paper" in reached) == (who != "nobody") and not reached & {"owner", "program"}


def test_the_page_of_a_choice_is_the_same_whichever_option_is_right(site):
    def page():
        site.build()
        return re.sub(r"[0-9a-f]{8,}|7\d{4}", "", site.students()[0].start().text)

    first, file = page(), site.course / "questions/even.yaml"
    file.write_text(file.read_text().replace("two, correct: true", "two").replace("three,", "three, correct: true,"))
    assert page() == first


@pytest.mark.slow
@pytest.mark.parametrize(("role", "allowed"), [("assistant", FOR_ASSISTANTS), ("head assistant", FOR_HEAD_ASSISTANTS)])
def test_staff_reach_what_their_role_allows_and_nothing_else_until_they_are_removed(busy, role, allowed):
    tess = busy.assistant("Tess Example", role)
    for route, guard, method, path in every_request(busy, busy.assignment.id):
        if guard.who not in OF_NO_COURSE:
            status = send(tess, method, path).status_code
            assert status < 500 and (status in (401, 403)) != is_among(route, allowed), route
    staff = busy.instructor.get(f"{busy.home}/staff").page
    busy.instructor.post(staff.xpath("//li[.//strong='Tess Example']//form[button='Remove from the staff']/@action")[0])
    tess.get(f"{busy.exam}/review", 404)


@pytest.mark.slow
def test_an_instructor_reaches_every_staff_page(busy):
    for route, guard, method, path in every_request(busy):
        if guard.who in ("course", "member", "owner") and guard.role != Role.STUDENT and method == "GET":
            assert send(busy.instructor, method, path).status_code in (200, 302, 404), route


@pytest.mark.slow
@pytest.mark.parametrize("role", list(Role))
def test_a_member_of_another_course_reaches_nothing_of_this_one(busy, role):
    routes = every_request(busy, busy.assignment.id)
    busy.home = busy.instructor.post("/courses", {"title": "Another"}).request.path
    # The same student id and address, in the other course, is not the same enrollment.
    busy.enrol()
    stranger = busy.student("002") if role == Role.STUDENT else busy.assistant("Otto Other", role)
    for route, guard, method, path in routes:
        if guard.who not in OF_NO_COURSE:
            response = send(stranger, method, path)
            assert response.status_code in (401, 403, 404) and "Midterm" not in response.text, route


@pytest.mark.slow
def test_every_form_needs_its_senders_own_csrf_token(busy):
    visitors = {"voter": busy.voter(busy.room, "001")}
    student = busy.student("001")
    for route, guard, method, path in every_request(busy, busy.ada.home.removeprefix("/s/")):
        # A platform's form has its signature in place of a token, and whoever asks for a mail has no session yet.
        if method == "POST" and guard.who not in ("program", "platform", "anyone"):
            visitor = student if guard.role == Role.STUDENT else visitors.get(guard.who, busy.instructor)
            for csrf in ("", "é", busy.ben.csrf):
                assert visitor.client.post(path, data={"csrf": csrf}).status_code == 403, route


def test_signing_out_ends_the_session(site):
    site.instructor.post("/signout")
    site.instructor.get(status=401)


def test_one_student_over_the_rate_limit_stops_nobody_else(busy, monkeypatch):
    monkeypatch.setattr(rates, "PER_PERSON", 5)
    monkeypatch.setattr(rates, "PER_ADDRESS", 3)
    assert [busy.ada.client.get(busy.ada.home).status_code for _ in range(6)] == [200] * 5 + [429]
    assert [busy.ada.client.get(f"/s/guess{n}").status_code for n in range(4)] == [404] * 3 + [429]
    busy.cleo.start()
    busy.now += 60
    busy.ada.get()


def test_a_body_past_the_limit_is_refused_in_words(busy):
    assert "limit of 2 MB" in busy.ada.post(f"{busy.ada.home}/answers", {"q1a": "1" * 2_100_000}, 413).words
    too_large = {"responses": upload("x" * 50_000_001)}
    assert "limit of 50 MB" in busy.instructor.post(f"{busy.exam}/responses", too_large, 413).words


def test_pages_may_load_nothing_from_other_hosts_and_are_not_cached(busy):
    headers = busy.ada.get().headers
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_a_nul_in_an_address_is_not_found(stored):
    for path in ("/s/a%00b", "/p/a%00", "/exams/%00"):
        stored.instructor.get(path, 404)

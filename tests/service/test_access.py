import re

import pytest
from flask import url_for

from quizgen.service import rates
from quizgen.service.app import GUARDS
from tests.service.visiting import JSON, Visitor, upload

OPEN_TO_ALL = {"static", "public.front", "public.health", "public.math_font"}
FOR_ASSISTANTS = {"marking.home", "marking.queue", "marking.settle", "marking.report", "marking.sign_out"}
FOR_ASSISTANTS |= {"pictures.show", "pictures.settle"}
FOR_ASSISTANTS |= {"rubrics.overview", "rubrics.marked", "regrades.queue", "regrades.decide"}


def every_request(site, poll, token):
    """Yield each route's name, method and address, with real ids in it."""
    values = {"exam": site.exam.split("/")[-1], "code": poll.split("/")[-1], "token": token, "member": "x"}
    values |= {"question": "questions/sum", "name": "release.zip", "number": 1, "draw": 0, "filename": "quiz.js"}
    with site.app.test_request_context():
        routes = [
            (rule.endpoint, method, url_for(rule.endpoint, **{name: values[name] for name in rule.arguments}))
            for rule in site.app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
        ]
    # Signing out comes last.
    yield from sorted(routes, key=lambda route: route[0] == "marking.sign_out")


def send(visitor, method, path, headers=None):
    data = {"csrf": visitor.csrf, "id": "002", "sure": "on"} if method == "POST" else None
    return visitor.client.open(f"{path}?id=002&seed=1", method=method, data=data, headers=headers)


@pytest.fixture
def busy(site):
    """A quiz that Ada is writing and Ben has handed in, and an open poll."""
    site.build()
    site.ada, site.ben, site.cleo = site.students()
    site.ada.start(), site.ben.start()
    site.ben.hand_in(q3a="BENS-ESSAY")
    site.lecture, site.room = site.poll(question="questions/even")
    site.advance(site.lecture)
    return site


def test_every_route_has_a_guard(site):
    guarded = {routes.name for routes in GUARDS}
    assert {rule.endpoint.split(".")[0] for rule in site.app.url_map.iter_rules()} == guarded | {"static"}


@pytest.mark.parametrize("who", ["nobody", "ada", "ben", "cleo"])
@pytest.mark.slow
def test_no_route_leaks_a_key_a_seed_or_another_student(busy, who):
    visitor = Visitor(busy.app, "/s/" + "0" * 32) if who == "nobody" else getattr(busy, who)
    exams = busy.app.extensions["quizgen"].exams
    release = exams.loaded(exams.all()[0]).release
    secrets = {"MARKER", release.seed, busy.token, "BENS-ESSAY", "subtracted", "example.edu"}
    sums = release.variants_of("questions/sum")
    secrets |= {part.answer for variant in sums for part in variant.parts}
    for name, student in zip(("ada", "ben", "cleo"), release.students, strict=True):
        if name != who:
            own = next(variant for variant in sums if variant.origin == student.id)
            secrets |= {getattr(busy, name).home, student.name.split()[0] + " ", own.params["a"]}
    own = visitor.home.removeprefix("/s/")
    if who != "nobody":
        visitor.get()
    reached = set()
    for route, method, path in every_request(busy, busy.room, own):
        for headers in (None, JSON, {"Authorization": f"Bearer {own}"}):
            response = send(visitor, method, path, headers)
            assert response.status_code < 500
            if route == "public.math_font":
                continue
            # Five digits may turn up in a random token.
            said = re.sub(r"[0-9a-f]{32,}", "", response.text.replace(own, "")) + str(response.headers.get("Location"))
            assert [secret for secret in secrets if secret in said.replace(own, "")] == [], route
            reached |= {route} if response.status_code < 400 else set()
    assert {route.split(".")[0] for route in reached - OPEN_TO_ALL} == {"voting"} | (
        {"quiz"} if who != "nobody" else set()
    )


def test_the_page_of_a_choice_is_the_same_whichever_option_is_right(site):
    def page():
        site.build()
        return re.sub(r"[0-9a-f]{8,}|7\d{4}", "", site.students()[0].start().text)

    first, file = page(), site.course / "questions/even.yaml"
    file.write_text(file.read_text().replace("two, correct: true", "two").replace("three,", "three, correct: true,"))
    assert page() == first


def test_an_assistant_can_review_and_nothing_else_until_revoked(busy):
    tess = busy.assistant("Tess Example")
    answers = {
        route: send(tess, method, path).status_code
        for route, method, path in every_request(busy, busy.room, "0")
        if route != "marking.sign_out" and not route.startswith(("voting", "quiz"))
    }
    assert {route for route, status in answers.items() if status < 400} - OPEN_TO_ALL == FOR_ASSISTANTS - {
        "marking.sign_out"
    }
    (revoke,) = busy.instructor.get("/assistants").page.xpath("//li/form/@action")
    busy.instructor.post(revoke)
    tess.get(f"{busy.exam}/review", 401)


@pytest.mark.slow
def test_every_form_needs_its_senders_own_csrf_token(busy):
    voter = busy.voter(busy.room, "001")
    for route, method, path in every_request(busy, busy.room, busy.ada.home.removeprefix("/s/")):
        # A platform's form has its signature in place of a token.
        if method == "POST" and not route.startswith(("api", "lti")):
            visitor = voter if route.startswith("voting") else busy.instructor
            for csrf in ("", "é", busy.ben.csrf):
                assert visitor.client.post(path, data={"csrf": csrf}).status_code == 403, route


def test_signing_out_ends_the_session(site):
    site.instructor.post("/signout")
    site.instructor.get("/exams", 401)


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

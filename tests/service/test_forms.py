"""Every form that takes typing, sent with a bad field."""

import re
from urllib.parse import urlsplit

import pytest

from tests.service.rubric_exam import QUESTION
from tests.service.term import run_term
from tests.service.visiting import upload
from tests.writing import write

TYPED = "input[not(@type) or @type='text' or @type='email' or @type='number' or contains(@type, 'date')] | .//textarea"
DOWNLOAD = re.compile(r"\.(csv|zip|json)$")


def busy_term(site):
    """A term in which every page has something on it. Return the instructor and a student."""
    write(site.course / "questions/coin.yaml", QUESTION)
    _, ada, _ = run_term(site)
    site.release_feedback(), site.instructor.post(f"{site.exam}/regrades/window", {"until": "2031-01-01T00:00"})
    part = {"question": "questions/essay", "part": "why", "message": "Look again"}
    ada.post(site.exam.replace("/exams/", "/s/") + "/regrade", part)
    site.correct("adjust", student="002", value="1")
    site.build("title: Coins\nquestions: [{use: questions/coin, id: coin}, questions/sum]", practice="on")
    rows = "student,question,part,answer\n001,coin,proof,An attempt\n001,questions/sum,total,no idea\n"
    site.instructor.post(f"{site.exam}/responses", {"responses": upload(rows)})
    site.poll(question="questions/even")
    return site.instructor, ada


def crawl(site, visitor, most=3):
    """Yield the pages that links lead to, and of each route only the first few."""
    waiting, seen, routes = [site.home, "/courses"], set(), site.app.url_map.bind("localhost")
    visits = {}
    while waiting:
        address = waiting.pop(0)
        if address in seen or DOWNLOAD.search(path := urlsplit(address).path):
            continue
        seen.add(address)
        route = routes.match(path)[0]
        visits[route] = visits.get(route, 0) + 1
        if visits[route] <= most:
            page = visitor.get(address)
            yield route, page
            waiting += page.page.xpath("//a[starts-with(@href, '/')]/@href")


@pytest.mark.slow
def test_a_refused_form_keeps_everything_that_was_typed(site):
    instructor, ada = busy_term(site)
    routes, tried, refused = site.app.url_map.bind("localhost"), set(), set()
    for visitor in (instructor, ada):
        for _, page in list(crawl(site, visitor)):
            for form in page.page.xpath("//main//form[@method='post']"):
                boxes = [box for box in form.xpath(f".//{TYPED}") if box.name]
                address = form.action or page.request.full_path.removesuffix("?")
                route = routes.match(urlsplit(address).path, "POST")[0]
                if not boxes or (shape := (route, *(box.name for box in boxes))) in tried:
                    continue
                tried.add(shape)
                # No number, date, id or address reads so, and it is too long for a name or a message.
                texts = [f"<Typed {number}> " + "x" * 2_001 for number in range(len(boxes))]
                data = {name: [] for name, _ in form.form_values()}
                for name, value in form.form_values():
                    data[name] += [] if name in {box.name for box in boxes} else [value]
                for box, text in zip(boxes, texts, strict=True):
                    data.setdefault(box.name, []).append(text)
                reply = visitor.client.post(address, data=data, follow_redirects=True)
                assert reply.status_code < 500, route
                if reply.status_code >= 400:
                    kept = visitor._seen(reply, reply.status_code).page.xpath(
                        "//input/@value | //textarea/text() | //pre/text()"
                    )
                    assert set(texts) <= {text.strip() for text in kept}, route
                    refused.add(route)
    # These take any text.
    assert {route for route, *_ in tried} - refused <= {"practice.show"}
    assert len(refused) >= 20

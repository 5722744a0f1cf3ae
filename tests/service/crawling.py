"""Finding every page by following links."""

import re
from urllib.parse import urlsplit

from tests.service.rubric_exam import QUESTION
from tests.service.term import run_term
from tests.service.visiting import upload
from tests.writing import write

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

"""Every page that a link leads to, on a phone. QUIZGEN_PICTURES names a folder for pictures of them."""

import os

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.service.browser.devices import DESKTOP, PHONE, press
from tests.service.crawling import busy_term, crawl

pytestmark = pytest.mark.slow


def test_every_page_fits_a_phone_and_passes_the_accessibility_check(live, visit):
    instructor, ada = busy_term(live)
    links = f"/signin/{live.token}", instructor.rows(f"{live.home}/people/links.csv")[0]["link"].split("localhost")[1]
    axe, faults, routes = Axe(), [], set()
    for who, visitor, link in zip(("staff", "student"), (instructor, ada), links, strict=True):
        page = visit(live.address + link, viewport=PHONE)
        for route, reply in list(crawl(live, visitor, most=1)):
            page.goto(live.address + reply.request.full_path)
            if page.evaluate("document.documentElement.scrollWidth") > PHONE["width"]:
                faults.append((route, "too wide"))
            # The bank lists hundreds of entries of one shape.
            page.locator(".listing > li:nth-child(n+12)").evaluate_all("rows => rows.forEach(row => row.remove())")
            found = axe.run(page).response["violations"]
            faults += [
                (route, own["id"], own["nodes"][0]["html"]) for own in found if own["impact"] in ("serious", "critical")
            ]
            routes.add(route)
            for viewport in (DESKTOP, PHONE) if (folder := os.environ.get("QUIZGEN_PICTURES")) else ():
                page.set_viewport_size(viewport)
                page.screenshot(path=f"{folder}/{who}-{route}-{viewport['width']}.png", full_page=True)
    assert faults == [] and len(routes) >= 35


def test_the_editor_completes_names_shows_an_error_at_its_line_and_keeps_unsaved_text(live, staff):
    page = staff(f"{live.home}/editor", fake_clock=False)
    box, offers = page.get_by_label("The file, in YAML"), page.get_by_role("group", name="Completions")
    box.fill("title: Size\nprompt: How many?\nparts:\n  size: {kind: number, answer: nothing}\n")
    expect(page.locator("#lines .wrong")).to_have_text("4")
    page.keyboard.type("ste")
    expect(offers).to_contain_text("steps")
    page.keyboard.press("Tab")
    page.keyboard.type("\nnothing: conjunc")
    expect(offers).to_contain_text("conjunctions")
    page.keyboard.press("Tab")
    page.keyboard.type("4)")
    expect(page.locator("#preview")).to_contain_text("Key: 81")
    expect(page.locator("#findings")).to_contain_text("No fault")
    typed = box.input_value()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    press(page, "Bring it back")
    press(page, "Save")
    expect(page.get_by_text("It is saved.")).to_be_visible()
    assert (live.course / "questions/new.yaml").read_text() == typed + "\n"

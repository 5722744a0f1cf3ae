"""The staff's pages under impatient hands."""

import pytest
from playwright.sync_api import expect

from tests.service.browser.devices import follow, press
from tests.service.visiting import upload

pytestmark = pytest.mark.slow


def sent_twice(page, name):
    """Have the form that a button sends arrive twice at the same moment, as a slow double click does."""
    page.get_by_role("button", name=name).evaluate(
        """button => {
          const address = button.form.getAttribute("action") ?? location.href;
          const send = () => fetch(address, { method: "POST", body: new FormData(button.form, button) });
          return Promise.all([send(), send()]);
        }"""
    )


def test_a_failed_build_keeps_its_roster_and_a_double_click_builds_one_exam(live, staff):
    page = staff(f"{live.home}/new?use=questions/sum")
    page.get_by_label("Title").fill("   ")
    page.get_by_label("Roster").set_input_files(live.course / "roster.csv")
    press(page, "Build")
    expect(page.get_by_role("alert")).to_have_text("Give the exam a title.")
    page.get_by_label("Title").fill("Only once")
    sent_twice(page, "Build")
    page.get_by_role("button", name="Build").dblclick()
    expect(page.get_by_text("3 students")).to_be_visible()
    assert live.instructor.get().words.count("Only once") == 1


def test_review_keeps_the_other_cards_and_the_view_and_a_correction_is_recorded_once(live, staff):
    live.build()
    rows = [f"00{n},questions/essay,why,Essay {n}\n00{n},questions/sum,total,no idea {n}\n" for n in (1, 2, 3)]
    live.instructor.post(
        f"{live.exam}/responses", {"responses": upload("student,question,part,answer\n" + "".join(rows))}
    )
    page = staff(f"{live.exam}/review")
    first, second, third = (page.locator(".card", has_text=f"Essay {n}") for n in (1, 2, 3))
    first.get_by_label("Reason").fill("Half a thought")
    third.get_by_label("Points").fill("2")
    second.get_by_role("button").click()
    expect(second.get_by_role("alert")).to_have_text("Give the points.")
    second.get_by_label("Points").fill("1")
    second.get_by_label("Points").press("Enter")
    expect(second).to_have_count(0)
    expect(first.get_by_label("Reason")).to_have_value("Half a thought")
    expect(third.get_by_label("Points")).to_have_value("2")
    expect(page.get_by_text("The decision is recorded")).to_be_in_viewport()
    assert page.evaluate("scrollY") > 300

    follow(page, "Students"), follow(page, "Cleo")
    page.get_by_text("Excuse a student").first.click()
    press(page, "Show what would change")
    page.get_by_label("Reason").fill("  ")
    assert not page.get_by_label("Reason").evaluate("input => input.validity.valid")
    page.get_by_label("Reason").fill("Ill")
    sent_twice(page, "Record it")
    assert [row["why"] for row in live.instructor.rows(f"{live.exam}/files/corrections.csv")] == ["", "Ill"]


def test_deleting_and_another_persons_link_ask_first_and_signing_out_ends_a_copied_cookie(live, staff):
    live.build()
    page = staff(live.exam)
    live.students()[0].start()
    page.get_by_text("Delete this exam").click()
    page.get_by_label("gone for good").check()
    press(page, "Delete")
    expect(page.get_by_role("alert")).to_contain_text("1 student is writing this quiz now")

    live.assistant("Tess Example")
    follow(page, "People"), follow(page, "Staff")
    page.goto(page.locator("code").inner_text())
    expect(page.get_by_text("You are signed in as Instructor")).to_be_visible()
    assert page.request.get(f"{live.address}{live.home}/bank").ok
    press(page, "Switch to Tess Example")
    expect(page.locator("header")).to_contain_text("Tess Example")
    copied = page.context.cookies()
    press(page, "Sign out")
    expect(page.get_by_text("Join a poll")).to_be_visible()
    page.context.add_cookies(copied)
    assert page.goto(f"{live.address}{live.home}").status == 401

"""A quiz on two devices and a bad network."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.browser.devices import PHONE, Network, is_in_view, press, sees, until
from tests.service.visiting import NOON, full_disk

pytestmark = pytest.mark.slow
MINUTE = 60


@pytest.fixture
def ada(live):
    live.now = NOON
    live.build()
    student = live.students()[0]
    student.start()
    return student


def status(page):
    return page.locator("#status")


def accepting(page):
    """Agree to every question that the page asks, and return their list."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    return asked


def test_a_stale_device_never_wins_and_staff_can_recover_what_it_sent(live, ada, device, staff):
    laptop, phone = device(ada.home), device(ada.home, viewport=PHONE)
    network = Network(laptop, "**/answers")
    laptop.locator("#q3a").fill("Because")
    sees(laptop, "Saved")
    network.mode = "drop"
    laptop.locator("#q3a").fill("Because of")
    sees(laptop, "Not saved yet")
    until(phone, lambda: phone.locator("#q3a").input_value() == "Because", 15_000)
    phone.locator("#q3a").fill("The full answer.")
    sees(phone, "Saved")
    live.now += MINUTE
    network.mode = "pass"
    sees(laptop, "question 3 was changed on another device")
    expect(laptop.locator(".conflict:visible")).to_contain_text("The full answer.")
    asked = accepting(laptop)
    press(laptop, "Hand in")
    assert (asked, ada.held("q3a")) == ([], "The full answer.")
    press(laptop, "Use the saved one")
    sees(laptop, "Saved")
    expect(laptop.locator("#q3a")).to_have_value("The full answer.")

    # One key on a device that has not caught up.
    network.mode = "drop"
    phone.locator("#q1a").fill("12345")
    sees(phone, "Saved")
    laptop.locator("#q1a").press("7")
    network.mode = "pass"
    sees(laptop, "question 1 (a) was changed on another device")
    assert ada.held("q1a") == "12345"
    press(laptop, "Use the one above")
    sees(laptop, "Saved")
    assert ada.held("q1a") == "7"

    page = staff(f"{live.exam}/student?id=001")
    page.locator("form", has_text="Because of").get_by_role("button").click()
    expect(page.get_by_text("restored by the instructor")).to_be_visible()
    until(phone, lambda: phone.locator("#q3a").input_value() == "Because of", 15_000)


def test_what_is_typed_before_the_script_arrives_is_saved_and_a_refused_form_shows_its_conflict(ada, device):
    laptop, phone = device(ada.home), device(ada.home)
    scripts = {page: Network(page, "**/quiz.js*") for page in (laptop, phone)}
    for page, script in scripts.items():
        script.mode = "hang"
        page.reload(wait_until="commit")
    laptop.locator("#q3a").fill("Typed early")
    laptop.get_by_label("four").check()
    phone.locator("#q3a").fill("Stale")
    scripts[laptop].held.pop().continue_()
    sees(laptop, "Saved")
    scripts[laptop].mode = scripts[phone].mode = "pass"
    press(phone, "Save")
    sees(phone, "Choose which answer to keep")
    expect(phone.locator(".conflict pre").filter(visible=True)).to_have_text("Typed early")
    laptop.reload()
    expect(laptop.locator("#q3a")).to_have_value("Typed early")
    expect(laptop.get_by_label("four")).to_be_checked()


def test_delayed_and_reordered_saves_and_lost_replies_change_nothing(ada, device):
    page = device(ada.home)
    network = Network(page, "**/answers")
    network.mode = "hang"
    for count, text in enumerate(("1", "12"), 1):
        page.locator("#q1a").fill(text)
        until(page, lambda count=count: len(network.held) >= count, 10_000)
    expect(status(page)).to_contain_text("Not saved yet")
    page.locator("#q1a").fill("")
    network.mode = "pass"
    sees(page, "Saved")
    network.deliver_late()
    assert ada.held("q1a") == ""

    # The page must not take its own unconfirmed text for another device's, even after a reload.
    network.mode = "lose the reply"
    page.locator("#q1a").fill("123")
    sees(page, "Not saved yet")
    network.mode = "drop"
    page.locator("#q1a").fill("1234")
    accepting(page)
    page.reload()
    network.mode = "pass"
    sees(page, "Saved")
    assert ada.held("q1a") == "1234"


def test_handing_in_offline_keeps_the_page_and_a_copy_and_tries_again(live, ada, device):
    page = device(ada.home)
    network = Network(page, "**/answers")
    network.mode = "drop"
    page.locator("#q3a").fill("Typed offline")
    page.get_by_label("four").check()
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Hand in")
    sees(page, "Not saved yet")
    asked = accepting(page)
    press(page, "Hand in")
    sees(page, "Not handed in yet")
    assert "2 of 4 parts: question 1 (a), question 1 (b). Hand in now?" in asked[0]
    page.reload()
    expect(page.locator("#q3a")).to_have_value("Typed offline")
    expect(page.get_by_label("four")).to_be_checked()
    network.mode = "pass"
    sees(page, "2 of 4 parts are saved")
    assert page.evaluate("localStorage.length") == 0
    assert live.answers("001") == ["", "", "C", "Typed offline"]


def test_an_old_copy_or_a_waiting_hand_in_does_not_overrule_another_device(ada, device):
    page = device(ada.home)
    network = Network(page, "**/answers")
    network.mode = "drop"
    accepting(page)
    press(page, "Hand in")
    sees(page, "Not handed in yet")
    ada.save(q1a="5")
    network.mode = "pass"
    sees(page, "Not handed in: another device")
    expect(page.locator("#q1a")).to_have_value("5")
    network.mode = "drop"
    page.locator("#q3a").fill("A fragment")
    ada.save(q3a="The essay")
    page.reload()
    network.mode = "pass"
    sees(page, "question 3 was changed on another device")
    assert ada.held("q3a") == "The essay"


def test_a_choice_can_be_cleared_and_a_full_disk_says_not_saved(live, device):
    live.build("title: T\nquestions: [{use: questions/sum, as: choice}, questions/essay]\n")
    ada = live.students()[0]
    ada.start()
    page = device(ada.home)
    page.get_by_role("radio").first.check()
    sees(page, "Saved")
    press(page, "Clear the choice")
    sees(page, "Saved")
    assert ada.get().page.xpath("//input[@checked]") == []
    accepting(page)
    with full_disk(live.database):
        page.locator("#q2a").fill("long " * 3000)
        sees(page, "This was not saved")
        press(page, "Hand in")
        sees(page, "Not handed in yet. This was not saved")
        assert page.request.get(f"{live.address}/healthz").json() == {"status": "cannot write"}
    sees(page, "1 of 3 parts are saved")


def test_an_open_page_follows_its_deadline_and_announces_only_what_matters(live, ada, device):
    live.schedule(closes="2030-03-01T06:20", timezone="America/Chicago")
    page = device(ada.home)
    expect(page.locator("#ends")).to_contain_text(
        "06:20 CST (America/Chicago), which is Fri 1 Mar, 13:20 on this device"
    )
    live.schedule(closes="2030-03-01T06:04", timezone="America/Chicago")
    sees(page, "13:04 on this device", 15_000)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^[34]:\d\d left"))
    page.locator("#q3a").fill("In time")
    sees(page, "Saved")
    announced = page.locator("[role=alert], [role=status]:not([aria-live=off]), [aria-live=polite]")
    assert "".join(announced.all_text_contents()).strip() == "Less than five minutes are left."

    live.now += 44 * MINUTE
    page.locator("#q3a").fill("In time, and more")
    sees(page, "your last change was not saved")
    expect(page.locator("#q3a")).to_be_disabled()
    expect(page.locator("#clock")).to_be_empty()
    expect(page.get_by_role("link", name="Go on")).to_be_focused()
    assert "unsaved text" in live.instructor.get(f"{live.exam}/students").words
    assert "until Fri 01 Mar 2030, 07:04" in live.instructor.post(f"{live.exam}/student?id=001", {"extra": "20"}).words
    sees(page, "Saved", 15_000)
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^(19|20):\d\d left"))
    assert ada.held("q3a") == "In time, and more"
    expect(page.locator("#q3a")).to_be_enabled()


def test_text_that_missed_the_end_reaches_the_staff_and_a_reopened_quiz_shows_by_itself(live, ada, device):
    page = device(ada.home)
    network = Network(page, "**/answers")
    network.mode = "drop"
    page.locator("#q3a").fill("Typed in a tunnel")
    live.now += 70 * MINUTE
    accepting(page)
    page.reload()
    network.mode = "pass"
    sees(page, "was not saved in time", 10_000)
    assert "came after the end" in live.instructor.get(f"{live.exam}/student?id=001").words
    live.instructor.post(f"{live.exam}/student?id=001", {"reopen": "on"})
    sees(page, "Saved", 30_000)
    assert ada.held("q3a") == "Typed in a tunnel"


def test_a_time_factor_extends_a_closing_time_and_an_absent_student_is_told_so(live, device):
    live.now = NOON
    live.build(minutes="", closes="2030-03-01T13:00")
    _, ben, cleo = live.students()
    page = device(ben.home)
    expect(page.get_by_text("You then get 1.5 times")).to_be_visible()
    press(page, "Start the quiz")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"1:(30|29):\d\d left"))
    live.now += 70 * MINUTE
    live.release_feedback()
    page.goto(live.address + cleo.home)
    page.get_by_role("link", name="See your feedback").click()
    expect(page.get_by_text("No answers of yours have been marked")).to_be_visible()


def test_a_practice_verdict_is_in_view_and_goes_when_the_answer_changes(live, device):
    live.build(practice="on")
    page = device(f"{live.students()[0].home}/practice/1/0", viewport={"width": 390, "height": 330})
    page.locator("#q1a").fill("1")
    press(page, "Check")
    verdict = page.get_by_text("Not right.")
    until(page, lambda: is_in_view(verdict))
    page.locator("#q1a").fill("2")
    expect(page.locator(".verdict")).to_have_count(0)


def test_handing_in_warns_of_doubtful_answers_and_each_step_is_announced(live, device):
    parts = (
        "{grid: {kind: matrix, answer: '[1, 2]'}, first: {kind: number, answer: 1}, last: {kind: number, answer: 2}}"
    )
    (live.course / "doubtful.yaml").write_text(f"parts: {parts}")
    live.build("title: T\nquestions: [doubtful]\n")
    ada = live.students()[0]
    ada.start()
    page = device(ada.home)
    network, news = Network(page, "**/answers"), page.locator("#news")
    page.locator("[name=q1a]").first.fill("1")
    page.locator("#q1b").fill("1/2")
    press(page, "Save")
    expect(news).to_have_text("Saved.")
    expect(page.locator("#read-q1b")).to_contain_text("Read as")

    network.mode = "drop"
    page.locator("#q1b").fill("1/3")
    sees(page, "Not saved yet")
    expect(page.locator("#read-q1b")).to_be_empty()
    network.mode = "pass"
    sees(page, "Back online. Everything is saved.")

    asked = accepting(page)
    page.locator("#q1c").fill("(2")
    press(page, "Hand in")
    expect(page.get_by_role("heading", name="Handed in")).to_be_focused()
    assert "boxes are empty in question 1 (a). There is a warning under your answer to question 1 (c)." in asked[0]


def test_an_old_draft_stays_gone_and_no_warning_is_off_a_phones_screen_or_over_the_box_in_use(ada, device):
    page = device(ada.home, viewport=PHONE | {"height": 420})
    other = page.context.new_page()
    other.goto(page.url)
    network = Network(page.context, "**/answers")
    network.mode = "drop"
    for tab, text in ((other, "Old"), (page, "Newer")):
        tab.locator("#q1b").fill(text)
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto("about:blank")
    page.locator("#q1b").evaluate("box => box.scrollIntoView({block: 'end'})")
    sees(page, "Not saved yet")
    until(page, lambda: is_in_view(page.locator("#q1b")) and is_in_view(status(page)))

    accepting(page)
    network.mode = "pass"
    for _ in range(2):
        page.reload()
        sees(page, "Saved")
        expect(page.locator("#q1b")).to_have_value("Newer")
    assert page.evaluate("localStorage.length") == 0

    network.mode = "drop"
    page.locator("#q3a").fill("Mine")
    ada.save(q3a="Theirs")
    network.mode = "pass"
    sees(page, "changed on another device")
    assert is_in_view(status(page))

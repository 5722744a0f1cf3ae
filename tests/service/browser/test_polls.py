"""A live poll on the projector and on phones."""

import os

import pytest
from playwright.sync_api import expect

from quizgen.service.bank.files import Bank
from tests.service.browser.devices import PHONE, Network, follow, is_in_view, press, sees, until

pytestmark = pytest.mark.slow
# Puts the lecturer's page in place as live.js does, and measures it.
MEASURE = """async (html) => {
  const main = document.querySelector("main");
  main.replaceChildren(...new DOMParser().parseFromString(html, "text/html").querySelector("main").childNodes);
  await Promise.all([...main.querySelectorAll("#slide img")].map((image) => image.decode()));
  main.dispatchEvent(new Event("filled", { bubbles: true }));
  const slide = document.getElementById("slide"), frame = slide.getBoundingClientRect();
  const outside = (one, frame) => ["bottom", "right"].some((to) => one.getBoundingClientRect()[to] > frame[to] + 1);
  const cut = [...slide.querySelectorAll(".bar, .question, math, img")].filter((one) => outside(one, frame));
  const screen = { bottom: innerHeight, right: innerWidth };
  cut.push(...[...main.querySelectorAll(".address, .moves")].filter((one) => outside(one, screen)));
  return { size: parseFloat(slide.style.fontSize), cut: cut.length };
}"""


@pytest.fixture
def poll(live):
    """An open poll of one question, with the course's roster. Its value is the lecturer's path and the room's."""
    live.build()
    lecture, room = live.poll(question="questions/even")
    live.advance(lecture)
    return lecture, room


def join(page, student, reason=""):
    if reason:
        follow(page, "Not you?")
        page.get_by_label(reason).check()
    page.get_by_label("Your student id").fill(student)
    press(page, "Join")


def choose(page, option):
    page.get_by_role("checkbox", name=option).check()
    page.locator("form button").click()


def results(live, lecture):
    return [(row["student"], row["answer"]) for row in live.instructor.rows(f"{lecture}/results.csv")]


def test_vote_discuss_vote_again_and_compare(live, staff, device):
    (live.course / "two.yaml").write_text("title: T\npoll:\nquestions: [questions/even, questions/essay]\n")
    lecture, room = live.poll(file="two", hide="on", twins="on")
    stage, phone, ben = staff(lecture), device(room, viewport=PHONE), live.voter(room, "002")
    animations = stage.context.new_cdp_session(stage)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 100})
    join(phone, "001")
    press(stage, "Open the first question")
    sees(phone, "Voting is open")
    choose(phone, "three"), ben.vote("B")
    sees(stage, "2 answers")
    expect(stage.locator(".count")).to_have_count(0)
    press(stage, "Close voting")
    sees(phone, "Voting is closed")
    assert "MARKER" not in phone.content() + stage.content()
    press(stage, "Ask again")
    sees(phone, "Last time you answered B")
    ben.vote(["A", "C"])
    choose(phone, "two")
    sees(stage, "2 answers, after 2")
    press(stage, "Close and reveal")
    expect(stage.locator(".count .number")).to_have_text(["0", "2", "2", "0", "0", "1"])
    expect(stage.locator(".totals")).to_contain_text("0% in round 1, 50% in round 2")

    # The second click comes when the next question's buttons are there already.
    button = stage.get_by_role("button", name="Next question")
    button.hover()
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for _ in range(2):
        stage.mouse.down(), stage.mouse.up()
        expect(stage.locator("h1")).to_contain_text("2 of 2")
    animations.send("Animation.setPlaybackRate", {"playbackRate": 100})
    sees(phone, "Why generalize?")
    assert ben.get(f"{room}/stamp").json["stamp"] == "1-open"
    press(stage, "Back")
    expect(stage.locator("h1")).to_contain_text("1 of 2, round 2 voting is closed")
    expect(stage.get_by_role("button", name="Reopen")).to_have_count(0)
    assert is_in_view(stage.get_by_text(room))
    press(stage, "End the poll")
    sees(phone, "The poll has ended")


def test_a_clash_is_shown_and_a_corrected_or_lent_phone_keeps_every_vote(live, poll, staff, device):
    lecture, room = poll
    live.voter(room, "ADA@example.edu").vote(["A", "C"])
    live.now += 1
    phone, stage = device(room, viewport=PHONE), staff(lecture)
    join(phone, "0o1")
    expect(phone.get_by_role("alert")).to_contain_text("not on the class roster")
    join(phone, "001")
    choose(phone, "three")
    sees(phone, "counts only if your lecturer confirms")
    sees(stage, "1 id on several devices")
    assert results(live, lecture) == [("001", "A;C"), ("001 (clash, device 2)", "B")]

    join(phone, "002", "I mistyped")
    expect(phone.get_by_text("Your answer is in: B")).to_be_visible()
    join(phone, "003", "somebody else")
    expect(phone.get_by_text("Voting is open")).to_be_visible()
    choose(phone, "four")
    sees(phone, "Your answer is in: C")
    assert results(live, lecture) == [("001", "A;C"), ("002", "B"), ("003", "C")]

    live.voter(room, "003").vote("A")
    follow(stage, "Voters")
    expect(stage.get_by_text("002, 003")).to_be_visible()
    stage.get_by_label("Device 1 belongs to").fill("nobody")
    stage.keyboard.press("Enter")
    expect(stage.get_by_text("It holds for this device")).to_be_visible()
    assert results(live, lecture) == [("001", "A;C"), ("002", "B"), ("003", "A")]


def test_a_phone_votes_and_follows_through_outages_and_hung_requests(live, poll, device):
    lecture, room = poll
    phone = device(room, viewport=PHONE)
    join(phone, "001")
    expect(phone.get_by_text("Voting is open")).to_be_visible()
    network = Network(phone, f"**{room}/vote")
    network.mode = "hang"
    choose(phone, "two")
    sees(phone, "Offline. Your answer is not in yet", 6_000)
    choose(phone, "four")
    network.mode = "pass"
    sees(phone, "Your answer is in: A, C")
    network.deliver_late()
    assert results(live, lecture) == [("001", "A;C")]

    network.mode = "lose the reply"
    choose(phone, "three")
    sees(phone, "Offline")
    live.advance(lecture, "close")
    network.mode = "pass"
    sees(phone, "Your answer is in: A, B, C")
    expect(phone.get_by_text("not counted")).to_have_count(0)

    watching = Network(phone, "**/stamp")
    watching.mode = "hang"
    sees(phone, "Offline. Trying again", 6_000)
    live.advance(lecture, "reveal")
    watching.mode = "pass"
    until(phone, phone.get_by_text("Key:").count)
    expect(phone.locator("#connection")).to_be_empty()


def test_the_lecturer_is_told_of_a_closing_time_that_has_passed(live, staff):
    (live.course / "old.yaml").write_text(
        "title: T\ncloses: 2020-01-01 10:00 +00:00\npoll:\nquestions: [questions/even]"
    )
    expect(staff(live.poll(file="old")[0]).get_by_text("says that it closed on Wed 01 Jan 2020")).to_be_visible()


def test_the_banks_questions_fit_a_small_projector_in_large_type(live, staff):
    """It tries the longest few, or with QUIZGEN_EVERY_SLIDE set, all of them."""
    stage, found = None, {}
    polled = (found for found in Bank([live.course]).listings("question") if not {"code", "upload"} & set(found.parts))
    listings = sorted(polled, key=lambda one: -len(one.words))
    questions = [one.id for one in listings[: None if os.environ.get("QUIZGEN_EVERY_SLIDE") else 2]]
    for what in [{"file": "polls/lecture16"}, *({"question": question} for question in questions)]:
        live.now += 1
        lecture, pages = live.reveals(**what)
        if not stage:
            stage = staff(lecture, fake_clock=False)
            stage.evaluate("window.fetch = () => new Promise(() => {}); null")
            stage.evaluate("document.fonts.load('1em \"Service Math\"')")
        found |= {(*what.values(), at): stage.evaluate(MEASURE, page) for at, page in enumerate(pages)}
    assert {name: one for name, one in found.items() if one["cut"] or one["size"] < 20} == {}


def test_a_refusal_a_clash_and_an_outage_are_in_view_on_a_phone_that_is_scrolled_to_send(live, device):
    lecture, room = live.poll(file="polls/lecture16")
    live.advance(lecture)
    live.voter(room, "002").vote("A")
    phone = device(room, viewport=PHONE | {"height": 500})
    join(phone, "001")
    watching, receipt = Network(phone, "**/stamp"), phone.locator("#receipt")

    def send(option):
        phone.get_by_role("radio").nth(option).check()
        phone.locator("form button").click()
        assert phone.evaluate("scrollY") > 300

    send(8)
    sees(phone, "Your answer is in: I")
    live.voter(room, "001").vote("A")
    sees(phone, "Another device has voted")
    assert is_in_view(receipt)
    (seat, _) = live.instructor.get(f"{lecture}/voters").page.xpath("//input[@name='seat']/@value")[::-1]
    live.instructor.post(f"{lecture}/voters/device", {"seat": seat, "student": "001"})
    sees(phone, "counts only if your lecturer confirms")
    assert is_in_view(receipt)
    live.instructor.post(f"{lecture}/voters/device", {"seat": seat, "student": "nobody"})
    sees(phone, "Your answer is in: I")

    watching.mode = "drop"
    sees(phone, "Offline")
    until(phone, lambda: is_in_view(receipt) and is_in_view(phone.locator("#connection")))
    live.advance(lecture, "close")
    live.now += 1
    send(7)
    sees(phone, "was not counted")
    expect(receipt).to_contain_text("Your earlier answer counts: I")
    expect(receipt).to_have_class("notice wrong")
    until(phone, lambda: is_in_view(receipt))


def test_closing_during_an_outage_waits_for_the_votes_and_erases_nothing_that_is_typed(live, staff, device):
    lecture, room = live.poll(question="questions/essay")
    live.advance(lecture)
    stage, sender, writer = staff(lecture), device(room), device(room)
    for page, student in ((sender, "001"), (writer, "002")):
        join(page, student)
        page.get_by_role("textbox", name="Question 1").fill(f"Words of {student}")
    hall, phone = Network(stage, f"**{lecture}/*"), Network(sender, f"**{room}/*")
    hall.mode = phone.mode = "drop"
    press(sender, "Send")
    sees(stage, "Offline")
    press(stage, "Close voting")
    hall.mode = "pass"
    sees(stage, "Votes that the outage held up go first", 1_000)
    assert live.instructor.get(f"{lecture}/chart").json["stamp"] == "0-open"
    sees(stage, "voting is closed")

    # This phone is slower still, and its vote counts since it was sent before the closing.
    sender.clock.fast_forward(10_000)
    live.now += 5
    phone.mode = "pass"
    sees(sender, "Your answer is in: Words of 001")
    expect(sender.get_by_role("status").last).to_have_text("Back online.")
    expect(sender.locator("#unsent")).to_be_hidden()

    sees(writer, "What you typed did not get in")
    expect(writer.locator("#unsent pre")).to_have_text("Words of 002")
    live.advance(lecture, "reopen")
    sees(writer, "Voting is open")
    press(writer, "Send")
    sees(writer, "Your answer is in: Words of 002")

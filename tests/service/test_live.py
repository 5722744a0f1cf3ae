import csv
import re

import pytest
from lxml import html


def vote(voter, answer, stamp="0-open"):
    return voter.post(f"{voter.home}/vote", {"q1a": answer, "stamp": stamp})


def counts(site, lecture):
    chart = html.fromstring(site.instructor.get(f"{lecture}/chart").json["chart"])
    return [int(count) for count in chart.xpath("//span[@class='number']/text()")]


def test_votes_are_counted_once_each_and_only_while_the_question_is_open(stored):
    lecture, room = stored.poll(question="questions/even")
    ada, ben = stored.voter(room, "001"), stored.voter(room.lower(), "ben@example.edu")
    assert "not counted" in vote(ada, "A").words
    stored.advance(lecture)
    vote(ada, "A"), vote(ada, "B"), vote(ben, ["B", "C"])
    assert counts(stored, lecture) == [0, 2, 1]
    assert "MARKER" not in stored.instructor.get(lecture).text
    assert "Three is odd" in stored.advance(lecture).words
    assert "not counted" in vote(ada, ["A", "C"]).words
    assert "Three is odd" in ada.get().words
    rows = stored.instructor.rows(f"{lecture}/results.csv")
    assert {(row["student"], row["answer"], row["time"]) for row in rows} == {
        ("001", "B", "2030-03-01T12:00:00+00:00"),
        ("ben@example.edu", "B;C", "2030-03-01T12:00:00+00:00"),
    }


def test_a_double_click_does_not_reveal_the_answer(site):
    lecture, _ = site.poll(question="questions/even")
    for _ in range(2):
        site.instructor.post(f"{lecture}/advance", {"stamp": "0-waiting"})
    assert site.instructor.get(f"{lecture}/chart").json["stamp"] == "0-open"


def test_typing_anothers_id_neither_shows_nor_changes_their_vote(site):
    lecture, room = site.poll(question="questions/even")
    site.advance(lecture)
    vote(site.voter(room, "001"), "A")
    other = site.voter(room, "001")
    assert "Your answer is in" not in other.get().words
    vote(other, "B")
    assert counts(site, lecture) == [1, 0, 0]


def test_only_the_lecturer_sees_which_option_is_toxic(site):
    lecture, room = site.poll(file="polls/lecture16")
    assert "toxic" in site.advance(lecture).words
    assert "toxic" not in site.voter(room, "001").get().text


def test_a_typed_polls_chart_gives_nothing_away_before_the_reveal(site):
    (site.course / "typed.yaml").write_text("title: T\npoll:\nquestions: [{use: questions/sum, with: {a: 70000}}]\n")
    lecture, room = site.poll(file="typed")
    site.advance(lecture)
    vote(site.voter(room, "001"), "81,111"), vote(site.voter(room, "002"), "58889")
    assert counts(site, lecture) == []
    assert "You subtracted" in site.advance(lecture).words
    assert counts(site, lecture) == [1, 1]


def results(site, lecture):
    return [(row["student"], row["answer"]) for row in site.instructor.rows(f"{lecture}/results.csv")]


def opened(site, **what):
    lecture, room = site.poll(**what or {"question": "questions/even"})
    site.advance(lecture)
    return lecture, room


def scored(site, lecture, run, tmp_path):
    """Return what `quizgen poll score` says, and the points that it gives."""
    for name in ("release.json", "results.csv"):
        (tmp_path / name).write_bytes(site.instructor.get(f"{lecture}/{name}").data)
    said = run(
        "poll", "score", tmp_path / "release.json", tmp_path / "results.csv", "--roster", site.course / "roster.csv"
    )
    rows = csv.DictReader((tmp_path / "grades/scores.csv").read_text("utf-8-sig").splitlines())
    return said.output, [row["earned"] for row in rows]


def test_a_vote_under_a_classmates_id_does_not_change_their_score_and_is_reported(stored, run, tmp_path):
    (stored.course / "graded.yaml").write_text("title: T\npoll: {credit: correctness}\nquestions: [questions/even]\n")
    stored.enrol()
    lecture, room = opened(stored, file="graded")
    ada = stored.voter(room, "001")
    ada.vote(["A", "C"])
    other = stored.voter(room, "Ada@example.edu")
    other.vote("B")
    stored.advance(lecture, "close"), stored.advance(lecture, "again")
    other.vote("B")
    assert "Another device has voted" in ada.get().words
    said, earned = scored(stored, lecture, run, tmp_path)
    assert earned == ["1", "0", "0"]
    assert "clash" in said

    # Both are hers after all, so her latest vote counts.
    for seat in stored.instructor.get(f"{lecture}/voters").page.xpath("//input[@name='seat']/@value"):
        stored.instructor.post(f"{lecture}/voters/device", {"seat": seat, "student": "001"})
    assert "several devices" not in stored.instructor.get(lecture).words
    assert scored(stored, lecture, run, tmp_path)[1] == ["0", "0", "0"]


def test_the_same_vote_from_two_browsers_counts_once(site):
    lecture, room = opened(site)
    site.voter(room, "ada").vote("A"), site.voter(room, "ADA").vote("A")
    assert (counts(site, lecture), results(site, lecture)) == ([1, 0, 0], [("ada", "A")])


@pytest.mark.slow
def test_a_correction_of_an_id_holds_for_earlier_and_later_polls(stored):
    stored.build()
    lectures = []
    for week in range(3):
        lecture, room = opened(stored)
        lectures.append(lecture)
        stored.voter(room, "0O1" if week else "0o1").vote("A")
        if week == 1:
            assert "1 id not on the roster" in stored.instructor.get(lecture).words
            assert (
                "is no student"
                in stored.instructor.post(f"{lecture}/voters/id", {"typed": "0O1", "student": "9"}, 400).words
            )
            stored.instructor.post(f"{lecture}/voters/id", {"typed": "0O1", "student": "ada@example.edu"})
    assert [results(stored, lecture) for lecture in lectures] == [[("001", "A")]] * 3
    stored.instructor.post(f"{lecture}/voters/id", {"typed": "0o1"})
    assert results(stored, lecture) == [("0O1", "A")]


def test_an_owner_gets_back_the_votes_that_a_borrower_moved(site):
    lecture, room = opened(site)
    phone = site.voter(room, "001")
    phone.vote("A")
    phone.post(f"{room}/join", {"student": "002", "reason": "mistyped"})
    assert results(site, lecture) == [("002", "A")]
    assert "Corrected on the phone" in site.instructor.get(f"{lecture}/voters").words
    assert "Your answer is in: A" in phone.post(f"{room}/join", {"student": "001", "reason": "lent"}).words
    assert results(site, lecture) == [("001", "A")]


@pytest.mark.parametrize("closes", ["11:00", "12:01"])
def test_votes_taken_after_the_files_closing_time_count(site, run, tmp_path, closes):
    text = f"title: T\ncloses: 2030-03-01 {closes} +00:00\npoll:\nquestions: [questions/even]\n"
    (site.course / "late.yaml").write_text(text)
    lecture, room = opened(site, file="late")
    site.now += 300
    site.voter(room, "001").vote("A")
    # A question that is left open past the closing time may be meant for late answers, so the lecturer is asked.
    if closes == "12:01":
        assert "votes after it are late" in site.instructor.get(lecture).words
        site.advance(lecture, "overtime")
    assert scored(site, lecture, run, tmp_path)[1] == ["1", "0", "0"]


def test_a_twin_has_other_numbers_and_is_compared_with_the_first(site):
    (site.course / "twins.yaml").write_text("title: T\npoll:\nquestions: [questions/sum, questions/even]\n")
    lecture, room = opened(site, file="twins", twins="on")
    ada = site.voter(room, "001")
    ada.vote("1")
    for _ in range(2):
        site.advance(lecture, "close"), site.advance(lecture, "next")
    ada.vote(int(re.search(r"a=(\d{5})", ada.get().words)[1]) + 11111)
    revealed = site.advance(lecture).words
    assert "3 of 5" in revealed
    assert "0% in the question before, 100% in round 1" in revealed


def test_with_a_roster_a_student_signs_in_to_vote_and_no_typed_id_is_taken(site):
    site.enrol()
    lecture, room = opened(site, question="questions/even", typed_ids="no")
    stranger = site.voter(opened(site)[1], "002")
    stranger.home = room
    assert "Sign in as a student" in stranger.post(f"{room}/join", {"student": "002"}).words
    assert "Sign in as a student" in vote(stranger, "B").words
    ada = site.student("001")
    ada.get(room)
    assert "Your answer is in: A" in ada.post(f"{room}/vote", {"q1a": "A", "stamp": "0-open"}).words
    ada.post(f"{room}/join", {"student": "003", "insist": "003"})
    assert results(site, lecture) == [("001", "A")]

    # With typed ids allowed, one that names her still does not outrank her.
    site.instructor.post(f"{lecture}/voters", {"typed_ids": "yes"})
    assert "counts only if" in site.voter(room, "001").vote("B").words
    assert counts(site, lecture) == [1, 0, 0]


@pytest.mark.parametrize(
    ("move", "late", "waited", "is_counted"),
    [("close", 5, 6, True), ("close", 5, 4, False), ("close", 30, 999, False), ("close_and_reveal", 1, 9, False)],
)
def test_a_delayed_vote_counts_if_it_was_sent_before_the_closing_and_no_key_is_out(
    site, move, late, waited, is_counted
):
    lecture, room = opened(site)
    ada = site.voter(room, "001")
    site.advance(lecture, move)
    site.now += late
    said = ada.post(f"{room}/vote", {"q1a": "A", "stamp": "0-open", "waited": waited}).words
    assert (bool(results(site, lecture)), "not counted" not in said) == (is_counted, is_counted)


def test_a_round_can_be_taken_back_and_the_reveal_shows_every_rounds_open_answers(site):
    lecture, room = opened(site, question="questions/essay")
    ada = site.voter(room, "001")
    for text in ("First", "By mistake"):
        ada.vote(text)
        site.advance(lecture, "close"), site.advance(lecture, "again")
    site.advance(lecture, "undo_again"), site.advance(lecture, "undo_again")
    assert results(site, lecture) == [("001", "First")]
    site.advance(lecture, "again")
    ada.vote("First"), site.advance(lecture, "close"), site.advance(lecture, "again"), ada.vote("Third")
    assert "Round 1FirstRound 2FirstRound 3Third" in site.advance(lecture, "close_and_reveal").words


def test_a_revealed_question_takes_no_more_votes_and_each_question_hides_its_bars_anew(site):
    lecture, room = opened(site, file="polls/lecture16", hide="on")
    site.advance(lecture, "show")
    assert counts(site, lecture)
    site.advance(lecture, "close_and_reveal"), site.advance(lecture, "next")
    assert counts(site, lecture) == []
    site.advance(lecture, "back")
    for move in ("reopen", "again"):
        assert "voting is closed" in site.advance(lecture, move).words
    assert "not counted" in vote(site.voter(room, "001"), "A").words


def test_a_borrower_cannot_take_the_votes_of_an_earlier_poll_and_an_empty_correction_is_refused(site):
    lecture, room = opened(site)
    phone = site.voter(room, "001")
    phone.vote("A")
    site.advance(lecture, "end")
    _, room = opened(site)
    assert "I mistyped" not in phone.get(f"{room}?rename=1").words
    assert "stay with 001" in phone.post(f"{room}/join", {"student": "002", "reason": "mistyped"}, 400).words
    assert results(site, lecture) == [("001", "A")]
    assert "Saved" not in site.instructor.post(f"{lecture}/voters/id", {"typed": "001", "student": ""}, 400).words

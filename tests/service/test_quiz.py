import re
from dataclasses import replace

import pytest

from quizgen.service.app import create_app
from tests.service.visiting import JSON

MINUTE = 60


def test_answers_are_saved_as_they_go_and_graded_when_handed_in(stored):
    stored.build()
    ada, ben, _ = stored.students()
    ada.start()
    ada.save(q1a=f"{ada.a} + 11111")
    assert ada.get().page.xpath("//input[@name='q1a']/@value") == [f"{ada.a} + 11111"]
    assert stored.scores() == ["absent"] * 3
    assert "3 of 4 parts" in ada.hand_in(q1b=f"{2 * (ada.a + 11111):,}", q2a=["A", "C"]).words
    ben.start()
    # Half for the mistake, all for following through, and nothing for one right and one wrong tick.
    ben.hand_in(q1a=ben.a - 11111, q1b=2 * (ben.a - 11111), q2a=["A", "B"])
    assert stored.scores() == ["3", "1.5", "absent"]


def test_any_text_is_stored_whole_and_shown_as_text(stored):
    stored.build()
    ada = stored.students()[0]
    ada.start()
    ada.save(q3a="</textarea><script>x</script>\r\n'; DROP TABLE answers; -- 李明 😀\0")
    page = ada.get().page
    assert page.xpath("//textarea/text()") == ["</textarea><script>x</script>\n'; DROP TABLE answers; -- 李明 😀"]
    assert page.xpath("//script[not(@src)]") == []


@pytest.mark.slow
def test_another_copy_of_the_service_carries_on_with_the_same_quiz(stored):
    stored.build()
    ada = stored.students()[0]
    ada.start()
    ada.save(q2a=["A", "C"])
    ada.client = create_app(replace(stored.service)).test_client()
    ada.hand_in(q1a=ada.a + 11111)
    assert stored.scores()[0] == "2"


def test_the_reading_is_the_same_for_a_right_and_a_wrong_answer(site):
    site.build()
    ada = site.students()[0]
    ada.start()
    right, wrong = (ada.save(q1a=value).json for value in (ada.a + 11111, ada.a + 11112))
    assert "<math" in right["readings"]["q1a"]
    assert re.sub(r"\d", "0", str(right)) == re.sub(r"\d", "0", str(wrong))
    assert "warning" in ada.save(q1a="2 +").json["readings"]["q1a"]


def test_a_stale_tab_does_not_blank_what_another_saved(site):
    site.build()
    ada = site.students()[0]
    stale = dict(ada.start().page.get_element_by_id("quiz").form_values())
    ada.save(q1a=ada.a + 11111)
    ada.post(f"{ada.home}/answers", stale | {"q2a": ["A", "C"], "submit": "yes"})
    assert site.scores()[0] == "2"


def test_a_quiz_opens_and_closes_at_the_times_of_its_zone(site):
    site.build(opens="2030-03-01T08:00", closes="2030-03-01T08:20", timezone="America/New_York")
    ada, ben, cleo = site.students()
    assert "Opens Fri 01 Mar 2030, 08:00 EST" in ada.get().words
    site.now += 60 * MINUTE
    ada.start(), ben.start(), cleo.get()
    site.now += 20 * MINUTE + 29
    ada.save(q2a=["A", "C"])
    site.now += 2
    ada.save(q1a=ada.a + 11111, status=409)
    assert "has closed" in cleo.post(f"{cleo.home}/start").words
    # Time and a half on 30 minutes moves Ben's closing time by 15.
    site.now += 14 * MINUTE
    ben.save(q2a="A")
    site.now += MINUTE
    ben.save(q2a="B", status=409)
    assert site.scores() == ["1", "0.5", "absent"]


def test_starting_twice_does_not_restart_the_clock_and_extra_time_reopens(site):
    site.build()
    ada = site.students()[0]
    ada.start()
    site.now += 20 * MINUTE
    ada.post(f"{ada.home}/start")
    assert ada.save(q2a="A").json["left"] == 10 * MINUTE
    site.now += 11 * MINUTE
    assert site.scores()[0] == "0.5"
    site.instructor.post(f"{site.exam}/student?id=001", {"extra": "5"})
    assert ada.save(q2a=["A", "C"]).json["left"] == 5 * MINUTE
    site.now += 6 * MINUTE
    assert site.scores()[0] == "1"


def test_a_student_from_whom_nothing_arrived_gets_no_zero(site):
    site.build()
    ada, ben, _ = site.students()
    ada.start(), ada.save(), ben.start(), ben.hand_in()
    site.now += 60 * MINUTE
    assert site.scores() == ["absent", "0", "absent"]


def test_handing_in_is_final_but_sending_it_twice_is_harmless(stored):
    stored.build()
    ada = stored.students()[0]
    ada.start()
    form = {"q2a": "A", "was-q2a": "", "submit": "yes"}
    assert "Handed in" in ada.post(f"{ada.home}/answers", form).words
    assert "Handed in" in ada.post(f"{ada.home}/answers", form).words
    ada.save(q2a=["A", "C"], status=409)
    stored.instructor.post(f"{stored.exam}/student?id=001", {"reopen": "on"})
    ada.hand_in(q2a=["A", "C"])
    assert stored.scores()[0] == "1"


@pytest.mark.parametrize(
    ("answers", "status"), [({"q1a": "9" * 4001}, 413), ({"q3a": "x" * 20_001}, 413), ({"q2a": "Z"}, 400)]
)
def test_an_answer_past_a_limit_is_refused_and_changes_nothing(site, answers, status):
    site.build()
    ada = site.students()[0]
    ada.start()
    assert "Nothing was saved" in ada.save(q1b="1", **answers, status=status).json["error"]
    assert ada.get().page.xpath("//input[@name='q1b']/@value") == [""]


def test_feedback_waits_for_the_release_and_for_the_students_own_end(site):
    site.build()
    ada, ben, cleo = site.students()
    ada.start(), ben.start()
    ada.hand_in(q1a=ada.a - 11111)
    ada.get(f"{ada.home}/feedback", 403)
    site.release_feedback()
    assert "You subtracted" in ada.get(f"{ada.home}/feedback").words
    ben.get(f"{ben.home}/feedback", 403)
    cleo.get(f"{cleo.home}/feedback", 403)


def test_whoever_has_seen_the_keys_cannot_write_after_an_extension(site):
    site.build()
    ada = site.students()[0]
    ada.start(), ada.save(q2a="B")
    site.now += 31 * MINUTE
    site.release_feedback()
    ada.get(f"{ada.home}/feedback")
    site.schedule(minutes="90")
    ada.save(q2a=["A", "C"], status=409)


def test_a_replaced_link_stops_working_and_keeps_the_answers(site):
    site.build()
    old = site.students()[0]
    old.start(), old.save(q2a="A")
    site.instructor.post(f"{site.exam}/student?id=001", {"relink": "on"})
    old.get(status=404)
    assert site.students()[0].get().page.xpath("//input[@checked]/@value") == ["A"]


def test_practice_gives_fresh_numbers_and_the_diagnosis_at_once(site):
    site.build(practice="on")
    ada = site.students()[0]
    drawn = [int(re.search(r"a=(\d+)", ada.get(f"{ada.home}/practice/1/{draw}").words)[1]) for draw in range(10)]
    assert len(set(drawn)) > 7
    marked = ada.post(f"{ada.home}/practice/1/3", {"q1a": drawn[3] - 11111, "q1b": 2 * (drawn[3] + 11111)}).words
    assert "Partly right. FEEDBACK-MARKER You subtracted." in marked
    assert "Correct." in marked
    assert "MARKER" not in ada.post(f"{ada.home}/practice/1/3", {"q1a": drawn[3] - 11111}, headers=JSON).text
    ada.start()
    assert ada.a not in drawn
    ada.get(f"{ada.home}/practice/1/0", 403)


def test_practice_never_gives_away_the_students_own_variant(site):
    site.build(practice="on")
    ada = site.students()[0]
    ada.get()
    assert "MARKER" not in ada.post(f"{ada.home}/practice/2/0", {"q1a": "B"}).text
    ada.start(), ada.hand_in()
    site.release_feedback()
    assert "Three is odd" in ada.post(f"{ada.home}/practice/2/0", {"q1a": "B"}).words


@pytest.mark.parametrize(
    ("question", "withheld"), [("mle/exponential", "abc"), ("mle/bernoulli-derivation", "abc"), ("questions/sum", "")]
)
@pytest.mark.slow
def test_practice_withholds_the_parts_that_are_the_same_in_every_variant(site, question, withheld):
    site.build(f"title: T\nquestions: [{question}]\n", practice="on")
    ada = site.students()[0]
    ada.get()
    (own,) = site.release.variants_on("001")
    for draw in range(2):
        page = ada.post(f"{ada.home}/practice/1/{draw}")
        asked = set(page.page.xpath("//input[starts-with(@name, 'q1')]/@name"))
        assert len(asked) == len(own.parts) - len(withheld)
        assert page.words.count("Key:") == len(asked)
        assert ("worked solution" in page.words) == (not withheld)


def test_practice_does_not_betray_a_key_by_never_showing_it(site):
    text = "title: T\nparams: {n: 'integer(1, 999)'}\nsteps: {odd: n % 2}\nprompt: Take << n >>.\n"
    (site.course / "questions/odd.yaml").write_text(text + "parts: {odd: {kind: number, ask: Remainder?, answer: odd}}")
    site.build("title: T\nquestions: [questions/odd]\n", practice="on")
    ada = site.students()[0]
    ada.get()
    shown = {re.search(r"Key: (\d)", ada.post(f"{ada.home}/practice/1/{draw}").words)[1] for draw in range(10)}
    assert shown == {"0", "1"}


def test_seeing_feedback_is_not_handing_in(site):
    site.build()
    ada = site.students()[0]
    ada.start(), ada.save(q2a="B")
    site.now += 31 * MINUTE
    site.release_feedback()
    ada.get(f"{ada.home}/feedback")
    assert "Handed inno" in site.instructor.get(f"{site.exam}/student?id=001").words
    assert "they have seen their feedback" in site.instructor.post(f"{site.exam}/student?id=001", {"extra": "5"}).words


@pytest.mark.parametrize(("form", "minutes"), [({"reopen": "on"}, 15), ({"reopen": "on", "extra": "20"}, 20)])
def test_reopening_long_after_the_deadline_gives_time_from_now(stored, form, minutes):
    stored.build()
    ada = stored.students()[0]
    ada.start(), ada.hand_in()
    stored.now += 70 * MINUTE
    stored.instructor.post(f"{stored.exam}/student?id=001", form)
    assert ada.save(q2a="A").json["left"] == minutes * MINUTE
    stored.instructor.post(f"{stored.exam}/student?id=001", {"extra": int(form.get("extra", 0)) + 5})
    assert ada.save().json["left"] == (minutes + 5) * MINUTE


def test_practice_withholds_pairs_that_are_only_shuffled(site):
    text = """title: T
params: {n: 'integer(1, 999)'}
parts:
  pairs: {kind: matching, pairs: [{left: one, right: I}, {left: two, right: II}, {left: ten, right: X}]}
  next: {kind: number, ask: What follows << n >>?, answer: n + 1}
"""
    (site.course / "questions/pairs.yaml").write_text(text)
    site.build("title: T\nquestions: [questions/pairs]\n", practice="on")
    ada = site.students()[0]
    for draw in range(5):
        page = ada.get(f"{ada.home}/practice/1/{draw}")
        assert "What follows" in page.words and not page.page.xpath("//select")


def test_practice_is_the_same_whatever_the_students_paper_holds(site):
    """Skipping the draws that equal the paper would give the paper away, as what never comes up."""
    text = "title: T\nparams: {n: 'integer(1, 16)'}\nparts: {p: {kind: number, ask: 'Twice n=<< n >>?', answer: 2 * n}}"
    (site.course / "questions/few.yaml").write_text(text)
    site.build("title: T\nquestions: [questions/few]\n", practice="on")
    ada = site.students()[0]
    own = f"n={site.release.variants_on('001')[0].params['n']}?"
    assert any(own in ada.get(f"{ada.home}/practice/1/{draw}").words for draw in range(100))


def test_a_student_who_was_absent_can_practise_everything_once_feedback_is_out(site):
    site.build(practice="on", closes="2030-03-01T12:10")
    cleo = site.students()[2]
    site.now += 60 * MINUTE
    site.release_feedback()
    cleo.get(f"{cleo.home}/practice/2/0")
    assert "Three is odd" in cleo.post(f"{cleo.home}/practice/2/0", {"q1a": "B"}).words

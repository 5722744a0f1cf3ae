"""Late days, late credit, extensions and tries, from the checks in a release's records to the gradebook."""

from dataclasses import replace
from datetime import datetime
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.course.deadlines import DAY, Extension, days_late, deadlines_for
from quizgen.course.explanations import explain_assignment
from quizgen.course.gradebook import grade_course
from quizgen.course.model import Assignment, Course, LatePolicy
from quizgen.course.tries import check_cost, safe_diagnosis, share_left, why_no_try
from quizgen.course.work import Results, Work, gains_of, results_of
from quizgen.grading.hand_ins import CHECKS, check_submission
from quizgen.grading.records import NO_RECORDS, Responses
from quizgen.grading.review import decide
from quizgen.grading.stored_records import from_json, to_json
from quizgen.marking.marks import Mark
from quizgen.workflows.correct import Ruling, correct_grades
from quizgen.workflows.grade import graded, grader_for
from tests.grading.classes import ADA, exam, records_of
from tests.grading.test_totals import after

ZONE = ZoneInfo("America/New_York")
# The clocks go forward three hours later.
DUE_TIME = datetime(2027, 3, 13, 23, 0, tzinfo=ZONE)
DUE = DUE_TIME.timestamp()
LATER = DUE + 100 * DAY
POLICY = LatePolicy(3, 2, (0.75, 0.5))
NO_FREE_DAYS = LatePolicy(0, 0, (0.75, 0.5))
RELEASE = replace(exam(essay=True), due=DUE_TIME, timezone=ZONE.key)
GRADER = grader_for(RELEASE)
BOUND, DIMENSION, ESSAY = RELEASE.variants_on("A")


def course_of(policy, count=1):
    dues = (datetime.fromtimestamp(DUE + 10 * DAY * n, ZONE) for n in range(count))
    assignments = [Assignment(f"hw{n}", due=due, tries=3) for n, due in enumerate(dues)]
    # The file's order is not the order of the due times.
    return Course("ML", late=policy, assignments={homework.name: homework for homework in reversed(assignments)})


def row_of(*histories, policy=POLICY, extensions=None, now=LATER):
    """Each history is one homework's, as (seconds after its due time, share) pairs."""
    results = {
        f"hw{n}": Results(
            1, {"001": Work("marked", 1, gains_of([[(DUE + 10 * DAY * n + at, share) for at, share in history]]))}
        )
        for n, history in enumerate(histories)
    }
    return grade_course(course_of(policy, len(histories)), [ADA], results, extensions or {}, now).students[0]


@pytest.mark.parametrize(("seconds", "days"), [(0, 0), (1, 1), (DAY, 1), (DAY + 1, 2)])
def test_any_part_of_24_hours_is_a_day(seconds, days):
    assert days_late(DUE + seconds, DUE) == days


def test_a_day_is_24_hours_when_the_clocks_change():
    assert days_late(datetime(2027, 3, 15, 0, 0, 0, tzinfo=ZONE).timestamp(), DUE) == 1
    assert days_late(datetime(2027, 3, 15, 0, 0, 1, tzinfo=ZONE).timestamp(), DUE) == 2


@pytest.mark.parametrize(
    ("history", "score", "used"),
    [
        ([(0, 0.6), (1, 1)], 1, 1),
        ([(0, 0.6), (2 * DAY + 1, 1)], 0.9, 2),
        ([(0, 0.2), (2 * DAY + 1, 0.6), (3 * DAY + 1, 1)], 0.7, 2),
        ([(0, 0.6), (4 * DAY + 1, 1)], 0.6, 0),
        ([(0, 0.6), (DAY, 0.6), (2 * DAY, 0.3)], 0.6, 0),
    ],
)
def test_a_part_earns_its_best_on_time_score_and_a_share_of_what_came_later(history, score, used):
    row = row_of(history)
    assert (row.assignments["hw0"].score, row.late_days_used) == (pytest.approx(score), used)


def test_free_days_go_in_order_of_due_times_and_an_extension_gives_them_back():
    histories = [(2 * DAY, 1)], [(2 * DAY, 1)]
    row = row_of(*histories)
    assert [(grade.score, grade.free_days) for grade in row.assignments.values()] == [(0.75, 1), (1, 2)]
    sentence = "2 days late, using 1 free day. Your answers are worth 1, and lateness cost 0.25."
    assert explain_assignment(course_of(POLICY, 2), row, "hw1") == sentence
    row = row_of(*histories, extensions={("001", "hw0"): Extension(DUE + 2 * DAY)})
    assert (row.final.percent, row.late_days_used) == (100, 2)


@pytest.mark.parametrize(("seconds", "status"), [(4 * DAY, "ungraded"), (4 * DAY + 1, "missing")])
def test_nothing_handed_in_is_a_zero_only_once_it_is_too_late(seconds, status):
    (row,) = grade_course(course_of(POLICY), [ADA], {"hw0": Results(1)}, {}, DUE + seconds).students
    assert row.assignments["hw0"].status == status


def test_extra_time_also_moves_the_closing_of_a_quiz():
    quiz = Assignment("quiz", closes=DUE_TIME, minutes=20)
    assert deadlines_for(quiz, time_factor=1.5)[2:4] == (DUE + 600, 30)
    assert deadlines_for(quiz, Extension(DUE + DAY, 40), 1.5)[2:4] == (DUE + DAY + 1200, 40)


def book_of(checks):
    """Each check is the seconds after the due time, a variant, and its answers."""
    submissions = tuple(check_submission("001", variant, answers, DUE + at) for at, variant, answers in checks)
    return graded(GRADER, NO_RECORDS.with_responses(Responses("checks", CHECKS, submissions)))


def grade_of(book, policy=NO_FREE_DAYS, extension=None, now=LATER):
    results = {"hw0": results_of(book.release, book.grades, is_collected=True)}
    extensions = {("001", "hw0"): extension} if extension else {}
    return grade_course(course_of(policy), [ADA], results, extensions, now).students[0].assignments["hw0"]


CHECK_LISTS = st.lists(
    st.tuples(
        st.integers(-DAY, 6 * DAY),
        st.one_of(
            st.tuples(st.just(DIMENSION), st.fixed_dictionaries({"d": st.sampled_from(["A", "B", "C"])})),
            st.tuples(
                st.just(BOUND),
                st.fixed_dictionaries(
                    {"size": st.sampled_from(["", "8", "9"]), "n": st.sampled_from(["80", "89", "90", "45"])}
                ),
            ),
        ),
    ).map(lambda check: (check[0], *check[1])),
    min_size=1,
    max_size=6,
).map(lambda checks: sorted(checks, key=lambda check: check[0]))
POLICIES = st.builds(LatePolicy, st.integers(0, 3), st.integers(0, 3), st.sampled_from([(), (0.5,), (0.75, 0.5, 0.25)]))


@given(CHECK_LISTS, POLICIES)
def test_trying_again_never_lowers_a_score(checks, policy):
    scores = [grade_of(book_of(checks[:count]), policy).score for count in range(len(checks) + 1)]
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(scores))


@given(CHECK_LISTS, POLICIES, st.data())
def test_repeating_an_answer_never_raises_a_score_or_spends_a_day(checks, policy, data):
    _, variant, answers = data.draw(st.sampled_from(checks))
    repeat = checks[-1][0] + data.draw(st.integers(0, DAY)), variant, answers
    assert grade_of(book_of([*checks, repeat]), policy) == grade_of(book_of(checks), policy)


@given(CHECK_LISTS, POLICIES, st.integers(-DAY, 5 * DAY))
def test_an_extension_never_lowers_its_assignments_score(checks, policy, seconds):
    book = book_of(checks)
    assert grade_of(book, policy, Extension(DUE + seconds)).score >= grade_of(book, policy).score - 1e-9


def test_wrong_tries_cost_only_parts_with_options():
    typed = [(-2, BOUND, {"size": "7", "n": "1"}), (-1, BOUND, {"size": "9", "n": "90"})]
    picks = [(at - 3, DIMENSION, {"d": letter}) for at, letter in enumerate("ACB")]
    assert grade_of(book_of(typed)).score == 4
    # With three options, the second try earns a fifth of the 2 points, and the third nothing.
    assert [grade_of(book_of(picks[skipped:])).score for skipped in (2, 1, 0)] == [2, 0.4, 0]
    assert share_left(DIMENSION.parts[0], [{"d": "A"}, {"d": "a"}]) == 0.2


def test_homework_counts_in_the_current_grade_only_once_it_is_due():
    book = book_of([(-DAY, BOUND, {"size": "9"})])
    assert [grade_of(book, now=DUE + seconds).status for seconds in (0, 1)] == ["in_progress", "graded"]
    assert from_json(to_json(book.records), None) == book.records


def mark_waiting(book, score):
    (item,) = book.grades.review
    return correct_grades(book, lambda corrector: [decide(corrector, item, score=score)], Ruling("T", "", 0)).after


def test_marks_by_a_person_obey_lateness():
    book = book_of([(-1, ESSAY, {"words": "A draft"}), (1, ESSAY, {"words": "A proof"})])
    assert grade_of(book).status == grade_of(book := mark_waiting(book, 2)).status == "waiting"
    assert grade_of(book := mark_waiting(book, 4)).score == 2 + 0.75 * 2
    assert grade_of(after(book, "score", student="001", question="why", number=3)).score == 2 + 0.75 * 1
    assert grade_of(after(book, "score", student="001", question="why", number=0)).score == 0
    assert grade_of(after(book, "full_credit", question="why")).score == 4


def test_an_accepted_answer_counts_from_when_it_was_first_given():
    book = book_of([(-1, BOUND, {"n": "91"}), (1, BOUND, {"n": "90"})])
    assert grade_of(book).score == 0.75 * 3
    assert grade_of(after(book, "accept", "91", question="bound:n", student="001")).score == 3


def test_lateness_applies_to_files_and_to_the_scores_that_people_give_them():
    header = "student,submitted,bound:size,bound:n,vc,why\n"
    files = (
        header + "001,2027-03-13 23:00,9,89,B,\n003,,,,,Mine\n",
        header + "001,2027-03-14T04:00:01Z,9,90,A,A proof\n",
        "student,question,score\n001,why,4\n",
    )
    records = records_of(RELEASE, *files)
    assert grade_of(graded(GRADER, records)).score == 4.5 + 0.75 * (1.5 + 4)
    assert grade_of(graded(GRADER, replace(records, attempts="last"))).score == 0.75 * 8


@pytest.mark.parametrize(
    ("answers", "reason"),
    [({"n": " "}, "no answer"), ({"n": "9 +"}, "."), ({"size": "9", "n": " 89"}, "already"), ({"n": "90"}, "")],
)
def test_an_empty_unreadable_or_unchanged_answer_costs_no_try(answers, reason):
    said = why_no_try(BOUND, answers, [{"size": "9", "n": "89"}])
    assert reason in said and bool(said) == bool(reason)


@pytest.mark.parametrize(
    ("seconds", "used", "sentence"),
    [
        (0, 0, "Try 1 of 3."),
        (1, 1, "Try 2 of 3. Checking now uses 1 of your 3 late days, if it raises your score."),
        (
            2 * DAY + 1,
            1,
            "uses 2 of your 3 late days, if it raises your score. It is 3 days late, so new points count 75%.",
        ),
        (0, 3, "You have used all 3 tries."),
        (4 * DAY + 1, 0, "is over."),
    ],
)
def test_the_cost_of_a_check_is_said_beforehand(seconds, used, sentence):
    cost = check_cost(row_of([(-5, 0.5)]).assignments["hw0"], POLICY, used, DUE + seconds)
    assert sentence in cost.sentence and cost.is_allowed == cost.sentence.startswith("Try")


@pytest.mark.parametrize(
    ("feedback", "is_shown"),
    [("Round up.", True), ("Round up to $90$.", False), ("The size is $\\frac{18}{2}$.", False), ("Not 190.", True)],
)
def test_a_diagnosis_that_states_a_key_is_held_back(feedback, is_shown):
    assert bool(safe_diagnosis(BOUND, BOUND.parts[1], Mark("incorrect", feedback=feedback))) == is_shown

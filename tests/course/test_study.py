"""Mistake records, the choice of practice, and what guessing earns on the shipped homework."""

import random
from datetime import date
from itertools import chain
from statistics import fmean
from zoneinfo import ZoneInfo

import pytest

from benchmarks.study_simulation import Simulation
from quizgen.banks import SHIPPED, load_exam, load_question
from quizgen.course.deadlines import DAY
from quizgen.course.study.choosing import Choice, PracticeQuestion, choices, draw_for, topic_ratings
from quizgen.course.study.mistakes import class_mistakes, mistake_records
from quizgen.course.study.observations import Observation, mistake_kinds, observations_of
from quizgen.grading.hand_ins import CHECKS, check_submission
from quizgen.grading.records import NO_RECORDS, Responses
from quizgen.marking.parts import mark_part
from quizgen.marking.widgets import LETTERS, Line, Pick
from quizgen.releases.issuing import extended, outline
from quizgen.releases.model import Sources, Student
from quizgen.variants.generator import VariantGenerator
from quizgen.workflows.grade import grader_for
from tests.course.test_lateness import BOUND, book_of

POOL = [
    PracticeQuestion("pac/a", "pac", {"log": 1}),
    PracticeQuestion("pac/b", "pac", {"log": 1}),
    PracticeQuestion("trees/a", "trees", {"gini": 1}),
]


def made(day, key="log", question="pac/a", source="hw1"):
    return Observation(day * DAY, source, question, (key,), (), 0)


def avoided(day, key="log", question="pac/b"):
    return Observation(day * DAY, "", question, (), (key,), 1)


@pytest.mark.parametrize(
    ("history", "is_open"),
    [
        ([made(0), avoided(1.1), avoided(1.9)], True),
        ([made(0), avoided(1.9), avoided(2.1)], False),
        ([avoided(0), made(1), avoided(2)], True),
        ([made(0), avoided(1), made(2), avoided(3)], True),
        ([made(0), avoided(1), avoided(2), made(3)], True),
    ],
)
def test_a_mistake_closes_after_it_is_avoided_on_two_days_and_comes_back(history, is_open):
    assert mistake_records(history, None)["log"].is_open == is_open


def test_days_are_the_courses_own():
    assert mistake_records([made(0), avoided(1.9), avoided(2.1)], ZoneInfo("America/New_York"))["log"].is_open


def test_a_solvers_mistake_is_the_same_in_every_question():
    def key_of(question):
        kinds = mistake_kinds(load_question(question, []))
        return next(kind.key for name, kind in kinds.items() if name.endswith(".log_base_2"))

    assert key_of("pac/conjunctions") == key_of("pac/agnostic-samples") != key_of("logistic/loss")


def test_a_second_try_at_the_same_numbers_does_not_count_as_avoiding():
    book = book_of([(0, BOUND, {"n": "180"}), (DAY, BOUND, {"n": "90"})])
    assert [seen.made + seen.avoided for seen in observations_of(book.release, book.grades.students[0], "hw")] == [
        ("doubled",)
    ]
    book = book_of([(0, BOUND, {"n": "90"})])
    (seen,) = observations_of(book.release, book.grades.students[0], "hw")
    assert seen.avoided == ("doubled", "halved", "rounded_down")


def first_choice(history, day):
    ratings = topic_ratings(history, {question.id: question.topic for question in POOL}, {})
    return next(choices(history, POOL, ratings, day * DAY, None))


def test_practice_takes_an_open_mistake_to_another_question_and_otherwise_the_weakest_topic():
    assert first_choice([made(0)], 1) == Choice("pac/b", "log", True)
    assert not first_choice([made(0), avoided(1)], 1.5).is_open
    assert first_choice([made(0), avoided(1)], 2).is_open
    for weak, strong in (("pac/a", "trees/a"), ("trees/a", "pac/a")):
        history = [Observation(0, "hw1", weak, (), (), 0), Observation(0, "hw1", strong, (), (), 1)]
        assert first_choice(history, 1).question.split("/")[0] == weak.split("/")[0]


def test_the_draw_is_one_in_which_the_mistake_gives_another_answer():
    question = load_question("pac/agnostic-samples", [])
    name, kind = next(entry for entry in mistake_kinds(question).items() if entry[0].endswith(".log_base_2"))
    for origin in "abcde":
        part = draw_for(VariantGenerator(question, "seed"), origin, kind.key).parts[0]
        (wrong,) = (wrong for wrong in part.rule.wrong if wrong.mistakes == (name,))
        assert mark_part(part.rule, part.rule.brief(wrong.answer)).verdict == "incorrect"


def test_the_class_view_counts_open_mistakes_by_week():
    # 5 January 1970 was a Monday.
    histories = [made(4), avoided(11), avoided(12)], [made(5), made(19, "gini")], [made(12)]
    view = class_mistakes(mistake_records(history, None) for history in histories)
    assert view.weeks == [date(1970, 1, 5), date(1970, 1, 12), date(1970, 1, 19)]
    assert [(row.key, row.open, row.ever, row.by_week) for row in view.mistakes] == [
        ("log", 2, 3, [2, 2, 2]),
        ("gini", 1, 1, [0, 0, 1]),
    ]


@pytest.mark.slow
def test_in_a_simulation_the_page_finds_planted_mistakes_with_half_the_questions():
    simulation = Simulation(("trees", "knn", "perceptron", "regression"), draws=6)
    page, chance = (simulation.run(choose, 50, 300) for choose in (simulation.by_page, simulation.at_random))
    assert page.found >= 0.9 and 2 * page.questions <= chance.questions


def guesses(part, chance):
    """Return three tries. A choice has been narrowed down to two options, which gains more than a blind guess."""
    if isinstance(part.widget, Line):
        return [""] * 3  # A formula cannot be guessed, and is slow to mark.
    if not isinstance(widget := part.widget, Pick):
        return chance.sample(["0", "1", "2", "3", "0.5", "10"], 3)
    letters = list(LETTERS[: len(widget.words or part.options)])
    if widget.many:
        return [widget.response(sorted(chance.sample(letters, chance.randint(1, len(letters))))) for _ in range(3)]
    letters = [*widget.right, chance.choice([letter for letter in letters if letter not in widget.right])]
    return [widget.response([letter]) for letter in (chance.sample(letters, len(letters)) * 2)[:3]]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted((SHIPPED / "homework").glob("*.yaml")), ids=lambda path: path.stem)
def test_guessing_or_eliminating_gains_at_most_ten_points_in_a_hundred(path):
    exam, chance = load_exam(path), random.Random(0)
    students = [Student(str(number)) for number in range(30)]
    release = extended(outline(exam, "hw", "seed", Sources("", "", {})), exam, students, versions=3)
    grader = grader_for(release)
    tries = [[], [], []]
    for student in release.students:
        for variant in release.variants_on(student.paper):
            answers = {part.id: guesses(part, chance) for part in variant.parts}
            for number, checks in enumerate(tries):
                checks.append(
                    check_submission(
                        student.id, variant, {part: own[number] for part, own in answers.items()}, number + 1
                    )
                )
    means = []
    for count in (1, 3):
        records = NO_RECORDS.with_responses(Responses("checks", CHECKS, tuple(chain(*tries[:count]))))
        means.append(fmean(100 * result.earned / result.max_score for result in grader.grades(records).students))
    assert 0 <= means[1] - means[0] <= 10

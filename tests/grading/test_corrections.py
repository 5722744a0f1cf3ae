"""The classes of correction: how they are offered and stored, and how rubric edits and regrades take effect."""

import subprocess
import sys
from dataclasses import replace

import pytest

from quizgen import QuizgenError
from quizgen.grading.corrections import correction_from_json, correction_to_json, offered_corrections
from quizgen.grading.records import RubricMark
from quizgen.grading.regrades import regrade, with_same_answer
from quizgen.grading.rubrics import Rubrics, check_items_stay
from quizgen.releases.storage import to_json
from quizgen.variants.model import RubricItem
from quizgen.workflows.correct import Ruling, correct_grades
from quizgen.workflows.grade import graded
from tests.grading.classes import HEADER, exam, rows, totals
from tests.grading.test_totals import ANSWERS, ESSAYS, after, book_of
from tests.writing import write

NEW_CORRECTION = """
from dataclasses import dataclass
from quizgen.cli import main
from quizgen.grading.corrections.marks import MarkCorrection
from quizgen.grading.corrections.offers import Offer, OfferedCorrection

@dataclass(frozen=True, kw_only=True)
class Halve(MarkCorrection, OfferedCorrection):
    kind = "halve"
    offer = Offer("Halve a question's scores", ("question",), ("question",))

    @classmethod
    def create(cls, corrector, typed):
        return cls(summary="Halve", **corrector.find_scope(typed.question)._asdict())

    def apply(self, result, release):
        return result.with_score(result.score / result.points / 2, "Halved.")

main()
"""


def record(book, corrections):
    return correct_grades(book, lambda _: corrections, Ruling("T", "", 0)).after


@pytest.mark.slow
def test_one_new_class_is_offered_applied_and_stored(run, tmp_path):
    write(tmp_path / "release.json", to_json(exam()).decode())
    run("grade", tmp_path, write(tmp_path / "answers.csv", ANSWERS))
    for total in ("4/6", "3/6"):
        command = [sys.executable, "-c", NEW_CORRECTION, "override", tmp_path, "--halve", "--question", "bound"]
        assert total in subprocess.run([*command, "--who", "T"], capture_output=True, text=True, check=True).stdout


def test_corrections_are_offered_by_subject():
    assert list(offered_corrections("question")) == ["accept", "mistake", "drop", "full_credit"]
    assert list(offered_corrections("answer")) == ["score", "accept", "excuse"]


def test_a_correction_has_a_plain_json_form():
    (correction,) = after(book_of(ANSWERS), "drop", question="bound:n").records.corrections
    signature = {"who": "T", "when": "1970-01-01T00:00:00+00:00", "why": "Because"}
    stored = {"kind": "drop", "summary": "Drop bound:n", "question": "bound", "part": "n", **signature}
    assert (correction_to_json(correction), correction_from_json(stored)) == (stored, correction)


@pytest.mark.parametrize("variant", ["", "all"])
def test_a_letter_is_never_accepted_across_shuffled_papers(variant):
    book = book_of(HEADER + rows("001", 9, 90, "A") + rows("002", 27, 270, "A"))
    with pytest.raises(QuizgenError, match="means something else on each paper"):
        after(book, "accept", "A", question="vc", variant=variant)
    # A is the option 0 on the first paper, and the option 2 on the second.
    assert totals(after(book, "accept", "A", question="vc", student="001").grades) == {
        "001": 6,
        "002": 4,
        "003": "absent",
    }
    assert totals(after(book, "accept", "2", question="vc").grades) == {"001": 4, "002": 6, "003": "absent"}


def marked_with_a_first_item():
    book = book_of(ANSWERS + ESSAYS, essay=True)
    variant = book.release.variants["T1"]
    book = record(book, [Rubrics(book.records).add_item(variant, variant.parts[0], "Clear", 3)])
    ticks = {"001": ("added-0",), "002": (), "003": ("added-0",)}
    marks = tuple(
        RubricMark(item.students[0], item.id, "T1", ticks[item.students[0]], offered=("added-0",))
        for item in book.grades.review
    )
    return graded(book.grader, replace(book.records, rubric_marks=marks)), variant


def test_undoing_a_first_rubric_item_makes_its_answers_wait_again():
    book, variant = marked_with_a_first_item()
    assert totals(book.grades) == {"001": 9, "002": 3, "003": 3}
    book = after(book, "undo", number=1)
    assert set(totals(book.grades).values()) == {"review"} and len(book.grades.review) == 3
    book = record(book, [Rubrics(book.records).add_item(variant, variant.parts[0], "Another", 1)])
    assert set(totals(book.grades).values()) == {"review"}


def test_a_reworded_item_keeps_its_ticks_and_points():
    book, variant = marked_with_a_first_item()
    book = record(book, [Rubrics(book.records).reword_item(variant, variant.parts[0], "added-0", "Very clear")])
    essay = book.part_of("001", "why", "words")
    assert ([item.say for item in essay.ticked], essay.score) == (["Very clear"], 3)


def extend_regrade(book, points):
    own = book.part_of("001", "why", "words")
    return record(book, regrade("001", own, points, with_same_answer(book.release, book.grades, "001", own)))


def test_an_extended_regrade_spares_a_score_set_by_hand_and_is_undone_in_one_step():
    essays = "".join(f"00{n},why,words,The same\n" for n in (1, 2, 3))
    book = after(book_of(ANSWERS + essays, essay=True), "score", student="003", question="why", number=0)
    regraded = extend_regrade(book, 2)
    assert totals(regraded.grades) == {"001": 8, "002": 5, "003": 0}
    assert totals(extend_regrade(regraded, 3).grades) == {"001": 9, "002": 6, "003": 0}
    assert after(regraded, "undo", number=2).grades == book.grades


def test_ticked_items_cannot_change_places():
    def with_items(*wordings):
        release = exam(essay=True)
        variant = release.variants["T1"]
        part = replace(variant.parts[0], rubric=tuple(RubricItem(str(n), say, 0.5) for n, say in enumerate(wordings)))
        return replace(release, variants={"T1": replace(variant, parts=(part,))})

    marks = [RubricMark("001", "r1", "T1", ("0",))]
    check_items_stay(with_items("Sets up", "Solves"), with_items("Sets it up", "Solves", "Checks"), marks)
    with pytest.raises(QuizgenError, match="must keep their places"):
        check_items_stay(with_items("Sets up", "Solves"), with_items("Solves"), marks)

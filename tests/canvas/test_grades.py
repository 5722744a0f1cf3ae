"""Pulling responses and posting grades. Doubling is worth 3 points, and answering 7 is worth 1."""

import re

import pytest

from tests.canvas.servers import Reply
from tests.canvas.stand_in import error, user
from tests.targets.built import table
from tests.writing import write


def sit(site, student, factor=2, seven="7"):
    """Submit an attempt on the next variant, which need not be the one on the student's own paper."""
    *doubles, last = site.quiz["items"].values()
    item = doubles[len(site.attempts) % len(doubles)]
    number = int(re.search(r"Double \D*(\d+)", item.stem)[1])
    site.attempts[student] = {item: item.given([str(factor * number)]), last: last.given([seven])}


def scores(release):
    return {row["student"]: row["score"] or row["status"] for row in table(release / "grades/scores.csv")}


@pytest.fixture
def sat(canvas, site, release):
    canvas("push", release)
    site.publish()
    sit(site, "s1")
    sit(site, "s2", seven="8")
    sit(site, "s3", factor=3, seven="8")
    return release


@pytest.fixture
def on_paper(run, release, tmp_path):
    """s1 has 1 point and s2 a true zero; s3 waits on review, s4 is excused and s5 absent."""
    sheet = "student,double,seven\ns1,1,7\ns2,1,8\ns3,about a thousand,7\n"
    run("grade", release, write(tmp_path / "sheet.csv", sheet))
    run("override", release, "--student=s4", "--excuse", "--why=ill")
    assert scores(release) == {"s1": "1", "s2": "0", "s3": "review", "s4": "excused", "s5": "absent"}
    return release


def test_responses_come_back_graded_and_the_totals_reach_the_quiz(canvas, site, sat):
    canvas("pull", sat)
    assert scores(sat) == {"s1": "4", "s2": "3", "s3": "0", "s4": "absent", "s5": "absent"}
    assert site.storage.seen("GET /reports/.*") and "Posted 3 grades" in canvas("post", sat)
    assert site.gradebook == {9001: {"score": 4}, 9002: {"score": 3}, 9003: {"score": 0}}
    assert site.seen(f"assignments/{site.quiz['assignment_id']}/submissions/update_grades")


def test_a_second_pull_adds_the_late_and_keeps_corrections(canvas, run, site, sat):
    canvas("pull", sat)
    run("override", sat, "--student=s3", "--question=double", "--score=1.5", "--why=method")
    sit(site, "s4")
    canvas("pull", sat)
    assert scores(sat) == {"s1": "4", "s2": "3", "s3": "1.5", "s4": "4", "s5": "absent"}


def test_a_release_with_no_roster_takes_its_students_from_canvas(canvas, site, build):
    folder = build("versions", "--versions=3", "--to=canvas")
    canvas("push", folder)
    site.publish()
    sit(site, "s1")
    sit(site, "s2", seven="8")
    canvas("pull", folder)
    assert "Posted 2 grades" in canvas("post", folder) and site.gradebook == {9001: {"score": 4}, 9002: {"score": 3}}


def test_a_report_that_is_being_made_is_waited_for(canvas, site, sat):
    site.fail("POST .*reports", *[error(409, "report is already being generated")] * 2)
    canvas("pull", sat)
    assert scores(sat)["s1"] == "4"


def test_a_failed_or_foreign_report_leaves_the_last_one(canvas, site, sat):
    canvas("pull", sat)
    before = {path: path.read_bytes() for path in sat.rglob("*") if path.is_file()}
    site.storage.fail("GET .*", Reply(200, b"<!DOCTYPE html><title>Log in</title>"))
    assert "Canvas's report of quiz" in canvas("pull", sat, status=1)
    site.jobs_fail = True
    assert "failed to make the report: The job was lost." in canvas("pull", sat, status=1)
    assert {path: path.read_bytes() for path in sat.rglob("*") if path.is_file()} == before


def test_each_step_says_which_must_come_first(canvas, release):
    assert "Push it first" in canvas("pull", release, status=1)
    canvas("push", release)
    assert "nobody has submitted" in canvas("pull", release, status=1)
    assert "nothing is graded yet" in canvas("post", release, status=1)


def test_review_absence_and_excuse_are_never_a_zero(canvas, site, on_paper):
    site.gradebook[9003] = {"score": 1}
    said = canvas("post", on_paper, "--assignment", site.add_assignment(4))
    [request] = site.seen("update_grades")
    assert request.json == {
        "grade_data": {"9001": {"posted_grade": "1"}, "9002": {"posted_grade": "0"}, "9004": {"excuse": True}}
    }
    assert "Canvas still holds its own grade for s3" in said


def test_a_dry_run_shows_each_student_and_only_reads(canvas, site, on_paper):
    site.gradebook[9001] = {"score": 0.5}
    said = canvas("post", on_paper, "--assignment", site.add_assignment(4), "--dry-run")
    assert [" ".join(line.split()) for line in said.splitlines()[1:]] == [
        "s1 One 0.5 1",
        "s2 Two - 0",
        "s3 Three - - not sent: waits on review",
        "s4 Four - EX",
        "s5 Five - - not sent: absent",
        'Would post 3 grades to "Exam", out of 4. Nothing was posted.',
    ]
    assert {request.method for request in site.requests} == {"GET"}


def test_posting_again_sends_nothing_even_after_a_late_penalty(canvas, site, on_paper):
    number = site.add_assignment(4)
    canvas("post", on_paper, "--assignment", number)
    site.gradebook[9001] = {"score": 0.5, "entered_score": 1}
    assert "Posted 0 grades" in canvas("post", on_paper, "--assignment", number)
    assert len(site.seen("update_grades")) == 1


def test_an_excuse_given_on_canvas_stays(canvas, site, on_paper):
    site.gradebook[9002] = {"excused": True}
    assert "not sent: excused on Canvas" in canvas("post", on_paper, "--assignment", site.add_assignment(4))
    assert site.gradebook[9002] == {"excused": True}


def test_other_points_need_scale(canvas, site, on_paper):
    number = site.add_assignment(10_000)
    assert "Add --scale" in canvas("post", on_paper, "--assignment", number, status=1) and not site.gradebook
    canvas("post", on_paper, "--assignment", number, "--scale")
    assert site.gradebook == {9001: {"score": 2500}, 9002: {"score": 0}, 9004: {"excused": True}}


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"published": False}, "is not published"),
        ({"grading_type": "letter_grade"}, "display its grade as points"),
        ({"grading_type": "pass_fail"}, "takes no points"),
    ],
)
def test_an_assignment_that_cannot_take_the_scores_is_refused(canvas, site, on_paper, fields, said):
    assert said in canvas("post", on_paper, "--assignment", site.add_assignment(4, **fields), status=1)
    assert not site.seen("update_grades")


def test_a_grade_that_did_not_arrive_is_an_error(canvas, site, on_paper):
    site.ungradable = {9002}
    assert "took 2 of 3 grades, not s2." in canvas("post", on_paper, "--assignment", site.add_assignment(4), status=1)


def test_a_failed_job_gives_canvas_reason(canvas, site, on_paper):
    site.jobs_fail = True
    said = canvas("post", on_paper, "--assignment", site.add_assignment(4), status=1)
    assert "took 0 of 3 grades" in said and "The job was lost" in said


def test_a_grade_never_goes_to_one_of_two_who_fit(canvas, site, on_paper):
    site.users.append(user(9006, "other", login_id="S1"))
    said = canvas("post", on_paper, "--assignment", site.add_assignment(4), status=1)
    assert "no grade can be posted for s1" in said and set(site.gradebook) == {9002, 9004}


def test_a_student_number_is_not_taken_for_canvas_own(canvas, run, site, build, tmp_path):
    site.users[1]["sis_user_id"] = "9001"
    folder = build("numbered", "--roster", write(tmp_path / "numbered.csv", "id\n9001\n"), "--to=canvas")
    run("grade", folder, write(tmp_path / "sheet.csv", "student,double,seven\n9001,1,7\n"))
    canvas("post", folder, "--assignment", site.add_assignment(4))
    assert site.gradebook == {9002: {"score": 1}}

"""A quiz for each version: in New Quizzes, and in Classic Quizzes."""

import shutil
from pathlib import Path

import pytest

from quizgen.kinds import KINDS
from quizgen.releases.storage import load_release
from tests.canvas.new_quizzes import NewQuizzes
from tests.canvas.servers import HANG_UP, LOST, Reply
from tests.canvas.stand_in import error
from tests.targets.built import table
from tests.writing import write

CHAIN = """
    params: {a: "integer(100, 900)"}
    steps: {double: 2 * a, more: double + 5}
    prompt: Start from << a >>.
    parts:
      first: {kind: number, answer: double, ask: Double it.}
      second: {kind: number, answer: more, ask: Add 5.}
"""


@pytest.fixture
def new(site):
    return NewQuizzes(site)


@pytest.fixture
def versions(build, tmp_path):
    """Two versions of a question of two parts and one of one, worth 4 points, for five students."""
    write(tmp_path / "double.yaml", CHAIN)
    return build("versions", "--roster", tmp_path / "roster.csv", "--versions", 2, "--to=canvas")


def users_by_version(folder):
    students = load_release(folder).students
    return [{9000 + int(one.id[1:]) for one in students if one.paper == paper} for paper in "AB"]


def slipped(folder, student):
    """Return both answers of a student who doubles wrongly, and then adds 5 as asked."""
    release = load_release(folder)
    paper = next(one.paper for one in release.students if one.id == student)
    double = int(release.variants_on(paper)[0].parts[0].answer)
    return str(double + 10), str(double + 15)


def publish(site):
    for one in (*site.assignments.values(), *site.quizzes.values()):
        one["published"] = True


def test_each_version_is_a_hidden_quiz_for_its_own_students(canvas, site, new, versions):
    assert "Extra time: " in canvas("push", versions, "--new-quizzes")
    assert [site.audience(number) for number in new.quizzes] == users_by_version(versions)
    assert site.extensions == {9002: 25, 9003: 5}
    later = {one["student_ids"][0]: one["lock_at"] for one in site.overrides.values() if "lock_at" in one}
    assert later == {9002: "2026-11-11T01:25:00+00:00", 9003: "2026-11-11T01:05:00+00:00"}
    for number, quiz in new.quizzes.items():
        settings = quiz["quiz_settings"]
        assert (
            settings["session_time_limit_in_seconds"] == 3000 and not settings["result_view_settings"]["display_items"]
        )
        assert [item["points_possible"] for item in new.listed(number)] == [1.5, 1.5, 1]
    before = {number: list(items) for number, items in new.items.items()}, dict(site.overrides)
    assert canvas("push", versions, "--new-quizzes").count("Updated") == 2
    assert ({number: list(items) for number, items in new.items.items()}, site.overrides) == before


@pytest.mark.parametrize("wrapped", [False, True])
def test_responses_are_pulled_with_follow_through_and_posted_to_each_column(canvas, site, new, versions, wrapped):
    canvas("push", versions, "--new-quizzes")
    publish(site)
    slip = dict(zip(("Question 1a", "Question 1b"), slipped(versions, "s1"), strict=True))
    new.wraps_progress, new.takers = wrapped, {"s1": slip, "s2": {}, "s3": {}}
    site.fail("POST .*/reports", error(409, "A report is being generated"))
    canvas("pull", versions)
    assert [row["score"] for row in table(versions / "grades/scores.csv")] == ["2.5", "4", "4", "", ""]
    canvas("post", versions)
    assert site.gradebook == {9001: {"score": 2.5}, 9002: {"score": 4}, 9003: {"score": 4}}
    assert all(user in site.audience(number) for user, number in site.posted_to.items())
    assert "is published" in canvas("push", versions, "--new-quizzes", status=1)


def test_every_kind_of_part_and_a_figure_arrive_with_their_keys(canvas, site, new, build, tmp_path):
    examples = ", ".join(
        f"{kind}: {{kind: {kind}, {KINDS[kind].example}}}" for kind in ("word", "matching", "ordering", "matrix")
    )
    write(tmp_path / "kinds.yaml", f"prompt: Answer.\nparts: {{{examples}}}")
    shutil.copytree(Path(__file__).parents[1] / "targets/course", tmp_path, dirs_exist_ok=True)
    exam = (tmp_path / "exam.yaml").read_text()
    write(
        tmp_path / "exam.yaml", exam.replace("questions:\n", "questions:\n      - kinds\n      - mle/exponential\n", 1)
    )
    folder = build("all", "--roster", write(tmp_path / "one.csv", "id,name\ns1,One\n"), "--to=canvas-new")
    canvas("push", folder, "--new-quizzes")
    [items] = map(new.listed, new.quizzes)
    assert len({item["entry"]["interaction_type_slug"] for item in items}) == 8
    assert new.files and all(one["hidden"] for one in new.files.values())
    assert "FILEBASE" not in str(items) and all(f"/files/{number}/preview" in str(items) for number in new.files)
    publish(site)
    new.takers = {"s1": {}}
    canvas("pull", folder)
    marks = table(folder / "grades/marks.csv")
    assert len(marks) == len(items)
    assert [row for row in marks if row["verdict"] != "correct" and row["answer"] != "Words & more."] == []


def test_throttling_and_lost_replies_leave_each_quiz_and_item_once(canvas, site, new, versions, pauses):
    site.page_size = 1
    site.fail("POST /api/quiz/.*/quizzes", LOST, HANG_UP)
    site.fail("POST .*/items", Reply(429, headers={"Retry-After": "7"}), LOST, error(502, "Bad gateway"), None, HANG_UP)
    canvas("push", versions, "--new-quizzes")
    assert [len(items) for items in new.items.values()] == [3, 3] and 7 in pauses and not site.faults


def test_a_push_that_stopped_halfway_is_finished_by_the_next(canvas, site, new, versions):
    site.fail("POST .*/items", None, error(422, "The body is too long"))
    said = canvas("push", versions, "--new-quizzes", status=1)
    assert "Question 1b of version A did not arrive" in said and "too long" in said and "Do not publish" in said
    [(number, items)] = new.items.items()
    items[1] = {**next(iter(items.values())), "id": "1"}
    items[2] = {"id": "2", "position": 9, "entry": {"item_body": "I promise that this is my own work."}}
    canvas("push", versions, "--new-quizzes")
    assert [item["position"] for item in new.listed(number)] == [1, 2, 3, 9]


def test_extra_time_that_a_good_reply_lists_as_failed_is_an_error(canvas, site, new, versions):
    new.unwilling = {9002}
    assert "refused the extra time of s2 (User not found)" in canvas("push", versions, "--new-quizzes", status=1)
    assert site.extensions == {9003: 5}


def test_a_quiz_that_would_show_its_results_gets_no_items(canvas, new, versions):
    new.hides_results = False
    assert "did not hide the results" in canvas("push", versions, "--new-quizzes", status=1)
    assert not any(new.items.values())


def test_a_student_whom_the_course_lacks_is_named_and_later_assigned(canvas, site, new, versions):
    late = site.users.pop()
    assert "no quiz was assigned to s5" in canvas("push", versions, "--new-quizzes", status=1)
    site.users.append(late)
    publish(site)
    canvas("push", versions, "--time-only")
    assert [site.audience(number) for number in new.quizzes] == users_by_version(versions)


def test_a_release_that_cannot_be_assigned_is_refused(canvas, new, build, tmp_path):
    assert "--roster" in canvas("push", build("bare", "--versions", 2), "--new-quizzes", status=1)
    large = write(tmp_path / "large.csv", "id\n" + "".join(f"s{n}\n" for n in range(27)))
    assert "limit is 26" in canvas("push", build("large", "--roster", large, "--to=canvas"), "--per-version", status=1)
    assert not new.quizzes


def test_a_report_of_drawn_items_is_refused_by_name(canvas, site, new, versions):
    canvas("push", versions, "--new-quizzes")
    number, report = next(iter(new.quizzes)), new.report
    new.takers = {f"s{n}": {} for n in range(1, 6)}
    first = new.listed(number)[0]["id"].encode()
    new.report = lambda quiz: report(quiz).replace(b",%s,numeric" % first, b",77,numeric", 1)
    assert "drawn from an item bank" in canvas("pull", versions, "--new-quizzes", "--quiz", number, status=1)
    assert not (versions / "grades").exists()


def test_classic_quizzes_by_version_share_each_questions_numbers(canvas, site, versions):
    canvas("push", versions, "--per-version")
    assert canvas("push", versions).count("Updated") == 2
    quizzes, users = list(site.quizzes.values()), users_by_version(versions)
    assert [site.audience(quiz["assignment_id"]) for quiz in quizzes] == users
    quiz = quizzes[9001 in users[1]]
    first, second, last = quiz["items"].values()
    assert first.ref == second.ref and {first.type, second.type} == {"numerical_question"}
    typed = zip((first, second, last), (*slipped(versions, "s1"), "7"), strict=True)
    site.attempts_by_quiz[quiz["id"]] = {"s1": {item: item.given([text]) for item, text in typed}}
    publish(site)
    canvas("pull", versions)
    canvas("post", versions)
    assert site.gradebook == {9001: {"score": 2.5}}
    assert site.posted_to == {9001: quiz["assignment_id"]}


def test_a_second_push_clears_a_date_that_the_exam_no_longer_has(canvas, site, build, release, tmp_path):
    canvas("push", release)
    exam = (tmp_path / "exam.yaml").read_text()
    write(tmp_path / "exam.yaml", exam.replace("closes: 2026-11-10 20:00\n", ""))
    assert "the due date, closing time" in canvas("push", build("release", "--amend"))
    assert (site.quiz["due_at"], site.quiz["lock_at"], site.quiz["time_limit"]) == (None, None, 50)
    assert not [one for one in site.overrides.values() if "lock_at" in one]


def test_a_release_issued_in_the_split_layout_is_not_pushed_in_another(canvas, site, tmp_path):
    kept = shutil.copytree(Path(__file__).parents[1] / "stored/format-1/canvas-split", tmp_path / "kept")
    assert "no longer writes" in canvas("push", kept / "release", status=1)
    assert not site.quizzes


def test_provisional_grades_are_hidden_or_the_push_stops(canvas, site, new, versions):
    site.sets_post_policy = False
    assert '"Grade Posting Policy"' in canvas("push", versions, "--new-quizzes", status=1)
    site.sets_post_policy = True
    canvas("push", versions, "--new-quizzes")
    assert [site.assignments[number]["post_manually"] for number in new.quizzes] == [True, True]


def test_scores_are_not_scaled_to_a_maximum_that_counts_the_bonus(run, canvas, site, build, tmp_path):
    write(
        tmp_path / "exam.yaml", "title: T\nquestions: [{use: seven, points: 10}, {use: double, points: 2, bonus: true}]"
    )
    folder = build("bonus", "--roster", tmp_path / "roster.csv", "--to=canvas")
    run("grade", folder, write(tmp_path / "key.csv", run("key", folder).stdout))
    assert "counts the bonus" in canvas("post", folder, "--assignment", site.add_assignment(12), "--scale", status=1)
    canvas("post", folder, "--assignment", site.add_assignment(10))
    assert site.gradebook[9001] == {"score": 12}

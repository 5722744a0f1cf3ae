import json

import pytest

from tests.canvas.servers import HANG_UP, Reply
from tests.canvas.stand_in import user
from tests.writing import write


def zip_of(release):
    [path] = release.glob("instructor/canvas/*.zip")
    return path.read_bytes()


def closing_times(site):
    return {tuple(one["student_ids"]): (one["due_at"], one["lock_at"]) for one in site.overrides.values()}


@pytest.mark.parametrize("redirects", [True, False])
def test_a_push_makes_an_unpublished_quiz_with_every_variant(canvas, site, release, redirects):
    site.storage.redirects = redirects
    said = canvas("push", release)
    assert f'Created "Midterm", unpublished: {site.url}/courses/1234/quizzes/{site.quiz["id"]}' in said
    assert not site.quiz["published"] and [one["file"] for one in site.migrations.values()] == [zip_of(release)]
    variants = json.loads((release / "release.json").read_text())["variants"]
    assert {item.ref for item in site.quiz["items"].values()} == set(variants) and len(variants) > site.page_size


def test_extra_time_lengthens_the_attempt_and_moves_its_close(canvas, site, release):
    assert "Extra time: s2 25 min, s3 5 min." in canvas("push", release)
    assert site.extensions == {9002: 25, 9003: 5}
    # 20:00 in New York is 01:00 UTC in November.
    assert closing_times(site) == {
        (9002,): ("2026-11-11T01:25:00+00:00",) * 2,
        (9003,): ("2026-11-11T01:05:00+00:00",) * 2,
    }


def test_a_second_push_changes_nothing(canvas, site, release):
    canvas("push", release)
    before = list(site.quizzes), list(site.quiz["items"]), dict(site.overrides), dict(site.extensions)
    assert 'Updated "Midterm"' in canvas("push", release)
    assert (list(site.quizzes), list(site.quiz["items"]), site.overrides, site.extensions) == before


def test_a_late_student_and_a_mended_typo_reach_the_same_quiz(canvas, site, release, build, tmp_path):
    canvas("push", release)
    site.quiz["title"] = "Renamed"
    site.users.append(user(9006, "late"))
    write(tmp_path / "seven.yaml", (tmp_path / "seven.yaml").read_text().replace("Seven?", "Six and one?"))
    build("release", "--amend", "--roster", write(tmp_path / "late.csv", "id,time_factor\nlate,2\n"))
    assert "Updated" in canvas("push", release) and site.extensions[9006] == 50
    stems = "".join(item.stem for item in site.quiz["items"].values())
    assert "Six and one?" in stems and "Seven?" not in stems


def test_a_make_up_with_the_same_title_is_another_quiz(canvas, site, release, build):
    canvas("push", release)
    assert "Created" in canvas("push", build("make-up", "--versions=2", "--to=canvas", seed="two"))
    assert "was not made from this release" in canvas("pull", release, "--quiz", max(site.quizzes), status=1)
    assert len(site.quizzes) == 2


def test_a_published_quiz_takes_extra_time_but_no_import(canvas, site, release):
    site.import_zip(zip_of(release))
    site.publish()
    assert "is published" in canvas("push", release, status=1) and not site.extensions
    canvas("push", release, "--time-only")
    assert site.extensions == {9002: 25, 9003: 5} and not site.migrations


def test_a_quiz_imported_by_hand_is_not_doubled(canvas, site, release):
    site.import_zip(zip_of(release), prefix="55_")
    assert "would make a second quiz" in canvas("push", release, status=1) and not site.migrations
    canvas("push", release, "--time-only")
    assert site.extensions


def test_one_of_two_copies_must_be_named(canvas, site, release):
    for prefix in ("55_", "56_"):
        site.import_zip(zip_of(release), prefix)
    first, second = site.quizzes
    assert f"quizzes {first}, {second}. Name one" in canvas("push", release, "--time-only", status=1)
    canvas("push", release, "--time-only", "--quiz", second)
    assert site.seen(f"quizzes/{second}/extensions")


def test_a_site_that_hides_identifiers_is_searched_by_title_and_stems(canvas, site, release):
    site.import_zip(zip_of(release))
    site.quiz["migration_id"] = None
    canvas("push", release, "--time-only")
    site.quiz["title"] = "Renamed"
    assert "give --quiz" in canvas("push", release, "--time-only", status=1)
    canvas("push", release, "--time-only", "--quiz", site.quiz["id"])


def test_items_left_from_an_earlier_build_are_an_error(canvas, site, release, build, tmp_path):
    canvas("push", release)
    write(tmp_path / "exam.yaml", "title: Midterm\nquestions: [seven]\n")
    said = canvas("push", build("again", "--versions=1", "--to=canvas"), status=1)
    assert "that this release lacks" in said and "Delete" in said


def test_a_doubled_item_is_an_error(canvas, site, release):
    canvas("push", release)
    item = site.quiz["items"]["copy"] = next(iter(site.quiz["items"].values()))
    assert f"or has once ({item.ref})" in canvas("push", release, status=1)


def test_items_that_the_import_dropped_are_an_error(canvas, site, release):
    site.dropped, site.issues = 2, [{"description": "Import Error: Quiz Question", "issue_type": "warning"}]
    said = canvas("push", release, status=1)
    assert "lost 2 of the items" in said and "Do not publish" in said and "Import Error: Quiz Question" in said
    site.dropped = 0
    assert "Note: Canvas: Import Error" in canvas("push", release)


@pytest.mark.parametrize("jobs_fail", [True, False])
def test_a_failed_import_gives_canvas_reason(canvas, site, release, jobs_fail):
    site.jobs_fail, site.issues = jobs_fail, [{"description": "The zip is damaged.", "issue_type": "error"}]
    assert "failed to import the quiz. The zip is damaged." in canvas("push", release, status=1)
    assert not site.extensions


def test_a_full_quota_is_named(canvas, site, release):
    full = {"id": 1, "workflow_state": "pre_process_error", "pre_attachment": {"message": "file size exceeds quota"}}
    site.fail("POST .*content_migrations", Reply(200, full))
    assert "will not take the file: file size exceeds quota." in canvas("push", release, status=1)


@pytest.mark.parametrize(("fault", "said"), [(Reply(403), "file storage at"), (HANG_UP, "no answer from")])
def test_a_failed_upload_can_be_repeated(canvas, site, release, fault, said):
    site.storage.fail("POST .*", fault)
    assert said in canvas("push", release, status=1) and not site.quizzes
    assert "Created" in canvas("push", release)


def test_an_import_that_never_ends_is_given_up(canvas, site, release, pauses):
    site.polls_per_job = 10**6
    assert "has not finished the import after 20 s" in canvas("push", release, "--wait=20", status=1)
    assert 20 <= sum(pauses) <= 25


def test_a_release_not_built_for_canvas_is_refused(canvas, site, build):
    assert '"--to canvas"' in canvas("push", build("paper", "--versions=1", "--to=html"), status=1)
    assert not site.requests


def test_a_student_who_cannot_be_found_fails_the_push_after_the_others(canvas, site, release):
    del site.users[1]
    assert "no extra time was set for s2" in canvas("push", release, status=1) and site.extensions == {9003: 5}


def test_the_instructors_own_dates_stay(canvas, site, release):
    own = {"id": 1, "title": "Travelling", "student_ids": [9002], "due_at": "2026-11-12T01:00:00Z", "lock_at": None}
    site.overrides[1] = dict(own)
    assert "leave room for the extra time of s2." in canvas("push", release)
    assert site.overrides[1] == own and set(closing_times(site)) == {(9002,), (9003,)} and site.extensions[9002] == 25


def test_dates_by_section_are_left_to_the_instructor(canvas, site, release):
    site.overrides[1] = {"id": 1, "title": "Evening", "course_section_id": 2}
    assert "leave room for the extra time of s2, s3." in canvas("push", release) and list(site.overrides) == [1]


def test_an_untimed_quiz_says_that_no_extra_time_was_set(canvas, site, build, tmp_path):
    write(tmp_path / "exam.yaml", "title: Untimed\nquestions: [seven]\n")
    said = canvas("push", build("untimed", "--roster=roster.csv", "--to=canvas"))
    assert "no time limit, so no extra time was set for s2, s3" in said and not site.extensions

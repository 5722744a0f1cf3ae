from tests.canvas.stand_in import user
from tests.targets.built import table
from tests.writing import write


def test_every_page_of_students_becomes_a_roster_that_builds(canvas, site, build, tmp_path):
    site.users = [user(9000 + n, f"{n:05}") for n in range(8)]
    site.users[0] |= {"name": "=Zoë, 李明", "enrollments": [{"course_section_id": 1}, {"course_section_id": 2}]}
    assert "Wrote 8 students" in canvas("roster", "--out", "class.csv") and len(site.seen("users")) == 3
    rows = table(tmp_path / "class.csv")
    assert [(row["id"], row["canvas_id"]) for row in rows] == [(f"0000{n}", f"900{n}") for n in range(8)]
    assert (rows[0]["name"], rows[0]["section"]) == ("'=Zoë, 李明", "Evening, Morning")
    assert (rows[1]["email"], rows[1]["login"]) == ("00001@example.edu", "00001-login")
    assert '"=Zoë, 李明"' in (build("new", "--roster", "class.csv", "--to=canvas") / "release.json").read_text()


def test_a_token_that_sees_few_ids_gets_the_best_there_is(canvas, site, tmp_path):
    site.users = [user(1, "a", sis_user_id=None), user(2, "b", sis_user_id=None, login_id=None), {"id": 3, "name": "C"}]
    assert "no email, which Gradescope's autograder needs (3)" in canvas("roster")
    assert [row["id"] for row in table(tmp_path / "roster.csv")] == ["a-login", "b@example.edu", "3"]


def test_a_second_pull_keeps_ids_accommodations_and_those_who_left(canvas, site, tmp_path):
    path = write(
        tmp_path / "roster.csv",
        "id,email,room,time_factor,large_print\nmine,S2@example.edu,Lab,1.5,yes\nleft,left@example.edu,,2,\n",
    )
    assert "stay until you remove them (left)" in canvas("roster")
    rows = {row["id"]: (row["canvas_id"], row["room"], row["time_factor"], row["large_print"]) for row in table(path)}
    assert list(rows) == ["s1", "mine", "s3", "s4", "s5", "left"]
    assert (rows["mine"], rows["left"]) == (("9002", "Lab", "1.5", "yes"), ("", "", "2", ""))
    before = path.read_bytes()
    canvas("roster")
    assert path.read_bytes() == before


def test_a_file_with_the_instructors_own_columns_is_left_alone(canvas, tmp_path):
    path = write(tmp_path / "roster.csv", "id,notes\ns1,asked about the final\n")
    assert "Choose another --out" in canvas("roster", status=1)
    assert path.read_text() == "id,notes\ns1,asked about the final\n"


def test_a_student_on_two_pages_is_listed_once(canvas, site):
    site.users.append(site.users[0])
    assert "Wrote 5 students" in canvas("roster")


def test_an_empty_course_writes_nothing(canvas, site, tmp_path):
    site.users = []
    assert "has no students" in canvas("roster", status=1) and not (tmp_path / "roster.csv").exists()

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from quizgen.errors import QuizgenError
from quizgen.service.accounts.users import find_owner, replace_link
from quizgen.service.context import Settings
from quizgen.service.db.engine import open_database
from quizgen.service.db.tables import METADATA, SETTINGS
from quizgen.service.features import load_modules
from quizgen.service.startup import open_service


def test_the_migrations_give_the_tables_that_the_code_uses(stored):
    load_modules("tables")
    with stored.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_the_owners_link_outlives_a_restart_until_it_is_replaced(tmp_path, database_url):
    first = find_owner(open_service(Settings(tmp_path, database_url)).database)
    again = open_service(Settings(tmp_path, database_url)).database
    assert find_owner(again) == first
    replace_link(again, first)
    assert find_owner(again).subject != first.subject


def test_other_users_of_the_machine_cannot_read_the_database(site):
    site.build()
    files = list(site.service.settings.data.glob("quizgen.sqlite*"))
    assert len(files) == 3 and {file.stat().st_mode & 0o077 for file in files} == {0}


def test_a_write_that_fails_leaves_nothing(stored):
    with pytest.raises(ZeroDivisionError), stored.database.writing() as connection:
        connection.execute(SETTINGS.insert().values(name="half", value="written"))
        raise ZeroDivisionError
    assert stored.database.row(SETTINGS.select().where(SETTINGS.c.name == "half")) is None


@pytest.mark.slow
def test_students_who_save_at_once_lose_nothing(stored):
    stored.build()

    def write(student):
        student.start()
        for number in range(10):
            student.save(q1b=number)
        student.hand_in(q1a=student.a + 11111)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, stored.students()))
    marks = stored.instructor.rows(f"{stored.exam}/files/marks.csv")
    assert [row["answer"] for row in marks if row["part"] == "twice"] == ["9"] * 3
    assert stored.scores() == ["1"] * 3


def test_a_database_from_a_newer_version_is_left_alone(tmp_path, database_url):
    with open_database(tmp_path, database_url).writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(QuizgenError, match="newer quizgen"):
        open_database(tmp_path, database_url)


def test_serve_names_what_keeps_it_from_starting(run, tmp_path):
    (tmp_path / "quizgen.sqlite").write_text("This is not a database, and it is long enough to have a header.")
    assert "quizgen.sqlite: cannot open it" in run("serve", "--data", tmp_path, status=1).stderr
    assert "postgresql://USER" in run("serve", "--database", "mysql://u:hunter2@h/d", status=1).stderr
    unreachable = run("serve", "--database", f"postgresql://u:hunter2@/d?host={tmp_path}", status=1).stderr
    assert "cannot open it" in unreachable
    assert "hunter2" not in unreachable
    with socket.create_server(("127.0.0.1", 0)) as taken:
        busy = run("serve", "--data", tmp_path / "new", "--port", taken.getsockname()[1], status=1)
    assert "Try another --port" in busy.stderr

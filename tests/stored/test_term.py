"""A term's database in each earlier format, with the downloads that it gave then, on each kind of database."""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from quizgen.service.assignments.reads import assignments_of
from quizgen.service.grading.marks import discard_marks
from tests.service.conftest import database_url, postgres  # noqa: F401
from tests.service.visiting import Site, Student


def copy_rows(file, url):
    """Give PostgreSQL the tables and the rows of the SQLite file."""
    source, tables = create_engine(f"sqlite:///{file}"), MetaData()
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    tables.reflect(source)
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", "quizgen.service.db:migrations")
        command.upgrade(config, reading.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
        for table in (table for table in tables.sorted_tables if table.name != "alembic_version"):
            if rows := [row._asdict() for row in reading.execute(table.select())]:
                writing.execute(table.insert(), rows)
    source.dispose(), target.dispose()


def migrated(folder, tmp_path, url):
    """Open a term, and check that it gives the downloads that it gave then."""
    term = Path(__file__).with_name(folder) / "term"
    then, file = json.loads((term / "downloads.json").read_text()), shutil.copy(term / "quizgen.sqlite", tmp_path)
    if url:
        copy_rows(file, url)
    site = Site(tmp_path, tmp_path, url, now=then["now"])
    for path, old in then["downloads"].items():
        new = site.instructor.rows(path)
        if path.startswith("/polls/") and folder != "format-3":
            # The course's roster shows that this id is 002, whose same vote counts once.
            old = [row | {"time": ""} for row in old if row["student"] != "BEN@example.edu"]
            new = [row | {"time": ""} for row in new]
        assert [{name: row[name] for name in was} for was, row in zip(old, new, strict=True)] == old, path
    return site, then


@pytest.mark.slow
def test_format_3_keeps_its_gradebook_when_every_mark_is_worked_out_again(tmp_path, database_url):  # noqa: F811
    site, then = migrated("format-3", tmp_path, database_url)
    for assignment in assignments_of(site.database, site.home.split("/")[-1]):
        discard_marks(site.database, assignment.id)
    path = f"{site.home}/gradebook/files/gradebook.csv"
    assert site.instructor.rows(path) == then["downloads"][path]
    assert "1 of 1 free late day" in site.signed_in(then["student"]).get().words
    site.database.engine.dispose()


@pytest.mark.slow
def test_format_2_keeps_its_links_rubric_marks_and_regrades(tmp_path, database_url):  # noqa: F811
    site, then = migrated("format-2", tmp_path, database_url)
    quiz, coins = then["exams"]
    assert f"/signin/{site.token}" == then["instructor"]
    assert "marked" in site.signed_in(then["assistant"]).get(f"{coins}/marking").words
    assert "request" in site.instructor.get(f"{quiz}/regrades").words
    # The third student was withdrawn from this exam.
    for link, status in zip(then["students"], (200, 200, 403), strict=True):
        Student(site.app, link).get(status=status)
    assert len(site.instructor.rows(f"{site.home}/gradebook/files/gradebook.csv")) >= 3
    site.instructor.get(f"{site.home}/platforms")
    site.database.engine.dispose()


@pytest.mark.slow
def test_format_1_migrates_whole_and_goes_on(tmp_path, database_url):  # noqa: F811
    site, then = migrated("format-1", tmp_path, database_url)
    site.exam = then["exams"][1]
    ada = site.students()[0]
    page = dict(ada.get().page.get_element_by_id("quiz").form_values())
    ada.post(f"{ada.home}/answers", page | {"q3a": "Finished"})
    assert ada.held("q3a") == "Finished"
    assert "Draft" in site.instructor.get(f"{site.exam}/student?id=001").words
    open_poll = then["polls"][1]
    site.voter(open_poll.replace("/polls/", "/p/"), "005").vote("A")
    assert "4 answers" in site.advance(open_poll).words
    site.database.engine.dispose()

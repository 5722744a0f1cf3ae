"""A term's database from the first release, with the downloads that it gave then, on each kind of database."""

import json
import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from quizgen.service.database import open_database
from tests.service.conftest import database_url, postgres  # noqa: F401
from tests.service.visiting import Site

TERM = Path(__file__).with_name("format-1") / "term"


def copy_rows(file, url):
    """Give PostgreSQL the first tables, and the rows of the SQLite file."""
    source, tables = create_engine(f"sqlite:///{file}"), MetaData()
    target = create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    tables.reflect(source)
    with source.connect() as reading, target.begin() as writing:
        config = Config(attributes={"connection": writing})
        config.set_main_option("script_location", "quizgen.service:migrations")
        command.upgrade(config, "0001")
        for table in (table for table in tables.sorted_tables if table.name != "alembic_version"):
            writing.execute(table.insert(), [row._asdict() for row in reading.execute(table.select())])
    source.dispose(), target.dispose()


@pytest.mark.slow
def test_it_migrates_whole_and_goes_on(tmp_path, database_url):  # noqa: F811
    then, file = json.loads((TERM / "downloads.json").read_text()), shutil.copy(TERM / "quizgen.sqlite", tmp_path)
    if database_url:
        copy_rows(file, database_url)
    site = Site(open_database(tmp_path, database_url), tmp_path)
    site.now, site.exam = then["now"], then["exams"][1]
    for path, old in then["downloads"].items():
        new = site.instructor.rows(path)
        assert [{name: row[name] for name in was} for was, row in zip(old, new, strict=True)] == old, path

    ada = site.students()[0]
    page = dict(ada.get().page.get_element_by_id("quiz").form_values())
    ada.post(f"{ada.home}/answers", page | {"q3a": "Finished"})
    assert ada.held("q3a") == "Finished"
    assert "Draft" in site.instructor.get(f"{site.exam}/student?id=001").words
    open_poll = then["polls"][1]
    site.voter(open_poll.replace("/polls/", "/p/"), "005").vote("A")
    assert "5 answers" in site.advance(open_poll).words
    site.database.engine.dispose()

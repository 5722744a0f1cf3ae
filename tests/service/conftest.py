import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
from sqlalchemy import create_engine, make_url

from quizgen.service.db.engine import open_database
from tests.service.visiting import Site


@pytest.fixture(scope="session")
def postgres(missing):
    """Start a PostgreSQL server, and yield a function that makes a database and returns its URL."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = shutil.which("initdb") or (debian[-1] if debian else missing("PostgreSQL"))
    # PostgreSQL refuses to run as root, and a socket's path must be short.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [Path(initdb).with_name(program), "-D", f"{folder}/data", *args]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        def new_database(template="template1"):
            name = f"test_{uuid.uuid4().hex}"
            engine = create_engine(f"postgresql+psycopg://tester@/postgres?host={folder}", isolation_level="AUTOCOMMIT")
            with engine.connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {template}")
            engine.dispose()
            return f"postgresql://tester@/{name}?host={folder}"

        run("initdb", "--username=tester", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "start", "--wait", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        yield new_database
        run("pg_ctl", "stop", "--mode=immediate")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres")() if request.param == "postgres" else ""


@pytest.fixture
def course(tmp_path):
    return shutil.copytree(Path(__file__).with_name("course"), tmp_path / "course")


@pytest.fixture(scope="session")
def sqlite_tables(made_once):
    """A folder whose database has its tables and nothing else. Copying it is faster than migrating."""
    return made_once("sqlite-tables", lambda folder: open_database(folder).engine.dispose())


@pytest.fixture(scope="session")
def postgres_tables(postgres):
    """The name of such a database in PostgreSQL."""
    url = postgres()
    open_database(Path(), url).engine.dispose()
    return make_url(url).database


def _site(course, url):
    site = Site(course.parent / "data", course, url)
    yield site
    site.database.engine.dispose()


@pytest.fixture
def sqlite_data(tmp_path, sqlite_tables):
    return shutil.copytree(sqlite_tables, tmp_path / "data")


@pytest.fixture
def site(course, sqlite_data):
    """The service on SQLite."""
    yield from _site(course, "")


@pytest.fixture
def postgres_site(course, postgres, postgres_tables):
    yield from _site(course, postgres(postgres_tables))


@pytest.fixture(params=["site", "postgres_site"], ids=["sqlite", "postgres"])
def stored(request, course):
    """The service on each kind of database in turn."""
    return request.getfixturevalue(request.param)

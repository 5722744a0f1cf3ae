import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import pytest
from sqlalchemy import create_engine

from quizgen.service.database import open_database
from tests.service.visiting import Site


@pytest.fixture(scope="session")
def postgres(missing):
    """Start a PostgreSQL server, and yield a function that makes an empty database and returns its URL."""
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

        def new_database():
            name = f"test_{uuid.uuid4().hex}"
            engine = create_engine(f"postgresql+psycopg://tester@/postgres?host={folder}", isolation_level="AUTOCOMMIT")
            with engine.connect() as connection:
                connection.exec_driver_sql(f"CREATE DATABASE {name}")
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


def _site(course, url):
    database = open_database(course.parent / "data", url)
    yield Site(database, course)
    database.engine.dispose()


@pytest.fixture
def site(course):
    """The service on SQLite."""
    yield from _site(course, "")


@pytest.fixture
def stored(course, database_url):
    """The service on each kind of database in turn."""
    yield from _site(course, database_url)

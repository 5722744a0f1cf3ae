import shutil
import ssl

import httpx
import pytest

from quizgen.targets.canvas.api import client
from tests.canvas.stand_in import COURSE, TOKEN, Canvas, Storage
from tests.writing import write

FILES = {
    "exam.yaml": """
        title: Midterm
        minutes: 50
        timezone: America/New_York
        closes: 2026-11-10 20:00
        questions: [{use: double, points: 3}, seven]
    """,
    "double.yaml": """
        params: {a: "integer(100, 900)"}
        prompt: Double << a >>.
        parts:
          value: {kind: number, answer: 2 * a}
    """,
    "seven.yaml": "prompt: Seven?\nparts:\n  value: {kind: number, answer: 7}\n",
    "roster.csv": "id,name,time_factor\ns1,One,\ns2,Two,1.5\ns3,Three,1.1\ns4,Four,\ns5,Five,\n",
}


@pytest.fixture
def pauses(monkeypatch):
    """The client's pauses, which move its clock and take no time."""
    taken = []
    monkeypatch.setattr(client, "sleep", taken.append)
    monkeypatch.setattr(client, "monotonic", lambda: sum(taken))
    return taken


@pytest.fixture
def site(monkeypatch, pauses):
    """The stand-in. Whatever a test does, the other host must see neither the token nor Canvas's cookie."""
    # Loading the certificate authorities would take longer than most of these tests.
    monkeypatch.setattr(
        httpx._transports.default, "create_ssl_context", lambda **_: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    with Storage() as storage, Canvas(storage) as canvas:
        for name, value in {"URL": canvas.url, "TOKEN": TOKEN, "COURSE": str(COURSE)}.items():
            monkeypatch.setenv(f"CANVAS_{name}", value)
        yield canvas
    for request in storage.requests:
        assert TOKEN.encode() not in request.whole
        assert "Authorization" not in request.headers and "Cookie" not in request.headers


@pytest.fixture
def canvas(run, site, tmp_path, monkeypatch):
    """Run `quizgen canvas` and return what it said. The token must be in neither that nor any file."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, status=0):
        said = run("canvas", *args, status=status).output
        assert TOKEN not in said
        assert not [path for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
        return said

    return invoke


@pytest.fixture(scope="session")
def _midterm(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("midterm")
    for name, text in FILES.items():
        write(folder / name, text)
    options = "--roster", folder / "roster.csv", "--to=canvas", "--seed=one", "--out", folder / "release"
    run("build", folder / "exam.yaml", *options)
    return folder


@pytest.fixture
def release(_midterm, tmp_path):
    """A release of two questions and four points, for five students, with its sources beside it."""
    shutil.copytree(_midterm, tmp_path, dirs_exist_ok=True)
    return tmp_path / "release"


@pytest.fixture
def build(run, release, tmp_path):
    """Build the sources again, as they now stand, into the folder named."""

    def invoke(name, *options, seed="one"):
        run("build", tmp_path / "exam.yaml", "--seed", seed, "--out", tmp_path / name, *options)
        return tmp_path / name

    return invoke

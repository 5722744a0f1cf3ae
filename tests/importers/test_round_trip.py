"""Questions from all over the shipped bank, exported and imported again."""

import re
import zipfile

import pytest
import yaml

from quizgen.banks import all_questions
from quizgen.marking.widgets import Numeric
from quizgen.releases.storage import load_release

pytestmark = pytest.mark.slow
MARKER = re.compile(r"\(ref (\w+)\)(?: \(part (\w)\))?(?: \(times 1e(-?[0-9]+)\))?")


@pytest.fixture(scope="module")
def release_folder(run, tmp_path_factory):
    ids = [question.id for question in all_questions()]
    folder = tmp_path_factory.mktemp("round-trip")
    (folder / "all.yaml").write_text(yaml.safe_dump({"title": "All", "questions": ids[:: len(ids) // 25]}))
    run("build", folder / "all.yaml", "--versions", 1, "--seed", "trip", "--to", "canvas", "--out", folder / "out")
    return folder / "out"


def key_for(part, imported, power):
    """Return the original's key, as the exported item asks for it."""
    if isinstance(imported.widget, Numeric):
        return f"({part.response}) * 10^({power or 0})"
    return (part if imported.kind == part.kind else part.as_choice or part).response


def test_every_key_survives_canvas(release_folder, take):
    [package] = (release_folder / "instructor/canvas").glob("*.zip")
    archive, variants = zipfile.ZipFile(package), load_release(release_folder).variants
    markers = [
        one
        for name in archive.namelist()
        if name.endswith(".xml")
        for one in MARKER.findall(archive.read(name).decode())
    ]
    result, compared = take({"bank.zip": package.read_bytes()}), 0
    assert len(result.names) == len(result.outcomes) == len(markers), result.report
    for index, (reference, letter, power) in enumerate(markers):
        parts = [variants[reference].parts[ord(letter) - ord("a")]] if letter else variants[reference].parts
        imported = result.variant(index).parts
        if imported[0].kind != "text":
            keys = [key_for(part, again, power) for part, again in zip(parts, imported, strict=True)]
            assert set(result.credits(index, *keys)) == {1}, (variants[reference].question, letter)
            compared += len(keys)
    assert compared >= 25

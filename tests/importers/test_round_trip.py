"""Questions from all over the shipped bank, exported and imported again."""

import re
import zipfile

import pytest
import yaml

from quizgen.banks import all_questions
from quizgen.kinds import KINDS
from quizgen.marking.widgets import Grid, Numeric, PickEach
from quizgen.releases.storage import load_release
from quizgen.targets.canvas import forms
from quizgen.targets.moodle.fields import ABILITIES, is_cloze

pytestmark = pytest.mark.slow
TARGETS = ("--to", "canvas", "--to", "moodle")
MARKER = re.compile(r"\(ref (\w+)\)(?: \(part (\w)\))?(?: \(times 1e(-?[0-9]+)\))?")


@pytest.fixture(scope="module")
def release_folder(run, tmp_path_factory):
    ids = [question.id for question in all_questions()]
    folder = tmp_path_factory.mktemp("round-trip")
    examples = {
        name: f"{name}: {{kind: {name}, {KINDS[name].example}}}" for name in ("matrix", "matching", "ordering", "word")
    }
    own = examples | {"together": ", ".join(examples.values())}
    for name, parts in own.items():
        (folder / f"{name}.yaml").write_text(f"prompt: Answer.\nparts: {{{parts}}}", encoding="utf-8")
    (folder / "all.yaml").write_text(yaml.safe_dump({"title": "All", "questions": [*ids[:: len(ids) // 20], *own]}))
    run("build", folder / "all.yaml", "--versions", 1, "--seed", "trip", *TARGETS, "--out", folder / "out")
    return folder / "out"


def canvas_keys(variant, power):
    """Return the original's key for each of the boxes in which Canvas asks a question."""
    parts = forms.asked_parts(variant, "whole")
    kind, keys = forms.item_type(parts, "whole"), []
    for part in parts:
        widget = part.widget
        if kind == forms.NUMBER:
            keys.append(f"({part.response}) * 10^({power or 0})")
        elif isinstance(widget, Grid):
            keys += [box.key for row in widget.cells for box in row]
        elif kind == forms.MATCHING:
            keys.append([part.options[ord(letter) - ord("A")].text for letter in widget.right])
        elif isinstance(widget, PickEach):
            keys += widget.right
        elif kind == forms.BLANKS and isinstance(widget, Numeric):
            keys.append(widget.key)
        elif kind == forms.DROPDOWNS:
            keys.append(widget.right[0])
        else:
            keys.append(part.response)
    # A blank lists a key of endless decimals only as it is rounded.
    return [None if re.fullmatch(r"[-0-9./e]{40,}", str(key)) else key for key in keys]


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
    for index, (reference, _, power) in enumerate(markers):
        keys = canvas_keys(variants[reference], power)
        credits = result.credits(index, *(key or "" for key in keys))
        assert all(credit == 1 for key, credit in zip(keys, credits, strict=True) if key), variants[reference].question
        compared += sum(map(bool, keys))
    assert compared >= 20


def moodle_keys(variant, part):
    """Return the original's key for each of the fields in which Moodle asks a part."""
    asked = ABILITIES.asked(part)
    widget = asked.widget if ABILITIES.marks(asked) else None
    if isinstance(widget, Grid):
        return [box.key for row in widget.cells for box in row]
    if isinstance(widget, PickEach) and is_cloze(variant):
        return list(widget.right)
    if isinstance(widget, PickEach):
        return [[asked.options[ord(letter) - ord("A")].text for letter in widget.right]]
    return [asked.response if widget else None]


def test_every_key_survives_moodle(release_folder, take):
    [file] = (release_folder / "instructor/moodle").glob("*.xml")
    result, variants = take({"bank.xml": file.read_bytes()}), load_release(release_folder).variants
    references = [reference for reference, _, _ in MARKER.findall(file.read_text(encoding="utf-8"))]
    assert len(result.names) == len(references) == len(variants), result.report
    for index, variant in enumerate(map(variants.get, references)):
        keys = [key for part in variant.parts for key in moodle_keys(variant, part)]
        credits = result.credits(index, *(key or "" for key in keys))
        assert all(credit == 1 for key, credit in zip(keys, credits, strict=True) if key), variant.question

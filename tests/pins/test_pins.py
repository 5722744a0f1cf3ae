import json

import pytest

from tests.pins.outputs import HERE, pins


@pytest.mark.slow
def test_a_seed_gives_the_papers_and_marks_that_were_recorded(tmp_path):
    assert pins(tmp_path) == json.loads((HERE / "pins.json").read_text())

import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from quizgen.solvers.registry import FUNCTIONS, SHIPPED_ONLY
from quizgen.solvers.units import UNITS
from tests.solvers.asking import solve

SHIPPED = SHIPPED_ONLY.all_solvers()
# The other files confirm values by a second route. A name in this one, or among the limits, proves nothing.
CONFIRMING = "".join(
    path.read_text(encoding="utf-8")
    for path in Path(__file__).parent.glob("test_*.py")
    if path.stem not in ("test_reference", "test_limits", "test_plugins")
)


def test_the_command_prints_every_reference_value(shared, run):
    rows = [json.loads(line) for line in (shared / "reference.jsonl").read_text().splitlines()]
    assert len(rows) >= 64
    for row in rows:
        printed = run("solve", row["expr"]).stdout.strip()
        if row["rel_tol"]:
            assert math.isclose(float(printed), float(row["value"]), rel_tol=row["rel_tol"]), row
        else:
            assert printed == row["value"], row


def test_every_function_of_the_public_list_exists(shared):
    named = set(re.findall(r"`([a-z_]+)\(", (shared / "SOLVERS.md").read_text()))
    assert len(named) > 35
    assert named - FUNCTIONS.keys() == {"sample"}, "sample is a draw, and all the others are solvers"


def test_every_solver_is_called_in_a_test():
    assert sorted(SHIPPED.keys() - re.findall(r"\b(\w+)\(", CONFIRMING)) == []


def test_the_command_prints_every_value_of_the_course_as_json(shared, run):
    rows = [json.loads(line) for line in (shared / "course_reference.jsonl").read_text().splitlines()]
    assert len(rows) >= 69
    for row in rows:
        printed = np.array(json.loads(run("solve", row["expr"]).stdout))
        assert printed.shape == np.shape(row["value"]), row
        assert np.allclose(printed, row["value"], rtol=0, atol=row["tol"]), row


def test_each_unit_lists_exactly_the_solvers_that_it_defines():
    for unit, names in UNITS.items():
        assert {name for name, one in SHIPPED.items() if one.function.__module__.endswith(f".units.{unit}")} == set(
            names.split()
        )


def test_every_mistake_is_named_in_a_test():
    names = {made.name for one in SHIPPED.values() for made in one.mistakes}
    assert sorted(names - {*re.findall(r'"(\w+)(?=")', CONFIRMING), *re.findall(r"\b(\w+)=", CONFIRMING)}) == []


@pytest.mark.parametrize("name", SHIPPED)
def test_a_solver_is_described_and_each_of_its_mistakes_has_its_own_name_and_a_sentence(name):
    mistakes = SHIPPED[name].mistakes
    assert SHIPPED[name].function.__doc__
    assert len({made.name for made in mistakes}) == len(mistakes)
    assert all(made.say.endswith(".") for made in mistakes)


def test_arguments_may_be_named_in_any_order():
    assert solve("finite_realizable(delta=0.01, size=conjunctions(m=10), eps=0.1)") == 156

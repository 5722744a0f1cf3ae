import ast
import re
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import quizgen

SOURCE = Path(quizgen.__file__).parent
ORDER = [
    *("errors", "files", "generated_folders", "templating", "workers", "tables"),
    *("expressions", "marking", "sandbox", "solvers", "prose", "figures", "authoring", "variants", "kinds", "banks"),
    *("checking", "releases", "grading", "targets", "scanning", "importers"),
    *("course", "schemas", "workflows", "polls", "folders", "service", "api", "scaffold", "demo", "cli"),
]


@cache
def imports_in(path):
    """Return every module and name that a file imports, even inside a function."""
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return names


def imported_by(layer):
    for path in (*SOURCE.glob(f"{layer}.py"), *SOURCE.glob(f"{layer}/**/*.py")):
        yield from imports_in(path)


def test_every_module_has_a_place_in_the_order():
    assert {path.stem for path in SOURCE.iterdir() if path.name[0] != "_"} - {"py"} == set(ORDER)


@pytest.mark.parametrize("layer", ORDER)
def test_a_layer_imports_only_earlier_layers(layer):
    used = {name.split(".")[1] for name in imported_by(layer) if name.startswith("quizgen.")}
    assert used <= set(ORDER[: ORDER.index(layer) + 1])


@pytest.mark.parametrize("layer", ["errors", "expressions", "marking", "sandbox"])
def test_what_the_autograder_carries_needs_only_lark(layer):
    names = [name.split(".") for name in imported_by(layer)]
    assert {name[0] for name in names} - sys.stdlib_module_names <= {"quizgen", "lark"}
    assert {name[1] for name in names if name[0] == "quizgen"} <= {"errors", "expressions", "marking", "sandbox"}


@pytest.mark.slow
def test_no_modules_import_each_other_in_a_circle():
    paths = {".".join(path.relative_to(SOURCE).with_suffix("").parts): path for path in SOURCE.rglob("*.py")}
    modules = {f"quizgen.{name}".removesuffix(".__init__"): path for name, path in paths.items()}
    graph = {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_in(path)}
        & set(modules) - {module}
        for module, path in modules.items()
        if module != "quizgen"
    }
    assert len(list(TopologicalSorter(graph).static_order())) >= len(graph) > 200


FEATURES = [
    *("db", "jobs", "accounts", "courses", "bank", "assignments", "attempts", "programs", "uploads", "polls"),
    *("grading", "builds", "gradebook", "homework", "study", "terms", "lti", "canvas"),
]


def is_page(path):
    return path.name.endswith("pages.py") or path.parent.name == "web" or path.parent == SOURCE / "service"


def test_behind_its_pages_a_feature_of_the_service_imports_only_earlier_ones():
    assert {path.name for path in (SOURCE / "service").iterdir() if (path / "__init__.py").exists()} == {
        *FEATURES,
        "web",
    }
    for position, feature in enumerate(FEATURES):
        for path in (path for path in (SOURCE / "service" / feature).glob("*.py") if not is_page(path)):
            used = {name.split(".")[2] for name in imports_in(path) if name.startswith("quizgen.service.")}
            assert used <= {*FEATURES[: position + 1], "context", "errors"}, path


def test_a_page_sees_no_sql_and_nothing_else_sees_flask():
    for path in (SOURCE / "service").rglob("*.py"):
        libraries = {name.split(".")[0] for name in imports_in(path)}
        # The LTI library reads Flask's request by itself.
        if path.name != "protocol.py":
            assert ("sqlalchemy" if is_page(path) else "flask") not in libraries, path


def test_help_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "quizgen", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "click" in loaded and re.search(r"Grade:\n  scan .*\n  grade ", result.stdout)
    assert not loaded & {"numpy", "pydantic", "sympy", "jinja2", "yaml", "lark", "rich"}


def test_grading_loads_no_solver():
    program = "import sys, quizgen.folders.grading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "quizgen.grading.scoring" in loaded
    assert not {"quizgen.solvers", "quizgen.kinds", "yaml"} & set(loaded)


def test_any_is_kept_to_the_edges():
    lines = [line for path in SOURCE.rglob("*.py") for line in path.read_text(encoding="utf-8").splitlines()]
    assert sum(bool(re.search(r"\bAny\b", line)) for line in lines) < 60

import json
import re
import runpy
from functools import cache
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from quizgen.banks import SHIPPED, files_in
from quizgen.schemas import SCHEMAS, json_schema
from quizgen.solvers.registry import SHIPPED_ONLY
from tests.writing import CONJUNCTIONS

ROOT = Path(__file__).parents[1]
STALE = 'run "make docs"'
LIMITS = ("minimum", "maximum", "exclusiveMinimum", "minItems", "maxItems", "minProperties", "maxProperties")
current = cache(json_schema)


class EditorLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Reads YAML 1.2 as editors do: `no` and `2027-02-10` are text, but `3` and `true` are not."""


EditorLoader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool", lambda _, node: {"true": True, "false": False}.get(node.value.lower(), node.value)
)


def committed(name):
    return json.loads((ROOT / "schemas" / f"{name}.json").read_text(encoding="utf-8"))


def complaints(schema, text):
    return [error.message for error in Draft202012Validator(schema).iter_errors(yaml.load(text, EditorLoader))]


def facts(schema, root, path=()):
    """Yield what a schema says of each field, whatever its order, its nesting and the names of its definitions."""
    if "$ref" in schema:
        yield from facts(root["$defs"][schema["$ref"].rpartition("/")[2]], root, path)
    for inner in (*schema.get("anyOf", ()), *schema.get("allOf", ()), *schema.get("oneOf", ())):
        yield from facts(inner, root, path)
    for word in ("items", "additionalProperties"):
        if isinstance(schema.get(word), dict):
            yield from facts(schema[word], root, (*path, "*"))
    for name, inner in schema.get("properties", {}).items():
        yield (*path, name), "description", " ".join(inner.get("description", "").split())
        yield from facts(inner, root, (*path, name))
    types = schema.get("type", [])
    yield from ((path, "type", one) for one in ([types] if isinstance(types, str) else types))
    yield from ((path, word, value) for word in ("enum", "required") for value in schema.get(word, ()))
    yield from ((path, word, schema[word]) for word in LIMITS if word in schema)


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]()


def test_the_generated_pages_are_current(pages):
    assert {f"docs/solvers/{path.name}" for path in (ROOT / "docs/solvers").iterdir()} <= pages.keys()
    for path, text in pages.items():
        assert (ROOT / path).read_text(encoding="utf-8") == text, STALE


def test_the_pages_name_every_solver_mistake_and_shipped_file(pages):
    reference = "".join(text for path, text in pages.items() if path.startswith("docs/solvers/"))
    for solver in SHIPPED_ONLY.all_solvers().values():
        entry = re.search(rf"(?ms)^(\| |## )`{solver.name}\(.*?(?=^#|\Z)", reference)[0]
        assert [one.name for one in solver.mistakes if f"| `{one.name}`" not in entry] == []
    links = re.findall(r"\]\((.*?\.yaml)\)", pages["docs/catalogue.md"])
    assert sorted((ROOT / "docs" / link).resolve() for link in links) == sorted(
        (ROOT / "question_banks").resolve().rglob("*.yaml")
    )


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_published_schema_is_valid_and_current(name):
    old, new = committed(name), current(name)
    Draft202012Validator.check_schema(old)
    assert (("format",), "type", "integer") in set(facts(old, old))
    assert set(facts(old, old)) == set(facts(new, new)), STALE


@pytest.mark.slow
def test_every_shipped_file_meets_its_schema():
    schemas, seen = {name: committed(name) for name in SCHEMAS}, set()
    for path in files_in(SHIPPED):
        seen.add(name := "exam" if path.parent.name in ("exams", "polls", "homework") else "question")
        assert complaints(schemas[name], path.read_text(encoding="utf-8")) == [], path
    assert seen == {"question", "exam"}


def test_each_file_of_a_new_course_meets_the_schema_that_it_names(run, tmp_path):
    run("init", tmp_path)
    paths = list(files_in(tmp_path))
    assert len(paths) >= 3
    for path in paths:
        text = path.read_text(encoding="utf-8")
        named = path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]
        assert complaints(json.loads(named.read_text(encoding="utf-8")), text) == [], path


@pytest.mark.parametrize(
    ("name", "text", "right", "wrong"),
    [
        ("question", CONJUNCTIONS, "prompt:", "promt:"),
        ("question", CONJUNCTIONS, "answer:", "anwser:"),
        ("question", CONJUNCTIONS, "kind: choice", "kind: choise"),
        ("question", CONJUNCTIONS + "    options: 4\n", "options: 4", "options: 1"),
        ("question", CONJUNCTIONS + "    options: [1, {value: 2, group: 1}]\n", "group:", "gruop:"),
        ("question", CONJUNCTIONS + "mistakes: {n.two_added: off, n.log_base_2: {credit: 1}}\n", "credit:", "credits:"),
        ("exam", "title: 2027\nminutes: 5\nquestions: [a]\n", "minutes:", "minuets:"),
        ("exam", "title: T\nquestions: [{use: a, id: 1, points: 2}]\n", "points:", "pionts:"),
        ("exam", "title: T\npoll:\nquestions: [a]\n", "poll:", "poll: {fre: 1}"),
    ],
    ids=lambda value: value[:12],
)
def test_a_misspelt_field_or_value_does_not_meet_the_schema(name, text, right, wrong):
    for schema in (committed(name), current(name)):
        assert complaints(schema, text) == []
        assert len(complaints(schema, text.replace(right, wrong))) == 1

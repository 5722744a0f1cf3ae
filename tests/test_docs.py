import multiprocessing
import re
import shlex
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import click
import pytest

from quizgen.cli import main
from quizgen.importers.formats import FORMATS
from quizgen.targets.registry import TARGETS
from quizgen.workflows.build import DEFAULT_TARGETS
from tests import page_reader
from tests.writing import write

ROOT = Path(__file__).parents[1]
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}
PRELOADED = ["pytest", "tests.page_reader", "quizgen.folders.building", "quizgen.folders.grading"]


def read(page, folder):
    """Follow a page in a process of its own, forked from one that has done nothing but import quizgen."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(PRELOADED)
    with ProcessPoolExecutor(1, context) as process:
        process.submit(page_reader.follow, page, folder).result()


def commands(group=main):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command) if isinstance(command, click.Group) else [command]


def assert_is_usage(line):
    """The line names a command, and only options that the command has."""
    command, words = main, shlex.split(line, comments=True)[1:]
    while isinstance(command, click.Group) and not words[0].startswith("-"):
        command = command.get_command(None, words.pop(0))
        assert command, line
    known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
    assert {word.split("=")[0] for word in words if word.startswith("--")} <= known | {"--help"}, line


@pytest.mark.parametrize("name", [name for name, page in PAGES.items() if page_reader.blocks(page)])
@pytest.mark.slow
def test_the_examples_of_a_page_do_what_it_says(name, tmp_path):
    read(PAGES[name], tmp_path)
    for language, text in page_reader.blocks(PAGES[name]):
        for line in re.findall(r"^quizgen .*", text.replace("\\\n", ""), re.M) if language == "sh" else ():
            assert_is_usage(line)


@pytest.mark.slow
def test_an_example_with_the_wrong_output_is_caught(tmp_path):
    page = write(tmp_path / "page.md", '```console\n$ quizgen solve "2^10"\n1000\n```\n')
    with pytest.raises(AssertionError, match="does not print '1000'"):
        read(page, tmp_path)


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_files(name):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[name].read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\(([^):#]+)[)#]", prose)
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_to_headings(name):
    for target, anchor in re.findall(r"\]\(([^):#]*)#([^)]+)\)", PAGES[name].read_text(encoding="utf-8")):
        text = (PAGES[name].parent / (target or name)).read_text(encoding="utf-8")
        headings = [re.sub(r"[^\w -]", "", heading).lower() for heading in re.findall(r"(?m)^#+ (.*)", text)]
        assert anchor in [heading.replace(" ", "-") for heading in headings], target


def test_the_readme_lists_every_page():
    readme = PAGES["README.md"].read_text(encoding="utf-8")
    assert [name for name in PAGES if name != "README.md" and f"(docs/{name})" not in readme] == []


@pytest.mark.parametrize("command", list(commands()), ids=lambda command: command.name)
def test_each_commands_help_has_an_example(command):
    examples = re.findall(r"^ +(quizgen .*)", command.help.partition("Example")[2], re.M)
    assert examples
    for line in examples:
        assert_is_usage(line)


def test_help_names_every_target_and_format_of_the_registries(run):
    text = " ".join(run("build", "--help").output.split())
    offered, default = re.search(r"--to TARGET (.*?)\. By default (.*?)\.", text).groups()
    assert set(re.findall(r"[a-z-]+", offered.replace("- ", "-"))) - {"or"} == set(TARGETS)
    assert default.split(" and ") == list(DEFAULT_TARGETS)
    assert all(entry.title in " ".join(run("import", "--help").output.split()) for entry in FORMATS)

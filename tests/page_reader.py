"""Follow a page of the docs, as its reader would.

- A block whose first line is a comment that names a file is saved as that file. A `diff` block changes one line.
- In a `console` block, each `$` line is run, and must print each line below it. `...` stands for any text.
- A `python` block is run, and a `yaml` block must parse. An `sh` block needs a server or the reader's own files.
"""

import os
import re
import shlex
from pathlib import Path

import yaml
from click.testing import CliRunner
from markdown_it import MarkdownIt

from quizgen.cli import main


def blocks(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


def output_of(line):
    program, *words = shlex.split(line, comments=True)
    if program == "cd":
        os.chdir(*words)
        return ""
    assert program == "quizgen", f"cannot run: {line}"
    words, saved = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == 0, f"{line}\n{result.output}"
    if saved:
        Path(saved).write_text(result.stdout, encoding="utf-8")
    return result.output


def follow_console(text):
    for line, *shown in (step.splitlines() for step in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.M)[1:]):
        printed = output_of(line)
        for wanted in shown:
            pattern = ".*".join(re.escape(" ".join(piece.split())) for piece in wanted.split("..."))
            assert re.search(pattern, " ".join(printed.split())), f"{line}\ndoes not print {wanted!r}, but:\n{printed}"


def follow(page, folder):
    os.chdir(folder)
    names = {}
    for language, text in blocks(page):
        if named := re.match(r"(?:#|%|//) ([\w/.-]+\.(yaml|py|csv|tex|gift))\n", text):
            path = Path(named[1])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text[named.end() :] if named[2] == "csv" else text, encoding="utf-8")
        elif language == "console":
            follow_console(text)
        elif language == "diff":
            name, old, new = re.fullmatch(r"--- (.*)\n-(.*)\n\+(.*)\n", text).groups()
            Path(name).write_text(Path(name).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
        elif language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "yaml":
            yaml.safe_load(text)

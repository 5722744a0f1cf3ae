"""Write the pages and schemas that come from the code. Run it with `make docs`."""

import inspect
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from quizgen.authoring.banks import SHIPPED, all_questions, files_in, id_in, is_question, load_exam, open_document
from quizgen.authoring.exams import Item
from quizgen.authoring.schemas import SCHEMAS, json_schema
from quizgen.expressions.formulas import symbol
from quizgen.expressions.language import BUILTINS
from quizgen.expressions.latex import latex
from quizgen.solvers.families import CATEGORICAL, FAMILIES
from quizgen.solvers.registry import SOLVERS, Solver

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by docs/generate.py. Change the source, then run `make docs`. -->"

# A section's title, and the modules of quizgen.solvers that it covers.
SECTIONS = {
    "Bounds for a finite class": ("bounds",),
    "Bounds by VC dimension": ("vc_bounds",),
    "Counting": ("counting",),
    "Hypothesis classes": tuple(
        f"classes.{name}" for name in ("line", "linear", "shapes", "stumps", "unbounded", "listed")
    ),
    "Measures of a class": ("classes.measures",),
    "Estimation": ("estimation", "priors"),
    "Derivations": ("densities", "likelihoods", "calculus"),
}
PLAIN_FUNCTIONS = {
    "ln(x) log2(x) log10(x) log(x,base)": "logarithms. `log(x)` is natural",
    "exp(x) sqrt(x) abs(x)": "as usual",
    "sin(x) cos(x) tan(x)": "of an angle in radians",
    "ceil(x) floor(x) round(x,decimals)": "a rounded value. Halves go away from zero, and `decimals` is 0 by default",
    "factorial(n) binomial(n,k) comb(n,k)": "n! for n up to 1,000, and n choose k under two names",
    "min(list) max(list)": "the least or greatest of a list, or of several arguments",
    "sum(list) prod(list) mean(list) median(list) len(list)": "as usual",
    "sorted(list) distinct(list)": "the list in rising order, or without repeats",
    "count(list,value) index(list,value)": "how often a value occurs, or where it first does, from 0",
    "range(start,stop)": "the whole numbers from `start`, or from 0, to `stop` − 1",
    "at(formula,x=value)": "the formula with values in place of the named symbols",
}
VERSIONS = {"vc_realizable": ("blumer", "mitchell")}
FOLDERS = {
    "pac": "Finite classes",
    "vc": "VC dimension",
    "mle": "Maximum likelihood",
    "map": "MAP estimation",
    "concepts": "Concepts",
}
GREEK = {
    "rate": "lambda",
    "scale": "b",
    "mean": "mu",
    "location": "mu",
    "variance": "v",
    "upper": "theta",
    "shape": "alpha",
}


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    def line(cells: Iterable[str]) -> str:
        # A bar ends a cell even inside math, where `\|` would be a double bar.
        cells = [re.sub(r"\$[^$]+\$", lambda math: math[0].replace("|", r"\vert{}"), cell) for cell in cells]
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    header = list(header)
    return "\n".join([line(header), "|" + "---|" * len(header), *map(line, rows)])


def code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def paragraph(text: str) -> str:
    return textwrap.fill(text, 120, break_long_words=False, break_on_hyphens=False)


def signature(solver: Solver) -> str:
    def written(one: inspect.Parameter) -> str:
        if one.kind is one.VAR_KEYWORD:
            return "name=…"
        return one.name + {one.empty: "", None: "?"}.get(one.default, f"={one.default}")

    return f"{solver.name}({', '.join(map(written, solver.signature.parameters.values()))})"


def summary(solver: Solver) -> str:
    """Return a solver's docstring as a statement of what it gives."""
    text = " ".join(inspect.getdoc(solver.function).split())
    text = re.sub(r"^(Return|Say) ", "", text)
    return text[0].upper() + text[1:]


def solver_entry(solver: Solver) -> Iterator[str]:
    yield f"### `{signature(solver)}`"
    yield paragraph(summary(solver))
    if isinstance(solver.latex, str) and solver.latex:
        yield f"$${solver.latex}$$"
    for version in VERSIONS.get(solver.name, ()):
        yield f'`"{version}"`: ${solver.general_formula(1, 0.1, 0.1, version)}$'
    limits = [(name, one.description) for name, one in solver.domains.items() if one.description != "any value"]
    if limits:
        alike = groupby(limits, key=lambda limit: limit[1])
        yield "Arguments: " + "; ".join(f"{code(name for name, _ in names)} ({what})" for what, names in alike) + "."
    marks = {one.name: " †" if one.rounding else " ‡" if one.rare else "" for one in solver.mistakes}
    mistakes = table(("mistake", "feedback"), ((f"`{one.name}`{marks[one.name]}", one.say) for one in solver.mistakes))
    yield f"<details><summary>{len(solver.mistakes)} mistakes</summary>\n\n{mistakes}\n\n</details>"


def section(title: str, solvers: list[Solver]) -> Iterator[str]:
    yield f"## {title}"
    if plain := [one for one in solvers if not one.mistakes]:
        yield table(("function", "gives"), ((f"`{signature(one)}`", summary(one)) for one in plain))
    for solver in solvers:
        if solver.mistakes:
            yield from solver_entry(solver)


def families() -> Iterator[str]:
    def row(name: str) -> tuple[str, ...]:
        family = FAMILIES[name]
        letters = {parameter: symbol(GREEK.get(parameter, parameter)) for parameter in family.parameters}
        parameters = [
            f"`{one}` ${latex(letters[one])}$: {domain.description}" for one, domain in family.parameters.items()
        ]
        density = latex(family.density(symbol("x"), *letters.values()))
        return f'`"{name}"`', family.support.description, "; ".join(parameters), f"${density}$"

    yield "## Families"
    last = (f'`"{CATEGORICAL}"`', "a number or a word", "a probability for each category", "no formula")
    yield table(("family", "each observation", "parameters", "density"), [*map(row, FAMILIES), last])


def plain_functions() -> Iterator[str]:
    listed = {call.partition("(")[0] for calls in PLAIN_FUNCTIONS for call in calls.split()}
    if differing := listed ^ (BUILTINS.keys() - SOLVERS.keys()):
        raise SystemExit(f"PLAIN_FUNCTIONS and the language differ in {code(sorted(differing))}.")
    yield "## Plain functions"
    yield paragraph(
        "These bring no mistakes. The operators are `+ - * / // % ^`, the comparisons, `and`, `or`, `not`, `in` and "
        "`a if test else b`. The constants are `pi`, `e`, `inf`, `true` and `false`. Arithmetic on a list applies to "
        "each entry. Decimals and fractions are exact, and other values carry 70 digits."
    )
    rows = ((code(call.replace(",", ", ") for call in calls.split()), what) for calls, what in PLAIN_FUNCTIONS.items())
    yield table(("function", "gives"), rows)


def solver_reference() -> Iterator[str]:
    shipped = [one for one in SOLVERS.values() if one.is_shipped]
    by_module = {one.function.__module__.removeprefix("quizgen.solvers."): [] for one in shipped}
    for solver in shipped:
        by_module[solver.function.__module__.removeprefix("quizgen.solvers.")].append(solver)
    sections = {title: [one for name in names for one in by_module.pop(name)] for title, names in SECTIONS.items()}
    if by_module:
        raise SystemExit(f"SECTIONS lacks {code(by_module)}.")
    yield "# Solvers"
    yield paragraph(
        "A question's steps, and `quizgen solve`, can call every function on this page. A [plug-in](plugins.md) adds "
        "more. An argument marked `?` is optional."
    )
    yield '```console\n$ quizgen solve "finite_realizable(conjunctions(10), 0.1, 0.01)"\n156\n```'
    yield paragraph(
        "A solver's mistakes become the distractors of a choice, and diagnose a typed answer. A mistake is left out "
        "where it does not apply or gives the key. A question changes one under `mistakes`, by the name "
        "`STEP.MISTAKE`. One marked † is a slip in rounding, and never a distractor. One marked ‡ is drawn as a "
        "distractor less often."
    )
    contents = [
        (f"[{title}](#{title.lower().replace(' ', '-')})", code(one.name for one in solvers))
        for title, solvers in sections.items()
    ]
    contents += [
        ("[Families](#families)", "the distributions that estimation and derivations know by name"),
        ("[Plain functions](#plain-functions)", "operators, logarithms, rounding and lists"),
    ]
    yield table(("section", "holds"), contents)
    for title, solvers in sections.items():
        yield from section(title, solvers)
    yield from families()
    yield from plain_functions()


def linked(name: str) -> str:
    return f"[`{name}`](../question_banks/{name}.yaml)"


def item_text(item: Item) -> str:
    names = code(question.id for question in item.questions)
    text = f"{item.entry.pick or 1} of {names}" if item.entry.pool else names
    return f"{text} as a {item.entry.as_kind}" if item.entry.as_kind else text


def catalogue() -> Iterator[str]:
    questions = all_questions()
    yield "# The question bank"
    yield paragraph(
        f"quizgen ships {len(questions)} questions. Name one by its id in an exam or a poll, or copy its file and "
        "change it. `quizgen list --tag TAG` filters them, and `quizgen preview ID` shows a variant with its solution."
    )
    folders = {name: list(found) for name, found in groupby(questions, key=lambda one: one.id.partition("/")[0])}
    for folder in dict.fromkeys([*FOLDERS, *folders]):
        yield f"## {FOLDERS.get(folder, folder)}"
        rows = (
            (
                linked(one.id),
                one.title,
                ", ".join(part.kind for part in one.fields.parts.values()),
                ", ".join(one.fields.tags),
            )
            for one in folders[folder]
        )
        yield table(("id", "title", "parts", "tags"), rows)
    exams = {
        id_in(SHIPPED, path): load_exam(path) for path in files_in(SHIPPED) if not is_question(open_document(path))
    }
    yield "## Exams and polls"
    yield "Give an exam's id to `quizgen build`, and a poll's to `quizgen poll export`."
    rows = (
        (linked(name), "poll" if exam.fields.poll else "exam", exam.fields.title, "; ".join(map(item_text, exam.items)))
        for name, exam in exams.items()
    )
    yield table(("id", "kind", "title", "questions"), rows)


def pages() -> dict[str, str]:
    """Return each page's text, under its path in the repository."""
    blocks = {"docs/solvers.md": solver_reference(), "docs/catalogue.md": catalogue()}
    return {path: "\n\n".join([NOTICE, *text]) + "\n" for path, text in blocks.items()}


def main() -> None:
    schemas = {
        f"schemas/{name}.json": json.dumps(json_schema(name), indent=2, ensure_ascii=False) + "\n" for name in SCHEMAS
    }
    for path, text in (pages() | schemas).items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
        print(path)


if __name__ == "__main__":
    main()

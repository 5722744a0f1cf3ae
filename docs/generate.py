"""Write the pages and schemas that come from the code. Run it with `make docs`."""

import inspect
import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from quizgen.banks import SHIPPED, all_questions, files_in, id_in, is_question, open_document
from quizgen.expressions.display import text
from quizgen.expressions.formulas import symbol
from quizgen.expressions.language import BUILTINS
from quizgen.expressions.latex import latex
from quizgen.schemas import SCHEMAS, json_schema
from quizgen.solvers.calls import Solver
from quizgen.solvers.families import CATEGORICAL, FAMILIES
from quizgen.solvers.registry import SHIPPED_ONLY

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by docs/generate.py. Change the source, then run `make docs`. -->"

# A page of the solver reference: its title, then the modules of quizgen.solvers that it covers.
UNITS = {
    "trees": ("Decision trees", "units.trees", "units.id3"),
    "knn": ("Nearest neighbours", "units.neighbours"),
    "perceptron": ("The perceptron and margins", "units.perceptron"),
    "regression": ("Regression and gradient descent", "units.regression"),
    "logistic": ("Logistic regression", "units.logistic"),
    "networks": ("Neural networks", "units.networks"),
    "deep": ("Deep learning", "units.deep"),
    "bayes": ("Naive Bayes", "units.bayes"),
    "graphical": ("Graphical models", "units.graphs", "units.hmm"),
    "rl": ("Reinforcement learning", "units.rl", "units.policies"),
    "clustering": ("Clustering", "units.clustering", "units.hierarchy"),
    "pca": ("Principal components", "units.pca"),
    "evaluation": ("Evaluation", "units.evaluation"),
    "ensembles": ("Ensembles", "units.ensembles"),
    "kernels": ("Kernels", "units.kernels"),
    "sequences": ("Recurrent networks and language models", "units.sequences"),
    "recommenders": ("Recommenders", "units.recommenders"),
    "fairness": ("Fairness measures", "units.fairness"),
    "pac": ("Finite classes", "bounds", "counting"),
    "vc": (
        "VC dimension",
        *(f"classes.{name}" for name in ("line", "linear", "shapes", "stumps", "unbounded", "listed", "measures")),
        "vc_bounds",
    ),
    "mle": ("Maximum likelihood", "estimation", "densities", "likelihoods", "calculus"),
    "map": ("MAP estimation", "priors"),
}
PLAIN_FUNCTIONS = {
    "ln(x) log2(x) log10(x) log(x,base)": "logarithms. `log(x)` is natural",
    "exp(x) sqrt(x) abs(x)": "as usual",
    "sin(x) cos(x) tan(x)": "of an angle in radians",
    "ceil(x) floor(x) round(x,decimals)": "a rounded value. Halves go away from zero, and `decimals` is 0 by default",
    "factorial(n) binomial(n,k) comb(n,k)": "n! for n up to 1,000, and n choose k under two names",
    "min(list) max(list)": "the least or greatest of a list, or of several arguments",
    "sum(list) prod(list) mean(list) median(list) len(list)": "as usual",
    "var(list,ddof) std(list,ddof)": "the variance and its root. They divide by the length less `ddof`, 0 by default",
    "power(x,k) multiply(x,y)": "`x^k` and `x * y`, for each entry even of a square matrix",
    "sorted(list) distinct(list)": "the list in rising order, or without repeats",
    "count(list,value) index(list,value)": "how often a value occurs, or where it first does, from 0",
    "range(start,stop)": "the whole numbers from `start`, or from 0, to `stop` − 1",
    "zip(a,b,…) concat(a,b,…)": "the lists' entries side by side, or end to end. `concat` also takes single values",
    "argmax(list) argmin(list)": 'the position, from 0. Two equal best entries are a tie, unless `ties="first"`',
    "subsets(list)": "every subset of up to 10 entries, the smallest first",
    "any(list) all(list)": "whether some, or all, of the entries are true",
    "sigmoid(x) tanh(x) relu(x) sign(x)": "the activation of each entry. `sign(0)` is 0",
    "softmax(v)": "a vector's exponentials as shares of their sum. A matrix is taken row by row",
    "dot(u,v) outer(u,v) norm(v,p)": "the two products of vectors, and the length. `p` is 2 by default, "
    "and may be `inf`. A matrix has the Frobenius norm",
    "diag(v) ones(n)": "a vector as a diagonal matrix, or a matrix's diagonal; a vector of `n` ones",
    "transpose(A) inverse(A) det(A) trace(A)": "as usual. A vector is its own transpose",
    "column(A,j) identity(n)": "column `j`, from 0, as a vector; the identity matrix of side `n`",
    "at(formula,x=value)": "the formula with values for the named symbols. Lists stand for vectors and matrices",
}
VERSIONS = {"vc_realizable": ("blumer", "mitchell")}
FOLDERS = {folder: title for folder, (title, *_) in UNITS.items()} | {
    "concepts": "Concepts of learning theory",
    "code": "Code",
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
        if one.default in (one.empty, None):
            return one.name + "?" * (one.default is None)
        return f'{one.name}="{one.default}"' if isinstance(one.default, str) else f"{one.name}={text(one.default)}"

    return f"{solver.name}({', '.join(map(written, solver.signature.parameters.values()))})"


def summary(solver: Solver) -> str:
    """Return a solver's docstring as a statement of what it gives."""
    text = " ".join(inspect.getdoc(solver.function).split())
    text = re.sub(r"^(Return|Say) ", "", text)
    return text[0].upper() + text[1:]


def solver_entry(solver: Solver) -> Iterator[str]:
    yield f"## `{signature(solver)}`"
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


def unit_page(unit: str, solvers: list[Solver]) -> Iterator[str]:
    title = UNITS[unit][0]
    yield f"# {title}"
    yield paragraph(
        "These are the [solvers](../solvers.md) of this unit. Its [questions](../catalogue.md) show them in use."
    )
    if plain := [one for one in solvers if not one.mistakes]:
        yield table(("function", "gives"), ((f"`{signature(one)}`", summary(one)) for one in plain))
    for solver in solvers:
        if solver.mistakes:
            yield from solver_entry(solver)
    if unit == "mle":
        yield from families()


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
    if differing := listed ^ (BUILTINS.keys() - SHIPPED_ONLY.solvers.keys() - {"@"}):
        raise SystemExit(f"PLAIN_FUNCTIONS and the language differ in {code(sorted(differing))}.")
    yield "## Plain functions"
    yield paragraph(
        "These bring no mistakes. The operators are `+ - * / // % ^ @`, the comparisons, `and`, `or`, `not`, `in` and "
        "`a if test else b`. The constants are `pi`, `e`, `inf`, `true` and `false`. Arithmetic on a list applies to "
        "each entry. Decimals and fractions are exact, and other values carry 70 digits."
    )
    rows = ((code(call.replace(",", ", ") for call in calls.split()), what) for calls, what in PLAIN_FUNCTIONS.items())
    yield table(("function", "gives"), rows)


def solvers_by_unit() -> dict[str, list[Solver]]:
    by_module: dict[str, list[Solver]] = {}
    for solver in SHIPPED_ONLY.all_solvers().values():
        by_module.setdefault(solver.function.__module__.removeprefix("quizgen.solvers."), []).append(solver)
    units = {unit: [one for name in names for one in by_module.pop(name)] for unit, (_, *names) in UNITS.items()}
    if by_module:
        raise SystemExit(f"UNITS lacks {code(by_module)}.")
    return units


def solver_index(units: dict[str, list[Solver]]) -> Iterator[str]:
    yield "# Solvers"
    yield paragraph(
        "A question's steps, and `quizgen solve`, can call every function on this page and on those of the units. A "
        "[plug-in](plugins.md) adds "
        "more. An argument marked `?` is optional."
    )
    yield '```console\n$ quizgen solve "finite_realizable(conjunctions(10), 0.1, 0.01)"\n156\n```'
    yield paragraph(
        "A solver's mistakes become the distractors of a choice, and diagnose a typed answer. A mistake is left out "
        "where it does not apply or gives the key. A question changes one under `mistakes`, by the name "
        "`STEP.MISTAKE`. One marked † is a slip in rounding, and never a distractor. One marked ‡ is drawn as a "
        "distractor less often."
    )
    yield paragraph(
        "`X` has a row for each example. Indices count from 0, and a network's layers from 1. Where a value would rest "
        "on a [tie](questions.md#ties), the solver says so and the draw is made again."
    )
    yield "\n".join(f"- [{UNITS[unit][0]}](solvers/{unit}.md)" for unit in units)
    yield from plain_functions()


def linked(name: str, text: str) -> str:
    return f"[{text}](../question_banks/{name}.yaml)"


def listing_rows(names: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    """Yield each folder's name, its number of files, and links to them."""
    for folder, found in groupby(names, key=lambda name: name.partition("/")[0]):
        links = [linked(name, name.partition("/")[2]) for name in found]
        yield folder, str(len(links)), ", ".join(links)


def catalogue() -> Iterator[str]:
    questions = all_questions()
    yield "# The question bank"
    yield paragraph(
        f"quizgen ships {len(questions)} questions. An id is a folder and a name, as in `vc/rays`. Use one in an "
        "exam or a poll, or copy its file and change it. `quizgen list` gives their titles, and `quizgen preview ID` "
        "shows a variant with its solution."
    )
    rows = sorted(listing_rows(question.id for question in questions), key=lambda row: list(FOLDERS).index(row[0]))
    yield table(("topic", "count", "names"), ((f"{FOLDERS[folder]}: `{folder}/`", *rest) for folder, *rest in rows))
    yield "## Exams, homework and polls"
    yield "Give their ids to `quizgen build` or `quizgen poll export`, or use them in a [course](course.md)."
    ready = sorted(id_in(SHIPPED, path) for path in files_in(SHIPPED) if not is_question(open_document(path)))
    yield table(("folder", "count", "names"), ((f"`{folder}/`", *rest) for folder, *rest in listing_rows(ready)))


def pages() -> dict[str, str]:
    """Return each page's text, under its path in the repository."""
    units = solvers_by_unit()
    blocks = {"docs/solvers.md": solver_index(units), "docs/catalogue.md": catalogue()}
    blocks |= {f"docs/solvers/{unit}.md": unit_page(unit, solvers) for unit, solvers in units.items()}
    return {path: "\n\n".join([NOTICE, *text]) + "\n" for path, text in blocks.items()}


def main() -> None:
    schemas = {
        f"schemas/{name}.json": json.dumps(json_schema(name), indent=2, ensure_ascii=False) + "\n" for name in SCHEMAS
    }
    for path, content in (pages() | schemas).items():
        (ROOT / path).parent.mkdir(exist_ok=True)
        (ROOT / path).write_text(content, encoding="utf-8", newline="\n")
        print(path)


if __name__ == "__main__":
    main()

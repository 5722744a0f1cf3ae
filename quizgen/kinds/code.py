"""A part that is answered with a Python function. Each of its cases is a draw of the question's params."""

from __future__ import annotations

import keyword
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field

from quizgen.authoring.fields import Source, Words
from quizgen.authoring.question_fields import PartChecker
from quizgen.expressions.language import BUILTINS, parse
from quizgen.kinds.code_cases import CaseDealer, blind_passes
from quizgen.kinds.text import WithRubric
from quizgen.marking.kinds.code import Case, CodeRule, parse_case
from quizgen.marking.program_values import show_value
from quizgen.prose.markdown import as_code, as_code_block
from quizgen.variants.context import PartContext
from quizgen.variants.model import Part

_PIP_NAMES = {"sklearn": "scikit-learn"}
_WIDTH, _LONGEST_INPUT = 72, 900
_MOST_BLIND_SHARE = 0.7


class Code(WithRubric):
    takes_file = True
    example = "function: double, inputs: [n], answer: 2 * n, cases: 3"
    function: str = ""
    """The name of the function that students write."""
    inputs: Words = []
    """The params or steps that it is given, in order. Lists arrive as numpy arrays."""
    answer: Source | None = None
    """What it must return: a step's name, or an expression."""
    accept: Source | None = None
    """A condition on `response` that any right result meets. `answer` is then one such result."""
    cases: Annotated[int, Field(ge=1, le=200)] = 20
    """How many hidden cases it is marked on."""
    examples: Annotated[int, Field(ge=0, le=10)] = 2
    """How many further cases students see."""
    floats: Words = []
    """Inputs that arrive as floats although their values are whole."""
    libraries: Words = ["numpy"]
    """What may be imported beside the standard library, by the names that pip knows."""
    starter: str = ""
    """The program that students begin with. By default, the function's first line."""
    seconds: Annotated[float, Field(ge=1, le=120)] = 10.0
    """CPU time for all the cases together. One call may take a tenth of it."""
    rel_tol: Annotated[float, Field(ge=0, le=1)] = CodeRule.rel_tol
    abs_tol: Annotated[float, Field(ge=0, le=1e6)] = CodeRule.abs_tol

    @property
    def leads(self) -> bool:
        return False

    @property
    def uses_own_draw(self) -> bool:
        return False

    def key_source(self, names: Collection[str]) -> str | None:
        return self.answer

    def check(self, checker: PartChecker) -> None:
        for name in ("function", "inputs", "answer"):
            checker.require(name)
        for field, names in (("function", [self.function]), ("inputs", self.inputs)):
            for name in names:
                if not name.isidentifier() or keyword.iskeyword(name) or names.count(name) > 1:
                    raise checker.error(f'cannot use "{name}" as a name in Python, or uses it twice.', field)
        for name in self.inputs:
            checker.expression(name, "inputs")
        for name in set(self.floats) - set(self.inputs):
            raise checker.error(f'lists "{name}" under "floats", but not under "inputs".', "floats")
        for name in self.libraries:
            if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
                raise checker.error(f'allows "{name}", which is not the name of a library.', "libraries")
        if self.accept:
            checker.expression(self.accept, "accept", also=["response"])
            for name in sorted(parse(self.accept).calls - BUILTINS.keys()):
                raise checker.error(f'calls "{name}" in "accept", where only plain functions are allowed.', "accept")
        if self.rubric and self.rubric_total >= self.points:
            message = f"has a rubric that earns {self.rubric_total:g} of {self.points:g} points."
            raise checker.error(f'{message} The cases earn the rest, so raise "points".', "rubric")
        super().check(checker)

    def build(self, asked: PartContext[Self]) -> Part:
        libraries = tuple(sorted({_PIP_NAMES.get(name.lower(), name.lower()) for name in self.libraries}))
        signature = f"def {self.function}({', '.join(self.inputs)}):"
        imports = "import numpy as np\n\n\n" if "numpy" in libraries else ""
        rule = CodeRule(
            function=self.function,
            parameters=tuple(self.inputs),
            starter=self.starter or f"{imports}{signature}\n    ...\n",
            libraries=libraries,
            seconds=self.seconds,
            rel_tol=self.rel_tol,
            abs_tol=self.abs_tol,
            accept=self.accept or "",
            tested_share=1 - self.rubric_total / self.points if self.rubric_total else 1.0,
        )
        examples, hidden = CaseDealer(asked, rule, self.floats, self.cases).deal(self.examples)
        wrong = tuple(
            asked.wrong(mistake.name, (mistake,))
            for mistake in asked.solved.mistakes_reaching(asked.name)
            if any(case.wrong.get(mistake.name) is not None for case in map(parse_case, hidden))
        )
        rule = replace(rule, cases=(*examples, *hidden), examples=len(examples), wrong=wrong)
        shown = "\n\n".join([f"{signature} ...", *(self._example(parse_case(case)) for case in examples)])
        part = asked.part(rule, _instruction(self.function, libraries))
        ask = (part.ask.rstrip() + as_code_block(shown)).strip()
        return replace(part, ask=ask, rubric=self.rubric_items(asked))

    def _example(self, case: Case) -> str:
        given = zip(self.inputs, case.inputs, strict=True)
        lines = [f"{name} = {show_value(value, digits=17, most=_LONGEST_INPUT)}" for name, value in given]
        wrapped = [textwrap.fill(line, _WIDTH, subsequent_indent="    ") for line in lines]
        returns = f"{'may return' if self.accept else 'returns'} {show_value(case.key, most=_LONGEST_INPUT)}"
        comment = textwrap.fill(returns, _WIDTH, initial_indent="# ", subsequent_indent="#   ")
        return "\n".join([*wrapped, f"{self.function}({', '.join(self.inputs)})", comment])

    def weaknesses(self, asked: PartContext[Self], part: Part) -> Iterator[str]:
        assert isinstance(part.rule, CodeRule)
        pool = CaseDealer(asked, part.rule, self.floats, self.cases).whole_pool()
        for program, share in blind_passes(part.rule, pool):
            if share > _MOST_BLIND_SHARE:
                yield f"a program that {program} passes {share:.0%} of the cases. Widen the params."


def _instruction(function: str, libraries: tuple[str, ...]) -> str:
    allowed = ", ".join(libraries) + " and the standard library" if libraries else "only the standard library"
    arrays = " Lists arrive as numpy arrays." if "numpy" in libraries else ""
    return f"Write {as_code(function)} in Python, with {allowed}.{arrays}"

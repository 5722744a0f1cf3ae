"""The shipped code questions, against programs that were written apart from their steps."""

import json

import numpy as np
import pytest

from quizgen.banks import SHIPPED, all_questions, load_exam
from quizgen.marking.programs import CallResult, ProgramRun
from quizgen.sandbox import harness
from quizgen.sandbox.running import run_program
from quizgen.variants.generator import VariantGenerator
from tests.code.solutions import SOLUTIONS, program

QUESTIONS = {
    question.id.removeprefix("code/"): question
    for question in all_questions()
    if any(part.kind == "code" for part in question.fields.parts.values())
}


def run_here(text, task):
    """These programs are the tests' own, so they need no sandbox."""
    exec(text, names := {})
    with np.errstate(all="ignore"):
        outputs = [harness._call(names[task.function], json.loads(inputs), True) for inputs in task.inputs]
    return ProgramRun(tuple(map(CallResult, outputs)))


def test_every_unit_has_code_and_each_homework_has_written_and_code_parts():
    assert QUESTIONS.keys() == SOLUTIONS.keys() and len(QUESTIONS) >= 20
    assert len({question.fields.tags[1] for question in QUESTIONS.values()}) >= 14
    for name in ("trees", "logistic", "network"):
        exam = load_exam(SHIPPED / f"homework/{name}-in-code.yaml")
        kinds = {part.kind for question in exam.questions.values() for part in question.fields.parts.values()}
        assert "code" in kinds and len(kinds) > 2 and sum(item.entry.points for item in exam.items) == 100


@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_numpy_solution_passes_and_each_mistake_gets_its_diagnosis(sandbox, name):
    [part] = VariantGenerator(QUESTIONS[name], "test").draw("A").parts
    rule = part.rule
    assert rule.judge_run(run_program(program(name), rule.task)).verdict == "correct"
    assert {wrong.answer for wrong in rule.wrong} == SOLUTIONS[name][1].keys()
    for mistake in SOLUTIONS[name][1]:
        mark = rule.judge_run(run_here(program(name, mistake), rule.task))
        assert (mistake, mark.verdict, mark.mistakes) == (mistake, "incorrect", (mistake,))

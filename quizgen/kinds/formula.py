"""A part that is answered by typing a formula."""

from __future__ import annotations

from dataclasses import replace
from typing import Self

from quizgen.expressions.codec import freeze
from quizgen.expressions.display import text
from quizgen.expressions.formulas import Formula, lift, rewrite, symbols_in, walk
from quizgen.expressions.latex import latex, name_latex
from quizgen.kinds.fields import Symbolic
from quizgen.kinds.options import computed
from quizgen.kinds.typed import Typed
from quizgen.marking.kinds.formula import FormulaRule
from quizgen.variants.context import PartContext, is_ordinary
from quizgen.variants.follow_through import follow_through
from quizgen.variants.model import Part
from quizgen.variants.runs import Fault


class FormulaPart(Typed, Symbolic):
    example = "answer: 2*x + 1"

    def as_typed(self, asked: PartContext[Self]) -> Part:
        return typed(asked)


def typed(asked: PartContext[Symbolic]) -> Part:
    return asked.solved.once(("formula", asked.id), lambda: _build(asked))


def _build(asked: PartContext[Symbolic]) -> Part:
    key, constant_in = asked.key, asked.fields.up_to_constant_in
    if not (isinstance(key, Formula) or is_ordinary(key)):
        raise asked.fault(f"the key must be a finite formula, not {text(key)}.", "answer")
    follow = follow_through(asked)
    rule = FormulaRule(
        freeze(key),
        symbols=asked.symbols,
        arrays=asked.arrays,
        is_gradient=asked.is_gradient,
        up_to_constant_in=constant_in,
        wrong=asked.typed_mistakes(),
        follow=follow,
    )
    try:
        as_choice = computed.build(replace(asked, rng=asked.shared_rng))
    except Fault:
        as_choice = None
    return asked.part(
        rule,
        instruction=_instruction(asked),
        answer=rule.key,
        shown_answer=f"${latex(key)}$",
        as_choice=as_choice,
    )


def _instruction(asked: PartContext[Symbolic]) -> str:
    """Name the symbols of all the question's keys, since those of this key alone would be a hint."""
    run, question = asked.solved.run, asked.solved.question
    keys = [run[name] for name in question.answers.values()]
    formulas = [key for key in keys if isinstance(key, Formula)]
    # The size in an identity matrix is not written, so it is no symbol to use.
    bare = (rewrite(key, lambda inner: lift(1) if inner.op in ("identity", "ones") else inner) for key in formulas)
    used = {name for key in bare for name in symbols_in(key)}
    names = [
        f"${name_latex(name)}$" + ("" if name_latex(name) == name else f" (`{name}`)")
        for name in question.symbols
        if name in used
    ]
    listed = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
    sentence = f"Write a formula. It may use {listed}." if names else "Write the exact value."
    is_first = asked.id == next(
        (part for part, name in question.answers.items() if isinstance(run[name], Formula)), None
    )
    if is_first and any(not shape.is_scalar for _, shape in asked.arrays):
        sentence += " Type `A^T` for a transpose, `A^-1` for an inverse, `I` for the identity and `.*` for $\\odot$."
    if any(inner.op == "cases" for key in formulas for inner in walk(key)):
        sentence += " If you need cases, type them as `a if x > 0 else b`."
    if constant_in := asked.fields.up_to_constant_in:
        sentence += f" You may leave out added terms that do not depend on ${name_latex(constant_in)}$."
    return sentence

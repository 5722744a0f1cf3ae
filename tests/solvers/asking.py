"""Asking a solver for its value, and for where each of its mistakes leads."""

import quizgen
import quizgen.solvers
from quizgen.errors import MathError
from quizgen.expressions.formulas import evaluate, lift, symbol
from quizgen.expressions.language import parse
from quizgen.expressions.numbers import INF
from quizgen.expressions.values import force
from quizgen.solvers.calculator import as_python
from quizgen.solvers.registry import FUNCTIONS, SOLVERS, WITH_PLUG_INS

solve = quizgen.solve
SYMBOLS = {
    "x": symbol("x", (0, INF)),
    "theta": symbol("theta", (0, INF)),
    "mu": symbol("mu", (-INF, INF)),
    "p": symbol("p", (0, 1)),
    "n": symbol("n", (20, 50)),
    "S": symbol("S", (1, 19)),
}


def derive(source, functions=FUNCTIONS, **ranges):
    """Evaluate an expression that may hold symbols. `ranges` adds to them, or changes them."""
    names = SYMBOLS | {name: symbol(name, ends) for name, ends in ranges.items()}
    return force(parse(source).evaluate(names, functions))


def at(formula, **values):
    return float(evaluate(lift(formula), {name: parse(repr(value)).evaluate({}) for name, value in values.items()}))


def mistaken(source, **values):
    """Return the value of each mistake that applies to the outermost call, with `values` for any symbols."""
    name, found = source.split("(")[0], {}
    for made in WITH_PLUG_INS.solver(name).mistakes:

        def wrong(*args, made=made, **named):
            return SOLVERS[name].mistaken(made, *args, **named)

        try:
            value = derive(source, FUNCTIONS | {name: wrong})
        except MathError:
            continue
        found[made.name] = at(value, **values) if values else as_python(value)
    return found

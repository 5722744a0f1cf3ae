"""Reading a typed number or formula: dropping its decoration, and keeping every way in which it may be meant."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

from quizgen.errors import MathError
from quizgen.expressions import numbers
from quizgen.expressions.codec import Arrays
from quizgen.expressions.display import as_decimal, source
from quizgen.expressions.formulas import OPERATIONS, Formula, chosen_case, lift, rewrite
from quizgen.expressions.latex import GREEK, latex
from quizgen.expressions.numbers import Number
from quizgen.marking.alternate_readings import other_groupings, other_spellings
from quizgen.marking.formula_spellings import after_respelling, as_nested_cases, before_respelling, with_plain_relations
from quizgen.marking.marks import ReadAs, Unreadable
from quizgen.marking.matrix_meanings import LooseMatrixReader, MatrixReader
from quizgen.marking.meanings import Reader, readings
from quizgen.marking.normalize import respelled
from quizgen.marking.tokens import (
    CASE_FUNCTIONS,
    MATRIX_FUNCTIONS,
    RARE_FUNCTIONS,
    USUAL_FUNCTIONS,
    Lexeme,
    Scanner,
    Vocabulary,
)
from quizgen.marking.work import spend, spend_on

MAX_ANSWER_LENGTH = 4000
MAX_ANSWER_TOKENS = 600
MAX_CHAIN = 5
"""How many sides an answer such as `n = 312/2 = 156` may have."""
MAX_GROUPINGS = 64
"""How many ways of putting in brackets are tried on an answer of up to 60 tokens. A longer one gets fewer."""

_WORK_OF_A_CHARACTER = 5
_DATE = re.compile(r"(19|20)[0-9]{2}([-/][01]?[0-9][-/][0-3]?[0-9])|[0-3]?[0-9][-/][0-3]?[0-9][-/](19|20)[0-9]{2}")
_DAY_AND_MONTH = re.compile(
    r"(?i)[0-3]?[0-9](?:\. ?[^\W\d]{3,}| (?:de )?(?:janv?|januar[iy]?|janvier|janeiro|jän|ene|enero|gen|gennaio|févr?|"
    r"février|fev|febr\w*|mär|märz|mrz|mars|marzo|março|mrt|maart|march|avr|avril|abr|abril|april\w?|mai|mayo|maio|mag|"
    r"maggio|mei|maj|juin|jun[ei]o?|giu|giugno|juil|juillet|jul[iy]o?|lug|luglio|août|ago|agosto|august\w*|sept\w*|set|"
    r"okt\w*|octob\w*|ott|out|novem\w*|déc|dez|dic|d[eéi][cz]\w?emb\w*)\.?)(?:,? [0-9]{2,4})?"
)
_SHORT_DATE = re.compile(r"[0-3]?[0-9]([-/])[0-3]?[0-9]\1[0-9]{2}")
_LIKE_A_DATE = "It looks like a date. A spreadsheet may have made it from a fraction or a decimal."
_NOT_A_LABEL = re.compile(r"(?i)\b(or|not|and)\b|;|[!<>]$|[0-9], ")
_PER_CENT = re.compile(r"(?i)(?<=[0-9]) ?per ?cent\b")
_BEFORE_A_WORD = re.compile(r"(?<=[0-9])(?=[a-z]{6,}$)")
_UNIT = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿ][a-zß-öø-ÿ.-]+|[A-Z]{3,}")
# Words after a number that change its value or hedge it, so that dropping them would misread the answer.
_NOT_A_UNIT = re.compile(
    r"or|and|not|no|nor|but|to|of|plus|minus|times|over|by|squared|cubed|root|power|factorial|negative|less|more|"
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|"
    r"nine)ty|hundred\w*|thou\w*|[mb]il\w*|trillion\w*|bn|dozens?|lakhs?|crores?|hal(f|ves)|thirds?|quarters?|"
    r"(four|fif|six|seven|eigh|nin|ten)ths?|per|pct|percent\w*|repeating|recurring|wrong|nan|inf\w*|eps|(ln|log|sqrt)\w?|"
    r"grand|mi?o|mrd|mn|doubled|tripled|halved|twice|"
    r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|" + "|".join(sorted(GREEK | USUAL_FUNCTIONS | RARE_FUNCTIONS)),
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Reading:
    meanings: tuple[Formula, ...]
    """All must be right for the answer to be. The first is the one by strict precedence."""
    find_fallbacks: Callable[[], Iterable[Formula]]
    is_chain: bool = False
    doubt: str = ""
    """Why a person decides if no reading is right."""

    @cached_property
    def fallbacks(self) -> tuple[Formula, ...]:
        """Less likely meanings, which a right answer never needs. If only one of these is right, a person decides."""
        return tuple(self.find_fallbacks())

    def is_right(self, matches: Callable[[Formula], bool]) -> bool:
        hits = [matches(meaning) for meaning in self.meanings]
        if all(hits):
            return True
        if self.is_chain:
            raise Unreadable("It gives more than one answer.")
        if any(hits) or any(_holds(matches, other) for other in self.fallbacks):
            raise Unreadable("It can be read in two ways, and one of them is right.")
        if self.doubt:
            raise Unreadable(self.doubt)
        return False

    def shown(self) -> ReadAs:
        forms = list(dict.fromkeys(latex(rewrite(meaning, _in_full)) for meaning in self.meanings))
        if len(forms) == 1:
            return ReadAs(forms[0])
        if self.is_chain:
            return ReadAs(r" \quad\text{and}\quad ".join(forms), "It gives more than one answer. Keep only the last.")
        return ReadAs(r" \quad\text{or}\quad ".join(forms), "It can be read in more than one way. Add brackets.")

    @property
    def other_readings(self) -> list[str]:
        return [source(other) for other in (*self.meanings[1:], *self.fallbacks)]

    def may_mean(self, matches: Callable[[Formula], bool]) -> bool:
        return any(_holds(matches, meaning) for meaning in self.meanings + self.fallbacks)


def _holds(matches: Callable[[Formula], bool], formula: Formula) -> bool:
    try:
        return matches(formula)
    except MathError:
        return False


def _in_full(at: Formula) -> Formula:
    """Keep every digit. Prose rounds a long number, which here would show a reading that is not ours."""
    if at.op != "number" or not isinstance(at.value, (int, Fraction)):
        return at
    return Formula("latex", name=as_decimal(at.value) or latex(at.value))


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except MathError as error:
        raise Unreadable(f"It cannot be worked out: {error.message}.") from None
    except RecursionError:
        raise Unreadable("It is nested too deeply.") from None


def read(typed: str, vocabulary: Vocabulary, *, drop_constant: bool = False) -> Reading:
    """Read an answer that is not blank. Words may follow it only if the vocabulary has no symbols."""
    if len(typed) > MAX_ANSWER_LENGTH:
        raise Unreadable(f"An answer may have at most {MAX_ANSWER_LENGTH:,} characters.")
    text = _plain(typed, vocabulary)
    if _DATE.fullmatch(text) or (not vocabulary.has_symbols and _DAY_AND_MONTH.fullmatch(text)):
        raise Unreadable(_LIKE_A_DATE)
    if not vocabulary.has_symbols:
        text = _without_units(text)
    if drop_constant and (constant := re.search(r"\+ ?(C|[Cc]onst|[Cc]onstant)$", text)):
        text = text if constant[1] in vocabulary.symbols else text[: constant.start()]
    *left, last = _sides(text)
    with _as_unreadable():
        meanings = readings(lexemes := _lexemes(last, vocabulary), reader := _reader(vocabulary))
        most = MAX_GROUPINGS * 60 // max(60, len(lexemes))
        groupings = list(islice(other_groupings(lexemes), most + 1)) if len(lexemes) > 1 else []
        sides = [_left_side(side, vocabulary, is_first=position == 0) for position, side in enumerate(left)]
    # The first side is usually a label. Keep it as a second reading, for a right derivative followed by "= 0".
    label = sides.pop(0) if sides and vocabulary.has_symbols else []
    chain = [value for side in sides for value in side]

    def fallbacks() -> Iterator[Formula]:
        with _as_unreadable():
            if "," in last:
                with suppress(Unreadable, MathError):
                    yield from _meanings(last, vocabulary, other_commas=True)
            for spelling in other_spellings(typed, last):
                with suppress(Unreadable, MathError):
                    yield from (other for other in _meanings(spelling, vocabulary) if other not in meanings)
            for grouping in groupings[:most]:
                with suppress(Unreadable, MathError):
                    yield from (other for other in readings(grouping, reader) if other not in meanings)
            if vocabulary.arrays:
                with suppress(Unreadable, MathError):
                    yield from (other for other in readings(lexemes, LooseMatrixReader) if other not in meanings)
        yield from label

    doubt = "It can be read in many ways. Add brackets." if len(groupings) > most else ""
    doubt = _LIKE_A_DATE if _SHORT_DATE.fullmatch(last) else doubt
    return Reading((*meanings, *chain), lambda: dict.fromkeys(fallbacks()), bool(chain), doubt)


def _reader(vocabulary: Vocabulary) -> type[Reader]:
    return MatrixReader if vocabulary.arrays else Reader


def _plain(typed: str, vocabulary: Vocabulary) -> str:
    text = with_plain_relations(typed) if vocabulary.has_cases else typed
    if vocabulary.arrays:
        text = before_respelling(text.strip().removeprefix("'"))
    text = respelled(text).removeprefix("'").removesuffix(".").strip()
    if vocabulary.arrays:
        text = after_respelling(text, vocabulary.symbols)
    return as_nested_cases(text) if vocabulary.has_cases else text


def _without_units(text: str) -> str:
    words = _PER_CENT.sub("%", _BEFORE_A_WORD.sub(" ", text)).split(" ")
    while len(words) > 1 and _UNIT.fullmatch(words[-1]) and not _NOT_A_UNIT.fullmatch(words[-1].strip(".-")):
        words.pop()
    return " ".join(words)


def _sides(text: str) -> list[str]:
    sides, depth, start = [], 0, 0
    for sign in re.finditer(r"[=≥≈(){}\[\]]", text):
        depth += (sign[0] in "({[") - (sign[0] in ")}]")
        if sign[0] in "=≥≈" and depth == 0:
            sides.append(text[start : sign.start()].strip())
            start = sign.end()
    if len(sides) >= MAX_CHAIN:
        raise Unreadable("It gives more than one answer.")
    return [*sides, text[start:].strip()]


def _left_side(side: str, vocabulary: Vocabulary, *, is_first: bool) -> list[Formula]:
    """Return the values that stand left of an equals sign, or nothing if it is a label."""
    if _NOT_A_LABEL.search(side):
        raise Unreadable("It is not one plain answer.")
    if not side or re.fullmatch(r"[^\W\d]\w*", side):
        return []
    try:
        return _meanings(side, vocabulary)
    except (Unreadable, MathError):
        if is_first and (vocabulary.has_symbols or re.search(r"[^\W\d]", side)):
            return []
        raise


def _meanings(text: str, vocabulary: Vocabulary, *, other_commas: bool = False) -> list[Formula]:
    return readings(_lexemes(text, vocabulary, other_commas=other_commas), _reader(vocabulary))


def _lexemes(text: str, vocabulary: Vocabulary, *, other_commas: bool = False) -> list[Lexeme]:
    spend(_WORK_OF_A_CHARACTER * len(text))
    lexemes = list(islice(Scanner(text, vocabulary, other_commas=other_commas), MAX_ANSWER_TOKENS + 1))
    if len(lexemes) > MAX_ANSWER_TOKENS:
        raise Unreadable(f"An answer may have at most {MAX_ANSWER_TOKENS} numbers, names and signs.")
    return lexemes


def read_key(key: str, symbols: tuple[str, ...] = (), arrays: Arrays = ()) -> Formula:
    """Read a key that a person typed. A failure is the author's and not the student's, so it is a `MathError`."""
    try:
        functions = USUAL_FUNCTIONS | RARE_FUNCTIONS | CASE_FUNCTIONS | (MATRIX_FUNCTIONS if arrays else frozenset())
        vocabulary = Vocabulary(symbols, functions, arrays, has_cases=True)
        scanner = Scanner(_plain(key, vocabulary), vocabulary)
        return readings([_perhaps_inexact(lexeme) for lexeme in scanner], _reader(vocabulary))[0]
    except Unreadable as error:
        raise MathError(f'the key "{key[:70]}" cannot be read. {error.message}') from None


def _perhaps_inexact(lexeme: Lexeme) -> Lexeme:
    """Take a decimal of about 50 digits for what it is in a key: an irrational number, cut short."""
    is_long = "." in lexeme.text and 45 < len(lexeme.text.partition("e")[0].lstrip("0.")) <= 51
    return (
        lexeme._replace(leaf=lift(numbers.to_decimal(lexeme.leaf.value)))
        if is_long and lexeme.leaf is not None
        else lexeme
    )


def _exact_digits(value: Number) -> int:
    return max(map(abs, value.as_integer_ratio())).bit_length() * 3 // 10 if isinstance(value, (int, Fraction)) else 0


def value_of(formula: Formula, *, in_logarithm: bool = False) -> Number:
    """Return a closed formula's value, unless some part of it runs away. A logarithm may take a huge power."""
    if not formula.args:
        return formula.value
    if formula.op == "cases":
        with _as_unreadable():
            return value_of(chosen_case(formula, bool(value_of(formula.args[0]))))
    with _as_unreadable():
        if formula.op not in OPERATIONS:
            raise MathError(f"{formula.op} needs a vector or a matrix")
        in_logarithm_here = formula.op in ("ln", "log2", "log10") or (in_logarithm and formula.op in ("*", "/"))
        operands = [value_of(arg, in_logarithm=in_logarithm_here) for arg in formula.args]
        spend_on(formula.op, 70)
        spend_on("*", max(map(_exact_digits, operands)))
        value = OPERATIONS[formula.op](*operands)
        if not in_logarithm and not isinstance(value, (int, Fraction)):
            numbers.exact(value)
        return value

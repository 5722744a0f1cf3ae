"""Parts of a question, from answers as other tools hold them: each with its share of the points and its feedback."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from decimal import ROUND_UP, Context, Decimal, InvalidOperation
from typing import NamedTuple

from quizgen.importers.model import Fields, Item, NotTaken, Yaml
from quizgen.prose.markdown import as_text

BLANK = r"\_\_\_\_\_"
_NAME = re.compile(r"(?!(?:True|False|Yes|No)$)[A-Z][a-zà-ÿ]+(?:[ -][A-Z][a-zà-ÿ]+)?")
_NUMBER_KEY = re.compile(r"[-−+]?(?:0|[1-9][0-9]*|[0-9]*\.[0-9]+|(?:0|[1-9][0-9]*),(?![0-9]{3}$)[0-9]+)")
_LAST = re.compile(r"(?i)\W*(all|none|both|neither) of (the above|these)\W*$")


class Answer(NamedTuple):
    text: str
    """Prose for an option, and plain text for a typed answer."""
    credit: Decimal
    """1 for full marks."""
    say: str = ""


class Range(NamedTuple):
    """A numeric answer."""

    value: Decimal
    tolerance: Decimal
    credit: Decimal
    say: str = ""

    def holds(self, other: Range) -> bool:
        return abs(self.value - other.value) + other.tolerance <= self.tolerance


def number(text: str | None, what: str) -> Decimal:
    written = (text or "").strip().replace("−", "-")
    if re.fullmatch(r"-?[1-9][0-9]{0,2},[0-9]{3}", written):
        raise NotTaken(f'its {what}, "{written}", could have a decimal comma or a thousands comma')
    try:
        value = Decimal(written.replace(",", "."))
    except InvalidOperation:
        value = Decimal("NaN")
    if not value.is_finite() or abs(value.adjusted()) > 300:
        raise NotTaken(f'its {what}, "{written[:40]}", is not a number')
    return value


def plain(value: Decimal) -> str:
    """Return a number without trailing zeros, and without an exponent unless it is far from 1."""
    digits = f"{value:f}"
    digits = digits.rstrip("0").rstrip(".") if "." in digits else digits
    return f"{value.normalize():e}" if value and not -12 < value.adjusted() < 25 else digits if value else "0"


def between(low: Decimal, high: Decimal, credit: Decimal, say: str = "") -> Range:
    return Range((low + high) / 2, abs(high - low) / 2, credit, say)


def blank(index: int, count: int) -> str:
    """Return what stands in the text for one of its blanks."""
    return BLANK if count == 1 else f"{BLANK} ({letter(index)})"


def letter(index: int) -> str:
    if index >= len(string.ascii_lowercase):
        raise NotTaken("it has more than 26 parts")
    return string.ascii_lowercase[index]


def best_credit(item: Item, credits: Sequence[Decimal]) -> Decimal:
    best = max(credits, default=Decimal(0))
    if best <= 0:
        raise NotTaken("it has no key")
    if best < Decimal("0.9999"):
        item.note(f"no answer earns full marks. The best, at {plain(best * 100)}%, is now the key. Confirm it")
    return best


def _offered(item: Item, answers: Sequence[Answer]) -> list[Answer]:
    """Leave out the empty boxes that Canvas's editor begins with, and a wrong option that is listed twice."""
    if any(answer.credit > 0 and not answer.text for answer in answers):
        raise NotTaken("its right option is empty")
    kept: dict[str, Answer] = {}
    for answer in (answer for answer in answers if answer.text):
        if answer.text in kept and answer.credit != kept[answer.text].credit:
            raise NotTaken(f'the option "{answer.text[:40]}" is both right and wrong')
        if kept.setdefault(answer.text, answer) is not answer:
            item.note(f'the option "{answer.text[:40]}" was listed twice, and is now listed once')
    return list(kept.values())


def _are_names(texts: Sequence[str]) -> bool:
    """Say whether texts such as "A. Cutler" may begin with initials, and not with the letters of a list."""
    return all(re.match(r"[A-Z]\. ", text) and _NAME.fullmatch(text[3:]) for text in texts)


def are_truth_values(answers: Sequence[Answer]) -> bool:
    return sorted(text.lower() for text in _unlabelled([answer.text for answer in answers])) == ["false", "true"]


def _options(item: Item, answers: Sequence[Answer], right: Sequence[bool], shuffle: bool, *, credit: bool) -> Fields:
    texts = [answer.text for answer in answers]
    # An option that carries its own letter would be lettered twice.
    letters = [
        re.match(rf"(?i)(?:\([a-z]\) )?{one}[.)] +(?=\S)", text)
        for one, text in zip(string.ascii_uppercase, texts, strict=False)
    ]
    is_lettered = len(letters) == len(texts) and all(letters)
    if is_lettered and _are_names(texts):
        item.note(f'the letter in "{texts[0]}" was kept as an initial. Delete it if it only labels the option')
    elif is_lettered:
        texts, shuffle = [text[match.end() :] for text, match in zip(texts, letters, strict=True) if match], False
    options: list[Yaml] = []
    for text, answer, is_right in zip(texts, answers, right, strict=True):
        option: Fields = {"text": text, "correct": "true" * is_right, "say": answer.say}
        if credit and not is_right and answer.credit > 0:
            option["credit"] = plain(min(round(answer.credit, 4), Decimal(1)))
        if shuffle and _LAST.match(text):
            option |= {"correct": str(is_right).lower(), "last": "true"}
        options.append(option)
    return {"shuffle": "false" * (not shuffle), "options": options}


def choice(item: Item, answers: Sequence[Answer], shuffle: bool) -> Fields:
    answers = _offered(item, answers)
    credits = [answer.credit for answer in answers]
    key = credits.index(best_credit(item, credits))
    if min(credits) < 0:
        item.note("a wrong option took points away, and now earns 0")
    words = [text.lower() for text in _unlabelled([answer.text for answer in answers])]
    if are_truth_values(answers) and sorted(credits)[0] <= 0:
        for answer, truth in zip(answers, words, strict=True):
            item.explain(answer.say, f"If you answered {truth}:")
        return {"kind": "true_false", "answer": words[key]}
    return {
        "kind": "choice",
        **_options(item, answers, [index == key for index in range(len(answers))], shuffle, credit=True),
    }


def select(item: Item, answers: Sequence[Answer], shuffle: bool, *, all_or_nothing: bool = False) -> Fields:
    answers = _offered(item, answers)
    if not (shares := [answer.credit for answer in answers if answer.credit > 0]):
        raise NotTaken("it has no key")
    if max(shares) - min(shares) > Decimal("0.01"):
        item.note("its right options had unequal shares of the points, and now have equal ones")
    # Canvas's files hold no costs, and its rule is quizgen's.
    for cost in {-answer.credit for answer in answers if answer.credit <= 0} if sum(shares) < Decimal("1.01") else ():
        if abs(cost - shares[0]) > Decimal("0.01") and (cost or len(shares) > 1):
            item.note(f"a wrong tick cost {plain(round(cost * 100, 1))}%, and now costs as much as a right one earns")
    options = _options(item, answers, [answer.credit > 0 for answer in answers], shuffle, credit=False)
    return {"kind": "select", "scoring": "all_or_nothing" * all_or_nothing, **options}


def word(item: Item, answers: Sequence[Answer], *, patterns: bool = False) -> Fields:
    """With `patterns`, the answers are regular expressions or hold wildcards."""
    best = best_credit(item, [answer.credit for answer in answers if answer.text])
    keys = list(dict.fromkeys(answer.text for answer in answers if answer.credit == best and answer.text))
    if not patterns and all(_NUMBER_KEY.fullmatch(answer.text) for answer in answers):
        return numeric(item, [Range(number(text, "key"), Decimal(0), credit, say) for text, credit, say in answers])
    for answer in answers:
        item.explain(answer.say, f'For "{as_text(answer.text)}":')
        if 0 < answer.credit < best:
            item.note(f'"{answer.text}" earned {plain(answer.credit * 100)}%, which a typed word cannot')
    if patterns:
        item.note("its key is a pattern, so a person now marks it")
        item.explain(", ".join(map(as_text, keys)), "Accepted patterns:")
        return {"kind": "text"}
    return {"kind": "word", "answer": keys[0] if len(keys) == 1 else list(keys)}


def _unlabelled(texts: Sequence[str]) -> list[str]:
    """Drop the letters or numbers of a list that has them all, since it is shuffled and labelled afresh."""
    labels = [re.match(r"(?:[A-Z]|[0-9]{1,2}\\)\. (?=\S)", text) for text in texts]
    found = {label[0].rstrip("\\. ") for label in labels if label}
    is_list = found in (set(string.ascii_uppercase[: len(found)]), {str(n) for n in range(1, len(found) + 1)})
    if not (all(labels) and is_list) or _are_names(texts):
        return list(texts)
    return [text[label.end() :] for text, label in zip(texts, labels, strict=True) if label]


def matching(pairs: Sequence[tuple[str, str]], extra: Sequence[str] = ()) -> Fields:
    """A pair with no left side only offers its right side."""
    extra, pairs = [*(right for _, right in pairs), *extra], [pair for pair in pairs if pair[0]]
    if not pairs:
        raise NotTaken("it has no key")
    rights = _unlabelled([*(right for _, right in pairs), *filter(None, extra)])
    pairs, extra = list(zip(_unlabelled([left for left, _ in pairs]), rights, strict=False)), rights
    unused = [text for text in dict.fromkeys(extra) if text and text not in {right for _, right in pairs}]
    return {"kind": "matching", "pairs": [{"left": left, "right": right} for left, right in pairs], "extra": [*unused]}


def ordering(texts: Sequence[str]) -> Fields:
    if not texts:
        raise NotTaken("it has no key")
    return {"kind": "ordering", "items": [*_unlabelled(texts)]}


def _merged(ranges: Sequence[Range]) -> list[Range]:
    merged: list[Range] = []
    for one in sorted(ranges, key=lambda one: one.value - one.tolerance):
        if not merged or one.value - one.tolerance > merged[-1].value + merged[-1].tolerance:
            merged.append(one)
        elif not merged[-1].holds(one):
            merged[-1] = between(merged[-1].value - merged[-1].tolerance, one.value + one.tolerance, one.credit)
    return sorted(merged, key=lambda one: -one.tolerance)


def _described(one: Range) -> str:
    return plain(one.value) + f" ± {plain(one.tolerance)}" * bool(one.tolerance)


def numeric(item: Item, ranges: Sequence[Range]) -> Fields:
    """The widest right range is the key. Every other answer becomes a mistake, which has the key's tolerance."""
    best = best_credit(item, [one.credit for one in ranges])
    key, *also_right = _merged([one for one in ranges if one.credit == best])
    for one in ranges:
        item.explain(one.say * (one.credit == best))
    if 0 < abs(key.value) <= key.tolerance:
        narrower = key._replace(tolerance=abs(key.value) * Decimal("0.9"))
        item.note(f"{_described(key)} gave full marks for 0, which quizgen refuses. It is now {_described(narrower)}")
        key = narrower
    # A relative tolerance keeps a smaller second answer from accepting everything near zero.
    relative = bool(also_right and key.tolerance) and all(
        one.tolerance * abs(key.value) <= key.tolerance * abs(one.value) and abs(one.value) < abs(key.value)
        for one in also_right
    )
    part: Fields = {"kind": "number", "answer": plain(key.value)}
    if relative:
        # Rounded up, so that the ends of the range stay right.
        part["rel_tol"] = plain(Context(4, ROUND_UP).divide(key.tolerance, abs(key.value)))
    elif key.tolerance or key.value % 1:
        part["abs_tol"] = plain(key.tolerance)
    step = item.free_name("key")
    for one in (*also_right, *(one for one in ranges if one.credit < best and (one.credit > 0 or one.say))):
        earned = f"{_described(one)} earned {plain(max(one.credit, Decimal(0)) * 100)}%"
        if abs(one.value - key.value) <= key.tolerance:
            item.note(f"{earned}. A wider band around the key cannot be kept, so only {_described(key)} earns points")
            item.explain(one.say, f"For {_described(one)}:")
            continue
        tolerance = key.tolerance * abs(one.value / key.value) if relative else key.tolerance
        if one.credit > 0 and tolerance != one.tolerance:
            item.note(f"{earned}. It now has the key's tolerance, which makes it ± {tolerance:.3g}")
        item.steps[step], part["answer"] = plain(key.value), step
        add_mistake(item, step, plain(one.value), Answer("", Decimal(1) if one.credit == best else one.credit, one.say))
    return part


def add_mistake(item: Item, step: str, expression: str, answer: Answer) -> None:
    is_right = answer.credit >= 1
    say = answer.say or ("This answer is also right." if is_right else "This answer is partly right.")
    credit = plain(round(answer.credit, 4)) if answer.credit > 0 else ""
    name = item.free_name("also_right" if is_right else "wrong_answer")
    item.mistakes[name] = {"set": {step: expression}, "say": say, "credit": credit}


def share_points(item: Item, points: Decimal) -> None:
    """Divide the points among the parts, so that they add up exactly."""
    shares = [round(points / len(item.parts), 4) for _ in item.parts]
    for part, share in zip(item.parts, [*shares[:-1], points - sum(shares[:-1])], strict=False):
        part["points"] = plain(share)


def any_other_answer(item: Item, answer: Answer) -> None:
    """Keep what can be kept of Moodle's `*`, which matches every answer."""
    item.explain(answer.say, "For any other answer:")
    if answer.credit > 0:
        item.note(f"any other answer earned {plain(answer.credit * 100)}%, and now earns 0")


def wildcard_word(item: Item, answers: Sequence[Answer], case_matters: bool) -> Fields:
    """Return a part for Moodle's short answers, in which a `*` matches anything."""
    for answer in answers:
        if answer.text == "*":
            any_other_answer(item, answer)
    answers = [answer for answer in answers if answer.text != "*"]
    if case_matters:
        item.note("capitals mattered in the answer, and are now forgiven")
    patterns = any(answer.credit >= 1 and re.search(r"(?<!\\)\*", answer.text) for answer in answers)
    return word(item, [one._replace(text=one.text.replace(r"\*", "*")) for one in answers], patterns=patterns)


def written_numbers(item: Item, answers: Sequence[Answer]) -> Fields:
    """Return a part for answers written as GIFT and cloze fields write them: `3`, `3:0.5` or `2.5..3.5`."""
    ranges = []
    for answer in answers:
        if answer.text in ("*", ""):
            any_other_answer(item, answer)
        elif ".." in answer.text:
            low, high = (number(end, "key") for end in answer.text.split("..", 1))
            ranges.append(between(low, high, answer.credit, answer.say))
        else:
            value, _, tolerance = answer.text.partition(":")
            ranges.append(Range(number(value, "key"), abs(number(tolerance or "0", "tolerance")), *answer[1:]))
    return numeric(item, ranges)

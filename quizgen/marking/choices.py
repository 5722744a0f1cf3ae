"""Marking answers that are picked and not worked out: letters, true or false, and labellings."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import replace

from quizgen.marking.marks import CORRECT, Mark, Unreadable, diagnosed
from quizgen.marking.normalize import respelled
from quizgen.marking.rules import LETTERS, Rule

_TRUTH = dict.fromkeys(("true", "t", "yes", "y"), "true") | dict.fromkeys(("false", "f", "no", "n"), "false")


def read_letters(rule: Rule, typed: str) -> str:
    """Return the chosen letters as `A;C`."""
    offered = LETTERS[: len(rule.option_values)] or LETTERS
    words = re.findall(r"[^\s,;/&+|.()\[\]'\"]+", unicodedata.normalize("NFKC", typed).upper())
    words = [word for word in words if word not in ("AND", "OPTION", "OPTIONS")]
    letters = sorted(set("".join(words)))
    # Letters run together only in order, so that a word such as "bad" is not taken for three options.
    if not letters or any(list(word) != sorted(set(word)) for word in words) or not set(letters) <= set(offered):
        raise Unreadable(f"It is not among the letters {offered[0]} to {offered[-1]}.")
    if rule.kind == "choice" and len(letters) > 1:
        raise Unreadable("It gives more than one letter.")
    return ";".join(letters)


def read_truth(_: Rule, typed: str) -> str:
    word = unicodedata.normalize("NFKC", typed).strip().removesuffix(".").lower()
    if word not in _TRUTH:
        raise Unreadable('It is neither "true" nor "false".')
    return _TRUTH[word]


def read_labelling(_: Rule, typed: str) -> str:
    text = re.sub(r"[\s,;.()\[\]{}'\"]", "", respelled(typed.replace("—", "--")))
    if re.fullmatch(r"[+-]+", text):
        return text
    if re.fullmatch(r"([+-]?1)+", text) or re.fullmatch(r"[01]+", text):
        return "".join("-" if label in ("-1", "0") else "+" for label in re.findall(r"[+-]?[01]", text))
    raise Unreadable('It is not a row of "+" and "-".')


def _against_key(rule: Rule, answer: str) -> Mark:
    if answer == rule.key or answer in rule.accepted:
        return CORRECT
    return diagnosed(wrong for wrong in rule.wrong if wrong.answer == answer)


def judge_choice(rule: Rule, typed: str) -> Mark:
    return _against_key(rule, read_letters(rule, typed))


def judge_truth(rule: Rule, typed: str) -> Mark:
    return _against_key(rule, read_truth(rule, typed))


def judge_labelling(rule: Rule, typed: str) -> Mark:
    labels = read_labelling(rule, typed)
    if len(labels) != len(rule.key):
        raise Unreadable(f"It has {len(labels)} labels, for {len(rule.key)} points.")
    return _against_key(rule, labels)


def judge_select(rule: Rule, typed: str) -> Mark:
    """Each right tick earns an equal share and each wrong one costs as much, down to nothing. Canvas does the same."""
    chosen, right = set(read_letters(rule, typed).split(";")), set(rule.key.split(";"))
    if chosen == right:
        return CORRECT
    share = max(0, len(chosen & right) - len(chosen - right)) / len(right) if rule.scoring == "per_option" else 0.0
    return replace(diagnosed(wrong for wrong in rule.wrong if wrong.answer in chosen ^ right), credit=share)

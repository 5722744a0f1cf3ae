"""One spelling for the many ways of typing a sign or a name: Unicode, LaTeX and plain."""

from __future__ import annotations

import re
import unicodedata

from quizgen.expressions.latex import GREEK

_LETTERS = {
    unicodedata.lookup(
        f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name.upper()}".replace("MBD", "MD")
    ): name
    for name in GREEK
}
_SIGNS = str.maketrans(
    dict.fromkeys("−‐‑‒–—﹣", "-")
    | dict.fromkeys("×·⋅∙•∗✕", "*")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("≃≅~", "≈")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff$", "")
    | {"√": " sqrt ", "∣": "|", "。": ".", "ˆ": "^", "⩾": "≥", "≧": "≥"}
)
_COMMANDS = (
    dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "displaystyle", "quad"), " ")
    | dict.fromkeys(("frac", "dfrac", "tfrac"), r"\frac ")
    | dict.fromkeys(("lvert", "rvert", "vert"), "|")
    | {"cdot": "*", "times": "*", "div": "/", "geq": "≥", "ge": "≥", "approx": "≈"}
    | {"lceil": "⌈", "rceil": "⌉", "lfloor": "⌊", "rfloor": "⌋"}
    | {
        name: f" {name}"
        for name in ("ln", "log", "exp", "sqrt", "sin", "cos", "tanh", "min", "max", "ceil", "floor", "abs")
    }
    | {name: f" {name}" for name in GREEK}
    | {f"var{name}": f" {name}" for name in ("phi", "epsilon", "theta", "rho")}
)
_LEAD_IN = re.compile(
    r"(?i)(^|=)\s*(?:(?:it|(?:the|my) (?:answer|result|value)|answer|ans)(?: is|'s|:)\s*)?"
    r"(?:(?:about|approx(?:imately|\.)?|roughly|around|circa|ca\.|exactly)\s*)?(?=[-−+~≈.0-9(\[])"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ⁽⁾", "0123456789+-n()")


def respelled(typed: str) -> str:
    text = typed.translate(_SIGNS)
    if not text.isascii():
        text = _from_unicode(text)
    if "\\" in text:
        text = _from_latex(text)
    text = re.sub(r"_\{\s*(\w+)\s*\}", r"_\1 ", text.replace("{,}", ","))
    return " ".join(text.replace("**", "^").replace(">=", "≥").split())


def _from_unicode(text: str) -> str:
    # These come before the general folding, which would turn 2³ into 23 and 1½ into 11/2.
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ⁽⁾]+", lambda run: f"^({run[0].translate(_RAISED)})", text)
    text = re.sub("[₀-₉]+", lambda run: f"_{unicodedata.normalize('NFKC', run[0])} ", text)
    text = "".join(map(_folded, text)).translate(_SIGNS)
    text = re.sub(r"(.)\u0302", r"\1_hat ", text)
    text = re.sub(r"(.)[\u0304\u0305]", r"\1_bar ", text)
    return re.sub(r"(_?)([α-ωΑ-Ω])(?=([^\W\d_]?))", _greek, text)


def _folded(character: str) -> str:
    form = unicodedata.decomposition(character)
    if form.startswith("<fraction>"):
        top, _, bottom = unicodedata.normalize("NFKC", character).partition("⁄")
        return rf"\frac{{{top}}}{{{bottom}}}"
    if form.endswith(" 0302"):
        return unicodedata.normalize("NFD", character)
    is_twin = form.startswith(("<wide>", "<font>")) or (form.startswith("<compat>") and character.isalpha())
    return unicodedata.normalize("NFKC", character) if is_twin else character


def _greek(match: re.Match[str]) -> str:
    return f"{match[1] or ' '}{_LETTERS.get(match[2], match[2])}{' ' if match[3] else ''}"


def _from_latex(text: str) -> str:
    text = re.sub(r"\\[,;:! ()\[\]]", " ", text)
    text = re.sub(r"\\([%{}])", r"\1", text)
    text = re.sub(r"\\(?:text|mathrm|mathit|operatorname)\s*\{([^{}]*)\}", r" \1", text)
    text = re.sub(r"\\(?:wide)?(hat|bar)\s*(?:\{\s*(\\?\w+)\s*\}|(\\?[A-Za-z]+))", r" \2\3_\1", text)
    text = re.sub(r"\\([A-Za-z]+)", lambda command: _COMMANDS.get(command[1], command[0]), text)
    return re.sub(r"\\frac\s*([0-9])\s*([0-9]?)", lambda at: rf"\frac{{{at[1]}}}" + (at[2] and f"{{{at[2]}}}"), text)


def plain_name(name: str) -> str:
    """Return the form in which `N1`, `N_1`, `N_{1}` and `N₁` agree."""
    return re.sub(r"[_ ]", "", respelled(name))


def without_lead_in(typed: str) -> str:
    """Drop words before a value that do not change it, as in `about 133` and `The answer is roughly 0.3`."""
    return _LEAD_IN.sub(r"\1", typed)

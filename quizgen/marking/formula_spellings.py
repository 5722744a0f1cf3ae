"""One spelling for the many ways of typing a transpose, a norm, a dot product, or a formula with cases."""

from __future__ import annotations

import re
from collections.abc import Collection

TRANSPOSE, DOT, ENTRYWISE, NORM = "⊺", "⊡", "⊙", "‖"
_BEFORE_RESPELLING = (
    (r"\\(?:mathbf|boldsymbol|bm|vec|mathbb|mathbbm|mathds|mathsf)\s*(?:\{\s*(\\?\w+)\s*\}|(?<= )(\\?\w))", r" \1\2"),
    (r"\b(?:np|numpy|torch)\.(?:linalg\.)?", " "),
    (r"\u20d7", ""),
    (r"\\(?:det|sgn|tr|Tr|diag)(?![A-Za-z])", lambda match: f" {match[0][1:]}"),
    (r"\\(?:top|intercal)(?![A-Za-z])|⊤", TRANSPOSE),
    (r"ᵀ|[’′']|\.T\b", f"^{TRANSPOSE}"),
    (r"\\[lr]?Vert(?![A-Za-z])|\\\||∥|\|\|", NORM),
    (r"\\(?:odot|circ)(?![A-Za-z])|[∘○⊚]|\.\*", ENTRYWISE),
    (r"\b([^\W\d])\.\^2(?![\d.])", rf"(\1{ENTRYWISE}\1)"),
    (r"\./", "/"),
    (r"\\cdot(?![A-Za-z])|[·⋅∙•]", DOT),
    (r"(?:\\langle|⟨)(.*?),(.*?)(?:\\rangle|⟩)", r" dot(\1,\2)"),
)
_AFTER_RESPELLING = (
    (rf"{NORM}\^[({{]?2[)}}]?_[2F] ?", f"{NORM}^2 "),
    (rf"{NORM}_[2F] ?", NORM),
    (rf"{NORM}([^{NORM}]*){NORM}_1", r" norm(\1, 1)"),
)
_RELATIONS = (
    (r"\\(?:leq?|leqslant)(?![A-Za-z])|<=|⩽", "≤"),
    (r"\\lt(?![A-Za-z])", "<"),
    (r"\\gt(?![A-Za-z])", ">"),
    (r"\\neq?(?![A-Za-z])|!=", "≠"),
    (r"(?:\\math\w+\s*\{?\s*[1I]\}?|𝟙|𝕀|\bI|\b1(?=_))_?\s*(?=[\[({][^)\]}]*(?:[<>≤≥]|\\[gl][et]))", " 1"),
)
_CASES = re.compile(r"(?s)\\begin\{d?cases\}(.*)\\end\{d?cases\}")
_IF = re.compile(r"(?i),?\s*\b(?:if|when|for)\b")
_CASE = re.compile(r"(?is)(?P<value>.+?)(?:\bif\b(?P<condition>.+)|,?\s*\b(?:otherwise|else|o/?w)\b\.?)?")


def before_respelling(typed: str) -> str:
    """Set apart the signs that respelling would fold into others, as it folds a dot into a star."""
    for pattern, spelling in _BEFORE_RESPELLING:
        typed = re.sub(pattern, spelling, typed)
    return typed


def after_respelling(text: str, symbols: Collection[str]) -> str:
    """`^T` is a transpose, unless T is a symbol. Then the base decides, which only the parser knows."""
    letters = "|".join(
        [TRANSPOSE, *(["T"] if "T" not in symbols else []), *(["t(?!heta|au|anh|r)"] if "t" not in symbols else [])]
    )
    text = re.sub(rf"\^ ?(?:[({{] ?- ?(?:{letters}) ?[)}}]|-(?:{letters}))", f"{TRANSPOSE}^(-1)", text)
    text = re.sub(rf"\^ ?(?:[({{] ?(?:{letters}) ?[)}}]|(?:{letters}))", TRANSPOSE, text)
    for pattern, spelling in _AFTER_RESPELLING:
        text = re.sub(pattern, spelling, text)
    return text


def with_plain_relations(typed: str) -> str:
    """Rewrite relations and indicators, and LaTeX's `cases` as a list with semicolons."""
    for pattern, spelling in _RELATIONS:
        typed = re.sub(pattern, spelling, typed)

    def listed(match: re.Match[str]) -> str:
        rows = (row.partition("&") for row in match[1].split("\\\\") if row.strip())
        has_word = re.compile("if|when|for|otherwise|else")
        return "; ".join(f"{value} {'' if has_word.search(test) else 'if'} {test}" for value, _, test in rows)

    return _CASES.sub(listed, typed)


def as_nested_cases(text: str) -> str:
    """Rewrite `a if c, b otherwise`, and longer lists of cases, as `(a if c else b)`. A label before them stays."""
    text = _IF.sub(" if ", text)
    if " if " not in text:
        return text
    start = text.rfind("=", 0, text.index(" if ")) + 1
    label, body = text[:start], text[start:].strip()
    if body.startswith("{") and body.count("{") > body.count("}"):
        body = body[1:]
    elif re.fullmatch(r"\{[^{}]*\}", body):
        body = body[1:-1]
    cases = [_CASE.fullmatch(piece.strip()) for piece in _split_cases(body)]
    written = [
        f"{case['value']} if {case['condition']}"
        if case["condition"]
        else re.sub(r"(?i)^(else|otherwise)\b", "", case["value"])
        for case in cases
        if case
    ]
    return f"{label}({re.sub(r'(?i) otherwise ', ' else ', ' else '.join(written))})"


def _split_cases(text: str) -> list[str]:
    pieces, depth, start = [], 0, 0
    for sign in re.finditer(r"[(\[{]|[)\]}]|;|,(?![0-9])|(?<![0-9]),", text):
        depth += (sign[0] in "([{") - (sign[0] in ")]}")
        if not depth and sign[0] in ",;" and not re.match(r"(?i)\s*(otherwise|else)\s*\.?$", text[sign.end() :]):
            pieces.append(text[start : sign.start()])
            start = sign.end()
    return [piece for piece in (*pieces, text[start:]) if piece.strip()]

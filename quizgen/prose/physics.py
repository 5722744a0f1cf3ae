"""The commands of LaTeX's physics and diffcoeff packages whose number of arguments varies, so that no macro fits."""

from __future__ import annotations

from quizgen.prose.tex import Stream

_DIFFERENTIALS = {r"\dv": r"\mathrm{d}", r"\diff": r"\mathrm{d}", r"\pdv": r"\partial ", r"\diffp": r"\partial "}
_BRACKETS = {"(": ")", "[": "]", "|": "|"}
PHYSICS = (*_DIFFERENTIALS, r"\dd", r"\qty")


def in_plain_latex(command: str, stream: Stream) -> list[str] | None:
    """Read a command's arguments and return the tokens that mean the same, or None for a form that is not known."""
    if command == r"\qty":
        return _bracketed(stream)
    order = stream.optional()
    power = ["^", "{", *order, "}"] if order else []
    if command == r"\dd":
        return [r"\,\mathrm{d}", *power]
    groups: list[list[str]] = []
    while len(groups) < 3 and stream.take("{"):
        groups.append(["{", *stream.until("}"), "}"])
    sign, top, bottom = _DIFFERENTIALS[command], groups[0] if groups[1:] else [], groups[1:] or groups
    if not groups or "," in bottom[0]:
        return None
    below = [token for group in bottom for token in (sign, *group, *power)]
    return [r"\frac", "{", sign, *(["^", "2"] if bottom[1:] else power), *top, "}", "{", *below, "}"]


def _bracketed(stream: Stream) -> list[str] | None:
    if stream.take("{"):
        inside = stream.until("}")
        # With a second group it is siunitx's number and unit.
        return None if stream.take("{") else [r"\left", r"\{", *inside, r"\right", r"\}"]
    left = next(filter(stream.take, _BRACKETS), None)
    if left is None:
        return None
    inside = stream.until(_BRACKETS[left])
    while inside.count(left) > inside.count(_BRACKETS[left]):
        inside += [_BRACKETS[left], *stream.until(_BRACKETS[left])]
    return [r"\left", left, *inside, r"\right", _BRACKETS[left]]

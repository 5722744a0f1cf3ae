"""What a formula looks like at a glance, which must not single out the key."""

from __future__ import annotations

import re
from collections.abc import Sequence

_BRACKETED = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_SIGN_BETWEEN_TERMS = re.compile(r"[^\s$=]\s*[-+]")
_VALUE_AFTER = re.compile(r"(=|\\approx)[^=]*$")


def is_sum(latex: str) -> bool:
    """Say whether the outermost operation is + or −. The value in `formula = value` does not count."""
    count = 1
    while count:
        latex, count = _BRACKETED.subn("x", latex)
    return bool(_SIGN_BETWEEN_TERMS.search(_VALUE_AFTER.sub("", latex)))


def odd_one_out(formulas: Sequence[str]) -> int | None:
    """Return the position of the only sum among three or more formulas, or of the only one that is not a sum."""
    sums = [is_sum(one) for one in formulas]
    return next((sums.index(side) for side in (True, False) if len(sums) > 2 and sums.count(side) == 1), None)

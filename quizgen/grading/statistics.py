"""Classical test statistics for a class."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from statistics import NormalDist, fmean

import numpy as np

from quizgen.grading.results import Grades, StudentResult
from quizgen.releases.model import Release

LEAST_TAKERS = 5
"""A variant is compared with its siblings only if both sides have this many students."""
FALSE_ALARMS = 0.05
"""The chance, about, that a report flags any variant when all are equally hard."""


@dataclass(frozen=True, slots=True)
class QuestionStatistics:
    question: str
    marked: int
    difficulty: float | None
    """The mean share of its points that was earned, so an easy question has a high value."""
    discrimination: float | None
    """The correlation of its score with the rest of the exam, among students whose totals are final."""


@dataclass(frozen=True, slots=True)
class HardVariant:
    question: str
    variant: str
    takers: int
    share: float
    siblings_share: float
    z: float


@dataclass(frozen=True, slots=True)
class ClassStatistics:
    percentages: tuple[float, ...]
    """The final scores."""
    mean: float | None
    raw_mean: float | None
    """The mean before adjustments and the curve, if there are any."""
    median: float | None
    deviation: float | None
    reliability: float | None
    """Cronbach's alpha, with questions as items."""
    questions: tuple[QuestionStatistics, ...]
    hard_variants: tuple[HardVariant, ...]


@dataclass(frozen=True, slots=True)
class _Earned:
    score: float
    points: float
    variant: str
    """Empty if the parts came from several."""


def _by_question(result: StudentResult) -> dict[str, _Earned]:
    """Return what a student earned on each question that counts and is fully marked."""
    found = {}
    for question, group in groupby(result.parts, key=lambda part: part.question):
        parts = [part for part in group if part.points]
        if parts and all(part.score is not None for part in parts):
            variant = parts[0].variant if len({part.variant for part in parts}) == 1 else ""
            found[question] = _Earned(sum(part.score or 0 for part in parts), sum(p.points for p in parts), variant)
    return found


def _correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    if len(first) < 3 or np.ptp(first) < 1e-9 or np.ptp(second) < 1e-9:
        return None
    return float(np.corrcoef(first, second)[0, 1])


def _alpha(final: Sequence[dict[str, _Earned]]) -> float | None:
    questions = {question for earned in final for question in earned}
    table = np.array(
        [[earned[at].score for at in sorted(questions)] for earned in final if len(earned) == len(questions)]
    )
    if len(table) < 3 or len(questions) < 2 or np.ptp(table.sum(axis=1)) < 1e-9:
        return None
    unshared = table.var(axis=0, ddof=1).sum() / table.sum(axis=1).var(ddof=1)
    return float(len(questions) / (len(questions) - 1) * (1 - unshared))


def _hard_variants(everyone: Sequence[dict[str, _Earned]]) -> tuple[HardVariant, ...]:
    shares: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for earned in everyone:
        for question, one in earned.items():
            shares[question][one.variant].append(one.score / one.points)
    compared = []
    for question, by_variant in shares.items():
        pooled = np.concatenate(list(by_variant.values()))
        total, spread = float(pooled.sum()), float(pooled.std(ddof=1)) if len(pooled) > 1 else 0
        for variant, own in by_variant.items():
            others = len(pooled) - len(own)
            if variant and min(len(own), others) >= LEAST_TAKERS and spread > 1e-9:
                # The normal approximation to a permutation test of the two means.
                mean, siblings = fmean(own), (total - sum(own)) / others
                z = (mean - siblings) / (spread * math.sqrt(1 / len(own) + 1 / others))
                compared.append(HardVariant(question, variant, len(own), mean, siblings, z))
    limit = NormalDist().inv_cdf(FALSE_ALARMS / max(1, len(compared)))
    return tuple(sorted((comparison for comparison in compared if comparison.z < limit), key=lambda one: one.z))


def class_statistics(release: Release, grades: Grades) -> ClassStatistics:
    everyone = [_by_question(result) for result in grades.students]
    final = [earned for earned, result in zip(everyone, grades.students, strict=True) if result.status == "final"]
    totals = [sum(shares.score for shares in earned.values()) for earned in final]
    questions = []
    for slot in release.slots:
        shares = [earned[slot.id].score / earned[slot.id].points for earned in everyone if slot.id in earned]
        pairs = [
            (earned[slot.id].score, total) for earned, total in zip(final, totals, strict=True) if slot.id in earned
        ]
        discrimination = _correlation([own for own, _ in pairs], [total - own for own, total in pairs])
        questions.append(QuestionStatistics(slot.id, len(shares), fmean(shares) if shares else None, discrimination))
    finished = [result for result in grades.students if result.status == "final" and result.max_score]
    scores = [100 * result.earned / result.max_score for result in finished]
    return ClassStatistics(
        tuple(scores),
        fmean(scores) if scores else None,
        fmean(100 * result.raw / result.max_score for result in finished)
        if any(result.shifts for result in finished)
        else None,
        float(np.median(scores)) if scores else None,
        float(np.std(scores, ddof=1)) if len(scores) > 1 else None,
        _alpha(final),
        tuple(questions),
        _hard_variants(everyone),
    )

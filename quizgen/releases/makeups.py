"""A make-up sitting: keeping clear of the numbers that the main sitting used."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from quizgen.releases.issuing import generators_for
from quizgen.releases.model import Release
from quizgen.releases.sources import frozen_exam


def used_draws(releases: Iterable[Release]) -> dict[str, tuple[str, ...]]:
    """Return the fingerprints of every draw in these releases, by question."""
    used: dict[str, set[str]] = defaultdict(set)
    for release in releases:
        generators = generators_for(frozen_exam(release), release.seed)
        for variant in release.variants.values():
            used[variant.question].add(
                generators[variant.slot, variant.question].solve_for(variant.origin, variant.attempt).fingerprint
            )
    return {question: tuple(sorted(prints)) for question, prints in sorted(used.items())}


def repeated_questions(release: Release) -> list[str]:
    """Name the questions that had too few variants to avoid the main sitting's."""
    avoided = release.sources.avoided
    used = used_draws([release]) if avoided else {}
    return [question for question, prints in used.items() if not set(prints).isdisjoint(avoided.get(question, ()))]

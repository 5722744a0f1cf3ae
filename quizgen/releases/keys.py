"""The answer key, as rows that can be graded as responses."""

from __future__ import annotations

from collections.abc import Iterator

from quizgen.releases.model import Release


def key_rows(release: Release) -> Iterator[tuple[str, ...]]:
    yield "student", "question", "part", "variant", "kind", "answer", "points"
    for student in release.takers:
        for variant in release.variants_on(student.paper):
            for part in variant.parts:
                if part.has_written_key:
                    yield student.id, variant.slot, part.id, variant.id, part.kind, part.response, f"{part.points:.10g}"

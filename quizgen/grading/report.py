"""The class report: one page that needs no other file."""

from __future__ import annotations

from collections import Counter

from quizgen.grading.error_analysis import ErrorAnalysis
from quizgen.grading.results import Grades, counted, signed
from quizgen.grading.rubrics import rubric_counts
from quizgen.grading.statistics import LEAST_TAKERS, class_statistics
from quizgen.prose.html import to_html
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.templating import render

MAX_LISTED = 100
"""The most rows in one of the report's tables of answers. It says how many more there are."""


def report_page(release: Release, grades: Grades) -> str:
    statistics, findings = class_statistics(release, grades), ErrorAnalysis(release, grades)
    tenths = Counter(max(0, min(9, int(round(percentage, 6) // 10))) for percentage in statistics.percentages)
    titles = {variant.slot: variant.title for variant in release.variants.values()}
    return render(
        "grading/report.html",
        title=release.title,
        titles={slot.id: titles[slot.id] if len(slot.questions) == 1 else "One of several" for slot in release.slots},
        statuses=Counter(result.status for result in grades.students),
        grades=grades,
        statistics=statistics,
        bins=[tenths[tenth] for tenth in range(10)],
        mistakes=findings.mistakes(),
        unexplained=findings.unexplained(),
        others_keys=findings.others_keys(),
        rubrics=rubric_counts(release, grades),
        least_takers=LEAST_TAKERS,
        most=MAX_LISTED,
        prose=to_html,
        listed=listed,
        signed=signed,
        counted=counted,
    )

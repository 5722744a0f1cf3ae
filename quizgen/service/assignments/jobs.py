"""Deleting the releases that no assignment uses any longer."""

from __future__ import annotations

from quizgen.service.assignments.releases import delete_discarded_releases
from quizgen.service.context import Service
from quizgen.service.jobs.model import chore


@chore(every=600)
def tidy_up_releases(service: Service) -> None:
    delete_discarded_releases(service.database, service.clock())

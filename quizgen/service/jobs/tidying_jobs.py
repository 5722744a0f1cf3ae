"""Deleting old jobs and discarded files."""

from __future__ import annotations

from quizgen.service.context import Service
from quizgen.service.db.files import delete_discarded_files
from quizgen.service.jobs.model import chore
from quizgen.service.jobs.queue import delete_ended_jobs

_KEEP_REQUESTED_SECONDS = 180 * 24 * 3600
"""What a person asked for stays for a term, since the outcome of a scan says which pages were left out."""
_KEEP_OTHERS_SECONDS = 3600


@chore(every=600)
def tidy_up(service: Service) -> None:
    now = service.clock()
    delete_ended_jobs(service.database, now - _KEEP_REQUESTED_SECONDS, now - _KEEP_OTHERS_SECONDS)
    delete_discarded_files(service.database, now)

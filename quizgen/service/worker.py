"""A worker process. Its input is the server's settings, and then a lease for each job. It answers each with a line."""

from __future__ import annotations

import gc
import json
import os
import sys
from contextlib import suppress

from pydantic import TypeAdapter

from quizgen.service.context import Service, Settings
from quizgen.service.db.engine import connect
from quizgen.service.features import load_modules
from quizgen.service.jobs.queue import Lease
from quizgen.service.jobs.running import run_job
from quizgen.solvers.plugins import load_plugins
from quizgen.workers import SPARE_CORES

_NICENESS = 10


def main() -> None:
    # Whatever a plug-in prints must not pass for an answer.
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        os.nice(_NICENESS)
    gc.set_threshold(100_000)
    SPARE_CORES.set(1)
    settings = TypeAdapter(Settings).validate_json(sys.stdin.readline())
    load_plugins(settings.plugins)
    load_modules("jobs")
    service = Service(connect(settings.data, settings.database_url), settings)
    service.database.gives_way = True
    for line in sys.stdin:
        run_job(service, Lease(*json.loads(line)))
        with suppress(BrokenPipeError):  # The server has gone, and so this loop ends too.
            os.write(answers, b"ended\n")
        gc.collect()


if __name__ == "__main__":
    main()

"""What every route shares: the service's parts, and who is asking."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import cast

from flask import current_app, request, url_for
from werkzeug.local import LocalProxy

from quizgen.service.bank import Bank
from quizgen.service.database import Database
from quizgen.service.exams import Exams
from quizgen.service.gradebooks import Gradebooks
from quizgen.service.live import LivePolls
from quizgen.service.rates import Rates
from quizgen.service.scans import Scans
from quizgen.service.seats import Seats


class Service:
    def __init__(
        self, database: Database, banks: Sequence[Path] = (), url: str = "", clock: Callable[[], float] = time.time
    ) -> None:
        """`url` is the address at which people reach the service, if that is not the one that it listens on."""
        self.database, self.url, self.clock = database, url.rstrip("/"), clock
        self.bank, self.exams, self.polls = Bank(banks), Exams(database), LivePolls(database)
        self.gradebooks, self.rates = Gradebooks(database, self.exams), Rates()
        self.seats = Seats(database)
        self.scans = Scans(database, self.exams, self.gradebooks, clock)


service = cast(Service, LocalProxy(lambda: current_app.extensions["quizgen"]))


def public_url(endpoint: str, **values: str) -> str:
    """Return a link to hand to somebody else."""
    path = url_for(endpoint, _anchor=None, _method=None, _scheme=None, _external=False, **values)
    return (service.url or request.url_root.rstrip("/")) + path.removeprefix(request.script_root)

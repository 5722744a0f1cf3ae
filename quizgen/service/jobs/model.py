"""What a job is. To add one, subclass `Job` in a feature's `jobs.py` or `*_jobs.py`."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, Protocol

from pydantic import BaseModel, ConfigDict, JsonValue
from sqlalchemy import Connection

from quizgen.service.context import Service
from quizgen.service.db.files import StoredFile
from quizgen.service.db.tokens import digest

State = Literal["queued", "running", "done", "failed"]


class Lane(NamedTuple):
    """Jobs in one lane take turns, and never wait for those of another."""

    name: str
    idle_seconds: float | None
    """How long its worker process waits for another job before it ends and frees its memory. With None, the jobs run
    in a thread of the server, which suits those that mostly wait."""
    workers: int = 1


BUILDS = Lane("builds", idle_seconds=0)
MARKING = Lane("marking", idle_seconds=120)
OUTGOING = Lane("outgoing", idle_seconds=None)
QUICK = Lane("quick", idle_seconds=None)
"""For work of under a second, such as drawing a poll while a room waits."""


class Message(NamedTuple):
    text: str
    tone: Literal["right", "warning", "wrong"] = "right"


class Preview(BaseModel):
    """What a job would do, for a person to confirm."""

    title: str
    notes: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    needs_reason: bool = False
    basis: str = ""
    """Stands for what was shown. If the job would do something else by the time it is confirmed, it asks again."""


class Outcome(BaseModel):
    preview: Preview | None = None
    messages: tuple[Message, ...] = ()
    file: StoredFile | None = None
    data: JsonValue = None

    @classmethod
    def saying(cls, text: str) -> Outcome:
        return cls(messages=(Message(text),))


class Run(Protocol):
    """One try at a job."""

    service: Service
    course: str
    assignment: str
    who: str
    created: float

    def report(self, step: str, done: int, total: int) -> None: ...

    def finishing(self, outcome: Outcome) -> AbstractContextManager[Connection]:
        """Open the transaction that marks the job as done. What is written in it happens exactly once."""


class Job(BaseModel):
    """A job's input. A crash may cut it off, and it then runs again from the start.

    So whatever must not happen twice is written in `Run.finishing`. A `QuizgenError` fails the job with its message.
    """

    model_config = ConfigDict(frozen=True)
    lane: ClassVar[Lane]
    title: ClassVar[str]
    """What the page says while it runs, such as "Building the papers"."""
    is_routine: ClassVar[bool] = False
    """Whether students' work brings so many that staff are told only of those that fail."""
    kinds: ClassVar[dict[str, type[Job]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Job.kinds[cls.__name__] = cls

    def exclusive_key(self, course: str, assignment: str) -> str:
        """By default, no two copies of the service work on one assignment in the same lane."""
        return f"{self.lane.name} {assignment or course}"

    def run(self, run: Run) -> Outcome:
        raise NotImplementedError


class PreviewedJob(Job):
    """A job that first ends with a `Preview`. Confirming that queues it again, with `confirmed` set."""

    role: ClassVar[str]
    """The least role that may confirm it."""
    confirmed: str = ""
    why: str = ""

    def needs_confirming(self, preview: Preview) -> Outcome | None:
        """Return the outcome that shows this preview, unless it is the very one that was confirmed."""
        basis = digest(preview.model_dump_json())
        if self.confirmed == basis:
            return None
        changed = Message("Nothing was recorded, since things have changed. Look again, and confirm.", "warning")
        return Outcome(
            preview=preview.model_copy(update={"basis": basis}), messages=(changed,) if self.confirmed else ()
        )


class Origin(BaseModel):
    """The form that asked for a job, so that the page can go on from it, or give it back."""

    next_page: str = ""
    form_page: str = ""
    action: str = ""
    fields: list[tuple[str, str]] = []
    files: dict[str, list[StoredFile]] = {}
    digest: str = ""


@dataclass(frozen=True, slots=True)
class QueuedJob:
    id: str
    course: str
    assignment: str
    job: Job
    who: str
    enrollment: str
    created: float
    state: State
    tries: int
    step: str
    done: int
    total: int
    outcome: Outcome
    error: str
    origin: Origin

    @property
    def has_ended(self) -> bool:
        return self.state in ("done", "failed")


Chore = Callable[[Service], None]
CHORES: dict[Chore, float] = {}
"""Quick checks that queue the jobs that the facts call for, each with the seconds between its turns. Since they look at
the facts, no job is lost to a crash between a change and its follow-up."""


def chore(every: float) -> Callable[[Chore], Chore]:
    def register(check: Chore) -> Chore:
        CHORES[check] = every
        return check

    return register

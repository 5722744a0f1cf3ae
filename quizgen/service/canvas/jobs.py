"""Linking a course to Canvas, and posting whenever its grades have changed."""

from __future__ import annotations

from contextlib import AbstractContextManager

from quizgen.errors import QuizgenError
from quizgen.service.canvas.links import Link, columns_in, links_to, note_look
from quizgen.service.canvas.posting import Poster, wanted_columns
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course
from quizgen.service.gradebook.reads import grades_stamp
from quizgen.service.jobs.model import OUTGOING, Job, Message, Outcome, Run, chore
from quizgen.service.jobs.queue import ensure_job
from quizgen.targets.canvas.api import client
from quizgen.targets.canvas.api.site import site_from
from quizgen.targets.canvas.api.students import enrolled

_WAIT_SECONDS = 300


def _connected(link: Link) -> AbstractContextManager[client.Course]:
    return client.connected(
        site_from({"CANVAS_URL": link.site, "CANVAS_TOKEN": link.token}), link.number, _WAIT_SECONDS
    )


def _stamp(service: Service, course: str) -> str:
    """A missing answer becomes a zero by the clock alone, and a failure may pass, so each hour gets a look too."""
    return f"{grades_stamp(service.database, course)} {service.clock() // 3600}"


class PostToCanvas(Job):
    lane = OUTGOING
    title = "Posting grades to Canvas"
    is_asked_for: bool = False
    """Then every column is compared with Canvas, and not only those that have changed here."""
    overwrite: bool = False

    def run(self, run: Run) -> Outcome:
        service, database, stamp = run.service, run.service.database, _stamp(run.service, run.course)
        if (link := links_to(database, service.settings.connections.canvas_url).get(run.course)) is None:
            return Outcome()
        course, columns, failures = get_course(database, run.course), columns_in(database, run.course), []
        wanted, students = wanted_columns(service, course)
        with _connected(link) as canvas:
            poster = Poster(database, canvas, students)
            for own in wanted:
                known = columns.get(own.assignment)
                try:
                    if self.is_asked_for or not known or known.stamp != own.stamp or known.notes:
                        poster.post(course, own, overwrite=self.overwrite)
                except QuizgenError as error:
                    failures.append(f"{own.title}: {error.message}")
                    if isinstance(error, client.Unanswered) or getattr(error, "status", 0) == 401:
                        break
        note_look(database, course.id, stamp, "\n".join(failures))
        is_whole = not (failures or any(column.notes for column in columns_in(database, course.id).values()))
        if not wanted:
            return Outcome.saying("There are no grades to post yet.")
        message = Message("Canvas has the grades.") if is_whole else Message("Some grades were not posted.", "warning")
        return Outcome(messages=(message,))


@chore(every=60)
def queue_grades_for_canvas(service: Service) -> None:
    site = service.settings.connections.canvas_url
    for course, link in links_to(service.database, site).items() if site else ():
        if link.stamp != _stamp(service, course) and not get_course(service.database, course).is_archived:
            ensure_job(service, PostToCanvas(), course)


def check_link(link: Link) -> int:
    """Return how many students the token can see in that course."""
    with _connected(link) as canvas:
        return len(enrolled(canvas))

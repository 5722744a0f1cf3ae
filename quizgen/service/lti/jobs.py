"""Sending scores to platforms, and reading their rosters."""

from __future__ import annotations

from quizgen.errors import QuizgenError
from quizgen.grading.results import counted
from quizgen.service.context import Service
from quizgen.service.jobs.model import OUTGOING, Job, Outcome, Run, chore
from quizgen.service.jobs.queue import ensure_job
from quizgen.service.lti.accounts import note_members
from quizgen.service.lti.claims import role_in
from quizgen.service.lti.contexts import find_context
from quizgen.service.lti.platforms import Platforms, is_installed
from quizgen.service.lti.scores import courses_with_scores_to_send, send_scores

PAUSE_SECONDS = 20


class SendScores(Job):
    lane = OUTGOING
    title = "Sending scores to the platform"

    def run(self, run: Run) -> Outcome:
        send_scores(run.service, run.course)
        return Outcome()


@chore(every=PAUSE_SECONDS)
def queue_scores_for_platforms(service: Service) -> None:
    for course in courses_with_scores_to_send(service.database, service.clock()):
        ensure_job(service, SendScores(), course)


class ReadMembers(Job):
    lane = OUTGOING
    title = "Reading the platform's roster"
    context: str

    def run(self, run: Run) -> Outcome:
        database, context = run.service.database, find_context(run.service.database, self.context)
        if not (is_installed() and context and context.course == run.course and context.members_url):
            raise QuizgenError("The platform has not offered its roster. Open one of the course's quizgen links first.")
        from quizgen.service.lti.protocol import Services

        members = Services(database, Platforms(database).get(context.platform)).members(context.members_url)
        students = [person for person in members if person.status == "Active" and role_in(person.roles) == "student"]
        note_members(database, context, students)
        return Outcome.saying(f"The platform lists {counted(len(students), 'student')}. Confirm who is who below.")

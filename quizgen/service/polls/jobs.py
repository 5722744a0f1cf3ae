"""Drawing a poll's questions, and ending the polls that were left open."""

from __future__ import annotations

import secrets
from dataclasses import replace
from pathlib import PurePosixPath

from quizgen.polls.freezing import frozen_poll, repeated_twins
from quizgen.releases.labels import listed
from quizgen.service.assignments.actions import NewAssignment, add_assignment, name_for, times_in
from quizgen.service.assignments.model import Schedule
from quizgen.service.assignments.releases import stage_release
from quizgen.service.bank.course_files import bank_of
from quizgen.service.context import Service
from quizgen.service.courses.reads import get_course
from quizgen.service.jobs.model import QUICK, Job, Message, Outcome, Run, chore
from quizgen.service.polls.live import add_poll, end_idle_polls, remove_repeats


class CreatePoll(Job):
    lane = QUICK
    title = "Drawing the poll's questions"
    code: str
    file: str = ""
    question: str = ""
    category: str = ""
    is_counted: bool = True
    twins: bool = False
    hides_bars: bool = True
    takes_typed_ids: bool = False

    def run(self, run: Run) -> Outcome:
        service, course = run.service, get_course(run.service.database, run.course)
        bank, name = bank_of(service, course), PurePosixPath(self.file or self.question).name
        exam = bank.exam(bank.text(self.file), self.file) if self.file else bank.poll_of(self.question)
        drawn = frozen_poll(exam, secrets.token_hex(16), name, twins=self.twins)
        release, repeats = remove_repeats(drawn), repeated_twins(drawn)
        note = Message(f'These have no other numbers, and so no twin: {listed(repeats)}. Use "Ask again".', "warning")
        schedule = Schedule(closes=times_in(release)["closes"], timezone=release.timezone)
        new = NewAssignment(
            run.assignment, name_for(name), "poll", release.title, release.points, schedule, self.category
        )
        staged, outcome = stage_release(service, course, release), Outcome(messages=(note,) if repeats else ())
        with run.finishing(outcome) as connection:
            add_assignment(connection, course.id, replace(new, is_counted=self.is_counted), staged, run.created)
            options = {"hides_bars": self.hides_bars, "takes_typed_ids": self.takes_typed_ids}
            add_poll(connection, self.code, run.assignment, service.clock(), **options)
        return outcome


@chore(every=300)
def end_polls_left_open(service: Service) -> None:
    end_idle_polls(service.database, service.clock())

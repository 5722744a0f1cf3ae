"""Running programs. Students take turns: each has one run at a time, and then goes to the back of the queue."""

from __future__ import annotations

import logging

from pydantic import TypeAdapter

from quizgen.marking.programs import ProgramRun, Task
from quizgen.sandbox.libraries import SandboxError
from quizgen.sandbox.running import run_program
from quizgen.service.context import Service
from quizgen.service.jobs.model import Job, Lane, Message, Outcome, Run, chore
from quizgen.service.jobs.queue import add_job, busy_keys
from quizgen.service.programs.runs import next_request, postpone_run, store_run, waiting_students

PROGRAMS = Lane("programs", idle_seconds=None, workers=4)
"""Its threads only wait for the sandbox. With several, a program that loops or sleeps holds up nobody else's."""
RUNS_JSON = TypeAdapter(list[ProgramRun])
_log = logging.getLogger("quizgen")


class _ProgramJob(Job):
    student: str

    def exclusive_key(self, course: str, assignment: str) -> str:
        return f"{PROGRAMS.name} {course} {self.student}"


class RunNextProgram(_ProgramJob):
    """Runs the one that has waited longest, of those that a student has handed in."""

    lane = PROGRAMS
    title = "Running a student's program"
    is_routine = True

    def run(self, run: Run) -> Outcome:
        if request := next_request(run.service.database, run.assignment, self.student, run.service.clock()):
            try:
                result = run_program(request.program, request.task)
            except SandboxError as error:
                with run.finishing(Outcome()) as connection:
                    postpone_run(connection, run.assignment, request, error.message, run.service.clock())
            else:
                with run.finishing(Outcome()) as connection:
                    store_run(connection, run.assignment, request, result)
        return Outcome()


@chore(every=0)
def queue_programs(service: Service) -> None:
    if not (waiting := waiting_students(service.database, service.clock())):
        return
    busy, turns = busy_keys(service, RunNextProgram), []
    for course, assignment, student in waiting:
        job = RunNextProgram(student=student)
        if (key := job.exclusive_key(course, assignment)) not in busy:
            busy.add(key)
            turns.append((job, course, assignment))
    if turns:
        with service.database.writing() as connection:
            for turn in turns:
                add_job(connection, *turn, service.clock())


class TryPrograms(_ProgramJob):
    """Runs programs that count for nothing, and keeps their runs only in its outcome."""

    lane = PROGRAMS
    title = "Trying a student's program"
    is_routine = True
    programs: tuple[tuple[str, Task], ...]

    def run(self, run: Run) -> Outcome:
        try:
            runs = [run_program(*program) for program in self.programs]
        except SandboxError as error:
            _log.error("A program cannot be run, since %s", error.message)
            return Outcome(messages=(Message(error.message, "wrong"),))
        return Outcome(data=RUNS_JSON.dump_python(runs, mode="json"))

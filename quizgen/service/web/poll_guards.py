"""The guards of a live poll, whose address holds its code: one for the lecturer, and one for the room."""

from __future__ import annotations

from dataclasses import dataclass, replace

from flask import abort, session

from quizgen.releases.model import Student
from quizgen.service.assignments.reads import find_assignment
from quizgen.service.courses.model import Course, Role
from quizgen.service.courses.reads import enrollments_of_user, get_course
from quizgen.service.db.tokens import new_token
from quizgen.service.polls.live import LivePoll, find_poll, steps_of
from quizgen.service.web.context import current_user, service
from quizgen.service.web.fields import Field, fields_of
from quizgen.service.web.guards import (
    AssignmentVisit,
    Guard,
    address_part,
    admit_credential,
    admit_to_assignment,
    count_stranger,
    refuse,
)


@dataclass(frozen=True)
class LecturerVisit(AssignmentVisit):
    poll: LivePoll


@dataclass(frozen=True)
class VoterVisit:
    course: Course
    poll: LivePoll
    student: Student | None
    """The student who is signed in, if one is."""


def field_of(poll: LivePoll) -> Field:
    """Return the part that is being asked."""
    step = steps_of(service.database, poll)[poll.state.step]
    return replace(fields_of(step.variant)[step.position], number=poll.state.step + 1, letter="")


def _admit_lecturer() -> LecturerVisit:
    poll = find_poll(service.database, address_part("code"))
    assignment = find_assignment(service.database, poll.assignment) if poll else None
    visit = admit_to_assignment(assignment, Role.HEAD_ASSISTANT)
    assert poll
    return LecturerVisit(visit.course, visit.person, visit.assignment, poll)


def _admit_voter() -> VoterVisit:
    if (poll := find_poll(service.database, address_part("code"))) is None:
        refuse(404, "There is no poll with this code. Check it against the screen.")
    if (course := get_course(service.database, poll.course)).is_archived:
        abort(403, "This poll's course has ended.")
    user = current_user()
    person = enrollments_of_user(service.database, user).get(course.id) if user else None
    if user and person and person.student:
        admit_credential(user.id + user.subject)
        return VoterVisit(course, poll, person.student)
    if "voter" not in session:
        count_stranger()
        session["voter"] = new_token()
    admit_credential(session["voter"])
    return VoterVisit(course, poll, None)


for_lecturer = Guard("course", Role.HEAD_ASSISTANT).around(_admit_lecturer)
for_voter = Guard("voter").around(_admit_voter)

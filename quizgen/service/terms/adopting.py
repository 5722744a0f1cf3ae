"""Taking over what the commands built and graded in a course's `output/`, or what a downloaded course holds there."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from zoneinfo import ZoneInfo

from sqlalchemy import Connection

from quizgen.course import model
from quizgen.errors import Place, QuizgenError
from quizgen.folders.changes import PAGES, RECORDS
from quizgen.folders.course_files import OUTPUT
from quizgen.grading import stored_records
from quizgen.grading.corrections.history import ForgetFile
from quizgen.grading.hand_ins import time_of
from quizgen.grading.records import NO_RECORDS, Answer, Records, Responses, Submission
from quizgen.polls.freezing import PAPER
from quizgen.polls.lectures import is_result_file
from quizgen.polls.plain_text import polls_of
from quizgen.polls.scoring import JudgedVote, judged
from quizgen.polls.timestamps import Clock
from quizgen.polls.voters import Voters
from quizgen.polls.votes import read_votes
from quizgen.releases import storage
from quizgen.releases.labels import numbered_parts
from quizgen.releases.model import Release, Student
from quizgen.service.assignments.reads import assignment_in
from quizgen.service.attempts.actions import store_and_lock
from quizgen.service.attempts.model import Attempt
from quizgen.service.attempts.saving import update_attempt
from quizgen.service.attempts.submissions import append_submission
from quizgen.service.attempts.tables import ANSWERS
from quizgen.service.db.engine import upsert
from quizgen.service.grading.records import ONLINE, RecordsChange
from quizgen.service.grading.rubric_marks import append_rubric_mark
from quizgen.service.polls.live import ENDED
from quizgen.service.polls.seats import SIGN_IN
from quizgen.service.polls.tables import LIVE_POLLS, SEATS, VOTES
from quizgen.service.programs.runs import add_runs
from quizgen.service.uploads.page_images import note_uploaded_pages
from quizgen.service.uploads.tables import SCANNED_PAGES

Outputs = Callable[[str], dict[str, bytes]]
"""Given an assignment's name, returns those files of its folder that `is_kept` accepts, by their paths in it."""
_DECISIONS = "grades/unknown.csv"


def is_kept(path: str) -> bool:
    return path in (storage.FILE_NAME, RECORDS, _DECISIONS) or path.startswith(f"{PAGES}/") or is_result_file(path)


def no_outputs(_name: str) -> dict[str, bytes]:
    return {}


@dataclass(frozen=True)
class Built:
    release: Release
    records: Records = NO_RECORDS
    pages: dict[str, bytes] = field(default_factory=dict)
    votes: list[JudgedVote] = field(default_factory=list)


def read_built(files: dict[str, bytes], entry: model.Assignment, zone: str, students: list[Student]) -> Built | None:
    """Return None if the assignment has not been built."""
    if storage.FILE_NAME not in files:
        return None
    folder = f"{OUTPUT}/{entry.name}"
    release = storage.from_json(files[storage.FILE_NAME], Place(f"{folder}/{storage.FILE_NAME}"))
    if release.name != PurePosixPath(entry.use).stem:
        raise QuizgenError(
            f'it holds a release of "{release.name}". Move it away, or rename the assignment.', Place(folder)
        )
    sources = replace(release.sources, exam=entry.use, banks=())
    release = replace(release, sources=sources, timezone=zone or release.timezone, closes=entry.closes)
    if release.poll is not None:
        return Built(release, votes=_votes(files, folder, release, students))
    records = stored_records.from_json(files[RECORDS], Place(f"{folder}/{RECORDS}")) if RECORDS in files else NO_RECORDS
    pages = {PurePosixPath(path).name: content for path, content in files.items() if path.startswith(f"{PAGES}/")}
    return Built(release, records, pages)


def _votes(files: dict[str, bytes], folder: str, release: Release, students: list[Student]) -> list[JudgedVote]:
    voters, cast = Voters(students, ()), []
    if _DECISIONS in files:
        voters.read_decisions(files[_DECISIONS], f"{folder}/{_DECISIONS}")
    clock = Clock(release.closes, ZoneInfo(release.timezone) if release.timezone else None, None, False)
    for path in sorted(filter(is_result_file, files)):
        cast += [(voters.voter(vote), vote) for vote in read_votes(files[path], f"{folder}/{path}", release, clock)[0]]
    counted = [vote for vote in judged(release, cast) if vote.counted and vote.voter in voters.students]
    held = {vote.vote.poll for vote in counted if vote.timing != "too late"}
    return [vote for vote in counted if vote.vote.poll in held]


def write_votes(connection: Connection, course: str, code: str, built: Built, now: float) -> None:
    """Store a lecture's votes as those of a live poll that has ended."""
    release = built.release
    steps = {(step.variant.slot, step.part.id): number for number, step in enumerate(numbered_parts(release, PAPER))}
    step_of = {poll.label: steps[poll.variant.slot, poll.part.id] for poll in polls_of(release)}
    in_class = release.closes.timestamp() if release.closes else now
    seats, votes = [], []
    for vote in built.votes:
        seat = {"browser": f"{SIGN_IN} {vote.voter}", "typed": vote.voter}
        seats.append(seat | {"course": course, "student": vote.voter, "joined": now, "named_by": SIGN_IN})
        time = vote.vote.time.timestamp() if vote.vote.time else in_class
        where = {"poll": code, "step": step_of[vote.vote.poll], "round": 1}
        votes.append(seat | where | {"answer": vote.vote.answer, "saved": time, "sequence": 0})
    upsert(connection, SEATS, seats)
    upsert(connection, VOTES, votes)
    if votes:
        connection.execute(LIVE_POLLS.update().where(LIVE_POLLS.c.code == code).values(phase=ENDED))


def _online_work(built: Built) -> Iterator[tuple[Responses, Submission]]:
    """Yield what students did in a service, which becomes their submissions again."""
    holders = {student.id for student in (*built.release.students, *built.release.withdrawn)}
    for responses in built.records.responses:
        for submission in responses.submissions:
            if (submission.check or responses.name == ONLINE.name) and submission.respondent in holders:
                yield responses, submission


def _saved_text(answer: Answer) -> str:
    """An upload is saved as the names of its pages."""
    return "\n".join(picture.page for picture in answer.pictures) or answer.text


def write_records(connection: Connection, assignment_id: str, built: Built, now: float) -> None:
    online, records = list(_online_work(built)), built.records
    for responses, submission in online:
        sent = time_of(built.release, responses, submission) or now
        attempt = store_and_lock(connection, Attempt(assignment_id, submission.respondent, submission.attempt or 1))
        answers = {(answer.question, answer.part): _saved_text(answer) for answer in submission.answers}
        pictures = [picture for answer in submission.answers for picture in answer.pictures]
        note_uploaded_pages(connection, assignment_id, attempt.student, pictures)
        append_submission(
            connection, attempt, answers, sent, submission.answers[0].question if submission.check else ""
        )
        update_attempt(
            connection, attempt, started=attempt.started or sent, submitted=None if submission.check else sent
        )
        whose = {"assignment": assignment_id, "student": attempt.student, "attempt": attempt.number}
        state = {"saved": sent, "version": 1, "writer": "", "sequence": 0}
        rows = [whose | state | {"question": key[0], "part": key[1], "text": text} for key, text in answers.items()]
        upsert(connection, ANSWERS, rows, "text", "saved")
    moved = {id(submission) for _, submission in online}
    imports = [
        replace(responses, submissions=tuple(row for row in responses.submissions if id(row) not in moved))
        for responses in records.imports
    ]
    # The service's first import stands for its submissions. If a folder's holds anything else, the others move up.
    shift = int(not imports or bool(imports[0].submissions) or 1 not in records.uploads)
    corrections = tuple(
        replace(correction, uploads=tuple(number + shift for number in correction.uploads))
        if isinstance(correction, ForgetFile)
        else correction
        for correction in records.corrections
    )
    after = replace(records, imports=(ONLINE, *imports[1 - shift :]), corrections=corrections)
    RecordsChange(assignment_in(connection, assignment_id), NO_RECORDS.with_responses(ONLINE), after).write(connection)
    for mark in records.rubric_marks:
        append_rubric_mark(connection, assignment_id, 1, mark)
    add_runs(connection, assignment_id, records.runs)
    for name, content in built.pages.items():
        upsert(connection, SCANNED_PAGES, [{"assignment": assignment_id, "name": name, "content": content}])

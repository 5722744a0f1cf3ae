"""`quizgen poll score`: from the results of one lecture or of many to a folder of grades and charts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zoneinfo import ZoneInfo

from quizgen.authoring.times import read_time, read_zone
from quizgen.errors import Place, QuizgenError
from quizgen.files import Folder, read_bytes
from quizgen.generated_folders import regenerating_folder
from quizgen.grading.results import amount, counted
from quizgen.polls.charts import chart_files
from quizgen.polls.lectures import Lecture, find_lectures, keep_results, policy_has_changed
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.scoring import JudgedVote, judged, total
from quizgen.polls.timestamps import Clock, DateOrder
from quizgen.polls.voters import Voters
from quizgen.polls.votes import read_votes
from quizgen.releases.labels import listed
from quizgen.releases.model import Student
from quizgen.releases.rosters import Roster, read_roster_file
from quizgen.tables.reading import MAX_TABLE_BYTES
from quizgen.tables.writing import csv_file
from quizgen.targets.canvas.gradebook import gradebook_sheet

MAX_VOTES = 2_000_000
UNKNOWN = "unknown.csv"
_FILES = {
    "scores.csv": "each student's total, and the score for each poll",
    "canvas.csv": "the totals, for Canvas's gradebook to import",
    "votes.csv": "every vote, and what it earned",
    "report.html": "a chart for each poll, and the open answers",
    "charts": "each chart as an SVG file",
}
Rows = Iterator[tuple[object, ...]]


@dataclass(frozen=True)
class ScoringOptions:
    names: Sequence[str]
    """Each poll's folder or release, followed by its result files."""
    roster: Path | None = None
    out: Path | None = None
    closes: str | None = None
    timezone: str | None = None
    dates: DateOrder | None = None
    column: str = "Polls"


@dataclass(frozen=True)
class Scored:
    folder: Path
    summary: str
    files: dict[str, str]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class HeldPoll:
    """A poll that some student answered, and that therefore counts."""

    lecture: Lecture
    asked: Poll
    scores: dict[str, float]

    @property
    def points(self) -> float:
        return self.asked.part.points


def score_term(order: ScoringOptions) -> Scored:
    lectures = find_lectures(order.names)
    if order.closes and len(lectures) > 1:
        raise QuizgenError('--closes is for one lecture. For a term, give each poll file its "closes".')
    folder = order.out or (lectures[0].folder / "grades" if len(lectures) == 1 else Path("output", "poll-grades"))
    _check_replaceable(folder, order, lectures)
    # An id that was corrected when one lecture was scored stays corrected for the term.
    earlier = [*(lecture.folder / "grades" for lecture in lectures), folder]
    roster = read_roster_file(order.roster) if order.roster else Roster(())
    voters, notes = Voters(roster.students, [grades / UNKNOWN for grades in earlier]), list(roster.notes)
    outcomes: list[tuple[Lecture, list[JudgedVote]]] = []
    for lecture in lectures:
        if policy_has_changed(lecture):
            advice = "Export it again to apply them"
            notes.append(f"{lecture.name}: its file now has other times or another policy. {advice}.")
        outcomes.append(read_lecture(lecture, order, voters, notes))
        if sum(len(votes) for _, votes in outcomes) > MAX_VOTES:
            raise QuizgenError(f"a term may have at most {MAX_VOTES:,} votes.")
    held = [poll for lecture, votes in outcomes for poll in held_polls(lecture, votes, voters, notes)]
    allowances = {lecture.release.poll.free for lecture in lectures if lecture.release.poll}
    free, points = max(allowances), [poll.points for poll in held]
    if free and len(lectures) == 1:
        notes.append(
            "Free polls count once for the term, so they are added only when its lectures are scored together."
        )
        free = 0
    students = sorted(voters.students.values(), key=lambda student: student.id.casefold())
    earned = {
        student.id: [poll.scores[student.id] for poll in held if student.id in poll.scores] for student in students
    }
    totals = {student: amount(total(scores, points, free)) if held else "" for student, scores in earned.items()}
    if len(allowances) > 1:
        notes.append(f'The poll files differ in "free", so the largest, {free}, is used.')
    if free >= len(held) > 0:
        notes.append(f'With {counted(free, "free poll")}, totals say little yet: see the column "earned".')
    if silent := [student for student, scores in earned.items() if held and not scores]:
        notes.append(f"These students gave no answer, and earn nothing: {listed(silent)}.")
    if voters.undecided:
        advice = f"Fill in belongs_to in {folder / UNKNOWN}, and score again"
        notes.append(
            f"These respondents are not on the roster, and earn nothing: {listed(voters.undecided)}. {advice}."
        )
    if voters.anonymous:
        notes.append(f"{counted(voters.anonymous, 'anonymous vote')} can count only in the charts.")
    files: dict[str, str | bytes] = {
        "scores.csv": csv_file(_score_rows(students, held, totals)),
        "canvas.csv": csv_file(gradebook_sheet(order.column, sum(points), students, totals)),
        "votes.csv": csv_file(_vote_rows(outcomes, voters)),
        UNKNOWN: csv_file(voters.rows()),
        **chart_files(outcomes, notes),
    }
    with regenerating_folder(folder, consumed=(UNKNOWN,)) as staging:
        for name, content in files.items():
            Folder(staging)[name] = content
    for lecture in lectures:
        keep_results(lecture)
    scope = f"{counted(len(held), 'poll')} of {counted(len(lectures), 'lecture')}"
    return Scored(folder, f"Scored {scope} for {counted(len(students), 'student')}.", _FILES, tuple(notes))


def _check_replaceable(folder: Path, order: ScoringOptions, lectures: list[Lecture]) -> None:
    own = {*_FILES, UNKNOWN}
    inputs = [order.roster, *(path for lecture in lectures for path in lecture.results)]
    foreign = [path.name for path in sorted(folder.glob("*")) if path.name not in own and path.name[0] not in ".~"]
    foreign += [path.name for path in inputs if path and path.resolve().is_relative_to(folder.resolve())]
    if foreign or folder.is_file():
        what = f'it holds "{foreign[0]}"' if foreign else "it is a file"
        raise QuizgenError(
            f"this folder would be replaced whole, but {what}. Choose another --out.", Place(str(folder))
        )


def read_lecture(
    lecture: Lecture, order: ScoringOptions, voters: Voters, notes: list[str]
) -> tuple[Lecture, list[JudgedVote]]:
    release = lecture.release
    own = ZoneInfo(release.timezone) if release.timezone else None
    zone = read_zone(order.timezone) if order.timezone else own
    if order.closes:
        release = replace(release, closes=read_time(order.closes, own or zone))
    votes = []
    for path in lecture.results:
        data = read_bytes(path, MAX_TABLE_BYTES)
        read, said = read_votes(
            data, str(path), release, Clock(release.closes, zone, order.dates, bool(order.timezone))
        )
        votes += [(voters.voter(vote), vote) for vote in read]
        notes += said
    outcomes = judged(release, votes)
    timings = Counter(outcome.timing for outcome in outcomes)
    early = sum(bool(release.opens and vote.time and vote.time < release.opens) for _, vote in votes)
    unread = sum(outcome.mark is not None and outcome.mark.verdict == "unreadable" for outcome in outcomes)
    for applies, note in (
        (
            votes and release.closes is None and release.poll and release.poll.late,
            'nothing says when class ended, so no answer is late. Set "closes" in the poll file, or add --closes',
        ),
        (votes and not timings["in class"], 'no answer came before "closes". Check it, and the time zone'),
        (early, f'{counted(early, "answer")} came before "opens", and counted. Check the time zone'),
        (unread, f"{counted(unread, 'answer')} could not be read, and earned the credit: see votes.csv"),
    ):
        notes += [f"{lecture.name}: {note}."] * bool(applies)
    return replace(lecture, release=release), outcomes


def held_polls(lecture: Lecture, outcomes: list[JudgedVote], voters: Voters, notes: list[str]) -> list[HeldPoll]:
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for outcome in outcomes:
        if outcome.counted and outcome.voter in voters.students:
            scores[outcome.vote.poll][outcome.voter] = outcome.score
    polls = polls_of(lecture.release)
    asked = {
        outcome.vote.poll for outcome in outcomes if outcome.voter in voters.students and outcome.timing != "too late"
    }
    if not lecture.results:
        notes.append(f"{lecture.name}: it has no results, so it does not count.")
    elif skipped := [poll.name for poll in polls if poll.label not in asked]:
        notes.append(
            f"{lecture.name}: a poll that no known student answered in time does not count: {listed(skipped)}."
        )
    return [HeldPoll(lecture, poll, scores[poll.label]) for poll in polls if poll.label in asked]


def _score_rows(students: list[Student], held: list[HeldPoll], totals: dict[str, str]) -> Rows:
    columns = [f"{poll.lecture.name} poll {poll.asked.label}" for poll in held]
    yield "student", "score", "max_score", "earned", "answered", "name", "section", *columns
    most = amount(sum(poll.points for poll in held))
    for student in students:
        scores = [poll.scores.get(student.id) for poll in held]
        given = [score for score in scores if score is not None]
        facts = totals[student.id], most, amount(sum(given)), len(given), student.name, student.section
        yield student.id, *facts, *map(amount, scores)


def _vote_rows(outcomes: list[tuple[Lecture, list[JudgedVote]]], voters: Voters) -> Rows:
    yield (
        "student",
        "lecture",
        "question",
        "part",
        "answer",
        "time",
        "timing",
        "verdict",
        "mistakes",
        "score",
        "note",
        "source",
    )
    for lecture, votes in outcomes:
        polls = {poll.label: poll for poll in polls_of(lecture.release)}
        for outcome in votes:
            vote, mark, poll = outcome.vote, outcome.mark, polls[outcome.vote.poll]
            known = outcome.voter in voters.students
            note = "not a known student" if not known else "" if outcome.counted else "another vote counts"
            verdict = (
                "toxic" if outcome.toxic else "" if mark is None or not poll.part.has_written_key else mark.verdict
            )
            yield (
                *(outcome.voter if known else "", lecture.name, poll.variant.slot, poll.part.id, vote.answer[:2000]),
                *(vote.written_time, outcome.timing, verdict, ";".join(mark.mistakes if mark else ())),
                *("" if note else amount(outcome.score), note, vote.place),
            )

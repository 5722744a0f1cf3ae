"""`quizgen course grades`: from a course folder to its gradebook."""

from __future__ import annotations

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from quizgen.authoring.documents import read_document
from quizgen.authoring.questions import read_question
from quizgen.course import exports
from quizgen.course.gradebook import CourseGrades, grade_course
from quizgen.course.model import Assignment, Course
from quizgen.course.report import mistake_rows, report_page
from quizgen.course.study.mistakes import ClassMistakes, class_mistakes, mistake_records
from quizgen.course.study.observations import MistakeKind, Observation, Translator, mistake_kinds
from quizgen.course.study.review_files import review_file, review_questions
from quizgen.course.work import Results, Work
from quizgen.errors import QuizgenError
from quizgen.files import Folder
from quizgen.folders.changes import GRADES, exam_stamp, load_records
from quizgen.folders.course_files import OUTPUT, CourseFolder, defaults_of
from quizgen.folders.summaries import (
    Summary,
    exam_defaults,
    load_summary,
    number_outcomes,
    save_summary,
    stamp_of,
    summarise_exam,
)
from quizgen.generated_folders import regenerating_folder
from quizgen.kinds import KINDS
from quizgen.polls.lectures import Lecture, result_files
from quizgen.polls.scoring import observe_vote
from quizgen.polls.term import UNKNOWN, ScoringOptions, held_polls, read_lecture
from quizgen.polls.voters import Voters
from quizgen.releases import storage
from quizgen.releases.labels import listed
from quizgen.releases.model import Release
from quizgen.tables.writing import csv_file
from quizgen.workers import in_parallel
from quizgen.workflows.grade import graded, grader_for


@dataclass(frozen=True)
class GradedCourse:
    folder: Path
    grades: CourseGrades
    files: tuple[str, ...]
    notes: tuple[str, ...]


def grade_course_folder(folder: CourseFolder, now: float) -> GradedCourse:
    tables, summaries = folder.read_score_tables(), _summaries(folder)
    assignments = {
        name: assignment.with_defaults_from(summaries[name].defaults) if name in summaries else assignment
        for name, assignment in folder.course.assignments.items()
    }
    course = replace(folder.course, assignments=assignments)
    results = {name: table.results for name, table in tables.items()}
    results |= {name: summary.results for name, summary in summaries.items()}
    extensions, enrolled = folder.read_extensions(course), {student.id for student in folder.change.students}
    grades = grade_course(course, folder.change.students, results, extensions, now)
    notes = [*folder.notes, *(note for table in tables.values() for note in table.notes)]
    notes += [f"{name}: {note}" for name, summary in summaries.items() for note in summary.notes]
    if paperless := {
        own for summary in summaries.values() if summary.students for own in enrolled.difference(summary.students)
    }:
        notes.append(f'Run "quizgen course build" for the papers of: {listed(sorted(paperless))}.')
    if uncounted := [name for name, assignment in assignments.items() if not course.counts(assignment)]:
        notes.append(f"These have no category, and so no weight: {listed(uncounted)}.")
    mistakes, kinds = _class_mistakes(course, summaries, enrolled, now)
    files: dict[str, str | bytes] = {
        "gradebook.csv": csv_file(exports.gradebook_rows(grades)),
        "canvas.csv": csv_file(exports.canvas_rows(grades)),
        "moodle.csv": csv_file(exports.moodle_rows(grades)),
        "report.html": report_page(grades, mistakes, kinds, notes),
        "mistakes.csv": csv_file(mistake_rows(mistakes, kinds)),
        **_review_files(grades, summaries, mistakes, now),
    }
    output = folder.path / OUTPUT / "gradebook"
    with regenerating_folder(output) as staging:
        for name, content in files.items():
            Folder(staging)[name] = content
    folder.save_class()
    return GradedCourse(output, grades, tuple(files), tuple(notes))


def _summaries(folder: CourseFolder) -> dict[str, Summary]:
    used = [assignment for assignment in folder.course.assignments.values() if assignment.use]
    enrolled, found = {student.id for student in folder.change.students}, {}
    for assignment in used:
        if not folder.is_built(assignment):
            exam, _ = folder.exam_of(assignment)
            points = sum(item.points * len(item.slots) for item in exam.items if not item.entry.bonus)
            questions = dict.fromkeys(exam.questions, "")
            found[assignment.name] = Summary(
                defaults_of(exam), Results(points, missing="ungraded"), [], {}, questions, ()
            )
            continue
        summary = load_summary(folder.output_of(assignment), _stamp(folder, assignment))
        if summary and enrolled.isdisjoint(summary.left_out):
            found[assignment.name] = summary
    stale = [assignment for assignment in used if assignment.name not in found]
    fresh = in_parallel(partial(_summarise, folder, stale), range(len(stale)), "Grading", least=4)
    found |= dict(zip((assignment.name for assignment in stale), fresh, strict=True))
    return {assignment.name: found[assignment.name] for assignment in used}


def _stamp(folder: CourseFolder, assignment: Assignment) -> str:
    output = folder.output_of(assignment)
    if votes := result_files(output):
        paths = output / storage.FILE_NAME, *votes, output / GRADES / UNKNOWN, folder.path / folder.course.roster
        return stamp_of(paths, assignment.closes, folder.course.timezone) + exam_stamp(
            output, bool(assignment.due), folder.course.timezone
        )
    return exam_stamp(output, bool(assignment.due), folder.course.timezone)


def _summarise(folder: CourseFolder, assignments: list[Assignment], position: int) -> Summary:
    """Grade as the course file says now, even if it has changed since the last build."""
    assignment = assignments[position]
    output, stamp = folder.output_of(assignment), _stamp(folder, assignment)
    release = storage.load_release(output)
    release = replace(release, due=assignment.due, timezone=folder.course.timezone or release.timezone)
    if release.poll is not None:
        summary = _summarise_poll(folder, assignment, replace(release, closes=assignment.closes or release.closes))
    else:
        records = replace(load_records(output), dropped=())
        summary = summarise_exam(graded(grader_for(release.withdrawing(records.withdrawn)), records))
    save_summary(output, stamp, summary)
    return summary


def _summarise_poll(folder: CourseFolder, assignment: Assignment, release: Release) -> Summary:
    output, notes = folder.output_of(assignment), list[str]()
    lecture = Lecture(assignment.name, release, output, tuple(result_files(output)))
    voters = Voters((*folder.change.students, *folder.dropped), [output / GRADES / UNKNOWN])
    lecture, votes = read_lecture(lecture, ScoringOptions(()), voters, notes)
    held = held_polls(lecture, votes, voters, notes) if lecture.results else []
    if voters.undecided:
        command = f"quizgen poll score {output} --roster {folder.path / folder.course.roster}"
        notes.append(
            f'these voters are not on the roster: {listed(voters.undecided)}. Run "{command}", and name them in its '
            f"{GRADES}/{UNKNOWN}."
        )
    points, scores = sum(poll.points for poll in held), defaultdict[str, float](float)
    observations: dict[str, list[Observation]] = defaultdict(list)
    polls = {poll.asked.label: poll.asked for poll in held}
    for vote in votes:
        if vote.mark and vote.timing != "too late" and vote.voter in voters.students and vote.vote.poll in polls:
            scores[vote.voter] += vote.score
            if seen := observe_vote(vote, polls[vote.vote.poll]):
                observations[vote.voter].append(seen)
    work = {student: Work("marked", points, ((None, score),)) for student, score in scores.items()}
    free = release.poll.free if release.poll else 0
    results = (
        Results(points, work, "zero", len(held), free)
        if held
        else Results(0 if lecture.results else release.points, missing="ungraded")
    )
    own_notes = tuple(note.removeprefix(f"{assignment.name}: ") for note in notes)
    return Summary(
        exam_defaults(release), results, *number_outcomes(observations), release.sources.questions, (), (), own_notes
    )


def _class_mistakes(
    course: Course, summaries: dict[str, Summary], enrolled: set[str], now: float
) -> tuple[ClassMistakes, dict[str, MistakeKind]]:
    kinds = {}
    texts = {
        name: text for summary in summaries.values() if summary.answers for name, text in summary.questions.items()
    }
    for name, text in texts.items():
        # Without its plug-in or its images, a question's mistakes are still counted, under its own names for them.
        with suppress(QuizgenError):
            kinds[name] = mistake_kinds(read_question(name, read_document(text, name), {}, KINDS))
    translator, by_student = Translator(kinds), defaultdict[str, list[Observation]](list)
    last = min(filter(None, map(_date_of, course.assignments.values())), default=now)
    for name, summary in summaries.items():
        # Answers with no time of their own are dated by their assignment, or by the one before it.
        last = min(now, _date_of(course.assignments[name]) or last)
        outcomes = [translator.translate(outcome)._replace(time=last, source=name) for outcome in summary.outcomes]
        for student in enrolled.intersection(summary.answers):
            by_student[student] += [
                Observation(time, *outcomes[number][1:]) if time else outcomes[number]
                for time, number in summary.answers[student]
            ]
    return class_mistakes(mistake_records(own, course.zone) for own in by_student.values()), translator.kinds


def _date_of(assignment: Assignment) -> float | None:
    date = assignment.due or assignment.closes or assignment.opens
    return date.timestamp() if date else None


def _takes_files(name: str, text: str) -> bool:
    parts = read_document(text, name).data.get("parts", {}).values()
    return any(KINDS[part["kind"]].takes_file for part in parts)


def _review_files(
    grades: CourseGrades, summaries: dict[str, Summary], mistakes: ClassMistakes, now: float
) -> dict[str, str]:
    """Only questions on no coming or open assignment are used, and none that a poll cannot take."""
    texts = {name: text for summary in summaries.values() for name, text in summary.questions.items() if text}
    secret = {
        question
        for name, summary in summaries.items()
        if not (grades.course.assignments[name].practice or summary.results.polls)
        and (summary.results.missing == "ungraded" or not grades.is_over(name, now))
        for question in summary.questions
    }
    questions = review_questions(
        mistakes.mistakes,
        lambda mistake: (
            own
            for own in mistake.questions
            if own not in secret and not (own in texts and _takes_files(own, texts[own]))
        ),
    )
    names = {"review-poll.yaml": True, "review-sheet.yaml": False} if questions else {}
    return {name: review_file(questions, as_poll=as_poll) for name, as_poll in names.items()}

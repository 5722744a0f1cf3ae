"""A course of the service as the files of a course folder."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from quizgen.course import course_file, extensions, model
from quizgen.course.work import Results
from quizgen.folders.changes import PAGES, RECORDS
from quizgen.folders.course_files import OUTPUT
from quizgen.grading import stored_records
from quizgen.grading.sheets import Rows
from quizgen.releases import storage
from quizgen.releases.rosters import roster_rows
from quizgen.service.assignments.model import Assignment
from quizgen.service.assignments.reads import assignments_of
from quizgen.service.assignments.releases import outline_of
from quizgen.service.assignments.rules import moment_in, rules_of
from quizgen.service.bank.course_files import bank_of, latest_files, served_folder
from quizgen.service.builds.archives import NO_FILES
from quizgen.service.builds.editing import edit_text, with_schedule
from quizgen.service.context import Service
from quizgen.service.courses.model import Course
from quizgen.service.courses.reads import roster_of
from quizgen.service.gradebook.reads import grade_inputs
from quizgen.service.grading.books import grade_assignment
from quizgen.service.polls.ballots import ballots_in, result_rows
from quizgen.service.polls.live import ENDED, poll_of, steps_of
from quizgen.service.polls.scores import release_for_scoring
from quizgen.service.polls.seats import Seats
from quizgen.service.terms.folder_files import bank_files, parse_course_file, table_paths
from quizgen.service.uploads.page_images import scanned_pages
from quizgen.tables.writing import csv_file

Files = dict[str, bytes]


def written_course(service: Service, course: Course) -> tuple[model.Course, Files]:
    """Return the course as its file would have it, and the exam files that only the service has."""
    assignments = [assignment for assignment in assignments_of(service.database, course.id) if assignment.is_counted]
    rules, bank, files = rules_of(course, assignments), bank_of(service, course), {}
    entries = dict(rules.assignments)
    for assignment in (assignment for assignment in assignments if assignment.release):
        release, entry = outline_of(service.database, assignment.release), entries[assignment.name]
        use = release.sources.exam
        if not (use in bank and bank.text(use) == release.sources.exam_text):
            use = f"exams/{assignment.name}/{release.name}.yaml"
            files[use] = edit_text(release, {"opens": "", "closes": ""}).encode()
        kinds, schedule = Counter(paper.kind for paper in release.papers.values()), assignment.schedule
        if assignment.kind == "exam":
            # Dates without targets would mean that it is taken online.
            is_plain = schedule.online or (
                release.targets == NO_FILES and not (entry.opens or entry.due or entry.closes)
            )
            entry = replace(
                entry, to=() if is_plain else release.targets, versions=kinds["version"], spares=kinds["spare"]
            )
        entries[assignment.name] = replace(entry, use=use)
    return replace(rules, assignments=entries), files


def question_files(service: Service, course: Course) -> Files:
    """Return the course's questions, exams and images, and nothing about its students."""
    stored = latest_files(service.database, course.id)
    folder = served_folder(service, course)
    files = bank_files(service, folder) if folder else stored
    private = {course_file.FILE_NAME, *table_paths(rules_of(course, assignments_of(service.database, course.id)))}
    if course_file.FILE_NAME in stored:
        private.update(table_paths(parse_course_file(stored[course_file.FILE_NAME])))
    return {path: content for path, content in files.items() if path not in private and not path.startswith("scores/")}


def _score_rows(results: Results, zone: str) -> Rows:
    yield "student", "score", "submitted"
    for student, work in results.work.items():
        score = max(0, sum(gain for _, gain in work.gains) + work.adjustment)
        score *= results.points / work.max_score if work.max_score else 1
        shown = {"marked": score, "excused": "EX"}.get(work.status, "")
        time = moment_in(work.gains[-1][0] if work.gains else None, zone)
        yield student, shown, time.isoformat() if time else ""


def _output_files(service: Service, course: Course, assignment: Assignment) -> Iterator[tuple[str, bytes]]:
    database = service.database
    if assignment.kind == "poll":
        poll = poll_of(database, assignment.id)
        yield storage.FILE_NAME, storage.to_json(release_for_scoring(database, poll))
        if poll.state.phase == ENDED:
            cast = ballots_in(database, Seats(database, course), poll)
            yield "results.csv", csv_file(result_rows(cast, steps_of(database, poll)))
    else:
        book = grade_assignment(service, assignment.id).book
        yield storage.FILE_NAME, storage.to_json(with_schedule(book.release, assignment))
        yield RECORDS, stored_records.to_json(book.records)
        # All pages would be too large, but an answer that waits cannot be marked without its picture.
        waiting = (
            part for result in book.grades.students for part in (*result.parts, *result.hand_ins) if part.score is None
        )
        for page in sorted({picture.page for part in waiting for picture in part.pictures}):
            yield f"{PAGES}/{page}", scanned_pages(service.database, assignment.id)(page)


def course_folder(service: Service, course: Course) -> Files:
    (rules, exams), inputs = written_course(service, course), grade_inputs(service, course)
    files, stored, entries = question_files(service, course) | exams, latest_files(service.database, course.id), {}
    for name, entry in rules.assignments.items():
        assignment, results = inputs.assignments[name], inputs.results[name]
        if assignment.kind == "scores":
            files |= {entry.scores: stored[entry.scores]} if entry.scores in stored else {}
        elif assignment.is_for_everyone:
            files |= {
                f"{OUTPUT}/{name}/{path}": content for path, content in _output_files(service, course, assignment)
            }
        else:
            # A folder gives every assignment to the whole class. One for some students goes as its scores.
            points = results.points if entry.points is None else entry.points
            scale = replace(results, points=points)
            entry = model.Assignment(
                name, "", f"scores/{name}.csv", "", entry.title, points, entry.category, due=entry.due
            )
            if results.missing != "ungraded":
                files[entry.scores] = csv_file(_score_rows(scale, course.timezone))
        # A poll that ended with no votes is worth nothing, which its folder does not show.
        entries[name] = entry if results.points or entry.points is not None else replace(entry, points=0)
    rules = replace(rules, assignments=entries)
    granted = {
        key: extension
        for key, extension in inputs.extensions.items()
        if any(extension) and (entries[key[1]].use or not (extension.minutes or extension.tries))
    }
    files[course_file.FILE_NAME] = course_file.course_to_yaml(rules).encode()
    files[rules.roster] = csv_file(roster_rows(roster_of(service.database, course).students.values()))
    return files | ({extensions.FILE_NAME: csv_file(extensions.extension_rows(rules, granted))} if granted else {})

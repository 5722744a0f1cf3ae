"""Move everything of a server that had one instructor into one course.

This moves the facts. When the service starts, it indexes the releases and works out the marks.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from alembic import op
from sqlalchemy import MetaData, Row

from quizgen.marking.stored_rules import Json
from quizgen.service.db.tokens import digest, new_id, new_token

revision = "0006"
down_revision = "0005"
_CHUNK_BYTES = 500_000
_OLD_TABLES = (
    *("lti_scores", "lti_columns", "lti_courses", "lti_passing", "ballots", "seats", "id_corrections", "polls"),
    *("regrade_requests", "written_answers", "old_earlier_answers", "old_answers", "links", "documents", "exams"),
    "assistants",
)
_ASSIGNMENT = {
    **{"category": "", "source": "", "is_counted": True, "records_version": 0, "marks_version": 0, "records_format": 2},
    **{"records_options": "{}", "withdrawn": "[]", "online": False, "feedback": False, "practice": False},
    **{"own_title": "", "score_column": "", "free_retries": False, "is_open_to_study": False},
}


def _details(student: Json) -> Json:
    return {name: value for name, value in student.items() if name != "paper" and value not in ("", {})}


class _Mover:
    def __init__(self) -> None:
        self._connection, self._tables = op.get_bind(), MetaData()
        self._tables.reflect(self._connection)
        self.course, self._names = new_id(), Counter[str]()
        self.settings = {row.name: row.value for row in self.read("settings")}
        self.exams = sorted(self.read("exams"), key=lambda exam: exam.created)
        self.students: dict[str, Json] = {}
        self.enrolled: set[str] = set()
        self.poll_assignments: dict[str, str] = {}

    def read(self, table: str, **where: object) -> Sequence[Row[Json]]:
        return self._connection.execute(self._tables.tables[table].select().filter_by(**where)).all()

    def write(self, table: str, rows: Iterable[dict[str, object]]) -> None:
        if listed := list(rows):
            self._connection.execute(self._tables.tables[table].insert(), listed)

    def document(self, exam: str, name: str) -> bytes:
        return bytes(self.read("documents", exam=exam, name=name)[0].content)

    def add_person(self, role: str, name: str, user: dict[str, object], source: str = "", **columns: object) -> None:
        person, user = new_id(), {"id": new_id(), "is_owner": False} | user
        blank = {"email": "", "email_key": "", "details": "", "is_dropped": False}
        self.write("enrollments", [{"id": person, "course": self.course, "role": role, "name": name} | blank | columns])
        self.write("users", [user])
        self.write("grants", [{"user": user["id"], "enrollment": person, "source": source}])

    def move_people(self) -> None:
        zone = next((exam.timezone for exam in reversed(self.exams) if exam.timezone), "")
        course = {"id": self.course, "title": "My course", "timezone": zone, "policy": "{}", "folder": ""}
        created = self.exams[0].created if self.exams else 0
        self.write(
            "courses", [course | {"created": created, "is_archived": False, "roster_version": 0, "files_version": 0}]
        )
        owner = {"kind": "link", "subject": self.settings["instructor"], "is_owner": True}
        self.add_person("instructor", "Instructor", owner)
        connected = next((context.id for context in self.read("lti_courses") if context.connected), "")
        for row in self.read("assistants"):
            # An assistant who came from a platform has the digest of their account as their id.
            if len(row.id) == len(digest("")):
                self.add_person(
                    "assistant", row.name, {"kind": "lti", "subject": row.id}, connected, is_dropped=not connected
                )
            else:
                self.add_person("assistant", row.name, {"kind": "link", "subject": row.token})
        self._gather_students()
        emails = Counter(student.get("email", "").casefold() for student in self.students.values())
        for name, student in self.students.items():
            email = student.get("email", "")
            # An address that two rows share must not sign anybody in.
            about = {"email": email, "email_key": email.casefold() if emails[email.casefold()] == 1 else ""}
            about |= {"student": name, "details": json.dumps(student), "is_dropped": name not in self.enrolled}
            self.add_person("student", student.get("name", ""), {"kind": "link", "subject": new_token()}, **about)

    def _gather_students(self) -> None:
        """The course has everyone whom any roster had, as the newest exam knew them."""
        of_polls = json.loads(self.settings.get("poll roster", "{}"))
        rosters = [{"students": of_polls["students"]}] if of_polls.get("is_uploaded") else []
        for exam in self.exams:
            release = json.loads(self.document(exam.id, "release"))
            rosters.append({side: release.get(side, ()) for side in ("students", "withdrawn")})
        for roster in rosters:
            everyone = (*roster["students"], *roster.get("withdrawn", ()))
            self.students |= {student["id"]: _details(student) for student in everyone}
            self.enrolled |= {student["id"] for student in roster["students"]}

    def add_file(self, content: bytes) -> str:
        file = new_token()
        self.write("files", [{"id": file, "course": self.course}])
        for number, start in enumerate(range(0, len(content), _CHUNK_BYTES)):
            self.write(
                "file_chunks", [{"file": file, "number": number, "content": content[start : start + _CHUNK_BYTES]}]
            )
        return file

    def add_assignment(self, row: dict[str, object], document: bytes, archive: bytes = b"", notes: str = "") -> None:
        release, release_id = json.loads(document), new_id()
        files = {"document": self.add_file(document), "archive": self.add_file(archive) if archive else ""}
        self.write("releases", [{"id": release_id, "course": self.course, "notes": notes, "roster_version": 0} | files])
        stem = name = "-".join(re.findall(r"[a-z0-9]+", release["name"].lower())) or "exam"
        while self._names[name]:
            self._names[stem] += 1
            name = f"{stem}-{self._names[stem]}"
        self._names[name] += 1
        points = sum(slot["points"] for slot in release["slots"] if not slot.get("bonus"))
        about = {"course": self.course, "name": name, "release": release_id, "points": points}
        self.write("assignments", [_ASSIGNMENT | about | row])
        self.write("unmarked_changes", [{"id": new_token(), "assignment": row["id"], "student": ""}])

    def move_exam(self, exam: Row[Json]) -> None:
        document, records = self.document(exam.id, "release"), json.loads(self.document(exam.id, "records"))
        release = json.loads(document)
        students = {student["id"]: _details(student) for student in release.get("students", ())}
        withdrawn = {student["id"]: _details(student) for student in release.get("withdrawn", ())}
        row = {name: value for name, value in exam._asdict().items() if name not in ("edition", "revision")}
        row |= {
            "kind": "exam",
            # Every other exam keeps its own roster, so that nobody gets a zero for an exam that was not theirs.
            "is_for_everyone": bool(students)
            and self.enrolled <= (students | withdrawn).keys()
            and all(self.students[name] == student for name, student in students.items()),
            "records_format": records["format"],
            "records_options": json.dumps({name: records[name] for name in ("attempts", "column") if name in records}),
            "withdrawn": json.dumps(sorted(withdrawn)),
        }
        self.add_assignment(row, document, self.document(exam.id, "files"), self.document(exam.id, "notes").decode())
        own = {"assignment": exam.id}
        # The first import only stood for the online answers.
        for number, entry in enumerate(records.get("imports", ())[1:], 2):
            self.write(
                "imports", [own | {"number": number, "name": entry["name"], "content": json.dumps(entry).encode()}]
            )
        corrections = enumerate(records.get("corrections", ()), 1)
        self.write(
            "corrections",
            (own | {"number": number, "content": json.dumps(entry).encode()} for number, entry in corrections),
        )
        self._move_attempts(exam.id)
        self._move_marking(exam.id)
        self._move_scans(exam.id)

    def _move_attempts(self, exam: str) -> None:
        for link in self.read("links", exam=exam):
            whose = {"assignment": exam, "student": link.student}
            self.write("paper_links", [whose | {"token": link.token}])
            times = {name: getattr(link, name) for name in ("started", "submitted", "reopened_until", "feedback_seen")}
            if any(times.values()):
                # The service makes a submission of each draft whose attempt is over.
                has_draft = bool(link.started and (link.saves or link.submitted))
                self.write("attempts", [whose | times | {"attempt": 1, "has_draft": has_draft}])
            factor = None if link.time_factor == self.students[link.student].get("time_factor", 1) else link.time_factor
            if link.extra_minutes or factor:
                self.write("extensions", [whose | {"minutes": link.extra_minutes, "tries": 0, "time_factor": factor}])
        for table in ("answers", "earlier_answers"):
            self.write(table, (_moved(row, attempt=1) for row in self.read(f"old_{table}", exam=exam)))

    def _move_marking(self, exam: str) -> None:
        self.write("regrades", map(_moved, self.read("regrade_requests", exam=exam)))
        self.write(
            "rubric_marks",
            (
                {name: getattr(row, name) for name in ("student", "item", "variant", "ticks", "comment")}
                | {"assignment": exam, "number": 1, "offered": "", "who": row.marked_by}
                for row in self.read("written_answers", exam=exam)
                if row.ticks is not None
            ),
        )

    def _move_scans(self, exam: str) -> None:
        documents = self._tables.tables["documents"]
        for name in self._connection.scalars(
            documents.select().with_only_columns(documents.c.name).filter_by(exam=exam)
        ).all():
            folder, _, rest = name.partition("/")
            if folder == "pages":
                self.write("scanned_pages", [{"assignment": exam, "name": rest, "content": self.document(exam, name)}])
            elif folder == "scans":
                self.write(
                    "jobs",
                    [_scan_job(json.loads(self.document(exam, name))) | {"course": self.course, "assignment": exam}],
                )

    def move_polls(self) -> None:
        for poll in self.read("polls"):
            release, assignment = json.loads(bytes(poll.release)), new_id()
            closes = datetime.fromisoformat(release["closes"]).timestamp() if release.get("closes") else None
            row = {"id": assignment, "kind": "poll", "title": poll.title, "created": poll.created, "closes": closes}
            self.add_assignment(
                row | {"timezone": release.get("timezone", ""), "is_for_everyone": True}, bytes(poll.release)
            )
            votes = self.read("ballots", poll=poll.code)
            state = {name: getattr(poll, name) for name in ("code", "step", "phase", "round", "hides_bars", "overtime")}
            state |= {"moved": max([poll.created, *(vote.saved for vote in votes)]), "closed": 0}
            state |= {"revealed": str(poll.step) if poll.phase == "revealed" else "", "hides_at_first": poll.hides_bars}
            self.write("live_polls", [state | {"assignment": assignment, "takes_typed_ids": True}])
            self.write("votes", (vote._asdict() for vote in votes))
            self.poll_assignments[poll.code] = assignment
        for table in ("seats", "id_corrections"):
            self.write(f"poll_{table}", (row._asdict() | {"course": self.course} for row in self.read(table)))

    def move_platforms(self) -> None:
        """Earlier matches rested on claims that users can edit, so they become suggestions for staff to confirm."""
        self.write("expiring_values", (row._asdict() for row in self.read("lti_passing")))
        assignments = {f"exam:{exam.id}": exam.id for exam in self.exams}
        assignments |= {f"poll:{code}": assignment for code, assignment in self.poll_assignments.items()}
        users = {row.subject: row.id for row in self.read("users", kind="lti")}
        for context in self.read("lti_courses"):
            about = {name: getattr(context, name) for name in ("id", "platform", "title", "members_url")}
            self.write("lti_contexts", [about | {"course": self.course if context.connected else ""}])
            claims: dict[str, str] = {}
            for column in self.read("lti_columns", course=context.id):
                scores = self.read("lti_scores", column_id=column.id)
                claims |= {score.subject: score.student for score in scores}
                if context.connected and column.line_item and column.target in assignments:
                    where = {"id": column.id, "context": context.id, "assignment": assignments[column.target]}
                    self.write(
                        "lti_line_items", [where | {"line_item": column.line_item, "stamp": "", "can_be_read": False}]
                    )
                    self.write("lti_results", (score._asdict() | {"student": "", "caveat": ""} for score in scores))
            for subject, student in claims.items():
                if (proof := digest(context.platform, subject)) not in users:
                    users[proof] = new_id()
                    self.write("users", [{"id": users[proof], "kind": "lti", "subject": proof, "is_owner": False}])
                known = self.students.get(student, {})
                said = {"name": known.get("name", ""), "email": known.get("email", "")}
                said["sis_id"] = known.get("ids", {}).get("sis", student)
                account = {"context": context.id, "subject": subject, "user": users[proof]}
                self.write("lti_accounts", [account | said | {"is_staff": False, "has_left": False}])


def _moved(row: Row[Json], **more: object) -> dict[str, object]:
    return {"assignment" if name == "exam" else name: value for name, value in row._asdict().items()} | more


def _scan_job(old: Json) -> dict[str, object]:
    """Return the record of an upload of scans, which says which of its pages were left out."""
    messages = [
        [text, tone] for name, tone in (("faults", "wrong"), ("notes", "warning")) for text in old.get(name, ())
    ]
    error = (
        "" if old.get("has_ended") else "Reading was interrupted, and nothing was recorded. Upload these files again."
    )
    return {
        **{"id": new_token(), "kind": "ReadScans", "lane": "scans", "created": old["began"], "is_urgent": True},
        "input": json.dumps({"files": [[name, ""] for name in old["files"]]}),
        **{"state": "failed" if error else "done", "error": error, "who": "Instructor", "origin": "{}"},
        "outcome": json.dumps({"messages": messages, "data": old.get("pages", 0)}),
        **dict.fromkeys(("enrollment", "exclusive_key", "lease", "step"), ""),
        **dict.fromkeys(("lease_until", "tries", "done", "total"), 0),
    }


def upgrade() -> None:
    mover = _Mover()
    if "instructor" in mover.settings:
        mover.move_people()
        for exam in mover.exams:
            mover.move_exam(exam)
        mover.move_polls()
        mover.move_platforms()
    op.execute("DELETE FROM settings WHERE name IN ('instructor', 'poll roster')")
    op.execute("DELETE FROM sent_forms")
    for table in _OLD_TABLES:
        op.drop_table(table)

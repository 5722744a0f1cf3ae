"""One course of a Canvas site, and its file storage, behaving as the REST API's documentation says."""

import email
import re
from itertools import count
from urllib.parse import urlencode

from tests.canvas.servers import Reply, Server
from tests.targets.qti import Quiz, student_analysis

TOKEN = "7~aTokenThatMustStaySecret"
COURSE = 1234
SIGNED = {"key": "uploads/${filename}", "Policy": "c2lnbmVk+/==", "success_action_status": "201"}


def error(status, message, **headers):
    return Reply(status, {"errors": [{"message": message}]}, headers)


def _score(posted):
    """An empty grade clears the score."""
    return float(posted) if posted else None


def user(number, name, **fields):
    known = {"sis_user_id": name, "login_id": f"{name}-login", "email": f"{name}@example.edu"}
    return {"id": number, "name": f"Student {name}", "enrollments": [{"course_section_id": 1}], **known, **fields}


class Storage(Server):
    """Another host, which takes uploads and serves reports, and has no business with the token."""

    def __init__(self):
        super().__init__()
        self.files, self.canvas, self.redirects = {}, None, True

    def answer(self, request):
        if request.method == "GET":
            return Reply(200, self.files[request.path])
        form = email.message_from_bytes(f"Content-Type: {request.headers['Content-Type']}\n\n".encode() + request.body)
        *fields, (last, content) = (
            (part.get_param("name", header="Content-Disposition"), part.get_payload(decode=True))
            for part in form.get_payload()
        )
        if last != "file" or {name: value.decode() for name, value in fields} != SIGNED:
            return Reply(403, b"<Error>SignatureDoesNotMatch</Error>")
        number = request.path.rsplit("/", 1)[1]
        if request.path.startswith("/figures/"):
            self.files[request.path] = content
            return Reply(201, {"id": int(number)})
        self.canvas.migrations[int(number)]["file"] = content
        if self.redirects:
            return Reply(303, headers={"Location": f"{self.canvas.url}/api/v1/files/{number}/create_success"})
        self.canvas.confirm_upload(request, int(number))
        return Reply(201, {"id": 1})


class Canvas(Server):
    def __init__(self, storage):
        super().__init__()
        self.storage, storage.canvas, self.more_routes, self.posted_to = storage, self, {}, {}
        self.users = [user(9001 + n, f"s{n + 1}") for n in range(5)]
        self.sections = [{"id": 1, "name": "Morning"}, {"id": 2, "name": "Evening"}]
        self.quizzes, self.assignments, self.migrations, self.jobs, self.reports = {}, {}, {}, {}, {}
        self.extensions, self.overrides, self.gradebook, self.attempts = {}, {}, {}, {}
        self.attempts_by_quiz, self.sets_post_policy = {}, True
        self.columns = {}
        """The grades of assignments that were made through the API. All others share `gradebook`."""
        self.page_size, self.polls_per_job, self.numbers = 3, 2, count(101)
        self.issues, self.dropped, self.jobs_fail, self.ungradable = [], 0, False, set()

    @property
    def quiz(self):
        [quiz] = self.quizzes.values()
        return quiz

    def add_assignment(self, points, **fields):
        number = next(self.numbers)
        usual = {"name": "Exam", "published": True, "grading_type": "points", "points_possible": points}
        self.assignments[number] = {"id": number, **usual, **fields}
        return number

    def create_assignment(self, request):
        number = self.add_assignment(0, **request.json["assignment"])
        self.columns[number] = {}
        return self.assignments[number]

    def publish(self):
        self.quiz["published"] = self.assignments[self.quiz["assignment_id"]]["published"] = True

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {TOKEN}":
            return error(401, "Invalid access token.")
        line = f"{request.method} {request.path.removeprefix('/api/v1/').removeprefix(f'courses/{COURSE}/')}"
        for pattern, action in (_ROUTES | self.more_routes).items():
            if found := re.fullmatch(pattern.replace("#", r"(\d+)"), line):
                result = action(self, request, *map(int, found.groups()))
                if isinstance(result, list):
                    return self._page(request, result)
                if result is not None:
                    return result if isinstance(result, Reply) else Reply(200, result, {"Set-Cookie": "session=1"})
        return error(404, "The specified resource does not exist.")

    def _page(self, request, entries):
        start = int(request.query.get("page", ["bookmark:0"])[0].removeprefix("bookmark:"))
        end = start + min(int(request.query.get("per_page", [10])[0]), self.page_size)
        starts = {"current": start, **({"next": end} if end < len(entries) else {}), "first": 0}
        links = (
            f'<{self.url}{request.path}?{urlencode(request.query | {"page": f"bookmark:{at}"}, True)}>; rel="{name}"'
            for name, at in starts.items()
        )
        return Reply(200, entries[start:end], {"link": ",".join(links)})

    def _job(self, work):
        number = next(self.numbers)
        self.jobs[number] = {"id": number, "workflow_state": "queued", "polls": 0, "work": work}
        return number

    def progress(self, _, number):
        """A job runs only while it is watched, so a client that does not wait finds nothing done."""
        job = self.jobs[number]
        job["polls"] += 1
        if job["workflow_state"] in ("queued", "running"):
            job["workflow_state"] = "running"
            if job["polls"] > self.polls_per_job and self.jobs_fail:
                job |= {"workflow_state": "failed", "message": "The job was lost"}
            elif job["polls"] > self.polls_per_job:
                job["work"]()
                job["workflow_state"] = "completed"
        return {name: job.get(name) for name in ("id", "workflow_state", "message", "results")}

    def list_users(self, request):
        staff = [] if request.query.get("enrollment_type[]") == ["student"] else [user(1, "teacher")]
        hidden = {"email", "enrollments"} - set(request.query.get("include[]", ()))
        return [{name: one[name] for name in one.keys() - hidden} for one in staff + self.users]

    def start_migration(self, request):
        order, number = request.json, next(self.numbers)
        assert order["migration_type"] == "qti_converter" and order["pre_attachment"]["name"].endswith(".zip")
        self.migrations[number] = order
        upload = {"upload_url": f"{self.storage.url}/upload/{number}", "upload_params": SIGNED}
        return {"id": number, "workflow_state": "pre_processing", "pre_attachment": upload}

    def confirm_upload(self, _, number):
        order = self.migrations[number]
        assert len(order["file"]) == order["pre_attachment"]["size"]
        overwrite = order.get("settings", {}).get("overwrite_quizzes")
        order["job"] = self._job(lambda: self.import_zip(order["file"], "" if overwrite else f"{number}_"))
        return {"id": number}

    def migration(self, request, number):
        job = self.migrations[number].get("job")
        state = self.progress(request, job)["workflow_state"] if job else "pre_processing"
        return {"id": number, "workflow_state": state}

    def import_zip(self, content, prefix=""):
        """Quizzes and items are matched by identifier, and an item or a date that the zip no longer has stays."""
        package = Quiz(content)
        ident, settings = prefix + package.ident, package.settings
        quiz = next((one for one in self.quizzes.values() if one["migration_id"] == ident), None)
        if quiz is None:
            quiz = {"id": next(self.numbers), "migration_id": ident, "assignment_id": self.add_assignment(0)}
            self.quizzes[quiz["id"]] = quiz
        published = settings["available"] == "true"
        items = quiz.get("items", {}) | {item.ident: item for item in package.items[self.dropped :]}
        minutes = int(settings["time_limit"]) if "time_limit" in settings else quiz.get("time_limit")
        dates = {name: settings[name] for name in ("unlock_at", "due_at", "lock_at") if name in settings}
        quiz |= {"title": settings["title"], "published": published, "time_limit": minutes, "items": items, **dates}
        self.assignments[quiz["assignment_id"]] |= {
            "published": published,
            "points_possible": float(settings["points_possible"]),
            "post_manually": package.posts_manually,
            **dates,
        }

    def graphql(self, request):
        assert "setAssignmentPostPolicy" in request.json["query"] and "postManually: true" in request.json["query"]
        if self.sets_post_policy:
            self.assignments[int(request.json["variables"]["id"])]["post_manually"] = True
        return {"data": {}} if self.sets_post_policy else {"errors": [{"message": "not found"}]}

    def edit_quiz(self, request, number):
        self.quizzes[number] |= request.json["quiz"]
        self.assignments[self.quizzes[number]["assignment_id"]] |= request.json["quiz"]
        return self.shown_quiz(request, number)

    def edit_assignment(self, request, number):
        self.assignments[number] |= request.json["assignment"]
        return self.assignments[number]

    def overrides_of(self, _, number):
        return [one for one in self.overrides.values() if one.get("assignment_id", number) == number]

    def audience(self, number):
        """Return who can see an assignment."""
        if not self.assignments[number].get("only_visible_to_overrides"):
            return {one["id"] for one in self.users}
        return {user for one in self.overrides_of(None, number) for user in one["student_ids"]}

    def shown_quiz(self, _, number):
        quiz = self.quizzes.get(number)
        return quiz and {name: value for name, value in quiz.items() if name != "items"}

    def questions(self, _, number):
        return [{"question_text": item.stem} for item in self.quizzes[number]["items"].values()]

    def extend(self, request, _):
        self.extensions |= {one["user_id"]: one["extra_time"] for one in request.json["quiz_extensions"]}
        return request.json

    def override(self, request, assignment, number=None):
        fields = request.json["assignment_override"]
        others = (one for one in self.overrides_of(request, assignment) if one["id"] != number)
        taken = {one for other in others for one in other.get("student_ids", ())}
        if taken & set(fields["student_ids"]):
            return error(400, "already belongs to an assignment override")
        number = number or next(self.numbers)
        self.overrides[number] = {"id": number, "assignment_id": assignment, **fields}
        return self.overrides[number]

    def order_report(self, request, quiz):
        assert request.json == {"quiz_report": {"report_type": "student_analysis", "includes_all_versions": True}}
        number = next(self.numbers)
        report = self.reports[number] = {"id": number}

        def write():
            own = self.attempts_by_quiz.get(quiz, self.attempts)
            self.storage.files[f"/reports/{number}"] = student_analysis(own).encode()
            report["file"] = {"url": f"{self.url}/files/{number}/download"}

        return report | {"progress_url": f"{self.url}/api/v1/progress/{self._job(write)}"}

    def download(self, _, number):
        return Reply(302, headers={"Location": f"{self.storage.url}/reports/{number}"})

    def submissions(self, _, number):
        empty, held = {"score": None, "entered_score": None, "excused": None}, self.columns.get(number, self.gradebook)
        return [{"user_id": one["id"], **empty, **held.get(one["id"], {})} for one in self.users]

    def update_grades(self, request, number):
        if not self.assignments[number]["published"]:
            return error(401, "user not authorized to perform that action")

        def write():
            for name, data in request.json["grade_data"].items():
                if int(name) not in self.ungradable:
                    grade = {"excused": True} if data.get("excuse") else {"score": _score(data["posted_grade"])}
                    self.columns.get(number, self.gradebook)[int(name)], self.posted_to[int(name)] = grade, number

        return {"id": self._job(write), "workflow_state": "queued"}


_ROUTES = {
    "POST /api/graphql": Canvas.graphql,
    "GET users": Canvas.list_users,
    "GET sections": lambda site, _: site.sections,
    "GET progress/#": Canvas.progress,
    "POST content_migrations": Canvas.start_migration,
    "GET files/#/create_success": Canvas.confirm_upload,
    "GET content_migrations/#": Canvas.migration,
    "GET content_migrations/#/migration_issues": lambda site, *_: site.issues,
    "GET quizzes": lambda site, request: [site.shown_quiz(request, number) for number in site.quizzes],
    "GET quizzes/#": Canvas.shown_quiz,
    "GET quizzes/#/questions": Canvas.questions,
    "POST quizzes/#/extensions": Canvas.extend,
    "POST quizzes/#/reports": Canvas.order_report,
    "GET quizzes/#/reports/#": lambda site, _, quiz, number: site.reports[number],
    "GET /files/#/download": Canvas.download,
    "GET assignments": lambda site, _: list(site.assignments.values()),
    "POST assignments": Canvas.create_assignment,
    "GET assignments/#": lambda site, _, number: site.assignments.get(number),
    "GET assignments/#/overrides": Canvas.overrides_of,
    "DELETE assignments/#/overrides/#": lambda site, _, assignment, number: site.overrides.pop(number),
    "PUT quizzes/#": Canvas.edit_quiz,
    "PUT assignments/#": Canvas.edit_assignment,
    "POST assignments/#/overrides": Canvas.override,
    "PUT assignments/#/overrides/#": Canvas.override,
    "GET assignments/#/submissions": Canvas.submissions,
    "POST assignments/#/submissions/update_grades": Canvas.update_grades,
}

"""The New Quizzes routes and the course's files, added to the stand-in, as the API's documentation describes them."""

import uuid

from tests.canvas.servers import Reply
from tests.canvas.stand_in import COURSE, SIGNED, error
from tests.targets.built import csv_of

_ALGORITHMS = {
    "choice": {"Equivalence", "VaryPointsByAnswer"},
    "multi-answer": {"PartialScore", "AllOrNothing"},
    "true-false": {"Equivalence"},
    "numeric": {"Numeric"},
    "essay": {"None"},
    "matching": {"DeepEquals", "PartialDeep"},
    "ordering": {"DeepEquals"},
    "rich-fill-blank": {"MultipleMethods"},
}


def key_cell(entry):
    """Return the report's cell for a student who gives the key, from the scoring data alone."""
    data, value = entry["interaction_data"], entry["scoring_data"]["value"]
    match entry["interaction_type_slug"]:
        case "choice" | "multi-answer":
            assert entry["properties"]["shuffle_rules"]["choices"]["shuffled"] is False
            texts = {uuid.UUID(one["id"]): one["item_body"] for one in data["choices"]}
            return ",".join(f"<p>{texts[uuid.UUID(one)]}</p>" for one in ([value] if isinstance(value, str) else value))
        case "true-false":
            return data["true_choice" if value is True else "false_choice"]
        case "numeric":
            [key] = value
            return (
                key["value"]
                if key["type"] == "exactResponse"
                else f"{(float(key['start']) + float(key['end'])) / 2:.4f}"
            )
        case "matching":
            assert set(value.values()) <= set(data["answers"])
            return ",".join(f"{row['item_body']}=>{value[row['id']]}" for row in data["questions"])
        case "ordering":
            return ",".join(data["choices"][one]["item_body"] for one in value)
        case "rich-fill-blank":
            for blank, scored in zip(data["blanks"], value, strict=True):
                assert f'<span id="blank_{blank["id"]}"></span>' in entry["item_body"] and blank["id"] == scored["id"]
            assert entry["scoring_data"]["working_item_body"].count("`") == 2 * len(value)
            return ",".join(one["scoring_data"]["value"][0] for one in value)
    return "<p>Words &amp; more.</p>"


class NewQuizzes:
    def __init__(self, site):
        self.site, self.quizzes, self.items, self.files, self.takers = site, {}, {}, {}, {}
        self.wraps_progress, self.unwilling, self.hides_results = False, set(), True
        root = f"/api/quiz/v1/courses/{COURSE}/quizzes"
        routes = {
            f"GET {root}": lambda _: list(self.quizzes.values()),
            f"POST {root}": self.put_quiz,
            f"GET {root}/#": lambda _, number: self.quizzes.get(number),
            f"PATCH {root}/#": self.put_quiz,
            f"GET {root}/#/items": lambda _, number: self.listed(number),
            f"POST {root}/#/items": self.put_item,
            f"PATCH {root}/#/items/#": self.put_item,
            f"DELETE {root}/#/items/#": lambda _, quiz, number: self.items[quiz].pop(number),
            f"POST {root}/#/accommodations": self.accommodate,
            f"POST {root}/#/reports": self.order_report,
            "GET files": lambda _: [one for n, one in self.files.items() if f"/figures/{n}" in site.storage.files],
            "POST files": self.start_upload,
            "PUT files/#": lambda request, number: self.files[number].update(request.json) or self.files[number],
        }
        site.more_routes = {route: lambda _, *given, act=act: act(*given) for route, act in routes.items()}

    def listed(self, quiz):
        return sorted(self.items[quiz].values(), key=lambda item: item["position"])

    def put_quiz(self, request, number=None):
        fields = request.json["quiz"]
        number = number or self.site.add_assignment(0, published=False)
        fields["quiz_settings"]["result_view_settings"]["result_view_restricted"] &= self.hides_results
        self.quizzes[number] = {"id": str(number), **fields}
        self.items.setdefault(number, {})
        shared = {name: fields[name] for name in ("points_possible", "due_at", "lock_at")}
        self.site.assignments[number] |= {"name": fields["title"], **shared}
        return self.quizzes[number]

    def put_item(self, request, quiz, number=None):
        item = request.json["item"]
        entry = item["entry"]
        is_known = entry["scoring_algorithm"] in _ALGORITHMS[entry["interaction_type_slug"]]
        if not (is_known and item["entry_type"] == "Item" and item["points_possible"] > 0 and key_cell(entry)):
            return error(422, "Invalid item")
        number = number or next(self.site.numbers)
        self.items[quiz][number] = {"id": str(number), **item}
        return self.items[quiz][number]

    def accommodate(self, request, _):
        taken = [one for one in request.json if one["user_id"] not in self.unwilling]
        self.site.extensions |= {one["user_id"]: one["extra_time"] for one in taken}
        failed = [{"user_id": one["user_id"], "error": "User not found."} for one in request.json if one not in taken]
        return {"message": "Accommodations processed", "successful": taken, "failed": failed}

    def start_upload(self, request):
        number = next(self.site.numbers)
        self.files[number] = {"id": number, "display_name": request.json["name"], "hidden": False}
        return {"upload_url": f"{self.site.storage.url}/figures/{number}", "upload_params": SIGNED}

    def report(self, quiz):
        """Everyone who can see the quiz gives every key, except where `takers` has other cells by item title."""
        items = self.listed(quiz)
        stems = [
            one
            for item in items
            for one in ("ItemID", "ItemType", item["entry"]["item_body"], "EarnedPoints", "Status")
        ]
        rows = [["Name", "ID", "SISID", "SectionIDs", "SectionNames", "Submitted", "ElapsedTime", "Attempt", *stems]]
        for user in self.site.users:
            if user["id"] in self.site.audience(quiz) and (own := self.takers.get(user["sis_user_id"])) is not None:
                rows.append([user["name"], user["id"], user["sis_user_id"], 1, "Morning", "2026-11-10", "00:20:00", 1])
                for item in items:
                    entry = item["entry"]
                    points = 0 if entry["title"] in own else item["points_possible"]
                    cell = own.get(entry["title"], key_cell(entry))
                    rows[-1] += [item["id"], entry["interaction_type_slug"], cell, points, "Graded"]
        return csv_of(rows).encode()

    def order_report(self, request, quiz):
        assert request.json == {"quiz_report": {"report_type": "student_analysis", "format": "csv"}}
        path = f"/reports/{quiz}"
        job = self.site._job(lambda: self.site.storage.files.update({path: self.report(quiz)}))
        self.site.jobs[job]["results"] = {"url": self.site.storage.url + path}
        progress = {"id": job, "workflow_state": "queued"}
        return Reply(200, {"progress": progress} if self.wraps_progress else progress)

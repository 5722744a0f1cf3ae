"""The online-assignment text and the bubble keys, read as Gradescope's documented formats."""

import re
from collections import defaultdict

import pytest

from tests.targets.built import one_at_a_time, table, tried


class Field:
    def __init__(self, number, points, text):
        self.number, self.points = number, float(points)
        self.options = re.findall(r"(?m)^(\([ x]\)|\[[ x]\]) (.*)", text)
        self.ranges = re.findall(r"\[____\]\((.*)\)", text)
        self.is_essay = "|____|" in text
        groups = re.findall(r"(?m)(?:^(?:\([ x]\)|\[[ x]\]) .*\n?)+", text)
        assert len(groups) + len(self.ranges) + text.count("|____|") == 1 and "[[" not in text

    def cell(self, response):
        if not self.options:
            return response
        return ", ".join(text for _, text in self.options if text.split(".")[0] in response.title().split(";"))

    def score(self, response):
        if self.options:
            return self.points * (self.cell(response) == ", ".join(text for sign, text in self.options if "x" in sign))
        if around := re.fullmatch(r"=(.*)\+-(.*)", self.ranges[0]):
            return self.points * (abs(float(response) - float(around[1])) <= float(around[2]))
        return self.points * (response == self.ranges[0])


def outline(built, paper):
    """Return each question's variant and fields."""
    text = (built.instructor / "gradescope/online" / f"{paper}.txt").read_text()
    _, *pieces = re.split(r"(?m)^===== Question (\S+) \| title: (.*?)(?: \| points: (\S+))? =====$", text)
    questions = []
    for number, title, points, body in zip(*[iter(pieces)] * 4, strict=True):
        if "." not in number:
            questions.append((built.release["variants"][re.fullmatch(r"\(ref (\w+)\)", title)[1]], []))
        if points:
            questions[-1][1].append(Field(number, points, body))
    return questions


@pytest.mark.slow
def test_the_online_text_and_quizgen_score_every_key_and_distractor_alike(each):
    paper = next(iter(each.takers.values()))
    asked, plans = [], []
    for variant, fields in outline(each, paper):
        parts = [part.get("as_choice", part) for part in variant["parts"]]
        asked += [(variant["slot"], part, field) for part, field in zip(parts, fields, strict=True)]
        plans.append(list(one_at_a_time([tried(part) or ["Words."] for part in parts])))
    turns = range(max(map(len, plans)))
    answers = {f"student-{turn}": [one for plan in plans for one in plan[turn % len(plan)]] for turn in turns}
    names = ("Score", "Weight", "Graded?", "Response", "Submitted At")
    rows = [["First Name", "Last Name", "Student ID", "Email", "Status", "Submission ID", "Total Score", "Max Points"]]
    rows[0] += [f"Question {field.number} {name}" for *_, field in asked for name in names]
    for student, responses in answers.items():
        pairs = zip(asked, responses, strict=True)
        cells = (cell for (*_, field), one in pairs for cell in ("", field.points, "false", field.cell(one), "noon"))
        rows.append(["A", "Student", student, "", "Ungraded", 1, "", 1, *cells])
    marks = each.graded(rows, students=dict.fromkeys(answers, paper))
    for student, responses in answers.items():
        for (slot, part, field), response in zip(asked, responses, strict=True):
            mark, name = marks[student, slot, part["id"]], f"{slot}:{part['id']}"
            if field.is_essay:
                assert mark["verdict"] == "pending" or each.is_reported("Gradescope online", "free text", name)
                continue
            assert field.points == pytest.approx(float(mark["points"]), abs=1e-4)
            assert field.score(response) == field.points * (mark["verdict"] == "correct"), (name, response)
            assert student != "student-0" or mark["verdict"] == "correct"
            if mark["verdict"] != "correct" and float(mark["score"]):
                assert each.is_reported(
                    "Gradescope online", "select" if part["kind"] == "select" else "credit for", name
                )


def test_text_that_looks_like_a_field_stays_text(course):
    [field] = next(fields for variant, fields in outline(course, "s1") if variant["slot"] == "hostile")
    assert [text[3:] for sign, text in field.options if "x" in sign] == ["The right one"]
    texts = {text[3:].replace("\u2060", "") for _, text in field.options}
    assert {"(x) is not the key", "=1+1", r"\*\*\* neither, B. this"} <= texts
    assert not [text for _, text in field.options if re.search(r"\(x\)|\[x\]", text)]


def test_prices_stay_prices_and_math_with_signs_stays_math(course):
    text = (course.instructor / "gradescope/online/s1.txt").read_text()
    assert "Tea costs $5 and cake $10. Suppose $$a < b$$ and $$b > c$$" in text and "1 & 2" in text
    assert "Tea costs $5 and cake $10. Suppose a < b and b > c" in (course.students / "gradescope/s1.txt").read_text()


def test_a_whole_number_too_long_for_a_double_is_matched_as_text(small):
    built = small("--to=gradescope", big="prompt: Enter it.\nparts:\n  value: {kind: number, answer: 2^60}\n")
    [(_, [field])] = outline(built, "A")
    assert (field.score(str(2**60)), field.score(str(2**60 + 1))) == (1, 0)


def test_every_figure_to_insert_is_a_file(each):
    folder = each.instructor / "gradescope/online"
    names = {name for path in folder.glob("*.txt") for name in re.findall(r"INSERT (\S+) HERE", path.read_text())}
    assert names and all((folder / name).read_bytes().startswith(b"\x89PNG") for name in names)


def test_a_copy_button_copies_its_block(course, page):
    page.goto((course.instructor / "gradescope/online/s1.html").as_uri())
    page.get_by_role("button", name="Copy 2", exact=True).click()
    page.get_by_role("button", name="Copied").wait_for()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert (
        "[____](=" in copied and f"=====\n\n{copied}\n" in (course.instructor / "gradescope/online/s1.txt").read_text()
    )


def test_bubble_keys_and_quizgen_score_every_letter_on_every_paper_alike(each):
    keys = defaultdict(list)
    for row in table(each.instructor / "gradescope/bubble-keys.csv"):
        keys[row["paper"]].append(row)
    sheets = {
        (paper, fill): [fill or row["key"] for row in rows] for paper, rows in keys.items() for fill in ("", *"ABCDE")
    }
    names = ("Score", "Weight", "Student Response(s)", "Correct Response")
    rows = [["First Name", "Last Name", "Student ID", "Email", "Status", "Max Points", "Total Score", "Version"]]
    rows[0] += [f"Question {row['row']} {name}" for row in next(iter(keys.values())) for name in names]
    for (paper, fill), letters in sheets.items():
        cells = (cell for marked in letters for cell in (0, 1, marked.replace(";", ", "), "A"))
        rows.append(["A", "Student", f"{paper}-{fill}", "", "Graded", 1, 0, "", *cells])
    marks = each.graded(rows, students={f"{paper}-{fill}": paper for paper, fill in sheets})
    for (paper, fill), letters in sheets.items():
        for row, marked in zip(keys[paper], letters, strict=True):
            mark = marks[f"{paper}-{fill}", row["question"], row["part"]]
            followed = mark["note"].startswith("Follows")
            assert (mark["verdict"] == "correct") == (marked == row["key"]) or followed
            assert marked != row["key"] or float(mark["score"]) == pytest.approx(float(row["points"]), abs=1e-4)


def test_a_density_prints_as_math(course):
    text = (course.instructor / "gradescope/online/s1.txt").read_text()
    assert re.search(r"f\(x\) = \\frac\{.*\\theta.*\}\{x\^\{\\theta \+ 1\}\}", text)

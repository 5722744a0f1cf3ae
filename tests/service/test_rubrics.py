"""Marking by rubric, and regrade requests."""

import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.rubric_exam import QUESTION, answered, hand_in
from tests.service.visiting import upload
from tests.writing import write


class Grader:
    def __init__(self, site, visitor):
        self.site, self.visitor = site, visitor
        self.address = f"{site.exam}/marking/answer?question=coin&source=questions/coin&part=proof"

    def _shown(self, response):
        self.page = response
        self.form = {
            one.name: one.value for one in response.page.xpath("//main//input[@type!='checkbox' or not(@type)]")
        }
        self.student = int(found[1]) if (found := re.search(r"Attempt (\d+)", response.words)) else None
        return self

    def look(self, address=""):
        return self._shown(self.visitor.get(address or self.address))

    def send(self, to="answer", status=200, **fields):
        form = {name: value or "" for name, value in self.form.items()}
        return self._shown(self.visitor.post(f"{self.site.exam}/marking/{to}", form | fields, status))


def test_graders_never_share_an_answer_and_one_that_is_left_goes_to_another(stored):
    answered(stored, 4)
    graders = [Grader(stored, stored.assistant(f"Tess {n}")) for n in range(5)]
    with ThreadPoolExecutor(5) as pool:
        shown = [one.student for one in pool.map(Grader.look, graders)]
    assert sorted(shown, key=str) == [1, 2, 3, 4, None]
    late, slow = graders[shown.index(None)], graders[shown.index(1)]
    assert "Mock" not in slow.page.text and "001" not in slow.page.words
    assert slow.look().student == 1

    others = [one for one in graders if one not in (late, slow)]
    stored.now += 20 * 60
    assert all(other.look().student for other in others)
    stored.now += 11 * 60
    for other in others:
        other.send(tick=["1"])
    holder = next(one for one in graders if one is not slow and one.student == 1)
    assert "passed to another grader" in slow.send(tick=["1", "2", "3"], status=400).page.words
    holder.send(tick=["2", "3"])
    assert stored.scores()[0] == "3"


def test_scores_follow_the_rubric_and_stay_within_the_part(site):
    answered(site, 3)
    grader = Grader(site, site.instructor).look()
    first = grader.student
    assert "Tick the items" in grader.send(status=400).page.words and grader.student == first
    assert grader.send(skip="").student != first
    while grader.student:
        if grader.student == 1:
            grader.send("rubric", say="Explains <b>why</b>", points="1,5", tick=["1"])
            assert grader.page.page.xpath("//input[@checked]/@value") == ["1"]
        ticks = {1: ["1", "2", "added-0"], 2: ["4"], 3: ["1", "4"]}[grader.student]
        grader.send(tick=ticks, comment=f"Comment {grader.student}")
    assert site.scores() == ["5", "0", "1"]

    link = site.instructor.get(grader.address.replace("answer", "marked")).page.xpath("//a[.='Attempt 3']/@href")[0]
    stale = Grader(site, site.instructor).look(link)
    assert "at most" in grader.look(link).send("rubric", 400, **{"points-1": "9"}).page.words
    grader.send("rubric", **{"points-1": "0.5"})
    stale.send("rubric", **{"points-4": "-0.25"})
    assert site.scores() == ["4", "0", "0.25"]
    site.correct("undo", value="1")
    site.instructor.confirm(site.instructor.post(f"{site.exam}/edit", {"title": "Coins", "points-0": "10"}))
    assert site.scores() == ["5", "0", "0.5"]
    assert "rubric has changed" in stale.send(tick=["1"], status=400).page.words
    grader.look(link).send(tick=["none"])
    assert "has been marked" in stale.send(tick=["1"], status=400).page.words
    assert site.scores() == ["5", "0", "0"]

    hand_in(site, {1: "Attempt 1 again"}, "late.csv")
    assert site.scores()[0] == "review" and grader.look().student == 1
    assert "Attempt 1 again" not in site.instructor.get(f"{site.exam}/review").words


def test_ticks_are_neither_shown_nor_counted_while_a_correction_sets_the_score(site):
    def counts():
        report = site.instructor.get(f"{site.exam}/report")
        cells = report.page.xpath("//table[@class='rubric']//td[3]")
        return [int(cell.text) for cell in cells], re.findall(r"leave out (\d) answer", report.words)

    answered(site, 2)
    grader, feedback = Grader(site, site.instructor).look(), f"{site.exam}/student/feedback?id=001"
    grader.send(tick=["1"]).send(tick=["1"])
    site.correct(action="score", student="001", question="coin", part="proof", value="4.5")
    words = site.instructor.get(feedback).words
    assert "4.5 of 5" in words and "set directly" in words and "RUBRIC-MARKER" not in words
    assert counts() == ([1, 0, 0, 0], ["1"])
    listed = site.instructor.get(grader.address.replace("answer", "marked")).page
    rows = {row[0].text_content(): [row[1].text, row[2].text] for row in listed.xpath("//main//tr[td]")}
    assert rows == {"Attempt 1": ["Score set directly", "4.5"], "Attempt 2": ["1", "2"]}
    assert "has 4.5 of 5, set directly" in grader.look(listed.xpath("//a[.='Attempt 1']/@href")[0]).page.words

    site.correct(action="undo", value="1")
    assert "RUBRIC-MARKER" in site.instructor.get(feedback).words and counts() == ([2, 0, 0, 0], [])
    site.correct(action="full_credit", question="coin")
    assert counts() == ([0, 0, 0, 0], ["2"])


def test_served_pages_link_back_and_their_downloaded_copies_do_not(site):
    answered(site, 1)
    (student,) = site.students()
    site.release_feedback()
    for visitor, page, back in [
        (site.assistant("Tess Example"), f"{site.exam}/report", f"{site.exam}/review"),
        (site.instructor, f"{site.exam}/report", site.exam),
        (site.instructor, f"{site.exam}/student/feedback?id=001", f"{site.exam}/students"),
        (student, f"{student.home}/feedback", student.home),
    ]:
        assert visitor.get(page).page.xpath("//nav/a/@href") == [back]
        visitor.get(back)
    bundle = zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/grades.zip").data))
    assert b"<a " not in bundle.read("report.html") + bundle.read("feedback/001.html")


def test_a_downloaded_release_grades_the_same_and_no_student_file_holds_the_rubric(site, run, tmp_path):
    answered(site, 1)
    Grader(site, site.instructor).look().send(tick=["1", "3"])
    (student,) = site.students()
    site.schedule()
    assert "RUBRIC-MARKER" not in student.start().text + student.get(f"{student.home}/feedback", 403).text
    zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/release.zip").data)).extractall(tmp_path / "r")
    run("grade", tmp_path / "r")
    assert "001,3,5,final" in (tmp_path / "r/grades/scores.csv").read_text()

    assert "-1  A slip in the algebra" in run("preview", site.course / "questions/coin.yaml").output
    assert "-1 A slip in the algebra" in site.instructor.get(f"{site.home}/bank/questions/coin?seed=1").words
    exam = write(tmp_path / "exam.yaml", "title: Coins\nquestions: [questions/coin]")
    options = "--bank", site.course, "--out", tmp_path / "out"
    run("build", exam, *options, "--versions", "1", "--to", "html", "--to", "gradescope")
    holders = [path for path in (tmp_path / "out").rglob("*.*") if b"RUBRIC-MARKER" in path.read_bytes()]
    assert {path.relative_to(tmp_path / "out").parts[0] for path in holders} == {"instructor", "release.json"}
    moved = QUESTION.replace("      - {say: Sets", "      - {say: New, points: 0}\n      - {say: Sets")
    write(site.course / "questions/coin.yaml", moved)
    assert "keep their order" in run("rekey", tmp_path / "out", "--who", "T", status=1).output


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ("points: 3, rubric: [{say: A, points: 2}]", "can earn 2 of 3"),
        ("rubric: [{say: A, points: -1}]", "start from zero"),
        ("rubric: [{say: A, points: 1}, {say: B, points: -2}]", "no rubric item may exceed"),
        ("rubric: [{say: << nope >>, points: 1}]", "nope"),
        ("rubric: [{say: A}]", "points"),
    ],
)
def test_a_faulty_rubric_is_refused_with_its_line(run, tmp_path, part, problem):
    question = write(tmp_path / "q.yaml", f"prompt: Why?\nparts:\n  why: {{kind: text, {part}}}")
    assert re.search(rf"q\.yaml:3.*{problem}", run("check", question, status=1).output)


def test_a_student_asks_within_the_window_and_a_decision_reaches_those_with_that_answer(stored):
    site = stored
    (site.course / "questions/pick.yaml").write_text(
        "parts: {p: {kind: choice, ask: Which, points: 2, options: [{text: aa, correct: true}, bb, cc, dd, ee]}}"
    )
    site.build("title: Quiz\nquestions: [{use: questions/pick, id: q}]", online="")
    release = site.release
    options = [[one.text for one in release.variants_on(own.paper)[0].parts[0].options] for own in release.students]
    letters = ["ABCDE"[own.index(text)] for own, text in zip(options, ["bb", "bb", "cc"], strict=True)]
    assert letters[0] != letters[1]
    rows = "".join(f"00{n},{letter}\n" for n, letter in enumerate(letters, 1))
    site.instructor.post(f"{site.exam}/responses", {"responses": upload("student,q\n" + rows)})
    (ada, ben, _), tess, queue = site.students(), site.assistant("Tess Example"), f"{site.exam}/regrades"
    part = {"question": "q", "part": "p"}

    site.release_feedback()
    assert "Ask for a regrade" not in ada.get(f"{ada.home}/feedback").words
    tess.post(f"{queue}/window", {"until": "2030-03-02T12:00"}, 403)
    site.instructor.post(f"{queue}/window", {"until": "2030-03-02T12:00"})
    for student in (ada, ben):
        assert "Ask for a regrade" in student.get(f"{student.home}/feedback").words
    ada.post(f"{ada.home}/regrade", part | {"message": " "}, 400)
    ada.post(f"{ada.home}/regrade", {"question": "q", "part": "x", "message": "Why?"}, 404)
    for message, status in (("<i>bb</i> is right too", 200), ("A second try", 400)):
        assert message in ada.post(f"{ada.home}/regrade", part | {"message": message}, status).words
    site.now += 24 * 3600 + 1
    ben.post(f"{ben.home}/regrade", part | {"message": "Too late"}, 403)

    assert "Answer 1 regrade request" in site.instructor.get(site.exam).words
    words = tess.get(queue).words
    assert "1 request waiting" in words and "1 other student who gave this answer (002)" in words
    decision = part | {"student": "001", "score": "1.5", "reply": "PRIVATE You are right", "extend": "on"}
    assert "2 scores changed" in tess.post(queue, decision).words
    assert "answered this request already" in site.instructor.post(queue, decision | {"score": "2"}, 400).words
    assert site.scores() == ["1.5", "1.5", "0"]
    assert "regrade request" not in site.instructor.get(site.exam).words
    assert "PRIVATE You are right" in ada.get(f"{ada.home}/feedback").words
    words = ben.get(f"{ben.home}/feedback").words
    assert "A regrade request" in words and "PRIVATE" not in words and "right too" not in words

    # One undo takes back every score, and the reply waits with the request.
    site.correct("undo", value="1")
    assert site.scores() == ["0", "0", "0"] and "PRIVATE" not in ada.get(f"{ada.home}/feedback").words
    waiting = tess.get(queue)
    refused = tess.submit(waiting, "Answer", 400, score="9", reply="On second thought")
    assert "1 request waiting" in waiting.words and refused.page.xpath("//input[@value='On second thought']")


def test_an_items_wording_can_be_mended_and_that_undone(site):
    answered(site, 1)
    grader = Grader(site, site.instructor).look()
    grader.send("rubric", **{"say-2": "Sets the slope to zero"}).send(tick=["2"])
    feedback = f"{site.exam}/student/feedback?id=001"
    assert "Sets the slope to zero" in site.instructor.get(feedback).words
    site.correct("undo", value="1")
    assert "Sets the derivative to zero" in site.instructor.get(feedback).words and site.scores() == ["2"]


def test_a_revoked_graders_answer_is_free_and_graders_learn_of_a_new_item(site):
    answered(site, 2)
    tess, own = Grader(site, site.assistant("Tess Example")).look(), Grader(site, site.instructor).look()
    marked = own.student
    assert own.send(tick=["1"]).student is None
    team = site.instructor.get(f"{site.home}/staff").page
    site.instructor.post(team.xpath("//li[.//strong='Tess Example']//form[contains(@action, 'revoke')]/@action")[0])
    assert own.look().student == tess.student

    own.send("rubric", say="Names the model", points="1")
    assert "1 answer marked before an item existed" in own.page.words
    earlier = site.instructor.get(own.page.page.xpath("//a[contains(., 'before an item')]/@href")[0])
    assert f"Attempt {marked}" in earlier.words and "before a later item" in earlier.words


def test_a_refused_comment_or_item_is_still_in_its_box(site):
    answered(site, 1)
    page = Grader(site, site.instructor).look().page
    for button, typed in (("Enter Next", {"comment": "See me"}), ("Change the rubric for everyone", {"say": "Neat"})):
        refused = site.instructor.submit(page, button, 400, **typed)
        assert all(refused.page.xpath("//input[@name=$name]/@value", name=name) == [typed[name]] for name in typed)

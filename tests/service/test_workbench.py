import io
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.service.visiting import upload

RESPONSES = """student,question,part,answer
001,questions/even,pick,A;C
001,questions/sum,total,no idea
001,questions/sum,twice,
001,questions/essay,why,To predict.
002,questions/even,pick,A
002,questions/sum,total,No idea
002,questions/sum,twice,
002,questions/essay,why,=1+1
"""


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def respond(site, text=RESPONSES):
    return site.instructor.post(f"{site.exam}/responses", {"responses": upload(text, "paper.csv")})


def items(visitor, exam):
    return visitor.get(f"{exam}/review").page.xpath("//input[@name='item']/@value")


def test_the_bank_is_searched_by_words_and_by_tag(site):
    def found(query):
        return site.instructor.get(f"{site.home}/bank?{query}").page.xpath("//li//input/@value")

    assert found("q=EVEN+which") == ["questions/even"]
    assert found("tag=arithmetic") == ["questions/sum"]
    assert {"questions/sum", "pac/conjunctions"} < set(found(""))


def test_a_preview_shows_an_edit_on_reload_and_an_error_at_its_line(site):
    first = site.instructor.get(f"{site.home}/bank/questions/sum")
    address, a = first.request.full_path, int(re.search(r"a=(\d+)", first.words)[1])
    assert f"Key: {a + 11111}" in first.words
    assert f"{a - 11111}subtracted" in first.words
    edit(site.course / "questions/sum.yaml", "total: a + 11111", "total: a + 1")
    assert f"Key: {a + 1}" in site.instructor.get(address).words
    edit(site.course / "questions/sum.yaml", "2 * total", "2 * totl")
    (line,) = site.instructor.get(address).page.xpath("//ol/li[@class='wrong']")
    assert "twice: 2 * totl" in line.text
    assert 'Did you mean "total"?' in line.text_content()
    assert "has an error" in site.instructor.get(f"{site.home}/bank").words


def test_no_file_outside_the_bank_is_read(site):
    (site.course.parent / "private.yaml").write_text("title: PRIVATE\nparts: {a: {kind: text}}\n")
    site.instructor.get(f"{site.home}/bank/../private?seed=1", 404)
    text = "title: T\nquestions: [../private]\n"
    assert 'has no "../private"' in site.instructor.post(f"{site.home}/new", {"text": text, "versions": "1"}, 400).words


def test_an_assembled_exam_has_the_order_points_and_kinds_that_were_asked_for(site, run, tmp_path):
    form = {"title": "Quiz: #1", "use": ["questions/sum", "questions/even"], "versions": "2", "to": "html"}
    form |= {"position-0": "5", "points-0": "6", "as-0": "choice", "bonus-1": "on"}
    exam = site.instructor.post(f"{site.home}/new", form).request.path
    zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{exam}/files/release.zip").data)).extractall(tmp_path / "out")
    rows = [line.split(",") for line in run("key", tmp_path / "out").stdout.splitlines()[1:4]]
    assert [(row[1], row[4], row[6]) for row in rows] == [
        ("questions/even", "select", "1"),
        ("questions/sum", "choice", "3"),
        ("questions/sum", "choice", "3"),
    ]
    assert "2 questions, 6 points" in site.instructor.get(exam).words
    assert "Quiz: #1" in (tmp_path / "out/students/html/B.html").read_text()


def test_a_bad_roster_is_named_with_its_line_and_the_form_is_kept(site):
    site.instructor.get(f"{site.home}/new?use=questions/sum")
    form = {"title": "Kept", "use": "questions/sum", "roster": upload("id,name\n1,A\n1,B\n", "class.csv")}
    page = site.instructor.post(f"{site.home}/new", form, 400)
    assert "class.csv:3: " in page.words
    assert page.page.xpath("//input[@name='title']/@value") == ["Kept"]
    assert "no exam yet" in site.instructor.get().words


def test_a_late_student_changes_nobody_elses_link_or_numbers(stored):
    stored.build()
    ada = stored.students()[0]
    before = ada.start().words
    stored.enrol("id,name\n000,Dev Fictional\n", only_add="on")
    assert len(students := stored.students()) == 4
    assert students[1].home == ada.home
    assert ada.get().words == before
    assert "Question 1" in students[0].start().words


def test_a_changed_question_is_taken_over_after_its_changes_are_shown(site):
    site.build()
    edit(site.course / "questions/even.yaml", "Which are even?", "Which ones are even?")
    preview = site.instructor.post(f"{site.exam}/take-over")
    assert "Which ones are even?" in preview.words
    site.instructor.confirm(preview)
    assert "Which ones are even?" in site.students()[0].start().words


def test_one_decision_settles_equal_answers_and_is_recorded_under_a_name(stored):
    stored.build()
    respond(stored), respond(stored)
    assert stored.scores() == ["review", "review", "absent"]
    tess = stored.assistant("Tess Example")
    unreadable, *essays = items(tess, stored.exam)
    assert "from 0 to 1" in tess.post(f"{stored.exam}/review", {"item": unreadable, "score": "7"}, 400).words
    tess.post(f"{stored.exam}/review", {"item": unreadable, "score": "0,25", "why": "Tried"})
    assert "already" in tess.post(f"{stored.exam}/review", {"item": unreadable, "score": "1"}, 400).words
    for essay in essays:
        stored.instructor.post(f"{stored.exam}/review", {"item": essay, "score": "2"})
    assert stored.scores() == ["3.25", "2.75", "absent"]
    record = stored.instructor.rows(f"{stored.exam}/files/corrections.csv")
    assert [(row["who"], row["why"]) for row in record] == [("Tess Example", "Tried"), *[("Instructor", "")] * 2]
    assert "Midterm" in tess.get(f"{stored.exam}/report").words


def test_decisions_made_at_once_are_all_kept(stored):
    stored.build()
    respond(stored)
    work = [(stored.assistant(f"Assistant {item}"), item) for item in items(stored.instructor, stored.exam)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda job: job[0].post(f"{stored.exam}/review", {"item": job[1], "score": "1"}), work))
    assert stored.scores() == ["3", "2.5", "absent"]


def test_a_bad_response_file_is_named_and_nothing_of_the_upload_is_kept(site):
    site.build()
    files = [upload(RESPONSES), upload("student,question,part,answer\n001,questions/smu,total,1\n", "typo.csv")]
    assert "typo.csv:2: " in site.instructor.post(f"{site.exam}/responses", {"responses": files}, 400).words
    assert site.scores() == ["absent"] * 3


@pytest.mark.parametrize(
    ("form", "scores"),
    [
        (
            {"action": "score", "student": "ADA@example.edu", "question": "questions/sum:twice", "value": "1"},
            ["2", "0"],
        ),
        ({"action": "accept", "question": "questions/even", "value": "b"}, ["1", "1"]),
        ({"action": "full_credit", "question": "questions/essay"}, ["3", "2"]),
        ({"action": "drop", "question": "questions/even"}, ["0", "0"]),
        ({"action": "excuse", "student": "002"}, ["1", "excused"]),
    ],
)
@pytest.mark.slow
def test_a_correction_is_shown_first_then_recorded_and_can_be_undone(site, form, scores):
    site.build()
    ada, ben, _ = site.students()
    ada.start(), ada.hand_in(q2a=["A", "C"]), ben.start(), ben.hand_in(q2a="B")
    assert "would change" in site.instructor.post(f"{site.exam}/corrections", form).words
    assert site.scores()[:2] == ["1", "0"]
    site.correct(**form)
    assert site.scores()[:2] == scores
    site.correct("undo", value="1")
    assert site.scores()[:2] == ["1", "0"]


def test_a_withdrawn_file_leaves_the_online_answers(site):
    site.build()
    ada = site.students()[0]
    ada.start(), ada.hand_in(q2a="A")
    respond(site)
    site.correct("forget", value="paper.csv")
    assert site.scores() == ["0.5", "absent", "absent"]


def test_a_rekey_grades_again_and_the_command_line_agrees(stored, run, tmp_path):
    stored.build()
    ada, ben, _ = stored.students()
    ada.start(), ada.hand_in(q1a=ada.a + 11111), ben.start(), ben.hand_in(q1a=ben.a + 11112)
    assert stored.scores() == ["1", "0", "absent"]
    edit(stored.course / "questions/sum.yaml", "total: a + 11111", "total: a + 11112")
    stored.correct("rekey", keep_higher="on")
    assert stored.scores() == ["1", "1", "absent"]
    archive = stored.instructor.get(f"{stored.exam}/files/release.zip").data
    zipfile.ZipFile(io.BytesIO(archive)).extractall(tmp_path / "out")
    run("grade", tmp_path / "out")
    assert (tmp_path / "out/grades/scores.csv").read_text() == stored.instructor.get(
        f"{stored.exam}/files/scores.csv"
    ).text


def test_names_stay_text_in_pages_and_sheets(site):
    site.build()
    assert "Ben <b>Sample</b>" in site.instructor.get(f"{site.exam}/students").words
    assert site.instructor.rows(f"{site.exam}/files/links.csv")[2]["name"] == "'=Cleo Placeholder"


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"timezone": "America/New_Yrok"}, "America/New_York"),
        ({"opens": "2030-03-02T10:00", "closes": "2030-03-01T10:00"}, "close after that"),
        ({"minutes": "nan"}, "Write a number"),
    ],
)
def test_a_bad_schedule_is_refused(site, fields, message):
    site.build(online="")
    assert message in site.schedule(400, **fields).words
    assert "not open" in site.students()[0].get().words


def test_deleting_an_exam_needs_a_confirmation_and_leaves_no_answer_behind(stored):
    stored.build()
    ada = stored.students()[0]
    ada.start(), ada.save(q2a="A")
    stored.instructor.post(f"{stored.exam}/delete", status=400)
    assert "1 student is writing" in stored.instructor.post(f"{stored.exam}/delete", {"sure": "on"}, 409).words
    stored.instructor.post(f"{stored.exam}/delete", {"sure": "on", "interrupt": "on"})
    ada.get(status=404)
    with stored.database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM answers").scalar() == 0


def test_times_from_the_exam_file_are_shown_with_their_zone(site):
    text = "title: T\ncloses: 2030-03-01 18:00 -05:00\nquestions: [questions/even]\n"
    page = site.instructor.post(f"{site.home}/new", {"text": text, "roster": upload("id\n1\n")}).page
    assert page.xpath("//input[@name='closes' or @name='timezone']/@value") == ["2030-03-01T23:00", "UTC"]


def test_a_correction_needs_a_reason(site):
    site.build()
    preview = site.instructor.post(f"{site.exam}/corrections", {"action": "excuse", "student": "002"})
    assert "Give a reason" in site.instructor.confirm(preview, "  ", 400).words
    assert site.scores() == ["absent"] * 3


def test_a_form_that_is_sent_again_acts_once_unless_it_was_refused(stored):
    form = {"text": "title: Once\nquestions: [questions/new]\n", "versions": "1", "once": "1", "page": ""}
    stored.instructor.post(f"{stored.home}/new", form, 400)
    (stored.course / "questions/new.yaml").write_text("title: New\nparts: {a: {kind: text, ask: Why?}}\n")
    first, again, other = (
        stored.instructor.post(f"{stored.home}/new", form | {"once": once}).request.path for once in "112"
    )
    assert first == again != other


def test_no_message_speaks_of_an_option_or_a_column_that_the_pages_lack(site):
    site.build()
    respond(site, RESPONSES + "001,questions/even,pick,B\n009,questions/even,pick,B\n")
    edit(site.course / "questions/sum.yaml", "total: a + 11111", "total: a + 1")
    post, exam = site.instructor.post, site.exam
    pages = [post(f"{exam}/take-over", status=400)]
    pages += [post(f"{exam}/review", {"item": item}, 400) for item in items(site.instructor, exam)]
    pages.append(post(f"{exam}/corrections", {"action": "undo", "value": "7"}, 400))
    for page in pages:
        assert page.page.xpath("//*[@role='alert']//text()")
        assert re.findall(r"--\w+|read_as|belongs_to|(?:review|corrections)\.csv|quizgen \w+ for", page.words) == []

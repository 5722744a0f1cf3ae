import io
import zipfile

import pytest

from tests.writing import write


def paper(site, student="001"):
    archive = zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/release.zip").data))
    return archive.read(f"students/html/{student}.html").decode()


def make_files(site):
    return site.instructor.post(f"{site.exam}/build", {"to": "html"}).words


def take_over(site):
    return site.instructor.confirm(site.instructor.post(f"{site.exam}/take-over")).words


def test_the_title_instructions_and_points_of_a_built_exam_can_change(site):
    site.build()
    make_files(site)
    fields = {"title": "Second title", "instructions": "No notes.", "minutes": "50", "points-0": "20"}
    assert "The exam is changed" in site.instructor.post(f"{site.exam}/edit", fields).words
    assert all(words in paper(site) for words in ("Second title", "No notes.", "50 minutes", "20 points"))
    assert "Second title" in site.instructor.get().words and "50 minutes" in site.students()[0].get().words
    assert "to 20" in site.instructor.get(f"{site.exam}/corrections").words
    assert "Nothing differs" in site.instructor.post(f"{site.exam}/edit", fields, 400).words
    site.instructor.post(f"{site.exam}/undo")
    assert "Midterm" in paper(site) and "No notes." not in paper(site)


@pytest.mark.slow
def test_a_new_time_limit_reaches_the_papers_and_an_edited_exam_file_is_taken_over(site):
    site.build()
    make_files(site)
    site.schedule(minutes="75")
    write(site.course / "exam.yaml", (site.course / "exam.yaml").read_text() + "instructions: Use a pen.\n")
    assert "75 minutes" in paper(site) and "Use a pen." not in paper(site)
    assert "Reprint" in take_over(site) and "Use a pen." in paper(site) and "75 minutes" in paper(site)


def test_the_questions_can_change_until_somebody_has_started(site):
    site.build()
    ada, text = site.students()[0], "title: Shorter\nquestions: [questions/even]\n"
    site.instructor.confirm(site.instructor.post(f"{site.exam}/edit", {"text": text}))
    assert "Question 2" not in ada.start().words
    refusal = site.instructor.post(f"{site.exam}/edit", {"text": text.replace("even", "sum")}, 400)
    assert "only its wording and points can change" in refusal.words


def test_a_late_student_is_added_after_a_question_was_renamed(site):
    site.build()
    make_files(site)
    (site.course / "questions/sum.yaml").rename(site.course / "questions/total.yaml")
    site.enrol("id,name\n004,Dee Mock\n", only_add="on")
    assert "Dee Mock" in paper(site, "004")


def test_a_withdrawn_students_link_stops_and_her_answers_are_kept(site):
    site.build()
    first, *_ = site.students()
    first.start()
    first.hand_in(q1a="1")
    site.correct("withdraw", student="001")
    assert (len(site.students()), len(site.scores())) == (2, 2)
    assert "no longer on this exam's roster" in first.get(status=403).words
    site.correct("undo", value="1")
    assert site.answers("001")[0] == "1" and len(site.students()) == 3


def test_the_record_offers_to_undo_each_correction_that_stands(site):
    site.build()
    site.correct("excuse", student="001")
    site.correct("excuse", student="002")
    page = site.instructor.get(f"{site.exam}/corrections").page
    form = dict(page.xpath("//form[button/@aria-label='Undo correction 1']")[0].fields)
    trial = site.instructor.post(f"{site.exam}/corrections", form)
    assert "Undo correction 1" in trial.words and site.scores()[0] == "excused"
    page = site.instructor.confirm(trial).page
    assert [cell.text_content().strip() for cell in page.xpath("//tr/td[last()]")] == ["undone", "Undo", ""]
    assert site.scores()[:2] == ["absent", "excused"]


def test_accepting_a_letter_across_shuffled_papers_is_refused_and_its_text_is_taken(site):
    options = "[{text: aa, correct: true}, bb, cc, dd, ee]"
    write(site.course / "questions/pick.yaml", f"parts: {{p: {{kind: choice, ask: Which, options: {options}}}}}")
    site.build("title: Quiz\nquestions: [{use: questions/pick, id: q}]")
    form = {"action": "accept", "question": "q"}
    assert (
        "means something else on each paper"
        in site.instructor.post(f"{site.exam}/corrections", form | {"value": "A"}, 400).words
    )
    assert "Recorded" in site.correct(**form, value="bb").words

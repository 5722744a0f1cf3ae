import io
import re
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


def test_a_question_is_swapped_added_or_removed_with_the_same_links_and_schedule_even_after_new_points(site):
    site.build(closes="2030-03-05T10:00", minutes="45")
    links, edit = [student.home for student in site.students()], f"{site.exam}/edit"
    site.instructor.post(edit, {"title": "Midterm", "minutes": "45", "points-0": "20"})
    for asked in ("pac/conjunctions, questions/even", "pac/conjunctions, questions/even, vc/rays", "vc/rays"):
        page = site.instructor.get(edit)
        text = re.sub(
            r"(?ms)^questions:.*?(?=^[a-z]|\Z)", f"questions: [{asked}]\n", page.page.xpath("//textarea")[-1].text
        )
        site.instructor.confirm(site.instructor.submit(page, "Use this file", text=text))
        lobby = site.students()[0].get().words
        assert f"{asked.count(',') + 1} question" in lobby and "45 minutes" in lobby and "05 Mar" in lobby
    assert [student.home for student in site.students()] == links
    site.instructor.confirm(site.instructor.post(f"{site.exam}/undo"))
    assert "3 questions" in site.students()[0].get().words


def test_taking_over_keeps_what_was_set_on_the_web_and_shows_the_scores_first_and_can_be_undone(site):
    site.build()
    ada = site.students()[0]
    ada.start(), ada.hand_in(q2a=["A", "C"])
    edit = {"title": "Set here", "minutes": "30", "points-0": "20"}
    site.instructor.confirm(site.instructor.post(f"{site.exam}/edit", edit))
    file = site.course / "exam.yaml"
    write(file, file.read_text().replace("questions/even", "{use: questions/even, points: 7}"))
    preview = site.instructor.post(f"{site.exam}/take-over")
    assert "1 / 23" in preview.words and "7 / 29" in preview.words and site.scores()[0] == "1"
    assert "Set here" in site.instructor.confirm(preview).words and site.scores()[0] == "7"
    site.instructor.confirm(site.instructor.post(f"{site.exam}/undo"))
    assert site.scores()[0] == "1"


def test_an_unticked_file_type_is_no_longer_made_and_an_online_quiz_has_no_platform_notes(site):
    site.build()
    assert "Canvas:" in site.instructor.get(site.exam).words
    site.instructor.post(f"{site.exam}/build")
    names = zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/release.zip").data)).namelist()
    assert not [name for name in names if "canvas" in name]
    assert not re.search("Canvas:|Gradescope|quizgen [a-z]+", site.instructor.get(site.exam).words)


def test_corrections_are_offered_where_their_subject_is_with_no_id_to_type(site):
    site.build()
    ada = site.students()[0]
    ada.start(), ada.hand_in(q2a="B")
    offered = set()
    for address in ("corrections", "questions", "student?id=001"):
        forms = site.instructor.get(f"{site.exam}/{address}").page.xpath("//form[input/@name='action']")
        assert not [form for form in forms if form.xpath(".//input[@name='question' or @name='student'][not(@type)]")]
        offered |= {form.fields["action"] for form in forms}
    assert offered >= {"score", "accept", "full_credit", "drop", "excuse", "withdraw", "rekey"}


def test_a_refused_edit_or_schedule_keeps_its_text(site):
    site.build()
    text = "title: Mine\nquestions: [questions/nope]"
    refused = site.instructor.submit(site.instructor.get(f"{site.exam}/edit"), "Use this file", 400, text=text)
    assert refused.page.xpath("//textarea[@name='text']")[0].text.strip() == text
    typed = {"timezone": "Nowhere", "closes": "2031-01-01T10:00"}
    refused = site.instructor.submit(site.instructor.get(site.exam), "Save the schedule", 400, **typed)
    assert refused.page.xpath("//input[@name='closes']/@value") == [typed["closes"]]

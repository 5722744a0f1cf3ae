import io
import zipfile

import pytest

from tests.service.visiting import upload
from tests.writing import write


def paper(site, student="001"):
    archive = zipfile.ZipFile(io.BytesIO(site.instructor.get(f"{site.exam}/files/release.zip").data))
    return archive.read(f"students/html/{student}.html").decode()


def build_again(site, **fields):
    return site.instructor.post(f"{site.exam}/build", {"to": "html", **fields}).words


def correct(site, action, **fields):
    return site.instructor.post(f"{site.exam}/corrections", {"action": action, "record": "", "why": "Left", **fields})


def test_the_title_instructions_and_points_of_a_built_exam_can_change(site):
    site.build()
    build_again(site)
    fields = {"title": "Second title", "instructions": "No notes.", "minutes": "50", "points-0": "20"}
    assert "Change the points of" in site.instructor.post(f"{site.exam}/edit", fields).words
    assert all(words in paper(site) for words in ("Second title", "No notes.", "50 minutes", "20 points"))
    assert "Second title" in site.instructor.get("/exams").words and "50 minutes" in site.students()[0].get().words
    assert "to 20" in site.instructor.get(f"{site.exam}/corrections").words
    assert "Nothing differs" in site.instructor.post(f"{site.exam}/edit", fields).words


@pytest.mark.slow
def test_a_new_time_limit_reaches_the_papers_and_an_edited_exam_file_is_never_ignored(site):
    site.build()
    build_again(site)
    site.schedule(minutes="75")
    assert "75 minutes" in paper(site) and "No paper changed" in build_again(site, amend="on")
    write(site.course / "exam.yaml", (site.course / "exam.yaml").read_text() + "instructions: Use a pen.\n")
    assert "changed since" in build_again(site) and "Use a pen." not in paper(site)
    assert "Reprint" in build_again(site, amend="on") and "Use a pen." in paper(site)


def test_a_late_student_is_added_after_a_question_was_renamed(site):
    site.build()
    (site.course / "questions/sum.yaml").rename(site.course / "questions/total.yaml")
    assert "the exam as issued" in build_again(site, roster=upload("id,name\n004,Dee Mock\n"))
    assert "Dee Mock" in paper(site, "004")


def test_a_withdrawn_students_link_stops_and_her_answers_are_kept(site):
    site.build()
    first, *_ = site.students()
    first.start()
    first.hand_in(q1a="1")
    correct(site, "withdraw", student="001")
    assert (len(site.students()), len(site.scores())) == (2, 2)
    assert "no longer on this exam's roster" in first.get(status=403).words
    correct(site, "undo", value="1")
    assert site.answers("001")[0] == "1" and len(site.students()) == 3


def test_the_record_offers_to_undo_each_correction_that_stands(site):
    site.build()
    correct(site, "excuse", student="001")
    page = correct(site, "excuse", student="002").page
    form = dict(page.xpath("//form[button/@aria-label='Undo correction 1']")[0].fields)
    trial = site.instructor.post(f"{site.exam}/corrections", form)
    assert "Undo correction 1" in trial.page.findtext(".//h2") and site.scores()[0] == "excused"
    assert trial.page.xpath("//nav/a[@aria-current]/text()") == ["Corrections"]
    page = correct(site, form["action"], value=form["value"]).page
    assert [cell.text_content().strip() for cell in page.xpath("//tr/td[last()]")] == ["undone", "Undo", ""]
    assert site.scores()[:2] == ["absent", "excused"]

"""What is on a page, and what is made of it."""

import zipfile

import pypdfium2
import pytest
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

from quizgen.folders.grading import open_gradebook
from quizgen.marking.parts import mark_part
from quizgen.scanning.simulator.piles import simulate
from tests.scanning.sitting import Paper, encoded
from tests.targets.built import table
from tests.writing import write

RIGHT = dict.fromkeys(("odd", "twice", "eighths", "primes", "pair", "order"), "1") | {"slope": "0", "why": "0"}


@pytest.mark.slow
def test_right_answers_need_no_person_in_any_order_and_any_way_up(release, scan, marks):
    first, second = Paper(release, "s1").answer(), Paper(release, "s2").answer(eighths="-3/8")
    grey = [
        page.rotate(184, Image.BICUBIC, True, fillcolor=255).point(lambda at: 70 + at // 2) for page in second.pages
    ]
    small = [page.resize((900, 1165)).rotate(90, expand=True) for page in first.pages]
    assert "Read 4 pages" in scan(grey[1], small[1], grey[0], small[0])
    assert marks("s1") == marks("s2") == RIGHT
    assert [row["status"] for row in table(release / "grades/scores.csv")] == ["final", "final", "absent"]


def test_a_wrong_bubble_and_a_blank_cost_points_but_wrong_handwriting_waits(release, scan, marks, waiting):
    scan(*Paper(release, "s1").answer(odd=["false"], primes="", twice="", eighths="-0.325").pages, kind="TIFF")
    assert marks("s1") == RIGHT | {"odd": "0", "primes": "0", "twice": "0", "eighths": ""}
    assert [row["answer"] for row in waiting().values()] == ["-0.325"]


def test_marks_that_are_not_clear_go_to_a_person(release, scan, waiting):
    one, two, three = (Paper(release, owner) for owner in ("s1", "s2", "s3"))
    one.answer(odd=["true", "false"], primes="A").fill("primes", "B", grey=190)
    two.answer(primes="").fill("primes", "C"), two.cross("primes", "C", beyond=5), two.cross("odd", "true", beyond=5)
    three.answer(odd=[])
    for part, box in (("odd", "true"), ("twice", "2")):
        pen, (left, top, right, bottom) = three.place(part, box)
        pen.rectangle((left - 6, top - 6, right + 6, bottom + 6), 255)
    pen, (left, top, _, _) = three.place("eighths", "1")
    pen.line((left, top + 24, left + 220, top + 28), 30, 3)
    scan(one.pages[0], two.pages[0], three.pages[0])
    reasons = {place: row["reason"] for place, row in waiting().items() if row["concern"] == "scan"}
    expected = {
        ("s1", "odd"): "More than one",
        ("s1", "primes"): "faint",
        ("s2", "odd"): "crossed out",
        ("s2", "primes"): "crossed out",
        ("s3", "odd"): "does not show",
        ("s3", "twice"): "does not show",
        ("s3", "eighths"): "across",
    }
    assert reasons.keys() == expected.keys() and all(expected[place] in reasons[place] for place in expected)


def test_an_erasure_that_a_black_and_white_scan_turns_into_specks_goes_to_a_person(release, scan, waiting):
    paper = Paper(release, "s1").answer()
    paper.fill("primes", "C", grey=150)
    scan(paper.pages[0].convert("1"), kind="PNG")
    assert "erased" in waiting()["s1", "primes"]["reason"]


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_a_blank_on_a_black_and_white_scan_waits(release, scan, waiting, kind):
    scan(Paper(release, "s1").answer(twice="").pages[0].convert("1", dither=Image.NONE), kind=kind)
    assert "light pencil" in waiting()["s1", "twice"]["reason"]


def test_a_point_beside_a_digit_is_not_lost(release, scan, waiting):
    paper = Paper(release, "s1")
    key = paper.answer().parts["twice"].answer
    pen, (_, _, right, bottom) = paper.place("twice", "1")
    pen.ellipse((right - 7, bottom - 10, right - 3, bottom - 6), 0)
    scan(paper.pages[0], kind="PNG")
    assert waiting()["s1", "twice"]["answer"] == f"{key[0]}.{key[1]}"


def test_a_missing_page_waits_until_it_is_scanned(release, scan, marks):
    front, back = Paper(release, "s1").answer().pages
    assert "Missing from s1: page 2." in scan(front, kind="JPEG") and marks("s1")["why"] == ""
    assert "Missing" not in scan(back, kind="JPEG") and marks("s1") == RIGHT


@pytest.mark.slow
def test_a_page_that_comes_twice_counts_once_unless_the_two_differ(release, scan, marks, waiting):
    pages = Paper(release, "s1").answer().pages
    assert "Given twice, and counted once: page 1 of s1" in scan(*pages, pages[0])
    assert "scanned twice. They agree" in scan(pages[0].rotate(1, fillcolor=255)) and marks("s1") == RIGHT
    assert "A person compares 1 answer" in scan(Paper(release, "s1").answer(odd=["false"]).pages[0])
    assert list(waiting()) == [("s1", "odd")]


@pytest.mark.slow
def test_pages_and_files_that_are_amiss_are_named_and_the_rest_is_kept(run, release, tmp_path, marks):
    other = tmp_path / "other"
    run("build", release.parent / "exam.yaml", "--versions", 1, "--to", "scan", "--out", other)
    pages, folder = Paper(release, "s1").answer().pages, tmp_path / "pile"
    no_code, no_marks = pages[0].copy(), pages[0].crop((0, 300, 1224, 1300))
    for corners in ((1000, 30, 1115, 140), (110, 1440, 220, 1560)):
        ImageDraw.Draw(no_code).rectangle(corners, 255)
    whole = encoded([*pages, Image.new("L", (850, 1100), 240), Paper(other, "A").pages[0], no_code, no_marks])
    huge = Image.new("1", (9000, 9000))
    files = {"a.pdf": whole, "cut.pdf": whole[:3000], "cut.jpg": encoded(pages[:1], "JPEG")[:9000], "empty.png": b""}
    folder.mkdir()
    for name, content in (
        files | {"huge.png": encoded([huge], "PNG"), "dot.png": encoded([huge.crop((0, 0, 1, 1))], "PNG")}
    ).items():
        (folder / name).write_bytes(content)
    said = run("scan", release, folder, tmp_path / "gone.pdf", status=1).output
    for words in (
        "1 blank page left out: (" + str(folder / "a.pdf, page 3"),
        "page 4: from another release",
        "page 5: its code cannot be read",
        "page 6: no corner marks",
        "dot.png: no corner marks",
        *(f"{name}: it is damaged" for name in ("cut.pdf", "cut.jpg", "empty.png")),
        "huge.png: its picture is larger than the limit of 64 megapixels",
        "gone.pdf: it cannot be read",
    ):
        assert words in said
    assert marks("s1") == RIGHT


@pytest.mark.parametrize(("part", "box", "across", "down"), [("twice", "1", -90, 20), ("eighths", "12", 75, 25)])
def test_an_answer_beside_its_empty_cells_waits(release, scan, marks, waiting, part, box, across, down):
    paper = Paper(release, "s1").answer(twice="", eighths="")
    pen, (left, top, _, _) = paper.place(part, box)
    pen.text((left + across, top + down), "24", 30, ImageFont.load_default(36), "mm")
    scan(*paper.pages)
    assert marks("s1") == RIGHT | {"twice": "0", "eighths": "0", part: ""}
    assert "written near" in waiting()["s1", part]["reason"]


@pytest.mark.slow
def test_two_scans_of_writing_are_both_shown_and_either_file_can_be_withdrawn(run, release, tmp_path, marks):
    for name, sign in (("first.pdf", "A"), ("second.pdf", "B"), ("copy.pdf", "B")):
        paper = Paper(release, "s1").answer()
        paper.write("why", sign, "area")
        (tmp_path / name).write_bytes(encoded(paper.pages))
        said = run("scan", release, tmp_path / name).output
        assert ("A person compares 1 answer" in said) == (name == "second.pdf")
    assert [len(item.pictures) for item in open_gradebook(release).grades.review] == [2]
    for name in ("first.pdf", "second.pdf"):
        run("override", release, "--forget", tmp_path / name)
        assert marks("s1") == RIGHT | {"why": ""}
        assert [len(item.pictures) for item in open_gradebook(release).grades.review] == [1]


def test_a_zip_and_folders_in_a_folder_are_read_and_missing_papers_are_named(run, release, tmp_path, marks):
    (folder := tmp_path / "pile/monday").mkdir(parents=True)
    with zipfile.ZipFile(folder / "scans.zip", "w") as archive:
        archive.writestr("room/a.pdf", encoded(Paper(release, "s1").answer().pages))
        archive.writestr("__MACOSX/._a.pdf", "junk")
    said = run("scan", release, folder.parent).output
    assert marks("s1") == RIGHT and "No page is in for 2 students, who would be absent: s2, s3." in said


def test_a_pile_with_no_page_of_the_release_changes_nothing(release, scan):
    assert "nothing was recorded" in scan(Image.new("L", (850, 1100), 255), status=1)
    assert not (release / "records").exists()


def test_marks_drawn_into_the_pdf_itself_are_read(run, release, tmp_path, marks):
    row, raw = Paper(release, "s1").boxes["odd", "true"], pypdfium2.raw
    with pypdfium2.PdfDocument(release / "students/scan/s1.pdf") as document:
        page, blot = document[0], raw.FPDFPageObj_CreateNewRect(float(row["x"]) + 2, 782 - float(row["y"]), 8, 8)
        raw.FPDFPath_SetDrawMode(blot, raw.FPDF_FILLMODE_WINDING, False), raw.FPDFPage_InsertObject(page, blot)
        page.gen_content(), document.save(tmp_path / "tablet.pdf")
    run("scan", release, tmp_path / "tablet.pdf")
    assert marks("s1") == dict.fromkeys(RIGHT, "0") | {"odd": "1"}


def test_a_paper_without_one_answer_is_no_zero(release, scan):
    assert "taken as not used: s1, spare-1" in scan(*Paper(release, "s1").pages, *Paper(release, "spare-1").pages)
    assert {row["status"] for row in table(release / "grades/scores.csv")} == {"absent"}


@pytest.mark.slow
def test_a_paper_printed_before_an_amendment_is_read_where_its_boxes_were(run, release, scan, marks):
    old, exam = Paper(release, "s1").answer(), release.parent / "exam.yaml"
    write(exam, exam.read_text() + 'instructions: "One.\\n\\nTwo.\\n\\nThree."\n')
    run("build", exam, "--amend", "--out", release)
    new = Paper(release, "s2").answer()
    assert Paper(release, "s1").boxes != old.boxes
    scan(*old.pages, *new.pages)
    assert marks("s1") == marks("s2") == RIGHT


def test_the_code_and_the_cells_tell_nothing_of_the_key(issued):
    paper = Paper(issued / "out", "s1")
    codes = [found.text for page in paper.pages for found in zxingcpp.read_barcodes(page)]
    assert len(codes) == 4 and len(set(codes)) == 2 and all(len(code) == 16 for code in codes)
    assert [sum(part == name for part, _ in paper.boxes) for name in ("twice", "eighths")] == [12, 12]


def test_without_the_extra_the_commands_say_how_to_get_it(run, release, tmp_path, monkeypatch):
    monkeypatch.setattr("quizgen.scanning.find_spec", lambda _: None)
    assert "pip install 'quizgen-ml[scan]'" in run("scan", release, tmp_path / "any.pdf", status=1).stderr


@pytest.mark.slow
def test_simulated_copies_and_photos_cost_no_point_unseen(run, release, tmp_path):
    meant = simulate(release, ["s1", "s2"], tmp_path / "scans", photos=0.5)
    assert "Read 4 pages" in run("scan", release, tmp_path / "scans").output
    book = open_gradebook(release)
    results = {(one.student.id, part.question, part.part): part for one in book.grades.students for part in one.parts}
    alone = [(one, results[one[:3]]) for one in meant if results[one[:3]].score is not None]
    assert len(alone) >= 6
    assert all(
        result.mark.credit == mark_part(result.asked(book.release).rule, one.text).credit for one, result in alone
    )

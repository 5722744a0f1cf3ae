"""The pages of PDF, LaTeX and HTML papers: their text, layout and covers."""

import re
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from lxml import html

from quizgen.targets.typesetter import Typesetter
from tests.targets.built import NAMES, SEED, SEVEN, Built, table
from tests.targets.pdf_reader import boxes, pages, text_of
from tests.writing import write

RAW_LATEX = re.compile(r"\\[A-Za-z]|[_^]\{|\$")


def test_nothing_clips_the_letters_of_a_pages_options(course, page):
    page.goto(next((course.students / "html").iterdir()).as_uri())
    overflows = page.locator(".options > li").evaluate_all("items => items.map(one => getComputedStyle(one).overflowX)")
    assert set(overflows) == {"visible"}


def test_every_paper_has_the_blank_templates_boxes_and_an_even_number_of_pages(each):
    blank = each.instructor / "pdf/blank-template.pdf"
    papers = [path for path in (each.students / "pdf").iterdir() if path.stem != "s4"]
    assert (
        len(papers) > 1 and {len(pages(path)) for path in papers} == {len(pages(blank))} and len(pages(blank)) % 2 == 0
    )
    places = boxes(blank)
    for path in papers:
        own, parts = boxes(path), sum(len(variant["parts"]) for variant in each.variants_on(path.stem))
        assert len(own) == 2 + parts and set(own) <= set(places)


def test_no_page_of_the_bank_has_raw_latex_a_split_question_or_ink_in_the_margins(bank):
    for path in (bank.students / "pdf/A.pdf", bank.instructor / "pdf/solutions/A.pdf"):
        assert not RAW_LATEX.findall(text_of(path)) and " continued " not in text_of(path)
        with pypdfium2.PdfDocument(path) as document:
            edges = [shape.get_bounds() for page in document for shape in page.get_objects(max_depth=1)]
        assert min(left for left, *_ in edges) > 58 and max(right for _, _, right, _ in edges) < 612 - 58
    for path in (bank.students / "html/A.html", bank.instructor / "html/solutions/A.html"):
        assert not RAW_LATEX.findall(html.fromstring(path.read_text()).find(".//main").text_content())


def test_a_solution_longer_than_a_page_is_printed_whole(small):
    steps = [f"Step {number}." for number in range(90)]
    built = small("--to=pdf", long=SEVEN + 'solution: "' + r"\n\n".join(steps) + '"\n')
    assert re.findall(r"Step \d+\.", text_of(built.instructor / "pdf/solutions/A.pdf")) == steps


def test_no_web_page_of_the_bank_is_wider_than_a_phone(bank, page):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in (bank.students / "html/A.html", bank.instructor / "html/solutions/A.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_odd_names_print_as_typed(course):
    for student, name in NAMES.items():
        assert all(f"{name} · {student}" in page for page in pages(course.students / "pdf" / f"{student}.pdf"))
        assert (
            f"Name{name}" in html.fromstring((course.students / "html" / f"{student}.html").read_text()).text_content()
        )


def test_text_that_looks_like_markup_prints_as_typed(course):
    web = html.fromstring((course.students / "html/s1.html").read_text())
    assert web.find(".//script") is None
    for text in (web.text_content(), text_of(course.students / "pdf/s1.pdf")):
        for typed in (
            "Tea costs $5 and cake $10.",
            "<script>alert(1)</script>",
            '#panic("x")',
            r"\input{x}",
            "*** neither",
        ):
            assert typed in " ".join(text.split())


def compiled(path, out, missing):
    command = [
        shutil.which("xelatex") or missing("xelatex"),
        "-halt-on-error",
        "-no-shell-escape",
        f"-output-directory={out}",
        path.name,
    ]
    done = subprocess.run(command, cwd=path.parent, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stdout[-1500:]
    assert not re.findall("Missing character.*", (out / f"{path.stem}.log").read_text())
    return " ".join(text_of(out / f"{path.stem}.pdf").split())


def test_the_latex_of_the_bank_compiles(bank, tmp_path, missing):
    for path in (bank.students / "latex/A.tex", bank.instructor / "latex/solutions/B.tex"):
        assert all(
            ref in compiled_text
            for compiled_text in [compiled(path, tmp_path, missing)]
            for ref in bank.release["papers"][path.stem]["variants"]
        )


def test_latex_prints_odd_names_and_text_as_typed(small, course, tmp_path, missing):
    name = " ".join(NAMES.values()) + " 李明 a--b"
    people = write(tmp_path / "r.csv", f"id,name\nx_1,{name}\n")
    hostile = course.release["sources"]["questions"]["hostile"]
    text = compiled(
        small("--to=latex", "--roster", people, hostile=hostile).students / "latex/x_1.tex", tmp_path, missing
    )
    for typed in (f"{name} · x_1", "Tea costs $5 and cake $10.", '#panic("x")', r"\input{x}"):
        assert typed.replace(" ", "") in text.replace(" ", "")


def test_print_files_are_bundled_by_room_with_large_print_and_spares_apart(course):
    def owners(path):
        return [re.search(r"(\S+)\n", page)[1] for page in pages(path) if "Page 1 of" in page]

    bundles = {
        re.sub("-[0-9a-f]{8}$", "", path.stem): owners(path) for path in (course.instructor / "pdf/print").iterdir()
    }
    assert bundles == {
        "room-hall-a": ["s1", "s2"],
        "room-hall-a-large-print": ["s4"],
        "room-lab_2": ["s3"],
        "spares": ["spare-1"],
    }
    assert course.is_reported("PDF", "large print", "s4") and len(pages(course.students / "pdf/s4.pdf")) % 2 == 0


def test_large_print_is_18_points_and_extra_time_is_on_the_cover(course):
    def size(student):
        with pypdfium2.PdfDocument(course.students / "pdf" / f"{student}.pdf") as document:
            text = next(text for page in document if (text := page.get_textpage()).search("How many").get_next())
            return pypdfium2.raw.FPDFText_GetFontSize(text.raw, text.search("How many").get_next()[0])

    assert (size("s1"), size("s4")) == pytest.approx((11, 18))
    assert (
        "120 minutes" in pages(course.students / "pdf/s2.pdf")[0]
        and "80 minutes" in pages(course.students / "pdf/s1.pdf")[0]
    )


def test_a_spare_is_graded_against_its_own_key(course):
    [variant] = [variant for variant in course.variants_on("spare-1") if variant["slot"] == "bound-typed"]
    marks = course.graded(
        [("student", "paper", "bound-typed:samples"), ("s1", "spare-1", variant["parts"][0]["answer"])]
    )
    assert (marks["s1", "bound-typed", "samples"]["variant"], marks["s1", "bound-typed", "samples"]["score"]) == (
        variant["id"],
        "2",
    )


def test_a_late_student_with_a_longer_question_moves_nobodys_boxes(small, tmp_path):
    question = """
        params: {n: "integer(1, 60)"}
        prompt: Count <% for i in range(n) %>word <% endfor %>.
        parts:
          a: {kind: number, answer: n}
    """
    first = small("--to=pdf", "--roster", write(tmp_path / "r.csv", "id\nearly\n"), words=question)
    before = (first.students / "pdf/early.pdf").read_bytes()
    later = small(
        "--roster", write(tmp_path / "r.csv", "id\n" + "".join(f"late{n}\n" for n in range(6))), words=question
    )
    assert (later.students / "pdf/early.pdf").read_bytes() == before
    assert len({tuple(boxes(path)) for path in (later.students / "pdf").iterdir()}) == 1


def test_an_amended_typo_reaches_every_target(small):
    every = "--to=canvas,gradescope,pdf,latex,html"
    small(every, seven=SEVEN.replace("Seven", "Sevne"))
    built = small("--amend", seven=SEVEN)
    assert "the papers of: A." in built.output and "Seven?" in text_of(built.students / "pdf/A.pdf")
    texts = [path.read_text() for path in built.folder.glob("*/**/A.*") if path.suffix != ".pdf"]
    assert len(texts) == 7 and all("Seven?" in text for text in texts)


def test_an_instructors_cover_and_header_are_used_and_remembered(small, tmp_path):
    cover = write(
        tmp_path / "cover.md", "# {{ title }} for {{ name }}\n\n{% if room %}Sit in **{{ room }}**.{% endif %}\n"
    )
    header = write(tmp_path / "header.md", "ML 101 / {{ id }}")
    people = write(tmp_path / "r.csv", f"id,name,room\ns3,{NAMES['s3']},Hall A\n")
    small("--to=pdf", "--roster", people, "--cover", cover, "--header", header, "--paper-size=a4", seven=SEVEN)
    built = small("--to=html,latex", "--roster", people, seven=SEVEN)
    paper = built.students / "pdf/s3.pdf"
    assert (
        all("ML 101 / s3" in page for page in pages(paper))
        and round(pypdfium2.PdfDocument(paper)[0].get_width()) == 595
    )
    for text in (pages(paper)[0], html.fromstring((built.students / "html/s3.html").read_text()).text_content()):
        assert f"Exam for {NAMES['s3']}" in text and "Sit in Hall A." in text
    assert r"Sit in \textbf{Hall A}." in (built.students / "latex/s3.tex").read_text()


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("{{ nmae }}", 'Did you mean "name"'),
        ("{{ seed }}", '"seed" is not defined'),
        ("\n\n{% if %}", "cover template:3"),
        (r"$\frac{$", "cannot be read"),
    ],
)
def test_a_faulty_cover_is_refused(small, tmp_path, source, said):
    (tmp_path / "cover.md").write_text(source)
    assert said in small("--to=pdf", "--cover", tmp_path / "cover.md", seven=SEVEN, status=1)
    assert not (tmp_path / "out").exists()


def test_a_chinese_name_is_printed_in_a_font_of_the_computers(small, tmp_path, missing):
    if not Typesetter().can_print("李明"):
        missing("a Chinese font")
    people = write(tmp_path / "r.csv", "id,name\ns1,李明\n")
    built = small("--to=pdf", "--roster", people, q="parts: {a: {kind: number, answer: 1}}")
    assert "李明" in pages(built.students / "pdf/s1.pdf")[0]


def test_a_name_that_no_font_can_print_is_refused(small, tmp_path):
    error = small("--to=pdf", "--roster", write(tmp_path / "r.csv", "id,name\nx,\U00012000\n"), seven=SEVEN, status=1)
    assert "U+12000" in error and "--font" in error


def test_a_question_too_tall_for_a_page_is_refused(small):
    tall = SEVEN.replace("Seven?", '"' + r"Line.\n\n" * 90 + '"')
    assert "tall is too tall for its page" in small("--to=pdf", tall=tall, status=1)


def test_solutions_for_many_papers_wait_to_be_asked_for(small):
    built = small("--to=html", "--versions", 31, seven=SEVEN)
    assert "--all-solutions" in built.output and not (built.instructor / "html").exists()
    assert len(list((small("--all-solutions", seven=SEVEN).instructor / "html/solutions").iterdir())) == 31


@pytest.mark.slow
def test_five_short_questions_fit_on_one_sheet_with_each_bubble_beside_its_option(run, tmp_path):
    run("build", "exams/lecture16", "--versions", 1, "--seed", SEED, "--to", "pdf,scan", "--out", tmp_path / "out")
    built = Built(tmp_path / "out")
    assert [len(pages(built.students / target / "A.pdf")) for target in ("pdf", "scan")] == [2, 2]
    assert re.search(r"A \d+ B \d+ C \d+", pages(built.students / "pdf/A.pdf")[0])
    with pypdfium2.PdfDocument(built.students / "scan/A.pdf") as document:
        for row in table(built.instructor / "scan/boxes.csv")[:5]:
            left, top = float(row["x"]) + float(row["width"]), 792 - float(row["y"])
            assert document[0].get_textpage().get_text_bounded(left, top - 12, left + 22, top)[:2] == f"{row['box']}."


def test_space_gives_room_in_every_paper_format(small):
    def built(space):
        question = SEVEN.replace("7}", f"7, space: {space}}}")
        made = small("--to=pdf,scan,latex,html", out=str(space), seven=question)
        return (
            made,
            -boxes(made.students / "pdf/A.pdf")[-1][2],
            float(table(made.instructor / "scan/boxes.csv")[0]["y"]),
        )

    (_, *near), (roomy, *far) = built(2), built("3in")
    assert [low - high for low, high in zip(far, near, strict=True)] == pytest.approx([216 - 36] * 2, abs=0.2)
    assert r"\workingroom{216bp}" in (roomy.students / "latex/A.tex").read_text()
    assert "margin-top: 216pt" in (roomy.students / "html/A.html").read_text()
    for written, said in (("wide", "such as 4cm"), (-1, "such as 4cm"), ("20cm", "at most 30 lines")):
        error = small("--to=html", out="bad", status=1, seven=SEVEN.replace("7}", f"7, space: {written}}}"))
        assert "seven.yaml:3" in error and said in error


def test_a_scanned_question_that_is_taller_than_a_page_breaks_between_its_parts(small):
    parts = "".join(f"  p{n}: {{kind: number, answer: 10^{3 * n}, space: 9}}\n" for n in range(6))
    built = small("--to=scan", long=f"prompt: Many.\nparts:\n{parts}")
    firsts = [row for row in table(built.instructor / "scan/boxes.csv") if row["box"] == "1"]
    assert len({(row["page"], row["y"]) for row in firsts}) == 6 and all(float(row["y"]) < 695 for row in firsts)
    assert len(pages(built.students / "scan/A.pdf")) % 2 == 0 and built.is_reported("Scan", "too long", "long:p5")


def test_a_late_paper_follows_a_layout_that_the_first_release_issued(run, tmp_path):
    course = shutil.copytree(Path(__file__).parents[1] / "stored/format-1/pdf", tmp_path / "course")
    roster = write(tmp_path / "r.csv", "id\nlate\n")
    run("build", course / "exam.yaml", "--roster", roster, "--out", course / "release")
    issued, late = course / "blank-template.pdf", course / "release/students/pdf/late.pdf"
    assert boxes(late) == boxes(issued) and len(boxes(late)) == 5 and len(pages(late)) == len(pages(issued))

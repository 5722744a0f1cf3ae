"""The keys in PDF, LaTeX and HTML, read as a grader reads them."""

import re

import pytest
from lxml import html

from tests.targets.built import table
from tests.targets.pdf_reader import pages, text_of


def _split(pattern, text):
    _, *pieces = re.split(pattern, text)
    return list(zip(pieces[::2], pieces[1::2], strict=True))


def _bubbles(box):
    """Return the letters, in order from A, that stand alone before the options in an answer box."""
    letters = []
    for word in re.split(r"(?m)^(?:\([a-z]\) \(|Page \d)", box)[0].split():
        letters += [word] * (word == chr(65 + len(letters)))
    return letters


def read_pdf(paper, solutions):
    offered = [
        (ref, [_bubbles(box) for box in re.split(r"Fill in .* row \d+\n", body)[1:]])
        for ref, body in _split(r"Question \d+ \(.*\) ref (\w+)", text_of(paper))
    ]
    keys = _split(r"Question \d+ \(.*\) ref (\w+)", text_of(solutions))
    return offered, {ref: re.findall(r"(?m)^Key(?: \(\w\))?: ?(.*)", body) for ref, body in keys}


def read_latex(paper, solutions):
    start = r"\\begin\{question\}\{\d+\}\{[^}]*\}\{(\w+)\}"
    offered = [
        (ref, [re.findall(r"\\bubble\{(\w)\}", line) for line in body.splitlines() if r"\bubble" in line])
        for ref, body in _split(start, paper.read_text())
    ]
    return offered, {
        ref: re.findall(r"\\textbf\{Key:\} (.*)", body) for ref, body in _split(start, solutions.read_text())
    }


def read_html(paper, solutions):
    def cards(path):
        return [(card.findtext("div/small")[4:], card) for card in html.fromstring(path.read_text()).iter("section")]

    offered = [
        (ref, [[chr(65 + n) for n in range(len(options))] for options in card.xpath(".//ol[@type='A']")])
        for ref, card in cards(paper)
    ]
    return offered, {
        ref: [key.text_content()[5:] for key in card.xpath(".//p[strong='Key:']")] for ref, card in cards(solutions)
    }


@pytest.mark.parametrize(
    ("target", "suffix", "read"), [("pdf", "pdf", read_pdf), ("latex", "tex", read_latex), ("html", "html", read_html)]
)
def test_the_printed_key_and_quizgen_score_every_letter_alike(each, target, suffix, read):
    student, paper = next(iter(each.takers.items()))
    offered, keys = read(
        each.students / target / f"{student}.{suffix}", each.instructor / target / "solutions" / f"{paper}.{suffix}"
    )
    assert [ref for ref, _ in offered] == each.release["papers"][paper]["variants"]
    rows, expected = [("student", "question", "part", "variant", "answer")], {}
    for ref, letter_rows in offered:
        variant = each.release["variants"][ref]
        printed = zip(variant["parts"], keys[ref], strict=True)
        chosen = [(part, key) for part, key in printed if part["kind"] in ("choice", "select", "true_false")]
        if not chosen:
            continue  # The letters are those of a matching or an ordering.
        for position, ((part, key), letters) in enumerate(zip(chosen, letter_rows, strict=True)):
            right = ";".join(re.findall("[A-Z]", key))
            for turn, marked in enumerate([right, *letters]):
                answer = {"A": "true", "B": "false"}[marked] if part["kind"] == "true_false" else marked
                rows.append((f"{position}-{turn}", variant["slot"], part["id"], ref, answer))
                expected[rows[-1][:3]] = marked == right
    marks = each.graded(rows, students={student: paper for student, _, _ in expected})
    assert {name: marks[name]["verdict"] == "correct" for name in expected} == expected


def test_the_graders_page_and_the_answer_sheet_give_quizgens_scores(each):
    cards = html.fromstring((each.instructor / "exam-day/graders.html").read_text())
    [blank, *_] = table(each.instructor / "exam-day/answer-sheet.csv")
    sheets, expected = {}, {}
    for variant in each.variants_on(blank["paper"]):
        tables, turn = cards.xpath(f"//section[@data-ref='{variant['id']}']/table"), 0
        for part, listing in zip(variant["parts"], tables, strict=True):
            rows = [[cell.text_content().strip() for cell in row] for row in listing.xpath("tr[td]")]
            assert float(rows[0][1]) == pytest.approx(part["points"], abs=0.005)
            assert len(rows) == 1 + len(part["rule"].get("wrong", ()))
            for answer, points, _ in rows[1:] if part["kind"] != "select" else ():
                turn += 1
                sheet = sheets.setdefault(f"turn-{turn}", blank | {"student": f"turn-{turn}", "name": ""})
                sheet[f"{variant['slot']}:{part['id']}"] = answer
                expected[f"turn-{turn}", variant["slot"], part["id"]] = pytest.approx(float(points), abs=0.005)
    marks = each.graded(
        [list(blank), *(row.values() for row in sheets.values())], students=dict.fromkeys(sheets, blank["paper"])
    )
    assert {name: float(marks[name]["score"]) for name in expected} == expected


def test_the_graders_page_finds_a_ref_or_a_student(course, page):
    page.goto((course.instructor / "exam-day/graders.html").as_uri())
    ref = course.release["papers"]["s3"]["variants"][2]
    for query, refs in ((f"ref {ref.lower()}", [ref]), ("zoe", course.release["papers"]["s1"]["variants"]), ("?", [])):
        page.fill("#search", query)
        assert [card.get_attribute("data-ref") for card in page.locator("#results section").all()] == refs


def test_each_key_is_on_the_page_of_its_question(bank):
    for page in pages(bank.instructor / "pdf/solutions/A.pdf"):
        before, *questions = re.split(r"Question \d+ \(.*\) ref \w+", page)
        assert len(before.splitlines()) <= 2 and questions and all(re.search("(?m)^Key", one) for one in questions)

import csv
import io
import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pypdf
import pytest
from lxml import etree

from quizgen.polls.plain_text import polls_of
from quizgen.polls.result_lookup import Titles, response_for
from quizgen.polls.targets import TARGETS, export_for
from quizgen.releases.storage import load_release
from tests.polls.lectures import lecture
from tests.writing import CONJUNCTIONS, bank_sample, write

HOSTILE = r"""
    title: Quotes
    prompt: |
      She said "stop"); throw new Error('x'); // </script> #panic() costs $5

      and `a\b` on a new line: is $\epsilon^2 < \lceil x \rceil$?
    parts:
      pick:
        kind: choice
        shuffle: false
        options:
          - text: '\*\*\*not the key'
          - {text: '=1+1', correct: true}
          - text: 'a "quoted", one'
"""


@pytest.fixture(scope="module")
def lecture16(run, tmp_path_factory):
    out = tmp_path_factory.mktemp("polls") / "lecture16"
    run("poll", "export", "polls/lecture16", "--to", ",".join(TARGETS), "--out", out, "--seed", "test")
    return out


@pytest.fixture
def form(missing):
    def made(folder, *account):
        if not shutil.which("node"):
            missing("node")
        command = ["node", Path(__file__).with_name("forms_stand_in.js"), folder / "instructor/google-forms.gs"]
        return json.loads(subprocess.run([*command, *account], capture_output=True, check=True).stdout)

    return made


def exported(run, tmp_path, question, *options, status=0):
    path = write(tmp_path / "question.yaml", question)
    return run("poll", "export", path, "--out", tmp_path / "out", "--seed", "test", *options, status=status)


def imported(folder):
    return list(csv.reader(io.StringIO((folder / "instructor/poll-everywhere.csv").read_text(encoding="utf-8"))))


def kahoot(source):
    sheet = openpyxl.load_workbook(source).active
    assert all(cell.data_type != "f" for row in sheet.iter_rows() for cell in row)
    return list(sheet.iter_rows(min_row=8, values_only=True))


def pages(folder):
    return pypdf.PdfReader(folder / "instructor/slides.pdf").pages


def listed_choice(options, kind="choice", prompt="Which?"):
    return json.dumps({"prompt": prompt, "parts": {"p": {"kind": kind, "shuffle": False, "options": options}}})


@pytest.mark.slow
def test_lecture16_has_the_lectures_options_and_keys(lecture16):
    opening, rays, intervals, own = (poll.part for poll in polls_of(load_release(lecture16)))
    for part, values, toxic, key in (
        (rays, ["-1", "0", "1", "2", "3"], "-1", "1"),
        (intervals, ["0", "1", "1.5", "2", "3"], "1.5", "2"),
    ):
        assert [option.value for option in part.options] == values
        assert [option.value for option in part.options if option.toxic] == [toxic]
        assert [option.value for option in part.options if option.correct] == [key]
    assert sorted(int(option.value) for option in opening.options) == [1, 93, 116, 116, 156, 691, 922, 924, 1329]
    assert (opening.answer, own.kind) == ("156", "text")


@pytest.mark.parametrize("account", ["workspace", "personal"])
def test_the_script_makes_a_form_that_marks_neither_key_nor_toxic_option(lecture16, form, account):
    made = form(lecture16, account)
    assert [item["type"] for item in made["items"]] == ["choice", "choice", "choice", "paragraph"]
    assert made["items"][1]["choices"] == [["−1"], ["0"], ["1"], ["2"], ["3"]]
    assert ["⌈(1/0.1)(ln(3¹⁰) + ln(1/0.01))⌉ = 156"] in made["items"][0]["choices"]
    assert "toxic" not in json.dumps(made["items"]).lower()
    assert made["Published"] is True
    assert (made["CollectEmail"], made["destination"]) == (True, ["sheet", "id"])
    assert "For students: published" in made["log"]


def test_the_response_sheet_gets_the_polls_zone_and_each_kind_its_item(run, tmp_path, form):
    folder = lecture(run, tmp_path, questions="[settings, power, vc/impossible-plane]")
    run("poll", "export", tmp_path / "one.yaml", "--to", "google-forms", "--out", folder)
    made = form(folder)
    assert made["SpreadsheetTimeZone"] == "America/New_York"
    assert [item["type"] for item in made["items"]] == ["checkbox", "text", "image", "text"]
    assert made["items"][2]["Image"] == {"type": "image/png", "signature": "PNG"}


def test_quotes_line_breaks_and_signs_stay_text(run, tmp_path, form):
    exported(run, tmp_path, HOSTILE, "--to", ",".join(TARGETS))
    out = tmp_path / "out"
    said = """She said "stop"); throw new Error('x'); // </script> #panic() costs $5\n"""
    said += "and a\\b on a new line: is ε² < ⌈x⌉?"
    (item,) = form(out)["items"]
    assert item["Title"] == imported(out)[1][2] == f"1. {said}"
    options = [cell for cell in imported(out)[1][3:] if "pineapple" not in cell]
    assert [re.sub(r"[A-D]\. ", "", cell, count=1) for cell in options] == [
        "***not the key",
        "***=1+1",
        'a "quoted", one',
    ]
    assert [cell.startswith("***") for cell in options] == [False, True, False]
    row = kahoot(out / "instructor/kahoot.xlsx")[1]
    assert row[1 + int(row[7])] == "=1+1"
    assert "#panic()" in pages(out)[0].extract_text()


def test_poll_everywhere_gets_the_samples_layout(lecture16, shared):
    sample = list(csv.reader(io.StringIO((shared / "samples/polls/polleverywhere_import.csv").read_text())))
    header, _, rays, _, own = imported(lecture16)
    assert header == sample[0] + ["Option"] * 6
    assert (rays[:2], own[:2]) == (sample[1][:2], sample[2][:2])
    assert rays[3:] == ["−1", "0", "***1", "2", "3", "", "", "", ""]


def test_poll_everywhere_says_how_to_answer_on_a_line_apart_from_the_last_item(run, tmp_path):
    exported(run, tmp_path, "prompt: Sort.\nparts: {p: {kind: ordering, items: [a, b, c]}}", "--to", "poll-everywhere")
    *_, last_item, instruction = imported(tmp_path / "out")[1][2].splitlines()
    assert re.fullmatch(r"C\. [abc]", last_item)
    assert instruction.startswith("Write the letters")


def test_the_kahoot_sheet_keeps_the_key_and_the_toxic_option(lecture16):
    header, *questions = kahoot(lecture16 / "instructor/kahoot.xlsx")
    assert header[1:3] == ("Question - max 120 characters", "Answer 1 - max 75 characters")
    assert header[6:] == (
        "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
        "Correct answer(s) - choose at least one",
    )
    assert [row[0] for row in questions] == [1, 2, 3]
    assert [row[1 + int(row[7])].split()[-1] for row in questions] == ["156", "1", "2"]
    assert all(toxic in row[2:6] for toxic, row in zip(("1", "−1", "1.5"), questions, strict=True))
    assert "10 features, ε = 0.1 and δ = 0.01" in questions[0][1]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        (listed_choice([{"text": "a", "correct": True}, {"text": "b"}], prompt="x" * 121), "121 characters"),
        (listed_choice([{"text": "a" * 76, "correct": True}, {"text": "b"}]), "the key has 76 characters"),
        (listed_choice([{"text": "a", "correct": True}, {"text": "b" * 76}]), "no distractor is within"),
        (listed_choice([{"text": x, "correct": x != "e"} for x in "abcde"], "select"), "4 options are right"),
        ("prompt: Two?\nparts: {p: {kind: number, answer: 2}}", '"as: choice"'),
        ("prompt: Who?\nparts: {p: {kind: word, answer: Bayes}}", "This word part cannot become one"),
        ("prompt: Why?\nparts: {p: {kind: text}}", "no open questions"),
    ],
)
def test_what_is_past_kahoots_limits_is_refused_with_the_reason(run, tmp_path, question, reason):
    assert reason in exported(run, tmp_path, question, "--to", "kahoot", status=1).stderr
    assert not (tmp_path / "out").exists()


def test_a_long_distractor_gives_way_and_unfit_polls_can_be_skipped(run, tmp_path):
    fitting = write(tmp_path / "a.yaml", listed_choice([{"text": "b" * 76}, {"text": "a", "correct": True}, "3"]))
    command = "poll", "export", fitting, "pac/conjunctions", "--to", "kahoot", "--out", tmp_path / "out"
    assert "--skip-unfit" in run(*command, status=1).stderr
    assert "Left out of kahoot: poll 2 (pac/conjunctions)" in run(*command, "--skip-unfit").stdout
    (row,) = kahoot(tmp_path / "out/instructor/kahoot.xlsx")[1:]
    assert set(row[2:6]) == {"a", "3", "A pineapple", None}


def test_each_poll_has_two_wide_slides_and_only_the_lecturers_mark_the_toxic_option(lecture16):
    slides = pages(lecture16)
    assert [page.mediabox.width / page.mediabox.height for page in slides] == [pytest.approx(16 / 9)] * 8
    texts = [" ".join(page.extract_text().split()) for page in slides]
    assert re.search(r"−1 ?TOXIC", texts[2]) and re.search(r"1\.5 ?TOXIC", texts[4])
    assert re.search(r"Poll 3: answer.*D\. ?2", texts[5])
    polls = (lecture16 / "students/polls.md").read_text(encoding="utf-8").partition("## Poll 1")[2]
    assert not re.search("(?i)toxic|\\(right|solution", polls)
    assert "- **C.** 1.5 **(toxic)**\n- **D.** 2 **(right)**" in (lecture16 / "instructor/answers.md").read_text(
        "utf-8"
    )


def test_the_qr_code_on_the_slide_is_that_of_the_link(run, tmp_path):
    import pypdfium2
    import segno

    link = "https://forms.example.edu/abc"
    run("poll", "export", "vc/rays", "--to", "slides", "--link", link, "--out", tmp_path)
    picture = pypdfium2.PdfDocument(tmp_path / "instructor/slides.pdf")[0].render(scale=3).to_numpy()
    dark = picture[3 * 70 :, 3 * 762 :, 0] < 128
    down, across = dark.any(axis=1).nonzero()[0], dark.any(axis=0).nonzero()[0]
    wanted = [list(row) for row in segno.make_qr(link, error="m").matrix]
    steps = [int((n + 0.5) * (down[-1] - down[0]) / len(wanted)) for n in range(len(wanted))]
    assert [[dark[down[0] + y, across[0] + x] for x in steps] for y in steps] == wanted


def test_a_question_too_long_to_read_from_a_seat_is_refused(run, tmp_path):
    question = listed_choice([{"text": "a", "correct": True}, {"text": "b"}], prompt="Many words. " * 400)
    assert (
        "does not fit on a slide in 20-point type"
        in exported(run, tmp_path, question, "--to", "slides", status=1).stderr
    )


@pytest.mark.slow
def test_a_skipped_poll_leaves_no_slide(run, tmp_path):
    question = listed_choice([{"text": "a", "correct": True}, {"text": "b"}], prompt="Many words. " * 400)
    run(
        "poll",
        "export",
        write(tmp_path / "a.yaml", question),
        "vc/rays",
        "--to=slides",
        "--skip-unfit",
        "--out",
        tmp_path / "out",
    )
    assert [re.match(r"Poll \d(: answer)?", page.extract_text())[0] for page in pages(tmp_path / "out")] == [
        "Poll 2",
        "Poll 2: answer",
    ]


def test_the_canvas_quiz_holds_every_poll(lecture16):
    with zipfile.ZipFile(lecture16 / "instructor/canvas/lecture16-qti.zip") as archive:
        trees = [etree.fromstring(archive.read(name)) for name in archive.namelist() if name.endswith(".xml")]
    assert sum(len(tree.findall(".//{*}item")) for tree in trees) == 4


@pytest.mark.slow
def test_each_question_of_the_banks_sample_exports_or_is_refused_with_the_reason(run, tmp_path):
    ids = bank_sample()
    run("poll", "export", *ids, "--to", "markdown,canvas", "--out", tmp_path, "--seed", "test")
    release = load_release(tmp_path)
    polls, made = polls_of(release), {target: export_for(target, release) for target in TARGETS}
    assert {poll.variant.question for poll in polls} == set(ids)
    assert [made[target].unfit for target in ("google-forms", "poll-everywhere", "slides")] == [[], [], []]
    script = made["google-forms"].files["instructor/google-forms.gs"]
    items = json.loads(re.search(r"const POLL = (\{.*?\n\});", script, re.DOTALL)[1])["items"]
    table = list(csv.reader(io.StringIO(made["poll-everywhere"].files["instructor/poll-everywhere.csv"])))[1:]
    sheet = kahoot(io.BytesIO(made["kahoot"].files["instructor/kahoot.xlsx"]))[1:]
    slides = pypdf.PdfReader(io.BytesIO(made["slides"].files["instructor/slides.pdf"])).pages
    assert len(items) == len(table) == len(slides) / 2 == len(polls)
    assert len(sheet) + len(made["kahoot"].unfit) == sum(poll.part.kind != "text" for poll in polls)
    assert all("Kahoot" in reason for reason in made["kahoot"].unfit)
    assert all(len(row[1]) <= 120 and all(len(cell or "") <= 75 for cell in row[2:6]) for row in sheet)
    texts = [text for item in items for text in (item["title"], item["help"], *item["choices"])]
    texts += [str(cell) for row in (*table, *sheet) for cell in row]
    assert [text for text in texts if "\\" in text or "$" in text] == []
    titles = Titles(polls)
    for poll, item, row in zip(polls, items, table, strict=True):
        assert titles.find(item["title"]) == titles.find(row[2]) == poll
        if poll.part.options:
            assert "".join(response_for(poll, text) for text in item["choices"]) == "ABCDEFGHIJ"[: len(poll.options)]
            starred = [cell[3:] for cell in row[3:] if cell.startswith("***")]
            assert response_for(poll, ", ".join(starred)) == poll.part.rule.key
            assert not any(option.toxic and (option.correct or option.mistakes) for option in poll.part.options)
        if poll.part.kind == "choice":
            assert sum(option.toxic for option in poll.part.options) == 1


def test_a_labelling_asked_as_a_choice_has_a_toxic_option(run, tmp_path):
    (poll,) = polls_of(load_release(lecture(run, tmp_path, questions="[{use: vc/impossible-plane, as: choice}]")))
    assert [option.text for option in poll.part.options if option.toxic] == ["A pineapple"]


@pytest.mark.parametrize("pins", ["{}", "{eps: 0.1}", "{M: 10, eps: 0.1, delta: 0.01}"])
def test_a_twin_has_fresh_numbers_and_another_key(run, tmp_path, pins):
    write(tmp_path / "bound.yaml", CONJUNCTIONS)
    entry = f"[{{use: bound, twin: true, with: {pins}, short: M is << M >>}}]"
    folder = lecture(run, tmp_path, questions=entry)
    first, twin = load_release(folder).variants_on("A")
    assert (twin.slot, twin.params != first.params, twin.parts[0].answer != first.parts[0].answer) == (
        "bound-twin",
        True,
        True,
    )
    assert pins != "{eps: 0.1}" or twin.params["eps"] == "0.1"
    assert load_release(folder).export_options["short bound-twin"] == f"M is {twin.params['M']}"


def test_a_twin_with_no_other_numbers_says_so_and_holds_back_the_answer(run, tmp_path):
    said = run("poll", "export", "vc/rays", "--twins", "--to", "slides", "--out", tmp_path).stdout
    assert "asks the same again: vc/rays" in said
    assert ["answer" in page.extract_text().split("\n")[0] for page in pages(tmp_path)] == [False, False, True]


def test_exporting_again_keeps_the_numbers_and_never_loses_an_earlier_draw(run, tmp_path):
    question, out = write(tmp_path / "bound.yaml", CONJUNCTIONS), tmp_path / "out"
    run("poll", "export", question, "--to", "poll-everywhere", "--out", out)
    table, variants = imported(out), load_release(out).variants
    run("poll", "export", question, "--to", "markdown", "--out", out)
    assert (imported(out), load_release(out).variants) == (table, variants)
    before = (out / "release.json").read_bytes()
    write(question, CONJUNCTIONS.replace("confidence", "certainty"))
    assert "import them again" in run("poll", "export", question, "--to", "markdown", "--out", out).stdout
    assert "certainty" in imported(out)[1][2] and imported(out)[1][3:] == table[1][3:]
    assert (out / "earlier/release-1.json").read_bytes() == before
    write(out / "results.csv", "student,question,answer\n")
    write(question, CONJUNCTIONS)
    assert (
        "holds votes on the old" in run("poll", "export", question, "--to", "markdown", "--out", out, status=1).stderr
    )
    assert 'holds the poll "bound"' in run("poll", "export", "vc/rays", "--to", "slides", "--out", out, status=1).stderr


@pytest.mark.slow
def test_the_same_seed_gives_the_same_bytes(run, lecture16, tmp_path):
    run("poll", "export", "polls/lecture16", "--to", ",".join(TARGETS), "--out", tmp_path, "--seed", "test")
    files = [path.relative_to(lecture16) for path in lecture16.rglob("*.*")]
    assert len(files) >= 8
    assert [name for name in files if (lecture16 / name).read_bytes() != (tmp_path / name).read_bytes()] == []


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("questions: [{use: vc/rays, twin: true}]", (), 'poll.yaml:2: "twin" is only for polls'),
        ("poll:\nquestions: [{use: vc/rays, short: << q >>}]", (), 'poll.yaml:3: the prose uses "q"'),
        ("poll: {toxic: 1}\nquestions: [vc/rays]", (), "poll.yaml:2: "),
        ("poll:\nquestions: [vc/rays]", ("--to", "kahot"), 'Did you mean "kahoot"?'),
        ("poll:\nquestions: [vc/rays]", ("--link", "javascript:x"), "a link begins with https://"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, tmp_path, text, options, message):
    poll = write(tmp_path / "poll.yaml", f"title: T\n{text}\n")
    assert (
        message in run("poll", "export", poll, "--to", "markdown", *options, "--out", tmp_path / "o", status=1).stderr
    )
    assert not (tmp_path / "o").exists()


@pytest.mark.slow
def test_the_starter_poll_exports_and_scores_by_its_own_instructions(run, tmp_path, monkeypatch):
    run("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "responses.csv", "student,question,answer\ns001,vc/intervals,D\n")
    for command in re.findall(r"quizgen (poll .*)", (tmp_path / "poll.yaml").read_text()):
        run(*command.split())
    assert "s001,1,1," in (tmp_path / "output/polls/poll/grades/scores.csv").read_text()

import shutil
from datetime import UTC, datetime

import pytest
from lxml import etree, html

from quizgen.errors import Place, QuizgenError
from quizgen.polls.plain_text import polls_of
from quizgen.polls.tallies import tally
from quizgen.polls.timestamps import Clock, read_moments
from quizgen.releases.storage import load_release
from tests.polls.lectures import lecture, rows, scores
from tests.writing import roster, write

MODELS = "1. Which model has the lowest training error?"


def test_a_worked_term(run, tmp_path):
    """Three lectures of 2, 1 and 2 polls. In class 1, within a day 0.5, toxic -1, and one free poll.

    ann: 1 + 1 | 1   | 1 + 1      = 5    + 1, but at most 5
    bob: 1 + 1 | 0.5 | none       = 2.5  + 1 = 3.5   (changed a toxic vote in class; sent the form again at night)
    cat: -1 + 1 | 1  | 0.5 + 0    = 1.5  + 1 = 2.5   (toxic; then exactly a day late, and a second later)
    dan: -1    | -1  | none       = -2   + 1, but at least 0
    eve: none                     = 0    + 1 = 1
    """
    policy = "{late: [{hours: 24, credit: 0.5}], toxic: -1, free: 1}"
    one = lecture(run, tmp_path, "one", "[models, settings]", policy, "2026-02-10 15:20")
    two = lecture(run, tmp_path, "two", "[models]", policy, "2026-02-17 15:20")
    # The clocks go forward on 8 March, so a day after this lecture it is 16:20.
    three = lecture(run, tmp_path, "three", "[models, power]", policy, "2026-03-07 15:20")
    write(
        one / "results.csv",
        f"""
        Timestamp,Email Address,{MODELS},2. Which of these are hyperparameters?
        2/10/2026 14:05:09,ann@example.edu,1-NN,"A. k in k-NN, C. Tree depth"
        2/10/2026 14:05:41,Bob@Example.EDU,A coin flip,
        2/10/2026 14:07:02,bob@example.edu,"A stump, depth 1","B. Weights, bias"
        2/10/2026 22:00:00,bob@example.edu,A coin flip,
        2/10/2026 15:20:00,CAT@example.edu,A coin flip,C. Tree depth
        2/11/2026 9:15:30,dan@example.edu,A coin flip,
        2/10/2026 14:09:00,stranger@example.org,1-NN,
        """,
    )
    write(
        two / "results/votes.csv",
        f"""
        Response #,Started At (CDT),Participant First Name,Participant Last Name,Email,Screen Name,{MODELS}
        1,2/17/26 15:20,Ann,Example,ann@example.edu,a,1-NN
        2,2/17/26 15:21,Bob,Example,bob@example.edu,b,1-NN
        3,2/17/26 14:30,Cat,Example,Cat@example.edu,c,"A stump, depth 1"
        4,2/17/26 14:31,Dan,Example,dan@example.edu,d,A coin flip
        5,2/17/26 14:32,,,,guest7,1-NN
        """,
    )
    plain = write(
        tmp_path / "live.csv",
        """
        student,question,part,answer,time
        ann,models,model,A,2026-03-07T20:00:00+00:00
        ANN@example.edu,power,,6,2026-03-08T01:50:00.250000+05:45
        cat,models,,B,2026-03-08T16:20:00-04:00
        cat,power,value,8,2026-03-08T20:20:01Z
        """,
    )
    people = roster(tmp_path / "roster.csv", ["ann", "bob", "cat", "dan", "eve"])
    out = tmp_path / "term"
    command = "poll", "score", one, two, three / "release.json", plain, plain, "--roster", people, "--out", out
    said = run(*command).stdout
    assert scores(out) == {"ann": "5", "bob": "3.5", "cat": "2.5", "dan": "0", "eve": "0"}
    assert scores(out, "earned") == {"ann": "5", "bob": "2.5", "cat": "1.5", "dan": "-2", "eve": "0"}
    assert [row["Polls"] for row in rows(out / "canvas.csv")] == ["5", "5", "3.5", "2.5", "0", "0"]
    assert "earn nothing: stranger@example.org, guest7" in said and "no answer, and earn nothing: eve" in said
    assert len(list(out.glob("charts/*.svg"))) == 5

    unknown = out / "unknown.csv"
    unknown.write_text(unknown.read_text().replace("guest7,,", "guest7,EVE,").replace(".org,,", ".org,nobody,"))
    for _ in range(2):
        assert "not on the roster" not in run(*command).stdout
        assert scores(out)["eve"] == "2"

    # A correction that was made in one lecture's grades holds for the term too.
    (three / "grades").mkdir()
    unknown.rename(three / "grades" / "unknown.csv")
    run(*command)
    assert scores(out)["eve"] == "2"


@pytest.mark.parametrize("name", ["google_forms_sheet", "google_forms_download"])
def test_both_files_of_google_forms_are_read_alike(run, tmp_path, shared, name):
    folder = lecture(run, tmp_path, questions="[models, settings]")
    run("poll", "score", folder, shared / f"samples/polls/{name}.csv")
    assert list(scores(folder / "grades").items()) == [
        ("student01@example.edu", "2"),
        ("student02@example.edu", "2"),
        ("Student04@Example.edu", "0.5"),
        ("student05@example.edu", "0"),
    ]
    assert [row["answer"] for row in rows(folder / "grades/votes.csv")] == [
        "A",
        "A;C",
        "C",
        "C",
        "B",
        "B;C",
        "A",
        "A",
        "A",
    ]


def test_poll_everywheres_wide_file_is_scored_for_correctness(run, tmp_path, shared):
    folder = lecture(run, tmp_path, questions="[models, power]", policy="{credit: correctness}")
    run("poll", "score", folder, shared / "samples/polls/polleverywhere_results_wide.csv")
    assert scores(folder / "grades") == {"guest3": "0", "student01@example.edu": "2", "student02@example.edu": "0"}
    assert rows(folder / "grades/votes.csv")[-1]["mistakes"] == "multiplied"


def test_poll_everywheres_blocks_are_read_by_screen_name(run, tmp_path, shared):
    options = "[{text: Option A, correct: true}, {text: Option B}]"
    for n in (1, 2):
        write(
            tmp_path / f"q{n}.yaml", f"prompt: Example question {n}\nparts: {{p: {{kind: choice, options: {options}}}}}"
        )
    folder = lecture(run, tmp_path, questions="[q1, q2]", policy="{credit: correctness}", closes="2026-08-05 15:53:10")
    said = run("poll", "score", folder, shared / "samples/polls/polleverywhere_results_blocks.csv").stdout
    found = scores(folder / "grades")
    assert (len(found), found["Tester06"], found["Tester02"], found["Tester07"]) == (10, "2", "1", "0")
    assert "4 answers could not be read" in said


def test_a_single_question_with_its_broken_summary(run, tmp_path):
    folder = lecture(run, tmp_path, questions="[settings]", policy="{credit: correctness}")
    text = """
        1. Which of these are hyperparameters? Select all that apply.
        Summary
        Response,Count
        &quot;B. Weights, bias&quot;,1
        "Total" so far,3
        Individual Results
        Response,Via,Screen name,Registered participant,Created At
        A. k in k-NN,pollev.com,a,Ann Example,2026-02-10 14:00:00
        "B. Weights, bias",pollev.com,b,,2026-02-10 14:00:01
        C. Tree depth,pollev.com,a,Ann Example,2026-02-10 14:00:02
    """
    run("poll", "score", folder, write(tmp_path / "r.csv", text))
    assert scores(folder / "grades") == {"Ann Example": "1", "b": "0"}


def test_a_sheets_changes_to_numbers_and_a_mended_title_do_no_harm(run, tmp_path):
    folder = lecture(run, tmp_path, questions="[vc/rays, vc/intervals]", policy="{toxic: -1}")
    rays, intervals = (poll.title.replace("What", "So what") for poll in polls_of(load_release(folder)))
    text = f'Zeitstempel;E-Mail-Adresse;"{rays}";"{intervals}"\n10.02.2026 14:00:00;a@example.edu;-1;1,50\n'
    run("poll", "score", folder, write(tmp_path / "r.csv", text))
    assert scores(folder / "grades", "earned") == {"a@example.edu": "-2"}


def test_bars_are_labelled_by_their_mistakes_and_typed_text_stays_text(run, tmp_path):
    folder = lecture(run, tmp_path, questions="[vc/intervals, power, concepts/open-question]")
    votes = [("vc/intervals", one) for one in "EEEDC"] + [("power", one) for one in ("8", "2^3", "6", "7", "<b>")]
    votes += [("concepts/open-question", "<b>x</b>"), ("concepts/open-question", "=1+1")]
    lines = [f"s{n},{question},{answer},2026-02-10T14:00-05:00" for n, (question, answer) in enumerate(votes)]
    lines += ["late,vc/intervals,D,2026-02-10T20:00-05:00"]
    run("poll", "score", folder, write(tmp_path / "r.csv", "\n".join(["student,question,answer,time", *lines])))
    chart = " ".join(etree.parse(folder / "grades/charts/one-1.svg").xpath("//*[local-name()='text']/text()"))
    assert "C. 1.5 1 (20%) Toxic D. 2 1 (20%) Right E. 3 3 (60%) d.break_point" in chart
    bars = tally(polls_of(load_release(folder))[1].part, ["8", "2^3", "6", "7", "<b>", " "])
    assert [(bar.count, bar.right, bar.mistakes) for bar in bars] == [
        (2, True, ()),
        (1, False, ("multiplied",)),
        (1, False, ()),
        (1, False, ()),
    ]
    page = html.parse(folder / "grades/report.html")
    assert (page.xpath("//li/text()"), page.xpath("//b")) == (["<b>x</b>", "=1+1"], [])
    assert "'=1+1" in [row["answer"] for row in rows(folder / "grades/votes.csv")]


def test_a_poll_that_no_student_answered_costs_nobody(run, tmp_path):
    folder = lecture(run, tmp_path, questions="[models, power]", closes="")
    people = roster(tmp_path / "roster.csv", ["ann", "bob"])
    said = run(
        "poll",
        "score",
        folder,
        write(tmp_path / "r.csv", "student,question,answer\nann,models,A\n"),
        "--roster",
        people,
    )
    assert scores(folder / "grades", "max_score") == {"ann": "1", "bob": "1"}
    assert "does not count: poll 2 (power)" in said.stdout and "no answer is late" in said.stdout
    anonymous = write(tmp_path / "r.csv", f"Timestamp,{MODELS}\n2/10/2026 14:00:00,1-NN\n")
    assert "1 anonymous vote" in run("poll", "score", folder, anonymous, "--roster", people).stdout
    assert scores(folder / "grades") == {"ann": "", "bob": ""}


def test_a_changed_policy_is_named_and_applies_once_exported(run, tmp_path):
    folder = lecture(run, tmp_path)
    write(folder / "results.csv", "student,question,answer,time\nann,models,A,2026-02-10 16:00\n")
    poll = tmp_path / "one.yaml"
    poll.write_text(poll.read_text().replace("15:20", "16:30"))
    assert "Export it again" in run("poll", "score", folder).stdout
    assert scores(folder / "grades") == {"ann": "0.5"}
    run("poll", "score", folder, "--closes", "2026-02-10 16:00")
    assert scores(folder / "grades") == {"ann": "1"}
    run("poll", "export", poll, "--to", "markdown", "--out", folder)
    shutil.rmtree(folder / "grades")
    assert "Export it again" not in run("poll", "score", folder).stdout
    assert scores(folder / "grades") == {"ann": "1"}


def moment(text, header="", zone="America/New_York", dates=None):
    from zoneinfo import ZoneInfo

    clock = Clock(datetime(2026, 2, 10, 20, 20, tzinfo=UTC), ZoneInfo(zone) if zone else None, dates)
    return read_moments({text: Place("r.csv", 2)}, header, clock)[0][text].astimezone(UTC)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("2026/02/10 2:05:00 PM GMT-5", {"zone": "Asia/Tokyo"}),
        ("2026/02/11 12:50:00 AM GMT+5:45", {}),
        ("2026/02/10 2:05:00 p.m. EST", {"zone": ""}),
        ("2026-02-10T19:05:00Z", {}),
        ("2026-02-10T20:05:00.000+0100", {}),
        ("2026-02-10 14:05:00 -05:00", {"zone": ""}),
        ("2/10/2026 14:05:00", {}),
        ("2/10/2026, 2:05\u202fPM", {}),
        ("10/02/2026 14:05:00", {}),
        ("10.02.26 14:05", {"dates": "day-first"}),
        ("10/02/2026 14.05.00", {}),
        ("Feb 10, 2026 2:05 PM", {}),
        ("10-Feb-26 14:05", {}),
        ("Tue, 10 Feb 2026 19:05:00 GMT", {}),
        ("February 10, 2026 at 2:05 PM", {}),
        ("2/10/26 11:05", {"header": "PST"}),
        ("2/10/26 14:05", {"header": "EDT"}),
        ("2/10/26 13:05", {"header": "CST"}),
        ("2/11/26 3:05", {"header": "CST", "zone": "Asia/Shanghai"}),
        ("2/10/26 14:05", {"header": "GMT-5", "zone": ""}),
    ],
)
def test_spellings_of_one_moment(text, options):
    assert moment(text, **options) == datetime(2026, 2, 10, 19, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("3/4/2026 14:05", {}, "either the day or the month could be first. Add --dates"),
        ("2/10/2026 14:05", {"zone": ""}, "names no time zone. Add --timezone"),
        ("2/10/2026 14:05", {"header": "IST"}, 'the zone "IST" is ambiguous'),
        ("2/10/2026 14:05", {"header": "CST", "zone": "Europe/Paris"}, 'the zone "CST" is ambiguous'),
        ("2/30/2026 14:05", {}, "is not a date"),
        ("2/10/2026 14:05 Eastern Time", {}, "is not a date"),
        ("2/10/2026", {}, "is not a date"),
        ("14:05", {}, "is not a date"),
        ("46063.5868", {}, "is not a date"),
    ],
)
def test_a_doubtful_time_is_named(text, options, message):
    with pytest.raises(QuizgenError, match=f"r.csv:2: .*{message}"):
        moment(text, **options)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Timestamp,Email Address,What is a kernel?\n2/10/2026 14:05:09,a@example.edu,x", "r.csv:1: no title here"),
        (f"Timestamp,{MODELS}\n" + "2/10/2026 14:05:09,A forest\n" * 3, "r.csv:2: most answers to poll 1"),
        ("student,question,answer\nann,models,A", "r.csv:2: this answer has no time"),
        ("student,question,answer\nann,modls,A", 'r.csv:2: the exam has no question "modls". Did you mean'),
        ("a,b\n1,2", "r.csv:1: no row looks like a header"),
    ],
)
def test_results_that_do_not_fit_are_refused(run, tmp_path, text, message):
    folder = lecture(run, tmp_path)
    assert message in run("poll", "score", folder, write(tmp_path / "r.csv", text), status=1).stderr
    assert not (folder / "grades").exists()


def test_a_folder_with_other_files_is_never_replaced(run, tmp_path):
    folder = lecture(run, tmp_path, closes="")
    write(folder / "results.csv", "student,question,answer\nann,models,A\n")
    assert "would be replaced whole" in run("poll", "score", folder, "--out", tmp_path, status=1).stderr
    assert (tmp_path / "one.yaml").exists()

import pytest

from tests.writing import CONJUNCTIONS, previews, write


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("prompt:", "promt:", 10, 'Did you mean "prompt"?'),
        ("answer:", "anwser:", 15, 'Did you mean "answer"?'),
        ("kind: choice", "kind: choise", 14, 'Did you mean "choice"?'),
        ("(size, eps,", "(size, epsilon,", 9, 'step "n" uses "epsilon", which is not defined. Did you mean "eps"?'),
        ("conjunctions(M)", "conjunction(M)", 8, 'Did you mean "conjunctions"?'),
        ("conjunctions(M)", "conjunctions(n)", 8, "size → n → size"),
        ("conjunctions(M)", "1/(M - M)", 8, "division by zero"),
        ("conjunctions(M)", "conjunctions(M", 8, "brackets do not match"),
        ("conjunctions(M)", "integer(1, 5)", 8, 'Move that to "params"'),
        ("(size, eps, delta)", "(size, 2, delta)", 9, "eps must be between 0 and 1, not 2"),
        ("eps != delta", "M > 100", 6, "no draw meets"),
        ("eps != delta", "M", 6, "must be true or false"),
        ("  M: integer(5, 60)\n", "  M: integer(60, 5)\n", 3, "is empty"),
        ("  M: integer(5, 60)\n", "  M: 5\n  M: 6\n", 4, "here and on line 3"),
        ("title: Conjunctions", "symbols: {x: [max(1, 2), 3]}", 1, "at the comma"),
        ("title: Conjunctions", "title: &a Conjunctions", 1, "aliases"),
        ("title: Conjunctions", "title: !!python/object:os.system x", 1, "tags"),
        ("title: Conjunctions", "title: a: b", 1, "in quotes"),
        ("title: Conjunctions", "format: 2", 1, "Upgrade"),
        ("title: Conjunctions", "tags: " + "[" * 100 + "]" * 100, 1, "nested at most"),
        ("<< eps >>", "<< esp >>", 11, 'Did you mean "eps"?'),
        ("<< eps >>", "<% if M %>", 11, "cannot be read"),
        ("<< eps >>", r"$\frac{1$", 11, "the math does not parse"),
        ("<< eps >>", "![](plot.png)", 11, "needs alt text"),
        ("<< eps >>", "![a plot](../plot.png)", 11, "not in the question's folder"),
        ("<< eps >>", "![a plot](" + "x" * 280 + ".png)", 11, "not in the question's folder"),
        ("<< eps >>", "<% if M %>" * 2000 + "<% endif %>" * 2000, 11, "nested too deeply"),
        ("conjunctions(M)", "(" * 3000 + "M" + ")" * 3000, 8, "cannot read"),
        ("conjunctions(M)", "factorial(10^9)", 8, "from 0 to 1,000"),
        ("finite_realizable(size, eps, delta)", "9^9^9^9", 15, "too large to type"),
        ("conjunctions(M)", "3^M – 1", 8, "Type a plain -"),
        ("title: Conjunctions", "```yaml", 1, "Remove the ``` lines"),
        ("title: Conjunctions", "title:\xa0Conjunctions", 2, "no-break space"),
        ("answer: n", "answer: n\n    scoring: per_option", 16, "does not apply"),
        ("answer: n", "answer: n\n    decimals: 2\n    sigfigs: 2", 17, "Keep one"),
        ("answer: n", "answer: n\n    options: 1", 16, "greater than or equal to 2"),
        ("answer: n", "answer: n\nmistakes:\n  n.rounded_dwn: off", 17, 'Did you mean "n.rounded_down"?'),
    ],
    ids=lambda value: str(value)[:30],
)
@pytest.mark.slow
def test_a_fault_in_a_question_gives_one_message_with_its_line(run, tmp_path, old, new, line, words):
    path = write(tmp_path / "q.yaml", CONJUNCTIONS.replace(old, new))
    message = run("preview", path, status=1).stderr
    assert message.startswith(f"{path}:{line}: ")
    assert words in message
    assert message.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("questions:\n  - vc/rays\n  - vc/intervls", 4, 'Did you mean "vc/intervals"?'),
        ("questions:\n  - vc/rays\n  - vc/rays", 4, 'here and on line 3. Give one its own "id"'),
        ("questions:\n  - use: vc/rays\n    point: 2", 4, 'Did you mean "points"?'),
        ("questions:\n  - use: pac/conjunctions\n    with: {epsilon: 0.1}", 4, 'Did you mean "eps"?'),
        ("questions:\n  - use: vc/rays\n    id: ../../up", 4, "an id is made of"),
        ("questions:\n  - ../up", 3, "leads out of the exam's folder"),
        ("questions:\n  - vc/../../up.yaml", 3, "leads out of the exam's folder"),
        ("questions:\n  - ..\\up", 3, "leads out of the exam's folder"),
        ("questions:\n  - {id: a, from: [vc/rays, /course/up]}", 3, "leads out of the exam's folder"),
        pytest.param("questions:\n  - " + "x" * 300, 3, "there is no question", id="a long name"),
        ("questions:\n  - {id: vc, pick: 2, from: [vc/rays]}", 3, "at least 2"),
        ("questions: [vc/rays]\nopens: 2026-11-10 18:30", 3, "needs a time zone"),
        ("questions: [vc/rays]\ntimezone: America/New_Yrok", 3, 'Did you mean "America/New_York"?'),
        ("questions: [vc/rays]\ntimezone: UTC\nopens: 01/02/2026 18:30", 4, "the day or the month"),
        ("questions: [vc/rays]\ntimezone: America/New_York\nopens: 2026-11-01 01:30", 4, "clocks change"),
        ("questions: [vc/rays]\ntimezone: UTC\ncloses: 2026-11-10", 4, "time of day"),
    ],
)
def test_a_fault_in_an_exam_gives_its_line_and_writes_nothing(run, tmp_path, text, line, words):
    path = write(tmp_path / "exam.yaml", f"title: Exam\n{text}\n")
    message = run("build", path, "--versions", 1, "--out", tmp_path / "out", status=1).stderr
    assert message.startswith(f"{path}:{line}: ")
    assert words in message
    assert list(tmp_path.iterdir()) == [path]


def test_a_missing_file_is_named(run, tmp_path):
    assert 'Did you mean "pac/conjunctions"?' in run("preview", "pac/conjunction", status=1).stderr
    missing = tmp_path / "class.csv"
    message = run("build", "exams/lecture16", "--roster", missing, "--out", tmp_path / "out", status=1).stderr
    assert message.startswith(f"{missing}: ")


@pytest.mark.parametrize(
    ("name", "content"), [("a.png", "<svg/>"), ("a.jpg", "words"), ("a.svg", "<svg><g>"), ("a.svg", "<html/>")]
)
def test_an_image_that_is_not_what_its_name_says_is_refused(run, tmp_path, name, content):
    write(tmp_path / name, content)
    path = write(tmp_path / "q.yaml", CONJUNCTIONS.replace("<< eps >>", f"![a plot]({name})"))
    assert run("preview", path, status=1).stderr.startswith(f'{path}:11: the image "{name}" is damaged')


@pytest.mark.parametrize("prose", ["![a plot][p]\n\n  [p]: plot.png", '<< "!" >>[a plot](../plot.png)'])
def test_an_image_that_would_be_left_out_is_an_error(run, tmp_path, prose):
    path = write(tmp_path / "q.yaml", "parts: {p: {kind: text}}\nprompt: |\n  " + prose)
    assert run("preview", path, status=1).stderr.startswith(f"{path}:3: an image would not be shown")


def test_an_image_outside_the_folder_is_refused_however_it_is_named(run, tmp_path):
    outside = write(tmp_path / "outside.svg", "<svg/>")
    (tmp_path / "course").mkdir()
    (tmp_path / "course/link.svg").symlink_to(outside)
    for name in ("../outside.svg", outside, "link.svg"):
        path = write(tmp_path / "course/q.yaml", CONJUNCTIONS.replace("<< eps >>", f"![a plot]({name})"))
        assert "not in the question's folder" in run("preview", path, status=1).stderr


def test_an_oversized_file_is_refused(run, tmp_path):
    path = write(tmp_path / "q.yaml", CONJUNCTIONS + "#" * 1_000_000)
    assert "limit of 1 MB" in run("preview", path, status=1).stderr


def test_yaml_scalars_are_what_they_look_like(run, tmp_path):
    text = """
        params: {a: 1e-3, b: 010, c: no, d: "1:30", row: [{course: 10-601, when: 1:30}]}
        prompt: << a >> << b >> << c >> << d >> << row.course >> << row.when >>
        parts: {p: {kind: choice, answer: no, shuffle: false, options: [yes, no]}}
    """
    [variant] = previews(run, write(tmp_path / "q.yaml", text))
    assert variant["prompt"] == "0.001 10 no 1:30 10-601 1:30"
    assert [(one["text"], one["correct"]) for one in variant["parts"][0]["options"]] == [("yes", False), ("no", True)]


def test_a_file_saved_on_windows_reads_the_same(run, tmp_path):
    path = write(tmp_path / "q.yaml", CONJUNCTIONS)
    clean = previews(run, path)
    path.write_bytes(CONJUNCTIONS.replace("\n", "\r\n").encode("utf-8-sig"))
    assert previews(run, path) == clean

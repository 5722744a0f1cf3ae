import base64
from html import escape

import pytest

from quizgen.prose.text import to_line

DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="


def moodle(kind, text, body=""):
    stem = f'<questiontext format="html"><text>{escape(text)}</text></questiontext>'
    return {"quiz.xml": f'<quiz><question type="{kind}"><name><text>One</text></name>{stem}{body}</question></quiz>'}


def item(kind, stem="Stem", body="", ident="a"):
    field = f"<fieldlabel>question_type</fieldlabel><fieldentry>{kind}_question</fieldentry>"
    return (
        f'<item ident="{ident}" title="Item {ident}"><itemmetadata><qtimetadata><qtimetadatafield>{field}'
        "</qtimetadatafield></qtimetadata></itemmetadata><presentation><material>"
        f'<mattext texttype="text/html">{escape(stem)}</mattext></material></presentation>{body}</item>'
    )


def canvas(*entries, bank=""):
    quiz = f'<assessment ident="q" title="Quiz"><section>{"".join(entries)}</section></assessment>'
    return {"q/q.xml": f'<questestinterop>{quiz}<objectbank ident="bank">{bank}</objectbank></questestinterop>'}


def latex(body, preamble=""):
    return {"e.tex": f"\\documentclass{{exam}}{preamble}\n\\begin{{questions}}\n{body}\n\\end{{questions}}"}


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        (r"<p>Is \(a &lt; b_1\)<br>or $5 * 2_?</p>", "Is $a < b_1$\n\nor \\$5 \\* 2\\_?"),
        (r'<img class="equation_image" data-equation-content="x^2"><span class="hidden-readable">x2</span>', "$x^2$"),
        ("<math><mfrac><mi>a</mi><msqrt><mn>2</mn></msqrt></mfrac></math>", r"$\frac{a}{\sqrt{2}}$"),
        ('Ask<span style="display: none"> key</span><!-- key --><script>key</script>', "Ask"),
        ("<p>$$x$$</p><p>m<sup>2</sup> and $$y$$</p>", "$$x$$\n\nm² and $y$"),
        (
            '<table><tr><td rowspan="2">a</td><td>\\(|H|\\)</td></tr><tr><td>b|c</td></tr></table>',
            "| a | $|H|$ |\n| --- | --- |\n|  | b\\|c |",
        ),
    ],
)
def test_html_becomes_tidy_markdown(take, source, markdown):
    assert take(moodle("essay", source)).variant().prompt == markdown


@pytest.mark.parametrize(
    "text", ["<< 7*7 >>", "<% for x in y %>", "<# gone #>", "<<< 7 >>", "<!-- a -->", r"\textbf{a}"]
)
def test_imported_text_never_runs_as_a_template(take, text):
    answers = "".join(f'<answer fraction="{n}"><text>{n} {escape(text)}</text></answer>' for n in (100, 0))
    source = f"<p>{escape(text)}</p><pre>{escape(text)}</pre>"
    variant = take(moodle("multichoice", source, answers)).variant()
    assert to_line(variant.prompt) == f"{text} {text}"
    assert {to_line(option.text) for option in variant.parts[0].options} == {f"100 {text}", f"0 {text}"}


def test_a_typed_key_never_runs_as_a_template(take):
    result = take({"a.gift": "Shift it. {=<< 7+7 >>}"})
    assert result.variant().parts[0].answer == "<< 7+7 >>"


def test_gift_keeps_escapes_weights_and_feedback(take):
    result = take(
        {"a.gift": "$CATEGORY: top/Sets\n\n::A::Is \\(x \\= \\{1\\}\\)? {~%50%a ~%50%b ~%-100%c#No. ####Both.}"}
    )
    variant = result.variant()
    assert (variant.prompt, variant.solution) == ("Is $x = {1}$?", "Both.")
    assert [result.credits(0, answer) for answer in (["a", "b"], ["a"], ["c"])] == [[1], [0.5], [0]]


@pytest.mark.parametrize(
    ("gift", "reason"),
    [
        ("Which? {~a ~b}", "it has no key"),
        ("How many? {#many}", 'its key, "many", is not a number'),
        ("How many? {#1,000}", "could have a decimal comma or a thousands comma"),
        (r"Is \(\frac{1}{2}\) small? {T}", "its braces do not enclose one set of answers"),
        (r"Is \(\nosuch\) small? {T}", "Unknown command"),
    ],
)
def test_an_item_that_is_not_taken_is_named_with_its_line_and_the_rest_are_taken(take, gift, reason):
    result = take({"a.gift": f"Fine. {{T}}\n\n// A comment\n{gift}\n"})
    assert "Took 1 of 2" in result.report and "a.gift:4" in result.report and reason in result.report


def test_each_right_number_keeps_full_marks_and_a_listed_wrong_one_its_share(take):
    result = take({"a.gift": "Solve it. {#=2:0.1 =-2:0.1 =%25%4:0.1#Take the root.}"})
    assert [result.credits(0, answer)[0] for answer in ("2.1", "-1.9", "4", "2.11", "0")] == [1, 1, 0.25, 0, 0]


def calculated(formula, answer, tolerance="0"):
    return item(
        "calculated",
        "Take [x].",
        f'<answer_tolerance>{tolerance}</answer_tolerance><formulas decimal_places="2">{formula}</formulas>'
        '<vars><var name="x" scale="0"><min>-20</min><max>100</max></var></vars>'
        f'<var_set><var name="x">100</var><answer>{answer}</answer></var_set>',
    )


def test_a_canvas_formula_becomes_steps_with_its_own_meaning_of_log(take):
    result = take(canvas(calculated("<formula>y = log(x)</formula><formula>y^2 + 1</formula>", 5, "10%")))
    assert [result.credits(0, answer, x=10)[0] for answer in ("2", "2.2", "2.3", "6.3")] == [1, 1, 0, 0]
    assert "x > 0" in result.files[result.names[0]].decode()


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("x + 1", "gives 101 where the export's own answer is 5"),
        ("open('f')", 'calls "open"'),
        ("x.y[", "cannot be read"),
    ],
)
def test_a_canvas_formula_is_refused_unless_it_gives_the_exports_answers(take, formula, reason):
    assert reason in take(canvas(calculated(f"<formula>{formula}</formula>", 5))).report


def test_groups_banks_and_images_of_a_canvas_export_are_kept(take):
    def group(bank):
        points = "<selection_extension><points_per_item>3</points_per_item></selection_extension>"
        selection = f"<sourcebank_ref>{bank}</sourcebank_ref><selection_number>1</selection_number>{points}"
        ordering = f"<selection_ordering><selection>{selection}</selection></selection_ordering>"
        return f'<section title="Pool">{ordering}</section>'

    picture = item("essay", '<img src="$IMS-CC-FILEBASE$/My%20dot.png?x=1" alt="A dot">', ident="c")
    files = canvas(
        group("bank"), group("absent"), picture, item("hot_spot"), bank=item("essay") + item("essay", ident="b")
    )
    result = take(files | {"web_resources/My dot.png": base64.b64decode(DOT)})
    pool = {"id": "pool", "pick": 1, "points": 3, "from": ["questions/item-a", "questions/item-b"]}
    assert result.exam["questions"] == [pool, "questions/item-c"]
    assert base64.b64decode(DOT) in result.files.values()
    assert "bank that is not in this export" in result.report and '"hot spot"' in result.report


def test_ordering_follows_the_key_and_not_the_listing(take):
    labels = "".join(f'<response_label ident="{one}"><mattext>{one}</mattext></response_label>' for one in "bca")
    key = "".join(f"<varequal>{one}</varequal>" for one in "abc")
    body = f"<response_lid>{labels}</response_lid><respcondition>{key}<setvar>100</setvar></respcondition>"
    assert take(canvas(item("ordering", body=body))).credits(0, ["a", "b", "c"]) == [1]


def test_a_cloze_has_a_part_for_each_field_with_its_points(take):
    result = take(moodle("cloze", "{2:NM:=5:1} {:SA:=bias~%50%bais} {3:MC:up~=down#Yes}"))
    assert [part.points for part in result.variant().parts] == [2, 1, 3]
    assert result.credits(0, "6", "Bias", ["down"]) == [1, 1, 1]


def test_a_latex_exam_keeps_its_keys_points_macros_and_inputs(take):
    body = r"""\question Let $\w = 0$. % \part[9] Hidden
    \begin{parts}
      \part[2] Which? \begin{choices} \choice one \CorrectChoice two \end{choices}
      \part[1\half] The norm is \fillin[0.25]. \begin{solution} Square it. \end{solution}
      \input{more}
    \end{parts}"""
    more = r"\part Tick. \begin{checkboxes} \CorrectChoice a \choice b \CorrectChoice c \end{checkboxes}"
    result = take(latex(body, r"\newcommand{\w}{\mathbf{w}}") | {"more.tex": more})
    variant = result.variant()
    assert variant.prompt == r"Let $\mathbf{w} = 0$." and variant.solution.startswith("**(b)** Square it.")
    assert [part.points for part in variant.parts] == [2, 1.5, 1]
    assert result.credits(0, ["two"], "1/4", ["a", "c"]) == [1, 1, 1]


def test_what_latex_cannot_give_is_named(take):
    body = r"\question \odd{A} \begin{tikzpicture}\end{tikzpicture} \begin{choices} \choice a \choice b \end{choices}"
    result = take(latex(body))
    assert all(said in result.report for said in ("e.tex:3", r"\odd", "tikzpicture", "has no key"))
    assert result.variant().parts[0].kind == "text"


def test_what_latex_prints_only_with_answers_stays_out_of_the_question(take):
    body = r"""\question[2] Which? \ans{It is two.} \iffalse Old. \fi
    \begin{choices} \choice one \CorrectChoice two \end{choices} \answerline"""
    variant = take(latex(body, r"\newcommand{\ans}[1]{\ifprintanswers #1 \fi}")).variant()
    assert (variant.prompt, variant.solution) == ("Which?", "It is two.")
    assert [(part.kind, part.points) for part in variant.parts] == [("choice", 2)]

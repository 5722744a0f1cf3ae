"""An import keeps what the source says, or names what it lost."""

import pytest

from quizgen.errors import QuizgenError
from quizgen.importers import gift, latex_questions
from quizgen.marking.parts import mark_part
from quizgen.prose.text import to_line
from tests.importers.test_readers import latex, moodle
from tests.writing import write


def kinds(result, index=0):
    return [part.kind for part in result.variant(index).parts]


def test_a_heading_inside_a_question_stays_there_and_one_between_questions_begins_a_section(take):
    body = r"""\question[10] \section*{Margins} Define the margin.
    \question \section*{Kernels} \begin{parts} \part[4] Define one. \part[6] Give one. \end{parts}
    \section*{Trees} Answer briefly.
    \question[1] Why prune?"""
    result = take(latex(body))
    assert "Took 3 of 3 items.\nThey have 21 of the original's 21 points." in result.report
    assert [result.variant(index).prompt for index in range(3)] == [
        "**Margins**\n\nDefine the margin.",
        "**Kernels**",
        "Why prune?",
    ]
    assert "Answer briefly." in result.exam["sections"][1]["instructions"]


def test_text_after_the_last_place_to_answer_introduces_what_follows(take):
    body = r"""\question \begin{parts}
      \part[1] Pick. \begin{choices} \CorrectChoice a \choice b \end{choices} Be quick.

      \part[1] Name one. \answerline[hinge]

      Now let n be large.
      \part[1] What changes?
    \end{parts}

    A model errs on 3 of 10.
    \question[1] What is its error?"""
    result = take(latex(body))
    asks = [part.ask for part in result.variant().parts]
    assert asks == ["Pick.\n\nBe quick.", "Name one.", "Now let n be large.\n\nWhat changes?"]
    assert result.variant(1).prompt == "A model errs on 3 of 10.\n\nWhat is its error?"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (r"Which? \begin{checkboxes} \CorrectChoice a \choice b \end{checkboxes}", "select"),
        (r"Which? \begin{checkboxes}{\checkboxchar{x} \CorrectChoice a \choice b}\end{checkboxes}", "select"),
        (r"Select one: \begin{checkboxes} \CorrectChoice a \choice b \end{checkboxes}", "choice"),
        (r"Select all that apply. \begin{choices} \CorrectChoice a \choice b \end{choices}", "select"),
        (r"Which? \begin{list}{}{} \item\CIRCLE{} a \item\Circle{} b \end{list}", "choice"),
        ("Which? \\begin{list}{}\n \\item \\filledsquare a \\item \\emptysquare b \\end{list}", "select"),
        (r"Which? \begin{itemize} \item[$\blacksquare$] a \item[$\square$] b \end{itemize}", "select"),
        (r"Which? \begin{choices} \ifprintanswers\CorrectChoice\else\choice\fi a \choice b \end{choices}", "choice"),
    ],
)
def test_options_keep_their_key_and_whether_several_may_be_ticked(take, body, kind):
    preamble = r"\newcommand{\emptysquare}{\tikz\draw (0,0);}\newcommand{\filledsquare}{\tikz\fill (0,0);}"
    result = take(latex(rf"\question {body}", preamble))
    assert kinds(result) == [kind] and [result.credits(0, [text]) for text in "ab"] == [[1], [0]]


@pytest.mark.parametrize(
    "answer",
    [
        r"\begin{your_solution} 0.25 \end{your_solution} \begin{your_solution}[title=Work]\end{your_solution}",
        r"\begin{tcolorbox}[fit,height=1cm] $\frac{1}{4}$ \end{tcolorbox}",
        r"\begin{solution} $H(Y) = 0.25$ \end{solution}",
        r"\begin{answer_box}\end{answer_box} \begin{soln} 0.25 \end{soln}",
        r"\answerline[$\frac{1}{4}$]",
    ],
)
def test_a_number_in_an_answer_box_or_a_solution_is_the_key(take, answer):
    result = take(latex(rf"\question[2] How much? {answer}", r"\newenvironment{soln}{\color{red}}{}"))
    assert kinds(result) == ["number"] and result.variant().prompt == "How much?"
    assert [result.credits(0, typed) for typed in ("0.25", "0.35")] == [[1], [0]]


@pytest.mark.parametrize(
    ("preamble", "answer"),
    [
        (r"\newenvironment{soln}{\color{red}}{}", r"\begin{soln}Because.\end{soln}"),
        (r"\newcommand{\answer}[1]{\textcolor{red}{#1}}", r"\answer{Because.}"),
        (r"\newif\ifsolutions", r"\ifsolutions \iffalse x \fi Because.\fi"),
        (r"\newif\ifhidesol", r"\ifhidesol\vspace{2cm}\else Because.\fi"),
        (r"\def\issoln{1}", r"\ifnum\issoln=1 Because.\fi"),
        ("", r"\begin{tcolorbox}[height=3cm] Because.\end{tcolorbox}"),
    ],
)
def test_a_course_s_own_way_to_write_a_solution_never_reaches_the_question(take, preamble, answer):
    variant = take(latex(rf"\question Why? {answer}", preamble)).variant()
    assert (variant.prompt, variant.solution) == ("Why?", "Because.")


def test_frames_columns_and_lists_keep_their_text(take):
    body = r"""\question \begin{tcolorbox} Recall this. \end{tcolorbox} \begin{list}{-}{} \item First \end{list}
    \begin{multicols}{2} \begin{parts} \part One. \part Two. \end{parts} \end{multicols}"""
    result = take(latex(body))
    assert result.variant().prompt == "Recall this.\n\n- First" and kinds(result) == ["text", "text"]
    assert "To review" not in result.report


def test_one_odd_formula_a_stray_part_or_a_list_inside_a_list_costs_no_question(take):
    body = r"""\question See $x \eqref{a}$. \part Stray.
    \begin{questions} \question \begin{parts} \part[2] Why? \part Who helped? \end{parts} \end{questions}"""
    result = take(latex(body))
    assert "Took 2 of 2" in result.report
    assert result.variant().prompt == "See `x \\eqref{a}`.\n\nStray." and "shown as LaTeX" in result.report
    assert [part.points for part in result.variant(1).parts] == [2, 0] and "so it is worth 0" in result.report


def test_text_outside_the_lists_of_questions_is_kept_or_named(take):
    questions = r"\begin{questions} \question Why? \end{questions}"
    document = (
        rf"Write your name on every page. \section{{Data}} Use this table. {questions} Then a forest. {questions}"
    )
    result = take({"e.tex": rf"\documentclass{{exam}}\begin{{document}}{document}\end{{document}}"})
    assert [to_line(section["instructions"]) for section in result.exam["sections"]] == [
        "Data Use this table.",
        "Then a forest.",
    ]
    assert "Took 2 of 2" in result.report and '6 words before the first question ("Write your name' in result.report


def test_lost_words_changed_points_and_empty_questions_are_named(take, monkeypatch):
    monkeypatch.setattr(latex_questions.LatexReader, "_environment", lambda *_: "")
    body = r"""\question[9] Prove it. \begin{lemma} Convex sums \end{lemma} \begin{parts} \part[2] How? \end{parts}
    \question[3]"""
    report = take(latex(body)).report
    assert "Took 1 of 2 items.\nThey have 2 of the original's 14 points." in report
    assert "are not in it: Convex, sums" in report and "it has no text" in report


@pytest.mark.parametrize("given", ["project/quiz/main.tex", "project/quiz", "project"])
def test_a_path_from_the_top_of_an_overleaf_project_is_found(run, tmp_path, given):
    write(tmp_path / "project/quiz/main.tex", latex(r"\question \input{quiz/one.tex}")["e.tex"])
    write(tmp_path / "project/quiz/one.tex", "Define overfitting.")
    run("import", tmp_path / given, "--out", tmp_path / "out")
    assert (tmp_path / "out/questions/define-overfitting.yaml").exists()


@pytest.mark.parametrize("text", ["Is x<a or y>b linear?", "Is a<b and c>d true?", "Is i<p and q=1>0 so?", "Is a<b>c?"])
def test_comparisons_are_no_tags(take, text):
    escaped = text.replace("=", r"\=")
    sources = [{"a.gift": f"{prefix}{escaped} {{T}}"} for prefix in ("", "[html]", "[markdown]", "<br>")]
    assert {to_line(take(files).variant().prompt) for files in [*sources, moodle("essay", text)]} == {text}


def test_gift_items_need_no_blank_line_between_them(take):
    text = (
        "::A::One?{T}\n// [tag:x]\n::B::Two?{\n=a\n~b\n}\nThree?{F}\n$CATEGORY: W\n$CATEGORY: W/T\nFour {=a ~b}\nis it."
    )
    result = take({"a.gift": text})
    assert "Took 4 of 4" in result.report and result.exam["sections"][1]["title"] == "W / T"
    prompts = [to_line(result.variant(index).prompt) for index in range(4)]
    assert prompts == ["One?", "Two?", "Three?", "Four _____ is it."]


def test_a_second_right_option_is_correct(take):
    [part] = take({"a.gift": "Which? {=a =b ~c}"}).variant().parts
    verdicts = {option.text: mark_part(part.rule, "ABC"[at]).verdict for at, option in enumerate(part.options)}
    assert verdicts == {"a": "correct", "b": "correct", "c": "incorrect"}


def test_a_selection_that_was_scored_otherwise_says_so(take):
    same, harsher = (take({"a.gift": f"Which? {{~%50%a ~%50%b ~%-{cost}%c}}"}).report for cost in (50, 100))
    assert "To review" not in same and "a wrong tick cost 100%" in harsher


def test_a_short_answer_that_is_a_number_is_marked_as_one(take):
    result = take({"a.gift": "How much? {=1.5}\n\nWhich bits? {=0101}"})
    assert [result.credits(0, typed) for typed in ("3/2", "1.50", "15")] == [[1], [1], [0]]
    assert kinds(result, 1) == ["word"]


def test_initials_are_kept_and_the_letters_of_a_list_are_not(take):
    text = "Who? {=A. Cutler ~B. Efron}\n\nWhat? {=A. a tree ~B. a net}\n\nMatch. {=A. Turing -> x =G. Hinton -> y}"
    result = take({"a.gift": text})
    options = [{option.text for option in result.variant(index).parts[0].options} for index in range(2)]
    assert options == [{"A. Cutler", "B. Efron"}, {"a tree", "a net"}]
    assert set(result.variant(2).parts[0].rows) == {"A. Turing", "G. Hinton"}


def test_plain_tex_cases_are_taken(take):
    assert "Took 1 of 1" in take({"a.gift": r"Is \(\cases\{x & x>0 \cr 0 & x \le 0\}\) convex?{T}"}).report


def test_too_many_items_or_options_are_refused_before_any_is_converted(take, monkeypatch):
    converted = []
    monkeypatch.setattr(gift, "as_prose", lambda *given: converted.append(given))
    with pytest.raises(QuizgenError, match="limit of 10,000 items"):
        take({"a.gift": "Is it? {T}\n\n" * 10_001})
    assert "2,001 answers" in take({"a.gift": "Which? {=a" + " ~b" * 2000 + "}"}).report and not converted

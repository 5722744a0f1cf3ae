"""An exam of one derivation with a rubric, which a class has answered."""

from tests.service.visiting import upload

QUESTION = """
title: A coin
params: {heads: 'integer(11, 89)'}
prompt: A coin shows << heads >> heads in 100 tosses. Derive the maximum likelihood estimate of $\\theta$.
parts:
  proof:
    kind: text
    rubric:
      - {say: 'RUBRIC-MARKER Writes the likelihood with $\\theta^{<< heads >>}$', points: 2}
      - {say: Sets the derivative to zero, points: 2}
      - {say: Checks that it is a maximum, points: 1}
      - {say: A slip in the algebra, points: -1}
solution: The estimate is << heads >>/100.
"""


def answered(site, size):
    """Build the exam for students 001 and up, and hand in "Attempt N" for each."""
    (site.course / "questions/coin.yaml").write_text(QUESTION)
    numbers = range(1, size + 1)
    (site.course / "roster.csv").write_text("id,name\n" + "".join(f"{n:03},Mock{n} Student\n" for n in numbers))
    site.build("title: Coins\nquestions: [{use: questions/coin, id: coin}]", online="")
    hand_in(site, {n: f"Attempt {n}" for n in numbers})


def hand_in(site, texts, name="answers.csv"):
    rows = "".join(f"{n:03},coin,proof,{text}\n" for n, text in texts.items())
    site.instructor.post(f"{site.exam}/responses", {"responses": upload("student,question,part,answer\n" + rows, name)})

"""An exam with a program (q1a), a number (q2a) and an upload (q2b)."""

from tests.code.homework import FILES, GRADIENT, PLOT
from tests.writing import write

WITH_RUBRIC = GRADIENT.replace("seconds: 2}", "seconds: 2, rubric: [{say: It is easy to read., points: 2}]}")


def build_code_exam(site, gradient=GRADIENT, **schedule):
    """Return its students."""
    write(site.course / "gradient.yaml", gradient)
    write(site.course / "plot.yaml", PLOT)
    write(site.course / "roster.csv", FILES["roster.csv"])
    site.build(FILES["exam.yaml"], **schedule)
    return site.students()


def marks(site, part="code"):
    rows = site.instructor.rows(f"{site.exam}/files/marks.csv")
    return {row["student"]: row for row in rows if row["part"] == part}

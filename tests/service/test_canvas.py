"""Posting a course's grades to the stand-in for Canvas."""

import pytest

from quizgen.service.context import Connections
from quizgen.targets.canvas.api import client
from tests.canvas.stand_in import COURSE, TOKEN, Canvas, Storage, user
from tests.service.crashing import crash_every_job
from tests.service.term import run_term
from tests.service.visiting import Site


@pytest.mark.slow
def test_released_grades_reach_canvas_by_themselves_and_one_that_was_changed_there_stays(
    course, sqlite_data, monkeypatch
):
    monkeypatch.setattr(client, "sleep", lambda _: None)
    with Storage() as storage, Canvas(storage) as canvas:
        canvas.users = [user(9001, "001"), user(9002, "ben")]
        site = Site(sqlite_data, course, connections=Connections(canvas_url=canvas.url))
        where, *_ = run_term(site)
        page = site.instructor.get(f"{site.home}/canvas")

        def posted():
            grades = {canvas.assignments[number]["name"]: own for number, own in canvas.columns.items()}
            return {name: [own[user].get("score", "EX") for user in sorted(own)] for name, own in grades.items()}

        refused = site.instructor.submit(page, "Link it", 400, number=str(COURSE), secret="WRONG-TOKEN")
        assert "401" in refused.words and "WRONG-TOKEN" not in refused.text
        kinds = crash_every_job(site, monkeypatch)
        page = site.instructor.submit(page, "Link it", number=f"{canvas.url}/courses/{COURSE}/modules", secret=TOKEN)
        assert TOKEN not in page.text and "fit no one student on Canvas, so these were not posted: 003" in page.words
        lectures = {"Lecture [lecture1]": [1, 1], "Lecture [lecture2]": [1, 1]}
        assert posted() == lectures | {"project": [9.5, "EX"]} and "PostToCanvas" in kinds

        site.exam = where["quiz"]
        site.release_feedback()
        assert posted()["Quiz"] == [2, 1]
        canvas.columns[max(canvas.columns)][9001] = {"score": 0.25}
        site.correct("adjust", student="001", value="1"), site.correct("adjust", student="002", value="1")
        page = site.instructor.get(f"{site.home}/canvas")
        assert posted()["Quiz"] == [0.25, 2] and "another grade on Canvas, so these were not posted: 001" in page.words
        site.instructor.submit(page, "Post now", overwrite="on")
        assert posted()["Quiz"] == [3, 2] and len(canvas.assignments) == 4
        canvas.users.append(user(9003, "003"))
        site.instructor.submit(site.instructor.get(f"{site.home}/canvas"), "Post now")
        assert posted()["Quiz"] == [3, 2, 0]
        site.instructor.post(f"{site.exam}/student?id=003", {"due": "2030-04-01T12:00"})
        assert posted()["Quiz"] == [3, 2, None]
        site.database.engine.dispose()

from lxml import html


def vote(voter, answer, stamp="0-open"):
    return voter.post(f"{voter.home}/vote", {"q1a": answer, "stamp": stamp})


def counts(site, lecture):
    chart = html.fromstring(site.instructor.get(f"{lecture}/chart").json["chart"])
    return [int(count) for count in chart.xpath("//span[@class='number']/text()")]


def test_votes_are_counted_once_each_and_only_while_the_question_is_open(stored):
    lecture, room = stored.poll(question="questions/even")
    ada, ben = stored.voter(room, "001"), stored.voter(room.lower(), "ben@example.edu")
    assert "not counted" in vote(ada, "A").words
    stored.advance(lecture)
    vote(ada, "A"), vote(ada, "B"), vote(ben, ["B", "C"])
    assert counts(stored, lecture) == [0, 2, 1]
    assert "MARKER" not in stored.instructor.get(lecture).text
    assert "Three is odd" in stored.advance(lecture).words
    assert "not counted" in vote(ada, ["A", "C"]).words
    assert "Three is odd" in ada.get().words
    rows = stored.instructor.rows(f"{lecture}/results.csv")
    assert {(row["student"], row["answer"], row["time"]) for row in rows} == {
        ("001", "B", "2030-03-01T12:00:00+00:00"),
        ("ben@example.edu", "B;C", "2030-03-01T12:00:00+00:00"),
    }


def test_a_double_click_does_not_reveal_the_answer(site):
    lecture, _ = site.poll(question="questions/even")
    for _ in range(2):
        site.instructor.post(f"{lecture}/advance", {"stamp": "0-waiting"})
    assert site.instructor.get(f"{lecture}/chart").json["stamp"] == "0-open"


def test_typing_anothers_id_neither_shows_nor_changes_their_vote(site):
    lecture, room = site.poll(question="questions/even")
    site.advance(lecture)
    vote(site.voter(room, "001"), "A")
    other = site.voter(room, "001")
    assert "Your answer is in" not in other.get().words
    vote(other, "B")
    assert counts(site, lecture) == [1, 0, 0]


def test_only_the_lecturer_sees_which_option_is_toxic(site):
    lecture, room = site.poll(file="polls/lecture16")
    assert "toxic" in site.advance(lecture).words
    assert "toxic" not in site.voter(room, "001").get().text


def test_a_typed_polls_chart_gives_nothing_away_before_the_reveal(site):
    (site.course / "typed.yaml").write_text("title: T\npoll:\nquestions: [{use: questions/sum, with: {a: 70000}}]\n")
    lecture, room = site.poll(file="typed")
    site.advance(lecture)
    vote(site.voter(room, "001"), "81,111"), vote(site.voter(room, "002"), "58889")
    assert counts(site, lecture) == []
    assert "You subtracted" in site.advance(lecture).words
    assert counts(site, lecture) == [1, 1]

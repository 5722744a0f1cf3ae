import json

import pytest

LECTURE = {"question": "pac/conjunctions", "set": {"M": 10, "eps": 0.1, "delta": "0.01"}, "as": "number"}


@pytest.fixture
def call(site):
    def send(path, body=None, status=200):
        client, headers = site.app.test_client(), {"Authorization": f"Bearer {site.token}"}
        response = client.open(f"/api/v1/{path}", method="POST" if body else "GET", json=body, headers=headers)
        assert response.status_code == status, response.text
        return response.json

    return send


def test_questions_are_listed(call):
    assert call("questions?tag=arithmetic") == [{"id": "questions/sum", "title": "A sum", "tags": ["arithmetic"]}]


def test_a_variant_is_the_one_that_preview_draws(call, run):
    drawn = call("variants", {"question": "mle/bernoulli"})
    assert json.loads(run("preview", "mle/bernoulli", "--json", "--seed", drawn.pop("seed")).stdout) == drawn


@pytest.mark.parametrize(
    ("answer", "verdict", "score"),
    [("≈ 156 examples", "correct", 1), ("116", "incorrect", 0), ("9^9^9", "unreadable", None)],
)
def test_an_answer_is_marked(call, answer, verdict, score):
    (part,) = call("marks", LECTURE | {"seed": "s", "answers": {"samples": answer}})["parts"]
    assert (part["verdict"], part["score"], bool(part["mistakes"])) == (verdict, score, verdict == "incorrect")


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("variants", {"question": "pac/conjunction"}, 'Did you mean "pac/conjunctions"?'),
        ("variants", {"question": "vc/rays", "sed": 1}, "sed: Extra inputs"),
        ("variants", LECTURE | {"set": {"M": "1/0"}}, "zero"),
        ("variants", ["pac/conjunctions"], "body: "),
        ("marks", LECTURE | {"answers": {}}, "seed: Field required"),
        ("marks", LECTURE | {"seed": 1, "answers": {"sample": "1"}}, 'Did you mean "samples"?'),
    ],
)
def test_a_bad_request_gets_a_reason(call, path, body, message):
    assert message in call(path, body, 400)["error"]


def test_the_cookie_is_not_enough_and_health_needs_nothing(stored):
    assert "Bearer" in stored.instructor.get("/api/v1/questions", 401).json["error"]
    assert stored.app.test_client().get("/healthz").json == {"status": "ok"}

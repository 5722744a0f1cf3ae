"""Throttling, silence, bad replies, and where the token may go. Every address here is a server of the test's own."""

import pytest

from quizgen.errors import QuizgenError
from quizgen.targets.canvas.api import client
from quizgen.targets.canvas.api.site import site_from
from tests.canvas.servers import HANG_UP, SILENCE, Reply, Server
from tests.canvas.stand_in import TOKEN, error

THROTTLED = Reply(403, b"403 Forbidden (Rate Limit Exceeded)\n")


def test_throttling_is_waited_out_with_growing_pauses(canvas, site, pauses):
    site.fail("users", None, THROTTLED, Reply(429), THROTTLED, Reply(429, headers={"Retry-After": "17"}))
    assert "Wrote 5 students" in canvas("roster") and pauses == [1, 2, 4, 17]


def test_endless_throttling_ends_with_no_file(canvas, site, pauses, tmp_path):
    site.fail("users", None, *[Reply(429, headers={"Retry-After": "86400"})] * 6)
    assert "still limits this token's requests after 6 tries" in canvas("roster", status=1)
    assert pauses == [60] * 5 and not (tmp_path / "roster.csv").exists()


def test_a_read_is_repeated_after_a_passing_fault(canvas, site):
    site.fail("users", Reply(502, b"<html>"), HANG_UP, Reply(200, b"[", {"Content-Length": 99}))
    assert "Wrote 5 students" in canvas("roster")


def test_silence_times_out(canvas, site, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.02)
    site.fail("users", *[SILENCE] * 6)
    assert f"no answer from {site.url} (nothing for 0.02 s)" in canvas("roster", status=1)


@pytest.mark.parametrize(("fault", "status", "orders"), [(THROTTLED, 0, 2), (Reply(504), 1, 1), (HANG_UP, 1, 1)])
def test_a_write_is_repeated_only_if_canvas_refused_it(canvas, site, release, fault, status, orders):
    site.fail("POST .*content_migrations", fault)
    canvas("push", release, status=status)
    assert len(site.seen("POST .*content_migrations")) == orders


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (error(403, "user not authorized"), "403: user not authorized. The token's owner may lack"),
        (error(401, f"Bad token {TOKEN}\x1b[2J\nhere"), "401: Bad token [token] [2J here. Check CANVAS_TOKEN"),
        (error(400, "x" * 390 + TOKEN), "x[token]"),
        (Reply(400, {"errors": {"size": [{"message": "too big", "type": "invalid"}]}}), "400: too big."),
        (Reply(404, b"<html>" + TOKEN.encode()), "404: Not Found. Check CANVAS_URL"),
        (Reply(200, b"<html>Log in"), "is not what Canvas's API gives"),
        (Reply(200, [{"id": TOKEN}]), "is not what Canvas's API gives"),
        (Reply(200, [], {"Link": '<http://127.0.0.1:port>; rel="next"'}), "not an address"),
    ],
)
def test_a_bad_reply_is_one_line_without_the_token(canvas, site, pauses, reply, said):
    site.fail("users", reply)
    [line] = canvas("roster", status=1).splitlines()
    assert said in line and not pauses


def test_a_wrong_token_or_course_says_what_to_check(canvas, monkeypatch):
    assert "the ids that you gave" in canvas("roster", "--course=99", status=1)
    monkeypatch.setenv("CANVAS_TOKEN", "expired")
    assert "Invalid access token. Check CANVAS_TOKEN" in canvas("roster", status=1)


def test_links_and_redirects_that_go_round_end(canvas, site):
    again = f"{site.url}/api/v1/courses/1234/users"
    site.fail("users", *[Reply(200, [], {"Link": f'<{again}>; rel="next"'})] * 2)
    assert "repeats itself" in canvas("roster", status=1)
    site.fail("users", *[Reply(302, headers={"Location": again})] * 6)
    assert "more than 5 times" in canvas("roster", status=1)


def test_a_reply_past_the_size_limit_is_refused(canvas, monkeypatch):
    monkeypatch.setattr(client, "MAX_TABLE_BYTES", 100)
    assert "larger than the limit" in canvas("roster", status=1)


@pytest.mark.parametrize(
    ("status", "header", "value"), [(200, "Link", '<{}/x>; rel="next"'), (307, "Location", "{}/x")]
)
def test_a_next_link_or_redirect_to_another_host_is_not_followed(canvas, site, status, header, value):
    site.fail("users", Reply(status, [], {header: value.format(site.storage.url)}))
    assert f"Canvas pointed to {site.storage.url}, and the token goes only" in canvas("roster", status=1)
    assert not site.storage.requests


def test_a_progress_link_to_another_host_is_not_followed(canvas, site, release):
    canvas("push", release)
    site.fail("reports", Reply(200, {"id": 1, "progress_url": f"{site.storage.url}/progress"}))
    assert "the token goes only" in canvas("pull", release, status=1) and not site.storage.seen("GET .*")


def test_an_upload_carries_no_token_even_to_canvas(canvas, site, release):
    upload = {"upload_url": f"{site.url}/files_api", "upload_params": {}}
    site.fail("POST .*migrations", Reply(200, {"id": 1, "workflow_state": "pre_processing", "pre_attachment": upload}))
    canvas("push", release, status=1)
    [request] = site.seen("files_api")
    assert TOKEN.encode() not in request.whole


def test_a_proxy_does_not_see_a_local_sites_requests(canvas, monkeypatch):
    with Server() as proxy:
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        assert "Wrote 5 students" in canvas("roster") and not proxy.requests


@pytest.mark.parametrize(
    ("url", "token", "said"),
    [
        ("", TOKEN, "set CANVAS_URL"),
        (TOKEN, "https://canvas.example.edu", "set CANVAS_URL"),
        (f"https://me:{TOKEN}@canvas.example.edu", TOKEN, "set CANVAS_URL"),
        ("https://xn--a.example.edu", TOKEN, "set CANVAS_URL"),
        ("https://xn--.example.edu", TOKEN, "set CANVAS_URL"),
        ("https://canvas..example.edu", TOKEN, "set CANVAS_URL"),
        ("http://canvas.example.edu", TOKEN, "must begin with https://"),
        ("https://canvas.example.edu", "", "set CANVAS_TOKEN"),
        ("https://canvas.example.edu", f"Bearer {TOKEN}", "set CANVAS_TOKEN"),
    ],
)
def test_bad_settings_are_refused_before_any_request_and_not_repeated(url, token, said):
    with pytest.raises(QuizgenError, match=said) as caught:
        site_from({"CANVAS_URL": url, "CANVAS_TOKEN": token})
    assert TOKEN not in str(caught.value)


def test_an_address_copied_from_the_browser_names_the_site():
    site = site_from({"CANVAS_URL": " https://Canvas.example.edu:443/courses/1?x=1\n", "CANVAS_TOKEN": f"{TOKEN}\n"})
    assert site.token == TOKEN and TOKEN not in repr(site)
    owned = {
        "https://canvas.example.edu/api": True,
        "http://canvas.example.edu": False,
        "https://canvas.example.edu:8443": False,
        "https://files.canvas.example.edu": False,
    }
    assert {link: site.owns(site.url.join(link)) for link in owned} == owned
    assert not site.can_carry_files(site.url.join("http://files.example.edu"))


def test_a_proxy_setting_that_cannot_be_used_is_an_error(monkeypatch):
    monkeypatch.setenv("https_proxy", "nonsense://proxy.example.edu")
    site = site_from({"CANVAS_URL": "https://canvas.example.edu", "CANVAS_TOKEN": TOKEN})
    with pytest.raises(QuizgenError, match="HTTPS_PROXY"), client.connected(site, 1, 0):
        pass

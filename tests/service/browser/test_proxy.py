"""Two copies of the service on one PostgreSQL database, behind nginx, which ends TLS and takes turns between them."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.service.browser.devices import follow, press, sees

pytestmark = pytest.mark.slow
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
  uwsgi_temp_path uwsgi; scgi_temp_path scgi;
  log_format copies '$request_method $upstream_addr'; access_log copies.log copies;
  upstream copies {{ server 127.0.0.1:{1}; server 127.0.0.1:{2}; }}
  server {{
    listen 127.0.0.1:{0} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem; client_max_body_size 50m;
    location / {{ proxy_pass http://copies; }}
  }}
}}
"""


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@pytest.fixture
def link(course, postgres, missing, tmp_path):
    """The instructor's link, through the proxy."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("nginx")
    openssl, ports, database = shutil.which("openssl") or missing("openssl"), free_ports(3), postgres()
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
    certificate = f"req -x509 {key} -out cert.pem -subj /CN=127.0.0.1".split()
    subprocess.run([openssl, *certificate], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "nginx.conf").write_text(NGINX.format(*ports))
    serve = [sys.executable, "-m", "quizgen", "serve", "--database", database, "--url", f"https://127.0.0.1:{ports[0]}"]
    commands = [[nginx, "-p", tmp_path, "-c", "nginx.conf"], *([*serve, "--port", str(port)] for port in ports[1:])]
    with ExitStack() as stack:
        processes = []
        for command in commands:
            processes.append(
                stack.enter_context(subprocess.Popen(command, cwd=course, stdout=subprocess.PIPE, text=True))
            )
            stack.callback(processes[-1].kill)
        (printed,) = {copy.stdout.readline().split()[-1] for copy in processes[1:]}
        while not (tmp_path / "nginx.pid").exists() and processes[0].poll() is None:
            time.sleep(0.05)
        yield printed


def test_signing_in_sitting_a_quiz_and_voting(link, visit, course, tmp_path):
    staff = visit(link, ignore_https_errors=True)
    assert [(cookie["secure"], cookie["httpOnly"]) for cookie in staff.context.cookies()] == [(True, True)]
    follow(staff, "start from an exam file")
    staff.get_by_role("link", name="exam", exact=True).click()
    staff.get_by_label("Roster").set_input_files(course / "roster.csv")
    press(staff, "Build")
    staff.get_by_label("Students may take it").check()
    press(staff, "Save the schedule")
    follow(staff, "Students"), follow(staff, "Ada")

    page = visit(staff.locator("code").inner_text(), fake_clock=True, ignore_https_errors=True)
    press(page, "Start the quiz")
    for option in ("two", "four"):
        page.get_by_label(option).check()
        sees(page, "Saved")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Hand in")
    sees(page, "1 of 4 parts are saved")
    staff.goto(staff.url.partition("/student?")[0] + "/students")
    while "being updated" in staff.content():
        staff.wait_for_timeout(300), staff.reload()
    expect(staff.get_by_role("link", name="1 / 5")).to_be_visible()

    follow(staff, "Live polls")
    staff.get_by_label("Or one question").select_option("questions/even")
    staff.get_by_label("without signing in").last.check()
    press(staff, "Ask it")
    page.goto(staff.get_by_role("img").get_attribute("alt").removeprefix("QR code for "))
    page.get_by_label("Your student id").fill("ada@example.edu")
    press(page, "Join")
    press(staff, "Open the first question")
    sees(page, "Voting is open")
    page.get_by_label("four").check()
    press(page, "Send")
    expect(staff.get_by_text("1 answer.")).to_be_visible()
    assert len(set(re.findall(r"POST (\S+)", Path(tmp_path, "copies.log").read_text()))) == 2

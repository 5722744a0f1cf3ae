"""One browser, and a server for each module. The server runs in this process, so that a test can set its clock."""

import logging
import shutil
import threading
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.browsing import chromium
from tests.service.browser.devices import DESKTOP
from tests.service.visiting import Site

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser(missing):
    with chromium(missing) as launched:
        yield launched


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    """A site that also listens, at its `address`."""
    folder = tmp_path_factory.mktemp("live")
    site = Site(folder / "data", shutil.copytree(Path(__file__).parents[1] / "course", folder / "course"))
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = make_server("127.0.0.1", 0, site.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    site.address = f"http://127.0.0.1:{server.port}"
    yield site
    server.shutdown()
    site.database.engine.dispose()


@pytest.fixture
def visit(browser):
    """Open an address on a new device. No page may raise an error or ask another host for anything."""
    faults, contexts = [], []

    def new_page(address, viewport=DESKTOP, fake_clock=False, **options):
        contexts.append(browser.new_context(viewport=viewport, timezone_id="Europe/Berlin", **options))
        page, origin = contexts[-1].new_page(), "/".join(address.split("/")[:3])
        if fake_clock:
            page.clock.install()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda one: one.url.startswith((origin, "data:")) or faults.append(one.url))
        page.goto(address)
        return page

    yield new_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def device(visit, live):
    """Open a path of the live site, with a clock that the test can move on."""
    return lambda path, **options: visit(live.address + path, **{"fake_clock": True} | options)


@pytest.fixture
def staff(device, live):
    """Open a path as the instructor."""

    def signed_in(path, **options):
        page = device(f"/signin/{live.token}", **options)
        page.goto(live.address + path)
        return page

    return signed_in


@pytest.fixture
def audit():
    axe = Axe()

    def check(page, name):
        for viewport in ({"width": 375, "height": 720}, DESKTOP):
            page.set_viewport_size(viewport)
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"], f"{name} is too wide"
        found = axe.run(page).response["violations"]
        serious = [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]
        assert serious == [], name

    return check

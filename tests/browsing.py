"""Starting Chromium."""

import shutil
from contextlib import contextmanager

# The headless shell opens a page in a fraction of the time.
PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium(missing):
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, PROGRAMS)), None) or missing("Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield browser
        browser.close()

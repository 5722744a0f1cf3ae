"""What a person does with a page, and what a bad network does to it."""

import time

PHONE, DESKTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 720}


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def until(page, condition, step=3_000):
    """Move the page's clock on, past each pause between requests, until the condition holds."""
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, page.locator("body").inner_text()
        page.clock.fast_forward(step)
        for _ in range(10):
            if condition():
                return
            page.wait_for_timeout(20)


def sees(page, text, step=3_000):
    """Wait for words, or for exactly this status of a quiz."""
    until(page, page.get_by_text(text, exact=text == "Saved").filter(visible=True).count, step)


def is_in_view(locator):
    """Say whether an element is on the screen from its top to its bottom, with nothing over it."""
    return locator.evaluate("""(one) => {
      const { top, bottom, left, width } = one.getClientRects()[0];
      const isSeenAt = (y) => one.contains(document.elementFromPoint(left + width / 2, y));
      return isSeenAt(top + 2) && isSeenAt(bottom - 2) && one.getBoundingClientRect().bottom <= innerHeight;
    }""")


class Network:
    """Stands between a page and the service. In `mode`, requests pass, are dropped, hang, or lose their reply."""

    def __init__(self, page, pattern):
        self.page, self.mode, self.held = page, "pass", []
        page.route(pattern, self._carry)

    def _carry(self, route):
        if self.mode == "pass":
            route.continue_()
        elif self.mode == "hang":
            self.held.append(route)
        else:
            if self.mode == "lose the reply":
                route.fetch()
            route.abort()

    def deliver_late(self):
        """Let the hung requests arrive after all, the oldest last."""
        for route in reversed(self.held):
            request = route.request
            self.page.request.post(request.url, data=request.post_data, headers=request.headers)
            route.abort()
        self.held.clear()

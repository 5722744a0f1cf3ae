"""Every form that takes typing, sent with a bad field."""

from urllib.parse import urlsplit

import pytest

from tests.service.crawling import busy_term, crawl

TYPED = "input[not(@type) or @type='text' or @type='email' or @type='number' or contains(@type, 'date')] | .//textarea"


@pytest.mark.slow
def test_a_refused_form_keeps_everything_that_was_typed(site):
    instructor, ada = busy_term(site)
    routes, tried, refused = site.app.url_map.bind("localhost"), set(), set()
    for visitor in (instructor, ada):
        for _, page in list(crawl(site, visitor)):
            for form in page.page.xpath("//main//form[@method='post']"):
                boxes = [box for box in form.xpath(f".//{TYPED}") if box.name]
                address = form.action or page.request.full_path.removesuffix("?")
                route = routes.match(urlsplit(address).path, "POST")[0]
                if not boxes or (shape := (route, *(box.name for box in boxes))) in tried:
                    continue
                tried.add(shape)
                # No number, date, id or address reads so, and it is too long for a name or a message.
                texts = [f"<Typed {number}> " + "x" * 2_001 for number in range(len(boxes))]
                data = {name: [] for name, _ in form.form_values()}
                for name, value in form.form_values():
                    data[name] += [] if name in {box.name for box in boxes} else [value]
                for box, text in zip(boxes, texts, strict=True):
                    data.setdefault(box.name, []).append(text)
                reply = visitor.client.post(address, data=data, follow_redirects=True)
                assert reply.status_code < 500, route
                if reply.status_code >= 400:
                    kept = visitor._seen(reply, reply.status_code).page.xpath(
                        "//input/@value | //textarea/text() | //pre/text()"
                    )
                    assert set(texts) <= {text.strip() for text in kept}, route
                    refused.add(route)
    # These take any text.
    assert {route for route, *_ in tried} - refused <= {"practice.show"}
    assert len(refused) >= 20

"""An Apps Script that creates a Google Form. The form holds no key, and does not mark the toxic option."""

from __future__ import annotations

import base64
import json
from typing import assert_never

from quizgen.marking.widgets import Editor, Essay, Grid, Line, Numeric, Pick, PickEach, Upload, Widget, Word
from quizgen.polls.plain_text import Poll, polls_of
from quizgen.polls.targets import Export, pictures
from quizgen.prose.text import to_line, to_text
from quizgen.releases.model import Release
from quizgen.templating import render


def _type(widget: Widget) -> str:
    match widget:
        case Pick():
            return "several" if widget.many else "one"
        case Essay() | Editor() | Upload():
            return "paragraph"
        case Numeric() | Line() | Word() | PickEach() | Grid():
            return "line"
        case _:
            assert_never(widget)


def _item(poll: Poll, release: Release) -> dict[str, object]:
    return {
        "type": _type(poll.part.widget),
        "title": poll.title,
        "help": to_line(poll.part.instruction),
        "choices": poll.options,
        "images": [base64.b64encode(png).decode() for png in pictures(poll, release).values()],
    }


def write(release: Release) -> Export:
    polls = polls_of(release)
    unfit = [f"{poll.name}: {reason}" for poll in polls if (reason := poll.lost_in_text())]
    form = {
        "title": to_line(release.title),
        "description": to_text(release.instructions),
        "timezone": release.timezone,
        "items": [_item(poll, release) for poll in polls if not poll.lost_in_text()],
    }
    script = render("polls/form.gs", form=json.dumps(form, ensure_ascii=False, indent=2))
    return Export({"instructor/google-forms.gs": script} if form["items"] else {}, unfit=unfit)

"""The spreadsheet that Kahoot imports. Its limits are met by leaving out distractors, and never by cutting text."""

from __future__ import annotations

import io
from dataclasses import replace
from datetime import datetime

import xlsxwriter

from quizgen.errors import QuizgenError
from quizgen.marking.widgets import LETTERS, Numeric
from quizgen.polls.freezing import SHORT
from quizgen.polls.plain_text import FIGURE, Poll, polls_of
from quizgen.polls.targets import Export, loose_pictures
from quizgen.prose.text import to_line
from quizgen.releases.labels import listed, right_letters
from quizgen.releases.model import Release
from quizgen.variants.rng import Rng

MAX_QUESTION, MAX_OPTION, MAX_OPTIONS = 120, 75, 4
_SECONDS = 120
_HEADER_ROW = 7
_HEADERS = (
    f"Question - max {MAX_QUESTION} characters",
    *(f"Answer {number + 1} - max {MAX_OPTION} characters" for number in range(MAX_OPTIONS)),
    "Time limit (sec) – 5, 10, 20, 30, 60, 90, 120, or 240 secs",
    "Correct answer(s) - choose at least one",
)


def _length(text: str) -> int:
    """Count as a browser does, for which a letter such as 𝒟 is two."""
    return len(text.encode("utf-16-le")) // 2


def _question(poll: Poll, release: Release) -> str:
    short = release.export_options.get(SHORT + poll.variant.slot)
    for prompt in (poll.variant.prompt, *([short] if short else [])):
        text = to_line(FIGURE.sub("", f"{prompt}\n\n{poll.part.ask}")) or to_line(poll.variant.title)
        if _length(text) <= MAX_QUESTION:
            return text
    advice = 'Shorten its "short"' if short else 'Give its entry a "short" wording'
    raise QuizgenError(f"the question has {_length(text)} characters, and Kahoot takes {MAX_QUESTION}. {advice}")


def _how_to_make_a_choice(poll: Poll) -> str:
    """Of the typed parts that come with no choice form, only a number gains one from `as: choice`."""
    if isinstance(poll.part.widget, Numeric):
        return 'Give its entry "as: choice"'
    return f"This {poll.part.kind} part cannot become one"


def _kept(poll: Poll, seed: str) -> list[int]:
    """Return the positions of the options to show: the key, the toxic one, and distractors, real mistakes first."""
    part, texts = poll.part, poll.bare_options
    if reason := poll.lost_in_text():
        raise QuizgenError(reason)
    right = [LETTERS.index(letter) for letter in right_letters(part)]
    if (longest := max(_length(texts[at]) for at in right)) > MAX_OPTION:
        raise QuizgenError(f"the key has {longest} characters, and Kahoot takes {MAX_OPTION}")
    wrong = [at for at in range(len(texts)) if at not in right]
    fitting = [at for at in wrong if _length(texts[at]) <= MAX_OPTION]
    toxic = [at for at in fitting if part.options and part.options[at].toxic]
    others = Rng(seed).about(poll.variant.slot, part.id, "kahoot").shuffled(at for at in fitting if at not in toxic)
    others.sort(key=lambda at: not (part.options and part.options[at].mistakes))
    if wrong and not others:
        raise QuizgenError(f"no distractor is within Kahoot's {MAX_OPTION} characters")
    if len(right) + bool(wrong) > MAX_OPTIONS:
        raise QuizgenError(f"{len(right)} options are right, and Kahoot's {MAX_OPTIONS} must include a wrong one")
    return sorted([*right, *others[:1], *toxic, *others[1:]][:MAX_OPTIONS])


def _workbook(rows: list[tuple[str, list[str], list[int]]]) -> bytes:
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        # A fixed date, so that the same poll gives the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet, wrapped = book.add_worksheet(), book.add_format({"text_wrap": True, "valign": "top"})
        sheet.set_column(1, 1, 60, wrapped)
        sheet.set_column(2, 7, 28, wrapped)
        sheet.write_row(_HEADER_ROW, 1, _HEADERS, book.add_format({"text_wrap": True, "bold": True}))
        for number, (question, options, right) in enumerate(rows, 1):
            row = _HEADER_ROW + number
            sheet.write_number(row, 0, number)
            for column, text in enumerate((question, *options), 1):
                sheet.write_string(row, column, text)
            sheet.write_number(row, 6, _SECONDS)
            sheet.write_string(row, 7, ",".join(map(str, right)))
    return buffer.getvalue()


def write(release: Release) -> Export:
    rows, written, fewer, unfit = [], [], [], []
    polls = [replace(poll, part=poll.part.as_choice or poll.part) for poll in polls_of(release)]
    left_out = [poll.name for poll in polls if not poll.part.has_written_key]
    for poll in (poll for poll in polls if poll.part.has_written_key):
        try:
            if not poll.bare_options:
                raise QuizgenError(f"Kahoot imports only choices. {_how_to_make_a_choice(poll)}")
            kept, right = _kept(poll, release.seed), right_letters(poll.part)
            question = _question(poll, release)
        except QuizgenError as error:
            unfit.append(f"{poll.name}: {error.message}")
            continue
        keys = [number for number, at in enumerate(kept, 1) if LETTERS[at] in right]
        rows.append((question, [poll.bare_options[at] for at in kept], keys))
        written.append(poll)
        fewer += [poll.name] * (len(kept) < len(poll.bare_options))
    if not rows:
        return Export({}, unfit=unfit + [f"{name}: Kahoot imports no open questions" for name in left_out])
    notes = {
        "Kahoot imports no open questions, so these are left out": left_out,
        f"Kahoot shows {MAX_OPTIONS} short options at most, so these have fewer distractors": fewer,
        "Kahoot accepts any one right option until you turn on multi-select. Do so for": [
            poll.name for poll in written if poll.part.picks_many
        ],
    }
    figures = loose_pictures("Kahoot", written, release)
    said = [f"{note}: {listed(names)}." for note, names in notes.items() if names]
    return Export({"instructor/kahoot.xlsx": _workbook(rows), **figures.files}, said + figures.notes, unfit)

"""Dates and time zones as people write them."""

from __future__ import annotations

import re
import warnings
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from quizgen.errors import QuizgenError, suggestion


def read_zone(name: str) -> ZoneInfo:
    known = {zone.lower(): zone for zone in available_timezones()}
    if (zone := known.get(name.strip().replace(" ", "_").lower())) is None:
        hint = suggestion(name, known.values()) or " Name one such as America/New_York."
        raise QuizgenError(f'"{name}" is not a time zone.{hint}')
    return ZoneInfo(zone)


def read_time(text: str, zone: tzinfo | None) -> datetime:
    """Return a moment with its zone, or say why the text could mean more than one."""
    from dateutil import parser, tz  # Most exams name no time, and need not wait for it to load.

    defaults = (datetime(2000, 1, 1, 0), datetime(2001, 2, 2, 1))
    try:
        with warnings.catch_warnings(action="error"):
            first, second = (parser.parse(text, default=default) for default in defaults)
            day_first = first if re.match(r"\s*[0-9]{4}", text) else parser.parse(text, dayfirst=True)
    except (ValueError, OverflowError, Warning):
        raise QuizgenError(f'"{text}" is not a date and time. Write it as 2026-11-10 18:30.') from None
    if first != second:
        raise QuizgenError(f'"{text}" needs a year, month, day and time of day, as in 2026-11-10 18:30.')
    if first != day_first:
        raise QuizgenError(f'in "{text}", either the day or the month could be first. Write it as 2026-11-10 18:30.')
    if first.tzinfo is not None:
        return first
    if zone is None:
        raise QuizgenError(f'"{text}" needs a time zone. Add a line such as "timezone: America/New_York".')
    moment = first.replace(tzinfo=zone)
    if tz.datetime_ambiguous(moment) or not tz.datetime_exists(moment):
        raise QuizgenError(f'the clocks change at "{text}". Add its offset from UTC, such as -05:00.')
    return moment

"""The times in a file of results. One file spells all its dates one way, so they are read together."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal
from zoneinfo import ZoneInfo

from dateutil import parser

from quizgen.errors import Place, QuizgenError

DateOrder = Literal["month-first", "day-first"]

# dateutil takes "GMT-5" for five hours east, as POSIX does, so the zone is read here.
_ZONE = re.compile(r"(?i)(?:GMT|UTC)? ?(?P<sign>[-+−])(?P<hours>[0-9]{1,2}):?(?P<minutes>[0-5][0-9])?|[a-z]{1,5}")
_HALF = r"(?:\s*(?P<half>[ap])\.? ?m\b\.?)?"
_CLOCK = re.compile(
    rf"(?i)(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-9]{{2}})(?::(?P<second>[0-9]{{2}})(?:[.,][0-9]+)?)?{_HALF}"
)
_DOTTED_CLOCK = re.compile(rf"(?i)(?<=\s)(?P<hour>[0-9]{{1,2}})\.(?P<minute>[0-9]{{2}})\.(?P<second>[0-9]{{2}}){_HALF}")
_DIGITS = re.compile(r"([0-9]{1,4})[-/. ]+([0-9]{1,2})[-/. ]+([0-9]{1,4})\.?")
# CST, IST and BST each stand for several zones, so they are known only through the poll's own zone.
_OFFSETS = {"Z": 0, "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7}
_OFFSETS |= {"CET": 1, "CEST": 2}
_NEAR = timedelta(days=2)
_LONGEST = 80


@dataclass(frozen=True)
class Clock:
    """What is known of a lecture's times before its results are read."""

    closes: datetime | None = None
    zone: ZoneInfo | None = None
    dates: DateOrder | None = None
    zone_was_given: bool = False
    """Whether `zone` was given for these results, and so also stands for an abbreviation that is not known."""


def read_moments(written: Mapping[str, Place], header_zone: str, clock: Clock) -> tuple[dict[str, datetime], list[str]]:
    """Return the moment that each text stands for, and notes on what was assumed."""
    readings: dict[DateOrder, dict[str, datetime]] = {}
    failures: list[tuple[int, QuizgenError]] = []
    orders: tuple[DateOrder, ...] = (clock.dates,) if clock.dates else ("month-first", "day-first")
    for order in orders:
        reading = {}
        for text, place in written.items():
            try:
                reading[text] = _moment(text, order, header_zone, clock)
            except QuizgenError as error:
                failures.append((len(reading), QuizgenError(error.message, place)))
                break
        else:
            readings[order] = reading
    if not readings:
        raise max(failures, key=lambda failure: failure[0])[1]
    first, *others = readings.values()
    doubtful = next((text for text in written if others and first[text] != others[0][text]), None)
    if doubtful is None or (closes := clock.closes) is None:
        return first, []
    near = [order for order, one in readings.items() if any(abs(at - closes) < _NEAR for at in one.values())]
    if len(near) != 1:
        message = f'in "{doubtful}", either the day or the month could be first. Add --dates month-first or day-first.'
        raise QuizgenError(message, written[doubtful])
    return readings[near[0]], [f"{written[doubtful].file}: dates are read {near[0]}, which fits the lecture's date."]


def _moment(text: str, order: DateOrder, header_zone: str, clock: Clock) -> datetime:
    try:
        moment, zone = _local(text, order)
    except (ValueError, OverflowError):
        raise QuizgenError(f'"{text[:_LONGEST]}" is not a date and time of day, such as 2026-11-10 14:05.') from None
    if found := _zone(zone or header_zone, moment, clock, whole_file=not zone):
        return moment.replace(tzinfo=found)
    if clock.closes is None:
        # With no deadline, times only put a student's answers in order.
        return moment.replace(tzinfo=UTC)
    name = zone or header_zone
    what = f'the zone "{name}" is ambiguous or unknown' if name else f'"{text}" names no time zone'
    raise QuizgenError(f"{what}. Add --timezone, such as America/New_York.")


def _local(text: str, order: DateOrder) -> tuple[datetime, str]:
    """Return the time on the wall clock, and the zone that is written after it."""
    time = (_CLOCK.search(text) or _DOTTED_CLOCK.search(text)) if len(text) <= _LONGEST else None
    if time is None:
        raise ValueError(text)
    before, after = text[: time.start()], text[time.end() :].strip()
    zone = after if _ZONE.fullmatch(after) else ""
    date = re.sub(r"(?i)(?:(?<=[0-9])T|\bat)\s*$", "", before if zone else before + after).strip(", ")
    if digits := _DIGITS.fullmatch(date):
        first, second, third = digits.groups()
        month, day = (first, second) if order == "month-first" else (second, first)
        year, month, day = (first, second, third) if len(first) == 4 else (third, month, day)
        midnight = datetime(int(year) + 2000 * (len(year) == 2), int(month), int(day))
    else:
        # A month's name leaves no doubt about the order. Two defaults show whether anything is missing.
        midnight, other = (parser.parse(date, default=datetime(2000 + n, n, n), ignoretz=True) for n in (1, 2))
        if midnight != other or not re.search(r"(?i)[a-z]{3}", date):
            raise ValueError(text)
    if not 1990 < midnight.year < 3000:
        raise ValueError(text)
    hour, half = int(time["hour"]), (time["half"] or "").lower()
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "p")
    return midnight.replace(hour=hour, minute=int(time["minute"]), second=int(time["second"] or 0)), zone


def _zone(written: str, moment: datetime, clock: Clock, *, whole_file: bool) -> tzinfo | None:
    if (parts := _ZONE.fullmatch(written)) and parts["sign"] and int(parts["hours"]) < 15:
        offset = timedelta(hours=int(parts["hours"]), minutes=int(parts["minutes"] or 0))
        return timezone(offset if parts["sign"] == "+" else -offset)
    name, own = written.upper(), clock.zone
    if not name:
        return own
    seasons = [datetime(moment.year, month, 15, tzinfo=own) for month in (1, 7)]
    if own and (named := [season.utcoffset() for season in seasons if season.tzname() == name]):
        # A header names one season for the whole file, though its rows may lie on both sides of a change of clocks.
        return own if whole_file and name not in ("GMT", "UTC") else timezone(named[0] or timedelta())
    if name in _OFFSETS:
        return timezone(timedelta(hours=_OFFSETS[name]))
    if name == "CST" and own and own.key.startswith(("America/", "US/", "Canada/")):
        return timezone(timedelta(hours=-6))
    return own if clock.zone_was_given else None

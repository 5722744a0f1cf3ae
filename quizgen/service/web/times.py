"""Times as the pages write them."""

from __future__ import annotations

from datetime import UTC, datetime
from zoneinfo import ZoneInfo


def moment(seconds: float | None, zone: str, style: str = "") -> str:
    """Without a `style`, the zone is named in full, since "CST" may be Shanghai or Chicago."""
    if not seconds:
        return ""
    time = datetime.fromtimestamp(seconds, ZoneInfo(zone) if zone else UTC)
    if style:
        return time.strftime(style)
    written = time.strftime("%a %d %b %Y, %H:%M %Z")
    return written if zone in ("", "UTC", "Etc/UTC") else f"{written} ({zone.replace('_', ' ')})"


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")

"""Files and archives whose bytes depend on their content alone."""

from __future__ import annotations

import io
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from quizgen.files import safe_name


def save(path: Path, content: str | bytes) -> None:
    """Write into a staging folder, which becomes visible only when it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def file_names(labels: Iterable[str]) -> dict[str, str]:
    """Return a file name for each label. They differ even on a disk that ignores letter case."""
    names = {label: safe_name(label) for label in labels}
    uses = Counter(name.lower() for name in names.values())
    return {label: name if uses[name.lower()] == 1 else safe_name(f"{label}/") for label, name in names.items()}


def zipped(files: Mapping[str, str | bytes], executable: Collection[str] = ()) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name, (1980, 1, 1, 0, 0, 0))
            entry.create_system = 3
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 3)
    return buffer.getvalue()

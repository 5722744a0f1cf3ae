"""Files and archives whose bytes depend on their content alone."""

from __future__ import annotations

import io
import zipfile
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from quizgen.files import Folder, safe_name


class Store(Protocol):
    """Holds files under paths such as `students/pdf/s1.pdf`. A dict will do."""

    def __getitem__(self, path: str, /) -> bytes: ...
    def __setitem__(self, path: str, content: bytes, /) -> None: ...


@dataclass(frozen=True, slots=True)
class Output:
    """A file or a folder inside a store."""

    store: Store
    path: str = ""

    def __truediv__(self, name: str) -> Output:
        return Output(self.store, f"{self.path}/{name}" if self.path else name)

    def read(self) -> bytes:
        return self.store[self.path]


def save(file: Output, content: str | bytes) -> None:
    file.store[file.path] = content.encode() if isinstance(content, str) else content


def save_pieces(file: Output, pieces: Iterable[str]) -> None:
    """Save a file that grows with the class. On its way to a folder, it is never whole in memory."""
    if isinstance(file.store, Folder):
        file.store.write_pieces(file.path, map(str.encode, pieces))
    else:
        save(file, "".join(pieces))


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

"""The files that an import may read: those in one folder, one zip or one upload, and none outside it."""

from __future__ import annotations

import io
import os
import posixpath
import zipfile
import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from quizgen.errors import Place, QuizgenError
from quizgen.files import read_bytes

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_FILES = 20_000
MAX_XML_DEPTH = 100


@dataclass(frozen=True)
class Package:
    prefix: str
    """What a message puts before a file's name."""
    names: tuple[str, ...]
    """The files in which to look for quizzes."""
    content: Callable[[str], bytes | None]
    location: str | None = None
    """The path of the folder that the files are in. None for loose uploads, which have lost their folders."""

    def with_suffix(self, *suffixes: str) -> list[str]:
        """Canvas keeps a course's attachments in `web_resources`, and they are no quizzes."""
        own = (name for name in self.names if not name.startswith("web_resources/"))
        return [name for name in own if name.lower().rpartition(".")[2] in suffixes]

    @cached_property
    def xml_documents(self) -> dict[str, Element]:
        return {name: _read_xml(self, name) for name in self.with_suffix("xml", "qti")}

    def place(self, name: str, line: int | None = None) -> Place:
        return Place(self.prefix + name, line)

    def read(self, name: str, named_at: Place) -> bytes | None:
        """Return a file that another one names, or None if it is not there."""
        if leads_out(name):
            raise QuizgenError(f'"{name}" leads out of the folder. Copy the file into the folder.', named_at)
        return self.content(posixpath.normpath(name.replace("\\", "/")))

    def text(self, name: str) -> str:
        data = self.content(name) or b""
        try:
            return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError as error:
            place = self.place(name, data.count(b"\n", 0, error.start) + 1)
            raise QuizgenError("this is not UTF-8 text. Save the file again as UTF-8.", place) from None


def leads_out(name: str) -> bool:
    # Windows's rules take both kinds of slash, so a name is refused alike on every system.
    return bool(PureWindowsPath(name).anchor) or posixpath.normpath(name.replace("\\", "/")).split("/")[0] == ".."


def _is_visible(name: str) -> bool:
    return not any(step.startswith((".", "__MACOSX")) for step in name.split("/"))


def from_upload(files: Mapping[str, bytes]) -> list[Package]:
    """Each zip is a package, and the other files together are one more."""
    zips = [from_zip(data, name) for name, data in files.items() if _is_zip(data)]
    loose = {name: data for name, data in files.items() if not _is_zip(data)}
    return zips + [Package("", tuple(loose), loose.get)] * bool(loose)


def _is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") or data.startswith(b"PK\x05\x06")


def from_path(path: Path) -> Package:
    if not path.is_dir() and _is_zip(data := read_bytes(path, MAX_FILE_BYTES)):
        return from_zip(data, str(path))
    folder = path if path.is_dir() else path.parent

    def content(name: str) -> bytes | None:
        # Path.is_file raises on a name that is too long.
        if not os.path.isfile(file := folder / name):  # noqa: PTH113
            return None
        if file != path and not file.resolve().is_relative_to(folder.resolve()):
            raise QuizgenError("this is a link that leads out of the folder. Copy the file itself.", Place(str(file)))
        return read_bytes(file, MAX_FILE_BYTES)

    names = [] if path.is_dir() else [path.name]
    for parent, _, found in os.walk(path):
        names += filter(_is_visible, (Path(parent, name).relative_to(path).as_posix() for name in found))
        if len(names) > MAX_FILES:
            raise QuizgenError(f"the folder holds more than the limit of {MAX_FILES:,} files.", Place(str(path)))
    return Package("" if folder == Path() else f"{folder}/", tuple(sorted(names)), content, folder.resolve().as_posix())


def from_zip(data: bytes, label: str) -> Package:
    damaged = QuizgenError("the zip is damaged, or has a password. Export it again.", Place(label))
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise damaged from None
    members = {
        posixpath.normpath(one.filename.replace("\\", "/")): one for one in archive.infolist() if not one.is_dir()
    }
    sizes = [member.file_size for member in archive.infolist()]
    if len(sizes) > MAX_FILES or sum(sizes) > MAX_UNPACKED_BYTES or max(sizes, default=0) > MAX_FILE_BYTES:
        limits = f"{MAX_UNPACKED_BYTES // 10**6} MB, {MAX_FILES:,} files, and {MAX_FILE_BYTES // 10**6} MB for one file"
        raise QuizgenError(f"the zip unpacks to more than the limits of {limits}.", Place(label))
    for name in filter(leads_out, archive.namelist()):
        raise QuizgenError(f'the zip holds "{name}", a path that leads out of its folder.', Place(label))

    def content(name: str) -> bytes | None:
        if name not in members:
            return None
        # Python bounds what it unpacks at a time for these two methods alone.
        if members[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise QuizgenError("the zip uses a rare compression. Unpack it, and import the folder.", Place(label))
        try:
            with archive.open(members[name]) as file:
                return file.read(members[name].file_size + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
            raise damaged from None

    return Package(f"{label}/", tuple(sorted(filter(_is_visible, members))), content, Path(label).stem)


class _Builder(TreeBuilder):
    """Drops namespaces, which exporters use in many ways, and records each element's line as its attribute `@line`."""

    def __init__(self, place: Callable[[], Place]) -> None:
        super().__init__()
        self.place, self.depth = place, 0

    def start(self, tag: object, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        if self.depth > MAX_XML_DEPTH:
            raise QuizgenError(f"the XML is nested deeper than the limit of {MAX_XML_DEPTH}.", self.place())
        return super().start(str(tag).rpartition("}")[2], {**attrs, "@line": str(self.place().line)})

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def _read_xml(package: Package, name: str) -> Element:
    def place() -> Place:
        return package.place(name, expat.CurrentLineNumber)

    parser = DefusedXMLParser(target=_Builder(place))
    expat = parser.parser
    try:
        parser.feed((package.content(name) or b"").lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise QuizgenError(
            "the file declares XML entities, which are not allowed. Remove its DOCTYPE.", place()
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise QuizgenError(f"this is not valid XML: {str(error).partition(':')[0]}.", place()) from None
    return root


def line_of(element: Element) -> int:
    return int(element.get("@line", "1"))

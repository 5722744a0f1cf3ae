"""A Canvas export in QTI 1.2, from Classic or New Quizzes: its quizzes, groups and banks."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from quizgen.errors import QuizgenError
from quizgen.importers.canvas_items import metadata, read_item
from quizgen.importers.model import Format, Group, Item, Quiz, Source, filling
from quizgen.importers.packages import Package, leads_out, line_of
from quizgen.importers.rich_text import Images, as_plain, as_prose

_SETTINGS_LEFT_OUT = {
    "unlock_at": "opening date",
    "due_at": "due date",
    "lock_at": "closing date",
    "allowed_attempts": "number of attempts",
}


def _find(package: Package) -> Iterator[Source]:
    for name, root in package.xml_documents.items():
        for file in root.iter("file") if root.tag == "manifest" else ():
            if leads_out(posixpath.join(posixpath.dirname(name), unquote(file.get("href", "")))):
                raise QuizgenError(f'"{file.get("href")}" leads out of the folder.', package.place(name, line_of(file)))
    reader = _Reader(package)
    tags = ("item", "bankentry_item", "sourcebank_ref")
    count = sum(element.tag in tags for _, holder in reader.holders.values() for element in holder.iter())
    yield Source(count, reader.quizzes)


CANVAS = Format("Canvas QTI (a zip or a folder)", _find)


class _Reader:
    def __init__(self, package: Package) -> None:
        self.package, documents = package, package.xml_documents
        self.settings = {root.get("identifier", ""): root for root in documents.values() if root.tag == "quiz"}
        self.holders: dict[str, tuple[str, Element]] = {}
        # A course export has each quiz twice, and the copy that ends in .qti is the whole one.
        for name in sorted(documents, key=lambda name: name.endswith(".qti")):
            if (root := documents[name]).tag == "questestinterop":
                for holder in root.findall("assessment") + root.findall("objectbank") or [root]:
                    ident = holder.get("ident", name)
                    is_copy = name.endswith(".qti") or ident not in self.holders
                    self.holders[ident if is_copy else f"{name} {ident}"] = name, holder
        self.banks: dict[str, dict[str, Item]] = {}
        self.passages: dict[str, Item] = {}

    def quizzes(self) -> list[Quiz]:
        for ident, (name, holder) in self.holders.items():
            if holder.tag == "objectbank":
                bank = self.banks[ident] = {}
                for element in holder.iter("item"):
                    key = element.get("ident", "")
                    bank[f"{key} {len(bank)}" if key in bank else key] = self._item(name, element, True)
        return [self._quiz(ident, name, holder) for ident, (name, holder) in self.holders.items()]

    def _quiz(self, ident: str, name: str, holder: Element) -> Quiz:
        fields, settings = metadata(holder.find("qtimetadata")), self.settings.get(ident, Element("quiz"))
        quiz = Quiz(as_plain(holder.get("title") or fields.get("bank_title", "")), is_bank=ident in self.banks)
        shuffle = settings.findtext("shuffle_answers") == "true"
        quiz.entries += self.banks[ident].values() if quiz.is_bank else self._entries(name, holder, shuffle)
        quiz.shuffle = settings.findtext("shuffle_questions") == "true"
        minutes = re.match("[1-9][0-9]{0,4}", fields.get("qmd_timelimit") or settings.findtext("time_limit") or "")
        quiz.minutes = minutes[0] if minutes else ""
        dropped = [name for tag, name in _SETTINGS_LEFT_OUT.items() if settings.findtext(tag, "") not in ("", "1")]
        if dropped:
            quiz.left_out.append(f'{self.package.place(name)}: the {", ".join(dropped)} of "{quiz.title}"')
        if description := settings.findtext("description"):
            quiz.instructions = item = Item("the instructions", self.package.place(name), is_passage=True)
            item.is_counted = False
            with filling(item):
                item.prompt = as_prose(description, "html", item, self._images(name, settings))
        return quiz

    def _entries(self, name: str, parent: Element, shuffle: bool) -> Iterator[Item | Group]:
        for child in parent:
            if child.tag == "item":
                item = self._item(name, child, shuffle)
                stimulus = metadata(child.find("itemmetadata/qtimetadata")).get("parent_stimulus_item_ident", "")
                if item.is_passage:
                    self.passages[child.get("ident", "")] = item
                elif passage := self.passages.get(stimulus):
                    item.prompt = f"{passage.prompt}\n\n{item.prompt}"
                    item.images |= passage.images
                    passage.is_repeated = True
                yield item
            elif child.tag == "bankentry_item":
                found = self.banks.get(child.get("sourcebank_ref", ""), {}).get(child.get("item_ref", ""))
                yield Group("", [found], 1, child.get("points_possible", "")) if found else self._missing(name, child)
            elif child.tag == "section" and (selection := child.find("selection_ordering/selection")) is not None:
                yield self._group(name, child, selection, shuffle)
            elif child.tag == "section":
                yield from self._entries(name, child, shuffle)

    def _group(self, name: str, section: Element, selection: Element, shuffle: bool) -> Item | Group:
        inside = self._entries(name, section, shuffle)
        items = [item for entry in inside for item in (entry.items if isinstance(entry, Group) else [entry])]
        if bank := selection.findtext("sourcebank_ref"):
            items += self.banks.get(bank.strip(), {}).values()
        if not items:
            return self._missing(name, section)
        pick = re.fullmatch(r"\s*([0-9]{1,4})(\.0*)?\s*", selection.findtext("selection_number") or "")
        points = selection.findtext("selection_extension/points_per_item") or ""
        return Group(as_plain(section.get("title", "")), items, int(pick[1]) if pick else len(items), points.strip())

    def _missing(self, name: str, element: Element) -> Item:
        reason = (
            "it draws from a question bank that is not in this export. Export the whole course, which has its banks"
        )
        return Item(element.get("title", "A group"), self.package.place(name, line_of(element)), refusal=reason)

    def _item(self, name: str, element: Element, shuffle: bool) -> Item:
        item = Item(as_plain(element.get("title", "")), self.package.place(name, line_of(element)))
        with filling(item):
            read_item(element, item, self._images(name, element), shuffle)
        return item

    def _images(self, name: str, element: Element) -> Images:
        def content(address: str) -> bytes | None:
            path = re.sub(r"^\$IMS[-_]CC[-_]FILEBASE\$/", "", unquote(address.partition("?")[0]))
            if re.match("[a-z]+:|/", path):
                return None
            folder, place = posixpath.dirname(name), self.package.place(name, line_of(element))
            above = posixpath.dirname(folder)
            found = (posixpath.join(start, path) for start in (folder, above, posixpath.join(above, "web_resources")))
            tried = [one for index, one in enumerate(found) if not index or not leads_out(one)]
            return next(filter(None, (self.package.read(one, place) for one in tried)), None)

        return content

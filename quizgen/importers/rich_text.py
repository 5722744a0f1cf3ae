"""The text of a quiz, in HTML, Markdown or plain, as Markdown with `$…$` math. markdownify does the HTML."""

from __future__ import annotations

import base64
import binascii
import hashlib
import html
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt
from markdownify import MarkdownConverter

from quizgen.figures.pictures import MAX_IMAGE_BYTES
from quizgen.importers.mathml import mathml_to_latex
from quizgen.importers.model import Item, NotTaken
from quizgen.prose.markdown import as_code_block, as_line, as_math, as_table, as_text, tidied

MAX_TEXT_LENGTH = 3_000_000
Images = Callable[[str], bytes | None]
"""Returns the file at an image's address."""

_MATH = re.compile(
    r"<(?P<tag>code|pre|math)\b(?:(?!<(?P=tag)).)*?</(?P=tag)>|<[a-z]+\s[^<>=]*+=[^<>]*+>|(?m:^```.{0,20000}?^```)"
    r"|\\\((?P<inline>(?:\\[^()]|[^\\])++)\\\)|\\\[(?P<display>(?:\\[^\[\]]|[^\\])++)\\\]"
    r"|\$\$(?P<either>.{1,5000}?)\$\$"
    r"|\$(?=[^$\n]{0,500}[\\^_])(?P<single>[^\s$](?:[^$\n]{0,500}[^\s$])?)\$(?![0-9])",
    re.DOTALL,
)
_TAG = re.compile(
    r"(?i)</?(?:p|br|div|span|b|i|u|em|strong|a|img|sub|sup|ul|ol|li|table|code|pre|font|h[1-6])(?:\s[^<>]*)?/?>"
)
_OPENING = re.compile(r"<(?:(?P<name>[a-zA-Z][\w:-]*)(?P<attributes>(?:\"[^\"]*\"|'[^']*'|[^<>\"'])*+)>)?")
_BARE_ATTRIBUTES = re.compile(r"(?:\s+(?:[\w:-]+=\S+|hidden|nowrap|controls|noshade|allowfullscreen|open))*\s*/?")
_NEVER_CLOSED = ("br", "hr", "img", "p", "li", "td", "th", "tr", "col", "wbr", "source", "embed", "input", "meta")
# quizgen's own exports begin with this, and would add a second one.
_OWN_MARKER = re.compile(r"\A\s*<p[^<>]*>\(ref [A-Z0-9]+\)[^<>]*</p>")
_BEFORE_LINE = re.compile(r"(?:\A|\n|<(?:p|div|br|span style=\"display: block)[^<>]*>)\s*\Z")
_AFTER_LINE = re.compile(r"[ \t]*(?:\Z|\n|<br|</(?:p|div|span)>)")
_HELD = re.compile("\uf8f0([0-9]+)\uf8f1")
_FORMATS = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg"}
_SMALL = {
    "sup": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "sub": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}


def no_images(_: str) -> None:
    return None


def _escape_stray_angles(source: str, kept: str = r"(?!)") -> str:
    """Escape each `<` that begins no HTML tag, as in `x<a or y>b`. What matches `kept` stays as it is."""
    closed = set(re.findall(r"</([a-z][\w:-]*)", source.lower()))

    def escape(match: re.Match[str]) -> str:
        if match["angle"] is None or source[match.end() : match.end() + 1] in ("/", "!", "?"):
            return match[0]
        opening = _OPENING.match(source, match.start())
        if not opening or not opening["name"]:
            return "&lt;"
        name, attributes = opening["name"].lower(), opening["attributes"]
        is_whole = name in closed or name in _NEVER_CLOSED or attributes.endswith("/")
        is_tag = re.search(r"=\s*[\"']", attributes) or (is_whole and _BARE_ATTRIBUTES.fullmatch(attributes))
        return "<" if is_tag else "&lt;"

    return re.sub(f"(?s){kept}|(?P<angle><)", escape, source)


def visible_text(source: str) -> str:
    """Return the words that a browser would show, with no conversion."""
    source = _escape_stray_angles(_OWN_MARKER.sub("", source[:MAX_TEXT_LENGTH]))
    return _without_hidden(source).get_text(" ") if "<" in source else html.unescape(source)


def _without_hidden(source: str) -> BeautifulSoup:
    soup = BeautifulSoup(f"<div>{source}</div>", "html.parser")
    for tag in soup.select("script, style, [hidden], .hidden-readable, .screenreader-only, [style*=display]"):
        if not tag.decomposed and (tag.name in ("script", "style") or _is_hidden(tag)):
            tag.decompose()
    return soup


def as_prose(source: str, text_format: str, item: Item, images: Images = no_images) -> str:
    """`text_format` is `html`, `markdown` or `plain`. Any other is HTML if it has tags, as Moodle's own format is."""
    if len(source) > MAX_TEXT_LENGTH:
        raise NotTaken(f"its text is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
    if text_format not in ("html", "markdown", "plain"):
        text_format = "html" if _TAG.search(_escape_stray_angles(source)) else "plain"
    converter = _Converter(item, images)
    source = converter.without_math(_OWN_MARKER.sub("", source), text_format == "html")
    if text_format == "html":
        source = _escape_stray_angles(source)
    elif text_format == "markdown":
        source = _escape_stray_angles(source, r"(`+).*?\1|<https?:")
        source = MarkdownIt("commonmark").enable("table").render(source)
    elif text_format == "plain":
        source = re.sub(r"\n\s*\n", "<br>", html.escape(source.strip()))
    return converter.markdown(source)


def as_plain(source: str) -> str:
    """Return the words alone, as for a title or a typed key."""
    escaped = _escape_stray_angles(source)
    return " ".join((html.unescape(_TAG.sub(" ", escaped)) if _TAG.search(escaped) else source).split())


def image_markdown(item: Item, address: str, alt: str, data: bytes | None) -> str:
    """Add a picture to the item and return what shows it, or else a placeholder and a note."""
    name = "picture" if address.startswith("data:") else PurePosixPath(unquote(address.partition("?")[0])).name[:80]
    suffix = next((suffix for start, suffix in _FORMATS.items() if data and data.startswith(start)), "")
    suffix = suffix or "svg" * (b"<svg" in (data or b"")[:2000])
    if data is None or not suffix or len(data) > MAX_IMAGE_BYTES:
        problem = "was not among the files" if data is None else "is not a PNG, JPEG or SVG file of at most 2 MB"
        item.note(f'the image "{name}" {problem}. Add it where the text says "missing image"')
        return f"**[missing image: {as_text(name)}]**"
    stem = re.sub(r"[^A-Za-z0-9]+", "-", PurePosixPath(name).stem).strip("-")[:40] or "picture"
    file = f"images/{stem}-{hashlib.blake2b(data, digest_size=4).hexdigest()}.{suffix}"
    item.images[file] = data
    alt = " ".join(re.sub(r"[\[\]\\$<>`*_\uf8f0-\uf8ff]", " ", alt).split())[:1000]
    if not alt:
        item.note(f'the image "{name}" has no description, so its name stands in. Write its alt text')
    return f"![{alt or stem}]({file})"


class _Converter(MarkdownConverter):
    def __init__(self, item: Item, images: Images) -> None:
        super().__init__(heading_style="atx", bullets="-", autolinks=False, wrap=True, wrap_width=None)
        self.item, self.images = item, images
        self.held: list[str] = []

    def hold(self, markdown: str) -> str:
        self.held.append(markdown)
        return f"\uf8f0{len(self.held) - 1}\uf8f1"

    def without_math(self, source: str, is_html: bool) -> str:
        def held(match: re.Match[str]) -> str:
            if match.lastgroup in (None, "tag"):
                return match[0]
            tex = match[str(match.lastgroup)]
            tex = html.unescape(_TAG.sub(" ", _escape_stray_angles(tex))).replace("\xa0", " ") if is_html else tex
            # Moodle's older filter sets $$…$$ within the line, and quizzes written for it rely on that.
            before = source[max(0, match.start() - 200) : match.start()]
            is_alone = _BEFORE_LINE.search(before) and _AFTER_LINE.match(source, match.end())
            is_large = match["either"] or tex.startswith(r"\displaystyle")
            display = bool(match["display"] or (is_large and is_alone))
            return self.hold(as_math(tex.removeprefix(r"\displaystyle") if display else tex, display))

        return _MATH.sub(held, source)

    def markdown(self, source: str) -> str:
        soup = _without_hidden(source)
        for tag in soup.select("iframe, video, audio, object, embed, svg"):
            self.item.note(f"its <{tag.name}> element was left out")
            tag.replace_with(self.hold(f"**[missing {tag.name}]**"))
        for tag in soup.select("math"):
            tag.replace_with(self.hold(as_math(mathml_to_latex(tag), tag.get("display") == "block")))
        return tidied(self.restored(self.convert_soup(soup))).replace("\xa0", " ").strip()

    def restored(self, text: str) -> str:
        return _HELD.sub(lambda match: "".join(self.held[int(match[1]) : int(match[1]) + 1]), text)

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return as_line(text)

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address, alt = str(el.get("src", "")), str(el.get("alt", ""))
        if "equation_image" in f"{el.get('class')} {address}":
            tex = el.get("data-equation-content") or el.get("title") or alt.removeprefix("LaTeX:")
            return as_math(str(tex) or unquote(unquote(address.partition("?")[0].rpartition("/")[2])), False)
        try:
            data = base64.b64decode(address.partition(",")[2]) if address.startswith("data:") else self.images(address)
        except (binascii.Error, ValueError):
            data = None
        return image_markdown(self.item, address, alt, data)

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", ""))
        if not re.match("https?:|mailto:", address):
            if address and address[0] != "#":
                self.item.note(f'the link to "{unquote(address)[:80]}" points into the old course, and was left out')
            return text
        address = re.sub(r"[\s()<>$\\]", lambda sign: f"%{ord(sign[0]):02X}", address)
        return text.replace(text.strip(), f"[{text.strip()}]({address})", 1) if text.strip() else text

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return "\n" if "pre" in parent_tags else "\n\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return as_code_block(text)

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        words = el.get_text().strip()
        if re.fullmatch("[0-9+−-]*", words):
            return words.translate(_SMALL[el.name])
        words = re.sub(r"[%$#&_{}]", r"\\\g<0>", words.replace("\\", "∖"))
        script = f"\\text{{{words}}}" if re.search(r"[^\W\d]{3}", words) else words
        return as_math(f"{{}}{'^' if el.name == 'sup' else '_'}{{{script}}}", False)

    convert_sub = convert_sup

    def convert_u(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(self.convert_em(el, text, parent_tags))  # type: ignore[attr-defined]

    def convert_del(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"[struck out: {text.strip()}]" if text.strip() else text

    convert_s = convert_strike = convert_del

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        el["markdown"] = self.restored(text)
        return ""

    convert_th = convert_td

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        rows: list[list[str]] = []
        covered: set[tuple[int, int]] = set()
        lines = [line for line in el.select("tr") if line.find_parent("table") is el]
        for line in lines:
            row: list[str] = []
            for cell in line.find_all(("td", "th"), recursive=False):
                while (len(rows), len(row)) in covered:
                    row.append("")
                across, down = (_span(cell, name) for name in ("colspan", "rowspan"))
                covered |= {(len(rows) + y, len(row) + x) for y in range(down) for x in range(across)}
                row.append(str(cell.get("markdown", "")))
            rows.append(row)
        caption = el.find("caption")
        columns = [str(cell.get("align", "l"))[:1] for line in lines[:1] for cell in line.select("td, th")]
        return as_table(rows, columns) + (f"{as_line(' '.join(caption.get_text().split()))}\n\n" if caption else "")


def _span(cell: Tag, name: str) -> int:
    written = str(cell.get(name, "1"))
    return int(written) if re.fullmatch("[1-9][0-9]?", written) else 1


def _is_hidden(tag: Tag) -> bool:
    return "display" not in (style := str(tag.get("style", ""))) or bool(re.search(r"display:\s*none", style))

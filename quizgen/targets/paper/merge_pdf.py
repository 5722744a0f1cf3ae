"""Many PDFs as one file to print."""

from __future__ import annotations

import hashlib
import io
import re
import threading
from collections.abc import Iterable

# PDFium may not be entered by two threads at once.
PDFIUM = threading.Lock()
_STAMP = re.compile(rb"(?<=/CreationDate\(D:)[0-9]{14}")
_IDENTIFIERS = re.compile(rb"/ID\[<[0-9A-F]{32}><[0-9A-F]{32}>\]")


def joined(papers: Iterable[bytes]) -> bytes:
    import pypdfium2

    buffer, digest = io.BytesIO(), hashlib.blake2b(digest_size=16)
    with PDFIUM:
        whole = pypdfium2.PdfDocument.new()
        for content in papers:
            digest.update(content)
            paper = pypdfium2.PdfDocument(content)
            whole.import_pages(paper)
            paper.close()
        whole.save(buffer)
        whole.close()
    # PDFium writes the time and a random identifier. Their replacements are as long, so no offset in the file moves,
    # and a file of hundreds of papers is patched in place.
    name = digest.hexdigest().upper().encode()
    with buffer.getbuffer() as content_view:
        for pattern, fixed in ((_STAMP, b"19700101000000"), (_IDENTIFIERS, b"/ID[<%s><%s>]" % (name, name))):
            for start, end in [match.span() for match in pattern.finditer(content_view)]:
                content_view[start:end] = fixed
    return buffer.getvalue()

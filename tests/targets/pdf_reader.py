"""What a PDF shows."""

import ctypes
from functools import cache

import pypdfium2


@cache
def pages(path):
    with pypdfium2.PdfDocument(path) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def text_of(path):
    return "\n".join(pages(path))


def boxes(path):
    """Return the page and the corners of every name and answer box, which alone have a stroke of 0.9 points."""
    found, width = [], ctypes.c_float()
    with pypdfium2.PdfDocument(path) as document:
        for number, page in enumerate(document):
            for shape in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH], max_depth=1):
                pypdfium2.raw.FPDFPageObj_GetStrokeWidth(shape.raw, width)
                if round(width.value, 2) == 0.9:
                    found.append((number, *(round(edge, 1) for edge in shape.get_bounds())))
    return found

"""The text of a PDF."""

import io
import logging
import re
from collections import Counter
from dataclasses import replace

import pypdf

from ...common.errors import LeewayError
from .document import Document, check_length
from .plain_text import read_plain_text

MAX_PAGES = 300
MAX_STEPS = 2_000_000  # of drawing. A browser takes 18,000 for a policy of 25 pages.
MIN_WORDS_ON_A_PAGE = 5  # A scan may still carry a page number or a stamp as text.
MARGIN_LINES = 2  # at the top and at the bottom of a page
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\t": " "})

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # It logs each flaw that it mends.


def read_pdf(content: bytes) -> Document:
    try:
        pdf = pypdf.PdfReader(io.BytesIO(content))
        pages = _pages(pdf)
        title = str(pdf.metadata.title or "") if pdf.metadata else ""
    except LeewayError:
        raise
    except pypdf.errors.FileNotDecryptedError:
        raise LeewayError("the PDF needs a password; open it and paste its text") from None
    except Exception as error:  # pypdf lets errors of many kinds out of a damaged file.
        raise LeewayError("the PDF is damaged; download it again, or paste its text") from error
    return replace(read_plain_text("\n".join(_without_margins(pages))), title=title)


def _pages(pdf: pypdf.PdfReader) -> list[list[str]]:
    """Each page's lines. A policy with scanned pages is refused, since a part would go unread."""
    if len(pdf.pages) > MAX_PAGES:
        raise LeewayError(f"the PDF has more than {MAX_PAGES} pages; save only the policy")
    pages = []
    scanned = []
    length = steps = shown = 0

    def count_step(*_: object) -> None:
        """A small file can draw the same thing again and again."""
        nonlocal steps
        steps += 1
        if steps > MAX_STEPS:
            raise LeewayError(f"the PDF has over {MAX_STEPS:,} drawing steps; paste its text")

    def count_text(piece: str, *_: object) -> None:
        """One page can hold far too much. The text of a figure is counted twice here."""
        nonlocal shown
        shown += len(piece)
        check_length(shown // 2)

    for page in pdf.pages:
        text = page.extract_text(visitor_operand_before=count_step, visitor_text=count_text)
        text = text.translate(LIGATURES)
        count_step()  # Inside a figure, pypdf swallows the error.
        length += len(text)
        check_length(length)
        scanned.append(len(text.split()) < MIN_WORDS_ON_A_PAGE and len(page.images) > 0)
        pages.append(text.strip().splitlines())
    # The first and the last page may be covers.
    if sum(scanned) >= len(pages) / 2 or any(scanned[1:-1]) or not any(pages):
        raise LeewayError(
            "the PDF holds pictures of pages in place of text, as a scan does; "
            "save the policy's web page instead, or paste its text"
        )
    return pages


def _without_margins(pages: list[list[str]]) -> list[str]:
    """Leave out page numbers, and the lines that most pages repeat at their top or bottom."""
    margins = [page[:MARGIN_LINES] + page[-MARGIN_LINES:] for page in pages]
    seen = Counter(pattern for lines in margins for pattern in set(map(_pattern, lines)))
    repeated = {pattern for pattern, times in seen.items() if times > max(len(pages) / 2, 2)}
    repeated |= {"0", "0/0", "page 0", "page 0 of 0"}
    return [
        line
        for page, margin in zip(pages, margins, strict=True)
        for line in page
        if line not in margin or _pattern(line) not in repeated
    ]


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", line.strip().casefold())

"""From a file of any kind that may hold prose to its plain text."""

import re

from ...common.errors import LeewayError
from ...common.files import MEGABYTE, decode, is_pdf
from .document import Document, check_length
from .plain_text import read_plain_text
from .web_page import MAX_DEPTH, is_web_page, read_web_page

MAX_FILE_BYTES = 30 * MEGABYTE  # A saved page may carry its pictures and scripts inside it.
MARKDOWN = re.compile(r"^#{1,6} \S|^={3,}\s*$|\]\([^\s()]+\)|\*\*\w|^\|[-:| ]{5,}$", re.MULTILINE)
# In Markdown these are words, as in "the <script> tag". A browser would hide all that follows.
STRAY_TAG = re.compile(r"<(?=(?:script|style|title|textarea|iframe|select|noscript)\b)", re.I)


def read_document(content: bytes) -> Document:
    """A saved web page, a PDF, Markdown or plain text. The content tells which it is."""
    if len(content) > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MEGABYTE
        raise LeewayError(f"a policy in prose may have up to {limit} MB; paste its text instead")
    if is_pdf(content):
        from .pdf import read_pdf  # pypdf takes a while to import

        return read_pdf(content)
    text = decode(content)
    if is_web_page(text):
        return read_web_page(text)
    check_length(len(text))
    return _read_markdown(text) if MARKDOWN.search(text) else read_plain_text(text)


def _read_markdown(text: str) -> Document:
    from markdown_it import MarkdownIt

    # A policy holds no code, so text that is indented or fenced is read like any other. The
    # parser drops what is nested beyond its limit, so that lies beyond the limit for pages.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH + 10})
    html = parser.enable("table").disable(["code", "fence"]).render(text)
    return read_web_page(STRAY_TAG.sub("&lt;", html))

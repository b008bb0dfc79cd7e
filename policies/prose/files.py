"""From a file of any kind that may hold prose to its plain text."""

import email
import re
from typing import Any

from ...common.errors import LeewayError
from ...common.files import decode, is_pdf
from .document import Document, check_length, check_size
from .plain_text import read_plain_text
from .web_page import MAX_ELEMENTS, TOO_MANY, is_web_page, read_web_page

MAX_ARCHIVE_PARTS = 50_000  # its pictures, styles and frames
MAX_INNER_ARCHIVES = 20
MAX_MARKDOWN_LINKS = 10_000
MAX_MARKDOWN_DEPTH = 24  # A list takes two levels.
MARKDOWN = re.compile(r"^#{1,6} \S|^={3,}\s*$|\]\([^\s()]+\)|\*\*\w|^\|[-:| ]{5,}$", re.MULTILINE)
# In Markdown these are words, as in "the <script> tag". A browser would hide all that follows.
STRAY_TAG = re.compile(r"<(?=(?:script|style|title|textarea|iframe|select|noscript)\b)", re.I)


def is_page_archive(content: bytes) -> bool:
    """Whether it is a page that a browser saved as a single file (MHTML)."""
    start = content[:2000]
    return start.startswith((b"From:", b"MIME-Version:")) and b"multipart/related" in start


def read_document(content: bytes) -> Document:
    """A saved web page, a PDF, Markdown or plain text. The content tells which it is."""
    check_size(len(content))
    if is_pdf(content):
        from .pdf import read_pdf  # pypdf takes a while to import

        return read_pdf(content)
    if is_page_archive(content):
        return _read_page_archive(content)
    text = decode(content)
    if is_web_page(text):
        return read_web_page(text)
    check_length(len(text))
    return _read_markdown(text) if MARKDOWN.search(text) else read_plain_text(text)


def _read_page_archive(content: bytes) -> Document:
    archives = re.findall(rb"(?i)content-type:\s*+(?:multipart|message)/", content)
    if len(archives) > MAX_INNER_ARCHIVES or content.count(b"\n--") > MAX_ARCHIVE_PARTS:
        raise LeewayError("the saved file has too many parts; paste the policy's text instead")
    for part in email.message_from_bytes(content).walk():
        html = part.get_payload(decode=True)
        if part.get_content_type() == "text/html" and isinstance(html, bytes):
            return read_web_page(decode(html), str(part.get("Content-Location", "")))
    raise LeewayError("the saved file holds no web page; paste the policy's text instead")


def _read_markdown(text: str) -> Document:
    from markdown_it import MarkdownIt

    if text.count("[") > MAX_MARKDOWN_LINKS:  # The parser looks far ahead from each.
        raise LeewayError(f"it has over {MAX_MARKDOWN_LINKS:,} links or brackets; remove them")
    # A policy holds no code, so text that is indented or fenced is read like any other.
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_MARKDOWN_DEPTH})
    parser.block.ruler.before("table", "count", _count_elements)
    tokens = parser.enable("table").disable(["code", "fence"]).parse(text)
    if any(token.level >= MAX_MARKDOWN_DEPTH - 1 for token in tokens):  # The parser drops the rest.
        raise LeewayError("its lists or quotations are nested too deeply; paste it as plain text")
    links = (child.attrs for token in tokens for child in token.children or ())
    check_size(sum(len(str(value)) for link in links for value in link.values()))
    html = parser.renderer.render(tokens, parser.options, {})
    return read_web_page(STRAY_TAG.sub("&lt;", html))


def _count_elements(state: Any, *_: object) -> bool:
    """A rule that runs before each block, since short rows of a table are filled up with cells."""
    if len(state.tokens) > 3 * MAX_ELEMENTS:  # An element has a start, a content and an end.
        raise LeewayError(TOO_MANY)
    return False

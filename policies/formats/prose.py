"""A privacy policy in prose: a saved web page, a PDF, Markdown or plain text."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...common.files import is_pdf
from ..declaration import PROSE
from ..policy import Policy
from ..prose.files import is_page_archive, read_document
from ..prose.joining import join_statements
from ..prose.naming import identify
from ..prose.policy_text import PolicyText
from ..prose.web_page import is_web_page
from .base import Source

NAME = "privacy policy in prose"
KIND = PROSE
SAMPLE = 200_000  # characters that are enough to tell prose from data
LINK_TARGET = re.compile(r"\]\([^\s()]*+\)")
# A comment, a YAML field, or cells with nothing after their separator.
DATA_LINE = re.compile(r'\s*+(?:#|[\[{]\s*+["{]|-?\s*+\{?"?[a-z_]+"?\s*+:)|.*?[,;]["A-Za-z_].*[,;]')
FIELD = r"[\s\"-]*+(?:service|purposes?|data|retention\w*|third.?party)[\s\"]*+"
FIELDS = re.compile(rf"^(?:.*[,;\t])?{FIELD}[,;\t](?:.*[,;\t])?{FIELD}(?:[,;\t]|$)|^{FIELD}:", re.I)
RUNNING_WORDS = re.compile(
    r"\w [^\s,;]++ [^\s,;]++ \w|[^\x00-\u0dff]{10}"
)  # some scripts lack spaces
FIRST_LINES = 4
SHORT_LINE = 120


def recognises(source: Source) -> bool:
    if is_pdf(source.content) or is_page_archive(source.content) or is_web_page(source.text):
        return True
    return not source.is_json and _is_prose(source.text[:SAMPLE])


def read(source: Source) -> Iterator[Policy]:
    document = read_document(source.content)
    text = PolicyText.read(document)
    service = identify(document, source.service, source.address)
    source.prose, source.facts = text.text, text.facts()
    if source.address:
        source.facts["site_is_certain"] = True
    for policy in join_statements(text.text, text.statements):
        yield replace(policy, service=service.name, service_id=service.domain)


def pasted_content(text: str, html: str) -> bytes:
    """What to read of a paste. A browser also copies a page's markup, with its links and tables.

    A spreadsheet or an editor copies markup too, so it counts only if the text is prose.
    """
    return f"<html>{html}".encode() if html and _is_prose(text[:SAMPLE]) else text.encode()


def _is_prose(text: str) -> bool:
    """Whether a text is mostly sentences. A broken table or YAML file is not, whatever it holds."""
    lines = [line for line in LINK_TARGET.sub("", text).splitlines() if line.strip()]
    if any(len(line) <= SHORT_LINE and FIELDS.match(line) for line in lines[:FIRST_LINES]):
        return False
    running = [line for line in lines if RUNNING_WORDS.search(line) and not DATA_LINE.match(line)]
    return sum(map(len, running)) > sum(map(len, lines)) / 2

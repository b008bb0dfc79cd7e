"""A prose policy's text, cut into lines and sentences for a page to mark."""

import re
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ...assistant.policy_report import PolicyReport
from ...policies.prose.overview import statement_words

LINE = re.compile(r"^(?P<indent> *)(?P<marker>[#-] )?(?P<words>.+)$", re.MULTILINE)
KINDS = {"# ": "heading", "- ": "item", None: "paragraph"}
MAX_LEVEL = 3  # Deeper items are shown at this level.


class Piece(NamedTuple):
    """A sentence, or the words between two sentences, which have no id."""

    words: str
    sentence: str = ""
    start: int | None = None  # Only the first line of a sentence has it.
    reading: str = ""  # what Leeway takes it to say
    is_against: bool = False
    is_corrected: bool = False


class MarkedLine(NamedTuple):
    kind: str
    level: int
    pieces: list[Piece]


def marked_lines(report: PolicyReport) -> Iterator[MarkedLine]:
    text = report.text.text
    sentences = deque(_sentences(report))
    for line in LINE.finditer(text):
        position, end = line.span("words")
        pieces = []
        while sentences and sentences[0][0] < end:
            start, stop, piece = sentences[0]
            if start > position:
                pieces.append(Piece(text[position:start]))
            words = text[max(start, position) : min(stop, end)]
            pieces.append(piece._replace(words=words, start=start if start >= position else None))
            position = min(stop, end)
            if stop > end:  # The sentence goes on in the next line.
                break
            sentences.popleft()
        if position < end:
            pieces.append(Piece(text[position:end]))
        yield MarkedLine(KINDS[line["marker"]], min(len(line["indent"]) // 2, MAX_LEVEL), pieces)


def _sentences(report: PolicyReport) -> Iterator[tuple[int, int, Piece]]:
    against = {quote.start for one in report.findings for quote in (*one.quotes, *one.also)}
    for key, sentence, statements, is_corrected in report.sentences:
        start, reading = sentence.start, "; ".join(map(statement_words, statements))
        yield start, sentence.end, Piece("", key, start, reading, start in against, is_corrected)

"""Cut a policy into sentences, each with the lead-in and heading that give it its meaning."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, repeat

from .blocks import LETTER, Block, split_blocks, split_cells

MARKUP = re.compile(r"\]\([^()\s]{0,2000}+(?: \"[^\"]{0,200}\")?\)|https?://\S+|[*_`\[\]\\]")
LINE_BREAK = re.compile(r"(?:<br ?/?>\s*)+")
SENTENCE_END = re.compile(
    r"[.!?][\"'”’)*_]{0,4}+(?=\s++[\"'“‘(\[*_]{0,4}[A-Z])"
    r"|\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]+ )"  # The space between two sentences was lost.
    r"|(?=<br)"
)
ABBREVIATION = re.compile(
    r"(?:\b(?:e\.g|i\.e|[A-Z]|Inc|Ltd|Co|Corp|Art|No|St|Mr|Ms|Dr|vs)|^\W*\d+)$"
)
EDGE = re.compile(r"(?:\s|<br ?/?>)*+")
ANNOUNCES_LIST = re.compile(r"\b(?:following|as follows|below)\b", re.IGNORECASE)
MAX_TITLE_WORDS = 10
MAX_SENTENCE = 2000  # Longer text without a full stop, or a longer row, is read in pieces.


@dataclass(frozen=True, slots=True, eq=False)
class Sentence:
    """A sentence, a list item or a table row. Its `text` has no Markdown marks."""

    start: int
    end: int
    text: str
    kind: str  # "sentence", "title", "item" or "row"
    heading: str = ""
    lead_in: "Sentence | None" = None  # "We collect:", for what is listed below that
    previous: "Sentence | None" = None  # the sentence before it in its paragraph


def split_sentences(text: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    heading = ""
    lead_ins: list[tuple[int, Sentence]] = []  # Each leads what is indented further than it.
    after_marks = False  # The last block was a row, or an item with a bullet.
    for block in split_blocks(text):
        words = without_markup(text[block.start : block.end])
        if block.kind == "heading":
            heading, lead_ins = words[:MAX_SENTENCE], []
            continue
        listed = block.kind != "paragraph" or _is_unmarked_item(block, words, lead_ins, after_marks)
        after_marks = block.kind != "paragraph"
        depth = block.indent if listed else block.indent - 1
        while lead_ins and lead_ins[-1][0] >= depth:
            lead_ins.pop()
        lead_in = lead_ins[-1][1] if lead_ins else None
        if block.kind == "row" and len(words) <= MAX_SENTENCE:
            row = _row_in_words(text[block.start : block.end], block.columns)
            sentences.append(Sentence(block.start, block.end, row, "row", heading, lead_in))
            continue
        kind = "item" if listed else "title" if _is_title(words) else "sentence"
        previous = None
        for start, end in _sentence_spans(text, block):
            own = without_markup(text[start:end])
            previous = Sentence(start, end, own, kind, heading, lead_in, previous)
            sentences.append(previous)
            kind = "sentence"
        if previous:
            lead_ins.append((depth, previous))
            if previous.kind == "title":
                heading = words
    return sentences


def without_markup(text: str) -> str:
    return " ".join(MARKUP.sub("", LINE_BREAK.sub("; ", text)).split())


def announces_list(sentence: Sentence) -> bool:
    return sentence.text.endswith(":") or bool(ANNOUNCES_LIST.search(sentence.text))


def _is_title(words: str) -> bool:
    return words.count(" ") < MAX_TITLE_WORDS and not words.endswith((".", ":", ";", ",", "!"))


def _is_unmarked_item(
    block: Block, words: str, lead_ins: list[tuple[int, Sentence]], after_marks: bool
) -> bool:
    """Whether a line is part of a list that lost its bullets, as pasted lists do."""
    if not (lead_ins and lead_ins[0][1].text.endswith(":")) or words.endswith(":"):
        return False
    if words[:1].islower() or words.startswith("To ") or words.endswith((";", ",", " and", " or")):
        return True
    is_short = words.count(" ") < MAX_TITLE_WORDS
    if words.endswith("."):
        return not block.opens_passage and is_short and not words.startswith(("We ", "You "))
    return not block.opens_passage or (is_short and not after_marks)


def _row_in_words(row: str, columns: tuple[str, ...]) -> str:
    """A row as `Column: cell | Column: cell`."""
    cells = []
    for column, cell in zip(chain(columns, repeat("")), split_cells(row), strict=False):
        name, words = without_markup(column).rstrip(":"), without_markup(cell)
        if words:
            cells.append(f"{name}: {words}" if name else words)
    return " | ".join(cells)


def _sentence_spans(text: str, block: Block) -> Iterator[tuple[int, int]]:
    start = block.start
    stops = [found.end() for found in SENTENCE_END.finditer(text, block.start, block.end)]
    for end in [*stops, block.end]:
        if end < block.end and not _ends_sentence(text, start, end, block):
            continue
        while start < end:
            edge = EDGE.match(text, start, end)
            start = edge.end() if edge else start
            stop = end
            if end - start > MAX_SENTENCE:
                space = text.rfind(" ", start + MAX_SENTENCE // 2, start + MAX_SENTENCE)
                stop = space if space > 0 else start + MAX_SENTENCE
            if LETTER.search(text, start, stop):
                yield start, start + len(text[start:stop].rstrip())
            start = stop


def _ends_sentence(text: str, start: int, end: int, block: Block) -> bool:
    """A full stop ends no sentence after "e.g.", nor after a run-in title: "**Location.** We…"."""
    if ABBREVIATION.search(text[max(start, end - 8) : end - 1]) and text[end - 1] == ".":
        return False
    if start == block.start and end - start < 80:
        words = without_markup(text[start:end]).casefold().split()
        return len(words) > 5 or "we" in words
    return True

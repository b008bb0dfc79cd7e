"""The structure of text that has no markup, as it is pasted, typed or taken from a PDF."""

import re
from collections.abc import Iterator
from itertools import groupby

from ..vocabulary import Vocabulary
from .document import BULLET, SENTENCE_END, Document, Line, could_be_heading, lay_out
from .lexicon import find_phrases, split_words
from .tables import Cell, table_lines

NUMBER = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s")
MARKER_BEFORE_TAB = re.compile(r"^( *(?:[^\w\s]|o|\(?\w{1,4}[.)]))\t+")  # as Word copies a list
MAX_WIDTH = 160  # If many lines are longer than this, each is a paragraph of its own.
MIN_WIDTH = 40
MIN_BARE_ITEMS = 3
FULL_LINE = 0.75  # A line that fills this much of the width may have been wrapped.


def read_plain_text(text: str) -> Document:
    raw_lines = [MARKER_BEFORE_TAB.sub(r"\1 ", line.rstrip()) for line in text.splitlines()]
    width = _wrapping_width(raw_lines)
    lines: list[Line] = []
    for shape, block in groupby(raw_lines, key=_shape):
        if shape == "table":
            rows = [[_cell(words) for words in row.split("\t")] for row in block]
            lines += table_lines(rows)
        elif shape == "text":
            lines += _passage(_unwrapped(list(block), width), lines[-1] if lines else None)
    return lay_out(lines)


def _shape(line: str) -> str:
    if not line:
        return "blank"
    return "table" if "\t" in line.strip() else "text"


def _cell(words: str) -> Cell:
    line = Line()
    line.add(words.strip())
    return Cell([line] if line.text else [])


def _wrapping_width(lines: list[str]) -> int | None:
    """The width at which the text's lines were broken, if they were."""
    lengths = sorted(len(line) for line in lines if line)
    if not lengths:
        return None
    width = lengths[len(lengths) * 9 // 10]
    full = [line for line in lines if len(line) >= FULL_LINE * width]
    unfinished = sum(not SENTENCE_END.search(line) for line in full)
    return width if MIN_WIDTH <= width <= MAX_WIDTH and unfinished >= len(full) / 2 else None


def _unwrapped(block: list[str], width: int | None) -> list[str]:
    paragraphs: list[list[str]] = []
    for line in block:
        if paragraphs and _goes_on(paragraphs[-1], line.lstrip(), width):
            paragraphs[-1].append(line.lstrip())
        else:
            paragraphs.append([line])
    return [re.sub(r"(?<=\w-)\n", "", "\n".join(lines)) for lines in paragraphs]


def _goes_on(paragraph: list[str], line: str, width: int | None) -> bool:
    before = paragraph[-1]
    if BULLET.match(line) or NUMBER.match(line) or before.endswith(":"):
        return False
    if width is None:
        is_unfinished = len(before) >= MIN_WIDTH and not SENTENCE_END.search(before)
        return is_unfinished and line[0].islower() and not before.endswith((" and", " or"))
    if paragraph[0][0].isupper() and line[0].islower() and not SENTENCE_END.search(before):
        return True  # A table's narrow column breaks its lines early.
    if SENTENCE_END.search(before) and could_be_heading(line) and len(line) < FULL_LINE * width:
        return False
    return len(before) + len(line.split()[0]) >= FULL_LINE * width


def _passage(paragraphs: list[str], before: Line | None) -> Iterator[Line]:
    """The lines between two blank ones. A browser copies a list without its bullets."""
    in_list = before is not None and before.text.endswith(":") and len(paragraphs) > 1
    indents: list[int] = []
    bare_items = _bare_items(paragraphs)
    for number, words in enumerate(paragraphs):
        line = Line("continuation" if number else "paragraph")
        line.add(words)
        line.finish()
        is_numbered = bool(NUMBER.match(line.text))
        if line.kind == "item":
            in_list = False
        elif number in bare_items:
            line.kind = "item"
        elif _is_heading(line.text) and (not in_list or (before and before.text.endswith("."))):
            line.kind = "paragraph" if _names_data(line.text) else "heading"
            in_list = False
        elif is_numbered or (in_list and not _ends_list(line, before)):
            line.kind = "item"
        else:
            in_list = False
        if line.kind == "item":
            indent = len(words) - len(words.lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
            line.level = len(indents) - 1
        in_list |= line.text.endswith(":")
        before = line
        yield line


def _bare_items(paragraphs: list[str]) -> set[int]:
    """The places of the lines that look like headings, but follow one another as items do."""
    items = set()
    for is_title, group in groupby(
        enumerate(paragraphs), lambda pair: _is_heading(pair[1].strip())
    ):
        run = [number for number, _ in group]
        if is_title and len(run) >= MIN_BARE_ITEMS:
            items.update(run)
    return items


def _is_heading(words: str) -> bool:
    title = NUMBER.sub("", words, count=1)
    if not could_be_heading(title) or title.endswith((":", "!")) or not title[:1].isupper():
        return False
    return not re.match(r"(?i)(we|you|our|they|it|[\w ]+:) ", title)


def _names_data(words: str) -> bool:
    """A heading's own words are not read, so such a line is never guessed to be one."""
    data = Vocabulary.built_in().data
    return any(match.phrase.term in data for match in find_phrases(split_words(words)))


def _ends_list(line: Line, before: Line | None) -> bool:
    """A whole sentence after items that are only phrases starts the next paragraph."""
    after_phrase = before is not None and not before.text.endswith((".", ":", ";", ",", "and"))
    return after_phrase and line.text.endswith((".", ":")) and line.text[0].isupper()

"""Cut plain text or Markdown into headings, paragraphs, list items and table rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

Kind = Literal["heading", "paragraph", "item", "row"]

LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|$)")
MARGIN = re.compile(r"[\s>\ufeff]*")
HEADING_MARK = re.compile(r"#{1,6}\s+")
ITEM_MARK = re.compile(
    r"(?:[-*+–—]\s+|[•·▪◦●○■‣]\s*|o\s{2,}|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\\?[.)]\s+)+"
)
UNDERLINE = re.compile(r"={3,}|-{3,}")
TABLE_RULE = re.compile(r"\|?\s*+:?-{2,}+:?\s*+\|[-:|\s]*+")
CELL_BORDER = re.compile(r"(?<!\\)\|")
LETTER = re.compile(r"[^\W\d_]")
WRAPPED_LINE = 60  # A line this long, with no full stop, was probably broken to fit a page.
MAX_COLUMN_NAME = 200


@dataclass(slots=True)
class Block:
    kind: Kind
    start: int
    end: int
    indent: int = 0
    opens_passage: bool = True  # A blank line comes before it.
    columns: tuple[str, ...] = ()  # the header of a Markdown table


def split_blocks(text: str) -> list[Block]:
    blocks: list[Block] = []
    columns: tuple[str, ...] = ()
    previous = ""
    for start, indent, line in _lines(text):
        end = start + len(line)
        last = blocks[-1] if blocks and previous else None
        if not line:
            columns = ()
        elif TABLE_RULE.fullmatch(line):
            columns = _column_names(previous)
            if last and any(columns):
                blocks.pop()
        elif not LETTER.search(line):
            if last and UNDERLINE.fullmatch(line):
                last.kind = "heading"
        elif mark := HEADING_MARK.match(line):
            blocks.append(Block("heading", start + mark.end(), end))
        elif line.startswith("|") or " | " in line:
            if columns and not any(columns) and (names := _column_names(line)) and all(names):
                columns = names  # The header was empty, and the first row stands in for it.
            else:
                blocks.append(Block("row", start, end, indent, not previous, columns))
        elif mark := ITEM_MARK.match(line):
            blocks.append(Block("item", start + mark.end(), end, indent, not previous))
        elif last and last.kind in ("paragraph", "item") and _is_wrapped(previous, line):
            last.end = end
        else:
            blocks.append(Block("paragraph", start, end, indent, not previous))
        previous = line
    return blocks


def split_cells(row: str) -> list[str]:
    cells = CELL_BORDER.split(row.removeprefix("|").removesuffix("|"))
    return [cell.strip() for cell in cells]


def _lines(text: str) -> Iterator[tuple[int, int, str]]:
    """Each line without its margins, after its place in the text and its indent."""
    for found in LINE.finditer(text):
        line = found[0].rstrip()
        margin = MARGIN.match(line)
        indent = margin.end() if margin else 0
        yield found.start() + indent, indent, line[indent:]


def _column_names(line: str) -> tuple[str, ...]:
    """A row's cells, or nothing if they are too long to be names."""
    cells = split_cells(line)
    return tuple(cells) if max(map(len, cells)) <= MAX_COLUMN_NAME else ()


def _is_wrapped(previous: str, line: str) -> bool:
    """Whether a line goes on with the sentence of the line before it."""
    if previous.rstrip("*_").endswith((".", ":", ";", "!", "?")):
        return False
    return len(previous) >= WRAPPED_LINE or (line[0].islower() and len(previous) >= 30)

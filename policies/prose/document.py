"""The plain text that every kind of file is turned into before its sentences are read.

A blank line ends a passage. `# ` starts a heading. `- ` starts a list item, indented by two spaces
for each level. A table row is one line: `Column: cell | Column: cell`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from ...common.errors import LeewayError
from ...common.files import MEGABYTE

# A "continuation" follows a line break inside a paragraph.
LineKind = Literal["paragraph", "continuation", "heading", "item", "row"]

INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff\x00"))
BULLET = re.compile(r"(?:[•·●○◦▪■□‣⁃➢►✓✔\x7f\uf0a7\uf0b7] ?|[-–*+o] )(?=\S)")
SENTENCE_END = re.compile(r"""[.!?:;]["”’')\]]*$""")
MAX_FILE_BYTES = 30 * MEGABYTE  # A saved page may carry its pictures and scripts inside it.
MAX_CHARACTERS = 1_000_000  # The longest real policies have about 150,000.
MAX_HEADING_WORDS = 14
MIN_MENU_LINES = 3


class Link(NamedTuple):
    """A link, and where its words stand in the text."""

    start: int
    end: int
    url: str


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    links: tuple[Link, ...] = ()
    title: str = ""
    site_name: str = ""  # what a web page calls its site
    address: str = ""  # where a web page says that it is published


@dataclass(slots=True)
class Line:
    """One line of the text while it is being collected. Its links count from its own start."""

    kind: LineKind = "paragraph"
    text: str = ""
    level: int = 0  # how many list items this one is inside
    links: list[Link] = field(default_factory=list)
    has_plain_words: bool = False  # words that are not bold
    has_unlinked_words: bool = False

    def add(self, words: str, url: str | None = None, bold: bool = False) -> None:
        """Append words, with white space collapsed as a browser does it."""
        words = re.sub(r"\s+", " ", words.translate(INVISIBLE))
        if not self.text or self.text.endswith(" "):
            words = words.lstrip()
        start = len(self.text)
        self.text += words
        if not re.search(r"\w", words):
            return
        self.has_plain_words |= not bold
        self.has_unlinked_words |= url is None
        if url is not None:
            self.links.append(Link(start, len(self.text.rstrip()), url))

    def extend(self, other: "Line") -> None:
        self.links += _shifted(other.links, len(self.text))
        self.text += other.text
        self.has_plain_words |= other.has_plain_words
        self.has_unlinked_words |= other.has_unlinked_words

    def finish(self) -> None:
        """Recognise a list item that is typed with a bullet, and a heading that is only bold."""
        self.text = self.text.rstrip()
        if self.kind in ("heading", "row"):
            return
        if bullet := BULLET.match(self.text):
            self.kind = "item"
            self.text = self.text[bullet.end() :]
            self.links = _shifted(self.links, -bullet.end())
        elif self.kind != "item" and not self.has_plain_words and could_be_heading(self.text):
            self.kind = "heading"


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        limit = MAX_FILE_BYTES // MEGABYTE
        raise LeewayError(f"a page or a policy may have up to {limit} MB; paste its text instead")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise LeewayError(
            f"the text is longer than the limit of {MAX_CHARACTERS:,} characters; "
            "give one policy at a time"
        )


def could_be_heading(text: str) -> bool:
    return len(text.split()) <= MAX_HEADING_WORDS and not text.endswith((".", ",", ";"))


def lay_out(lines: Iterable[Line]) -> Document:
    """Join lines into one text. A list stays in the passage of the sentence that leads into it."""
    parts: list[str] = []
    links: list[Link] = []
    length = 0
    previous = None
    kept = list(_without_menus([line for line in lines if re.search(r"\w", line.text)]))
    while len(kept) > 1 and kept[-1].kind == "heading":  # what is left of a footer's menus
        kept.pop()
    for line in kept:
        marker = {"heading": "# ", "item": "  " * line.level + "- "}.get(line.kind, "")
        opening = _separator(previous, line) + marker
        links += _shifted(line.links, length + len(opening))
        parts += [opening, line.text]
        length += len(opening) + len(line.text)
        check_length(length)
        previous = line
    return Document("".join(parts), tuple(links))


def _separator(previous: Line | None, line: Line) -> str:
    if previous is None:
        return ""
    if line.kind == "row":
        same_passage = previous.kind == "row"
    elif line.kind == "item":
        same_passage = previous.kind not in ("heading", "row")
    else:
        same_passage = line.kind == "continuation" and previous.kind in ("paragraph", line.kind)
    return "\n" if same_passage else "\n\n"


def _without_menus(lines: list[Line]) -> Iterator[Line]:
    """Leave out each run of bare links, unless a sentence introduces it as places to go."""
    introduced = False
    for only_links, group in groupby(lines, key=_is_bare_link):
        run = list(group)
        is_contents = all("#" in link.url for line in run for link in line.links)
        is_menu = only_links and len(run) >= MIN_MENU_LINES and (is_contents or not introduced)
        if not is_menu:
            yield from run
        introduced = bool(SENTENCE_END.search(run[-1].text))


def _is_bare_link(line: Line) -> bool:
    return bool(line.links) and not line.has_unlinked_words and line.kind not in ("heading", "row")


def _shifted(links: Iterable[Link], offset: int) -> list[Link]:
    return [Link(max(start + offset, 0), end + offset, url) for start, end, url in links]

"""What the readers of the two app stores' pages share: their lines, and the names in a line."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from ...common.documents import load_yaml
from ...common.errors import LeewayError
from .base import Source

NAMES = Path(__file__).parents[1] / "data" / "store_pages.yaml"
MAX_TEXT = 1_000_000  # characters of visible text; a store's pages have about 20,000
MAX_NAMES = 3000  # in a label; one that lists all that a store allows has under 1,000
MAX_UNKNOWN = 200
MAX_LINE = 1000  # characters; a longer line is no list of names
MAX_TITLE_LINES = 4  # above the first heading of a pasted label
SEPARATOR = re.compile(r" ?[,:;()·•|–—] ?(?:and )?| and | - ")
# Bullets and Markdown marks, text direction marks, and the names of Google's icons.
MARKS = re.compile(r"^[\s*#>•·◦▪-]+|\*+|[\u200e\u200f\ufffc]|expand_(more|less)")


class Name(NamedTuple):
    """Something that a line names."""

    kind: Literal["purpose", "category", "type", "unknown"]
    text: str
    ids: tuple[str, ...] = ()  # a category has those of all its types


@dataclass
class NameCount:
    """Refuses a label that is far longer than any that a store shows."""

    names: int = 0
    unknown: int = 0

    def add(self, name: Name) -> None:
        self.names += 1
        self.unknown += name.kind == "unknown" and name.text != "optional"
        if self.names > MAX_NAMES or self.unknown > MAX_UNKNOWN:
            raise LeewayError(
                "an app's privacy label, but with too much other text in it; paste only the label"
            )


def plain(text: str) -> str:
    """The spelling under which a store's words match."""
    text = text.casefold().replace("’", "'").replace("‑", "-").replace("&", "and")
    return text.replace("isation", "ization").replace(", and ", " and ").strip(" .:")


def page_lines(source: Source) -> list[str]:
    """The lines of pasted text or a saved page, in their plain spelling."""
    lines = source.visible_text.splitlines() if len(source.visible_text) <= MAX_TEXT else []
    tidied = (plain(" ".join(MARKS.sub("", line).split())) for line in lines)
    return [line for line in tidied if line]


def is_saved_from(source: Source, site: str) -> bool:
    """Whether a saved page gives an address at the site as its own."""
    own_address = r'(rel="canonical" href="|<base href="|saved from url=\(\d+\))https://'
    return source.is_web_page and bool(re.search(own_address + re.escape(site), source.text))


def app_name(source: Source, ending: str) -> str:
    """The name that the user gave, or else the one before an ending in a saved page's title."""
    title = re.search(r"<title[^<>]{0,200}>([^<]{1,300})<", source.text)
    named = title and re.fullmatch(f"(.+?)(?:{ending})", html.unescape(title[1]).strip())
    return source.service or (MARKS.sub("", named[1]) if named else "")


def names_in(line: str, store: str) -> Iterator[Name]:
    """The names in a line such as "Name, Email address, and User IDs"."""
    known, pattern = _known_names(store)
    if len(line) > MAX_LINE:
        yield Name("unknown", line)
        return
    position = 0
    while position < len(line):
        if match := pattern.match(line, position):
            yield known[match[1]]
            position = match.end()
            continue
        separator = SEPARATOR.search(line, position)
        if text := line[position : separator.start() if separator else None].strip():
            yield Name("unknown", text)
        position = separator.end() if separator else len(line)


@cache
def _known_names(store: str) -> tuple[dict[str, Name], re.Pattern[str]]:
    """Each name by its plain spelling, and a pattern for a whole name with its separator."""
    tables = load_yaml(NAMES.read_text("utf-8"))[store]
    names = [Name("purpose", text, (key,)) for text, key in tables["purposes"].items()]
    for category, types in tables["categories"].items():
        names.append(Name("category", category, tuple(types.values())))
        # A category's only type often has the same name, and then takes its place.
        names += [Name("type", text, (key,)) for text, key in types.items()]
    known = {plain(name.text): name for name in names}
    longest_first = "|".join(map(re.escape, sorted(known, key=len, reverse=True)))
    return known, re.compile(f"({longest_first})(?:{SEPARATOR.pattern}|$)")

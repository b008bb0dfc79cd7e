"""Small helpers for names and sentences."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal
from unicodedata import combining, normalize

MAX_NORMALIZED = 2000


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The spelling under which a term or a column matches: `Heart  Beat` is `heart_beat`."""
    return re.sub(r"[\s_-]+", "_", normalized("NFKC", name).casefold()).strip("_")


def tidy(name: str) -> str:
    """A name with one spelling for its spaces and accents."""
    return " ".join((name if name.isascii() else normalized("NFC", name)).split())


def folded(text: str) -> str:
    """The spelling under which a search or a name matches: `Ströer` is `stroer`."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in normalized("NFKD", text.casefold()) if not _is_accent(c))


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """Normalize a name. A very long text is left as it is, because it could take seconds."""
    return text if len(text) > MAX_NORMALIZED else normalize(form, text)


def _is_accent(character: str) -> bool:
    """Only Latin-style accents count. In Japanese or Hindi, a mark makes a different letter."""
    return bool(combining(character)) and character <= "\u036f"


def listing(items: Sequence[str], last: str = "and") -> str:
    """Join items as a sentence does: `a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def first_few(items: Sequence[str], most: int, rest: str = "more") -> list[str]:
    """The first items of a list, followed by `rest` if any were left out."""
    if len(items) > most:
        return [*items[:most], rest]
    return list(items)


def sentence(text: str) -> str:
    """Give the text a capital first letter, unless it starts with a file's name."""
    return text if re.match(r"\S+\.\w+: ", text) else text[:1].upper() + text[1:]


def count(number: float, noun: str, plural: str | None = None) -> str:
    """A number with its noun: `1 day`, `2 days`, `6,814 policies`."""
    return f"{number:,.10g} {noun if number == 1 else plural or noun + 's'}"


def figure(value: object) -> str:
    """A value as a table shows it."""
    if isinstance(value, str):
        return value
    if isinstance(value, (list, tuple)):
        return ", ".join(map(figure, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "" if value is None else str(value)

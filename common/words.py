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
    return re.sub(r"[\s_-]+", "_", _normalized("NFKC", name).casefold()).strip("_")


def tidy(name: str) -> str:
    """A name with one spelling for its spaces and accents."""
    return " ".join((name if name.isascii() else _normalized("NFC", name)).split())


def folded(text: str) -> str:
    """The spelling under which a search or a name matches: `Ströer` is `stroer`."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in _normalized("NFKD", text.casefold()) if not _is_accent(c))


def _normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """No name is this long, and sorting the accents of a longer text can take seconds."""
    return text if len(text) > MAX_NORMALIZED else normalize(form, text)


def _is_accent(character: str) -> bool:
    """The marks of other scripts, such as Japanese or Hindi, make different letters."""
    return bool(combining(character)) and character <= "\u036f"


def listing(items: Sequence[str], last: str = "and") -> str:
    """`a, b and c`."""
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def sentence(text: str) -> str:
    """With a capital first, unless it starts with a file's name."""
    return text if re.match(r"\S+\.\w+: ", text) else text[:1].upper() + text[1:]


def count(number: float, noun: str, plural: str | None = None) -> str:
    """`1 day`, `2 days`, `6,814 policies`."""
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

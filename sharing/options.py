"""Values that a person types: declared once, for the library, the commands and the page."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from ..common.errors import LeewayError, at, quoted
from ..common.words import listing


@dataclass(frozen=True)
class Options:
    """Subclasses declare fields with `option` or `choice`. One left blank takes its default."""

    prefix: ClassVar[str] = ""  # before an option's name in a message

    def __post_init__(self) -> None:
        for known in fields(self):
            value = getattr(self, known.name)
            text = "" if value is None else str(value).strip()
            with at(self.prefix + known.name):
                parsed = known.metadata["parse"](text) if text else known.default
            object.__setattr__(self, known.name, parsed)


def option(default: Any, parse: Callable[[str], Any], help: str) -> Any:
    return field(default=default, metadata={"help": help, "choices": (), "parse": parse})


def choice(*words: str, help: str) -> Any:
    """An option that is one of some words. The first is the default, and may be empty."""
    choices = tuple(filter(None, words))

    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise LeewayError(f"{quoted(text)} is not {listing(choices, 'or')}")
        return text.lower()

    return field(default=words[0], metadata={"help": help, "choices": choices, "parse": parse})


def number(low: float, high: float, whole: bool = False) -> Callable[[str], float]:
    def parse(text: str) -> float:
        value = math.nan
        with suppress(ValueError):
            value = float(text)
        if not low <= value <= high or (whole and value % 1):
            kind = "a whole number" if whole else "a number (with a decimal point)"
            raise LeewayError(f"{quoted(text)} is not {kind} from {low:g} to {high:g}")
        return int(value) if whole else value

    return parse

"""What the pages say to participants. A study may replace any of it, to run in another language."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from ..common.documents import by_slug, load_yaml
from ..common.errors import LeewayError, at, quoted
from ..common.words import listing, slug

WORDING_FILE = Path(__file__).parent / "data" / "wording.yaml"
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
MAX_LENGTH = 2000


@cache
def default_wording() -> Mapping[str, str]:
    return load_yaml(WORDING_FILE.read_text("utf-8"), as_text=True)


def placeholders(text: str) -> set[str]:
    return {slug(name) for name in PLACEHOLDER.findall(text)}


def fill(text: str, values: Mapping[str, object]) -> str:
    """Put values in place of `{name}`. Unlike `str.format`, it evaluates nothing in the text."""
    return PLACEHOLDER.sub(lambda found: str(values[slug(found[1])]), text)


def checked_wording(given: Mapping[str, str]) -> dict[str, str]:
    """A file's own wording, under the keys of wording.yaml."""
    wording, defaults = by_slug(given), default_wording()
    for key, text in wording.items():
        if key not in defaults:
            near = get_close_matches(key, defaults, 1)
            fix = f"did you mean {near[0]}?" if near else "`leeway study wording` lists them"
            raise LeewayError(f"{quoted(key)} is not one of the texts; {fix}")
        with at(key):
            _check_text(text, allowed=placeholders(defaults[key]))
    if "check" in wording and not placeholders(wording["check"]):
        raise LeewayError("check: name the button to press, as {button}")
    return wording


def _check_text(text: str, allowed: set[str]) -> None:
    if not 0 < len(text) <= MAX_LENGTH:
        raise LeewayError(f"give 1 to {MAX_LENGTH:,} characters")
    if unknown := placeholders(text) - allowed:
        names = [f"{{{name}}}" for name in sorted(allowed)]
        fix = f"use {listing(names, 'or')}" if names else "this text takes none"
        raise LeewayError(f"{quoted(min(unknown))} is not a placeholder; {fix}")

"""What the words of a heading say about its column. The words are in data/headings.yaml."""

import re
from functools import cache
from pathlib import Path
from unicodedata import combining, normalize

from ...common.documents import load_yaml

DATA = Path(__file__).parent / "data"
MAX_HEADING = 200  # characters; the rest is not looked at
CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
# A unit that is written in two parts: "watt hour", "k W", "kW·h".
GAP_IN_UNIT = re.compile(
    r"(?<=watt)[\s_-](?=hour)|(?<=(?<![a-z])[km])[\s_-](?=w|va)|(?<=w)[\s_·.*-](?=h\b)"
)
# Metering writes A+ or +A for active energy that is drawn, A- for feed-in, and R+ for reactive.
SIGNED_LETTER = re.compile(r"(?<![\w+-])(?:[APRQ][-+]|[-+][APRQ])(?![\w+-])")
WORD = re.compile(r"%|k?wh(?=\d)|°?[^\W_]+")


def words(text: str) -> list[str]:
    """The words of a heading, in lower case and without accents. `meterId` has two, `kWh` one."""
    spelt_out = SIGNED_LETTER.sub(_flow, text[:MAX_HEADING])
    spaced = CAMEL_CASE.sub(" ", spelt_out).casefold().replace("æ", "ae")
    plain = "".join(letter for letter in normalize("NFKD", spaced) if not combining(letter))
    return WORD.findall(GAP_IN_UNIT.sub("", plain))


def _flow(signed: re.Match[str]) -> str:
    if signed[0].strip("+-") in "RQ":
        return " reactive "
    return " import " if "+" in signed[0] else " export "


def phrases(text: str, *meanings: str) -> list[str]:
    """The words and phrases in a text that have one of these meanings."""
    sentence = " ".join(words(text))
    sentence = re.sub(r"\b(\d+) ?min\b", r"\1", sentence)  # "15 min" is no minimum
    return _pattern(meanings).findall(sentence)


def mentions(text: str, *meanings: str) -> bool:
    return bool(phrases(text, *meanings))


def other_words(text: str, *meanings: str) -> list[str]:
    """The words in a text that have none of these meanings."""
    return _pattern(meanings).sub("", " ".join(words(text))).split()


def says_only(text: str, meaning: str, *allowed: str) -> bool:
    """Whether a text has this meaning, and no words beside it but the allowed ones."""
    return mentions(text, meaning) and not other_words(text, meaning, *allowed)


@cache
def _pattern(meanings: tuple[str, ...]) -> re.Pattern[str]:
    entries = [entry for meaning in meanings for entry in _vocabulary()[meaning]]
    either = "|".join(sorted(entries, key=len, reverse=True))
    either = either.replace("*", r"\w*").replace("#", r"\d+")
    return re.compile(rf"\b(?:{either})\b")


@cache
def _vocabulary() -> dict[str, list[str]]:
    return load_yaml((DATA / "headings.yaml").read_text("utf-8"), as_text=True)

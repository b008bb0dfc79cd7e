"""A consent banner's categories as policies.

A banner names a purpose and nothing else, so the data, retention and recipients are not stated.
All sites' categories map to the same few policies. So one answer holds for all sites, and a page
that makes up categories can neither fill the inbox nor learn more than those few verdicts.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from .policy import EVERY_SERVICE, Policy

KINDS = Path(__file__).parent / "data" / "banners.yaml"
# A yes holds only in its own context, so a yes to a category accepts nothing but categories.
CONTEXT = {"asked_in": "cookie_banner"}
LIST_SEPARATOR = re.compile(r"[,;/&+]|\b(?:and|or|und|et)\b")


@dataclass(frozen=True)
class Category:
    """One switch of a banner. `names` are what the site calls its purpose: an id, a title."""

    names: Sequence[str]
    description: str = ""


@dataclass(frozen=True)
class _Kind:
    purposes: Sequence[str]
    in_name: re.Pattern[str]
    in_description: re.Pattern[str]


def banner_policy(purpose: str) -> Policy:
    """What any site asks for with a category for this purpose."""
    return Policy("Every site's cookie banner", purpose, context=CONTEXT, service_id=EVERY_SERVICE)


def category_policies(category: Category) -> list[Policy]:
    """All that switching the category on would allow. There are none if its purpose is unknown.

    A description can add purposes, but it does not make an unknown category known.
    """
    purposes: set[str] = set()
    for name in category.names:
        parts = [part for part in LIST_SEPARATOR.split(_plain(name)) if part.strip()]
        named = [_purposes_named(part) for part in parts]
        if any(named) and not all(named):
            return []  # "Analytics and more" allows more than analytics
        purposes.update(*named)
    if not purposes:
        return []
    description = _plain(category.description)
    for kind in _kinds():
        if kind.in_description.search(description):
            purposes.update(kind.purposes)
    return [banner_policy(purpose) for purpose in sorted(purposes)]


def _purposes_named(name: str) -> list[str]:
    return [purpose for kind in _kinds() if kind.in_name.search(name) for purpose in kind.purposes]


def _plain(text: str) -> str:
    """Lower case without accents, with the words of `adStorage` or `ad_storage` set apart."""
    apart = re.sub(r"(?<=[a-z])(?=[A-Z])|[\s_-]+", " ", text)
    # One character at a time, since sorting a long run of accents would take minutes.
    letters = "".join(unicodedata.normalize("NFKD", one) for one in apart.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _kinds() -> list[_Kind]:
    kinds = []
    for entry in yaml.safe_load(KINDS.read_text(encoding="utf-8")).values():
        names, anywhere = entry.get("names", []), entry.get("anywhere", [])
        kinds.append(_Kind(entry["purposes"], _any_of([*names, *anywhere]), _any_of(anywhere)))
    return kinds


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    patterns = [word.replace("*", r"\w*") for word in words] or ["(?!)"]  # which matches nothing
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")

"""Preferences and hard limits from files and forms, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from ..common.documents import by_slug, load_yaml, read_document
from ..common.errors import LeewayError, at, quoted
from ..common.words import listing, slug
from .fields import each_purpose, policy_from_fields
from .policy import NO_PURPOSE, Policy
from .preference import HardLimit, Preference
from .retention import is_plain
from .vocabulary import Vocabulary

PRESETS = Path(__file__).parent / "data" / "presets.yaml"


@dataclass(frozen=True)
class Stated:
    preferences: list[Preference]
    limits: list[HardLimit]
    description: str = ""

    def require(self, vocabulary: Vocabulary) -> None:
        """Refuse a term that the vocabulary lacks."""
        for number, wish in enumerate(self.preferences, 1):
            with at(f"preference {number}"):
                vocabulary.require(wish.purpose, wish.data)
        for limit in self.limits:
            with at("limits"):
                vocabulary.require(limit.purpose, [limit.data])


def preference_from_fields(given: Any) -> Preference:
    """The fields are written as in a policy. Third parties are allowed only by a clear yes."""
    given = _only(given, Preference)
    terms = _terms(given)
    if terms.retention_days is None:
        raise LeewayError("say how long the data may be kept, such as “30 days” or “for ever”")
    return Preference(
        purpose="" if terms.purpose == NO_PURPOSE else terms.purpose,
        data=terms.data or set(),
        retention_days=terms.retention_days,
        third_party=bool(terms.third_party),
        service=terms.service,
        level=terms.level if str(given.get("level") or "").strip() else None,
    )


def limits_from_fields(given: Any) -> list[HardLimit]:
    """One limit for each purpose and data type named."""
    return [
        limit for one in each_purpose(_only(given, HardLimit)) for limit in _limits(_terms(one))
    ]


def _limits(terms: Policy) -> list[HardLimit]:
    if terms.third_party is False:
        raise LeewayError(
            "a limit names what is forbidden: write `third_party: yes` or leave it out"
        )
    purpose = None if terms.purpose == NO_PURPOSE else terms.purpose
    return [
        HardLimit(data, purpose, terms.retention_days, bool(terms.third_party))
        for data in sorted(terms.data or [""])
    ]


def read_stated(path: str | Path) -> Stated:
    """A YAML or JSON file with the lists `preferences` and `limits`."""
    with at(path):
        return _stated(read_document(path))


def presets(vocabulary: Vocabulary) -> dict[str, Stated]:
    """Starting points, which are written in the built-in vocabulary."""
    if vocabulary is not Vocabulary.built_in():
        return {}
    return {name: _stated(plain) for name, plain in load_yaml(PRESETS.read_text("utf-8")).items()}


def _terms(given: Mapping[str, Any]) -> Policy:
    """A policy's doubtful retention is read at its longest, which here would allow too much."""
    if isinstance(days := given.get("retention_days"), str) and not is_plain(days):
        raise LeewayError(f"retention_days: give one time, such as “30 days”, not {quoted(days)}")
    return policy_from_fields(given)


def _stated(plain: Any) -> Stated:
    plain = _only(plain, Stated)
    stated = Stated([], [], str(plain.get("description", "")))
    for number, given in enumerate(_list(plain, "preferences"), 1):
        with at(f"preference {number}"):
            stated.preferences.append(preference_from_fields(given))
    for number, given in enumerate(_list(plain, "limits"), 1):
        with at(f"limit {number}"):
            stated.limits.extend(limits_from_fields(given))
    return stated


def _list(plain: Mapping[str, Any], name: str) -> list[Any]:
    found = plain.get(name) or []
    return found if isinstance(found, list) else [found]


def _only(given: Any, kind: type) -> dict[str, Any]:
    """A stray field is refused: left unread, it could widen a preference or lose a limit."""
    names = [field.name for field in fields(kind)]
    if not isinstance(given, Mapping):
        raise LeewayError(f"expected the fields {listing(names)}, but found {quoted(given)}")
    if strays := [key for key in given if slug(str(key)) not in names]:
        raise LeewayError(f"{quoted(strays[0])} is not {listing(names, 'or')}")
    return by_slug(given)

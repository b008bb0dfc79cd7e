"""Preferences and hard limits from files and forms, and the presets."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from ..common.documents import by_slug, load_yaml, read_document
from ..common.errors import LeewayError, at, quoted
from ..common.words import listing, slug
from .fields import each_purpose, parse_terms, policy_from_fields
from .policy import EVERY_SERVICE, NO_PURPOSE, Policy
from .preference import ANY_DATA, HardLimit, Preference, Rule
from .retention import is_plain
from .vocabulary import Vocabulary

PRESETS = Path(__file__).parent / "data" / "presets.yaml"
MAX_RULES = 1000  # of one person


@dataclass(frozen=True)
class Stated:
    preferences: list[Preference]
    limits: list[HardLimit]
    description: str = ""

    @property
    def rules(self) -> list[Rule]:
        return [*self.preferences, *self.limits]

    def require(self, vocabulary: Vocabulary) -> None:
        """Refuse a term that the vocabulary lacks."""
        for number, preference in enumerate(self.preferences, 1):
            with at(f"preference {number}"):
                require_terms(preference, vocabulary)
        for limit in self.limits:
            with at("limits"):
                require_terms(limit, vocabulary)


def require_terms(rule: Rule, vocabulary: Vocabulary) -> None:
    """Refuse a term that the vocabulary lacks, since a typo could allow more than was meant."""
    if isinstance(rule, Preference):
        vocabulary.require(rule.purpose, sorted({*(rule.data or ()), *rule.except_data}))
        return
    vocabulary.require(rule.purpose, [rule.data])
    for purpose in sorted(rule.except_purposes):
        vocabulary.require(purpose, [])


def require_exceptions(preference: Preference, vocabulary: Vocabulary) -> None:
    """Refuse an excepted term that the vocabulary lacks, since it would exclude nothing."""
    with at("except_data"):
        vocabulary.require(None, sorted(preference.except_data))


def preference_from_fields(given: Any) -> Preference:
    """The fields are written as in a policy. Third parties are allowed only by a clear yes."""
    given = _known_fields(given, Preference)
    excepted = _exceptions(given, "except_data")
    terms = _terms(given)
    if terms.data and ANY_DATA in terms.data and len(terms.data) > 1:
        raise LeewayError(f"data: give either “{ANY_DATA}” or a list of data types")
    if terms.retention_days is None:
        raise LeewayError("say how long the data may be kept, such as “30 days” or “for ever”")
    return Preference(
        purpose="" if terms.purpose == NO_PURPOSE else terms.purpose,
        data=None if terms.data == {ANY_DATA} else terms.data or set(),
        retention_days=terms.retention_days,
        third_party=bool(terms.third_party),
        service=terms.service,
        level=terms.level if str(given.get("level") or "").strip() else None,
        except_data=excepted,
    )


def limits_from_fields(given: Any) -> list[HardLimit]:
    """One limit for each purpose and data type named."""
    given = _known_fields(given, HardLimit)
    excepted = _exceptions(given, "except_purposes")
    limits = []
    for one_purpose in each_purpose(given):
        limits += _limits(_terms(one_purpose), excepted)
        _check_count(len(limits))
    return limits


def _exceptions(given: dict[str, Any], name: str) -> frozenset[str]:
    """Take a list of excepted terms out of a rule's fields."""
    with at(name):
        return parse_terms(given.pop(name, None) or []) or frozenset()


def _limits(terms: Policy, excepted: frozenset[str]) -> list[HardLimit]:
    if terms.third_party is False:
        raise LeewayError(
            "a limit names what is forbidden: write `third_party: yes` or leave it out"
        )
    purpose = None if terms.purpose == NO_PURPOSE else terms.purpose
    # If "any" were taken for a service's name, the limit would stop no one.
    service = None if terms.service.casefold() in ("any", EVERY_SERVICE) else terms.service
    return [
        HardLimit(data, purpose, terms.retention_days, bool(terms.third_party), service, excepted)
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
    """Read a rule's fields as a policy's.

    A policy's unclear retention is taken to mean the longest time. In a rule that would allow
    too much, so the retention must be one plain time.
    """
    days = given.get("retention_days")
    if isinstance(days, str) and not is_plain(days):
        raise LeewayError(f"retention_days: give one time, such as “30 days”, not {quoted(days)}")
    return policy_from_fields(given)


def _stated(plain: Any) -> Stated:
    plain = _known_fields(plain, Stated)
    stated = Stated([], [], str(plain.get("description", "")))
    for number, given in enumerate(_list(plain, "preferences"), 1):
        with at(f"preference {number}"):
            stated.preferences.append(preference_from_fields(given))
    for number, given in enumerate(_list(plain, "limits"), 1):
        with at(f"limit {number}"):
            stated.limits.extend(limits_from_fields(given))
            _check_count(len(stated.limits))
    _check_count(len(stated.rules))
    return stated


def _check_count(rules: int) -> None:
    if rules > MAX_RULES:
        raise LeewayError(f"that makes more than {MAX_RULES:,} rules, the most that a person has")


def _list(plain: Mapping[str, Any], name: str) -> list[Any]:
    found = plain.get(name) or []
    return found if isinstance(found, list) else [found]


def _known_fields(given: Any, kind: type) -> dict[str, Any]:
    """Refuse a field that `kind` lacks. Ignoring it could widen a preference or lose a limit."""
    names = [field.name for field in fields(kind)]
    if not isinstance(given, Mapping):
        raise LeewayError(f"expected the fields {listing(names)}, but found {quoted(given)}")
    for key in given:
        if slug(str(key)) not in names:
            raise LeewayError(f"{quoted(key)} is not {listing(names, 'or')}")
    return by_slug(given)

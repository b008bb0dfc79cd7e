"""A policy's fields as people type them, in a table's row, a form or a JSON object."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from ..common.errors import LeewayError, at, quoted
from ..common.numbers import parse_number
from ..common.tables import parse_flag
from ..common.words import slug
from .policy import MAX_DATA_TYPES, Policy, as_text, days_to_plain, within_limits
from .retention import parse_retention

ALIASES = {
    "service_name": "service",
    "purposes": "purpose",
    "data_type": "data",
    "data_types": "data",
    "retention": "retention_days",
    "retention_(days)": "retention_days",
    "retention_period": "retention_days",
    "third_parties": "third_party",
}
# An unknown key with one of these words in it was probably meant for that field.
TELLTALE_WORDS = {
    "retention_days": "retention|retain|kept",
    "third_party": "third|recipient|shared",
}
MAX_FIELDS = 200
MAX_PURPOSES = 500  # in one list
BLANK = Policy()
NOT_STATED = frozenset(["", "not_stated", "unknown", "n/a", "null", "?"])


def policy_from_fields(fields: Mapping[str, Any]) -> Policy:
    """Build a policy from its fields. Keys that are no field of a policy are ignored."""
    return within_limits(Policy(**field_values(fields)))


def each_purpose(fields: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """Split fields that list several purposes into one set of fields for each purpose."""
    key = field_keys(tuple(fields)).get("purpose") if isinstance(fields, Mapping) else None
    if key and isinstance(fields[key], list) and fields[key]:
        if len(fields[key]) > MAX_PURPOSES:
            raise LeewayError(f"lists more than {MAX_PURPOSES} purposes")
        return [{**fields, key: purpose} for purpose in fields[key]]
    return [fields]


def policy_fields(policy: Policy) -> dict[str, str]:
    """A policy as the cells of a CSV row, under `COLUMNS`. `policy_from_fields` reads them."""
    return {
        "service": policy.service,
        "purpose": policy.purpose,
        "data": "|".join(sorted(policy.data or ())),
        "retention_days": _cell(days_to_plain(policy.retention_days)),
        "third_party": {True: "yes", False: "no", None: ""}[policy.third_party],
        "context": "|".join(f"{name}={value}" for name, value in sorted(policy.context.items())),
        "level": str(policy.level),
        "reward": _cell(policy.reward or 0),
        "source_id": policy.source_id or "",
    }


def field_values(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `Policy` that the fields give."""
    if not isinstance(fields, Mapping):
        raise LeewayError(f"a policy has fields such as purpose and data; found {quoted(fields)}")
    values = {}
    for name, key in field_keys(tuple(fields)).items():
        if fields[key] is None or fields[key] == "":
            values[name] = getattr(BLANK, name)
        else:
            with at(name):
                values[name] = PARSERS[name](fields[key])
    return values


def field_name(key: object) -> str:
    name = slug(re.sub("(?<=[a-z])(?=[A-Z])", "_", str(key)))
    return ALIASES.get(name, name)


@lru_cache(maxsize=64)
def field_keys(keys: tuple[Any, ...]) -> dict[str, Any]:
    """Map each field to the key that holds it.

    A key that looks like a misspelt field is refused, so that no part of a policy goes unread.
    """
    if len(keys) > MAX_FIELDS:
        raise LeewayError(f"more than {MAX_FIELDS} fields")
    found: dict[str, Any] = {}
    for key in keys:
        name = field_name(key)
        if name not in PARSERS:
            continue
        if name in found and found[name] != key:
            raise LeewayError(f"{quoted(found[name])} and {quoted(key)} are one field; keep one")
        found.setdefault(name, key)
    missing = PARSERS.keys() - found.keys() - {"source_id", "unconfirmed"}
    for key in keys:
        if key in found.values():
            continue
        # Data is often spread over several columns, so it is looked for even once it is found.
        meant = _fields_resembling(field_name(key), missing | {"data"})
        if meant:
            raise LeewayError(f"{quoted(key)} is not a field; did you mean {min(meant)}?")
    return found


def _fields_resembling(name: str, candidates: set[str]) -> list[str]:
    """The fields that an unknown name may have been meant for."""
    meant = re.findall(r"^(purpose|data)_?\d$", name)
    for field, pattern in TELLTALE_WORDS.items():
        if field in candidates and re.search(pattern, name):
            meant.append(field)
    return meant or get_close_matches(name, candidates, 1, 0.8)


def _text(value: Any) -> str:
    if type(value) is not int and not isinstance(value, str):
        raise LeewayError(f"{quoted(value)} is not text")
    return str(value)


def _purpose(value: Any) -> str:
    if isinstance(value, list) and len(value) != 1:
        raise LeewayError("a policy has one purpose; write a policy for each")
    return _text(value[0] if isinstance(value, list) else value)


def parse_terms(value: Any) -> frozenset[str] | None:
    """Read terms from a list, or from one cell such as `a|b`, `a, b` or `['a', 'b']`."""
    items = value if isinstance(value, list | tuple | set | frozenset) else [value]
    names = re.split(r"[|,;\n]", "|".join(map(_text, items)), maxsplit=MAX_DATA_TYPES)
    if len(names) > MAX_DATA_TYPES:
        raise LeewayError(f"lists more than {MAX_DATA_TYPES} data types")
    terms = frozenset(slug(as_text("a term", name.strip(" []{}'\""))) for name in names)
    return None if terms <= NOT_STATED else terms


def _number(value: Any) -> float:
    if isinstance(value, str):
        return parse_number(value.strip(" €$£") or "0")
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < 1e300:
        raise LeewayError(f"{quoted(value)} is not a number from 0 up")
    return value


def _retention(value: Any) -> float | None:
    if isinstance(value, str) or value == float("inf"):
        return parse_retention(str(value))
    return _number(value)


def _third_party(value: Any) -> bool | None:
    return None if slug(str(value)) in NOT_STATED else parse_flag(str(value))


def _context(value: Any) -> dict[str, str]:
    if isinstance(value, Mapping) and not any(isinstance(v, dict | list) for v in value.values()):
        return {name: fact for name, fact in value.items() if fact is not None}
    facts = [fact.partition("=") for fact in _text(value).split("|") if fact.strip()]
    if not all(sign for _, sign, _ in facts):
        raise LeewayError(f"{quoted(value)} is not of the form name=value|name=value")
    return {name: fact for name, _, fact in facts}


def _cell(number: float | str | None) -> str:
    """A number as a cell. 1.125 is written 1.1250, so that it cannot be read as 1,125."""
    return re.sub(r"^([1-9]\d*\.\d{3})$", r"\g<1>0", "" if number is None else str(number))


PARSERS: dict[str, Callable[[Any], Any]] = {
    "service": _text,
    "purpose": _purpose,
    "data": parse_terms,
    "retention_days": _retention,
    "third_party": _third_party,
    "context": _context,
    "level": _number,
    "reward": lambda value: 0 if slug(str(value)) in NOT_STATED else _number(value),
    "source_id": _text,
    "unconfirmed": lambda value: bool(parse_flag(str(value))),
}
COLUMNS = tuple(policy_fields(BLANK))

"""The IAB TCF Global Vendor List: one policy for each active vendor and purpose."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from ...common.errors import LeewayError, quoted
from ...common.words import count
from ..declaration import VENDOR_LIST
from ..policy import NO_PURPOSE, Policy
from .base import VAGUE, Source, as_list, as_name, as_object, mapping

NAME = "IAB TCF vendor list"
KIND = VENDOR_LIST
UNKNOWN = {  # how an id that is newer than our tables is named
    "purposes": "tcf_purpose_",
    "specialPurposes": "tcf_special_purpose_",
    "dataDeclaration": "tcf_data_category_",
    "specialFeatures": "tcf_special_feature_",
}
VERSION_FIELDS = ("gvlSpecificationVersion", "vendorListVersion")
NUMBER = re.compile("[0-9]{1,9}")


class Claim(NamedTuple):
    """A policy in the list's own numbers."""

    vendor: int
    kind: str  # "purposes" or "specialPurposes", which have ids of their own
    purpose: int


def claim(policy: Policy) -> Claim | None:
    """The vendor and purpose ids of a policy from a vendor list; None for any other policy."""
    if not (policy.third_party and NUMBER.fullmatch(policy.source_id or "")):
        return None
    ids = _ids(policy.purpose)
    return ids and Claim(int(policy.source_id or 0), *ids)


@lru_cache
def _ids(purpose: str) -> tuple[str, int] | None:
    for kind in ("purposes", "specialPurposes"):
        ids = {term: number for number, (term,) in mapping("tcf", kind).items()}
        number = ids.get(purpose) or purpose.removeprefix(UNKNOWN[kind])
        if number != purpose and NUMBER.fullmatch(number):
            return kind, int(number)
    return None


def recognises(source: Source) -> bool:
    top = as_object(source.documents[0]) if source.is_json else {}
    return not top.keys().isdisjoint(["vendors", "vendorListVersion", "gvlSpecificationVersion"])


def read(source: Source) -> Iterator[Policy]:
    vendors = source.documents[0].get("vendors")
    if not (vendors and isinstance(vendors, dict)):
        raise LeewayError("`vendors` must map each vendor's id to its entry (list version 2 or 3)")
    active = {key: vendor for key, vendor in vendors.items() if not _deleted(as_object(vendor))}
    if not active:
        raise LeewayError("every vendor in the list is deleted")
    numbers = (as_name(source.documents[0].get(name)) for name in VERSION_FIELDS)
    source.version = tuple(int(text) if NUMBER.fullmatch(text) else 0 for text in numbers)
    if deleted := len(vendors) - len(active):
        source.notes.append(f"Skipped {count(deleted, 'deleted vendor')}.")
    for key, vendor in active.items():
        yield from _policies(source, key, as_object(vendor))


def _deleted(vendor: dict[str, Any]) -> bool:
    try:
        date = datetime.fromisoformat(vendor["deletedDate"])
    except (KeyError, TypeError, ValueError):
        return False
    return date.replace(tzinfo=date.tzinfo or UTC) <= datetime.now(UTC)


def _policies(source: Source, key: str, vendor: dict[str, Any]) -> Iterator[Policy]:
    def terms(kind: str, *keys: str) -> dict[str, str]:
        known = mapping("tcf", kind)
        ids = [as_name(number) for key in (kind, *keys) for number in as_list(vendor.get(key))]
        for number in sorted(set(ids) - known.keys()):
            source.note(place, f"{quoted(number)} in {kind} is not a known id")
        return {n: known[n][0] if n in known else UNKNOWN[kind] + n for n in ids}

    def days(kind: str, number: str) -> float | None:
        table = retention.get(kind) or {}  # if it is odd, the standard time may be too short
        stated = table.get(number, retention.get("stdRetention")) if type(table) is dict else table
        if type(table) is dict and NUMBER.fullmatch(text := as_name(stated)):
            return int(text)
        if stated is not None:
            source.note(place, f"the retention {quoted(stated)} is not a number of days")
        return None

    place, name = f"Vendor {key}", as_name(vendor.get("name"))
    retention = as_object(vendor.get("dataRetention"))
    declared, features = terms("dataDeclaration"), terms("specialFeatures")
    data = frozenset([*declared.values(), *features.values()]) if declared else None
    if features and not declared and "dataRetention" in vendor:  # version 3, with data left out
        data = frozenset([*features.values(), VAGUE["data"]])
    uses = [
        (term, days(kind, number))
        for kind, *more in (("purposes", "legIntPurposes"), ("specialPurposes",))
        for number, term in terms(kind, *more).items()
    ]
    if not uses:
        source.note(place, "it names no purpose")
    for purpose, kept in uses or [(NO_PURPOSE, None)]:
        # A vendor is itself a third party to the site that the person visits.
        yield Policy(
            name or place,
            purpose,
            data,
            kept,
            third_party=True,
            source_id=key,
            service_id=f"tcf:{key}",
        )

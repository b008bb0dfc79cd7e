"""The Global Vendor List of IAB Europe's Transparency and Consent Framework (TCF).

Each active vendor gets a policy for each of its purposes, and one for the features by which it
follows a person across sources and devices.
"""

import html
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from ...common.errors import LeewayError, quoted
from ...common.words import count
from ..declaration import VENDOR_LIST
from ..details import Details, LegalBasis
from ..policy import NO_PURPOSE, Policy
from .base import VAGUE, Source, as_link, as_list, as_name, as_object, mapping

NAME = "IAB TCF vendor list"
KIND = VENDOR_LIST
UNKNOWN = {  # how an id that is newer than our tables is named
    "purposes": "tcf_purpose_",
    "specialPurposes": "tcf_special_purpose_",
    "dataDeclaration": "tcf_data_category_",
    "features": "tcf_feature_",
    "specialFeatures": "tcf_special_feature_",
}
ID_FIELDS = (*UNKNOWN, "legIntPurposes", "flexiblePurposes")
VERSION_FIELDS = ("gvlSpecificationVersion", "vendorListVersion")
NUMBER = re.compile("[0-9]{1,9}")
DEVICE_STORAGE = "device_storage"  # purpose 1
TRACKING = "cross_app_tracking"  # features 1 and 2
SECONDS_A_DAY = 86_400

FEATURE_REMARKS = {
    "1": "It combines this with data about you from other sources.",
    "2": "It links your devices, and those of your household.",
}
NO_SWITCH = "This has no switch of its own, and goes with the vendor's other uses."
RENEWED = "The cookie's time starts again whenever it is used."
OTHER_STORAGE = "It also uses storage other than cookies, and does not say for how long."


class Claim(NamedTuple):
    """A policy in the list's own numbers."""

    vendor: int
    kind: str  # "purposes" or "specialPurposes", which have ids of their own
    purpose: int


def vendor_id(policy: Policy) -> int | None:
    """The vendor's id in a policy from a vendor list, or in Leeway's own copy of one."""
    is_vendor = policy.third_party and NUMBER.fullmatch(policy.source_id or "")
    return int(policy.source_id or 0) if is_vendor else None


def claim(policy: Policy) -> Claim | None:
    """The vendor and purpose ids of a policy; None for a vendor's features or any other policy."""
    vendor, ids = vendor_id(policy), _ids(policy.purpose)
    return None if vendor is None or ids is None else Claim(vendor, *ids)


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
    return not top.keys().isdisjoint(["vendors", *VERSION_FIELDS])


def read(source: Source) -> Iterator[Policy]:
    top = source.documents[0]
    listed = top.get("vendors")
    if not (listed and isinstance(listed, dict)):
        raise LeewayError("`vendors` must map each vendor's id to its entry (list version 2 or 3)")
    entries = {key: as_object(entry) for key, entry in listed.items()}
    vendors = [_Vendor(source, key, entry) for key, entry in entries.items() if not _deleted(entry)]
    if not vendors:
        raise LeewayError("every vendor in the list is deleted")
    if deleted := len(listed) - len(vendors):
        source.notes.append(f"Skipped {count(deleted, 'deleted vendor')}.")
    source.version = tuple(_whole_number(top.get(name)) or 0 for name in VERSION_FIELDS)
    source.facts = {  # what a TC string needs beside the policies
        "tcf_policy_version": _whole_number(top.get("tcfPolicyVersion")),
        "flexible_purposes": {one.key: ids for one in vendors if (ids := one.flexible_purposes())},
        "special_features": {one.key: ids for one in vendors if (ids := one.special_features())},
    }
    for vendor in vendors:
        yield from vendor.policies()


class _Use(NamedTuple):
    purpose: str
    days: float | None
    legal_basis: LegalBasis | None
    remarks: tuple[str, ...] = ()


class _Vendor:
    def __init__(self, source: Source, key: str, entry: dict[str, Any]) -> None:
        self.source, self.key, self.entry = source, key, entry
        self.place = f"Vendor {key}"
        self.ids = {field: list(map(as_name, as_list(entry.get(field)))) for field in ID_FIELDS}

    def terms(self, table: str, number: str) -> tuple[str, ...]:
        if known := mapping("tcf", table).get(number):
            return known
        self.source.note(self.place, f"{quoted(number)} in {table} is not a known id")
        return (UNKNOWN[table] + number,)

    def all_terms(self, table: str) -> set[str]:
        return {term for number in self.ids[table] for term in self.terms(table, number)}

    def flexible_purposes(self) -> list[int]:
        """The purposes for which a site may choose either legal basis."""
        under_both = set(self.ids["purposes"]).intersection(self.ids["legIntPurposes"])
        ids = under_both.union(self.ids["flexiblePurposes"])
        return sorted(map(int, filter(NUMBER.fullmatch, ids)))

    def special_features(self) -> list[int]:
        return sorted(map(int, filter(NUMBER.fullmatch, self.ids["specialFeatures"])))

    def policies(self) -> Iterator[Policy]:
        name = html.unescape(as_name(self.entry.get("name"))) or self.place
        data, link, uses = self.data(), self.privacy_page(), self.uses()
        if not uses:
            self.source.note(self.place, "it names no purpose")
            uses = [_Use(NO_PURPOSE, None, None)]
        if TRACKING in self.all_terms("features"):
            uses.append(self.tracking(uses))
        for use in uses:
            yield Policy(
                name,
                use.purpose,
                data,
                use.days,
                third_party=True,  # a vendor is a third party to the site that the person visits
                source_id=self.key,
                service_id=f"tcf:{self.key}",
                details=_details(use, link),
            )
            link = None  # once is enough for a vendor

    def data(self) -> frozenset[str] | None:
        """The declared categories, and the data that its features take."""
        declared = self.all_terms("dataDeclaration")
        of_features = (self.all_terms("features") | self.all_terms("specialFeatures")) - {TRACKING}
        if of_features and not declared:
            declared = {VAGUE["data"]}
        return frozenset(declared | of_features) or None

    def uses(self) -> list[_Use]:
        bases: dict[str, LegalBasis] = dict.fromkeys(self.ids["purposes"], "consent")
        for number in self.ids["legIntPurposes"]:
            bases[number] = "legitimate_interest"
        uses = []
        for number, basis in bases.items():
            [purpose] = self.terms("purposes", number)
            if purpose == DEVICE_STORAGE:
                uses.append(self.device_storage(basis))
            else:
                uses.append(_Use(purpose, self.retention("purposes", number), basis))
        for number in dict.fromkeys(self.ids["specialPurposes"]):
            [purpose] = self.terms("specialPurposes", number)
            uses.append(_Use(purpose, self.retention("specialPurposes", number), "special_purpose"))
        return uses

    def retention(self, kind: str, number: str) -> float | None:
        retention = as_object(self.entry.get("dataRetention"))
        stated = table = retention.get(kind) or {}
        if isinstance(table, dict):  # if it is odd, the standard time may be too short
            stated = table.get(number, retention.get("stdRetention"))
            if (days := _whole_number(stated)) is not None:
                return days
        if stated is not None:
            self.source.note(self.place, f"the retention {quoted(stated)} is not a number of days")
        return None

    def device_storage(self, basis: LegalBasis) -> _Use:
        """The time on the device is the lifetime of the longest cookie."""
        age = as_name(self.entry.get("cookieMaxAgeSeconds"))
        # A cookie with an age of zero or less lasts for the session.
        days = max(int(age), 0) / SECONDS_A_DAY if re.fullmatch("-?[0-9]{1,18}", age) else None
        remarks = []
        if days and self.entry.get("cookieRefresh"):
            remarks.append(RENEWED)
        if self.entry.get("usesNonCookieAccess"):
            remarks.append(OTHER_STORAGE)
            days = days or None  # the other storage outlasts a session
        return _Use(DEVICE_STORAGE, days, basis, tuple(remarks))

    def tracking(self, uses: list[_Use]) -> _Use:
        """Features serve all of a vendor's purposes, so they last as long as the longest."""
        times = [use.days for use in uses if use.purpose != DEVICE_STORAGE]
        times = times or [self.retention("purposes", "")]
        days = None if None in times else max(time or 0 for time in times)
        bases = {use.legal_basis for use in uses}
        order: list[LegalBasis] = ["legitimate_interest", "consent", "special_purpose"]
        basis = next((basis for basis in order if basis in bases), None)
        remarks = [
            text for number, text in FEATURE_REMARKS.items() if number in self.ids["features"]
        ]
        return _Use(TRACKING, days, basis, (*remarks, NO_SWITCH))

    def privacy_page(self) -> str | None:
        """The English page, or else the first. Version 2 has only one."""
        pages = [as_object(page) for page in as_list(self.entry.get("urls"))]
        pages.sort(key=lambda page: page.get("langId") != "en")
        return as_link(pages[0].get("privacy") if pages else self.entry.get("policyUrl"))


def _details(use: _Use, link: str | None) -> Details:
    if link:
        return Details(use.legal_basis, remarks=use.remarks, link=link)
    return _shared_details(use.legal_basis, use.remarks)


@lru_cache(maxsize=64)  # Most uses have one of a few, and these tell nothing of the vendor.
def _shared_details(basis: LegalBasis | None, remarks: tuple[str, ...]) -> Details:
    return Details(basis, remarks=remarks)


def _whole_number(value: Any) -> int | None:
    if type(value) is int and 0 <= value < 10**9:
        return value
    text = as_name(value)
    return int(text) if NUMBER.fullmatch(text) else None


def _deleted(entry: dict[str, Any]) -> bool:
    try:
        date = datetime.fromisoformat(entry["deletedDate"])
    except (KeyError, TypeError, ValueError):
        return False
    return date.replace(tzinfo=date.tzinfo or UTC) <= datetime.now(UTC)

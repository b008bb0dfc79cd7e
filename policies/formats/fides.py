"""Fides system manifests: one policy for each privacy declaration and purpose."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...common.errors import LeewayError
from ...common.words import listing, slug
from ..details import Details
from ..order import longest
from ..policy import NO_PURPOSE, Policy
from ..vocabulary import Vocabulary
from .base import VAGUE, Source, as_link, as_list, as_name, as_object, legal_basis, mapping
from .tcf import DEVICE_STORAGE, RENEWED, SECONDS_A_DAY, TRACKING

NAME = "Fides system manifest"
KIND = "fides"
DECLARATIONS = "privacy_declarations"
MAX_KEY_PARTS = 8  # more than any key in our tables has
SPECIAL_CATEGORIES = frozenset(["sensitive", "health", "biometrics"])  # GDPR, Article 9
FEATURES = {  # the TCF's features, which Fides gives by their names in versions 2.0 and 2.2
    "match_and_combine_data_from_other_data_sources": TRACKING,
    "match_and_combine_offline_data_sources": TRACKING,
    "link_different_devices": TRACKING,
    "identify_devices_based_on_information_transmitted_automatically": "device_fingerprint",
    "receive_and_use_automatically_sent_device_characteristics_for_identification": (
        "device_fingerprint"
    ),
    "actively_scan_device_characteristics_for_identification": "device_fingerprint",
    "use_precise_geolocation_data": "precise_location",
}


def recognises(source: Source) -> bool:
    if source.is_web_page:  # it may carry the script of a Fides consent banner
        return False
    return any(re.search(f'{key}"? *+:', source.text) for key in ("fides_key", DECLARATIONS))


def read(source: Source) -> Iterator[Policy]:
    systems = [system for document in source.documents for system in _systems(source, document)]
    if not systems:
        raise LeewayError("a Fides manifest, but it has no `system` with privacy declarations")
    for number, fields in enumerate(systems, 1):
        yield from _System(source, number, as_object(fields)).policies()


def _systems(source: Source, document: Any) -> list[Any]:
    """A manifest has them under `system`. The Fides API gives them bare, or a page of `items`."""
    top = as_object(document)
    if "system" in top:
        return as_list(top["system"])
    if "items" in top and as_name(top.get("pages")) not in ("", "0", "1"):
        source.note("The file", "it is one page of several, so it lacks some systems")
    bare = as_list(top.get("items", document))
    return bare if any(DECLARATIONS in as_object(one) for one in bare) else []


class _System:
    def __init__(self, source: Source, number: int, fields: dict[str, Any]) -> None:
        self.source, self.fields = source, fields
        self.key = as_name(fields.get("fides_key"))
        self.name = as_name(fields.get("name")) or as_name(fields.get("legal_name")) or self.key
        self.place = self.name or f"System {number}"
        self.flows: dict[str, set[str]] = {}  # the data that goes to or comes from another system
        for flow in map(as_object, as_list(fields.get("egress")) + as_list(fields.get("ingress"))):
            data = self.flows.setdefault(as_name(flow.get("fides_key")), set())
            data |= self.categories(as_list(flow.get("data_categories")))

    def policies(self) -> list[Policy]:
        declarations = as_list(self.fields.get(DECLARATIONS))
        if not declarations and _flag(self.fields.get("processes_personal_data")) is False:
            self.source.note(self.place, "it declares that it handles no personal data")
            return []
        policies = [
            policy for fields in declarations or [{}] for policy in self.declared(as_object(fields))
        ]
        if _flag(self.fields.get("uses_profiling")):  # profiling "that has a legal effect"
            policies.append(self.across(policies, "assessment"))
        return self.with_cookies(policies)

    def declared(self, declaration: dict[str, Any]) -> Iterator[Policy]:
        features = set(map(self.feature, as_list(declaration.get("features"))))
        data = self.data(declaration, features - {TRACKING})
        retention = declaration.get("retention_period")
        days = None if retention is None else self.source.retention(self.place, as_name(retention))
        passed_on = self.passed_on(declaration)
        purposes: dict[str, bool | None] = {}
        for use in map(as_name, as_list(declaration.get("data_use")) or [""]):
            if not use:
                self.source.note(self.place, "a declaration names no use")
            for purpose in self.terms("purposes", use) if use else [NO_PURPOSE]:
                shares = bool(_nearest("third_party", use)) or purposes.get(purpose)
                purposes[purpose] = shares or passed_on
        if TRACKING in features:
            purposes.setdefault(TRACKING, passed_on)
        details = self.details(declaration)
        for purpose, third_party in purposes.items():
            yield Policy(
                self.name,
                purpose,
                data,
                days,
                third_party,
                source_id=self.key or None,
                details=details,
            )

    def terms(self, tree: str, key: str) -> tuple[str, ...]:
        return _nearest(tree, key) or (self.source.unknown(self.place, tree, key),)

    def categories(self, keys: list[Any]) -> set[str]:
        return {term for key in keys for term in self.terms("data", as_name(key))}

    def feature(self, name: Any) -> str:
        known = FEATURES.get(slug(as_name(name)))
        return known or self.source.unknown(self.place, "data", as_name(name))

    def data(self, declaration: dict[str, Any], of_features: set[str]) -> set[str]:
        listed = as_list(declaration.get("data_categories"))
        data = self.categories(listed + as_list(declaration.get("shared_categories"))) | of_features
        flows = as_list(declaration.get("egress")) + as_list(declaration.get("ingress"))
        data = data.union(*(self.flows.get(flow, ()) for flow in set(map(as_name, flows))))
        if _flag(declaration.get("processes_special_category_data")) or declaration.get(
            "special_category_legal_basis"
        ):
            branches = {Vocabulary.built_in().data.path(term)[-1] for term in data}
            if branches.isdisjoint(SPECIAL_CATEGORIES):  # it does not say which, so it may be any
                data |= SPECIAL_CATEGORIES
        if not listed:
            self.source.note(self.place, "a declaration lists no data")
            if data:
                data.add(VAGUE["data"])
        return data

    def passed_on(self, declaration: dict[str, Any]) -> bool | None:
        signs = [
            declaration.get("shared_categories"),
            declaration.get("third_parties"),
            self.fields.get("joint_controller_info"),
            slug(as_name(self.fields.get("system_type"))) == "third_party",
        ]
        return any(signs) or _flag(declaration.get("data_shared_with_third_parties"))

    def details(self, declaration: dict[str, Any]) -> Details:
        remarks = []
        if recipients := _names(declaration.get("third_parties")):
            remarks.append(f"Who gets the data: {recipients}.")
        if systems := _names(declaration.get("egress")):
            remarks.append(f"It sends the data to these systems: {systems}.")
        transfers = _flag(self.fields.get("does_international_transfers"))
        if transfers or self.fields.get("third_country_transfers"):
            remarks.append("It sends data to other countries.")
        if _flag(self.fields.get("exempt_from_privacy_regulations")):
            remarks.append("It claims to be exempt from privacy law.")
        basis = legal_basis("fides", slug(as_name(declaration.get("legal_basis_for_processing"))))
        return Details(
            basis, remarks=tuple(remarks), link=as_link(self.fields.get("privacy_policy"))
        )

    def across(self, policies: list[Policy], purpose: str) -> Policy:
        """A use that the system declares as a whole. It may draw on any of its declarations."""
        data = frozenset().union(*(policy.data or {VAGUE["data"]} for policy in policies))
        times = [policy.retention_days for policy in policies]
        days = None if None in times else max(map(longest, times))
        recipients = {policy.third_party for policy in policies}
        passed_on = True if True in recipients else None if None in recipients else False
        details = Details(link=policies[0].details.link)
        return Policy(
            self.name, purpose, data, days, passed_on, source_id=self.key or None, details=details
        )

    def with_cookies(self, policies: list[Policy]) -> list[Policy]:
        """Storage on the device lasts at least as long as the system's longest cookie."""
        age = as_name(self.fields.get("cookie_max_age_seconds"))
        days = int(age) / SECONDS_A_DAY if re.fullmatch("[0-9]{1,18}", age) else None
        flags = [
            _flag(self.fields.get(name)) for name in ("uses_cookies", "uses_non_cookie_access")
        ]
        if not (days or any(flags)):
            return policies
        storage = [policy for policy in policies if policy.purpose == DEVICE_STORAGE]
        others = [policy for policy in policies if policy.purpose != DEVICE_STORAGE]
        for policy in storage or [replace(self.across(policies, DEVICE_STORAGE), retention_days=0)]:
            kept = None if days is None else max(days, policy.retention_days or 0)
            details = policy.details
            if _flag(self.fields.get("cookie_refresh")):
                details = replace(details, remarks=(*details.remarks, RENEWED))
            others.append(replace(policy, retention_days=kept, details=details))
        return others


def _flag(value: Any) -> bool | None:
    return {"true": True, "yes": True, "false": False, "no": False}.get(as_name(value).casefold())


def _names(value: Any) -> str:
    return listing([name for name in map(as_name, as_list(value)) if name])[:200].rstrip(".")


def _nearest(table: str, key: str) -> tuple[str, ...]:
    """The terms of the key, or of its nearest known ancestor.

    `user` holds all personal data, so it says nothing about an unknown key below it.
    """
    modern = re.sub(r"^user\.(provided|derived)(\.(non)?identifiable)?\b", "user", key.casefold())
    parts = modern.split(".")[:MAX_KEY_PARTS]
    shortest = 2 if modern.startswith("user.") else 1
    for length in range(len(parts), shortest - 1, -1):
        if terms := mapping("fides", table).get(".".join(parts[:length])):
            return terms
    return ()

"""Apple privacy manifests (`PrivacyInfo.xcprivacy`): one policy for each purpose."""

import plistlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from xml.parsers.expat import ExpatError

from ...common.documents import check_size
from ...common.errors import LeewayError, quoted
from ...common.words import first_few, listing
from ..details import Details
from ..policy import NO_PURPOSE, Policy
from .base import Source, as_list, as_name, as_object, mapping, merged

NAME = "Apple privacy manifest"
KIND = "apple"
TYPE = "NSPrivacyCollectedDataType"
ENTRIES, PURPOSES = f"{TYPE}s", f"{TYPE}Purposes"
TRACKED, LINKED = f"{TYPE}Tracking", f"{TYPE}Linked"
TRACKING, DOMAINS, APIS = (
    "NSPrivacyTracking",
    "NSPrivacyTrackingDomains",
    "NSPrivacyAccessedAPITypes",
)
# What Apple means by tracking.
TRACKING_PURPOSES = ("cross_app_tracking", "personalised_ads", "ad_measurement", "data_sale")
TRACKING_REMARK = (
    "The app declares tracking, which Apple defines as targeted ads, measuring them, or giving "
    "data to data brokers. It does not say which."
)
NOT_LINKED = {"linked_to_you": "no"}  # as context, so that a yes does not extend to linked data
SHOWN_DOMAINS = 5
MAX_VALUES = 100_000
MAX_LIST = 100  # in an entry, or under a repeated key


def recognises(source: Source) -> bool:
    if source.is_json:  # as `plutil -convert json` writes it
        return bool(re.search(r'"NSPrivacy\w++"\s*+:', source.text))
    is_xml = source.text.lstrip().startswith("<") and not source.is_web_page
    return source.content.startswith(b"bplist") or (is_xml and "<plist" in source.text)


def read(source: Source) -> Iterator[Policy]:
    manifest = _load(source)
    entries = as_list(manifest.get(ENTRIES))
    misplaced = [one for one in as_list(manifest.get(APIS)) if TYPE in as_object(one)]
    policies = [
        policy
        for number, entry in enumerate(entries + misplaced, 1)
        for policy in _policies(source, f"Entry {number}", as_object(entry))
    ]
    domains = [name for name in map(as_name, as_list(manifest.get(DOMAINS))) if name]
    tracks = manifest.get(TRACKING, False) is not False or any(as_list(manifest.get(DOMAINS)))
    if tracks and not any(policy.purpose in TRACKING_PURPOSES for policy in policies):
        source.note("The manifest", "it declares tracking, but not with which data")
        policies += entry_policies([None], [], tracked=True, linked=True)
    if not _has_keys(source, "The manifest", manifest, {ENTRIES}, {TRACKING, DOMAINS, APIS}):
        policies.append(Policy())
    return (with_remarks(policy, domains) for policy in merged(policies))


def entry_policies(
    data: Sequence[str | None], purposes: Sequence[str | None], tracked: bool, linked: bool
) -> Iterator[Policy]:
    """The policies for one data type, in our terms. None stands for a blank."""
    for purpose in [*purposes, *(TRACKING_PURPOSES if tracked else ())]:
        passed_on = tracked or purpose == "third_party_ads" or None  # Apple asks about no others
        context = {} if linked or purpose in TRACKING_PURPOSES else NOT_LINKED
        terms = Policy("", purpose or NO_PURPOSE, None, None, passed_on, context)
        if any(data):
            yield replace(terms, data=set(filter(None, data)))
        if not all(data):
            yield terms


def with_remarks(policy: Policy, domains: Sequence[str] = ()) -> Policy:
    if policy.purpose not in TRACKING_PURPOSES:
        return policy
    remarks = [TRACKING_REMARK]
    if domains:
        shown = [domain[:100] for domain in first_few(domains, SHOWN_DOMAINS)]
        remarks.append(f"It tracks through {listing(shown)}.")
    return replace(policy, details=Details(remarks=tuple(remarks)))


def _policies(source: Source, place: str, entry: dict[str, Any]) -> Iterator[Policy]:
    if not entry:
        source.note(place, "it is empty")
        return iter([Policy()])
    data = _terms(source, place, "data", entry.get(TYPE))
    purposes = _terms(source, place, "purposes", entry.get(PURPOSES))
    if not _has_keys(source, place, entry, {TYPE, PURPOSES, TRACKED}, {LINKED}):
        purposes.append(None)
    tracked, linked = _is_set(entry.get(TRACKED, False)), _is_set(entry.get(LINKED, True))
    return entry_policies(data, purposes, tracked, linked)


def _is_set(flag: Any) -> bool:
    """Anything but a clear no counts as yes."""
    return as_name(flag).casefold() not in ("false", "no", "0")


def _terms(source: Source, place: str, tree: str, value: Any) -> list[str | None]:
    """Our terms for constants or their display names, with None for each blank."""
    terms: list[str | None] = []
    for name in map(as_name, _short(as_list(value)) or [""]):
        short = re.sub(f"^{TYPE}(Purpose)?", "", name)
        if known := mapping("apple", tree).get(re.sub(r"[\s-]", "", short).casefold()):
            terms += known
        elif short:
            terms.append(source.unknown(place, tree, short))
        else:
            source.note(place, f"it names no {'data type' if tree == 'data' else 'purpose'}")
            terms.append(None)
    return terms


def _has_keys(
    source: Source, place: str, found: dict[str, Any], needed: set[str], optional: set[str]
) -> bool:
    """Whether the keys are in order. A missing or misspelt one could hide anything."""
    strays, missing = found.keys() - needed - optional, needed - found.keys()
    if strays:
        source.note(place, f"the key {quoted(min(map(str, strays)))} does not belong there")
    elif missing:
        source.note(place, f"{min(missing)} is missing")
    return not (strays or missing)


def _short(values: list[Any]) -> list[Any]:
    if len(values) > MAX_LIST:
        raise LeewayError(f"a key holds more than {MAX_LIST} values")
    return values


class _Merging(dict[str, Any]):
    """A key that is repeated keeps all its values."""

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(
            key, _short(as_list(self[key]) + as_list(value)) if key in self else value
        )


def _load(source: Source) -> dict[str, Any]:
    manifest = source.documents[0] if source.is_json else _property_list(source)
    check_size(manifest, MAX_VALUES)
    if not isinstance(manifest, dict) or (manifest and "NSPrivacy" not in str([*manifest])):
        raise LeewayError(
            f"a property list, but not a privacy manifest: it has no {ENTRIES}; look for the "
            "app's PrivacyInfo.xcprivacy"
        )
    return manifest


def _property_list(source: Source) -> Any:
    content, kind = source.content, plistlib.FMT_BINARY
    if not content.startswith(b"bplist"):  # the text is decoded, so its declaration is out of date
        content = re.sub(r"^\s*<\?xml[^>]*>", "", source.text).encode()
        kind = plistlib.FMT_XML
        if content.count(b"<") > 2 * MAX_VALUES:
            raise LeewayError(f"holds more than {MAX_VALUES:,} values")
    try:  # plistlib refuses entity declarations
        return plistlib.loads(content, fmt=kind, dict_type=_Merging)
    except (
        ExpatError,
        ValueError,
        LookupError,
        AttributeError,
        TypeError,
        RecursionError,
    ) as error:
        raise LeewayError(f"not a valid property list: {error}") from error

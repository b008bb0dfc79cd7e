"""Corrects the policies that the readers of the first two formats made.

Those readers left out parts of what a file declared, and the file was not kept. So each stored
policy becomes the worst that today's reader could make of such a file, until it is read again.
A time that was not read counts as for ever, so that the true one will not show as a change for
the worse.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath

from ...policies import Details, Policy, Vocabulary, as_bad_as
from ...policies.declaration import VENDOR_LIST, Declaration
from ...policies.formats.apple import TRACKING_PURPOSES
from ...policies.formats.base import VAGUE, mapping
from ...policies.formats.tcf import DEVICE_STORAGE, TRACKING, claim
from ...policies.policy import NO_PURPOSE
from ...policies.services import Change, by_service

FORMAT = "stored by an earlier Leeway"
REMARK = (
    "An earlier Leeway read only part of this file, so the rest is taken at its worst. "
    "Check the file again for its exact terms."
)
OWN_SUFFIXES = (".json", ".yaml", ".yml")  # which an Apple or a Play file never has
TABLE_SUFFIXES = (".csv", ".tsv")
APPLE_PURPOSES = {"third_party_ads", "direct_marketing", "analytics", "personalisation"}
APPLE_PURPOSES |= {"app_functionality", "other_purposes", TRACKING, NO_PURPOSE}
PLAY_PURPOSES = {"app_functionality", "analytics", "communication", "security", "advertising"}
PLAY_PURPOSES |= {"personalisation", "account_management", NO_PURPOSE}
PLAY_BRANCHES = {"demographics", "financial", "activity"}  # what its "other" types were read as

# For a term that an old reader gave, what the same words of the file mean besides.
MORE_PURPOSES: Mapping[str, Mapping[str, Sequence[str]]] = {
    "apple": {"app_functionality": ["security", "customer_support"], TRACKING: TRACKING_PURPOSES},
    "play": {"security": ["legal_compliance"]},
    "dpv": {"service": ["direct_marketing", "data_sale"]},
    "fides": {"service": ["payment", "security", "product_improvement"]},
}
MORE_DATA: Mapping[str, Mapping[str, Sequence[str]]] = {
    VENDOR_LIST: {
        "user_id": mapping("tcf", "dataDeclaration")["5"],
        "browsing_history": mapping("tcf", "dataDeclaration")["6"],
        "user_input": mapping("tcf", "dataDeclaration")["7"],
    },
    "apple": {"genetic_data": ["other_health"], "body_movement": ["other_biometrics"]},
    "play": {"user_input": ["other_content"], "performance_data": ["other_technical"]},
    "dpv": {"messages": ["emails", "voice_recordings", "user_input"]},
    "fides": {"user_id": ["device_fingerprint"]},
}


def kind_of(file_name: str, policies: Sequence[Policy], is_alone: bool) -> str:
    """The kind of file that gave one service's policies, which was not stored with them.

    `is_alone` says that no other service came from the file. A file of the person's own that has
    just the shape of another kind is taken for that kind, which errs towards asking.
    """
    suffix = PurePath(file_name).suffix.casefold()
    if suffix in (".xcprivacy", ".plist"):
        return "apple"
    if suffix == ".jsonld":
        return "dpv"
    if any(policy.context or policy.reward or policy.level > 1 for policy in policies):
        return "own"
    if source_id := policies[0].source_id:
        return "own" if suffix in TABLE_SUFFIXES else "dpv" if ":" in source_id else "fides"
    if suffix in OWN_SUFFIXES or (suffix in TABLE_SUFFIXES and not is_alone):
        return "own"
    if suffix not in TABLE_SUFFIXES and all(map(_fits_apple, policies)):
        return "apple"
    return "play" if all(map(_fits_play, policies)) else "own"


def _fits_apple(policy: Policy) -> bool:
    is_silent = policy.retention_days is None and policy.third_party is not False
    return is_silent and policy.purpose in APPLE_PURPOSES


def _fits_play(policy: Policy) -> bool:
    known = set(policy.data or ()).intersection(Vocabulary.built_in().data)
    return (
        policy.purpose in PLAY_PURPOSES
        and policy.retention_days in (None, 0, 90)
        and known <= PLAY_BRANCHES.union(*mapping("play", "data").values())
    )


def corrected(kind: str, policies: Sequence[Policy]) -> list[tuple[Policy, int | None]]:
    """A source's policies at their worst, each with the position of the one that it replaces.

    A policy that is added has no position.
    """
    if kind not in AT_WORST:
        return [(policy, position) for position, policy in enumerate(policies)]
    found: list[tuple[Policy, int | None]] = []
    for position, old in enumerate(policies):
        details = Details(remarks=(REMARK,))
        policy = AT_WORST[kind](replace(old, data=_widened(kind, old), details=details))
        found.append((policy, position))
        for purpose in MORE_PURPOSES.get(kind, {}).get(policy.purpose, ()):
            if purpose != policy.purpose:
                third_party = purpose == "data_sale" or policy.third_party
                found.append((replace(policy, purpose=purpose, third_party=third_party), None))
    if kind == VENDOR_LIST:
        found += [(policy, None) for policy in _features([policy for policy, _ in found])]
    return found


def is_estimate(declaration: Declaration) -> bool:
    return declaration.format == FORMAT and declaration.kind in AT_WORST


def real_changes(
    changes: Sequence[Change], estimate: Declaration, vocabulary: Vocabulary
) -> list[Change]:
    """Of the differences between an estimate and a file, those that the estimate cannot explain."""
    guessed = {TRACKING}.union(*MORE_PURPOSES.get(estimate.kind, {}).values())
    earlier, real = by_service(estimate.policies), []
    for change in changes:
        policy = change.policy
        if change.kind == "dropped":
            is_real = policy.purpose not in guessed
        else:
            others = earlier.get(policy.service_key, ())
            is_real = not any(as_bad_as(other, policy, vocabulary) for other in others)
        if is_real:
            real.append(change)
    return real


def _widened(kind: str, policy: Policy) -> set[str]:
    data = set(policy.data or ())
    return data.union(*(MORE_DATA[kind].get(term, ()) for term in data))


def _vendor(policy: Policy) -> Policy:
    """Any vendor may identify devices passively. Version 2 lists lost their special features."""
    data = {*(policy.data or [VAGUE["data"], "precise_location"]), "device_fingerprint"}
    days = math.inf if policy.purpose == DEVICE_STORAGE else policy.retention_days
    details = policy.details
    if (ids := claim(policy)) and ids.kind == "specialPurposes":
        details = replace(details, legal_basis="special_purpose")
    return replace(policy, data=data, retention_days=days, details=details)


def _features(policies: Sequence[Policy]) -> Iterator[Policy]:
    """Any vendor may combine sources and link devices."""
    for policy in {policy.service_key: policy for policy in policies}.values():
        details = Details(remarks=(REMARK,))
        yield replace(policy, purpose=TRACKING, retention_days=math.inf, details=details)


def _play(policy: Policy) -> Policy:
    if policy.third_party:
        return replace(policy, retention_days=None)
    return replace(policy, third_party=None)


def _fides(policy: Policy) -> Policy:
    """Fields that were not read may have named any further data, or a recipient."""
    data = {*policy.data, VAGUE["data"]} if policy.data else None
    return replace(policy, data=data, third_party=policy.third_party or None)


def _dpv(policy: Policy) -> Policy:
    """As for Fides, and deleting may take any time."""
    return replace(_fides(policy), retention_days=math.inf)


AT_WORST: dict[str, Callable[[Policy], Policy]] = {
    VENDOR_LIST: _vendor,
    "apple": lambda policy: policy,
    "play": _play,
    "dpv": _dpv,
    "fides": _fides,
}

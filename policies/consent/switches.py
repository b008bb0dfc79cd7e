"""Which of a TC string's switches to turn on.

A string has a switch for each purpose and one for each vendor, once for consent and once for
legitimate interest. A vendor may use a purpose when both switches are on, so not every set of
verdicts can be expressed. We allow as many accepted pairs as can be allowed without any other.
"""

from collections import Counter
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from itertools import chain, combinations

from ..declaration import Declaration
from ..formats.tcf import claim, vendor_id
from ..policy import Policy

# The purposes that Leeway knows. The switch of a newer one stays off.
CONSENT_PURPOSES = frozenset(range(1, 12))
LEGITIMATE_INTEREST_PURPOSES = frozenset([2, 7, 8, 9, 10, 11])  # the TCF forbids it for the rest
SPECIAL_FEATURES = (1, 2)
NONE: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Switches:
    """The ids that are switched on, under the names that the TCF gives them."""

    purpose_consents: frozenset[int] = NONE
    vendor_consents: frozenset[int] = NONE
    purpose_legitimate_interests: frozenset[int] = NONE
    vendor_legitimate_interests: frozenset[int] = NONE
    special_feature_opt_ins: frozenset[int] = NONE
    disclosed_vendors: frozenset[int] = NONE
    granted_pairs: int = 0  # of a vendor and a purpose
    accepted_pairs: int = 0  # some of which no string can grant


@dataclass
class _Vendor:
    by_basis: dict[str | None, set[int]] = field(default_factory=dict)  # its purposes
    flexible: Set[int] = NONE  # a site may have these run under either basis
    special_features: Set[int] = NONE
    not_accepted: set[int] = field(default_factory=set)
    features_accepted: bool = True
    special_purposes_accepted: bool = True

    def accepted(self, basis: str | None) -> frozenset[int]:
        return frozenset(self.by_basis.get(basis, NONE) - self.not_accepted)

    def forbidden(self, basis: str) -> frozenset[int]:
        """The purposes whose switch must be off if this vendor's is on."""
        return frozenset(self.not_accepted & {*self.by_basis.get(basis, NONE), *self.flexible})


def choose_switches(vendor_list: Declaration, accepted: Set[Policy]) -> Switches:
    """The switches for a list, given which of its policies are accepted."""
    vendors = _vendors(vendor_list, accepted)
    # Ordinary features have no switch, so only the vendor's own can stop them.
    candidates = {number: one for number, one in vendors.items() if one.features_accepted}
    purposes, consenting, pairs = _best(candidates, "consent", CONSENT_PURPOSES)
    interests, interested, more_pairs = _best(
        candidates, "legitimate_interest", LEGITIMATE_INTEREST_PURPOSES
    )
    return Switches(
        purpose_consents=purposes,
        vendor_consents=consenting,
        purpose_legitimate_interests=interests,
        vendor_legitimate_interests=interested,
        special_feature_opt_ins=_special_features(vendors, consenting | interested),
        disclosed_vendors=frozenset(vendors),
        granted_pairs=pairs + more_pairs,
        accepted_pairs=sum(len(one.accepted(b)) for one in vendors.values() for b in one.by_basis),
    )


def _vendors(vendor_list: Declaration, accepted: Set[Policy]) -> dict[int, _Vendor]:
    vendors: dict[int, _Vendor] = {}
    for policy in vendor_list.policies:
        if (number := vendor_id(policy)) is None:
            continue
        if number not in vendors:
            vendors[number] = _Vendor(
                flexible=set(vendor_list.facts["flexible_purposes"].get(policy.source_id, ())),
                special_features=set(
                    vendor_list.facts["special_features"].get(policy.source_id, ())
                ),
            )
        vendor, ids, is_accepted = vendors[number], claim(policy), policy in accepted
        if ids is None:
            vendor.features_accepted &= is_accepted
        elif ids.kind == "specialPurposes":
            vendor.special_purposes_accepted &= is_accepted
        else:
            vendor.by_basis.setdefault(policy.details.legal_basis, set()).add(ids.purpose)
            if not is_accepted:
                vendor.not_accepted.add(ids.purpose)
    return vendors


def _best(
    vendors: Mapping[int, _Vendor], basis: str, switchable: frozenset[int]
) -> tuple[frozenset[int], frozenset[int], int]:
    """The purposes and vendors that grant most pairs under one legal basis, and how many.

    Once the purposes are chosen, each vendor's switch follows. There are at most 2,048 choices, so
    all are tried. Of equally good ones, the one with the fewest purposes wins.
    """
    profiles = {n: (one.accepted(basis), one.forbidden(basis)) for n, one in vendors.items()}
    tally = Counter(profile for profile in profiles.values() if profile[0])
    useful = sorted(switchable & NONE.union(*(accepted for accepted, _ in tally)))

    def pairs(on: frozenset[int]) -> int:
        return sum(
            vendor_count * len(accepted & on)
            for (accepted, forbidden), vendor_count in tally.items()
            if forbidden.isdisjoint(on)
        )

    choices = chain.from_iterable(combinations(useful, size) for size in range(len(useful) + 1))
    on = max(map(frozenset, choices), key=pairs)
    granted = frozenset(
        number
        for number, (accepted, forbidden) in profiles.items()
        if accepted & on and forbidden.isdisjoint(on)
    )
    return on, granted, pairs(on)


def _special_features(vendors: Mapping[int, _Vendor], switched_on: Set[int]) -> frozenset[int]:
    """A special feature's data is part of each of its vendor's policies, so the granted purposes
    are accepted with it. Special purposes run without any switch, and must be accepted too."""
    opt_ins = set()
    for feature in SPECIAL_FEATURES:
        users = {number: one for number, one in vendors.items() if feature in one.special_features}
        is_needed = not switched_on.isdisjoint(users)
        if is_needed and all(one.special_purposes_accepted for one in users.values()):
            opt_ins.add(feature)
    return frozenset(opt_ins)

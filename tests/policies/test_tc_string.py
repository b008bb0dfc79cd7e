"""A TC string grants only accepted pairs, and as many of them as any string could."""

import json
import random
from datetime import date
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tc_decoder import decode

from leeway.common.errors import LeewayError
from leeway.policies.consent import Switches, choose_switches, encode_tc_string
from leeway.policies.formats.tcf import claim
from leeway.policies.reading import read_content, read_file

HEAD = {"gvlSpecificationVersion": 3, "vendorListVersion": 106, "tcfPolicyVersion": 5}


def vendor_list(vendors, **head):
    entries = {str(number): {"dataDeclaration": [1]} | one for number, one in vendors.items()}
    return read_content(json.dumps(HEAD | head | {"vendors": entries}).encode(), "list")


def all_but(found, *refused):
    """The policies, without those for the given pairs of a vendor and our purpose."""
    return {one for one in found.policies if (int(one.source_id), one.purpose) not in refused}


def subsets(items):
    return [set(some) for size in range(len(items) + 1) for some in combinations(items, size)]


@given(st.data())
def test_no_other_choice_of_switches_grants_more(data):
    purposes = st.lists(st.integers(1, 4), min_size=1, unique=True)
    declared = dict(enumerate(data.draw(st.lists(purposes, min_size=1, max_size=4)), 1))
    found = vendor_list({number: {"purposes": ids} for number, ids in declared.items()})
    accepted = data.draw(st.sets(st.sampled_from(found.policies)))
    allowed = {(claim(one).vendor, claim(one).purpose) for one in accepted}

    def granted(vendors, on):
        return {(number, one) for number in vendors for one in declared[number] if one in on}

    choices = [granted(some, on) for some in subsets(declared) for on in subsets([1, 2, 3, 4])]
    switches = choose_switches(found, accepted)
    chosen = granted(switches.vendor_consents, switches.purpose_consents)
    assert chosen <= allowed
    assert len(chosen) == switches.granted_pairs == max(len(c) for c in choices if c <= allowed)


def test_a_flexible_purpose_is_refused_under_both_bases():
    flexible = {"purposes": [1], "legIntPurposes": [2], "flexiblePurposes": [2]}
    found = vendor_list({1: flexible, 2: {"purposes": [1, 2]}, 3: {"purposes": [1, 2]}})
    switches = choose_switches(found, all_but(found, (1, "basic_ads")))
    assert (switches.purpose_consents, switches.vendor_consents) == ({1, 2}, {2, 3})
    assert not switches.vendor_legitimate_interests


def test_a_vendor_whose_features_are_not_accepted_gets_no_switch():
    vendor = {"purposes": [1], "legIntPurposes": [7], "features": [2]}
    found = vendor_list({1: vendor, 2: vendor})
    switches = choose_switches(found, all_but(found, (1, "cross_app_tracking")))
    assert switches.vendor_consents == switches.vendor_legitimate_interests == {2}


@pytest.mark.parametrize(
    ("refused", "opt_ins"),
    [
        ([], {1}),
        ([(2, "device_storage")], {1}),
        ([(2, "device_storage"), (2, "fraud_prevention")], set()),
        ([(1, "device_storage"), (2, "device_storage")], set()),
    ],
)
def test_a_special_feature_is_on_only_if_all_that_it_would_serve_is_accepted(refused, opt_ins):
    vendor = {"purposes": [1], "specialPurposes": [1], "specialFeatures": [1]}
    found = vendor_list({1: vendor, 2: vendor, 3: {"purposes": [1]}})
    assert choose_switches(found, all_but(found, *refused)).special_feature_opt_ins == opt_ins


def test_the_iabs_decoder_reads_what_was_chosen(need):
    rng, found = random.Random(0), vendor_list({1: {"purposes": [1]}})

    def some(highest):
        share = rng.choice([0, 0.005, 0.5, 0.995, 1])
        return frozenset(number for number in range(1, highest + 1) if rng.random() < share)

    chosen = [Switches(*map(some, [11, 1500, 11, 1500, 2, 1500])) for _ in range(30)]
    strings = [encode_tc_string(one, found, 300, date(2026, 5, 4)) for one in chosen]
    for switches, fields in zip(chosen, decode(need, *strings), strict=True):
        assert fields == {
            "version": 2,
            "cmpId": 300,
            "vendorListVersion": 106,
            "policyVersion": 5,
            "isServiceSpecific": True,
            "consentLanguage": "EN",
            "created": "2026-05-04T00:00:00.000Z",
            "lastUpdated": "2026-05-04T00:00:00.000Z",
            "purposeConsents": sorted(switches.purpose_consents),
            "vendorConsents": sorted(switches.vendor_consents),
            "purposeLegitimateInterests": sorted(switches.purpose_legitimate_interests),
            "vendorLegitimateInterests": sorted(switches.vendor_legitimate_interests),
            "specialFeatureOptins": sorted(switches.special_feature_opt_ins),
            "vendorsDisclosed": sorted(switches.disclosed_vendors),
        }


def test_on_a_real_list_only_accepted_pairs_are_granted(shared, need):
    path = shared / "policies/tcf/vendor-list-v3-106.json"
    found, vendors = read_file(path), json.loads(path.read_text("utf-8"))["vendors"]
    accepted = {one for one in found.policies if (one.retention_days or 0) <= 400}
    allowed = {claim(one) for one in accepted}
    [fields] = decode(need, encode_tc_string(choose_switches(found, accepted), found, 300))
    granted = {
        (vendor, "purposes", purpose)
        for switch, key in (("Consents", "purposes"), ("LegitimateInterests", "legIntPurposes"))
        for vendor in fields[f"vendor{switch}"]
        for purpose in vendors[str(vendor)][key] + vendors[str(vendor)]["flexiblePurposes"]
        if purpose in fields[f"purpose{switch}"]
    }
    assert len(granted) > 1000 and granted <= allowed
    assert len(fields["vendorsDisclosed"]) == 902


@pytest.mark.parametrize(
    ("head", "vendor", "cmp_id", "message"),
    [
        ({}, 1, 1, "registered with IAB Europe"),
        ({}, 1, 4096, "from 2 to 4095"),
        ({}, 70_000, 300, "a vendor's id is 70000"),
        ({"gvlSpecificationVersion": 2, "tcfPolicyVersion": 2}, 1, 300, "retired version"),
        ({"vendorListVersion": None}, 1, 300, "no vendorListVersion"),
    ],
)
def test_what_no_valid_string_can_hold_is_refused(head, vendor, cmp_id, message):
    found = vendor_list({vendor: {"purposes": [1]}}, **head)
    with pytest.raises(LeewayError, match=message):
        encode_tc_string(choose_switches(found, set()), found, cmp_id)

"""What a format declares reaches the policy, so a hard limit stops it."""

import json
import plistlib
from pathlib import Path

import pytest

from leeway import Assistant, HardLimit, Preference
from leeway.policies import Vocabulary, breaks
from leeway.policies.formats.base import mapping
from leeway.policies.reading import read_content, read_file, read_policies

SAMPLES = Path(__file__).parent / "samples"
VOCABULARY = Vocabulary.built_in()
TYPE = "NSPrivacyCollectedDataType"


def stopped(policies, **limit):
    return [policy for policy in policies if breaks(policy, HardLimit(**limit), VOCABULARY)]


def read(document):
    return read_content(json.dumps(document).encode(), "file", "App").policies


@pytest.mark.parametrize(
    ("name", "limit"),
    [
        ("apple_tracking.xcprivacy", {"purpose": "personalised_ads"}),
        ("apple_tracking.xcprivacy", {"purpose": "ad_measurement"}),
        ("apple_tracking.xcprivacy", {"purpose": "data_sale"}),
        ("play_shared.csv", {"data": "name", "third_party": True}),
        ("play_shared.csv", {"data": "email_address", "retention_days": 90}),
        ("play_shared.csv", {"purpose": "legal_compliance"}),
        ("dpv_deletion.jsonld", {"purpose": "service", "retention_days": 759}),
        ("dpv_broad_term.jsonld", {"data": "emails"}),
        ("dpv_tracking.jsonld", {"purpose": "service", "third_party": True}),
        ("dpv_tracking.jsonld", {"purpose": "cross_app_tracking"}),
        ("dpv_tracking.jsonld", {"data": "interest_profile"}),
        ("fides_features.yml", {"data": "precise_location"}),
        ("fides_features.yml", {"data": "sensitive"}),
        ("fides_features.yml", {"data": "device_fingerprint"}),
    ],
)
def test_a_limit_stops_what_the_file_declares(name, limit):
    assert stopped(read_policies(SAMPLES / name), **limit)


def test_and_no_more_than_that():
    assert not stopped(read_policies(SAMPLES / "dpv_deletion.jsonld"), retention_days=760)
    assert not stopped(read_policies(SAMPLES / "play_shared.csv"), data="name", retention_days=90)
    assert not stopped(read_policies(SAMPLES / "dpv_broad_term.jsonld"), data="photos")


def test_other_wrappings_are_read():
    [policy] = read_policies(SAMPLES / "fides_api_page.json")
    assert (policy.purpose, policy.data) == ("advertising", {"email_address"})
    assert read_file(SAMPLES / "apple_manifest_as_json.xcprivacy").collects_nothing


# The TCF


@pytest.fixture(scope="module")
def list_106(shared):
    path = shared / "policies/tcf/vendor-list-v3-106.json"
    vendors = json.loads(path.read_text("utf-8"))["vendors"]
    return read_policies(path), {key: v for key, v in vendors.items() if "deletedDate" not in v}


@pytest.mark.parametrize(
    ("limit", "field", "ids"),
    [
        ({"data": "ad_interactions"}, "dataDeclaration", {6}),
        ({"data": "demographics"}, "dataDeclaration", {7}),
        ({"purpose": "cross_app_tracking"}, "features", {1, 2}),
    ],
)
def test_a_limit_stops_the_vendors_that_declare_it(list_106, limit, field, ids):
    policies, vendors = list_106
    declaring = {key for key, vendor in vendors.items() if ids & {*vendor[field]}}
    assert {policy.source_id for policy in stopped(policies, **limit)} == declaring


def test_no_vendor_passes_a_limit_on_fingerprints_or_long_cookies(list_106):
    policies, vendors = list_106
    fingerprints = {p.source_id for p in stopped(policies, data="device_fingerprint")}
    cookies = {p.source_id for p in stopped(policies, purpose="device_storage", retention_days=30)}
    for key, vendor in vendors.items():
        assert key in fingerprints or 3 not in vendor["features"]
        if 1 in vendor["purposes"] and (vendor["cookieMaxAgeSeconds"] or 0) > 30 * 86_400:
            assert key in cookies


def vendor(**fields):
    return read({"vendors": {"7": {"name": "Canal&#43;", "purposes": [1]} | fields}})


@pytest.mark.parametrize(
    ("age", "other_storage", "days"),
    [
        (31_536_000, False, 365),
        (31_536_000, True, 365),
        (63_072_000_000, False, 730_000),
        (0, False, 0),
        (-1, False, 0),
        (0, True, None),
        (None, True, None),
    ],
)
def test_the_time_on_the_device_is_the_cookies(age, other_storage, days):
    [policy] = vendor(
        cookieMaxAgeSeconds=age,
        usesNonCookieAccess=other_storage,
        dataRetention={"stdRetention": 9},
    )
    assert (policy.retention_days, bool(policy.details.remarks)) == (days, other_storage)


def test_version_2_keeps_its_special_features_and_hides_the_rest():
    [policy] = vendor(specialFeatures=[1])
    assert policy.data == {"precise_location", "other_data"}


def test_each_use_has_its_legal_basis():
    policies = vendor(legIntPurposes=[7], specialPurposes=[1], features=[2])
    assert {policy.purpose: policy.details.legal_basis for policy in policies} == {
        "device_storage": "consent",
        "ad_measurement": "legitimate_interest",
        "fraud_prevention": "special_purpose",
        "cross_app_tracking": "legitimate_interest",
    }
    assert policies[0].service == "Canal+"


def test_a_link_must_be_a_web_address():
    for address, link in (
        ("https://ads.example/p", "https://ads.example/p"),
        ("javascript:1", None),
    ):
        assert vendor(urls=[{"langId": "en", "privacy": address}])[0].details.link == link


# Apple and Google Play


def manifest(*types, linked=True):
    entry = {f"{TYPE}Tracking": False, f"{TYPE}Linked": linked, f"{TYPE}Purposes": ["Analytics"]}
    content = plistlib.dumps({f"{TYPE}s": [entry | {TYPE: TYPE + name} for name in types]})
    return read_content(content, "App").policies


@pytest.mark.parametrize("format", ["apple", "play"])
def test_what_is_left_over_holds_no_other_type(format):
    types = mapping(format, "data")
    for name in (name for name in types if "other" in name and "messages" not in name):
        covered = {low for term in types[name] for low in VOCABULARY.data.below(term)}
        others = {term for one in types if one != name for term in types[one]}
        assert covered & others <= {"music_files"}, name  # Play has two ids for audio files


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (manifest("OtherUsageData"), manifest("OtherUsageData", "BrowsingHistory")),
        (manifest("OtherFinancialInfo"), manifest("OtherFinancialInfo", "PaymentInfo")),
        (manifest("CrashData", linked=False), manifest("CrashData")),
    ],
)
def test_a_yes_does_not_cover_a_version_that_takes_more(before, after):
    assistant = Assistant()
    assistant.learn(before[0], "yes")
    assert [assistant.decide(one).verdict for one in before + after] == ["accept", "ask"]


def test_a_preference_holds_for_data_that_is_not_linked():
    assistant = Assistant([Preference("analytics", None, float("inf"), third_party=True)])
    assert assistant.decide(manifest("CrashData", linked=False)[0]).verdict == "accept"


# The DPV


def process(**facts):
    return read({"hasPurpose": "dpv:PaymentManagement", "hasPersonalData": "pd:Name"} | facts)


def test_dpv_any_storage_condition_counts_but_deletion_alone_sets_no_time():
    conditions = [{"hasDuration": "P1Y"}, {"@type": "dpv:StorageDuration", "hasDuration": "P1D"}]
    assert process(hasStorageCondition=conditions)[0].retention_days == 365
    deletion = {"@type": "dpv:StorageDeletion", "hasDuration": "P1D"}
    assert process(hasStorageCondition=deletion)[0].retention_days is None


@pytest.mark.parametrize(
    ("operation", "third_party"),
    [("dpv:Store", False), ("dpv:Share", True), ({"@type": "dpv:Share"}, True), ("ex:Odd", None)],
)
def test_dpv_processing_outweighs_the_recipients(operation, third_party):
    [policy] = process(hasRecipient="dpv:DataController", hasProcessing=operation)
    assert policy.third_party is third_party


def test_dpv_legal_basis_and_where_to_withdraw():
    control = {"dpv:isExercisedAt": "https://shop.example/consent"}
    [policy] = process(hasLegalBasis="eu-gdpr:A6-1-f", hasConsentControl=control)
    assert policy.details.legal_basis == "legitimate_interest"
    assert policy.details.link == "https://shop.example/consent"


def test_dpv_says_why_a_use_that_the_record_does_not_name_is_there():
    [sale] = stopped(read_policies(SAMPLES / "dpv_deletion.jsonld"), purpose="data_sale")
    assert "names ServiceProvision" in sale.details.remarks[0]


# Fides


def system(declared=None, **fields):
    declaration = {"data_use": "sales", "data_categories": ["user.name"], "retention_period": "9"}
    declaration |= {"data_shared_with_third_parties": False} | (declared or {})
    return read({"fides_key": "shop", "privacy_declarations": [declaration]} | fields)


@pytest.mark.parametrize(
    ("policies", "limit"),
    [
        (system(uses_profiling=True), {"purpose": "assessment"}),
        (
            system(cookie_max_age_seconds=10**8),
            {"purpose": "device_storage", "retention_days": 999},
        ),
        (system(system_type="Third Party"), {"third_party": True}),
        (system(joint_controller_info="Another Shop"), {"third_party": True}),
        (system({"features": ["Link different devices"]}), {"purpose": "cross_app_tracking"}),
        (
            system({"egress": ["crm"]}, egress=[{"fides_key": "crm", "data_categories": ["user"]}]),
            {"data": "health"},
        ),
    ],
)
def test_fides_fields_beside_the_categories(policies, limit):
    assert stopped(policies, **limit) and not stopped(system(), **limit)


def test_fides_named_special_categories_explain_the_flag():
    flagged = {"processes_special_category_data": True, "legal_basis_for_processing": "Contract"}
    [policy] = system(flagged | {"data_categories": ["user.health_and_medical"]})
    assert (policy.data, policy.details.legal_basis) == ({"health"}, "necessity")

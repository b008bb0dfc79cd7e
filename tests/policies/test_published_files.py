"""What each real file yields. Each line is `purpose data days third_party`; ? is unstated."""

from statistics import median

import pytest

from leeway.common.errors import LeewayError
from leeway.policies import Vocabulary
from leeway.policies.fields import policy_fields
from leeway.policies.formats import tcf
from leeway.policies.formats.base import mapping
from leeway.policies.reading import read_file, read_policies

YIELDS = """
apple/Amplitude-Swift.xcprivacy
  analytics app_interactions|coarse_location|device_id ? ?
apple/FitQuest.xcprivacy
  third_party_ads device_id ? yes
  cross_app_tracking device_id ? yes
  app_functionality health ? ?
apple/GoogleSignIn-iOS.xcprivacy
  app_functionality coarse_location|email_address|name|other_data|phone_number|user_id ? ?
  analytics activity|device_id|other_data|user_id ? ?
apple/GuardianConnect.xcprivacy
  not_stated ? ? ?
apple/PersonalAI.xcprivacy
  app_functionality address_book|health_and_fitness|precise_location|user_content|voice_recordings ? ?
apple/SwiftSDK.xcprivacy
  analytics app_interactions|device_id ? ?
  not_stated ? ? ?
apple/TOCropViewController.xcprivacy
  not_stated ? ? ?
apple/analytics-swift.xcprivacy
  not_stated device_id ? ?
  direct_marketing ad_interactions|app_name|app_version ? ?
apple/appcenter-sdk-apple.xcprivacy
  app_functionality crash_logs|device_id|performance_data|photos|technical|user_id|videos ? ?
apple/braintree-ios-drop-in.xcprivacy
  not_stated bank_account|credit_card ? ?
apple/bugsnag-cocoa.xcprivacy
  app_functionality app_interactions|crash_logs|device_id|other_data|user_id ? ?
apple/chartboost-mediation-ios-sdk.xcprivacy
  analytics ad_interactions|app_interactions|coarse_location|other_data ? ?
  app_functionality ad_interactions|app_interactions|other_data|support_requests ? ?
  third_party_ads ad_interactions|app_interactions|coarse_location|device_id|other_data|user_id ? yes
  analytics device_id|user_id ? yes
  app_functionality device_id|user_id ? yes
  cross_app_tracking device_id|user_id ? yes
apple/clevertap-ios-sdk.xcprivacy
  app_functionality device_id|user_id ? ?
  personalisation app_interactions|device_id|user_id ? ?
  analytics app_interactions ? ?
apple/constructorio-client-swift.xcprivacy
  analytics purchase_history|search_history|user_id ? ?
  personalisation purchase_history|search_history|user_id ? ?
apple/countly-sdk-ios.xcprivacy
  other_purposes crash_logs|device_id|performance_data ? ?
apple/ios_sdk.xcprivacy
  analytics app_interactions|device_id|device_name|device_type|purchase_history|user_id ? ?
  personalisation app_interactions|purchase_history|user_id ? ?
  app_functionality app_interactions|device_id|device_name|device_type ? ?
  third_party_ads ad_interactions ? yes
  direct_marketing ad_interactions ? yes
  cross_app_tracking ad_interactions ? yes
apple/klaviyo-swift-sdk.xcprivacy
  analytics app_interactions|device_id|user_id ? ?
  personalisation device_id|user_id ? ?
  direct_marketing device_id|user_id ? ?
apple/posthog-ios.xcprivacy
  analytics activity|app_interactions ? ?
apple/snowplow-ios-tracker.xcprivacy
  analytics app_interactions|device_id|precise_location|user_id ? ?
  app_functionality crash_logs|technical ? ?
apple/sqlcipher.xcprivacy
  not_stated ? ? ?
play/FairEmail.csv
  app_functionality address_book|documents|email_address|emails|music_files|name|photos|search_history|user_id|videos|voice_recordings ? no
  account_management email_address|name|user_id ? no
  analytics crash_logs|performance_data 0 no
play/GeoJournal.csv
  app_functionality app_interactions|coarse_location|email_address|performance_data|photos|precise_location|user_id ? no
  account_management email_address|user_id ? no
  analytics app_interactions|performance_data ? no
play/amnshield-android.csv
  app_functionality app_interactions|email_address|name|purchase_history|user_id|user_input ? no
  account_management email_address|name|purchase_history|user_id ? no
  app_functionality crash_logs|performance_data ? yes
  app_functionality installed_apps 0 no
play/upnext.csv
  analytics crash_logs|device_id|performance_data ? yes
dpv/w3c-guide-receipt-multiple.jsonld
  service ? ? ?
  analytics ? ? ?
dpv/w3c-guide-receipt-required.jsonld
  payment email_address 180 no
  identity_check government_id forever no
fides/fides__demo_system.yml
  product_improvement contact|device_id ? ?
  advertising device_id ? ?
fides/fides__sample_systems.yml
  product_improvement contact|device_id ? ?
  service other_data ? ?
  service contact|financial ? ?
  personalised_ads contact ? ?
  personalised_ads device_id ? ?
  service technical ? ?
fides/fides__systems.yml
  product_improvement contact|technical ? ?
  service ? ? ?
  service ? ? ?
fides/fidesdemo__flaskr_system.yml
  service other_data|technical ? ?
fides/fidesdemo__google_analytics_system.yml
  analytics browsing_history|device_id|location|technical ? ?
  analytics ip_address|location|other_data ? ?
fides/fidesdemo__mailchimp_system.yml
  service contact|other_data|technical ? ?
fides/fideslang__demo_system.yml
  product_improvement contact|device_id ? ?
  advertising device_id ? ?
"""  # noqa: E501
EXPECTED = {
    name: policies
    for name, *policies in (
        block.split("\t") for block in YIELDS.strip().replace("\n  ", "\t").splitlines()
    )
}
BROKEN = {"dpv/w3c-guide-record-full.jsonld": 25, "dpv/w3c-guide-record-required.jsonld": 22}
LISTS = {  # active vendors, policies
    "tcf/vendor-list-v2-51.json": (494, 3789),
    "tcf/vendor-list-v3-17.json": (691, 4935),
    "tcf/vendor-list-v3-45.json": (813, 5760),
    "tcf/vendor-list-v3-106.json": (902, 6814),
}


@pytest.fixture
def folder(shared):
    return shared / "policies"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_yields_its_policies(folder, name):
    rows = map(policy_fields, read_policies(folder / name))
    columns = ["purpose", "data", "retention_days", "third_party"]
    assert [" ".join(row[column] or "?" for column in columns) for row in rows] == EXPECTED[name]


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_with_its_line(folder, name):
    with pytest.raises(LeewayError, match=f"{name}: line {BROKEN[name]}, .*not valid JSON"):
        read_file(folder / name)


def test_the_other_files_are_not_taken_for_policies(folder):
    for path in folder.glob("*/*"):
        if f"{path.parent.name}/{path.name}" not in {*EXPECTED, *BROKEN, *LISTS}:
            with pytest.raises(LeewayError, match="not a policy file"):
                read_file(path)


@pytest.mark.parametrize("name", LISTS)
def test_a_vendor_list_yields_each_active_vendor(folder, name):
    declaration = read_file(folder / name)
    policies = declaration.policies
    assert (len({policy.source_id for policy in policies}), len(policies)) == LISTS[name]
    assert "deleted vendor" in declaration.notes[0]
    if "v2" in name:
        assert {(policy.data, policy.retention_days) for policy in policies} == {(None, None)}


def test_list_106_in_detail(folder):
    policies = read_policies(folder / "tcf/vendor-list-v3-106.json")
    claims = {tcf.claim(policy) for policy in policies}
    days = [policy.retention_days for policy in policies if policy.retention_days is not None]
    assert len(claims) == 6814
    assert sum(claim.kind == "purposes" for claim in claims) == 5317
    assert (median(days), max(days), min(days)) == (365, 4320, 0)
    assert not any(map(Vocabulary.built_in().unknown, policies))


def test_every_dpv_term_is_mapped(folder):
    for table, name in {"purposes": "purposes-2.3.csv", "data": "pd-2.3.csv"}.items():
        rows = (line.split(",") for line in (folder / "dpv" / name).read_text("utf-8").splitlines())
        terms = {row[0].strip('"').lower() for row in rows if row[1:2] in (["class"], ['"class"'])}
        assert len(terms) > 100
        assert terms - {"purpose"} <= mapping("dpv", table).keys()


def test_every_fides_key_has_a_mapped_ancestor(folder):
    for table, name in {"purposes": "data_uses.csv", "data": "data_categories.csv"}.items():
        lines = (folder / "fides" / name).read_text("utf-8").splitlines()[2:]
        assert {line.split(",")[0].split(".")[0] for line in lines} <= mapping(
            "fides", table
        ).keys()


def test_every_play_id_is_mapped(folder):
    rows = [
        line.split(",") for line in (folder / "play/upnext.csv").read_text("utf-8").splitlines()
    ]
    types = {row[1].lower() for row in rows if row[0].startswith("PSL_DATA_TYPES")}
    purposes = {row[1].lower() for row in rows if row[0].endswith("_PURPOSE")}
    assert (types, purposes) == ({*mapping("play", "data")}, {*mapping("play", "purposes")})

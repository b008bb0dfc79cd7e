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
  third_party_ads device_id ? yes not_linked
  cross_app_tracking device_id ? yes
  personalised_ads device_id ? yes
  ad_measurement device_id ? yes
  data_sale device_id ? yes
  app_functionality health ? ? not_linked
  security health ? ? not_linked
  customer_support health ? ? not_linked
apple/GoogleSignIn-iOS.xcprivacy
  app_functionality coarse_location|email_address|name|other_data|phone_number|user_id ? ?
  security coarse_location|email_address|name|other_data|phone_number|user_id ? ?
  customer_support coarse_location|email_address|name|other_data|phone_number|user_id ? ?
  analytics device_id|other_activity|other_data|user_id ? ?
apple/GuardianConnect.xcprivacy
  not_stated ? ? ?
apple/PersonalAI.xcprivacy
  app_functionality address_book|health_and_fitness|precise_location|user_content|voice_recordings ? ? not_linked
  security address_book|health_and_fitness|precise_location|user_content|voice_recordings ? ? not_linked
  customer_support address_book|health_and_fitness|precise_location|user_content|voice_recordings ? ? not_linked
apple/SwiftSDK.xcprivacy
  analytics app_interactions|device_id ? ? not_linked
  not_stated ? ? ?
apple/TOCropViewController.xcprivacy
  not_stated ? ? ?
apple/analytics-swift.xcprivacy
  not_stated device_id ? ?
  direct_marketing ad_interactions|app_name|app_version ? ? not_linked
apple/appcenter-sdk-apple.xcprivacy
  app_functionality crash_logs|device_details|device_id|other_technical|performance_data|photos|user_id|videos ? ? not_linked
  security crash_logs|device_details|device_id|other_technical|performance_data|photos|user_id|videos ? ? not_linked
  customer_support crash_logs|device_details|device_id|other_technical|performance_data|photos|user_id|videos ? ? not_linked
apple/braintree-ios-drop-in.xcprivacy
  not_stated bank_account|credit_card ? ? not_linked
apple/bugsnag-cocoa.xcprivacy
  app_functionality app_interactions|crash_logs|device_id|other_data|user_id ? ? not_linked
  security app_interactions|crash_logs|device_id|other_data|user_id ? ? not_linked
  customer_support app_interactions|crash_logs|device_id|other_data|user_id ? ? not_linked
apple/chartboost-mediation-ios-sdk.xcprivacy
  analytics ad_interactions|app_interactions|coarse_location|other_data ? ?
  app_functionality ad_interactions|app_interactions|other_data ? ?
  security ad_interactions|app_interactions|other_data ? ?
  customer_support ad_interactions|app_interactions|other_data ? ?
  third_party_ads ad_interactions|app_interactions|coarse_location|device_id|other_data|user_id ? yes
  app_functionality support_requests ? ? not_linked
  security support_requests ? ? not_linked
  customer_support support_requests ? ? not_linked
  analytics device_id|user_id ? yes
  app_functionality device_id|user_id ? yes
  security device_id|user_id ? yes
  customer_support device_id|user_id ? yes
  cross_app_tracking device_id|user_id ? yes
  personalised_ads device_id|user_id ? yes
  ad_measurement device_id|user_id ? yes
  data_sale device_id|user_id ? yes
apple/clevertap-ios-sdk.xcprivacy
  app_functionality device_id|user_id ? ?
  security device_id|user_id ? ?
  customer_support device_id|user_id ? ?
  personalisation app_interactions|device_id|user_id ? ?
  analytics app_interactions ? ?
apple/constructorio-client-swift.xcprivacy
  analytics purchase_history|search_history|user_id ? ? not_linked
  personalisation purchase_history|search_history|user_id ? ? not_linked
apple/countly-sdk-ios.xcprivacy
  other_purposes crash_logs|performance_data ? ? not_linked
  other_purposes device_id ? ?
apple/ios_sdk.xcprivacy
  analytics app_interactions|device_id|purchase_history|user_id ? ?
  personalisation app_interactions|purchase_history|user_id ? ?
  app_functionality app_interactions|device_id ? ?
  security app_interactions|device_id ? ?
  customer_support app_interactions|device_id ? ?
  third_party_ads ad_interactions ? yes
  direct_marketing ad_interactions ? yes
  cross_app_tracking ad_interactions ? yes
  personalised_ads ad_interactions ? yes
  ad_measurement ad_interactions ? yes
  data_sale ad_interactions ? yes
  analytics device_name|device_type ? ? not_linked
  app_functionality device_name|device_type ? ? not_linked
  security device_name|device_type ? ? not_linked
  customer_support device_name|device_type ? ? not_linked
apple/klaviyo-swift-sdk.xcprivacy
  analytics app_interactions|device_id|user_id ? ?
  personalisation device_id|user_id ? ?
  direct_marketing device_id|user_id ? ?
apple/posthog-ios.xcprivacy
  analytics app_interactions|other_activity ? ? not_linked
apple/snowplow-ios-tracker.xcprivacy
  analytics precise_location ? ? not_linked
  analytics app_interactions|device_id|user_id ? ?
  app_functionality crash_logs|device_details|other_technical ? ?
  security crash_logs|device_details|other_technical ? ?
  customer_support crash_logs|device_details|other_technical ? ?
apple/sqlcipher.xcprivacy
  not_stated ? ? ? not_linked
play/FairEmail.csv
  app_functionality address_book|documents|email_address|emails|music_files|name|photos|search_history|user_id|videos|voice_recordings ? ?
  account_management email_address|name|user_id ? ?
  analytics crash_logs|other_technical|performance_data 0 ?
play/GeoJournal.csv
  app_functionality app_interactions|coarse_location|email_address|performance_data|photos|precise_location|user_id ? ?
  account_management email_address|user_id ? ?
  analytics app_interactions|performance_data ? ?
play/amnshield-android.csv
  app_functionality app_interactions|email_address|name|other_content|purchase_history|user_id|user_input ? ?
  account_management email_address|name|purchase_history|user_id ? ?
  app_functionality crash_logs|performance_data ? yes
  app_functionality installed_apps 0 ?
play/upnext.csv
  analytics crash_logs|device_id|performance_data ? yes
dpv/w3c-guide-receipt-multiple.jsonld
  service ? ? ?
  direct_marketing ? ? ?
  data_sale ? ? yes
  analytics ? ? ?
dpv/w3c-guide-receipt-required.jsonld
  payment email_address 210 no
  identity_check government_id forever no
fides/fides__demo_system.yml
  product_improvement contact|device_id ? ?
  advertising device_id ? ?
fides/fides__sample_systems.yml
  product_improvement contact|device_id ? ?
  payment everything ? ?
  service everything ? ?
  security everything ? ?
  product_improvement everything ? ?
  payment contact|financial ? ?
  service contact|financial ? ?
  security contact|financial ? ?
  product_improvement contact|financial ? ?
  personalised_ads contact ? ?
  personalised_ads device_id ? ?
  payment other_technical|password ? ?
  service other_technical|password ? ?
  security other_technical|password ? ?
  product_improvement other_technical|password ? ?
fides/fides__systems.yml
  product_improvement contact|other_technical ? ?
  payment ? ? ?
  service ? ? ?
  security ? ? ?
  product_improvement ? ? ?
  payment ? ? ?
  service ? ? ?
  security ? ? ?
  product_improvement ? ? ?
fides/fidesdemo__flaskr_system.yml
  service everything ? ?
fides/fidesdemo__google_analytics_system.yml
  analytics app_interactions|browsing_history|device_id|location|other_technical|performance_data ? yes
  analytics everything ? yes
fides/fidesdemo__mailchimp_system.yml
  service everything ? yes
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
LISTS = {  # active vendors, pairs of vendor and purpose
    "tcf/vendor-list-v2-51.json": (494, 3789),
    "tcf/vendor-list-v3-17.json": (691, 4935),
    "tcf/vendor-list-v3-45.json": (813, 5760),
    "tcf/vendor-list-v3-106.json": (902, 6814),
}


def line(policy):
    row = policy_fields(policy)
    if len(policy.data or ()) > 20:  # Fides' bare `user`
        row["data"] = "everything"
    cells = [row[column] or "?" for column in ("purpose", "data", "retention_days", "third_party")]
    return " ".join(cells + ["not_linked"] * bool(policy.context))


@pytest.fixture
def folder(shared):
    return shared / "policies"


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_yields_its_policies(folder, name):
    assert list(map(line, read_policies(folder / name))) == EXPECTED[name]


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
    uses = [policy for policy in policies if policy.purpose != tcf.TRACKING]
    assert (len({policy.source_id for policy in policies}), len(uses)) == LISTS[name]
    assert "deleted vendor" in declaration.notes[0]
    if "v2" in name:
        assert all(map(Vocabulary.built_in().unknown, policies))
        assert {policy.retention_days for policy in policies} == {None}


def test_list_106_in_detail(folder):
    policies = read_policies(folder / "tcf/vendor-list-v3-106.json")
    claims = {tcf.claim(policy) for policy in policies} - {None}
    days = [policy.retention_days for policy in policies if policy.purpose != tcf.DEVICE_STORAGE]
    days = [time for time in days if time is not None]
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

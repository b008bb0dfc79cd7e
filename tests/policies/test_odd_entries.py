"""An odd entry never makes a service look better than it is."""

import json
import math
import plistlib
from pathlib import Path

import pytest

from leeway.common.errors import LeewayError
from leeway.policies import Policy, Vocabulary
from leeway.policies.formats import tcf
from leeway.policies.reading import read_content

TYPE = "NSPrivacyCollectedDataType"
ENTRY = {
    TYPE: f"{TYPE}CrashData",
    f"{TYPE}Tracking": False,
    f"{TYPE}Purposes": [f"{TYPE}PurposeAnalytics"],
}
FORM = (Path(__file__).parent / "samples" / "play.csv").read_text()


def read(content):
    content = json.dumps(content) if isinstance(content, dict) else content
    return read_content(content.encode() if isinstance(content, str) else content, "App")


def is_asked_about(declaration):
    return declaration.notes and any(map(Vocabulary.built_in().unknown, declaration.policies))


def manifest(*entries, **keys):
    return plistlib.dumps({f"{TYPE}s": list(entries), **keys})


@pytest.mark.parametrize(
    "odd",
    [
        {},
        "text",
        ENTRY | {TYPE: ""},
        ENTRY | {TYPE: "Weight"},  # a term of ours, but not of Apple's
        ENTRY | {TYPE: {"a": 1}},
        ENTRY | {f"{TYPE}Purposes": []},
        ENTRY | {f"{TYPE}Purposes": [f"{TYPE}PurposeAnalytics", "Research"]},
        ENTRY | {f"{TYPE}Traking": True},
    ],
)
def test_apple_odd_entry_is_asked_about_and_the_rest_is_read(odd):
    declaration = read(manifest(odd, ENTRY))
    assert is_asked_about(declaration)
    assert any("crash_logs" in (policy.data or ()) for policy in declaration.policies)


def test_apple_only_an_empty_array_declares_that_nothing_is_collected():
    assert read(manifest()).collects_nothing
    for content in (
        plistlib.dumps({}),
        plistlib.dumps({"NSPrivacyTracking": False}),
        manifest(NSPrivacyTracking=True),
        manifest(NSPrivacyTrackingDomains=["ads.example"]),
        manifest(NSPrivacyCollectedDatatypes=[ENTRY]),
    ):
        assert is_asked_about(read(content))


def test_apple_other_spellings_of_one_entry():
    again = f"</array><key>{TYPE}s</key><array/></dict>\n</plist>".encode()
    for content in (
        manifest(ENTRY | {TYPE: "Crash Data", f"{TYPE}Purposes": "Analytics"}),
        manifest(NSPrivacyAccessedAPITypes=[ENTRY]),
        manifest(ENTRY).replace(b"</array>\n</dict>\n</plist>", again),
        plistlib.dumps({f"{TYPE}s": [ENTRY]}, fmt=plistlib.FMT_BINARY),
    ):
        assert read(content).policies == [Policy("App", "analytics", {"crash_logs"})]


def test_apple_expansion_is_refused():
    bomb = []
    for _ in range(30):
        bomb = [bomb, bomb]
    for content, message in (
        ('<!DOCTYPE plist [<!ENTITY a "aa">]><plist><string>&a;</string></plist>', "entity"),
        ("<plist>" + "<array>" * 5000 + "</array>" * 5000 + "</plist>", "nested"),
        (plistlib.dumps({f"{TYPE}s": bomb}, fmt=plistlib.FMT_BINARY), "more than 100,000"),
        ("<plist>\n<dict></plist>", "line 2"),
    ):
        with pytest.raises(LeewayError, match=message):
            read(content)


@pytest.mark.parametrize(
    "form",
    [
        FORM.replace("PSL_PHONE,", "PSL_PHONE,true"),
        FORM.replace("PSL_PHONE,", "PSL_PHONE,maybe"),
        FORM.replace("PSL_ADVERTISING,true", "PSL_ADVERTISING,"),
        FORM.replace("PSL_ADVERTISING", "PSL_NEW"),
        FORM.replace("PSL_EMAIL", "PSL_DREAMS"),
        FORM.replace("true", ""),
        FORM[: FORM.index("PSL_DATA_TYPES")],
    ],
    ids=range(7),
)
def test_play_odd_form_is_asked_about(form):
    assert is_asked_about(read(form))


def test_play_says_when_nothing_is_collected_unless_it_lists_data():
    denial = FORM.replace("DATA,,true", "DATA,,false")
    assert read(denial.replace("true", "")).collects_nothing
    assert read(denial).policies == read(FORM).policies == read(FORM.split("\n", 1)[1]).policies


def test_play_ephemeral_does_not_cover_what_is_shared():
    ephemeral = FORM.replace("EPHEMERAL,,false", "EPHEMERAL,,TRUE")
    deleted = "PSL_SUPPORT_DATA_DELETION_BY_USER,DATA_DELETION_NO_AUTO_DELETED,true\n"
    assert [policy.retention_days for policy in read(ephemeral).policies] == [0, None]
    assert [policy.retention_days for policy in read(FORM + deleted).policies] == [90, None]


def record(**facts):
    process = {"hasPurpose": "dpv:Marketing", "hasPersonalData": "pd:Name"} | facts
    parties = {"dpv:hasDataController": "ex:Shop", "dpv:hasDataProcessor": {"@id": "ex:Host"}}
    return parties | {"dpv:hasProcess": {f"dpv:{key}": value for key, value in process.items()}}


@pytest.mark.parametrize(
    ("data", "terms"),
    [
        ({"@id": "https://w3id.org/dpv/pd#MentalHealth"}, {"disease_name", "other_health"}),
        ({"@type": ["dpv:PersonalData", "pd:Passport"]}, {"government_id"}),
        ({"@id": "ex:Id", "skos:broader": ["pd:Name", "pd:Picture"]}, {"name", "photos"}),
        ({"skos:broader": ["pd:Name", "ex:Secret"]}, {"name", "secret"}),
        ({"@id": "ex:Loop", "skos:broader": "ex:Loop"}, {"loop"}),
        ({"@list": ["pd:Name", "ex:Weight"]}, {"name", "unlisted_weight"}),
        (["pd:Name", {}], {"name", "other_data"}),
    ],
)
def test_dpv_terms(data, terms):
    assert [policy.data for policy in read(record(hasPersonalData=data)).policies] == [terms]


@pytest.mark.parametrize(
    ("recipients", "third_party"),
    [
        ([], None),
        (["ex:Shop", "ex:Host", "dpv:DataSubject"], False),
        (["ex:Shop", "ex:Broker"], True),
        ({"@id": "ex:Other", "@type": "dpv:DataController"}, True),
        ({"@id": "ex:Host", "@type": "dpv:ThirdParty"}, True),
    ],
)
def test_dpv_recipients(recipients, third_party):
    [policy] = read(record(hasRecipient=recipients)).policies
    assert (policy.service, policy.third_party) == ("Shop", third_party)


@pytest.mark.parametrize(
    ("durations", "days"),
    [
        (["P1M", {"@value": "P1Y"}], 366),
        (["P1M", "soon"], None),
        (["P0D"], 1),
        (["dpv:EndlessDuration"], math.inf),
        ([{"@type": "dpv:FixedOccurrencesDuration", "rdf:value": 3}], None),
        ([], None),
    ],
)
def test_dpv_retention(durations, days):
    storage = [{"@type": "dpv:StorageDuration", "dpv:hasDuration": one} for one in durations]
    deletion = {"@type": "dpv:StorageDeletion", "dpv:hasDuration": "P1D"}
    [policy] = read(record(hasStorageCondition=[deletion, *storage])).policies
    assert policy.retention_days == days


def test_dpv_references_are_followed_but_not_in_a_circle():
    graph = [
        {"@id": "ex:R", "hasDataController": "ex:C", "hasProcess": {"@id": "ex:P"}},
        {"@id": "ex:P", "hasPurpose": "ex:Letter", "hasPersonalData": "pd:Name"},
        {"@id": "ex:Letter", "skos:broader": "dpv:DirectMarketing"},
        {"@id": "ex:C", "hasName": "Shop"},
    ]
    expected = Policy("Shop", "direct_marketing", {"name"}, source_id="ex:C")
    assert read({"@graph": graph}).policies == [expected]
    graph[1]["hasProcess"] = ["ex:P", "ex:P"]
    with pytest.raises(LeewayError, match="circle"):
        read({"@graph": graph})


def system(**facts):
    declaration = {"data_use": "sales", "data_categories": ["user.name.first"]} | facts
    return {"system": [{"fides_key": "shop", "privacy_declarations": [declaration]}]}


@pytest.mark.parametrize(
    "facts",
    [
        {"third_parties": "Broker"},
        {"shared_categories": ["user.name"]},
        {"data_use": "third_party_sharing"},
    ],
)
def test_fides_any_sign_of_sharing_outweighs_a_no(facts):
    assert read(system(data_shared_with_third_parties=False, **facts)).policies[0].third_party


@pytest.mark.parametrize(
    "odd",
    [
        system(data_use="research"),
        system(data_use=None),
        system(data_categories=["user.name", None]),
        system(data_categories=[], shared_categories=["user.name"]),
        {"system": [{"fides_key": "shop", "privacy_declarations": []}]},
    ],
)
def test_fides_odd_declaration_is_asked_about(odd):
    assert is_asked_about(read(odd))


def test_fides_retired_keys_and_unreadable_retention():
    odd = system(
        data_categories="user.provided.identifiable.contact.email", retention_period="soon"
    )
    [policy], [note] = read(odd).policies, read(odd).notes
    assert (policy.data, policy.retention_days, "'soon'" in note) == ({"email_address"}, None, True)


def vendors(**facts):
    vendor = {"name": "Ads", "purposes": [1], "dataDeclaration": [1]} | facts
    return {"tcfPolicyVersion": 99, "vendors": {"7": vendor}}


@pytest.mark.parametrize(
    "facts",
    [
        {"purposes": [1, 12]},
        {"purposes": None},
        {"dataDeclaration": [1, 2008]},
        {"specialFeatures": [3]},
    ],
)
def test_tcf_odd_vendor_is_asked_about(facts):
    assert is_asked_about(read(vendors(**facts)))


def test_tcf_retention_location_and_ids():
    retention = {"stdRetention": 30, "purposes": {"2": 0, "3": -1}, "specialPurposes": {"1": 9}}
    facts = {"legIntPurposes": [1, 2, 3, 12], "specialPurposes": [1], "specialFeatures": [1]}
    policies = read(vendors(dataRetention=retention, deletedDate="2999-01-01", **facts)).policies
    assert [(*tcf.claim(policy), policy.retention_days) for policy in policies] == [
        (7, "purposes", 1, None),
        (7, "purposes", 2, 0),
        (7, "purposes", 3, None),
        (7, "purposes", 12, 30),
        (7, "specialPurposes", 1, 9),
    ]
    assert policies[0].data == {"ip_address", "precise_location"}
    assert tcf.claim(Policy("Shop", "basic_ads", third_party=True)) is None

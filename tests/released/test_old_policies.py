"""What the released readers stored is taken at its worst, and lost accepts are listed."""

import json
from pathlib import Path

import pytest

from leeway import HardLimit, Policy, Preference
from leeway.assistant.storage.export import import_person
from leeway.assistant.storage.old_policies import REMARK
from leeway.assistant.storage.search import search
from leeway.policies import Vocabulary

OLD = json.loads((Path(__file__).parent / "1-export.json").read_text("utf-8"))
ANYTHING = [
    Preference(purpose, None, float("inf"), True)
    for purpose in Vocabulary.built_in().purposes.children()
]


def upgraded(db, file_name, policy, limit):
    """A person for whom the released version had accepted one policy of a file."""
    key = f"tcf:{policy.source_id}" if "vendor" in file_name else "/app"
    row = {"service": key, "policy": policy.to_dict(), "source": file_name}
    stored = {"requests": [row | {"verdict": "accept", "was_accepted": False}]}
    settings = OLD["settings"] | {"preferences": [one.to_dict() for one in ANYTHING]}
    settings["limits"] = [limit.to_dict()]
    nothing = {"answers": [], "changes": {}, "history": []}
    return import_person(db, OLD | stored | nothing | {"settings": settings})


def vendor(purpose, data):
    return Policy("Ads", purpose, data, 0, True, source_id="7")


@pytest.mark.parametrize(
    ("file_name", "policy", "limit"),
    [
        ("vendor-list.json", vendor("device_storage", {"device_id"}), HardLimit(retention_days=30)),
        (
            "vendor-list.json",
            vendor("basic_ads", {"browsing_history"}),
            HardLimit("ad_interactions"),
        ),
        ("vendor-list.json", vendor("basic_ads", {"user_input"}), HardLimit("demographics")),
        ("vendor-list.json", vendor("basic_ads", {"ip_address"}), HardLimit("device_fingerprint")),
        ("vendor-list-v2.json", vendor("basic_ads", None), HardLimit("precise_location")),
        ("App.csv", Policy("App", "analytics", {"name"}, 90, False), HardLimit(third_party=True)),
        ("upload", Policy("App", "analytics", {"name"}, 90, True), HardLimit(retention_days=90)),
        ("r.jsonld", Policy("App", "payment", {"name"}, 30, False), HardLimit(retention_days=30)),
        ("r.json", Policy("App", "payment", {"messages"}, source_id="ex:A"), HardLimit("emails")),
        (
            "s.yml",
            Policy("App", "payment", {"user_id"}, source_id="a"),
            HardLimit("device_fingerprint"),
        ),
    ],
)
def test_an_accept_that_rested_on_a_narrow_reading_is_withdrawn(db, file_name, policy, limit):
    me = upgraded(db, file_name, policy, limit)
    [lost] = search(me, show="reversed").held
    assert (lost.policy.purpose, lost.verdict) == (policy.purpose, "reject")
    assert REMARK in lost.policy.details.remarks


@pytest.mark.parametrize(
    ("file_name", "policy", "purpose"),
    [
        ("vendor-list.json", vendor("basic_ads", {"ip_address"}), "cross_app_tracking"),
        ("a.xcprivacy", Policy("App", "cross_app_tracking", {"name"}, None, True), "data_sale"),
    ],
)
def test_a_use_that_was_left_out_is_added(db, file_name, policy, purpose):
    me = upgraded(db, file_name, policy, HardLimit(purpose=purpose))
    assert [one.policy.purpose for one in me.sources.held() if one.verdict == "reject"] == [purpose]


@pytest.mark.parametrize("file_name", ["mine.csv", "mine.yaml", "upload", "The form"])
def test_a_persons_own_policy_stays_as_it_was(db, file_name):
    policy = Policy("App", "analytics", {"name"}, 30, False)
    [held] = upgraded(db, file_name, policy, HardLimit(third_party=True)).sources.held()
    assert (held.policy, held.verdict, held.is_news) == (policy, "accept", False)


def test_a_stored_special_purpose_is_not_asked_about(db):
    me = upgraded(db, "vendor-list.json", vendor("fraud_prevention", None), HardLimit("health"))
    assert "fraud_prevention" not in [question.terms.purpose for question in me.inbox()]

"""Sources that bring new versions."""

import json
from dataclasses import replace

import pytest
from stored_person import SHOP, WISH, check, held, verdict

from leeway import HardLimit, LeewayError, Policy, Preference
from leeway.assistant.storage.export import export_person
from leeway.assistant.storage.history import Filter
from leeway.assistant.storage.review import OlderVersionError
from leeway.assistant.storage.search import search
from leeway.policies.declaration import Declaration
from leeway.policies.reading import read_examples, read_file

VENDOR = Policy("Vendor", "basic_ads", {"device_id"}, 30, True, source_id="12", service_id="tcf:12")


def vendor_list(*policies, version=1):
    return Declaration("a list", list(policies), kind="tcf", version=(3, version))


@pytest.fixture(scope="module")
def lists(shared):
    folder = shared / "policies/tcf"
    return {n: read_file(folder / f"vendor-list-v3-{n}.json") for n in (17, 45, 106)}


@pytest.mark.parametrize(
    ("change", "kind", "after_yes", "after_no"),
    [
        ({"retention_days": 30}, "better", "accept", "ask"),
        ({"data": {"name"}}, "better", "accept", "ask"),
        ({"retention_days": 91}, "worse", "ask", "reject"),
        ({"retention_days": None}, "worse", "ask", "reject"),
        ({"third_party": None}, "worse", "ask", "reject"),
        ({"data": None}, "worse", "ask", "ask"),
        ({"data": SHOP.data | {"income"}}, "worse", "ask", "reject"),
        ({"data": {"name", "income"}}, "worse", "ask", "ask"),
        ({"context": {"linked": "yes"}}, "worse", "ask", "ask"),
    ],
)
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_new_version_is_compared_and_decided(me, change, kind, after_yes, after_no, answer):
    check(me, SHOP)
    me.learn(SHOP, answer)
    [decision], [found] = check(me, replace(SHOP, **change))
    assert (found.kind, decision.verdict) == (kind, after_yes if answer == "yes" else after_no)
    assert held(me) == [decision.policy]
    is_lost = answer == "yes" and kind == "worse"
    assert [one.policy for one in me.sources.news()] == [decision.policy] * is_lost


def test_dropping_one_of_two_policies_for_a_purpose_is_reported(me):
    other = replace(SHOP, data={"income"})
    check(me, SHOP, other)
    assert check(me, SHOP).changes == [("dropped", other, None)]


def test_reading_a_file_again_keeps_what_last_changed(me):
    worse = replace(SHOP, third_party=True)
    for policy in (SHOP, worse, worse):
        changes = check(me, policy).changes
    assert changes == []
    assert me.sources.changes(me.assistant.vocabulary) == {"name:shop": [("worse", worse, SHOP)]}


def test_accepts_that_a_newer_vendor_list_loses_are_listed(me, lists):
    me.state([Preference("analytics", None, 365, True)])
    before = {(d.policy.service_key, d.policy.purpose): d for d in me.check(lists[45], "45")[0]}
    decisions, changes = me.check(lists[106], "106")
    lost = {
        d.policy
        for d in decisions
        if (old := before.get((d.policy.service_key, d.policy.purpose)))
        and old.verdict == "accept" != d.verdict
    }
    assert lost and set(search(me, show="reversed").policies) == lost
    assert {record.policy for record in me.history.records(Filter(kind="withdrawn"))} == lost
    worse = {change.policy for change in changes if change.kind in ("new", "worse")}
    assert lost < worse == set(search(me, show="worse").policies)
    assert set(held(me)) == set(lists[106].policies)
    me.acknowledge()
    assert me.sources.news() == []


def test_an_older_vendor_list_needs_a_confirmation(me, lists):
    me.check(lists[106], "106")
    with pytest.raises(OlderVersionError, match=r"version 3\.17, and you hold the newer .* 3\.106"):
        me.check(lists[17], "17")
    me.check(read_examples(), "Examples")
    assert me.sources.names() == ["106", "Examples"]
    me.check(lists[17], "17", replace_newer=True)
    assert me.sources.names() == ["17", "Examples"]


def test_of_two_lists_read_together_the_newer_is_kept(me):
    newer = replace(VENDOR, retention_days=90)
    me.check([vendor_list(newer, version=2), vendor_list(VENDOR)], "folder")
    assert held(me) == [newer]


def test_a_vendor_is_known_by_its_id(me):
    me.check(vendor_list(VENDOR), "list")
    me.learn(VENDOR, "yes")
    stranger = replace(VENDOR, service="Stranger", service_id=None)
    namesake = replace(VENDOR, service_id="vendor.example")
    renamed, by_hand = replace(VENDOR, service="New name"), replace(VENDOR, service_id=None)
    found = [verdict(me, policy) for policy in (stranger, namesake, renamed, by_hand)]
    assert found == ["ask", "ask", "accept", "accept"]


def test_an_apps_play_file_and_apple_file_are_both_kept(me):
    apple = replace(SHOP, purpose="analytics")
    me.check(Declaration("", [SHOP], kind="play"), "play.csv")
    assert me.check(Declaration("", [apple], kind="apple"), "app.xcprivacy").changes == []
    assert held(me) == [SHOP, apple]


def test_files_of_one_name_are_removed_one_by_one(me):
    for name in "AB":
        me.check(Declaration("", [replace(SHOP, service=f"App {name}")], kind="apple"), "Privacy")
    assert me.sources.names() == ["Privacy (App A)", "Privacy (App B)"]
    me.remove_source("Privacy (App A)")
    assert [policy.service for policy in held(me)] == ["App B"]


@pytest.mark.parametrize("name", ["tcf:12", "VENDOR"])
def test_one_vendor_is_removed_with_its_history(me, name):
    other = replace(VENDOR, service="Other", source_id="13", service_id="tcf:13")
    me.check(vendor_list(VENDOR, other), "list")
    me.check(vendor_list(replace(VENDOR, retention_days=90), other, version=2), "list")
    kept = me.history.records("other")
    me.remove_service(name)
    assert (held(me), me.history.records()) == ([other], kept)
    assert "tcf:12" not in json.dumps(export_person(me))
    with pytest.raises(LeewayError, match="nothing is stored"):
        me.remove_service(name)


def test_a_removed_source_leaves_nothing_in_the_export_or_the_file(me, db):
    me.state([WISH, HardLimit(purpose="advertising")])
    for days in (90, 60, 400):
        check(me, replace(SHOP, service="Old Curiosity", retention_days=days))
    me.remove_source(*me.sources.names())
    assert "Curiosity" not in json.dumps(export_person(me))
    assert db.run("SELECT * FROM declarations") == []


def test_a_typed_request_replaces_the_last_for_its_purpose(me):
    me.state([WISH])
    me.enter(SHOP)
    [decision], [change] = me.enter(replace(SHOP, third_party=True))
    assert (held(me), change.kind) == ([decision.policy], "worse")


def test_a_thousand_changed_rows_of_one_purpose_stay_small(me, db):
    for extra in (0, 1000):
        check(me, *(replace(SHOP, retention_days=days + extra) for days in range(1000)))
    assert len(me.sources.changes(me.assistant.vocabulary)["name:shop"]) == 1000
    assert db.run("PRAGMA page_count")[0][0] * db.run("PRAGMA page_size")[0][0] < 300_000

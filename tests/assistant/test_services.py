"""Who a rule or an answer reaches, and what is kept of a service."""

import json
import plistlib
from dataclasses import replace

import pytest
from stored_person import SHOP, WISH, check

from leeway import Assistant, HardLimit, LeewayError, Policy, Preference, read_policies
from leeway.assistant.storage.export import export_person
from leeway.assistant.storage.history import Filter
from leeway.policies.declaration import Declaration
from leeway.policies.reading import read_content
from leeway.policies.stated import limits_from_fields

SITE = replace(SHOP, service="Ökobank", service_id="ökobank.de")
VENDOR = replace(SHOP, source_id="755", service_id="tcf:755")
NOTHING = Declaration("", [], kind="apple", service="Shop")


def vendor_list(number, *vendors):
    policies = [Policy(f"Vendor {one}", "analytics", service_id=f"tcf:{one}") for one in vendors]
    return Declaration("", policies, kind="tcf", version=(3, number))


@pytest.mark.parametrize(
    ("named", "policy"),
    [
        (SHOP.service_key, SHOP),
        ("shop", replace(SHOP, service="Sh\u200bop\0")),
        ("ökobank.de", SITE),
        ("www.Ökobank.de", SITE),
        ("https://konto.ökobank.de:443/privacy?a=b", SITE),
        ("TCF:755", VENDOR),
        ("tcf:755", replace(VENDOR, service_id=None)),  # as read back from a table of results
    ],
)
def test_a_limit_finds_its_service_however_it_is_named(named, policy):
    assistant = Assistant([WISH], limits=[HardLimit(service=named)])
    assert assistant.decide(policy).rule == "hard_limit"
    other = replace(SHOP, service="Bank", service_id="bank.de")
    assert assistant.decide(other).verdict == "accept"


def test_a_preference_takes_the_id_that_leeway_gives_out():
    assistant = Assistant([replace(WISH, service=SHOP.service_key)])
    assert assistant.decide(SHOP).verdict == "accept"
    assert assistant.decide(SITE).verdict == "ask"


def test_a_misspelt_exception_is_refused(me):
    wish = Preference("analytics", None, 365, True, except_data={"helth"})
    with pytest.raises(LeewayError, match="did you mean health"):
        Assistant([wish])
    with pytest.raises(LeewayError, match="did you mean health"):
        me.configure(preferences=[wish])


def test_services_without_names_do_not_share_a_yes():
    nameless, with_id = SHOP.anonymous(), replace(SHOP, service="", service_id="shop.com")
    for said, other in [(nameless, with_id), (with_id, nameless)]:
        assistant = Assistant()
        assistant.learn(said, "yes")
        assert [one.verdict for one in assistant.decide_many([said, other])] == ["accept", "ask"]


def test_a_yes_to_one_apps_manifest_does_not_reach_another_apps(tmp_path):
    def manifest(*kinds):
        purposes = ["NSPrivacyCollectedDataTypePurposeAnalytics"]
        collected = [
            {
                "NSPrivacyCollectedDataType": f"NSPrivacyCollectedDataType{kind}",
                "NSPrivacyCollectedDataTypePurposes": purposes,
            }
            for kind in kinds
        ]
        path = tmp_path / "PrivacyInfo.xcprivacy"
        path.write_bytes(plistlib.dumps({"NSPrivacyCollectedDataTypes": collected}))
        return read_policies(path)[0]

    assistant = Assistant()
    assistant.learn(manifest("Health", "Name"), "yes")
    assert assistant.decide(manifest("Health", "Name")).verdict == "accept"
    assert assistant.decide(manifest("Health")).verdict == "ask"


def test_an_app_that_starts_to_collect_is_reported(me):
    me.check(NOTHING, "app")
    checked = me.check(replace(NOTHING, policies=[SHOP], service=""), "app")
    assert [(change.kind, change.policy) for change in checked.changes] == [("new", SHOP)]
    assert me.sources.changes(me.assistant.vocabulary) == {SHOP.service_key: checked.changes}
    assert [one.policy for one in me.sources.news() if one.was_accepted] == [SHOP]


def test_collecting_nothing_is_fine_unless_the_service_is_ruled_out():
    others = [HardLimit(data="health"), HardLimit(third_party=True), HardLimit(retention_days=0)]
    assert Assistant(limits=others).verdict_on(NOTHING, []) == "accept"
    assert Assistant(limits=[HardLimit(service="shop")]).verdict_on(NOTHING, []) == "reject"


def test_decisions_on_an_outdated_list_are_on_record_too(me):
    checked = me.check([vendor_list(2, 1, 2), vendor_list(1, 1, 3)], "lists")
    assert me.history.count(Filter(kind="decided")) == len(checked.decisions) == 4
    assert [one.policy.service for one in me.sources.held()] == ["Vendor 1", "Vendor 2"]


def test_a_service_that_is_only_in_the_past_can_be_removed(me):
    me.check(vendor_list(1, 1, 2), "list")
    me.check(vendor_list(2, 1), "list")
    me.recommend(Policy("Supplier", "energy_saving", {"electricity_usage"}))
    check(me, SHOP)
    for name in ("Vendor 2", "Supplier"):
        me.remove_service(name)
        assert name.casefold() not in json.dumps(export_person(me)).casefold()
    assert [one.policy.service for one in me.sources.held()] == ["Vendor 1", "Shop"]


def test_an_export_does_work_in_proportion_to_the_history(me):
    def steps_after(start, end):
        for number in range(start, end):
            me.decide(replace(SHOP, service=f"Shop {number}"))
        steps = []
        me.db._connection.set_progress_handler(lambda: steps.append(1), 100)
        export_person(me)
        me.db._connection.set_progress_handler(None, 0)
        return len(steps)

    assert 3 * steps_after(0, 50) > steps_after(50, 100)


@pytest.mark.parametrize("word", ["any", "Any", "*"])
def test_a_limit_for_any_service_holds_for_all(word):
    assert limits_from_fields({"service": word, "data": "health"}) == [HardLimit(data="health")]


def test_a_name_that_is_not_text_is_refused():
    with pytest.raises(LeewayError, match="not valid text"):
        read_content(b"purpose,data\npayment,name\n", "shop.csv", "Caf\udce9")


def test_forgetting_many_answers_reads_the_log_once(me):
    me.learn_many((replace(SHOP, retention_days=days), "no") for days in range(40))
    ids, statements = [one.id for one in me.answers.entries()], []
    with pytest.raises(LeewayError, match="changed or deleted"):
        me.forget(*ids, 999)
    me.db._connection.set_trace_callback(statements.append)
    me.forget(*ids[1:])
    assert sum(sql.startswith("SELECT policy") for sql in statements) <= 2
    assert [one.id for one in me.answers.entries()] == ids[:1]

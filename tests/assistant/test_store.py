"""What is stored of a person: restarts, exports, history and deletion."""

import gc
import json
import math
import sqlite3
import stat
import weakref
from dataclasses import replace
from functools import lru_cache

import pytest
from stored_person import SHOP, WISH, check

from leeway import HardLimit, LeewayError, Policy, Preference, StoredAssistant, Vocabulary
from leeway.assistant.storage.export import export_person, import_person
from leeway.assistant.storage.hub import Hub
from leeway.common.database import Database
from leeway.datasets.requests import synthetic_requests
from leeway.policies.details import Details
from leeway.policies.reading import EXAMPLES, read_content

CACHED_VALUES = (dict, list, tuple, frozenset, Details, Policy)


def teach(me, number=30):
    requests = synthetic_requests(number, seed=5)
    me.learn_many((p, "yes" if (p.retention_days or math.inf) <= 180 else "no") for p in requests)


def summary(decisions):
    return [(d.verdict, d.rule, d.probabilities, d.reasons) for d in decisions]


def test_a_restart_and_an_export_give_the_same_decisions(me, db_path, tmp_path):
    me.configure(preferences=[WISH], limits=[HardLimit(data="location")], caution="careful")
    teach(me)
    policies = synthetic_requests(100, seed=9)
    expected = summary(me.decide_many(policies))
    exported = json.loads(json.dumps(export_person(me), allow_nan=False))
    moved = import_person(Database(tmp_path / "other.db"), exported)
    for other in (StoredAssistant(db_path, "SECRETIVE"), moved):
        assert summary(other.assistant.decide_many(policies)) == expected
    assert export_person(moved) == exported
    with pytest.raises(LeewayError, match="already has data"):
        import_person(moved.db, exported)


@pytest.mark.parametrize("damage", [{"answers": [{"policy": 3}]}, {"settings": {}}, {"history": 1}])
def test_a_damaged_export_loads_nothing(me, db, damage):
    me.learn(SHOP, "yes")
    with pytest.raises(LeewayError, match="damaged"):
        import_person(db, export_person(me) | damage, "copy")
    with pytest.raises(LeewayError, match="no person"):
        StoredAssistant(db, "copy", create=False)


def test_people_and_processes_do_not_mix(me, db_path):
    assert me.decide(SHOP).verdict == "ask"
    StoredAssistant(db_path, "Secretive").learn(SHOP, "yes")
    assert me.decide(SHOP).verdict == "accept"
    assert StoredAssistant(db_path, "other").decide(SHOP).verdict == "ask"


def test_an_own_vocabulary_is_kept(me, db_path):
    me.configure(vocabulary=Vocabulary({"magic": None}, {"aura": None}, labels={"aura": "glow"}))
    assert StoredAssistant(db_path, me.name).assistant.vocabulary.label("aura") == "glow"


def test_undo_restores_the_earlier_answer_and_forget_removes_both(me):
    me.learn(SHOP, "no")
    me.learn(SHOP, "yes")
    me.undo(me.answers.entries()[-1].id)
    assert me.assistant.answers == [(SHOP, "no")]
    me.learn(SHOP, "maybe")
    me.forget(me.answers.standing()[0].id)
    assert me.answers.entries() == []


def test_decisions_are_logged_once_and_can_be_overruled(me):
    me.configure(preferences=[WISH], limits=[HardLimit(purpose="advertising")])
    ads, unsure = replace(SHOP, purpose="basic_ads"), replace(SHOP, purpose="research")
    for _ in range(2):
        check(me, SHOP, ads, unsure)
    asked, rejected, accepted = me.history.records()
    assert asked.verdict == "ask" and len(me.history.events()) == 1
    assert (accepted.policy, accepted.rule, rejected.rule) == (SHOP, "preference", "hard_limit")
    assert rejected.reasons == ["breaks your hard limit: never for advertising"]
    me.overrule(accepted.id, "no")
    assert me.assistant.answers == [(SHOP, "no")]
    with pytest.raises(LeewayError, match="remove the limit first"):
        me.overrule(rejected.id, "yes")


def test_the_files_are_private_and_deleting_leaves_no_trace(me, db_path):
    other = StoredAssistant(db_path, "other")  # a second connection keeps the side files alive
    other.learn(SHOP, "yes")
    secret = replace(SHOP, service="Embarrassing Clinic")
    me.configure(preferences=[replace(WISH, service=secret.service)])
    check(me, secret)
    check(me, replace(secret, retention_days=5))
    me.learn(secret, "no")
    me.delete()
    files = list(db_path.parent.glob("leeway.db*"))
    assert len(files) == 3
    for file in files:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert not any(
            word in file.read_bytes().lower() for word in (b"embarrassing", b"secretive")
        )
    assert other.assistant.answers == [(SHOP, "yes")]


def test_an_interrupted_write_changes_nothing(me, db_path):
    with pytest.raises(KeyboardInterrupt), me.db.transaction():
        me.learn(SHOP, "yes")
        raise KeyboardInterrupt
    assert me.assistant.answers == []
    assert sqlite3.connect(db_path).execute("SELECT count(*) FROM answers").fetchone() == (0,)


def test_an_answer_holds_for_its_service_in_any_letter_case(me):
    me.decide(SHOP)
    me.learn(SHOP, "yes")
    me.learn(replace(SHOP, service="sHOP"), "no")
    assert [request.verdict for request in me.sources.held()] == ["reject"]
    assert len(me.assistant.answers) == 1


def test_the_history_is_searched_by_values_not_by_field_names(me):
    me.configure(preferences=[WISH])
    me.decide_many([SHOP, replace(SHOP, service="Émile's Data Service")])
    found = [me.history.count(text) for text in ("data", "Émile", "credit_card", "level")]
    assert found == [1, 1, 2, 0]


def test_an_export_is_held_to_the_limits_of_a_policy(me, db):
    me.learn(replace(SHOP, data={"x" * 501}), "yes")
    with pytest.raises(LeewayError, match="more than 500 characters"):
        import_person(db, export_person(me), "copy")


def test_a_hub_reads_while_another_program_writes(me, db_path):
    hub = Hub(Database(db_path))
    with me.db.transaction():
        me.learn(SHOP, "yes")
        assert hub.person(me.id).assistant.answers == []
    assert hub.person(me.id).assistant.answers == [(SHOP, "yes")]


def test_a_deleted_persons_policies_leave_the_servers_memory(db):
    hub = Hub(db)
    person = hub.person(hub.add("Brief").id)
    teach(person)
    for days in (30, 60):
        check(person, replace(SHOP, service="Forgettable", retention_days=days))
    person.learn(replace(SHOP, service="Forgettable"), "maybe")
    assert person.inbox() and person.sources.changes(person.assistant.vocabulary)
    hub.delete(person)
    del person
    gc.collect()
    assert not [o for o in gc.get_objects() if type(o) is Policy and o.service == "Forgettable"]


def test_a_deleted_persons_own_vocabulary_leaves_the_memory(db):
    person = StoredAssistant(db, "Brief")
    person.configure(
        vocabulary=Vocabulary({"gardening": None}, {"soil": None, "rain": None}),
        preferences=[Preference("gardening", {"soil"}, 30, False)],
    )
    for days in range(40, 52):
        person.learn(Policy("A", "gardening", {"rain"}, days), "yes" if days < 45 else "no")
    assistant = person.assistant
    assistant.next_question(), assistant.verdict_map(), assistant.beliefs(), assistant.profile()
    assert person.decide(Policy("B", "gardening", {"rain", "soil"}, 999)).counter_offer
    vocabulary = weakref.ref(assistant.vocabulary)
    person.delete()
    del person, assistant
    gc.collect()
    assert vocabulary() is None


def test_no_module_cache_keeps_the_name_or_address_of_a_service(db):
    vendors = json.loads((EXAMPLES / "fictional-vendors.json").read_bytes())
    for vendor in vendors["vendors"].values():
        vendor |= {"name": "Ephemeral", "urls": [{"privacy": "https://ephemeral.example/p"}]}
    person = StoredAssistant(db, "Brief")
    person.state([HardLimit(service="Ephemeral"), HardLimit(service="ephemeral.example")])
    person.check(read_content(json.dumps(vendors).encode(), "list"), "list")
    person.delete()
    caches = [one for one in gc.get_objects() if type(one) is type(lru_cache(print))]
    held = gc.get_referents(*(one for one in caches if one.__module__.startswith("leeway")))
    for _ in range(4):
        assert not [one for one in held if isinstance(one, str) and "ephemeral" in one.lower()]
        held = gc.get_referents(*(one for one in held if isinstance(one, CACHED_VALUES)))


def test_a_classifier_object_cannot_be_stored(me):
    from sklearn.dummy import DummyClassifier

    with pytest.raises(LeewayError, match="a model's name"):
        me.configure(model=DummyClassifier())

from leeway import Policy, StoredAssistant
from leeway.assistant.storage.export import export_person
from leeway.assistant.storage.people import people
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.warm_up import warm_up


def test_starting_a_hub_adds_no_person(db):
    warm_up(create_app(db))
    assert people(db) == {}


def test_starting_changes_nothing_that_is_stored(db):
    me = StoredAssistant(db)
    me.decide(Policy("Shop", "payment", {"name"}))
    before = export_person(me)
    warm_up(create_app(db))
    assert export_person(me) == before

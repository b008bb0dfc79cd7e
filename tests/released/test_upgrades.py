"""Stored verdicts and exports of the released formats meet today's rules."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from released_formats import restore

from leeway import LeewayError, Policy, StoredAssistant
from leeway.assistant.storage.export import export_person, import_person
from leeway.assistant.storage.history import Filter
from leeway.common.database import Database
from leeway.labeling_ui.app import create_app
from leeway.policies.declaration import Declaration
from leeway.policies.reading import EXAMPLES, read_file

HERE = Path(__file__).parent


def verdicts(me):
    return {request.policy.purpose: request.verdict for request in me.sources.held()}


def test_verdicts_that_older_rules_gave_are_decided_again_on_opening(db_path):
    with closing(sqlite3.connect(db_path)) as old:
        old.executescript((HERE / "1-assistant.sql").read_text("utf-8"))
        old.executescript("UPDATE requests SET verdict = 'accept'")
    found = verdicts(StoredAssistant(db_path))
    assert found == {"payment": "accept", "basic_ads": "reject", "research": "reject"}


def test_an_export_of_the_first_format_loads_whole(db):
    old = json.loads((HERE / "1-export.json").read_text("utf-8"))
    new = export_person(me := import_person(db, old))
    kept = ("name", "settings")
    assert [new[part] for part in kept] == [old[part] for part in kept]
    said = [
        [(one["policy"], one["answer"], one["at"]) for one in it["answers"]] for it in (old, new)
    ]
    assert all(answer in said[1] for answer in said[0])
    records = [r._asdict() | {"policy": r.policy.to_dict()} for r in me.history.records()]
    for was in old["history"]:
        assert any(was.items() <= record.items() for record in records)
    changes = me.sources.changes(me.assistant.vocabulary).values()
    assert [(c.kind, c.policy.to_dict()) for found in changes for c in found] == [
        (c["kind"], c["policy"]) for found in old["changes"].values() for c in found
    ]
    assert verdicts(me) == {"research": "reject", "payment": "ask"}  # worse than a maybe


@pytest.fixture(params=["1-people.sql", "2-people.sql", "1-person.json", "2-person.json"])
def upgraded(request, db_path):
    """One person from each released format, as a database and as an export, and that export."""
    old = json.loads((HERE / f"{request.param[0]}-person.json").read_text("utf-8"))
    if request.param.endswith(".json"):
        return import_person(Database(db_path), old), old
    restore(request.param, db_path)
    return StoredAssistant(db_path), old


def test_policies_history_and_rules_are_all_kept(upgraded):
    me, old = upgraded
    assert me.settings.to_dict() == old["settings"]
    assert Counter(
        (one.policy.service, one.policy.purpose) for one in me.sources.held()
    ) >= Counter((row["policy"]["service"], row["policy"]["purpose"]) for row in old["requests"])
    for was in old["history"]:
        record = me.history.find(was["id"])
        assert (record.policy, record.verdict, record.reasons, record.at) == (
            Policy.from_dict(was["policy"]),
            was["verdict"],
            was["reasons"],
            was["at"],
        )
    [change] = me.sources.changes(me.assistant.vocabulary)["name:shop"]
    assert (change.kind, change.before.retention_days) == ("better", 365)


def test_a_groups_answer_reaches_the_same_services(upgraded):
    me, _ = upgraded
    seers = (Policy(f"Seer {name}", "astrology", {"date_of_birth"}, 30, False) for name in "ABCD")
    found = [decision.verdict for decision in me.assistant.decide_many(seers)]
    assert found == ["accept", "accept", "reject", "ask"]


def test_every_accept_that_the_upgrade_makes_or_takes_is_listed(upgraded):
    me, old = upgraded
    before = {
        (r["policy"]["service"], r["policy"]["purpose"]): r["verdict"] for r in old["requests"]
    }
    moved = {
        one.policy
        for one in me.sources.held()
        if (one.verdict == "accept")
        != (before.get((one.policy.service, one.policy.purpose)) == "accept")
    }
    assert {one.policy for one in me.sources.news()} == moved
    listed = [me.history.records(Filter(kind=kind)) for kind in ("now_accepted", "withdrawn")]
    assert {record.policy for records in listed for record in records} == moved
    assert "Lab" in {record.policy.service for record in listed[1]}
    # The first format stored the no that it carried over as an answer, and that still stands.
    assert ("Shop" in {record.policy.service for record in listed[0]}) == (
        old["leeway_export"] == 2
    )


def test_a_new_file_replaces_the_migrated_source(upgraded):
    me, _ = upgraded
    me.check(read_file(EXAMPLES / "fictional-vendors.json"), "again.json")
    me.check(Declaration("", [Policy("Lab", "research", {"weight"})], kind="apple"), "Lab")
    assert me.sources.names() == ["Lab", "again.json", "request", "seers.csv", "shop.csv"]


@pytest.mark.parametrize("name", ["1-people.sql", "2-people.sql"])
def test_namesakes_tokens_and_kept_replies_survive(name, db_path):
    restore(name, db_path)
    answers = [StoredAssistant(db_path, who).assistant.answers[0][1] for who in ("Émile", "émile")]
    assert answers == ["yes", "no"]
    stall = Policy("Stall", "payment", {"name"}, 10, False).to_dict()
    headers = {"Authorization": "Bearer leeway_sample", "Idempotency-Key": "once"}
    client = create_app(Database(db_path)).test_client()
    retry = client.post("/api/v1/people/1/decide", json=stall, headers=headers)
    assert retry.json["verdict"] == "accept"
    assert client.post("/api/v1/people/1/recommend", json=stall, headers=headers).status_code == 409


def test_the_same_file_shows_no_change_after_an_upgrade(upgraded):
    me, _ = upgraded
    assert me.check(read_file(EXAMPLES / "fictional-vendors.json"), "again.json").changes == []
    assert list(me.sources.changes(me.assistant.vocabulary)) == ["name:shop"]


@pytest.mark.parametrize("damage", [{"reasons": [7]}, {"rule": "whim"}, {"id": "one"}])
def test_an_old_export_with_a_damaged_history_is_refused(db, damage):
    old = json.loads((HERE / "2-person.json").read_text("utf-8"))
    old["history"][0] |= damage
    with pytest.raises(LeewayError, match=r"damaged: 'history\.0"):
        import_person(db, old)

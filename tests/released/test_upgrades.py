"""Stored verdicts and exports of the first format meet today's rules."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from leeway import StoredAssistant
from leeway.assistant.storage.export import export_person, import_person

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

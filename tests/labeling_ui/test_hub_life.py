"""What a hub does over the years, through the API."""

import json
import threading

import pytest

from leeway import StoredAssistant
from leeway.assistant.storage.hub import Hub
from leeway.common import database
from leeway.labeling_ui.api.replies import Checked
from leeway.labeling_ui.app import create_app
from leeway.policies.reading import EXAMPLES

PAY = {"service": "Shop", "purpose": "payment", "data": ["name"], "third_party": False}
WISH = {"purpose": "payment", "data": ["name"], "retention_days": 365}
VENDORS = (EXAMPLES / "fictional-vendors.json").read_bytes()


@pytest.fixture
def call(db):
    """call("GET /rules") is for the first person; an address with /people is taken as it is."""
    app, token = create_app(db), Hub(db).issue()
    StoredAssistant(db, "Émile")

    def send(route, body=None, expect=200, **headers):
        method, path = route.split(" ", 1)
        path = path if path.startswith("/people") else f"/people/1{path}"
        content = {"data": body} if isinstance(body, bytes) else {"json": body}
        headers |= {"Authorization": f"Bearer {token}"}
        reply = app.test_client().open(f"/api/v1{path}", method=method, headers=headers, **content)
        assert reply.status_code == expect, reply.text
        return reply.json if reply.data else None

    send.app = app
    return send


def pay(days):
    return PAY | {"retention_days": days}


def test_deciding_without_storing_keeps_nothing(call, db):
    key = {"Idempotency-Key": "1"}
    assert call("POST /decide?store=false", pay(30), **key)["verdict"] == "ask"
    call("POST /decide-batch?store=false", {"policies": [pay(30)]}, **key)
    call("POST /recommend?store=false", pay(30), **key)
    assert call("POST /files?store=false", VENDORS, **key)["decisions"]
    assert StoredAssistant(db, "Émile").is_blank() and db.run("SELECT * FROM replies") == []


def test_an_unknown_parameter_is_refused_everywhere(call, db):
    paths = call.app.test_client().get("/api/v1/openapi.json").json["paths"]
    for path, methods in paths.items():
        address = "/".join("1" if part[:1] == "{" else part for part in path.split("/")[3:])
        for method in methods if address.startswith("people") else ():
            assert "dry_run" in call(f"{method} /{address}?dry_run=true", {}, 400)["error"]
    assert "twice" in call("POST /decide?store=true&store=false", pay(30), 400)["error"]
    assert StoredAssistant(db, "Émile").is_blank()


def test_rules_are_added_and_removed_one_by_one(call):
    call("POST /answers", {"policy": pay(10) | {"service": "Other"}, "answer": "no"})
    [blocking] = call("POST /rules", {"preference": WISH})["blocking"]
    assert call("POST /decide", pay(300))["verdict"] == "ask"
    assert call(f"DELETE /answers/{blocking['id']}")["settled"] == 1
    assert call("GET /answers")["total"] == 0
    review = call("POST /rules", {"preference": WISH | {"retention_days": "30 days"}})
    assert (review["reversed"], review["replaced"][0]["retention_days"]) == (1, 365)
    call("POST /rules", {"limit": {"service": "Shop"}})
    preference, limit = call("GET /rules")["rules"]
    assert (preference["preference"]["retention_days"], limit["words"]) == (30, "Never Shop.")
    assert call("POST /answers", {"policy": pay(5), "answer": "yes"})["limits"] == [limit["limit"]]
    call(f"DELETE /rules/{limit['id']}")
    call(f"DELETE /rules/{limit['id']}", expect=404)
    assert call("POST /decide", pay(5))["verdict"] == "accept"


@pytest.mark.parametrize(
    "rule",
    [{}, {"preference": WISH | {"data": []}}, {"preference": WISH | {"except_data": ["helth"]}}],
)
def test_a_rule_that_says_nothing_or_is_misspelt_is_refused(call, rule):
    call("POST /rules", rule, 400)
    assert call("GET /rules") == {"rules": []}


def test_any_data_with_exceptions_goes_there_and_back(call):
    call("POST /rules", {"preference": WISH | {"data": "any", "except_data": ["health"]}})
    person = call("GET /people/1")
    call("PATCH /people/1", {"preferences": person["preferences"]})
    verdicts = [
        call("POST /decide", pay(9) | {"data": [d]})["verdict"] for d in ("income", "sleep")
    ]
    assert (verdicts, call("GET /people/1")) == (["accept", "ask"], person)


def test_presets_and_the_vocabulary(call):
    assert "guarded" in [preset["name"] for preset in call("GET /presets")["presets"]]
    call("POST /presets", {"name": "guarded"})
    assert call("POST /decide", pay(30))["rule"] == "preference"
    assert "everyday" in call("POST /presets", {"name": "lax"}, 400)["error"]
    parents = {term["term"]: term["parent"] for term in call("GET /vocabulary")["purposes"]}
    assert parents["billing"] == "payment"


def test_a_withdrawn_accept_is_filtered_acknowledged_and_removed(call):
    call("POST /rules", {"preference": WISH})
    call("POST /decide-batch", {"policies": [pay(30), pay(30) | {"service": "Ströer / AG"}]})
    call("POST /rules", {"limit": {"purpose": "payment"}})
    call("POST /acknowledge", {"service": "shop"}, 204)
    [left] = call("GET /policies?show=reversed")["policies"]
    assert call("GET /policies?text=STROER")["policies"] == [left]
    assert call("GET /history?text=ströer&kind=withdrawn")["total"] == 1
    assert [event["words"] for event in call("GET /events")["events"]] == [
        "Withdrew 2 accepts, because you changed your rules",
        "Decided 2 uses: 2 accepted",
    ]
    call(f"DELETE /services/{left['service_key']}", expect=204)
    assert call("GET /policies")["total"] == 1
    assert "Ströer" not in json.dumps(call("GET /export"), ensure_ascii=False)


def test_a_verdict_that_the_hub_reads_later_is_on_record(call):
    call("POST /decide", pay(30))
    call("POST /rules", {"preference": WISH})
    assert call("GET /history?verdict=accept")["total"] == 0
    for _ in range(2):
        assert call("GET /policies")["policies"][0]["verdict"] == "accept"
    assert call("GET /history?verdict=accept")["total"] == 1


def test_equal_recommendations_are_recorded_once(call):
    for _ in range(20):
        call("POST /recommend", pay(30) | {"data": ["electricity_usage"]})
    assert call("GET /history")["total"] == 1


def test_an_inbox_question_has_an_id_and_keeps_source_id_free(call):
    call("POST /decide", pay(30))
    [question] = call("GET /inbox")["questions"]
    assert question["policy"]["source_id"] is None
    call("POST /decide", pay(30) | {"service": "Latecomer"})
    call(f"POST /inbox/{question['id']}", {"answer": "yes"}, 404)
    call("POST /inbox", {"policy": question["policy"], "answer": "yes"}, 404)
    call(f"POST /inbox/{call('GET /inbox')['questions'][0]['id']}", {"answer": "yes"})
    assert call("GET /answers")["answers"][0]["services"] == ["name:shop", "name:latecomer"]


def test_people_are_found_by_name_and_imported(call):
    assert call("GET /people?name=EMILE")["people"] == [{"id": 1, "name": "Émile"}]
    assert call("GET /people?name=nobody")["total"] == 0
    call("POST /people", {"name": "émile"}, 409)
    call("POST /answers", {"policy": pay(30), "answer": "yes"})
    exported = json.dumps(call("GET /export")).encode()
    call("POST /people/import", exported, 409)
    assert call("POST /people/import?name=Copy", exported, 201)["answers"] == 1


def test_an_older_vendor_list_is_a_conflict(call):
    call("POST /files", VENDORS.replace(b'"vendorListVersion": 1', b'"vendorListVersion": 2'))
    assert "newer version" in call("POST /files", VENDORS, 409)["error"]
    call("POST /files?replace_newer=true", VENDORS)


def test_a_declaration_is_stored_once_and_goes_with_its_last_holder(call, db):
    call("POST /people", {"name": "Second"}, 201)
    for person in (1, 2):
        call(f"POST /people/{person}/files", VENDORS)
    for person in (1, 2):
        assert len(db.run("SELECT digest FROM declarations")) == 1
        call(f"DELETE /people/{person}", expect=204)
    assert db.run("SELECT digest FROM declarations") == []


def test_others_go_on_while_an_upload_is_read_and_it_sees_their_changes(call, monkeypatch):
    """The upload is held up after its decisions are made, and a rule arrives meanwhile."""
    decided, go_on, replies = threading.Event(), threading.Event(), []
    make_reply = Checked.of

    def slowly(*arguments):
        decided.set()
        assert go_on.wait(30)
        return make_reply(*arguments)

    monkeypatch.setattr(Checked, "of", slowly)
    key = {"Idempotency-Key": "upload"}
    upload = threading.Thread(target=lambda: replies.append(call("POST /files", VENDORS, **key)))
    upload.start()
    assert decided.wait(30)
    call("POST /rules", {"limit": {"third_party": True}})
    go_on.set()
    upload.join()
    assert {decision["rule"] for decision in replies[0]["decisions"]} == {"hard_limit"}
    assert call("POST /files", VENDORS, **key) == replies[0]


def test_deleting_from_a_large_hub_leaves_no_trace_without_rewriting_it(call, db, monkeypatch):
    monkeypatch.setattr(database, "QUICK_TO_REWRITE", 0)
    secret = pay(30) | {"service": "Embarrassing Clinic"}
    call("POST /decide", secret, **{"Idempotency-Key": "1"})
    call("POST /answers", {"policy": secret, "answer": "no"})
    call("DELETE /people/1", expect=204)
    for file in db.path.parent.glob("leeway.db*"):
        assert b"embarrassing" not in file.read_bytes().lower()
    assert db.run("PRAGMA user_version")[0][0] == database.TO_REWRITE
    db.finish_erasing()
    assert db.run("PRAGMA user_version")[0][0] == db.run("PRAGMA freelist_count")[0][0] == 0


def test_an_import_never_goes_to_a_namesake_who_has_no_data_yet(call):
    call("POST /answers", {"policy": pay(30), "answer": "no"})
    export, namesake = call("GET /export"), call("POST /people", {"name": "Zoë"}, 201)
    call("POST /people/import?name=zoe", export, 409)
    call("POST /people/import", export | {"name": "ZOË"}, 409)
    call("POST /people/import?name=new", export | {"answers": 7}, 400)
    assert call(f"GET /people/{namesake['id']}")["answers"] == 0
    assert call("GET /people")["total"] == 2


@pytest.mark.parametrize(
    "details", [{"link": "javascript:alert(1)"}, {"remarks": "abc"}, {"confidence": "0.5"}]
)
def test_details_that_no_reader_would_give_are_refused(call, details):
    assert "details" in call("POST /decide", pay(30) | {"details": details}, 400)["error"]


def test_an_export_with_a_damaged_vendor_list_is_refused(call):
    call("POST /files", VENDORS)
    export = call("GET /export")
    for declaration in export["declarations"].values():
        declaration["facts"]["tcf_policy_version"] = "five"
    assert "damaged" in call("POST /people/import?name=copy", export, 400)["error"]

import json
import os
import plistlib
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from leeway.assistant.storage.hub import Hub
from leeway.labeling_ui.app import create_app
from leeway.policies.reading import EXAMPLES

CLINIC = {
    "service": "Quokka Clinic",
    "purpose": "diagnosis",
    "data": ["weight"],
    "retention_days": 30,
}
ADS = {"service": "Ads", "purpose": "personalised_ads", "data": ["location"]}
YES = {"policy": CLINIC, "answer": "yes"}


@pytest.fixture
def app(db):
    app = create_app(db)
    app.testing = True
    return app


@pytest.fixture
def call(app, db):
    """call("POST /people", body, expect=201) gives the reply's JSON. It uses a hub's token."""
    hub_token = Hub(db).issue()

    def send(route, body=None, expect=200, token=hub_token, key=None):
        method, path = route.split()
        headers = {"Authorization": f"Bearer {token}"} | ({"Idempotency-Key": key} if key else {})
        data = body if isinstance(body, bytes | None) else json.dumps(body)
        reply = app.test_client().open(f"/api/v1{path}", method=method, data=data, headers=headers)
        assert reply.status_code == expect, reply.text
        return reply.json if reply.data else None

    return send


@pytest.fixture
def first(call):
    person = {"name": "Flat Quokka", "limits": [{"purpose": "advertising"}]}
    return f"/people/{call('POST /people', person, 201)['id']}"


def test_a_person_answers_and_gets_decisions(call, first):
    question = call(f"GET {first}/question")
    assert question["words"]["For"]
    call(f"POST {first}/answers", {"policy": question["policy"], "answer": "no"})
    assert call(f"POST {first}/decide", question["policy"])["rule"] == "answer"
    batch = call(
        f"POST {first}/decide-batch", {"policies": [CLINIC, CLINIC | {"service": "B"}, ADS]}
    )
    assert [one["verdict"] for one in [batch, *batch["decisions"]]] == [
        "reject",
        "ask",
        "ask",
        "reject",
    ]
    [waiting] = call(f"GET {first}/inbox")["questions"]
    assert sorted(waiting["services"]) == ["B", "Quokka Clinic"]
    call(f"POST {first}/inbox", {"policy": waiting["policy"], "answer": "yes"})
    assert call(f"GET {first}/inbox")["total"] == 0
    assert call(f"POST {first}/decide", CLINIC)["verdict"] == "accept"
    assert len(call(f"GET {first}/export")["answers"]) == call(f"GET {first}")["answers"] == 2


def test_settings_reverse_an_accept_and_a_decision_is_overruled(call, first):
    private = CLINIC | {"third_party": False}
    call(f"PATCH {first}", {"preferences": [private]})
    person = call(f"GET {first}")
    assert person["limits"]
    call(f"PATCH {first}", {name: person[name] for name in ("preferences", "limits")})
    assert call(f"GET {first}") == person
    assert call(f"POST {first}/decide", private)["rule"] == "preference"
    assert call(f"PATCH {first}", {"preferences": []})["reversed"] == 1
    assert call(f"GET {first}/policies")["policies"][0]["was_accepted"]
    withdrawal, record = call(f"GET {first}/history")["decisions"]
    assert (withdrawal["kind"], record["verdict"]) == ("withdrawn", "accept")
    call(f"POST {first}/history/{record['id']}", {"answer": "no"})
    assert call(f"POST {first}/decide", private)["verdict"] == "reject"


def test_a_level_is_recommended(call, first):
    request = {"purpose": "energy_saving", "data": ["electricity_usage"], "retention_days": 30}
    request["third_party"] = False
    assert not call(f"POST {first}/recommend", request)["share"]
    call(f"PATCH {first}", {"preferences": [request | {"level": 3}]})
    assert call(f"POST {first}/recommend", request)["level"] == 3


def test_files_go_through_the_same_readers(call, first):
    vendors = (EXAMPLES / "fictional-vendors.json").read_bytes()
    assert len(call(f"POST {first}/files", vendors)["decisions"]) == 6
    [change] = call(f"POST {first}/files", vendors.replace(b": 14,", b": 400,"))["changes"]
    assert (change["kind"], change["before"]["retention_days"]) == ("worse", 14)
    nothing = plistlib.dumps({"NSPrivacyCollectedDataTypes": []})
    assert "name" in call(f"POST {first}/files", nothing, 400)["error"]
    assert call(f"POST {first}/files?service=Torch", nothing)["collects_nothing"]


def test_a_token_reaches_one_person_until_it_is_revoked(call, first, app):
    second = f"/people/{call('POST /people', {'name': 'Flat 2'}, 201)['id']}"
    call(f"POST {first}/decide", ADS)
    old, token = (call(f"PUT {second}/token")["token"] for _ in range(2))
    paths = app.test_client().get("/api/v1/openapi.json").json["paths"]
    for path, methods in paths.items():
        address = re.sub(r"{\w+}", "1", path.replace("/people/{person}", first))
        for route in (f"{method} {address.removeprefix('/api/v1')}" for method in methods):
            call(route, expect=403, token=token)
            call(route, expect=401, token=old)
    assert len(paths) > 10
    call(f"POST {second}/history/1", {"answer": "no"}, 404, token)  # the first person's decision
    call(f"DELETE {second}/token", expect=204)
    call(f"GET {second}", expect=401, token=token)


def test_the_token_command(call, first, leeway):
    token = leeway("token", "new", "--person", "flat quokka").stdout.strip()
    call(f"GET {first}", token=token)
    hubs, own = json.loads(leeway("token", "list", "--format", "json").stdout)
    assert (hubs["kind"], own["person"]) == ("hub", "Flat Quokka")
    assert [leeway("token", "revoke", own["id"]).exit_code for _ in range(2)] == [0, 2]
    call(f"GET {first}", expect=401, token=token)
    assert leeway("token", "new", "--person", "").exit_code == 2  # never a hub's by mistake


def test_a_retry_stores_nothing_twice(call, first):
    with ThreadPoolExecutor(4) as pool:
        made = pool.map(lambda _: call("POST /people", {"name": "Flat 2"}, 201, key="a"), range(4))
    assert len({person["id"] for person in made}) == 1
    call("POST /people", {"name": "FLAT 2"}, 409)
    call(f"POST {first}/answers", YES, key="b")
    call(f"POST {first}/answers", YES | {"answer": "no"}, key="c")
    call(f"POST {first}/answers", YES, key="b")  # arrives late, and must not undo the no
    assert [entry["answer"] for entry in call(f"GET {first}/export")["answers"]] == ["yes", "no"]
    call(f"POST {first}/answers", YES, 409, key="c")


def test_no_token_and_no_deleted_person_is_left_in_the_files(call, first, db):
    def stored():
        return b"".join(path.read_bytes() for path in db.path.parent.glob("leeway.db*"))

    token = call(f"PUT {first}/token", key="a")["token"]
    call(f"POST {first}/decide", CLINIC, key="b")
    second = call("POST /people", {"name": "House Quokka"}, 201, key="c")["id"]
    assert b"Quokka" in stored() and token.encode() not in stored()
    call(f"DELETE {first}", expect=204, token=token)
    call(f"DELETE /people/{second}", expect=204)
    assert b"Quokka" not in stored()
    call(f"GET {first}", expect=401, token=token)
    call(f"GET {first}", expect=404)


def test_bad_requests_name_the_cause_and_change_nothing(call, first):
    before = call(f"GET {first}/export")
    for route, body, status, cause in [
        ("decide", CLINIC | {"third_partie": True}, 400, "third_partie"),
        ("decide", CLINIC | {"retention_days": False}, 400, "retention_days"),
        ("decide", b'{"purpose": "a", "purpose": "b"}', 400, "twice"),
        ("decide", b'{"purpose": "a", "reward": NaN}', 400, "reward"),
        ("decide", b"", 400, "not valid JSON"),
        ("decide", b"[" * 50_000, 400, "nested"),
        ("decide", b" " * 10_000_001, 413, "10 MB"),
        ("decide-batch", {"policies": [ADS] * 10_001}, 400, "at most 10000"),
        ("decide-batch", {"policies": [ADS, ADS | {"retention_days": "x"}]}, 400, "policies.1"),
        (f"history/{10**30}", {"answer": "no"}, 404, "no decision"),
    ]:
        assert cause in call(f"POST {first}/{route}", body, status)["error"]
    call("POST /people", {"name": "Flat 2", "limits": [{"data": "locaton"}]}, 400)
    assert call("GET /people")["total"] == 1
    assert call(f"GET {first}/export") == before


def test_too_many_calls_are_refused_for_that_token_alone(call, first, app, monkeypatch):
    monkeypatch.setattr("leeway.labeling_ui.rate.time.monotonic", lambda: 0)
    app.extensions["api_rates"]["person"].per_minute = 2
    token = call(f"PUT {first}/token")["token"]
    for status in (200, 200, 429):
        call(f"GET {first}", expect=status, token=token)
    call(f"GET {first}")


def test_the_hub_in_the_docs(serve, leeway):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    code = re.search(r"```python hub.py\n(.*?)```", page, re.DOTALL)[1]
    settings = {"LEEWAY_TOKEN": leeway("token", "new").stdout.strip(), "no_proxy": "*"}
    settings["LEEWAY_API"] = f"{serve().url}/api/v1"
    printed = subprocess.check_output(
        [sys.executable, "-c", code], input="yes", text=True, env=os.environ | settings
    )
    assert printed.endswith("(yes/maybe/no) True\nFalse\n")


def test_schemathesis_finds_no_server_error_and_no_undescribed_reply(
    call, first, db, serve, tmp_path
):
    call(f"POST {first}/decide-batch", {"policies": [CLINIC, ADS]})
    (tmp_path / "schemathesis.toml").write_text(
        f"[parameters]\nperson = {first.split('/')[-1]}\n"
        '[[operations]]\ninclude-operation-id = "delete_person"\nparameters = { person = 2 }\n'
    )
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{serve().url}/api/v1/openapi.json",
    ]
    command += ["--header", f"Authorization: Bearer {Hub(db).issue()}", "--checks", checks]
    command += ["--phases", "examples,fuzzing", "--max-examples", "5", "--seed", "1"]
    command += ["--suppress-health-check", "all"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    # Its calls got past the token and reached the person.
    assert call(f"GET {first}/events")["total"] > 1


def test_a_name_in_place_of_an_id_is_told_how_to_find_the_id(call, first):
    assert "/api/v1/people?name=" in call("GET /people/Quokka", expect=404)["error"]


def test_a_form_upload_is_told_to_send_the_file_itself(app, db, first):
    headers = {"Authorization": f"Bearer {Hub(db).issue()}"}
    with (EXAMPLES / "fictional-vendors.json").open("rb") as file:
        reply = app.test_client().post(f"/api/v1{first}/files", data={"f": file}, headers=headers)
    assert reply.status_code == 400
    assert "--data-binary" in reply.json["error"]

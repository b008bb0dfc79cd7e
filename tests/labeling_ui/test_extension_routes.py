"""The extension's routes and its token, without a browser."""

import base64
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from leeway import HardLimit, Policy, Preference, StoredAssistant
from leeway.labeling_ui.app import create_app

SAMPLES = Path(__file__).parents[1] / "policies" / "samples"
EXTENSION = "chrome-extension://abc"
ANALYTICS = {"names": ["analytics"]}


@pytest.fixture
def me(db):
    return StoredAssistant(db)


@pytest.fixture
def call(client):
    """call(route, **body) as an extension that has asked to pair, and has no cookies."""
    browser = client.application.test_client(use_cookies=False)
    asked = browser.post("/api/extension/pair", headers={"Origin": EXTENSION}).json

    def send(route, origin=EXTENSION, **body):
        headers = {"Authorization": f"Bearer {asked['token']}"} | (origin and {"Origin": origin})
        return browser.post(f"/api/extension/{route}", json=body, headers=headers)

    send.token, send.page, send.browser = asked["token"], asked["page"], browser
    return send


@pytest.fixture
def paired(client, call):
    client.submit(call.page)
    return call


def accepted(call, *categories, **more):
    decisions = call("banner", categories=categories, **more).json["decisions"]
    return [decision["accept"] for decision in decisions]


def page(site, text):
    return {"site": site, "content": base64.b64encode(text.encode()).decode()}


def test_a_token_works_from_confirming_until_revoking(client, call):
    assert call("site", site="a.test").status_code == 401
    assert call.browser.post(call.page).status_code == 401  # only the owner confirms
    assert client.post(call.page).status_code == 400  # and only through the form
    client.submit(call.page)
    client.submit(call.page)
    assert client.get("/data").text.count("paired on") == 1
    assert call("site", site="a.test").json == {"verdict": None, "gpc": False}
    client.submit("/extension/browsers/1/revoke")
    assert client.submit(call.page).status_code == 404
    assert call("site", site="a.test").status_code == 401


def test_deleting_the_person_ends_the_pairing(paired, me):
    me.delete()
    assert paired("site", site="a.test").status_code == 401


def test_the_token_opens_nothing_else(paired, me, db):
    headers = {"Authorization": f"Bearer {paired.token}", "Origin": EXTENSION}
    app = paired.browser.application
    statuses = Counter()
    for rule in app.url_map.iter_rules():
        area = app.blueprints.get(rule.endpoint.partition(".")[0])
        is_open = rule.rule.endswith("openapi.json") or rule.rule.startswith("/api/extension/")
        if area is None or area.access == "participant" or is_open:
            continue
        path = re.sub(r"<(?:any\((\w+))?[^>]*>", lambda part: part[1] or str(me.id), rule.rule)
        for method in rule.methods - {"OPTIONS"}:
            statuses[paired.browser.open(path, method=method, headers=headers).status_code] += 1
    assert statuses.keys() <= {401, 404}  # a few made-up addresses match no route
    assert statuses[401] > 10 * statuses[404]
    assert paired.token not in str([tuple(row) for row in db.run("SELECT * FROM browsers")])


@pytest.mark.parametrize("origin", [{}, "null", "https://a.test", "http://127.0.0.1:8642"])
def test_web_pages_are_refused_even_with_the_token(paired, origin):
    for route in ("pair", "site"):
        reply = paired(route, origin, site="a.test")
        assert reply.status_code == 403
        assert "Access-Control-Allow-Origin" not in reply.headers


def test_a_public_server_has_no_routes_for_the_extension(db):
    public = create_app(db, public_url="https://study.example").test_client()
    assert public.post("/api/extension/pair", headers={"Origin": EXTENSION}).status_code == 403


def test_an_open_category_is_asked_once_for_all_sites(paired, me):
    assert accepted(paired, ANALYTICS, private=True) == [False]
    assert me.inbox() == []
    for name in ("analytics", "Statistiques", "Performance cookies"):
        assert accepted(paired, {"names": [name]}, {"names": ["extras"]}) == [False, False]
    [question] = me.inbox()
    me.answer_inbox(question.id, "yes")
    with_ads = ANALYTICS | {"description": "It also picks ads."}
    assert accepted(paired, ANALYTICS, with_ads) == [True, False]
    assert me.assistant.decide(Policy("Acme", "analytics")).verdict == "ask"  # no banner


def test_made_up_categories_cannot_fill_the_inbox(paired, me):
    accepted(paired, *({"names": [f"analytics {n}", f"thing {n}"]} for n in range(1000)))
    assert len(me.inbox()) == 1


@pytest.mark.parametrize(
    ("preference", "limit"),
    [
        (Preference("analytics", None, 365, True), None),
        (Preference("analytics", None, None, False), None),
        (Preference("analytics", {"device_id"}, None, True), None),
        (Preference("content_measurement", None, None, True), None),
        (Preference("analytics", None, None, True, service="Acme"), None),
        (Preference("analytics", None, None, True), HardLimit(purpose="device_storage")),
        (Preference("analytics", None, None, True), HardLimit(data="location")),
    ],
)
def test_what_a_banner_does_not_state_counts_at_its_worst(paired, me, preference, limit):
    me.configure(preferences=[Preference("analytics", None, None, True)])
    assert accepted(paired, ANALYTICS) == [True]
    me.configure(preferences=[preference], limits=[limit] if limit else [])
    assert accepted(paired, ANALYTICS) == [False]


def test_a_site_speaks_only_for_itself(paired, me):
    own_format = json.dumps([{"service": "Bank", "purpose": "service", "data": ["name"]}])
    for text in (own_format, (SAMPLES / "app_store.txt").read_text()):
        assert paired("keep", **page("evil.test", text)).status_code == 400
    posing = """<html><link rel="canonical" href="https://bank.example/privacy">
        <h1>Bank Privacy Policy</h1><p>We use your email address to prevent fraud.</p>"""
    for site in ("www.evil.test", "localhost"):
        assert paired("keep", **page(site, posing)).json["kept"]
    assert {held.policy.service_key for held in me.sources.held()} == {"evil.test", "localhost"}
    assert paired("site", site="shop.evil.test").json["verdict"] == "ask"


def test_a_yes_in_the_pop_up_accepts_no_unconfirmed_reading(paired):
    policy = page("a.test", "Privacy Policy\n\nWe use your email address to prevent fraud.")
    question = paired("check", **policy).json["question"]["id"]
    reply = paired("answer", **policy, question=question, answer="yes").json
    assert (reply["verdict"], reply["question"], reply["kept"]) == ("ask", None, True)
    assert paired("answer", **policy, question="other", answer="yes").status_code == 404


def test_a_kept_app_tells_what_got_worse(client, paired):
    def store_page(text):
        lines = "".join(f"<p>{line}</p>" for line in text.splitlines())
        return page("apps.apple.com", f"<html><title>Steps on the App Store</title>{lines}")

    label = (SAMPLES / "app_store.txt").read_text()
    assert not paired("keep", **store_page(label)).json["changed"]
    assert "Steps" in client.get(paired("page", **store_page(label)).json["page"]).text
    reply = paired("check", **store_page(label.replace("Name\n", "Name\nPhone Number\n"))).json
    assert reply["changed"]
    assert "now also wants your phone number" in reply["worse"][0]["notes"][0]


@pytest.mark.parametrize(
    "body", [{}, {"site": "a.test", "content": "?"}, {"site": 1, "content": ""}]
)
def test_a_bad_request_gets_a_message(paired, body):
    reply = paired("check", **body)
    assert reply.status_code == 400
    assert reply.json["error"]


def test_a_banner_past_the_limits_is_refused(paired):
    assert paired("banner", categories=[ANALYTICS] * 1001).status_code == 400
    wordy = ANALYTICS | {"description": "word " * 30_000}
    assert paired("banner", categories=[wordy] * 10).status_code == 413

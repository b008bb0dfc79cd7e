import csv
import io
import json
import re
from dataclasses import replace
from html import unescape

import pytest
from page_forms import form_on

from leeway import HardLimit, Policy, Preference, StoredAssistant
from leeway.policies.reading import EXAMPLES

SHOP = Policy("Shop", "payment", {"credit_card"}, 30, False)
TABLE = b"service,purpose,data,retention_days,third_party\n%s,payment,credit_card,%d,no\n"


@pytest.fixture
def me(db):
    return StoredAssistant(db)


def hidden(page, name):
    return unescape(re.search(f'name="{name}" value="([^"]+)"', page.text)[1])


def upload(client, content, name="p.csv", **fields):
    return client.submit("/check/file", file=(io.BytesIO(content), name), **fields)


def owner_rules(client):
    areas = client.application.blueprints
    for rule in client.application.url_map.iter_rules():
        area = areas.get(rule.endpoint.partition(".")[0])
        if area and area.access == "owner" and not rule.arguments:
            yield rule


def test_every_page_needs_the_link_and_every_form_a_csrf_token(client):
    stranger = client.application.test_client()
    rules = list(owner_rules(client))
    assert len(rules) > 15
    for rule in rules:
        method = "GET" if "GET" in rule.methods else "POST"
        refused = stranger.open(rule.rule, method=method, query_string={"token": "wrong"})
        assert refused.status_code == 401 and "leeway serve" in refused.text
        admitted = client.open(rule.rule, method=method, follow_redirects=True)
        assert admitted.status_code == (200 if method == "GET" else 400), rule
        assert "default-src 'none'" in admitted.headers["Content-Security-Policy"]


def test_a_foreign_host_header_is_refused(client):
    assert client.get("/start", headers={"Host": "rebound.example"}).status_code == 400


def test_a_preset_replaces_another_but_keeps_own_preferences_and_all_limits(client, me):
    client.submit("/rules/preference", purpose="research", data=["weight"], retention_days="1 year")
    for name in ("open", "guarded", "everyday"):
        client.submit("/start/preset", name=name)
    purposes = [preference.purpose for preference in me.assistant.preferences]
    assert purposes[0] == "research" and "analytics" not in purposes and "medical" in purposes
    assert HardLimit(purpose="advertising") in me.assistant.limits
    for item in re.findall(r'name="rule" value="([^"]+)"', client.get("/rules").text):
        client.submit("/rules/remove", rule=item)
    assert me.is_blank()


def test_a_bad_preference_keeps_what_was_typed(client, me):
    send = form_on(client, "/rules", "/rules/preference")
    page = send(purpose="research", data=["weight"], retention_days="ages")
    assert page.status_code == 400
    assert 'value="ages"' in page.text and 'value="weight" checked' in page.text
    assert client.submit("/start/caution", caution="reckless").status_code == 400
    assert client.submit("/rules/limit", data="").status_code == 400
    assert me.is_blank()


def test_what_exceeds_the_preference_is_marked(client, me):
    me.configure(preferences=[Preference("payment", {"credit_card"}, 30, False)])
    fields = {"data": ["credit_card", "income"], "retention_days": "2 years", "third_party": "no"}
    page = client.submit("/check/form", service="Shop", purpose="payment", **fields).text
    assert re.findall(r"<mark>([^<]+)<span", page) == ["Income", "2 years"]
    assert "leave out your income and keep the data for 30 days" in page


def test_a_double_click_stores_one_answer(client, me):
    for _ in range(2):
        client.submit("/answer", policy=json.dumps(SHOP.to_dict()), answer="yes")
    assert [entry.policy for entry in me.answers.entries()] == [SHOP]


def test_text_from_a_file_stays_text(client):
    page = upload(client, TABLE % (b"=1+1<script>", 30))
    assert "=1+1&lt;script&gt;" in page.text and "1<script>" not in page.text
    [row] = csv.DictReader(
        io.StringIO(client.get("/results/decisions.csv").data.decode("utf-8-sig"))
    )
    assert (row["service"], row["verdict"]) == ("'=1+1<script>", "ask")


def test_a_bad_file_is_explained_and_stores_nothing(client, me):
    page = upload(client, TABLE % (b"Shop", 30) + b"Shop,payment,name,soon,no\n")
    assert page.status_code == 400 and "line 3" in page.text
    assert me.is_blank()


def test_nothing_is_stored_until_the_service_is_named(client, me):
    page = upload(client, TABLE % (b"", 30))
    assert "Whose policy is this?" in page.text and me.is_blank()
    client.submit("/check/name", service="Shop", file=hidden(page, "file"))
    assert [request.policy for request in me.sources.held()] == [SHOP]


def test_a_changed_policy_shows_what_changed(client):
    upload(client, TABLE % (b"Shop", 30))
    assert "1 worse" in upload(client, TABLE % (b"Shop", 730)).text
    page = client.get("/results?show=changed&by=policy").text
    assert "Got worse: keeps it for 2 years instead of for 30 days" in page


def test_inbox_history_and_a_reversed_accept(client, me):
    me.configure(preferences=[Preference("payment", {"credit_card"}, 30, False)])
    upload(client, TABLE % (b"Shop", 30) + b"Stall,payment,credit_card,30,no\n")
    record = me.history.records("Stall")[0]
    assert "would not accept now" in client.submit(f"/history/{record.id}", answer="no").text
    assert "withdraw your consent" in client.get("/inbox").text
    assert "withdraw your consent" not in client.submit("/inbox/seen").text
    page = client.submit("/inbox", policy=hidden(client.get("/inbox"), "policy"), answer="yes")
    assert "Nothing waits" in page.text


def test_change_export_delete_and_load(client, me, db):
    me.learn(SHOP, "yes")
    client.submit(f"/data/answers/{me.answers.standing()[0].id}", answer="no")
    exported = client.get("/data/export").data
    assert client.submit("/data/delete").status_code == 400
    client.submit("/data/delete", sure="on")
    assert StoredAssistant(db).is_blank()
    client.submit("/data/import", file=(io.BytesIO(exported), "export.json"))
    assert StoredAssistant(db).assistant.answers == [(SHOP, "no")]


def test_a_long_file_can_be_named_afterwards(client, me):
    rows = b"".join(b",payment,name,%d,no\n" % days for days in range(3000))
    page = upload(client, TABLE % (b"", 30) + rows)
    client.submit("/check/name", service="Shop", file=hidden(page, "file"))
    assert len(me.sources.held()) == 3001


def test_the_examples_can_be_removed_again(client, me):
    upload(client, TABLE % (b"Shop", 30))
    assert "Remove the results from “Examples”" in client.submit("/check/examples").text
    client.submit("/results/remove", source="Examples")
    assert [request.policy for request in me.sources.held()] == [SHOP]


def test_an_old_inbox_tab_answers_nothing_and_says_why(client, me):
    upload(client, TABLE % (b"Shop <b>", 30))
    form = {"policy": hidden(client.get("/inbox"), "policy")}
    assert "Undo my no to Shop &lt;b&gt;" in client.submit("/inbox", answer="no", **form).text
    page = client.submit("/inbox", answer="yes", **form)
    assert page.status_code == 200 and "already settled" in page.text
    assert [entry.answer for entry in me.answers.entries()] == ["no"]


def test_an_inbox_answer_reaches_no_service_that_the_page_did_not_show(client, me):
    me.decide(SHOP)
    send = form_on(client, "/inbox", "/inbox?")
    me.decide(replace(SHOP, service="Stall"))
    assert "look again" in send(answer="yes").text and not me.answers.entries()


def test_an_inbox_question_for_every_site_is_answered_for_every_site(client, me):
    me.decide(replace(SHOP, service="Every site", service_id="*"))
    form_on(client, "/inbox", "/inbox?")(answer="no")
    assert me.assistant.decide(SHOP).verdict == "reject"


@pytest.mark.parametrize("data", [["x" * 501], [*map(str, range(501))]])
def test_a_form_is_held_to_the_limits_of_a_policy(client, me, data):
    page = client.submit("/check/form", service="Shop", purpose="payment", data=data)
    assert page.status_code == 400 and "more than 500" in page.text and me.is_blank()


def test_an_older_vendor_list_is_a_question(client, me):
    older = (EXAMPLES / "fictional-vendors.json").read_bytes()
    upload(client, older.replace(b'"vendorListVersion": 1', b'"vendorListVersion": 2'))
    page = upload(client, older)
    assert "Use the older list?" in page.text and me.sources.all()[0].declaration.version == (3, 2)
    client.submit("/check/older", file=hidden(page, "file"))
    assert me.sources.all()[0].declaration.version == (3, 1)


def test_search_and_history_ignore_letter_case_and_accents(client):
    upload(client, TABLE % ("Ökobank".encode(), 30) + "Ströer,payment,name,30,no\n".encode())
    assert "1 decision that" in client.get("/history?text=ökobank").text
    assert "1 use of your data by 1 service" in client.get("/results?text=Stroer").text


def test_history_marks_a_replaced_policy(client):
    for days in (30, 60):
        upload(client, TABLE % (b"Shop", days))
    assert client.get("/history").text.count("Decided 1 use from") == 2
    assert client.get("/history?text=shop").text.count("has since replaced") == 1

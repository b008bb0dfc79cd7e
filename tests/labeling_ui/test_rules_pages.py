"""My rules, the questions and the inbox, as someone with four rules and an exception."""

import json
import re
from dataclasses import replace

import pytest
from page_forms import form_on
from playwright.sync_api import expect
from rule_follower import REQUESTS, interview, view
from selectolax.lexbor import LexborHTMLParser

from leeway import HardLimit, Policy, Preference, StoredAssistant
from leeway.assistant.settings import rule_id
from leeway.policies import wire

THEIR_RULES = [
    "Never for advertising.",
    "Never for selling data.",
    "Never kept longer than 1 year for studying how the service is used.",
    "Never my health data, except for health care.",
]


def tap(page, button):
    page.wait_for_load_state()
    with page.expect_navigation():
        button.click()


def answer(page, policy):
    tap(page, page.locator(f"form.answers button[value={view(policy)}]"))


def test_four_rules_are_found_and_the_inbox_is_emptied(page, serve, shared, db_path, accessible):
    server = serve()
    page.goto(server.link)
    page.goto(f"{server.url}/answer")
    for number in range(1, 51):
        expect(page.get_by_text(f"Request {number} of 50")).to_be_visible()
        shown = json.loads(page.locator("input[name=policy]").input_value())
        answer(page, wire.checked(wire.Policy, shown).exact_value())

    page.get_by_role("link", name="See what Leeway learned").click()
    expect(page.get_by_role("link", name="five models")).to_be_visible(timeout=60_000)
    believed = page.locator(".belief.no h3").all_inner_texts()
    assert sorted(believed) == sorted(THEIR_RULES)
    accessible(page)

    page.goto(f"{server.url}/check")
    page.locator("input[type=file]").set_input_files(
        shared / "policies/tcf/vendor-list-v3-106.json"
    )
    page.get_by_role("button", name="Check").first.click()
    expect(page.get_by_text("by 902 services")).to_be_visible(timeout=30_000)
    page.goto(f"{server.url}/inbox")
    accessible(page)
    if page.locator(".belief").count():
        expect(page.locator("form.answers")).to_have_css("position", "static")

    me, taps = StoredAssistant(db_path), 0
    while questions := me.inbox():
        taps += 1
        assert taps <= 20
        if suggestions := me.suggestions():
            first, card = suggestions[0], page.locator(".belief").first
            expect(card.locator("h3")).to_have_text(first.words)
            agrees = view(first.harshest) == "yes" if first.harshest else first.words in THEIR_RULES
            tap(page, card.get_by_role("button", name="Make it a rule" if agrees else "Dismiss"))
        else:
            answer(page, questions[0].terms)
    expect(page.get_by_text("Nothing waits for you")).to_be_visible()
    accepted = [one.policy for one in me.sources.held() if one.verdict == "accept"]
    assert len(accepted) > 1500
    assert not [policy for policy in accepted if view(policy) != "yes"]


@pytest.fixture
def me(db):
    return StoredAssistant(db)


def posted(page, action):
    """What a browser would send for a form that is left as it is."""
    form = LexborHTMLParser(page.text).css_first(f'form[action^="{action}"]')
    fields = {}
    for field in form.css("input[name], option[selected]"):
        name = field.attributes.get("name")
        if field.tag == "option":
            name = (field.parent if field.parent.tag == "select" else field.parent.parent).attrs[
                "name"
            ]
        if field.attributes.get("type") != "checkbox" or "checked" in field.attributes:
            fields.setdefault(name, []).append(field.attributes.get("value") or "")
    return form.attributes["action"], fields


@pytest.mark.parametrize(
    "rule",
    [
        Preference("analytics", None, 180, True, level=3, except_data={"health", "password"}),
        Preference("payment", {"name", "financial"}, float("inf"), False, "A shop"),
        HardLimit("health", retention_days=400, except_purposes={"medical", "research"}),
        HardLimit(purpose="advertising", third_party=True),
    ],
)
def test_a_rule_is_the_same_after_its_form_is_saved_unchanged(client, me, rule):
    me.state([rule])
    action, fields = posted(client.get(f"/rules/edit?rule={rule_id(rule)}"), "/rules/")
    assert client.post(action, data=fields, follow_redirects=True).status_code == 200
    assert me.settings.rules == [rule]


def test_a_belief_is_edited_dismissed_and_brought_back(client, me):
    me.learn_many(interview())
    [belief] = [one for one in me.beliefs() if one.words == THEIR_RULES[2]]
    send = form_on(client, f"/rules/edit?belief={belief.id}", "/rules/limit")
    assert THEIR_RULES[2] not in send(purpose="analytics", retention_days="2 years").text
    assert me.settings.rules == [HardLimit(purpose="analytics", retention_days=730)]

    first = me.beliefs()[0].words
    assert first not in form_on(client, "/rules", "/rules/dismiss")().text
    assert first in form_on(client, "/rules", "/rules/restore")().text


def test_the_inbox_leads_with_a_rule_and_its_harshest_policy(client, me):
    me.learn_many(interview(), caution="careful")
    me.decide_many(replace(policy, service=f"S{n}") for n, policy in enumerate(REQUESTS))
    text = client.get("/inbox").text
    assert "The harshest use" in text and 'name="policy"' not in text
    asking = client.get("/inbox?page=1").text
    assert "See a suggested rule" in asking and 'name="policy"' in asking
    before = sum(len(question.policies) for question in me.inbox())
    text = form_on(client, "/inbox", "/rules/adopt")().text
    after = sum(len(question.policies) for question in me.inbox())
    assert re.search(r"That settled (\d+) more", text)[1] == str(before - after)


def test_a_question_about_a_level_shows_a_day_and_what_it_tells(client, me):
    me.decide(Policy("A supplier", "billing", {"electricity_usage"}, 30, False, level=4))
    text = client.get("/inbox").text
    assert "What level 4 looks like" in text and "when you are home" in text
    [_, seen] = re.findall(r'<path (?:class="raw" )?d="([^"]+)"', text)
    assert len(set(re.findall(r"[V ](\d+)", seen))) == 3


def test_a_question_says_what_maybe_does(client):
    assert "Maybe means “ask me”" in LexborHTMLParser(client.get("/answer").text).text()


def test_limits_on_recipients_and_time_show_as_never_and_as_the_reason(client, me):
    me.state([HardLimit(third_party=True), HardLimit(retention_days=365)])
    for terms in ("passed=yes&kept=30", "passed=no&kept=730"):
        page = LexborHTMLParser(client.get(f"/rules?{terms}").text)
        cells = page.css(".verdict-map [role=img]")
        assert {cell.attributes["aria-label"] for cell in cells} == {"reject"}
    assert "Never passed to other companies" in page.css_first(".stated").text()
    me.decide(Policy("Shop", "payment", {"name"}, 730, True))
    results = client.get("/results?by=policy").text
    assert "never passed to other companies" in results
    assert "never kept longer than 1 year" in results


def test_a_yes_in_my_data_names_the_limit_that_overrides_it(client, me):
    me.learn(Policy("Broker", "data_sale", {"name"}, 30, True), "no")
    me.state([HardLimit(purpose="data_sale")])
    page = form_on(client, "/data", "/data/answers")(answer="yes")
    assert "Your hard limit “never for selling data”" in page.text

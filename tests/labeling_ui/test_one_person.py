"""A link, a cookie and a form reach one person, and Undo reaches one page's answer."""

import json
import re

from playwright.sync_api import expect

from leeway import Policy, StoredAssistant

SHOP = Policy("Shop", "payment", {"name"}, 30, False)


def test_an_open_tab_of_one_person_does_nothing_to_the_next(page, serve, db_path):
    StoredAssistant(db_path, "bob").learn(SHOP, "no")
    alice = serve("--person", "alice")
    page.goto(alice.link)
    answering, deleting = page.context.new_page(), page.context.new_page()
    answering.goto(f"{alice.url}/answer")
    deleting.goto(f"{alice.url}/data")
    expect(answering.get_by_role("banner")).to_contain_text("for alice")
    alice.process.kill()
    alice.process.wait()

    bob = serve("--person", "bob", port=alice.port)
    assert bob.link != alice.link
    assert page.goto(alice.link).status == 401
    answering.get_by_role("button", name="Yes").click()
    expect(answering.get_by_text("needs your secret link")).to_be_visible()
    page.goto(bob.link)  # the same browser now has Bob's cookie
    expect(page.get_by_role("banner")).to_contain_text("for bob")
    deleting.get_by_text("Delete everything").click()
    deleting.get_by_role("checkbox").check()
    deleting.get_by_role("button", name="Delete it all").click()
    expect(deleting.get_by_text("needs your secret link")).to_be_visible()
    assert StoredAssistant(db_path, "bob").assistant.answers == [(SHOP, "no")]


def test_undo_takes_back_only_this_pages_last_answer_and_names_it(client, db):
    me = StoredAssistant(db)
    client.submit("/answer", policy=json.dumps(SHOP.to_dict()), answer="yes")
    me.learn(Policy("Elsewhere", "research", {"weight"}), "no")
    assert "Undo" not in client.get("/inbox").text
    page = client.get("/answer").text
    assert "Undo my yes to Shop, about your name for taking a payment" in page
    assert "Undo" not in client.submit(re.search(r"/answer/undo/\d+", page)[0]).text
    assert [policy.service for policy, _ in me.assistant.answers] == ["Elsewhere"]

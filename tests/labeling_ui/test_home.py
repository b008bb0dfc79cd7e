"""The home page, the menu, and a newcomer's first minutes."""

import re

from page_forms import form_on
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from leeway import HardLimit, Policy, Preference, StoredAssistant
from leeway.policies.prose.files import read_document

TABLE = b"service,purpose,data,retention_days,third_party\nShop,payment,credit_card,%d,no\n"
POLICY = "Acme Privacy Policy\n\nWe use your email address to process your payments."
SALE = "We sell your precise location to data brokers."


def texts(reply, selector):
    nodes = LexborHTMLParser(reply.text).css(selector)
    return [" ".join(node.text(separator=" ").split()) for node in nodes]


def test_a_newcomer_gets_a_true_verdict_with_a_preset_alone(page, serve, shared, accessible):
    text = read_document((shared / "prose/policies/tinder.md").read_bytes()).text
    page.goto(serve().link)
    accessible(page)
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button", name="Use guarded").click()
    expect(page.get_by_text("You now have the guarded rules")).to_be_visible()
    page.get_by_label("Paste a privacy policy").fill(text)
    page.get_by_label("Name of the service").fill("Tinder")
    page.get_by_role("button", name="Check it").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Tinder Reject", timeout=60_000)
    finding = page.locator(".finding", has_text="Never for advertising")
    quote = finding.locator("blockquote").first.inner_text()
    assert re.search(r"(?i)\bads\b|advertis|marketing", quote)
    assert quote.splitlines()[-1][-40:] in text
    page.get_by_role("link", name="Leeway for me").click()
    expect(page.get_by_role("listitem")).to_have_text("Tinder Reject", use_inner_text=True)
    accessible(page)


def test_without_rules_a_policy_is_not_called_harmless(client):
    page = form_on(client, "/", "/check/file")(text=f"{POLICY}\n\n{SALE}")
    assert "You have no rules or answers yet" in page.text


def test_an_open_policy_says_what_keeps_it_open(client, db):
    def check(text):
        return " ".join(texts(form_on(client, "/", "/check/file")(text=text), "main > p"))

    StoredAssistant(db).state([Preference("payment", None, None, True)])
    assert "accepts it once you confirm" in check(POLICY)
    said = check(f"{POLICY}\n\nWe share your location with advertisers.")
    assert "That does not make it fine" in said and "once you confirm" not in said
    assert "no sentence that says how long the data is kept" in said
    said = check(f"{POLICY} We keep your email address for 30 days.")
    assert "no sentence that says who else gets the data" in said


def test_a_purpose_that_is_not_stated_is_put_in_words(client):
    form_on(client, "/", "/check/file")(b"service,purpose,data\nShop,,name\n")
    assert "Does not say what it wants the data for" in client.get("/inbox").text
    form_on(client, "/inbox", "/inbox")(answer="no")
    assert "your name for purposes that it does not state" in client.get("/data").text


def test_home_says_what_is_left_what_waits_and_what_got_worse(client, db):
    me = StoredAssistant(db)
    me.state([Preference("payment", {"credit_card"}, 30, False)])
    me.learn(Policy("Lab", "research", {"weight"}), "no")
    for days, text in ((30, POLICY), (730, f"{POLICY}\n\n{SALE}")):
        form_on(client, "/", "/check/file")(TABLE % days)
        form_on(client, "/", "/check/file")(text=text)
    home = client.get("/")
    assert texts(home, ".tile") == [
        "49 questions left",
        "1 waiting in your inbox",
        "2 services got worse",
    ]
    assert SALE in home.text and "It keeps it for 2 years instead of for 30 days" in home.text
    assert "look at 1 use of your data</a> that Leeway accepted before" in home.text
    assert texts(home, "main li") == ["Acme Ask", "Shop Ask"]


def test_five_items_lead_to_every_page_and_the_researchers_stand_apart(client):
    def links(path, selector):
        nodes = LexborHTMLParser(client.get(path).text).css(selector)
        return [node.attributes["href"] for node in nodes]

    items = links("/", "#menu a")
    reached = {"/", *items, *(tab for item in items for tab in links(item, ".tabs a"))}
    app = client.application
    areas = [name for name, area in app.blueprints.items() if area.access == "owner"]
    assert len(items) == 5
    assert reached == {app.url_map.bind("").build(f"{name}.page") for name in areas}
    assert links("/", "footer a") == ["/studies"]
    assert links("/studies", "#menu a") == ["/studies", "/surveys"]


def test_a_card_marks_only_what_decided_the_verdict(client, db):
    def marks(service, purpose):
        send = form_on(client, "/check", "/check/form")
        terms = {"data": ["name", "heart_beat"], "retention_days": "2 years", "third_party": "yes"}
        return texts(send(service=service, purpose=purpose, **terms), ".terms mark")

    me = StoredAssistant(db)
    me.state([Preference("medical", None, None, True), Preference("payment", {"name"}, 30, False)])
    me.state([HardLimit(data="health", except_purposes={"medical"})])
    assert marks("Clinic", "diagnosis") == []
    [marked] = marks("Shop", "payment")
    assert marked.startswith("Heart rate")


def test_the_answer_buttons_never_move_on_a_phone(page, serve):
    page.set_viewport_size({"width": 360, "height": 560})
    page.goto(serve().link)
    page.get_by_role("link", name="answer a few questions").click()
    button, places = page.get_by_role("button", name="No", exact=True), []
    for _ in range(4):
        expect(button).to_be_in_viewport(ratio=1)
        places.append(button.bounding_box())
        with page.expect_navigation():
            button.click()
    assert all(place == places[0] for place in places)

"""A policy in prose, through the pages and the API."""

import io
import re

import pytest
from page_forms import form_on
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from leeway import HardLimit, StoredAssistant
from leeway.assistant.storage.hub import Hub
from leeway.policies.prose.files import read_document

SALE = "We sell your precise location to data brokers."
BILLING = "We use your email address to process your payments."
ACME = f"Acme Privacy Policy\n\n{BILLING}\n\n{SALE}"


def test_a_real_policy_is_rejected_corrected_and_found_worse(
    page, serve, shared, accessible, db_path, tmp_path
):
    StoredAssistant(db_path).state([HardLimit(data="address_book")])
    original = (shared / "prose/policies/signal.md").read_bytes()
    server = serve()
    page.goto(server.link)
    page.goto(f"{server.url}/check")
    page.get_by_label("Paste a privacy policy").fill(read_document(original).text)
    page.get_by_role("button", name="Check it").click()

    expect(page.get_by_role("heading", level=1)).to_have_text("Signal Reject")
    marked = page.locator(".policy-text mark")
    expect(marked.filter(has_text="contacts in your address book")).to_have_count(1)
    assert all(re.search("(?i)contacts|address book", one) for one in marked.all_inner_texts())
    accessible(page)

    page.locator(".policy-text").get_by_text("contacts in your address book").click()
    accessible(page)
    page.get_by_role("button", name="It says nothing about my data").click()
    expect(page.get_by_text("Corrected by you")).to_have_count(1)
    expect(marked.filter(has_text="contacts in your address book")).to_have_count(0)

    (worse := tmp_path / "signal.md").write_bytes(original + f"\n\n{SALE}".encode())
    page.get_by_role("link", name="Check a new version").click()
    page.get_by_label("Policy file").set_input_files(worse)
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_text("This version is worse than the one before")).to_be_visible()
    expect(page.locator("#worse ~ blockquote").first).to_contain_text(SALE)
    expect(page.get_by_text("Corrected by you")).to_have_count(1)


def test_a_page_that_is_copied_in_the_browser_keeps_its_links(page, serve):
    server = serve()
    page.set_content(
        f"<h1>Acme Privacy Policy</h1><p>{SALE}<p>You can opt out of the sale "
        "<a href='https://acme.example/stop'>here</a>."
    )
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.press("ControlOrMeta+C")
    page.goto(server.link)
    page.goto(f"{server.url}/check")
    page.get_by_label("Paste a privacy policy").press("ControlOrMeta+V")
    page.get_by_role("button", name="Check it").click()
    expect(page.locator("a[href='https://acme.example/stop']")).to_have_count(1)


def test_an_address_that_holds_another_does_not_stop_the_check(client):
    address = "www.acme.example/stop?next=https://acme.example"
    reply = client.submit("/check/file", text=f"{ACME} You can opt out of the sale at {address}.")
    assert reply.status_code == 200 and f'href="https://{address}"' in reply.text


def field(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page)[1]


def test_a_refusal_keeps_what_was_pasted(client):
    text = "Nous vendons vos données personnelles à des partenaires commerciaux."
    reply = form_on(client, "/check", "/check/file")(text=text)
    assert reply.status_code == 400
    assert "not in English" in reply.text and f">{text}</textarea>" in reply.text
    assert "opens no web address" in client.submit("/check/file", text="https://a.example").text


def test_a_text_without_a_name_asks_for_one_and_stays_text(client):
    asking = client.submit("/check/file", text="We sell your <b>location</b> to advertisers.").text
    page = client.submit("/check/name", service="<i>Shop", file=field(asking, "file")).text
    assert "&lt;i&gt;Shop" in page and "&lt;b&gt;location" in page
    assert "<i>" not in page and "<b>" not in page


def test_a_reading_is_confirmed_as_it_was_shown(client):
    first = client.submit("/check/file", text=ACME).text
    fields = {"service": field(first, "service"), "confirmed": "yes"}
    second = client.submit("/check/file", text=f"{ACME} We share your name with partners.").text
    stale = client.submit("/policy/confirm", reading=field(first, "reading"), **fields)
    assert stale.status_code == 409
    for _ in range(2):
        page = client.submit("/policy/confirm", reading=field(second, "reading"), **fields).text
        assert "You confirmed this reading" in page


def test_a_correction_is_typed_checked_and_taken_back(client):
    page = client.submit("/check/file", text=ACME).text
    address = re.findall(r'href="(/policy/sentence[^"]*)"', page)[-1].replace("&amp;", "&")
    assert 'value="data_sale" checked' in client.get(address).text
    refused = form_on(client, address, "/policy/sentence", -1)(
        purposes="analytics", retention_days="soon"
    )
    assert refused.status_code == 400 and 'value="analytics" checked' in refused.text
    client.submit(address, purposes="analytics", data="name", retention_days="30 days")
    assert "keeps it for 30 days" in client.get(address).text
    client.submit(address, action="undo")
    assert 'value="data_sale" checked' in client.get(address).text


@pytest.mark.parametrize("typed", ["a while", "as long as necessary", "at least 2 years"])
def test_a_period_that_names_no_time_is_refused_at_its_field(client, typed):
    page = client.submit("/check/file", text=ACME).text
    address = re.findall(r'href="(/policy/sentence[^"]*)"', page)[-1].replace("&amp;", "&")
    correct = form_on(client, address, "/policy/sentence", -1)
    enter = form_on(client, "/check", "/check/form")
    for send, fields in ((correct, {}), (enter, {"service": "Shop", "purpose": "payment"})):
        reply = send(retention_days=typed, data="name", **fields)
        refused = LexborHTMLParser(reply.text).css_first("[aria-invalid]")
        assert reply.status_code == 400 and refused.attributes["value"] == typed
        assert "names no time" in refused.parent.next.text()
        for fine in ("", "not stated", "for ever", "1 to 2 years"):
            assert send(retention_days=fine, data="name", **fields).status_code == 200


def test_two_services_stand_side_by_side(client):
    first = client.submit("/check/file", text=ACME).text
    other = f"Beta Privacy Policy\n\n{BILLING}\n\nWe never sell your personal data."
    second = client.submit("/check/file", file=(io.BytesIO(other.encode()), "beta.txt")).text
    keys = {"service": field(first, "service"), "other": field(second, "service")}
    page = client.get("/policy/compare", query_string=keys).text
    row = re.search(r"Selling data</th>(.*?)</tr>", page, re.S)[1]
    assert re.findall(r"<strong>(.*?)</strong>", row) == ["Yes", "Says it does not"]


@pytest.fixture
def call(client, db):
    me = StoredAssistant(db, "ann")
    me.state([HardLimit(purpose="data_sale")])
    headers = {"Authorization": f"Bearer {Hub(db).issue()}"}

    def send(method, path, status=200, **body):
        address = f"/api/v1/people/{me.id}/{path}"
        reply = client.open(address, method=method, headers=headers, **body)
        assert reply.status_code == status, reply.text
        return reply.json

    return send


def test_the_api_reports_corrects_and_confirms(call):
    report = call("POST", "files?address=www.acme.com&store=false", data=ACME)["report"]
    assert (report["verdict"], report["findings"][0]["quotes"]) == ("reject", [SALE])
    call("GET", "prose?service=acme.com", 404)
    call("POST", "files?address=www.acme.com", data=ACME)
    assert call("GET", "prose?service=acme.com") == call("GET", "prose?service=Acme") == report

    listed = call("GET", "prose/sentences?service=acme.com")
    last = listed["sentences"][-1]
    assert listed["text"][last["start"] : last["end"]] == SALE
    address = f"prose/sentences/{last['id']}?service=acme.com"
    assert "did you mean" in call("PUT", address, 400, json={"data": ["locaton"]})["error"]
    report = call("PUT", address, json={"purposes": ["data_sale"], "denied": True})
    assert (report["verdict"], report["findings"]) == ("ask", [])
    assert call("POST", "prose/confirm?service=Acme", json={"reading": report["reading"]})[
        "confirmed"
    ]
    assert call("DELETE", address)["verdict"] == "reject"

"""Pairing, and checking a site from the pop-up."""

import io

import matplotlib.image
import pytest
from extension_rig import SAMPLES, dump, eventually, html
from playwright.sync_api import expect

from leeway import HardLimit

HARMLESS = "We use your email address to prevent fraud."
ADS = "We use your precise location to show you personalised ads."
SALE = "We sell your purchase history to data brokers."
FOOTER = """<h1>Shoes</h1><a href="/jobs">Job applicants' privacy notice</a>
    <footer><a href="{}">Privacy policy</a><a href="/choices">Your privacy choices</a>
    <a href="http://captcha.test/privacy">Privacy Policy</a></footer>"""


def policy(*sentences):
    paragraphs = "".join(f"<p>{sentence}</p>" for sentence in sentences)
    return html(f"<h1>Privacy Policy</h1>{paragraphs}", "Privacy Policy | Shop")


@pytest.fixture
def paired(chromium, server, sites):
    server.me.configure(limits=[HardLimit(purpose="advertising"), HardLimit(purpose="data_sale")])
    server.pair(chromium)
    sites.pages["/"] = html(FOOTER.format("/legal"))
    sites.pages["/legal"] = policy(HARMLESS, ADS)
    return chromium


def check(chromium, url):
    page = chromium.open(url)
    chromium.click_icon(page)
    return page, chromium.pop_up(page)


def test_pairing_takes_one_confirmation_and_can_be_revoked(chromium, serve, accessible):
    server = serve()
    page = chromium.open(server.link)
    popup = chromium.pop_up(page)
    popup.get_by_label("Leeway's port").fill(str(server.port))
    with chromium.context.expect_page() as opened:
        popup.get_by_role("button", name="Pair").click()
    asking = opened.value
    code = asking.locator(".big").inner_text()
    expect(chromium.pop_up(page).locator("#code")).to_contain_text(code)
    accessible(asking)
    asking.get_by_role("button", name="Pair this browser").click()
    expect(asking.get_by_text("This browser is paired")).to_be_visible()
    accessible(asking)
    expect(chromium.pop_up(page).get_by_text("Open a website")).to_be_visible()

    page.goto(f"{server.url}/data")
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("can no longer reach Leeway")).to_be_visible()
    expect(chromium.pop_up(page).get_by_role("alert")).to_contain_text("not paired")


def test_one_click_checks_the_linked_policy_and_stores_nothing(paired, server, sites):
    paired.context.add_cookies([{"name": "login", "value": "me", "url": sites.url("/")}])
    paired.open(server.link)
    before = dump(server)
    _, popup = check(paired, sites.url("/"))
    expect(popup.locator("#check .badge")).to_have_text("Reject")
    expect(popup.locator("blockquote")).to_have_text([ADS])
    fetches = [one.headers for one in sites.requests if one.path == "/legal"]
    assert {(headers["Cookie"], headers["Referer"]) for headers in fetches} == {(None, None)}
    assert {one.path for one in sites.requests} <= {"/", "/legal", "/favicon.ico"}

    with paired.context.expect_page() as opened:
        popup.get_by_role("button", name="See all in Leeway").click()
    expect(opened.value.locator("mark", has_text=ADS).first).to_be_visible()
    assert dump(server) == before


def test_a_policy_at_another_address_needs_permission_once(paired, sites):
    sites.pages["/"] = html(FOOTER.format(sites.url("/legal", "legal.shop.test")))
    _, popup = check(paired, sites.url("/"))
    ask = popup.get_by_role("button", name="Read it from legal.shop.test")
    expect(ask).to_be_visible()
    assert "/legal" not in [one.path for one in sites.requests]
    paired.will_allow("http://legal.shop.test/*")
    ask.click()
    expect(popup.locator("blockquote")).to_have_text([ADS])
    assert paired.call("chrome.permissions.getAll()")["origins"] == []


def is_marked(page, text):
    picture = matplotlib.image.imread(io.BytesIO(page.get_by_text(text).screenshot()))
    return bool((picture[..., 0] - picture[..., 2] > 0.25).mean() > 0.1)  # yellow lacks blue


def test_sentences_are_marked_where_the_page_cannot_see(paired, sites):
    sites.pages["/legal"] = policy(HARMLESS, "<br>" * 80, ADS.replace("precise", "<b>precise</b>"))
    page = paired.open(sites.url("/legal"))
    seen = "[document.body.outerHTML, CSS.highlights.size, String(getSelection()), scrollY]"
    before = page.evaluate(seen)
    paired.click_icon(page)  # the real pop-up does the rest
    eventually(lambda: page.locator("html > div").count())
    assert page.evaluate(seen) == before
    assert page.evaluate("[...document.querySelectorAll('html > div')].map(e => e.shadowRoot)") == [
        None
    ]
    eventually(lambda: is_marked(page, ADS))
    assert not is_marked(page, HARMLESS)


def test_a_kept_site_shows_its_verdict_and_what_got_worse(paired, server, sites):
    sites.pages["/legal"] = policy(HARMLESS)
    paired.will_allow("http://shop.test/*")
    page, popup = check(paired, sites.url("/"))
    expect(popup.locator("#check .badge")).to_have_text("Ask")
    popup.get_by_role("button", name="Keep this service").click()
    expect(popup.get_by_role("button", name="Keep this service")).to_be_hidden()
    eventually(lambda: paired.call("chrome.permissions.getAll()")["origins"])
    page = paired.open(sites.url("/"))
    eventually(lambda: paired.badge(page), "?")

    sites.pages["/legal"] = policy(HARMLESS, SALE)
    popup = paired.pop_up(page)
    worse = popup.locator("div", has=popup.get_by_role("heading", name="What got worse")).last
    expect(worse).to_contain_text(SALE)
    popup.get_by_role("button", name="Keep this version").click()
    expect(popup.get_by_role("heading", name="What got worse")).to_be_hidden()
    page = paired.open(sites.url("/"))
    eventually(lambda: paired.badge(page), "✕")


def test_the_person_answers_in_the_pop_up(paired, server, sites):
    sites.pages["/legal"] = policy(HARMLESS.replace("your", "&lt;img id=planted&gt; your"))
    _, popup = check(paired, sites.url("/"))
    expect(popup.locator("blockquote")).to_contain_text("<img id=planted>")
    popup.get_by_role("button", name="No", exact=True).dblclick()
    expect(popup.locator("#check .badge")).to_have_text("Reject")
    [(asked, answer)] = server.me.assistant.answers
    assert (asked.service_id, asked.purpose, answer) == ("shop.test", "fraud_prevention", "no")


def test_an_apps_store_page_is_read_where_it_is_open(paired):
    lines = (SAMPLES / "app_store.txt").read_text().splitlines()
    body = html("".join(f"<p>{line}</p>" for line in lines), "Step Counter on the App Store")
    page = paired.context.new_page()
    page.route("**/*", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto("https://apps.apple.com/app/id1")  # answered by the route, so it is never looked up
    paired.click_icon(page)
    popup = paired.pop_up(page)
    expect(popup.locator("#check")).to_contain_text("Step Counter declares")
    expect(popup.locator("#check .badge")).to_have_text("Reject")


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("/", html("<h1>Shoes</h1>"), "no link to a privacy policy"),
        ("/legal", "", "could not be fetched"),
        ("/legal", html("<h1>Sign in</h1><input type=password>"), "Open the policy"),
    ],
)
def test_what_cannot_be_read_gets_no_verdict(paired, sites, path, content, message):
    sites.pages[path] = content
    _, popup = check(paired, sites.url("/"))
    expect(popup.locator("#check")).to_contain_text(message)
    expect(popup.locator("#check .badge")).to_have_count(0)

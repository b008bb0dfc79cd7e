"""What a page, a private window and the extension itself can and cannot learn or keep."""

import json
from urllib.parse import quote

from extension_rig import OPTIONAL, Chromium, dump, eventually, html, stored_choices
from playwright.sync_api import expect

from leeway import HardLimit, Preference

ANALYTICS = Preference("analytics", data=None, retention_days=None, third_party=True)
AS_DECIDED = dict.fromkeys(OPTIONAL, False) | {"visits": True}


def kept_by(chromium):
    return chromium.call("Promise.all([chrome.storage.local.get(), chrome.storage.session.get()])")


def test_a_page_reaches_neither_the_token_nor_the_routes(chromium, server, sites):
    token = server.pair(chromium)
    chromium.turn_on_banners()
    chromium.open(server.link)  # so the browser also holds the owner's cookie
    # This page is on loopback too, so the browser's own guard for local networks does not help.
    page = chromium.open(sites.url("/klaro", "127.0.0.1"))
    eventually(lambda: stored_choices("klaro", page.evaluate("document.cookie")))
    attempts = page.evaluate(
        """async ([leeway, extension, token]) => {
            const tried = (...request) => fetch(...request).then(r => r.status, () => "blocked");
            const headers = {Authorization: `Bearer ${token}`};
            const body = '{"site": "a.test"}';
            return [
                await tried(`${leeway}/api/extension/pair`, {method: "POST"}),
                await tried(`${leeway}/api/extension/site`, {method: "POST", headers, body}),
                await tried(`${leeway}/data/export`, {credentials: "include"}),
                await tried(`chrome-extension://${extension}/popup.html`),
                typeof chrome.runtime,
                Object.keys(window).filter(name => /leeway/i.test(name)),
            ];
        }""",
        [server.url, chromium.id, token],
    )
    assert attempts == ["blocked"] * 4 + ["undefined", []]


def test_a_hostile_banner_gets_nothing_and_stays_text(chromium, server, sites):
    server.me.configure(preferences=[ANALYTICS], limits=[HardLimit(data="health")])
    server.pair(chromium)
    chromium.turn_on_banners()
    markup = "<b id=planted>Analytics</b>"
    probes = [{"id": f"p{n}", "title": markup, "purpose": f"health_{n}"} for n in range(40)]
    probes.append({"id": "constructor", "title": "Extras", "purpose": "extras"})
    page = chromium.open(sites.url(f"/klaro?extra={quote(json.dumps(probes))}"))
    choices = eventually(lambda: stored_choices("klaro", page.evaluate("document.cookie")))
    assert [name for name, on in choices.items() if on] == []  # a data limit outweighs "any data"
    popup = chromium.pop_up(page)
    expect(popup.locator("#choices")).to_contain_text(markup)
    expect(popup.locator("#planted")).to_have_count(0)


def test_nobody_keeps_the_sites_that_were_visited(chromium, server, sites):
    server.pair(chromium)
    chromium.turn_on_banners()
    page = chromium.open(sites.url("/klaro", "embarrassing.test"))
    eventually(lambda: stored_choices("klaro", page.evaluate("document.cookie")))
    expect(chromium.pop_up(page).locator("#choices")).to_contain_text("Leeway answered")
    assert "embarrassing" not in f"{dump(server)} {kept_by(chromium)}"


def test_a_private_window_stores_nothing(browser, packages, server, sites, tmp_path):
    chromium = Chromium(browser.browser_type, tmp_path / "profile", packages / "chromium")
    try:
        chromium.allow_in_private_windows()
        server.me.configure(preferences=[ANALYTICS])
        server.pair(chromium)
        chromium.turn_on_banners()
        before = dump(server), kept_by(chromium)

        sites.pages["/"] = html("<h1>A shop</h1>")
        sites.pages["/klaro"] += '<a href="/legal">Privacy policy</a>'
        sites.pages["/legal"] = html("<h1>Privacy Policy</h1>We use your email to prevent fraud.")
        with chromium.context.expect_page() as opened:
            script = "url => chrome.windows.create({url, incognito: true})"
            window = chromium.call(script, sites.url("/"))
        assert window["incognito"]
        page = opened.value
        page.goto(sites.url("/klaro"))
        eventually(lambda: stored_choices("klaro", page.evaluate("document.cookie")), AS_DECIDED)
        assert (dump(server), kept_by(chromium)) == before

        # A private window cannot hold the pop-up as a tab, so one outside is pointed at it.
        popup = chromium.context.new_page()
        popup.add_init_script(
            f"chrome.tabs.query = async () => [await chrome.tabs.get({window['tabs'][0]['id']})]"
        )
        popup.goto(f"chrome-extension://{chromium.id}/popup.html")
        expect(popup.locator("#check .badge")).to_have_text("Ask")
        expect(popup.locator("#check button")).to_have_text(["Open the policy"])
        popup.get_by_label("Pause on this site").check()
        eventually(lambda: kept_by(chromium), [before[1][0], {"paused:shop.test": True}])
        chromium.call("id => chrome.windows.remove(id)", window["id"])
        eventually(lambda: (dump(server), kept_by(chromium)), before)
    finally:
        chromium.context.close()

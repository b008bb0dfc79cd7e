"""The built extension answers banners on the real libraries, for the real server."""

import json
import socket
from urllib.parse import quote

import pytest
from extension_rig import LIBRARIES, OPTIONAL, eventually, html, stored_choices
from playwright.sync_api import expect

from leeway import HardLimit, Preference

REFUSED = dict.fromkeys(OPTIONAL, False)
AS_DECIDED = REFUSED | {"visits": True}
BANNERS = {
    "cookieconsent": "#cc-main .cm",
    "klaro": ".klaro .cookie-notice, .klaro .cookie-modal",
    "orejime": ".orejime-Banner, .orejime-Modal",
    "tarteaucitron": "#tarteaucitronAlertBig",
}
ACCEPT_ALL = {
    "cookieconsent": "#cc-main .cm [data-role=all]",
    "klaro": ".klaro .cm-btn-success",
    "orejime": ".orejime-Banner-saveButton",
    "tarteaucitron": "#tarteaucitronPersonalize2",
}
each_library = pytest.mark.parametrize("library", LIBRARIES)


def always(purpose):
    return Preference(purpose, data=None, retention_days=None, third_party=True)


@pytest.fixture
def paired(chromium, server):
    """A person who allows analytics, forbids advertising, and has said nothing of support."""
    limits = [HardLimit(purpose="advertising")]
    server.me.configure(preferences=[always("analytics")], limits=limits)
    server.pair(chromium)
    return chromium


@pytest.fixture
def on(paired):
    paired.turn_on_banners()
    return paired


def stored(library, frame):
    return stored_choices(library, frame.evaluate("document.cookie"))


def started(frame):
    return set(frame.evaluate("window.started")) - {"necessary"}


def with_extra(path, *switches):
    return f"{path}?extra={quote(json.dumps(switches))}"


@each_library
def test_the_library_stores_exactly_the_verdicts(on, sites, library):
    page = on.open(sites.url(f"/{library}"))
    eventually(lambda: stored(library, page), AS_DECIDED)
    expect(page.locator(BANNERS[library])).to_be_hidden()
    eventually(lambda: started(page), {"visits"})
    popup = on.pop_up(page)
    expect(popup.locator("#choices")).to_contain_text("Leeway answered this banner.")
    expect(popup.locator("#choices li", has_text="Support")).to_contain_text("inbox")

    page.reload()  # now only the site's own cookie knows
    eventually(lambda: started(page), {"visits"})
    popup = on.pop_up(page)
    expect(popup.locator("#choices .badge", has_text="Off")).to_have_count(4)


@each_library
def test_a_choice_made_by_hand_stands(paired, sites, library):
    page = paired.open(sites.url(f"/{library}"))

    def accept_all():  # tarteaucitron shows its buttons before they work
        page.locator(ACCEPT_ALL[library]).click()
        return stored(library, page)

    by_hand = eventually(accept_all, dict.fromkeys(OPTIONAL, True))
    paired.turn_on_banners()
    newcomer = {"id": "newcomer", "title": "Ads", "purpose": "marketing"}
    page.goto(sites.url(with_extra(f"/{library}", newcomer)))
    if library == "cookieconsent":  # which does not ask again about a new category
        eventually(lambda: started(page), set(OPTIONAL))
        assert stored(library, page) == by_hand
    else:
        eventually(lambda: stored(library, page), by_hand | {"newcomer": False})


@each_library
def test_a_choice_that_is_not_stored_leaves_the_banner(on, sites, library):
    forgetful = (
        "<script>Object.defineProperty(document, 'cookie', {get: () => '', set() {}})</script>"
    )
    sites.pages[f"/{library}"] += forgetful
    page = on.open(sites.url(f"/{library}"))
    eventually(lambda: on.badge(page), "!")
    expect(page.locator(BANNERS[library])).to_be_visible()
    popup = on.pop_up(page)
    expect(popup.locator("#choices")).to_contain_text("did not store the choice")
    expect(popup.locator("#choices li")).to_have_count(0)


@each_library
def test_without_leeway_all_is_refused(on, sites, library):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        on.save(port=unused.getsockname()[1])
        page = on.open(sites.url(f"/{library}"))
        eventually(lambda: stored(library, page), REFUSED)
        eventually(lambda: on.badge(page), "!")
        popup = on.pop_up(page)
        expect(popup.locator("#choices")).to_contain_text("Leeway is not running. So")
        expect(popup.get_by_role("alert")).to_have_text("Leeway is not running.")
    assert not started(page)


def test_a_banner_that_the_person_is_using_is_left_to_them(on, sites):
    with socket.create_server(("127.0.0.1", 0)) as slow_leeway:
        on.save(port=slow_leeway.getsockname()[1])
        page = on.open(sites.url("/klaro"))
        page.locator(".klaro .cn-learn-more").click()
    eventually(lambda: "left to you" in said(on, page))
    assert stored("klaro", page) == {}


def test_tarteaucitrons_defaults_and_later_services_are_decided_too(on, sites):
    exempt = {"id": "exempt", "title": "Ads", "purpose": "marketing", "exempt": True}
    page = on.open(sites.url(with_extra("/tarteaucitron", exempt)))
    eventually(lambda: stored("tarteaucitron", page), AS_DECIDED | {"exempt": False})
    page.evaluate("tarteaucitron.job.push('youtube')")  # one of the library's own services
    eventually(lambda: stored("tarteaucitron", page).get("youtube"), False)


def test_a_banner_in_a_frame_from_another_host(on, sites):
    inner = sites.url("/klaro", "widget.shop.test")
    sites.pages["/outer"] = html(f'<iframe src="{inner}" width="700" height="500"></iframe>')
    page = on.open(sites.url("/outer", "www.shop.test"))
    eventually(lambda: stored("klaro", page.frames[1]), AS_DECIDED)
    expect(on.pop_up(page).locator("#choices")).to_contain_text("Leeway answered this banner.")


def test_a_late_banner_after_a_click_elsewhere(on, sites):
    sites.pages["/late"] = html(
        "<button onclick=\"setTimeout(() => import('/orejime.js'), 2000)\">Shop</button>"
    )
    page = on.open(sites.url("/late"))
    page.get_by_role("button").click()
    eventually(lambda: stored("orejime", page), AS_DECIDED)


def test_a_pause_holds_for_one_site(on, sites):
    sites.pages["/"] = html("<h1>A shop</h1>")
    page = on.open(sites.url("/"))
    on.pop_up(page).get_by_label("Pause on this site").check()
    eventually(lambda: "paused:shop.test" in on.call("chrome.storage.local.get()"))
    page.goto(sites.url("/klaro"))
    expect(page.locator(BANNERS["klaro"])).to_be_visible()
    elsewhere = on.open(sites.url("/klaro", "other.test"))
    eventually(lambda: stored("klaro", elsewhere), AS_DECIDED)
    assert stored("klaro", page) == {}


def test_banners_are_left_alone_until_turned_on(paired, sites):
    page = paired.open(sites.url("/klaro"))
    expect(page.locator(BANNERS["klaro"])).to_be_visible()
    assert paired.scripts() == set()
    assert paired.call("chrome.permissions.getAll()")["origins"] == []

    paired.will_allow("*://*/*")
    popup = paired.pop_up(page)
    popup.get_by_label("Answer cookie banners").check()
    eventually(paired.scripts, {"watch"})
    page.reload()
    eventually(lambda: stored("klaro", page), AS_DECIDED)

    popup.get_by_label("Answer cookie banners").uncheck()
    eventually(paired.scripts, set())
    eventually(lambda: paired.call("chrome.permissions.getAll()")["origins"], [])


def test_a_library_out_of_reach_is_refused_through_autoconsent(on, sites):
    hide_api = "<script>Object.defineProperty(window, 'klaro', {get() {}, set() {}})</script>"
    sites.pages["/klaro"] += hide_api
    page = on.open(sites.url("/klaro"))
    eventually(lambda: stored("klaro", page), REFUSED)


# The elements that autoconsent's rule for CookieConsent 2 looks for. The library is not installed.
OTHER_BANNER = """<script>
    function showBanner() {
        document.documentElement.className = "show--consent";
        document.body.insertAdjacentHTML("beforeend", `<div id="cc--main"><div id="cm">
            <button id="s-all-bn">Accept</button>
            <button id="s-rall-bn" onclick="document.cookie = 'cc_cookie=refused'">Refuse</button>
        </div></div>`);
    }
</script><button onclick="showBanner()">Cookie settings</button>"""


def test_any_other_banner_is_refused_unless_the_person_opened_it(on, sites):
    sites.pages["/quiet"] = html(OTHER_BANNER)
    by_hand = on.open(sites.url("/quiet", "other.test"))
    by_hand.get_by_role("button", name="Cookie settings").click()

    sites.pages["/asks"] = html(f"{OTHER_BANNER}<script>setTimeout(showBanner, 1000)</script>")
    page = on.open(sites.url("/asks"))
    eventually(lambda: page.evaluate("document.cookie"), "cc_cookie=refused")
    eventually(lambda: "Refused all" in said(on, page))
    assert by_hand.evaluate("document.cookie") == ""


def said(chromium, page):
    popup = chromium.pop_up(page)
    popup.locator("#choices ul").wait_for(state="attached")
    text = popup.locator("#choices").inner_text()
    popup.close()
    return text


def test_global_privacy_control_follows_the_rules(on, server, sites):
    sites.pages["/"] = html('<img src="/pixel" alt="">')
    page = on.context.new_page()

    def signals():
        sites.requests.clear()
        page.goto(sites.url("/"))
        headers = [one.headers["Sec-GPC"] for one in sites.requests if one.path in ("/", "/pixel")]
        return [*headers, page.evaluate("navigator.globalPrivacyControl")]

    assert signals() == [None, None, None]
    server.me.configure(limits=[HardLimit(purpose="data_sale")])
    eventually(signals, ["1", "1", True])
    server.me.configure(limits=[])
    eventually(signals, [None, None, None])

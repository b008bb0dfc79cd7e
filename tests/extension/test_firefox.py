"""The main path in Firefox, which Mozilla's Marionette drives."""

import os
import shutil
import subprocess

import pytest
from extension_rig import LIBRARIES, OPTIONAL, PATIENCE, eventually, html, stored_choices

from leeway import HardLimit, Preference

PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.proxy.type", 0);
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.trr.mode", 5);
user_pref("extensions.webextOptionalPermissionPrompts", false);
"""
ADS = "We use your precise location to show you personalised ads."
FIND_POP_UP = """
    const {extension} = WebExtensionPolicy.getByID("leeway@leeway-privacy");
    const popup = [...extension.views].find(view => view.viewType === "popup")?.xulBrowser;
"""


@pytest.fixture
def firefox(need, packages, tmp_path):
    from marionette_driver.addons import Addons
    from marionette_driver.marionette import Marionette

    program = need(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox is absent")
    (tmp_path / "user.js").write_text(PREFERENCES)
    options = ["--headless", "--marionette", "--remote-allow-system-access", "--profile", tmp_path]
    # With this variable, Firefox stops rather than connect to anything but loopback.
    environment = os.environ | {"MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1", "HOME": str(tmp_path)}
    process = subprocess.Popen([program, *options], env=environment)
    try:
        port = tmp_path / "MarionetteActivePort"
        driver = Marionette(port=int(eventually(lambda: port.exists() and port.read_text())))
        driver.start_session()
        driver.timeout.implicit = PATIENCE
        Addons(driver).install(str(packages / "leeway-firefox.zip"), temp=True)
        yield driver
        driver.delete_session()
    finally:
        process.terminate()
        process.wait()


class PopUp:
    """The real pop-up, opened by a click on the toolbar. Marionette has no command for it."""

    def __init__(self, firefox):
        self.firefox = firefox
        self._in_browser("""
            const url = "resource://gre/modules/ExtensionParent.sys.mjs";
            const {global} = ChromeUtils.importESModule(url).ExtensionParent.apiManager;
            global.browserActionFor(extension).triggerAction(window);""")

    def _in_browser(self, script, *arguments):
        with self.firefox.using_context("chrome"):
            return self.firefox.execute_script(FIND_POP_UP + script, arguments)

    def run(self, script):
        actor = 'popup?.browsingContext?.currentWindowGlobal?.getActor("MarionetteCommands")'
        call = f"return {actor}?.executeScript(arguments[0], [], arguments[1])"
        return self._in_browser(call, script, {"sandboxName": "system"})

    def shows(self, words):
        eventually(lambda: words in (self.run("return document.body?.innerText") or ""))

    def click(self, selector):
        self.run(f"""
            const asPerson = window.windowUtils.setHandlingUserInput(true);
            document.querySelector("{selector}").click();
            asPerson.destruct();""")

    def close(self):
        self._in_browser('popup?.closest("panel").hidePopup()')
        eventually(lambda: self._in_browser("return !popup"))


def test_pair_check_and_answer_banners(firefox, server, sites):
    server.me.configure(
        preferences=[Preference("analytics", None, None, third_party=True)],
        limits=[HardLimit(purpose="advertising"), HardLimit(purpose="data_sale")],
    )
    firefox.navigate(server.link)
    popup = PopUp(firefox)
    popup.shows("pair it with this browser")
    popup.run(f"document.getElementById('port').value = {server.port}")
    popup.click("#pairing button")
    eventually(lambda: len(firefox.window_handles), 2)
    popup.close()
    firefox.switch_to_window(firefox.window_handles[-1])
    firefox.find_element("xpath", "//button[contains(., 'Pair this browser')]").click()
    firefox.find_element("xpath", "//*[contains(text(), 'This browser is paired')]")

    sites.pages["/"] = html('<h1>A shop</h1><a href="/legal">Privacy policy</a>')
    sites.pages["/legal"] = html(f"<h1>Privacy Policy</h1><p>{ADS}</p>")
    firefox.navigate(sites.url("/"))
    popup = PopUp(firefox)
    popup.shows(ADS)
    popup.click("#answer")
    popup.shows("Pause on this site")
    popup.close()

    def sends_gpc():
        firefox.navigate(sites.url("/legal"))
        return firefox.execute_script("return navigator.globalPrivacyControl", sandbox=None)

    eventually(sends_gpc)
    popup = PopUp(firefox)
    popup.shows(ADS)
    firefox.find_element("css selector", "html > div")  # which holds the marks
    popup.close()
    for library in LIBRARIES:
        assert_answered(firefox, sites, library)


def assert_answered(firefox, sites, library):
    sites.requests.clear()
    firefox.navigate(sites.url(f"/{library}"))
    eventually(
        lambda: stored_choices(library, firefox.execute_script("return document.cookie")),
        dict.fromkeys(OPTIONAL, False) | {"visits": True},
    )
    assert {
        request.headers["Sec-GPC"] for request in sites.requests if request.path != "/favicon.ico"
    } == {"1"}

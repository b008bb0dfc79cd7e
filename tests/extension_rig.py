"""Made-up sites on the real consent libraries, and a Chromium with the built extension.

The extension's tests and benchmarks/banners.py share these. Every *.test name leads to loopback,
and no other name resolves.
"""

import json
import mimetypes
import shutil
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote, urlsplit

from leeway import StoredAssistant
from leeway.assistant.storage.pairing import Pairings
from leeway.common.database import Database
from leeway.common.keys import new_link_token
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen

EXTENSION = Path(__file__).resolve().parents[1] / "extension"
NPM = EXTENSION / "node_modules"
SCRIPTS = Path(__file__).parent / "extension" / "sites"
SAMPLES = Path(__file__).parent / "policies" / "samples"
LIBRARIES = ["cookieconsent", "klaro", "orejime", "tarteaucitron"]
OPTIONAL = ["visits", "offers", "helper", "mystery", "twofaced"]  # as in sites/switches.js
COOKIES = {
    "cookieconsent": "cc_cookie",
    "klaro": "klaro",
    "orejime": "eu-consent",
    "tarteaucitron": "tarteaucitron",
}
PATIENCE = 90  # seconds


def build():
    subprocess.run(["node", "build.js"], cwd=EXTENSION, check=True, capture_output=True)
    return EXTENSION / "dist"


def eventually(look, wanted=None):
    """Wait until `look()` gives what is wanted, or else anything true, and return that."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()) if wanted is None else (found := look()) != wanted:
        assert time.monotonic() < deadline, f"still {found!r}, not {wanted!r}"
        time.sleep(0.05)
    return found


def dump(server):
    """Every row that Leeway has stored."""
    tables = server.db.run("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {row[0]: [*map(tuple, server.db.run(f"SELECT * FROM {row[0]}"))] for row in tables}


def html(body, title="A made-up shop"):
    return f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>{body}'


def stored_choices(library, cookies):
    """The optional switches as the library's own cookie has them, from `document.cookie`."""
    pairs = dict(pair.split("=", 1) for pair in cookies.split("; ") if pair)
    if not (text := unquote(pairs.get(COOKIES[library], ""))):
        return {}
    if library == "tarteaucitron":
        states = dict(pair.split("=") for pair in text.split("!") if pair)
        return {name: state == "true" for name, state in states.items() if state != "wait"}
    choices = json.loads(text)
    if library == "cookieconsent":
        choices = {name: name in choices["categories"] for name in choices["services"]}
    return {name: on for name, on in choices.items() if name != "necessary"}


class Sites(ThreadingHTTPServer):
    """Serves `pages` by path under any host name, and notes each request in `requests`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.pages = {
            f"/{name}": html(f'<h1>A shop</h1><script type="module" src="/{name}.js"></script>')
            for name in LIBRARIES
        }
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def url(self, path, host="shop.test"):
        return f"http://{host}:{self.server_port}{path}"

    def close(self):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = urlsplit(self.path).path
        self.server.requests.append(SimpleNamespace(path=path, headers=self.headers))
        file = NPM / path.removeprefix("/npm/") if path.startswith("/npm/") else SCRIPTS / path[1:]
        content = self.server.pages.get(path) or (file.read_bytes() if file.is_file() else b"")
        self.send_response(200 if content else 404)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "text/html")
        self.end_headers()
        self.wfile.write(content.encode() if isinstance(content, str) else content)

    def log_message(self, *_):
        pass


def launch(chromium, profile, folder):
    """A Playwright context with the extension in `folder` loaded."""
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser"]))
    context = chromium.launch_persistent_context(
        profile,
        executable_path=next(found),
        headless=False,  # Playwright's own headless mode runs no extensions
        ignore_default_args=["--disable-extensions"],
        args=[
            "--headless=new",
            f"--load-extension={folder}",
            "--enable-unsafe-extension-debugging",
            "--no-proxy-server",
            "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )
    context.set_default_timeout(PATIENCE * 1000)
    return context


class Chromium:
    """Chromium with Leeway's extension, and what a person can do to it outside the pages."""

    def __init__(self, chromium, profile, folder):
        self.context = launch(chromium, profile, folder)
        workers = self.context.service_workers
        worker = workers[0] if workers else self.context.wait_for_event("serviceworker")
        self.id = urlsplit(worker.url).hostname
        self.manager = self.context.pages[0]
        self.manager.goto("chrome://extensions")
        self.inside = self.context.new_page()
        self._enter()

    def _enter(self):
        """Any of the extension's own files is a place to call its APIs from."""
        self.inside.goto(f"chrome-extension://{self.id}/manifest.json")

    def call(self, script, argument=None):
        return self.inside.evaluate(script, argument)

    def save(self, **settings):
        self.call("settings => chrome.storage.local.set(settings)", settings)

    def will_allow(self, origins):
        """Say yes in advance to the browser's question, which a test cannot click."""
        script = "given => chrome.developerPrivate.addHostPermission(...given)"
        self.manager.evaluate(script, [self.id, origins])

    def turn_on_banners(self):
        self.will_allow("*://*/*")
        self.call("chrome.permissions.request({origins: ['*://*/*']})")
        self.save(banners=True)
        eventually(lambda: "watch" in self.scripts())

    def scripts(self):
        return {one["id"] for one in self.call("chrome.scripting.getRegisteredContentScripts()")}

    def allow_in_private_windows(self):
        """This restarts the extension."""
        script = """async extensionId => {
            const api = chrome.developerPrivate;
            await api.updateProfileConfiguration({inDeveloperMode: true});
            await api.updateExtensionConfiguration({extensionId, incognitoAccess: true});
        }"""
        self.inside.close()
        with self.context.expect_event("serviceworker"):
            self.manager.evaluate(script, self.id)
        self.inside = self.context.new_page()
        self._enter()

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def click_icon(self, page):
        """The real click on the toolbar, which alone lets the extension into this tab."""
        page.bring_to_front()
        session = self.context.browser.new_browser_cdp_session()
        tabs = session.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        [tab] = [one["targetId"] for one in tabs if one["url"] == page.url]
        session.send("Extensions.triggerAction", {"id": self.id, "targetId": tab})
        session.detach()

    def pop_up(self, page):
        """The pop-up for a page. Playwright cannot reach the real one, so it opens in a tab."""
        popup = self.context.new_page()
        popup.set_viewport_size({"width": 400, "height": 600})
        page.bring_to_front()
        popup.goto(f"chrome-extension://{self.id}/popup.html")
        return popup

    def badge(self, page):
        page.bring_to_front()
        return self.call("""async () => {
            const [tab] = await chrome.tabs.query({active: true, currentWindow: true});
            return chrome.action.getBadgeText({tabId: tab.id});
        }""")

    def reset(self):
        """As if the extension had just been installed."""
        for page in self.context.pages:
            if page not in (self.manager, self.inside):
                page.close()
        self.context.clear_cookies()
        self.call("""async () => {
            await chrome.storage.local.clear();
            const {origins} = await chrome.permissions.getAll();
            await chrome.permissions.remove({origins});
        }""")
        eventually(self.scripts, set())


class Leeway:
    """The real app on the real server, in a thread of this process."""

    def __init__(self, path):
        self.db = Database(path)
        self.server = listen(create_app(self.db), 0)
        self.port, self.url = int(self.server.effective_port), address_of(self.server)
        threading.Thread(target=self.server.run, daemon=True).start()

    @property
    def link(self):
        return f"{self.url}/?token={new_link_token(self.db, 'me')}"

    @property
    def me(self):
        return StoredAssistant(self.db)

    def pair(self, browser):
        """Pair without the pages."""
        pairings = Pairings(self.db)
        token, code = pairings.request("Chromium")
        pairings.confirm(code, self.me.id)
        browser.save(port=self.port, token=token)
        return token

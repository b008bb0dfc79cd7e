"""The secret link works once, and its cookie reaches only Leeway."""

import os
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from leeway import StoredAssistant
from leeway.common import keys
from leeway.common.keys import new_link_token, owner_key
from leeway.labeling_ui.app import create_app

LEEWAY = Path(sys.executable).with_name("leeway")


def opens(app, token):
    return app.test_client().get("/history", query_string={"token": token}).status_code == 302


def test_a_link_opens_one_persons_pages_once_within_a_day(db, monkeypatch):
    app, token = create_app(db), new_link_token(db, "me")
    assert not opens(create_app(db, "bob"), token)
    assert opens(app, token) and not opens(app, token)
    assert not opens(app, owner_key(db, "me"))
    monkeypatch.setattr(keys, "LINK_SECONDS", -1)
    assert not opens(app, new_link_token(db, "me"))


def test_renewing_the_key_revokes_links_and_cookies(db, client):
    token = new_link_token(db, "me")
    owner_key(db, "me", renew=True)
    app = create_app(db)
    assert not opens(app, token)
    client.application = app
    assert client.get("/history").status_code == 401


@pytest.fixture
def neighbour():
    """Another server on this computer, which notes the cookies that it is sent."""
    cookies = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            cookies.append(self.headers.get("Cookie"))
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", cookies
        server.shutdown()


def test_a_browser_is_let_in_once_and_for_good(page, browser, serve, neighbour, leeway, db_path):
    server = serve()
    page.goto(server.link)
    assert "token" not in page.url
    for address in (server.link, f"{server.url}/answer"):
        page.goto(address)
        expect(page.get_by_role("banner")).to_contain_text("for me")

    elsewhere, cookies = neighbour
    visitor = page.context.new_page()
    for path in ("/", "/answer"):
        visitor.goto(elsewhere + path)
    assert cookies and not any(cookies)

    with browser.new_context() as other:
        stranger = other.new_page()
        assert stranger.goto(page.url).status == 401  # The private path alone opens nothing.
        assert stranger.goto(server.link).status == 401
        expect(stranger.get_by_text("a link works once")).to_be_visible()
        another = leeway("serve", "--link-only", "--port", server.port).stdout.strip()
        assert stranger.goto(another).status == 200

    server.process.kill()
    server.process.wait()
    visitor.goto(serve(port=server.port).link)
    page.get_by_role("button", name="No").click()  # on the page from before the restart
    expect(page.get_by_role("button", name="Undo")).to_be_visible()
    assert len(StoredAssistant(db_path).assistant.answers) == 1


def test_a_wrong_host_is_refused_under_an_https_address(db):
    visitor = create_app(db, public_url="https://study.example").test_client()
    assert visitor.get("/studies", headers={"Host": "other.example"}).status_code == 400


@pytest.mark.skipif(os.name != "posix", reason="needs ulimit")
def test_idle_connections_beyond_the_limit_on_files_keep_no_one_out():
    command = ["sh", "-c", 'ulimit -n 256; exec "$0" serve --no-browser --port 0', LEEWAY]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    idle = []
    try:
        url = server.stdout.readline().partition("/?")[0]
        for _ in range(300):
            idle.append(socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))))
            time.sleep(0.001)
        with build_opener(ProxyHandler({})).open(f"{url}/static/style.css", timeout=30) as reply:
            assert reply.status == 200
    finally:
        server.kill()
        said = server.communicate()[1]
        for connection in idle:
            connection.close()
    assert "Too many open files" not in said

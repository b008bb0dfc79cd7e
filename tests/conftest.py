import os
import re
import shutil
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from flask import session
from flask_wtf.csrf import generate_csrf
from hypothesis import HealthCheck, settings

from leeway.cli.main import main
from leeway.common.database import Database
from leeway.common.keys import new_link_token
from leeway.labeling_ui.app import create_app

SHARED = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def need():
    """need(thing, reason) skips a test when the thing is absent. In CI it fails instead."""

    def check(thing, reason):
        if not thing:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return thing

    return check


@pytest.fixture(scope="session")
def shared(need):
    """The folder of real data, which is not part of the project."""
    need(SHARED.is_dir(), "the real data in ../shared/data is absent")
    return SHARED


@pytest.fixture(autouse=True)
def _extras(request, need):
    for mark in request.node.iter_markers("extra"):
        need(find_spec(*mark.args), f"{mark.args[0]} is not installed; run uv sync --all-extras")


@pytest.fixture(autouse=True)
def db_path(tmp_path, monkeypatch):
    """A fresh database file, which is also what commands open by default."""
    path = tmp_path / "leeway.db"
    monkeypatch.setenv("LEEWAY_DB", str(path))
    return path


@pytest.fixture
def db(db_path):
    database = Database(db_path)
    yield database
    database.close()


@pytest.fixture
def leeway():
    """Run a command: leeway("decide", path) gives .stdout, .stderr and .exit_code."""

    def run(*arguments, stdin=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, input=stdin, catch_exceptions=False)

    return run


@pytest.fixture(scope="session")
def browser(need):
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    program = need(next(found, None), "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def serve(db_path):
    """Start real servers: serve(*options) gives .link, .url, .port and .process."""
    started = []

    def start(*options, port=0):
        program = Path(sys.executable).with_name("leeway")
        arguments = [program, "serve", "--no-browser", "--port", str(port), *map(str, options)]
        started.append(process := subprocess.Popen(arguments, stdout=PIPE, stderr=PIPE, text=True))
        link = process.stdout.readline().strip()
        assert link, process.stderr.read()
        url = re.search(r"http://127\.0\.0\.1:(\d+)", process.stderr.readline())
        threading.Thread(target=sys.stderr.writelines, args=[process.stderr], daemon=True).start()
        return SimpleNamespace(link=link, url=url[0], port=int(url[1]), process=process)

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def page(browser):
    """A fresh browser tab. A script error or a breach of the security policy fails the test."""
    context = browser.new_context()
    tab, faults = context.new_page(), []
    tab.on("pageerror", lambda error: faults.append(str(error)))
    tab.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield tab
    context.close()
    assert not faults


@pytest.fixture(scope="session")
def accessible():
    """accessible(page) checks WCAG AA in light and dark, and that it fits a phone."""
    from axe_playwright_python.sync_playwright import Axe

    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}

    def check(page):
        for scheme, width in (("dark", 360), ("light", 1280)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            results = Axe().run(page, options=options)
            assert not results.violations_count, results.generate_report()
            assert page.evaluate("document.documentElement.scrollWidth") <= width

    return check


@pytest.fixture
def client(db):
    """The app without a server, opened with the owner's link. .submit posts with a CSRF token."""
    app = create_app(db)
    app.testing = True
    visitor = app.test_client()
    visitor.get("/", query_string={"token": new_link_token(db, "me")})
    with visitor.session_transaction() as stored:
        cookie = dict(stored)
    with app.test_request_context():
        session.update(cookie)
        token = generate_csrf()
    visitor.submit = lambda path, **fields: visitor.post(
        path, data={"csrf_token": token, **fields}, follow_redirects=True
    )
    return visitor

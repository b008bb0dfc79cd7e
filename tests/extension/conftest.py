import pytest
from extension_rig import NPM, PATIENCE, Chromium, Leeway, Sites, build
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def packages(need):
    need(NPM.is_dir(), "the extension's tools are absent; run npm --prefix extension install")
    expect.set_options(timeout=PATIENCE * 1000)
    yield build()
    expect.set_options(timeout=None)


@pytest.fixture(scope="module")
def _chromium(browser, packages, tmp_path_factory):
    profile = tmp_path_factory.mktemp("profile")
    chromium = Chromium(browser.browser_type, profile, packages / "chromium")
    yield chromium
    chromium.context.close()


@pytest.fixture
def chromium(_chromium):
    """Chromium with the extension, as if it had just been installed."""
    yield _chromium
    _chromium.reset()


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    return Leeway(tmp_path_factory.mktemp("server") / "leeway.db")


@pytest.fixture
def server(_server):
    """A running Leeway whose person has no rules and no answers."""
    yield _server
    _server.me.delete()


@pytest.fixture
def sites():
    sites = Sites()
    yield sites
    sites.close()

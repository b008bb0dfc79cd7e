import re
import time

import pytest

from leeway.crowd.study.fitting import Fitter
from leeway.labeling_ui.app import create_app


class Guest:
    """A participant's browser."""

    def __init__(self, app):
        self.client = app.test_client()

    def open(self, url):
        return self._show(self.client.get(url, follow_redirects=True))

    def post(self, url=None, **fields):
        data = self.hidden | fields
        return self._show(self.client.post(url or self.url, data=data, follow_redirects=True))

    def join(self, link):
        self.open(link).post(consent="yes")
        self.key = self.url.rpartition("/")[2]
        return self.post(f"{self.url}/begin")

    def answer(self, times=1, said="yes"):
        """Presses what a check names, and otherwise `said`."""
        for _ in range(times):
            deadline = time.monotonic() + 120
            while "is learning from" in self.text and time.monotonic() < deadline:
                time.sleep(0.2)
                self.open(self.url)
            check = re.search("press “(\\w+)”", self.text)
            self.post(answer=check[1] if check else said)
        return self

    def finish(self, said="yes"):
        for _ in range(100):
            if self.url.startswith("/study/"):
                self.answer(said=said)
        assert "You have finished" in self.text
        return self

    def _show(self, reply):
        self.status, self.text = reply.status_code, reply.text
        self.url = reply.request.full_path.removesuffix("?")
        found = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', reply.text)
        self.hidden = getattr(self, "hidden", {}) | dict(found)
        return self


@pytest.fixture(scope="session")
def workers():
    """One pool of real processes for all tests, since starting them takes seconds."""
    owner = Fitter(studies=None)
    yield owner._start_pool()


@pytest.fixture
def guest(db, workers, monkeypatch):
    """guest() is a new browser, on a public server."""
    monkeypatch.setattr(Fitter, "_start_pool", lambda _: workers)
    app = create_app(db, public_url="http://localhost")
    app.testing = True
    return lambda: Guest(app)

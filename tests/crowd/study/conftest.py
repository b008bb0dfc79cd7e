from threading import Thread

import pytest

from leeway.common.keys import key
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.store import Studies
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen

SMALL = {
    "name": "pilot",
    "title": "A pilot",
    "consent": "We keep your answers.",
    "questions": 6,
    "models": "tolerance",
    "decisions_per_model": 2,
    "min_seconds": 0,
}


@pytest.fixture
def studies(db):
    return Studies(db)


@pytest.fixture
def settings():
    """settings(**changes) is a small study's file."""
    return lambda **changes: StudyFile.of(SMALL | changes)


@pytest.fixture
def create(studies, settings):
    return lambda **changes: studies.create(settings(**changes))


@pytest.fixture
def site(db):
    """The address of a real server, in this process: another would spend seconds on imports."""
    server = listen(create_app(db), 0)
    Thread(target=server.run, daemon=True).start()
    yield address_of(server)
    server.trigger.pull_trigger(server.close)


@pytest.fixture
def researcher_link(site, db):
    return f"{site}/studies?token={key(db, 'researcher')}"

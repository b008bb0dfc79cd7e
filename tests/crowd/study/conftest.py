import pytest

from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.store import Studies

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

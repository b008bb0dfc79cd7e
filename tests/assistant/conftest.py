import pytest

from leeway import StoredAssistant


@pytest.fixture
def me(db):
    return StoredAssistant(db, "Secretive")

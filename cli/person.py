"""Opens the assistant that `--person` and `--db` name."""

from pathlib import Path

from ..assistant.storage.store import StoredAssistant
from .options import DEFAULT_PERSON


def existing_person(db: Path | None, person: str) -> StoredAssistant:
    """Only the default person is created on first use, so a misspelt name is an error."""
    return StoredAssistant(db, person, create=person == DEFAULT_PERSON)

"""The errors that users can cause. The command line and the web app each render them once."""

from collections.abc import Iterator
from contextlib import contextmanager


class LeewayError(ValueError):
    """Bad input. The message is one line that names the place, the cause and the fix."""


class NotFoundError(LeewayError):
    """The person, answer or study that was asked for does not exist."""


class ConflictError(LeewayError):
    """The request clashes with what is stored."""


class StorageError(LeewayError):
    """The database is locked, damaged, full or from a newer Leeway."""


@contextmanager
def at(place: object) -> Iterator[None]:
    """Put a place (a file, a line, a column) in front of any LeewayError raised inside."""
    try:
        yield
    except LeewayError as error:
        error.args = (f"{place}: {error}",)
        raise


def quoted(value: object) -> str:
    """A user's value as it appears in a message: escaped, on one line and short."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}..."

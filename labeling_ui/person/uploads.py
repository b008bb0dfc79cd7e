"""Uploaded files, held in memory for a while. They are never stored."""

import io
import secrets
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import IO, Any

from flask import Request
from werkzeug.datastructures import FileStorage

from ...common.errors import LeewayError, NotFoundError, at
from ...common.files import MEGABYTE, read_stream
from ...policies import Policy
from ...sharing.meters import Export, Hints, parse_readings
from ...sharing.meters.export import Recall
from ...sharing.meters.layout import PLUS
from ...sharing.meters.remembered import RememberedLayouts
from ...sharing.releases import NewNoiseError, NoiseChoice
from ..area import kept_by_app

MINUTES = 30
MAX_FILES = 20
MAX_HELD = 500 * MEGABYTE
BYTES_PER_READING = 32


class InMemoryRequest(Request):
    """Werkzeug would write an upload of more than 500 KB to a temporary file."""

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return io.BytesIO()


@dataclass(frozen=True)
class NoiseStep:
    """What came of the last request for noise: a question, or what the download will hold."""

    setting: str
    choice: NoiseChoice
    question: NewNoiseError | None = None
    notes: Sequence[str] = ()
    total: str = ""


@dataclass
class Upload:
    name: str
    content: bytes  # kept so that it can be read again with other hints
    request: list[Policy] = field(default_factory=list)
    terms: dict[str, str] = field(default_factory=dict)  # typed in, where no request has them
    is_trial: bool = False  # the readings are made up
    typed: dict[str, str] = field(default_factory=dict)  # the hints, as the form shows them
    export: Export | None = None  # from the last time that the file could be read
    error: LeewayError | None = None
    noise: NoiseStep | None = None

    @classmethod
    def of(cls, file: FileStorage) -> "Upload":
        name = name_of(file)
        with at(name):
            return cls(name, read_stream(file.stream))

    def read(self, layouts: RememberedLayouts, form: Mapping[str, str] | None = None) -> None:
        """Read the file with the hints in a form, or else with those that are remembered."""
        self.noise = None
        try:
            if form is None:
                self.export = parse_readings(self.content, recall=self._recalling(layouts))
            else:
                self.typed = self._hints_in(form)
                self.export = parse_readings(self.content, Hints(**self.typed))
                if not self.is_trial:
                    layouts.remember(self.export.header, self.export.hints)
            self.error = None
        except LeewayError as error:
            # A traceback would keep the whole table in memory.
            self.error = error.with_traceback(None)

    @property
    def size(self) -> int:
        readings = sum(map(len, self.export.homes)) if self.export else 0
        return len(self.content) + BYTES_PER_READING * readings

    def _hints_in(self, form: Mapping[str, str]) -> dict[str, str]:
        typed = {hint.name: form.get(hint.name, "").strip() for hint in fields(Hints)}
        if added := form.get("plus"):
            shown = self.export.layout.text("channel") if self.export else ""
            typed["channel"] = PLUS.join(filter(None, [typed["channel"] or shown, added]))
        return typed

    def _recalling(self, layouts: RememberedLayouts) -> Recall:
        def recall(header: list[str]) -> Hints:
            hints = Hints() if self.is_trial else layouts.recall(header)
            self.typed = hints.given()
            return hints

        return recall


def uploads() -> dict[str, Upload | None]:
    """This server's uploads by their keys, oldest first. None marks one dropped for room."""
    return kept_by_app("uploads", dict)


def hold(upload: Upload) -> str:
    """Keep an upload under a new key. The oldest make room if there are too many."""
    held, key = uploads(), secrets.token_urlsafe(12)
    files, size = 1, upload.size
    for other_key, other in reversed(list(held.items())):
        if other:
            files, size = files + 1, size + other.size
            if files > MAX_FILES or size > MAX_HELD:
                held[other_key] = None
    held[key] = upload
    timer = threading.Timer(60 * MINUTES, held.pop, [key, None])
    timer.daemon = True
    timer.start()
    return key


def held_upload(key: str) -> Upload:
    if upload := uploads().get(key):
        return upload
    if key in uploads():
        raise NotFoundError(
            "Leeway let go of this file to make room for later ones; upload it again"
        )
    raise NotFoundError(
        f"Leeway no longer has this file. It holds one for {MINUTES} minutes, "
        "unless you have it forgotten or the server stops; upload it again"
    )


def name_of(file: FileStorage) -> str:
    """The name that the browser sent, cut to a length that pages can show."""
    return (file.filename or "")[:200]

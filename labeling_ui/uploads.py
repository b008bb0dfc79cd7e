"""Uploaded readings, held in memory for a while. They are never stored."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import current_app

from ..policies import Policy
from ..sharing.meters import Hints
from ..sharing.readings import Readings

MINUTES = 30
MOST = 3


@dataclass
class Upload:
    name: str
    content: bytes  # kept so that it can be read again with other hints
    request: list[Policy] = field(default_factory=list)
    hints: Hints = field(default_factory=Hints)
    homes: Sequence[Readings] = ()  # none until the file could be read
    notes: Sequence[str] = ()


def uploads() -> dict[str, Upload]:
    """This server's uploads by their keys, oldest first."""
    return current_app.extensions.setdefault("uploads", {})


def hold(upload: Upload) -> str:
    """Keep an upload under a new key, in place of the oldest if there are too many."""
    held, key = uploads(), secrets.token_urlsafe(12)
    held[key] = upload
    for old in list(held)[:-MOST]:
        held.pop(old, None)
    timer = threading.Timer(60 * MINUTES, held.pop, [key, None])
    timer.daemon = True
    timer.start()
    return key

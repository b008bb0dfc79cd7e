"""A copy of a study that is not kept, for a preview or a rehearsal."""

import sqlite3
import threading
from pathlib import Path

from ...common.database import Database
from ..projects import Project
from .file import StudyFile
from .store import Studies


class MemoryDatabase(Database):
    """A database without a file, which leaves nothing behind however the process ends."""

    def __init__(self) -> None:
        self.path = Path(":memory:")
        self._lock = threading.RLock()
        self._ready = set()
        self._connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        self._connection.row_factory = sqlite3.Row
        self.run("PRAGMA foreign_keys=ON")

    def erase_traces(self) -> None:
        """There is no file in which deleted rows could remain."""


def scratch_study(db: Database, file: StudyFile, places: int) -> tuple[Studies, Project]:
    """Create the study on an open link, so that no one is handed back to a real platform."""
    pays = file.platform != "open_link" or file.completion_code
    changes = {
        "platform": "open_link",
        "secret_key": "",
        "return_url": "",
        "completion_code": "PREVIEW" if pays else "",
        "places": places,
    }
    studies = Studies(db)
    return studies, studies.create(file.model_copy(update=changes))

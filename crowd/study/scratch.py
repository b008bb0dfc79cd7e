"""A copy of a study that is not kept, for a preview or a rehearsal."""

from ...common.database import Database
from ..projects import Project
from .file import StudyFile
from .store import Studies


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

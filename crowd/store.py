"""What a researcher does with a study and with a survey alike."""

import secrets
from typing import Generic

from ..common.database import Database, now
from ..common.errors import LeewayError, NotFoundError, quoted
from ..common.keys import keyed_hash
from .participants import Participants
from .project_file import MAX_PLACES
from .projects import File, Project, Projects


class Store(Generic[File]):
    """The projects of one kind. `Studies` and `Surveys` add the answers."""

    file: type[File]

    def __init__(self, db: Database) -> None:
        self.db, self.projects = db, Projects(db)
        self.people = Participants(db, self.projects)

    def create(self, file: File, form_id: str = "") -> Project[File]:
        """`form_id` is a random name for the form that sent the file, if one did.

        The same form may arrive twice, after a double click. Both get the same project.
        """
        settings = file.model_dump_json()
        entry = keyed_hash(form_id or secrets.token_hex(16), settings)[:16]
        row = [file.kind, file.name, settings, now(), entry, secrets.token_hex(32), file.places]
        self.db.run("INSERT OR IGNORE INTO projects VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row)
        project = self.named(file.name)
        if project.entry != entry:
            raise self._name_taken(file)
        return project

    def check(self, file: File) -> None:
        """Raise the error that `create` would, and store nothing."""
        if self.projects.find(kind=file.kind, name=file.name):
            raise self._name_taken(file)
        self.try_out(file)

    def try_out(self, file: File) -> None:
        """Refuse a file that is valid, but could not be run."""

    def warnings(self, file: File) -> list[str]:
        """What the researcher should know about this file before anyone takes part."""
        return []

    def all(self) -> list[Project[File]]:
        return self.projects.find(kind=self.file.kind)

    def named(self, name: str) -> Project[File]:
        if found := self.projects.find(kind=self.file.kind, name=name):
            return found[0]
        raise NotFoundError(f"there is no {self.file.kind} named {quoted(name)}")

    def is_closed(self, project: Project[File]) -> bool:
        return not project.places

    def set_places(self, project: Project[File], places: int) -> None:
        """With 0 places no one new gets in. Those who have started can always finish."""
        if not 0 <= places <= MAX_PLACES:
            raise LeewayError(f"places must be a whole number from 0 to {MAX_PLACES:,}")
        self.db.run("UPDATE projects SET places = ? WHERE id = ?", [places, project.id])

    def delete(self, project: Project[File]) -> None:
        self.projects.delete(project)

    def _name_taken(self, file: File) -> LeewayError:
        return LeewayError(f"there is already a {file.kind} named {file.name}; choose another name")

"""What a researcher does with a study and with a survey alike."""

import secrets
from collections.abc import Iterable
from typing import Generic

from ..common.database import Database, now
from ..common.errors import LeewayError, NotFoundError, quoted
from .participants import Participant, Participants
from .project_file import MAX_PLACES
from .projects import File, Project, find_projects


class Store(Generic[File]):
    """The projects of one kind. `Studies` and `Surveys` add the answers."""

    file: type[File]

    def __init__(self, db: Database) -> None:
        self.db, self.people = db, Participants(db)

    def create(self, file: File) -> Project[File]:
        row = [file.kind, file.name, file.model_dump_json(), now()]
        row += [secrets.token_hex(8), secrets.token_hex(32)]
        sql = "INSERT OR IGNORE INTO projects VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING 1"
        if not self.db.run(sql, [*row, file.places]):
            raise LeewayError(
                f"there is already a {file.kind} named {file.name}; choose another name"
            )
        return self.named(file.name)

    def all(self) -> list[Project[File]]:
        return find_projects(self.db, kind=self.file.kind)

    def named(self, name: str) -> Project[File]:
        if found := find_projects(self.db, kind=self.file.kind, name=name):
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
        self.db.run("DELETE FROM projects WHERE id = ?", [project.id])
        self.db.erase_traces()


def pay_list(people: Iterable[Participant], which: str) -> str:
    """For a platform's bulk forms: approvals are one id a line, bonuses lines of `id,amount`."""
    paid = [person for person in people if person.finished_at and person.platform_id]
    if which == "approvals":
        return "".join(f"{person.platform_id}\n" for person in paid)
    return "".join(f"{p.platform_id},{p.bonus:.2f}\n" for p in paid if round(p.bonus, 2))

"""A project is a stored study or survey. These are its tables, and the links that lead into it."""

import hmac
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Generic, TypeVar
from urllib.parse import urlencode, urlsplit

from ..common.database import Database, Schema
from ..common.documents import load_json
from ..common.errors import LeewayError, quoted
from ..common.keys import keyed_hash
from .platforms import PLATFORMS, Arrival, Platform, checked_id
from .project_file import ProjectFile

File = TypeVar("File", bound=ProjectFile)


SCHEMA = Schema(
    "crowd",
    create_projects="""
        CREATE TABLE projects (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            name TEXT NOT NULL COLLATE NOCASE,
            settings TEXT NOT NULL,
            created_at TEXT NOT NULL,
            entry TEXT NOT NULL UNIQUE,  -- in its link, so that strangers cannot find it
            secret TEXT NOT NULL,  -- signs personal links
            places INTEGER NOT NULL,  -- 0 while it is closed
            UNIQUE (kind, name)
        );
        CREATE TABLE participants (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
            key TEXT NOT NULL UNIQUE,  -- opens their pages
            identity TEXT NOT NULL,  -- a keyed hash of their id, the same in every project
            browser TEXT NOT NULL,  -- a keyed hash of the cookie that they consented with
            platform_id TEXT NOT NULL,
            campaign TEXT NOT NULL,
            ticket TEXT NOT NULL,
            started_at TEXT NOT NULL,
            active_at TEXT NOT NULL,
            finished_at TEXT,
            bonus REAL NOT NULL DEFAULT 0,
            turned_away TEXT,  -- why
            withdrawn_at TEXT,
            UNIQUE (project, identity)
        );
        CREATE TABLE consents (  -- answers refer to this row, so they cannot exist without it
            participant INTEGER PRIMARY KEY REFERENCES participants ON DELETE CASCADE
        );
    """,
)


@dataclass(frozen=True)
class Project(Generic[File]):
    id: int
    kind: str
    name: str
    file: File = field(compare=False, repr=False)
    entry: str
    secret: str
    places: int

    @property
    def platform(self) -> Platform:
        return PLATFORMS[self.file.platform]

    @property
    def by_invitation(self) -> bool:
        """Whether each person has a signed link, so that no one can arrive under another's id."""
        return self.file.platform == "personal_links"

    def link(self, site: str) -> str:
        """The link to give to the platform, or the open link."""
        return f"{site}/join/{self.entry}?{self.platform.query()}".removesuffix("?")

    def personal_link(self, site: str, person: str) -> str:
        """An invitation. Under the same id, a person is the same in every project."""
        if not self.by_invitation:
            raise LeewayError(f"{self.name} does not use the platform personal_links")
        person = checked_id(person)
        query = {"id": person, "key": self._signature(person)}
        return f"{self.link(site)}?{urlencode(query)}"

    def personal_links(self, site: str, ids: Iterable[str]) -> list[dict[str, str]]:
        """A link for each id. An id that is listed twice would give two people one link."""
        links: dict[str, dict[str, str]] = {}
        for who in map(checked_id, ids):
            if who.casefold() in links:
                raise LeewayError(f"{quoted(who)} is listed twice; give each person their own id")
            links[who.casefold()] = {"id": who, "link": self.personal_link(site, who)}
        return list(links.values())

    def arrival(self, query: dict[str, str]) -> Arrival:
        """Who is arriving, according to the query of their link."""
        arrival = self.platform.arrival(query)
        if self.by_invitation and not hmac.compare_digest(
            arrival.ticket.encode(), self._signature(arrival.id).encode()
        ):
            raise LeewayError("This link is not complete. Copy all of it from your invitation.")
        return arrival

    def _signature(self, person: str) -> str:
        return keyed_hash(self.secret, person.casefold())


class Projects:
    """Finds stored projects. It keeps their parsed files, since every page needs one."""

    def __init__(self, db: Database) -> None:
        db.require(SCHEMA)
        self._db = db
        self._parse = lru_cache(maxsize=64)(_parse)

    def find(self, **wanted: object) -> list[Project]:
        """The projects whose columns have these values, the newest first."""
        conditions = " AND ".join(f"{column} = :{column}" for column in wanted)
        sql = f"""SELECT id, kind, name, settings, entry, secret, places FROM projects
                  WHERE {conditions} ORDER BY id DESC"""
        return [
            Project(number, kind, name, self._parse(kind, settings), *rest)
            for number, kind, name, settings, *rest in self._db.run(sql, wanted)
        ]

    def delete(self, project: Project) -> None:
        self._db.run("DELETE FROM projects WHERE id = ?", [project.id])
        self._parse.cache_clear()
        self._db.erase_traces()


def is_loopback(site: str) -> bool:
    return urlsplit(site).hostname in ("127.0.0.1", "localhost", "::1")


def reach_warning(site: str) -> str | None:
    """What to tell a researcher who is about to give out links to a loopback address."""
    if not is_loopback(site):
        return None
    return (
        f"Links to {site} work only on this computer. For links that others can open, host "
        "Leeway behind HTTPS and pass its address as --public-url."
    )


def _parse(kind: str, settings: str) -> Any:
    [model] = (model for model in ProjectFile.__subclasses__() if model.kind == kind)
    return model.stored(load_json(settings))

"""The parts of the site, and what they share."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from flask import Blueprint, current_app

from ..common.database import Database

# owner       the personal assistant: needs the secret link, and is off on a public server
# researcher  needs the researcher's link, or the owner's
# participant those in a study or survey, and its surveyor: the area checks who they are
# api         the area checks bearer tokens; no cookies, so no CSRF token
Access = Literal["owner", "researcher", "participant", "api"]
Kept = TypeVar("Kept")


class Area(Blueprint):
    """A blueprint that says who may open it. menu.py says where it is found."""

    def __init__(self, name: str, access: Access, url_prefix: str | None = None) -> None:
        super().__init__(name, __name__, url_prefix=url_prefix)
        self.access = access


@dataclass(frozen=True)
class Site:
    db: Database
    person: str  # whose assistant the owner's pages show
    public_url: str | None
    tokens: Mapping[str, str]  # for "owner" and "researcher"


def site() -> Site:
    return current_app.extensions["leeway"]


def kept_by_app(name: str, make: Callable[[], Kept]) -> Kept:
    """An object that is made on first use, and lives no longer than this app does."""
    extensions = current_app.extensions
    if name not in extensions:
        extensions.setdefault(name, make())  # If two threads get here, both use the first one.
    return extensions[name]

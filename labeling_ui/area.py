"""The parts of the site, and what they share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from flask import Blueprint, current_app

from ..common.database import Database

# owner       the personal assistant: needs the secret link, and is off on a public server
# researcher  needs the researcher's link, or the owner's
# guest       participants and respondents: the area checks who they are
# api         the area checks bearer tokens; no cookies, so no CSRF token
Access = Literal["owner", "researcher", "guest", "api"]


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

"""The menu: what a person comes to do, and apart from it the researcher's pages."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from flask import url_for

from .guards import current_area, may_open, shows_own_pages

# Each item holds the names of its areas, with the label of each one's tab.
PERSON = {
    "Check a policy": {
        "check": "New",
        "results": "Results",
        "policy": "Written policies",
        "extension": "Extension",
    },
    "Answer": {"answer": "Questions", "inbox": "Inbox"},
    "My rules": {"rules": "Always and Never", "start": "Presets and caution"},
    "Share readings": {"share": "Share"},
    "My data": {"data": "Answers and export", "history": "History"},
}
RESEARCHER = {"Studies": {"studies": "Studies"}, "Surveys": {"surveys": "Surveys"}}


class Link(NamedTuple):
    label: str
    url: str
    is_current: bool = False


class Menu(NamedTuple):
    home: str | None = None
    items: Sequence[Link] = ()
    tabs: Sequence[Link] = ()  # the pages under the current item, if it has several
    other_side: Link | None = None  # from the person's pages to the researcher's, or back


def menu() -> Menu:
    if not shows_own_pages():
        return Menu()
    area, is_owner = current_area(), may_open("owner")
    if is_owner and not (area and area.access == "researcher"):
        other_side = Link("For researchers: studies and surveys", url_for("studies.index"))
        return Menu(url_for("home.page"), *_links(PERSON, "page"), other_side)
    way_back = Link("Back to my assistant", url_for("home.page")) if is_owner else None
    home = way_back.url if way_back else url_for("studies.index")
    return Menu(home, *_links(RESEARCHER, "index"), way_back)


def _links(table: Mapping[str, Mapping[str, str]], view: str) -> tuple[list[Link], list[Link]]:
    """The items, and the current one's tabs. `view` is the name of each area's first page."""
    area = current_area()
    items, tabs = [], []
    for item, areas in table.items():
        pages = [
            Link(label, url_for(f"{name}.{view}"), area is not None and name == area.name)
            for name, label in areas.items()
        ]
        is_current = any(page.is_current for page in pages)
        items.append(Link(item, pages[0].url, is_current))
        if is_current and len(pages) > 1:
            tabs = pages
    return items, tabs

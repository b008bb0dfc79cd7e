"""The "App Privacy" part of an App Store page, pasted or saved, read as a manifest would be.

The page has a section for tracking, for linked data and for data that is not linked. In the details
a section lists purposes, each with categories, each with types. The summary lists only categories.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ...common.errors import LeewayError, quoted
from ..policy import Policy
from . import apple
from .base import Source, mapping, merged
from .store_page import (
    MAX_TITLE_LINES,
    Name,
    NameCount,
    app_name,
    is_saved_from,
    names_in,
    page_lines,
)

NAME = "App Store privacy details"
KIND = "app_store"
PLACE = "App Privacy"

Section = Literal["introduction", "tracking", "linked", "not_linked", "nothing", "no_details"]
HEADINGS: dict[str, Section] = {
    "data used to track you": "tracking",
    "data linked to you": "linked",
    "data not linked to you": "not_linked",
    "data not collected": "nothing",
    "no details provided": "no_details",
}
ANY_HEADING = re.compile("|".join(HEADINGS))
INTRODUCTION = "indicated that the app's privacy practices"
DESCRIPTION = (  # how the sentence below a heading starts
    "the following data",
    "the developer does not collect any data",
    "the developer will be required",
)
DATA = ("category", "type")
FOOTNOTE = "privacy practices may vary"
NEXT_PARTS = ("what's new", "accessibility", "information")  # of the page
FILLER = re.compile(
    r"app privacy|see details|learn more|done|close|(the )?developer's privacy policy"
    r"|privacy definitions and examples|to help you better understand the developer's.*"
    r"|(this information has not been verified by apple|for more information, see the).{0,90}"
    r"|.{0,60}(manage your privacy choices|privacy choices website).{0,60}"
)


def recognises(source: Source) -> bool:
    """A prose policy may borrow Apple's headings, so they alone are not enough."""
    if is_saved_from(source, "apps.apple.com"):
        return True
    if source.is_json or not ANY_HEADING.search(source.visible_text.casefold()):
        return False
    lines = page_lines(source)
    first = next((number for number, line in enumerate(lines) if line in HEADINGS), None)
    if first is None:
        return False
    if any(INTRODUCTION in line for line in lines):
        return True
    below = lines[first + 1 : first + 2]
    return first <= MAX_TITLE_LINES and all(map(_belongs_to_label, below))


def _belongs_to_label(line: str) -> bool:
    return line.startswith(DESCRIPTION) or any(name.ids for name in names_in(line, KIND))


def read(source: Source) -> Iterator[Policy]:
    label = _Label(source)
    label.read(page_lines(source))
    if not label.headings:
        raise LeewayError(
            "an App Store page without App Privacy details in English; open the app's page in "
            "English, and save it or paste that part"
        )
    policies = list(label.policies())
    if not policies and label.headings != {"nothing"}:
        source.note(PLACE, "it lists no data, but does not say that none is collected")
        policies.append(Policy())
    source.service = app_name(source, r"(?: App)? [-–] App\sStore| on the (?:Mac\s)?App\sStore")
    return map(apple.with_remarks, merged(policies))


@dataclass
class _Entry:
    """A category or a type, and the headings that it stands under."""

    section: Section
    purposes: tuple[str, ...]  # our terms
    name: Name
    has_types: bool = False  # a category whose types follow it

    @property
    def is_detail(self) -> bool:
        """Whether it says more than the summary would."""
        return bool(self.purposes) or (self.section == "tracking" and self.name.kind == "type")


@dataclass
class _Label:
    source: Source
    entries: list[_Entry] = field(default_factory=list)
    headings: set[Section] = field(default_factory=set)
    count: NameCount = field(default_factory=NameCount)
    section: Section | None = None  # None outside the label
    purposes: tuple[str, ...] = ()
    category: _Entry | None = None
    previous: str = ""  # the kind of the last name

    def read(self, lines: list[str]) -> None:
        for line, following in zip(lines, [*lines[1:], ""], strict=True):
            if line in HEADINGS:
                self.headings.add(HEADINGS[line])
                self.start(HEADINGS[line])
            elif INTRODUCTION in line:
                self.start("introduction")
            elif line.startswith(FOOTNOTE):  # the details have it above the sections
                self.start(self.section if self.section == "introduction" else None)
            elif line in NEXT_PARTS:
                self.start(None)
            elif line.startswith(DESCRIPTION) or FILLER.fullmatch(line):
                continue
            elif following.startswith(DESCRIPTION[0]):
                self.start("linked")
                self.unknown_heading(line)
            elif self.section:
                before_data = any(name.kind in DATA for name in names_in(following, KIND))
                for name in names_in(line, KIND):
                    self.add(name, before_data)

    def start(self, section: Section | None) -> None:
        self.section, self.purposes, self.category, self.previous = section, (), None, ""

    def unknown_heading(self, text: str) -> None:
        """What follows may be for a purpose that we do not know, or still for the last one."""
        self.count.add(Name("unknown", text))
        self.purposes = (*self.purposes[-10:], self.source.unknown(PLACE, "purposes", text))
        self.entries.append(_Entry("linked", self.purposes[-1:], Name("unknown", "")))

    def add(self, name: Name, before_data: bool) -> None:
        assert self.section
        self.count.add(name)
        if name.kind == "purpose":
            self.purposes, self.category = (
                mapping("apple", "purposes")[name.ids[0].casefold()],
                None,
            )
        else:
            entry = _Entry(self.section, self.purposes, name)
            self.entries.append(entry)
            if name.kind == "category":
                self.category = entry
            elif self.category and name.ids and name.ids[0] in self.category.name.ids:
                self.category.has_types = True
            elif name.kind == "unknown" and before_data and self.previous in ("", "type"):
                self.source.note(PLACE, f"{quoted(name.text)} may be a heading")
                self.unknown_heading(name.text)
        self.previous = name.kind

    def policies(self) -> Iterator[Policy]:
        entries = self.most_detailed()
        tracked = {key for one in entries if one.section == "tracking" for key in one.name.ids}
        for entry in entries:
            linked = entry.section != "not_linked"
            is_tracking = entry.section == "tracking"
            purposes: list[str | None] = [*entry.purposes]
            if not (purposes or is_tracking):
                purposes = [None]
            for key in entry.name.ids:
                data = mapping("apple", "data")[key.casefold()]
                yield from apple.entry_policies(data, purposes, key in tracked, linked)
            if not entry.name.ids:
                text = entry.name.text
                term = self.source.unknown(PLACE, "data", text) if text else None
                yield from apple.entry_policies([term], purposes, is_tracking, linked)

    def most_detailed(self) -> list[_Entry]:
        """A saved page has both the summary and the details, which take the summary's place."""
        entries = [entry for entry in self.entries if not entry.has_types]
        detailed = {(one.section, key) for one in entries if one.is_detail for key in one.name.ids}
        return [
            entry
            for entry in entries
            if entry.is_detail
            or detailed.isdisjoint((entry.section, key) for key in entry.name.ids)
        ]

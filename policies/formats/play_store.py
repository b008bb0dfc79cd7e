"""The "Data safety" part of a Google Play page, pasted or saved, read as the export would be.

The details list shared and collected data by category and type. A type's purposes follow it once
its category is unfolded. The summary on the app's own page lists only a few categories.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ...common.errors import LeewayError, quoted
from ..policy import Policy
from . import play
from .base import Source
from .store_page import (
    MAX_TITLE_LINES,
    Name,
    NameCount,
    app_name,
    is_saved_from,
    names_in,
    page_lines,
)

NAME = "Google Play data safety details"
KIND = "play_store"
PLACE = "Data safety"

Section = Literal["shared", "collected", "not_shared", "not_collected", "practices"]
HEADINGS: dict[str, Section] = {
    "data shared": "shared",
    "data that may be shared with other companies or organizations": "shared",
    "this app may share these data types with third parties": "shared",
    "data collected": "collected",
    "data this app may collect": "collected",
    "this app may collect these data types": "collected",
    "no data shared with third parties": "not_shared",
    "no data collected": "not_collected",
    "security practices": "practices",
    "data deletion": "practices",
}
ANY_HEADING = re.compile("data (shared|collected|safety)|app may (share|collect)")
INTRODUCTION = (
    "safety starts with understanding how developers",
    "here's more information the developer has provided",
)
END = re.compile("(info ?)?for more information about collected and shared data|see details")
PRACTICES = {  # how a line starts, and our remark on it
    "data isn't encrypted": play.NOT_ENCRYPTED,
    "you can request that data be deleted": play.DELETES,
    "data can't be deleted": play.NEVER_DELETES,
    "developer hasn't provided a way to request data deletion": play.NEVER_DELETES,
    "data is encrypted in transit": "",
    "committed to follow": "",
    "independent security review": "",
    "delete app account": "",
    "manage app data": "",
}
FILLER = re.compile(
    r"info|data safety|arrow_forward|see the policy|data (shared|collected) and for what purpose"
    r"( ?info)?"
    r"|(learn more|your data is(n't)? transferred|this app has been independently validated"
    r"|data may be automatically deleted|the developer (says this app|provides a way"
    r"|doesn't provide a way|has committed|automatically deletes)).{0,200}"
)
MORE = re.compile(r"\d+ (others?|more)")


def recognises(source: Source) -> bool:
    """Prose policies have headings such as "Data collected" too, so those are not enough."""
    if is_saved_from(source, "play.google.com"):
        return True
    if source.is_json or not ANY_HEADING.search(source.visible_text.casefold()):
        return False
    lines = page_lines(source)
    if any(line.startswith(INTRODUCTION) for line in lines):
        return True
    first = next((number for number, line in enumerate(lines) if line in HEADINGS), None)
    if first is None or first > MAX_TITLE_LINES:
        return False
    return all(map(_belongs_to_label, lines[first + 1 : first + 3]))


def _belongs_to_label(line: str) -> bool:
    known = line in HEADINGS or FILLER.fullmatch(line) or line.startswith(tuple(PRACTICES))
    return bool(known or next(names_in(line, KIND), Name("unknown", "")).ids)


def read(source: Source) -> Iterator[Policy]:
    label = _Label(source)
    lines = page_lines(source)
    label.read(lines)
    if not label.headings and not any(line.startswith(INTRODUCTION) for line in lines):
        raise LeewayError(
            "a Google Play page without Data safety details in English; open the app's Data "
            "safety page in English, and save it or paste it"
        )
    form = label.finish()
    if not form.types and not {"not_collected", "not_shared"} <= label.headings:
        source.note(PLACE, "it lists no data, but does not say that none is collected or shared")
        form.incomplete = True
    elif any(play.lacks_purposes(usage) for usage in form.types.values()):
        source.note(PLACE, "some purposes are missing; they show when each category is unfolded")
    source.service = app_name(source, r" [-–] Apps on Google Play")
    return play.form_policies(source, form)


@dataclass
class _Label:
    source: Source
    form: play.Form = field(default_factory=play.Form)
    headings: set[Section] = field(default_factory=set)
    count: NameCount = field(default_factory=NameCount)
    section: Section | None = None  # None outside the label
    categories: list[tuple[Section, Name]] = field(default_factory=list)
    types: list[str] = field(default_factory=list)  # those that the next purposes are for

    def read(self, lines: list[str]) -> None:
        for line in lines:
            practice = next((start for start in PRACTICES if line.startswith(start)), None)
            if line in HEADINGS:
                self.section, self.types = HEADINGS[line], []
                self.headings.add(self.section)
            elif line.startswith(INTRODUCTION):
                self.section = "practices"
            elif END.match(line):
                self.section = None
            elif not self.section:
                continue
            elif "automatically" in line and "within 90 days" in line:
                self.form.auto_deleted = True
            elif practice:
                self.section = "practices"
                self.form.remarks += filter(None, [PRACTICES[practice]])
            elif not FILLER.fullmatch(line):
                self.read_names(list(names_in(line, KIND)))

    def read_names(self, names: list[Name]) -> None:
        assert self.section
        if any(name.kind in ("type", "category") for name in names):
            self.types = []
        has_purposes = any(name.kind == "purpose" for name in names)
        for name in names:
            self.count.add(name)
            if name.kind == "category":
                self.categories.append((self.section, name))
            elif name.kind == "type":
                self.add_type(self.section, name.ids[0])
                self.types.append(name.ids[0])
            elif name.text == "optional":
                for kind in self.types:
                    self.form.types[kind].optional = True
            elif MORE.fullmatch(name.text):
                self.source.note(PLACE, f"the summary leaves out {quoted(name.text)}")
                self.form.incomplete = True
            elif has_purposes:
                self.add_purpose(name.ids[0] if name.ids else name.text)
            else:
                self.add_type(self.section, name.text)
                self.types = [*self.types, name.text] if len(names) > 1 else [name.text]

    def add_type(self, section: Section, kind: str) -> None:
        if section == "shared":
            self.form.types[kind].shared = True
        else:
            self.form.types[kind].collected = True

    def add_purpose(self, purpose: str) -> None:
        if not self.types:  # it follows a bare category
            self.types = ["data that it does not name"]
        for kind in self.types:
            usage = self.form.types[kind]
            (usage.shared_for if self.section == "shared" else usage.collected_for).append(purpose)

    def finish(self) -> play.Form:
        """A category whose types are not listed may hold any of them."""
        for section, category in self.categories:
            usages = [self.form.types[kind] for kind in category.ids if kind in self.form.types]
            if not any(one.shared if section == "shared" else one.collected for one in usages):
                for kind in category.ids:
                    self.add_type(section, kind)
        return self.form

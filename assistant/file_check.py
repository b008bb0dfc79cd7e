"""Checking policy files for a stored person: what is decided, and what of it is stored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Self

from ..policies.declaration import Declaration, by_source
from ..policies.services import Change
from .decision import Decision, Verdict, overall
from .policy_report import PolicyReport
from .prose_policies import ProsePolicies
from .storage.drafts import source_name
from .storage.prose import as_held
from .storage.sources import changes_between
from .storage.store import StoredAssistant

Files = Mapping[str, Declaration]  # by the files' names


@dataclass(frozen=True)
class FileCheck:
    decisions: list[Decision]
    changes: list[Change]  # against the versions that the person held before
    reports: list[PolicyReport]  # one for each service whose policy is in prose
    without_policies: list[Verdict]  # on each file that declares that it collects nothing
    source: str | None = None  # the name under which the results list it; None: nothing is stored
    left_out: list[str] = field(default_factory=list)  # files whose policies were not stored

    @property
    def verdict(self) -> Verdict:
        return overall([*(one.verdict for one in self.decisions), *self.without_policies])

    def only(self, service_keys: Collection[str]) -> Self:
        """The part that is about these services."""
        return replace(
            self,
            decisions=[one for one in self.decisions if one.policy.service_key in service_keys],
            changes=[one for one in self.changes if one.policy.service_key in service_keys],
            reports=[one for one in self.reports if one.service_key in service_keys],
            without_policies=[],
        )


def preview(me: StoredAssistant, files: Files) -> FileCheck:
    """Decide files as `keep` would, with the person's corrections to prose, but store nothing."""
    named, unnamed = _split(files)
    with me.db.snapshot():
        assistant, reports = me.assistant, ProsePolicies(me).preview_all(files.values())
        corrected = as_held(list(named.values()), me.sources)
        new = by_source(corrected)
        held = me.sources.with_keys(new)
    changes = []
    for key, source in held.items():
        if source.declaration.version <= new[key].version:
            changes += changes_between(source.declaration, new[key], assistant.vocabulary)
    policies = [policy for file in (*corrected, *unnamed.values()) for policy in file.policies]
    return FileCheck(assistant.decide_many(policies), changes, reports, _if_empty(me, files))


def keep(me: StoredAssistant, files: Files, replace_newer: bool = False) -> FileCheck:
    """Decide files, and store them together in place of their sources' last versions.

    A file that does not name its service has no source, so it is decided but not stored.
    """
    named, unnamed = _split(files)
    reports = ProsePolicies(me).preview_all(files.values())  # before the last version is replaced
    decisions: list[Decision] = []
    changes: list[Change] = []
    source = None
    if named:
        title, declarations = _title(list(named)), list(named.values())
        decisions, changes = me.check(declarations, title, replace_newer=replace_newer)
        source = source_name(title, declarations)
    others = me.assistant.decide_many(one for file in unnamed.values() for one in file.policies)
    left_out = [name for name, file in unnamed.items() if file.policies]
    return FileCheck(decisions + others, changes, reports, _if_empty(me, files), source, left_out)


def _split(files: Files) -> tuple[Files, Files]:
    """The files that name their services, and those that do not."""
    named = {name: file for name, file in files.items() if not file.unnamed}
    return named, {name: file for name, file in files.items() if file.unnamed}


def _if_empty(me: StoredAssistant, files: Files) -> list[Verdict]:
    return [me.assistant.verdict_on(file, []) for file in files.values() if file.collects_nothing]


def _title(file_names: Sequence[str]) -> str:
    first, *rest = file_names
    return PurePath(first).name + (f" and {len(rest)} more" if rest else "")

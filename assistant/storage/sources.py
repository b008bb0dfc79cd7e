"""What a person holds: the current and the previous declaration of each source, with verdicts."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ...common.database import Database
from ...policies import Policy, Vocabulary
from ...policies.declaration import PROSE, Declaration
from ...policies.prose.personal import text_changes
from ...policies.prose.policy_text import same_words
from ...policies.services import Change
from ..deciding.judge import Verdict
from ..decision import overall
from . import declarations, old_policies
from .declarations import Packed

# A source's verdicts are stored as a string with one letter for each policy. A capital letter is
# one that the person has yet to acknowledge: a withdrawn accept, or an accept that an upgrade made.
LETTERS: dict[Verdict, str] = {"accept": "a", "ask": "q", "reject": "r"}
VERDICT_OF = {letter: verdict for verdict, letter in LETTERS.items()}
VERDICT_OF |= {letter.upper(): verdict for verdict, letter in LETTERS.items()}
NOT_RECORDED = "-"
COLUMNS = "key, name, current, previous, verdicts, recorded"


def changes_between(old: Declaration, new: Declaration, vocabulary: Vocabulary) -> list[Change]:
    return made_by_the_service(new.changes_since(old, vocabulary), old, new, vocabulary)


def made_by_the_service(
    changes: list[Change], old: Declaration, new: Declaration, vocabulary: Vocabulary
) -> list[Change]:
    """Leave out the changes that come only from how Leeway read the two versions.

    Rewording shifts how prose is read, so it counts as worse only if a sentence shows that.
    """
    if old_policies.is_estimate(old) and not old_policies.is_estimate(new):
        return old_policies.real_changes(changes, old, vocabulary)
    if same_words(old, new):
        return []
    if changes and new.is_prose and not text_changes(old, new).worse:
        return [change for change in changes if change.kind in ("better", "dropped")]
    return changes


class Held(NamedTuple):
    """A stored policy with today's verdict."""

    policy: Policy
    verdict: Verdict
    source: "Source"
    position: int  # in the source's declaration
    is_news: bool  # the verdict changed in a way that the person has yet to acknowledge

    @property
    def was_accepted(self) -> bool:
        """Leeway had accepted it, or the version before it, and has taken that back."""
        return self.is_news and self.verdict != "accept"

    @property
    def newly_accepted(self) -> bool:
        """An older Leeway did not accept it, and this one does."""
        return self.is_news and self.verdict == "accept"


@dataclass(frozen=True, eq=False)
class Source:
    key: str  # see `Declaration.by_source`
    name: str  # the file or form that it came from
    current: Packed
    previous: str | None  # the digest of the version before
    verdicts: str  # today's
    recorded: str  # the last that the history holds

    @property
    def declaration(self) -> Declaration:
        return self.current.declaration

    @property
    def verdict(self) -> Verdict:
        """The worst of its policies' verdicts."""
        return overall(VERDICT_OF[letter] for letter in set(self.verdicts))

    def held(self) -> Iterator[Held]:
        pairs = zip(self.declaration.policies, self.verdicts, strict=True)
        for position, (policy, letter) in enumerate(pairs):
            yield Held(policy, VERDICT_OF[letter], self, position, letter.isupper())

    def acknowledged(self, service_key: str | None) -> "Source":
        """With nothing left to acknowledge for one service or, given None, for any."""
        letters = []
        for policy, letter in zip(self.declaration.policies, self.verdicts, strict=True):
            is_seen = service_key is None or policy.service_key == service_key
            letters.append(letter.lower() if is_seen else letter)
        return replace(self, verdicts="".join(letters))


@dataclass
class Sources:
    db: Database
    person: int
    _kept_in_memory: list[Source] = field(default_factory=list)
    _changes: dict[tuple[str, str, Vocabulary], list[Change]] = field(default_factory=dict)

    def all(self) -> list[Source]:
        """Holding on to them keeps their declarations loaded for the next call."""
        self._kept_in_memory = self._select("", {})
        return self._kept_in_memory

    def with_keys(self, keys: Iterable[str]) -> dict[str, Source]:
        where = "AND key IN (SELECT value FROM json_each(:keys))"
        return {one.key: one for one in self._select(where, {"keys": json.dumps([*keys])})}

    def of_service(self, service: str) -> list[Source]:
        """The sources that are about this one service, by its key. A vendor list is not."""
        return self._select("AND service = :service", {"service": service})

    def prose(self) -> list[Source]:
        return self._select("AND key LIKE :start", {"start": f"{PROSE}/%"})

    def names(self) -> list[str]:
        sql = "SELECT DISTINCT name FROM sources WHERE person = ? ORDER BY name"
        return [row["name"] for row in self.db.run(sql, [self.person])]

    def held(self, name: str | None = None) -> list[Held]:
        """Every stored policy, or those from one file. One that is stated twice comes once."""
        found: dict[tuple[str, Policy], Held] = {}
        for source in self.all():
            if name is not None and source.name != name:
                continue
            for one in source.held():
                identity = one.policy.service_key, one.policy
                if one.is_news or identity not in found:
                    found[identity] = one
        return list(found.values())

    def waiting(self) -> list[Policy]:
        return [
            policy
            for source in self.all()
            for policy, letter in zip(source.declaration.policies, source.verdicts, strict=True)
            if VERDICT_OF[letter] == "ask"
        ]

    def news(self) -> list[Held]:
        """The withdrawn accepts, and the accepts that an upgrade made, until acknowledged."""
        flagged = self._select("AND verdicts != lower(verdicts)", {})
        return [one for source in flagged for one in source.held() if one.is_news]

    def previous(self, source: Source) -> Declaration | None:
        return declarations.load(self.db, source.previous).declaration if source.previous else None

    def changes(self, vocabulary: Vocabulary) -> dict[str, list[Change]]:
        """For each service, by its key, how its policies differ from the version before."""
        compared, by_service = {}, dict[str, list[Change]]()
        with self.db.snapshot():
            for source in self._select("AND previous IS NOT NULL", {}):
                pair = source.previous or "", source.current.digest, vocabulary
                changes = self._changes.get(pair)
                if changes is None:
                    old = declarations.load(self.db, pair[0]).declaration
                    changes = changes_between(old, source.declaration, vocabulary)
                compared[pair] = changes
                for change in changes:
                    by_service.setdefault(change.policy.service_key, []).append(change)
        self._changes = compared
        return by_service

    def put(self, source: Source) -> None:
        declarations.save(self.db, source.current)
        values = vars(source) | {
            "current": source.current.digest,
            "person": self.person,
            "service": source.declaration.only_service,
        }
        self.db.run(
            f"""INSERT INTO sources (person, service, {COLUMNS})
            VALUES (:person, :service, :key, :name, :current, :previous, :verdicts, :recorded)
            ON CONFLICT DO UPDATE SET name = :name, current = :current, previous = :previous,
                verdicts = :verdicts, recorded = :recorded""",
            values,
        )

    def delete(self, key: str) -> None:
        self.db.run("DELETE FROM sources WHERE person = ? AND key = ?", [self.person, key])
        self._kept_in_memory, self._changes = [], {}

    def _select(self, where: str, values: dict[str, Any]) -> list[Source]:
        sql = f"SELECT {COLUMNS} FROM sources WHERE person = :person {where} ORDER BY id"
        with self.db.snapshot():
            rows = self.db.run(sql, values | {"person": self.person})
            return [
                Source(key, name, declarations.load(self.db, current), *rest)
                for key, name, current, *rest in rows
            ]

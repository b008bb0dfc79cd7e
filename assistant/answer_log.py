"""One person's stored answers: the only source of truth for their decisions."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..common.database import Database, now
from ..common.errors import NotFoundError
from ..datasets.answers import Answers
from ..policies import Answer, Policy, Vocabulary
from ..policies.services import Change, heirs, inherits, is_version
from .schema import pack, unpack


class Entry(NamedTuple):
    policy: Policy
    answer: Answer
    also: Sequence[Policy] = ()  # other policies that the answer stands for
    id: int = 0
    at: str = ""

    @property
    def policies(self) -> list[Policy]:
        return [self.policy, *self.also]


@dataclass(frozen=True)
class AnswerLog:
    db: Database
    person: int

    def entries(self, newest: int = -1) -> list[Entry]:
        """All of them or the newest few, oldest first, overridden ones included."""
        sql = "SELECT policy, answer, also, id, at FROM answers WHERE person = ? ORDER BY id DESC"
        rows = self.db.run(f"{sql} LIMIT ?", [self.person, newest])
        return [
            Entry(unpack(policy), answer, _unpack_all(also), id, at)
            for policy, answer, also, id, at in reversed(rows)
        ]

    def standing(self) -> list[Entry]:
        """Each answer with the policies for which it is still the latest; newest first."""
        seen: set[Policy] = set()
        standing = []
        for entry in reversed(self.entries()):
            if left := [policy for policy in entry.policies if policy not in seen]:
                standing.append(entry._replace(policy=left[0], also=left[1:]))
            seen.update(left)
        return standing

    def find(self, entry_id: int) -> Entry:
        for entry in self.standing():
            if entry.id == entry_id:
                return entry
        raise NotFoundError("that answer has since been changed or deleted")

    def add(self, entries: Iterable[Entry]) -> None:
        """Append answers. One that repeats the last, as after a double click, is left out."""
        time, rows = now(), []
        last = [(entry.policies, entry.answer) for entry in self.entries(newest=1)]
        for new in entries:
            if (said := [(new.policies, new.answer)]) != last:
                rows.append((new.at or time, pack(new.policy), new.answer, _pack_all(new.also)))
            last = said
        sql = "INSERT INTO answers (person, at, policy, answer, also) VALUES (?, ?, ?, ?, ?)"
        self.db.run_many(sql, [(self.person, *row) for row in rows])

    def passed_on(
        self,
        entries: Iterable[Entry],
        successors: Mapping[Policy, Sequence[Policy]],
        words: Vocabulary,
    ) -> Iterator[Entry]:
        """New answers, each standing also for the later versions of its policy.

        Those are the versions that its earlier answer carried over to, and unanswered successors.
        """
        shared = {policy: entry.policies for entry in self.standing() for policy in entry.policies}
        given: set[Policy] = set()
        for entry in entries:
            old, along = entry.policy, shared.get(entry.policy, [entry.policy])
            later = [
                new for new in along[along.index(old) + 1 :] if is_version(new, old, entry.answer)
            ]
            later += [new for new in successors.get(old, ()) if new not in shared]
            reached = heirs(old, entry.answer, (new for new in later if new not in given), words)
            yield entry._replace(also=[*entry.also, *reached])
            given.update(entry.policies)

    def news(self, table: Answers) -> Answers:
        """A table without the yeses that it gave before, lest they undo what was said since."""
        stored = Counter(entry.policy for entry in self.entries() if entry.answer == "yes")
        listed = Counter(policy for policy, answer in table if answer == "yes")
        old = {p for p, last in dict(table).items() if last == "yes" and listed[p] <= stored[p]}
        return [(policy, answer) for policy, answer in table if policy not in old]

    def remove(self, entry_id: int) -> None:
        self.db.run("DELETE FROM answers WHERE person = ? AND id = ?", [self.person, str(entry_id)])

    def forget(self, entry_id: int) -> None:
        """Leave its policies unanswered, so that no earlier answer to them comes back."""
        gone = set(self.find(entry_id).policies)
        for entry in self.entries():
            if entry.id == entry_id or gone.issuperset(entry.policies):
                self.remove(entry.id)
            elif not gone.isdisjoint(entry.policies):
                self._cover(entry.id, [policy for policy in entry.policies if policy not in gone])

    def carry_over(
        self,
        changes: Mapping[str, Sequence[Change]],
        earlier: Mapping[str, Sequence[Policy]],
        words: Vocabulary,
    ) -> bool:
        """Let answers to each service's earlier policies stand for its changed ones.

        Returns whether any does.
        """
        entries = {entry.id: entry for entry in self.entries()}
        latest = {policy: entry for entry in entries.values() for policy in entry.policies}
        more = defaultdict(list)
        for service, found in changes.items():
            answers = {old: latest[old].answer for old in earlier[service] if old in latest}
            for change in found:
                if change.policy not in latest and (old := inherits(change, answers, words)):
                    more[latest[old].id].append(change.policy)
        for entry_id, policies in more.items():
            self._cover(entry_id, [*entries[entry_id].policies, *policies])
        return bool(more)

    def _cover(self, entry_id: int, policies: Sequence[Policy]) -> None:
        sql = "UPDATE answers SET policy = ?, also = ? WHERE id = ?"
        self.db.run(sql, [pack(policies[0]), _pack_all(policies[1:]), entry_id])


def _pack_all(policies: Iterable[Policy]) -> str:
    return json.dumps([policy.to_dict() for policy in policies])


@lru_cache(maxsize=1024)  # an inbox answer may stand for hundreds
def _unpack_all(text: str) -> Sequence[Policy]:
    return [*map(Policy.from_dict, json.loads(text))]

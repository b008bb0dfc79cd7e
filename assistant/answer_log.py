"""One person's stored answers: the only source of truth for their decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..common.database import Database, now
from ..common.errors import NotFoundError
from ..datasets.answers import Answers
from ..policies import ANSWERS, Answer, Policy
from .schema import pack, pack_all, unpack, unpack_all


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
            Entry(unpack(policy), answer, unpack_all(also), id, at)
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
                rows.append((new.at or time, pack(new.policy), new.answer, pack_all(new.also)))
            last = said
        sql = "INSERT INTO answers (person, at, policy, answer, also) VALUES (?, ?, ?, ?, ?)"
        self.db.run_many(sql, [(self.person, *row) for row in rows])

    def news(self, table: Answers) -> Answers:
        """A table without its rows that were learned before, lest they undo what came since.

        A policy's last row is kept all the same if it is more careful than the answer that stands.
        """
        said = defaultdict(list)
        for entry in self.entries():
            for policy in entry.policies:
                said[policy].append(entry.answer)
        logs = {policy: iter(answers) for policy, answers in said.items()}  # each is read once
        news, skipped = [], dict[Policy, Answer]()
        for policy, answer in table:
            if skipped.get(policy) == answer or answer in logs.get(policy, ()):
                skipped[policy] = answer
            else:
                skipped.pop(policy, None)
                news.append((policy, answer))
        care = ANSWERS.index
        return news + [
            (p, answer) for p, answer in skipped.items() if care(answer) > care(said[p][-1])
        ]

    def remove(self, entry_id: int) -> None:
        self.db.run("DELETE FROM answers WHERE person = ? AND id = ?", [self.person, str(entry_id)])

    def forget(self, entry_id: int) -> None:
        """Leave its policies unanswered, so that no earlier answer to them comes back."""
        gone = set(self.find(entry_id).policies)
        for entry in self.entries():
            if entry.id == entry_id or gone.issuperset(entry.policies):
                self.remove(entry.id)
            elif not gone.isdisjoint(entry.policies):
                first, *others = (policy for policy in entry.policies if policy not in gone)
                sql = "UPDATE answers SET policy = ?, also = ? WHERE id = ?"
                self.db.run(sql, [pack(first), pack_all(others), entry.id])

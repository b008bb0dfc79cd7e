"""One person's stored answers: the only source of truth for their decisions."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...common.database import Database, now
from ...common.errors import NotFoundError
from ...datasets.answers import Answers
from ...policies import ANSWERS, Answer, Policy
from ...policies.policy import pack, unpack
from ..deciding.answers import Answered, Service, standing

SELECT = "SELECT policy, answer, services, id, at, origin FROM answers WHERE person = :person"
GONE = "that answer has since been changed or deleted"


@dataclass(frozen=True)
class AnswerLog:
    db: Database
    person: int

    def entries(self) -> list[Answered]:
        """All of them, oldest first, overridden ones included."""
        return [*map(_answered, self.db.run(f"{SELECT} ORDER BY id", {"person": self.person}))]

    def last(self, origin: str | None = None) -> Answered | None:
        """The latest answer, or the latest that was given on one page."""
        sql = f"{SELECT} AND (:origin IS NULL OR origin = :origin) ORDER BY id DESC LIMIT 1"
        rows = self.db.run(sql, {"person": self.person, "origin": origin})
        return _answered(rows[0]) if rows else None

    def standing(self) -> list[Answered]:
        """Each answer with the services for which it is still the latest; newest first."""
        return standing(self.entries())[::-1]

    def as_first_asked(self) -> list[Answered]:
        """Like `standing`, but an answer that was changed keeps the place of the first one."""
        entries, first = self.entries(), dict[Policy, int]()
        for position, one in enumerate(entries):
            first.setdefault(one.policy, position)
        return sorted(standing(entries), key=lambda one: first[one.policy], reverse=True)

    def find(self, answer_id: int) -> Answered:
        for one in self.standing():
            if one.id == answer_id:
                return one
        raise NotFoundError(GONE)

    def add(self, answers: Iterable[Answered]) -> None:
        """Append answers. One that repeats the last, as after a double click, is left out."""
        time, rows, last = now(), [], self.last()
        for new in answers:
            if last is None or _content(new) != _content(last):
                values = pack(new.policy), new.answer, json.dumps(new.services), new.origin
                rows.append((self.person, new.at or time, *values))
            last = new
        self.db.run_many("INSERT INTO answers VALUES (NULL, ?, ?, ?, ?, ?, ?)", rows)

    def not_yet_imported(self, table: Answers) -> Answers:
        """A table without its rows that were learned before, lest they undo what came since.

        A policy's last row is kept all the same if it is more careful than the answer that stands.
        """
        said: dict[tuple[Any, ...], list[Answer]] = defaultdict(list)
        for one in self.entries():
            for service in one.services:
                said[_row_key(one.policy, service)].append(one.answer)
        # Searching an iterator uses it up, so each stored answer matches one row, in order.
        unmatched = {key: iter(answers) for key, answers in said.items()}
        new: list[tuple[Policy, Answer]] = []
        skipped: dict[tuple[Any, ...], tuple[Policy, Answer]] = {}
        for policy, answer in table:
            key = _row_key(policy, Service.of(policy))
            is_repeat = key in skipped and skipped[key][1] == answer
            if is_repeat or answer in unmatched.get(key, ()):
                skipped[key] = policy, answer
            else:
                skipped.pop(key, None)
                new.append((policy, answer))
        for key, (policy, answer) in skipped.items():
            if ANSWERS.index(answer) > ANSWERS.index(said[key][-1]):
                new.append((policy, answer))
        return new

    def remove(self, answer_id: int) -> None:
        self.db.run(
            "DELETE FROM answers WHERE person = ? AND id = ?", [self.person, str(answer_id)]
        )

    def forget(self, answer_ids: Iterable[int]) -> None:
        """Leave their terms unanswered for their services, so that no earlier answer comes back."""
        entries = self.entries()
        by_id = {one.id: one for one in standing(entries)}
        wanted = set(answer_ids)
        if not wanted <= by_id.keys():
            raise NotFoundError(GONE)
        unanswered: dict[Policy, set[str]] = defaultdict(set)
        for forgotten in (by_id[answer_id] for answer_id in wanted):
            unanswered[forgotten.policy.anonymous()].update(one.key for one in forgotten.services)
        for one in entries:
            services = unanswered.get(one.policy.anonymous(), ())
            left = [service for service in one.services if service.key not in services]
            if one.id in wanted or not left:
                self.remove(one.id)
            elif len(left) < len(one.services):
                sql = "UPDATE answers SET services = ? WHERE id = ?"
                self.db.run(sql, [json.dumps(left), one.id])


def _answered(row: Any) -> Answered:
    policy, answer, services, *stored = row
    reach = tuple(Service(*service) for service in json.loads(services))
    return Answered(unpack(policy), answer, reach, *stored)


def _content(one: Answered) -> tuple[Any, ...]:
    return one.policy, one.answer, one.services


def _row_key(policy: Policy, service: Service) -> tuple[Any, ...]:
    """A table names a service, but does not know its id."""
    return policy.anonymous(), service.name.casefold(), service.source_id

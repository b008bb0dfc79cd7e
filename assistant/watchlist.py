"""The policies that a person's assistant keeps deciding, and how they last changed."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from ..common.database import Database
from ..policies import Policy, Vocabulary
from ..policies.formats.tcf import claim
from ..policies.services import Change, Succession, by_service, compare, successions
from .assistant import Assistant
from .decision import Decision
from .history import History
from .judge import Verdict
from .schema import pack, pack_all, unpack, unpack_all

Services = Mapping[str, list[Policy]]  # by their keys


class Request(NamedTuple):
    service: str  # the service's key
    policy: Policy
    source: str  # the file or form that it came from
    verdict: Verdict
    was_accepted: bool = False  # Leeway accepted it, and later answers took that back

    def decided(self, decision: Decision) -> "Request":
        taken_back = decision.verdict != "accept" and decision.rule != "answer"
        was_accepted = taken_back and (self.was_accepted or self.verdict == "accept")
        return self._replace(verdict=decision.verdict, was_accepted=was_accepted)


class Review(NamedTuple):
    """What a new answer or setting did to the other stored policies."""

    settled: int  # were open, and now are not
    reversed: int  # had been accepted, and now are not


@dataclass(frozen=True)
class Watchlist:
    db: Database
    person: int
    history: History

    def requests(self, **equal: object) -> list[Request]:
        """All requests, or those whose fields have the given values."""
        where = "".join(f" AND {name} = :{name}" for name in Request._fields if name in equal)
        rows = self.db.run(
            f"SELECT {', '.join(Request._fields)} FROM requests WHERE person = :person{where}",
            {**equal, "person": self.person},
        )
        return [Request(row[0], unpack(row[1]), row[2], row[3], bool(row[4])) for row in rows]

    def waiting(self) -> list[Policy]:
        return [request.policy for request in self.requests(verdict="ask")]

    def sources(self) -> list[str]:
        sql = "SELECT DISTINCT source FROM requests WHERE person = ? ORDER BY source"
        return [row["source"] for row in self.db.run(sql, [self.person])]

    def put(self, requests: Iterable[Request]) -> None:
        self.db.run_many(
            "INSERT OR REPLACE INTO requests VALUES (?, ?, ?, ?, ?, ?)",
            ((self.person, service, pack(policy), *rest) for service, policy, *rest in requests),
        )

    def identify(
        self, named: Services, vendor_list: bool = False, deleted: Iterable[str] = ()
    ) -> Services:
        """The services under the keys that they are stored by. Deleted vendors have no policies.

        Vendors share and change names, so a vendor list's are known by their id. Any other
        service is such a vendor only if its name is the same too.
        """
        services: dict[str, list[Policy]] = {f"tcf:{vendor}": [] for vendor in deleted}
        for key, policies in named.items():
            if policies and (ids := claim(policies[0])):
                vendor = f"tcf:{ids.vendor}"
                if vendor_list or key in by_service(self._policies(vendor)):
                    key = vendor
            services.setdefault(key, []).extend(policies)
        return services

    def compare(self, services: Services, words: Vocabulary) -> list[Change]:
        """Note how known services changed."""
        earlier = {key: old for key in services if (old := self._policies(key))}
        changes = {
            key: found
            for key, old in earlier.items()
            if (found := [*compare(old, services[key], words)])
        }
        self.put_changes(changes)
        self.add_successions(s for key in changes for s in successions(changes[key], earlier[key]))
        return [*chain.from_iterable(changes.values())]

    def keep(
        self, services: Services, decisions: Iterable[Decision], source: str, only: bool = False
    ) -> None:
        """Store the policies and log each new decision. `only` drops the services' others."""
        stored = [request for key in services for request in self.requests(service=key)]
        known = {request.policy: request for request in stored}
        decided = {decision.policy: decision for decision in decisions}
        moved, rows = [], []
        for key, policies in services.items():
            for policy in dict.fromkeys(policies):
                old, decision = known.get(policy), decided[policy]
                if old is None or old.verdict != decision.verdict:
                    moved.append(decision)
                if old is None:
                    rows.append(Request(key, policy, source, decision.verdict))
                elif (new := old._replace(source=source).decided(decision)) != old:
                    rows.append(new)
        if only:
            gone = [
                (self.person, r.service, pack(r.policy)) for r in stored if r.policy not in decided
            ]
            sql = "DELETE FROM requests WHERE person = ? AND service = ? AND policy = ?"
            self.db.run_many(sql, gone)
        self.put(rows)
        self.history.log(moved)

    def review(self, assistant: Assistant) -> Review:
        """Decide every policy again, and store and log the verdicts that moved."""
        requests = self.requests()
        decisions = assistant.decide_many(r.policy for r in requests) if requests else []
        moved = [(r, d) for r, d in zip(requests, decisions, strict=True) if r.verdict != d.verdict]
        self.put(request.decided(decision) for request, decision in moved)
        self.history.log(decision for _, decision in moved)
        were = [request.verdict for request, decision in moved if decision.rule != "answer"]
        return Review(settled=were.count("ask"), reversed=were.count("accept"))

    def remove(self, source: str) -> None:
        """Stop deciding the policies that came from one file or form."""
        with self.db.transaction():
            self.db.run(
                "DELETE FROM requests WHERE person = ? AND source = ?", [self.person, source]
            )
            self.db.run(
                "DELETE FROM changes WHERE person = :person AND service NOT IN "
                "(SELECT service FROM requests WHERE person = :person)",
                {"person": self.person},
            )

    def acknowledge(self) -> None:
        """The person has seen which accepts were taken back."""
        self.db.run("UPDATE requests SET was_accepted = 0 WHERE person = ?", [self.person])

    def changes(self) -> dict[str, list[Change]]:
        """For each service, how its policies last changed."""
        sql = "SELECT service, kind, policy, before FROM changes WHERE person = ? ORDER BY rowid"
        changes: dict[str, list[Change]] = {}
        for service, kind, policy, before in self.db.run(sql, [self.person]):
            change = Change(kind, unpack(policy), before and unpack(before))
            changes.setdefault(service, []).append(change)
        return changes

    def successions(self) -> list[Succession]:
        """Oldest first."""
        sql = "SELECT policy, earlier FROM successions WHERE person = ? ORDER BY rowid"
        rows = self.db.run(sql, [self.person])
        return [Succession(unpack(policy), unpack_all(earlier)) for policy, earlier in rows]

    def add_successions(self, steps: Iterable[Succession]) -> None:
        rows = ((self.person, pack(policy), pack_all(earlier)) for policy, earlier in steps)
        self.db.run_many("INSERT INTO successions VALUES (?, ?, ?)", rows)

    def put_changes(self, changes: Mapping[str, Sequence[Change]]) -> None:
        services = [(self.person, service) for service in changes]
        self.db.run_many("DELETE FROM changes WHERE person = ? AND service = ?", services)
        self.db.run_many(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?)",
            (
                (self.person, service, c.kind, pack(c.policy), c.before and pack(c.before))
                for service, found in changes.items()
                for c in found
            ),
        )

    def _policies(self, service: str) -> list[Policy]:
        return [request.policy for request in self.requests(service=service)]

"""An assistant that keeps its answers and logs its decisions in a SQLite file."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from ..common.database import Database
from ..common.errors import LeewayError, NotFoundError, quoted
from ..common.words import listing, tidy
from ..policies import HardLimit, Policy, Preference
from ..policies.policy import as_answer
from ..policies.reading import Declaration
from ..policies.services import Change, by_service, carried_over, no_worse, service_key
from .answer_log import AnswerLog, Entry
from .assistant import Assistant
from .decision import Decision
from .history import History
from .inbox import Question, asking, questions
from .recommend import Offer
from .schema import SCHEMA
from .settings import Settings
from .watchlist import Review, Watchlist

MAX_NAME = 200


class Checked(NamedTuple):
    decisions: list[Decision]
    changes: list[Change]  # against the last reading of the same services


def people(db: Database) -> list[str]:
    db.require(SCHEMA)
    return [row["name"] for row in db.run("SELECT name FROM people ORDER BY id")]


class StoredAssistant:
    """One named person in a database. Each method is one transaction, on disk when it returns."""

    def __init__(
        self, db: Database | str | Path | None = None, name: str = "me", *, create: bool = True
    ) -> None:
        self.db = db if isinstance(db, Database) else Database(db)
        self.db.require(SCHEMA)
        self.name = tidy(name)
        if not (0 < len(self.name) <= MAX_NAME and self.name.isprintable()):
            raise LeewayError(f"a person's name is 1 to {MAX_NAME} printable characters")
        find = ("SELECT id FROM people WHERE name = ?", [self.name])
        if not self.db.run(*find):
            if not create:
                raise NotFoundError(f"there is no person called {quoted(self.name)}")
            sql = "INSERT OR IGNORE INTO people VALUES (NULL, ?, ?, randomblob(8))"
            self.db.run(sql, [self.name, json.dumps(Settings().to_dict())])
        self.id: int = self.db.run(*find)[0]["id"]
        self.answers = AnswerLog(self.db, self.id)
        self.history = History(self.db, self.id)
        self.watchlist = Watchlist(self.db, self.id, self.history)
        self._loaded: tuple[bytes, Assistant] | None = None
        if self._column("revision") is None:  # a migration asks for new verdicts
            self._revise()

    @property
    def settings(self) -> Settings:
        return Settings.from_dict(json.loads(self._column("settings")))

    @property
    def assistant(self) -> Assistant:
        """The person as they stand now. What is done to it is not stored."""
        revision, loaded = self._column("revision"), self._loaded
        if loaded is None or loaded[0] != revision:
            self._loaded = loaded = revision, self._replay()
        return loaded[1]

    def is_blank(self) -> bool:
        """Whether nothing but the name is stored."""
        stored = self.answers.entries() or self.watchlist.sources() or self.history.count()
        return not stored and self.settings.to_dict() == Settings().to_dict()

    def configure(self, **changes: Any) -> Review:
        """Replace any of the fields of `Settings`."""
        return self._revise(lambda: self._save(replace(self.settings, **changes)))

    def state(
        self, add: Iterable[Preference | HardLimit], remove: Iterable[Preference | HardLimit] = ()
    ) -> Review:
        """Add and remove preferences and hard limits, and keep the others."""
        return self._revise(lambda: self._save(self.settings.stating(add, remove)))

    def learn(self, policy: Policy, answer: str, also: Iterable[Policy] = ()) -> Review:
        entry = Entry(policy, as_answer(answer), list(also))
        return self._revise(lambda: self.answers.add([entry]))

    def learn_many(self, answers: Iterable[tuple[Policy, str]], **changes: Any) -> Review:
        """Store answers, together with any changes that `configure` takes."""
        entries = [Entry(policy, as_answer(answer)) for policy, answer in answers]
        return self._revise(
            lambda: self._save(replace(self.settings, **changes)), lambda: self.answers.add(entries)
        )

    def change(self, entry_id: int, answer: str) -> Review:
        """Give another answer in place of a stored one. A yes does not reach what is worse."""
        with self.db.transaction():
            entry, said = self.answers.find(entry_id), as_answer(answer)
            words = self.assistant.vocabulary
            also = [p for p in entry.also if said != "yes" or no_worse(p, entry.policy, words)]
            return self.learn(entry.policy, said, also)

    def undo(self, entry_id: int) -> Review:
        """Take back one answer, so that any earlier one to the same policy stands again."""
        return self._revise(lambda: self.answers.remove(entry_id))

    def forget(self, entry_id: int) -> Review:
        """Delete an answer, and those that it overrode."""
        return self._revise(lambda: self.answers.forget(entry_id))

    def decide(self, policy: Policy) -> Decision:
        return self.decide_many([policy])[0]

    def decide_many(self, policies: Iterable[Policy], source: str = "request") -> list[Decision]:
        """Decide and log requests. They join what is stored of their services."""
        with self.db.transaction():
            decisions = self.assistant.decide_many(policies)
            services = self.watchlist.identify(by_service(d.policy for d in decisions))
            self.watchlist.keep(services, decisions, source)
            return decisions

    def check(self, declaration: Declaration, source: str, service: str = "") -> Checked:
        """Decide and log all that a file declares, in place of its services' earlier policies.

        `service` is the name of one that declares no collection.
        """
        if declaration.unnamed:
            raise LeewayError(f"{source}: the file does not name its service; give it a name")
        named = by_service(declaration.policies) or {service_key(service): []}
        with self.db.transaction():
            services = self.watchlist.identify(named, declaration.is_vendor_list)
            if changes := self.watchlist.compare(services, self.assistant.vocabulary):
                self._touch()
            decisions = self.assistant.decide_many(declaration.policies)
            self.watchlist.keep(services, decisions, source, only=True)
            return Checked(decisions, changes)

    def recommend(self, policy: Policy) -> Offer:
        return self.recommend_many([policy])[0]

    def recommend_many(self, policies: Sequence[Policy]) -> list[Offer]:
        """Recommend levels, and log the decisions that they rest on."""
        with self.db.transaction():
            offers = self.assistant.recommend_many(policies)
            self.history.log(offer.basis for offer in offers)
            return offers

    def inbox(self) -> list[Question]:
        return questions(self.assistant, self.watchlist.waiting())

    def answer_inbox(self, terms: Policy, answer: str) -> Review:
        """Answer every waiting policy that has a question's terms, whoever its service is."""
        with self.db.transaction():
            group = asking(terms, self.watchlist.waiting())
            if len(group) == 1:
                return self.learn(group[0], answer)
            return self.learn(terms.anonymous(), answer, group)

    def overrule(self, record_id: int, answer: str) -> Review:
        """Answer the policy of a decision in the history."""
        return self.overrule_policy(self.history.find(record_id).policy, answer)

    def overrule_policy(self, policy: Policy, answer: str) -> Review:
        """Like `learn`, but refuses an answer that a hard limit would silence."""
        now = self.assistant.decide(policy)
        if now.rule == "hard_limit" and as_answer(answer) != "no":
            raise LeewayError(f"this policy {listing(now.reasons)}; remove the limit first")
        return self.learn(policy, answer)

    def delete(self) -> None:
        """Delete the person and all that is theirs, leaving no trace in the file."""
        self.db.run("DELETE FROM people WHERE id = ?", [self.id])
        self.db.erase_traces()

    def _column(self, name: str) -> Any:
        for row in self.db.run(f"SELECT {name} FROM people WHERE id = ?", [self.id]):
            return row[0]
        raise NotFoundError(f"{quoted(self.name)} has been deleted")

    def _save(self, settings: Settings) -> None:
        text = json.dumps(settings.to_dict())
        self.db.run("UPDATE people SET settings = ? WHERE id = ?", [text, self.id])

    def _touch(self) -> None:
        self.db.run("UPDATE people SET revision = randomblob(8) WHERE id = ?", [self.id])

    def _replay(self) -> Assistant:
        """Each answer also stands for the changed policies that it carries over to."""
        assistant, entries = self.settings.assistant(), self.answers.entries()
        latest = {policy: entry for entry in entries for policy in entry.policies}
        answers = {policy: entry.answer for policy, entry in latest.items()}
        heirs = defaultdict(list)
        steps = self.watchlist.successions()
        for policy, donor in carried_over(steps, answers, assistant.vocabulary).items():
            heirs[latest[donor].id].append(policy)
        for entry in entries:
            assistant.learn(entry.policy, entry.answer, [*entry.also, *heirs[entry.id]])
        return assistant

    def _revise(self, *changes: Callable[[], None]) -> Review:
        """Make changes, then decide every stored policy again. Bad settings roll all back."""
        with self.db.transaction():
            self._column("id")
            for change in changes:
                change()
            self._touch()
            return self.watchlist.review(self.assistant)

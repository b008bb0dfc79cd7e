"""An assistant that keeps its answers, its sources and its history in a SQLite file."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from ...common.database import Database
from ...common.errors import LeewayError, NotFoundError, at, quoted
from ...common.words import count, listing
from ...policies import Policy, Preference
from ...policies.declaration import Declaration, by_source
from ...policies.policy import as_answer
from ...policies.preference import Rule
from ...policies.services import Change
from .. import inbox
from ..assistant import Assistant
from ..deciding.answers import Answered, answered
from ..decision import Decision
from ..explaining.beliefs import Belief
from ..recommend import Offer
from ..settings import Settings
from . import declarations, removal
from .answer_log import AnswerLog
from .dismissed import Dismissed
from .history import Batch, Entry, History
from .people import add_person, find_person
from .prose import as_held
from .requests import as_declaration, request_source
from .review import Moves, Review, refuse_older, split_by_source
from .sources import VERDICT_OF, Held, Source, Sources

UPGRADE = "Leeway was upgraded"


class Checked(NamedTuple):
    decisions: list[Decision]
    changes: list[Change]  # against the version that the person held before


class StaleDraftError(Exception):
    """The person's answers, rules or sources changed after a draft was made."""


@dataclass(frozen=True)
class Draft:
    """Decisions that are not stored yet. Making them keeps no one else from the database."""

    checked: Checked
    name: str  # of the file or form, as the results and the history show it
    moves: Moves
    state: tuple[bytes, bytes]  # the revision and the edition of the person that it rests on


class StoredAssistant:
    """One named person in a database. Each method is one transaction, on disk when it returns."""

    def __init__(
        self, db: Database | str | Path | None = None, name: str = "me", *, create: bool = True
    ) -> None:
        self.db = db if isinstance(db, Database) else Database(db)
        found = find_person(self.db, name)
        if found is None and not create:
            raise NotFoundError(f"there is no person called {quoted(name)}")
        self.id, self.name = found or add_person(self.db, name)
        self.answers = AnswerLog(self.db, self.id)
        self.sources = Sources(self.db, self.id)
        self.history = History(self.db, self.id)
        self.dismissed = Dismissed(self.db, self.id)
        self._loaded: tuple[bytes, Assistant] | None = None
        if self._column("revision") is None:  # a migration asks for new verdicts
            self.revise(UPGRADE)

    @property
    def settings(self) -> Settings:
        return Settings.from_dict(json.loads(self._column("settings")))

    @property
    def assistant(self) -> Assistant:
        """The person as they stand now. What is done to it is not stored."""
        with self.db.snapshot():
            revision, loaded = self._column("revision"), self._loaded
            if loaded is None or loaded[0] != revision:
                assistant = self.settings.assistant()
                assistant.replay(self.answers.entries())
                self._loaded = loaded = revision, assistant
        return loaded[1]

    def is_blank(self) -> bool:
        """Whether nothing but the name is stored."""
        stored = self.answers.last() or self.sources.names() or self.history.count()
        return not stored and self.settings.to_dict() == Settings().to_dict()

    def delete(self) -> None:
        """Delete the person and all that is theirs, leaving no trace in the file."""
        self.db.run("DELETE FROM people WHERE id = ?", [self.id])
        self.db.erase_traces()

    # Rules and other settings

    def configure(self, **changes: Any) -> Review:
        """Replace any of the fields of `Settings`."""
        return self.change_settings(lambda settings: replace(settings, **changes))

    def state(self, add: Iterable[Rule], remove: Iterable[Rule] = ()) -> Review:
        """Add and remove preferences and hard limits, as `Settings.with_rules` says."""
        removed = list(remove)
        review = self.change_settings(lambda settings: settings.with_rules(add, removed))
        return replace(review, replaced=[one for one in review.replaced if one not in removed])

    def use_preset(self, name: str) -> Review:
        review = self.change_settings(lambda settings: settings.with_preset(name))
        return replace(review, replaced=())

    def change_settings(
        self, change: Callable[[Settings], Settings], answers: Sequence[Answered] = ()
    ) -> Review:
        """Change the settings, and store any answers in the same step."""
        with self.db.transaction():
            old = self.settings
            new = change(old)
            new.assistant()  # refuses bad settings
            if not isinstance(new.model, str):
                raise LeewayError("a stored assistant takes a model's name; no code is stored")
            text = json.dumps(new.to_dict())
            self.db.run("UPDATE people SET settings = ? WHERE id = ?", [text, self.id])
            review = self._add(answers) if answers else self.revise("you changed your rules")
            added = [one for one in new.preferences if one not in old.preferences]
            return replace(
                review,
                replaced=[one for one in old.preferences if added and one not in new.preferences],
                blocking=self.blocking(added),
            )

    def blocking(self, preferences: Iterable[Preference]) -> list[Answered]:
        """The earlier noes and maybes that keep these preferences from accepting; see `forget`."""
        found = (one for preference in preferences for one in self.assistant.blocking(preference))
        return list(dict.fromkeys(found))

    # What Leeway believes

    def beliefs(self) -> list[Belief]:
        """The rules that the answers suggest, but for those that the person dismissed."""
        dismissed = self.dismissed.topics()
        return [belief for belief in self._all_beliefs() if belief.topic not in dismissed]

    def suggestions(self) -> list[Belief]:
        """The beliefs that would settle waiting policies as rules, those that settle most first."""
        useful = (belief for belief in self.beliefs() if belief.settles)
        return sorted(useful, key=lambda belief: -belief.settles)

    def belief(self, belief_id: str) -> Belief:
        for belief in self._all_beliefs():
            if belief.id == belief_id:
                return belief
        raise NotFoundError("Leeway no longer suggests that rule; look again")

    def adopt(self, belief_id: str, edited: Iterable[Rule] | None = None) -> Review:
        """Make a belief a rule. With `edited`, those rules take its place."""
        with self.db.transaction():
            belief = self.belief(belief_id)
            if edited is not None:
                self.dismissed.add([belief.topic])
                return self.state(edited)
            if belief.rule is None:
                raise LeewayError(f"no preference or hard limit can say this: {belief.words}")
            return self.state([belief.rule])

    def dismiss(self, belief_id: str) -> None:
        """Stop showing a belief. No verdict changes, since verdicts follow the answers."""
        with self.db.transaction():
            self.dismissed.add([self.belief(belief_id).topic])

    # Answers

    def learn(
        self, policy: Policy, answer: str, group: Iterable[Policy] = (), origin: str = ""
    ) -> Review:
        """Store an answer for the policy's service or, with a `group`, for the group's services."""
        return self._add([replace(answered(policy, as_answer(answer), group), origin=origin)])

    def learn_many(self, answers: Iterable[tuple[Policy, str]], **changes: Any) -> Review:
        """Store answers, together with any changes that `configure` takes."""
        given = [answered(policy, as_answer(answer)) for policy, answer in answers]
        return self.change_settings(lambda settings: replace(settings, **changes), given)

    def change(self, answer_id: int, answer: str) -> Review:
        """Give another answer in place of a stored one, for the same services."""
        with self.db.transaction():
            old = self.answers.find(answer_id)
            return self._add([Answered(old.policy, as_answer(answer), old.services)])

    def undo(self, answer_id: int) -> Review:
        """Take back one answer, so that any earlier one to the same terms stands again."""
        with self.db.transaction():
            self.answers.remove(answer_id)
            return self.revise("you undid an answer")

    def forget(self, *answer_ids: int) -> Review:
        """Delete answers, and those that they overrode."""
        with self.db.transaction():
            for answer_id in dict.fromkeys(answer_ids):
                self.answers.forget(answer_id)
            return self.revise("you withdrew an answer")

    def inbox(self) -> list[inbox.Question]:
        return inbox.questions(self.assistant, self.sources.waiting())

    def answer_inbox(self, question: Policy | str, answer: str, origin: str = "inbox") -> Review:
        """Answer a question, by its terms or its id, for the services that it stands for."""
        with self.db.transaction():
            waiting = self.sources.waiting()
            if isinstance(question, Policy):
                waiting = [p for p in waiting if inbox.terms_key(p) == inbox.terms_key(question)]
            found = inbox.find(inbox.grouped(self.assistant.decide_many(waiting)), question)
            shown = found.policies[0] if len(found.policies) == 1 else found.terms.anonymous()
            return self.learn(shown, answer, found.policies, origin)

    def overrule(self, record_id: int, answer: str) -> Review:
        """Answer the policy of a decision in the history."""
        return self.overrule_policy(self.history.find(record_id).policy, answer)

    def overrule_policy(self, policy: Policy, answer: str) -> Review:
        """Like `learn`, but refuses an answer that a hard limit would silence."""
        now = self.assistant.decide(policy)
        if now.rule == "hard_limit" and as_answer(answer) != "no":
            raise LeewayError(f"this policy {listing(now.reasons)}; remove the limit first")
        return self.learn(policy, answer)

    # Deciding

    def decide(self, policy: Policy) -> Decision:
        return self.decide_many([policy])[0]

    def decide_many(self, policies: Iterable[Policy]) -> list[Decision]:
        """Decide requests, and keep each beside what is stored of its service."""
        requests = list(policies)
        return self._store(lambda: self.draft_requests(requests)).checked.decisions

    def enter(self, policy: Policy) -> Checked:
        """Decide a typed request, in place of the last one for the same service and purpose."""
        source = {f"form/{policy.service_key}/{policy.purpose}": as_declaration(policy, "form")}
        return self._store(lambda: self._draft([policy], source, "The form")).checked

    def check(
        self,
        declaration: Declaration | Sequence[Declaration],
        source: str,
        *,
        replace_newer: bool = False,
    ) -> Checked:
        """Decide all that one or more files declare, in place of their sources' last versions.

        `source` is the file's name. A file that is older than the stored version is refused,
        unless `replace_newer` is set.
        """
        return self._store(lambda: self.draft(declaration, source, replace_newer)).checked

    def draft(
        self, files: Declaration | Sequence[Declaration], name: str, replace_newer: bool = False
    ) -> Draft:
        """The first half of `check`. `commit` is the second."""
        files = [files] if isinstance(files, Declaration) else files
        with at(name):
            if any(file.unnamed for file in files):
                raise LeewayError("the file does not name its service; give it a name")
            with self.db.snapshot():
                state, files = self._state(), as_held(files, self.sources)
            policies = [policy for file in files for policy in file.policies]
            draft = self._draft(policies, by_source(files), source_name(name, files), replace_newer)
            return replace(draft, state=state)

    def amend(self, source: Source, declaration: Declaration) -> None:
        """Store a source as the person has corrected or confirmed it."""
        self._store(
            lambda: self._draft(declaration.policies, {source.key: declaration}, source.name)
        )

    def draft_requests(self, policies: Sequence[Policy]) -> Draft:
        """The first half of `decide_many`."""
        sources = {request_source(policy): as_declaration(policy) for policy in policies}
        return self._draft(policies, sources, "request")

    def commit(self, draft: Draft) -> None:
        """Store a draft. If the person has changed since, raise `StaleDraftError` instead."""
        with self.db.transaction():
            if self._state() != draft.state:
                raise StaleDraftError
            self._apply(draft.moves, draft.name, f"{draft.name} changed")

    def hand_out(self, held: Sequence[Held], title: str) -> list[Decision]:
        """Today's decisions on stored policies, put on record since someone may act on them."""
        decisions = self.assistant.decide_many(one.policy for one in held)
        by_key: dict[str, dict[int, Decision]] = defaultdict(dict)
        for one, decision in zip(held, decisions, strict=True):
            by_key[one.source.key][one.position] = decision
        digests, moves = {one.source.key: one.source.current.digest for one in held}, Moves()
        with self.db.transaction():
            for key, source in self.sources.with_keys(by_key).items():
                if source.current.digest == digests[key]:
                    recorded = moves.hand_out(source, by_key[key])
                    moves.sources += [] if recorded is source else [recorded]
            self._apply(moves, title, "")
        return decisions

    def recommend(self, policy: Policy) -> Offer:
        return self.recommend_many([policy])[0]

    def recommend_many(self, policies: Sequence[Policy]) -> list[Offer]:
        """Recommend levels, and put the decisions that they rest on on record."""
        offers, batches = self.assistant.recommend_many(policies), {}
        for policy, offer in zip(policies, offers, strict=True):
            key = request_source(policy, "recommendation")
            packed = declarations.pack(as_declaration(offer.basis.policy))
            batches[key] = Batch(key, packed, [Entry.of(0, offer.basis)])
        with self.db.transaction():
            self._column("id")
            self.history.add("recommended", "", filter(self._is_new_on_record, batches.values()))
        return offers

    # What is stored

    def acknowledge(self, service: str | None = None) -> None:
        """The person has seen the withdrawn accepts, or those of one service."""
        with self.db.transaction():
            key = None if service is None else removal.find_service(self.sources, service)
            for source in {one.source for one in self.sources.news()}:
                pairs = zip(source.declaration.policies, source.verdicts, strict=True)
                seen = (v.lower() if key in (None, p.service_key) else v for p, v in pairs)
                self.sources.put(replace(source, verdicts="".join(seen)))
            self._touch("edition")

    def remove_service(self, service: str) -> None:
        """Remove a service's policies, by its id or its name, with their history. Answers stay."""
        with self.db.transaction():
            key = removal.find_service(self.sources, service)
            self._note_removal(removal.remove_service(self.sources, self.history, key))

    def remove_source(self, name: str) -> None:
        """Remove what came from one file or form, with its history. Answers stay."""
        with self.db.transaction():
            found = [one for one in self.sources.all() if name in (one.name, one.key)]
            if not found:
                raise NotFoundError(f"nothing from {quoted(name)} is stored")
            for source in found:
                self.sources.delete(source.key)
                self.history.delete_source(source.key)
            self._note_removal(sum(len(source.declaration.policies) for source in found))

    def revise(self, cause: str) -> Review:
        """Decide every stored policy again. The history gives `cause` for any withdrawn accept."""
        with self.db.transaction():
            self._touch("revision")
            assistant, sources, moves = self.assistant, self.sources.all(), Moves()
            policies = [policy for source in sources for policy in source.declaration.policies]
            earlier = (VERDICT_OF[letter] for source in sources for letter in source.verdicts)
            moved = assistant.decide_again(policies, earlier) if policies else {}
            for source, own in split_by_source(sources, moved).items():
                moves.take_new_verdicts(source, own, upgrade=cause == UPGRADE)
            self._apply(moves, "", cause)
            return moves.review()

    def _all_beliefs(self) -> list[Belief]:
        with self.db.snapshot():
            assistant, waiting = self.assistant, self.sources.waiting()
        return assistant.beliefs(filter(inbox.is_asked, waiting))

    def _add(self, answers: Sequence[Answered]) -> Review:
        with self.db.transaction():
            self._column("id")
            self.answers.add(answers)
            said = answers[0].answer if len(answers) == 1 else count(len(answers), "question")
            review = self.revise(f"you answered {said}")
            assistant, agreed = self.assistant, (one for one in answers if one.answer == "yes")
            policies = (policy for one in agreed if assistant.limits for policy in one.policies())
            limits = (limit for policy in policies for limit in assistant.limits_at_stake(policy))
            return replace(review, limits=list(dict.fromkeys(limits)))

    def _draft(
        self,
        policies: Sequence[Policy],
        sources: Mapping[str, Declaration],
        name: str,
        replace_newer: bool = True,
    ) -> Draft:
        with self.db.snapshot():
            state, assistant = self._state(), self.assistant
            held = self.sources.with_keys(sources)
        if not replace_newer:
            refuse_older(held.values(), sources)
        decisions, moves = assistant.decide_many(policies), Moves()
        decision_on = {id(decision.policy): decision for decision in decisions}
        for key, declaration in sources.items():
            own = [decision_on[id(policy)] for policy in declaration.policies]
            moves.take_version(key, name, declaration, own, held.get(key), assistant.vocabulary)
        return Draft(Checked(decisions, moves.changes), name, moves, state)

    def _store(self, make_draft: Callable[[], Draft]) -> Draft:
        draft = make_draft()
        with self.db.transaction():
            if self._state() != draft.state:
                draft = make_draft()  # nothing can come between now
            self.commit(draft)
        return draft

    def _apply(self, moves: Moves, title: str, cause: str) -> None:
        for source in moves.sources:
            self.sources.put(source)
        self.history.add("decided", title, moves.decided)
        self.history.add("withdrawn", cause, moves.withdrawn)
        self.history.add("now_accepted", cause, moves.now_accepted)
        if moves.sources:
            self._touch("edition")

    def _is_new_on_record(self, batch: Batch) -> bool:
        last = self.history.last_batch(batch.source)
        if last is None or last.packed.digest != batch.packed.digest:
            return True
        return last.entries[0].verdict != batch.entries[0].verdict

    def _note_removal(self, policies: int) -> None:
        self.history.add("removed", count(policies, "policy", "policies"))
        self._touch("edition")

    def _state(self) -> tuple[bytes, bytes]:
        return self._column("revision"), self._column("edition")

    def _column(self, name: str) -> Any:
        for row in self.db.run(f"SELECT {name} FROM people WHERE id = ?", [self.id]):
            return row[0]
        raise NotFoundError(f"{quoted(self.name)} has been deleted")

    def _touch(self, column: str) -> None:
        self.db.run(f"UPDATE people SET {column} = randomblob(8) WHERE id = ?", [self.id])


def source_name(file_name: str, files: Sequence[Declaration]) -> str:
    """Many apps' files have the same name, so a file about one service is shown with it."""
    if any(file.is_vendor_list for file in files):
        return file_name
    names = {policy.service for file in files for policy in file.policies}
    names |= {file.service for file in files if file.collects_nothing}
    if len(names) != 1 or min(names).casefold() in file_name.casefold():
        return file_name
    return f"{file_name} ({min(names)})"

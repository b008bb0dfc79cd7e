"""An assistant that keeps its answers, its sources and its history in a SQLite file."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from ...common.errors import LeewayError, NotFoundError, quoted
from ...common.words import count, listing
from ...policies import HardLimit, Policy, Preference
from ...policies.declaration import Declaration
from ...policies.policy import as_answer
from ...policies.preference import Rule
from .. import inbox
from ..deciding.answers import Answered, answered
from ..decision import Decision
from ..explaining.beliefs import Belief
from ..recommend import Offer
from ..settings import Settings
from . import drafts, removal
from .drafts import Checked
from .person import StoredPerson
from .requests import as_declaration
from .review import Review
from .sources import Held, Source


class StoredAssistant(StoredPerson):
    """One named person in a database. Each method is one transaction, on disk when it returns."""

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
        return self.assistant.blocking(*preferences)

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
            self.answers.forget(answer_ids)
            return self.revise("you withdrew an answer")

    def inbox(self) -> list[inbox.Question]:
        return inbox.questions(self.assistant, self.sources.waiting())

    def answer_inbox(self, question: Policy | str, answer: str, origin: str = "inbox") -> Review:
        """Answer a question, by its terms or its id, for the services that it stands for."""
        with self.db.transaction():
            waiting = self.sources.waiting()
            if isinstance(question, Policy):
                terms = inbox.terms_key(question)
                waiting = [policy for policy in waiting if inbox.terms_key(policy) == terms]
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
        return drafts.make_and_commit(self, lambda: drafts.of_requests(self, requests)).decisions

    def enter(self, policy: Policy) -> Checked:
        """Decide a typed request, in place of the last one for the same service and purpose."""
        source = {f"form/{policy.service_key}/{policy.purpose}": as_declaration(policy, "form")}
        return self._take([policy], source, "The form")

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
        files: list[Any] = [declaration]
        if isinstance(declaration, list | tuple):
            files = list(declaration)
        for file in files:
            if not isinstance(file, Declaration):
                raise LeewayError(
                    f"check takes what leeway.policies.reading.read_file(path) returns, not "
                    f"{quoted(file)}; to decide a list of policies, use decide_many"
                )
        make_draft = partial(drafts.of_files, self, files, source, replace_newer)
        return drafts.make_and_commit(self, make_draft)

    def amend(self, source: Source, declaration: Declaration) -> None:
        """Store a source as the person has corrected or confirmed it."""
        self._take(declaration.policies, {source.key: declaration}, source.name)

    def hand_out(self, held: Sequence[Held], title: str) -> list[Decision]:
        """Today's decisions on stored policies, put on record since someone may act on them."""
        return drafts.hand_out(self, held, title)

    def recommend(self, policy: Policy) -> Offer:
        return self.recommend_many([policy])[0]

    def recommend_many(self, policies: Sequence[Policy]) -> list[Offer]:
        """Recommend levels, and put the decisions that they rest on on record."""
        return drafts.recommend(self, policies)

    # What is stored

    def acknowledge(self, service: str | None = None) -> None:
        """The person has seen the withdrawn accepts, or those of one service."""
        with self.db.transaction():
            key = None if service is None else removal.find_service(self.sources, service)
            for source in {one.source for one in self.sources.news()}:
                self.sources.put(source.acknowledged(key))
            self.touch("edition")

    def remove_service(self, service: str) -> None:
        """Remove a service's policies, by its id or its name, with their history. Answers stay."""
        removal.remove_service(self, service)

    def remove_source(self, name: str) -> None:
        """Remove what came from one file or form, with its history. Answers stay."""
        removal.remove_source(self, name)

    def _all_beliefs(self) -> list[Belief]:
        with self.db.snapshot():
            assistant, waiting = self.assistant, self.sources.waiting()
        return assistant.beliefs(filter(inbox.is_asked, waiting))

    def _add(self, answers: Sequence[Answered]) -> Review:
        with self.db.transaction():
            self.require_exists()
            self.answers.add(answers)
            said = answers[0].answer if len(answers) == 1 else count(len(answers), "question")
            review = self.revise(f"you answered {said}")
            return replace(review, limits=self._limits_over_yeses(answers))

    def _limits_over_yeses(self, answers: Sequence[Answered]) -> list[HardLimit]:
        """The hard limits that override any of these yeses, or may cover what they agreed to."""
        assistant = self.assistant
        limits: list[HardLimit] = []
        for one in answers:
            if one.answer == "yes" and assistant.limits:
                for policy in one.policies():
                    limits += assistant.limits_at_stake(policy)
        return list(dict.fromkeys(limits))

    def _take(
        self, policies: Sequence[Policy], sources: Mapping[str, Declaration], name: str
    ) -> Checked:
        make_draft = partial(drafts.of_sources, self, policies, sources, name)
        return drafts.make_and_commit(self, make_draft)

"""Where a person stands: what is left to answer, what waits for them, and what got worse."""

from typing import NamedTuple

from ..policies.services import Change
from . import inbox
from .assistant import QUESTIONS
from .deciding.judge import MIN_ANSWERS, Verdict
from .decision import overall
from .prose_policies import ProsePolicies
from .storage.sources import Source
from .storage.store import StoredAssistant
from .wording import change_words

SHOWN = 3  # of the services that got worse, and of the latest sources


class Service(NamedTuple):
    key: str
    name: str
    is_prose: bool


class GotWorse(NamedTuple):
    service: Service
    how: str
    quote: str = ""  # the policy's own words, if it is prose


class RecentCheck(NamedTuple):
    source: str
    service: Service | None  # None if the source is about several
    verdict: Verdict


class Overview(NamedTuple):
    rules: int
    answers: int
    waiting: int  # questions in the inbox
    taken_back: int  # withdrawn accepts that the person has yet to acknowledge
    newly_accepted: int  # the same, for accepts that an upgrade made
    worse_services: int
    got_worse: list[GotWorse]  # the first few
    latest: list[RecentCheck]

    @property
    def questions_left(self) -> int:
        return max(QUESTIONS - self.answers, 0)

    @property
    def answers_needed(self) -> int:
        """Before the model decides anything."""
        return max(MIN_ANSWERS - self.answers, 0)

    @property
    def knows_nothing(self) -> bool:
        return not (self.rules or self.answers)


def overview(me: StoredAssistant) -> Overview:
    with me.db.snapshot():
        assistant, news = me.assistant, me.sources.news()
        written, worse = ProsePolicies(me).services(), _worse_by_service(me)
        latest, waiting = _latest(me), me.sources.waiting()
    written_first = sorted(worse, key=lambda key: key not in written)
    return Overview(
        rules=len(assistant.preferences) + len(assistant.limits),
        answers=len(assistant.answers),
        waiting=len(inbox.grouped(assistant.decide_many(waiting))) if waiting else 0,
        taken_back=sum(one.was_accepted for one in news),
        newly_accepted=sum(one.newly_accepted for one in news),
        worse_services=len(worse),
        got_worse=[_got_worse(me, worse[key], key in written) for key in written_first[:SHOWN]],
        latest=latest,
    )


def _worse_by_service(me: StoredAssistant) -> dict[str, Change]:
    worse: dict[str, Change] = {}
    for key, changes in me.sources.changes(me.assistant.vocabulary).items():
        for change in changes:
            if change.kind in ("worse", "new"):
                worse.setdefault(key, change)
    return worse


def _got_worse(me: StoredAssistant, change: Change, is_prose: bool) -> GotWorse:
    service = Service(change.policy.service_key, change.policy.service, is_prose)
    if is_prose and (worse := ProsePolicies(me).report(service.key).changes.worse):
        quote = worse[0].quote.text if worse[0].kind == "added" else ""
        return GotWorse(service, worse[0].summary, quote)
    return GotWorse(service, f"It {'; '.join(change_words(change, me.assistant.vocabulary))}.")


def _latest(me: StoredAssistant) -> list[RecentCheck]:
    """One for each file, the last to be added first."""
    by_name: dict[str, list[Source]] = {}
    for source in reversed(me.sources.all()):
        if source.declaration.policies:
            by_name.setdefault(source.name, []).append(source)
    latest = []
    for name, sources in list(by_name.items())[:SHOWN]:
        keys = {source.declaration.only_service for source in sources}
        first, service = sources[0].declaration, None
        if len(keys) == 1 and first.only_service:
            service = Service(first.only_service, first.policies[0].service, first.is_prose)
        verdict = overall(source.verdict for source in sources)
        latest.append(RecentCheck(name, service, verdict))
    return latest

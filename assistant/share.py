"""Sharing readings on a person's behalf: at which level, within which limits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from ..common.database import Database
from ..common.errors import LeewayError, at, quoted
from ..common.progress import Progress, quietly
from ..common.words import listing, slug
from ..datasets.readings import is_sample
from ..policies import LEVELS, HardLimit, Policy, Vocabulary
from ..policies.fields import NOT_STATED, policy_from_fields
from ..policies.matching import breaks
from ..policies.wording import limit_words, money
from ..sharing.readings import Readings
from ..sharing.releases import NoiseChoice, Release, Releases
from ..sharing.transforms import Summarize, Transform, make, transforms_taking
from .recommend import Offer, usual_request
from .storage.people import people
from .storage.store import StoredAssistant

UNNAMED = "the supplier"
DATA_OF_COMMODITY = {"gas": ["gas_usage"], "water": ["water_usage"]}
# The kinds of data that readings in each unit can be. Readings in another unit can be any kind.
DATA_OF_UNIT = {
    "kWh": ["electricity_usage"],
    "kW": ["electricity_usage"],
    "therms": ["gas_usage"],
    "m³": ["gas_usage", "water_usage"],
    "ft³": ["gas_usage", "water_usage"],
    "gallons": ["water_usage"],
    "°C": ["indoor_climate"],
    "°F": ["indoor_climate"],
    "g": ["accelerometer"],
}


class DoNotShareError(LeewayError):
    """The person's limits or answers speak against sharing."""


class TermsNeededError(DoNotShareError):
    """A hard limit cannot be checked until the receiver's terms are known."""


class NoRecommendationError(DoNotShareError):
    """Leeway recommends no level, but the person may still choose one."""


class OtherDataError(LeewayError):
    """The request is not for readings of this kind."""


@dataclass(frozen=True)
class Obstacle:
    """A hard limit that keeps the readings from being shared."""

    sentence: str
    needs_terms: bool  # the receiver's terms may show that the limit is kept


@dataclass(frozen=True)
class Advice:
    """The level that Leeway recommends, and what each level pays."""

    level: int | None  # None: do not share
    sentence: str
    # This is the daily reward at the requested level and at each coarser one.
    rewards: dict[int, float] = field(default_factory=dict)
    promised: int | None = None  # the level whose reward the request names; others are estimates

    @property
    def estimated(self) -> bool:
        return self.promised is None or self.promised != self.level


@dataclass(frozen=True)
class TypedSetting:
    """The setting that a person asked for, which may leave the level to Leeway."""

    transform: Transform
    leaves_level_open: bool

    @classmethod
    def of(cls, name: str | None, options: Mapping[str, str | None]) -> Self:
        """Without a name, it takes the first transform that has all the options that are set."""
        given = {key: value for key, value in options.items() if value}
        if not name:
            fitting = transforms_taking(given)
            name = fitting[0] if fitting else Summarize.name
        transform = make(name, given)
        sets_detail = "level" in given or "k" in given
        return cls(transform, isinstance(transform, Summarize) and not sets_detail)


class Sharing:
    """One person's readings, and the request for them if there is one."""

    def __init__(
        self, me: StoredAssistant, homes: Sequence[Readings], request: Sequence[Policy] = ()
    ) -> None:
        self.me, self.homes = me, homes
        self.vocabulary = vocabulary = me.assistant.vocabulary
        first = homes[0]
        possible = DATA_OF_COMMODITY.get(first.origin.commodity) or DATA_OF_UNIT.get(first.unit, [])
        terms = [term for term in possible if term in vocabulary.data]
        self.data = terms or sorted(vocabulary.readings)
        self.request = [policy for policy in request if _asks_for(policy, self.data, vocabulary)]
        if request and not self.request:
            asked = listing([vocabulary.label(term) for term in terms], "or") or "sensor readings"
            raise OtherDataError(f"the request does not ask for your {asked}")

    def on_terms(self, terms: Mapping[str, Any]) -> "Sharing":
        """The same readings, asked for on terms that the person typed: the fields of a policy."""
        typical = self._typical_request()
        data = sorted(typical.data or ()) if typical else self.data
        policy = policy_from_fields({"service": UNNAMED, **terms, "data": data})
        retention = str(terms.get("retention_days") or "")
        if policy.retention_days is None and slug(retention) not in NOT_STATED:
            with at("retention_days"):
                raise LeewayError(
                    f"{quoted(retention)} names no longest time; write one, such as '90 days' or "
                    "'forever', or leave it out if the supplier names none"
                )
        if terms.get("purpose"):
            with at("purpose"):
                self.vocabulary.require(policy.purpose, ())
        return Sharing(self.me, self.homes, [policy])

    def obstacle(self) -> Obstacle | None:
        """Why nothing may be shared, if a hard limit says so. No transform hides everything."""
        policies = self.request or [Policy()]
        at_stake = []
        for limit in self.me.assistant.limits:
            if any(self._may_break(policy, limit) for policy in policies):
                at_stake.append(limit)
        for limit in at_stake:
            if not self._needs_terms(limit):
                return Obstacle(
                    f"Do not share: your hard limit is “{limit_words(limit, self.vocabulary)}”, "
                    "and these readings may break it at any level.",
                    needs_terms=False,
                )
        if not at_stake:
            return None
        limits = listing([f"“{limit_words(limit, self.vocabulary)}”" for limit in at_stake[:3]])
        sentence = f"Before you share, Leeway needs the supplier's terms to check {limits}."
        return Obstacle(sentence, needs_terms=True)

    def refusal(self, level: int) -> str:
        """Why the readings may not go out at this level, if the person said no to the request."""
        if not self.request:
            return ""
        for offer in self._offers:
            decision = offer.decisions[level - 1]
            if (decision.verdict, decision.rule) == ("reject", "answer"):
                return f"Do not share: {listing(decision.reasons)}."
        return ""

    def may_choose_level(self) -> bool:
        """Whether the person's limits and answers allow at least the coarsest level."""
        return not self.obstacle() and not self.refusal(LEVELS[-1])

    def advice(self, log: bool = False) -> Advice:
        """The finest level that the person accepts for every policy that asks for the readings.

        Without a request, it is the one that `recommend` gives for a typical supplier.
        """
        policies, offers = self._policies, self._offers
        if not policies:
            return Advice(None, "There is no recommendation without a request.")
        if log:
            self.me.recommend_many(policies)
        levels = LEVELS[max(policy.level for policy in policies) - 1 :]
        rewards = {level: max(offer.reward_at(level) for offer in offers) for level in levels}
        promised = _promised_level(policies, rewards)
        obstacle = self.obstacle()
        if obstacle and not obstacle.needs_terms:
            return Advice(None, obstacle.sentence, rewards, promised)

        services = sorted({policy.service for policy in self.request})
        whose = listing(services[:3]) if services else "a typical energy supplier"
        for level in levels:
            if all(offer.decisions[level - 1].verdict == "accept" for offer in offers):
                pay = f"{money(rewards[level])} a day"
                pay = f"pays {pay}" if level == promised else f"may pay about {pay} (an estimate)"
                sentence = f"For {whose}, Leeway recommends level {level}, which {pay}."
                return Advice(level, sentence, rewards, promised)
        coarsest = (offer.decisions[-1] for offer in offers)
        why = next("; ".join(one.reasons) for one in coarsest if one.verdict != "accept")
        sentence = f"Do not share: Leeway cannot accept even level 5 for {whose} ({why})."
        return Advice(None, sentence, rewards, promised)

    def choose(self, typed: TypedSetting) -> tuple[Transform, str]:
        """The setting to share with, and what to tell the person about it, if anything.

        An open level is set to the recommended one, and that recommendation is put on record.
        """
        self._check_limits()
        if not (typed.leaves_level_open and isinstance(typed.transform, Summarize)):
            remark = f"Your own setting is used. {self.advice().sentence}" if self.request else ""
            return typed.transform, remark
        advice = self.advice(log=True)
        if advice.level is None:
            error = NoRecommendationError if self.may_choose_level() else DoNotShareError
            raise error(advice.sentence)
        return replace(typed.transform, level=advice.level), advice.sentence

    def release(
        self, transform: Transform, progress: Progress = quietly, choice: NoiseChoice | None = None
    ) -> Release:
        """The readings as they may leave the machine.

        The simulated household is no one's, so its noise is not stored and spends no ε.
        """
        self._check_limits()
        # A setting without a level is refused only if even the coarsest level is.
        if refusal := self.refusal(getattr(transform, "level", None) or LEVELS[-1]):
            raise DoNotShareError(refusal)
        if transform.noisy and all(map(is_sample, self.homes)):
            return Release([transform.simulate(home, 0) for home in self.homes], is_trial=True)
        return Releases(self.me.db, self.me.id).release(self.homes, transform, progress, choice)

    @cached_property
    def _policies(self) -> list[Policy]:
        if self.request:
            return self.request
        typical = self._typical_request()
        return [typical] if typical else []

    @property
    def _offers(self) -> list[Offer]:
        """The offers are worked out each time, since the person may have given a new answer."""
        return self.me.assistant.recommend_many(self._policies)

    def _typical_request(self) -> Policy | None:
        """What a typical energy supplier would ask for readings of this kind."""
        usual = usual_request(self.vocabulary)
        if usual is None:
            return None
        is_other_data = set(self.data).isdisjoint(usual.data or ())
        if is_other_data or self.homes[0].kind == "rate":
            return replace(usual, data=frozenset(self.data))
        return usual

    def _check_limits(self) -> None:
        if obstacle := self.obstacle():
            error = TermsNeededError if obstacle.needs_terms else DoNotShareError
            raise error(obstacle.sentence)

    def _needs_terms(self, limit: HardLimit) -> bool:
        """Whether the limit depends on something about the receiver that is not known yet."""
        if not self.request:
            return _depends_on_receiver(limit)
        return bool(limit.service) and all(policy.service == UNNAMED for policy in self.request)

    def _may_break(self, policy: Policy, limit: HardLimit) -> bool:
        """Readings may always show presence, and an unnamed receiver may be the forbidden one."""
        worst = replace(policy, data={*(policy.data or ()), *self.data, "presence"})
        if limit.service and policy.service in ("", UNNAMED):
            worst = replace(worst, service=limit.service)
        if limit.purpose and policy.purpose not in self.vocabulary.purposes:
            worst = replace(worst, purpose=limit.purpose)
        return breaks(worst, limit, self.vocabulary)


def checked_request(policies: list[Policy]) -> list[Policy]:
    """The policies of a request's file. An empty file must not pass for having no request."""
    if not policies:
        raise LeewayError("the request asks for no data")
    return policies


def recommended_settings(
    db: Database, example: Readings, request: Sequence[Policy] = ()
) -> dict[str, Transform | None]:
    """Each stored person's recommended setting for readings like these. None is "do not share"."""
    settings: dict[str, Transform | None] = {}
    for name in people(db).values():
        level = Sharing(StoredAssistant(db, name), [example], request).advice().level
        settings[name] = Summarize(level) if level else None
    return settings


def _promised_level(policies: Sequence[Policy], rewards: Mapping[int, float]) -> int | None:
    """The finest level, if its reward is one that the request names rather than an estimate."""
    finest = min(rewards)
    paid_levels = {policy.level for policy in policies if policy.reward}
    is_named = any(policy.reward == rewards[finest] for policy in policies)
    return finest if paid_levels == {finest} and is_named else None


def _depends_on_receiver(limit: HardLimit) -> bool:
    return (
        bool(limit.purpose or limit.third_party or limit.service)
        or limit.retention_days is not None
    )


def _asks_for(policy: Policy, data: list[str], vocabulary: Vocabulary) -> bool:
    """Whether a policy may cover this data. Unstated data and unknown terms may cover any."""
    if not policy.data or not data:
        return True
    return any(
        term not in vocabulary.data or any(vocabulary.data.overlap(term, own) for own in data)
        for term in policy.data
    )

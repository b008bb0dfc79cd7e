"""Sharing readings on a person's behalf: at which level, within which limits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..common.errors import LeewayError
from ..common.progress import Progress, quietly
from ..common.words import listing
from ..policies import LEVELS, HardLimit, Policy, Vocabulary
from ..policies.matching import breaks
from ..policies.wording import limit_words, money
from ..sharing.readings import Readings
from ..sharing.releases import NoiseChoice, Release, Releases
from ..sharing.transforms import Transform
from .recommend import usual_request
from .storage.store import StoredAssistant

# What readings in a unit may be. In any other unit they may be any kind of readings.
DATA_OF_UNIT = {
    "kWh": ["electricity_usage"],
    "therms": ["gas_usage"],
    "m³": ["gas_usage", "water_usage"],
    "ft³": ["gas_usage", "water_usage"],
    "gallons": ["water_usage"],
    "°C": ["indoor_climate"],
    "°F": ["indoor_climate"],
    "g": ["accelerometer"],
}
ADD_REQUEST = "Leeway can only check it against the policy of whoever asks."


class DoNotShareError(LeewayError):
    """The person's limits or answers speak against sharing."""


@dataclass(frozen=True)
class Advice:
    level: int | None  # None: do not share
    rewards: dict[int, float]  # money per day at each level
    estimated: bool  # no reward was named, so these are typical and not promised
    sentence: str


class Sharing:
    """One person's readings, and the request for them if there is one."""

    def __init__(
        self, me: StoredAssistant, homes: Sequence[Readings], request: Sequence[Policy] = ()
    ) -> None:
        self.me, self.homes = me, homes
        self.vocabulary = vocabulary = me.assistant.vocabulary
        terms = [term for term in DATA_OF_UNIT.get(homes[0].unit, []) if term in vocabulary.data]
        self.data = terms or sorted(vocabulary.readings)
        self.request = [policy for policy in request if _asks_for(policy, self.data, vocabulary)]
        if request and not self.request:
            asked = listing([vocabulary.label(term) for term in terms], "or") or "sensor readings"
            raise LeewayError(f"the request does not ask for your {asked}")

    def obstacle(self) -> str:
        """Why nothing may be shared, if a hard limit says so. No transform hides everything."""
        for limit in self.me.assistant.limits:
            words = f"Do not share: your hard limit is “{limit_words(limit, self.vocabulary)}”"
            if any(self._may_break(policy, limit) for policy in self.request or [Policy()]):
                if self.request or not _depends_on_receiver(limit):
                    return f"{words}, and these readings may break it at any level."
                return f"{words}. {ADD_REQUEST}"
        return ""

    def _may_break(self, policy: Policy, limit: HardLimit) -> bool:
        """Readings may always show presence, and an unknown purpose may be the forbidden one."""
        worst = replace(policy, data={*(policy.data or ()), *self.data, "presence"})
        if limit.purpose and policy.purpose not in self.vocabulary.purposes:
            worst = replace(worst, purpose=limit.purpose)
        return breaks(worst, limit, self.vocabulary)

    def advice(self, log: bool = False) -> Advice:
        """The finest level that the person accepts for every policy that asks for the readings."""
        usual = usual_request(self.vocabulary)
        if usual and (self.homes[0].kind == "rate" or not {*self.data} & {*(usual.data or ())}):
            usual = replace(usual, data=frozenset(self.data))
        policies = self.request or [policy for policy in [usual] if policy]
        if not policies:
            return Advice(None, {}, True, "There is no recommendation without a request.")
        offers = (self.me if log else self.me.assistant).recommend_many(policies)
        rewards = {it: max(offer.reward_at(it) for offer in offers) for it in LEVELS}
        estimated = all(offer.estimated for offer in offers)
        if obstacle := self.obstacle():
            return Advice(None, rewards, estimated, obstacle)
        services = sorted({policy.service for policy in self.request})
        whose = listing(services[:3]) if services else "a typical energy supplier"
        for level in LEVELS[max(policy.level for policy in policies) - 1 :]:
            if all(offer.decisions[level - 1].verdict == "accept" for offer in offers):
                pay = f"{'about ' if estimated else ''}{money(rewards[level])} a day"
                sentence = f"For {whose}, Leeway recommends level {level}, which pays {pay}."
                return Advice(level, rewards, estimated, sentence)
        coarsest = (offer.decisions[-1] for offer in offers)
        why = next("; ".join(it.reasons) for it in coarsest if it.verdict != "accept")
        sentence = f"Do not share: Leeway cannot accept even level 5 for {whose} ({why})."
        return Advice(None, rewards, estimated, sentence)

    def release(
        self, transform: Transform, progress: Progress = quietly, choice: NoiseChoice | None = None
    ) -> Release:
        """The readings as they may leave the machine."""
        if obstacle := self.obstacle():
            raise DoNotShareError(obstacle)
        level = getattr(transform, "level", None) or LEVELS[-1]
        for offer in self.me.assistant.recommend_many(self.request):
            decision = offer.decisions[level - 1]
            if (decision.verdict, decision.rule) == ("reject", "answer"):
                raise DoNotShareError(f"Do not share: {listing(decision.reasons)}.")
        return Releases(self.me.db, self.me.id).release(self.homes, transform, progress, choice)

    def try_out(self, transform: Transform) -> Release:
        """As `release`, for made-up readings. Their noise is not stored, and spends no ε."""
        if obstacle := self.obstacle():
            raise DoNotShareError(obstacle)
        return Release([transform.simulate(home, 0) for home in self.homes])


def _depends_on_receiver(limit: HardLimit) -> bool:
    return bool(limit.purpose or limit.third_party) or limit.retention_days is not None


def _asks_for(policy: Policy, data: list[str], vocabulary: Vocabulary) -> bool:
    """What a policy leaves unstated, or names in unknown words, may be these readings."""
    if not policy.data or not data:
        return True
    return any(
        term not in vocabulary.data or any(vocabulary.data.overlap(term, it) for it in data)
        for term in policy.data
    )

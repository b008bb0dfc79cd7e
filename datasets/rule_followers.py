"""Seeded simulated people who go by a few rules, with exceptions."""

import math
import random
from collections.abc import Callable, Iterable, Sequence

from ..policies import ANSWERS, Answer, Policy, Preference, Vocabulary
from ..policies.order import longest, passed_on

Rule = Callable[[Policy], Answer]

# What such people have rules about. A term that is listed more than once is drawn more often.
DISLIKED = (
    *["advertising"] * 4, *["data_sale"] * 4, "ai_training", "ai_training", "assessment",
    "personalisation", "ad_profiling", "personalised_ads", "cross_app_tracking",
    "content_profiling", "audience_research", "research", "direct_marketing", "device_storage",
)  # fmt: skip
TOLERATED = (
    *["analytics"] * 3, "advertising", "personalisation", "personalisation", "device_storage",
    "research", "service", "energy",
)  # fmt: skip
EXCEPTIONS = {
    "advertising": ("basic_ads", "ad_measurement", "ad_delivery"),
    "personalisation": ("basic_content",),
    "research": ("medical_research",),
    "assessment": ("credit_scoring",),
}
GUARDED = (  # Each kind of data is listed with the purposes that may still have it.
    ("health", ("medical",)),
    ("health", ("medical", "fitness_coaching", "medical_research")),
    ("precise_location", ("navigation",)),
    ("precise_location", ()),
    ("location", ("navigation", "delivery")),
    ("financial", ("payment",)),
    ("biometrics", ()),
    ("biometrics", ("identity_check",)),
    ("sensitive", ()),
    ("content", ("service",)),
    ("browsing_history", ()),
    ("device_fingerprint", ("security",)),
    ("genetic_data", ()),
)
ESSENTIAL = ("service", "payment", "security", "legal_compliance", "medical")
LIMITS = (30, 90, 90, 180, 365, 365, 365, 730)  # days


class RuleFollower:
    """Says yes unless a rule objects. Knows the built-in vocabulary only."""

    kind = "plain"
    slips = 0.02  # the share of answers given at random

    def __init__(self, seed: int | str = 0) -> None:
        self.name = f"{self.kind} rules {seed}"
        self.vocabulary = Vocabulary.built_in()
        self.preferences: list[Preference] = []
        self.rules: dict[str, Rule] = {}  # Each is listed under its description.
        self._rng = random.Random(self.name)
        self._draw_rules()

    def answer(self, policy: Policy, asked: float = math.inf) -> Answer:
        """What they say. The same question gets the same answer."""
        rng = random.Random(f"{self.name} slips {policy.to_dict()}")
        return rng.choice(ANSWERS) if rng.random() < self.slips else self.view(policy)

    def view(self, policy: Policy, asked: float = math.inf) -> Answer:
        """What they would say if they paid attention: the worst that any rule says."""
        return max((rule(policy) for rule in self.rules.values()), key=ANSWERS.index)

    def _draw_rules(self) -> None:
        rng = self._rng
        for purpose in dict.fromkeys(rng.sample(DISLIKED, rng.randint(1, 3))):
            self._never_for(purpose)
        for data, needing in dict(rng.sample(GUARDED, rng.randint(1, 2))).items():
            self._guard(data, needing)
        if rng.random() < 0.35:
            self._limit_retention(None, rng.choice(LIMITS[3:]))
        for purpose in dict.fromkeys(rng.sample(TOLERATED, rng.randint(0, 2))):
            self._limit_retention(purpose, rng.choice(LIMITS))
        if rng.random() < 0.3:
            self._keep_in_house(rng.choice([None, "service", "research", "medical", "analytics"]))
        if rng.random() < 0.5:
            self._limit_detail(rng.randint(2, 5))

    def _refuse(self, description: str, objects: Callable[[Policy], object]) -> None:
        answer = self._objection()
        self.rules[f"{answer}: {description}"] = lambda p: answer if objects(p) else "yes"

    def _objection(self) -> Answer:
        return "no"

    def _never_for(self, purpose: str) -> None:
        allowed = []
        if purpose in EXCEPTIONS and self._rng.random() < 0.4:
            allowed = [self._rng.choice(EXCEPTIONS[purpose])]
        self._refuse(
            f"for {purpose}, except {allowed}",
            lambda p: self._touches(p, purpose) and not self._within(p, allowed),
        )

    def _guard(self, data: str, needing: Sequence[str]) -> None:
        self._refuse(
            f"{data}, except for {needing}",
            lambda p: self._wants(p, data) and not self._within(p, needing),
        )

    def _limit_retention(self, purpose: str | None, days: float) -> None:
        self._refuse(
            f"over {days} days for {purpose}",
            lambda p: self._touches(p, purpose) and longest(p.retention_days) > days,
        )

    def _keep_in_house(self, purpose: str | None) -> None:
        self._refuse(
            f"passed on for {purpose}", lambda p: self._touches(p, purpose) and passed_on(p)
        )

    def _limit_detail(self, level: int) -> None:
        has_readings = self.vocabulary.has_readings
        self._refuse(f"finer than level {level}", lambda p: has_readings(p) and p.level < level)

    def _touches(self, policy: Policy, purpose: str | None) -> bool:
        return purpose is None or self.vocabulary.purposes.overlap(purpose, policy.purpose)

    def _within(self, policy: Policy, purposes: Iterable[str]) -> bool:
        return any(self.vocabulary.purposes.covers(one, policy.purpose) for one in purposes)

    def _wants(self, policy: Policy, data: str) -> bool:
        return any(self.vocabulary.data.overlap(data, term) for term in policy.data or [data])


class Hesitant(RuleFollower):
    """Says maybe under some rules, a little beyond a limit, and where no retention is stated."""

    kind = "hesitant"

    def _objection(self) -> Answer:
        return "maybe" if self._rng.random() < 0.25 else "no"

    def _limit_retention(self, purpose: str | None, days: float) -> None:
        def rule(policy: Policy) -> Answer:
            kept = policy.retention_days
            if not self._touches(policy, purpose) or longest(kept) <= days:
                return "yes"
            return "maybe" if kept is None or kept <= 2 * days else "no"

        self.rules[f"maybe, then no: over {days} days for {purpose}"] = rule


class Sloppy(RuleFollower):
    kind = "sloppy"
    slips = 0.06


class Strict(RuleFollower):
    """Refuses every purpose but the essential ones and a few others."""

    kind = "strict"

    def _draw_rules(self) -> None:
        rng = self._rng
        tolerated = list(dict.fromkeys(rng.sample(TOLERATED, 3)))
        allowed = [*ESSENTIAL, "smart_home", *tolerated]
        self._refuse(f"for anything but {allowed}", lambda p: not self._within(p, allowed))
        self._limit_retention(tolerated[0], rng.choice(LIMITS))
        self._guard(*rng.choice(GUARDED))
        if rng.random() < 0.5:
            self._limit_detail(rng.randint(2, 5))


class Unusual(RuleFollower):
    """Also has one rule that Leeway's vetoes cannot express."""

    kind = "unusual"

    def _draw_rules(self) -> None:
        super()._draw_rules()
        most, days = self._rng.randint(5, 8), self._rng.choice((45, 200, 500))
        wants = self._wants
        rules: dict[str, Callable[[Policy], object]] = {
            f"more than {most} kinds of data": lambda p: len(p.data or ()) > most,
            "location with an identifier": lambda p: (
                wants(p, "location") and wants(p, "identifiers")
            ),
            "unpaid readings": lambda p: self.vocabulary.has_readings(p) and p.reward < 0.2,
            f"activity passed on and kept over {days} days": lambda p: (
                wants(p, "activity") and passed_on(p) and longest(p.retention_days) > days
            ),
        }
        self._refuse(*self._rng.choice(list(rules.items())))


KINDS = (RuleFollower, Hesitant, Sloppy, Strict, Unusual)


def rule_followers(count: int, seed: int | str = 0) -> list[RuleFollower]:
    """People of each kind in turn. Another seed gives other people."""
    return [KINDS[number % len(KINDS)](f"{seed}.{number}") for number in range(count)]

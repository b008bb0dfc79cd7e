"""What each level pays, after Pournaras et al., "Self-regulatory information sharing" (2016).

A curve gives each level a share Pr of the budget, which the people at that level split. Shares are
normalised over the levels that people occupy, so the whole budget is spent.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ...common.errors import LeewayError, quoted
from ...common.words import listing
from ..levels import LEVELS, check_level, summarization

MEAN_REWARD = 0.265  # euros per person and day, in the paper
RAW_PREMIUM = 1.7517  # what the paper's fair curve pays for raw readings, against the coarsest
MAX_BUDGET = 10**12
# The coefficients of the polynomial in equation 11, lowest power first.
OBSERVED = (0.09474206, 0.02920637, -9.035067e-4, 9.492094e-6, -3.375682e-8)
# Equation 9, a + b / 2^(α / c), fitted to a survey's five answers at α = 0, 25, … 100.
HALF_LIVES = {
    "residents": (-0.005126568, 0.655628, 17.17108),
    "businesses": (-0.0139374, 0.5861805, 22.51562),
}


def fair_weight(level: int, premium: float = RAW_PREMIUM) -> float:
    """What a level pays against the coarsest. It is linear in the level."""
    return 1 + (premium - 1) * (5 - level) / 4


# Pr before it is normalised, from a level and the number of people at it.
CURVES: dict[str, Callable[[int, float], float]] = {
    "fair": lambda level, people: people * fair_weight(level),
    "equal": lambda level, people: people,
    "linear": lambda level, people: linear_share(summarization(level)),
    "observational": lambda level, people: observed_share(summarization(level)),
}


def linear_share(alpha: float) -> float:
    """Equation 10."""
    return 0.3803377 - 0.36201 * alpha


def observed_share(alpha: float) -> float:
    """Equation 11, which takes α as a percentage."""
    return sum(factor * (100 * alpha) ** power for power, factor in enumerate(OBSERVED))


def rewards(people: Mapping[int, float], budget: float, curve: str = "fair") -> dict[int, float]:
    """Equation 8: what one person gets at each occupied level, given how many are at each."""
    if curve not in CURVES:
        raise LeewayError(f"the curve is {listing([*CURVES], 'or')}, not {quoted(curve)}")
    for level in people:
        check_level(level)
    shares = {level: CURVES[curve](level, people[level]) for level in LEVELS if people.get(level)}
    if not shares:
        raise LeewayError("there is nobody to pay")
    return {
        level: budget * share / sum(shares.values()) / people[level]
        for level, share in shares.items()
    }


def reward_tiers() -> dict[int, float]:
    """Money per day for levels 1 to 5: the fair curve for an evenly spread crowd. An estimate."""
    exact = rewards(dict.fromkeys(LEVELS, 1), MEAN_REWARD * len(LEVELS))
    return {level: round(reward, 2) for level, reward in exact.items()}


def payouts(levels: Sequence[int], budget: float | Decimal, curve: str = "fair") -> list[int]:
    """Each person's reward in whole cents. They add up to the budget exactly.

    This is the largest remainder method: everyone's reward is rounded down, and the cents that
    are left go to those who lost most by that.
    """
    cents, people = in_cents(budget), Counter(levels)
    weights = {level: Fraction(it) for level, it in rewards(people, 1, curve).items()}
    whole = sum(weights[level] * number for level, number in people.items())
    rounded_down, lost = {}, {}
    for level, weight in weights.items():
        rounded_down[level], lost[level] = divmod(cents * weight / whole, 1)
    by_loss = sorted(lost, key=lambda level: (-round(lost[level], 12), level))
    paid = [rounded_down[level] for level in levels]
    queue = sorted(range(len(paid)), key=lambda person: by_loss.index(levels[person]))
    for person in queue[: cents - sum(paid)]:
        paid[person] += 1
    return paid


def costs(levels: Sequence[int], budget: float, curve: str = "fair") -> list[dict[str, float]]:
    """The payouts, added up by level."""
    paid = payouts(levels, budget, curve)
    cents = np.bincount(levels, paid).tolist()
    return [
        {
            "level": level,
            "people": n,
            "each": round(cents[level] / n / 100, 4),
            "cost": cents[level] / 100,
        }
        for level, n in sorted(Counter(levels).items())
    ]


def to_the_cent(rows: Iterable[Mapping[str, float]]) -> list[dict[str, float | str]]:
    """Format every float in the rows as money, with two decimals."""
    return [
        {name: f"{it:,.2f}" if isinstance(it, float) else it for name, it in row.items()}
        for row in rows
    ]


def in_cents(budget: float | Decimal) -> int:
    cents = Decimal(str(budget)) * 100
    if not cents.is_finite() or not 0 <= cents <= 100 * MAX_BUDGET:
        raise LeewayError(f"the budget is {budget}; give an amount from 0 to {MAX_BUDGET:,}")
    if abs(cents - round(cents)) > 1e-4:
        raise LeewayError(f"the budget is {budget}; give it in whole cents")
    return round(cents)


def level_chances(crowd: str = "residents") -> dict[int, float]:
    """How likely each level is (the paper's Ps). Its survey's five answers stand for levels."""
    if crowd not in HALF_LIVES:
        raise LeewayError(f"the crowd is {listing([*HALF_LIVES], 'or')}, not {quoted(crowd)}")
    a, b, c = HALF_LIVES[crowd]
    chances = {level: a + b / 2 ** (25 * (level - 1) / c) for level in LEVELS}
    return {level: chance / sum(chances.values()) for level, chance in chances.items()}


def choose_levels(crowd: str, people: int, seed: int = 0) -> list[int]:
    """The levels of simulated people, drawn from a half-life model."""
    chances = list(level_chances(crowd).values())
    return np.random.default_rng(seed).choice(LEVELS, people, p=chances).tolist()

"""Heterogeneous selection: each home has a setting of its own, or does not share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ...common.errors import LeewayError, at, quoted
from ...common.progress import Progress, quietly
from ..crowd import Crowd
from ..levels import LEVELS
from ..measures import average, local_error, ratio
from ..options import number
from ..readings import Floats
from ..transforms import Summarize, Transform, parse
from .trials import simulate

Choice = Transform | None  # None: does not share


def parse_mix(lines: Iterable[str]) -> dict[Choice, float]:
    """Shares from lines such as `60%: summarize level=3` and `10%: none`."""
    shares: dict[Choice, float] = defaultdict(float)
    for line in lines:
        share, colon, setting = line.partition(":")
        with at(quoted(line)):
            if not colon:
                raise LeewayError("write a share and a setting, as in '60%: summarize level=3'")
            choice = None if setting.strip().lower() == "none" else parse(setting)
            shares[choice] += number(0, 100)(share.strip().removesuffix("%"))
    if shares and abs(sum(shares.values()) - 100) > 1:
        raise LeewayError(f"the shares of the mix add up to {sum(shares.values()):g}%, not 100%")
    return dict(shares)


def deal(shares: Mapping[Choice, float], homes: int, seed: int = 0) -> list[Choice]:
    """A choice for each home, at random and in proportion to the shares."""
    edges = np.cumsum(list(shares.values())) / sum(shares.values())
    positions = (np.random.default_rng(seed).permutation(homes) + 0.5) / homes
    choices = list(shares)
    return [choices[place] for place in edges.searchsorted(positions)]


def assign(
    names: Sequence[str],
    shares: Mapping[Choice, float],
    recommended: Mapping[str, Choice],
    seed: int = 0,
) -> list[Choice]:
    """A choice for each of the homes with these names.

    A home that is named in `recommended` gets that choice. The others are dealt theirs by the
    shares. Without shares, they follow the recommendations, or else the five levels evenly.
    """
    if not shares:
        shares = Counter(recommended.values() or map(Summarize, LEVELS))
    others = sum(name not in recommended for name in names)
    dealt = iter(deal(shares, others, seed))
    return [recommended[name] if name in recommended else next(dealt) for name in names]


def mixed(
    crowd: Crowd,
    choices: Sequence[Choice],
    repeats: int = 5,
    seed: int = 0,
    progress: Progress = quietly,
) -> list[dict[str, Any]]:
    """The error of the sum when home i shares under `choices[i]`.

    There is a row for each setting, and a last row for the whole crowd.
    """
    members = defaultdict(list)
    for index, choice in zip(range(len(crowd)), choices, strict=True):
        members[choice].append(index)
    shape, rows = crowd.values.shape[1:], list[dict[str, Any]]()
    shared_sums, sharing = np.zeros((repeats, *shape)), np.zeros(shape)
    for choice in progress(sorted(members, key=str), len(members), "Mixing"):
        homes = members[choice]
        rows.append({"setting": str(choice or "none"), "homes": len(homes), "sum_error": None})
        if choice:
            sums = []
            for draw in range(repeats if choice.random else 1):
                sums.append(_sum(simulate(crowd, i, choice, (seed, draw)).seen for i in homes))
            rows[-1] |= _error(_sum(crowd.values[i] for i in homes), sums)
            shared_sums += sums
            sharing += _sum(~np.isnan(crowd.values[i]) for i in homes)
    present = _sum(~np.isnan(home) for home in crowd.values)
    # The sums are scaled up to make up for the homes that do not share.
    shared_sums *= np.nan_to_num(ratio(present, sharing))
    whole = {"setting": "each home's own", "homes": len(crowd)}
    return [*rows, whole | _error(_sum(crowd.values), shared_sums)]


def _sum(homes: Iterable[np.ndarray]) -> Floats:
    return np.asarray(sum(map(np.nan_to_num, homes)), float)


def _error(raw_sum: Floats, shared_sums: Iterable[Floats]) -> dict[str, float]:
    errors = np.nan_to_num([average(local_error(raw_sum, each)) for each in shared_sums])
    lower, median, upper = np.quantile(errors, [0.25, 0.5, 0.75]).tolist()
    return {"sum_error": median, "sum_error_iqr": upper - lower}

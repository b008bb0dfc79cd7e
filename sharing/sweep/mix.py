"""Heterogeneous selection: each home has a setting of its own, or does not share."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...common.errors import LeewayError, at, quoted
from ...common.progress import Progress, quietly
from .. import measures
from ..crowd import Crowd
from ..options import number
from ..readings import Floats
from ..transforms import Transform, parse
from .trials import simulate

Choice = Transform | None  # None: does not share


@dataclass(frozen=True)
class Mixed:
    groups: list[dict[str, Any]]  # for each setting: its homes, and the error of their own sum
    sum_error: float  # of the whole crowd's sum: the median over the repeats
    sum_error_iqr: float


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


def mixed(
    crowd: Crowd,
    choices: Sequence[Choice],
    repeats: int = 5,
    seed: int = 0,
    progress: Progress = quietly,
) -> Mixed:
    """What becomes of the crowd's sum when home i shares under `choices[i]`."""
    members = defaultdict(list)
    for index, choice in zip(range(len(crowd)), choices, strict=True):
        members[choice].append(index)
    shape = crowd.values.shape[1:]
    raw_sum, shared_sums = np.zeros(shape), np.zeros((repeats, *shape))
    present, sharing, groups = np.zeros(shape), np.zeros(shape), []
    for choice, homes in progress(members.items(), len(members), "Mixing"):
        raw = sum(np.nan_to_num(crowd.values[index]) for index in homes)
        counts = sum(~np.isnan(crowd.values[index]) for index in homes)
        raw_sum, present, error = raw_sum + raw, present + counts, None
        if choice is not None:
            draws = range(repeats if choice.random else 1)
            sums = np.array([_sum(crowd, homes, choice, (seed, repeat)) for repeat in draws])
            shared_sums, sharing = shared_sums + sums, sharing + counts
            error = float(np.median(_errors(np.asarray(raw), sums)))
        groups.append({"setting": str(choice or "none"), "homes": len(homes), "sum_error": error})
    shared_sums *= np.nan_to_num(measures.ratio(present, sharing))  # for those who do not share
    lower, median, upper = np.quantile(_errors(raw_sum, shared_sums), [0.25, 0.5, 0.75]).tolist()
    groups.sort(key=lambda group: str(group["setting"]))
    return Mixed(groups, median, upper - lower)


def _sum(crowd: Crowd, homes: list[int], setting: Transform, seed: tuple[int, int]) -> Floats:
    return np.asarray(sum(np.nan_to_num(simulate(crowd, i, setting, seed)[0]) for i in homes))


def _errors(raw_sum: Floats, shared_sums: Floats) -> list[float]:
    errors = [measures.average(measures.local_error(raw_sum, each)) for each in shared_sums]
    return np.nan_to_num(errors).tolist()

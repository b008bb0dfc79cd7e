"""Grids of settings, written as settings whose options list several values."""

import math
import re
from collections.abc import Iterable
from itertools import product

import numpy as np

from ...common.errors import LeewayError, at, quoted
from ..crowd import Crowd
from ..options import number
from ..readings import HOUR
from ..transforms import Transform, make, split

MAX_SETTINGS = 200_000
INTERVAL_MINUTES = (10, 30, 60, 240, 480, 1440)


def expand(lines: Iterable[str]) -> list[Transform]:
    """Every combination in lines such as `mask noise=laplace,uniform scale=0.01..10/50`.

    The range `0.01..10/50` stands for 50 values, evenly spaced on a log scale.
    """
    settings: list[Transform] = []
    for line in lines:
        name, options = split(line)
        with at(quoted(line)):
            lists = [_values(text) for text in options.values()]
            if len(settings) + math.prod(map(len, lists)) > MAX_SETTINGS:
                raise LeewayError(f"more than the limit of {MAX_SETTINGS:,} settings")
        settings += (make(name, dict(zip(options, each, strict=True))) for each in product(*lists))
    return list(dict.fromkeys(settings))


def default_grid(crowd: Crowd, scales: int = 200) -> list[str]:
    """Some settings of each transform, with noise from 1/1000 to 10 times the mean reading."""
    typical = sum(np.nansum(np.abs(home)) for home in crowd.values) / crowd.size or 1
    typical *= HOUR / crowd.step if crowd.kind == "amount" else 1
    low, high = np.clip([typical / 1000, typical * 10], 1e-9, 1e9)
    lines = [
        "summarize level=1,2,3,4,5",
        "summarize level=2,3,4,5 epoch=week",
        f"mask noise=laplace,gaussian,uniform scale={low:.1g}..{high:.1g}/{scales}",
    ]
    minutes = ",".join(str(length) for length in INTERVAL_MINUTES if length * 60 > crowd.step)
    if minutes:
        lines += [f"aggregate minutes={minutes}", f"coarsen minutes={minutes}"]
    if crowd.unit == "kWh":  # for other readings, only the user knows public bounds
        lines.append("private protect=reading epsilon=1,3,10")
    return lines


def _values(text: str) -> list[str]:
    if ".." not in text:
        values = text.split(",")
        if "" in values:
            raise LeewayError("a value is missing; put no space after a comma")
        return values
    match = re.fullmatch(r"(?>(.+?)\.\.)([^/]+)/(.+)", text)
    if not match:
        raise LeewayError("write a range as FROM..TO/COUNT, as in 0.01..10/50")
    low, high = map(number(1e-9, 1e9), match.group(1, 2))
    size = int(number(2, MAX_SETTINGS, whole=True)(match[3]))
    return [f"{value:.6g}" for value in np.geomspace(low, high, size)]

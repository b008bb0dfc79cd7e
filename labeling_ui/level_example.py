"""What a level of detail means, for a question that asks about one."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .day_chart import DayChart

# One day of a simulated home at each level. It is drawn in advance, since summarizing loads a
# compiler, which takes seconds. benchmarks/build_level_days.py draws it.
DAYS = Path(__file__).parent / "static" / "level_days.json"

# These follow the measured figures in docs/transforms.md, "What still shows".
STILL_SHOWS = {
    1: "It shows when you are home, when you sleep, and when you use a kettle, oven or television.",
    2: "It still shows when you are home, and when you use a kettle, oven or television.",
    3: "It still shows when you are home, and when you use most appliances.",
    4: "It still shows when you are home, and most of the times that you use a large appliance.",
    5: "It hides what you do during a day. It still hints at the days on which you are away.",
}


class LevelExample(NamedTuple):
    chart: DayChart
    still_shows: str


@cache
def level_example(level: int) -> LevelExample:
    charts = json.loads(DAYS.read_bytes())
    return LevelExample(DayChart(**charts[str(level)]), STILL_SHOWS[level])

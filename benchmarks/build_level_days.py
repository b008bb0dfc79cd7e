"""Draws the example day that questions about a level show: labeling_ui/static/level_days.json."""

import json

from leeway.datasets.readings import sample_household
from leeway.labeling_ui.day_chart import day_chart
from leeway.labeling_ui.level_example import DAYS
from leeway.sharing.detectors.preview import epoch_of, received
from leeway.sharing.levels import LEVELS
from leeway.sharing.transforms import Summarize


def main() -> None:
    home = sample_household(days=2)
    day = epoch_of(home, None)
    charts = {
        level: vars(day_chart(home[day], received(home, Summarize(level=level), day)))
        for level in LEVELS
    }
    DAYS.write_text(json.dumps(charts, indent=1) + "\n")


if __name__ == "__main__":
    main()

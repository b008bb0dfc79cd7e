"""Times `leeway share` as a whole process, and sets the budget spent beside the paper's."""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

import numpy as np
from _timing import LEEWAY, whole_process

from leeway.datasets.readings import sample_crowd, sample_household
from leeway.sharing import automatic_k
from leeway.sharing.crowd import Crowd
from leeway.sharing.meters import read_readings
from leeway.sharing.output import csv_parts
from leeway.sharing.readings import Readings
from leeway.sharing.rewards.curves import CURVES, choose_levels, linear_share, payouts

REAL = Path(__file__).resolve().parents[2] / "shared/data/readings"
YEAR = "A simulated year of quarter hours"


def as_xml(home: Readings) -> str:
    rows = "".join(
        f"<IntervalReading><timePeriod><duration>900</duration><start>{start:.0f}</start>"
        f"</timePeriod><value>{1000 * value:.0f}</value></IntervalReading>"
        for start, value in zip(home.starts, home.values, strict=True)
    )
    return f"<feed><ReadingType><uom>72</uom></ReadingType>{rows}</feed>"


def inputs(folder: Path, quick: bool) -> dict[str, Path]:
    year = sample_household(days=365)
    texts = {YEAR: "".join(csv_parts([year]))}
    real = {"A real year of quarter hours (Ameren)": "exports/greenbutton-csv-ameren*"}
    if not quick:
        texts["The same as Green Button XML"] = as_xml(year)
        texts["A simulated year of minutes"] = "".join(csv_parts([sample_household(0, 365, 1)]))
        real["Two real years of half hours (Enedis)"] = "exports/enedis-r63*"
        real["537 Swiss homes for 49 days"] = "swiss*"
    files = {name: folder / str(number) for number, name in enumerate(texts)}
    for name, path in files.items():
        path.write_text(texts[name])
    return files | {name: path for name, glob in real.items() for path in REAL.glob(glob)}


def time_share(path: Path, folder: Path) -> float:
    options = ["--level", 3, "--out", folder / "out.csv", "--db", folder / "db"]
    return whole_process(LEEWAY, "share", path, *options)[0]


def budget_spent(quick: bool) -> dict[str, float]:
    """The paper pays out Pr at each k that someone has, without normalising it."""
    swiss = [] if quick else list(REAL.glob("swiss*"))
    days = Crowd.of(read_readings(swiss[0]).homes if swiss else sample_crowd()).values[:, :7]
    spent = [sum(linear_share(1 - k / 96) for k in Counter(ks)) for ks in automatic_k(days).T]
    levels = choose_levels("residents", len(days))
    crowd = "Swiss homes" if swiss else "simulated homes"
    return {
        f"The paper's linear curve, not normalised, {crowd}": float(np.mean(spent)),
        "Leeway, the least of the four curves": min(
            sum(payouts(levels, 1000, curve)) / 100_000 for curve in CURVES
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick, seconds = parser.parse_args().quick, {}
    print("| Input | Readings | Seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as temporary:
        files = inputs(folder := Path(temporary), quick)
        time_share(files[YEAR], folder)  # the first run after an install compiles
        for name, path in files.items():
            seconds[name] = round(median(time_share(path, folder) for _ in range(3)), 2)
            readings = (folder / "out.csv").read_text().count("\n") - 1
            print(f"| {name} | {readings:,} | {seconds[name]} |")
    print("\n| Curve | Budget spent |\n|---|---|")
    for name, share in (spent := budget_spent(quick)).items():
        print(f"| {name} | {share:.1%} |")
    print(json.dumps({"year_seconds": seconds[YEAR], "seconds": seconds, "budget_spent": spent}))


if __name__ == "__main__":
    main()

"""Whether a study's report recovers planted effects, and how often its 95% intervals hold them.

    python benchmarks/study_effects.py [--quick]

All participants are simulated. The design is the example of docs/studies.md.
"""

import argparse
import json
import re
from pathlib import Path

from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.power import PlantedEffects, simulate_power

GUIDE = Path(__file__).parents[1] / "docs" / "studies.md"
EFFECTS = [
    "recipient=an advertiser:-15",
    "retention=2 years:-8",
    "data=shopping list:0",
    "condition=warned:-10",
]
CASES = [(20, 0.3), (60, 0.3), (200, 0.3), (60, 0.8)]  # participants, and their correlation


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--quick", action="store_true", help="300 studies for each row, not 4,000")
    runs = 300 if parser.parse_args().quick else 4000
    file = StudyFile.parse(re.findall(r"(?s)```yaml speakers.yaml\n(.*?)```", GUIDE.read_text())[0])
    print("| People | Correlation | Effect | Planted | Mean estimate | Coverage | Found |")
    print("|---|---|---|---|---|---|---|")
    coverages, biases = [], []
    for people, correlation in CASES:
        planted = PlantedEffects.parse(file, EFFECTS, correlation)
        for power in simulate_power(file, planted, people, runs):
            coverages.append(power.coverage)
            biases.append(abs(power.mean_estimate - power.stated))
            print(
                f"| {people} | {correlation} | {power.level[0]} | {100 * power.stated:.0f} | "
                f"{100 * power.mean_estimate:.1f} | {power.coverage:.1%} | {power.found:.0%} |"
            )
    figures = {"lowest_coverage": min(coverages), "highest_coverage": max(coverages)}
    print(json.dumps(figures | {"largest_bias_points": round(100 * max(biases), 2)}))


if __name__ == "__main__":
    main()

"""Planted effects are recovered, and their intervals cover. All people here are simulated."""

import json

import numpy as np
import pytest

from leeway.common.errors import LeewayError
from leeway.crowd.study.effects import Responses, factor_effects, group_difference
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.power import PlantedEffects, simulate_power

TEXT = """
name: pilot
title: A pilot
consent: Fine
requests:
  template: "{data} to {recipient} for {retention}"
  factors: {data: [a, b, c], recipient: [maker, advertiser], retention: [30 days, 2 years]}
questions: 8
conditions: {plain: , warned: }
"""
FILE = StudyFile.parse(TEXT)


def test_planted_effects_are_recovered_and_the_intervals_cover():
    stated = ["recipient=Advertiser:-20", "data=c:+10", "data=b:0", "condition=warned:-12"]
    powers = simulate_power(FILE, PlantedEffects.parse(FILE, stated), 60, runs=600)
    assert len(powers) == 4
    for power in powers:
        assert power.mean_estimate == pytest.approx(power.stated, abs=0.01)
        assert 0.925 <= power.coverage <= 0.975
    found = {power.level[1]: power.found for power in powers}
    assert found["advertiser"] > 0.95 > found["c"] > 0.1 > found["b"]


def test_answering_the_same_again_adds_no_certainty():
    arm, rng = FILE.arms["plain"], np.random.default_rng(0)
    items, values = np.tile(np.arange(12), (30, 1)), rng.integers(2, size=(30, 12))
    once = factor_effects([Responses(arm, items, values)])
    tenfold = factor_effects([Responses(arm, np.tile(items, 10), np.tile(values, 10))])
    assert tenfold["data", "b"][:3] == pytest.approx(once["data", "b"][:3], abs=0.002)


def test_too_little_data_gives_no_interval():
    arm = FILE.arms["plain"]
    assert factor_effects([Responses(arm, np.zeros((9, 8), int), np.ones((9, 8)))]) is None
    assert group_difference([1], [0, 1]) is group_difference([1, 1], [0, 0]) is None


@pytest.mark.parametrize(
    ("effects", "complaint"),
    [
        (["data=a:10"], "compared with a"),
        (["data=d:10"], "the level is a, b or c"),
        (["colour=b:10"], "the factor is data"),
        (["data=b:0.15"], "percentage points"),
        (["data b"], "FACTOR=LEVEL:POINTS"),
        (["data=b:60", "recipient=advertiser:60"], "above 100%"),
    ],
)
def test_an_effect_that_cannot_be_planted_is_refused(effects, complaint):
    with pytest.raises(LeewayError, match=complaint):
        PlantedEffects.parse(FILE, effects)


def test_a_rehearsal_gives_its_power_and_shows_the_effect(leeway, tmp_path):
    (tmp_path / "study.yaml").write_text(TEXT)
    options = ["--effect", "recipient=advertiser:-60", "--format", "json", "--out", tmp_path]
    [row] = json.loads(leeway("study", "rehearse", tmp_path / "study.yaml", *options).stdout)
    assert (row["found_percent"], row["participants"], row["simulated"]) == (100, 48, True)
    page = (tmp_path / "report.html").read_text("utf-8")
    effect = page.partition("<td>advertiser</td><td>maker</td><td>")[2].partition("<")[0]
    assert float(effect) == pytest.approx(-60, abs=12) and "Simulated power" in page

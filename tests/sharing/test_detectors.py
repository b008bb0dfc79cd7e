import numpy as np
import pandas as pd
import pytest

from leeway.datasets.readings import sample_household
from leeway.sharing import Readings, level_k, summarize
from leeway.sharing.detectors import detect, reveals
from leeway.sharing.detectors.thresholds import peaks, presence, switch_ons
from leeway.sharing.readings import DAY
from leeway.sharing.transforms import Aggregate, Coarsen, Mask, Summarize

HOME = sample_household()


def scores(transform):
    return np.array([found.score for found in reveals(HOME, transform.simulate(HOME, 0))])


def test_the_threshold_detectors():
    watts = np.array([10.0, 60, 60, 10, 900, 10, 20, 10])
    assert presence(watts, 100, 3).tolist() == [False] * 3 + [True] * 3 + [False] * 2
    assert np.flatnonzero(switch_ons(watts, 40, 70)).tolist() == [1]
    assert np.flatnonzero(peaks(watts)).tolist() == [4, 6]


def test_coarser_levels_reveal_less():
    raw, middle, coarsest = (scores(Summarize(level)) for level in (1, 3, 5))
    assert raw.tolist() == [1, 1, 1]
    assert (middle > 0.9).all()
    assert (coarsest < middle - 0.1).all()


def test_the_learned_detector_sees_through_noise_that_fools_the_threshold():
    found = reveals(HOME, Mask("gaussian", 0.5).simulate(HOME, 0))[0]
    assert found.scores["learned"] > found.scores["threshold"] + 0.15


def test_days_are_held_out():
    """Each day has a value of its own and an unrelated truth, which only a leak could tell."""
    random = np.random.default_rng(0)
    days, truth = (each.repeat(24).reshape(-1, 24) for each in random.random((2, 80)))
    found = detect(days, days, {"presence": truth.round()})[0]
    assert found.scores["learned"] < 0.68


@pytest.mark.parametrize(
    "home",
    [
        HOME[:1],
        HOME[:96],
        HOME.with_values(np.zeros(len(HOME))),
        Readings.regular(HOME.values[:24], 30 * DAY),
        Readings.regular(HOME.values, 0.02, kind="rate"),
    ],
)
def test_no_finding_ever_calls_readings_private(home):
    findings = reveals(home, Summarize(5).apply(home))
    assert [found.what for found in findings] == ["presence", "appliances", "peaks"]
    assert all("show" in found.sentence for found in findings)


def test_true_presence_is_still_read_at_level_3(shared):
    table = pd.read_csv(shared / "readings/eco_summer_daytime.csv.gz")
    watts, occupied = (
        table[name].to_numpy(float).reshape(-1, 96) for name in ("mains_w", "occupied")
    )
    found = detect(watts, summarize(watts, level_k(watts, 3)), {"presence": occupied})[0]
    assert found.score > 0.89
    assert 0.55 < found.clock < 0.68
    assert found.verdict == "shows clearly"


def test_shuffled_values_reveal_no_less_than_their_mean():
    assert (scores(Coarsen(1440)) >= scores(Aggregate(1440))).all()

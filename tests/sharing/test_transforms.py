import sys
from dataclasses import fields, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import LeewayError
from leeway.sharing import Readings
from leeway.sharing.readings import DAY, HOUR
from leeway.sharing.slots import as_seen
from leeway.sharing.transforms import (
    TRANSFORMS,
    Aggregate,
    Coarsen,
    Mask,
    Private,
    Summarize,
    make,
    parse,
)

VALUES = np.random.default_rng(0).lognormal(-2, 1, 96 * 28).round(3)
HOME = Readings.regular(VALUES, 900)


def clock_change(shift):
    """Three days of quarter hours; at 01:00 UTC on the second, the clock moves by `shift`."""
    home = HOME[: 96 * 3]
    before = HOUR if shift > 0 else 2 * HOUR
    return replace(home, offsets=before + shift * (home.starts >= DAY + HOUR) * 1.0)


def uneven():
    durations = np.random.default_rng(1).choice([20.5, 300, 1800, 30_000], 200)
    return Readings(np.cumsum(durations) - durations, durations, VALUES[:200])


HOMES = {
    "regular": HOME[:288],
    "gaps": HOME[np.r_[5:90, 300:400]],
    "spring": clock_change(HOUR),
    "autumn": clock_change(-HOUR),
    "uneven": uneven(),
    "one reading": HOME[:1],
}
NEEDS = {"private": pytest.mark.extra("opendp")}
NAMES = [pytest.param(name, marks=NEEDS.get(name, ())) for name in TRANSFORMS]


@pytest.mark.parametrize("home", HOMES.values(), ids=HOMES)
@pytest.mark.parametrize("name", NAMES)
def test_the_contract(name, home):
    transform, before = make(name, {}), home.values.copy()
    shared = transform.apply(home)
    assert np.array_equal(home.values, before)
    assert np.isfinite(shared.values).all()
    assert (np.diff(shared.starts) >= 0).all()
    assert shared.durations.sum() == pytest.approx(home.durations.sum())  # no gap is filled
    assert len(home) == 1 or not np.array_equal(shared.values, home.values)
    if not transform.noisy:
        assert shared.values.sum() == pytest.approx(home.values.sum())
        assert as_seen(home, shared).values.sum() == pytest.approx(home.values.sum())
    assert np.array_equal(transform.simulate(home, 1).values, transform.simulate(home, 1).values)
    assert len(transform.apply(home[:0])) == 0
    assert parse(str(transform)) == transform
    assert transform.describe().endswith(".")
    assert all(option.metadata["help"] for option in fields(transform))


@pytest.mark.parametrize("name", NAMES)
def test_no_ordinary_generator_touches_what_is_shared(name, monkeypatch):
    monkeypatch.setattr(np.random, "default_rng", None)
    transform, results = make(name, {}), []
    for _ in range(2):
        np.random.seed(0)
        results.append(transform.apply(HOME[:96]).values)
    assert np.array_equal(*results) != transform.random


@given(st.lists(st.sampled_from([0, 0.1, 0.25, 3, -1]), min_size=2), st.integers(2, 5))
def test_no_level_above_one_passes_an_epoch_through(values, level):
    home = Readings.regular(values, 900)
    assert np.allclose(Summarize(level).apply(home).values, values) == (len(set(values)) == 1)


@pytest.mark.parametrize("step", [DAY, 30 * DAY])
def test_daily_and_monthly_readings_get_a_longer_epoch(step):
    home = Readings.regular(VALUES[:60], step)
    assert len(set(Summarize(level=4).apply(home).values.round(9))) <= 15


def test_the_three_ways_to_choose_k():
    def kept(setting, size=96):
        return len(set(parse(setting).apply(Readings.regular(VALUES[:size], 900, 4 * DAY)).values))

    assert [kept(f"summarize level={level}") for level in (2, 3, 4, 5)] == [31, 10, 3, 1]
    assert kept("summarize level=3 epoch=week", 672) == 26
    assert kept("summarize k=7") == 7
    assert kept("summarize k=500") == len(set(VALUES[:96])) - 1
    assert 2 <= kept("summarize k=auto") <= 6


@pytest.mark.parametrize(
    ("noise", "deviation"), [("laplace", 2**0.5), ("gaussian", 1), ("uniform", 3**-0.5)]
)
def test_masking_noise_is_centred_and_of_its_scale(noise, deviation):
    home = Readings.regular(np.zeros(400_000), 900)
    kilowatts = Mask(noise, 2).apply(home).rates
    assert abs(kilowatts.mean()) < 0.03
    assert kilowatts.std() == pytest.approx(2 * deviation, rel=0.015)


@pytest.mark.parametrize(("protect", "scale"), [("reading", 4 / 50), ("day", 96 * 4 / 50)])
@pytest.mark.extra("opendp")
def test_private_noise_is_what_epsilon_demands(protect, scale):
    home, transform = Readings.regular(np.full(4000, 999.0), 900), Private(50, protect, 1, 5)
    for shared in (transform.apply(home), transform.simulate(home, 0)):
        assert np.median(shared.rates) == pytest.approx(5, abs=scale / 8)  # clipped
        assert np.abs(shared.rates - 5).mean() == pytest.approx(scale, rel=0.1)
    assert f"any one {protect}" in transform.describe()


def test_without_opendp_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "opendp", None)
    with pytest.raises(LeewayError, match=r"pip install '\.\[noise\]'"):
        Private().apply(HOME)


def test_the_two_means():
    home = Readings(np.array([0.0, 600]), np.array([600.0, 3000]), np.array([1.0, 5]), "", "rate")
    assert Aggregate(60).apply(home).values == pytest.approx([26 / 6])
    assert Aggregate(60, "harmonic").apply(home).values == pytest.approx([3])
    assert Aggregate(60, "harmonic").apply(home.with_values(np.array([0.0, 5]))).values == [0]
    with pytest.raises(LeewayError, match="negative"):
        Aggregate(60, "harmonic").apply(home.with_values(np.array([-1.0, 5])))


def test_a_reading_is_split_between_the_intervals_that_it_spans():
    shared = Aggregate(20).apply(Readings.regular([3, 3, 6, 9], 900))
    assert shared.values == pytest.approx([4, 6, 11])


@pytest.mark.parametrize(("home", "hours"), [("spring", 23), ("autumn", 25)])
def test_intervals_follow_the_local_clock(home, hours):
    assert Aggregate(1440).apply(HOMES[home]).durations[1] == hours * HOUR
    for minutes in (30, 60, 120):
        shared = Aggregate(minutes).apply(HOMES[home])
        assert np.array_equal(shared.starts[2:], (shared.starts + shared.durations)[1:-1])


def test_coarse_times_keep_the_values_but_not_their_order():
    ramp = Readings.regular(np.arange(9600), 900)
    shared = Coarsen(1440).apply(ramp)
    assert np.array_equal(shared.starts, ramp.starts // DAY * DAY)
    assert np.array_equal(np.sort(shared.values.reshape(-1, 96)).ravel(), ramp.values)
    assert abs(np.corrcoef(shared.values % 96, ramp.values % 96)[0, 1]) < 0.07
    assert np.array_equal(Coarsen(1440, "kept").apply(ramp).values, ramp.values)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("blur", "is no transform"),
        ("mask level=3", "it has noise and scale"),
        ("mask scale=0", "scale: '0' is not a number"),
        ("mask scale=nan", "not a number"),
        ("mask scale=1,000", "decimal point"),
        ("mask 3", "write each option once"),
        ("mask noise=pink", "laplace, gaussian or uniform"),
        ("private lower=3 upper=2", "must be above"),
        ("private lower=30", "must be above"),
        ("summarize level=2 k=3", "not both"),
        ("aggregate minutes=7", "does not divide a day"),
        ("aggregate minutes=15", "would hide nothing"),
        ("coarsen minutes=1", "would hide nothing"),
    ],
)
def test_a_bad_setting_is_refused(setting, message):
    with pytest.raises(LeewayError, match=message):
        parse(setting).apply(HOME)


@pytest.mark.parametrize("transform", [Mask(), Private()])
def test_defaults_for_electricity_are_not_applied_to_other_readings(transform):
    with pytest.raises(LeewayError, match="for kWh only"):
        transform.apply(replace(HOME, unit="%", kind="rate"))


@pytest.mark.extra("opendp")
def test_drawing_noise_leaves_opendps_flags_as_they_were():
    from opendp import mod

    mod.disable_features("contrib")
    parse("private").apply(Readings.regular(np.ones(4), HOUR))
    assert "contrib" not in mod.GLOBAL_FEATURES

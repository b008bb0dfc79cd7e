"""Clock changes, gaps, changing steps, counters and events."""

import numpy as np
import pandas as pd
import pytest

from leeway import LeewayError
from leeway.sharing.transforms import Summarize


def table(header, times, values):
    return "\n".join([header, *(f"{t},{v}" for t, v in zip(times, values, strict=True))])


def hours(*numbers):
    return [pd.Timestamp("2024-01-15") + pd.Timedelta(hours=it) for it in numbers]


def states(times, values, entity="sensor.house"):
    rows = (f"{entity},{v},{t.isoformat()}Z" for t, v in zip(times, values, strict=True))
    return "\n".join(["entity_id,state,last_changed", *rows])


@pytest.mark.parametrize(("day", "size"), [("2024-03-30", 46), ("2024-10-26", 50)])
@pytest.mark.parametrize("order", [1, -1])
def test_clock_changes(home, day, size, order):
    times = pd.date_range(day, periods=96 + size, freq="30min", tz="Europe/London")[::order]
    ones, naive = [1] * len(times), times.tz_localize(None)
    with_offsets = home(table("start,kWh", times, ones))
    with_zone = home(table("start,kWh", naive, ones), timezone="Europe/London")
    for readings in (with_offsets, with_zone):
        assert np.diff(readings.epochs()).tolist() == [48, size, 48]
        assert set(np.diff(readings.starts)) == {1800}
    assert home(table("start,kW", naive, ones)).values.sum() == len(times) / 2


def test_a_step_that_changes_is_followed_and_a_gap_stays_a_gap(home):
    ends = hours(0.5, 1, 1.5, 2, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5, 20.5, 21.5)
    readings = home(table("end,W", ends, [1000] * 12))
    assert readings.values.tolist() == [0.5] * 5 + [1] * 7
    assert readings.clock[-2] % 86400 == 19.5 * 3600


@pytest.mark.parametrize(
    ("counts", "total"),
    [
        ([100, 101, 0, 0, 103, 104], 4),  # a dip while the sensor starts
        ([100, 101, 9999, 103, 104], 4),  # a spike
        ([100, 102, 101.9, 101.95, 103], 3),  # a step back
        ([100, 103, 1, 2, 4], 7),  # a reset
        ([9000, 9003, 500, 502], 5),  # a new meter
        ([99996, 99998, 1, 4], 8),  # a rollover
        ([65530, 65534, 2, 5], 11),  # of 16 bits
        ([99998.5, 1.5], 3),
        ([500, 990, 0, 90, 400, 10, 90, 300, 20, 90], 1280),  # resets, one near a round number
        ([*range(20), *range(60_000, 60_005)], 23),  # a new meter that has counted before
        ([*range(20), *["unavailable"] * 600, 620], 620),  # a long outage
        ([100, "unavailable", 104, 105], 5),
    ],
)
def test_counters(home, counts, total):
    readings = home(table("time,kWh", hours(*range(len(counts))), counts), kind="counter")
    assert readings.values.sum() == pytest.approx(total) and readings.values.min() >= 0


def test_a_long_counter_is_recognised(parse):
    export = parse(table("time,kWh", hours(*range(30)), 5000 + np.arange(30) * 0.5))
    assert set(export.homes[0].values) == {0.5} and "counter" in export.notes[0]


def test_a_counter_that_rolls_over_is_recognised(home):
    counts = (99_990 + np.arange(30) * 3.5) % 100_000
    assert home(table("time,kWh", hours(*range(30)), counts)).values.tolist() == [3.5] * 29


@pytest.mark.parametrize("new", [0, 70_000])
def test_a_replaced_meter_goes_on_in_the_same_home(parse, new):
    old_rows = [f"a,M1,{900 + n}" for n in range(3)]
    new_rows = [f"a,M2,{new + 2 * n}" for n in range(3)]
    others = [f"b,M{3 + n % 2},{10 * n}" for n in range(4)]  # two meters at once
    times, rows = hours(0, 1, 2, 2, 3, 4, 0, 0, 1, 1), old_rows + new_rows + others
    export = parse(table("time,household,meter id,kWh", times, rows), kind="counter")
    assert export.names == ["a", "b M3", "b M4"]
    assert export.homes[0].values.tolist() == [1, 1, 2, 2]


def test_the_counters_of_two_tariffs_can_be_added_up(home):
    day = states(hours(0, 1, 2), [100, 101, 103], "sensor.day_kwh")
    night = states(hours(0, 1, 2), [5000, 5500, 5750], "sensor.night_wh").partition("\n")[2]
    assert home(f"{day}\n{night}", channel="day + night").values.tolist() == [1.5, 2.25]


def charges(lengths):
    """A car's charges on eight days, at times of its own."""
    starts = 24 * np.arange(8) + np.array([18, 7.5, 20, 13, 17.25, 9, 19, 6])
    return zip(starts, starts + lengths, strict=True)


SESSIONS = {
    "odd ends": [*charges(np.linspace(0.4, 3.3, 8))],
    "round ends": [*charges(2)],
    "overnight": [(24 * n + 18 + n % 3, 24 * n + 32 + n % 2) for n in range(8)],
    "one": [(18.3, 20.1)],
    "quarter hours": [(a + n / 4, a + (n + 1) / 4) for a, _ in charges(0) for n in range(8)],
}


@pytest.mark.parametrize("unit", ["kWh", "kW"])
@pytest.mark.parametrize("spans", SESSIONS.values(), ids=SESSIONS)
def test_rows_with_an_end_do_not_give_their_times_away(home, spans, unit):
    times = ("{},{}".format(*hours(*span)) for span in spans)
    even = {"gaps": "zero"} if spans in (SESSIONS["round ends"], SESSIONS["quarter hours"]) else {}
    readings = home(table(f"start,end,{unit}", times, [7] * len(spans)), **even)
    total = 7 * (len(spans) if unit == "kWh" else np.diff(spans).sum())
    days = Summarize(5).apply(readings).values.reshape(-1, round(86400 / readings.step))
    assert readings.clock[0] % 86400 == 0 and set(np.diff(readings.starts)) == {readings.step}
    assert np.ptp(days, axis=1).max() == 0 and days.sum() == pytest.approx(total)


@pytest.mark.parametrize("header", ["start,kWh", "start,end,kWh"])
def test_a_meter_that_lost_most_readings_gets_no_zeros_unasked(home, header):
    starts = np.flatnonzero(np.random.default_rng(0).random(7 * 96) < 0.3) / 4
    times = (",".join(map(str, hours(t, t + 0.25)[: header.count(",")])) for t in starts)
    text = table(header, times, [7] * len(starts))
    with pytest.raises(LeewayError, match="set --gaps to zero if"):
        home(text)
    kept = home(text, gaps="keep")
    assert kept.values.tolist() == [7] * len(starts) and set(kept.durations) == {900}


@pytest.mark.parametrize("kept", [0.55, 0.7, 0.9])
def test_lost_readings_do_not_pass_for_a_longer_step(home, kept):
    starts = np.flatnonzero(np.random.default_rng(1).random(200 * 96) < kept) / 4
    readings = home(table("start,kWh", hours(*starts), [7] * len(starts)))
    assert set(readings.durations) == {900} and len(readings) == len(starts)


def test_quiet_hours_between_ticks_do_not_show_as_gaps(home):
    ticks = np.sort([a + it for a, _ in charges(0) for it in np.random.default_rng(0).random(30)])
    readings = home(table("time,Wh", hours(*ticks), [1] * len(ticks)))
    assert readings.durations.sum() == 8 * 86400 and readings.values.sum() == pytest.approx(0.24)


def test_readings_taken_by_hand_do_not_tell_when(home):
    times = hours(*(start for start, _ in charges(0)))
    readings = home(table("time,meter kWh", times, 900 + 10 * np.arange(8)))
    assert set(readings.clock % 86400) == {0} and readings.values.sum() == pytest.approx(70)


@pytest.mark.parametrize("jitter", [0, 0.0003])
def test_an_outage_among_rows_with_an_end_stays_a_gap(home, jitter):
    edges = np.arange(73) + jitter * (np.arange(73) % 3)
    times = ["{},{}".format(*hours(*edges[n : n + 2])) for n in range(72) if not 30 <= n < 40]
    readings = home(table("start,end,kWh", times, [1] * 62))
    assert not set(readings.clock) & {it.timestamp() for it in hours(*range(31, 39))}


def test_a_state_holds_until_it_changes_or_is_lost(home):
    text = states(hours(0, 2.5, 3, 5, 6), [1000, 3000, "unavailable", 500, "unknown"])
    readings = home(text, unit="W", step="1h")
    assert readings.values.tolist() == [1, 1, 2, 0.5]
    assert (readings.clock % 86400 / 3600).tolist() == [0, 1, 2, 5]


@pytest.mark.parametrize("size", [6, 500])
def test_the_times_of_events_are_not_passed_on(home, size):
    times = hours(*np.random.default_rng(0).exponential(0.1, size).cumsum())
    readings = home(states(times, 70 + np.arange(size) / 100, "sensor.energy_kwh"))
    assert readings.values.sum() == pytest.approx((size - 1) / 100)
    assert set(np.diff(readings.starts)) == set(readings.durations) == {readings.step}


def test_of_several_entities_the_consumption_is_taken(parse):
    solar = states(hours(0.1, 1.1, 2.1), [0, 9, 0], "sensor.solar_w").partition("\n")[2]
    export = parse(states(hours(0, 1, 2), [500, 300, 100], "sensor.mains_w") + "\n" + solar)
    assert export.homes[0].values.tolist() == pytest.approx([0.5, 0.3, 0.1])
    assert "solar" in export.notes[0]

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from leeway import LeewayError
from leeway.assistant.storage.store import StoredAssistant
from leeway.common.database import Database
from leeway.datasets.readings import sample_household
from leeway.sharing import Readings
from leeway.sharing.readings import DAY
from leeway.sharing.releases import Releases, export_releases, import_releases
from leeway.sharing.transforms import Mask, Private, Summarize


def home(seed=0, size=24 * 6, step=3600):
    return Readings.regular(np.random.default_rng(seed).lognormal(0, 1, size).round(3), step)


@pytest.fixture
def me(db):
    return StoredAssistant(db)


@pytest.fixture
def share(db, me):
    return lambda transform, *homes: Releases(db, me.id).release(homes, transform)


def values(release):
    return [readings.values.tolist() for readings in release.homes]


@pytest.mark.parametrize(
    "transform", [Mask(), pytest.param(Private(), marks=pytest.mark.extra("opendp"))]
)
@pytest.mark.parametrize("part", [slice(None), slice(24, 72), slice(5, 60), slice(30, 41)])
@pytest.mark.parametrize("longer_first", [False, True])
def test_the_same_days_keep_their_noise(share, transform, part, longer_first):
    files = [home(), home()[part]] if longer_first else [home()[part], home()]
    first, second = (share(transform, file) for file in files)
    whole, piece = (first, second) if longer_first else (second, first)
    assert values(piece) == [values(whole)[0][part]]
    assert second.reused == len(home()[part])
    assert values(share(transform, home())) == values(whole)


def test_a_default_and_its_value_are_one_setting(share):
    assert values(share(Mask(), home())) == values(share(Mask("laplace", "1.0"), home()))


def test_a_corrected_reading_gets_no_second_draw(share):
    corrected = home().with_values(home().values + (np.arange(144) == 30))
    assert values(share(Mask(), home())) == values(share(Mask(), corrected))


@pytest.mark.parametrize("step", [3600, DAY])
def test_another_meter_does_not_get_the_first_ones_values(share, step):
    share(Mask(scale=1e-6), home(0, step=step))
    other = share(Mask(scale=1e-6), home(1, step=step))
    assert other.reused == 0
    assert other.homes[0].values == pytest.approx(home(1).values, abs=0.01)


@pytest.mark.parametrize("part", [slice(3, 21), np.arange(144) % 24 != 5])
@pytest.mark.parametrize("seed", [0, 1])
def test_meters_are_told_apart_without_a_whole_day_in_common(share, part, seed):
    share(Mask(scale=1e-6), home(0))
    again = share(Mask(scale=1e-6), home(seed)[part])
    assert again.reused == (0 if seed else len(again.homes[0]))
    assert again.homes[0].values == pytest.approx(home(seed)[part].values, abs=0.01)


@pytest.mark.parametrize("seed", [0, 1])
def test_readings_too_few_to_tell_get_neither_old_noise_nor_new(share, seed):
    share(Mask(scale=1e-6), home(0)[:48])
    later = share(Mask(scale=1e-6), home(seed)[45:])
    assert (later.reused, later.withheld) == (0, 3) and "Left out 3 readings" in later.notes[0]
    assert later.homes[0].values == pytest.approx(home(seed).values[48:], abs=0.01)
    with pytest.raises(LeewayError, match="share whole days"):
        share(Mask(scale=1e-6), home(seed)[30:33])


def test_a_few_readings_keep_their_noise_in_the_same_or_a_longer_file(share):
    (few,) = values(share(Mask(), home()[30:33]))
    assert values(share(Mask(), home()[30:33])) == [few]
    assert values(share(Mask(), home()))[0][30:33] == few


@pytest.mark.parametrize("step", [3600, DAY])
def test_times_of_no_use_do_not_make_two_meters_one(share, step):
    used = np.arange(144) % 24 < 2
    first, second = (home(seed, step=step) for seed in (0, 1))
    share(Mask(scale=1e-6), first.with_values(first.values * used))
    second = second.with_values(second.values * used)[np.arange(144) % 24 != 23]
    again = share(Mask(scale=1e-6), second)
    assert again.homes[0].values == pytest.approx(second.values, abs=0.01)


def test_chance_does_not_swap_the_values_of_a_crowds_homes(share):
    crowd = [home(seed, 3, DAY) for seed in range(200)]
    first = values(share(Mask(scale=1e-6), *(it[:1] for it in crowd)))
    assert values(share(Mask(scale=1e-6), *(it[:1] for it in crowd))) == first
    for raw, shared in zip(crowd[::-1], share(Mask(scale=1e-6), *crowd[::-1]).homes, strict=True):
        assert shared.values == pytest.approx(raw.values[-len(shared) :], abs=0.01)


def test_a_crowds_part_of_a_day_gets_no_second_draw(share):
    share(Mask(), home(0)[:48], home(1)[:48])
    assert share(Mask(), home(0)[36:], home(1)[36:]).withheld == 24


def test_a_release_with_one_digit_for_each_run_is_recalled(db, me, share):
    first, other = values(share(Mask(), home())), StoredAssistant(db, "other")
    (row,) = export_releases(db, me.id)
    import_releases(db, other.id, [row | {"digits": "".join(it[0] for it in row["digits"])}])
    assert values(Releases(db, other.id).release([home()[:20]], Mask())) == [first[0][:20]]


def test_noise_stored_by_the_first_release_is_recalled(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as old:
        old.executescript((Path(__file__).parents[1] / "released/1-crowd.sql").read_text("utf-8"))
    with closing(Database(path)) as db:
        (row,) = export_releases(db, 1)
        for size in (24, 96, 200):
            again = Releases(db, 1).release([sample_household()[:size]], Mask())
            assert values(again)[0][:96] == row["noisy"][2][:size]


def test_homes_are_recognised_in_any_order(share):
    empty = home().with_values(np.zeros(144))
    mostly_empty = home().with_values(home(3).values * (np.arange(144) < 24))
    a, b, c, d, e = values(share(Mask(), home(0), empty, empty, home(1), mostly_empty))
    assert b != c
    assert values(share(Mask(), mostly_empty, home(1), empty, empty, home(0))) == [e, d, b, c, a]


@pytest.mark.extra("opendp")
def test_epsilon_adds_up_only_where_noise_is_drawn_again(share):
    assert share(Private(1), home()[:36]).epsilon_per_day == 1
    assert share(Private(1), home()).epsilon_per_day == 1
    again = share(Private(0.5), home()[:48])
    assert (again.epsilon_per_day, again.epsilon_per_reading) == (1.5, 1.5 / 24)
    assert "Total ε on these days so far: 1.5 for a day" in again.notes[-1]
    assert again.other_settings == ("private epsilon=1 protect=day lower=0 upper=10",)
    assert share(Private(1), home()[48:]).epsilon_per_day == 1
    assert share(Private(2, "reading"), home()[48:]).epsilon_per_day == 1 + 48


@pytest.mark.extra("opendp")
def test_meters_add_up_but_the_homes_of_one_file_do_not(share):
    assert share(Private(1), home(0), home(1)).epsilon_per_day == 1
    assert share(Private(1), home()[:0], home(2)).epsilon_per_day == 2


@pytest.mark.extra("opendp")
def test_releases_at_the_same_moment_agree(share):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: values(share(Private(), home())), range(4)))
    assert results == results[:1] * 4


def test_the_store_holds_no_readings_and_goes_with_the_person(db, me, share):
    assert share(Summarize(3), home()).notes == []
    mine = values(share(Mask(), home()))
    assert values(Releases(db, StoredAssistant(db, "other").id).release([home()], Mask())) != mine
    (row,) = export_releases(db, me.id)
    assert row["noisy"] == [home().starts.tolist(), [3600] * 144, *mine]
    me.delete()
    assert len(db.run("SELECT * FROM releases")) == 1


@pytest.mark.extra("opendp")
def test_an_export_carries_the_noise_and_the_total_along(db, me, share):
    first = share(Private(1), home())
    rows, other = json.loads(json.dumps(export_releases(db, me.id))), StoredAssistant(db, "other")
    for damage in ({"noisy": [[1], [0], [1]]}, {"setting": "blur"}, {"marks": [1]}, {"noisy": 3}):
        with pytest.raises(LeewayError, match="damaged"):
            import_releases(db, other.id, [rows[0], rows[0] | damage])
    import_releases(db, other.id, rows)
    again = Releases(db, other.id).release([home()], Private(1))
    assert (values(again), again.epsilon_per_day) == (values(first), 1)


def test_naming_the_unit_does_not_make_a_new_meter(share):
    unnamed = Readings.regular(home().values, 3600, unit="")
    assert values(share(Mask(scale=1), unnamed)) == values(share(Mask(scale=1), home()))

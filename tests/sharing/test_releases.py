import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pytest

from leeway import LeewayError, StoredAssistant
from leeway.common.database import Database
from leeway.datasets.readings import sample_household
from leeway.sharing import Readings
from leeway.sharing.meters import Hints, parse_readings
from leeway.sharing.meters.remembered import RememberedLayouts
from leeway.sharing.releases import (
    NewNoiseError,
    NoiseChoice,
    Releases,
    export_releases,
    import_releases,
)
from leeway.sharing.transforms import Mask, Private, Summarize

SAME, NEW = {"same_meter": True}, {"new_noise": True}
FAINT = Mask(scale=1e-6)


def home(seed=0, size=24 * 6):
    return Readings.regular(np.random.default_rng(seed).lognormal(0, 1, size).round(3), 3600)


def file(seed=0, size=72, meter="", digits=3, heading="MPAN", **hints):
    """The home that a supplier's file gives."""
    lines = [f"{heading},{meter}", "time,Import kWh,Export kWh"]
    for hour, value in enumerate(home(seed, size).values):
        lines.append(
            f"{datetime(2024, 7, 1) + timedelta(hours=hour)},{value:.{digits}f},{hour % 2}"
        )
    return parse_readings("\n".join(lines).encode(), Hints(**hints)).homes[0]


@pytest.fixture
def me(db):
    return StoredAssistant(db)


@pytest.fixture
def share(db, me):
    def release(transform, *homes, **choice):
        return Releases(db, me.id).release(homes, transform, choice=NoiseChoice(**choice))

    return release


def values(release):
    return [readings.values.tolist() for readings in release.homes]


@pytest.mark.parametrize(
    "transform", [Mask(), pytest.param(Private(), marks=pytest.mark.extra("opendp"))]
)
@pytest.mark.parametrize("part", [slice(24, 72), slice(30, 31)])
@pytest.mark.parametrize("longer_first", [False, True])
def test_the_same_times_keep_their_noise(share, transform, part, longer_first):
    files = [home(), home()[part]] if longer_first else [home()[part], home()]
    first, second = (share(transform, readings, meter="Home") for readings in files)
    whole, piece = (first, second) if longer_first else (second, first)
    assert values(piece) == [values(whole)[0][part]]
    assert second.reused == len(home()[part])
    assert values(share(transform, home())) == values(whole)


def test_an_identical_file_and_a_default_spelt_out_need_no_question(share):
    assert values(share(Mask(), file())) == values(share(Mask("laplace", "1.0"), file()))


@pytest.mark.parametrize(
    "again",
    [{"digits": 2}, {"seed": 1}, {"unit": "Wh"}, {"channel": "import"}, {"timezone": "Asia/Tokyo"}],
)
def test_a_meter_with_a_number_keeps_its_noise_however_it_is_read_or_revised(share, again):
    first = share(Mask(), file(meter="1200034"))
    assert values(share(Mask(), file(meter="1200034", **again))) == values(first)


@pytest.mark.parametrize("again", [{"stamp": "end"}, {"channel": "export"}, {"step": "30min"}])
def test_a_reading_that_would_need_new_noise_is_confirmed_first(db, me, share, again):
    share(Mask(), file())
    before = export_releases(db, me.id)
    with pytest.raises(NewNoiseError, match="--new-noise") as raised:
        share(Mask(), file(**again))
    assert not raised.value.meters and export_releases(db, me.id) == before
    assert values(share(Mask(), file(**again), **NEW)) == values(share(Mask(), file(**again)))


def test_another_setting_is_confirmed_first(share):
    share(Mask(), file())
    with pytest.raises(NewNoiseError, match="as mask noise=laplace scale=1"):
        share(Mask(scale=2), file())


def test_a_file_without_a_number_is_asked_about_where_it_overlaps(share):
    (first,) = values(share(FAINT, file()))
    for unnamed in ({}, {"meter": "a slip of the pen"}):
        with pytest.raises(NewNoiseError, match="--same-meter"):
            share(FAINT, file(1, 96), **unnamed)
    assert values(share(FAINT, file(1, 96), **SAME))[0][:72] == first
    other = share(FAINT, file(2), meter="Cottage", **NEW)
    assert other.homes[0].values == pytest.approx(file(2).values, abs=0.01)
    with pytest.raises(NewNoiseError, match="--meter with its name") as raised:
        share(FAINT, file(3), **SAME)
    assert raised.value.meters == ["meter 1", "Cottage"]
    assert share(FAINT, file(2, 96), meter="cottage").reused == 72


def test_months_shared_one_by_one_are_one_meter_once_the_person_says_so(share):
    months = [values(share(Mask(), home()[start : start + 48]))[0] for start in (0, 48, 96)]
    assert values(share(Mask(), home(), **SAME)) == [np.ravel(months).tolist()]


def test_another_number_is_another_meter_but_another_kind_of_number_may_not_be(share):
    share(FAINT, file(0, meter="1200034"))
    other = share(FAINT, file(1, meter="1200035"))
    assert other.homes[0].values == pytest.approx(file(1).values, abs=0.01)
    with pytest.raises(NewNoiseError):
        share(FAINT, file(0, meter="Z77001", heading="Serial number"))


def test_a_name_does_not_get_a_known_file_new_noise(share):
    share(Mask(), file(0), meter="Home")
    share(Mask(), file(1, 24), meter="Cottage", **NEW)
    with pytest.raises(NewNoiseError):
        share(Mask(), file(0), meter="Cottage")


@pytest.mark.parametrize("names", [("A10001", "A10002"), ("a", "b")])
def test_homes_are_recognised_in_any_order(share, names):
    def crowd(order, size):
        rows = (f"{names[n]},2024-07-01 {h:02}:00,{n + h % 2}" for n in order for h in range(size))
        return parse_readings("\n".join(["household,time,kWh", *rows]).encode()).homes

    first, second = values(share(Mask(), *crowd([0, 1], 10)))
    later = values(share(Mask(), *crowd([1, 0], 20), same_meter=names == ("a", "b")))
    assert [readings[:10] for readings in later] == [second, first]


def test_noise_stored_by_the_first_release_keeps_protecting_its_days(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "old.db")) as old:
        old.executescript((Path(__file__).parents[1] / "released/1-crowd.sql").read_text("utf-8"))
    with closing(Database(path)) as db:
        (row,) = export_releases(db, 1)
        with pytest.raises(NewNoiseError):
            Releases(db, 1).release([sample_household()], Mask())
        again = Releases(db, 1).release([sample_household()], Mask(), choice=NoiseChoice(**SAME))
        assert values(again)[0][:96] == row["noisy"][2]
        import_releases(db, other := StoredAssistant(db, "other").id, [row])
        assert export_releases(db, other) == [row]


@pytest.mark.extra("opendp")
def test_epsilon_adds_up_only_where_noise_is_drawn_again(share):
    assert share(Private(1), home()[:36]).epsilon_per_day == 1
    assert share(Private(1), home(), **SAME).epsilon_per_day == 1
    again = share(Private(0.5), home()[:48], **SAME, **NEW)
    assert (again.epsilon_per_day, again.epsilon_per_reading) == (1.5, 1.5 / 24)
    assert "Total ε on these days so far: 1.5 for a day" in again.notes[-1]
    assert again.other_settings == ("private epsilon=1 protect=day lower=0 upper=10",)
    assert share(Private(1), home()[48:], **SAME).epsilon_per_day == 1
    assert share(Private(2, "reading"), home()[48:], **NEW).epsilon_per_day == 1 + 48


@pytest.mark.extra("opendp")
def test_meters_add_up_but_the_homes_of_one_file_do_not(share):
    assert share(Private(1), home(0), home(1)).epsilon_per_day == 1
    assert share(Private(1), home()[:0], home(2), **NEW).epsilon_per_day == 2


def test_releases_at_the_same_moment_agree(share):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: values(share(Mask(), home())), range(4)))
    assert results == results[:1] * 4


def test_the_store_holds_no_readings_or_numbers_and_goes_with_the_person(db, me, share):
    assert share(Summarize(3), home()).notes == []
    mine = values(share(Mask(), file(meter="1200034")))
    RememberedLayouts(db, me.id).remember(["time", "kWh"], Hints(stamp="end"))
    records = export_releases(db, me.id)
    assert records[0]["noisy"][2:] == mine and "1200034" not in json.dumps(records[1:])
    assert values(Releases(db, StoredAssistant(db, "other").id).release([file()], Mask())) != mine
    me.delete()
    tables = ("releases", "meters", "meter_hashes", "layouts")
    assert [len(db.run(f"SELECT * FROM {table}")) for table in tables] == [1, 1, 1, 0]


@pytest.mark.extra("opendp")
def test_an_export_carries_the_noise_the_meters_and_the_layouts_along(db, me, share):
    first = share(Private(1), file(meter="1200034", timezone="Europe/Paris"), meter="Home")
    RememberedLayouts(db, me.id).remember(["time", "kWh"], Hints(stamp="end"))
    records = json.loads(json.dumps(export_releases(db, me.id)))
    other = StoredAssistant(db, "other").id
    for damage in ({"noisy": [[1], [0], [1]]}, {"setting": "blur"}, {"meter": "?"}, {"noisy": 3}):
        with pytest.raises(LeewayError, match="damaged"):
            import_releases(db, other, [*records, records[0] | damage])
    import_releases(db, other, records)
    assert export_releases(db, other) == records
    again = Releases(db, other).release([file(1, meter="1200034")], Private(1))
    assert (values(again), again.epsilon_per_day) == (values(first), 1)

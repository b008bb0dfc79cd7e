"""Tables as people and programs write them."""

import gzip
import io
import lzma
import zipfile
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.sharing.meters.cells import numbers

VALUES = [0.5, 0.25, 1.75, 0.125, 1234.5, 0.75]
TIMES = [datetime(2024, 3, 13, 22) + timedelta(minutes=30 * i) for i in range(6)]
STARTS = [time.replace(tzinfo=UTC).timestamp() for time in TIMES]


def table(header="time,kWh", row="{t},{v}", scale=1):
    rows = [
        row.format(
            t=t,
            v=v * scale,
            comma=str(v).replace(".", ","),
            end=t + timedelta(minutes=30),
            last=t + timedelta(minutes=29),
            unix=int(start),
            serial=start / 86400 + 25569,
            n=n,
        )
        for n, (t, v, start) in enumerate(zip(TIMES, VALUES, STARTS, strict=True))
    ]
    return "\n".join([header, *rows]) + "\n"


def zipped(**files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.csv", text)
    return stream.getvalue()


SPLIT = table("date,time,kWh", "{t:%F},{t:%R},{v}")
SPELLINGS = {
    "plain": table(),
    "German": table("Zeitpunkt;Verbrauch (kWh)", "{t:%d.%m.%Y %H:%M};{comma}"),
    "American": table("Date\tTime\tUsage kWh", "{t:%m/%d/%y}\t{t:%I:%M %p}\t{v:,}"),
    "month names": table("When|kwh", "{t:%a %d %b %Y, %H:%M}| {v} "),
    "months first": table(row='"{t:%B %d, %Y %H:%M}",{v}'),
    "compact": table(row="{t:%Y%m%d%H%M},{v}"),
    "Unix": table("timestamp,kwh", "{unix},{v}"),
    "Unix milliseconds": table("ts,energyKwh", "{unix}000,{v}"),
    "spreadsheet days": table("Date,k Wh", "{serial},{v}"),
    "no header": table(""),
    "numbered rows": table(",id,time,kwh", "{n},{n},{t},{v}"),
    "watt hours": table("time,energy_wh", scale=1000),
    "power": table("time,Power [W]", scale=2000),
    "unit behind numbers": table("time,value", "{t},{v} Wh", 1000),
    "unit column": table("time,value,unit", "{t},{v},kW", 2),
    "unit row": table("time,value\nlocal,Wh", scale=1000),
    "end only": table("Interval end,kWh", "{end},{v}"),
    "period": table("Period,kWh", "{t} to {end},{v}"),
    "period in a day": table("Date,Time,kWh", "{t:%Y-%m-%d},{t:%H:%M} - {end:%H:%M},{v}"),
    "inclusive end": table(
        "DATE,START TIME,END TIME,USAGE,UNITS,COST", "{t:%F},{t:%R},{last:%R},{v},kWh,$0.10"
    ),
    "Octopus": table(
        "Consumption (kWh), Estimated Cost Inc. Tax (p), Start, End",
        "{v}, 1{n}.5, {t:%FT%T}+00:00, {end:%FT%T}+00:00",
    ),
    "import and export": table("time,export_kwh,import_kwh", "{t},9,{v}"),
    "a row for each flow": table("time,Art,kWh", "{t},Einspeisung,9\n{t},Bezug,{v}"),
    "tariffs in turn": table("time,type,kWh", "{t},tariff {t:%d},{v}"),
    "tariffs in turn, and export": table(
        "time,register,kWh", "{t},usage {t:%d},{v}\n{t},export {t:%d},0"
    ),
    "a second header renames": table("time,Delivered kWh") + table("time,Received kWh", "{t},1"),
    "unit in the type": table("time,value,Read Type", "{t},{v},Active Import (kW)", 2),
    "date of revision": table("Date,Revision Date,Time,kWh", "{t:%F},{end},{t:%R},{v}"),
    "dates in parts": table("year,month,day,time,kwh", "{t:%Y,%m,%d,%H%M},{v}"),
    "midnight closes the day": table("Date,End time,kWh", "{t:%F},{end:%R},{v}"),
    "spaces": table("", "{unix}000000000 {v}"),
    "titles and totals": "Name,A Person\nAccount,1234\n\n" + table() + ",\nTotal,1237.875\n",
    "two downloads": table() + "\n" + table(),
    "newest first": "time,kWh\n" + "\n".join(table().splitlines()[:0:-1]),
    "footers": table() + ",1237.875\nGesamt,1237.875\nHighest,1234.5\nMade on 2024-04-01\n",
    "subtotals": SPLIT.replace("2024-03-14,00:00", "2024-03-13,Total,2.625\n2024-03-14,00:00"),
    "a date once a day": SPLIT.replace("2024-03-13,23", ",23"),
    "German words": table("Zeit;kWh", "Mi., {t:%d}. März {t:%Y %H:%M} Uhr;{comma}"),
    "French hours": table("Date;Heure;kWh", "{t:%d} mars {t:%Y};{t:%Hh%M};{comma}"),
    "points only": table("Aika;kWh", "{t.day}.{t.month}.{t.year} {t.hour}.{t:%M};{v}"),
    "time first": table(row="{t:%H:%M %d/%m/%Y},{v}"),
    "year last": table(row="{t:%a %b %d %H:%M:%S %Y},{v}"),
    "JavaScript": table(row="{t:%a %b %d %Y %T} GMT+0100 (Central European Time),{v}"),
    "a date with its midnight": table("Date,Time,kWh", "{t:%m/%d/%Y} 12:00:00 AM,{t:%R},{v}"),
    "a time with day zero": table("Date,Time,kWh", "{t:%F} 0:00,1899-12-30 {t:%T},{v}"),
    "spreadsheet days, in German": table("Zeitpunkt;kWh", "{serial};{v}"),
    "aligned": table("time        kWh", "{t:%FT%T}   {v}"),
    "units below the names": table("time,export,mains\n-,[W],[W]", "{t},9,{v}", 2000),
    "unit in a title": "Consumption in Wh\n" + table("time,value", scale=1000),
    "unit announced": "Unit: W\n" + table("time,value", scale=2000),
    "a label in a title": "Block,W\n" + table("time,value"),
    "a label in a column": table("time,Block,value", "{t},W,{v}"),
    "newest first, closed by midnight": "Date,End time,kWh\n"
    + "\n".join(table("", "{t:%F},{end:%R},{v}").splitlines()[:0:-1]),
    "a replaced meter": table("time,Meter,kWh", "{t},M{t:%d},{v}"),
    "a home in two spellings": table("home,time,kWh", "{t:%d},{t},{v}")
    .replace("\n13,", "\nFlat 1,")
    .replace("\n14,", "\nFLAT 1,"),
    "UTF-16": table().replace("\n", "\r\n").encode("utf-16"),
    "gzip": gzip.compress(table().encode()),
    "xz": lzma.compress(table().encode()),
    "zip": zipped(usage=table()),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_readings(home, name):
    readings = home(SPELLINGS[name])
    assert readings.values == pytest.approx(VALUES)
    assert readings.clock.tolist() == STARTS
    assert set(readings.durations) == {1800}


@pytest.mark.parametrize(
    ("text", "option", "value", "values"),
    [
        ("date,kwh\n01/02/2024,5\n01/03/2024,3", "dates", "day-first", [5, 3]),
        ('time,kwh\n2024-01-01,"1,234"\n2024-01-02,987', "decimal", "point", [1234, 987]),
        ("time;kwh\n2024-01-01;1.234\n2024-01-02;987", "decimal", "comma", [1234, 987]),
        ("time;kwh\n2024-01-01;1,234\n2024-01-02;2.5", "decimal", "point", [1234, 2.5]),
        ("time,a,b\n2024-01-01,1,2\n2024-01-02,4,3", "channel", "B", [2, 3]),
        ("time,kwh\n2024-01-01,1\n2024-01-01,2\n2024-01-02,4", "duplicates", "sum", [3, 4]),
        ("time,kwh\n2024-01-01,1\n2024-01-01,2\n2024-01-02,4", "duplicates", "last", [2, 4]),
        ("time,kwh\n2024-01-01,9000\n2024-01-02,9007\n2024-01-03,9009", "kind", "counter", [7, 2]),
        ("time,counter\n2024-01-01,9000\n2024-01-02,9500", "unit", "Wh", [0.5]),
        ("time,power\n2024-01-01,500\n2024-01-02,250", "unit", "W", [12, 6]),
        ("time,kwh\n2024-01-01,2", "step", "1d", [2]),
        ("sample,x\n0,2\n1,1", "step", "20ms", [2, 1]),
    ],
)
def test_an_ambiguity_names_the_option_that_settles_it(home, text, option, value, values):
    with pytest.raises(LeewayError, match=f"--{option}"):
        home(text)
    assert home(text, **{option: value}).values.tolist() == values


@pytest.mark.parametrize(
    "text",
    [
        "from,to,kWh\n01/01/2024,31/01/2024,5\n01/02/2024,29/02/2024,3\n01/03/2024,31/03/2024,4",
        "month,kWh\nJan-24,5\nFeb-24,3\nMar-24,4",
    ],
)
def test_months(home, text):
    assert np.diff(home(text).days).tolist() == [31, 29]


def test_consecutive_days_of_readings_settle_the_order_of_a_date(home):
    rows = [f"0{day}/02/2024 {hour}:00,{hour % 3}" for day in (1, 2) for hour in range(24)]
    assert np.diff(home("\n".join(["time,kwh", *rows])).starts).max() == 3600


@pytest.mark.parametrize("first", [0, 1])
def test_hours_count_from_zero_or_from_one(home, first):
    rows = [f"2024-03-13,{hour + first},{hour % 3}" for hour in range(24)]
    readings = home("\n".join(["date,hour,kwh", *rows]))
    assert (readings.clock % 86400 / 3600).tolist() == [*range(24)]


def test_homes_in_rows_or_in_columns(parse):
    long = parse(table("id,time,Meter ID,kwh", "{n},{t},77,{v}\n{n},{t},12,1"))
    wide = parse(table("time,77,12", "{t},{v},1"), channel="all")
    for export in (long, wide):
        assert export.names == ["77", "12"]
        assert [it.values.tolist() for it in export.homes] == [VALUES, [1] * 6]


def test_columns_in_different_units_are_not_homes(parse):
    with pytest.raises(LeewayError, match="different units"):
        parse(table("time,kWh,gas m3", "{t},{v},1"), channel="all")


def test_columns_named_after_the_ends_of_their_intervals(home):
    readings = home("date,6:00,12:00,18:00,0:00\n2024-03-13,1,,3,2\n2024-03-14,2,1,1,1")
    assert (readings.clock[:4] % 86400 / 3600).tolist() == [0, 12, 18, 0]


def test_an_account_number_is_never_taken_for_the_values(home):
    with pytest.raises(LeewayError, match="no readings"):
        home(table("time,Account Number", "{t},123456"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a shopping list", "no readings"),
        (table().replace("1.75", "about 2"), "line 4: 'about 2' is not a number"),
        (table().replace("1.75", "1e999"), "line 4"),
        (table().replace("2024-03-13 23:00", "2024-02-31 23:00"), "line 4.*not a date"),
        (table().replace("2024-03-13 23:00", "2204-03-13 23:00"), "line 4.*30 years"),
        (SPLIT.replace("23:00", ""), "line 4.*no time of"),
        (table().replace("23:00:00", "23:00" + " " * 50_000 + "x"), "line 4.*not a date"),
        (table(row="{t},{comma}"), "line 2.*quotes"),
        (table().replace("1.75", '"1.75'), "quotation mark"),
        ("\n" * 5_000_001 + "1,2", "5,000,000 lines"),
        ("x" * 200_000, "line is longer"),
        ("time," * 3000 + "\n1,2", "2,000 columns"),
        (gzip.compress(table().encode())[:-9], "damaged"),
        (gzip.compress(b"0" * 1_000_000) * 101, "limit of 100 MB"),
        (zipped(gas="", power=""), "'gas.csv' and 'power.csv'"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_bad_input_is_named(home, text, message):
    with pytest.raises(LeewayError, match=message):
        home(text)


@pytest.mark.parametrize("hint", ["timezone", "step", "kind", "channel"])
def test_a_wrong_hint_is_named(home, hint):
    with pytest.raises(LeewayError, match=f"--{hint}"):
        home(table(), **{hint: "../nonsense"})


@given(st.sampled_from([it for it in SPELLINGS.values() if isinstance(it, str)]), st.data())
def test_a_damaged_table_is_read_or_refused(parse, text, data):
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.text('019,;:-."\n T', max_size=3)) + text[at + 2 :]
    with suppress(LeewayError):
        for readings in parse(text).homes:
            assert np.isfinite(readings.values).all() and (readings.durations > 0).all()
            assert (np.diff(readings.starts) > 0).all()


@pytest.mark.parametrize("header", ["Datum;Uhrzeit;kWh", "Dato;Fra;kWh"])
def test_dates_with_points_are_dates_under_any_name(home, header):
    readings = home(f"{header}\n25.03.2024;00:00;1,5\n25.03.2024;01:00;2")
    assert readings.values.tolist() == [1.5, 2] and readings.step == 3600


@pytest.mark.parametrize("channel", ["", "all"])
def test_an_account_number_is_never_taken_for_readings(home, channel):
    text = table("time,Energy account,Menge", "{t},87654321,{v}")
    assert home(text, channel=channel).values.tolist() == VALUES


def test_one_tariff_is_not_the_consumption_but_tariffs_can_be_added_up(home):
    both = table("time,Peak usage (kWh),Night (kWh)", "{t},{v},1")
    assert home(both).values.tolist() == [it + 1 for it in VALUES]
    text = both.replace("Peak usage", "Usage")
    with pytest.raises(LeewayError, match=r"--channel to .* 'A \+ B'"):
        home(text)
    assert home(text, channel="usage + night").values.tolist() == [it + 1 for it in VALUES]
    with pytest.raises(LeewayError, match="cannot be added up"):
        home(table("time,kWh,gas m3", "{t},{v},1"), channel="kWh + gas")


def test_added_channels_keep_both_of_autumns_repeated_hours(home):
    rows = (f"2024-10-27 0{hour}:00,{n},1" for n, hour in zip([4, 1, 3, 2], "0112", strict=True))
    readings = home("\n".join(["time,a,b", *rows]), channel="a + b", timezone="Europe/London")
    assert readings.values.tolist() == [5, 2, 4, 3]


def test_a_count_that_restarts_each_day_is_not_taken_for_amounts(home):
    rows = (f"2024-03-{day} {2 * n:02}:00,{n}" for day in range(13, 18) for n in range(12))
    text = "\n".join(["time,Energy today (kWh)", *rows])
    with pytest.raises(LeewayError, match="--kind to counter"):
        home(text)
    assert home(text, kind="counter").values.sum() == 5 * 11


@pytest.mark.parametrize("stamp", ["start", "end"])
def test_the_times_of_a_meters_ticks_are_not_passed_on(home, stamp):
    ticks = 1_710_000_000 + np.random.default_rng(0).integers(5, 200, 500).cumsum()
    readings = home("time,Wh\n" + "".join(f"{tick},1\n" for tick in ticks), stamp=stamp)
    assert set(np.diff(readings.starts)) == set(readings.durations) == {readings.step}
    assert readings.values.sum() == pytest.approx(0.5)


@pytest.mark.parametrize(
    "heading",
    ["Usage (kWh) Block W", "kWh Block W", "Usage Block W", "kWh 11 kW charger", "kWh W", "kW·h"],
)
def test_a_label_or_a_rating_is_not_the_unit(home, heading):
    assert home(table(f"time,{heading}")).values.tolist() == VALUES


@pytest.mark.parametrize("heading", ["mains_w", "Phase 1 W", "Block (W)", "Block A power W"])
def test_watts_are_still_watts(home, heading):
    assert home(table(f"time,{heading}", scale=2000)).values == pytest.approx(VALUES)


@pytest.mark.parametrize("names", ["12:00,23:59", "0:00 - 12:00,12:00 - 0:00"])
def test_columns_named_after_periods_or_last_minutes(home, names):
    readings = home(f"date,{names.replace(',', ',Note,')}\n2024-03-13,1,a,3\n2024-03-14,2,b,1")
    assert (readings.clock % 86400 / 3600).tolist() == [0, 12, 0, 12]


def test_an_account_number_may_change_within_a_file(home):
    rows = (f"2024-03-13 {n:02}:00,{87654321 if n < 9 else 5550123},{n % 3}" for n in range(24))
    assert home("\n".join(["time,Energy account,Menge", *rows])).values.tolist() == [0, 1, 2] * 8


def test_a_loggers_marker_is_a_gap():
    values = numbers(pd.Series(["0.5", "-9999", "-9999.0", "-2"]))
    assert np.array_equal(values, [0.5, np.nan, np.nan, -2], equal_nan=True)


@pytest.mark.parametrize("first_hour", [0, 1])  # starts of the hours, or their ends
@pytest.mark.parametrize("order", [reversed, sorted])
def test_columns_for_times_of_day_may_come_in_any_order(home, first_hour, order):
    values = {f"{hour + first_hour}:00": hour * 7 % 5 for hour in range(24)}
    names = list(order(values))
    row = ",".join(str(values[name]) for name in names)
    readings = home(f"Date,{','.join(names)}\n2024-03-12,{row}\n2024-03-13,{row}")
    assert readings.values.tolist() == [*values.values()] * 2
    assert readings.clock[0] % 86400 == 0

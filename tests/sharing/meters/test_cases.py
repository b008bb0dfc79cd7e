"""Made-up files in the shapes of real exports that were once misread or refused."""

import io
import zipfile
from datetime import datetime, time, timedelta
from pathlib import Path

import numpy as np
import pytest
from workbooks import xls, xlsx

from leeway.sharing.meters import UnclearError, read_readings
from leeway.sharing.meters.known import known_exports, recognise

CASES = Path(__file__).with_name("cases")
# name: the total, its unit, the first start by the local clock
EXPECTED = {
    "all_zero_rival_columns.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "blank_first_200_rows.csv": (1.73, "m³", "2024-02-03T02:00"),
    "counter_unknown_unit.csv": (1100, "dl", "2024-02-15T06:00"),
    "dsmr_tariffs_take_turns.csv": (1.604, "kWh", "2024-02-15T04:00"),
    "edf_date_on_own_row.csv": (1.5, "kWh", "2024-02-15T22:30"),
    "eloverblik_quarter_totals.csv": (1.1, "kWh", "2023-01-01T00:00"),
    "end_stamps_beside_counter.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "end_stamps_messzeitpunkt.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "finnish_weekday.csv": (13.25, "kWh", "2024-02-13T14:00"),
    "fluvius_english.csv": (1.1, "kWh", "2024-02-15T06:30"),
    "gas_bill_takes_money.csv": (303, "therms", "2023-11-20T00:00"),
    "green_button_cumulative.xml": (39.462, "kWh", "2024-07-03T01:00"),
    "green_button_european_summer.xml": (40.257, "kWh", "2024-07-03T02:00"),
    "green_button_gas_in_wh.xml": (40.257, "kWh", "2024-07-03T00:00"),
    "green_button_no_period.xml": (40.257, "kWh", "2024-07-03T00:00"),
    "ha_energy_dashboard.csv": (1.1, "kWh", "2024-02-14T23:00"),
    "inflow_outflow.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "mixed_units.csv": (3.1, "kWh", "2024-02-15T00:00"),
    "nem12_step_05.csv": (2.88, "kWh", "2024-02-15T00:00"),
    "obis_rows.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "remark_word.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "spain_ae_as.csv": (1.1, "kWh", "2024-02-15T00:00"),
    "spain_hour_25.csv": (1.4, "kWh", "2024-10-27T20:00"),
    "utf16_no_bom.csv": (1.1, "kWh", "2024-02-15T00:00"),
}
MIDNIGHT = datetime(2024, 2, 15)
USED = np.random.default_rng(0).integers(1, 900, 96) / 1000


def day(header, row, first=0, size=96):
    """A table of quarter hours, in which `first` is the number of the first one's time."""
    lines = [header]
    for number, used in enumerate(USED[:size]):
        when = MIDNIGHT + timedelta(minutes=15 * (first + number))
        count = round(5000 + USED[: number + 1].sum(), 3)
        other = USED[::-1][number]
        lines.append(row.format(t=when, v=used, w=other, count=count, both=round(used + other, 3)))
    return "\n".join(lines)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_case_is_read_without_a_question(name):
    total, unit, first = EXPECTED[name]
    (home,) = read_readings(CASES / name).homes
    assert (home.values.sum(), home.unit) == (pytest.approx(total), unit)
    assert home.clock[0].astype("M8[s]") == np.datetime64(first)


@pytest.mark.parametrize("export", known_exports(), ids=lambda export: export.name)
def test_no_known_export_is_hidden_by_another(export):
    assert recognise([heading.replace("*", " x ") for heading in export.header]) == export


@pytest.mark.parametrize(
    ("header", "row", "first", "size"),
    [
        ("Aeg,kWh", "{t},{v}", 1, 96),
        ("Aeg,kWh", "{t},{v}", 0, 40),
        ("Aeg,Näit,kWh", "{t},{count},{v}", 1, 40),
        ("time,Meter reading (kWh),Menge (kWh)", "{t},{count},{v}", 1, 40),
        ("time,Kulu (€),Kogus", "{t},{w},{v}", 0, 96),
        ("time,Price (c/kWh),Kogus (kWh)", "{t},{w},{v}", 0, 96),
        ("time,Heat pump usage (kWh),Usage (kWh)", "{t},{w},{v}", 0, 96),
        ("time,Demand (kW),Energy (kWh)", "{t},{w},{v}", 0, 96),
        ("time,Usage (kWh),Peak (kW)", "{t},{v},{w}", 0, 96),
        ("Type,Amount Used,From", "Consumption,{v},{t}\nFeed In,{w},{t}", 0, 96),
        ("Van;Volume;Eenheid", "{t};{v};kWh\n{t};{w};m³", 0, 96),
        ("Year,Month,Day,Hour,Minute,kWh", "{t:%Y,%m,%d},{t.hour},{t.minute},{v}", 0, 96),
        ("time,Temperature,kWh", "{t},{w},{v}", 0, 96),
    ],
)
def test_evidence_settles_a_table_that_is_not_known(home, header, row, first, size):
    readings = home(day(header, row, first, size))
    assert readings.values == pytest.approx(USED[:size])
    assert readings.clock[0].astype("M8[s]") == np.datetime64(MIDNIGHT)


def test_the_column_that_is_the_sum_of_the_others_is_taken(parse):
    export = parse(day("time,a (kWh),b (kWh),c (kWh)", "{t},{v},{both},{w}"))
    assert export.layout.channel == ("b (kWh)",)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        (day("time,kWh", "{t},{v}", 1, 40), "stamp"),
        (day("time,Fridge usage (kWh),Flat (kWh)", "{t},{v},{both}"), "channel"),
        (day("time,Consumption (kWh),Import (kWh)", "{t},{both},{v}"), "channel"),
        (day("time,Suund,kWh", "{t},sisse,{v}\n{t},välja,{w}"), "channel"),
        ("Date,kWh\n2024-01-17,300\n2024-02-16,280\n2024-03-18,310", "stamp"),
        ("Month,Total kWh\n" + "".join(f"2023-{m},{40 * m}\n" for m in range(10, 13)), "kind"),
        (day("time,Grid T1 (kWh),T2 (kWh),Other (kWh)", "{t},{v},{w},1"), "channel"),
        (day("time,Cost", "{t},{v}"), "channel"),
        (day("time,kWh", "{t},{v}\n{t},{w}"), "home"),
    ],
)
def test_without_evidence_the_person_is_asked(parse, text, part):
    with pytest.raises(UnclearError) as raised:
        parse(text)
    assert raised.value.part == part and "--duplicates" not in str(raised.value)


@pytest.mark.parametrize("unit", ["kwhr", "buckets"])
def test_an_unknown_unit_never_changes_the_kind(home, unit):
    assert home(day("time,x", "{t},{count}"), unit=unit).values == pytest.approx(USED[1:])
    assert home(day("time,x", "{t},{v}"), unit=unit).kind == "amount"


def test_a_tariffs_counter_that_stands_still_adds_nothing(home):
    readings = home(day("time,T1 (kWh),T2 (kWh)", "{t},722,{count}"))
    assert readings.values == pytest.approx(USED[1:])


def test_two_counters_with_rows_at_different_times_are_added_on_a_common_step(home):
    rows = ["time,register,kWh"]
    for number in range(30):
        rows.append(f"{MIDNIGHT + timedelta(hours=number)},T1,{5000 + number}")
        rows.append(f"{MIDNIGHT + timedelta(hours=number, minutes=20)},T2,{900 + 2 * number}")
    readings = home("\n".join(rows), channel="T1 + T2")
    assert readings.values.sum() == pytest.approx(29 * 3) and set(readings.durations) == {3600}


def test_beside_dates_with_points_a_comma_is_a_decimal_mark(home):
    text = "Datum;Zählerstand\n29.10.22;381,000\n30.10.22;389,500\n31.10.22;390,000"
    assert home(text, unit="m3").values.tolist() == [8.5, 0.5]


def test_a_home_that_used_nothing_does_not_get_another_columns_values(home):
    assert not home(day("time,Usage (kWh),Tootmine (kWh)", "{t},0,{w}")).values.any()


def test_a_feed_in_is_named_as_one(parse):
    assert "feed in" in parse(day("time,Einspeisung (kWh)", "{t},{v}")).notes[0]


def test_the_columns_of_time_and_home_can_be_chosen(parse):
    text = day("sent,taken,Ort,kWh", "{t:%F} 0{v!s:.1}:{t:%M},{t},a,{v}\n{t},{t},b,{w}")
    export = parse(text, time="Taken", home="ort")
    assert export.names == ["a", "b"] and export.homes[0].values == pytest.approx(USED)


def test_numbered_columns_are_the_hours_of_a_day(home):
    header = ",".join(["Date", *(f"Hour {number + 1}" for number in range(24))])
    readings = home(f"{header}\n2024-02-15,{','.join(map(str, USED[:24]))}")
    assert readings.values == pytest.approx(USED[:24]) and readings.clock[0] % 86400 == 0


def test_of_tables_side_by_side_the_finer_is_taken(home):
    text = day("DATE_FROM;kWh;DATE_FROM;kWh", ";;{t};{v}").replace(";;", "2024-02-15;40;", 1)
    assert home(text).values == pytest.approx(USED)


def test_a_workbook_with_a_sheet_for_each_day_is_one_table(home):
    def sheet(date):
        rows = ([date, time(hour), 1.125 + hour % 2] for hour in range(24))
        return [["Date", "Time", "kWh"], *rows]

    days = {"Read me": [["Hello"]], "Thu": sheet(MIDNIGHT), "Fri": sheet(datetime(2024, 2, 16))}
    assert home(xlsx(**days)).values.tolist() == [1.125, 2.125] * 24


@pytest.mark.parametrize("save", [xlsx, xls])
def test_sheets_that_tell_the_same_times_are_asked_about(home, save):
    first, second = (
        [["time", "kWh"], ["2024-02-15 00:00", value], ["2024-02-15 01:00", 0.5]]
        for value in (1, 2)
    )
    with pytest.raises(UnclearError, match="'A' or 'B'; set --table"):
        home(save(A=first, B=second))
    assert home(save(A=first, B=second), table="b").values.tolist() == [2, 0.5]


def test_a_zip_holds_nem12_under_any_name(home):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.write(CASES / "nem12_step_05.csv", "NEM12#1.V01")
    assert home(stream.getvalue()).values.sum() == pytest.approx(2.88)


def test_a_maximum_in_green_button_is_not_turned_into_energy(home):
    text = (CASES / "green_button_no_period.xml").read_text("utf-8")
    readings = home(text.replace("<uom>72</uom>", "<uom>38</uom><dataQualifier>8</dataQualifier>"))
    assert (readings.kind, readings.unit, readings.values[0]) == ("rate", "kW", 0.795)


def test_a_few_events_are_not_spread_over_millions_of_steps(home):
    text = "time,kWh\n2024-01-01 00:00:07,1\n2024-05-01 10:20:31,2\n2024-11-01 17:01:02,1"
    with pytest.raises(UnclearError, match="longer --step"):
        home(text, step="1s", gaps="zero")


def test_a_time_zone_is_found_in_any_letter_case(parse):
    export = parse(day("time,kWh", "{t},{v}"), timezone="europe/london")
    assert export.layout.timezone == "Europe/London"

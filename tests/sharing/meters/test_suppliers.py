"""Made-up readings in the layouts of suppliers' and devices' exports."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from leeway.sharing.meters import UnclearError

MIDNIGHT = datetime(2024, 3, 4)  # one day alone does not show whether the day or the month is first
USED = [0.5, 0.25, 0.75, 0.125, 1.0, 0.375] * 4  # 12 kWh
HOURS = [f"{hour:02}:00 - {(hour + 1) % 24:02}:00" for hour in range(24)]
DAY = ",".join(map(str, USED))


def hours(header, *rows):
    """A day with these rows for each hour."""
    lines = [header]
    for hour, used in enumerate(USED):
        start = MIDNIGHT + timedelta(hours=hour)
        cells = {
            "t": start,
            "end": start + timedelta(hours=1),
            "unix": int(start.replace(tzinfo=UTC).timestamp()),
            "v": used,
            "half": used / 2,
            "wh": used * 1000,
            "quarter_wh": used * 250,
            "half_wh": used * 500,
            "other": USED[hour - 2] / 5,
        }
        lines += [row.format(**cells) for row in rows]
    return "\n".join(lines)


EXPORTS = {
    "Victoria": f"NMI,CON/GEN,DATE,{','.join(HOURS)}\n6001,Consumption,04/03/2024,{DAY}",
    "AGL": hours(
        "NMI,RegisterCode,RateTypeDescription,StartDate,ProfileReadValue,RegisterReadValue",
        "6001,7#E1,Generalusage,{t:%d/%m/%Y %I:%M:%S %p},{half},0",
        "6001,7#E2,Controlledload,{t:%d/%m/%Y %I:%M:%S %p},{half},0",
        "6001,7#B1,Solar,{t:%d/%m/%Y %I:%M:%S %p},{other},0",
    ),
    "Origin": hours("Usage Type,Amount Used,From (date/time)", "Consumption,{v},{t}"),
    "EIEP13A": hours(
        "HDR,ICPCONS,1.4,A,A,CUST,09/03/2024,,72,04/03/2024,04/03/2024",
        "DET,,0001AB,000,,77,X,UN,24,{t:%d/%m/%Y %R}:01,{end:%d/%m/%Y %T},RD,{half},",
        "DET,,0001AB,000,,78,X,CN,19,{t:%d/%m/%Y %R}:01,{end:%d/%m/%Y %T},RD,{half},",
        "DET,,0001AB,000,,77,I,EG,24,{t:%d/%m/%Y %R}:01,{end:%d/%m/%Y %T},RD,{other},",
    ),
    "Southern California Edison": hours(
        "Energy Consumption time Period Start,Delivered,Received", "{t:%m/%d/%Y %R},{v},{other}"
    ),
    "San Diego": hours(
        "UOM: kWh\nMeter Number,Date,Start Time,Duration,Consumed", "1,{t:%m/%d/%Y,%r},Hour,{v}"
    ),
    "Fingrid": hours("Mittauspisteen tunnus;Yksikkötyyppi;Alkuaika;Määrä", "12345;kWh;{t};{v}"),
    "Moj elektro": hours(
        "Časovna značka,Leto,Energija A+,Energija A-,Energija R+", "{end},2024,{v},{other},{half}"
    ),
    "Israel": hours("תאריך,מועד תחילת הפעימה,צריכה,הזרמה", "{t:%d/%m/%Y,%R},{v},{other}"),
    "Portale Consumi": "pod,data_lettura,lettura_f1,lettura_f2,"
    + ",".join(f"ea{number}" for number in range(1, 25))
    + f"\nIT001E1,04/03/2024,800,900,{DAY}",
    "Tesla": hours("Date time,Home (kW),Solar (kW),Grid (kW)", "{t},{v},{other},-{half}"),
    "Shelly Pro 3EM": hours(
        "timestamp,a_total_act_energy,a_fund_act_energy,b_total_act_energy,c_total_act_energy",
        "{unix},{half_wh},{other},{quarter_wh},{quarter_wh}",
    ),
    "Emporia": hours(
        "Time Bucket,V-Mains_A (kWatts),V-Mains_B (kWatts),V-Mains_C (kWatts),V-Oven (kWatts)",
        "{t:%m/%d/%Y %T},{half},{half},No CT,{other}",
    ),
    "Sense": hours(
        "DateTime,Device ID,Name,Avg Wattage,kWh",
        "{t},ab12,Dryer,{half_wh},{half}",
        "{t},mains,Total Usage,{wh},{v}",
    ),
    "SolarEdge": hours(
        "Time,Consumption Meter E (Wh),Consumption Meter P (W),Inv1 Eac (Wh)", "{t},{wh},7,{other}"
    ),
    "an id without a known heading": hours("Tunnus;Yksikkö;Aika;Määrä", "12345;kWh;{t};{v}"),
    "two units in a heading": hours("Data;Wartosc[kWh/kvar];Kompletnosc[%]", "{t};{v};100"),
    "signs of flow": hours("Datum;-A/1 [kWh];+A/1 [kWh];R+ [kWh]", "{t};{other};{v};{half}"),
    "flows above equal headings": hours(
        "Tüüp:;Tootmine;Tarbimine\nAlgus;Kogus (kWh);Kogus (kWh)", "{t};{other};{v}"
    ),
    "a colon after the date": hours("Zeit;Wert (kWh)", "{t:%d.%m.%Y:%R};{v}"),
    "periods without spaces": hours("Date,Time,kWh", "{t:%F}, {t:%R}-{end:%R} ,{v}"),
    "dated periods without spaces": hours("Period,kWh", "{t:%F %R}-{end:%R},{v}"),
    "an offset that looks like an end": hours("Time,kWh", "{t:%F %R}-05:00,{v}"),
    "one bill below titles": "Name,A\nAccount,55\nService,56\n\nStart,End,kWh\n"
    "2024-03-04,2024-04-02,12",
    "periods in words": "Category;HP;HC\ndu 04/03/24 au 21/03/24;1;2\ndu 22/03/24 au 21/04/24;4;5",
    "Vattenfall": "Datum;Tijd;Meterstand levering (kWh);Verbruik (kWh)\n"
    "06-03-2024;00:00;912;4\n05-03-2024;00:00;908;5\n04-03-2024;00:00;903;3",
    "a date of use beside that of the reading": "Meter read date,Usage date,kWh\n"
    "2024-03-05,2024-03-04,7\n2024-03-06,2024-03-05,5",
    "bills with their days": "Read Date,Usage (kWh),Number of Days,Usage per day\n"
    "2024-05-02,5,25,0.2\n2024-04-07,7,34,0.206",
    "EDF": "Date de consommation;Consommation (kWh);Nature de la donnée\n"
    "05/03/2024;5;Réelle\n04/03/2024;7;Réelle",
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_is_read_without_a_question(home, name):
    readings = home(EXPORTS[name])
    assert (readings.values.sum(), readings.unit) == (pytest.approx(12), "kWh")
    assert readings.clock[0].astype("M8[s]") == np.datetime64(MIDNIGHT)


@pytest.mark.parametrize("month", ["{:02}/2023", "2023/{:02}", "{}-2023"])
def test_months_last_as_long_as_the_calendar_says(home, month):
    rows = [f"{month.format(number)};{used}" for number, used in ((1, 30), (2, 20), (4, 25))]
    readings = home("\n".join(["Période;kWh", "Année 2023;75", *rows]))
    assert list(readings.values) == [30, 20, 25]
    assert list(readings.durations / 86400) == [31, 28, 30]


def test_rows_that_are_days_follow_one_another(home):
    rows = [f"0{day}/07/2024,{DAY}" for day in (1, 2, 3)]
    assert len(set(np.diff(home("\n".join([f"Date,{','.join(HOURS)}", *rows])).starts))) == 1


@pytest.mark.parametrize("days", [(1, 3, 8), (6, 11, 18), range(1, 8)])
def test_a_short_list_that_only_rises_is_not_added_up_unasked(home, days):
    text = "date;m3\n" + "\n".join(f"2024-03-{day:02};{100 + 10 * day}" for day in days)
    with pytest.raises(UnclearError, match="running count"):
        home(text)
    assert home(text, kind="counter").values.sum() == pytest.approx(10 * (days[-1] - days[0]))


def test_a_daily_counter_does_not_show_which_day_a_date_names(home):
    text = "Date;Index (m3);Volume (m3)\n2024-03-04;903;3\n2024-03-05;908;5\n2024-03-06;912;4"
    with pytest.raises(UnclearError, match="day of its amount"):
        home(text)
    assert home(text, stamp="start").clock[0].astype("M8[s]") == np.datetime64(MIDNIGHT)


def test_earlier_dates_in_a_later_column_are_asked_about(home):
    text = "Luettu,Päivä,kWh\n2024-03-05,2024-03-04,7\n2024-03-06,2024-03-05,5"
    with pytest.raises(UnclearError, match="dated by 'Luettu' or 'Päivä'"):
        home(text)
    assert home(text, time="Päivä").clock[0].astype("M8[s]") == np.datetime64(MIDNIGHT)

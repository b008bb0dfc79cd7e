"""Green Button XML, NEM12 and Enedis."""

import pytest

from leeway.common.errors import LeewayError

JULY = 1719820800  # 2024-07-01 08:00 UTC


def channel(number, readings, flow=1, power=0, uom=72, point=1):
    meter = f"UsagePoint/{point}/MeterReading/{number}"
    block = "".join(
        f"<IntervalReading><timePeriod><duration>{length}</duration><start>{JULY + at}</start>"
        f"</timePeriod><value>{value}</value></IntervalReading>"
        for at, length, value in readings
    )
    return f"""
    <entry><link rel="self" href="{meter}"/><link rel="related" href="ReadingType/{number}"/>
      <content><MeterReading/></content></entry>
    <entry><link rel="self" href="ReadingType/{number}"/><content><ReadingType><uom>{uom}</uom>
      <flowDirection>{flow}</flowDirection><powerOfTenMultiplier>{power}</powerOfTenMultiplier>
    </ReadingType></content></entry>
    <entry><link rel="self" href="{meter}/IntervalBlock/1"/>
      <content><IntervalBlock>{block}</IntervalBlock></content></entry>"""


def feed(*entries):
    return f"""<feed xmlns="http://www.w3.org/2005/Atom"><entry><content><LocalTimeParameters>
      <dstOffset>3600</dstOffset><dstStartRule>360E2000</dstStartRule><tzOffset>-28800</tzOffset>
      <dstEndRule>B40E2000</dstEndRule>
    </LocalTimeParameters></content></entry>{"".join(entries)}</feed>"""


HOURS = [(0, 3600, 15), (3600, 3600, 25)]


def test_a_feed_gives_its_finest_consumption_in_local_summer_time(home):
    export, daily = channel(1, HOURS, flow=19), channel(2, [(0, 86400, 4000)])
    readings = home(feed(export, daily, channel(3, HOURS, power=2), channel(4, HOURS, uom=169)))
    assert readings.values.tolist() == [1.5, 2.5]
    assert readings.clock[0] % 86400 == 3600


def test_each_usage_point_is_a_home(parse):
    assert len(parse(feed(channel(1, HOURS), channel(2, HOURS, point=2))).homes) == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY b "bb"><!ENTITY c "&b;&b;">]><a>&c;</a>', "entities"),
        (feed(channel(1, HOURS))[:-9], "not valid XML"),
        (feed(), "no IntervalReading"),
        (feed(channel(1, [(0, 3600, "many")])), "<value> holds 'many'"),
        (feed(channel(1, HOURS, power=999)), "powerOfTenMultiplier"),
        ("<a>" + "<" * 4_000_000, "XML tags"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_feed_is_refused(home, text, message):
    with pytest.raises(LeewayError, match=message):
        home(text)


def nem12(suffix, unit, *days, minutes=30):
    rows = [f"300,{day},{f'{value},' * (1440 // minutes)}{rest}" for day, value, rest in days]
    return "\n".join([f"200,NMI0000001,E1E2,1,{suffix},N1,M1,{unit},{minutes},", *rows, ""])


def test_nem12_leaves_out_null_data_and_takes_corrections(home):
    days = [(20240101, 9, "A"), (20240102, 0, "N"), (20240103, 1, "V\n400,1,8,N\n400,9,48,A")]
    readings = home(nem12("E1", "kWh", *days, (20240101, 2, "F14")))
    assert readings.values.tolist() == [2] * 48 + [1] * 40
    assert set(readings.offsets) == {36000}


def test_nem12_adds_up_its_import_channels(home):
    heater = nem12("E2", "Wh", (20240101, 250, "A"), minutes=15)
    text = nem12("E1", "kWh", (20240101, 1, "A")) + heater + nem12("B1", "kWh", (20240101, 7, "A"))
    assert home(text).values.tolist() == [1.5] * 48
    assert home(text, channel="E2").values.sum() == 24


def test_a_short_nem12_day_is_refused(home):
    with pytest.raises(LeewayError, match="line 2: not 48 values"):
        home(nem12("E1", "kWh", (20240101, 1, "A")).replace("1,1,A", "A"))


def test_enedis_gives_mean_watts_at_the_end_of_each_interval(home):
    readings = home(
        "Identifiant PRM;Date de debut;Unite\n123;15/01/2024;W\nHorodate;Valeur\n"
        "2024-01-15T00:30:00+01:00;400\n2024-01-15T01:00:00+01:00;1000\n"
    )
    assert readings.values.tolist() == [0.2, 0.5] and readings.clock[0] % 86400 == 0


@pytest.mark.parametrize(("suffix", "unit"), [("B1", "kWh"), ("Q1", "kVArh"), ("K1", "kVArh")])
def test_nem12_without_an_import_is_asked_about(home, suffix, unit):
    text = nem12(suffix, unit, (20240101, 1, "A"))
    with pytest.raises(LeewayError, match="no channel of what you use") as asked:
        home(text)
    assert home(text, channel=asked.value.options[0]).values.sum() == 48


def test_eiep_is_found_below_a_title_and_loses_no_record(home):
    record = "{},,1AB,000,,77,X,UN,24,24/03/2024 0{}:00:01,24/03/2024 0{}:00:00,RD,0.5,\n"
    text = "sep=,\nHDR,ICPCONS\n" + "".join(record.format("DET", n, n + 1) for n in range(4))
    assert home(text).values.sum() == 2
    with pytest.raises(LeewayError, match="line 7: 'DTE' stands before a reading"):
        home(text + record.format("DTE", 4, 5))

import csv
import math
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.policies.retention import parse_retention

PHRASES = {
    0: ["0", "0 days", "Session", "Seesion", "End of session (browser)", "not stored",
        "until the end of the session", "until you close your browser", "Immediately removed"],
    1 / 48: ["30 mins", "PT30M", "29 min 60 s", "half an hour", "30 minutes after last activity"],
    1.5: ["1,5", "1.5 days", "36h", "P1DT12H"],
    30: ["30", " 30 Days ", "30d", "30-day", "a month", "Session to 30 days", "up to 30 days",
         "no longer than 30 days", "deleted after 30 days", "thirty (30) days", "7-30 days"],
    180: ["P6M", "six months", "3 to 6 months"],
    365: ["12 months", "one year", "1 week to 1 year", "30 minutes, 3w or 1y depending on value"],
    545: ["18 months", "1 year and 6 months", "P1Y6M"],
    730: ["2 years after last activity", "twenty-four months", "between 1 and 2 years"],
    1095: ["1,095 days", "1\xa0095", "1 095 days", "1'095"],
    3650: ["180 days after last activity or 10 years when opting out"],
    math.inf: ["forever", "For ever", "inf", "indefinitely", "no expiration", "never deleted",
               "until you delete your account", "30 days after you close your account",
               "as long as you have an account", "session or permanent"],
    None: ["", "-", "n/a", "not stated", "not_stated", "Varies", "as long as necessary",
           "1 hour or longer", "at least 30 days", "30+ days", "> 1 year", "more than 2 years",
           "30 days after the contract ends", "30 days, then archived", "two hundred days",
           "30 days unless the law requires otherwise", "1 year and a half", "min. 30 days",
           "Min 30 days", "a min of 3 months"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "days"), [(t, d) for d, texts in PHRASES.items() for t in texts])
def test_retention_as_people_write_it(text, days):
    assert parse_retention(text) == pytest.approx(days)


@pytest.mark.parametrize(
    "text", ["banana", "-5", "-5 days", "10 Nov 2030", "6m", "1.000", "1e999", "30 days or 5 yeers"]
)
def test_nonsense_and_doubtful_numbers_are_refused(text):
    with pytest.raises(LeewayError, match=re.escape(text)):
        parse_retention(text)


def test_every_spelling_in_the_open_cookie_database(shared):
    with (shared / "policies/cookies/open-cookie-database.csv").open(encoding="utf-8") as file:
        spellings = {row["Retention period"] for row in csv.DictReader(file)}
    refused = {"Awin", "10 Nov 2030"}  # a name in the wrong column, and a date
    read = {text: parse_retention(text) for text in spellings - refused}
    units = {"sec": 1 / 86400, "min": 1 / 1440, "hou": 1 / 24, "day": 1, "wee": 7, "mon": 30.4}
    for text, days in read.items():
        if plain := re.fullmatch(r"(\d+) (\w{3})\w*", text.lower()):
            assert days == pytest.approx(int(plain[1]) * units.get(plain[2], 365), rel=0.015)
    assert {text.strip() for text, days in read.items() if days is None} == {
        *("", "Unknown", "undefined", "Varies", "various", "Local Storage", "1 hour or longer"),
        "1 year (in some countries, the period may be longer)",
        "Deleted when oauth state is validated",
    }


SPANS = st.builds("{} {}".format, st.integers(0, 999), st.sampled_from(["h", "days", "months"]))


@given(SPANS, SPANS, st.sampled_from([" to ", " or ", " - ", "/", "; "]))
def test_a_range_means_its_longer_end(one, other, joint):
    assert parse_retention(one + joint + other) == max(map(parse_retention, [one, other]))


WORDS = [word for texts in PHRASES.values() for text in texts for word in text.split()]


@given(st.text() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_days_or_a_message(text):
    with suppress(LeewayError):
        assert (parse_retention(text) or 0) >= 0

import base64
import json
import re

import numpy as np
import pytest

from leeway.assistant.recommend import at_each_level, usual_request
from leeway.assistant.storage.store import StoredAssistant
from leeway.datasets.readings import sample_crowd

GRID = ["--grid", "aggregate minutes=60,1440", "--grid", "mask scale=0.001,1"]


@pytest.fixture
def readings(tmp_path):
    lines = ["household,time,energy (kWh),occupied"]
    for name, home in zip(["ada", "bo"], sample_crowd(homes=2, days=5), strict=True):
        occupied = np.random.default_rng(0).integers(2, size=len(home))
        rows = zip(home.starts.astype("M8[s]"), home.values, occupied, strict=True)
        lines += [f"{name},{time},{value},{flag}" for time, value, flag in rows]
    (path := tmp_path / "crowd.csv").write_text("\n".join(lines))
    return path


@pytest.fixture
def sweep(leeway, readings, tmp_path):
    def run(*options):
        usual = ["--out", tmp_path / "report.html", "--jobs", 1, "--repeats", 2, "--format", "json"]
        return leeway("sweep", readings, *usual, *GRID, *options)

    return run


def test_the_selections_and_the_report(sweep, tmp_path):
    result = sweep("--mix", "50%: summarize level=1", "--mix", "50%: mask scale=0.001")
    rows = {row["selection"]: row for row in json.loads(result.stdout)}
    assert rows["universal"]["setting"] == "mask noise=laplace scale=0.001"
    assert rows["bill"]["setting"] == "aggregate minutes=1440 mean=weighted"
    assert rows["forecast"]["setting"] == "aggregate minutes=60 mean=weighted"
    assert 0 < rows["mix"]["sum_error"] < rows["universal"]["sum_error"]
    assert (tmp_path / "report.html").read_text().count("<img") == 3
    assert not (tmp_path / "report.html.progress").exists()


def test_the_report_does_not_show_the_course_of_a_homes_day(leeway, readings, tmp_path):
    options = ["--out", tmp_path / "report.html", "--jobs", 1]

    def mix_chart(values):
        times = np.datetime64("2024-03-04T00") + np.arange(len(values)).astype("m8[h]")
        readings.write_text("time,kWh\n" + "\n".join(map("{}:00,{}".format, times, values)))
        leeway("sweep", readings, *options, "--grid", "mask", "--mix", "100%: summarize level=1")
        image = re.search(r'base64,([^"]+)', (tmp_path / "report.html").read_text())[1]
        return re.findall(r' d="([^"]+)', base64.b64decode(image).decode())

    values = np.random.default_rng(0).random(72).round(3)
    assert mix_chart(values) == mix_chart(values[::-1]) != []


def test_observed_presence_replaces_the_guess(sweep):
    rows = json.loads(sweep("--all", "--occupancy", "occupied").stdout)
    assert len(rows) == 4
    assert all(row["presence"] < 0.62 for row in rows)  # this occupancy is a coin's


def test_people_whose_assistant_recommends_nothing_do_not_share(sweep, db):
    assert "holds no people" in sweep("--recommended").stderr
    StoredAssistant(db, "ada")
    result = sweep("--recommended", "--need", "compression>=99.9%", "--format", "table")
    assert "no setting meets it" in result.stdout
    assert result.stdout.split()[-1] == "100%"


def test_the_input_is_never_overwritten(sweep, readings):
    before = readings.read_bytes()
    assert sweep("--out", readings).exit_code == 2
    assert readings.read_bytes() == before


def test_monthly_readings_are_refused(sweep, readings):
    readings.write_text("time,kWh\n" + "".join(f"2024-0{m}-01,{m * 7 % 5}\n" for m in range(1, 9)))
    assert "at least one reading a day" in sweep().stderr


def test_each_home_gets_its_owners_recommendation(sweep, db):
    def error(*options):
        return json.loads(sweep(*options).stdout)[-1]["sum_error"]

    for name in ("ada", "bo"):
        me = StoredAssistant(db, name)
        for policy in at_each_level(usual_request(me.assistant.vocabulary)):
            me.learn(policy, "yes" if policy.level >= 3 else "no")
    assert error("--recommended") == error("--mix", "100%: summarize level=3")

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from flask import url_for

from leeway import Policy
from leeway.assistant.storage.store import StoredAssistant
from leeway.datasets.readings import sample_crowd, sample_file, sample_household
from leeway.policies import HardLimit, Preference, Vocabulary
from leeway.sharing.output import csv_parts

HOME = sample_household(seed=1, days=7)
HEADER = "service,purpose,data,retention_days,third_party\n"
GRID = "Grid,grid_planning,electricity_usage,30,no\n"
ADVERTS = "Grid,advertising,electricity_usage,30,no\n"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "mine.csv"
    rows = "".join(csv_parts([HOME])).splitlines()[1:]
    lines = ["Name,A Person", "Start,kWh,Meter", *(f"{row},M98765" for row in rows)]
    path.write_text("\n".join(lines))
    return path


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


@pytest.fixture
def share(leeway, source, out, tmp_path):
    def run(*options, request=""):
        if request:
            (path := tmp_path / "request.csv").write_text(HEADER + request)
            options += ("--request", path)
        return leeway("share", source, "--out", out, *options)

    return run


def wish(db, level, **more):
    preference = Preference("energy", {"electricity_usage"}, 365, False, level=level)
    StoredAssistant(db).configure(preferences=[preference], **more)


@pytest.mark.parametrize(("level", "most"), [(1, 96), (2, 31), (3, 10), (4, 3), (5, 1)])
def test_a_level_keeps_each_days_total_and_nothing_but_times_and_values(share, out, level, most):
    result = share("--level", level, "--format", "json")
    table = pd.read_csv(out)
    days, raw = table.value.to_numpy().reshape(7, 96), HOME.values.reshape(7, 96)
    assert [*table] == ["start", "value"] and table.start[1] == "2024-03-04T00:15:00"
    assert days.sum(axis=1) == pytest.approx(raw.sum(axis=1))
    assert max(len(set(day)) for day in days) <= most
    assert (days == raw).all(axis=1).tolist() == [level == 1] * 7
    assert json.loads(result.stdout)[0]["total"] == pytest.approx(raw.sum())
    assert "When someone is home" in result.stderr


def test_several_homes_are_numbered_afresh(share, source, out):
    header, *rows = "".join(csv_parts(sample_crowd(2, 1))).splitlines()
    source.write_text("\n".join([header, *(f"MAC9{row}" for row in rows)]))
    share("--level", 3)
    assert pd.read_csv(out).series.tolist() == [1] * 96 + [2] * 96


def test_offsets_and_fractions_of_a_second_are_written(share, source, out):
    share("--level", 1, "--timezone", "Pacific/Marquesas")
    assert out.read_text().splitlines()[1].startswith("2024-03-04T00:00:00-09:30,")
    source.write_text("sample,x_g\n0,2\n1,1\n")
    share("--level", 5, "--step", "20ms")
    assert out.read_text().splitlines()[2] == "1970-01-01T00:00:00.020,1.5"


def test_without_a_level_the_recommendation_for_the_request_is_used(share, db, out):
    wish(db, 4)
    result = share(request=GRID + "Grid,advertising,weight,30,no\n")
    assert "recommends level 4" in result.stderr
    assert pd.read_csv(out).value[:96].nunique() == 3
    assert "typical energy supplier" in share().stderr


@pytest.mark.parametrize("options", [[], ["--level", 5], ["--epsilon", 1]])
def test_nothing_is_shared_with_a_supplier_that_was_refused(share, db, out, options):
    wish(db, 3)
    refused = (
        Policy("Grid", "grid_planning", {"electricity_usage"}, 30, False, level=n)
        for n in range(1, 6)
    )
    StoredAssistant(db).learn_many((policy, "no") for policy in refused)
    result = share(*options, request=GRID)
    assert result.exit_code and "you answered no" in result.stderr and not out.exists()
    assert "You can still choose a level" not in result.stderr


def test_a_preference_for_electricity_recommends_nothing_for_another_sensor(share, db, source, out):
    wish(db, 1)
    source.write_text("time,battery level\n2024-03-04 10:00,80\n2024-03-04 11:00,70\n")
    result = share()
    assert result.exit_code == 1 and not out.exists()
    assert "You can still choose a level" in result.stderr


@pytest.mark.parametrize("policies", [ADVERTS, GRID + ADVERTS, "Grid,grid_planning,volts,30,no\n"])
def test_do_not_share_writes_nothing(share, db, out, policies):
    wish(db, 1)
    result = share(request=policies)
    assert result.exit_code == 1 and "Do not share" in result.stderr and not out.exists()


def test_a_request_for_other_data_is_no_reason_to_share(share, db, out):
    StoredAssistant(db).configure(preferences=[Preference("energy", {"weight"}, 365, False)])
    result = share(request="Grid,grid_planning,weight,30,no\n")
    assert "does not ask for your electricity use" in result.stderr and not out.exists()


@pytest.mark.parametrize("options", [[], ["--level", 5], ["--epsilon", 1], ["--minutes", 1440]])
def test_a_hard_limit_on_presence_stands_against_every_setting(share, db, out, options):
    wish(db, 1, limits=[HardLimit("presence")])
    result = share(*options)
    assert result.exit_code == 1 and "never my presence" in result.stderr and not out.exists()


def test_the_limit_holds_in_a_vocabulary_that_knows_nothing_of_meters(share, db):
    own = Vocabulary(purposes={"care": None}, data={"presence": None})
    StoredAssistant(db).configure(vocabulary=own, limits=[HardLimit("presence")])
    assert share("--level", 5).exit_code == 1


def test_a_limit_on_a_purpose_is_judged_by_the_request(share, db):
    wish(db, 1, limits=[HardLimit("presence", "advertising")])
    assert share("--level", 5, request=ADVERTS).exit_code == 1
    assert share("--level", 5, request=GRID).exit_code == 0
    for purpose in ("", "something new"):
        assert share("--level", 5, request=GRID.replace("grid_planning", purpose)).exit_code == 1


@pytest.mark.parametrize(
    "limit",
    [HardLimit(purpose="advertising"), HardLimit(third_party=True), HardLimit(retention_days=90)],
)
def test_a_limit_that_depends_on_the_receiver_needs_the_request(share, db, out, limit):
    wish(db, 1, limits=[limit, HardLimit("weight", "advertising")])
    result = share("--level", 5)
    assert result.exit_code == 1 and "--request" in result.stderr and not out.exists()
    assert share("--level", 5, request=GRID).exit_code == 0


def test_a_limit_on_other_data_is_no_obstacle(share, db):
    wish(db, 1, limits=[HardLimit("weight", "advertising")])
    assert share("--level", 5).exit_code == 0


def test_a_mistyped_person_does_not_escape_their_limits(share):
    assert "no person called" in share("--level", 3, "--person", "mee").stderr


@pytest.mark.parametrize("link", [os.link, os.symlink, None])
def test_the_input_is_never_overwritten(leeway, source, out, link):
    before = source.read_bytes()
    if link:
        link(source, out)
    other = out if link else source.parent / ".." / source.parent.name / source.name
    for read, written in ((source, other), (other, source)):
        assert "would overwrite" in leeway("share", read, "--level", 5, "--out", written).stderr
    assert source.read_bytes() == before


def test_the_database_is_never_overwritten(leeway, source, db_path):
    assert "would overwrite" in leeway("share", source, "--level", 5, "--out", db_path).stderr


def test_other_transforms(share, out):
    share("--transform", "aggregate", "--minutes", 60)
    assert np.allclose(pd.read_csv(out).value, HOME.values.reshape(-1, 4).sum(axis=1))
    assert "no option of it" in share("--transform", "mask", "--level", 2).stderr


@pytest.mark.extra("opendp")
def test_noise_is_repeated_and_epsilon_adds_up(share, out):
    share("--epsilon", 2)
    first = out.read_text()
    assert "kept the same noise" in share("--epsilon", 2).stderr and out.read_text() == first
    assert "--new-noise" in share("--epsilon", 0.5).stderr and out.read_text() == first
    assert "so far: 2.5 for a day" in share("--epsilon", 0.5, "--new-noise").stderr


def test_a_file_without_a_number_keeps_its_noise_once_the_person_says_whose_it_is(
    share, source, out
):
    source.write_text(source.read_text().replace("M98765", ""))
    share("--scale", 1)
    first = out.read_text()
    source.write_text(source.read_text().replace("A Person", "A. Person"))
    assert "--same-meter" in share("--scale", 1).stderr
    assert share("--scale", 1, "--same-meter").exit_code == 0 and out.read_text() == first


def test_a_dry_run_says_what_was_understood_and_writes_nothing(share, out):
    said = " ".join(share("--dry-run").stderr.split())
    assert "Column kWh" in said and "Period 2024-03-04 00:00 to 2024-03-11 00:00" in said
    assert f"Step 15 minutes Total {HOME.values.sum():.3f}".rstrip("0") in said
    assert not out.exists()


def test_a_choice_is_remembered_for_files_with_that_header_until_it_is_dropped(share, source, out):
    share("--level", 1, "--unit", "Wh")
    source.write_text(source.read_text().replace("2024-03", "2024-05"))
    assert "Wh (your choice for an earlier file" in share("--level", 1).stderr
    assert pd.read_csv(out).value.sum() == pytest.approx(HOME.values.sum() / 1000)
    share("--level", 1, "--forget-layout")
    share("--level", 1)
    assert pd.read_csv(out).value.sum() == pytest.approx(HOME.values.sum())


def test_a_reading_that_is_alone_on_its_day_does_not_go_out_unchanged(share, source, out):
    source.write_text(source.read_text() + "\n2024-03-11T00:00:00,7.777,M98765")
    share("--level", 5)
    values = pd.read_csv(out).value
    assert values[-97:].nunique() == 1 and values.sum() == pytest.approx(HOME.values.sum() + 7.777)


def test_nothing_is_claimed_about_monthly_readings(share, source):
    rows = (f"2023-{month:02}-01,{300 + 90 * (month % 3)}" for month in range(1, 13))
    source.write_text("\n".join(["month,kWh", *rows]))
    said = share("--level", 1).stderr
    assert said.count("too few") == 3 and "%" not in said


@pytest.mark.parametrize("preset", ["guarded", "everyday", "open"])
def test_recommending_and_sharing_agree_for_every_preset(share, leeway, client, source, db, preset):
    me = StoredAssistant(db)
    me.use_preset(preset)
    me.state([Preference("energy", {"electricity_usage"}, 365, False, level=3)])
    assert json.loads(leeway("recommend", "--format", "json").stdout)[0]["level"] == 3
    assert "recommends level 3" in share().stderr
    page = client.submit("/share", file=(source.open("rb"), "mine.csv"))
    assert "recommends level 3" in page.text
    with client.application.test_request_context():
        rules = url_for("rules.page")
    assert "share at level 3" in client.get(rules).text
    typical = ("--purpose", "energy_saving", "--retention", "90 days", "--third-party", "no")
    assert "summarize level=3" in share(*typical).stdout


def test_gas_in_watt_hours_is_gas(leeway, db, out):
    StoredAssistant(db).configure(limits=[HardLimit("gas_usage")])
    gas = Path(__file__).parents[1] / "sharing/meters/cases/green_button_gas_in_wh.xml"
    assert leeway("share", gas, "--level", 5, "--out", out).exit_code == 1 and not out.exists()


def test_a_limit_on_one_service_needs_to_know_who_asks(share, db):
    StoredAssistant(db).configure(limits=[HardLimit(service="Acme")])
    assert share("--level", 5).exit_code == share("--level", 5, "--retention", 30).exit_code == 1
    assert share("--level", 5, request=GRID).exit_code == 0


@pytest.mark.parametrize("retention", ["a while", "a few years", "at least 30 days"])
def test_a_typed_retention_without_an_end_is_refused(share, out, retention):
    result = share("--service", "Grid", "--retention", retention, "--level", 5)
    assert result.exit_code == 2 and "names no longest time" in result.output
    assert not out.exists()


def test_the_simulated_household_spends_no_epsilon(leeway, source, out, tmp_path):
    def epsilon(text):
        (path := tmp_path / "given.csv").write_text(text)
        options = "--transform", "private", "--format", "json"
        result = leeway("share", path, "--out", out, *options)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)[0].get("total_epsilon_per_day")

    assert epsilon(sample_file(days=7)) is None
    alone = epsilon(source.read_text())  # the same dates, and yet no question
    assert alone > 0 and epsilon(sample_file(days=7)) is None
    assert epsilon(source.read_text()) == alone


def test_a_sample_with_one_own_value_is_protected(leeway, out, tmp_path):
    (path := tmp_path / "given.csv").write_text(sample_file(days=2) + "2024-03-06T00:00:00,0.5\n")
    assert "The noise is stored" in leeway("share", path, "--out", out, "--scale", 1).output


def test_noise_for_a_reading_that_another_stamp_has_moved_counts_towards_epsilon(share, out):
    def spent(*options):
        result = share("--transform", "private", "--format", "json", *options)
        return json.loads(result.stdout)[0]["total_epsilon_per_day"]

    assert spent() == 1
    first = pd.read_csv(out, index_col="start").value
    assert "--new-noise" in share("--transform", "private", "--stamp", "end").output
    assert spent("--stamp", "end", "--new-noise") == 2
    assert pd.read_csv(out, index_col="start").value[1:].equals(first[:-1])
    assert spent("--stamp", "end") == 2

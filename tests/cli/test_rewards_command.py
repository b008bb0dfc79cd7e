import csv
import json
from decimal import Decimal

import pytest

from leeway.datasets.readings import sample_crowd
from leeway.sharing.output import csv_parts


@pytest.fixture
def levels(tmp_path):
    (path := tmp_path / "levels.csv").write_text("Person;Level\n3;5\n1;1\n2;3\n")
    return path


def test_payouts_add_up_to_the_budget(leeway, levels, tmp_path):
    leeway("rewards", "--budget", 10, "--levels", levels, "--out", out := tmp_path / "pay.csv")
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert [(it["person"], it["payout"]) for it in rows] == [
        ("3", "2.42"),
        ("1", "4.25"),
        ("2", "3.33"),
    ]
    assert sum(Decimal(it["payout"]) for it in rows) == 10


def test_the_table_shows_cents(leeway, levels):
    assert "4,243.92" in leeway("rewards", "--budget", 10_000, "--levels", levels).stdout


def test_a_simulated_crowd_is_called_simulated(leeway):
    result = leeway("rewards", "--budget", 26.5, "--curve", "equal", "--format", "json")
    assert "simulated" in result.stderr
    assert sum(row["cost"] for row in json.loads(result.stdout)) == pytest.approx(26.5)


def test_the_report(leeway, levels, tmp_path, page, accessible):
    (readings := tmp_path / "crowd.csv").write_text("".join(csv_parts(sample_crowd(3, 5))))
    options = ["--levels", levels, "--report", report := tmp_path / "r.html", "--accuracy", 90]
    assert "keeps the sum's" in leeway("rewards", readings, "--budget", 10, *options).stderr
    page.goto(report.as_uri())
    assert page.locator("h2").all_inner_texts() == [
        "By level",
        "By the number of participants",
        "The curve for a given accuracy",
    ]
    assert page.locator("img").count() == 10 and "nan" not in page.inner_text("main").split()
    accessible(page)


@pytest.mark.parametrize(
    ("rows", "message"),
    [("a,1\na,2", "line 3: the person 'a'"), ("a,6", "line 2: the level"), ("", "nobody")],
)
def test_a_bad_table_of_levels(leeway, levels, rows, message):
    levels.write_text(f"person,level\n{rows}")
    assert message in leeway("rewards", "--budget", 1, "--levels", levels).stderr


def test_persons_are_matched_to_homes_in_any_letter_case(leeway, levels, tmp_path):
    header, *rows = "".join(csv_parts(sample_crowd(2, 1))).splitlines()
    (readings := tmp_path / "crowd.csv").write_text("\nFlat ".join([header, *rows]))
    arguments = ["rewards", readings, "--budget", 1, "--levels", levels, "--accuracy", 90]
    levels.write_text("person,level\nflat 1,1\nFLAT 2,3")
    assert leeway(*arguments).exit_code == 0
    levels.write_text("person,level\nflat 1,1\nflat 3,3")
    assert "no home called 'flat 3'" in leeway(*arguments).stderr


def test_the_levels_are_not_overwritten(leeway, levels):
    result = leeway("rewards", "--budget", 1, "--levels", levels, "--out", levels)
    assert "would overwrite" in result.stderr


@pytest.mark.parametrize("budget", ["25,50", "25.50", "€25.5", "25,50 €"])
def test_a_budget_as_people_type_it(leeway, levels, budget):
    assert "25.50 goes to" in leeway("rewards", "--budget", budget, "--levels", levels).stderr


@pytest.mark.parametrize("budget", ["1,000", "1.000"])
def test_a_budget_that_may_be_a_thousand_or_one_is_refused(leeway, budget):
    result = leeway("rewards", "--budget", budget)
    assert result.exit_code == 2
    assert "could be thousands or decimals" in result.stderr


def test_other_numbers_take_a_decimal_comma_and_keep_their_range(leeway):
    assert "20.5 is not in" in leeway("rewards", "--budget", 1, "--response", "20,5").stderr
    assert "'nan' is not a number" in leeway("rewards", "--budget", 1, "--accuracy", "nan").stderr

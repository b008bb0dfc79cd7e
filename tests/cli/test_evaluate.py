import csv
import json

import pytest

from leeway.common.tables import write_table
from leeway.datasets.answers import COLUMNS, Person, answer_rows
from leeway.datasets.people import simulated_people
from leeway.datasets.requests import synthetic_requests

QUICK = ("--jobs", 1, "--answers", 12, "--model", "tolerance", "--model", "hard_matching")


@pytest.fixture
def table(tmp_path):
    def write(count):
        requests = synthetic_requests(20)
        people = [
            Person(one.name, one.preferences, [(p, one.answer(p)) for p in requests])
            for one in simulated_people(count)
        ]
        with (path := tmp_path / "<b>answers.csv").open("w", newline="") as stream:
            write_table(stream, answer_rows(people), COLUMNS)
        return path

    return write


def test_simulated_people_are_scored_by_every_model_and_called_simulated(leeway, tmp_path):
    report = tmp_path / "report.html"
    run = leeway("evaluate", "--people", 1, "--answers", 10, "--jobs", 1, "--report", report)
    models = [line.split()[0] for line in run.stdout.splitlines()[1:]]
    assert models == ["tolerance", "rf", "svm", "nb", "xgboost", "hard_matching"]
    assert "1 simulated person" in run.stderr
    assert "Simulated people" in report.read_text()
    assert report.read_text().count("data:image/svg+xml") == 4


def test_a_table_gives_json_and_a_report_that_name_no_one(leeway, table, tmp_path):
    report = tmp_path / "report.html"
    run = leeway("evaluate", table(2), *QUICK, "--format", "json", "--report", report)
    first, _ = json.loads(run.stdout)
    assert (first["people"], first["held_out"], first["simulated"]) == (2, 40, False)
    assert sum(map(sum, first["confusion"])) == 40
    assert first["accuracy"]["low"] <= first["accuracy"]["mean"] <= first["accuracy"]["high"]
    assert "veto" not in run.stdout + report.read_text()
    assert "&lt;b&gt;answers.csv: 2 of 2 people" in report.read_text()


def test_the_papers_requests_can_be_simulated(leeway):
    arguments = ("evaluate", *QUICK, "--people", 1, "--kind", "veto", "--format", "json")
    usual, paper = (
        json.loads(leeway(*arguments, *more).stdout)[0] for more in ([], ["--paper-requests"])
    )
    assert list(paper["by_kind"]) == ["veto"]
    assert paper["confusion"] != usual["confusion"]


def test_csv_has_plain_numbers(leeway, table):
    run = leeway("evaluate", table(1), *QUICK, "--format", "csv")
    _, matching = csv.DictReader(run.stdout.splitlines())
    assert (matching["settled"], matching["accuracy_low"]) == ("1.0", "")


def test_a_saved_population_can_be_used(leeway, table, tmp_path):
    path = tmp_path / "population.json"
    leeway("evaluate", table(10), *QUICK, "--people", 1, "--folds", 1, "--save-population", path)
    assert leeway("learn", "--population", path).exit_code == 0


@pytest.mark.parametrize(
    ("option", "target", "message"),
    [
        ("--report", "<b>answers.csv", "would overwrite"),
        ("--report", "nowhere/report.html", "no such folder"),
        ("--save-population", "population.json", "needs 10 people, not 2"),
    ],
)
def test_a_bad_output_is_refused_before_the_work(leeway, table, tmp_path, option, target, message):
    before = (path := table(2)).read_bytes()
    run = leeway("evaluate", path, option, tmp_path / target)
    assert (run.exit_code, run.stdout) == (2, "")
    assert message in run.stderr
    assert path.read_bytes() == before


def test_a_table_of_simulated_people_is_called_simulated(leeway, table):
    head, *lines = (path := table(2)).read_text().splitlines()
    path.write_text("\n".join([f"{head},simulated", *(f"{line},yes" for line in lines)]))
    run = leeway("evaluate", path, *QUICK, "--format", "json")
    assert "They are simulated" in run.stderr
    assert all(row["simulated"] for row in json.loads(run.stdout))

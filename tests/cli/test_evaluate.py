import csv
import json

import pytest
from scipy.stats import ttest_rel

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


def test_the_rows_end_at_the_most_answers_that_anyone_has(leeway, table):
    run = leeway("evaluate", table(1), "--model", "hard_matching", "--jobs", 1, "--format", "json")
    assert [row["answers"] for row in json.loads(run.stdout)] == [5, 10, 16]
    assert "No one has more than 16 answers" in run.stderr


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


def test_an_own_model_is_scored_and_each_person_and_prediction_exported(
    leeway, table, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_models.py").write_text(
        "from sklearn.linear_model import LogisticRegression\nplain = LogisticRegression()"
    )
    options = ["--model", "my_models:plain", "--export", "out", "--report", "report.html"]
    run = leeway("evaluate", table(3), *QUICK, *options)
    assert "Accuracy of tolerance minus my_models:plain" in run.stderr
    assert "my_models:plain" in (tmp_path / "report.html").read_text()
    people, predictions, differences = (
        list(csv.DictReader((tmp_path / "out" / f"{name}.csv").read_text().splitlines()))
        for name in ("scores_by_person", "held_out_predictions", "differences")
    )
    assert (len(people), len(predictions), len(differences)) == (3 * 3, 3 * 3 * 20, 3 * 4)
    accuracies = {}
    for row in people:
        own = [p for p in predictions if (p["person"], p["model"]) == (row["person"], row["model"])]
        hits = sum(one["answer"] == one["predicted"] for one in own) / len(own)
        assert float(row["accuracy"]) == pytest.approx(hits)
        accuracies.setdefault(row["model"], []).append(hits)
    first = differences[0]
    expected = ttest_rel(accuracies[first["model"]], accuracies[first["minus"]])
    assert float(first["low"]) == pytest.approx(max(expected.confidence_interval().low, -1))


def test_a_tables_own_terms_go_with_its_population(leeway, tmp_path):
    rows = [f"p{n},cooking,dish {d},{'yn'[(n + d) % 2]}" for n in range(10) for d in range(6)]
    (path := tmp_path / "a.csv").write_text("\n".join(["person,purpose,data,answer", *rows]))
    population, terms = tmp_path / "population.json", tmp_path / "terms.yaml"
    saving = ["--save-population", population, "--save-vocabulary", terms]
    leeway("evaluate", path, *QUICK, "--people", 1, "--folds", 1, *saving)
    assert "fitted on another vocabulary" in leeway("learn", "--population", population).stderr
    assert leeway("learn", "--population", population, "--vocabulary", terms).exit_code == 0

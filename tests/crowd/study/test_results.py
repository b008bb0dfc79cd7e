"""Quality, pay, the report and the exports."""

import csv
import io
import zipfile

import pytest

from leeway import Population
from leeway.crowd.pay import pay_text
from leeway.crowd.platforms import Arrival
from leeway.crowd.study import model_scores
from leeway.crowd.study.export import export
from leeway.crowd.study.rehearsal import rehearse
from leeway.crowd.study.report import study_report
from leeway.crowd.study.run import Prediction
from leeway.crowd.study.screening import FAILED_CHECK, HURRIED, Record, Screening
from leeway.datasets.answers import parse_answers

PROLIFIC = {"platform": "prolific", "completion_code": "C1", "minutes": 10}


@pytest.fixture
def take(studies):
    """Someone who says no to every request. The tolerance model says no, any other says yes."""

    def take(project, name, seconds=5, fails=0, changes=0, rates=None, stop=None):
        person = studies.people.consent(project, Arrival(name), name)
        studies.begin(person, studies.seats.preference(person), clock := 1)
        steps = studies.steps.run(person).steps
        models = {step.model for step in steps} - {None, "own"}
        made = [
            Prediction(model, request, request >= 6, "no" if model == "tolerance" else "yes")
            for model in models
            for request in {step.request for step in steps if step.phase != "check"}
        ]
        with studies.db.transaction():
            for step in steps[:stop]:
                said = "no"
                if step.phase == "check":
                    said = (
                        step.shown
                        if (fails := fails - 1) < 0
                        else {"no": "yes"}.get(step.shown, "no")
                    )
                elif step.phase == "repeat" and (changes := changes - 1) >= 0:
                    said = "maybe"
                elif step.phase == "rating":
                    studies.steps.store_predictions(person, made, clock)
                    said = next(rates) if rates else "no" if step.model == "nb" else "yes"
                studies.answer(person, step.number, said, clock := clock + seconds)
        return person

    return take


def pay_list(screening, which):
    return pay_text(screening.project.platform, which, screening.pay_rows(which))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_paid_and_analysed_are_separate(create, studies, take):
    project = create(**PROLIFIC, min_seconds=1, bonus="0,5")
    take(project, "good")
    take(project, "slipped", fails=1)
    take(project, "careless", fails=2)
    take(project, "hurried", seconds=0.5)
    take(project, "unfinished", stop=3)
    screening, failed = Screening(studies, project), FAILED_CHECK
    records = screening.records
    assert [r.excluded_because for r in records] == [
        None,
        failed,
        failed,
        "hurried",
        "still answering",
    ]
    assert pay_list(screening, "approvals") == "good\nslipped\nhurried\n"
    assert pay_list(screening, "bonuses") == "good,0.50\nhurried,0.50\n"
    assert pay_list(screening, "rejections") == "careless,failed attention checks\n"
    assert [row["participants"] for row in screening.outcomes()] == [2, 0, 1, 0, 0, 1, 1]
    assert screening.progress()[1] == {
        "stage": "learning",
        "still_answering": 1,
        "dropped_out": 0,
    }


def test_someone_who_comes_back_or_withdraws_is_reviewed_again(create, studies, take, db):
    def seen():
        return [
            (r["state"], r["answered"])
            for r in map(Record.row, Screening(studies, project).records)
        ]

    project = create(**PROLIFIC)
    away, done = take(project, "away", stop=3), take(project, "done")
    db.run("UPDATE participants SET active_at = '2001-01-01'")
    assert seen() == [("dropped out", 3), ("finished", 18)]
    studies.answer(away, 4, "no")
    studies.people.withdraw(done)
    assert seen() == [("still answering", 4), ("withdrawn", None)]


def test_one_failed_check_counts_in_a_short_study(create, studies, take):
    take(project := create(**PROLIFIC | {"minutes": 4}), "slipped", fails=1)
    assert pay_list(Screening(studies, project), "approvals") == ""


def test_too_fast_is_three_deviations_below_the_mean(create, studies, take):
    project = create(**PROLIFIC)
    for number in range(14):
        take(project, f"usual{number}", seconds=10 + number % 2)
    take(project, "fast", seconds=2)
    assert pay_list(Screening(studies, project), "rejections") == "fast,far too fast\n"


def test_two_of_three_repeats_make_someone_consistent(create, studies, take):
    blind, paper = create(**PROLIFIC), create(**PROLIFIC, name="paper", protocol="paper")
    for changes in range(4):
        take(blind, f"p{changes}", changes=changes)
        take(paper, f"p{changes}", rates=iter(["no"] * 2 + ["maybe"] * changes + ["yes"] * 3))
    for project in (blind, paper):
        assert [r.consistent for r in Screening(studies, project).records] == [
            True,
            True,
            False,
            False,
        ]


def test_the_unit_of_every_interval_is_the_participant(create, studies, take):
    project = create(**PROLIFIC, models="tolerance, nb")
    take(project, "a")
    take(project, "b")
    take(project, "c", rates=iter(["no"] * 7))
    runs, models = [*map(studies.steps.run, studies.people.of(project))], ["tolerance", "nb"]
    shares = model_scores.satisfaction(runs, models)
    assert shares == {"tolerance": [1, 1, 0], "nb": [0, 0, 0]}
    # 2/3 ± 4.303 × 0.5774 / √3, cut to what is possible
    [pair] = model_scores.differences(shares)
    assert (pair["mean"], pair["low"], pair["high"]) == (66.7, -76.8, 100)
    stacks = model_scores.matrices(runs, models)[True]
    assert model_scores.accuracies(stacks) == {"tolerance": [1, 1, 1], "nb": [0, 0, 0]}
    assert model_scores.confusion_rows(stacks)[-1]["decided_yes"] == 3 * 4
    assert [row["F1"] for row in model_scores.f1_rows(stacks)] == [None, None, 100, 0, None, 0]


def test_exports_are_pseudonymous_documented_and_teach_a_population(create, studies, take):
    terms = {"purposes": {"=1+1": None}, "data": {"@sum": None, "steps": None}}
    project = create(**PROLIFIC, vocabulary=terms)
    keys = [take(project, f"worker{n}", fails=n).key for n in (0, 1)]
    files = export(screening := Screening(studies, project))
    run = studies.steps.run(screening.records[0].person)
    assert not any(secret in "".join(files.values()) for secret in ["worker", *keys])
    assert "worker1" in export(screening, ids=True)["participants.csv"]
    assert "simulated" not in "".join(files.values())
    tables = {name: rows(text) for name, text in files.items()}
    documented = {(row["file"], row["column"]) for row in tables.pop("codebook.csv")}
    assert documented == {(name, column) for name in tables for column in tables[name][0]}
    cells = [cell for table in tables.values() for row in table for cell in row.values()]
    assert not any(cell.startswith(("=", "@", "+", "-")) for cell in cells)
    [person] = parse_answers(files["answers.csv"])
    assert person.answers == run.answers("learning", "test")
    assert person.preferences == run.preferences
    assert (
        len(parse_answers(export(Screening(studies, project, everyone=True))["answers.csv"])) == 2
    )


def test_the_researchers_pages(create, take, client):
    assert "There is no study yet" in client.get("/studies").text
    project = create(**PROLIFIC, title="<i>Pilot</i>")
    assert "No one has joined" in client.get("/studies/pilot").text
    assert "No one can be analysed" in client.get("/studies/pilot/report.html").text
    take(project, "worker1")
    assert "worker1" in client.get("/studies/pilot").text
    assert client.get("/studies/pilot/approvals.txt").text == "worker1\n"
    report = client.get("/studies/pilot/report.html").text
    assert "&lt;i&gt;Pilot" in report
    assert "imulated" not in report
    assert "http" not in report.replace("http-equiv", "").partition("base64")[0]
    assert (
        "codebook.csv"
        in zipfile.ZipFile(io.BytesIO(client.get("/studies/pilot/data.zip").data)).namelist()
    )
    assert "closed to newcomers" in client.submit("/studies/pilot/places", places="0").text
    assert client.submit("/studies/pilot/places", places="-1").status_code == 400
    assert client.get("/studies/other").status_code == 404


def test_a_study_is_created_and_its_links_are_made_on_the_page(client, guest):
    text = "{name: pilot, title: A pilot, consent: Fine, platform: personal links}"
    assert "Download their links" in client.submit("/studies", file=text).text
    links = client.submit("/studies/pilot/links", ids=" Lee, Ann\r\nNg, Ann\n\no'b@example.org\n")
    assert [row["id"] for row in rows(links.text)] == ["Lee, Ann", "Ng, Ann", "o'b@example.org"]
    for row in rows(links.text):
        assert "request 1 of" in guest().join(row["link"]).text
    for ids, problem in [("a@example.org, b@example.org", "one id a line"), ("a\nA", "twice")]:
        refused = client.submit("/studies/pilot/links", ids=ids).text
        assert problem in refused and f"{ids}</textarea>" in refused


def test_a_rehearsal_catches_the_careless_and_says_that_it_is_one(settings, db_path):
    file = settings(protocol="paper", questions=10, attention_checks=4, min_seconds=1)
    with rehearse(file, 12, jobs=1) as screening:
        records, page, files = screening.records, study_report(screening).html(), export(screening)
    assert records[3].excluded_because == FAILED_CHECK
    assert records[6].excluded_because in (FAILED_CHECK, HURRIED)
    assert records[8].excluded_because == "dropped out"
    for words in ("Simulated participants", "F1 for each answer (training)", "by consistency"):
        assert words in page
    assert "answers.csv,simulated," in files.pop("codebook.csv")
    assert all({row["simulated"] for row in rows(text)} == {"yes"} for text in files.values())
    people = parse_answers(files["answers.csv"])
    assert Population.fit(
        [(person.preferences, person.answers) for person in people], file.arms[""].vocabulary
    )
    assert not db_path.exists()

"""A database and an export of the third format, with a row in every table, open whole.

The released version made the three files from made-up data. `3-outputs.json` holds what that
version decided, shared and exported from the same database.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from released_formats import restore

from leeway import Policy, StoredAssistant
from leeway.assistant.prose_policies import ProsePolicies
from leeway.assistant.storage.export import export_person, import_person
from leeway.assistant.storage.pairing import Pairings
from leeway.common.database import Database
from leeway.crowd.study.export import export
from leeway.crowd.study.screening import Screening
from leeway.crowd.study.store import Studies
from leeway.crowd.survey.respondent import Respondent
from leeway.crowd.survey.store import Surveys
from leeway.labeling_ui.app import create_app

HERE = Path(__file__).parent
EXPORT = json.loads((HERE / "3-person.json").read_text("utf-8"))
OUTPUTS = json.loads((HERE / "3-outputs.json").read_text("utf-8"))
BY_THE_MODEL = ("model", "unsure")  # A better model may decide these differently.


@pytest.fixture
def opened(db_path):
    restore("3-everything.sql", db_path)
    return Database(db_path)


@pytest.fixture(params=["database", "export"])
def me(request, db_path):
    if request.param == "export":
        return import_person(Database(db_path), EXPORT)
    return StoredAssistant(request.getfixturevalue("opened"))


def test_the_sample_leaves_no_table_empty(db_path):
    restore("3-everything.sql", db_path)
    with closing(sqlite3.connect(db_path)) as old:
        tables = [
            name for [name] in old.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        empty = [name for name in tables if not old.execute(f"SELECT 1 FROM {name}").fetchone()]
    assert (len(tables), empty) == (32, [])


def test_rules_answers_sources_and_history_are_all_kept(me):
    today = json.loads(json.dumps(export_person(me)))
    for part in EXPORT.keys() - {"leeway_export"}:
        assert today[part] == EXPORT[part], part


def test_the_verdicts_and_their_reasons_are_the_same(me):
    decisions = me.assistant.decide_many(held.policy for held in me.sources.held())
    for decision, was in zip(decisions, OUTPUTS["decisions"], strict=True):
        policy = decision.policy
        assert (policy.service, policy.purpose) == (was["service"], was["purpose"])
        if was["rule"] in BY_THE_MODEL:
            assert decision.rule in BY_THE_MODEL and decision.verdict != "accept"
        else:
            assert (decision.verdict, decision.rule) == (was["verdict"], was["rule"])
            assert list(decision.reasons) == was["reasons"]


def test_prose_keeps_its_confirmation_its_corrections_and_its_version_before(me):
    beta, acme = map(ProsePolicies(me).report, ("Beta", "Acme"))
    assert (beta.verdict, beta.confirmed) == ("accept", True)
    assert [sentence.is_corrected for sentence in beta.sentences] == [True, True, True]
    assert (acme.verdict, acme.confirmed) == ("reject", False)
    sale = "We sell your precise location to data brokers."
    assert [worsening.quote.text for worsening in acme.changes.worse] == [sale]


def test_the_same_days_get_the_same_noise_by_the_remembered_layout(me, leeway, tmp_path):
    (meter := tmp_path / "meter.csv").write_text(OUTPUTS["meter.csv"])
    options = "--transform mask --meter Home --service Grid --purpose grid_planning"
    leeway("share", meter, *options.split(), "--out", out := tmp_path / "shared.csv")
    assert out.read_text() == OUTPUTS["shared.csv"]


def test_people_tokens_links_and_paired_browsers_still_work(opened):
    assert [answer for _, answer in StoredAssistant(opened, "Émile").assistant.answers] == ["no"]
    assert Pairings(opened).person_of("leeway_browser_sample") == StoredAssistant(opened).id
    client = create_app(opened).test_client()
    assert client.get("/?token=sample", follow_redirects=True).status_code == 200
    stall = Policy("Stall", "payment", {"name"}, 10, False).to_dict()
    headers = {"Authorization": "Bearer leeway_sample", "Idempotency-Key": "once"}
    retry = client.post("/api/v1/people/1/decide", json=stall, headers=headers)
    assert retry.json["verdict"] == "accept"
    assert client.post("/api/v1/people/1/recommend", json=stall, headers=headers).status_code == 409


def test_a_study_keeps_its_answers_and_resumes(opened):
    studies = Studies(opened)
    pilot = studies.named("pilot")
    assert export(Screening(studies, pilot))["answers.csv"] == OUTPUTS["study"]
    finished, halfway = studies.people.of(pilot)
    assert studies.steps.turn(finished) is None and studies.open_questions(halfway) is None
    assert sum(step.answer is not None for step in studies.steps.run(halfway).steps) == 2


def test_surveys_keep_their_reports_budgets_and_owners(opened):
    surveys = Surveys(opened)
    commuting, late = surveys.named("commuting"), surveys.named("late")
    assert (surveys.answered(commuting), surveys.ledger.budget().epsilon) == (2, 20)
    assert surveys.spending(commuting) == OUTPUTS["spending"]
    [person] = surveys.people.of(late)
    owner, stranger = (Respondent(surveys, person, browser) for browser in ("a" * 24, "another"))
    assert (round(owner.account().spent.epsilon), stranger.account()) == (1, None)

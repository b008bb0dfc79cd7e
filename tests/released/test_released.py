"""What users stored with a released format opens, whole, in this version."""

from released_formats import restore

from leeway import StoredAssistant
from leeway.assistant.storage.hub import Hub
from leeway.common.database import Database
from leeway.common.keys import key
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.export import export
from leeway.crowd.study.screening import Screening
from leeway.crowd.study.store import Studies
from leeway.crowd.survey.respondent import Respondent
from leeway.crowd.survey.store import Surveys
from leeway.datasets.answers import parse_answers
from leeway.sharing.releases import export_releases


def opened(name, path):
    restore(name, path)
    return Database(path)


def test_an_assistant_of_the_first_format(db_path):
    me = Hub(opened("1-assistant.sql", db_path)).person(1)
    assert not me.configure() and me.settings.caution == "careful"
    decisions = me.assistant.decide_many(request.policy for request in me.sources.held())
    assert {(d.policy.purpose, d.verdict, d.rule) for d in decisions} == {
        ("payment", "accept", "preference"),
        ("basic_ads", "reject", "hard_limit"),
        ("research", "reject", "answer"),
    }
    assert [record.id for record in me.history.records()] == [2, 1]
    assert [*me.sources.changes(me.assistant.vocabulary)] == ["name:lab"]


def test_a_study_surveys_and_a_release_of_the_first_format(db_path):
    db = opened("1-crowd.sql", db_path)
    studies, surveys = Studies(db), Surveys(db)
    files = export(Screening(studies, studies.named("pilot")))
    assert [len(person.answers) for person in parse_answers(files["answers.csv"])] == [6, 6]
    closed, running = surveys.named("commuting"), surveys.named("second")
    assert surveys.is_closed(closed) and surveys.results(closed).rows
    assert [surveys.answered(survey) for survey in (closed, running)] == [10, 1]
    assert [round(row["epsilon_spent"]) for row in surveys.spending(running)] == [9]
    returning = surveys.people.consent(running, Arrival("person1-1"), "any browser")
    (respondent := Respondent(surveys, returning, "any browser")).pick(0)
    assert respondent.may_send("one") and round(respondent.account().spent.epsilon) == 9
    assert len(export_releases(db, StoredAssistant(db).id)) == 1
    assert key(db, "owner") == "sample"


def test_a_changed_policy_and_owners_of_the_second_format(db_path):
    db = opened("2-successions-and-owners.sql", db_path)
    me, surveys = StoredAssistant(db), Surveys(db)
    [request] = me.sources.held()
    assert (request.policy.retention_days, me.assistant.decide(request.policy).rule) == (
        20,
        "unsure",  # the no was to 30 days, and no longer carries over to a milder version
    )
    [person] = surveys.people.of(surveys.named("late"))
    owner, stranger = (Respondent(surveys, person, name) for name in ("first browser", "another"))
    assert (round(owner.account().spent.epsilon), stranger.account()) == (1, None)
    assert (owner.may_send("second draw"), owner.may_send("first draw")) == (False, True)

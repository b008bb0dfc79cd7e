import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from leeway.common.database import Database
from leeway.common.errors import LeewayError, NotFoundError
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.respondent import HELD, NO_MONEY, Respondent
from leeway.crowd.survey.store import Surveys


def estimates(results):
    return {row["estimate"]: row for row in results.rows if row["figure"] == "mean"}


def test_the_ledger_adds_up_the_tables_that_were_used(broker):
    broker.answer(broker.create("first"), "r1", 0)
    spent = broker.answer(broker.create("second", noise="gaussian"), "R1", 1).account().spent
    assert spent.epsilon == pytest.approx(3 + 6, abs=0.01) and spent.epsilon <= 9
    assert (spent.delta, spent.unprotected) == (0.01, 0)


def test_no_noise_is_recorded_as_unprotected_and_saves_no_budget(broker):
    spent = broker.answer(broker.create(), "r1", 3).account().spent
    assert (spent.epsilon, spent.unprotected) == (pytest.approx(12), 3)


def test_a_budget_can_be_spent_exactly_but_not_overdrawn(broker):
    broker.surveys.ledger.set_budget(9)
    broker.answer(broker.create("first"), "r1", 1)
    second = broker.enter(broker.create("second"), "r1")
    assert [offer.affordable for offer in second.offers()] == [True, False, False, False]
    with pytest.raises(LeewayError, match="more privacy budget than you have"):
        second.pick(3)
    second.pick(0)
    second.send([0, 0, 0])
    third = broker.enter(broker.create("third"), "r1")
    assert "privacy budget" in third.refusal()
    assert "privacy budget" in broker.now(third).turned_away


def test_delta_has_a_limit_too(broker):
    broker.surveys.ledger.set_budget(delta=0.015)
    broker.answer(broker.create("first", noise="gaussian"), "r1", 0)
    assert broker.enter(broker.create("second", noise="gaussian"), "r1").refusal()
    assert not broker.enter(broker.create("third"), "r1").refusal()


def test_of_surveys_that_arrive_at_once_only_one_gets_the_last_budget(broker, db_path):
    broker.surveys.ledger.set_budget(4)
    people = [broker.enter(broker.create(f"s{n}"), "r1").participant for n in range(4)]
    start = Barrier(4)

    def pick(participant):
        respondent = Respondent(Surveys(Database(db_path)), participant, "r1")
        respondent.pick(0)
        start.wait()
        return respondent.may_send("a draw")

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(pick, people)).count(True) == 1
    assert broker.surveys.ledger.account(people[0].identity).spent.epsilon == pytest.approx(3)


def test_the_first_level_and_the_first_report_stand(broker):
    project = broker.create()
    respondent = broker.enter(project, "r1")
    respondent.pick(0)
    respondent.pick(2)
    respondent.send([1, 1, 1])
    respondent.send([0, 0, 0])
    stored = broker.surveys.responses(project)
    assert (stored.levels.tolist(), stored.reports.tolist()) == ([0], [[1, 1, 1]])
    assert broker.surveys.paid(project) == 20
    assert respondent.account().spent.epsilon == pytest.approx(3)


@pytest.mark.parametrize("reports", [[], [0, 0], [0, 2, 0], [-1, 0, 0], [0, 0, 0, 0]])
def test_a_report_that_the_table_cannot_give_is_refused(broker, reports):
    respondent = broker.enter(broker.create(), "r1")
    respondent.pick(0)
    with pytest.raises(LeewayError, match="not a whole report"):
        respondent.send(reports)
    assert broker.now(respondent).may_answer


def test_withdrawal_deletes_reports_but_keeps_the_spent_budget(broker, db_path):
    project = broker.create()
    respondent = broker.answer(project, "r1@example.org", 1)
    broker.surveys.people.withdraw(respondent.participant, forget_id=True)
    assert broker.surveys.responses(project).ids == [] and broker.surveys.paid(project) == 30
    assert not any(b"r1@" in file.read_bytes() for file in db_path.parent.glob("leeway.db*"))
    broker.surveys.delete(project)
    again = broker.enter(broker.create(), "r1@example.org")
    assert again.account().spent.epsilon == pytest.approx(6)


def test_pay_is_set_aside_and_the_survey_closes_when_it_is_spent(broker, db):
    project = broker.create(budget=0.7)
    slow, quick, late = (broker.enter(project, who) for who in ("slow", "quick", "late"))
    slow.pick(3)
    with pytest.raises(LeewayError, match="no longer pay"):
        quick.pick(1)
    quick.pick(0)
    assert late.refusal() == HELD
    quick.send([0, 0, 0])
    db.run("UPDATE responses SET held_until = 0 WHERE reports ISNULL")
    broker.answer(project, "next", 2)
    slow.send([0, 0, 0])
    assert (slow.refusal(), broker.now(slow).finished_at) == (NO_MONEY, None)
    assert not slow.may_send("a draw") and slow.account().spent.epsilon == 0
    assert broker.surveys.paid(project) == 60 and broker.surveys.is_closed(project)


def test_someone_refused_while_pay_is_held_loses_nothing_and_can_come_back(broker, db, guest):
    project = broker.create(budget=0.5, places=2)
    broker.enter(project, "slow").pick(3)
    person = guest().open(project.personal_link("", "late")).post(consent="yes")
    assert "Try again later" in person.text and broker.surveys.people.places_taken(project) == 1
    assert "Try again later" in person.post(f"{person.url}/level", level=0).text
    assert "100% left" in person.text
    db.run("UPDATE responses SET held_until = 0")
    assert "Choose your privacy" in person.open(person.url).text
    person.post(f"{person.url}/level", level=0).post(f"{person.url}/report", report=[0, 0, 0])
    assert "You have earned €0.20" in person.text


def test_a_lapsed_hold_waits_for_the_money_that_another_holds(broker, db):
    project = broker.create(budget=0.5)
    (slow := broker.enter(project, "slow")).pick(3)
    db.run("UPDATE responses SET held_until = 0")
    (other := broker.enter(project, "other")).pick(0)
    slow.send([0, 0, 0])
    assert (slow.refusal(), broker.surveys.answered(project)) == (HELD, 0)
    broker.surveys.people.withdraw(other.participant)
    slow.send([0, 0, 0])
    assert (broker.surveys.answered(project), broker.surveys.paid(project)) == (1, 50)


def test_reports_that_arrive_during_the_closing_are_paid_and_counted_or_dropped_whole(
    broker, db_path
):
    broker.crowd(project := broker.create(), 10)
    racers, start = [broker.enter(project, f"r{n}") for n in range(8)], Barrier(9)
    for racer in racers:
        racer.pick(0)

    def act(racer):
        surveys = Surveys(Database(db_path))
        start.wait()
        if racer is None:
            return surveys.close(project)
        return Respondent(surveys, racer.participant, "").send([0, 0, 0])

    with ThreadPoolExecutor(9) as pool:
        [released] = filter(None, pool.map(act, [*racers[:4], None, *racers[4:]]))
    assert released == broker.surveys.results(project)
    assert released.answered == released.rows[0]["people"] == broker.surveys.answered(project)
    assert [broker.now(racer).bonus for racer in racers] == [0.2] * 8
    assert broker.surveys.paid(project) == 18 * 20


def test_a_closed_survey_takes_no_budget_stores_no_report_and_stays_closed(broker, guest):
    project = broker.create()
    choosing, answering = broker.enter(project, "choosing"), broker.enter(project, "answering")
    answering.pick(0)
    broker.surveys.close(project)
    choosing.pick(0)
    answering.send([0, 0, 0])
    assert (choosing.refusal(), choosing.account().spent.epsilon) == ("The survey has closed.", 0)
    assert answering.account().spent.epsilon == 0
    assert (broker.now(answering).bonus, broker.surveys.responses(project).ids) == (0.2, [])
    assert "This survey has closed" in guest().open(project.personal_link("", "new")).text
    with pytest.raises(LeewayError, match="cannot be reopened"):
        broker.surveys.set_places(project, 5)


def test_the_surveyor_gets_one_release_that_never_changes(broker):
    project, surveys = broker.create(), broker.surveys
    first, *_ = broker.crowd(project, 0, 0, 10, 12)
    (late := broker.enter(project, "late")).pick(0)
    token = broker.tokens["commuting"]
    assert (surveys.for_surveyor(token).answered, surveys.for_surveyor(token).rows) == (22, [])
    released = surveys.close(project)
    assert estimates(released)["level: No privacy"]["value"] == 4
    surveys.people.withdraw(first.participant)
    late.send([0, 0, 0])
    assert broker.now(late).bonus == 0.2
    assert surveys.close(project) == surveys.for_surveyor(token) == released
    surveys.new_surveyor_link(project, "")
    with pytest.raises(NotFoundError):
        surveys.for_surveyor(token)


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ((10, 11, 0, 0), {"High": 10, "Medium": 11}),
        ((10, 11, 1, 0), {"Medium": 11}),
        ((10, 5, 5, 0), {"High": 10}),
        ((12, 0, 0, 1), {}),
    ],
)
def test_no_small_group_is_shown_or_can_be_subtracted_out(broker, sizes, shown):
    broker.crowd(project := broker.create(), *sizes)
    people = {name: row["people"] for name, row in estimates(broker.surveys.close(project)).items()}
    assert people.pop("everyone") == people.pop("everyone, as a random sample") == sum(sizes)
    assert people.pop("precision-weighted", 0) == sum(shown.values())
    assert people == {f"level: {name} privacy": size for name, size in shown.items()}


def test_too_few_answers_release_nothing(broker):
    broker.crowd(project := broker.create(), 0, 0, 0, 9)
    assert broker.surveys.close(project).rows == []


def test_a_few_true_answers_get_noise_before_release(broker):
    levels = [{"name": "a", "epsilon": 0.1, "pay": 0}, {"name": "b", "epsilon": "none", "pay": 0}]
    project = broker.create(levels=levels, questions=[{"text": "Ill?", "type": "Yes/No"}], budget=0)
    for n in range(10):
        broker.answer(project, f"p{n}", min(n, 1), [0])
    everyone = broker.surveys.close(project).rows[0]
    assert everyone["high"] - everyone["value"] == pytest.approx(1.96 * 10 / 10**0.5, rel=0.01)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"platform": "Open link"}, "no lasting id"),
        ({"platform": "sona"}, "no lasting id"),
        ({"budget": 0.3}, "less than one respondent's pay of €0.50"),
        ({"questions": [{"text": "A", "type": "choice", "options": "x, y"}]}, "give a list"),
        ({"seed": 1}, "not a setting"),
        ({"questions": []}, "at least one"),
        ({"questions": [{"text": "A", "type": "yes_no"}] * 2}, "'a' appears twice"),
        ({"questions": [{"text": "A", "type": "choice", "options": ["x"]}]}, "item 1: a choice"),
        ({"questions": [{"text": "A", "type": "rating", "scale": [0, 100]}]}, "2 to 11 points"),
        ({"questions": [{"text": n, "type": "yes_no"} for n in range(21)]}, "ask fewer"),
        ({"levels": [{"name": "a", "epsilon": None, "pay": 1}]}, "epsilon: is missing"),
        ({"levels": [{"name": "a", "epsilon": 0, "pay": 1}]}, "0.1 to 8"),
        ({"levels": [{"name": "a", "epsilon": "none", "pay": 1}]}, "must add noise"),
        ({"levels": [{"name": "a", "epsilon": 1, "pay": 0.125}]}, "two decimals"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(broker, changes, message):
    with pytest.raises(LeewayError, match=message):
        broker.create(**changes)
    assert broker.surveys.all() == []


def test_a_file_is_read_as_it_was_typed(tmp_path):
    text = SurveyFile.example.read_text("utf-8").replace("On foot, By bicycle", "Yes, NO, 1.10")
    text = text.replace("type: choice", "Type: Multiple choice").replace("0.20", '"0,20"')
    (tmp_path / "s").write_text(text.replace("rating", "rating\n    scale: [0, 10]"), "cp1252")
    file = SurveyFile.read(tmp_path / "s")
    assert file.questions[2].options[:3] == ("Yes", "NO", "1.10")
    assert (file.questions[0].answers[-1], file.money(file.levels[0].cents)) == ("10", "€0.20")


def test_a_comma_that_splits_a_value_is_named():
    text = SurveyFile.example.read_text("utf-8").replace("0.20", "0,20")
    with pytest.raises(LeewayError, match=r"levels: item 1: '20' .* put that value in quotes"):
        SurveyFile.parse(text)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("type: rating|scale: 1-3", ["1", "2", "3"]),
        ("type: rating|scale: -1 to +1", ["-1", "0", "1"]),
        ("type: Yes or no", ["Yes", "No"]),
        ("type: choice|options: [1,2,3]", ["1", "2", "3"]),
        ("type: choice|options: [Don't know, '1,000', \"0,5\"]", ["Don't know", "1,000", "0,5"]),
        ("type: choice|options: [Under 1,000, Over 2,500]", "line 8: a comma between digits"),
        ("type: choice|options: [Don't know, 0,5 l]", "line 8: a comma between digits"),
    ],
)
def test_a_question_is_read_as_it_was_meant_or_not_at_all(lines, expected):
    text = "name: a\ntitle: A\nconsent: B\nbudget: 9\nquestions:\n- text: Which?\n  "
    text += lines.replace("|", "\n  ")
    if isinstance(expected, list):
        assert SurveyFile.parse(text).questions[0].answers == expected
    else:
        with pytest.raises(LeewayError, match=expected):
            SurveyFile.parse(text)
    with pytest.raises(LeewayError, match="line 6: # starts a comment"):
        SurveyFile.parse(text.replace("Which?", "Your #1 reason?"))


def test_the_commands_run_a_survey_from_file_to_report(broker, leeway, tmp_path, db_path):
    def rows(*words):
        return json.loads(leeway("survey", *words, "--format", "json").stdout)

    text = leeway("survey", "example").stdout
    assert text == SurveyFile.example.read_text("utf-8")
    (path := tmp_path / "s.yaml").write_text(text.replace("On foot", "<b>$^$</b>"), "utf-8")
    token = rows("create", path)[0]["surveyor_link"].rpartition("/")[2]
    assert not any(token.encode() in file.read_bytes() for file in tmp_path.glob("leeway.db*"))
    broker.crowd(broker.surveys.named("commuting"), 10, 0, 0, 10)
    assert rows("status", "commuting")[0]["paid"] == "€7.00"
    assert "Provisional" in leeway("survey", "report", "commuting").stderr
    assert "person3-0,0.50\n" in leeway("survey", "pay", "commuting").stdout
    assert rows("ledger", "commuting")[-1]["unprotected_answers"] == 3
    assert rows("budget", "--epsilon", 30) == [
        {"epsilon": 30, "delta": 0.05, "people": 20, "ever_unprotected": 10}
    ]
    leeway("survey", "close", "commuting", "--yes")
    assert broker.surveys.for_surveyor(token).rows == rows("report", "commuting") != []
    leeway("survey", "report", "commuting", "--out", tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "precision-weighted" in report and "&lt;b&gt;" in report
    assert "Provisional" not in report and "person3" not in report

    second = broker.create("second")
    (path := tmp_path / "new.csv").write_text("Name;ID\nNew;new@example.org\n")
    assert "new@example.org" in [row["id"] for row in rows("choose", "second", "--newcomers", path)]
    assert len(rows("choose", "second", "--most", 5, "--invite")) == 5
    assert broker.enter(second, "stranger").refusal()

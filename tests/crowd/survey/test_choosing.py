import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.crowd.survey.choosing import Costs, History, choose, learn_history
from leeway.crowd.survey.ledger import Loss
from leeway.crowd.survey.panel import choose_respondents, invite, read_ids

RATING = [{"text": "How good?", "type": "rating"}]


@given(st.integers(0, 1000), st.floats(0, 1), st.floats(0, 30))
def test_each_pick_has_the_best_gain_per_cost_within_the_limits(seed, alpha, money):
    rng = np.random.default_rng(seed)
    history = History(rng.normal(0, 0.2, 25), rng.uniform(0.05, 1, 25))
    costs = Costs(rng.uniform(0.5, 2, 25), rng.uniform(0.05, 1.3, 25))
    chosen = choose(history, costs, money, alpha).tolist()
    assert len(set(chosen)) == len(chosen)
    for turn in range(1, len(chosen) + 1):
        group = chosen[:turn]
        left = money - costs.pay[group].sum()
        assert left >= -1e-6 and costs.depletion[group[-1]] <= 1
        betas = {
            person: (history.rmse(group) - history.rmse([*group, person]))
            / ((1 - alpha) * costs.pay[person] / money + alpha * costs.depletion[person])
            for person in set(range(25)) - set(group)
            if costs.pay[person] <= left and costs.depletion[person] <= 1
        }
        assert bool(betas) == (turn < len(chosen))
        if betas and max(betas.values()) > 0:
            assert chosen[turn] == max(betas, key=betas.get)


def test_alpha_trades_money_against_privacy():
    history = History(np.zeros(2), np.ones(2))
    costs = Costs(pay=np.array([1.0, 2]), depletion=np.array([0.9, 0.1]))
    assert [choose(history, costs, 5, alpha, 1)[0] for alpha in (0, 1)] == [0, 1]


def test_a_short_or_noisy_record_moves_a_history_less():
    people = np.repeat([0, 1, 2, 3], [50, 2, 50, 100])
    errors, noises = np.where(people < 3, 0.3, -0.15), np.where(people == 2, 0.5, 0)
    long, short, noisy, _, newcomer = learn_history(people, errors, noises, np.zeros(5, int)).bias
    assert 0.3 > long > max(short, noisy) and min(short, noisy) > newcomer


def test_past_reports_decide_who_is_asked(broker):
    for name in ("first", "second", "third"):
        past = broker.create(name, questions=RATING)
        for n in range(12):
            last = broker.answer(past, f"p{n}", 3, [2 if n < 4 else 4 * (n % 2)])
    broker.surveys.people.withdraw(last.participant)
    broker.surveys.ledger.charge(broker.surveys.people.identity(past, "p0"), Loss(7.5))
    project = broker.create(questions=RATING)
    choice = choose_respondents(broker.surveys, project, most=3)
    assert {row["id"] for row in choice.rows} == {"p1", "p2", "p3"}
    assert choice.cents == 150

    invite(broker.surveys, project, ["P1"])
    assert not broker.enter(project, "p1").refusal()
    assert "only some people" in (left_out := broker.enter(project, "p5")).refusal()
    invite(broker.surveys, project, ["p5"])
    assert not left_out.refusal()


def test_those_who_joined_or_cannot_afford_it_are_not_chosen(broker):
    broker.surveys.ledger.set_budget(6)
    past, project = broker.create("past"), broker.create()
    for who, level in (("exact", 0), ("spent", 1), ("joined", 0)):
        broker.answer(past, who, level)
    broker.enter(project, "joined")
    choice = choose_respondents(broker.surveys, project, newcomers=["new", "Spent"])
    levels = {row["id"]: row["expected_level"] for row in choice.rows}
    assert (levels, choice.candidates) == ({"exact": "High privacy", "new": "Medium privacy"}, 3)


def test_ids_are_read_from_a_platforms_export_and_a_bad_one_is_placed(tmp_path):
    path = tmp_path / "ids.csv"
    path.write_text("Pilot\n\nSubmission id;Participant id\ns1; 007 \n;\ns2;ab\n", "utf-16")
    assert read_ids(path) == ["007", "ab"]
    path.write_text("Email,ID\na@example.org,a\nb@example.org,\n")
    with pytest.raises(LeewayError, match=r"ids\.csv: line 3: '' is no id"):
        read_ids(path)


def test_newcomers_are_chosen_within_the_money(broker):
    project = broker.create(budget=1)
    with pytest.raises(LeewayError, match="no one to choose from"):
        choose_respondents(broker.surveys, project)
    choice = choose_respondents(broker.surveys, project, newcomers="abcdef")
    assert (len(choice.rows), choice.cents) == (3, 90)

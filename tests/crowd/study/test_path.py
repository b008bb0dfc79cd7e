"""From the instructions to the last page."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.predicting import predict
from leeway.crowd.study.protocol import assigned_preference, plan, seat_at

BASICS = {"name": "a", "title": "A", "consent": "Yes?"}


def steps_of(place=0, **changes):
    file = StudyFile.of(BASICS | changes)
    seat = seat_at(file, place)
    return plan(file, seat, [assigned_preference(file, seat)])


def only_run(studies, project):
    [person] = studies.people.of(project)
    return studies.steps.run(person)


def test_the_papers_protocol():
    steps = steps_of(protocol="paper")
    assert [step.phase for step in steps] == ["learning"] * 50 + ["rating"] * 15
    assert [step.model for step in steps[50:]] == ["svm"] * 4 + ["nb"] * 4 + ["rf"] * 4 + [
        "own"
    ] * 3
    assert all(30 <= step.policy.retention_days <= 365 for step in steps)


def test_the_default_protocol_adds_a_model_shuffles_and_asks_first():
    steps = steps_of()
    assert Counter(step.phase for step in steps[:71]) == Counter(
        learning=50, check=2, test=16, repeat=3
    )
    assert Counter(s.model for s in steps[71:]) == Counter(tolerance=4, svm=4, nb=4, rf=4, own=3)
    assert [step.model for step in steps] != [step.model for step in steps_of(place=1)]
    assert steps == steps_of() != steps_of(seed=1)


@given(
    st.integers(5, 30), st.integers(0, 5), st.integers(0, 5), st.sampled_from(["paper", "blind"])
)
def test_no_model_is_rated_on_what_it_learned(questions, repeats, checks, protocol):
    changes = {
        "questions": questions,
        "repeats": repeats,
        "attention_checks": checks,
        "protocol": protocol,
    }
    arm, steps = StudyFile.of(BASICS | changes).arms[""], steps_of(**changes)
    learned = {step.policy for step in steps if step.phase == "learning"}
    assert len(learned) == questions
    assert len(steps) == arm.asked + arm.ratings
    assert all(step.phase == "rating" for step in steps[arm.asked :])
    assert all((s.policy in learned) == (s.model == "own") for s in steps if s.phase == "rating")


def test_a_late_or_repeated_form_changes_nothing(create, studies, guest):
    project = create(attention_checks=0)
    person = guest().join(project.link("")).answer(said="no")
    for step in ("1", "3", "13", "0", "x", "9" * 30):
        assert "request 2 of" in person.post(answer="yes", step=step).text
    assert "request 2 of" in person.post(f"{person.url}/begin").text
    assert person.post(answer="perhaps").status == 400
    assert [step.answer for step in only_run(studies, project).answered()] == ["no"]


def test_racing_tabs_store_one_answer(create, studies):
    person = studies.people.consent(project := create(), Arrival(), "browser")
    studies.begin(person, studies.seats.preference(person))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda said: studies.answer(person, 1, said), ["yes", "no"] * 8))
    assert len(only_run(studies, project).answered()) == 1


def test_no_rating_is_taken_before_the_decision_exists(create, studies):
    person = studies.people.consent(project := create(), Arrival(), "browser")
    studies.begin(person, studies.seats.preference(person))
    for number in range(1, 30):
        studies.answer(person, number, "no")
    assert studies.steps.turn(person).waiting
    assert not studies.steps.run(person).answered("rating")
    made = predict(project.file, studies.steps.run(person))
    studies.people.withdraw(person)
    studies.steps.store_predictions(person, made)
    assert studies.steps.run(person) is None


def test_test_answers_do_not_reach_the_models(create, studies):
    project, made = create(attention_checks=0), []
    for later in ("yes", "no"):
        person = studies.people.consent(project, Arrival(), later)
        studies.begin(person, studies.seats.preference(person))
        for number in range(1, 12):
            studies.answer(person, number, "maybe" if number <= 6 else later)
        made.append(predict(project.file, studies.steps.run(person)))
        studies.people.remove(person)
    assert made[0] == made[1]


@pytest.mark.parametrize(("protocol", "named"), [("blind", False), ("paper", True)])
def test_only_the_papers_protocol_names_the_model(create, guest, protocol, named):
    project = create(protocol=protocol)
    person, pages = guest().join(project.link("")), ""
    while person.url.startswith("/study/"):
        pages += person.text
        person.answer()
    assert "Are you satisfied" in pages
    assert ("tolerance" in pages) == ("earlier decision" in pages) == named


def test_a_stated_preference_in_the_studys_own_terms(create, studies, guest):
    terms = {"purposes": {"care": None, "ads": None}, "data": {"weight": None, "steps": None}}
    project = create(preference="stated", vocabulary=terms)
    person = guest().join(project.link(""))
    assert (person.status, "how long the data may be kept" in person.text) == (400, True)
    person.post(purpose="care", data="weight", retention_days="2 weeks").finish()
    run = only_run(studies, project)
    assert (run.preferences[0].data, run.preferences[0].retention_days) == ({"weight"}, 14)
    assert {step.policy.purpose for step in run.steps} == {"care", "ads"}

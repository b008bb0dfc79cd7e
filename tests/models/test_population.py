import gc
import json
import random
import weakref

import numpy as np
import pytest

from leeway import Assistant, Policy, Population, Vocabulary
from leeway.common.errors import LeewayError

WORDS = Vocabulary({"care": None, "ads": None}, {"pulse": None, "steps": None, "diary": None})
POLICIES = [
    Policy("Acme", purpose, {kind}, days, False)
    for purpose in WORDS.purposes
    for kind in WORDS.data
    for days in (10, 100)
]


@pytest.fixture(scope="module")
def population():
    """Nobody shares their diary. Half mind advertising. One person alone met "Secret clinic"."""
    rng = random.Random(0)

    def answers(minds_ads):
        return [
            (p, "no" if "diary" in p.data or (minds_ads and p.purpose == "ads") else "yes")
            for p in rng.sample(POLICIES, 9)
        ]

    loner = [(Policy("Secret clinic", "care", {"pulse"}), "yes")]
    return Population.fit([([], answers(n % 2)) for n in range(16)] + [([], loner)], WORDS)


def chance_of_yes(population, policies, answers=()):
    me = Assistant(vocabulary=WORDS, population=population)
    for policy, answer in answers:
        me.learn(policy, answer)
    return np.array([decision.probabilities["yes"] for decision in me.decide_many(policies)])


def test_a_newcomer_starts_from_what_others_agree_on(population):
    diary, pulse = (Policy("Acme", "care", {kind}, 10, False) for kind in ("diary", "pulse"))
    assert chance_of_yes(population, [diary]) < 0.4
    assert chance_of_yes(population, [pulse]) > 0.65


def test_one_answer_settles_what_others_differ_on(population):
    asked, other = (Policy("Acme", "ads", {kind}, 10, False) for kind in ("pulse", "steps"))
    assert chance_of_yes(population, [other], [(asked, "yes")]) > 0.7
    assert chance_of_yes(population, [other], [(asked, "no")]) < 0.3


def test_a_saved_population_gives_the_same_chances_and_names_no_one(population, tmp_path):
    population.save(path := tmp_path / "people.json")
    assert "secret" not in path.read_text().casefold()
    loaded = Population.load(path)
    assert np.array_equal(chance_of_yes(loaded, POLICIES), chance_of_yes(population, POLICIES))


@pytest.mark.parametrize("row", [None, "x", [1], [0, -1], [float("nan"), 1], [1e300, 1], {}])
def test_a_damaged_file_is_refused(tmp_path, row):
    plain = Population().to_dict()
    plain["features"]["base"] = row
    (path := tmp_path / "people.json").write_text(json.dumps(plain))
    with pytest.raises(LeewayError, match=r"people\.json"):
        Population.load(path)


@pytest.mark.parametrize("plain", [[], {}, {**Population().to_dict(), "features": {}}])
def test_other_data_is_no_population(plain):
    with pytest.raises(LeewayError, match="fit and save it again"):
        Population.from_dict(plain)


def test_bad_input_to_fit_is_named():
    with pytest.raises(LeewayError, match="at least one person"):
        Population.fit([([], [])], WORDS)
    with pytest.raises(LeewayError, match="yes, maybe or no"):
        Population.fit([([], [(POLICIES[0], "perhaps")])], WORDS)


def test_the_built_in_population_is_sound_and_only_for_the_built_in_vocabulary():
    built_in = Population.default(Vocabulary.from_dict(Vocabulary.built_in().to_dict())).to_dict()
    assert "data:genetic_data" in Population.from_dict(built_in).to_dict()["features"]
    assert Population.default(WORDS).to_dict() == Population().to_dict()


def test_no_cache_keeps_a_persons_population(population):
    own = Population.from_dict(population.to_dict())
    assistant = Assistant(vocabulary=WORDS, population=own)
    assistant.learn(POLICIES[0], "no")
    assert assistant.decide(POLICIES[-1]).probabilities
    prior = weakref.ref(own.prior)
    del assistant, own
    gc.collect()
    assert prior() is None

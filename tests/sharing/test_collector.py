import numpy as np
import pytest

from leeway.datasets.readings import sample_crowd
from leeway.sharing.crowd import Crowd
from leeway.sharing.rewards.collector import Collection, respond
from leeway.sharing.rewards.curves import RAW_PREMIUM

LEVELS = np.tile([1, 2, 3, 4, 5], 12)


@pytest.fixture(scope="module")
def collection():
    return Collection(Crowd.of(sample_crowd(60, 5)), LEVELS)


def test_coarser_levels_cost_accuracy_and_errors_cancel_in_a_crowd(collection):
    by_level, by_size = collection.by_level(), collection.by_size()
    errors = [found["global_error"] for found in by_level.values()]
    assert errors == sorted(errors) and errors[0] == pytest.approx(0)
    assert by_level[5]["entropy"] == by_level[5]["diversity"] == 0
    assert by_size[1]["global_error"] == pytest.approx(by_size[1]["local_error"])
    assert by_size[60]["global_error"] < by_size[60]["local_error"]


def test_people_keep_their_levels_under_the_usual_curve_and_open_up_under_a_steeper_one():
    assert (respond(LEVELS, RAW_PREMIUM, 2) == LEVELS).all()
    steeper = respond(LEVELS, 5, 2)
    assert (steeper <= LEVELS).all() and steeper.mean() < LEVELS.mean()


def test_the_curve_follows_the_wanted_accuracy(collection):
    now = collection.by_size()[60]["global_error"]
    strict, lax = (collection.adjust(it, 2).flattest for it in (now / 2, now * 1.5))
    assert strict.overall_error <= now / 2
    assert 1 <= lax.premium < RAW_PREMIUM < strict.premium
    assert collection.adjust(now / 2, 0).flattest is None

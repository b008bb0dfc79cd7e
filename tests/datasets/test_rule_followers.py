from collections import Counter

import pytest

from leeway.datasets.requests import synthetic_requests
from leeway.datasets.rule_followers import KINDS

REQUESTS = synthetic_requests(200, seed=1)


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_says_yes_and_no_and_now_and_then_slips(kind):
    people = [kind(seed) for seed in range(6)]
    views = Counter(person.view(policy) for person in people for policy in REQUESTS)
    assert min(views["yes"], views["no"]) > 0.15 * views.total()
    assert ("maybe" in views) == (kind.kind == "hesitant")
    slips = sum(one.view(policy) != one.answer(policy) for one in people for policy in REQUESTS)
    assert 0 < slips < 1.2 * kind.slips * views.total()


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_person(kind):
    first, again, other = (list(map(kind(seed).answer, REQUESTS)) for seed in (0, 0, 1))
    assert first == again != other

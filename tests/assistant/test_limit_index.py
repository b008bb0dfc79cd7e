import random

from leeway import Assistant, HardLimit, Policy, Vocabulary
from leeway.policies import breaks

NAMED = [None, "Acme", "ACMÉ", "acme.com", "https://www.acme.com/privacy", "tcf:7", "Other"]
SERVICES = [
    {"service": "Ac\u200bme"},
    {"service": "Shop", "service_id": "acme.com"},
    {"service": "acme.com"},
    {"service": "Vendor", "source_id": "7"},
    {"service": "Vendor", "source_id": "7", "service_id": "tcf:7"},
    {},
]
PURPOSES = ["advertising", "personalised_ads", "payment"]


def test_the_index_finds_just_the_limits_that_a_policy_breaks():
    draw, vocabulary, broken = random.Random(0), Vocabulary.built_in(), 0
    for _ in range(20):
        limits = [
            HardLimit("location", draw.choice([None, *PURPOSES]), service=draw.choice(NAMED))
            for _ in range(5)
        ]
        assistant = Assistant(limits=limits)
        for service in SERVICES:
            for purpose in PURPOSES:
                policy = Policy(purpose=purpose, data={"precise_location"}, **service)
                expected = [limit for limit in limits if breaks(policy, limit, vocabulary)]
                assert assistant.broken_limits(policy) == expected
                broken += any(limit.service for limit in expected)
    assert broken > 50

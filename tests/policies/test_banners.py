import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.policies import Vocabulary
from leeway.policies.banners import Category, category_policies


def purposes(names, description=""):
    return {policy.purpose for policy in category_policies(Category(names, description))}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["analytics", "Performance and Analytics cookies"], {"analytics"}),
        (["c2", "Statistiques"], {"analytics"}),
        (["statistics", "Help us improve"], {"analytics"}),
        (["ad_storage"], {"advertising"}),
        (["adUserData"], {"advertising"}),
        (["Publicité"], {"advertising"}),
        (["functionality"], {"app_functionality"}),
        (["analytics, marketing"], {"analytics", "advertising"}),
        (["functional", "Targeting cookies"], {"app_functionality", "advertising"}),
        (["Personalised ads"], {"personalisation", "advertising"}),
        (["video"], {"app_functionality", "cross_app_tracking"}),
        (["Sale of personal data"], {"data_sale"}),
        (["analytics", "Analytics and more"], set()),
        (["analytics, fingerprinting"], set()),
        (["other"], set()),
        (["loads"], set()),
        ([], set()),
    ],
)
def test_a_category_stands_for_all_that_its_names_say(names, expected):
    assert purposes(names) == expected


def test_a_description_adds_purposes_but_names_none():
    assert purposes(["analytics"], "We also pick ads for you.") == {"analytics", "advertising"}
    assert purposes(["analytics"], "Our support team reads the counts.") == {"analytics"}
    assert purposes(["extras"], "Only statistics.") == set()


WORDS = ["ads", "analytics", "chat", "functional", "personalised", "security", "sell", "video", "x"]
phrases = st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=4).map(" ".join)


@given(st.lists(phrases, max_size=3), phrases)
def test_policies_state_only_a_known_purpose_and_no_text_lessens_them(names, description):
    assert purposes(names) <= purposes(names, description)
    for policy in category_policies(Category(names, description)):
        assert policy.purpose in Vocabulary.built_in().purposes
        assert (policy.data, policy.retention_days, policy.third_party) == (None, None, None)

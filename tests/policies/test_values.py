import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import HardLimit, LeewayError, Policy, Preference, Vocabulary
from leeway.policies import satisfies
from leeway.policies.stated import preference_from_fields, presets
from leeway.policies.wording import duration

WORDS = Vocabulary.built_in()


@given(
    st.builds(
        Policy,
        st.text(),
        st.text(),
        st.none() | st.sets(st.text()),
        st.none() | st.floats(min_value=0),
        st.none() | st.booleans(),
        st.dictionaries(st.text(), st.text(), max_size=2),
        st.integers(1, 5),
        st.floats(0, 1e6),
    )
)
def test_a_policy_survives_json(policy):
    assert Policy.from_dict(json.loads(json.dumps(policy.to_dict(), allow_nan=False))) == policy


@pytest.mark.parametrize(
    "field",
    [
        {"retention_days": -1},
        {"retention_days": math.nan},
        {"retention_days": "30"},
        {"third_party": "no"},
        {"level": 0},
        {"reward": math.inf},
        {"data": 3},
        {"service": None},
    ],
)
def test_a_bad_field_is_named(field):
    with pytest.raises(LeewayError, match=next(iter(field))):
        Policy(**field)


def test_an_empty_limit_or_preference_is_refused():
    with pytest.raises(LeewayError):
        HardLimit()
    with pytest.raises(LeewayError):
        HardLimit(data="location", retention_days=math.inf)
    with pytest.raises(LeewayError):
        Preference("research", set(), 30, False)


def test_the_built_in_vocabulary():
    assert len(WORDS.purposes) >= 12 and len(WORDS.data) >= 30
    assert WORDS.purposes.path("treatment") == ("treatment", "medical")
    assert "electricity_usage" in WORDS.readings and "weight" not in WORDS.readings
    assert set(WORDS.labels) == {*WORDS.purposes, *WORDS.data}
    assert not set(WORDS.purposes) & set(WORDS.data)
    assert Vocabulary.from_dict(WORDS.to_dict()).to_dict() == WORDS.to_dict()


@pytest.mark.parametrize(
    ("text", "days"),
    [("30", 30), ("Up to six months", 180), ("1 year and 6 months", 545), ("P1Y", 365)]
    + [("session", 0), ("for ever", math.inf)]
    + [(text, None) for text in ("30 days after I close my account", "1-2 years", "until June")],
)
def test_a_stated_time_is_never_read_longer_than_meant(text, days):
    fields = {"purpose": "payment", "data": "name", "retention_days": text}
    if days is None:
        with pytest.raises(LeewayError, match="give one time"):
            preference_from_fields(fields)
    else:
        assert preference_from_fields(fields).retention_days == days


def test_presets_use_known_terms():
    found = presets(WORDS)
    assert len(found) == 3
    for preset in found.values():
        for wish in preset.preferences:
            WORDS.require(wish.purpose, wish.data)


@pytest.mark.parametrize(
    ("tree", "cause"), [({"a": "b"}, "not a term"), ({"a": "b", "b": "a"}, "own ancestor")]
)
def test_a_broken_tree_is_refused(tree, cause):
    with pytest.raises(LeewayError, match=cause):
        Vocabulary(tree, {"x": None})


@pytest.mark.parametrize(("term", "level"), [("Electricity Usage", None), ("steam", 3)])
def test_levels_hold_in_a_vocabulary_that_marks_no_readings(term, level):
    words = Vocabulary({"energy": None}, {term: None})
    wish = Preference("energy", {term}, 30, False, level=level)
    assert not satisfies(Policy("Grid", "energy", {term}, 30, False), wish, words)


def test_durations_read_as_people_say_them():
    days = [0, 0.5, 1, 30, 45, 90, 100, 180, 365, 397, 730, 4320, math.inf]
    assert [*map(duration, days)] == [
        *("one session", "12 hours", "1 day", "30 days", "45 days", "3 months", "100 days"),
        *("6 months", "1 year", "397 days", "2 years", "11.8 years", "for ever"),
    ]


def test_a_vocabulary_as_people_type_it(tmp_path):
    text = "Purposes: [care, ads]\nData:\n  q:\n  r:\n  flow: {Reading: yes, Reveals: 'q, r'}"
    (path := tmp_path / "words.yaml").write_text(text)
    words = Vocabulary.load(path)
    assert [*words.purposes] == ["care", "ads"]
    assert (words.readings, words.reveals["flow"]) == ({"flow"}, {"q", "r"})

"""Joining, correcting and comparing, on statements that are given, so that no model takes part."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.policies.prose import Statement
from leeway.policies.prose.changes import compare_versions
from leeway.policies.prose.choices import find_choices, opt_out_for
from leeway.policies.prose.corrections import Correction, corrected, sentence_id
from leeway.policies.prose.files import read_document
from leeway.policies.prose.joining import ASSUMED_LINK, join_statements
from leeway.policies.prose.policy_text import PolicyText
from leeway.policies.prose.sentences import split_sentences
from leeway.policies.reading import read_file

SAYS = {
    "We collect your location and heart rate.": {"data": {"location", "heart_beat"}},
    "We use your email to bill you.": {"data": {"email_address"}, "purposes": {"billing"}},
    "We use your email for ads.": {"data": {"email_address"}, "purposes": {"advertising"}},
    "We use your data for ads.": {"purposes": {"advertising"}},
    "Your data helps us to choose ads.": {"purposes": {"advertising"}},
    "We never use health data for ads.": {
        "data": {"health"},
        "purposes": {"advertising"},
        "denied": True,
    },
    "We share your data with no one.": {"third_party": True, "denied": True},
    "We share your location.": {"data": {"location"}, "third_party": True},
    "We never collect your precise location.": {"data": {"precise_location"}, "denied": True},
    "We keep your data as long as we need it.": None,
    "Backups last for 7 days.": {"retention_days": 7},
    "We keep your data for 30 days.": {"retention_days": 30},
    "We keep your data for 90 days.": {"retention_days": 90},
    "We keep your location for ever.": {"data": {"location"}, "retention_days": math.inf},
    "Thank you for reading this far.": None,
}
COLLECT, BILL, EMAIL_ADS, ADS, ADS_TOO, NO_HEALTH_ADS, NO_ONE, SHARE, *_ = SAYS
NO_GPS, OPEN_ENDED, BACKUPS, MONTH, QUARTER, FOR_EVER, THANKS = list(SAYS)[-7:]


def policy_of(*sentences):
    text = "\n\n".join(sentences)
    statements = []
    for sentence in filter(SAYS.get, sentences):
        says = {k: frozenset(v) if isinstance(v, set) else v for k, v in SAYS[sentence].items()}
        start = text.index(sentence)
        statements.append(Statement(start, start + len(sentence), **says))
    return PolicyText(text, tuple(statements))


def joined(*sentences):
    policy = policy_of(*sentences)
    return {one.purpose: one for one in join_statements(policy.text, policy.statements)}


def test_a_link_that_one_sentence_states_is_not_assumed():
    billing = joined(COLLECT, BILL)["billing"]
    assert (billing.data, billing.unconfirmed) == ({"email_address"}, True)
    assert [quote.text for quote in billing.details.quotes] == [BILL]
    assert not billing.details.assumed


def test_a_purpose_without_data_is_assumed_to_use_all_of_it():
    ads = joined(COLLECT, BILL, ADS)["advertising"]
    assert ads.data == {"location", "heart_beat", "email_address"}
    assert ads.details.assumed and ASSUMED_LINK in ads.details.remarks
    assert {quote.text for quote in ads.details.quotes} == {COLLECT, BILL, ADS}


def test_a_denial_takes_its_data_out_of_an_assumed_link():
    policies = joined(COLLECT, ADS, NO_HEALTH_ADS)
    assert policies["advertising"].data == {"location"}
    assert policies["not_stated"].data == {"heart_beat"}


def test_sharing_with_no_one_holds_only_if_nothing_contradicts_it():
    assert joined(BILL, NO_ONE)["billing"].third_party is False
    assert joined(BILL, NO_ONE, SHARE)["billing"].third_party is None


def test_the_longest_time_that_may_apply_counts():
    assert joined(BILL, MONTH, QUARTER)["billing"].retention_days == 90
    assert joined(BILL, FOR_EVER)["billing"].retention_days is None
    policies = joined(COLLECT, BILL, ADS, MONTH, FOR_EVER)
    assert policies["billing"].retention_days == 30
    assert policies["advertising"].retention_days == math.inf


def test_a_time_for_something_narrow_is_not_assumed_for_everything():
    assert joined(BILL, BACKUPS)["billing"].retention_days is None
    assert joined(BILL, MONTH, OPEN_ENDED)["billing"].retention_days is None


def test_a_denial_narrows_a_broad_term():
    assert joined(COLLECT, NO_GPS)["not_stated"].data == {"coarse_location", "heart_beat"}


@given(st.lists(st.sampled_from([one for one in SAYS if one != NO_GPS]), unique=True))
def test_joining_loses_no_term_and_quotes_the_text(sentences):
    policy = policy_of(*sentences)
    policies = join_statements(policy.text, policy.statements)
    terms = {term for one in policies for term in (one.purpose, *(one.data or ()))}
    assert all(one.denied or one.purposes | one.data <= terms for one in policy.statements)
    for one in policies:
        assert one.unconfirmed and one.details.quotes
        assert all(policy.text[q.start : q.end] == q.text for q in one.details.quotes)


def test_a_correction_follows_its_sentence_into_a_later_version():
    first = policy_of(ADS, THANKS)
    ads, thanks = map(sentence_id, first.sentences)
    corrections = {ads: Correction(), thanks: Correction(purposes={"data_sale"})}
    later = corrected(policy_of(THANKS, BILL, ADS), corrections)
    assert [one.purposes for one in later.statements] == [{"data_sale"}, {"billing"}]
    assert later.statements[0].third_party


def test_a_list_item_under_another_lead_in_is_another_sentence():
    def item(text):
        return sentence_id(split_sentences(text)[-1])

    assert item("We collect:\n- your location") == item("We  collect:\n\n* **Your location**;")
    assert item("We collect:\n- your location") != item("We never collect:\n- your location")


def test_a_correction_with_a_misspelt_term_is_refused():
    with pytest.raises(LeewayError, match="did you mean advertising"):
        Correction(purposes={"advertizing"})


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ([BILL], [BILL, ADS], [("It now uses data for advertising.", ADS)]),
        ([BILL, ADS], [BILL, ADS_TOO, THANKS], []),
        ([BILL, ADS], [BILL, ADS, EMAIL_ADS], []),
        ([BILL, ADS], [BILL], []),
        ([COLLECT], [COLLECT, SHARE], [("It now passes your location to other companies.", SHARE)]),
        ([BILL, MONTH], [BILL, QUARTER], [("It now keeps data for 3 months.", QUARTER)]),
        ([BILL, QUARTER], [BILL, MONTH], []),
        ([BILL, MONTH], [BILL], [("It no longer says how long it keeps this.", MONTH)]),
        ([BILL, NO_ONE], [BILL], [("It dropped a promise.", NO_ONE)]),
    ],
)
def test_a_new_version_tells_what_got_worse(old, new, expected):
    changes = compare_versions(policy_of(*old), policy_of(*new))
    assert changes.changed
    assert [(one.summary, one.quote.text) for one in changes.worse] == expected


def test_a_decimal_point_is_not_layout():
    policy = policy_of(BILL)
    versions = [replace(policy, text=f"{BILL} For {years} years.") for years in ("1.5", "15")]
    assert compare_versions(*versions).changed


# The pairs whose words are the same, apart from letter case and the targets of links.
SAME_WORDS = """couchsurfing grammarly hide-me-vpn mediafire meet-jit-si persumi pixiv the-mirror
    the-new-york-times the-reach-group twitch usa-gov wikipedia wordpress-com"""


def test_real_versions_that_differ_only_in_layout_report_no_change(shared):
    unchanged = set()
    for path in (shared / "prose/earlier").iterdir():
        old, new = read_file(path), read_file(shared / "prose/policies" / path.name)
        if not old.unnamed:  # A text that names no service is known only by its content.
            assert old.by_source().keys() == new.by_source().keys()
        if not compare_versions(PolicyText.of(old), PolicyText.of(new)).changed:
            unchanged.add(path.stem)
    assert unchanged == set(SAME_WORDS.split())


def test_ways_to_opt_out_and_to_delete_come_with_their_links():
    document = read_document(b"""<html><p>We delete your data after a year.
        <p>You cannot opt out of service messages.
        <p>You can opt out of the sale of your data. <a href="https://a.example/no">Click here</a>.
        <p>You can opt out of ads <a href="javascript:stop()">here</a>.
        <p>To delete your account, write to privacy@a.example.""")
    choices = find_choices(document, split_sentences(document.text))
    assert [(choice.kind, choice.links) for choice in choices] == [
        ("opt_out", ("https://a.example/no",)),
        ("delete", ("mailto:privacy@a.example",)),
        ("opt_out", ()),
    ]
    assert opt_out_for(choices, [("personalised_ads", "advertising")]) == choices[2]
    assert opt_out_for(choices, [("analytics",)]) is None

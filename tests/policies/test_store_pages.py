"""A store's page gives the policies that the developer's own file gives."""

import html
import plistlib
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.policies import Vocabulary
from leeway.policies.formats.base import mapping
from leeway.policies.formats.store_page import NAMES
from leeway.policies.reading import read_content

SAMPLES = Path(__file__).parent / "samples"
APPLE, PLAY = ((SAMPLES / f"{name}_store.txt").read_text("utf-8") for name in ("app", "play"))
TABLES = yaml.safe_load(NAMES.read_text("utf-8"))
TYPE = "NSPrivacyCollectedDataType"
APPLE_SUMMARY = """What’s New
Contacts
App Privacy
The developer, Example Apps Ltd, indicated that the app’s privacy practices may include handling \
of data as described below. For more information, see the developer’s privacy policy .
Data Used to Track You
The following data may be used to track you across apps and websites owned by other companies:
Identifiers
Data Linked to You
The following data may be collected and linked to your identity:
Health & Fitness
Contact Info
Search History
Identifiers
Privacy practices may vary, for example, based on the features you use or your age. Learn More
Information
Location
This app may use your location even when it isn’t open.
"""
PLAY_SUMMARY = """Data safety
Safety starts with understanding how developers collect and share your data.
No data shared with third parties
Learn more about how developers declare sharing
This app may collect these data types
Location, App info and performance and 2 others
Data is encrypted in transit
See details
Ratings and reviews
"""


def read(text, service="App"):
    return read_content(text if isinstance(text, bytes) else text.encode(), "page", service)


def terms(text):
    return set(read(text).policies)


def saved(text, title):
    lines = "".join(f"<div><span>{html.escape(line)}</span></div>" for line in text.splitlines())
    return f"<!DOCTYPE html><title>{title}</title><script>a = {{\ndata: 1}}</script>{lines}"


def answers(store):
    """Types, each with its category, its purposes and two flags."""
    types = [(top, name) for top, names in TABLES[store]["categories"].items() for name in names]
    purposes = st.lists(st.sampled_from(list(TABLES[store]["purposes"])), min_size=1, unique=True)
    entry = st.tuples(st.sampled_from(types), purposes, st.booleans(), st.booleans())
    return st.lists(entry, min_size=1, max_size=6, unique_by=lambda entry: entry[0][1])


@pytest.mark.parametrize(("store", "format"), [("app_store", "apple"), ("play_store", "play")])
def test_every_id_has_a_name(store, format):
    types = {
        key.lower() for names in TABLES[store]["categories"].values() for key in names.values()
    }
    assert types == set(mapping(format, "data"))
    assert {key.lower() for key in TABLES[store]["purposes"].values()} == set(
        mapping(format, "purposes")
    )


@given(answers("app_store"))
def test_app_store_details_are_the_manifest(entries):
    names = TABLES["app_store"]
    manifest = [
        {
            TYPE: names["categories"][category][name],
            f"{TYPE}Purposes": [names["purposes"][purpose] for purpose in purposes],
            f"{TYPE}Linked": linked,
            f"{TYPE}Tracking": tracked,
        }
        for (category, name), purposes, linked, tracked in entries
    ]
    lines = ["Data Used to Track You", "The following data may be used to track you:"]
    lines += [line for named, _, _, tracked in entries if tracked for line in named]
    for heading, wanted in (("Data Linked to You", True), ("Data Not Linked to You", False)):
        lines.append(heading)
        for named, purposes, linked, _ in entries:
            lines += [line for one in purposes if linked == wanted for line in (one, *named)]
    assert terms("\n".join(lines)) == terms(plistlib.dumps({f"{TYPE}s": manifest}))


@given(answers("play_store"))
def test_play_details_are_the_export(entries):
    names = TABLES["play_store"]
    rows, lines = [], ["Data safety"]
    for (category, name), purposes, shared, _ in entries:
        question = f"PSL_DATA_USAGE_RESPONSES:{names['categories'][category][name]}:DATA_USAGE_"
        question += "SHARING_PURPOSE" if shared else "COLLECTION_PURPOSE"
        rows += [f"{question},{names['purposes'][purpose]},true" for purpose in purposes]
        lines += ["Data shared" if shared else "Data collected", category, name, name]
        lines.append(", ".join(purposes))
    assert terms("\n".join(lines)) == terms("\n".join(rows))


@pytest.mark.parametrize("text", [APPLE, PLAY], ids=["apple", "play"])
def test_a_label_reads_the_same_however_it_was_copied(text):
    british = text.replace("ization", "isation").replace("security, and", "security and")
    bullets = "\n".join(f"* **{line}**" if line else "" for line in text.splitlines())
    for copy in (british, bullets, text.upper(), text.replace("\n", "\n\n\t"), saved(text, "")):
        assert terms(copy.replace("EXPAND_LESS", "")) == terms(text)
        assert not read(copy.replace("EXPAND_LESS", "")).notes


def test_the_details_take_the_place_of_the_summary_on_a_saved_page():
    assert terms(APPLE + APPLE_SUMMARY) == terms(APPLE_SUMMARY + APPLE) == terms(APPLE)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (APPLE, "\u200eWalk &amp; Talk App - App Store"),
        (PLAY, "Walk &amp; Talk - Apps on Google Play"),
    ],
    ids=["apple", "play"],
)
def test_a_saved_page_names_its_app(text, title):
    assert {policy.service for policy in read(saved(text, title), "").policies} == {"Walk & Talk"}
    assert {policy.service for policy in read(saved(text, title)).policies} == {"App"}


def test_a_summary_states_no_purpose_and_may_hold_any_type_of_a_category():
    apple = read(APPLE_SUMMARY).policies
    unstated = set().union(*(policy.data for policy in apple if policy.purpose == "not_stated"))
    assert {"health", "fitness", "phone_number", "search_history"} <= unstated
    assert not {"address_book", "precise_location"} & unstated  # from other parts of the page
    play = read(PLAY_SUMMARY).policies
    assert {policy.purpose for policy in play} == {"not_stated"}
    assert [policy.data is None for policy in play] == [True, False]
    assert {"precise_location", "crash_logs"} <= play[1].data


def test_a_folded_category_has_types_but_no_purposes():
    folded = read("Data collected\nData this app may collect\nPersonal info\nName and User IDs")
    assert [(one.purpose, one.data) for one in folded.policies] == [
        ("not_stated", {"name", "user_id"})
    ]
    assert "unfolded" in folded.notes[0]


@pytest.mark.parametrize("text", [APPLE, PLAY], ids=["apple", "play"])
def test_an_unknown_line_anywhere_in_a_label_is_named_and_asked_about(text):
    lines = text.splitlines()
    for position in range(2, len(lines)):
        found = read("\n".join([*lines[:position], "Brain Waves", *lines[position:]]))
        assert any("brain waves" in note for note in found.notes), position
        assert any(map(Vocabulary.built_in().unknown, found.policies)), position


def test_what_follows_an_unknown_heading_counts_for_it():
    policies = read(APPLE.replace("Analytics", "Model Training")).policies
    assert any(
        one.purpose == "model_training" and "fitness" in (one.data or ()) for one in policies
    )


def test_only_an_outright_statement_means_that_nothing_is_collected():
    nothing = "Data Not Collected\nThe developer does not collect any data from this app."
    assert read(nothing).collects_nothing
    assert read("No data shared with third parties\nNo data collected").collects_nothing
    for text in (
        "App Privacy\nNo Details Provided\nThe developer will be required to provide details.",
        "No data shared with third parties",
        "No data collected",
        "\n".join(PLAY_SUMMARY.splitlines()[:2]) + "\nNo information available",
        nothing + "\nBut we sell what we hear through your microphone",
    ):
        assert not read(text).collects_nothing


def test_play_remarks_are_kept():
    remarks = {remark for policy in read(PLAY).policies for remark in policy.details.remarks}
    assert "It does not encrypt data on its way." in remarks
    assert "You can use the app without giving it your name and photos." in remarks


def test_a_prose_policy_with_the_stores_headings_is_prose():
    body = "We collect your email address and use it to send you marketing messages. " * 20
    for heading in ("Data collected", "Data Linked to You"):
        assert read(f"Privacy policy\n\n{heading}\n\n{body}").kind == "prose"


def test_a_page_in_another_language_says_so():
    page = '<html><link rel="canonical" href="https://apps.apple.com/de/app/x"><p>App-Datenschutz'
    with pytest.raises(LeewayError, match=r"App Store page without .* in English"):
        read(page)


@pytest.mark.parametrize("text", [APPLE, PLAY], ids=["apple", "play"])
def test_a_label_that_is_drowned_in_other_text_is_refused(text):
    lines = text.splitlines()
    lines[8:8] = [f"Line {number}" for number in range(500)]
    with pytest.raises(LeewayError, match="paste only the label"):
        read("\n".join(lines))


def test_the_stores_own_markup():
    apple = """<!DOCTYPE html><nav><ul><li>Health &amp; Fitness</li></ul></nav><dialog>
    <p>The developer, <span>A</span>, indicated that the app’s privacy practices may include this.
    For more information, see the <a href="https://a.example">developer’s privacy policy</a>.</p>
    <ul><li><article><h2>Data Linked to You</h2><p>The following data, which may be collected:</p>
    <section><h3>Analytics</h3><ul><li><svg></svg><span>Identifiers</span>
    <ul><li>User ID</li><li>Device ID</li></ul></li></ul></section></article></li></ul></dialog>
    <h2>Information</h2><dl><dt>Location</dt></dl>"""
    play = """<!doctype html><base href="https://play.google.com/"><h2>Data collected</h2>
    <div role="button"><div><h3>Device or other IDs</h3><div>Device or other IDs</div></div>
    <i>expand_more</i></div><div hidden><div>Data collected and for what purpose<i>info</i></div>
    <h4><span>Device or other IDs</span><span> · Optional</span></h4><div>Analytics</div></div>
    <div><i>info</i>For more information about collected and shared data, see</div>Gift cards"""
    for page, data in ((apple, {"user_id", "device_id"}), (play, {"device_id"})):
        found = read(page)
        assert [(one.purpose, one.data) for one in found.policies] == [("analytics", data)]
        assert not found.notes

"""The sentences here are not among those that the model was fitted on."""

import csv
import math
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import LeewayError, Vocabulary, read_statements
from leeway.policies.prose import lexicon, model
from leeway.policies.prose.statements import MAX_CHARACTERS

BENCHMARKS = Path(__file__).parents[3] / "benchmarks"
VOCABULARY = Vocabulary.built_in()


def terms(text, denied=False):
    """What the text's last sentence states, or what it denies."""
    found = set()
    for statement in read_statements(text):
        if statement.denied == denied and statement.end == len(text):
            found |= statement.purposes | statement.data
            found |= {"third_party"} if statement.third_party else set()
    return found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We ask for your date of birth and gender.", "date_of_birth gender"),
        ("We record your IP address.", "ip_address"),
        ("The app collects your exact location.", "precise_location"),
        ("We estimate your approximate location.", "coarse_location"),
        ("We collect your heart rate and sleep patterns.", "heart_beat sleep"),
        ("We create a scan of your face geometry.", "face_scan"),
        ("We use your phone number to prevent fraud.", "phone_number fraud_prevention"),
        ("Your search history is used to personalise adverts.", "search_history personalised_ads"),
        ("We use your photos to train machine learning models.", "photos ai_training"),
        ("We record your electricity consumption.", "electricity_usage"),
        ("We disclose your email address to our partners.", "email_address third_party"),
        ("Acme sells your purchase history.", "purchase_history data_sale third_party"),
        ("WE MAY SELL YOUR PERSONAL INFORMATION.", "data_sale third_party"),
    ],
)
def test_a_sentence_is_read_in_the_finest_terms(text, expected):
    assert terms(text) == set(expected.split())
    assert not terms(text, denied=True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Welcome to Acme.",
        "This policy was last updated in March.",
        "If you have questions, contact us by email.",
        "California residents have the right to opt out of the sale of personal information.",
        "You have the right to know which of your personal information is sold.",
        "Under state law, sensitive information means biometric data and precise geolocation.",
        "We may need to verify your identity before we answer your request.",
        "If we make material changes to this policy, we will notify you.",
        "We will reply to your request within 45 days.",
    ],
)
def test_a_sentence_about_no_practice_gives_no_statement(text):
    assert read_statements(text) == []


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Acme does not sell your personal data.", "data_sale"),
        ("We won’t ever sell or rent your information.", "data_sale"),
        ("We have not sold personal information in the past year.", "data_sale"),
        ("We will not sell your data unless you give us permission.", "data_sale"),
        ("Your precise location is never collected.", "precise_location"),
        ("We do not harvest your address book.", "address_book"),
        ("We do not, however, keep your photos.", "photos"),
        ("We do not have your passport number.", "government_id"),
        ("We store no health information.", "health"),
        ("No biometric data is stored on our servers.", "biometrics"),
        ("We don't disclose your information to advertisers.", "third_party"),
        ("It is not our practice to sell your information.", "data_sale"),
        ("If you turn GPS off, we do not collect your GPS position.", "precise_location"),
        ("We count visits without storing your IP address.", "ip_address"),
        ("We do not ask for:\n- your date of birth", "date_of_birth"),
        ("We never collect:\nYour name\nYour precise location", "precise_location"),
        ("## Information we never collect\n* Genetic data", "genetic_data"),
        ("Category: Health information | Collected: No", "health"),
        ("| Data | Sold |\n|---|---|\n| Email address | No |", "data_sale"),
    ],
)
def test_a_denial_is_no_practice(text, term):
    assert term in terms(text, denied=True)
    assert term not in terms(text)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("We do not sell your information, except to our affiliates.", "data_sale"),
        ("Except as described here, Acme does not sell your data.", "data_sale"),
        ("We do not collect your precise location unless the app is open.", "precise_location"),
        ("We collect details including but not limited to your passport.", "government_id"),
        ("We share statistics that do not identify you with advertisers.", "third_party"),
        ("If you do not object, we will sell your email address.", "data_sale"),
        ("You agree that your data may be sold, but we never sell your photos.", "data_sale"),
        ("When you browse, your location may be sold, but we do not sell your name.", "data_sale"),
        ("We may, without giving you notice, sell your information.", "data_sale"),
        ("You cannot sign up without giving us your email address.", "email_address"),
        ("We collect your gender and other details that are not used to identify you.", "gender"),
        ("We do not share your data, except with:\n- our service providers", "third_party"),
    ],
)
def test_an_exception_or_a_negation_of_something_else_denies_nothing(text, term):
    assert term in terms(text)


def test_a_link_to_opt_out_of_sales_implies_them_unless_the_policy_denies_them():
    offer = 'Click the "Do Not Sell My Personal Information" link in the footer.'
    assert "data_sale" in terms(offer)
    assert "data_sale" in terms(f"We do not sell the data of children under 16. {offer}")
    assert "data_sale" not in terms(f"We do not sell your data. {offer}")


def test_one_sentence_can_deny_one_thing_and_admit_another():
    text = "We do not sell your phone number, but we use it for direct marketing."
    assert terms(text, denied=True) == {"data_sale", "phone_number", "third_party"}
    assert terms(text) == {"direct_marketing", "phone_number"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We use your phone number for:\n- fraud prevention", "phone_number fraud_prevention"),
        ("We disclose these to our partners:\n- your gender", "gender third_party"),
        ("We may sell the following data:\n* IP address", "ip_address data_sale third_party"),
        ("Data: Passport | Purpose: To verify your identity", "government_id identity_check"),
    ],
)
def test_an_item_or_row_takes_its_meaning_from_above(text, expected):
    assert terms(text) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("We keep your messages for 45 days.", 45),
        ("Your messages are retained for up to two (2) years.", 730),
        ("We delete your messages after eighteen months.", 545),
        ("We store your messages for 6 months, and backups for 3 years.", 1095),
        ("We retain your messages indefinitely.", math.inf),
        ("We keep your messages for as long as your account is active.", math.inf),
        ("We delete your messages 30 days after you close your account.", math.inf),
        ("We keep your messages for at least 30 days.", None),
        ("We keep your messages for as long as necessary.", None),
        ("In the past 12 months we have stored your messages.", None),
    ],
)
def test_retention(text, days):
    [statement] = read_statements(text)
    assert (statement.retention_days, statement.denied) == (days, False)


def test_a_statement_points_at_its_sentence():
    text = "# Data\n\nWe are glad. We collect your gender. Thank you.\n\nWe ask for:\n- your name"
    quotes = [text[statement.start : statement.end] for statement in read_statements(text)]
    assert quotes == ["We collect your gender.", "your name"]


WORDS = "we do not never sell share your location except but ( ) , . : | no 30 days keep U.S. s"


@given(st.lists(st.sampled_from([*WORDS.split(), "\n", "\n- "]) | st.text(max_size=4), max_size=40))
def test_any_text_gives_well_formed_statements(words):
    text = " ".join(words)
    for statement in read_statements(text):
        assert text[statement.start : statement.end].strip()
        assert statement.purposes <= set(VOCABULARY.purposes)
        assert statement.data <= set(VOCABULARY.data)
        assert 0 < statement.confidence <= 1


@pytest.mark.parametrize(
    ("text", "message"),
    [(b"We sell data.", "not bytes"), ("a" * (MAX_CHARACTERS + 1), "at most")],
    ids=["bytes", "too long"],
)
def test_bad_input_is_refused(text, message):
    with pytest.raises(LeewayError, match=message):
        read_statements(text)


def test_every_term_but_the_leftovers_has_a_phrase():
    known = {phrase.term for phrases in lexicon._phrases().values() for phrase in phrases}
    named = {term for term in [*VOCABULARY.purposes, *VOCABULARY.data] if "other_" not in term}
    assert named <= known


def test_the_model_is_small_and_needs_no_machine_learning_library():
    assert model.BUILT_IN.stat().st_size < 3_000_000
    script = (
        "import sys, leeway; assert leeway.read_statements('We sell your data.');"
        "print(*{'sklearn', 'scipy', 'xgboost', 'pandas'} & sys.modules.keys())"
    )
    assert not subprocess.check_output([sys.executable, "-c", script]).strip()


def test_no_policy_is_both_fitted_on_and_held_out():
    with (BENCHMARKS / "data" / "prose_labels.tsv").open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    training = {row["source"] for row in rows if row["sample"] == "training"}
    held_out = {row["source"] for row in rows if row["sample"] != "training"}
    with (BENCHMARKS / "data" / "prose_test_labels.tsv").open(newline="") as file:
        held_out |= {row["source"] for row in csv.DictReader(file, delimiter="\t")}
    assert training and held_out and training.isdisjoint(held_out)


def test_the_shipped_model_still_reads_held_out_policies(shared, monkeypatch):
    """This fails when the features or phrases change and the model is not rebuilt to match."""
    monkeypatch.syspath_prepend(BENCHMARKS)
    from _prose_labels import labelled_examples
    from prose import Counts, finest, stated_labels, statements_of

    counts = Counts()
    for example in labelled_examples("random"):
        counts.add(finest(stated_labels(statements_of(example))), finest(example.stated))
    assert 2 * counts.right / (counts.found + counts.true) > 0.72

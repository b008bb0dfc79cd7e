import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.policies.prose.sentences import MAX_SENTENCE, split_sentences


def spans(text):
    return [text[sentence.start : sentence.end] for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We collect names. We sell them.", ["We collect names.", "We sell them."]),
        ("We use tools, e.g. Matomo, in the U.S. Only there.", None),
        ("Acme Inc. Collects nothing at acme.com or elsewhere.", None),
        (
            "**Location.** We collect it. We keep it.",
            ["**Location.** We collect it.", "We keep it."],
        ),
        ("We collect names.They are sold.", ["We collect names.", "They are sold."]),
        ("Your name\n\nYour address", ["Your name", "Your address"]),
        ("We collect the name that you give us when you\r\nsign up.", None),
        ("We collect:\n1. names\n(b) faces\n• voices", ["We collect:", "names", "faces", "voices"]),
        ("# Title\n\nOther title\n-----\n\n* * *\n\n> We collect names.", ["We collect names."]),
    ],
)
def test_where_sentences_end(text, expected):
    assert spans(text) == (expected or [text])


def test_markdown_marks_are_not_words():
    [sentence] = split_sentences("We **never** sell [your data](https://acme.example/sale).")
    assert sentence.text == "We never sell your data."


def test_an_item_knows_its_lead_in_and_heading():
    text = "# Sharing\nWe share:\n- with advertisers:\n  - your name\n- with banks\n\nThat is all."
    share, advertisers, name, banks, after = split_sentences(text)
    assert (name.lead_in, advertisers.lead_in, banks.lead_in) == (advertisers, share, share)
    assert after.lead_in is None
    assert name.heading == "Sharing"


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_list_that_lost_its_bullets_is_still_a_list(gap):
    lines = ["We never collect:", "Your location", "Your photos", "We do keep your name."]
    lead_in, location, photos, after = split_sentences(gap.join(lines))
    assert location.lead_in is lead_in
    assert photos.lead_in is lead_in
    assert after.lead_in is None


@pytest.mark.parametrize(
    "table",
    [
        "Data: Email | Sold: No",
        "| Data | Sold |\n|---|:-:|\n| Email | No |",
        "|  |  |\n| --- | --- |\n| **Data** | **Sold** |\n| Email | No |",
    ],
)
def test_a_row_takes_the_names_of_its_columns(table):
    [row] = split_sentences(table)
    assert (row.kind, row.text) == ("row", "Data: Email | Sold: No")


def test_text_without_a_full_stop_is_read_in_pieces():
    text = "we collect your name and " * 1000
    pieces = spans(text)
    assert max(map(len, pieces)) <= MAX_SENTENCE
    assert " ".join(pieces) == text.strip()


PIECES = ["We sell", " ", ".", ":", "\n", "\n\n", "- ", "# ", "|", "---", "<br>", "**", "É", "\r"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=5), max_size=40).map("".join))
def test_sentences_are_in_order_and_do_not_overlap(text):
    position = 0
    for sentence in split_sentences(text):
        assert position <= sentence.start < sentence.end <= len(text)
        position = sentence.end

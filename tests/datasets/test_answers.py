import io
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway.common.errors import LeewayError
from leeway.common.tables import write_table
from leeway.datasets.answers import COLUMNS, Person, answer_rows, parse_answers, read_answers
from leeway.datasets.requests import random_preference, synthetic_requests
from leeway.policies import ANSWERS, Policy, Preference

HEADER = "person,purpose,data,answer"
WISH = "preference_purpose,preference_data,preference_retention_days"


def written(people):
    write_table(stream := io.StringIO(), answer_rows(people), COLUMNS)
    return stream.getvalue()


@given(st.integers(0, 999), st.integers(0, 4), st.integers(0, 6))
def test_what_is_written_is_read_back(seed, preferences, answers):
    wishes = [random_preference(seed + n) for n in range(preferences)]
    said = [(p, ANSWERS[n % 3]) for n, p in enumerate(synthetic_requests(answers + 1, seed))]
    people = [Person("=Zoë", wishes, said[1:]), Person("two", [], said)]
    assert parse_answers(written(people)) == [p for p in people if p.preferences or p.answers]


def test_no_limit_on_retention_is_written_as_forever():
    (person,) = parse_answers(written([Person("", [Preference("a", {"b"}, None, True)])]))
    assert person.preferences == [Preference("a", {"b"}, math.inf, True)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_as_a_spreadsheet_saves_it(tmp_path, encoding):
    text = (
        "Answer;;;;\r\n\r\nPerson;Purpose;Data;Retention days; Answer ;Note\r\n"
        "Zoë;Treatment;Blood Pressure|weight;0,5; Y ;fine\r\n;;;;\r\nzoë ;payment;name;;MAYBE\r\n"
    )
    (path := tmp_path / "answers.csv").write_bytes(text.encode(encoding))
    first = Policy("", "treatment", {"blood_pressure", "weight"}, 0.5)
    answers = [(first, "yes"), (Policy("", "payment", {"name"}), "maybe")]
    assert read_answers(path) == [Person("Zoë", [], answers)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("purpose,data,verdict\na,b,yes", "no header row"),
        (HEADER, "holds no answers"),
        (f"{HEADER}\nme,a,b,perhaps", "line 2: an answer is .* not 'perhaps'"),
        (f"{HEADER}\nme,a,b,", "holds no answers"),
        (f"{HEADER}\nme,,,yes", "line 2: no policy"),
        (f"{HEADER}\nme,a,b,y\n,a,b,n", "line 3: some rows name a person"),
        (f"{HEADER},level\nme,a,b,y,9", "line 2: level"),
        (f"{HEADER},{WISH}\nme,a,b,y,a,b,", "line 2: preference: say how long"),
    ],
)
def test_a_bad_table_names_the_place_and_the_cause(tmp_path, text, message):
    (path := tmp_path / "bad.csv").write_text(text)
    with pytest.raises(LeewayError, match=f"bad.csv: {message}"):
        read_answers(path)


@pytest.mark.parametrize("column", ["block", "note"])
def test_each_answer_is_held_out_once_and_with_its_like(column):
    rows = [f"me,p{n % 10},d{n % 20},y,{n % 10}" for n in range(40)]
    (person,) = parse_answers("\n".join([f"{HEADER},{column}", *rows]))
    splits = [person.split(fold) for fold in range(5)]
    assert [(len(learn), len(held)) for learn, held in splits] == [(32, 8)] * 5
    assert len({policy for _, held in splits for policy, _ in held}) == 20
    for learn, held in splits:
        assert set(learn).isdisjoint(held)
        if column == "block":
            assert {p.purpose for p, _ in learn}.isdisjoint(p.purpose for p, _ in held)


@pytest.mark.parametrize("column", ["Participant ID", "worker", "User name"])
def test_people_are_kept_apart_under_other_headings(column):
    rows = "Zo\u00eb,a,b,y\np2,a,b,n\nZoe\u0308,a,c,n"
    people = parse_answers(f"{column},purpose,data,answer\n{rows}")
    assert [(one.name, len(one.answers)) for one in people] == [("Zoë", 2), ("p2", 1)]

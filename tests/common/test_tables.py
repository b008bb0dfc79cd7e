import pytest

from leeway.common.errors import LeewayError
from leeway.common.numbers import decimal_marks, parse_number
from leeway.common.tables import read_table


@pytest.mark.parametrize(
    ("text", "number"),
    [("0,125", 0.125), ("1.234,5", 1234.5), ("1,234.5", 1234.5), ("1 234", 1234), ("−2", -2)],
)
def test_numbers_as_people_write_them(text, number):
    assert parse_number(text) == number


@pytest.mark.parametrize("text", ["1,234", "1.234", "nan", "inf", "1,2,3", ""])
def test_doubtful_numbers_are_refused(text):
    with pytest.raises(LeewayError):
        parse_number(text)


def test_rows_keep_their_line_numbers_past_titles_and_repeated_headers():
    text = 'sep=;\nA;B\n"x\ny";\'=1\n\nA;B\nz\n'
    assert list(read_table(text, ["a"])) == [
        (3, {"a": "x\ny", "b": "=1"}),
        (7, {"a": "z", "b": ""}),
    ]


@pytest.mark.parametrize(
    ("column", "marks"),
    [("1,234 0,5", {","}), ("1,234 987", set()), ("1.234.567", {","}), ("0,5 0.5", {",", "."})],
)
def test_a_column_proves_its_decimal_mark(column, marks):
    assert decimal_marks(column.split()) == marks


def test_a_known_decimal_mark_settles_a_number():
    assert (parse_number("1,234", ","), parse_number("1,234", ".")) == (1.234, 1234)
    with pytest.raises(LeewayError):
        parse_number("0,5", ".")

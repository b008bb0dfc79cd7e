import re

import pytest

from leeway.common.errors import LeewayError
from leeway.common.numbers import decimal_marks, parse_number
from leeway.common.tables import find_header, read_rows, read_table, table_text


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


@pytest.mark.parametrize(
    "name", ["x;=1+1;y", 'x; "@SUM(1)', "a\t-1", "a\n+1", "'=1", "a;'=1", "a;b"]
)
def test_no_part_of_a_cell_starts_a_formula_and_it_is_read_back(name):
    text = table_text([{"name": name, "number": 1}])
    assert not re.search(r'(^|[;\t\n])[ "]*[=+\-@]', text)
    header = find_header(text, lambda columns: columns == ["name", "number"])
    assert [row["name"] for _, row in read_rows(text, header)] == [name]


def test_escape_codes_do_not_reach_a_terminal():
    assert table_text([{"name": "a\x1b[2Jb\x9b\rc"}]) == "name\r\na [2Jb  c\r\n"


@pytest.mark.parametrize("units", [",-,", "-,-,-", ",days,yes/no", "–,(Days),[€/day]"])
def test_a_row_of_units_is_no_record(units):
    rows = read_table(f"a,b,c\n{units}\n-,30,-\n", ["a"])
    assert list(rows) == [(3, {"a": "-", "b": "30", "c": "-"})]

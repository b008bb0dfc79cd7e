import io
import zipfile
from datetime import datetime, time

import pytest
from workbooks import xls, xlsx

from leeway import LeewayError, read_policies
from leeway.common.archives import unpack
from leeway.common.grid import text_of
from leeway.datasets.answers import read_answers

POLICIES = [
    ["Our policies"],
    [],
    ["Service", "Purpose", "Data", "Retention days", "Third party", "Reward", "Answer"],
    ["Acme", "payment", "name", 30, False, 1.125, "yes"],
]


@pytest.mark.parametrize("save", [xlsx, xls])
def test_policies_and_answers_are_read_from_a_workbook(tmp_path, save):
    path = tmp_path / "table"
    path.write_bytes(save(Notes=[["Read me first"]], Policies=POLICIES))
    (policy,) = read_policies(path)
    assert (policy.retention_days, policy.third_party, policy.reward) == (30, False, 1.125)
    (person,) = read_answers(path)
    assert person.answers == [(policy, "yes")]


def test_a_line_is_a_row_and_times_are_spelt_one_way():
    rows = [[], ["two\nlines", datetime(2024, 2, 1, 0, 14, 59, 999000), time(7, 30)]]
    assert text_of(xlsx(Sheet=rows)) == ",,\ntwo lines,2024-02-01 00:15:00,07:30:00\n"


def test_no_sheet_with_a_table_is_left_out_silently():
    content = xlsx(Old=POLICIES, New=[*POLICIES, ["More"]])
    with pytest.raises(LeewayError, match="'Old' and 'New' each hold a table"):
        text_of(content)
    assert "More" in text_of(content, lambda text: "More" in text)


def test_a_cell_far_beyond_the_table_is_refused():
    with pytest.raises(LeewayError, match="spans more than"):
        text_of(xlsx(Sheet=[["a"], *[[]] * 2000, {"XFD": 1}]))


def test_a_damaged_workbook_is_named():
    with pytest.raises(LeewayError, match="damaged"):
        text_of(xls(Sheet=POLICIES)[:600])


def zipped(name, content, method=zipfile.ZIP_DEFLATED):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", method) as archive:
        archive.writestr(name, content)
        archive.writestr("__MACOSX/._" + name, "")
    return stream.getvalue()


@pytest.mark.parametrize("name", ["meter.V01", "meter", "folder/meter.csv"])
def test_the_only_file_of_an_archive_may_have_any_name(name):
    assert unpack(zipped(name, "a,b")) == b"a,b"


def test_a_spreadsheet_whose_size_cannot_be_checked_is_refused():
    with pytest.raises(LeewayError, match="cannot read; save it as"):
        text_of(zipped("content.xml", "<office/>"))


def test_a_zip_that_cannot_be_unpacked_bit_by_bit_is_not_opened():
    with pytest.raises(LeewayError, match="unpack it first"):
        unpack(zipped("a.csv", "0" * 1000, zipfile.ZIP_BZIP2))


def test_an_archives_file_may_have_no_name():
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("x", "a,b")
    assert unpack(stream.getvalue().replace(b"x", b"\0")) == b"a,b"

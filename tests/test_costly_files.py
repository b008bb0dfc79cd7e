"""Small files that would take minutes or gigabytes to read are refused before that work starts."""

import io
import json
import plistlib
import tracemalloc
import zipfile

import pytest
from workbooks import xlsx

from leeway import LeewayError, StoredAssistant, read_policies
from leeway.assistant.storage.export import export_person, import_person
from leeway.common.grid import text_of
from leeway.crowd.study.file import StudyFile
from leeway.datasets.column_file import read_column_file
from leeway.policies.stated import read_stated
from leeway.sharing.meters import read_readings

PROSE = "We use your precise location to show you personalised ads in the app. " * 3
PAGE = f"<html><p>{PROSE}</p>"
TERMS = [f"term{number}" for number in range(500)]
ALIASES = "".join(f"&a{number} [*a{number - 1}], " for number in range(1, 1200))
PART = "Content-Type: multipart/related; boundary=b{0}\n\n--b{0}\n"
SHORT_ROWS = "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "a|\n" * 250 + "\n"
CHANNEL = "200,N,E,,E{},,1,kWh,60\n300,20240101" + ",1" * 24 + ",A\n"
ENTRIES = {"NSPrivacyCollectedDataTypes": [{"NSPrivacyCollectedDataType": "a" * 100_000}] * 200}

CASES = {
    "aliases": (read_stated, f"description: [&a0 [], {ALIASES}]", "nested more than 64"),
    "open quote": (read_policies, 'purpose,data\na,b\na,"' + "b\n" * 70_000, "line 3: a cell has"),
    "YAML list": (read_stated, "[" + "," * 1_000_000, "more than 1,000,000 values"),
    "purposes": (read_policies, json.dumps({"purpose": TERMS * 2}), "more than 500 purposes"),
    "rules": (read_stated, f"limits: [{{purpose: {TERMS}, data: {TERMS}}}]", "1,000 rules"),
    "scale": (read_column_file, json.dumps({"scale": dict.fromkeys(range(1001))}), "1,000 points"),
    "factor": (
        StudyFile.read,
        json.dumps({"requests": {"factors": {"a" * 201: []}}}),
        "a name has at most 200",
    ),
    "plist": (read_policies, plistlib.dumps(ENTRIES, fmt=plistlib.FMT_BINARY), "100,000 values"),
    "paragraphs": (read_policies, PAGE + "<p>a" * 100_000, "100,000 elements"),
    "comments": (read_policies, PAGE + "<!---->" * 500_000, "100,000 elements"),
    "wrong end tags": (read_policies, PAGE + "<div></b>" * 50_000, "250 deep"),
    "slashes": (read_policies, PAGE + "<div/>" * 50_000, "250 deep"),
    "attributes": (read_policies, f"{PAGE}<a {' '.join(TERMS * 3)}>", "1,000 attributes"),
    "page archive": (
        read_policies,
        "MIME-Version: 1.0\n" + "".join(map(PART.format, range(2000))),
        "too many parts",
    ),
    "brackets": (read_policies, f"# A\n{PROSE * 200}\n" + "![" * 10_001, "10,000 links"),
    "long link": (
        read_policies,
        f"# A\n{PROSE * 200}\n\n[a]: {'b' * 10_000}\n\n" + "[a] b " * 4000,
        "30 MB",
    ),
    "short rows": (read_policies, f"# A\n{PROSE * 200}\n\n" + SHORT_ROWS * 3, "100,000 elements"),
    "channels": (read_readings, "".join(map(CHANNEL.format, range(2001))), "2,000 channels"),
}


@pytest.mark.parametrize("case", CASES)
def test_refused(tmp_path, case):
    read, content, message = CASES[case]
    path = tmp_path / "file"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    with pytest.raises(LeewayError, match=message):
        read(path)


def test_a_pages_drawings_and_scripts_are_not_taken_for_nesting(tmp_path):
    path = tmp_path / "page"
    path.write_text(f"{PAGE}<svg>{'<rect/>' * 2000}</svg><script>{'<div/>' * 2000}</script>")
    assert "personalised_ads" in {policy.purpose for policy in read_policies(path)}


def test_a_workbook_that_shows_one_long_text_in_many_cells():
    original = zipfile.ZipFile(io.BytesIO(xlsx(Sheet=[["a"]])))
    parts = {name: original.read(name) for name in original.namelist()}
    cells = '<row><c t="s"><v>0</v></c></row>' * 7000
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'a' * 32_000}</t></si></sst>"
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    with pytest.raises(LeewayError, match="unpacks to more than"):
        text_of(stream.getvalue())


@pytest.mark.parametrize("part", ["answers", "sources", "history"])
def test_an_export_with_many_wrong_items_stops_at_the_first(db, part):
    plain = export_person(StoredAssistant(db)) | {part: [{}] * 100_000}
    tracemalloc.start()
    with pytest.raises(LeewayError, match=f"damaged: '{part}.0"):
        import_person(db, plain, "copy")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from leeway import StoredAssistant, read_policies

HEAD = "service,purpose,data,retention_days,third_party"
SHOP, ADS, LAB = "Shop,payment,name,30,no", "Ads,basic_ads,name,30,yes", "Lab,research,name,,"


@pytest.fixture
def write(tmp_path):
    def file(name, *lines):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines))
        return path

    return file


@pytest.fixture
def taught(leeway, write):
    table = write("answers.csv", f"{HEAD},answer", f"{SHOP},yes", f"{ADS},no")
    assert leeway("learn", table).exit_code == 0


def rows(result):
    return json.loads(result.stdout)


def test_several_people_share_one_database(leeway, write):
    table = write("a.csv", f"person,{HEAD},answer", f"a,{SHOP},yes", f"b,{SHOP},no")
    assert [row["person"] for row in rows(leeway("learn", table, "--format", "json"))] == ["a", "b"]
    file = write("p.csv", HEAD, SHOP)
    found = [rows(leeway("decide", file, "--person", name, "--format", "json")) for name in "abc"]
    assert [row["verdict"] for [row] in found] == ["accept", "reject", "ask"]


@pytest.mark.parametrize(("lines", "status"), [([SHOP], 0), ([SHOP, LAB], 3), ([LAB, ADS], 4)])
def test_check_exits_by_the_worst_verdict(leeway, taught, lines, status):
    assert leeway("decide", "-", "--check", stdin="\n".join([HEAD, *lines])).exit_code == status


@pytest.mark.parametrize("output_format", ["csv", "json"])
def test_decisions_can_be_read_again_as_policies(leeway, write, output_format):
    file = write("p.csv", HEAD, SHOP, LAB, "=Sum,payment,name|weight,forever,yes")
    printed = leeway("decide", file, "--format", output_format).stdout
    assert read_policies(write("again", printed)) == read_policies(file)


@pytest.mark.parametrize("command", ["learn", "decide", "recommend"])
def test_a_bad_file_gets_one_line_and_changes_nothing(leeway, write, db_path, command):
    bad = write("bad.csv", f"{HEAD},answer", f"{SHOP},yes", "Shop,payment,name,soon,no,yes")
    for file, place in (
        (bad, "bad.csv: line 3"),
        (bad.with_name("absent"), "absent: cannot be read"),
    ):
        result = leeway(command, file)
        assert (result.exit_code, result.stdout) == (2, "")
        [line] = result.stderr.splitlines()
        assert place in line and not db_path.exists()


def test_one_bad_file_in_a_folder_fails_the_run_and_stores_nothing(leeway, write, db):
    write("many/good.csv", HEAD, SHOP)
    result = leeway("decide", write("many/bad.json", "{").parent)
    assert result.exit_code == 2 and "Shop" in result.stdout and "bad.json" in result.stderr
    assert StoredAssistant(db).is_blank()


def test_an_unnamed_file_is_stored_only_once_named(leeway, write, db):
    file = write("p.csv", HEAD, ",payment,name,30,no")
    assert "--service" in leeway("decide", file).stderr and StoredAssistant(db).is_blank()
    leeway("decide", file, "--service", "Shop")
    assert [r.policy.service for r in StoredAssistant(db).sources.held()] == ["Shop"]


def test_stated_preferences_recommend_and_history(leeway, write):
    stated = write(
        "me.yaml",
        "preferences:",
        "- {purpose: energy, data: [electricity usage], retention_days: 1 year, level: 3}",
        "limits: [{purpose: advertising}]",
    )
    assert leeway("learn", "--preferences", stated).exit_code == 0
    request = write("r.csv", HEAD, "Grid,grid_planning,electricity_usage,30,no", ADS)
    offers = rows(leeway("recommend", request, "--format", "json"))
    assert [(o["level"], round(o["reward"], 2)) for o in offers] == [(3, 0.27), (None, 0)]
    _, accepted = rows(leeway("history", "--format", "json"))
    assert leeway("history", "--overrule", accepted["id"], "no").exit_code == 0
    assert rows(leeway("recommend", request, "--format", "json"))[0]["level"] == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("limits: [{data: locaton}]", "did you mean location"),
        ("preferences: [{purpose: paymnt, data: name, retention_days: 5}]", "did you mean payment"),
        ("preferences: [{purpose: payment, data: name, retention_days: 1.095}]", "1.095"),
        ("limit: [{data: location}]", "'limit' is not"),
        ("limits: [{third_party: no}]", "names what is forbidden"),
        ("preferences: [{purpose: payment, data: name}]", "how long"),
        ("preferences: [{purpose: payment, data: name, retention_days: 5, servce: A}]", "servce"),
    ],
)
def test_a_slip_in_stated_preferences_is_refused(leeway, write, text, cause):
    result = leeway("learn", "--preferences", write("me.yaml", text))
    assert result.exit_code == 2 and cause in result.stderr


def test_the_whole_vendor_list(leeway, write, shared):
    wish = "preferences: {purpose: advertising, retention_days: 90, third_party: yes, data: [%s]}"
    data = "identifiers, technical, activity, location, content"
    leeway("learn", "--preferences", write("me.yaml", wish % data))
    old, new = (shared / f"policies/tcf/vendor-list-v3-{n}.json" for n in (45, 106))
    leeway("decide", old)
    changes = rows(leeway("decide", new, "--by", "change", "--format", "json"))
    assert all(change["what"] for change in changes) and len(changes) > 1000
    result = leeway("decide", new, "--by", "service", "--format", "json")
    assert len(rows(result)) == 902 and "Electricity readings" in result.stderr
    lists = rows(leeway("decide", new, "--by", "purpose", "--format", "json"))
    assert sum(len(row["allowed"] + row["open"] + row["refused"]) for row in lists) == 6814
    assert [row["id"] for row in lists if row["allowed"]] == [2, 3, 4, 7, 2]


def test_export_import_delete_backup_and_restore(leeway, taught, write, tmp_path):
    def people(*options):
        return rows(leeway("data", "people", "--format", "json", *options))

    before, backup, fresh = people(), tmp_path / "backup.db", tmp_path / "new/fresh.db"
    exported = write("me.json", leeway("data", "export").stdout)
    assert [leeway("data", "backup", backup).exit_code for _ in range(2)] == [0, 2]
    leeway("data", "delete", "--yes")
    assert people() == []
    leeway("data", "import", exported)
    leeway("data", "restore", backup, "--db", fresh)
    assert people() == people("--db", fresh) == before == [{"person": "me", "answers": 2}]


def test_deciding_imports_no_heavy_library(taught, write):
    program = (
        "import sys; from leeway.cli.main import main\n"
        "for words in (['decide', sys.argv[1]], ['-h']): main(words, standalone_mode=False)\n"
        "assert not {'pandas', 'sklearn', 'numba', 'xgboost', 'matplotlib'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, write("p.csv", HEAD, SHOP)], check=True)


def test_a_command_leaves_the_garbage_collector_as_it_is(taught, write):
    """A server whose collector was held back grew by gigabytes."""
    program = (
        "import gc, sys; before = gc.get_threshold(); from leeway.cli.main import main\n"
        "main(['decide', sys.argv[1]], standalone_mode=False)\n"
        "assert gc.isenabled() and gc.get_threshold() == before and not gc.get_freeze_count()"
    )
    subprocess.run([sys.executable, "-c", program, write("p.csv", HEAD, SHOP)], check=True)


WISH = "preferences: [{purpose: payment, data: [name, credit_card], retention_days: %s}]"


def verdicts(leeway, *lines):
    decided = leeway("decide", "-", "--format", "json", stdin="\n".join([HEAD, *lines]))
    return [row["verdict"] for row in rows(decided)]


def test_a_folder_has_its_text_files_read_and_the_others_named(leeway, taught, write):
    write("f/a.csv", HEAD, SHOP), write("f/b.TXT", HEAD, ADS), write("f/c.xlsx", "")
    result = leeway("decide", write("f/notes.txt", "Ask the bank.").parent, "--check")
    assert result.exit_code == 4
    assert "c.xlsx" in result.stderr and "notes.txt: not read" in result.stderr


def test_a_table_that_is_learned_again_does_not_undo_a_later_no(leeway, taught, write):
    leeway("learn", write("no.csv", f"{HEAD},answer", f"{SHOP},no"))
    table = write("a.csv", f"{HEAD},answer", f"{SHOP},yes", f"{SHOP},yes", f"{LAB},yes")
    assert "2 answers learned before" in leeway("learn", table).stderr
    assert verdicts(leeway, SHOP, LAB) == ["reject", "accept"]
    leeway("learn", table, "--again")
    assert verdicts(leeway, SHOP) == ["accept"]
    leeway("learn", table.with_name("no.csv"))
    assert verdicts(leeway, SHOP) == ["reject"]


def test_a_growing_table_can_change_its_mind(leeway, write):
    lines = [f"{HEAD},answer"]
    for answer, verdict in [("yes", "accept"), ("no", "reject")] * 2 + [("yes", "accept")]:
        lines.append(f"{SHOP},{answer}")
        for _ in range(2):
            leeway("learn", write("a.csv", *lines))
        assert verdicts(leeway, SHOP) == [verdict]


def test_a_label_from_the_pages_is_answered_with_its_term(leeway, write):
    table = write("a.csv", f"{HEAD},answer", "Shop,payment,payment card details,30,no,no")
    assert "did you mean credit_card?" in leeway("learn", table).stderr
    refused = leeway("learn", "--preferences", write("me.yaml", "limits: {data: Rough location}"))
    assert "me.yaml: limits: " in refused.stderr and "mean coarse_location?" in refused.stderr


def test_a_preference_that_is_stated_anew_replaces_the_old_one(leeway, write):
    wish = ",".join(f"preference_{name}" for name in ("purpose", "data", "retention_days"))
    table = write("a.csv", f"{HEAD},answer,{wish}", "X,payment,age,1,no,no,payment,contact,90")
    limits = write("limits.yaml", "limits: {purpose: [advertising, research]}")
    leeway("learn", table, "--preferences", limits)
    assert verdicts(leeway, SHOP) == ["accept"]
    tighter = write("me.yaml", WISH % 7)
    for arguments in (["--preferences", tighter], [table]):
        assert re.search("takes (the|its) place", leeway("learn", *arguments).stderr)
        assert verdicts(leeway, SHOP, ADS, LAB) == ["ask", "reject", "reject"]
    leeway("learn", table, "--preferences", tighter, "--replace")
    assert verdicts(leeway, SHOP, ADS, LAB) == ["ask"] * 3


@pytest.mark.parametrize("column", ["name", "company"])
def test_a_column_that_may_hold_services_or_people_is_refused(leeway, write, column):
    table = write("a.csv", f"{HEAD},answer".replace("service", column), f"{SHOP},no")
    assert f"call the column {column} either service or person" in leeway("learn", table).stderr


def test_output_is_utf_8_whatever_the_code_page(write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    (file := write("p.csv")).write_text(f"{HEAD}\nCafé 北,payment,name,30,no", "utf-8")
    program = Path(sys.executable).with_name("leeway")
    assert "Café 北" in subprocess.check_output([program, "decide", file]).decode()


@pytest.mark.parametrize("output", ["csv", "json"])
def test_no_output_sheds_the_mark_of_an_unconfirmed_reading(leeway, write, output):
    rule = "preferences: {purpose: payment, data: any, retention_days: for ever, third_party: yes}"
    leeway("learn", "--preferences", write("me.yaml", rule))
    leeway("decide", write("shop.csv", f"{HEAD},unconfirmed", f"{SHOP},yes"))
    worse = write("shop.csv", f"{HEAD},unconfirmed", "Shop,payment,name,90,no,yes")
    for command in (["decide", worse, "--by", "change"], ["decide", worse], ["history"]):
        rows = leeway(*command, "--format", output).stdout
        again = leeway("decide", "-", "--no-store", "--format", "json", stdin=rows)
        assert {row["rule"] for row in json.loads(again.stdout)} == {"unconfirmed"}

"""From verdicts to action, through the library, the command, the API and the Results page."""

import csv
import io
import json
import os
import pty
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from tc_decoder import decode

from leeway import Assistant, HardLimit, Policy, Preference, StoredAssistant
from leeway.assistant.acting import draft_message, summarize, tc_string, vendor_lists
from leeway.assistant.storage.hub import Hub
from leeway.common.errors import LeewayError
from leeway.policies import Vocabulary
from leeway.policies.reading import read_content, read_file

VOCABULARY = Vocabulary.built_in()
LIMITS = [HardLimit(purpose="ad_profiling"), HardLimit(purpose="cross_app_tracking")]
LIMITS += [HardLimit(purpose="analytics", retention_days=30), HardLimit(purpose="ad_delivery")]
PREFERENCES = [Preference(purpose, None, 90, True) for purpose in ("basic_ads", "analytics")]
COMMON = {"dataDeclaration": [1], "dataRetention": {"stdRetention": 60}}
LIST = {
    "gvlSpecificationVersion": 3,
    "vendorListVersion": 106,
    "tcfPolicyVersion": 5,
    "vendors": {
        "1": COMMON
        | {"name": "Ådverts", "purposes": [2, 3], "legIntPurposes": [8], "specialPurposes": [1, 2]},
        "2": COMMON | {"name": "Banners", "purposes": [2]},
        "3": COMMON | {"name": "Linker", "purposes": [2], "features": [2]},
    },
}
SUMMARY = (
    "1 of 5 uses is fine. "
    "1 goes against your rule “never for building a profile for advertising”: you can refuse it. "
    "1 goes against your rule “never kept longer than 30 days for studying how the service is "
    "used”: you can object to it. "
    "1 goes against your rule “never for delivering ads and content”: you cannot refuse it. "
    "1 is still open, and you cannot refuse it."
)


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "vendors.json").write_text(json.dumps(LIST))
    return path


@pytest.fixture
def me(db):
    me = StoredAssistant(db)
    me.configure(preferences=PREFERENCES, limits=LIMITS)
    return me


@pytest.fixture
def decisions(me, path):
    return me.check(read_file(path), path.name).decisions


def test_a_summary_says_what_is_fine_what_goes_against_which_rule_and_what_to_do(me, decisions):
    first, second, _ = summarize(me.assistant, decisions)
    assert first.words() == SUMMARY
    assert (first.verdict, second.words()) == ("reject", "Its one use is fine.")


def test_a_summary_counts_each_remedy_under_one_rule(path):
    assistant = Assistant(limits=[HardLimit(data="ip_address")])
    first, *_ = summarize(assistant, assistant.decide_many(read_file(path).policies))
    assert first.words() == (
        "All 5 uses go against your rule “never my IP address”: "
        "you can refuse 2 and object to 1 of them, but 2 cannot be refused."
    )


def test_a_summary_names_an_answer_as_an_answer():
    assistant, policy = Assistant(), Policy("Shop", "data_sale", {"name"})
    assistant.learn(policy, "no")
    [summary] = summarize(assistant, [assistant.decide(policy)])
    assert summary.words() == "Its one use goes against your answers: you can opt out of it."


@pytest.mark.parametrize(
    ("limits", "words"),
    [
        ([], "Both uses are still open."),
        (
            [HardLimit(purpose="data_sale")],
            "1 of 2 uses goes against your rule “never for selling data”: you can opt out of it. "
            "1 is still open.",
        ),
    ],
)
def test_a_summary_does_not_call_open_uses_bad(limits, words):
    assistant = Assistant(limits=limits)
    policies = [Policy("Shop", purpose, {"name"}) for purpose in ("data_sale", "payment")]
    [summary] = summarize(assistant, assistant.decide_many(policies))
    assert summary.words() == words


def test_the_inbox_does_not_ask_about_a_special_purpose(me, decisions):
    assert [one.policy.purpose for one in decisions if one.verdict == "ask"] == ["fraud_prevention"]
    assert me.inbox() == []
    me.decide(Policy("Bank", "fraud_prevention", {"ip_address"}, 60, True))
    assert [[policy.service for policy in one.policies] for one in me.inbox()] == [["Bank"]]


def test_the_message_withdraws_objects_and_makes_the_counter_offer(decisions):
    message = draft_message(decisions[:5], VOCABULARY)
    _, greeting, withdrawal, objection, data, *_ = message.split("\n\n")
    assert greeting == "To Ådverts,"
    assert re.fullmatch(r".*withdraw.*\n- Building a profile for advertising\.", withdrawal)
    assert re.fullmatch(r"I object.*\n- Measuring how content.* would keep .*30 days\.", objection)
    assert data == "This concerns my IP address."
    assert "elivering" not in message and "without a profile" not in message
    assert draft_message(decisions[5:6], VOCABULARY) is None
    with pytest.raises(LeewayError, match="one service"):
        draft_message(decisions, VOCABULARY)


def test_the_message_speaks_as_the_person_about_every_term():
    policies = [Policy("Shop", purpose, set(VOCABULARY.data)) for purpose in VOCABULARY.purposes]
    decisions = Assistant(limits=[HardLimit(service="Shop")]).decide_many(policies)
    message = draft_message(decisions, VOCABULARY, counter_offers=False)
    assert "opt out of the sale of my data" in message
    uses = [line for line in message.splitlines() if line.startswith(("- ", "This concerns"))]
    assert len(uses) == len(policies) + 1
    assert not re.search(r"\b(its?|me (are|use)|you(?! do not)|your(?! own))\b", "\n".join(uses))


def test_a_vendor_whose_features_are_refused_is_allowed_nowhere(me, path, decisions):
    [ads] = [row for row in vendor_lists(decisions) if row["purpose"] == "basic_ads"]
    assert (ads["allowed"], ads["refused"]) == ([1, 2], [3])
    switches = tc_string(read_file(path), decisions, 300).switches
    assert (switches.purpose_consents, switches.vendor_consents) == ({2}, {1, 2})


def test_the_library_the_command_and_the_api_give_one_string(me, path, leeway, client, need):
    printed = leeway("decide", path, "--format", "tc-string", "--cmp-id", 300)
    assert "registered with IAB Europe" in printed.stderr
    found = read_file(path)
    library = tc_string(found, me.assistant.decide_many(found.policies), 300).text
    served = api(client, me, "tc-string?cmp_id=300").json["tc_string"]
    assert printed.stdout == f"{library}\n" == f"{served}\n"
    [fields] = decode(need, served)
    assert (fields["purposeConsents"], fields["vendorConsents"]) == ([2], [1, 2])
    assert (fields["vendorLegitimateInterests"], fields["vendorsDisclosed"]) == ([], [1, 2, 3])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--format tc-string", "registered with IAB Europe"),
        ("--format tc-string --cmp-id 0", "from 2 to 4095"),
        ("--format tc-string --cmp-id 9 --only Banners", "leave out --only"),
        ("--format message --by service", "leave out --by"),
        ("--cmp-id 9", "goes with --format tc-string"),
        ("--only Nobody", "no service in these files"),
    ],
)
def test_options_that_do_not_fit_store_and_print_nothing(me, path, leeway, options, message):
    result = leeway("decide", path, *options.split())
    assert (result.exit_code, result.stdout, me.sources.names()) == (2, "", [])
    assert message in result.stderr


def test_a_string_needs_a_vendor_list(me, leeway, client):
    table = "service,purpose,data\nShop,payment,name"
    result = leeway("decide", "-", "--format", "tc-string", "--cmp-id", 9, stdin=table)
    assert (result.exit_code, "needs a TCF vendor list" in result.stderr) == (2, True)
    assert api(client, me, "tc-string?cmp_id=9").status_code == 404
    assert api(client, me, "tc-string").status_code == 400


def api(client, me, address):
    headers = {"Authorization": f"Bearer {Hub(me.db).issue()}"}
    return client.get(f"/api/v1/people/{me.id}/{address}", headers=headers)


def test_the_api_gives_the_lists_the_summaries_and_the_message(me, decisions, client):
    assert api(client, me, "vendors").json == {"purposes": vendor_lists(decisions)}
    page = api(client, me, "services?limit=1&show=reject").json
    assert (page["total"], len(page["services"])) == (2, 1)
    report = api(client, me, "services/adverts").json
    assert report == api(client, me, "services/tcf:1").json
    assert report["summary"] == SUMMARY
    assert [use["remedy"] for use in report["rejected"]] == ["refuse", "object", "nothing"]
    assert report["message"] == draft_message(decisions[:5], VOCABULARY)
    assert api(client, me, "services/Banners").json["message"] is None


def test_the_command_prints_summaries_remedies_and_messages(me, path, leeway):
    assert SUMMARY in leeway("decide", path, "--by", "service").stdout
    table = leeway("decide", path, "--only", "adverts", "--format", "csv").stdout
    assert [(row["legal_basis"], row["remedy"]) for row in csv.DictReader(io.StringIO(table))] == [
        *[("consent", "refuse")] * 2,
        ("legitimate_interest", "object"),
        *[("special_purpose", "nothing")] * 2,
    ]
    messages = leeway("decide", path, "--format", "message").stdout
    assert re.findall("To (.*),", messages) == ["Ådverts", "Linker"]


def test_a_terminal_gets_an_overview_of_a_long_list_and_a_pipe_every_row(me, path, leeway):
    vendors = {str(number): LIST["vendors"]["1"] for number in range(1, 31)}
    path.write_text(json.dumps(LIST | {"vendors": vendors}))
    screen, terminal = pty.openpty()
    program = Path(sys.executable).with_name("leeway")
    subprocess.run([program, "decide", path], stdout=terminal, stderr=terminal, check=True)
    shown = os.read(screen, 100_000).decode()
    os.close(screen), os.close(terminal)
    assert len(shown.splitlines()) < 24 and "Electricity" not in shown
    assert "30 go against your rule “never for delivering ads and content”" in shown
    assert len(leeway("decide", path).stdout.splitlines()) == 151


def test_the_page_shows_the_summary_the_remedies_and_the_message(me, decisions, client):
    listed = client.get("/results").text
    assert SUMMARY in " ".join(re.findall('<div class="hint">(.*?)<', listed))
    assert "does not ask about 1 open use" in listed
    page = client.get("/results?service=tcf:1").text
    for words in (
        "so you can refuse",
        "unless you object",
        "which you cannot refuse",
        "To Ådverts",
    ):
        assert words in page


def test_the_download_says_what_the_page_does(me, decisions, client):
    worse = json.loads(json.dumps(LIST)) | {"vendorListVersion": 107}
    worse["vendors"]["2"]["dataRetention"]["stdRetention"] = 365
    me.check(read_content(json.dumps(worse).encode(), "new.json"), "new.json")
    content = client.get("/results/decisions.csv").data
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    [banners] = [row for row in rows if row["service"] == "Banners"]
    assert (banners["change"], banners["was_accepted"]) == ("worse", "yes")
    assert "3 months" in banners["counter_offer"]
    fine = [row for row in rows if row["verdict"] == "accept"]
    assert {row["service_verdict"] for row in fine} == {"reject"}
    assert len(read_content(content, "decisions.csv").policies) == len(rows)
    [one] = client.get("/results/decisions.json?service=tcf:2").json
    assert (one["change"], one["counter_offer"]["retention_days"]) == ("worse", 90)


def test_a_filtered_list_of_vendors_still_counts_their_features(me, decisions, client):
    lists = client.get("/results/vendors.json?show=accept").json
    assert [row["allowed"] for row in lists if row["purpose"] == "basic_ads"] == [[1, 2]]


def test_a_name_cannot_steer_the_terminal_from_a_message(me, leeway):
    policy = replace(Policy("A\x1b[2J", "ad_profiling"), data={"name"})
    printed = leeway("decide", "-", "--format", "message", stdin=json.dumps(policy.to_dict()))
    assert "To A [2J," in printed.stdout

"""Prose policies through the stored assistant."""

import json

import pytest

from leeway import HardLimit, Preference, StoredAssistant
from leeway.assistant import file_check
from leeway.assistant.prose_policies import ProsePolicies
from leeway.assistant.storage.export import export_person, import_person
from leeway.common.errors import LeewayError
from leeway.policies.prose.corrections import Correction
from leeway.policies.prose.joining import ASSUMED_LINK
from leeway.policies.reading import read_content

BILLING = "We use your email address to process your payments."
SALE = "We sell your precise location to data brokers."
HEART = "We collect your heart rate."
ADS = "We use the information that we collect to show you targeted advertising."


def policy(*sentences, address="", title="Acme Privacy Policy"):
    return read_content("\n\n".join([title, *sentences]).encode(), "file", address=address)


@pytest.fixture
def me(db):
    person = StoredAssistant(db)
    person.state([Preference("payment", None, None, True), HardLimit(purpose="data_sale")])
    return person


@pytest.fixture
def prose(me):
    return ProsePolicies(me)


def keep(prose, declaration):
    [report] = file_check.keep(prose.me, {"file": declaration}).reports
    return report


def confirmed(prose, declaration):
    return prose.confirm("Acme", keep(prose, declaration).reading)


def id_of(report, words):
    return next(one.id for one in report.sentences if one.sentence.text == words)


def test_only_a_confirmed_reading_is_accepted(me, prose):
    report = keep(prose, policy(BILLING))
    assert (report.verdict, report.summary) == (
        "ask",
        "Nothing that I found goes against your rules.",
    )
    assert not me.inbox()
    assert prose.confirm("Acme", report.reading).verdict == "accept"
    assert {one.verdict for one in StoredAssistant(me.db).sources.held()} == {"accept"}
    assert prose.confirm("Acme", "", confirmed=False).verdict == "ask"


def test_a_confirmation_outlasts_layout_but_no_new_word(me, prose):
    confirmed(prose, policy(BILLING))
    same = keep(prose, policy(f"**{BILLING}**", title="# ACME privacy policy"))
    assert (same.verdict, same.changes.changed) == ("accept", False)
    assert keep(prose, policy(BILLING, "Thank you for reading.")).verdict == "ask"
    assert [one.was_accepted for one in me.sources.news()] == [True]


def test_a_reject_quotes_its_sentence(me):
    [decision] = [
        one for one in me.check(policy(BILLING, SALE), "file").decisions if one.rule == "hard_limit"
    ]
    assert [quote.text for quote in decision.quotes] == [SALE]
    assert decision.reasons[-1] == f"says “{SALE}”"


def test_an_assumed_link_is_called_so_and_quotes_both_ends(me, prose):
    me.state([HardLimit(data="health", purpose="advertising")])
    [finding] = prose.preview(policy(BILLING, HEART, ADS)).findings
    assert {quote.text for quote in finding.quotes} == {HEART, ADS}
    assert finding.doubts == [ASSUMED_LINK]
    assert not me.sources.all()


def test_a_limit_on_the_service_needs_no_quote(me, prose):
    me.state([HardLimit(service="Acme")])
    assert [finding.quotes for finding in prose.preview(policy(BILLING)).findings] == [[]]


def test_an_answer_that_refuses_a_use_is_a_finding(me, prose):
    [billing] = policy(BILLING).policies
    me.learn(billing, "no")
    [finding] = keep(prose, policy(BILLING)).findings
    assert [quote.text for quote in finding.quotes] == [BILLING] and "no" in finding.title.split()


def test_a_correction_is_no_change_and_holds_in_later_versions(me, prose):
    keep(prose, policy(BILLING))
    report = keep(prose, policy(BILLING, SALE))
    assert [one.quote.text for one in report.changes.worse] == [SALE]
    report = prose.correct("Acme", id_of(report, SALE), Correction())
    assert (report.verdict, report.changes.worse, report.changes.added) == ("ask", (), (SALE,))
    keep(prose, policy(BILLING))
    assert keep(prose, policy(SALE, BILLING, HEART)).verdict == "ask"
    other = ProsePolicies(StoredAssistant(me.db, "other"))
    other.me.use_preset("guarded")
    assert keep(other, policy(BILLING, SALE)).verdict == "reject"


def test_correcting_away_every_practice_never_means_collects_nothing(prose):
    report = keep(prose, policy(SALE))
    with pytest.raises(LeewayError, match="would leave nothing"):
        prose.correct("Acme", id_of(report, SALE), Correction())
    assert prose.report("Acme").verdict == "reject"


def test_a_pasted_version_follows_a_saved_page_of_the_same_name(prose):
    keep(prose, policy(BILLING, address="acme.com"))
    assert keep(prose, policy(BILLING, SALE)).changes.worse
    keep(prose, policy(BILLING, address="acme.org"))
    assert prose.services() == {"acme.com": "Acme", "acme.org": "Acme"}


def test_two_texts_of_one_service_add_up(me, prose):
    me.check([policy(BILLING), policy(SALE)], "files")
    report = prose.report("Acme")
    [[quote]] = [finding.quotes for finding in report.findings]
    assert report.text.text[quote.start : quote.end] == SALE and BILLING in report.text.text


def test_corrections_and_confirmations_go_with_the_person(me, prose, db):
    report = confirmed(prose, policy(BILLING, SALE))
    prose.correct("Acme", id_of(report, SALE), Correction())
    exported = json.dumps(export_person(me))
    me.delete()
    assert not db.run("SELECT * FROM declarations")
    loaded = ProsePolicies(import_person(db, json.loads(exported)))
    assert keep(loaded, policy(BILLING, SALE)).verdict == "accept"
    with pytest.raises(LeewayError, match="damaged"):
        import_person(db, json.loads(exported.replace('"statements"', '"lost"')), "twin")


def test_the_command_prints_the_quote_and_what_got_worse(me, leeway, tmp_path):
    path = tmp_path / "acme.txt"
    path.write_text(f"Acme Privacy Policy\n\n{BILLING}")
    assert leeway("decide", path, "--check").exit_code == 3
    path.write_text(f"Acme Privacy Policy\n\n{BILLING} {SALE}")
    result = leeway("decide", path, "--check")
    assert result.exit_code == 4 and result.stdout.startswith("Acme: reject.")
    assert result.stdout.count(SALE) == 2 and "Worse than the version before" in result.stdout
    rows = json.loads(leeway("decide", path, "--format", "json").stdout)
    assert {row["verdict"] for row in rows} == {"ask", "reject"}

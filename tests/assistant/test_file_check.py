"""Checking files gives one verdict, whether or not they are stored."""

import pytest

from leeway import HardLimit, Preference, StoredAssistant
from leeway.assistant import file_check
from leeway.assistant.prose_policies import ProsePolicies
from leeway.assistant.storage.export import export_person
from leeway.common.errors import LeewayError
from leeway.policies.prose.corrections import Correction
from leeway.policies.reading import read_file

PROSE = "Acme Privacy Policy\n\nWe use your email address to process your payments."
HEAD = "service,purpose,data,retention_days,third_party"


@pytest.fixture
def me(db):
    person = StoredAssistant(db)
    person.state([Preference("payment", None, None, True), HardLimit(purpose="data_sale")])
    return person


@pytest.fixture
def write(tmp_path):
    def file(name, text):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return file


def files(*paths):
    return {str(path): read_file(path) for path in paths}


@pytest.mark.parametrize("store", [[], ["--no-store"]])
def test_the_command_follows_a_confirmation_and_a_correction(me, write, leeway, store):
    path, prose = write("acme.txt", PROSE), ProsePolicies(me)
    [report] = file_check.keep(me, files(path)).reports
    assert leeway("decide", path, "--check", *store).exit_code == 3
    prose.confirm("Acme", report.reading)
    assert leeway("decide", path, "--check", *store).exit_code == 0
    sale = Correction({"data_sale"}, {"name"}, third_party=True)
    prose.correct("Acme", report.sentences[-1].id, sale)
    assert leeway("decide", path, "--check", *store).exit_code == 4


def test_a_preview_tells_of_changes_and_stores_nothing(me, write):
    file_check.keep(me, files(write("shop.csv", f"{HEAD}\nShop,payment,name,30,no")))
    before, worse = export_person(me), files(write("shop.csv", f"{HEAD}\nShop,payment,name,90,no"))
    seen = file_check.preview(me, worse)
    assert [change.kind for change in seen.changes] == ["worse"]
    assert (seen.source, export_person(me)) == (None, before)
    kept = file_check.keep(me, worse)
    assert (kept.changes, kept.verdict, kept.source) == (seen.changes, "accept", "shop.csv")


def test_a_file_without_a_service_is_decided_but_not_stored(me, write):
    named = write("named.csv", f"{HEAD}\nShop,payment,name,30,no")
    nameless = write("nameless.csv", "purpose,data\ndata_sale,name")
    kept = file_check.keep(me, files(named, nameless))
    assert (kept.verdict, kept.left_out) == ("reject", [str(nameless)])
    assert [one.policy.service for one in me.sources.held()] == ["Shop"]
    assert kept.only({"name:shop"}).verdict == "accept"


@pytest.mark.parametrize("wrong", ["shop.csv", ["shop.csv"], None])
def test_check_names_what_it_takes(me, wrong):
    with pytest.raises(LeewayError, match=r"check takes what .*read_file"):
        me.check(wrong, "shop.csv")


def test_the_command_does_not_let_an_open_policy_sound_fine(me, write, leeway):
    path = write("acme.txt", f"{PROSE} We use your email address for research.")
    assert "That does not make it fine: it makes 1 use" in leeway("decide", path).stdout
    assert "make it fine" not in leeway("decide", write("acme.txt", PROSE)).stdout

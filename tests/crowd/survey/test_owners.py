"""On a platform anyone can type an id, so a budget opens only to its owner's browser or key."""

import re

import pytest

PLATFORMS = {
    "PROLIFIC_PID={}": {"platform": "prolific", "completion_code": "C0DE"},
    "worker={}&campaign=c": {"platform": "microworkers", "secret_key": "hush"},
    "participantId={}": {"platform": "connect", "return_url": "https://connect.example/done"},
}
SECRETS = ("% left", "no noise for", 'id="key"', "than you have left", "Choose your privacy")
HAND_BACKS = ("C0DE", "mw-", "connect.example")


@pytest.fixture(params=PLATFORMS)
def enter(request, broker):
    """enter(browser, survey) consents to the survey, under the id w1."""

    def enter(browser, name, who="w1"):
        if name not in [project.name for project in broker.surveys.all()]:
            broker.create(name, **PLATFORMS[request.param])
        link = f"/join/{broker.surveys.named(name).entry}?{request.param.format(who)}"
        browser.open(link).post(link, consent="yes")
        browser.home = browser.url.removesuffix("/survey")
        return browser

    return enter


def answer(browser, level):
    browser.post(f"{browser.home}/survey/level", level=level)
    return browser.post(f"{browser.home}/survey/report", report=[0, 0, 0])


def give(browser, key):
    return browser.post(f"{browser.home}/survey/key", key=key)


def key_of(browser):
    return re.search(r'id="key">([\w-]+)', browser.text)[1]


def locked(browser):
    return "Open my budget" in browser.text and not any(s in browser.text for s in SECRETS)


def test_a_borrowed_id_can_neither_see_nor_spend_the_budget(enter, guest):
    early = enter(guest(), "early")  # before there is an account
    owner = answer(enter(guest(), "first"), 3)
    assert "40% left" in owner.text and "no noise for 3 answers" in owner.text
    for stranger in (enter(guest(), "second", "W1"), early.open(early.url)):
        assert locked(stranger)
        assert locked(stranger.post(f"{stranger.home}/survey/level", level=0))
        assert answer(stranger, 0).status == 400
        assert locked(give(stranger, "")) and locked(give(stranger, "0" * 24 + "é"))
        assert not any(code in stranger.open(stranger.home).text for code in HAND_BACKS)
        assert locked(stranger.post(f"{stranger.home}/withdraw"))
    assert "40% left" in enter(owner, "third").text


def test_a_browser_without_the_key_does_not_keep_the_owner_out(enter, guest, db):
    owner = answer(enter(guest(), "first"), 0)
    other = enter(guest(), "second")
    assert "70% left" in answer(enter(owner, "second"), 0).text
    assert other.open(other.home).status == 404
    assert len(db.run("SELECT * FROM consents")) == 2
    assert "already started" in enter(other, "second").text


def test_the_key_opens_the_budget_in_another_browser(enter, guest, broker):
    key = key_of(answer(enter(guest(), "first"), 0))
    broker.surveys.delete(broker.surveys.named("first"))
    phone = enter(guest(), "second")
    assert "85% left" in give(phone, f" {key.upper()} ").text
    assert "70% left" in answer(phone, 0).text and key_of(phone) == key
    assert "70% left" in enter(phone, "third").text
    answer(enter(guest(), "second", "w2"), 0)
    assert locked(give(enter(phone, "third", "w2"), key))


def test_the_broker_replaces_a_lost_key(enter, guest, leeway):
    lost = answer(enter(guest(), "first"), 0)
    old, new = key_of(lost), leeway("survey", "key", "first", "w1").stdout
    assert locked(lost.open(lost.home)) and locked(give(lost, old))
    assert "85% left" in give(enter(guest(), "second"), new).text
    assert "needs no key" in leeway("survey", "key", "first", "w2").stderr


def test_the_broker_undoes_what_a_stranger_spent_who_came_first(enter, guest, leeway):
    stranger = answer(enter(guest(), "first"), 3)
    owner = enter(guest(), "second")
    assert locked(owner)
    give(owner, leeway("survey", "key", "second", "w1", "--reset").stdout)
    assert "100% left" in owner.text and "no noise for" not in owner.text
    assert locked(stranger.open(stranger.home))


def test_an_account_older_than_keys_goes_to_its_first_browser(enter, guest, db):
    owner = answer(enter(guest(), "first"), 0)
    db.run("DELETE FROM owners")
    db.run("UPDATE ledger SET key = NULL")
    assert locked(give(enter(guest(), "second"), ""))
    assert "85% left" in enter(owner, "third").text and key_of(owner)


def test_a_personal_link_needs_no_key(broker, guest, leeway):
    broker.answer(broker.create("first"), "r1", 0)
    person = guest().open(broker.create().personal_link("", "r1")).post(consent="yes")
    assert "85% left" in person.text and "personal key" not in person.text
    assert "need no key" in leeway("survey", "key", "first", "r1").stderr

"""Double taps, withdrawal, cut texts, and the other ways in which a study went wrong for people."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from leeway.common.database import Database
from leeway.common.errors import LeewayError
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.screening import Screening
from leeway.crowd.study.store import Studies
from leeway.crowd.survey.file import SurveyFile

PROLIFIC = {"platform": "prolific", "completion_code": "C0DE42", "minutes": 10}
BASICS = "name: pilot\ntitle: A pilot\n"


def entry(project, who):
    return f"/join/{project.entry}?PROLIFIC_PID={who}"


@pytest.mark.parametrize("script", [True, False])
def test_a_double_tap_or_key_press_gives_one_answer(create, studies, site, browser, script):
    project = create(attention_checks=0)
    person = studies.people.consent(project, Arrival(), "browser")
    studies.begin(person, studies.seats.preference(person))
    phone = {"viewport": {"width": 390, "height": 760}, "has_touch": True}
    with browser.new_context(java_script_enabled=script, **phone) as context:
        page, places = context.new_page(), set()
        page.goto(f"{site}/p/{person.key}")
        for number in (2, 3, 4):
            page.wait_for_timeout(700)
            box = page.get_by_role("button", name="Maybe").bounding_box()
            places.add(spot := (box["x"] + 20, box["y"] + 20))
            with page.expect_navigation(wait_until="domcontentloaded"):
                page.touchscreen.tap(*spot)
            page.touchscreen.tap(*spot)  # on the next page, where the button is in the same place
            page.keyboard.press("m")
            page.wait_for_timeout(200)
            assert studies.steps.turn(person).step.number == number
    assert len(places) == 1


def test_withdrawing_does_not_change_the_verdict_on_pay(create, studies, guest, leeway):
    project = create(**PROLIFIC, models="none")
    careless = guest().join(entry(project, "careless"))
    while careless.url.startswith("/study/"):
        careless.post(answer="no" if "press “Yes”" in careless.text else "yes")
    careful = guest().join(entry(project, "careful")).finish()
    for _ in ("before", "after"):
        assert leeway("study", "pay", "pilot").stdout == "careful\n"
        assert "careless,failed" in leeway("study", "pay", "pilot", "rejections").stdout
        for person in (careless, careful):
            person.post(f"/p/{person.key}/withdraw")
    assert Screening(studies, project).analysed() == []


def test_deleting_the_id_takes_one_button_and_is_confirmed(create, guest, db_path):
    project = create(**PROLIFIC, models="none")
    person = guest().join(entry(project, "worker77")).finish()
    person.open(f"/p/{person.key}/withdraw").post()
    assert "Your id is deleted" not in person.text and "Delete my id" in person.text
    assert "checkbox" not in person.open(f"/p/{person.key}/withdraw").text
    assert "Your id is deleted" in person.post().text and "Delete my id" not in person.text
    assert all(b"worker77" not in path.read_bytes() for path in db_path.parent.iterdir())
    elsewhere = guest().open(entry(project, "worker77")).text
    assert "You have withdrawn" in elsewhere and "Nothing is lost" not in elsewhere


@pytest.mark.parametrize(
    "lines",
    [
        "consent: Do you use the #metoo tag?",
        "consent: Press # to go on",
        "consent: #metoo is our topic",
        "consent: We ask how you use\n  the #metoo tag",
        "consent: We ask how you use\n  #metoo",
        "consent: Fine\nafter:\n  - name: a\n    type: text\n    text: Your #metoo story",
        "consent: Fine\nafter:\n- name: a\n  type: choice\n  text: A\n  options:\n  - a\n  - #b",
        "consent: Fine\nwording:\n  start: Go #now",
        "consent: Fine\nrequests:\n  template: On {tag}\n  factors:\n    tag:\n      a: on #a",
    ],
)
def test_a_text_that_a_comment_would_cut_is_refused(lines):
    last = len((BASICS + lines).splitlines())
    with pytest.raises(LeewayError, match=f"line {last}: # starts a comment"):
        StudyFile.parse(BASICS + lines)


@pytest.mark.parametrize(
    ("lines", "consent"),
    [
        ('consent: "The #metoo tag" # quoted', "The #metoo tag"),
        ("consent: |\n  The #metoo tag\n  #2", "The #metoo tag\n#2"),
        ("consent: In C#  # a comment\n#places: 3\nseed: 1 #another", "In C#"),
        ("consent: Fine\ncontact: # none yet", "Fine"),
    ],
)
def test_a_text_that_is_whole_is_taken(lines, consent):
    assert StudyFile.parse(BASICS + lines).consent == consent


@pytest.mark.parametrize("file", [StudyFile, SurveyFile])
def test_the_texts_are_shown_first_and_a_double_click_creates_once(client, db, file):
    path = {"study": "/studies", "survey": "/surveys"}[file.kind]
    text = file.example.read_text("utf-8")
    shown = client.submit(path, file=text, step="check").text
    assert file.parse(text).consent in shown and "There is no" in client.get(path).text
    form_id = re.search(r'name="form_id" value="(\w+)"', shown)[1]
    pages = [client.submit(path, file=text, step="create", form_id=form_id) for _ in range(2)]
    assert all("work only on this computer" in page.text for page in pages)
    assert len(db.run("SELECT * FROM projects")) == 1
    if file is SurveyFile:
        [link] = {re.search(r"/surveyor/\w+", page.text)[0] for page in pages}
        assert client.get(link).status_code == 200
    assert "already a" in client.submit(path, file=text, form_id="another").text


def test_removing_someone_leaves_the_others_their_preference(create, studies):
    project = create()
    first, reading = (studies.people.consent(project, Arrival(), name) for name in "ab")
    freed, shown = studies.seats.of(first), studies.seats.preference(reading)
    studies.people.remove(first)
    assert studies.seats.preference(reading) == shown
    assert studies.seats.of(studies.people.consent(project, Arrival(), "c")) == freed


def test_an_open_link_may_end_with_a_code_and_else_pays_no_one(create, studies, guest):
    coded = create(completion_code="THANKS7", models="none")
    person = guest().join(coded.link(""))
    assert "THANKS7" not in person.text and "THANKS7" in person.finish().text
    assert Screening(studies, coded).outcomes()[-1]["paid"] == 1
    assert "paid" not in Screening(studies, create(name="plain")).outcomes()[-1]


def test_blocked_cookies_are_named(create, guest):
    person = guest().open(link := create().link(""))
    cookieless = guest()
    assert "Please allow cookies" in cookieless.open("/join/x").post(link, **person.hidden).text
    assert cookieless.post("/study/nobody").status == 404


def test_the_live_page_goes_on_after_a_click(create, studies, site, page, researcher_link):
    project = create()
    studies.people.consent(project, Arrival(), "first")
    page.clock.install()
    page.goto(researcher_link)
    page.goto(f"{site}/studies/pilot")
    page.get_by_role("cell", name="instructions").dblclick()
    studies.people.consent(project, Arrival(), "second")
    page.clock.run_for(5000)
    page.locator(".big", has_text="2").wait_for()


def test_a_study_of_the_first_format_keeps_its_places_and_verdicts(db_path):
    dump = (Path(__file__).parents[2] / "released" / "1-crowd.sql").read_text("utf-8")
    with closing(sqlite3.connect(db_path)) as old:
        old.executescript(dump)
        old.execute("UPDATE study_steps SET shown = '' WHERE phase = 'check' AND participant = 2")
        old.commit()
    studies = Studies(Database(db_path))
    project = studies.named("pilot")
    people = studies.people.of(project)
    assert [studies.seats.of(person).place for person in people] == [0, 1]
    studies.people.withdraw(people[1])
    verdicts = [record.unpaid_because for record in Screening(studies, project).records]
    assert verdicts == [None, "failed attention checks"]

"""Platforms, consent, places, coming back and withdrawal, through the pages."""

import html
from hashlib import sha256

import pytest

from leeway.common.errors import LeewayError

PROLIFIC = {"platform": "prolific", "completion_code": "C0DE42"}
SONA_URL = (
    "https://school.example/webstudy_credit.aspx?experiment_id=7&credit_token=ab&survey_code="
)
SONA = {"platform": "sona", "return_url": SONA_URL + "XXXX"}
PID, SESSION = "5f1e2d3c4b5a69788796a5b4", "60aa11bb22cc33dd44ee55ff"


def entry(project, query=""):
    return f"/join/{project.entry}?{query}"


@pytest.mark.parametrize(
    ("changes", "filled", "proof"),
    [
        (
            PROLIFIC,
            {"{{%PROLIFIC_PID%}}": PID, "{{%STUDY_ID%}}": "s1", "{{%SESSION_ID%}}": SESSION},
            "https://app.prolific.com/submissions/complete?cc=C0DE42",
        ),
        (
            {"platform": "microworkers", "secret_key": "hush"},
            {"{{CAMP_ID}}": "camp", "{{MW_ID}}": "w1"},
            "mw-" + sha256(b"campw1hush").hexdigest(),
        ),
        (
            {"platform": "Microworkers Hire Group", "secret_key": "hush"},
            {"{{CAMP_ID}}": "camp", "{{MW_ID}}": "w1", "{{RAND_KEY}}": "r9"},
            "mw-" + sha256(b"campw1r9hush").hexdigest(),
        ),
        (SONA, {"%SURVEY_CODE%": "1234"}, SONA_URL + '1234"'),
        (
            {"platform": "connect", "return_url": "https://connect.example/done/77"},
            {"": "?participantId=AB12&assignmentId=CD34&projectId=EF56"},
            "https://connect.example/done/77",
        ),
    ],
)
def test_the_hand_back_is_only_for_those_who_finish(create, guest, changes, filled, proof):
    link = create(**changes).link("")
    for mark, value in filled.items():
        link = link.replace(mark, value) if mark else link + value
    person = guest().join(link).answer(3)
    assert proof not in html.unescape(person.open(f"/p/{person.key}").text)
    assert proof in html.unescape(person.finish().text)
    assert proof in html.unescape(person.open(link).text)
    assert "hush" not in person.text


@pytest.mark.parametrize(
    "pid", ["", "{{%PROLIFIC_PID%}}", "=1%2B1", "<b>", "a%0Ab", "a,9", "a" * 101]
)
def test_an_id_that_is_not_one_is_refused(create, guest, pid):
    person = guest().open(entry(create(**PROLIFIC), f"PROLIFIC_PID={pid}"))
    assert (person.status, "no valid PROLIFIC_PID" in person.text) == (400, True)


def test_nothing_is_stored_without_consent(create, studies, guest):
    project = create(**PROLIFIC, consent="<script>x</script>")
    person = guest().open(entry(project, f"PROLIFIC_PID={PID}&consent=yes"))
    assert "&lt;script&gt;x" in person.text
    assert "I agree" in person.post().text
    assert "not taking part" in person.post(consent="no").text
    assert guest().client.post(person.url, data={"consent": "yes"}).status_code == 400
    assert person.open(f"/study/{PID}").status == 404
    assert studies.people.of(project) == []


def test_an_id_alone_opens_nothing(create, guest):
    link = entry(create(**SONA), "survey_code=1234")
    owner = guest().join(link).answer(2)
    stranger = guest().open(link.replace("1234", "9"))
    for attempt in (stranger.open(link).text, stranger.post(link, consent="yes").text):
        assert "already started" in attempt
        assert owner.key not in attempt
    assert "request 3 of" in owner.open(link).text
    assert "request 3 of" in guest().open(f"/p/{owner.key}").text


def test_the_platforms_long_ticket_works_on_another_device(create, guest):
    link = entry(create(**PROLIFIC), f"PROLIFIC_PID={PID}&SESSION_ID={SESSION}")
    guest().join(link).answer(2)
    assert "request 3 of" in guest().open(link).text
    assert guest().open(link[:-1]).status == 403
    assert guest().open(link.partition("&")[0].replace(PID, PID.upper())).status == 403


def test_people_who_share_a_computer_stay_apart(create, guest):
    project, lab = create(**SONA), guest()
    lab.join(entry(project, "survey_code=1")).answer(2)
    assert "request 1 of" in lab.join(entry(project, "survey_code=2")).text


def test_consenting_twice_takes_one_place(create, studies, guest):
    project = create()
    person = guest().open(link := project.link(""))
    assert person.post(consent="yes").url == person.post(link, consent="yes").url
    assert len(studies.people.of(project)) == 1


def test_declining_in_a_stale_tab_leads_to_withdrawal(create, guest):
    person = guest().join(link := create().link("")).answer()
    assert "Do you want to withdraw?" in person.post(link, consent="no").text


def test_personal_links_cannot_be_made_up(create, guest):
    project = create(platform="personal_links")
    link = project.personal_link("", "r1+1@example.org")
    guest().join(link).answer()
    assert "request 2 of" in guest().open(link).text
    assert guest().open(link.replace("id=r1", "id=r2")).status == 400
    with pytest.raises(LeewayError, match="is no id"):
        project.personal_link("", "=cmd")


def test_a_drop_out_frees_a_place_and_can_still_finish(create, db, guest):
    link = create(places=1).link("")
    first, late = guest().open(link), guest().open(link)
    first.join(link).answer()
    assert "no place left" in late.post(consent="yes").text
    db.run("UPDATE participants SET active_at = '2001-01-01'")
    assert "request 1 of" in late.join(link).text
    first.open(link).finish()


def test_withdrawal_leaves_no_answer_and_no_id(create, db, db_path, guest):
    project = create(**PROLIFIC)
    other = guest().join(entry(project, "PROLIFIC_PID=other")).answer(2)
    person = guest().join(link := entry(project, f"PROLIFIC_PID={PID}")).answer(3)
    assert "request 4" not in person.open(f"/p/{person.key}/withdraw").text
    assert "You have withdrawn" in person.post().text
    assert "C0DE42" not in person.post(f"/study/{person.key}", answer="yes").text
    assert "You have withdrawn" in person.post(f"/study/{person.key}/begin").text
    assert "You have withdrawn" in person.open(link).text
    assert len(db.run("SELECT DISTINCT participant FROM study_steps")) == 1
    assert all(PID.encode() not in path.read_bytes() for path in db_path.parent.iterdir())
    assert "request 3 of" in other.open(other.url).text


def test_withdrawing_after_the_end_keeps_the_pay_unless_they_say(create, guest, leeway):
    person = guest().join(entry(create(**PROLIFIC), f"PROLIFIC_PID={PID}")).finish()
    assert "C0DE42" in person.post(f"/p/{person.key}/withdraw").text
    assert leeway("study", "pay", "pilot").stdout == f"{PID}\n"
    person.post(f"/p/{person.key}/withdraw", forget_id="on")
    assert leeway("study", "pay", "pilot").stdout == ""


def test_withdrawing_again_and_again_cannot_stall_the_server(create, guest):
    person = guest().join(create().link(""))
    assert {person.post(f"/p/{person.key}/withdraw").status for _ in range(12)} == {200, 429}


def test_a_participant_reaches_only_their_own_pages(create, guest):
    person = guest().join(create().link(""))
    files = ["", "/report.html", "/data.zip", "/approvals.txt"]
    for path in [
        "/studies",
        f"/studies?token={person.key}",
        *(f"/studies/pilot{f}" for f in files),
    ]:
        assert person.open(path).status == 401
    assert person.post("/studies/pilot/places", places=0).status == 401
    assert person.open("/").status == 403


def test_the_researcher_can_help_someone_who_is_locked_out(create, guest, leeway):
    link = entry(create(**SONA), "survey_code=1234")
    first = guest().join(link)
    assert leeway("study", "lost-link", "pilot", "1234").stdout.endswith(f"/p/{first.key}\n")
    leeway("study", "remove", "pilot", "1234", "--yes")
    assert first.open(first.url).status == 404
    assert "request 1 of" in guest().join(link).text

"""A researcher's own requests, scale, conditions, questions, wording and models."""

import csv
import io
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from leeway import Preference
from leeway.common.errors import LeewayError
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.dealing import condition_for, deal
from leeway.crowd.study.export import export
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.predicting import predict
from leeway.crowd.study.rehearsal import rehearse
from leeway.crowd.study.report import study_report
from leeway.crowd.study.screening import Screening
from leeway.crowd.wording import default_wording, placeholders
from leeway.datasets.answers import parse_answers

GUIDE = (Path(__file__).parents[3] / "docs" / "studies.md").read_text("utf-8")
BASICS = "name: pilot\ntitle: A pilot\nconsent: Fine\nmin_seconds: 0\n"
FACTORS = "requests: {template: '{a} {b}', factors: {a: [w, x], b: [y, z]}}\n"


def from_guide(name):
    return re.search(rf"```yaml {name}\n(.*?)```", GUIDE, re.S)[1]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def take(studies, project, name, press, **beginning):
    """Answer every step. `press(turn)` gives the button's value."""
    person = studies.people.consent(project, Arrival(), name)
    studies.begin(
        person, beginning.pop("stated", None) or studies.seats.preference(person), **beginning
    )
    while turn := studies.steps.turn(person):
        if turn.waiting:
            studies.steps.store_predictions(
                person, predict(project.file, studies.steps.run(person))
            )
        else:
            is_check = turn.step.phase == "check"
            studies.answer(person, turn.step.number, turn.step.shown if is_check else press(turn))
    return person


def test_the_guides_study_from_its_file_to_its_report(
    studies, site, page, researcher_link, browser, accessible
):
    """One person of each condition is in a browser. All refuse exactly the advertiser."""

    def point(sentence):
        return 1 if "advertiser" in sentence else 4 + ("30 days" in sentence)

    page.goto(researcher_link)
    page.get_by_label("The study file").fill(from_guide("speakers.yaml") + "min_seconds: 0")
    page.get_by_role("button", name="Check the texts").click()
    assert "Your smart speaker sends your music history to its maker" in page.inner_text("main")
    page.get_by_role("button", name="Create the study").click()
    link, warned = page.inner_text("#link"), []
    for visit in range(2):
        with browser.new_context() as context:
            (tab := context.new_page()).goto(link)
            tab.get_by_role("button", name="I agree").click()
            tab.get_by_label("Yes").check()
            tab.get_by_role("button", name="Continue").click()
            tab.get_by_text("What you will do").wait_for()
            warned.append("can be combined" in tab.inner_text("main"))
            tab.get_by_role("button", name="Start").click()
            for number in range(1, 12):
                tab.get_by_text(f"Request {number} of 11").wait_for()
                if (visit, number) == (0, 1):
                    accessible(tab)
                if check := re.search("press “(.*)”", tab.inner_text("main")):
                    tab.get_by_role("button", name=check[1], exact=True).click()
                else:
                    tab.locator(f"button[value='{point(tab.inner_text('.vignette'))}']").click()
            tab.get_by_label("5 (a lot)").check()
            tab.get_by_label("Anything else").fill("=1+1 <b>")
            tab.get_by_role("button", name="Continue").click()
            tab.get_by_text("Half of you read a warning").wait_for()
    assert sorted(warned) == [False, True]

    project = studies.named("speakers")
    for number in range(6):
        person = studies.people.consent(project, Arrival(), f"other {number}")
        studies.reply(person, "before", {"owner": "No"})
        take(studies, project, f"other {number}", lambda turn: str(point(turn.sentence)))
        studies.reply(person, "after", {"worry": str(1 + number % 4)})
    with page.expect_download(timeout=120_000) as download:
        page.get_by_role("link", name="Download the report").click(timeout=120_000)
    page.goto("about:blank")
    page.set_content(download.value.path().read_text("utf-8"))
    effects = page.get_by_role("group", name="Effect on acceptance").inner_text()
    assert "an advertiser\tits maker\t-100\t" in effects
    assert "voice recordings\tmusic history\t0\t" in effects
    assert "question worry\twarned\tplain" in page.inner_text("main")

    files = export(Screening(studies, project))
    responses = rows(files["responses.csv"])
    assert Counter(row["condition"] for row in responses) == {"plain": 36, "warned": 36}
    for row in responses:
        assert int(row["point"]) == point(row["factor_recipient"] + row["factor_retention"])
        assert row["answer"] == ("no" if row["point"] == "1" else "yes")
    assert "'=1+1 <b>" in [row["question_remarks"] for row in rows(files["questionnaire.csv"])]
    assert all(len(set(one.answers)) == 9 for one in parse_answers(files["answers.csv"]))


@given(st.lists(st.integers(2, 5), min_size=1, max_size=4), st.integers(1, 30), st.integers(0, 9))
def test_no_request_is_dealt_again_before_all_have_been(shape, size, seed):
    total = int(np.prod(shape))
    size, dealt = min(size, total), np.zeros(total, int)
    for hand in range(12):
        items = deal(tuple(shape), hand, size, seed)
        assert len(set(items)) == size and items == deal(tuple(shape), hand, size, seed)
        dealt[items] += 1
        assert np.ptp(dealt) <= 1


@pytest.mark.parametrize(("shape", "size"), [((3, 3, 2), 9), ((5, 4, 3, 2), 12), ((2,) * 6, 8)])
def test_each_participant_sees_the_levels_about_equally_often(shape, size):
    gaps = []
    for hand in range(60):
        codes = np.unravel_index(deal(shape, hand, size, 1), shape)
        for levels, code in zip(shape, codes, strict=True):
            gaps.extend(abs(np.bincount(code, minlength=levels) - size / levels))
    assert max(gaps) <= 2 and np.mean(gaps) < 0.5


def test_each_block_holds_every_condition_in_an_order_of_its_own():
    blocks = [tuple(condition_for(3 * b + n, 3, 0) for n in range(3)) for b in range(40)]
    assert all(sorted(block) == [0, 1, 2] for block in blocks) and len(set(blocks)) == 6


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("requests: {template: '{a}', factors: {a: [x, y], b: [x, y]}}", "never see {b}"),
        ("requests: {template: '{a} {c}', factors: {a: [x, y]}}", "'c' is not a factor"),
        ("requests: {template: '{a.__class__}', factors: {a: [x, y]}}", "is not a factor"),
        ("requests: {template: '{a}', factors: {a: [x, X]}}", "'X' appears twice"),
        ("requests: {template: '{a}', factors: {a: [Up to 1,000, more]}}", "comma between digits"),
        ("requests: {template: '{level}', factors: {level: [low, high]}}", "so rename it"),
        ("requests: {factors: {a: [x, y]}}", "factors and a template"),
        ("requests: realstic", "give realistic, uniform"),
        ("requests: /etc/passwd.csv", "this page cannot read"),
        (FACTORS + "questions: 5", "needs 5 different requests .* there are 4"),
        (FACTORS + "reasons: yes", "no decisions to explain"),
        ("scale: {Bad: no, Good: yes, Awful: no}", "in order"),
        ("scale: {Bad: no, Good: fine}", "'Good': an answer is yes, maybe or no"),
        ("conditions: [only]", "two or more"),
        ("conditions: {a: , b: {seed: 2}}", "item 2: 'seed' is not a setting"),
        ("after: [{name: a, text: A, type: text}, {name: A, text: B, type: text}]", "twice"),
        ("wording: {agre: Ja}", "did you mean agree"),
        ("wording: {check: Drücken}", "name the button"),
        ("wording: {length: '{file.secret_key}'}", "not a placeholder; use {minutes}"),
    ],
)
def test_a_fault_in_the_design_is_named(lines, complaint):
    with pytest.raises(LeewayError, match=complaint):
        StudyFile.parse(BASICS + lines)


def test_a_policy_file_is_copied_in_and_reported_request_by_request(studies, tmp_path):
    (listed := tmp_path / "asks.csv").write_text(
        "service,purpose,data,retention\nOven,cooking,recipes,1 year\nFridge,ads,meals,\n"
    )
    (tmp_path / "study.yaml").write_text(BASICS + "requests: asks.csv")
    project = studies.create(StudyFile.read(tmp_path / "study.yaml"))
    listed.unlink()
    for name in "abc":
        take(studies, project, name, lambda t: "yes" if t.step.policy.service == "Oven" else "no")
    page = study_report(Screening(studies, project)).html()
    assert "<td>Oven</td><td>cooking</td><td>recipes</td><td>3</td><td>100</td>" in page


def test_own_questions_keep_their_input_and_must_come_first(studies, guest):
    project = studies.create(StudyFile.parse(from_guide("speakers.yaml")))
    person = guest().join(project.link(""))
    assert "Do you own" in person.text
    person.post(f"/study/{person.key}/after", **{"reply-worry": "1"})
    person.post(f"/study/{person.key}/before", **{"reply-owner": "Yes"})
    person.post(f"/study/{person.key}/before", **{"reply-owner": "No"})
    person.post(f"/study/{person.key}/begin")
    assert person.post(answer="yes").status == 400
    for _ in range(11):
        person.open(person.url).post(answer="3")
    person.post(f"/study/{person.key}/after", **{"reply-worry": "9", "reply-remarks": "Mine"})
    assert person.text.count("Please answer") == 1 and "Mine</textarea>" in person.text
    [stored] = studies.people.of(project)
    assert (studies.replies.of(stored), stored.finished_at) == ({"owner": "Yes"}, None)
    studies.people.withdraw(stored)
    assert studies.replies.of(stored) == {}


def test_a_translated_study_shows_no_english(studies, guest):
    wording = {
        key: " ".join(["文", *(f"{{{name}}}" for name in placeholders(text) - {"kind"})])
        for key, text in default_wording().items()
    }
    settings = {"name": "a", "title": "題", "consent": "同", "language": "ja", "wording": wording}
    requests = {"template": "{a}", "factors": {"a": list("一二三四五六七")}}
    design = {"requests": requests, "models": "nb", "decisions_per_model": 1, "reasons": True}
    project = studies.create(file := StudyFile.of(settings | design))
    assert studies.warnings(file) == []
    person = guest().open(project.link(""))
    pages = [person.text, person.post(consent="yes").text, person.post(f"{person.url}/begin").text]
    [stored] = studies.people.of(project)
    while turn := studies.steps.turn(stored):
        if turn.needs_fit:
            studies.steps.store_predictions(
                stored, predict(project.file, studies.steps.run(stored))
            )
        pages += [person.open(person.url).text]
        studies.answer(stored, turn.step.number, "no")
    pages += [person.open(f"/p/{stored.key}{end}").text for end in ("", "/withdraw")]
    pages += [person.post().text]
    for page in pages:
        assert '<html lang="ja">' in page
        assert re.findall("[A-Za-z]+", re.sub(r"<code>.*?</code>|<[^>]*>", "", page)) == []


def test_the_whole_assistant_keeps_the_rules_and_only_one_condition_sees_why(studies, guest):
    file = StudyFile.parse(from_guide("reasons.yaml") + "min_seconds: 0")
    project, wish = studies.create(file), Preference("payment", {"name"}, 30, False)
    vocabulary = file.arms["bare"].vocabulary
    for name in "abcd":
        person = take(studies, project, name, lambda _: "yes", stated=wish, never=["contact"])
        run = studies.steps.run(person)
        ratings = [step for step in run.answered("rating") if step.model == "assistant"]
        assert {bool(step.reasons) for step in ratings} == {run.condition == "explained"}
        for step in ratings:
            if any(vocabulary.data.covers("contact", term) for term in step.policy.data or ()):
                assert step.shown == "no"
        assert int(run.steps[-1].shown) == sum(step.shown != "maybe" for step in ratings)
    page = study_report(Screening(studies, project)).html()
    for words in ("settled without asking", "satisfied with how much it settles", "explained"):
        assert words in page


def test_only_a_file_on_the_command_line_imports_a_model(studies, client, leeway, tmp_path):
    (tmp_path / "study_models.py").write_text(
        f"open({str(tmp_path / 'imported')!r}, 'w').close()\n"
        "from sklearn.dummy import DummyClassifier\nlazy = DummyClassifier()"
    )
    text = BASICS + "questions: 6\nconditions: {a: {models: nb}, b: {models: 'study_models:lazy'}}"
    refused = client.submit("/studies", file=f"{text}\nmodel_folder: {tmp_path}")
    assert refused.status_code == 400 and "a pasted file may not name" in refused.text
    assert not (tmp_path / "imported").exists()
    (tmp_path / "study.yaml").write_text(text.replace(":lazy", ":absent"))
    assert "cannot be loaded" in leeway("study", "create", tmp_path / "study.yaml").stderr
    (tmp_path / "study.yaml").write_text(text)
    with rehearse(StudyFile.read(tmp_path / "study.yaml"), 2, jobs=1) as screening:
        decided = rows(export(screening)["predictions.csv"])
    assert {row["model"] for row in decided} == {"nb", "study_models:lazy"}


def test_the_words_on_a_card_can_be_translated(create, guest):
    listed = [{"service": "Oven", "purpose": "cooking", "data": "recipes", "retention": "30 days"}]
    words = {"wants your": "Möchte", "30 days": "30 Tage", "Oven": "Ofen"}
    project = create(
        requests=listed, card_wording=words, questions=1, models="none", attention_checks=0
    )
    page = guest().join(project.link("")).text
    assert all(own in page for own in words.values()) and "30 days" not in page

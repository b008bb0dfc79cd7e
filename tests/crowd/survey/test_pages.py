import base64
import re
from threading import Thread
from types import SimpleNamespace
from urllib.parse import parse_qs

import numpy as np
import pytest
from scipy.stats import chisquare

from leeway.common.keys import new_link_token
from leeway.crowd.survey.file import SurveyFile
from leeway.crowd.survey.report import as_file
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen

ANSWERS = ("4", "Yes", "By car")


@pytest.fixture
def site(broker, db):
    """A real server, in this process: another would spend seconds on its imports."""
    project, server = broker.create(), listen(create_app(db), 0)
    Thread(target=server.run, daemon=True).start()
    url = address_of(server)
    link, invitation = f"{url}/?token={new_link_token(db, 'me')}", project.personal_link(url, "r1")
    yield SimpleNamespace(project=project, url=url, link=link, invitation=invitation)
    server.trigger.pull_trigger(server.close)


def reach_questions(page, site, level="High privacy"):
    page.goto(site.invitation)
    page.get_by_role("button", name="I agree").click()
    page.get_by_label(level).check()
    page.get_by_role("button", name="Go to the questions").click()


def add_noise(page):
    for answer in ANSWERS:
        page.get_by_label(answer, exact=True).check()
    page.get_by_role("button", name="Add the noise").click()
    return reports_in(page)


def reports_in(page):
    page.locator("#reports").wait_for()
    return [int(field.input_value()) for field in page.locator("[name=report]").all()]


def test_only_the_noised_report_leaves_the_browser(page, site, broker):
    # The highest ticket draws each row's last report, which is not what the answers suggest.
    page.add_init_script("crypto.getRandomValues = (numbers) => numbers.fill(2 ** 32 - 1)")
    reach_questions(page, site)
    page.wait_for_load_state("networkidle")
    cookies, requests = page.context.cookies(), []
    page.context.on("request", lambda request: requests.append(request))
    reports = add_noise(page)
    assert page.locator("#reports strong").all_inner_texts()[:2] == ["5", "No"]
    assert requests == [] and page.context.cookies() == cookies
    assert page.evaluate("Object.values(localStorage)") == [str(reports).replace(" ", "")]

    page.get_by_role("button", name="Send").click()
    page.get_by_text("85% left").wait_for()
    asked, posted = [request for request in requests if request.post_data]
    assert parse_qs(asked.post_data)["draw"] == ["-".join([str(2**32 - 1)] * 4)]
    assert [*parse_qs(asked.post_data, keep_blank_values=True)] == ["csrf_token", "draw"]
    fields = parse_qs(posted.post_data, keep_blank_values=True)
    assert fields.pop("report") == [*map(str, reports)] and [*fields] == ["csrf_token"]
    assert all(
        re.search(r"/(p/\w+(/survey(/draw|/report)?)?|static/[\w.]+)$", r.url) for r in requests
    )
    assert broker.surveys.responses(site.project).reports.tolist() == [reports]
    assert page.evaluate("localStorage.length") == 0


def test_the_browser_draws_with_the_stated_probabilities(page, site, broker):
    reach_questions(page, site)
    for answer in ANSWERS:
        page.get_by_label(answer, exact=True).check()
    draws = page.evaluate("""() => {
        const questions = document.querySelector("#questions"), parent = questions.parentNode;
        const button = document.querySelector("#add-noise");
        return Array.from({length: 3000}, () => {
            localStorage.clear();
            parent.prepend(questions);
            button.click();
            return [...document.querySelectorAll("[name=report]")].map((field) => +field.value);
        });
    }""")
    used = broker.surveys.design(site.project).mechanisms[0]
    for mechanism, answer, reports in zip(used, (3, 0, 3), np.transpose(draws), strict=True):
        chances = mechanism.chances[answer]
        assert chisquare(np.bincount(reports, minlength=len(chances)), 3000 * chances)[1] > 1e-7


def test_a_reload_or_second_tab_draws_no_new_noise(page, site):
    reach_questions(page, site)
    other = page.context.new_page()
    other.goto(page.url)
    reports = add_noise(page)
    assert reports_in(other) == reports
    page.add_init_script("crypto.getRandomValues = () => { throw Error('drew again') }")
    page.reload()
    assert reports_in(page) == reports and page.get_by_role("radio").count() == 0
    page.goto(site.invitation)
    assert reports_in(page) == reports


@pytest.mark.parametrize("arrives", [True, False])
def test_the_reports_of_only_one_browser_ever_leave(browser, page, site, broker, arrives):
    """Also when the first sending fails on its way, where the server may have seen it."""
    with browser.new_context() as context:
        reach_questions(page, site)
        (other := context.new_page()).goto(site.invitation)
        sent = []
        for tab in (page, other):
            tab.on(
                "request", lambda r: "report=" in (r.post_data or "") and sent.append(r.post_data)
            )
            add_noise(tab)
        reports = reports_in(page)
        if not arrives:
            page.route("**/report", lambda route: route.fulfill(status=503, body="Down"), times=1)
        page.get_by_role("button", name="Send").click()
        page.get_by_text("You have finished" if arrives else "did not get through").wait_for()
        other.get_by_role("button", name="Send").click()
        other.get_by_text("You have finished" if arrives else "Nothing was sent").wait_for()
        if not arrives:
            page.goto(site.invitation)
            page.get_by_role("button", name="Send").click()
            page.get_by_text("You have finished").wait_for()
    assert {tuple(parse_qs(body)["report"]) for body in sent} == {tuple(map(str, reports))}
    assert len(sent) == (1 if arrives else 2)
    assert broker.surveys.responses(site.project).reports.tolist() == [reports]


def test_without_script_or_storage_nothing_can_be_sent(browser, page, site, broker):
    respondent = broker.enter(site.project, "r1")
    link = f"{site.url}/p/{respondent.participant.key}"
    page.add_init_script("Storage.prototype.setItem = () => { throw Error('full') }")
    with browser.new_context(java_script_enabled=False) as context:
        plain = context.new_page()
        for _ in ("levels", "questions"):
            for tab in (plain, page):
                tab.goto(link)
                assert tab.get_by_text("nothing is sent").is_visible()
                assert tab.locator("button:visible, input:visible").count() == 0
            respondent.pick(0)
        assert plain.locator("form [name^=answer], [form]").count() == 0


def test_every_page_is_accessible(page, site, broker, accessible):
    page.goto(f"{site.url}/p/{broker.enter(site.project, 'r1').participant.key}")
    accessible(page)
    page.get_by_label("Low privacy").check()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Add the noise").click()
    assert page.locator("#reports").is_hidden()  # a skipped question would tell something too
    accessible(page)
    add_noise(page)
    accessible(page)
    broker.crowd(site.project, 10, 10)
    page.goto(site.link)
    home = page.url
    for path in ("surveys", "surveys/commuting", f"surveyor/{broker.tokens['commuting']}"):
        if path.startswith("surveyor"):
            broker.surveys.close(site.project)
        assert page.goto(home + path).ok
        accessible(page)


def test_the_surveyors_token_reaches_aggregates_only(client, broker):
    created = client.submit("/surveys", file=SurveyFile.example.read_text("utf-8"))
    link = re.search(r"/surveyor/([\w-]+)", created.text)
    broker.crowd(broker.surveys.named("commuting"), 10, 0, 0, 1)
    surveyor = client.application.test_client()
    assert "11 people answered so far" in surveyor.get(link[0]).text
    assert surveyor.get(f"{link[0]}/results.csv").status_code == 403
    assert "person3-0,0.50" in client.get("/surveys/commuting/bonuses.txt").text
    for path in ("", "/commuting", "/commuting/bonuses.txt", "/commuting/results.csv"):
        assert surveyor.get(f"/surveys{path}?token={link[1]}").status_code == 401

    client.submit("/surveys/commuting/close")
    for path in ("", "/results.csv", "/results.html"):
        text = surveyor.get(link[0] + path).text
        assert "By bicycle" in text and "person0" not in text and "level: " not in text
    client.submit("/surveys/commuting/token")
    assert surveyor.get(link[0]).status_code == 404


def test_the_broker_keeps_a_faulty_file_and_gets_links(client, broker):
    refused = client.submit("/surveys", file="name: mine")
    assert refused.status_code == 400 and "name: mine</textarea>" in refused.text
    project = broker.create()
    links = client.submit("/surveys/commuting/links", ids="r1\r\nr2").text
    assert f"r2,{project.personal_link('http://localhost', 'r2')}" in links


def test_sending_while_offline_can_be_tried_again(page, site, broker):
    reach_questions(page, site)
    reports = add_noise(page)
    page.context.set_offline(True)
    page.get_by_role("button", name="Send").click()
    page.get_by_text("did not get through").wait_for()
    page.context.set_offline(False)
    page.get_by_role("button", name="Send").click()
    page.get_by_text("85% left").wait_for()
    assert broker.surveys.responses(site.project).reports.tolist() == [reports]


@pytest.mark.parametrize(
    ("choice", "left", "counted"), [("a second time", "70%", 1), ("without sending", "85%", 0)]
)
def test_someone_whose_browser_was_lost_after_the_draw_can_finish(
    page, site, broker, choice, left, counted
):
    lost = broker.enter(site.project, "r1")
    lost.pick(0)
    assert lost.may_send("the lost draw")
    page.goto(f"{site.url}/p/{lost.participant.key}")
    add_noise(page)
    page.get_by_role("button", name="Send", exact=True).click()
    page.get_by_role("button", name=choice).click()
    page.get_by_text(f"{left} left").wait_for()
    assert (broker.surveys.answered(site.project), broker.now(lost).bonus) == (counted, 0.2)


def test_the_broker_is_warned_at_creation_and_told_the_truth_at_closing(client, broker):
    broker.surveys.ledger.set_budget(10)
    created = client.submit("/surveys", file=SurveyFile.example.read_text("utf-8")).text
    assert "only if at least 10 people" in created
    assert "No one can choose the level “Low privacy”" in created and "“Medium" not in created
    broker.answer(broker.surveys.named("commuting"), "r1", 0)
    closed = client.submit("/surveys/commuting/close").text
    assert "1 person answered" in closed and "Nothing is shown" in closed


@pytest.mark.filterwarnings("error")  # matplotlib warns of each letter that it draws as a box
def test_options_that_a_chart_cannot_draw_are_numbered(broker):
    options = ["電車で通勤します", "By a very long and winding road through the hills", "Car"]
    project = broker.create(questions=[{"text": "How?", "type": "choice", "options": options}])
    for number in range(10):
        broker.answer(project, f"p{number}", 0, [0])
    page = as_file(broker.surveys.close(project), "html")
    chart = base64.b64decode(re.search(r"base64,([^\"]+)", page)[1]).decode()
    assert "No. 1" in chart and "2. By a very long and winding road…" in chart
    assert f"<td>1</td><td>{options[0]}</td>" in page

"""The main job, in a real browser against a real server."""

import json
import math

import pytest
from playwright.sync_api import expect
from released_formats import restore

from leeway import StoredAssistant


def shown(page):
    return json.loads(page.locator("input[name=policy]").input_value())


def press(page, key):
    page.locator("form.answers").wait_for()
    page.wait_for_load_state()
    with page.expect_navigation():
        page.keyboard.press(key)


def test_fifty_answers_then_a_real_vendor_list(page, serve, shared, accessible, db_path):
    page.goto(serve().link)
    assert "token" not in page.url
    page.get_by_role("button", name="Use everyday").click()
    accessible(page)
    page.get_by_role("link", name="50 questions left").click()
    accessible(page)
    for number in range(1, 51):
        expect(page.get_by_text(f"Request {number} of 50")).to_be_visible()
        days = shown(page)["retention_days"]
        days = math.inf if days in (None, "forever") else days
        press(page, "y" if days <= 180 else "m" if days <= 365 else "n")
    assert len(StoredAssistant(db_path).assistant.answers) == 50

    page.get_by_role("link", name="See what Leeway learned").click()
    expect(page.locator("section", has_text="recommended level")).to_contain_text("a day")
    accessible(page)
    page.get_by_role("link", name="five models").click()
    expect(page.get_by_text("XGBoost")).to_be_visible(timeout=60_000)

    page.get_by_role("link", name="Check a policy").click()
    accessible(page)
    page.get_by_label("Policy file").set_input_files(
        shared / "policies/tcf/vendor-list-v3-106.json"
    )
    page.get_by_role("button", name="Check it").click()
    expect(page.get_by_text("7,279 uses of your data by 902 services")).to_be_visible()
    expect(page.locator("table .badge")).to_have_count(902)
    expect(page.get_by_text("Recommendation for your electricity")).to_contain_text("level")

    page.get_by_role("searchbox").fill("google")
    page.get_by_role("button", name="Filter").click()
    accessible(page)
    page.get_by_role("link", name="Google Advertising Products").click()
    expect(page.locator("section.card").first).to_contain_text("Keeps it")
    accessible(page)
    for name in ("Answer", "Inbox", "My data", "History"):
        page.get_by_role("link", name=name, exact=True).click()
        page.wait_for_load_state()
        accessible(page)
    page.get_by_role("link", name="Decided 7,279 uses").click()
    expect(page.locator("section.card").first).to_be_visible()
    accessible(page)


@pytest.mark.parametrize("released", ["1-people.sql", "2-people.sql"])
def test_the_main_job_on_a_released_database(page, serve, shared, db_path, released):
    restore(released, db_path)
    server = serve()
    page.goto(server.link)
    page.goto(f"{server.url}/inbox")
    expect(page.get_by_text("that it would not accept now")).to_be_visible()
    page.goto(f"{server.url}/answer")
    for _ in range(50 - len(StoredAssistant(db_path).assistant.answers)):
        days = shown(page)["retention_days"]
        press(page, "y" if days not in (None, "forever") and days <= 180 else "n")
    expect(page.get_by_text("That is all 50")).to_be_visible()
    page.goto(f"{server.url}/check")
    page.locator("input[type=file]").set_input_files(
        shared / "policies/tcf/vendor-list-v3-106.json"
    )
    page.get_by_role("button", name="Check").first.click()
    expect(page.get_by_text("by 902 services")).to_be_visible(timeout=30_000)
    page.goto(f"{server.url}/inbox?page=1")
    press(page, "n")
    expect(page.get_by_text("Saved.")).to_be_visible()


def test_undo_reload_and_restart_resume(page, serve):
    server = serve()
    page.goto(server.link)
    page.get_by_role("link", name="answer a few questions").click()
    press(page, "y")
    second = shown(page)
    press(page, "n")
    press(page, "u")
    assert shown(page) == second
    server.process.kill()
    server.process.wait()
    serve(port=server.port)
    page.reload()
    assert shown(page) == second
    press(page, "m")
    expect(page.get_by_text("Request 3 of 50")).to_be_visible()


def test_it_works_on_a_phone_without_javascript(browser, serve):
    with browser.new_context(
        java_script_enabled=False, viewport={"width": 360, "height": 700}
    ) as context:
        page = context.new_page()
        page.goto(serve().link)
        page.get_by_role("link", name="write your own rules").click()
        page.get_by_text("Add a hard limit").click()
        page.get_by_label("Never my").select_option("location")
        page.get_by_role("button", name="Add the limit").click()
        page.get_by_role("link", name="Answer 10 more requests").click()
        page.get_by_role("button", name="Yes").click()
        assert "Request 2 of 50" in page.title()
        expect(page.get_by_role("navigation", name="Main")).to_be_hidden()
        page.get_by_role("button", name="Menu").press("Enter")
        page.get_by_role("link", name="Check a policy").click()
        page.get_by_role("button", name="Try the examples").click()
        page.get_by_role("link", name="rejected").click()
        assert "Breaks your hard limit: never my location" in page.content()

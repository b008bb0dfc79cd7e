"""Every form acts once, keeps its place and its input, and shows its error at the field."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from page_forms import form_on
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from leeway import HardLimit, Policy, StoredAssistant
from leeway.common.errors import StorageError
from leeway.common.keys import new_link_token
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen

TABLE = b"service,purpose,data,retention_days,third_party\n%s,payment,credit_card,%d,no\n"
PHONE = {"width": 360, "height": 640}


@pytest.fixture
def me(db):
    return StoredAssistant(db)


@pytest.fixture
def site(db):
    """A real server in this process. site(page, path) opens a page through a new link."""
    server = listen(create_app(db), 0)
    threading.Thread(target=server.run, daemon=True).start()
    yield lambda page, path: page.goto(
        f"{address_of(server)}{path}?token={new_link_token(db, 'me')}"
    )
    server.trigger.pull_trigger(server.close)


@pytest.fixture(params=[True, False], ids=["with scripts", "without scripts"])
def phone(browser, request):
    with browser.new_context(java_script_enabled=request.param, viewport=PHONE) as context:
        yield context.new_page()


def shops(count):
    return [(Policy(f"Shop {n}", "payment", {"name"}, n + 1, False), "yes") for n in range(count)]


@pytest.mark.parametrize("answer", ["forget", "no"])
def test_an_answer_in_my_data_is_changed_once(client, me, answer):
    me.learn_many(shops(1))
    send = form_on(client, "/data", "/data/answers")
    send(answer=answer, follow=False)
    page = send(answer=answer)
    assert page.status_code == 200 and page.text.count("Saved.") == 1
    assert [said for _, said in me.assistant.answers] == ([] if answer == "forget" else ["no"])


def test_an_export_is_loaded_once(client, me):
    me.learn_many(shops(2))
    exported = client.get("/data/export").data
    client.submit("/data/delete", sure="on")
    send = form_on(client, "/data", "/data/import")
    for _ in range(2):
        page = send(exported)
        assert page.status_code == 200 and page.text.count("Your export is loaded") == 1


def test_the_second_tap_waits_for_the_first_and_shows_its_warning(client):
    form_on(client, "/check", "/check/file")(TABLE % (b"Shop", 30))
    send = form_on(client, "/check", "/check/file")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: send(TABLE % (b"Shop", 730), follow=False), range(2)))
    assert send(TABLE % (b"Shop", 730)).text.count("1 worse") == 1
    assert "1 new" in send(TABLE % (b"Shop", 730) + b"Shop,research,name,1,no\n").text


def test_a_refused_form_comes_back_filled_in_with_the_error_at_its_field(client, me):
    send = form_on(client, "/check", "/check/form")
    reply = send(
        service='"<b>', purpose="research", data=["weight"], retention_days="ages", third_party="no"
    )
    page = LexborHTMLParser(reply.text)
    field = page.css_first("details[open] [aria-invalid]")
    assert reply.status_code == 400 and me.is_blank()
    assert (field.attributes["name"], field.attributes["value"]) == ("retention_days", "ages")
    assert field.parent.next.id == "form-error" and "etention_days:" not in page.text()
    form = page.css_first('form[action="/check/form"]')
    assert form.css_first("[name=service]").attributes["value"] == '"<b>'
    chosen = [node.attributes["value"] for node in form.css("[selected], [checked]")]
    assert chosen == ["research", "weight", "no"]


@pytest.mark.parametrize("content", [b'{"leeway_export": 3}', b"[]", b"not JSON"])
def test_a_bad_export_is_explained_at_its_field(client, content):
    reply = form_on(client, "/data", "/data/import")(content)
    page = LexborHTMLParser(reply.text)
    assert reply.status_code == 400 and page.css_first("[type=file][aria-invalid]")
    assert "KeyError" not in reply.text


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [("/nowhere", 404, "no page at this address"), ("/data/delete", 405, "where a form goes")],
)
def test_a_wrong_address_gets_plain_words_and_a_way_back(client, path, status, words):
    page = client.get(path, headers={"Referer": "http://localhost/data"})
    assert page.status_code == status and words in page.text
    assert 'href="http://localhost/data" data-back' in page.text and "home page" in page.text


def test_a_participant_is_not_shown_where_the_database_is(client, db):
    def fail(key):
        raise StorageError(f"{db.path}: disk is full")

    client.application.view_functions["join.own_page"] = fail
    page = client.get(client.application.url_map.bind("").build("join.own_page", {"key": "abc"}))
    assert page.status_code == 503 and db.path.name not in page.text


@pytest.mark.parametrize("pause", [0, 300])
def test_a_double_tap_gives_one_answer(phone, site, me, pause):
    site(phone, "/answer")
    phone.get_by_role("button", name="No").click()
    phone.get_by_role("button", name="Undo").wait_for()
    phone.get_by_role("button", name="Yes").click(trial=True)
    box = phone.get_by_role("button", name="Yes").bounding_box()
    for _ in range(2):
        phone.mouse.click(box["x"] + 20, box["y"] + 20)
        phone.wait_for_timeout(pause)
    expect(phone.get_by_role("button", name="Undo my yes")).to_be_visible()
    phone.wait_for_timeout(300)
    assert [answer for _, answer in me.assistant.answers] == ["no", "yes"]


def test_changing_the_31st_answer_keeps_it_and_the_message_in_view(phone, site, me):
    me.learn_many(shops(40))
    site(phone, "/data")
    row = phone.locator(".answer", has_text="Shop 9.")
    row.get_by_role("button", name="No").click()
    expect(row.get_by_role("button", name="No", pressed=True)).to_be_in_viewport()
    expect(phone.get_by_text("Saved.")).to_be_in_viewport()


def test_a_limit_is_corrected_where_it_was_typed_and_the_page_stays_put(phone, site, me):
    me.use_preset("open")
    site(phone, "/rules")
    phone.get_by_text("Add a hard limit").click()
    phone.get_by_label("Never my").select_option("location")
    days = phone.get_by_label("Never kept longer than")
    days.fill("ages")
    phone.get_by_role("button", name="Add the limit").click()
    expect(phone.get_by_role("alert")).to_be_in_viewport()
    expect(days).to_be_focused()
    days.fill("1 year")
    phone.get_by_role("button", name="Add the limit").click()
    expect(phone.get_by_text("Saved.")).to_be_in_viewport()
    expect(phone.get_by_role("heading", level=1)).not_to_be_in_viewport()
    assert HardLimit(data="location", retention_days=365) in me.assistant.limits


def test_a_rule_from_a_long_folded_form_is_in_view_once_it_is_added(page, site, me):
    me.use_preset("open")
    page.set_viewport_size(PHONE)
    site(page, "/rules")
    page.get_by_text("Add a preference").click()
    page.get_by_role("combobox", name="Purpose", exact=True).select_option("research")
    page.get_by_label("Any data").check()
    page.get_by_label("Kept for at most").fill("1 year")
    page.get_by_role("button", name="Add the preference").click()
    expect(page.get_by_text("may use any data for research")).to_be_in_viewport()


def test_loading_an_export_is_explained_before_and_after_anything_is_stored(client, me):
    loading = LexborHTMLParser(client.get("/data").text).css_first("details[open]")
    assert "only while nothing is stored" in loading.text() and loading.css_first("[type=file]")
    me.use_preset("open")
    assert "use “Delete everything” below, and then load" in client.get("/data").text


def test_without_scripts_the_short_address_says_where_the_pages_are(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        site(page := context.new_page(), "/")
        short, _, _ = page.url.partition("my-")
        assert page.goto(short).status == 401
        assert f"their address starts with {short}my-" in page.inner_text("main")


def test_an_error_from_an_old_tab_is_shown_on_todays_page(client, me):
    me.learn_many(shops(2))
    send = form_on(client, "/data", "/data/answers")
    me.forget(me.answers.last().id)
    reply = send(answer="no")
    page = LexborHTMLParser(reply.text)
    assert reply.status_code == 404 and page.css_first("h1").text() == "My data"
    assert "since been changed" in page.css_first("main > #form-error").text()
    assert [answer for _, answer in me.assistant.answers] == ["yes"]


def test_long_work_shows_progress_until_its_download_arrives(page, site, client, monkeypatch):
    from leeway.labeling_ui.person import results

    name = "Ökobank 東京"
    form_on(client, "/check", "/check/file")(TABLE % (name.encode(), 30))
    site(page, "/results")
    attachment, shown = results.attachment, threading.Event()
    page.expose_function("report", shown.set)
    page.evaluate(
        """() => new MutationObserver(() => report())
            .observe(document.querySelector(".working"), {attributes: true})"""
    )
    monkeypatch.setattr(
        results, "attachment", lambda *given: (shown.wait(2), attachment(*given))[1]
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert shown.is_set()
    expect(page.get_by_text("Working…")).to_be_hidden()
    content = Path(download.value.path()).read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")  # Without it, Excel does not read UTF-8.
    [row] = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    assert row["service"] == name

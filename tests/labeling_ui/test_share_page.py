import io
import re
import tempfile
import threading
from urllib.request import Request, urlopen

import pytest
from flask import request
from page_forms import form_on
from playwright.sync_api import expect

from leeway.assistant.storage.store import StoredAssistant
from leeway.datasets.readings import sample_household
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen
from leeway.policies import HardLimit, Preference
from leeway.sharing.meters import parse_readings
from leeway.sharing.output import csv_parts
from leeway.sharing.releases import export_releases

HOME = sample_household(seed=1, days=10)
READINGS = "".join(csv_parts([HOME])).replace("value", "kWh")
FILE = f"Name,A Person\nAccount,98765432\n\n{READINGS}".encode()
COUNTER = b"time,counter\n2024-01-01,9000\n2024-01-02,9500\n2024-01-03,9700\n"


def upload(client, content=FILE, **more):
    return client.submit("/share", file=(io.BytesIO(content), "<b>mine.csv"), **more)


def test_a_person_compares_the_levels_and_downloads_one_without_javascript(
    serve, browser, db, db_path, tmp_path_factory
):
    wish = Preference("energy", {"electricity_usage"}, 365, False, level=4)
    StoredAssistant(db).configure(preferences=[wish])
    server = serve()
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(server.link)
        page.get_by_role("link", name="Share readings").click()
        chosen = {"name": "mine.csv", "mimeType": "text/csv", "buffer": FILE}
        page.get_by_label("Readings").set_input_files(chosen)
        page.get_by_role("button", name="Show the levels").click(timeout=90_000)
        expect(page.locator(".level svg")).to_have_count(5, timeout=30_000)
        assert re.search(r"Level 4.*Presence.*€0\.23", page.inner_text(".chosen"), re.DOTALL)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download level 4").click()
        content = download.value.path().read_bytes()
    (shared,) = parse_readings(content).homes
    assert content.startswith(b"start,value\n2024-03-04T00:00:00,")
    assert shared.values.sum() == pytest.approx(HOME.values.sum())
    assert len(set(shared.values[:96])) == 3
    assert not any(b"98765432" in path.read_bytes() for path in db_path.parent.iterdir())


def test_the_pages_are_accessible(serve, page, accessible):
    server = serve()
    page.goto(server.link)
    page.goto(f"{server.url}/share")
    accessible(page)
    page.get_by_role("button", name="Try a simulated household").click(timeout=90_000)
    page.get_by_role("button", name="Forget this file").wait_for(timeout=90_000)
    for fold in page.locator("details:not([open]) > summary").element_handles():
        fold.click()
    accessible(page)
    page.locator("details:has([value=aggregate]) button").click()
    expect(page.get_by_role("button", name="Download")).to_be_visible(timeout=30_000)
    accessible(page)


def test_an_ambiguity_is_settled_without_a_second_upload(client):
    asked = upload(client, COUNTER)
    assert asked.status_code == 400 and "set “Unit”" in asked.text and "<b>mine" not in asked.text
    shown = client.submit(re.search(r'action="([^"]+/read)"', asked.text)[1], unit="Wh")
    assert "0.7 kWh in 2 readings" in shown.text
    assert client.get(asked.request.path).status_code == 200  # the browser's Back button
    assert "your choice for an earlier file" in upload(client, COUNTER + b"2024-01-04,9900").text


def test_no_message_names_an_option_of_the_command(client, db):
    StoredAssistant(db).configure(limits=[HardLimit(purpose="advertising")])
    noted = upload(client, b"time,usage,cost\n2024-01-01T00:00Z,2,1\n2024-01-02T00:00Z,1,1\n")
    assert "“Time zone” gives local days" in noted.text and "needs the supplier" in noted.text
    wrong = client.submit(f"{noted.request.path}/read", timezone="Mars")
    for shown in (noted, wrong, upload(client, COUNTER)):
        assert not re.search(r"--[a-z]", shown.text)


def test_another_day_and_a_wrong_setting(client):
    address = upload(client).request.path
    assert 'value="2024-03-06"' in client.get(f"{address}?day=2024-03-06").text
    assert 'value="2024-03-13"' in client.get(f"{address}?day=2999-01-01").text
    wrong = client.get(f"{address}/other?transform=mask&scale=much")
    assert wrong.status_code == 400 and 'value="much"' in wrong.text


@pytest.mark.extra("opendp")
def test_noise_is_drawn_once_and_the_total_epsilon_comes_before_the_file(client):
    address = upload(client).request.path + "/download"
    client.submit(address, setting="private epsilon=2")
    assert "Draw new noise?" in client.submit(address, setting="private epsilon=1").text
    confirmed = client.submit(address, setting="private epsilon=1", new_noise="yes")
    assert "so far: 3 for a day" in confirmed.text
    first, second = (client.submit(address, setting="private", seen="yes").text for _ in "12")
    assert first == second and first.startswith("start,value")


def test_a_hard_limit_on_presence_allows_no_download(client, db):
    StoredAssistant(db).configure(limits=[HardLimit("presence")])
    shown = upload(client)
    assert "Do not share" in shown.text and "Download level" not in shown.text
    refused = client.submit(shown.request.path + "/download", setting="summarize level=5")
    assert refused.status_code == 400 and "hard limit" in refused.text


def test_the_request_names_the_rewards(client):
    policy = b"service: Grid\npurpose: grid_planning\ndata: [electricity_usage]\nreward: 0.68"
    shown = upload(client, request=(io.BytesIO(policy), "grid.yaml")).text
    assert "for Grid" in shown and "<b>€0.68</b> a day, as they offer" in shown
    assert "About <b>€0.38</b> a day, estimated" in shown


def test_a_forgotten_file_is_gone(client):
    address = upload(client).request.path
    client.submit(f"{address}/forget")
    assert client.get(address).status_code == 404


def test_the_page_asks_whether_it_is_the_same_meter(client):
    first = client.submit(upload(client).request.path + "/download", setting="mask", seen="yes")
    address = upload(client, FILE + b"\n").request.path + "/download"
    assert "Is this the same meter?" in client.submit(address, setting="mask").text
    assert "kept the same noise" in client.submit(address, setting="mask", same_meter="yes").text
    assert client.submit(address, setting="mask", seen="yes").text == first.text
    assert "readings-2024-03-04-to-2024-03-13-mask" in first.headers["Content-Disposition"]


def test_back_from_a_question_about_noise_shows_a_page_and_draws_nothing(client, db):
    client.submit(upload(client).request.path + "/download", setting="mask")
    stored = export_releases(db, StoredAssistant(db).id)
    address = upload(client, FILE + b"\n").request.path + "/download"
    asked = client.submit(address, setting="mask").request
    assert asked.method == "GET" and "Is this the same meter?" in client.get(asked.url).text
    assert "Draw the noise" in client.get(asked.path, query_string={"setting": "mask scale=2"}).text
    assert export_releases(db, StoredAssistant(db).id)[0] == stored[0]
    client.submit(address, setting="mask", same_meter="yes")
    assert "kept the same noise" in client.get(asked.url).text


def test_noise_on_the_simulated_household_is_not_stored(client, db):
    address = client.submit("/share/sample").request.path + "/download"
    assert client.submit(address, setting="mask", seen="yes").text.startswith("start,value")
    assert export_releases(db, StoredAssistant(db).id) == []


def test_a_fourth_upload_leaves_the_first_in_place(client):
    addresses = [upload(client, COUNTER).request.path for _ in range(4)]
    assert "what its counter counts" in client.get(addresses[0]).text


def test_a_short_form_takes_the_terms_that_a_limit_needs(client, db):
    wish = Preference("energy", {"electricity_usage"}, 365, False, level=3)
    StoredAssistant(db).configure(preferences=[wish], limits=[HardLimit(purpose="data_sale")])
    shown = upload(client)
    assert "recommends level 3" in shown.text and "Download level" not in shown.text
    address = shown.request.path + "/terms"
    terms = {"service": "Grid", "purpose": "grid_planning", "third_party": "no", "level": "5"}
    wrong = form_on(client, shown.request.path, address)(**terms, reward="a lot")
    assert wrong.status_code == 400 and 'value="a lot"' in wrong.text
    vague = form_on(client, shown.request.path, address)(**terms, retention_days="a while")
    at_field = r'<input name="retention_days"[^>]*value="a while"[^>]*aria-invalid'
    assert vague.status_code == 400 and re.search(at_field, vague.text)
    assert "names no longest time" in vague.text
    agreed = client.submit(address, **terms, retention_days="30 days", reward="0.10").text
    assert "For Grid, Leeway recommends level 5, which pays €0.10" in agreed
    assert "Download level 5" in agreed and agreed.count("More detail than they ask for") == 4
    sold = client.submit(address, **terms | {"purpose": "data_sale"}).text
    assert "Do not share" in sold and "Download level" not in sold


def test_a_large_upload_and_its_download_stay_off_the_disk(db, monkeypatch):
    def refuse(*args, **kwargs):
        raise AssertionError("a temporary file was made")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    StoredAssistant(db)
    app = create_app(db)
    app.config["WTF_CSRF_ENABLED"] = False

    @app.post("/echo")
    def echo():
        return request.files["file"].read()

    app.before_request_funcs.clear()
    server = listen(app, 0)
    threading.Thread(target=server.run, daemon=True).start()
    content = FILE * 100
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    body = head + content + b"\r\n--cut--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    try:
        with urlopen(Request(f"{address_of(server)}/echo", body, headers), timeout=30) as reply:
            assert reply.read() == content and len(content) > 2_000_000
    finally:
        server.close()

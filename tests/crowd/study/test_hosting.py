"""Real servers: behind nginx with HTTPS in a real browser, and through a crash."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread
from urllib.request import urlopen

import pytest

from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.screening import Screening
from leeway.labeling_ui.app import create_app
from leeway.labeling_ui.server import address_of, listen

GUIDE = Path(__file__).parents[3] / "docs" / "studies.md"
TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]


def press(page, key):
    """Press a key as if the page had been read for a while."""
    page.wait_for_load_state()
    page.evaluate("document.querySelector('main').getAnimations().forEach(one => one.finish())")
    page.keyboard.press(key)


@pytest.fixture
def proxied(need, serve, tmp_path):
    """Leeway behind nginx, set up as the guide says. Gives the address and researcher's link."""
    nginx = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = serve("--public-url", address := f"https://127.0.0.1:{port}")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem"
    subprocess.run(
        [*certify.split(), "-out", "fullchain.pem"], cwd=tmp_path, check=True, capture_output=True
    )
    site = re.search(r"```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.S)[1]
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/study.example.org": str(tmp_path),
        "http://127.0.0.1:8642": server.url,
    }.items():
        assert old in site
        site = site.replace(old, new)
    folders = "".join(f"{name}_temp_path {tmp_path};" for name in TEMPORARY)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {folders} {site} }}"
    )
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        for _ in range(200):
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.05)
        yield address, server.link
        process.terminate()


def test_the_whole_path_in_a_browser_over_https(create, proxied, browser, accessible):
    address, researchers_link = proxied
    project = create(platform="prolific", completion_code="C0DE42", attention_checks=1, repeats=1)
    link = f"{address}/join/{project.entry}?PROLIFIC_PID=worker1"
    with (
        browser.new_context(ignore_https_errors=True) as home,
        browser.new_context(ignore_https_errors=True) as office,
    ):
        page, live = home.new_page(), office.new_page()
        live.goto(researchers_link)
        live.get_by_role("link", name="A pilot").click()
        assert f"{address}/join/" in live.inner_text("main")

        page.goto(link)
        accessible(page)
        page.get_by_role("button", name="I agree").click()
        page.get_by_role("button", name="Start").click()
        (stale := home.new_page()).goto(link)
        for part, count in (("request", 10), ("decision", 3)):
            for number in range(1, count + 1):
                page.get_by_text(f"{part} {number} of {count}").wait_for(timeout=120_000)
                if number == 2:
                    accessible(page)
                    page.reload()
                page.wait_for_load_state()
                check = re.search("press “(.)", page.inner_text("main"))
                press(page, check[1] if check else "n")
        hand_back = page.get_by_role("link", name="Return to Prolific").get_attribute("href")
        assert hand_back.endswith("complete?cc=C0DE42")
        stale.get_by_role("button", name="Yes").click()
        assert stale.inner_text("#code") == "C0DE42"
        assert {(c["secure"], c["httpOnly"]) for c in home.cookies()} == {(True, True)}
        assert page.goto(f"{address}/studies").status == 401
        assert page.goto(address).status == 403

        live.get_by_role("cell", name="finished").wait_for()
        accessible(live)
        with live.expect_download() as download:
            live.get_by_role("link", name="Download the report").click()
        assert "Satisfaction by model" in download.value.path().read_text("utf-8")


def test_the_papers_protocol_in_a_browser_by_keyboard(studies, serve, page):
    file = StudyFile.of({"name": "paper", "title": "A", "consent": "Yes?", "protocol": "paper"})
    page.goto((project := studies.create(file)).link(serve().url))
    page.get_by_role("button", name="I agree").press("Enter")
    page.get_by_role("button", name="Start").press("Enter")
    said, deciders = ["yes", "maybe", "no", "no", "yes"] * 10, []
    for number, answer in enumerate(said, 1):
        page.get_by_text(f"request {number} of 50").wait_for()
        press(page, answer[0])
    for number in range(1, 16):  # the waiting page moves on by itself
        page.get_by_text(f"decision {number} of 15").wait_for(timeout=120_000)
        deciders.append(page.locator(".notice:has(strong)").inner_text().partition(":")[0])
        press(page, "n" if number == 13 else "y")
    page.get_by_text("You have finished").wait_for()
    models = [f"The decision of the {name}" for name in ("SVM", "naive Bayes", "random forest")]
    assert deciders == [name for name in models for _ in range(4)] + ["Your earlier decision"] * 3
    [record] = Screening(studies, project).records
    run = studies.steps.run(record.person)
    assert [step.answer for step in run.answered("learning")] == said
    assert all(step.shown == said[step.request] for step in run.steps[-3:])
    assert (record.measures.matching_repeats, record.consistent) == (2, True)


def test_fitting_survives_a_killed_server(create, studies, serve):
    person = studies.people.consent(create(), Arrival(), "browser")
    studies.begin(person, studies.seats.preference(person))
    for number in range(1, 14):
        studies.answer(person, number, "no")
    first = serve()
    assert b"is learning from" in urlopen(f"{first.url}/p/{person.key}").read()
    first.process.kill()
    second = serve()
    for _ in range(600):
        if b"Are you satisfied" in urlopen(f"{second.url}/p/{person.key}").read():
            break
        time.sleep(0.2)
    assert studies.steps.turn(person).step.shown == "no"


def test_a_reply_larger_than_the_servers_buffers_arrives_whole(db):
    app = create_app(db, public_url="https://study.example")
    app.get("/large")(lambda: (b"x" * 1_000_000 for _ in range(40)))
    server = listen(app, 0)
    Thread(target=server.run, daemon=True).start()
    assert len(urlopen(f"{address_of(server)}/large", timeout=60).read()) == 40_000_000
    server.trigger.pull_trigger(server.close)

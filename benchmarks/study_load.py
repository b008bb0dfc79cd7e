"""A study under load, on loopback: speed against oTree, fitting, page weight, and crashes.

    uv run --group bench benchmarks/study_load.py [--quick]

oTree pins old libraries, so the first run installs it in an environment of its own, in the
user's cache folder. An answer is a form post and the next page, as a browser makes them.
"""

import argparse
import asyncio
import html
import json
import os
import random
import re
import signal
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import aiohttp
from platformdirs import user_cache_path
from yarl import URL

from leeway.common.database import Database
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.store import Studies
from leeway.policies import ANSWERS

HOST = "127.0.0.1"
AT_ONCE, CROWD, KILLS = 50, 160, 20
OTREE = "6.0.15"
OTREE_FILES = {
    "settings.py": """
SESSION_CONFIGS = [dict(name="task", app_sequence=["task"], num_demo_participants=1)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0)
LANGUAGE_CODE, REAL_WORLD_CURRENCY_CODE, USE_POINTS = "en", "USD", False
ADMIN_USERNAME, SECRET_KEY = "admin", "benchmark"
""",
    "task/__init__.py": """
from otree.api import *
class C(BaseConstants):
    NAME_IN_URL, PLAYERS_PER_GROUP, NUM_ROUNDS = "task", None, $rounds
class Subsession(BaseSubsession): pass
class Group(BaseGroup): pass
class Player(BasePlayer):
    answer = models.StringField(choices=["yes", "maybe", "no"], widget=widgets.RadioSelect)
class Ask(Page):
    form_model, form_fields = "player", ["answer"]
page_sequence = [Ask]
""",
    "task/Ask.html": "{{ block content }}Accept?{{ formfields }}{{ next_button }}{{ endblock }}",
    "_static/empty.txt": "",
}
HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
ASSETS = re.compile(r'<(?:script|link)[^>]*?(?:src|href)="(/[^"]+\.(?:js|css)[^"]*)"')
INLINE = re.compile(r"<(script|style)[^>]*>(.*?)</\1>", re.S)
TABLE = """\
| Measure | Leeway | oTree |
|---|---|---|
| Answers per second, 50 at once | {answers_per_s:.0f} ({times_otree:.1f} times) | \
{otree_answers_per_s:.0f} |
| Script and style on the question page | {page_kb:.1f} KB | {otree_page_kb:.0f} KB |
| 160 give their last learning answer: all have their next page | {rush_s:.1f} s | |
| All their models are fitted | {all_fitted_s:.0f} s | |
| Someone else's page meanwhile: median, worst | {fitting_ms:.0f} ms, {fitting_worst_ms:.0f} ms | |
| The same page on an idle server: median | {idle_ms:.0f} ms | |
| 20 kills: answers confirmed, lost, doubled | {confirmed}, {lost}, {doubled} | |"""


class Tab:
    """One participant's browser."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self.session, self.url, self.page = session, URL(), ""

    async def open(self, url: str | URL, form: dict[str, str] | None = None) -> Self:
        async with self.session.request("POST" if form else "GET", url, data=form) as reply:
            self.url, self.page = reply.url, await reply.text()
        return self

    def form(self, **fields: str) -> dict[str, str]:
        return dict(HIDDEN.findall(self.page)) | fields

    async def answer(self, times: int, rng: random.Random) -> None:
        for _ in range(times):
            await self.open(self.url, self.form(answer=rng.choice(ANSWERS)))

    async def join(self, link: str) -> Self:
        await self.open(link)
        await self.open(self.url, self.form(consent="yes"))
        return await self.open(f"{self.url}/begin", self.form())

    async def weight(self) -> float:
        """The page's script and style, in KB before compression."""
        size = sum(len(body.encode()) for _, body in INLINE.findall(self.page))
        for path in set(ASSETS.findall(self.page)):
            async with self.session.get(self.url.join(URL(html.unescape(path)))) as reply:
                size += len(await reply.read())
        return size / 1000


@asynccontextmanager
async def tabs(count: int) -> AsyncIterator[list[Tab]]:
    def session() -> aiohttp.ClientSession:
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(keepalive_timeout=2),  # oTree hangs up after 5 s
            cookie_jar=aiohttp.CookieJar(unsafe=True),  # keeps the cookies of an IP address
            raise_for_status=True,
        )

    async with AsyncExitStack() as stack:
        yield [Tab(await stack.enter_async_context(session())) for _ in range(count)]


class Server:
    """A program that listens on a free loopback port, in a process group of its own."""

    def __init__(self, command: str, program: Path, folder: Path, **env: str) -> None:
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://{HOST}:{self.port}"
        self.arguments = [program, *command.format(port=self.port, url=self.url).split()]
        path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        self.folder, self.env = folder, {"PATH": path, **env}

    async def __aenter__(self) -> Self:
        with (self.folder / "log").open("a") as log:
            options: Any = {"cwd": self.folder, "env": self.env, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(self.arguments, process_group=0, **options)
        for _ in range(3000):
            if self.process.poll() is not None:
                break
            with suppress(OSError), socket.create_connection((HOST, self.port)):
                return self
            await asyncio.sleep(0.02)
        await self.__aexit__()
        raise SystemExit(f"The server did not start:\n{(self.folder / 'log').read_text()}")

    async def __aexit__(self, *error: object) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Study:
    """A study in a fresh database, with the server that hosts it."""

    def __init__(self, folder: Path, **settings: object) -> None:
        folder.mkdir()
        self.studies = Studies(Database(folder / "leeway.db"))
        basics = {"name": "load", "title": "Load", "consent": "Yes?", "places": 1000}
        self.project = self.studies.create(StudyFile.of(basics | settings))
        command = "serve --port {port} --public-url {url} --db leeway.db"
        self.server = Server(command, Path(sys.executable).with_name("leeway"), folder)
        self.link = self.project.link(self.server.url)

    def stored(self) -> list[tuple[str, int, str | None]]:
        """Every answer on disk, as the participant's key, the step and the answer."""
        people = self.studies.people.of(self.project)
        begun = [(person.key, run) for person in people if (run := self.studies.run(person))]
        return [(key, step.number, step.answer) for key, run in begun for step in run.answered()]


def install_otree() -> Path:
    home = user_cache_path("leeway", appauthor=False) / f"otree-{OTREE}"
    if not (home / "bin" / "otree").exists():
        print(f"Installing oTree {OTREE} in {home}", file=sys.stderr)
        subprocess.run(["uv", "venv", "-q", "--clear", "-p", sys.executable, home], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "-p", home, f"otree=={OTREE}"], check=True)
    return home / "bin" / "otree"


async def race(crowd: list[Tab], each: int) -> tuple[float, float]:
    """Answers per second with everyone answering at once, and the question page's weight."""
    rng, start = random.Random(0), time.perf_counter()
    await asyncio.gather(*(tab.answer(each, rng) for tab in crowd))
    return len(crowd) * each / (time.perf_counter() - start), await crowd[0].weight()


async def otree_speed(folder: Path, each: int) -> tuple[float, float]:
    for name, text in OTREE_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace("$rounds", str(each + 1)))
    command = f"prodserver {HOST}:{{port}}"
    otree = Server(command, install_otree(), folder, OTREE_PRODUCTION="1")
    async with otree, tabs(AT_ONCE) as crowd:
        wanted = {"session_config_name": "task", "num_participants": AT_ONCE}
        async with crowd[0].session.post(f"{otree.url}/api/sessions", json=wanted) as reply:
            link = (await reply.json())["session_wide_url"]
        for tab in crowd:
            await tab.open(link)
            assert 'name="answer"' in tab.page
        figures = await race(crowd, each)
        assert {tab.url.name for tab in crowd} == {str(each + 1)}, "oTree refused some answers"
    return figures


async def leeway_speed(folder: Path, each: int) -> tuple[float, float]:
    study = Study(folder)
    async with study.server, tabs(AT_ONCE) as crowd:
        for tab in crowd:
            await tab.join(study.link)
        figures = await race(crowd, each)
    assert len(study.stored()) == AT_ONCE * each
    return figures


async def fitting(folder: Path, quick: bool) -> dict[str, float]:
    """A crowd gives its last learning answer at once, while a bystander keeps loading a page."""
    study, rng = (
        Study(folder, **{"models": "tolerance"} if quick else {}),
        random.Random(0),
    )
    studies, file = study.studies, study.project.file
    last = file.questions + file.attention_checks
    with studies.db.transaction():
        people = [studies.people.consent(study.project, Arrival(), str(n)) for n in range(CROWD)]
        for person in people:
            studies.begin(person, studies.assigned(person))
            for number in range(1, last):
                studies.answer(person, number, rng.choice(ANSWERS))

    async def load_times(tab: Tab) -> list[float]:
        times = []
        for _ in range(20):
            start = time.perf_counter()
            await tab.open(tab.url)
            times.append(1000 * (time.perf_counter() - start))
            await asyncio.sleep(0.05)
        return times

    async with study.server, tabs(CROWD + 1) as (bystander, *crowd):
        idle, busy = await load_times(await bystander.join(study.link)), []
        for tab, person in zip(crowd, people, strict=True):
            await tab.open(f"{study.server.url}/p/{person.key}")
        start = time.perf_counter()
        await asyncio.gather(*(tab.answer(1, rng) for tab in crowd))
        rush = time.perf_counter() - start
        for _ in range(1200):
            busy += await load_times(bystander)
            if all((turn := studies.turn(person)) and turn.fitted for person in people):
                break
        fitted = time.perf_counter() - start
        if not quick:
            left = file.asked + file.ratings - last
            await asyncio.gather(*(tab.answer(left, rng) for tab in crowd))
            assert all("You have finished" in tab.page for tab in crowd)
    assert all(studies.run(person).fitted_at for person in people)
    return {
        "rush_s": rush,
        "all_fitted_s": fitted,
        "idle_ms": statistics.median(idle),
        "fitting_ms": statistics.median(busy),
        "fitting_worst_ms": max(busy),
    }


async def crashes(folder: Path, kills: int) -> dict[str, int]:
    """SIGKILL while answers are in flight. A form that got no reply is sent again."""
    study, rng = Study(folder, questions=200), random.Random(0)
    confirmed: list[tuple[str, int, str | None]] = []
    unconfirmed: dict[Tab, dict[str, str]] = {}

    async def answer_until_killed(tab: Tab, enough: asyncio.Event, target: int) -> None:
        with suppress(aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
            for _ in range(200):
                form = unconfirmed.setdefault(tab, tab.form(answer=rng.choice(ANSWERS)))
                async with tab.session.post(tab.url, data=form, allow_redirects=False):
                    confirmed.append((tab.url.name, int(form["step"]), form["answer"]))
                if len(confirmed) >= target:
                    enough.set()
                await tab.open(tab.url)
                del unconfirmed[tab]

    async with tabs(AT_ONCE) as crowd:
        async with study.server:
            for tab in crowd:
                await tab.join(study.link)
        lost: set[tuple[str, int, str | None]] = set()
        for _ in range(kills):
            enough, target = asyncio.Event(), len(confirmed) + rng.randint(20, 100)
            async with study.server:
                work = asyncio.gather(*(answer_until_killed(tab, enough, target) for tab in crowd))
                await asyncio.wait_for(enough.wait(), 60)
            await work
            lost |= set(confirmed) - set(study.stored())  # before any form is sent again
    sent = {(tab.url.name, int(form["step"]), form["answer"]) for tab, form in unconfirmed.items()}
    stored = study.stored()
    doubled = len(stored) - len(set(stored) & (sent | set(confirmed)))
    return {"confirmed": len(set(confirmed)), "lost": len(lost), "doubled": doubled}


async def measure(folder: Path, quick: bool) -> dict[str, float]:
    each = 5 if quick else 40
    theirs, their_kb = await otree_speed(folder / "otree", each)
    ours, page_kb = await leeway_speed(folder / "speed", each)
    found = {
        "times_otree": ours / theirs,
        "answers_per_s": ours,
        "otree_answers_per_s": theirs,
        "page_kb": page_kb,
        "otree_page_kb": their_kb,
        **await fitting(folder / "fitting", quick),
    }
    servers = 2 if quick else 1  # restarts take most of the time, so two servers share the kills
    runs = (crashes(folder / f"crashes{n}", KILLS // servers) for n in range(servers))
    counts = await asyncio.gather(*runs)
    return found | {name: sum(count[name] for count in counts) for name in counts[0]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--quick", action="store_true", help="fewer answers, and fit one model each"
    )
    with TemporaryDirectory() as folder:
        found = asyncio.run(measure(Path(folder), parser.parse_args().quick))
    print(TABLE.format(**found))
    print(json.dumps({name: round(value, 2) for name, value in found.items()}))


if __name__ == "__main__":
    main()

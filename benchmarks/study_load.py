"""A study under load, on loopback: speed against oTree, fitting, page weight, and crashes.

    uv run --group bench benchmarks/study_load.py [--quick]

An answer is a form post and the next page, as a browser makes them.
"""

import argparse
import asyncio
import json
import random
import statistics
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
from _load import AT_ONCE, Server, Tab, race, tabs
from _otree import otree_speed

from leeway.common.database import Database
from leeway.crowd.platforms import Arrival
from leeway.crowd.study.file import StudyFile
from leeway.crowd.study.store import Studies
from leeway.policies import ANSWERS

CROWD, KILLS = 160, 20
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
        begun = [(person.key, run) for person in people if (run := self.studies.steps.run(person))]
        return [(key, step.number, step.answer) for key, run in begun for step in run.answered()]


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
    study, rng = Study(folder, models="tolerance" if quick else None), random.Random(0)
    studies, arm = study.studies, study.project.file.arms[""]
    last = arm.questions + arm.attention_checks
    with studies.db.transaction():
        people = [studies.people.consent(study.project, Arrival(), str(n)) for n in range(CROWD)]
        for person in people:
            studies.begin(person, studies.seats.preference(person))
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
            if all((turn := studies.steps.turn(person)) and turn.fitted for person in people):
                break
        fitted = time.perf_counter() - start
        if not quick:
            left = arm.steps - last
            await asyncio.gather(*(tab.answer(left, rng) for tab in crowd))
            assert all("You have finished" in tab.page for tab in crowd)
    assert all(studies.steps.run(person).fitted_at for person in people)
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

"""A hub under load: many people, each with 50 answers and vendor list 106, and 16 clients.

With `--beside COMMIT`, that commit of Leeway is measured in the same run. Both are driven through
the HTTP API alone.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psutil
import requests
from _sizes import write_policies

from leeway.datasets.people import simulated_people
from leeway.datasets.requests import synthetic_requests

ROOT = Path(__file__).resolve().parents[1]
CLIENTS, ANSWERS = 16, 50
MAIN = "from leeway.cli.main import main; main()"
LEARN = """
import json, sys
from leeway import Policy, StoredAssistant
for number, answers in enumerate(json.load(sys.stdin)):
    me = StoredAssistant(sys.argv[1], f"person {number}")
    me.learn_many((Policy.from_dict(policy), answer) for policy, answer in answers)
"""


class Hub:
    """One version of Leeway, serving a database of its own."""

    def __init__(self, folder: Path, commit: str | None) -> None:
        self.db, self.folder = folder / "hub.db", folder
        if commit:
            (folder / "leeway").mkdir()
            code = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
            subprocess.run(["tar", "-x", "-C", folder / "leeway"], input=code, check=True)
        self.options = {"cwd": folder, "text": True}  # `python -c` imports from its folder first

    def command(self, *words: object) -> list[object]:
        return [sys.executable, "-c", MAIN, *words, "--db", self.db]

    def teach(self, everyone: list) -> None:
        words = [sys.executable, "-c", LEARN, self.db]
        subprocess.run(words, input=json.dumps(everyone), check=True, **self.options)

    @contextmanager
    def serving(self):
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, **self.options}
        token = subprocess.run(self.command("token", "new"), **quiet).stdout.strip()
        self.headers = {"Authorization": f"Bearer {token}"}
        with subprocess.Popen(self.command("serve", "--no-browser", "--port", "0"), **quiet) as run:
            try:
                self.site = run.stdout.readline().partition("/?")[0]
                self.process = psutil.Process(run.pid)
                yield
            finally:
                run.terminate()

    def call(
        self, method: str, path: str, body: object = None, retry_safe: bool = True, **options
    ) -> requests.Response:
        """A retry-safe call has an Idempotency-Key, so its reply is kept for a day."""
        headers = self.headers | ({"Idempotency-Key": str(uuid.uuid4())} if retry_safe else {})
        with requests.Session() as session:
            session.trust_env = False
            address = f"{self.site}/api/v1/people{path}"
            reply = session.request(method, address, json=body, headers=headers, **options)
        assert reply.ok, reply.text
        return reply

    def megabytes_on_disk(self) -> float:
        """Without the write-ahead log, whose size does not depend on the number of people."""
        script = (
            "import sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('PRAGMA wal_checkpoint')"
        )
        subprocess.run([sys.executable, "-c", script, self.db], check=True)
        return self.db.stat().st_size / 1e6

    def megabytes_in_memory(self) -> float:
        return self.process.memory_info().rss / 1e6


def rate(act: Callable[[int], object], calls: int, seconds: float) -> tuple[float, int]:
    """Calls a second from all clients, and how many were made before the time ran out."""
    numbers, start = count(), time.perf_counter()

    def client(_: int) -> int:
        done = 0
        while (number := next(numbers)) < calls and time.perf_counter() - start < seconds:
            act(number)
            done += 1
        return done

    with ThreadPoolExecutor(CLIENTS) as pool:
        made = sum(pool.map(client, range(CLIENTS)))
    return made / (time.perf_counter() - start), made


def longest_wait(during: Callable[[], object], other: Callable[[int], object]) -> float:
    waits = []
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(during)
        while not (waits and running.done()):
            start = time.perf_counter()
            other(len(waits))
            waits.append(time.perf_counter() - start)
        running.result()
    return max(waits)


def measure(hub: Hub, people: int, answers: int, seconds: float) -> dict[str, float]:
    minds, figures = simulated_people(people, "hub"), {}
    taught = [synthetic_requests(ANSWERS, mind.name) for mind in minds]
    hub.teach(
        [[(p.to_dict(), m.answer(p)) for p in ps] for m, ps in zip(minds, taught, strict=True)]
    )
    fresh = synthetic_requests(4000, "hub")
    random.Random(0).shuffle(fresh)
    vendor_list = write_policies(hub.folder / "list", 1).read_bytes()
    big_list = write_policies(hub.folder / "list", 10).read_bytes()

    def answer(number: int) -> None:
        person, policy = number % people, fresh[number % len(fresh)]
        body = {"policy": policy.to_dict(), "answer": minds[person].answer(policy)}
        hub.call("POST", f"/{person + 1}/answers", body)

    def decide(number: int, among: int = people) -> None:
        hub.call("POST", f"/{number % among + 1}/decide", fresh[-number % len(fresh)].to_dict())

    with hub.serving():
        answers_on_disk = hub.megabytes_on_disk()
        for person in range(people):
            hub.call("POST", f"/{person + 1}/files", data=vendor_list, retry_safe=False)
            if person == 0:
                after_one = hub.megabytes_on_disk()
        further = (hub.megabytes_on_disk() - after_one) / (people - 1)
        figures["disk_mb_a_person"] = further + answers_on_disk / people
    with hub.serving():  # started anew, with no one in memory
        figures["answers_a_second"], made = rate(answer, min(answers, 300), seconds)
        figures["answers_made"], figures["memory_mb"] = made, hub.megabytes_in_memory()
        figures["decisions_a_second"], _ = rate(decide, 10 * people, seconds)
        if answers > made == 300:
            _, more = rate(lambda number: answer(number + made), answers - made, 4 * seconds)
            figures["answers_in_all"] = made + more
            figures["memory_mb_at_the_end"] = hub.megabytes_in_memory()
        last = f"/{people}"
        upload = lambda: hub.call("POST", f"{last}/files", data=big_list)  # noqa: E731
        other = lambda number: decide(number, among=1)  # noqa: E731
        figures["wait_during_upload_s"] = longest_wait(upload, other)
        figures["wait_during_deletion_s"] = longest_wait(lambda: hub.call("DELETE", last), other)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="16 people, and 48 answers")
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--answers", type=int, default=3000)
    parser.add_argument("--beside", metavar="COMMIT", help="such as 2c9510b")
    arguments = parser.parse_args()
    sizes = (16, 48, 10) if arguments.quick else (arguments.people, arguments.answers, 200)
    results = {}
    for commit in [None, *filter(None, [arguments.beside])]:
        with tempfile.TemporaryDirectory() as scratch:
            people, answers, seconds = sizes
            # An older commit's memory may grow with each answer, so it gets only the first 300.
            answers = min(answers, 300) if commit else answers
            results[commit or "this"] = measure(
                Hub(Path(scratch), commit), people, answers, seconds
            )
    print(f"| Measure | {' | '.join(results)} |\n|---|{'---|' * len(results)}")
    for name in results["this"]:
        cells = (f"{one[name]:.4g}" if name in one else "" for one in results.values())
        print(f"| {name} | {' | '.join(cells)} |")
    print(json.dumps({name: round(value, 3) for name, value in results["this"].items()}))


if __name__ == "__main__":
    main()

"""Times a policy in prose through the library, the command and the pages, at three lengths.

Each figure is the median CPU time, user and system together. Takes `--quick`.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from _sizes import taught
from _timing import LEEWAY

from leeway import read_policies
from leeway.common.keys import new_link_token
from leeway.labeling_ui.app import create_app

POLICIES = Path(__file__).resolve().parents[2] / "shared/data/prose/policies"
NAMES = ("signal", "couchsurfing", "adroll")  # short, usual, and nearly the longest


def cpu_seconds() -> float:
    return time.process_time() + os.times().children_user + os.times().children_system


def timed(work, runs: int) -> float:
    """`work` gets the number of the run. The first run warms the caches, and does not count."""
    seconds = []
    for run in range(runs + 1):
        start = cpu_seconds()
        work(run)
        seconds.append(cpu_seconds() - start)
    return median(seconds[1:])


def measure(path: Path, client, database: Path, runs: int) -> list[float]:
    token = re.search(r'name="csrf_token" value="([^"]*)"', client.get("/check").text)[1]

    def command(run: int) -> None:
        words = [LEEWAY, "decide", path, "--service", f"{path.stem} {run}", "--db", database]
        subprocess.run(words, check=True, capture_output=True)

    def paste(run: int) -> None:
        fields = {"text": path.read_text("utf-8"), "service": f"pasted {path.stem} {run}"}
        assert client.post("/check/file", data=fields | {"csrf_token": token}).status_code == 303

    def page(run: int) -> None:
        assert client.get(f"/policy?service=pasted {path.stem} {run}").status_code == 200

    return [timed(work, runs) for work in (lambda _: read_policies(path), command, paste, page)]


def main() -> None:
    runs = 1 if "--quick" in sys.argv else 5
    print("| Words | `read_policies` | `leeway decide` | Pasting it | Its page |")
    print("|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        me = taught(database := Path(folder, "leeway.db"), 50)
        me.use_preset("everyday")
        app = create_app(me.db)
        client = app.test_client()
        client.get("/", query_string={"token": new_link_token(me.db, me.name)})
        for name in NAMES:
            path = POLICIES / f"{name}.md"
            cells = [f"{seconds:.2f} s" for seconds in measure(path, client, database, runs)]
            print(f"| {len(path.read_text('utf-8').split()):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

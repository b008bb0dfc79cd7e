"""Runs every command once, in a folder from `_sizes.build`."""

import os
import time
from pathlib import Path

import click
from _sizes import Size
from _timing import LEEWAY, serving, whole_process

from leeway.cli.main import main

SERVERS = ["serve", "study preview study.yaml"]  # timed until they print their link
LINES = """
decide policies
decide policies --by purpose --person other
decide policies --by service
decide prose.md
decide policies --format message
decide vendors --format tc-string --cmp-id 300 --no-store
recommend
recommend policies
history
rules
inbox
learn answer.csv
learn people.csv
data people
history --events
data export
data import export.json --person copy
decide vendors --person copy
data remove tcf:755 --person copy
data backup copy.db
data restore copy.db --db restored.db
data delete --person copy --yes
token new
token list
token revoke 1
evaluate --people {people} --answers 20 --model tolerance
evaluate people.csv --answers 20 --model tolerance --report report.html
evaluate wide.csv --columns columns.csv --answers 20 --model nb --export scores
share home.csv --out out.csv --level 3
share home.csv --out out.csv --k auto
share home.csv --out out.csv --transform mask --new-noise
share home.csv --out out.csv --transform private --new-noise
share home.csv --dry-run
share home.csv --out out.csv --transform aggregate
share home.csv --out out.csv --transform coarsen
rewards crowd.csv --levels levels.csv --budget 1000 --accuracy 2 --report report.html
sweep crowd.csv
study example
study wording
study create study.yaml
study rehearse study.yaml --participants {people}
study rehearse vignettes.yaml --participants {people} --effect data=location:-15
study list
study status pilot --each
study pay pilot
study report pilot
study export pilot
study links pilot a b c
study lost-link pilot person1
study places pilot 0
study remove pilot person1 --yes
study delete pilot --yes
survey example
survey create survey.yaml
survey list
survey status commuting
survey report commuting
survey pay commuting
survey ledger commuting
survey budget
survey choose next
survey token commuting
survey key on-prolific person1
survey links commuting a b c
survey lost-link commuting person1
survey places commuting 0
survey remove commuting person1 --yes
survey close commuting --yes
survey delete commuting --yes
""".strip().splitlines()


def names(command: click.Command = main, words: str = "") -> list[str]:
    if not isinstance(command, click.Group):
        return [words]
    inner = {name: command.get_command(None, name) for name in command.list_commands(None)}
    return [one for name, found in inner.items() for one in names(found, f"{words}{name} ")]


def time_commands(folder: Path, size: Size) -> dict[str, tuple[float, float]]:
    """The seconds and megabytes of each."""
    left_out = [n for n in names() if not any(f"{x} ".startswith(n) for x in LINES + SERVERS)]
    assert not left_out, f"add a line for {left_out}"
    place, found = {"cwd": folder, "env": os.environ | {"LEEWAY_DB": "leeway.db"}}, {}
    for line in SERVERS:
        start = time.perf_counter()
        with serving(*line.split(), **place):
            found[f"leeway {line}"] = time.perf_counter() - start, 0
    for line in LINES:
        words = line.format(people=max(1, size.people * 2 // 25)).split()
        found[f"leeway {line.replace('{people}', 'N')}"] = whole_process(LEEWAY, *words, **place)
    return found

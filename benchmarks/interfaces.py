"""Times every command, page and endpoint on a small input, the usual one and ten times that."""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from _commands import time_commands
from _routes import time_routes
from _sizes import SIZES, build

SLOW = {"leeway": 5.0, "route": 1.5}  # seconds from which a row is shown


def measure(size, only: str | None) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, copy = Path(scratch, "served"), Path(scratch, "commands")
        folder.mkdir()
        me = build(folder, size)
        shutil.copytree(folder, copy, ignore=shutil.ignore_patterns("leeway.db*"))
        me.db.back_up(copy / "leeway.db")
        commands = time_commands(copy, size) if only != "routes" else {}
        return commands | (time_routes(folder, me) if only != "commands" else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="the small input alone")
    parser.add_argument("--only", choices=["commands", "routes"])
    parser.add_argument("--all", action="store_true", help="print the quick ones too")
    options = parser.parse_args()
    names = [*SIZES][: 1 if options.quick else None]
    columns = [measure(SIZES[name], options.only) for name in names]

    print("| Seconds |", " | ".join(names), "| Most MB |\n|" + "---|" * (len(names) + 2))
    quick = dict.fromkeys(SLOW, 0)
    for row in columns[0]:
        seconds, megabytes = zip(*(column[row] for column in columns), strict=True)
        kind = "leeway" if row.startswith("leeway") else "route"
        if max(seconds) < SLOW[kind] and not options.all:
            quick[kind] += 1
            continue
        cells = " | ".join(f"{each:.2f}" if each < 10 else f"{each:.0f}" for each in seconds)
        print(f"| `{row}` | {cells} | {round(max(megabytes)) or ''} |")
    print(
        f"\nAt every size, the other {quick['leeway']} command lines take under "
        f"{SLOW['leeway']:g} s, and the other {quick['route']} routes under {SLOW['route']:g} s."
    )
    growth = {row: columns[-1][row][0] / columns[-2:][0][row][0] for row in columns[0]}
    print(json.dumps({"timed": len(growth), "most_growth": round(max(growth.values()), 1)}))


if __name__ == "__main__":
    main()

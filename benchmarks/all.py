"""Runs every benchmark in turn and prints the tables that the docs hold. Takes `--quick`."""

import subprocess
import sys
import time
from pathlib import Path

PAGES = {
    "banners": "extension",
    "decide": "figures",
    "hub": "figures",
    "interfaces": "figures",
    "learner": "learner",
    "prose": "prose-model",
    "prose_pages": "prose",
    "share": "sharing",
    "summarize": "transforms",
    "sweep": "sweep",
    "study_effects": "studies",
    "study_load": "studies",
    "surveys": "surveys",
}


def main() -> None:
    failed = []
    for name, page in PAGES.items():
        print(f"\n# {name}.py, for docs/{page}.md\n", flush=True)
        start, script = time.perf_counter(), Path(__file__).with_name(f"{name}.py")
        if subprocess.run([sys.executable, script, *sys.argv[1:]]).returncode:
            failed.append(name)
        print(f"\nThat took {time.perf_counter() - start:.0f} s.", flush=True)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()

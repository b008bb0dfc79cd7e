"""Times `leeway decide` beside scikit-learn's import, and the results page in a browser."""

import argparse
import json
import shutil
import sys
import tempfile
import timeit
from pathlib import Path
from statistics import median

from _sizes import SIZES, taught, write_policies
from _timing import LEEWAY, serving, whole_process
from playwright.sync_api import sync_playwright


def results_page(db: Path, repeats: int) -> float:
    """From the click to the loaded page, in Chromium."""
    with serving("serve", "--db", db) as link, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        address = link.partition("?")[0] + "results"
        return median(timeit.repeat(lambda: page.goto(address), number=1, repeat=repeats))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    repeats, columns = 1 if parser.parse_args().quick else 3, []
    with tempfile.TemporaryDirectory() as scratch:
        me = taught(Path(scratch, "taught.db"), 50)
        for size in SIZES.values():
            file, runs = write_policies(Path(scratch, "policies"), size.lists), []
            for run in range(repeats):
                me.db.back_up(db := Path(scratch, f"{size.lists}-{run}.db"))  # all is decided anew
                runs.append(whole_process(LEEWAY, "decide", file, "--db", db))
            columns.append([*map(median, zip(*runs, strict=True)), results_page(db, repeats)])
    importing = [sys.executable, "-c", "import sklearn.ensemble"]
    peer = median(whole_process(*importing)[0] for _ in range(3))

    seconds, megabytes, page = zip(*columns, strict=True)
    print("| Measure | A small file | Vendor list 106 | Ten times that |\n|---|---|---|---|")
    rows = {"`leeway decide`, s": seconds, "Its memory, MB": megabytes, "The results page, s": page}
    for name, cells in rows.items():
        print(f"| {name} |", " | ".join(f"{cell:.3g}" for cell in cells), "|")
    print(f"| `python -c 'import sklearn.ensemble'`, s | {peer:.3g} | | |")
    figures = {
        "times_sklearn_import": peer / seconds[0],
        "list_seconds": seconds[1],
        "results_page_seconds": page[1],
        "tenfold_time": seconds[2] / seconds[1],
        "tenfold_memory": megabytes[2] / megabytes[1],
    }
    print(json.dumps({name: round(value, 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main()

"""Opens the filled databases of the released formats."""

import sqlite3
from contextlib import closing
from pathlib import Path


def restore(name, path):
    with closing(sqlite3.connect(path)) as old:
        old.executescript((Path(__file__).parent / "released" / name).read_text("utf-8"))

"""Results on standard output; notes and progress on standard error."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import TypeVar

import click

from ..common.errors import LeewayError
from ..common.tables import write_table
from ..common.words import figure

BAD_INPUT = 2  # the exit status, as for a wrong option
MAX_WIDTH = 80  # one long cell does not push every row apart
Item = TypeVar("Item")


def printable(text: str) -> str:
    """Users' text without the control characters that would steer a terminal."""
    if text.isprintable():
        return text
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]", " ", text)


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def check_output(out: Path | None, *others: Path | None) -> None:
    """Refuse, before any long work, a path that cannot be written or is another file in use."""
    if out and not out.parent.is_dir():
        raise LeewayError(f"{out}: cannot be written: there is no such folder")
    for path in filter(None, others):
        with suppress(OSError):  # one of them does not exist
            if out and (realpath(out) == realpath(path) or out.samefile(path)):
                raise LeewayError(f"{out}: writing there would overwrite {path}; use another name")


def progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    """Pass the items through, with a bar. Fits `leeway.common.progress.Progress`."""
    from rich.console import Console
    from rich.progress import track

    yield from track(items, description, total, console=Console(stderr=True), transient=True)


def print_rows(
    rows: Sequence[Mapping[str, object]], output_format: str, columns: Sequence[str] = ()
) -> None:
    """Print rows as a table, JSON or CSV. The columns default to the first row's keys."""
    columns = columns or list(rows[0] if rows else ())
    if output_format == "json":
        lines = map(json.JSONEncoder(allow_nan=False, check_circular=False).encode, rows)
        click.echo("[\n" + ",\n".join(lines) + "\n]")
    elif output_format == "csv":
        write_table(sys.stdout, rows, columns)
    elif rows:
        cells = ([printable(figure(row.get(name))) for name in columns] for row in rows)
        _print_table([columns, *cells])


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    """Pad the columns here, since rich takes seconds for the thousands of rows of a vendor list."""
    widths = [min(max(map(len, column)), MAX_WIDTH) for column in zip(*rows, strict=True)]
    head, *body = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    click.echo("\n".join([click.style(head, bold=True), *body]))

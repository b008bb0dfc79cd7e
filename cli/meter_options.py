"""What the commands that read a file of readings have in common."""

import sys
from collections.abc import Callable
from dataclasses import Field, fields, replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from ..assistant.share import checked_request
from ..common.errors import at
from ..common.files import MEGABYTE
from ..common.progress import Progress, quietly
from ..policies import Policy
from ..policies.reading import read_policies
from ..sharing.meters import Export, Hints, UnclearError, read_readings
from ..sharing.meters.export import Recall
from .output import note, progress


def option_for(field: Field, opening: str = "") -> Callable:
    """The command-line option for a hint, or for an option of a transform."""
    choices = field.metadata["choices"]
    default = "" if field.default in (None, "") else f" [default: {field.default}]"
    return click.option(
        f"--{field.name}",
        type=click.Choice(choices, case_sensitive=False) if choices else None,
        metavar=None if choices or field.default == "" else "N",
        help=opening + field.metadata["help"] + default,
    )


def hint_options(function: Callable) -> Callable:
    """Add an option for each hint, and pass them to the command together as `hints`."""

    @wraps(function)
    def with_hints(**options: Any) -> Any:
        hints = Hints(**{hint.name: options.pop(hint.name) for hint in fields(Hints)})
        return function(hints=hints, **options)

    command: Callable = with_hints
    for hint in reversed(fields(Hints)):
        command = option_for(hint)(command)
    return command


def progress_on(file: Path) -> Progress:
    """A bar for work on a file that is large enough to take seconds."""
    return progress if file.is_file() and file.stat().st_size > MEGABYTE else quietly


def read_meter_file(file: Path, hints: Hints, recall: Recall | None = None) -> Export:
    """Read a meter's file and print what was assumed. On a terminal, ask about what is unclear."""
    while True:
        try:
            # The bar has a single step, so it only shows that work is going on.
            with_bar = progress_on(file)([file], 1, "Loading")
            [export] = [read_readings(path, hints, recall) for path in with_bar]
        except UnclearError as error:
            if not (error.part and sys.stdin.isatty() and sys.stderr.isatty()):
                raise
            hints = replace(hints, **{error.part: _ask(error)})
        else:
            for text in export.notes:
                note(text)
            return export


def _ask(error: UnclearError) -> str:
    note(str(error))
    options = error.options or Hints.choices(error.part)
    if not options:
        return click.prompt(f"--{error.part}", err=True)
    for number, option in enumerate(options, 1):
        note(f"  {number}. {option}")
    return options[click.prompt("Which one", type=click.IntRange(1, len(options)), err=True) - 1]


def read_request(file: Path | None) -> list[Policy]:
    if not file:
        return []
    policies = read_policies(file)
    with at(file):
        return checked_request(policies)

"""`leeway share`: a meter's readings, as coarse as the person wants them."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import NoReturn

import click

from ...common.files import writing
from ...sharing.meters import Hints
from ...sharing.transforms import TRANSFORMS, Summarize, make
from ..meter_options import hint_options, option_for, progress_on, read_noting, read_request
from ..options import FILE, db_option, format_option, person_option
from ..output import check_output, note, print_rows

DO_NOT_SHARE = 1  # the exit status


def transform_options(command: Callable) -> Callable:
    """An option for each setting of any transform."""
    options = {option.name: option for kind in TRANSFORMS.values() for option in fields(kind)}
    for name, option in reversed(options.items()):
        command = option_for(option, f"For {' and '.join(_taking({name}))}. ")(command)
    return command


def _taking(names: set[str]) -> list[str]:
    return [name for name, kind in TRANSFORMS.items() if names <= {o.name for o in fields(kind)}]


@click.command("share")
@click.argument("file", type=FILE)
@click.option("--out", type=FILE, required=True, help="The CSV file to write.")
@click.option("--request", type=FILE, help="The policy of whoever asks for the readings.")
@click.option(
    "--transform",
    "name",
    type=click.Choice([*TRANSFORMS], case_sensitive=False),
    help="How to change the readings. [default: the one that your other options belong to]",
)
@transform_options
@hint_options
@db_option
@person_option
@format_option
def command(
    file: Path,
    out: Path,
    request: Path | None,
    name: str | None,
    hints: Hints,
    db: Path | None,
    person: str,
    output_format: str,
    **options: str | None,
) -> None:
    """Write a meter's readings at a level of detail, as times and values only.

    Without --level or another setting, your recommendation for the request sets the level. If
    that is "do not share", or a hard limit stands against it, nothing is written and the exit
    status is 1.
    """
    from ...assistant.share import ADD_REQUEST, Sharing
    from ...assistant.storage.store import StoredAssistant
    from ...sharing.detectors.preview import findings
    from ...sharing.output import csv_parts

    given = {key: value for key, value in options.items() if value}
    transform = make(name or next(iter(_taking(set(given))), Summarize.name), given)
    me = StoredAssistant(db, person, create=person == "me")
    check_output(out, file, request, me.db.path)
    policies = read_request(request)
    export = read_noting(file, hints)
    sharing = Sharing(me, export.homes, policies)
    if obstacle := sharing.obstacle():
        how = " Name its file with --request." if obstacle.endswith(ADD_REQUEST) else ""
        _refuse(obstacle + how)
    if isinstance(transform, Summarize) and not given.keys() & {"level", "k"}:
        advice = sharing.advice(log=True)
        if advice.level is None:
            _refuse(f"{advice.sentence} You can still choose a level yourself, with --level.")
        transform = replace(transform, level=advice.level)
        note(advice.sentence)
    elif request:
        note(f"Your own setting is used. {sharing.advice().sentence}")
    release = sharing.release(transform, progress := progress_on(file))
    first = export.homes[0]
    found = findings(first, transform)
    with writing(out) as stream:
        stream.writelines(progress(csv_parts(release.homes), len(release.homes) + 1, "Writing"))

    for text in [transform.describe(first.unit), *release.notes]:
        note(text)
    if found:
        note(f"What still shows{' in the first home' if export.homes[1:] else ''}:")
        for finding in found:
            note(f"  {finding.sentence}")
    total = sum(float(home.values.sum()) for home in release.homes)
    result = {
        "file": str(out),
        "setting": str(transform.settled(first.unit)),
        "series": len(release.homes),
        "readings": sum(map(len, release.homes)),
        "total": round(total, 6) if first.kind == "amount" else None,
        "unit": first.unit,
    }
    if release.epsilon_per_day is not None:
        result["total_epsilon_per_day"] = release.epsilon_per_day
    print_rows([result], output_format)


def _refuse(reason: str) -> NoReturn:
    note(f"{reason} Nothing was written.")
    raise SystemExit(DO_NOT_SHARE)

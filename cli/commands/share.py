"""`leeway share`: a meter's readings, as coarse as the person wants them."""

from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import NoReturn

import click

from ...assistant.share import (
    DoNotShareError,
    NoRecommendationError,
    Sharing,
    TermsNeededError,
    TypedSetting,
)
from ...common.errors import quoted
from ...common.files import writing
from ...common.words import listing
from ...sharing.detectors.preview import findings
from ...sharing.meters import Export, Hints
from ...sharing.meters.export import total_in_words
from ...sharing.meters.remembered import RememberedLayouts
from ...sharing.output import csv_parts
from ...sharing.releases import NoiseChoice, Release
from ...sharing.transforms import TRANSFORMS, Transform, transforms_taking
from ..meter_options import hint_options, option_for, progress_on, read_meter_file, read_request
from ..options import FILE, db_option, format_option, person_option
from ..output import check_output, note, print_rows
from ..person import existing_person

DO_NOT_SHARE = 1  # the exit status
HOW_TO_GIVE_TERMS = (
    "Name their file with --request, or give --service, --purpose, --retention and --third-party."
)


def transform_options(command: Callable) -> Callable:
    """An option for each setting of any transform."""
    options = {option.name: option for kind in TRANSFORMS.values() for option in fields(kind)}
    for name, option in reversed(options.items()):
        takers = " and ".join(transforms_taking([name]))
        command = option_for(option, f"For {takers}. ")(command)
    return command


@click.command("share")
@click.argument("file", type=FILE)
@click.option("--out", type=FILE, help="The CSV file to write.")
@click.option(
    "--dry-run", is_flag=True, help="Only say how the file is read, and what else it holds."
)
@click.option("--request", type=FILE, help="The policy of whoever asks for the readings.")
@click.option("--service", help="Without a request: who asks for the readings.")
@click.option("--purpose", help="Without a request: what the supplier uses the readings for.")
@click.option("--retention", help="Without a request: how long it keeps them, such as '90 days'.")
@click.option("--third-party", help="Without a request: whether it passes them on, yes or no.")
@click.option(
    "--transform",
    "name",
    type=click.Choice([*TRANSFORMS], case_sensitive=False),
    help="How to change the readings. [default: the one that your other options belong to]",
)
@transform_options
@hint_options
@click.option(
    "--forget-layout", is_flag=True, help="Drop your earlier choices for files like this."
)
@click.option("--meter", default="", help="Your name for the meter, by which its noise is kept.")
@click.option(
    "--same-meter", is_flag=True, help="Dates that you shared with noise were from this meter."
)
@click.option(
    "--new-noise", is_flag=True, help="Allow new noise for dates that you have shared with noise."
)
@db_option
@person_option
@format_option
def command(
    file: Path,
    out: Path | None,
    dry_run: bool,
    request: Path | None,
    service: str | None,
    purpose: str | None,
    retention: str | None,
    third_party: str | None,
    name: str | None,
    hints: Hints,
    forget_layout: bool,
    meter: str,
    same_meter: bool,
    new_noise: bool,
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
    if not (out or dry_run):
        raise click.UsageError("Missing option '--out'.")
    typed = {
        "service": service,
        "purpose": purpose,
        "retention_days": retention,
        "third_party": third_party,
    }
    terms = {key: value for key, value in typed.items() if value}
    if terms and request:
        raise click.UsageError("Give the terms with --request or with options, not both.")
    setting = TypedSetting.of(name, options)
    me = existing_person(db, person)
    check_output(out, file, request, me.db.path)
    policies = read_request(request)
    layouts = RememberedLayouts(me.db, me.id)
    export = read_meter_file(file, hints, None if forget_layout else layouts.recall)
    _say_understood(export)
    if dry_run or not out:
        _say_options(export)
        return
    sharing = Sharing(me, export.homes, policies)
    if terms:
        sharing = sharing.on_terms(terms)
    progress = progress_on(file)
    try:
        transform, remark = sharing.choose(setting)
        if remark:
            note(remark)
        release = sharing.release(transform, progress, NoiseChoice(meter, same_meter, new_noise))
    except TermsNeededError as error:
        note(sharing.advice().sentence)
        _refuse(f"{error} {HOW_TO_GIVE_TERMS}")
    except NoRecommendationError as error:
        _refuse(f"{error} You can still choose a level yourself, with --level.")
    except DoNotShareError as error:
        _refuse(str(error))
    layouts.remember(export.header, export.hints)
    note(f"The result: {total_in_words(release.homes)}.")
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
    print_rows([_result_row(out, transform, release)], output_format)


def _result_row(out: Path, transform: Transform, release: Release) -> dict[str, object]:
    first = release.homes[0]
    total = sum(float(home.values.sum()) for home in release.homes)
    row: dict[str, object] = {
        "file": str(out),
        "setting": str(transform.settled(first.unit)),
        "series": len(release.homes),
        "readings": sum(map(len, release.homes)),
        "total": round(total, 6) if first.kind == "amount" else None,
        "unit": first.unit,
    }
    if release.epsilon_per_day is not None:
        row["total_epsilon_per_day"] = release.epsilon_per_day
    return row


def _say_understood(export: Export) -> None:
    note("How the file is read:")
    for label, value, reason in export.understood():
        note(f"  {label:<10} {value}" + (f" ({reason})" if reason else ""))


def _say_options(export: Export) -> None:
    for hint, options in export.options.items():
        if len(options) > 1:
            note(f"--{hint} can be {listing([quoted(option) for option in options[:50]], 'or')}.")


def _refuse(reason: str) -> NoReturn:
    note(f"{reason} Nothing was written.")
    raise SystemExit(DO_NOT_SHARE)

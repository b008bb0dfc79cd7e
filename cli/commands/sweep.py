"""`leeway sweep`: try a grid of settings on a crowd's readings."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from ...assistant.share import recommended_settings
from ...common.database import Database, default_path
from ...common.errors import LeewayError, at
from ...common.words import count
from ...sharing.crowd import Crowd
from ...sharing.meters import Hints, read_readings
from ...sharing.sweep.checkpoint import discard
from ...sharing.sweep.grid import default_grid, expand
from ...sharing.sweep.mix import Choice, assign, mixed, parse_mix
from ...sharing.sweep.report import build_report, readable, selections
from ...sharing.sweep.running import crowd_to_sweep, sweep
from ...sharing.sweep.selection import NEEDS, USUAL_REQUIREMENT, Constraint
from ..meter_options import hint_options, read_meter_file, read_request
from ..numbers import Number
from ..options import FILE, db_option, format_option
from ..output import check_output, note, print_rows, progress

COLUMNS = ["setting", "privacy", "utility", "sum_error", "presence", "appliances", "peaks"]
weights_option = partial(
    click.option,
    type=Number(),
    nargs=3,
    default=(1, 1, 1),
    show_default=True,
    metavar="MEAN SD BITS",
)


@click.command("sweep")
@click.argument("file", type=FILE)
@click.option("--out", type=FILE, default="sweep.html", show_default=True, help="The report.")
@click.option(
    "--grid",
    multiple=True,
    help="Settings to try, as in 'mask noise=laplace,uniform scale=0.01..10/50'. Repeatable. "
    "The default has some 600, of all transforms.",
)
@click.option(
    "--require",
    multiple=True,
    default=[USUAL_REQUIREMENT],
    show_default=True,
    help="What the one setting for everyone must meet. Repeatable.",
)
@click.option(
    "--need",
    multiple=True,
    default=list(NEEDS),
    show_default=True,
    help="A need, or a limit, to meet with the least revealing setting. Repeatable.",
)
@click.option(
    "--mix",
    multiple=True,
    help="A share of the homes and its setting, as in '60%: summarize level=3' or '10%: none'. "
    "Repeatable. The default is the five levels in equal shares.",
)
@click.option("--recommended", is_flag=True, help="Mix the levels recommended to --db's people.")
@click.option("--request", type=FILE, help="The policy to recommend for. Implies --recommended.")
@click.option("--occupancy", metavar="CHANNEL", help="The file's channel of observed presence.")
@weights_option("--privacy-weights", help="The weights in q of the errors of single readings.")
@weights_option("--utility-weights", help="The weights in u of the errors of the sum.")
@click.option(
    "--repeats", type=click.IntRange(1, 100), default=5, show_default=True, help="Draws of noise."
)
@click.option("--seed", type=click.IntRange(0), default=0, help="Seeds the simulated noise.")
@click.option("--jobs", type=click.IntRange(1, 1024), help="Processes.  [default: one per core]")
@click.option("--scheduler", metavar="ADDRESS", help="Send the readings to this Dask cluster.")
@click.option("--all", "everything", is_flag=True, help="Print every setting, not the selections.")
@hint_options
@db_option
@format_option
def command(
    file: Path,
    out: Path,
    grid: tuple[str, ...],
    require: tuple[str, ...],
    need: tuple[str, ...],
    mix: tuple[str, ...],
    recommended: bool,
    request: Path | None,
    occupancy: str | None,
    privacy_weights: tuple[float, ...],
    utility_weights: tuple[float, ...],
    repeats: int,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    everything: bool,
    hints: Hints,
    db: Path | None,
    output_format: str,
) -> None:
    """Find the best way to share a crowd's readings.

    Tries a grid of settings on FILE and writes a report. If it is interrupted, the same command
    carries on where it stopped.
    """
    settings, shares = expand(grid), parse_mix(mix)
    constraints = [Constraint.parse(text) for text in require]
    needs = {text: Constraint.parse(text) for text in need}
    check_output(out, file, request, db or default_path())
    if shares and (recommended or request):
        raise LeewayError("give --mix or --recommended, not both")

    crowd, names = _read(file, hints, occupancy)
    own = _recommendations(Database(db), crowd, request) if recommended or request else {}
    groups = mixed(crowd, assign(names, shares, own, seed), repeats, seed, progress)
    checkpoint = out.with_name(f"{out.name}.progress")
    results = sweep(
        crowd,
        settings or expand(default_grid(crowd)),
        repeats=repeats,
        seed=seed,
        privacy_weights=privacy_weights,
        utility_weights=utility_weights,
        jobs=jobs or -1,
        scheduler=scheduler,
        checkpoint=checkpoint,
        progress=progress,
    )
    chosen = selections(results, constraints, needs, groups)
    build_report(crowd, results, chosen, groups).save(out)
    discard(checkpoint)

    rows = results.rows() if everything else chosen
    if output_format == "table":
        rows = [readable(row, COLUMNS if everything else ["selection", *COLUMNS]) for row in rows]
    print_rows(rows, output_format)
    note(f"Wrote the report to {out}.")


def _read(file: Path, hints: Hints, occupancy: str | None) -> tuple[Crowd, list[str]]:
    export = read_meter_file(file, hints)
    with at(file):
        crowd = crowd_to_sweep(export.homes)
    if any(home.step != crowd.step for home in export.homes):
        note(f"The sweep works on a common step of {count(crowd.step / 60, 'minute')}.")
    if occupancy:
        observed = read_readings(file, replace(hints, channel=occupancy, unit="", kind="rate"))
        crowd = crowd.with_occupancy(observed.homes)
    return crowd, export.names


def _recommendations(db: Database, crowd: Crowd, request: Path | None) -> dict[str, Choice]:
    choices = recommended_settings(db, crowd.home(0), read_request(request))
    if not choices:
        raise LeewayError(f"{db.path}: holds no people; answer some questions, or use --mix")
    return choices

"""`leeway rewards`: a collector's payouts, and a report on what the budget buys."""

from pathlib import Path

import click

from ...common.errors import LeewayError
from ...common.files import writing
from ...common.tables import write_table
from ...common.words import count
from ...datasets.readings import sample_crowd
from ...sharing.crowd import Crowd
from ...sharing.meters import Hints
from ...sharing.readings import Readings
from ...sharing.rewards.collector import Collection
from ...sharing.rewards.curves import CURVES, HALF_LIVES, choose_levels, costs, payouts, to_the_cent
from ...sharing.rewards.people import PAYOUT_COLUMNS, homes_of, payout_rows, read_levels
from ...sharing.rewards.report import collector_report
from ..meter_options import hint_options, read_meter_file
from ..numbers import Money, NumberRange
from ..options import FILE, format_option
from ..output import check_output, note, print_rows, progress

SIMULATED_PEOPLE = 100
MAX_SIMULATED = 20_000


@click.command("rewards")
@click.argument("file", type=FILE, required=False)
@click.option("--budget", type=Money(), required=True, help="The money to pay out, such as 250.00.")
@click.option("--levels", type=FILE, help="A table with the columns person and level.")
@click.option(
    "--crowd",
    type=click.Choice([*HALF_LIVES]),
    default="residents",
    show_default=True,
    help="Without --levels: the model by which simulated people choose theirs.",
)
@click.option("--curve", type=click.Choice([*CURVES]), default="fair", show_default=True)
@click.option("--out", type=FILE, help="Write each person's payout to this CSV file.")
@click.option("--report", type=FILE, help="Write a report with charts to this HTML file.")
@click.option(
    "--accuracy",
    type=NumberRange(0, 100, min_open=True),
    help="Find the curve that keeps the crowd's sum within this many percent.",
)
@click.option(
    "--response",
    type=NumberRange(0, 20),
    default=2.0,
    show_default=True,
    help="For --accuracy: by how many percent a level gains people when it pays 1% more.",
)
@hint_options
@format_option
def command(
    file: Path | None,
    budget: float,
    levels: Path | None,
    crowd: str,
    curve: str,
    out: Path | None,
    report: Path | None,
    accuracy: float | None,
    response: float,
    hints: Hints,
    output_format: str,
) -> None:
    """Split a budget among people by the levels at which they share.

    FILE holds the crowd's raw readings, for the report. Without it the readings are simulated.
    """
    check_output(out, file, levels)
    check_output(report, file, levels, out)
    export = read_meter_file(file, hints) if file else None
    if levels:
        chosen, simulated = read_levels(levels), ""
    else:
        names = export.names if export else [str(n + 1) for n in range(SIMULATED_PEOPLE)]
        chosen = dict(zip(names, choose_levels(crowd, len(names)), strict=True))
        simulated = f"The levels are simulated, by the model for {crowd}. "
    cents = payouts([*chosen.values()], budget, curve)

    if report or accuracy:
        homes = homes_of(chosen, export) if export else _simulated_homes(len(chosen))
        simulated += "" if export else "The readings are simulated. "
        collection = Collection(Crowd.of(homes), [*chosen.values()], progress)
        adjustment = collection.adjust(accuracy / 100, response) if accuracy else None
        if adjustment:
            note(adjustment.verdict)
        if report:
            collector_report(collection, budget, curve, adjustment, simulated.strip()).save(report)
            note(f"Wrote the report to {report}.")
    if out:
        with writing(out) as stream:
            write_table(stream, payout_rows(chosen, cents), PAYOUT_COLUMNS)
    note(f"{simulated}{sum(cents) / 100:,.2f} goes to {count(len(chosen), 'person', 'people')}.")
    rows = costs([*chosen.values()], budget, curve)
    print_rows(to_the_cent(rows) if output_format == "table" else rows, output_format)


def _simulated_homes(people: int) -> list[Readings]:
    if people > MAX_SIMULATED:
        raise LeewayError(f"a report on over {MAX_SIMULATED:,} people needs their readings")
    return sample_crowd(people)

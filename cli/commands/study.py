"""`leeway study`."""

from collections.abc import Mapping
from pathlib import Path

import click

from ...common.database import IN_MEMORY, Database
from ...common.errors import at
from ...common.files import make_folder, writing
from ...crowd.projects import Project, is_loopback
from ...crowd.study.export import export
from ...crowd.study.file import StudyFile
from ...crowd.study.power import CORRELATION, RUNS, PlantedEffects, power_rows, simulate_power
from ...crowd.study.rehearsal import rehearse
from ...crowd.study.report import study_report
from ...crowd.study.scratch import scratch_study
from ...crowd.study.screening import PAY_LISTS, Screening
from ...crowd.study.store import Studies
from ...crowd.wording import WORDING_FILE
from ..numbers import NumberRange
from ..options import FILE, FOLDER, db_option, format_option
from ..output import check_output, note, print_rows, progress
from ..projects import (
    add_project_commands,
    address_option,
    note_reach,
    pass_project,
    print_pay_list,
)

file_argument = click.argument("file", type=FILE)
with_study = pass_project(Studies)
everyone_option = click.option(
    "--everyone", is_flag=True, help="Analyse all who finished, the hurried and careless too."
)


@click.group()
def command() -> None:
    """Run a crowd study, from one file to a report."""


add_project_commands(command, Studies)


@command.command()
@file_argument
@address_option
@db_option
def create(file: Path, public_url: str, db: Path | None) -> None:
    """Create a study from its file, and print the link for participants."""
    settings = StudyFile.read(file)
    studies = Studies(Database(db))
    with at(file):
        project = studies.create(settings)
    if is_loopback(public_url):
        note(f"Created {project.name}. Try it on this computer with `leeway serve`.")
    else:
        note(f"Created {project.name}. Host it with `leeway serve --public-url {public_url}`.")
    for warning in studies.warnings(settings):
        note(warning)
    note_reach(public_url)
    if project.by_invitation:
        note(f"Make the invitations with `leeway study links {project.name} ID...`.")
    else:
        click.echo(project.link(public_url))


@command.command()
@file_argument
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: any free one.")
@click.option("--no-browser", is_flag=True, help="Only print the link.")
def preview(file: Path, port: int, no_browser: bool) -> None:
    """Take the study yourself. Nothing is kept."""
    from ...labeling_ui.app import create_app
    from ...labeling_ui.server import address_of, listen, run

    studies, project = scratch_study(Database(IN_MEMORY), StudyFile.read(file), places=1000)
    server = listen(create_app(studies.db), port)
    note("A preview, without the hand-back to the platform. Ctrl-C stops it and keeps nothing.")
    link = project.link(address_of(server))
    click.echo(link)
    run(server, None if no_browser else link)


@command.command("rehearse")
@file_argument
@click.option("--participants", type=click.IntRange(1, 10_000), default=48, show_default=True)
@click.option("--out", type=FOLDER, default="rehearsal", show_default=True, help="A folder.")
@click.option(
    "--effect",
    "effects",
    multiple=True,
    metavar="FACTOR=LEVEL:POINTS",
    help="Plant an effect on acceptance, and say how often the study would find it. "
    "For a condition, write condition=NAME:POINTS. May be repeated.",
)
@click.option(
    "--correlation",
    type=NumberRange(0, 0.85),
    default=CORRELATION,
    show_default=True,
    help="How alike one simulated person's answers are.",
)
@format_option
def rehearse_study(
    file: Path,
    participants: int,
    out: Path,
    effects: tuple[str, ...],
    correlation: float,
    output_format: str,
) -> None:
    """Run the study on simulated people, and write its report and exports."""
    settings = StudyFile.read(file)
    planted = PlantedEffects.parse(settings, effects, correlation)
    power = []
    if effects:
        powers = simulate_power(settings, planted, participants, progress=progress)
        power = power_rows(powers, participants)
        print_rows(power, output_format)
        note(f"From {RUNS:,} simulated studies, each with {participants:,} people analysed.")
    with rehearse(settings, participants, progress, planted=planted) as screening:
        page = study_report(screening, power).html()
        _write(out, {"report.html": page, **export(screening, False, progress)})
    note("Everyone in these files is simulated.")


@command.command()
def wording() -> None:
    """Print every text that participants see, to copy into a study file and translate."""
    click.echo(WORDING_FILE.read_bytes(), nl=False)


@command.command()
@with_study
@click.option("--each", is_flag=True, help="One row for each participant, with their id.")
@format_option
def status(studies: Studies, project: Project, each: bool, output_format: str) -> None:
    """Count who is analysed, who is left out and why, and who is paid."""
    screening = Screening(studies, project)
    print_rows(
        [r.row() for r in screening.records] if each else screening.outcomes(), output_format
    )
    if not screening.records:
        note("No one has joined yet. `leeway study list` shows the link to give out.")


@command.command()
@with_study
@click.argument("which", type=click.Choice(PAY_LISTS, False), default="approvals")
def pay(studies: Studies, project: Project, which: str) -> None:
    """Print a list to paste into the platform: by default, the ids to approve."""
    print_pay_list(project, which, Screening(studies, project).pay_rows(which))


@command.command()
@with_study
@click.option("--out", type=FILE, default="report.html", show_default=True)
@everyone_option
def report(studies: Studies, project: Project, out: Path, everyone: bool) -> None:
    """Write the report, as one HTML file."""
    check_output(out, studies.db.path)
    screening = Screening(studies, project, everyone)
    study_report(screening).save(out)
    note(f"Wrote {out}. It rests on {_counted(screening)}.")


@command.command("export")
@with_study
@click.option("--out", type=FOLDER, help="A folder. The default is the study's name.")
@click.option("--with-ids", is_flag=True, help="Add the platform's ids to participants.csv.")
@everyone_option
def export_study(
    studies: Studies, project: Project, out: Path | None, with_ids: bool, everyone: bool
) -> None:
    """Write the data as CSV files, with a codebook."""
    screening = Screening(studies, project, everyone)
    _write(out or Path(project.name), export(screening, with_ids, progress))
    note(f"answers.csv holds {_counted(screening)}.")


def _counted(screening: Screening) -> str:
    kept = sum(map(screening.is_analysed, screening.records))
    return f"{kept:,} of {len(screening.records):,} participants; see `leeway study status`"


def _write(folder: Path, files: Mapping[str, str]) -> None:
    make_folder(folder)
    for name, text in files.items():
        with writing(folder / name) as stream:
            stream.write(text)
    note(f"Wrote {', '.join(files)} to {folder}.")

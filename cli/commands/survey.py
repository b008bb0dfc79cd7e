"""`leeway survey`."""

from pathlib import Path

import click

from ...common.database import Database
from ...common.errors import at
from ...crowd.pay import pay_rows
from ...crowd.projects import Project
from ...crowd.survey.file import SurveyFile
from ...crowd.survey.panel import ALPHA, choose_respondents, invite, read_ids
from ...crowd.survey.report import PROVISIONAL, TOO_FEW, build_report, closing_words
from ...crowd.survey.results import COLUMNS
from ...crowd.survey.store import Surveys
from ..numbers import Number, NumberRange
from ..options import FILE, db_option, format_option
from ..output import check_output, note, print_rows
from ..projects import (
    add_project_commands,
    address_option,
    note_reach,
    pass_project,
    print_pay_list,
)

with_survey = pass_project(Surveys)


@click.group()
def command() -> None:
    """Run surveys whose true answers never leave the respondent's browser."""


add_project_commands(command, Surveys)


@command.command()
@click.argument("path", metavar="FILE", type=FILE)
@address_option
@format_option
@db_option
def create(path: Path, public_url: str, output_format: str, db: Path | None) -> None:
    """Create a survey, and print the surveyor's link. It is shown only once."""
    file = SurveyFile.read(path)
    surveys = Surveys(Database(db))
    with at(path):
        project = surveys.create(file)
    row = {"name": project.name, "surveyor_link": surveys.new_surveyor_link(project, public_url)}
    if project.by_invitation:
        note(f"Invite respondents with `leeway survey links {project.name} ID...`.")
    else:
        row["respondent_link"] = project.link(public_url)
    for warning in surveys.warnings(file):
        note(warning)
    note_reach(public_url)
    print_rows([row], output_format)


@command.command()
@with_survey
@address_option
def token(surveys: Surveys, project: Project, public_url: str) -> None:
    """Make a new link for the surveyor. The old one stops working."""
    click.echo(surveys.new_surveyor_link(project, public_url))
    note_reach(public_url)


@command.command()
@with_survey
@click.argument("who", metavar="ID")
@click.option("--reset", is_flag=True, help="A stranger used this id first: undo what they spent.")
def key(surveys: Surveys, project: Project, who: str, reset: bool) -> None:
    """Make a new personal key for someone who is locked out of their privacy budget."""
    click.echo(surveys.new_personal_key(project, who, reset=reset))
    note(
        f"Send it only through {project.platform.label}. The old key and its browsers are shut out."
    )


@command.command()
@with_survey
@format_option
def status(surveys: Surveys, project: Project, output_format: str) -> None:
    """Show how many have answered, and the money spent."""
    print_rows([surveys.overview(project)], output_format)


@command.command()
@with_survey
@click.option(
    "--alpha",
    type=NumberRange(0, 1),
    default=ALPHA,
    show_default=True,
    help="Fairness: 0 counts only money as a cost, 1 only the privacy that people have left.",
)
@click.option("--most", type=click.IntRange(1), help="Stop at this many, even with money left.")
@click.option("--newcomers", type=FILE, help="More candidates: a CSV file with a column id.")
@click.option("--invite", "inviting", is_flag=True, help="Admit only those who were invited.")
@format_option
def choose(
    surveys: Surveys,
    project: Project,
    alpha: float,
    most: int | None,
    newcomers: Path | None,
    inviting: bool,
    output_format: str,
) -> None:
    """Choose whom to ask, from those who answered earlier surveys."""
    ids = read_ids(newcomers) if newcomers else []
    selection = choose_respondents(surveys, project, alpha, most, ids)
    if inviting:
        invite(surveys, project, (str(row["id"]) for row in selection.rows))
    note(
        f"{'Invited' if inviting else 'Chose'} {len(selection.rows):,} of "
        f"{selection.candidates:,}, for about {project.file.money(selection.cents)}. "
        f"The expected error is {selection.rmse:.1%} of a question's scale."
    )
    print_rows(selection.rows, output_format)


@command.command()
@with_survey
@click.confirmation_option(prompt="Close the survey for good, and release its results?")
def close(surveys: Surveys, project: Project) -> None:
    """Stop a survey for good, and release its results to the surveyor."""
    note(closing_words(surveys.close(project)))


@command.command()
@with_survey
@click.option("--out", type=FILE, help="Write the report as one HTML file instead.")
@format_option
def report(surveys: Surveys, project: Project, out: Path | None, output_format: str) -> None:
    """Show means and shares with their 95% intervals."""
    check_output(out, surveys.db.path)
    results = surveys.results(project)
    if not (results.rows and results.closed):
        note(PROVISIONAL if results.rows else TOO_FEW)
    if out:
        build_report(results).save(out)
        note(f"Wrote {out}.")
    else:
        print_rows(results.rows, output_format, COLUMNS)


@command.command()
@with_survey
@click.argument("which", type=click.Choice(["approvals", "bonuses"], False), default="bonuses")
def pay(surveys: Surveys, project: Project, which: str) -> None:
    """Print a list to paste into the platform: by default, what each has earned."""
    print_pay_list(project, which, pay_rows(surveys.people.of(project), which))


@command.command()
@click.option("--epsilon", type=Number(), help="Set everyone's lifetime ε.")
@click.option("--delta", type=Number(), help="Set everyone's lifetime δ.")
@format_option
@db_option
def budget(epsilon: float | None, delta: float | None, output_format: str, db: Path | None) -> None:
    """Show or set the lifetime privacy budget."""
    ledger = Surveys(Database(db)).ledger
    if (epsilon, delta) != (None, None):
        ledger.set_budget(epsilon, delta)
    print_rows([ledger.summary()], output_format)


@command.command()
@with_survey
@format_option
def ledger(surveys: Surveys, project: Project, output_format: str) -> None:
    """Show what this survey's respondents have spent, in all surveys together."""
    rows = surveys.spending(project)
    print_rows(rows, output_format)
    if not rows:
        note(f"No one in {project.name} has spent any privacy budget yet.")

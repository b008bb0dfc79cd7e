"""`leeway history`."""

from pathlib import Path

import click

from ...assistant.store import StoredAssistant
from ...assistant.wording import review_words
from ...policies import ANSWERS
from ..options import db_option, format_option, person_option
from ..output import note, print_rows

COLUMNS = ("id", "at", "service", "purpose", "verdict", "rule", "reasons")


@click.command()
@click.argument("search", default="")
@click.option(
    "--overrule",
    type=(int, click.Choice(ANSWERS, case_sensitive=False)),
    metavar="ID ANSWER",
    help="Answer yes, maybe or no to the policy of one decision. Leeway learns from it.",
)
@format_option
@person_option
@db_option
def command(
    search: str, overrule: tuple[int, str] | None, output_format: str, person: str, db: Path | None
) -> None:
    """List the decisions made for you, newest first, or overrule one."""
    me = StoredAssistant(db, person, create=person == "me")
    if overrule:
        note(review_words(me.overrule(*overrule)))
        return
    rows = [
        dict(zip(COLUMNS, (number, at, policy.service, policy.purpose, *ruling), strict=True))
        for number, at, policy, *ruling in me.history.records(search)
    ]
    print_rows(rows, output_format, COLUMNS)
    if not rows:
        note("No such decisions yet. `leeway decide FILE` makes them.")

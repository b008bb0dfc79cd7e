"""`leeway token`."""

from pathlib import Path

import click

from ...assistant.storage.hub import Hub
from ...assistant.storage.store import StoredAssistant
from ...common.database import Database
from ..options import db_option, format_option
from ..output import note, print_rows


@click.group()
def command() -> None:
    """Make, list and revoke tokens for the JSON API."""


@command.command()
@click.option("--person", help="Reach only this person. Their earlier token stops working.")
@db_option
def new(person: str | None, db: Path | None) -> None:
    """Print a new token. Without --person it is a hub's, and reaches everyone."""
    hub = Hub(Database(db))
    owner = None if person is None else StoredAssistant(hub.db, person, create=False)
    click.echo(hub.issue(owner))
    note(f"This token reaches {owner.name if owner else 'everyone'}. It is shown only once.")


@command.command("list")
@format_option
@db_option
def list_tokens(output_format: str, db: Path | None) -> None:
    """List the tokens that work."""
    rows = [
        {
            "id": token.id,
            "kind": "person" if token.person else "hub",
            "person": token.name,
            "created": token.created,
        }
        for token in Hub(Database(db)).tokens()
    ]
    print_rows(rows, output_format, ["id", "kind", "person", "created"])
    if not rows:
        note("There are no tokens. Make one with `leeway token new`.")


@command.command()
@click.argument("number", metavar="ID", type=int)
@db_option
def revoke(number: int, db: Path | None) -> None:
    """Stop a token from working, on a running server too."""
    Hub(Database(db)).revoke(number)
    note(f"Token {number} is revoked.")

"""`leeway serve`."""

from pathlib import Path

import click

from ...common.database import Database
from ...common.keys import key, owner_key
from ..options import db_option, person_option
from ..output import note
from ..projects import origin


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8642, show_default=True)
@click.option("--no-browser", is_flag=True, help="Only print the link.")
@click.option(
    "--public-url",
    callback=origin,
    envvar="LEEWAY_PUBLIC_URL",
    help="Host studies and surveys at this address, behind a proxy. The personal pages are off.",
)
@click.option("--new-link", is_flag=True, help="Make a new secret link; the old one stops working.")
@person_option
@db_option
def command(
    port: int,
    no_browser: bool,
    public_url: str | None,
    new_link: bool,
    person: str,
    db: Path | None,
) -> None:
    """Start the web app and open it in the browser."""
    from ...assistant.storage.people import stored_name
    from ...labeling_ui.app import create_app
    from ...labeling_ui.server import address_of, listen, run

    database = Database(db)
    database.finish_erasing()
    if public_url:
        token = key(database, "researcher", renew=new_link)
    else:
        token = owner_key(database, stored_name(database, person), renew=new_link)
    server = listen(create_app(database, person, public_url), port)
    local = address_of(server)
    link = f"{public_url}/studies?token={token}" if public_url else f"{local}/?token={token}"
    note(f"Leeway listens on {local} and keeps its data in {database.path}. Ctrl-C stops it.")
    note("Open this link, and keep it to yourself:")
    click.echo(link)
    run(server, None if no_browser or public_url else link)
    database.close()

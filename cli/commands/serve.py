"""`leeway serve`."""

from pathlib import Path

import click

from ...common.database import Database
from ...common.errors import LeewayError
from ...common.keys import key, new_link_token, owner_key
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
@click.option(
    "--new-link", is_flag=True, help="Revoke all earlier links, and the browsers' access."
)
@click.option("--link-only", is_flag=True, help="Print another link to a Leeway that is running.")
@person_option
@db_option
def command(
    port: int,
    no_browser: bool,
    public_url: str | None,
    new_link: bool,
    link_only: bool,
    person: str,
    db: Path | None,
) -> None:
    """Start the web app and open it in the browser."""
    from ...assistant.storage.people import stored_name
    from ...labeling_ui.app import create_app
    from ...labeling_ui.server import HOST, address_of, listen, run
    from ...labeling_ui.warm_up import warm_up

    if link_only and new_link:
        raise LeewayError("--new-link needs a restart; stop Leeway, and leave out --link-only")
    database = Database(db)
    person = stored_name(database, person)

    def make_link(local: str) -> str:
        if public_url:
            return f"{public_url}/studies?token={key(database, 'researcher')}"
        return f"{local}/?token={new_link_token(database, person)}"

    if link_only:
        click.echo(make_link(f"http://{HOST}:{port}"))
        database.close()
        return
    database.finish_erasing()
    if new_link and public_url:
        key(database, "researcher", renew=True)
    elif new_link:
        owner_key(database, person, renew=True)
    app = create_app(database, person, public_url)
    server = listen(app, port)
    if not public_url:
        warm_up(app)
    local = address_of(server)
    note(f"Leeway listens on {local} and keeps its data in {database.path}. Ctrl-C stops it.")
    note(f"Open this link, and keep it to yourself{'' if public_url else '. It works once'}:")
    click.echo(make_link(local))
    run(server, None if no_browser or public_url else make_link(local))
    database.close()

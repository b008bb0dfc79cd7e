"""The subcommands that `leeway study` and `leeway survey` have in common."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import click

from ..common.database import Database
from ..crowd.pay import PayRow, pay_text
from ..crowd.projects import Project, reach_warning
from ..crowd.store import Store
from .options import db_option, format_option
from .output import note, print_rows


def origin(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise click.BadParameter("give a scheme and a host alone, as in https://study.example.org")
    usual_port = ":443" if parts.scheme == "https" else ":80"  # browsers leave it out
    return f"{parts.scheme}://{parts.netloc.removesuffix(usual_port)}"


address_option = click.option(
    "--public-url",
    default="http://127.0.0.1:8642",
    show_default=True,
    envvar="LEEWAY_PUBLIC_URL",
    callback=origin,
    help="The address at which `leeway serve` is reached.",
)


def pass_project(make_store: type[Store]) -> Callable[..., Any]:
    """A decorator that adds NAME and --db, and calls the command with the store and project."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @click.argument("name")
        @db_option
        @wraps(command)
        def run(name: str, db: Path | None, **options: object) -> None:
            store = make_store(Database(db))
            command(store, store.named(name), **options)

        return run

    return decorate


def print_pay_list(project: Project, which: str, rows: Sequence[PayRow]) -> None:
    click.echo(pay_text(project.platform, which, rows), nl=False)
    note(f"{which.capitalize()}: {len(rows):,}.")


def note_reach(public_url: str) -> None:
    if warning := reach_warning(public_url):
        note(warning)


def add_project_commands(group: click.Group, make_store: type[Store]) -> None:
    kind, with_project = make_store.file.kind, pass_project(make_store)

    @group.command(help=f"Print a {kind} file to start from.")
    def example() -> None:
        click.echo(make_store.file.example.read_bytes(), nl=False)

    @group.command("list", help=f"Show each {kind} with its link.")
    @address_option
    @format_option
    @db_option
    def list_projects(public_url: str, output_format: str, db: Path | None) -> None:
        store = make_store(Database(db))
        rows = [
            {
                "name": project.name,
                "platform": project.file.platform,
                "places": project.places,
                "taken": store.people.places_taken(project),
                "link": "" if project.by_invitation else project.link(public_url),
            }
            for project in store.all()
        ]
        print_rows(rows, output_format)
        if rows:
            note_reach(public_url)
        else:
            note(f"There is no {kind} yet. Make one with `leeway {kind} create FILE`.")

    @group.command()
    @with_project
    @click.argument("ids", nargs=-1, required=True)
    @address_option
    @format_option
    def links(
        _: Store, project: Project, ids: list[str], public_url: str, output_format: str
    ) -> None:
        """Make a personal link for each id, such as an e-mail address."""
        print_rows(project.personal_links(public_url, ids), output_format)
        note_reach(public_url)

    @group.command("lost-link")
    @with_project
    @click.argument("who", metavar="ID")
    @address_option
    def lost_link(store: Store, project: Project, who: str, public_url: str) -> None:
        """Print the link to someone's pages. Send it only through their platform."""
        click.echo(f"{public_url}/p/{store.people.with_id(project, who).key}")
        note_reach(public_url)

    @group.command()
    @with_project
    @click.argument("who", metavar="ID")
    @click.confirmation_option(prompt="Delete this person's answers for good?")
    def remove(store: Store, project: Project, who: str) -> None:
        """Delete someone's answers and free their id, as when a stranger used it."""
        store.people.remove(store.people.with_id(project, who))
        note(f"Removed. {who} can start afresh.")

    @group.command()
    @with_project
    @click.argument("count", type=int)
    def places(store: Store, project: Project, count: int) -> None:
        """Change the number of places. 0 closes the door; those inside can finish."""
        store.set_places(project, count)
        note(f"Places in {project.name}: {count:,}. Taken: {store.people.places_taken(project):,}.")

    @group.command(help=f"Delete a {kind} with all its answers.")
    @with_project
    @click.confirmation_option(prompt=f"Delete the {kind} and all its answers for good?")
    def delete(store: Store, project: Project) -> None:
        store.delete(project)
        note(f"Deleted {project.name}.")

"""`leeway data`."""

import json
from pathlib import Path

import click

from ...assistant.storage.export import MAX_BYTES, export_person, import_person
from ...assistant.storage.people import people
from ...assistant.storage.store import StoredAssistant
from ...common.database import Database, default_path
from ...common.documents import load_json
from ...common.errors import LeewayError, at
from ...common.files import decode, make_folder, read_bytes
from ...common.words import count
from ..options import FILE, db_option, format_option, person_option
from ..output import note, print_rows


@click.group()
def command() -> None:
    """List, export, import or delete people; back up the database."""


@command.command("people")
@format_option
@db_option
def list_people(output_format: str, db: Path | None) -> None:
    """List the people in the database."""
    database = Database(db)
    found = [StoredAssistant(database, name) for name in people(database).values()]
    rows = [{"person": me.name, "answers": len(me.assistant.answers)} for me in found]
    print_rows(rows, output_format, ["person", "answers"])


@command.command()
@person_option
@db_option
def export(person: str, db: Path | None) -> None:
    """Print all that is stored of a person, as JSON."""
    click.echo(json.dumps(export_person(StoredAssistant(db, person, create=False))))


@command.command("import")
@click.argument("file", type=FILE)
@click.option("--person", help="Load it under this name, not the one in the export.")
@db_option
def load(file: Path, person: str | None, db: Path | None) -> None:
    """Load an export."""
    with at(file):
        plain = load_json(decode(read_bytes(file, MAX_BYTES)))
        me = import_person(Database(db), plain, person)
    note(f"Loaded {me.name}, with {count(len(me.assistant.answers), 'answer')}.")


@command.command()
@click.argument("service")
@person_option
@db_option
def remove(service: str, person: str, db: Path | None) -> None:
    """Remove a service's stored policies and their history, by its name or its id."""
    StoredAssistant(db, person, create=False).remove_service(service)
    note(f"Removed the policies of {service}. The answers stay.")


@command.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
@person_option
@db_option
def delete(yes: bool, person: str, db: Path | None) -> None:
    """Delete all that is stored of a person."""
    me = StoredAssistant(db, person, create=False)
    note(
        "The noise stored for shared readings goes too. Days that are shared again will get new "
        "noise, which whoever has both versions can average away. An export keeps it."
    )
    if not yes:
        question = f"Delete the answers, settings and history of “{me.name}” for good?"
        click.confirm(question, abort=True, err=True)
    me.delete()
    note(f"Deleted {person}.")


@command.command()
@click.argument("file", type=FILE)
@db_option
def backup(file: Path, db: Path | None) -> None:
    """Copy the whole database to a new file, even while the server runs."""
    _copy(db or default_path(), file)


@command.command()
@click.argument("file", type=FILE)
@db_option
def restore(file: Path, db: Path | None) -> None:
    """Make a back-up the database. Move any database that is there away first."""
    target = db or default_path()
    make_folder(target.parent)
    _copy(file, target)


def _copy(source: Path, target: Path) -> None:
    if not (source.is_file() and source.stat().st_size):
        raise LeewayError(f"{source}: there is no such database")
    if taken := [path for path in (target, Path(f"{target}-wal")) if path.exists()]:
        raise LeewayError(f"{taken[0]}: already exists; move it away or choose another name")
    Database(source).back_up(target)
    note(f"Copied {source} to {target}.")

"""Options that several commands share."""

from pathlib import Path

import click

DEFAULT_PERSON = "me"
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

db_option = click.option(
    "--db",
    envvar="LEEWAY_DB",
    show_envvar=True,
    type=FILE,
    help="The database file. The default is in your data folder.",
)
person_option = click.option(
    "--person", default=DEFAULT_PERSON, show_default=True, help="Whose assistant to use."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["table", "json", "csv"], case_sensitive=False),
    default="table",
    show_default=True,
    help="How to print the results.",
)

"""The `leeway` command. Each subcommand is a module in `commands`, imported when it is used."""

import importlib
import io
import pkgutil
import sys
from typing import Any

import click

from ..common.errors import LeewayError
from . import commands
from .output import BAD_INPUT, note


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        return importlib.import_module(f"{commands.__name__}.{cmd_name}").command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except LeewayError as error:
            note(f"Error: {error}")
            ctx.exit(BAD_INPUT)
        except BrokenPipeError:
            raise  # click ends quietly
        except OSError as error:  # such as a full disk behind standard output
            note(f"Error: {error}")
            ctx.exit(BAD_INPUT)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="leeway-privacy")
def main() -> None:
    """Leeway learns how far you bend your privacy preferences, then decides policies for you."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows redirects in a code page

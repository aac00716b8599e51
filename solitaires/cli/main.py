"""The `solitaires` command: finds the subcommand, and turns bad input into exit status 2."""

import gc
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from solitaires.cli import commands
from solitaires.cli.terminal import keep_signs_readable, open_screen, report_system_errors
from solitaires.core.errors import InputError, JobError


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name.replace("_", "-") for module in iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = import_module(f"{commands.__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, JobError) as error:
            click.echo(f"solitaires: {error}", err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="solitaires", message="solitaires %(version)s")
@click.pass_context
def program(ctx: click.Context) -> None:
    """Card games with your true odds after every move. Without a command, opens the menu.

    \b
    Examples:
      solitaires
      solitaires play frustration --seed 5
      solitaires odds chance
    """
    if ctx.invoked_subcommand is None:
        open_screen()


def main() -> None:
    keep_signs_readable()
    # A launch makes many objects that last, and next to no garbage.
    gc.set_threshold(100_000)
    with report_system_errors():
        # click would take a seed such as "why?" for a pattern of file names.
        program(prog_name="solitaires", windows_expand_args=False)

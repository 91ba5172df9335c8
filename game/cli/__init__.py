"""The `lafortuna` command; docs/command-line.md is its contract. The modules are private."""

import os
import sys

import click

from lafortuna import native
from lafortuna.device import DeviceError

from ..formats.source import SourceError
from ..storage.store import SaveError
from ..sudoku.puzzle import PuzzleError
from .board import flash, ports
from .eeprom import eeprom
from .explain import explain
from .generate import generate
from .messages import complain
from .play import play
from .rate import rate
from .run import run
from .selftest import selftest
from .solve import solve


class _PlayByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_PlayByDefault,
    commands=[play, solve, generate, rate, explain, eeprom, ports, selftest, flash, run],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lafortuna-sudoku")
def lafortuna() -> None:
    """Sudoku and Killer for the LaFortuna board and its emulator. With no command, it plays."""
    try:
        native.active_path()
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def main() -> None:
    try:
        try:
            status = lafortuna.main(prog_name="lafortuna", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (DeviceError, PuzzleError, SaveError, SourceError) as error:
        complain(str(error))
        status = 1
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"{error.filename or 'cannot write the output'}: {error.strerror}")
        # Or Python would try again on its way out, and complain in its own words.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)

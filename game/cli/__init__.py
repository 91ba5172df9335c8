"""The `lafortuna` command; docs/command-line.md is its contract. The modules are private."""

import os
import sys
from importlib import import_module
from pathlib import Path

import click

from lafortuna import native
from lafortuna.device import DeviceError
from lafortuna.game.formats.source import SourceError
from lafortuna.game.storage.store import SaveError
from lafortuna.game.sudoku.puzzle import PuzzleError

from .support.messages import complain

# Each command's module, which is loaded only when the command is wanted.
_MODULES = {
    "convert": "puzzles.convert",
    "eeprom": "hardware.eeprom",
    "explain": "puzzles.explain",
    "flash": "hardware.flash",
    "generate": "puzzles.generate",
    "play": "play",
    "ports": "hardware.ports",
    "pull": "puzzles.pull",
    "rate": "puzzles.rate",
    "run": "hardware.run",
    "selftest": "hardware.selftest",
    "solve": "puzzles.solve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        command: click.Command = getattr(
            import_module(f".{_MODULES[cmd_name]}", __name__), cmd_name
        )
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lafortuna-sudoku")
def lafortuna() -> None:
    """Sudoku and Killer for the LaFortuna board and its emulator. With no command, it plays."""
    try:
        native.active_path()
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def _fill_closed_streams() -> None:
    """Python leaves None for a stream that the program was started without."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115


def main() -> None:
    _fill_closed_streams()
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

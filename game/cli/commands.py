"""The table of commands. A command's module is loaded only when that command is called."""

from importlib import import_module
from typing import NamedTuple

import click


class _Command(NamedTuple):
    module: str  # below this package, with a function named after the command
    summary: str
    uses_solver: bool = True


_COMMANDS = {
    "convert": _Command("puzzles.convert", "Write puzzles in another format, or to print."),
    "eeprom": _Command("hardware.eeprom", "Show a save, or copy it to or from a board."),
    "explain": _Command("puzzles.explain", "Solve puzzles step by step, in words."),
    "flash": _Command("hardware.flash", "Put a program on a board.", uses_solver=False),
    "generate": _Command("puzzles.generate", "Make new puzzles."),
    "play": _Command("play", "Play in the emulator or on a board."),
    "ports": _Command("hardware.ports", "List the boards that are plugged in.", uses_solver=False),
    "pull": _Command("puzzles.pull", "Save a Supabase table's puzzles, to play offline."),
    "rate": _Command("puzzles.rate", "Say how hard puzzles are."),
    "run": _Command("hardware.run", "Run AVR firmware on a simulated board.", uses_solver=False),
    "selftest": _Command("hardware.selftest", "Check a board's parts.", uses_solver=False),
    "solve": _Command("puzzles.solve", "Solve puzzles."),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f".{_COMMANDS[cmd_name].module}", __package__)
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, command.summary) for name, command in _COMMANDS.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["play", *args]
        return super().parse_args(ctx, args)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="lafortuna-sudoku")
@click.pass_context
def lafortuna(ctx: click.Context) -> None:
    """Sudoku and Killer for the LaFortuna board and its emulator. With no command, it plays."""
    if ctx.invoked_subcommand and _COMMANDS[ctx.invoked_subcommand].uses_solver:
        from lafortuna import native

        try:
            native.active_path()  # a wrong LAFORTUNA_SIMD is best reported before any work
        except ValueError as error:
            raise click.UsageError(str(error)) from error

"""The file that holds the shelf and the history."""

import click

from lafortuna.game.archive.archive import Archive

from .messages import report
from .options import FILE

shelf_option = click.option(
    "--shelf", type=FILE, metavar="FILE", help="The file of the shelf and the history."
)


def close_archive(archive: Archive) -> None:
    """Make a last try at any changes that the file has refused."""
    database = archive.database
    if database.behind and not database.sync() and database.problem:
        report(f"{database.path} {database.problem.value}: this run's changes are not kept in it")

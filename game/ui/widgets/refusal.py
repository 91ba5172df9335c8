"""The question that comes when a change would lose work that the PC cannot keep."""

from lafortuna.game.archive.keeper import Loss
from lafortuna.game.ui.screen import Stage
from lafortuna.game.ui.session import Refusal

from .dialog import Dialog
from .menu import Item


def ask_whether_to_insist(stage: Stage, refusal: Refusal) -> None:
    def insist() -> None:
        keeper = stage.session.keeper
        keeper.waive(refusal.error.loss, Loss.IMAGE)
        backed_up = keeper.keep_image()  # That may work where the shelf does not.
        refusal.retry()
        detail = "No backup could be made, so it is gone when you quit."
        stage.say("Not kept", "The backups folder has a copy." if backed_up else detail)

    text = str(refusal.error)
    choices = [Item("Back"), Item("Try again", refusal.retry), Item("Go on anyway", insist)]
    stage.push(Dialog(stage, "It cannot be kept", f"{text[0].upper()}{text[1:]}.", choices))

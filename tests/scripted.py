"""Runs a function of the draft as a command, to arrange what a test needs."""

from collections.abc import Callable

from tdgs_desktop.rules.core.rolling import Dice
from tdgs_desktop.rules.engine.command import Command
from tdgs_desktop.workspace.command_run import CommandRun


class Script(Command):
    name: str
    function: Callable
    joining: bool = False

    def run(self, draft):
        self.function(draft)

    def undo_label(self, campaign):
        return self.name

    def joins(self, previous, campaign):
        return self.joining


def perform(workspace, label, function, *, anyway=False, joins=False):
    """With the program's own dice, whatever the campaign's settings say."""
    workspace.run(CommandRun(Script(label, function, joins), Dice(workspace.generator), anyway))

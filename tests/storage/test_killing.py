"""A writer is killed at random moments. Whatever it had reported as made must be in the file, whole."""

import subprocess
import sys
import time
from random import Random

from tdgs_desktop.rules.views.log import text_of
from tdgs_desktop.workspace.checking import check_file
from tdgs_desktop.workspace.recovery import backup_folder, backups_of
from tdgs_desktop.workspace.workspace import Workspace
from tests.files import folder_of, stored

# One change touches two records and the log. It backs up all the while, and closes and reopens now and then.
WRITER = """
import sys
from dataclasses import replace
from pathlib import Path
from tdgs_desktop.workspace import workspace as module
from tdgs_desktop.rules.model.events import TextEvent
from tests.scripted import perform

def step(draft):
    count = draft.campaign.stash.purse + 1
    draft.put(replace(draft.campaign.stash, purse=count))
    draft.change_entity("bo", purse=count, notes="x" * (count % 7 * 9000))
    draft.log(TextEvent(str(count)))

module.BACKUP_SECONDS = 0.02
sys.stdin.readline()
while True:
    with module.Workspace.open(Path(sys.argv[1])) as workspace:
        for _ in range(25):
            perform(workspace, "Step", step)
            print(workspace.campaign.stash.purse, flush=True)
"""
KILLS = 5


def test_no_change_that_was_shown_is_lost(path, tmp_path):
    generator, pipe = Random(7), subprocess.PIPE
    # Started together, as importing takes longer than all the rest.
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, path], stdin=pipe, stdout=pipe) for _ in range(KILLS)
    ]
    try:
        for writer in writers:
            writer.stdin.write(b"go\n")
            writer.stdin.flush()
            shown = [writer.stdout.readline() for _ in range(generator.randint(1, 30))]
            time.sleep(generator.random() / 100)
            writer.kill()
            last = int([*shown, *writer.communicate()[0].split()][-1])

            assert check_file(path) == []
            as_read = stored(path)
            with Workspace.open(path) as workspace:
                count = workspace.campaign.stash.purse
                assert count in (last, last + 1)
                assert workspace.campaign == as_read
                assert workspace.campaign.entities["bo"].purse == count
                assert [int(text_of(line.event)) for line in workspace.log(None)] == list(range(1, count + 1))
            assert list(folder_of(path)) == [path.name]
    finally:
        for writer in writers:
            if writer.returncode is None:
                writer.kill()
                writer.communicate()
    for backup in backups_of(path)[:4]:
        campaign = stored(backup.path)
        assert campaign.stash.purse == campaign.entities["bo"].purse
    assert not list(backup_folder(path).glob("*-part*"))

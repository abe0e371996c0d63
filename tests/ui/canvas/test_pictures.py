import subprocess
import sys

RACE = """
from threading import Thread
from PySide6.QtGui import QGuiApplication, QImage
from tdgs_desktop.ui.canvas.pictures import decoded
from tests.map_files import picture

app, data, sizes = QGuiApplication([]), picture(8, 8, "webp"), []
sys.setswitchinterval(1e-5)
worker = Thread(target=lambda: sizes.extend(decoded(data).size for _ in range(200)))
worker.start()
while worker.is_alive():
    QImage.fromData(data)
print(len(sizes))
"""


def test_a_map_decodes_while_the_window_reads_portraits():
    """In a process of its own, because the fault that it guards against is a deadlock."""
    assert subprocess.check_output([sys.executable, "-c", "import sys" + RACE], timeout=90).strip() == b"200"

"""Finds what Qt lacks before Qt does, because Qt aborts the process and blames the wrong library.

It uses the standard library alone, so that the bootstrap script can ask it too.
"""

import builtins
import ctypes
import os
import shutil
import sys

_MANAGERS = ("apt-get install -y", "dnf install -y", "pacman -S --needed --noconfirm")
# Each library, and the package that holds it under each of those managers.
_CORE = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
_X11 = {
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    **{
        f"libxcb-{part}.so.{version}": (f"libxcb-{part}{version}", "libxcb", "libxcb")
        for part, version in (("randr", 0), ("shape", 0), ("sync", 1), ("xfixes", 0), ("xkb", 1))
    },
}


class QtUnavailable(Exception):
    """Qt cannot start here. It is no `Refusal`, so that the window can show before the rules load."""


def missing_libraries(*, screen: bool) -> list[str]:
    if sys.platform != "linux":
        return []
    return [name for name in (_CORE | _X11 if screen and _wants_x11() else _CORE) if not _loads(name)]


def install_command(libraries: list[str]) -> list[str] | None:
    for index, manager in enumerate(_MANAGERS):
        if shutil.which(manager.split()[0]):
            return manager.split() + sorted({(_CORE | _X11)[name][index] for name in libraries})
    return None


def require_qt(*, screen: bool) -> None:
    if missing := missing_libraries(screen=screen):
        command = install_command(missing)
        advice = f"Install them with: sudo {' '.join(command)}" if command else "Install them first."
        raise QtUnavailable(f"TDGS Desktop needs these system libraries: {', '.join(missing)}. {advice}")
    if screen and sys.platform == "linux" and _wants_x11() and not _display_answers():
        display = os.environ.get("DISPLAY")
        cause = f"the display {display} does not answer" if display else "DISPLAY is not set"
        raise QtUnavailable(
            f"TDGS Desktop has no screen to open its window on: {cause}. "
            "The commands in `tdgs-desktop --help` work without one."
        )
    plain_import = builtins.__import__
    try:
        import PySide6.QtGui  # noqa: F401
    except ImportError as error:
        raise QtUnavailable(f"TDGS Desktop cannot load Qt: {error}.") from error
    finally:
        # PySide hooks every later import to read and keep its source, in search of `from __feature__`.
        # We use none, and the hook costs over 20 MB.
        builtins.__import__ = plain_import


def _wants_x11() -> bool:
    chosen = os.environ.get("QT_QPA_PLATFORM")
    return chosen.startswith("xcb") if chosen else not os.environ.get("WAYLAND_DISPLAY")


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server that loses its only client resets, and Qt would then find it gone.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))

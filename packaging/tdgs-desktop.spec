# PyInstaller runs this for `python3 packaging/bootstrap.py bundle`, and supplies the names it does not import.
import runpy
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

HERE = Path(SPECPATH)
ROOT = HERE.parent
PACKAGE = ROOT / "tdgs_desktop"
DRAWING = ROOT / "resources" / "icons" / "app.svg"
VERSION = runpy.run_path(str(PACKAGE / "__init__.py"))["__version__"]
NAME, TITLE = "tdgs-desktop", "TDGS Desktop"


def icon(ending, side):
    image, path = QImage(side, side, QImage.Format.Format_ARGB32), Path(workpath) / f"app.{ending}"
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    if not image.save(str(path)):
        raise SystemExit(f"{path} could not be written.")
    return str(path)


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def is_wanted(destination):
    """Qt's hooks also bring translations, and plugins for embedded boards, remote screens and networks."""
    unused = (
        "translations", "egldeviceintegrations", "generic", "networkinformation", "tls",
        "libqvnc.so", "libqeglfs.so", "libqlinuxfb.so", "libqminimalegl.so", "libqvkkhrdisplay.so",
    )  # fmt: skip
    parts = Path(destination).parts
    return parts[0] != "PySide6" or not any(part in unused for part in parts)


libraries = [line.partition("==")[0] for line in (HERE / "pins.txt").read_text().split()]
found = Analysis(
    [str(HERE / "launch.py")],
    pathex=[str(ROOT)],
    # Commands are imported by name, which no analysis can follow.
    hiddenimports=[module_name(path) for path in sorted(PACKAGE.rglob("*.py"))],
    datas=[
        (str(ROOT / "resources"), "tdgs_desktop/resources"),
        (str(ROOT / "docs" / "rules.md"), "tdgs_desktop/resources"),
        # Their licences are in their metadata.
        *(pair for library in libraries for pair in copy_metadata(library)),
    ],
    excludes=["tkinter", "setuptools", "PySide6.QtNetwork"],
)
binaries, datas = ([each for each in table if is_wanted(each[0])] for table in (found.binaries, found.datas))
archive = PYZ(found.pure)


def program(name, **options):
    return EXE(archive, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


# Windows and macOS tell a program with a window from one for the command line, so they get one of each.
programs = [program(NAME, icon=icon("ico", 256) if sys.platform == "win32" else None)]
if sys.platform == "win32":
    programs.append(program(TITLE, console=False, icon=icon("ico", 256)))
elif sys.platform == "darwin":
    programs.insert(0, program(TITLE, console=False))
collected = COLLECT(*programs, binaries, datas, name=NAME, upx=False)

folder = Path(DISTPATH) / NAME
shutil.copy(ROOT / "LICENSE", folder)
if sys.platform == "linux":
    shutil.copytree(HERE / "linux", folder / "desktop", dirs_exist_ok=True)
    shutil.copy(DRAWING, folder / "desktop")
elif sys.platform == "darwin":
    kind = "tdgs-desktop.campaign"
    BUNDLE(
        collected,
        name=f"{TITLE}.app",
        icon=icon("icns", 1024),
        version=VERSION,
        bundle_identifier=NAME,
        info_plist={
            "CFBundleExecutable": TITLE,
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "TDGS campaign", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [kind]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": kind,
                    "UTTypeDescription": "TDGS campaign",
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["tdgs"]},
                }
            ],
        },
    )

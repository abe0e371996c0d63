"""Writing an export, so that a failure leaves whatever was there before."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from tdgs_desktop.retrying import patiently
from tdgs_desktop.rules.core.refusal import Refusal


def json_text(tree: object) -> str:
    return json.dumps(tree, indent=2, ensure_ascii=False) + "\n"


def save_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    save_bytes(path, text.encode(encoding))


def save_bytes(path: Path, data: bytes) -> None:
    # Opening and closing a database's file would drop this process's locks on it, so the name must do.
    if path.suffix.lower() == ".tdgs":
        raise Refusal(f"{path.name} is the name of a campaign. Choose another name for the export.")
    real = Path(os.path.realpath(path))  # A link goes on leading to the file.
    draft = real.parent / f".{uuid4().hex}.tmp"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(real))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Refusal(f"{path.name or path} could not be written: {error.strerror}.") from None


def file_names(names: Iterable[str], ending: str) -> list[str]:
    """A file name for each name, all different, and allowed on every system."""
    found: dict[str, str] = {}
    for name in names:
        stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)[:60].strip(". ") or "Unnamed"
        stem += "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))
        candidate, number = stem, 1
        while candidate.casefold() in found:
            number += 1
            candidate = f"{stem} {number}"
        found[candidate.casefold()] = candidate + ending
    return list(found.values())

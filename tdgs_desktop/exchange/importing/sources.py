"""Tells the kind of each file by what it holds, and reads it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tdgs_desktop.exchange.abilities.headings import read_heading
from tdgs_desktop.exchange.abilities.text import first_field, read_ability_text
from tdgs_desktop.exchange.bundle import Bundle
from tdgs_desktop.exchange.characters.character_file import read_character
from tdgs_desktop.exchange.characters.stat_blocks import is_stat_block, read_stat_blocks
from tdgs_desktop.exchange.characters.typed_figures import typed_figures
from tdgs_desktop.exchange.maps.pictures import picture_kind
from tdgs_desktop.exchange.maps.reading import check_file_size, looks_like_map, read_map
from tdgs_desktop.exchange.pack import SECTIONS, STARTER, id_for, read_pack
from tdgs_desktop.exchange.pictures import picture_id
from tdgs_desktop.exchange.reading.decoding import decoded, encoding_label, guessed_encoding
from tdgs_desktop.exchange.reading.json_tree import read_json
from tdgs_desktop.exchange.reading.limits import MAX_FILE, MAX_ROWS, MEGABYTE
from tdgs_desktop.exchange.reading.source_value import Fields, ImportMessages, Place, SourceValue, Unreadable
from tdgs_desktop.exchange.reading.words import quoted
from tdgs_desktop.exchange.starter_versions import deleted, outdated
from tdgs_desktop.exchange.tables.delimited import csv_rows, delimiter_of
from tdgs_desktop.exchange.tables.table import is_header, read_table
from tdgs_desktop.exchange.tables.workbook import workbook_sheets
from tdgs_desktop.progress import tracked
from tdgs_desktop.rules.core.refusal import Refusal
from tdgs_desktop.rules.model.campaign import Campaign

_NOT_FOR_IMPORT = {
    b"SQLite format 3": "This is a campaign or another database. Open it, and export a pack or a character.",
    b"\xd0\xcf\x11\xe0": "This is an old or locked Office file. Save it as xlsx, CSV or plain text.",
    b"{\\rtf": "This is rich text. Save it as plain text.",
}
_TAGS_ADVICE = (
    "Some cards now ask for a tag: Shield Use for shield, Turn Undead for undead, Dragon Slayer for dragon, "
    "and Animal Handling for animal. Give those tags to the races, items and creatures that you have made or "
    "changed. A creature that is already in an encounter stays as it is."
)
_UNKNOWN = (
    "This is no character, pack, ability text, table or map. Ability text needs a “NAME:” line, "
    "and a table needs a header with Name and at least one more column."
)
_JSON = re.compile(r"\s*+(?://.*+\s*+)*+(\{|\[\s*[\[\]{])")
_FRAME = re.compile(r"(?m)^[ \t]*+(?:```\w*+|={3,}+|-{3,}+|#++ .*+)[ \t]*+$")
_MOST_FRAMED = 200


def read_files(paths: Iterable[Path], encoding: str | None = None) -> Bundle:
    """Reads the files. With no encoding, that of each text file is guessed."""
    bundle, paths = Bundle(), list(dict.fromkeys(paths))
    names = [path.name for path in paths]
    for path in tracked("Reading", paths):
        name = path.name if path.name and names.count(path.name) == 1 else str(path)
        place = Place(name.encode(errors="replace").decode())
        try:
            _read_file(path, encoding, place, bundle)
        except Unreadable as error:
            bundle.messages.problems.append(error.message)
        except OSError as error:
            bundle.messages.problem(place, f"It cannot be read: {error.strerror}.")
    return bundle


def read_starter(campaign: Campaign) -> Bundle:
    """This release's starter library, as an update of the campaign's."""
    bundle = read_files([STARTER], "utf-8")
    bundle.outdated, bundle.deleted = frozenset(outdated(campaign)), frozenset(deleted(campaign))
    # With the ids that they were given in every new campaign, they are found even if renamed since.
    bundle.entries = [
        replace(x, entry=replace(x.entry, id=x.entry.id or id_for(x.entry.noun, x.entry.name)))
        for x in bundle.entries
    ]
    for number, each in enumerate(bundle.entities):
        if each.record:
            ours = campaign.entities.get(id := id_for("creature", each.name), each.record)
            creature = replace(each.record, id=id, portrait_id=ours.portrait_id, notes=ours.notes)
            bundle.entities[number] = replace(each, record=creature)
    if bundle.outdated:
        bundle.messages.note(Place(STARTER.name), _TAGS_ADVICE)
    return bundle


def read_pasted(text: str) -> Bundle:
    bundle, place = Bundle(), Place("Pasted text")
    try:
        _read_data(text.encode(errors="replace"), "utf-8", place, bundle)
    except Unreadable as error:
        bundle.messages.problems.append(error.message)
    return bundle


def _read_file(path: Path, encoding: str | None, place: Place, bundle: Bundle) -> None:
    if path.is_dir():
        raise Unreadable(place, "This is a folder. Choose the files in it.")
    size = path.stat().st_size
    with path.open("rb") as file:
        data = file.read(MAX_FILE + 1)
        if not looks_like_map(path.name, data):
            _read_data(data, encoding, place, bundle)
            return
        try:
            check_file_size(size)
            found = read_map(Path(place.file).name, data + file.read(size))
        except Refusal as refusal:
            raise Unreadable(place, str(refusal)) from None
    battle_map = found.battle_map
    for note in found.notes:
        bundle.messages.note(place, note)
    if picture_kind(data):
        scale = f"{battle_map.pixels_per_square:g} pixels"
        bundle.messages.note(place, f"A square is taken to be {scale}. The grid can be lined up on the map.")
    if found.picture:
        battle_map = replace(battle_map, picture_id=picture_id(found.picture))
        bundle.pictures[picture_id(found.picture)] = found.picture
    bundle.maps.append((place, battle_map))


def _read_data(data: bytes, encoding: str | None, place: Place, bundle: Bundle) -> None:
    if len(data) > MAX_FILE:
        raise Unreadable(place, f"It is larger than {MAX_FILE // MEGABYTE} MB.")
    for start, advice in _NOT_FOR_IMPORT.items():
        if data.startswith(start):
            raise Unreadable(place, advice)
    had = len(bundle), len(bundle.messages.problems)
    if data.startswith(b"PK\x03\x04"):
        _read_workbook(data, place, bundle)
    elif data.startswith(b"%PDF"):
        _read_sheet(data, place, bundle)
    else:
        _read_text(decoded(data, encoding or _guess(data, place, bundle), place), place, bundle)
    if had == (len(bundle), len(bundle.messages.problems)):
        raise Unreadable(place, "It holds nothing to import.")


def _guess(data: bytes, place: Place, bundle: Bundle) -> str:
    encoding = guessed_encoding(data)
    bundle.encodings.add(encoding)
    if not encoding.startswith("utf"):
        advice = "If letters look wrong, choose another encoding."
        bundle.messages.note(
            place, f"It is not UTF-8, so it was read as {encoding_label(encoding)}. {advice}"
        )
    return encoding


def _read_sheet(data: bytes, place: Place, bundle: Bundle) -> None:
    from tdgs_desktop.exchange.reading.pdf import read_pdf  # pypdf is slow to load.

    (files, fields), first = read_pdf(data, place), len(bundle.entities)
    if fields:
        bundle.messages.note(place, "Of its fields, only HP, XP and the purse are read.")
    for file in files:
        _read_tree(read_json(decoded(file, "utf-8", place), place, bundle.messages), bundle)
    for number, each in enumerate(bundle.entities[first:], first):
        if each.record and each.revision:
            typed = typed_figures(each.record, fields, place, bundle.messages)
            bundle.entities[number] = replace(each, typed=typed)


def _read_workbook(data: bytes, place: Place, bundle: Bundle) -> None:
    for name, rows in workbook_sheets(data, place, bundle.messages).items():
        here = place._replace(sheet=name)
        if any(is_header(cells) for _, cells in rows):
            try:
                read_table(rows, here, bundle)
            except Unreadable as error:
                bundle.messages.problems.append(error.message)
        elif rows:
            bundle.messages.note(here, "This sheet has no header with a Name column, so it was passed over.")


def _read_text(text: str, place: Place, bundle: Bundle) -> None:
    if not text.strip():
        raise Unreadable(place, "It is empty.")
    # A chat or a web page wraps text in a fence. Its line is kept, so that the numbers stay true.
    text = re.sub(r"\A\s*?```\w*|```\s*\Z", "", text) if "```" in text else text
    if _JSON.match(text):
        try:
            tree = read_json(text, place, bundle.messages)
        except Unreadable:
            if not (_FRAME.search(text) and _read_framed_json(text, place, bundle)):
                raise
        else:
            _read_tree(tree, bundle)
        return
    if _read_framed_json(text, place, bundle):
        return
    # A sentence in a template can look like a header, and a cell like a template. The first to come decides.
    name_at = first_field(text, "name")
    before = text if first_field(text, "type") is None else text[:name_at]
    if delimiter := delimiter_of(before, is_header):
        read_table(csv_rows(text, delimiter, place), place, bundle)
    elif is_stat_block(text):
        read_stat_blocks(text, place, bundle)
    elif name_at is not None or any(map(read_heading, text.split("\n"))):
        read_ability_text(text, place, bundle)
    else:
        raise Unreadable(place, _UNKNOWN)


def _read_framed_json(text: str, place: Place, bundle: Bundle) -> bool:
    """Reads JSON that a page prints between rules, fences or headings, unless other content is beside it."""
    trees: list[tuple[int, str]] = []  # Each with its first line.
    prose: list[tuple[int, str]] = []
    line = 1
    for part in _FRAME.split(text):
        (trees if _JSON.match(part) else prose).append((line, part))
        line += part.count("\n")
    around = "\n".join(part for _, part in prose)
    if not trees or first_field(around, "name") is not None or delimiter_of(around, is_header):
        return False
    if any(map(read_heading, text.split("\n"))):
        return False
    if len(trees) > _MOST_FRAMED:
        raise Unreadable(place, f"It has more than {_MOST_FRAMED} pieces of JSON. Put them in one list.")
    for line, part in prose:
        for number, words in enumerate(part.split("\n"), line):
            if words.strip():
                bundle.messages.note(
                    place._replace(line=number), f"{quoted(words)} is no JSON, and was passed over."
                )
    for line, part in trees:
        _read_tree(read_json("\n" * (line - 1) + part, place, bundle.messages), bundle)
    return True


def _read_tree(tree: SourceValue, bundle: Bundle) -> None:
    if len(tree.each()) > MAX_ROWS:
        raise Unreadable(tree.place, f"It has more than {MAX_ROWS:,} entries. Split it into smaller files.")
    for source in tree.each():
        top = Fields(SourceValue(source.value, source.place, ImportMessages()))
        if "entity" in top and len(source.value) == 1:
            read_character(next(iter(source.value.values())), bundle)
        elif any(name in top for name in ("identity", "stats", "lossless", "str", "strength")):
            read_character(source, bundle)
        elif any(name in top for name in (*SECTIONS, "creatures", "house_rules", "format_version")):
            read_pack(source, bundle)
        else:
            source.problem(
                "This JSON is neither a character, with “identity” and “stats”, nor a content pack."
            )

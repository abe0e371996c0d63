#!/bin/sh
# Puts TDGS Desktop in this user's application menu, and has it open .tdgs files.
#
#   install.sh              for the bundle that it came in, or else the tdgs-desktop on PATH
#   install.sh COMMAND...   for the program that this command starts
#   install.sh --remove     takes it out again
set -eu

here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/tdgs-desktop.desktop
type=$data/mime/packages/tdgs-desktop.xml
icon=$data/icons/hicolor/scalable/apps/tdgs-desktop.svg

# A word of an Exec line is unescaped twice: as a value, and then as an argument.
quoted() {
    printf '"%s" ' "$(printf %s "$1" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')"
}

if [ "${1:-}" = --remove ]; then
    rm -f "$entry" "$type" "$icon"
    news="TDGS Desktop is no longer in the application menu."
else
    if [ $# -eq 0 ] && [ -x "$here/../tdgs-desktop" ]; then
        set -- "$(dirname "$here")/tdgs-desktop"
    fi
    if ! program=$(command -v -- "${1:-tdgs-desktop}") || [ ! -x "$program" ]; then
        echo "${1:-tdgs-desktop} was not found. Give the program's path: $0 PATH" >&2
        exit 1
    fi
    case $program in /*) ;; *) program=$PWD/$program ;; esac
    [ $# -eq 0 ] || shift
    drawing=$here/app.svg
    [ -f "$drawing" ] || drawing=$here/../../resources/icons/app.svg

    mkdir -p "$(dirname "$entry")" "$(dirname "$type")" "$(dirname "$icon")"
    cp "$drawing" "$icon"
    cp "$here/tdgs-desktop.xml" "$type"
    {
        grep -v '^Exec=' "$here/tdgs-desktop.desktop"
        printf 'Exec='
        for word in "$program" "$@"; do quoted "$word"; done
        echo '%f'
    } >"$entry"
    news="TDGS Desktop is in the application menu, and opens .tdgs files."
fi

# A desktop that lacks either of these does not use the cache that it would refresh.
update-mime-database "$data/mime" >/dev/null 2>&1 || true
update-desktop-database "$data/applications" >/dev/null 2>&1 || true
echo "$news"

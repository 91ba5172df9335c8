#!/bin/sh
# Add the game in this folder, with its icon, to the desktop's menu. Run it again after a move.
set -eu

folder=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
# A desktop entry takes backslashes off twice: as it does from any string, then from the command.
program=$(printf '%s' "$folder/LaFortuna Sudoku" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
icon=$(printf '%s' "$folder/_internal/icon.png" | sed 's/\\/\\\\/g')

mkdir -p "$menu"
cat >"$menu/lafortuna-sudoku.desktop" <<END
[Desktop Entry]
Type=Application
Name=LaFortuna Sudoku
Comment=Sudoku and Killer Sudoku, with hints that teach
Exec="$program" %f
Icon=$icon
Terminal=false
Categories=Game;LogicGame;
END
echo "Added. To take it off the menu, delete $menu/lafortuna-sudoku.desktop."

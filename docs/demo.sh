#!/bin/sh
# A duel in Pace, the same duel with wounds, and a flinch, in a folder that is thrown away afterwards.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

heading() { printf '\n=== %s ===\n' "$1"; }
run() {
    printf '\n$ houserule %s\n' "$*"
    houserule "$@" </dev/null
}
duel() {
    run -C swords do contest Ines Duelist Corvin Vicious bidding=yes \
        --answer 2 --answer 1 --answer go_on --answer 1 --answer 0 --answer call
    run -C swords do act Corvin Vicious
}

heading "A duel in Pace"
run init swords --rules pace --sample
run -C swords show
duel

heading "The same duel, with wounds"
run -C swords undo
run -C swords undo
run -C swords enable wounds-baseline
duel

heading "A flinch, in the opposed-roll game"
run init ruins --rules opposed --sample
run -C ruins odds flinch Ines cool Corvin cool --always reroll
run -C ruins do flinch Ines cool Corvin cool --dice 3,2,5,5,2 --always reroll

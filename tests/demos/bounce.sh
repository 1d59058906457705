#!/bin/sh
# Checks the bounce demo from its command line. The argument is one build's folder.
set -u

if [ $# -ne 1 ]; then
    echo "usage: $0 BUILD_FOLDER" >&2
    exit 2
fi
demo=$1/demos/bounce
work=$(mktemp -d) || exit 1
trap 'rm -rf "$work"' EXIT
passed=0
failed=0

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $description (exit status $status)"
        cat "$work/out" "$work/err"
    fi
}

run() {
    "$demo" "$@" >"$work/out" 2>"$work/err"
    status=$?
}

succeeded() { [ "$status" -eq 0 ] && [ ! -s "$work/err" ]; }
prints() { grep -Eq -e "$1" "$work/out"; }
complains() { grep -Fq -e "$1" "$work/err"; }
checksum() { grep '^checksum' "$work/out"; }
differ() { ! cmp -s "$1" "$2"; }

# refused TEXT: exit status 2, no output, and one line of error that holds the text.
refused() {
    [ "$status" -eq 2 ] && [ ! -s "$work/out" ] && [ "$(wc -l <"$work/err")" -eq 1 ] && complains "$1"
}

# refuses TEXT ARGUMENT...
refuses() {
    text=$1
    shift
    run --headless "$@"
    check "refuses $*" refused "$text"
}

# has_row CALL [SWITCH]: a figure to three decimals, or "removed" if the build has the switch.
has_row() {
    if [ $# -eq 2 ] && prints "^switches:.*$2"; then
        prints "^$1 +removed\$"
    else
        prints "^$1 +[0-9]+\.[0-9]{3}\$"
    fi
}

# bytes FILE OFFSET COUNT: in hexadecimal.
bytes() { od -An -v -tx1 -j "$2" -N "$3" "$1" | tr -d ' \n'; }

# The colours in one row of a 1280-pixel picture, counted from the bottom, left of the overlay.
colours() { bytes "$1" $((54 + $2 * 1280 * 3)) $((960 * 3)) | fold -w 6 | sort -u; }

run --help
check "--help succeeds" succeeded
for option in --mobs --seed --horde --frames --headless --screenshot --help; do
    check "--help lists $option" prints "^  $option "
done

refuses "unknown option '--fast'" --fast
refuses "unknown option 'stray'" stray
refuses "unknown option 'two'" "$(printf 'two\nlines')"
for value in 0 -5 1000001 ten 10x 1.5 " 7" 18446744073709551617; do
    refuses "--mobs takes a whole number from 1 to 1000000" --mobs "$value"
done
refuses "--seed takes a whole number from 0 to 4294967295" --seed 4294967296
refuses "--frames takes a whole number from 1" --frames 0
for option in --mobs --seed --frames --screenshot; do
    refuses "$option needs" "$option"
    refuses "$option needs" "$option" ""
    refuses "$option needs" "$option" --headless
done

run --headless --mobs 200 --seed 7 --frames 20 --screenshot "$work/seven.bmp"
check "a headless run succeeds" succeeded
check "it names the switches" prints '^switches: (default|TWO_DIMENSIONAL|NO_FLAGS)'
check "all but the unsteered player are awake" prints '^mobs: 200 \(199 awake, 1 idle\)'
check "they collide" prints 'collisions on$'
check "it runs one tick a frame" prints '^frames: 20, ticks: 20$'
check "the set_flags row" has_row set_flags NO_FLAGS
check "the gravity row" has_row gravity TWO_DIMENSIONAL
for call in action set_state pixel_move set_pos movement; do
    check "the $call row" has_row "$call"
done
check "it says that batches are timed" prints 'batches of real calls'
check "it gives the share of a core" prints '^share of one core.*%$'
first=$(checksum)

check "the screenshot is a BMP" [ "$(bytes "$work/seven.bmp" 0 2)" = 424d ]
check "it is 1280 by 780" [ "$(bytes "$work/seven.bmp" 18 8)" = 000500000c030000 ]
colours "$work/seven.bmp" 400 >"$work/seven"
check "it shows more than floor and walls" [ "$(wc -l <"$work/seven")" -gt 10 ]

run --headless --mobs 200 --seed 7 --frames 20
check "one seed gives one run" [ "$(checksum)" = "$first" ]
run --headless --mobs 200 --seed 7 --frames 21
check "the mobs move" [ "$(checksum)" != "$first" ]
run --headless --mobs 200 --seed 8 --frames 20 --screenshot "$work/eight.bmp"
check "another seed gives another run" [ "$(checksum)" != "$first" ]
colours "$work/eight.bmp" 400 >"$work/eight"
check "and another picture" differ "$work/seven" "$work/eight"
check "they bounce unless told otherwise" prints '^mode: bounce$'

run --headless --horde --mobs 200 --seed 7 --frames 20 --screenshot "$work/horde.bmp"
check "a horde runs" succeeded
check "it says so" prints '^mode: horde$'
check "it gives its cost" prints '^tick: [0-9.]+ microseconds'
check "it does not bounce" [ "$(checksum)" != "$first" ]
horde=$(checksum)
run --headless --horde --mobs 200 --seed 7 --frames 20
check "one seed gives one horde" [ "$(checksum)" = "$horde" ]

run --headless --mobs 1 --frames 1 --screenshot "$work/missing/shot.bmp"
check "an unwritable screenshot fails" [ "$status" -eq 1 ]
check "the message names the file" complains "missing/shot.bmp"
check "the table is not lost" has_row movement

run --headless --mobs 100001 --frames 1
check "the map grows to fit" prints '^mobs: 100001 '
check "so many mobs start without collisions" prints 'collisions off$'

# One driver cannot start, and the others show nothing.
unset DISPLAY
for driver in x11 offscreen dummy; do
    export SDL_VIDEODRIVER="$driver"
    run --mobs 10
    check "with no display ($driver) it succeeds" [ "$status" -eq 0 ]
    check "it says so" complains "no display"
    check "it ends by itself" prints '^frames: 300, ticks: 300$'
done

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]

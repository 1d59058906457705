#!/bin/sh
# Compiling lib/*.c straight into a game.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# compiles_in BUILD FLAGS_H_BUILD FLAG...
compiles_in() {
    expected=$1
    copy_project pixelmove "$2"
    shift 2
    $CC -std=c11 "$@" -Ipixelmove/include "$root/tests/build/game.c" pixelmove/lib/*.c -o game
    plays_as "$expected" ./game
}

for build in $builds; do
    # shellcheck disable=SC2046 # a list of flags
    check "$build, chosen by -D" compiles_in "$build" default $(defines_of "$build")
    [ "$build" = default ] || check "$build, chosen in flags.h" compiles_in "$build" "$build"
done
check 'one switch each way' compiles_in 2d-noflags 2d -DNO_FLAGS
finish

#!/bin/sh
# Compiling lib/*.c straight into a game.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# compiles_in BUILD FLAGS_H_BUILD SOURCES FLAG...: the build's archive has any sources left out.
compiles_in() {
    expected=$1 sources=$3
    copy_project pixelmove "$2"
    shift 3
    [ "$sources" = '*.c' ] || set -- "$@" "$(archive_of "$expected")"
    # shellcheck disable=SC2086 # a pattern, and a list of flags
    $CC -std=c11 $given_flags -O0 -Ipixelmove/include "$root/tests/build/game.c" \
        pixelmove/lib/$sources "$@" -o game
    plays_as "$expected" ./game
}

check 'no switch' compiles_in default default '*.c'
check 'one switch each way' compiles_in 2d-noflags 2d '*.c' -DNO_FLAGS
# One source stands for all here: world.c, whose symbol names the switches that it was given.
for build in 2d noflags 2d-noflags; do
    # shellcheck disable=SC2046 # a list of flags
    check "$build, chosen by -D" compiles_in "$build" default world.c $(defines_of "$build")
    check "$build, chosen in flags.h" compiles_in "$build" "$build" world.c
done
finish

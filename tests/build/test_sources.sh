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

# The compiler is given the same text as with -D, so it need not compile that again.
reads_as_with_defines() {
    copy_project plain default
    copy_project edited "$1"
    for project in plain edited; do
        [ "$project" = plain ] && defines=$(defines_of "$1") || defines=''
        # shellcheck disable=SC2086 # a list of flags
        $CC -std=c11 -E -P $defines -I$project/include "$root/tests/build/game.c" $project/lib/*.c \
            >$project.i
    done
    cmp plain.i edited.i
}

for build in $builds; do
    # shellcheck disable=SC2046 # a list of flags
    check "$build, chosen by -D" compiles_in "$build" default $(defines_of "$build")
    [ "$build" = default ] || check "$build, chosen in flags.h" reads_as_with_defines "$build"
done
# Also in the dialect where the system's headers declare most, since the core's static names share
# a unit with them.
check 'one switch each way' compiles_in 2d-noflags 2d -DNO_FLAGS -std=gnu17 -D_GNU_SOURCE
finish

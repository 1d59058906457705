#!/bin/sh
# A game, or one file of it, with other switches than the library fails to link and says why.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

symbol_of() {
    case $1 in 2d*) height=with ;; *) height=without ;; esac
    case $1 in *noflags) flags=with ;; *) flags=without ;; esac
    echo "pm_world_create_needs_library_${height}_TWO_DIMENSIONAL_${flags}_NO_FLAGS"
}

# The check must outlive the optimizer, and a linker that drops what is not used.
[ "$(uname)" = Darwin ] && drop_unused='' || drop_unused=-Wl,--gc-sections

compiles() {
    for file in game stray; do
        cc_in "$1" -O2 -ffunction-sections -fdata-sections -c "$root/tests/build/$file.c" \
            -o "$scratch/$file-$1.o"
    done
}

# link LIBRARY_BUILD GAME_BUILD STRAY_BUILD
link() {
    # shellcheck disable=SC2086 # lists of flags
    $CC $given_flags $drop_unused "$scratch/game-$2.o" "$scratch/stray-$3.o" "$(archive_of "$1")" \
        -o game
}

links() {
    compiles "$1"
    link "$1" "$1" "$1"
    plays_as "$1" ./game
}

for build in $builds; do
    check "a $build game links with its own library" links "$build"
done
for library in $builds; do
    for other in $builds; do
        [ "$other" = "$library" ] && continue
        symbol=$(symbol_of "$other")
        check "a $other game, a $library library" \
            fails_with "$symbol" link "$library" "$other" "$other"
        check "one $other file in a $library game" \
            fails_with "$symbol" link "$library" "$library" "$other"
    done
done
finish

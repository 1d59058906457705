#!/bin/sh
# `make install`, from a copy whose flags.h has both switches on, which must not show.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

prefix="$scratch/my prefix"

install_with() {
    make -C "$scratch/project" CFLAGS=-O0 install "$@"
}

installs_under_prefix() {
    copy_project "$scratch/project" 2d-noflags
    umask 077
    install_with PREFIX="$prefix"
    prints '' find "$prefix/include" "$prefix/lib" ! -perm -044
}

installs_the_root_flags_with_no_switch_on() {
    copy_project plain default
    cmp plain/flags.h "$prefix/include/pixelmove/flags.h"
}

# builds_a_game BUILD PREFIX: beside a flags.h of the game's own, which neither side may mistake.
builds_a_game() {
    package=$(echo "pixelmove-$1" | sed 's/-default$//')
    flags=$(PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR="$2/lib/pkgconfig" \
        pkg-config --cflags --libs "$package")
    mkdir own
    printf '#ifndef IN_GAME\n#error the library read this\n#endif\nenum { OWN_FLAG };\n' >own/flags.h
    printf '#define IN_GAME\n#include "flags.h"\nint own_flag = OWN_FLAG;\n' >own.c
    cp "$root/tests/build/game.c" .
    # The game's folder comes first, then last. `eval` reads pkg-config's escaped spaces.
    for arguments in "-Iown $flags" "$flags -Iown"; do
        eval "strict_cc game.c own.c -o game $arguments"
        plays_as "$1" ./game
    done
}

stages_under_destdir() {
    install_with DESTDIR="$PWD/stage" PREFIX="$PWD/final"
    [ ! -e final ]
    fails grep -r stage "stage$PWD/final/lib/pkgconfig"
    mv "stage$PWD/final" final
    prints '' find stage -type f
    builds_a_game 2d "$PWD/final"
}

takes_a_relative_prefix() {
    install_with PREFIX=relative
    builds_a_game noflags "$scratch/project/relative"
}

check 'installs under PREFIX, readable by all' installs_under_prefix
check 'installs the root flags.h with no switch on' installs_the_root_flags_with_no_switch_on
for build in $builds; do
    check "pkg-config builds a $build game" builds_a_game "$build" "$prefix"
done
check 'stages under DESTDIR' stages_under_destdir
check 'takes a relative PREFIX' takes_a_relative_prefix
finish

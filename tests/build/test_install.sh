#!/bin/sh
# `make install` and `make uninstall`, on a machine without the layers' packages, from a copy whose
# flags.h has both switches on, which must not show.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

prefix="$scratch/my prefix"

install_with() {
    make -C "$scratch/project" CFLAGS=-O0 PKG_CONFIG=false install "$@"
}

installs_under_prefix() {
    copy_project "$scratch/project" 2d-noflags
    umask 077
    install_with PREFIX="$prefix" >installed.txt
    for layer in sdl map; do grep "skipping *pixelmove-$layer" installed.txt; done
    prints '' find "$prefix" -name '*-sdl*' -o -name '*-map*'
    prints '' find "$prefix/include" "$prefix/lib" ! -perm -044
}

installs_the_root_flags_with_no_switch_on() {
    copy_project plain default
    cmp plain/flags.h "$prefix/include/pixelmove/flags.h"
}

# builds_a_game BUILD PREFIX
builds_a_game() {
    flags=$(PKG_CONFIG_PATH='' PKG_CONFIG_LIBDIR="$2/lib/pkgconfig" \
        pkg-config --cflags --libs "$(package_of "$1")")
    give_own_flags own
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

can_leave_the_shared_libraries_out() {
    install_with PREFIX="$PWD/static" SHARED=0
    prints '' find static -name '*.so*'
    builds_a_game default "$PWD/static"
}

uninstalls_only_its_own() {
    cp -R "$built/installed" 'my prefix'
    touch 'my prefix/lib/libother.a'
    make -C "$scratch/project" uninstall PREFIX="$PWD/my prefix"
    prints 'my prefix/lib/libother.a' find 'my prefix' ! -type d -o -name pixelmove
}

check 'installs under PREFIX, readable by all' installs_under_prefix
check 'installs the root flags.h with no switch on' installs_the_root_flags_with_no_switch_on
for build in $builds; do
    check "pkg-config builds a $build game" builds_a_game "$build" "$prefix"
done
check 'stages under DESTDIR' stages_under_destdir
check 'takes a relative PREFIX' takes_a_relative_prefix
check 'SHARED=0 installs only archives' can_leave_the_shared_libraries_out
check 'uninstalls its own files, and no others' uninstalls_only_its_own
finish

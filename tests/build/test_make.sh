#!/bin/sh
# The Makefile's choices and dependencies, on a copy with a small library, demo and benchmark.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# small_project BUILD: each program prints the switches that its library was compiled with.
small_project() {
    copy_project . "$1"
    rm -r lib
    mkdir -p lib demos/bounce benchmarks tests
    cat >lib/name.c <<'END'
#include "../include/pixelmove/linkage.h"
const char *name(void) { return PM_SWITCHES; }
END
    cat >demos/bounce/main.c <<'END'
#include <stdio.h>
const char *name(void);
int main(int argc, char **argv) { return printf("%s%s\n", name(), argc > 1 ? argv[1] : "") < 0; }
END
    cp demos/bounce/main.c benchmarks/name.c
    cp demos/bounce/main.c tests/test_name.c
    # shellcheck disable=SC2016 # for the script to expand
    echo "for build in $builds; do"' "$1/$build/benchmarks/name"; done' >benchmarks/run.sh
}

# chooses BUILD FLAGS_H_BUILD MAKE_ARGUMENT...
chooses() {
    expected=$1
    small_project "$2"
    shift 2
    make "$@"
    prints "$expected" ls build
    prints "$(switches_of "$expected")!" make -s run ARGS=! "$@"
}

makes_all_four_whatever_is_chosen() {
    small_project 2d
    all=$(for build in $builds; do switches_of "$build"; done)
    prints "$all" make -s bench CFLAGS=-DNO_FLAGS
    make -s test JOBS=1 CFLAGS=-DNO_FLAGS >tested.txt
    prints "$all" grep -v '^==' tested.txt
}

# remakes MAKE_ARGUMENT...: it compiles the library again, and then has nothing left to do.
remakes() {
    make "$@" >made.txt
    grep -q lib/name.c made.txt
    make -q "$@"
}

# Dates from the past, since a file system may count only whole seconds.
age() {
    find . -exec touch -t 200001010000 {} +
}

tracks_changes() {
    small_project default
    remakes
    age
    touch include/pixelmove/linkage.h
    remakes
    for setting in "CFLAGS=-O1 -DTEXT='\"a, b\"'" "CC=$CC -g" CPPFLAGS=-DOTHER; do
        age
        remakes "$setting"
        grep -qF -e "${setting#*=}" made.txt
    done
}

# The core is one object, which includes its sources from two folders down.
tracks_included_sources() {
    small_project default
    mkdir -p lib/core/move
    echo '#include "core/move/part.c"' >>lib/name.c
    echo '#include "part.h"' >lib/core/move/part.c
    echo 'extern int part;' >lib/core/move/part.h
    remakes
    for file in part.c part.h; do
        age
        touch "lib/core/move/$file"
        remakes
    done
}

forgets_a_removed_source() {
    small_project default
    echo 'int extra;' >lib/extra.c
    make
    age
    rm lib/extra.c
    make
    ar t build/default/libpixelmove.a >members.txt
    fails grep extra members.txt
}

needs_packages_only_beyond_the_core() {
    small_project default
    make PKG_CONFIG=false
    fails_with 'cannot find sdl2 SDL2_image: run' make run PKG_CONFIG=false
    fails_with 'cannot find cmocka: run' make check PKG_CONFIG=false
}

relinks_the_map_tool_as_sdl_comes_and_goes() {
    small_project default
    mkdir -p demos/pixelmove-map
    printf '%s\n' '#include <stdio.h>' 'int main(void) {' '#ifndef WITHOUT_PLAY' 'puts("plays");' \
        '#endif' '}' >demos/pixelmove-map/main.c
    echo 'case $* in *sdl2*) exit 1 ;; esac' >no-sdl.sh
    for _ in first again; do
        age
        prints plays "$(make -s tool PKG_CONFIG=true)"
        age
        prints '' "$(make -s tool PKG_CONFIG='sh no-sdl.sh')"
    done
}

one_failing_test_fails_the_run() {
    small_project default
    printf 'int main(void) {\n#ifdef NO_FLAGS\nreturn 1;\n#endif\n}\n' >tests/test_bad.c
    fails_with noflags/test_bad make test
    make check
    make check NO_FLAGS=1 ONLY=test_name
    fails_with noflags/test_bad make check NO_FLAGS=1
    rm tests/test_bad.c
    for folder in demos build; do
        mkdir "tests/$folder"
        echo 'exit 1' >"tests/$folder/test_bad.sh"
        fails_with "$folder/test_bad" make test
        rm -r "tests/$folder"
    done
}

refuses_bad_settings() {
    small_project default
    fails_with 'NO_FLAGS must be 0 or 1' make NO_FLAGS=yes
    fails_with 'is not one of: bounce' make run DEMO=missing
    fails_with 'is not one of: test_name' make check ONLY=missing
    fails_with 'BUILD must name one folder' make BUILD=
}

cleans_only_what_it_built() {
    small_project default
    make libraries BUILD=out
    touch out/mine
    make clean BUILD=out
    prints mine ls out
}

check 'no switch' chooses default default
check 'TWO_DIMENSIONAL=1' chooses 2d default TWO_DIMENSIONAL=1
check 'NO_FLAGS=1' chooses noflags default NO_FLAGS=1
check 'both variables' chooses 2d-noflags default TWO_DIMENSIONAL=1 NO_FLAGS=1
check 'a switch in CFLAGS' chooses noflags default CFLAGS=-DNO_FLAGS
for build in 2d noflags 2d-noflags; do check "$build in flags.h" chooses "$build" "$build"; done
check 'a variable outranks flags.h' chooses noflags 2d-noflags TWO_DIMENSIONAL=0
for case in makes_all_four_whatever_is_chosen tracks_changes tracks_included_sources \
    forgets_a_removed_source needs_packages_only_beyond_the_core one_failing_test_fails_the_run \
    refuses_bad_settings relinks_the_map_tool_as_sdl_comes_and_goes cleans_only_what_it_built; do
    check "$case" "$case"
done
finish

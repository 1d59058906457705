# shellcheck shell=sh
# What the tests of the build share. Each is run from the project's root, with the folder that
# holds the four builds as its argument, and ends by calling `finish`.

root=$PWD
built=$(cd "${1:?usage: sh $0 BUILD}" && pwd) || exit 2
# shellcheck disable=SC2034 # for the tests
builds='default 2d noflags 2d-noflags'
scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
cd "$scratch" || exit 2

# A make that a test starts must not inherit the choices of the make that started the test.
given_flags="${CFLAGS:-} ${LDFLAGS:-}"
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD PREFIX DESTDIR TWO_DIMENSIONAL NO_FLAGS CFLAGS CPPFLAGS \
    LDFLAGS DEMO ARGS ONLY FILES SHARED
CC=${CC:-cc}
export LC_ALL=C
sdl_cflags=$(pkg-config --cflags sdl2 2>/dev/null | sed 's/-I/-isystem /g')
sdl_cflags="$sdl_cflags -DSDL_DISABLE_IMMINTRIN_H" # parsing it would be most of each compile
passed=0 failed=0 skipped=0

# check WHAT COMMAND...: runs it in an empty folder. Any command in it that fails, fails it.
check() {
    what=$1
    shift
    folder=$(mktemp -d "$scratch/case.XXXXXX")
    # Not the condition of the `if`, since the shell would then ignore `set -e`.
    (
        set -eux
        cd "$folder"
        "$@"
    ) >"$scratch/log" 2>&1
    # shellcheck disable=SC2181
    if [ $? = 0 ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $what"
        tail -n 30 "$scratch/log" | sed 's/^/    /'
    fi
}

# skip WHY: CI installs all that the tests need, so there it is a failure.
skip() {
    echo "SKIPPED: $1"
    if [ -n "${CI:-}" ]; then failed=$((failed + 1)); else skipped=$((skipped + 1)); fi
}

# check_with PROGRAMS WHAT COMMAND...: a check that is skipped unless they are all installed.
check_with() {
    for needed in $1; do
        command -v "$needed" >/dev/null && continue
        skip "$2, since there is no $needed"
        return
    done
    shift
    check "$@"
}

finish() {
    [ "$skipped" = 0 ] && also='' || also=", $skipped skipped"
    echo "$passed passed, $failed failed$also"
    [ "$failed" = 0 ] && [ "$passed" != 0 ]
}

# fails COMMAND...: `set -e` would ignore a plain `! COMMAND`.
fails() {
    if "$@"; then return 1; fi
}

# fails_with TEXT COMMAND...: it fails, and says that.
fails_with() {
    text=$1
    shift
    # Not traced, since the trace itself might hold the text.
    (set +x && fails "$@" >failure.txt 2>&1)
    cat failure.txt
    grep -qF -e "$text" failure.txt
}

# prints TEXT COMMAND...: it succeeds, and prints just that.
prints() {
    text=$1
    shift
    printed=$("$@")
    [ "$printed" = "$text" ]
}

# switches_of BUILD: as PM_SWITCHES has them.
switches_of() {
    case $1 in
    default) echo default ;;
    2d) echo TWO_DIMENSIONAL ;;
    noflags) echo NO_FLAGS ;;
    2d-noflags) echo TWO_DIMENSIONAL NO_FLAGS ;;
    esac
}

defines_of() {
    switches_of "$1" | sed -E 's/default//; s/[A-Z_]+/-D&/g'
}

# package_of BUILD: its core's name for pkg-config.
package_of() {
    echo "pixelmove-$1" | sed 's/-default$//'
}

# give_own_flags FOLDER: writes a game's own flags.h there, which neither side may mistake for the
# library's, and own.c, which reads it.
give_own_flags() {
    mkdir -p "$1"
    printf '#ifndef IN_GAME\n#error the library read this\n#endif\nenum { OWN_FLAG };\n' >"$1/flags.h"
    printf '#define IN_GAME\n#include "flags.h"\nint own_flag = OWN_FLAG;\n' >own.c
}

# strict_cc ARGUMENT...: the compiler as a careful game runs it.
strict_cc() {
    $CC -std=c11 -Wall -Wextra -Wconversion -Wpedantic -Werror "$@"
}

# cc_in BUILD ARGUMENT...: against this checkout's headers, with the flags that its archives had.
cc_in() {
    defines=$(defines_of "$1")
    shift
    # shellcheck disable=SC2086 # lists of flags
    strict_cc $given_flags $sdl_cflags -I"$root/include" -UTWO_DIMENSIONAL -UNO_FLAGS -DPM_SWITCHES_GIVEN \
        $defines "$@"
}

archive_of() {
    echo "$built/$1/libpixelmove.a"
}

# copy_project FOLDER BUILD: the core and its Makefile, with flags.h edited to choose that build.
copy_project() {
    mkdir -p "$1"
    cp -R "$root/Makefile" "$root/.mk" "$root/include" "$root/lib" "$1"
    chosen=$(switches_of "$2" | tr ' ' '|')
    sed -E -f "$root/.mk/switches-off.sed" "$root/flags.h" |
        sed -E "s,^/\\* (#define ($chosen)) \\*/\$,\\1," >"$1/flags.h"
}

# with_layers BUILD COMMAND...: runs it with all that a program on both layers links.
with_layers() {
    libraries=$built/$1
    shift
    # shellcheck disable=SC2046 # a list of flags
    "$@" "$libraries/libpixelmove-sdl.a" "$libraries/libpixelmove-map.a" "$libraries/libpixelmove.a" \
        $(pkg-config --libs sdl2 SDL2_image expat libcjson zlib libzstd) -lm
}

# as_one_source FILE...: prints a source that includes them, which compiles several times faster.
as_one_source() {
    printf '#include "%s"\n' "$@"
}

# plays_as BUILD PROGRAM: that game.c was built with those switches, and moved its mob.
plays_as() {
    prints "$(switches_of "$1"): stopped at 48" "$2"
}

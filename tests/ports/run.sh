#!/bin/sh
# Runs golden.c, built from the two-file drop-in, on each port given, or on all:
#
#     sh tests/ports/run.sh FOLDER [gcc clang threads x86 aarch64 windows wasm]
#
# Each port has four cases: at -O0 and at -O3 -ffast-math, on the vector and the portable path. The
# four builds take one each, in another order on each port; EVERY_CASE=1 gives every build all four.
# FEW_CASES=1 leaves each port two, which between them have both levels and both paths.
set -eu
export LC_ALL=C

# run_case PORT BUILD LEVEL PATH, in $out
run_case() {
    program=$out/$1-$2-$3-$4
    flags="-std=c11 -Wall -Wextra -Wconversion -Werror -DPM_SWITCHES_GIVEN -I$out"
    case $2 in 2d*) flags="$flags -DTWO_DIMENSIONAL" ;; esac
    case $2 in *noflags) flags="$flags -DNO_FLAGS" ;; esac
    case $3 in O0) flags="$flags -O0" ;; O3) flags="$flags -O3 -ffast-math" ;; esac
    case $4 in portable) flags="$flags -DPM_PORTABLE" ;; esac
    main=golden runner=''
    case $1 in
    gcc | clang) cc=$1 ;;
    # Some kernels place memory where ThreadSanitizer cannot map it, unless that is turned off.
    threads) cc='gcc -g -fsanitize=thread -pthread' main=threads runner="setarch $(uname -m) -R" ;;
    # The portable cases keep the x87's wide floats. gcc-multilib has asm/, but bars cross compilers.
    x86)
        cc="gcc -m32 -idirafter /usr/include/$(gcc -print-multiarch)"
        [ "$4" = portable ] || cc="$cc -msse2 -mfpmath=sse"
        ;;
    aarch64) cc='aarch64-linux-gnu-gcc -static' runner=qemu-aarch64 ;;
    windows) cc=x86_64-w64-mingw32-gcc program=$program.exe runner=wine ;;
    wasm) cc='emcc -sNODERAWFS -sALLOW_MEMORY_GROWTH' program=$program.js runner='node --no-experimental-fetch' ;;
    esac
    # shellcheck disable=SC2086 # lists of words
    if $cc $flags "tests/ports/$main.c" tests/support/saga*.c tests/support/old_saves.c \
        tests/support/reload.c "$out/pixelmove/pixelmove.c" -o "$program" >"$program.log" 2>&1 &&
        $runner "$program" tests/saves "$program.save" >>"$program.log" 2>&1; then
        echo "same: $*"
    else
        printf 'FAILED: %s\n%s\n' "$*" "$(tail -n 20 "$program.log")"
        return 1
    fi
}

cases_of() {
    case $1 in
    threads) echo threads default O0 vector && return ;;
    gcc | windows) builds='default 2d noflags 2d-noflags' ;;
    clang | aarch64) builds='2d-noflags noflags 2d default' ;;
    x86) builds='noflags default 2d-noflags 2d' ;;
    wasm) builds='2d 2d-noflags default noflags' ;;
    *) echo "\"$1\" is not a port" >&2 && return 1 ;;
    esac
    case $1 in gcc | windows | wasm) few='O3 vector,O0 portable' ;; *) few='O0 vector,O3 portable' ;; esac
    left=$builds
    for way in 'O3 vector' 'O0 vector' 'O3 portable' 'O0 portable'; do
        [ -n "${EVERY_CASE:-}" ] && chosen=$builds || chosen=${left%% *}
        case ${FEW_CASES:+$few} in '' | *"$way"*) ;; *) chosen='' ;; esac
        for build in $chosen; do echo "$1 $build $way"; done
        left=${left#* }
    done
}

if [ "${1:-}" = --case ]; then
    shift
    run_case "$@"
    exit
fi
mkdir -p "${1:?usage: sh $0 FOLDER [PORT...]}"
out=$1
shift
[ $# -gt 0 ] || set -- gcc clang threads x86 aarch64 windows wasm
WINEPREFIX=$(cd "$out" && pwd)/wine
# Debian's Emscripten needs Debian's modules, where only its own build of Node looks.
export out WINEPREFIX WINEDEBUG=-all NODE_PATH="${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs"
sh .mk/amalgamate.sh "$out/pixelmove"
for port in "$@"; do cases_of "$port"; done >"$out/cases.txt"
case " $* " in *' windows '*) wineboot --init >"$out/wine.log" 2>&1 ;; esac
xargs -L 1 -P "${JOBS:-2}" sh "$0" --case <"$out/cases.txt"
echo "All $(wc -l <"$out/cases.txt") cases agree."

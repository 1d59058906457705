#!/bin/sh
# Installs what the ports given, or all, need and this machine lacks: see run.sh.
set -eu
[ $# -gt 0 ] || set -- gcc clang threads x86 aarch64 windows wasm

packages_for() {
    case $1 in
    gcc | threads) echo gcc ;;
    clang) echo clang ;;
    x86) echo libc6-dev-i386 "lib32gcc-$(gcc -dumpversion | cut -d. -f1)-dev" ;;
    aarch64) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    windows) echo gcc-mingw-w64-x86-64-win32 wine wine64 ;;
    wasm) echo emscripten ;;
    *) echo "\"$1\" is not one of the ports: gcc clang threads x86 aarch64 windows wasm" >&2 && return 1 ;;
    esac
}

missing=''
for port in "$@"; do
    packages=$(packages_for "$port")
    for package in $packages; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing="$missing $package"
    done
done
[ -n "$missing" ] || exit 0
if ! command -v apt-get >/dev/null; then
    echo "There is no apt, so the ports will use what is on PATH. Debian's names:$missing"
    exit 0
fi
# shellcheck disable=SC2086 # a list of names
sh .mk/apt-install.sh $missing

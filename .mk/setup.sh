#!/bin/sh
# Installs what the layers, the demos and the tests need and this machine lacks. Without apt, it names it.
set -eu

cc=${CC:-cc}
pkg_config=${PKG_CONFIG:-pkg-config}
apt='' dnf='' pacman='' brew=''

# want APT DNF PACMAN BREW: one thing, by its name in each package manager.
want() {
    apt="$apt $1" dnf="$dnf $2" pacman="$pacman $3" brew="$brew $4"
}

# shellcheck disable=SC2086 # CC may hold arguments
echo '#include <stdlib.h>' | $cc -E - >/dev/null 2>&1 || want 'gcc libc6-dev' gcc gcc gcc
$pkg_config --version >/dev/null 2>&1 || want pkg-config pkgconf-pkg-config pkgconf pkgconf
$pkg_config --exists sdl2 2>/dev/null || want libsdl2-dev SDL2-devel sdl2-compat sdl2
$pkg_config --exists SDL2_image 2>/dev/null ||
    want libsdl2-image-dev SDL2_image-devel sdl2_image sdl2_image
$pkg_config --exists expat 2>/dev/null || want libexpat1-dev expat-devel expat expat
$pkg_config --exists libcjson 2>/dev/null || want libcjson-dev cjson-devel cjson cjson
$pkg_config --exists zlib 2>/dev/null || want zlib1g-dev zlib-devel zlib zlib
$pkg_config --exists libzstd 2>/dev/null || want libzstd-dev libzstd-devel zstd zstd
$pkg_config --exists cmocka 2>/dev/null || want libcmocka-dev libcmocka-devel cmocka cmocka

if [ -z "$apt" ]; then
    echo 'setup: nothing is missing'
elif command -v apt-get >/dev/null; then
    # shellcheck disable=SC2086 # a list of names
    sh "$(dirname "$0")/apt-install.sh" $apt
else
    cat >&2 <<END
setup: packages are missing, and there is no apt-get. Install them with one of:
  sudo dnf install$dnf
  sudo pacman -S$pacman
  brew install$brew
END
    exit 1
fi

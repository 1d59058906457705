#!/bin/sh
# Installs what `make bench-peers` needs and this machine lacks.
set -eu

# shellcheck disable=SC2086 # CXX may hold arguments
has() { echo "#include <$1>" | ${CXX:-c++} -E -x c++ - >/dev/null 2>&1; }

set --
has vector || set -- "$@" g++
has chipmunk/chipmunk.h || set -- "$@" libchipmunk-dev
has box2d/box2d.h || set -- "$@" libbox2d-dev
[ $# -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
    echo "bench-peers: there is no apt-get. Install what Debian calls: $*" >&2
    exit 1
fi
sh "$(dirname "$0")/../../.mk/apt-install.sh" "$@"

#!/bin/sh
# apt-install.sh PACKAGE...: installs them, through sudo unless this is root.
set -eu

sudo=''
if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "setup: there is no sudo. As root, run: apt-get install $*" >&2
        exit 1
    fi
    sudo=sudo
fi

echo "setup: installing $*"
# One broken source fails the update, though the packages may be in another.
$sudo apt-get update -qq || echo 'setup: apt-get update failed; trying the lists at hand' >&2
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"

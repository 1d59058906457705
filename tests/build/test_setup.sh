#!/bin/sh
# `make setup` on pretend machines, whose only programs are those that each case gives them.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# program NAME SCRIPT
program() {
    printf '#!/bin/sh\n%s\n' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# machine USER_ID MISSING_MODULE: it has a compiler and pkg-config, and an apt-get that only logs.
machine() {
    mkdir bin
    for tool in sh env dirname cat; do ln -s "$(command -v "$tool")" bin; done
    program id "echo $1"
    program cc true
    program pkg-config "case \$* in *' $2') exit 1 ;; esac"
    # shellcheck disable=SC2016 # for the program to expand
    program apt-get 'echo "${AS:-self} $*" >>apt.log'
}

setup() {
    env -i PATH="$PWD/bin" sh "$root/.mk/setup.sh"
}

# installs AS_WHOM PACKAGES
installs() {
    setup
    grep -E "^$1 install( -[-a-z]+)* $2\$" apt.log
}

leaves_a_complete_machine_alone() {
    machine 0 ''
    setup
    [ ! -e apt.log ]
}

installs_only_what_is_missing() {
    machine 0 cmocka
    installs self libcmocka-dev
}

installs_everything_on_a_bare_machine() {
    machine 0 ''
    rm bin/cc bin/pkg-config
    installs self 'gcc libc6-dev pkg-config libsdl2-dev libsdl2-image-dev libexpat1-dev libcjson-dev zlib1g-dev libzstd-dev libcmocka-dev'
}

uses_sudo_unless_root() {
    machine 1000 sdl2
    fails_with 'As root, run: apt-get install libsdl2-dev' setup
    [ ! -e apt.log ]
    program sudo 'AS=root "$@"'
    installs root libsdl2-dev
}

fails_if_apt_does() {
    machine 0 sdl2
    program apt-get 'echo no space left; exit 100'
    fails_with 'no space left' setup
}

names_the_packages_without_apt() {
    machine 0 sdl2
    rm bin/apt-get
    for advice in 'dnf install SDL2-devel' 'pacman -S sdl2-compat' 'brew install sdl2'; do
        fails_with "$advice" setup
    done
}

for case in leaves_a_complete_machine_alone installs_only_what_is_missing \
    installs_everything_on_a_bare_machine uses_sudo_unless_root fails_if_apt_does \
    names_the_packages_without_apt; do
    check "$case" "$case"
done
finish

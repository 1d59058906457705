#!/bin/sh
# What `make dist` makes, taken into a game: the two files, and the archive through CMake.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

dist=$scratch/made/dist
source=$scratch/pixelmove

makes_an_archive_that_can_make_the_same() {
    make -s -C "$root" dist BUILD="$scratch/made"
    tar xzf "$dist"/pixelmove-*.tar.gz
    mv pixelmove-* "$source"
    for part in include lib demos docs tests .mk .ci; do diff -r "$root/$part" "$source/$part"; done
    make -s -C "$source" dist BUILD="$PWD/again"
    cmp again/dist/pixelmove.c "$dist/pixelmove.c"
}

# A game as its author has it: beside its own flags.h, with "pixelmove.h" for the include.
drop_in() {
    cp "$dist/pixelmove.c" "$dist/pixelmove.h" .
    give_own_flags .
    for game in game.c game.cpp; do
        sed 's,<pixelmove/pixelmove.h>,"pixelmove.h",' "$root/tests/build/$game" >"$game"
    done
}

two_files_take_a_define() {
    drop_in
    strict_cc -I. -DTWO_DIMENSIONAL game.c own.c pixelmove.c -o game
    plays_as 2d ./game
}

two_files_take_an_edit_and_serve_cxx17() {
    drop_in
    sed 's,^/\* \(#define NO_FLAGS\) \*/$,\1,' "$dist/pixelmove.h" >pixelmove.h
    strict_cc -c pixelmove.c
    ${CXX:-c++} -std=c++17 -Wall -Wextra -Wconversion -Wpedantic -Werror game.cpp pixelmove.o -o game
    plays_as noflags ./game
}

# cmake_game BUILD SOURCE TARGET LINES: those lines bring pixelmove in.
cmake_game() {
    give_own_flags own
    cp "$root/tests/build/$2" .
    case $2 in *.cpp) languages='C CXX' ;; *) languages=C ;; esac
    cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.14)
project(game $languages)
$4
add_executable(game $2 own.c)
target_include_directories(game PRIVATE own)
target_link_libraries(game PRIVATE $3)
END
    cmake -S . -B out -DCMAKE_BUILD_TYPE=None
    cmake --build out --target game
    plays_as "$1" out/game
}

cmake_fetches_it_from_git() {
    cp -R "$source" repository
    git -C repository init -q
    git -C repository add -A
    git -C repository -c user.name=test -c user.email=test@example.invalid commit -q -m release
    git -C repository tag release
    cmake_game 2d-noflags game.cpp pixelmove::pixelmove "
set(PIXELMOVE_TWO_DIMENSIONAL ON)
set(PIXELMOVE_NO_FLAGS ON)
include(FetchContent)
FetchContent_Declare(pixelmove GIT_REPOSITORY \"file://$PWD/repository\" GIT_TAG release)
FetchContent_MakeAvailable(pixelmove)"
}

cmake_adds_its_folder_with_the_layers() {
    cmake_game 2d map_game.c 'pixelmove::map pixelmove::sdl' "
set(PIXELMOVE_TWO_DIMENSIONAL ON)
set(PIXELMOVE_MAP ON)
set(PIXELMOVE_SDL ON)
add_subdirectory(\"$source\" pixelmove)"
}

for case in makes_an_archive_that_can_make_the_same two_files_take_a_define; do
    check "$case" "$case"
done
cxx=${CXX:-c++}
needs() {
    check_with "$1" "$2" "$2"
}
needs "${cxx%% *}" two_files_take_an_edit_and_serve_cxx17
needs "cmake git ${cxx%% *}" cmake_fetches_it_from_git
needs cmake cmake_adds_its_folder_with_the_layers
finish

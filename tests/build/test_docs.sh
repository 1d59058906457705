#!/bin/sh
# Each block of C with a main() in the README and the docs compiles and runs in every build.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

# Writes each block to PAGE-LINE.c, with a #line so that errors point into the page.
extract() {
    awk -v page="$1" -v out="$scratch/${1##*/}" '
        /^ *```/ && file { close(file); file = ""; next }
        /^ *```c *$/ {
            file = sprintf("%s-%05d.c", out, NR)
            printf "#line %d \"%s\"\n", NR + 1, page > file
            next
        }
        file { print > file }' "$1"
}

is_program() {
    grep -Eq '(^|[^[:alnum:]_])main *\(' "$1"
}

readme_starts_with_a_program() {
    set -- "$scratch"/README.md-*.c
    is_program "$1"
}

# runs BUILD SOURCE: one that has a window runs without it. One that reads a file finds the samples.
runs() {
    layers='' arguments=''
    if grep -Eq '<pixelmove/(sdl|map)' "$2"; then
        layers="$built/$1/libpixelmove-sdl.a $built/$1/libpixelmove-map.a"
        arguments='--headless --frames 3'
        cp -R "$root/tests/map/samples/." .
    fi
    # shellcheck disable=SC2086 # lists of words
    cc_in "$1" -O0 "$2" $layers "$(archive_of "$1")" ${layers:+$layer_libs} -o program
    grep -q '<pixelmove/sdl' "$2" || arguments=''
    # shellcheck disable=SC2086
    ./program $arguments </dev/null
}

layer_libs="$(pkg-config --libs sdl2 SDL2_image expat libcjson zlib libzstd) -lm"
for page in "$root/README.md" "$root"/docs/*.md; do extract "$page"; done
check "the README's first block of C is a whole program" readme_starts_with_a_program
for source in "$scratch"/*.c; do
    is_program "$source" || continue
    for build in $builds; do check "${source##*/} in $build" runs "$build" "$source"; done
done
finish

#!/bin/sh
# Each public header compiles alone, and twice over, as C11 and as C++.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

CXX=${CXX:-c++}

# cxx_in BUILD ARGUMENT...
cxx_in() {
    defines=$(defines_of "$1")
    shift
    # shellcheck disable=SC2086 # a list of flags
    $CXX -std=c++11 -Wall -Wextra -Wconversion -Wpedantic -Werror $sdl_cflags -I"$root/include" \
        -DPM_SWITCHES_GIVEN $defines "$@"
}

# stands_alone COMPILER EXTENSION HEADER
stands_alone() {
    printf '#include <pixelmove/%s>\n' "$3" "$3" >"use.$2"
    echo 'extern int not_empty;' >>"use.$2"
    for build in $builds; do "$1" "$build" -fsyntax-only "use.$2"; done
}

# A header that lacked PM_BEGIN_DECLS would compile, but clash with this.
has_c_linkage() {
    nm -g "$built"/default/libpixelmove*.a | sed -nE 's/.* T _?(pm_[a-z0-9_]+)$/\1/p' >functions.txt
    printf '#include <pixelmove/%s.h>\n' map sdl >use.cpp
    cc_in default -E -P -x c use.cpp | grep -owFf functions.txt >public.txt
    sort -u public.txt | sed 's/.*/extern "C" decltype(&) &;/' >>use.cpp
    cxx_in default -fsyntax-only use.cpp
}

check_headers() {
    for header in "$root"/include/pixelmove/*.h; do
        check "${header##*/} as $1" stands_alone "$2" "$3" "${header##*/}"
    done
}

check_headers C11 cc_in c
if $CXX --version >/dev/null 2>&1; then
    check_headers C++ cxx_in cpp
    check 'every function has C linkage' has_c_linkage
else
    skip "the headers as C++, since there is no $CXX"
fi
finish

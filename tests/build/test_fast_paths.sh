#!/bin/sh
# The tests that hold the fast paths to the plain rules run every line of them. Otherwise a path
# that had ceased to be taken would pass them all.
# shellcheck source=tests/build/harness.sh
. tests/build/harness.sh

tests='test_random_worlds test_flights'

# A file whose first comment starts so, and the source that goes with such a header.
fast_paths() {
    for file in "$root"/lib/*.[ch]; do
        head -n 1 "$file" | grep -q 'Fast path' && ls "${file%.?}".[ch]
    done | sed 's,.*/,,' | sort -u
}

builds_with_counters() {
    cd "$scratch"
    $CC -std=c11 -O0 --coverage -DPM_SWITCHES_GIVEN -c "$root"/lib/*.c
    for test in $tests; do
        # shellcheck disable=SC2046,SC2086 # lists of flags
        $CC --coverage $given_flags "$built/default/obj/tests/$test.o" "$built/default/obj/tests/support.a" ./*.o \
            $(pkg-config --libs cmocka) -lm -o "$test"
    done
}

# Inline code is counted in each object that has it, so a line is missed only if all miss it.
missed_lines() {
    (cd "$scratch" && gcov --stdout ./*.o 2>/dev/null) | awk -F: -v files=" $(fast_paths | xargs) " '
        $3 == "Source" { name = $4; sub(/.*\//, "", name); wanted = index(files, " " name " ") && $4 !~ /include/ }
        wanted && $2 > 0 && $1 !~ /-/ { runs[name ":" $2 + 0] += $1 + 0; seen[name] = 1 }
        END {
            for (line in runs) if (!runs[line]) print line
            if (!("flight.c" in seen)) print "no counts at all"
        }' | sort
}

finds_lines_that_have_not_run() {
    missed_lines | grep -c '^flight.c:'
}

runs_every_line() {
    for test in $tests; do PM_SEEDS=1-60 "$scratch/$test"; done
    prints '' missed_lines
}

if gcov --version >/dev/null 2>&1 && $CC --version | grep -q 'Free Software'; then
    for case in builds_with_counters finds_lines_that_have_not_run runs_every_line; do check "$case" "$case"; done
else
    skip 'the fast paths'"'"' coverage, which needs gcc and gcov'
fi
finish

#!/bin/sh
# Runs the benchmarks of all four builds and prints them side by side. `make bench` calls this.
set -eu
export LC_ALL=C

if [ $# -ne 1 ]; then
    echo "usage: $0 BUILD_ROOT" >&2
    exit 2
fi
root=$1
here=$(dirname "$0")
builds="default 2d noflags 2d-noflags"

# measure PASSES PROGRAM [ARGUMENT...]: prints the program's lines, each after its build's name.
# The builds take turns, so that a busy spell on the machine does not fall on one of them alone.
measure() {
    passes=$1
    program=$2
    shift 2
    while [ "$passes" -gt 0 ]; do
        for build in $builds; do
            lines=$("$root/$build/benchmarks/$program" "$@") || exit 1
            printf '%s\n' "$lines" | sed "s/^/$build /"
        done
        passes=$((passes - 1))
    done
}

calls=$(measure 10 calls)
printf '%s\n' "$calls" | awk -v names="$builds" -f "$here/least.awk" -f "$here/calls.awk"

small=$(measure 2 ticks 25 50 75 100 10000)
large=$(measure 1 ticks 1000000)
printf '%s\n' "$small" "$large" | awk -v names="$builds" -f "$here/least.awk" -f "$here/ticks.awk"

# These compare their own cases within one run, so the default build is enough.
for program in paths dungeon missiles big_worlds rollback; do
    echo
    "$root/default/benchmarks/$program"
done

# `make bench-versus` has the rest of this, with more rounds.
echo
"$root/2d-noflags/benchmarks/versus" walkers rounds=3
"$root/default/benchmarks/versus" walkers rounds=3

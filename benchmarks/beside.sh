#!/bin/sh
# Runs `versus` with both switches and in the default build, and joins their tables row by row.
set -eu

if [ $# -lt 1 ]; then
    echo "usage: $0 BUILD_ROOT [ARGUMENT...]" >&2
    exit 2
fi
root=$1
shift
flat=$("$root/2d-noflags/benchmarks/versus" "$@")
default=$("$root/default/benchmarks/versus" "$@")

printf '%s\n' "$flat" "$default" | awk '
    { lines[NR] = $0 }
    END {
        for (i = 1; i <= NR / 2; i++) {
            more = lines[NR / 2 + i]
            print lines[i] (sub(/^\|[^|]*\|/, "", more) ? more : "")
        }
        print ""
    }'

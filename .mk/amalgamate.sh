#!/bin/sh
# Writes the core as two files, pixelmove.h and pixelmove.c, into the folder given.
set -eu
export LC_ALL=C
out=${1:?usage: sh $0 FOLDER}

# inline SKIPPED FILE...: prints each file once, with the project's headers in place of their
# #include lines, but for those whose paths match SKIPPED.
inline() {
    skipped=$1
    shift
    awk -v skipped="$skipped" '
        function put(path,    folder, line, parts) {
            while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
            if (path in seen || path ~ skipped) return
            seen[path] = 1
            folder = path
            sub(/[^\/]*$/, "", folder)
            printf "\n/* ==== %s ==== */\n\n", path
            while ((getline line < path) > 0) {
                if (line !~ /^#include "/) print line
                else if (split(line, parts, "\"")) put(folder parts[2])
            }
            close(path)
        }
        BEGIN { for (i = 1; i < ARGC; i++) put(ARGV[i]) }' "$@"
}

heading() {
    printf '/* %s\n *\n' "$1"
    sed 's/^/ * /; s/ *$//' LICENSE
    printf ' */\n'
}

mkdir -p "$out"
{
    heading "pixelmove's headers in one, made by \`make dist\`. Its two switches come first."
    inline '^$' include/pixelmove/pixelmove.h
} >"$out/pixelmove.h"
{
    heading "pixelmove's core in one file, made by \`make dist\`."
    echo '#include "pixelmove.h"'
    # The headers come first, since some sources include theirs only under a switch.
    inline '^include/' lib/*.h lib/*.c
} >"$out/pixelmove.c"

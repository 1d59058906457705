#!/bin/sh
# Writes the core as two files, pixelmove.h and pixelmove.c, into the folder given.
set -eu
export LC_ALL=C
out=${1:?usage: sh $0 FOLDER}

# inline SKIPPED FILE...: prints each file once, with the project's headers in place of their
# #include lines, but for those whose paths match SKIPPED. A private header goes before the file
# instead, since that may include it under a switch and a later file without one.
inline() {
    skipped=$1
    shift
    awk -v skipped="$skipped" '
        function included(path, line,    parts) {
            if (line !~ /^#include "/) return ""
            split(line, parts, "\"")
            sub(/[^\/]*$/, "", path)
            path = path parts[2]
            while (sub(/[^\/.]+\/\.\.\//, "", path)) continue
            return path
        }
        function put(path,    line, lines, count, i) {
            if (path in seen || path ~ skipped) return
            seen[path] = 1
            while ((getline line < path) > 0) lines[++count] = line
            close(path)
            if (!count) {
                print "cannot read " path > "/dev/stderr"
                exit 1
            }
            for (i = 1; i <= count; i++)
                if (included(path, lines[i]) ~ /^lib\/.*\.h$/) put(included(path, lines[i]))
            printf "\n/* ==== %s ==== */\n\n", path
            for (i = 1; i <= count; i++) {
                if (included(path, lines[i]) == "") print lines[i]
                else put(included(path, lines[i]))
            }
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
    inline '^include/' lib/pixelmove.c
} >"$out/pixelmove.c"

#!/bin/sh
# The hello demo stays short, and is the tutorial's first program.
set -u

source=demos/hello/main.c
if [ "$(wc -l <"$source")" -gt 20 ]; then
    echo "FAILED: $source is longer than 20 lines"
    exit 1
fi
awk '/^```/ && inside { exit } inside { print } /^```c/ { inside = 1 }' docs/tutorial.md |
    diff - "$source" && echo "hello has at most 20 lines, as in the tutorial"

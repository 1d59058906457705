#!/bin/sh
# The hello demo stays short.
set -u

source=demos/hello/main.c
if [ "$(wc -l <"$source")" -gt 20 ]; then
    echo "FAILED: $source is longer than 20 lines"
    exit 1
fi
echo "hello has at most 20 lines"
